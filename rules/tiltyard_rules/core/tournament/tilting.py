"""What a tournament needs to know of a ruleset. The defaults serve any game that has a lance."""

from typing import ClassVar

from ..engine.combat import Call, Combat
from ..state.catalog import Book
from ..state.combatant import Combatant, Effect
from .aims import Blow
from .any_game import split_at_its_roll

_IN_THE_LISTS = "in the lists"


class Tilting:
    seat_roll: ClassVar[str] = "saddle"  # the name of the roll to stay on after a hit
    uncounted: ClassVar[tuple[str, ...]] = ()  # the sheet fields that change in play, and bear on no pass's odds

    def lance(self, book: Book) -> str | None:
        """[lists] The one that entrants are handed, unless the tournament names another."""
        lances = [name for name, weapon in book.arms.items() if weapon.use == "lance" or "lance" in name.split("_")]
        return next((name for name in lances if "blunt" in name), None) or next(iter(lances), None)

    def objection(self, book: Book, rider: Combatant, lance: str) -> str | None:
        """A sentence on why this rider, who has the lance in hand, cannot use it."""
        return None

    def offers(self, rider: Combatant) -> tuple[str, ...]:
        """[aim] What a rider may add to an aim, so that no second question is needed. `has_added` tells of it."""
        return ()

    def hindrance(self, label: str, roll: str, steps: int) -> Effect:
        """[aim] What makes a roll so many steps harder; or below 0, easier."""
        return Effect(label, (roll,), bonus=-steps)

    def gallop(self, fight: Combat, rider: Combatant) -> None:
        """Whatever else follows from coming down the lists at a gallop."""

    def strike(self, fight: Combat, blow: Blow) -> Call[bool]:
        """[tilt] Rolls the attack, and nothing more. What it returns makes it take effect, and says whether it hit.

        By then either of the two may be out of the saddle.
        """
        return split_at_its_roll(fight, blow)


def enter_the_lists(fight: Combat) -> None:
    fight.remember(_IN_THE_LISTS, True)


def add_to_the_aim(fight: Combat, rider: Combatant, offer: str) -> None:
    fight.remember(f"{offer} with the aim of {rider.id}", True)


def has_added(fight: Combat, rider: Combatant, offer: str) -> bool:
    """To its aim in this pass."""
    return fight.recall(f"{offer} with the aim of {rider.id}") is True


def in_the_lists(fight: Combat) -> bool:
    """Whether this is a pass in a tournament."""
    return fight.recall(_IN_THE_LISTS) is True
