"""[lead, shoo] What can be done with mounts that no one rides."""

from msgspec.structs import replace

from ..basics.text import listed, meters
from ..basics.values import Illegal
from ..engine.combat import Combat, bound
from ..engine.plan import Maneuver, Plan
from ..geometry.plane import SLACK
from ..riding.collision import check_reach
from ..riding.fright import spook
from ..riding.gaits import Gaits
from ..riding.reins import join_side, leader_objection, led_by, mount_objection, set_free
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from .common import plan_deed


def _is_loose(one: Combatant) -> bool:
    return one.is_mount and not one.aboard and one.fighting


def _some_mount_is_loose(encounter: Encounter) -> bool:
    return any(map(_is_loose, encounter.combatants.values()))


# Leading


def _has_a_hand_free(encounter: Encounter, actor: Combatant) -> None:
    if objection := leader_objection(actor):
        raise Illegal(f"{objection}.", "lead")
    most = encounter.book.horses.most_led
    if len(led_by(encounter, actor)) >= most:
        raise Illegal(f"{actor.name} leads {most} already, and can hold no more reins.", "lead")


def _can_be_led(encounter: Encounter, actor: Combatant, mount: Combatant) -> None:
    if objection := mount_objection(mount):
        raise Illegal(f"{objection}.", "lead")
    if mount.led_by == actor.id:
        raise Illegal(f"{actor.name} leads {mount.name} already.", "lead")


def _plan_lead(turn: Turn) -> Plan:
    reach = turn.encounter.book.field_rules.mounting_reach
    check_reach(turn.encounter, turn.arrived, turn.end, turn.target, reach, "a hand to the bridle")
    return plan_deed(turn, bound(_lead, turn.actor, turn.target))


def _lead(fight: Combat, leader: Combatant, mount: Combatant) -> None:
    set_free(fight, mount)
    join_side(fight, mount, leader)
    fight.change(mount, led_by=leader.id, hidden=mount.hidden and leader.hidden)
    fight.note("lead", f"{leader.name} takes {mount.name} on a rein.", leader, mount)


LEAD = Maneuver(
    label="Lead",
    about="Take a riderless mount on a rein, and it follows you.",
    plan=_plan_lead,
    ready=_has_a_hand_free,
    aim=_can_be_led,
    within=lambda book: book.field_rules.mounting_reach,
    has_occasion=_some_mount_is_loose,
)

# Shooing


def _loose_near(encounter: Encounter, actor: Combatant, reach: float) -> list[Combatant]:
    loose = [one for one in encounter.combatants.values() if _is_loose(one) and one.id != actor.id]
    return [one for one in loose if encounter.gap(actor, one) <= reach + SLACK]


def _some_to_shoo(encounter: Encounter, actor: Combatant) -> None:
    reach = encounter.book.horses.shoo_range + Gaits(encounter, actor).most_with("shoo") + actor.altitude
    if not any(encounter.sees(actor, one) for one in _loose_near(encounter, actor, reach)):
        raise Illegal(f"There is no riderless mount near enough for {actor.name} to shoo.", "shoo")


def _can_be_shooed(encounter: Encounter, actor: Combatant, mount: Combatant) -> None:
    if not _is_loose(mount) or mount.id == actor.id:
        raise Illegal(f"Only a riderless mount can be shooed, and {mount.name} is not one.", "shoo")


def _plan_shoo(turn: Turn) -> Plan:
    encounter = turn.encounter
    reach = encounter.book.horses.shoo_range
    there = turn.arrived
    if turn.aimed_at:
        check_reach(encounter, there, turn.end, turn.target, reach, "shooing")
    herd = [one for one in _loose_near(encounter, there, reach) if not encounter.walled(there, one)]
    seen = [one for one in herd if encounter.sees(there, one)]
    if not seen:
        raise Illegal(f"No riderless mount is within {meters(reach)} of where {there.name} would stand.", "shoo")
    plan = plan_deed(turn, bound(_shoo, turn.actor, tuple([one.id for one in herd])))
    return replace(plan, leaves=(*plan.leaves, f"Frees and spooks {listed([one.name for one in seen])}"))


def _shoo(fight: Combat, actor: Combatant, herd: tuple[str, ...]) -> None:
    fight.note("shoo", f"{actor.name} shouts and waves, to drive the mounts off.", actor)
    for id in herd:
        set_free(fight, fight[id])
        spook(fight, fight[id], actor.at)


SHOO = Maneuver(
    label="Shoo",
    about="Free and spook every riderless mount nearby. They bolt as the round ends. A target is one to go up to.",
    plan=_plan_shoo,
    ready=_some_to_shoo,
    aim=_can_be_shooed,
    target="optional",
    within=lambda book: book.horses.shoo_range / 2,  # so as to take in its neighbors
    has_occasion=_some_mount_is_loose,
)
