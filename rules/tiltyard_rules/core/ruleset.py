"""What the core asks of a ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import ClassVar, NamedTuple, TypeAlias

from .almanac import Almanac
from .book import Book, Entry
from .combatant import Combatant
from .dice import Roll
from .encounter import Encounter
from .maneuvers import Intent, Maneuver
from .procedure import Procedure
from .values import Json

CalledRoll: TypeAlias = Callable[[Encounter, Combatant, int | None], Procedure[object]]


class Pace(NamedTuple):
    name: str
    up_to: float  # meters of path


class Imported(NamedTuple):
    """A character from another program, in a scenario's words."""

    sheet: Entry
    catalog: Mapping[str, Mapping[str, Entry]]
    left_out: list[str]


class Ruleset(ABC):
    """A game's rules. Register a subclass under the entry point group `tiltyard.rulesets`, by its `name`."""

    name: ClassVar[str]
    almanac: ClassVar[Almanac]
    maneuvers: ClassVar[Mapping[str, Maneuver]]
    called_rolls: ClassVar[Mapping[str, CalledRoll]] = MappingProxyType({})  # given a difficulty, or None for the usual
    scenarios: ClassVar[Traversable | None] = None  # a folder of bundled scenarios, in TOML

    @abstractmethod
    def initiative(self, book: Book, combatant: Combatant) -> Roll:
        """The roll whose highest result goes first."""

    @abstractmethod
    def wound_level(self, book: Book, combatant: Combatant) -> str:
        """One of the almanac's `wound_levels`. The last two are "incapacitated" and "dead"."""

    @abstractmethod
    def paces(self, encounter: Encounter, actor: Combatant) -> Iterable[Pace]:
        """What a path of each length is called, shortest first. The last is as far as the actor can go."""

    @abstractmethod
    def suggest(self, encounter: Encounter, actor: Combatant) -> Iterable[Intent]:
        """Ideas for this turn, best first. The core drops the illegal ones and adds `wait`."""

    @abstractmethod
    def free_roll(self, label: str, by: Combatant | None, dice: int, difficulty: int | None) -> Roll:
        """So many of the game's usual dice."""

    def begin_round(self, book: Book, combatant: Combatant) -> Combatant:
        return combatant

    def begin_turn(self, encounter: Encounter, actor: Combatant) -> Encounter:
        return encounter

    def skip_turn(self, encounter: Encounter, actor: Combatant) -> Encounter:
        """What follows from a turn that the GM ends with no maneuver."""
        return encounter

    def riderless(self, mount: Combatant) -> Combatant:
        """A mount as it is once its rider has left the saddle."""
        return mount

    def objections(self, book: Book, combatant: Combatant, mount: Combatant | None) -> Iterable[str]:
        """Sentences on what is wrong with a sheet, or with its riding this mount."""
        return ()

    def book_objections(self, book: Book) -> Iterable[tuple[str, str]]:
        """What is wrong among the catalog and house rules that no single field shows: (place, sentence)."""
        return ()

    def spell_out(self, shelf: str, entry: Entry) -> Entry:
        """A catalog entry with the game's own shorthand turned into fields. Raises `Illegal` if it is unreadable."""
        return entry

    def import_actor(self, actor: Mapping[str, Json]) -> Imported | None:
        """Read a Foundry VTT actor, or return None if it belongs to another game system."""
        return None
