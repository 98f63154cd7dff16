"""[power] One that does damage is a shot. Any other is a single roll."""

from ..core import Attack, Combat, as_rolled, burst, cast, rule, spend_use, take_effect
from .attack_pools import attack_roll, spell_roll
from .blows import exchange, land, land_on_its_own
from .defenses import choose_defense, defend, guard_against


@rule
def use(fight: Combat, attack: Attack) -> None:
    if attack.manner == "spell":
        cast(fight, attack, spell_roll(fight, attack))
        return
    spend_use(fight, attack)
    successes = exchange(fight, attack)
    if successes > 0:
        land(fight, attack, successes)
        take_effect(fight, attack)


@rule
def use_on_an_area(fight: Combat, attack: Attack) -> None:
    """[burst]"""
    dice = spell_roll(fight, attack) if attack.manner == "spell" else attack_roll(fight, attack)
    burst(fight, attack, dice, _caught)


def _caught(fight: Combat, attack: Attack, successes: int) -> None:
    if left := _undodged(fight, attack, successes):
        land_on_its_own(fight, attack, left)
        take_effect(fight, attack)


@rule
def _undodged(fight: Combat, attack: Attack, successes: int) -> int:
    """[burst] Each may dodge, knowing what has been rolled."""
    defense = choose_defense(fight, guard_against(fight, attack), as_rolled(fight[attack.by], successes))
    return defend(fight, defense, successes) if defense else successes
