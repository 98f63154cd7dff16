"""One attack, from its roll to what it does to the target."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

from ..core import Attack, Combat, Combatant, Figure, Roll, Scene, announce, landed, rule
from .attack_pools import attack_roll, usual_damage, weapon_of
from .catalog import Harm, rules_of
from .defenses import Defense, choose_defense, defend, guard_against
from .health import past_soak, sparing_life, suffer
from .pools import BOTCH, PLAIN, d10s
from .saddle import Fall, fall_from_the_sky, horse_struck, stay_standing, take_jolt

Damage: TypeAlias = Callable[[Scene, Attack], Figure]  # the dice of a hit, before its spare successes


@rule
def strike(fight: Combat, attack: Attack, text: str | None = None) -> None:
    """[attack] A botch is only a miss."""
    damage = _damage_if_it_hits(fight, attack, *_square_off(fight, attack, text))
    if damage is not None:
        with _sparing_if_blunt(fight, attack):
            take_damage(fight, fight[attack.target], damage, weapon_of(fight, attack).harm)


@rule
def _damage_if_it_hits(fight: Combat, attack: Attack, dice: Roll, defense: Defense | None) -> int | None:
    """Before soak."""
    successes = _contest(fight, fight[attack.by], dice, defense)
    return hit(fight, attack, successes, usual_damage) if successes > 0 else None


@rule
def exchange(fight: Combat, attack: Attack, text: str | None = None) -> int:
    """[attack, defense] The successes that the defense leaves, or `BOTCH`."""
    return _contest(fight, fight[attack.by], *_square_off(fight, attack, text))


@rule
def _square_off(fight: Combat, attack: Attack, text: str | None) -> tuple[Roll, Defense | None]:
    """The attack's pool, and the defense that is chosen against it."""
    dice = attack_roll(fight, attack)
    guard = guard_against(fight, attack)
    announce(fight, attack, text)
    return dice, choose_defense(fight, guard, dice)


@rule
def _contest(fight: Combat, attacker: Combatant, dice: Roll, defense: Defense | None) -> int:
    successes = fight.roll(dice)
    if successes < 1:
        fight.note("miss", f"{attacker.name} {'botches it' if successes == BOTCH else 'misses'}.", attacker)
        return successes
    return defend(fight, defense, successes) if defense else successes


def damage_roll(scene: Scene, attack: Attack, successes: int, damage: Damage) -> Roll:
    """[damage] Each success after the first is one more die."""
    dice = damage(scene, attack).plus(successes - 1, "from spare successes", "damage")
    return d10s("damage", scene[attack.by], dice, reading=PLAIN, against=scene[attack.target])


@rule
def land(
    fight: Combat, attack: Attack, successes: int, damage: Damage = usual_damage, knocks_down: bool = False
) -> int:
    """A hit. Returns the damage that got past soak."""
    before_soak = hit(fight, attack, successes, damage)
    with _sparing_if_blunt(fight, attack):
        return _bear(fight, fight[attack.target], before_soak, weapon_of(fight, attack).harm, knocks_down)


def _sparing_if_blunt(fight: Combat, attack: Attack) -> AbstractContextManager[None]:
    """[blunt]"""
    return sparing_life(fight) if weapon_of(fight, attack).blunt else nullcontext()


@rule
def land_on_its_own(fight: Combat, attack: Attack, successes: int) -> None:
    """A hit on whose damage nothing further turns, which leaves the odds far fewer stories to tell."""
    before_soak = hit(fight, attack, successes, usual_damage)
    take_damage(fight, fight[attack.target], before_soak, weapon_of(fight, attack).harm)


@rule
def hit(fight: Combat, attack: Attack, successes: int, damage: Damage) -> int:
    """Returns the damage before soak."""
    attacker = fight[attack.by]
    target = fight[attack.target]
    landed(fight, attack)
    fight.note("hit", f"{attacker.name} hits {target.name}.", attacker, target)
    return fight.roll(damage_roll(fight, attack, successes, damage))


@rule
def take_damage(fight: Combat, target: Combatant, damage: int, harm: Harm) -> None:
    _bear(fight, target, damage, harm, knocks_down=False)


def _bear(fight: Combat, target: Combatant, damage: int, harm: Harm, knocks_down: bool) -> int:
    """[soak, saddle, horse-struck] Returns what got past soak."""
    taken = past_soak(fight, target, damage, harm)
    if target.rides:
        _hurt(fight, target, taken, harm)
        _shaken_in_the_saddle(fight, target, damage)
    else:
        _hurt_on_its_own_feet(fight, target, taken, harm, knocks_down)
    return taken


@rule
def _hurt(fight: Combat, target: Combatant, taken: int, harm: Harm) -> None:
    if taken:
        suffer(fight, target, taken, harm)
    else:
        fight.note("unhurt", f"{target.name} takes no harm.", target)


def _shaken_in_the_saddle(fight: Combat, rider: Combatant, damage: int) -> None:
    """[saddle] It is the damage before soak that unseats."""
    if not damage:
        return
    if fixed := rules_of(fight).house_rules.saddle_difficulty:
        take_jolt(fight, rider, Figure.of(fixed, "the house rule", "saddle"))
    else:
        take_jolt(fight, rider, Figure.of(damage, "damage before soak", "saddle"))


@rule
def _hurt_on_its_own_feet(fight: Combat, target: Combatant, taken: int, harm: Harm, knocks_down: bool) -> None:
    """[horse-struck, lance-charge, high-fall] Someone on foot, or a mount."""
    fall = Fall.of(target)
    _hurt(fight, target, taken, harm)
    rider = fight.rider_of(target)
    is_carriage = fight.book.is_carriage(target)
    if rider and taken and not is_carriage:
        horse_struck(fight, rider, target)
    if target.out:
        fall_from_the_sky(fight, target, fall)
    elif knocks_down and not (rider or is_carriage or target.prone):
        stay_standing(fight, target)
