"""The lance thrust and the lance charge, with recoil and splintering."""

from attrs import evolve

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
from .attacks import SPLIT, run_up
from .blows import Blow, attack_roll, blow_at, damage_roll, exchange, land
from .catalog import Harm, Rules, rules_of
from .health import soak_roll, soaked, suffer
from .pools import BOTCH, PLAIN, d10s
from .riding import ride_along, split
from .saddle import keep_seat


def lance_fault(rules: Rules, rider: Combatant, name: str) -> str | None:
    """[lance-use] Why this rider cannot use this weapon as a lance."""
    if all(rules.weapons[carried].use != "lance" for carried in rider.weapons):
        return f"{rider.name} carries no lance."
    for trait in ("ride", "melee"):
        if rider.traits[trait] < 3:
            return f"A lance needs {trait.title()} 3; {rider.name} has {rider.traits[trait]}."
    if rules.weapons[name].use != "lance":
        return f"{rider.name} has no lance in hand; name one as the weapon."
    if rules.weapons[name].heft != "light" and (rider.traits["stamina"] <= 1 or "puny" in rider.feats):
        why = "is puny" if "puny" in rider.feats else f"has Stamina {rider.traits['stamina']}"
        return f"{rider.name} {why}, and can use only a light lance."
    return None


def _lance(encounter: Encounter, rider: Combatant, name: str) -> None:
    if fault := lance_fault(rules_of(encounter), rider, name):
        raise Illegal(fault, "lance-use")


def _thrusting_lance(encounter: Encounter, rider: Combatant, name: str) -> None:
    _lance(encounter, rider, name)
    if rules_of(encounter).weapons[name].heft == "heavy":
        raise Illegal(f"The {spoken(name)} is too heavy to thrust with.", "lance-thrust")


def lance_thrust(turn: Turn) -> Plan:
    """[lance-thrust] Standing or slow, with the rider's own Strength."""
    ride, rider = ride_along(turn, turn.path), turn.actor
    if ride.pace not in ("standing", "slow"):
        raise Illegal(f"A lance thrust is made standing or slow, and this path is a {ride.pace}.", "lance-thrust")
    blow = blow_at(turn.encounter, ride.rules, rider, turn.target, turn.weapon)
    check_reach(turn.encounter, rider, turn.end, turn.target, blow.weapon.reach, f"the {spoken(turn.weapon)}")
    strength = rider.traits["strength"]
    blow = evolve(blow, damage=Figure.of(strength, f"Strength {strength}", "lance-thrust"))
    ride, attack = split(turn, ride, attack_roll(blow, turn.weapon))
    return ride.then(bound(_thrust, blow, attack, ride.pace))


def _thrust(blow: Blow, attack: Roll, pace: str) -> Procedure[bool]:
    rules, rider = blow.rules, blow.attacker
    successes = yield from call(exchange, blow, attack, f"{rider.name} thrusts a lance at {blow.target.name}.")
    if successes == BOTCH:
        difficulty = Figure.of(rules.house_rules.thrust_botch_difficulty, "a botched thrust", "lance-thrust")
        return (yield from keep_seat(rules, rider, pace, difficulty, "dexterity"))
    if successes:
        yield from call(land, blow, successes)
    return True


def lance_charge(turn: Turn) -> Plan:
    """[lance-charge] The lance's figures have the momentum built in."""
    ride = run_up(turn)
    blow = evolve(blow_at(turn.encounter, ride.rules, turn.actor, turn.target, turn.weapon), knocks_down=True)
    ride, attack = split(turn, ride, attack_roll(blow, turn.weapon))
    return ride.then(bound(_charge, blow, attack, ride.pace))


def _charge(blow: Blow, attack: Roll, pace: str) -> Procedure[bool]:
    rules, rider = blow.rules, blow.attacker
    successes = yield from call(exchange, blow, attack, f"{rider.name} couches a lance and charges {blow.target.name}!")
    if successes == BOTCH:  # [splinter]
        yield from alter(rider, Combatant.disarmed)  # the lance is in hand by now
        yield note("splinter", f"{rider.name}'s lance splinters!", rider)
        dice = Figure.of(4, "a splintered lance", "splinter")
        return (yield from call(recoil, rules, rider, pace, dice, rules.house_rules.splinter_damage))
    if not successes:
        return True
    inflicted = yield from call(land, blow, successes)
    if rules.house_rules.lance_recoil == "dice":
        dice = Figure.of(damage_roll(blow, successes).count, "the blow's damage dice", "recoil")
    else:
        dice = Figure.of(inflicted if blow.weapon.harm == "lethal" else 0, "lethal damage inflicted", "recoil")
    return (yield from call(recoil, rules, rider, pace, dice, "bashing"))


def recoil(rules: Rules, rider: Combatant, pace: str, dice: Figure, harm: Harm) -> Procedure[bool]:
    """[recoil] Returns whether the wielder is still in the saddle."""
    successes = yield from roll(d10s("recoil", rider, dice, reading=PLAIN))
    return (yield from call(_jolt, rules, rider, pace, successes, harm))


def _jolt(rules: Rules, rider: Combatant, pace: str, successes: int, harm: Harm) -> Procedure[bool]:
    if taken := (yield from call(soaked, soak_roll(rules, rider, harm), successes)):
        rider = yield from call(suffer, rules, rider, taken, harm)
    difficulty = Figure.of(successes, "recoil before soak", "recoil")
    return (yield from call(keep_seat, rules, rider, pace, difficulty, "stamina"))


MANEUVERS = {
    "lance_charge": Maneuver(
        label="Lance charge",
        about="The heaviest blow there is, with recoil for the wielder.",
        plan=lance_charge,
        ready=in_the_saddle,
        aim=anyone_else,
        arm=_lance,
        fields=SPLIT,
    ),
    "lance_thrust": Maneuver(
        label="Lance thrust",
        about="A jab while standing or slow, with Strength alone.",
        plan=lance_thrust,
        ready=in_the_saddle,
        aim=anyone_else,
        arm=_thrusting_lance,
        fields=SPLIT,
    ),
}
