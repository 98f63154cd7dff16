"""[tilting] A pass in the lists is two lance charges, with lances that are made to break."""

from ..core import (
    Attack,
    Blow,
    Book,
    Call,
    Combat,
    Combatant,
    Effect,
    Roll,
    Tilting,
    announce,
    bound,
    modified_by,
    rule,
)
from .attack_pools import attack_roll, weapon_of
from .blows import hit, take_damage
from .catalog import Harm, Rules, rules_of
from .control import with_usual_split
from .defenses import defense_roll
from .maneuvers import lances
from .pools import BOTCH
from .willpower import may_spend


class ScarterraTilting(Tilting):
    uncounted = ("willpower", "will_spent", "defenses")

    def lance(self, book: Book) -> str:
        return "blunt_lance"

    def objection(self, book: Book, rider: Combatant, lance: str) -> str | None:
        return lances.lance_fault(book.typed(Rules), rider, lance)

    def offers(self, rider: Combatant) -> tuple[str, ...]:
        return ("willpower",) if may_spend(rider) else ()

    def hindrance(self, label: str, roll: str, steps: int) -> Effect:
        return Effect(label, (roll,), difficulty=steps)

    def strike(self, fight: Combat, blow: Blow) -> Call[bool]:
        rules = rules_of(fight)
        # [split] The tilt keeps a difficult mount to its course, but the rider still has a hand on the reins.
        attack = with_usual_split(fight, blow.attack)
        rider = fight[attack.by]
        target = fight[attack.target]
        announce(fight, attack, f"{rider.name} couches a lance at {target.name}!")
        easier = Effect("in the lists", ("attack",), difficulty=-rules.house_rules.lists_attack)
        guard = defense_roll(rules, target, "shield" if target.shield else "parry")
        with modified_by(fight, rider, (easier, *blow.aiming)):
            successes = _past_the_guard(fight, attack, attack_roll(fight, attack), guard)
        return bound(_take_effect, attack, blow.sitting, successes)


@rule
def _past_the_guard(fight: Combat, attack: Attack, dice: Roll, guard: Roll) -> int:
    """The successes that are left, or `BOTCH`."""
    rider = fight[attack.by]
    target = fight[attack.target]
    successes = fight.roll(dice)
    if successes < 1:
        fight.note("miss", f"{rider.name} misses.", rider)
        return successes
    left = max(0, successes - fight.roll(guard))
    if not left:
        fight.note("miss", f"{target.name} turns the point aside.", target)
    return left


@rule
def _take_effect(fight: Combat, attack: Attack, sitting: tuple[Effect, ...], successes: int) -> bool:
    rider = fight[attack.by]
    target = fight[attack.target]
    if successes == BOTCH:
        fight.note("splinter", f"{rider.name}'s lance splinters!", rider)
    if successes < 1:
        return False
    damage = hit(fight, attack, successes, lances.charge_damage)
    _sit(fight, target, damage, weapon_of(fight, attack).harm, sitting)
    return True


@rule
def _sit(fight: Combat, target: Combatant, damage: int, harm: Harm, sitting: tuple[Effect, ...]) -> None:
    """[soak, saddle]"""
    harder = Effect("in the lists", ("saddle",), difficulty=rules_of(fight).house_rules.lists_saddle)
    with modified_by(fight, target, (harder, *sitting)):
        take_damage(fight, target, damage, harm)
