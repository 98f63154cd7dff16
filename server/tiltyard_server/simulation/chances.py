"""Each entrant's chance of winning a tournament, for everyone at its table. One simulation a bout serves them all."""

import asyncio

from tiltyard_protocol.values import Object, Refused
from tiltyard_rules.core import Encounter, Illegal
from tiltyard_rules.values import Position, Tournament

from ..limits import Limits
from .runs import Job
from .simulator import Simulator

_RUNS = 200


class Chances:
    """Those of one table."""

    def __init__(self, instance: str) -> None:
        self._name = f"{instance} chances"  # so that it does not stop the GM's own simulation
        self._of: object = None
        self._working: asyncio.Task[Object] | None = None

    async def answer(self, between_passes: Encounter, is_gm: bool, simulator: Simulator, limits: Limits) -> Object:
        """No aim is in the encounter, so none can show in the answer."""
        tournament = between_passes.tournament
        if tournament is None:
            raise Illegal("This fight is no tournament.")
        if not (is_gm or tournament.chances):
            raise Refused("forbidden", "The GM does not show the chances.")
        of = _grounds(between_passes, tournament)
        if self._working is None or of != self._of or _has_failed(self._working):
            job = Job(Position(between_passes), min(_RUNS, limits.runs), seed=0, limits=limits)
            self._of = of
            self._working = asyncio.create_task(simulator.simulate(self._name, job, report=lambda _: None))
            self._working.add_done_callback(_has_failed)  # or a failure that no one waited for would be logged
        report = await asyncio.shield(self._working)
        return {"runs": report["runs"], "champions": report["champions"]}


def _grounds(encounter: Encounter, tournament: Tournament) -> object:
    """What the chances go by, less what a pass changes. So they are worked out anew after a bout, or an edit."""
    results = [bout.winner for bout in tournament.bouts]
    sheets = [(one.id, one.kind, one.traits, one.feats, one.armor) for one in encounter.combatants.values()]
    return tournament.entrants, results, tournament.passes, tournament.rest, encounter.book, sheets


def _has_failed(working: asyncio.Task[Object]) -> bool:
    return working.done() and (working.cancelled() or working.exception() is not None)
