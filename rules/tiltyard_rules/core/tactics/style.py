"""What tactics need to know of a ruleset. The defaults serve any game, and a ruleset may know better."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from ..basics.values import Scalar
from ..state.catalog import Book
from ..state.combatant import UNARMED, Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent

Sort: TypeAlias = Literal["blow", "charge", "shot", "overrun"]
_MOST_WEAPONS = 4  # of one fighter, that are weighed


class Arm(NamedTuple):
    """One way to attack. For the maneuver `use`, the weapon is a power. An overrun is a move over its target."""

    maneuver: str
    weapon: str
    reach: float
    sort: Sort
    slowly: bool = False  # only standing or slow
    holds: bool = False  # whether it is worth holding ready


class Style:
    overrunning: ClassVar[Mapping[str, Scalar]] = {}  # the fields of a move that rides over someone
    for_mounts: ClassVar[tuple[str, ...]] = ()  # the conditions that hinder only a mount
    passing: ClassVar[Mapping[str, Scalar]] = {}  # sheet fields that change from turn to turn, with their usual values
    hurried: ClassVar[Mapping[str, Scalar]] = {}  # what a run, a trot or a gallop leaves some of those at
    run_up: ClassVar[tuple[str, ...]] = ()  # the conditions that a gallop gives a mount, and that a charge needs

    def arms(self, encounter: Encounter, one: Combatant) -> Iterable[Arm]:
        """The ways to attack that are worth weighing. The rules themselves say what each would do."""
        names = dict.fromkeys([one.in_hand or UNARMED, *one.weapons])
        arms = (arm for name in list(names)[:_MOST_WEAPONS] for arm in _uses(encounter.book, one, name))
        return [arm for arm in arms if arm.maneuver in encounter.ruleset.maneuvers]

    def can_ride(self, encounter: Encounter, one: Combatant, mount: Combatant) -> bool:
        """Well enough to fight from it."""
        return not any(encounter.ruleset.objections(encounter.book, one, mount))

    def charge_arc(self, book: Book) -> float:
        """How far from its heading a rider may set out on a charge."""
        return 180

    def is_for_sport(self, book: Book, weapon: str) -> bool:
        """Whether to carry it is to have come for a joust."""
        return False

    def dressed(self, encounter: Encounter, intent: Intent) -> Intent:
        """With any of the ruleset's own fields."""
        return intent


def _uses(book: Book, one: Combatant, name: str) -> Iterator[Arm]:
    weapon = book.arms[name]
    if weapon.use == "bow":
        yield Arm("shoot", name, weapon.reach, "shot", holds=True)
        return
    yield Arm("strike", name, weapon.reach, "blow", holds=weapon.can_be_held and name != UNARMED)
    if one.rides and not one.behind:
        yield Arm("charge", name, weapon.reach, "charge")
