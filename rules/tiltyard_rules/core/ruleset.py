"""What a game supplies, and what it gets without asking."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from .basics.values import Json, Path
from .engine.combat import Call, Combat, bound
from .engine.plan import CalledRoll, Maneuver, Plan
from .maneuvers.attacks import CHARGE, SHOOT, STRIKE, check_impetus, check_run_up
from .maneuvers.bursts import attacked_alone, burst
from .maneuvers.ready import READY
from .maneuvers.usual import common_maneuvers
from .riding.attack import Attack
from .riding.contact import Contact
from .riding.course import Course
from .riding.ground import Shelter
from .riding.outcomes import wound
from .riding.ride import Ride
from .riding.saddle import throw_off
from .riding.stops import Stop
from .riding.survey import survey
from .state.almanac import Almanac
from .state.catalog import Book, Entry
from .state.combatant import Combatant, Effect
from .state.dice import Check, Figure, Roll
from .state.encounter import Encounter
from .state.intent import Intent, Pace, Turn
from .tactics.captains.choosing import orders
from .tactics.choosing import turns
from .tactics.outlook import Outlook
from .tactics.style import Style
from .tournament.maneuvers import IN_THE_LISTS
from .tournament.tilting import Tilting
from .troops.rally import RALLY
from .troops.rolls import attack_if_shaken, d20_for_nerve
from .troops.shock import with_shocks


class Imported(NamedTuple):
    """A character from another program, in a scenario's words."""

    sheet: Entry
    catalog: Mapping[str, Mapping[str, Entry]]
    left_out: list[str]


class Ruleset(ABC):
    """A game's rules. Register a subclass under the entry point group `tiltyard.rulesets`, by its `name`."""

    name: ClassVar[str]
    almanac: ClassVar[Almanac]
    maneuvers: ClassVar[Mapping[str, Maneuver]] = MappingProxyType(
        {"strike": STRIKE, "shoot": SHOOT, "charge": CHARGE, "ready": READY, "rally": RALLY, **common_maneuvers()}
    )
    called_rolls: ClassVar[Mapping[str, CalledRoll]] = MappingProxyType({})
    scenarios: ClassVar[Traversable | None] = None  # a folder of bundled scenarios, in TOML
    ties_to_bonus: ClassVar[bool] = False  # whether the higher bonus wins a tie in initiative, before the id decides
    reactions: ClassVar[tuple[str, ...]] = ("defense",)  # the rolls that answer a blow, and so are no part of a plan
    way_fields: ClassVar[tuple[str, ...]] = ("jump", "spur")  # those of an intent that bear on which ways are open
    style: ClassVar[Style] = Style()  # what the tactics know of the game
    tilting: ClassVar[Tilting] = Tilting()  # and what a tournament does
    in_the_lists: ClassVar[Mapping[str, Maneuver]] = MappingProxyType(IN_THE_LISTS)  # a tournament's maneuvers

    def __init__(self) -> None:
        for name, maneuver in self.maneuvers.items():
            if missing := [word for word in maneuver.fields if word not in self.almanac.intent]:
                raise ValueError(f"the maneuver {name} takes {missing[0]!r}, which the TOML's [intent] does not have")

    # What every game must say

    @abstractmethod
    def initiative(self, book: Book, combatant: Combatant) -> Roll:
        """The roll whose highest result goes first."""

    @abstractmethod
    def wound_level(self, book: Book, combatant: Combatant) -> str:
        """One of the almanac's `wound_levels`. The last two are "incapacitated" and "dead"."""

    @abstractmethod
    def paces(self, encounter: Encounter, actor: Combatant) -> Iterable[Pace]:
        """What a path of each length is called, from "standing" up. `usual_paces` makes them from a speed."""

    @abstractmethod
    def attack(self, fight: Combat, attack: Attack) -> None:
        """Resolves one blow or shot, with all that follows from it."""

    @abstractmethod
    def free_roll(self, label: str, by: Combatant | None, dice: int, difficulty: int | None) -> Roll:
        """So many of the game's usual dice."""

    # Riding

    def footing_roll(self, book: Book, name: str, rider: Combatant) -> Roll | None:
        """The roll named "footing" or "jump": above 0 is a success, and below 0 a botch. None: it never fails."""
        return None

    def throw(self, fight: Combat, rider: Combatant, botched: bool) -> None:
        """A rider falls, with no roll to stay. `botched` is whether a botch brought it about."""
        throw_off(fight, rider, f"{rider.name} is thrown from {fight.seat_of(rider)}!", drop=False)

    def spur_gain(self, book: Book, rider: Combatant) -> float:
        """[spur] The meters that this rider's spurs add to a turn."""
        return book.horses.spur_length

    def spurred_roll(self, book: Book, roll: Roll) -> Roll:
        """[spur] A `footing_roll` on a spurred turn. By default its difficulty is higher."""
        harder = roll.difficulty and roll.difficulty.plus(book.horses.spur_penalty, "spurred", "spur")
        return replace(roll, difficulty=harder)

    def spooked_roll(self, book: Book, rider: Combatant) -> Roll | None:
        """[spooked] Made before each ride on a spooked mount; a failure throws the rider. By default, `footing`."""
        return self.footing_roll(book, "footing", rider)

    def riderless(self, fight: Combat, mount: Combatant) -> None:  # noqa: B027 - most games have nothing to add
        """What becomes of a mount as its rider leaves the saddle."""

    def check_charge(self, turn: Turn, met: Contact) -> None:
        """Raises `Illegal` if a charge cannot come up to its blow in this way."""
        check_run_up(turn, met, turn.encounter.book.riding.stretch / 2)
        check_impetus(turn, met)

    def plan_ride(self, turn: Turn, path: Path, attack: Attack | None) -> Plan:
        """Every maneuver's path, with its attack if it has one. Its rule returns whether the actor got to the end."""
        return Ride.of(turn, survey(turn, path), [attack] if attack else []).plan(turn)

    def plan_attack(self, turn: Turn, course: Course, attack: Attack) -> Call[object]:
        """The rule for an attack that comes on this turn's course: the mover's own, or one that is held against it."""
        return bound(attack.rule or self.attack, attack)

    def burst(self, fight: Combat, attack: Attack) -> None:
        """[burst] Resolves an area power. By default each one whom it reaches is attacked alone."""
        burst(fight, attack, None, attacked_alone)

    def suggest(self, encounter: Encounter, actor: Combatant) -> Iterable[Intent]:
        """Ideas for this turn, best first. The core drops the illegal ones and adds `wait`."""
        return turns(Outlook(encounter, actor, self.style))

    def suggest_for_troop(self, encounter: Encounter, banner: Combatant) -> Iterable[Intent]:
        """[troop-turn] The same for a troop, which is given as one combatant."""
        return orders(encounter, banner, self.style)

    # Sight

    def notice_roll(self, book: Book, watcher: Combatant, difficulty: Figure) -> Roll:
        """[notice] Above 0 is a success. The difficulty is one of the house rules, whose defaults are for a d20."""
        bonus = Figure.of(0, "no bonus", "notice").affected(watcher, "notice", "bonus")
        harder = difficulty.affected(watcher, "notice", "difficulty")
        return Roll("notice", watcher, 20, Check(), Figure.of(1, "one d20", "notice"), harder, bonus)

    def shot_in_the_dark(self, book: Book, shot: Attack) -> Attack:
        """[light] A shot at someone unlit. By default the dark is one more level of shelter."""
        what = f"{shot.shelter.what} and darkness" if shot.shelter.levels else "darkness"
        return replace(shot, shelter=Shelter(shot.shelter.levels + 1, what))

    # Troops

    def nerve_roll(self, book: Book, troop: Combatant, difficulty: Figure) -> Roll:
        """The roll named "nerve", at a difficulty that has the strain in it. Above 0 holds, and below 0 is a botch."""
        return d20_for_nerve(troop, difficulty)

    def if_shaken(self, book: Book, roll: Roll) -> Roll:
        """Any roll, with what it costs its roller to be shaken. By default that falls on the roll named "attack"."""
        return attack_if_shaken(book, roll)

    def with_shocks(self, turn: Turn, stops: Sequence[Stop]) -> list[Stop]:
        """What a ride meets, with the rolls of the troops that it charges."""
        return with_shocks(turn, stops)

    # Rolls and damage

    def before_roll(self, fight: Combat, roll: Roll) -> Roll:
        """The last word on any roll, such as to offer a point to spend on it."""
        return roll

    def trait_roll(self, label: str, by: Combatant, rating: Figure, difficulty: int | None) -> Roll:
        """[traits] A roll with no consequences, by some traits that add up to `rating`."""
        return replace(self.free_roll(label, by, rating.total, difficulty), dice=rating)

    def modified(self, roll: Roll, effect: Effect) -> Roll:
        """[effects] A roll that is about to be made, with the GM's one-off modifier."""
        dice = roll.dice.plus(effect.dice, effect.label, "effects")
        difficulty = roll.difficulty and roll.difficulty.plus(effect.difficulty, effect.label, "effects")
        bonus = roll.bonus
        if effect.bonus:
            bonus = (bonus or Figure.of(0, "no bonus", "effects")).plus(effect.bonus, effect.label, "effects")
        return replace(roll, dice=dice, difficulty=difficulty, bonus=bonus)

    def deal_damage(self, fight: Combat, target: Combatant, amount: int, kind: str) -> None:
        """The GM's damage, with all that follows. By default it is taken whole."""
        wound(fight, target, {**target.damage, kind: target.damage[kind] + amount}, amount, str(amount))
        rider = fight.rider_of(target) or target
        if target.out and rider.rides:
            self.throw(fight, rider, False)

    # Time

    def starts_as(self, book: Book, combatant: Combatant) -> Combatant:
        """A newcomer to the field, with whatever follows from its sheet."""
        return combatant

    def begin_round(self, book: Book, combatant: Combatant) -> Combatant:
        return combatant

    def begin_turn(self, encounter: Encounter, actor: Combatant) -> Encounter:
        return encounter

    def skip_turn(self, encounter: Encounter, actor: Combatant) -> Encounter:
        """What follows from a turn that the GM ends with no maneuver."""
        return encounter

    def between_fights(self, combatant: Combatant, fresh: Combatant | None) -> Combatant:
        """Without what lasts only a fight. After a rest, `fresh` is its sheet from before it spent anything."""
        return combatant

    # Reading scenarios

    def objections(self, book: Book, combatant: Combatant, mount: Combatant | None) -> Iterable[str]:
        """Sentences on what is wrong with a sheet, or with its riding this mount."""
        return ()

    def passenger_objections(
        self, book: Book, passenger: Combatant, mount: Combatant, rider: Combatant
    ) -> Iterable[str]:
        return ()

    def book_objections(self, book: Book) -> Iterable[tuple[str, str]]:
        """What is wrong among the catalog and house rules that no single field shows: (place, sentence)."""
        return ()

    def spell_out(self, shelf: str, entry: Entry) -> Entry:
        """A catalog entry with the game's own shorthand turned into fields. Raises `Illegal` if it is unreadable."""
        return entry

    def import_actor(self, actor: Mapping[str, Json]) -> Imported | None:
        """Reads a Foundry VTT actor, or returns None if it belongs to another game system."""
        return None
