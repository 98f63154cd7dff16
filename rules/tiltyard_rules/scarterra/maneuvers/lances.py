"""The lance charge and the lance thrust, with recoil and splintering."""

from functools import partial

from ...core import (
    Attack,
    Combat,
    Combatant,
    Encounter,
    Figure,
    Illegal,
    Maneuver,
    Plan,
    Scene,
    Turn,
    able_to_trot,
    anyone_else,
    check_can_slow,
    disarm,
    in_the_saddle,
    pace_of,
    plan_charge,
    plan_strike,
    rule,
    spoken,
)
from ..attack_pools import GALLOP_DICE, weapon_damage, weapon_of
from ..blows import damage_roll, exchange, land
from ..catalog import Harm, Rules, rules_of
from ..health import past_soak, suffer
from ..pools import BOTCH, PLAIN, d10s
from ..saddle import take_jolt
from .attacks import FIELDS

_LEAST_SKILL = 3  # [lance-use] in Ride and in Melee
SPLINTER_DICE = 4  # [splinter] of recoil

# Who may use a lance


def lance_fault(rules: Rules, rider: Combatant, name: str) -> str | None:
    """[lance-use] Why this rider cannot use this weapon as a lance."""
    if all(rules.weapons[carried].use != "lance" for carried in rider.weapons):
        return f"{rider.name} carries no lance."
    for trait in ("ride", "melee"):
        if rider.traits[trait] < _LEAST_SKILL:
            return f"A lance needs {trait.title()} {_LEAST_SKILL}; {rider.name} has {rider.traits[trait]}."
    lance = rules.weapons[name]
    if lance.use != "lance":
        return f"{rider.name} has no lance in hand; name one as the weapon."
    if lance.heft != "light" and "puny" in rider.feats:
        return f"{rider.name} is puny, and can use only a light lance."
    if lance.heft != "light" and rider.traits["stamina"] <= 1:
        return f"{rider.name} has Stamina {rider.traits['stamina']}, and can use only a light lance."
    return None


def _lance(encounter: Encounter, rider: Combatant, name: str) -> None:
    if fault := lance_fault(rules_of(encounter), rider, name):
        raise Illegal(fault, "lance-use")


# The charge


def charge_damage(scene: Scene, attack: Attack) -> Figure:
    """[impetus] A lance's figures have a gallop's momentum built in."""
    damage = weapon_damage(scene, attack)
    if attack.incline == "up":
        return damage.plus(-GALLOP_DICE, "uphill", "downhill")
    return damage if attack.pace == "gallop" else damage.plus(-GALLOP_DICE, "short of a gallop", "impetus")


@rule
def lance_charge(fight: Combat, attack: Attack) -> None:
    """[lance-charge]"""
    rider = fight[attack.by]
    if dice := _drive_home(fight, attack):
        recoil(fight, rider, dice)


@rule
def _drive_home(fight: Combat, attack: Attack) -> Figure | None:
    """If it hits, returns the dice of its recoil."""
    rider = fight[attack.by]
    successes = exchange(fight, attack, f"{rider.name} couches a lance and charges {fight[attack.target].name}!")
    if successes == BOTCH:
        _splinter(fight, rider)
    if successes < 1:
        return None
    inflicted = land(fight, attack, successes, charge_damage, knocks_down=True)
    return _recoil_dice(fight, attack, successes, inflicted)


def _splinter(fight: Combat, rider: Combatant) -> None:
    """[splinter]"""
    disarm(fight, rider)
    fight.note("splinter", f"{rider.name}'s lance splinters!", rider)
    dice = Figure.of(SPLINTER_DICE, "a splintered lance", "splinter")
    recoil(fight, rider, dice, rules_of(fight).house_rules.splinter_damage)


def _recoil_dice(fight: Combat, attack: Attack, successes: int, inflicted: int) -> Figure:
    """[recoil] One for each level of lethal damage inflicted; or by a house rule, for each of the blow's dice."""
    if rules_of(fight).house_rules.lance_recoil == "dice":
        dice = damage_roll(fight, attack, successes, charge_damage).count
        return Figure.of(dice, "the blow's damage dice", "recoil")
    lethal = inflicted if weapon_of(fight, attack).harm == "lethal" else 0
    return Figure.of(lethal, "lethal damage inflicted", "recoil")


@rule
def recoil(fight: Combat, rider: Combatant, dice: Figure, harm: Harm = "bashing") -> None:
    """[recoil] The wielder soaks it, and then rolls to stay in the saddle against all of it."""
    _jolt(fight, rider, fight.roll(d10s("recoil", rider, dice, reading=PLAIN)), harm)


@rule
def _jolt(fight: Combat, rider: Combatant, shock: int, harm: Harm) -> None:
    suffer(fight, rider, past_soak(fight, rider, shock, harm), harm)
    take_jolt(fight, rider, Figure.of(shock, "recoil before soak", "recoil"))


# The thrust


def _thrusting_lance(encounter: Encounter, rider: Combatant, name: str) -> None:
    _lance(encounter, rider, name)
    if rules_of(encounter).weapons[name].heft == "heavy":
        raise Illegal(f"The {spoken(name)} is too heavy to thrust with.", "lance-thrust")


def _steady_enough(encounter: Encounter, rider: Combatant) -> None:
    in_the_saddle(encounter, rider)
    check_can_slow(encounter, rider, "A lance thrust is made", "lance-thrust")


def _plan_thrust(turn: Turn) -> Plan:
    """[lance-thrust] Standing or slow."""
    pace = pace_of(turn)
    if pace not in ("standing", "slow"):
        raise Illegal(f"A lance thrust is made standing or slow, and this path is a {pace}.", "lance-thrust")
    return plan_strike(turn, lance_thrust)


def thrust_damage(scene: Scene, attack: Attack) -> Figure:
    """[lance-thrust] The rider's own Strength."""
    strength = scene[attack.by].traits["strength"]
    return Figure.of(strength, f"Strength {strength}", "lance-thrust")


@rule
def lance_thrust(fight: Combat, attack: Attack) -> None:
    """[lance-thrust] A botch calls for a roll to stay in the saddle, with Dexterity."""
    rider = fight[attack.by]
    successes = exchange(fight, attack, f"{rider.name} thrusts a lance at {fight[attack.target].name}.")
    if successes == BOTCH:
        difficulty = rules_of(fight).house_rules.thrust_botch_difficulty
        take_jolt(fight, rider, Figure.of(difficulty, "a botched thrust", "lance-thrust"), "dexterity")
    elif successes:
        land(fight, attack, successes, thrust_damage)


MANEUVERS = {
    "lance_charge": Maneuver(
        label="Lance charge",
        about="The heaviest blow there is, with recoil for the wielder.",
        plan=partial(plan_charge, rule=lance_charge),
        charge="curved",
        ready=able_to_trot,
        aim=anyone_else,
        arm=_lance,
        fields=FIELDS,
    ),
    "lance_thrust": Maneuver(
        label="Lance thrust",
        about="A jab while standing or slow, with Strength alone.",
        plan=_plan_thrust,
        ready=_steady_enough,
        aim=anyone_else,
        arm=_thrusting_lance,
        fastest_pace="slow",
        fields=FIELDS,
    ),
}
