"""What a ride asks of its mover before the first step: spurs, the reins that it drops, and a frightened mount."""

from collections.abc import Sequence

from msgspec import Struct

from ..engine.combat import Combat, rule
from ..state.combatant import Combatant
from ..state.intent import Turn
from .course import Course
from .ground import fences_met
from .outcomes import wield
from .reins import led_by
from .wind import spend_wind


class Outset(Struct, frozen=True):
    mover: str
    weapon: str
    rides_off: bool  # whether the mover holds the reins, and takes the mount anywhere
    spurs: bool
    let_go: Sequence[str]

    @staticmethod
    def of(turn: Turn, course: Course, charge: bool) -> "Outset":
        actor = turn.actor
        rides_off = turn.mount is not None and not actor.behind and (turn.moves or (charge and bool(course.path)))
        led = led_by(turn.encounter, actor) if charge or _jumps(turn, course) else []
        spurs = rides_off and turn.mount is not None and turn.mount.spurred
        return Outset(actor.id, turn.weapon, rides_off, spurs, [one.id for one in led])


def _jumps(turn: Turn, course: Course) -> bool:
    if not turn.extra.get("jump") or turn.heights:
        return False
    return bool(fences_met(turn.encounter.field, course.start, course.path, turn.encounter.radius(turn.actor)))


def set_out(fight: Combat, outset: Outset) -> bool:
    """[spur, lead, spooked] Returns whether the ride begins."""
    mover = fight[outset.mover]
    wield(fight, mover, outset.weapon)
    for id in outset.let_go:
        fight.change(fight[id], led_by=None)
        fight.note("let_go", f"{mover.name} lets go of {fight[id].name}.", mover, fight[id])
    mount = fight.mount_of(mover)
    if mount is None:
        return True
    if outset.spurs:
        spend_wind(fight, mover, mount)
    elif mount.spurred and not mover.behind:  # with nowhere to go, it costs nothing
        fight.change(mount, spurred=False)
    if mount.spooked and outset.rides_off:
        return _sit_it_out(fight, mover, mount)
    return True


@rule
def _sit_it_out(fight: Combat, rider: Combatant, mount: Combatant) -> bool:
    """[spooked] Returns whether the rider stays on."""
    dice = fight.ruleset.spooked_roll(fight.book, rider)
    if dice is None:
        return True
    fight.note("shies", f"{mount.name} is spooked, and shies under {rider.name}.", mount, rider)
    result = fight.roll(dice)
    if result < 1:
        fight.ruleset.throw(fight, rider, result < 0)
    return result > 0
