"""Taking a combatant along a path."""

from ..model.combatant import Combatant
from ..model.encounter import Change, Encounter
from ..model.geometry import bearing
from ..model.procedure import Procedure, note
from ..model.values import Path


def travel(mover: Combatant, path: Path, text: str) -> Procedure[None]:
    """Take a combatant, and its mount, along a path that has been checked."""
    if not path:
        return
    heading = round(bearing((mover.at, *path)[-2], path[-1]), 2) % 360

    def arrive(encounter: Encounter) -> Encounter:
        return encounter.with_(*[one.placed(path[-1], heading) for one in encounter.pair(encounter[mover.id])])

    yield Change(arrive)
    yield note("move", text, mover, actor=mover.id, mount=mover.rides, path=(mover.at, *path))
