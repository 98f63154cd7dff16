"""Urging a mount to attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...core import (
    NO_HANDICAP,
    Attack,
    Combat,
    Combatant,
    Encounter,
    Figure,
    Illegal,
    Maneuver,
    Plan,
    Roll,
    Turn,
    anyone_else,
    check_reach,
    in_the_saddle,
    own_attack,
    rule,
    spoken,
)
from ..attack_pools import whole_pool
from ..blows import strike
from ..catalog import Rules, rules_of
from ..health import wounded
from ..pools import BOTCH, NORMAL, ONE_WILL_DO, checked_for_dice, d10s, traits
from ..riding import plan_ride
from .attacks import FIELDS


def _at_the_reins(encounter: Encounter, rider: Combatant) -> None:
    in_the_saddle(encounter, rider)
    if rider.behind:
        raise Illegal(f"{rider.name} rides behind, and only the rider commands the mount.", "pillion")


def _hooves_and_teeth(encounter: Encounter, rider: Combatant) -> Sequence[str]:
    mount = encounter.mount_of(rider)
    return rules_of(encounter).mounts[mount.kind].attacks if mount else ()


def _within_its_reach(encounter: Encounter, rider: Combatant, target: Combatant) -> None:
    """[trample, claws]"""
    anyone_else(encounter, rider, target)
    weapons = rules_of(encounter).weapons
    if encounter.is_low(target) or any(weapons[name].rakes for name in _hooves_and_teeth(encounter, rider)):
        return
    if target.on_foot:
        raise Illegal(f"{target.name} is too large to be trampled.", "beast")
    raise Illegal(f"Only a person on foot can be trampled, and {target.name} is not one.", "trample")


def _plan(turn: Turn) -> Plan:
    """[trample] The rider's command may be split; the mount's attack never is."""
    assert turn.mount
    rules = rules_of(turn.encounter)
    weapon = rules.weapons[turn.weapon]
    if not turn.encounter.is_low(turn.target) and not weapon.rakes:
        raise Illegal(f"Only claws reach {turn.target.name}; name them as the weapon.", "claws")
    check_reach(turn.encounter, turn.arrived, turn.end, turn.target, weapon.reach, f"a mount's {spoken(turn.weapon)}")
    attack = replace(own_attack(turn, "strike", trample), by=turn.mount.id)
    plan = plan_ride(turn, turn.path, attack, pool=command_roll(rules, turn.actor))
    checked_for_dice(whole_pool(turn.encounter, attack))
    return plan


@rule
def trample(fight: Combat, attack: Attack) -> None:
    mount, rider = fight.pair(fight[attack.by])
    order = command_roll(rules_of(fight), rider)
    if command(fight, rider, mount, replace(order, dice=order.dice.including(attack.handicap))):
        text = f"{rider.name} sets {mount.name} on {fight[attack.target].name} ({spoken(attack.weapon)})."
        strike(fight, replace(attack, handicap=NO_HANDICAP), text)


def command_roll(rules: Rules, rider: Combatant, difficulty: Figure | None = None) -> Roll:
    dice = wounded(rules, rider, traits(rider, "manipulation", "ride", "trample"))
    return d10s("command", rider, dice, difficulty or NORMAL, ONE_WILL_DO)


def command(fight: Combat, rider: Combatant, mount: Combatant, order: Roll) -> bool:
    """[trample, exposed] Whether the mount attacks."""
    result = fight.roll(order)
    if result == BOTCH:
        fight.give(rider, "exposed")
        fight.give(mount, "exposed")
        fight.note("exposed", f"{mount.name} rears, and leaves itself and {rider.name} exposed.", rider, mount)
    elif not result:
        fight.note("balk", f"{mount.name} will not attack.", mount)
    return result > 0


def no_longer_exposed(encounter: Encounter, rider: Combatant) -> Encounter:
    """[exposed] As the rider's turn begins. If it has been thrown since, its mount is among its side's strays."""
    recovered = [rider] if rider.behind else list(encounter.pair(rider))
    if "exposed" in rider.conditions:
        mounts = (one for one in encounter.combatants.values() if one.is_mount and one.side == rider.side)
        recovered += [one for one in mounts if not one.rider or one.id == rider.rides]
    return encounter.with_(*[one.lacking("exposed") for one in recovered])


MANEUVERS = {
    "trample": Maneuver(
        label="Trample",
        about="Urge the mount to trample, kick or bite someone on foot.",
        plan=_plan,
        ready=_at_the_reins,
        aim=_within_its_reach,
        arm=lambda encounter, rider, name: None,
        weapons=_hooves_and_teeth,
        fields=FIELDS,
    ),
}
