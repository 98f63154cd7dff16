"""Urging a mount to attack."""

from collections.abc import Sequence

from ..core import (
    Combatant,
    Encounter,
    Figure,
    Illegal,
    Maneuver,
    Plan,
    Procedure,
    Roll,
    Turn,
    alter,
    anyone_else,
    bound,
    call,
    check_reach,
    in_the_saddle,
    note,
    roll,
    spoken,
)
from .attacks import SPLIT
from .blows import Blow, attack_roll, blow_at, plain_attack
from .catalog import Rules, rules_of
from .health import wounded
from .pools import BOTCH, NORMAL, ONE_WILL_DO, d10s, traits
from .riding import ride_along, split, with_dice


def trample(turn: Turn) -> Plan:
    """[trample] The rider's command may be split; the mount's attack never is."""
    assert turn.mount
    ride = ride_along(turn, turn.path)
    blow = blow_at(turn.encounter, ride.rules, turn.mount, turn.target, turn.weapon)
    check_reach(
        turn.encounter, turn.actor, turn.end, turn.target, blow.weapon.reach, f"a mount's {spoken(turn.weapon)}"
    )
    ride, order = split(turn, ride, command_roll(ride.rules, turn.actor))
    return ride.then(bound(_trample, turn.actor, order, blow, with_dice(attack_roll(blow, turn.weapon)), turn.weapon))


def command_roll(rules: Rules, rider: Combatant, difficulty: Figure | None = None) -> Roll:
    dice = wounded(rules, rider, traits(rider, "manipulation", "ride", "trample"))
    return d10s("command", rider, dice, difficulty or NORMAL, ONE_WILL_DO)


def command(rider: Combatant, mount: Combatant, order: Roll) -> Procedure[bool]:
    result = yield from roll(order)
    if result == BOTCH:  # [exposed]
        for one in (rider, mount):
            yield from alter(one, lambda one: one.having("exposed"))
        yield note("exposed", f"{mount.name} rears, and leaves itself and {rider.name} exposed.", rider, mount)
    elif not result:
        yield note("balk", f"{mount.name} will not attack.", mount)
    return result > 0


def _trample(rider: Combatant, order: Roll, blow: Blow, attack: Roll, weapon: str) -> Procedure[bool]:
    if (yield from command(rider, blow.attacker, order)):
        text = f"{rider.name} sets {blow.attacker.name} on {blow.target.name} ({spoken(weapon)})."
        yield from call(plain_attack, blow, attack, text)
    return True


def _person_on_foot(encounter: Encounter, rider: Combatant, target: Combatant) -> None:
    anyone_else(encounter, rider, target)
    if target.is_mount or target.rides:
        raise Illegal(f"Only a person on foot can be trampled, and {target.name} is not one.", "trample")


def _hooves_and_teeth(encounter: Encounter, rider: Combatant) -> Sequence[str]:
    mount = encounter.mount_of(rider)
    return rules_of(encounter).mounts[mount.kind].attacks if mount else ()


MANEUVERS = {
    "trample": Maneuver(
        label="Trample",
        about="Urge the mount to trample, kick or bite someone on foot.",
        plan=trample,
        ready=in_the_saddle,
        aim=_person_on_foot,
        arm=lambda encounter, rider, name: None,
        weapons=_hooves_and_teeth,
        fields=SPLIT,
    ),
}
