"""[tilting] A pass in the lists is a charge that is countered with a lance."""

from ..core import (
    Attack,
    Blow,
    Book,
    Call,
    Combat,
    Combatant,
    Effect,
    Tilting,
    announce,
    bound,
    landed,
    modified_by,
    rule,
)
from .attack_rolls import attack_roll
from .blows import contest, land
from .counters import traded_guard
from .falls import sway_if_untrained


class ClashTilting(Tilting):
    seat_roll = "fall"
    uncounted = ("countered", "seat_tested")

    def lance(self, book: Book) -> str:
        return "training_lance"

    def gallop(self, fight: Combat, rider: Combatant) -> None:
        """[two-rounds]"""
        _, mount = fight.pair(rider)
        fight.give(mount, "at_speed")

    def strike(self, fight: Combat, blow: Blow) -> Call[bool]:
        attack = blow.attack
        announce(fight, attack)
        with modified_by(fight, fight[attack.by], blow.aiming):
            margin = contest(fight, attack, attack_roll(fight, attack), traded_guard(fight, attack))
        return bound(_take_effect, attack, blow.sitting, margin)


@rule
def _take_effect(fight: Combat, attack: Attack, sitting: tuple[Effect, ...], margin: int) -> bool:
    if margin:
        landed(fight, attack)
        with modified_by(fight, fight[attack.target], sitting):
            land(fight, attack, margin)
    sway_if_untrained(fight, fight[attack.by])
    return margin > 0
