"""One turn of a journey: a move that the rules accept, and the field as it would leave it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..basics.values import Illegal, Limits, Path
from ..engine.choices import Ask
from ..engine.play import play
from ..maneuvers.planning import Planned, plan
from ..riding.collision import aloft
from ..riding.ground import fences_met
from ..state.combatant import Combatant
from ..state.dice import Roll
from ..state.encounter import Encounter
from ..state.intent import Intent

MOST_TURNS = 40


class Stage(NamedTuple):
    planned: Planned
    after: Encounter  # if it goes well, and no one else stirs

    @property
    def mover(self) -> Combatant:
        """At its end."""
        return self.after[self.planned.intent.actor]

    @property
    def line(self) -> Path:
        """Its path, from where it begins."""
        intent = self.planned.intent
        return self.planned.encounter[intent.actor].at, *intent.path

    @property
    def risk(self) -> str | None:
        """[ride-on] What keeps it from being quiet: the first roll or held attack on its way."""
        marks = self.planned.plan.marks
        return marks[0].label if marks else None


def staged(encounter: Encounter, mover: Combatant, path: Path) -> Stage:
    """Any fence on the path is jumped. Raises `Illegal`."""
    if len(path) > Limits().waypoints:
        raise Illegal("The path has too many waypoints.", "path")
    jumps = not aloft(encounter, mover) and fences_met(encounter.field, mover.at, path, encounter.radius(mover))
    planned = plan(encounter, Intent(mover.id, "move", path=path, extra={"jump": True} if jumps else {}))
    return Stage(planned, play(encounter, planned.plan.run, _Lucky(mover), kinds=()).encounter)


def staged_if_legal(encounter: Encounter, mover: Combatant, path: Path) -> Stage | None:
    try:
        return staged(encounter, mover, path)
    except Illegal:
        return None


def as_routed(encounter: Encounter, mover: Combatant, route: Sequence[Path]) -> list[Stage]:
    """As many turns of a route as can still be ridden."""
    stages: list[Stage] = []
    for start, *path in route:
        stage = staged_if_legal(encounter, mover, tuple(path)) if start == mover.at else None
        if stage is None:
            break
        stages.append(stage)
        encounter = stage.after
        mover = stage.mover
    return stages


class _Lucky:
    """A table at which the mover has the best faces, and everyone else the worst."""

    def __init__(self, mover: Combatant) -> None:
        self._own = mover.body.seats

    def faces(self, roll: Roll) -> Sequence[int]:
        is_own = roll.by is not None and roll.by.id in self._own
        return [roll.sides if is_own else 1] * roll.count

    def choice(self, ask: Ask) -> str:
        return ask.default
