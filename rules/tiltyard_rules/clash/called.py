"""The rolls that a GM can call for, each with what follows from it. A difficulty of None is the usual one."""

from ..core import UNARMED, CalledRoll, Combat, Combatant, Figure, Illegal, as_asked, plunge
from .attack_rolls import from_the_saddle, weapon_bonus
from .catalog import rules_of
from .d20 import d20, in_melee, initiative_roll
from .defenses import defense_bonus, means
from .falls import Fall, hit_the_ground, keep_seat, least_fall, stay_standing, thrown


def _check_able(combatant: Combatant) -> None:
    if combatant.out:
        raise Illegal(f"{combatant.name} is out of the fight, and makes no rolls.", "out")


def _fall(fight: Combat, rider: Combatant, difficulty: int | None) -> None:
    if not rider.rides:
        raise Illegal(f"That roll is for a rider, and {rider.name} is not in the saddle.", "fall")
    keep_seat(fight, rider, as_asked(difficulty) or least_fall(rules_of(fight)))


def _fall_damage(fight: Combat, faller: Combatant, difficulty: int | None) -> None:
    """A rider is thrown with no roll to stay, and a flier falls from its height. Anyone else has a short fall."""
    if faller.rider:
        raise Illegal(f"{faller.name} has a rider; call for a knockdown, or for the rider's roll.", "fall")
    if faller.rides:
        thrown(fight, faller)
        return
    fall = Fall.of(fight, faller)
    if fall.altitude:
        plunge(fight, faller, fall.altitude)
    hit_the_ground(fight, faller, fall)


def _knockdown(fight: Combat, target: Combatant, difficulty: int | None) -> None:
    if target.rides or target.prone:
        why = "in the saddle; call for a fall" if target.rides else "already down"
        raise Illegal(f"That roll is for one standing, and {target.name} is {why}.", "knock-down")
    usual = Figure.of(rules_of(fight).house_rules.least_impact, "the least impact", "knock-down")
    stay_standing(fight, target, as_asked(difficulty) or usual)


def _attack(fight: Combat, attacker: Combatant, difficulty: int | None) -> None:
    _check_able(attacker)
    rules = rules_of(fight)
    name = attacker.in_hand or UNARMED
    weapon = rules.weapons[name]
    bonus = weapon_bonus(rules, attacker, name)
    if weapon.use == "bow":
        bonus = from_the_saddle(rules, attacker, bonus, riding=False, unsuitable=weapon.unsuitable)
    else:
        bonus = in_melee(fight, attacker, None, bonus)
    fight.roll(d20("attack", attacker, bonus, as_asked(difficulty)))


def _defense(fight: Combat, defender: Combatant, difficulty: int | None) -> None:
    _check_able(defender)
    rules = rules_of(fight)
    best = max(defense_bonus(rules, defender, option) for option in means(fight.book, defender))
    fight.roll(d20("defense", defender, in_melee(fight, defender, None, best), as_asked(difficulty)))


def _initiative(fight: Combat, combatant: Combatant, difficulty: int | None) -> None:
    _check_able(combatant)
    fight.roll(initiative_roll(rules_of(fight), combatant, as_asked(difficulty)))


CALLED: dict[str, CalledRoll] = {
    "fall": _fall,
    "fall_damage": _fall_damage,
    "knockdown": _knockdown,
    "attack": _attack,
    "defense": _defense,
    "initiative": _initiative,
}
