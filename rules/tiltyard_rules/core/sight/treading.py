"""[search] Where each side has looked for an enemy. Unlike explored ground, it is cheap enough for a simulation."""

import math
from collections.abc import Sequence

from attrs import evolve

from ..basics.values import Point
from ..geometry.plane import snapped
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.sightings import Step, Tread

_MOST = 200  # places that a side remembers
_SQUARE = 5  # meters a side, in each of which a move leaves one place


def trodden(encounter: Encounter, mover: Combatant, steps: Sequence[Step]) -> Encounter:
    """After a move. Nothing is noted while there is an enemy in sight to fight."""
    side = mover.side
    if side is None or not mover.alert or _sees_an_enemy(encounter, mover):
        return encounter
    sightings = encounter.sightings
    round = encounter.progress.round
    passed = {_square(step.at): step.at for step in steps}

    def is_renewed(tread: Tread) -> bool:
        again = passed.get(_square(tread.at))
        return again is not None and not encounter.field.wall_grid.first(tread.at, again)

    earlier = [tread for tread in sightings.trodden.get(side, ()) if not is_renewed(tread)]
    treads = (*earlier, *[Tread(snapped(at), round) for at in passed.values()])
    return encounter.having_seen(evolve(sightings, trodden={**sightings.trodden, side: treads[-_MOST:]}))


def _sees_an_enemy(encounter: Encounter, one: Combatant) -> bool:
    in_view = (encounter[id] for id in encounter.sightings.in_view.get(one.side, ()))
    return any(one.opposes(other) and other.takes_turns and not other.hidden for other in in_view)


def _square(at: Point) -> tuple[int, int]:
    return math.floor(at[0] / _SQUARE), math.floor(at[1] / _SQUARE)
