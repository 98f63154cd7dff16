"""[common] Moving, waiting, standing up, mounting, dismounting and withdrawing."""

from msgspec.structs import replace

from ..basics.values import Illegal
from ..engine.combat import Call, Combat, bound
from ..engine.plan import Maneuver, Plan
from ..riding.collision import check_reach
from ..riding.gaits import FAST_PACES, Gaits
from ..riding.saddle import climb_on, get_down, seating_objections, why_no_seat
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from .checks import in_the_saddle, slowest_pace
from .withdrawing import escapes, withdraw


def plan_move(turn: Turn) -> Plan:
    return turn.encounter.ruleset.plan_ride(turn, turn.path, None)


def plan_deed(turn: Turn, deed: Call[object]) -> Plan:
    """The turn's path, and then a rule that is played if the actor gets to its end."""
    return _followed_by(_plan_lead_up(turn), deed)


def _plan_lead_up(turn: Turn) -> Plan:
    if turn.actor.prone and turn.path:
        raise Illegal(f"{turn.actor.name} must stand before going anywhere.", "common")
    return plan_move(turn)


def _followed_by(plan: Plan, deed: Call[object]) -> Plan:
    return replace(plan, run=bound(_one_after_another, plan.run, deed))


def _one_after_another(fight: Combat, first: Call[object], second: Call[object]) -> None:
    if first(fight):
        second(fight)


# Waiting and standing up


def _plan_wait(turn: Turn) -> Plan:
    return plan_deed(turn, bound(wait, turn.actor))


def wait(fight: Combat, actor: Combatant) -> None:
    fight.note("wait", f"{actor.name} waits.", actor)


def _lying(encounter: Encounter, actor: Combatant) -> None:
    if not actor.prone:
        raise Illegal(f"{actor.name} is not prone.", "common")


def _plan_stand(turn: Turn) -> Plan:
    plan = plan_move(replace(turn, actor=turn.actor.lacking("prone")))
    return replace(plan, run=bound(_stand, turn.actor, plan.run))


def _stand(fight: Combat, actor: Combatant, onward: Call[object]) -> None:
    fight.lift(actor, "prone")
    fight.note("stand", f"{actor.name} stands up.", actor)
    onward(fight)


# Getting on and off


def _check_steady(mount: Combatant, pace: str) -> None:
    """[step-down]"""
    if pace in FAST_PACES:
        text = f"No one gets on or off at a {pace}: {mount.name} must be standing or slow, this turn and last."
        raise Illegal(text, "step-down")


def _check_landed(mount: Combatant, altitude: float) -> None:
    if altitude:
        raise Illegal(f"{mount.name} must land before anyone gets on or off.", "flight")


def _afoot(encounter: Encounter, actor: Combatant) -> None:
    mount = encounter.mount_of(actor)
    if mount and not mount.rider:  # [carriage] A passenger may take the reins.
        return
    if not actor.on_foot:
        raise Illegal(f"{actor.name} is {'already in the saddle' if actor.rides else 'a mount'}.", "saddle-link")


def _free_saddle(encounter: Encounter, actor: Combatant, mount: Combatant) -> None:
    is_friendly = mount.side == actor.side
    if not mount.is_mount:
        raise Illegal(f"{mount.name} is not a mount.", "saddle-link")
    if actor.rides not in (None, mount.id):
        raise Illegal(f"{actor.name} must get down before mounting {mount.name}.", "saddle-link")
    if mount.aboard and not is_friendly:
        raise Illegal(f"{mount.name} already has a rider.", "saddle-link")
    if mount.troop and not is_friendly:
        raise Illegal(f"{mount.name} runs with a troop, and lets no enemy mount.", "troop")
    behind = mount.rider is not None
    if no_seat := why_no_seat(encounter.book, mount, behind):
        raise Illegal(f"{mount.name} {no_seat}.", "pillion")
    if mount.prone:
        raise Illegal(f"{mount.name} is down.", "saddle-link")
    for objection in seating_objections(encounter, actor, mount, behind):
        # An objection may quote the mount's sheet, which is not another side's to read.
        raise Illegal(objection if is_friendly else f"{actor.name} cannot ride {mount.name}.")
    _check_landed(mount, mount.altitude)
    _check_steady(mount, mount.pace)


def _plan_mount(turn: Turn) -> Plan:
    reach = turn.encounter.book.field_rules.mounting_reach
    check_reach(turn.encounter, turn.actor, turn.end, turn.target, reach, "a foot to the stirrup")
    return plan_deed(turn, bound(_mount, turn.actor, turn.target))


def _mount(fight: Combat, actor: Combatant, mount: Combatant) -> None:
    behind = mount.rider is not None
    if fight.book.is_carriage(mount):
        how = "climbs into" if behind else "takes the reins of"
    else:
        how = "gets up behind the rider of" if behind else "mounts"
    climb_on(fight, actor, mount, behind)
    fight.note("mount", f"{actor.name} {how} {mount.name}.", actor, mount)


def _steady_seat(encounter: Encounter, actor: Combatant) -> None:
    in_the_saddle(encounter, actor)
    _, mount = encounter.pair(actor)
    _check_landed(mount, mount.altitude)
    _check_steady(mount, Gaits(encounter, actor).last)
    _check_steady(mount, slowest_pace(encounter, actor))


def _plan_dismount(turn: Turn) -> Plan:
    assert turn.mount
    _check_landed(turn.mount, turn.arrived.altitude)
    _check_steady(turn.mount, Gaits.of(turn).pace(turn.length))
    return plan_deed(turn, bound(_dismount, turn.actor))


def _dismount(fight: Combat, actor: Combatant) -> None:
    get_down(fight, actor)
    fight.note("dismount", f"{actor.name} dismounts.", actor)


# Leaving the fight


def _plan_withdraw(turn: Turn) -> Plan:
    ride = _plan_lead_up(turn)
    end = ride.path[-1] if ride.path else turn.actor.at  # which pulling up may have moved
    gets_away = escapes(turn.encounter, turn.actor, end)
    plan = _followed_by(ride, bound(withdraw, turn.actor, gets_away))
    outcome = "Escapes" if gets_away else "Yields, and is a prisoner: to escape, get to the edge or out of sight"
    return replace(plan, leaves=(outcome,))


COMMON = {
    "move": Maneuver(label="Move", about="Ride, walk or run along a path.", plan=plan_move, path="required"),
    "wait": Maneuver(label="Wait", about="Hold, on guard.", plan=_plan_wait, while_prone=True),
    "mount": Maneuver(
        label="Mount",
        about="Climb into a free saddle or up behind a friend, or take the reins of a carriage.",
        plan=_plan_mount,
        ready=_afoot,
        aim=_free_saddle,
        within=lambda book: book.field_rules.mounting_reach,
    ),
    "dismount": Maneuver(label="Dismount", about="Get down beside the mount.", plan=_plan_dismount, ready=_steady_seat),
    "stand": Maneuver(label="Stand", about="Get up from the ground.", plan=_plan_stand, ready=_lying, while_prone=True),
    "withdraw": Maneuver(
        label="Withdraw",
        about="Leave the fight: escape at the field's edge or out of sight, or else yield.",
        plan=_plan_withdraw,
        while_prone=True,
    ),
}
