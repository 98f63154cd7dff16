"""Everything that can need dice or answers, and so can stand open: a maneuver, initiative, a GM's roll."""

from typing import TypeAlias

from attrs import frozen

from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.intent import Intent
from ..state.troop import Troop


@frozen
class Start:
    """Initiative, and the first turn."""


@frozen
class Called:
    """One of the ruleset's rolls, with its consequences."""

    combatant: str
    roll: str
    difficulty: int | None = None
    secret: bool = False  # for the host to keep


@frozen
class Free:
    """A roll with no consequences: a number of the game's dice, a formula such as "2d6+1", or else by `traits`."""

    dice: int | str
    label: str
    combatant: str | None = None
    difficulty: int | None = None
    traits: tuple[str, ...] = ()
    secret: bool = False


@frozen
class Damage:
    """The GM's: an amount before soak or armor, or what a free roll comes to."""

    combatant: str
    kind: str
    amount: int = 0
    dice: int | str | None = None
    others: tuple[str, ...] = ()  # who each get the same


@frozen
class Join:
    """Newcomers who roll into the order, with the sheets, the order and any new book once they are on the field."""

    sheets: tuple[Combatant, ...]
    order: tuple[str, ...]
    book: Book | None = None
    troops: tuple[Troop, ...] = ()  # those that are new


Action: TypeAlias = Intent | Start | Called | Free | Damage | Join
