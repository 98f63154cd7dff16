"""Clash: one die plus modifiers, after a chapter called "Horseback"."""

from collections.abc import Iterable
from importlib.resources import files

from attrs import evolve
from msgspec.structs import replace

from ..core import (
    Attack,
    Book,
    Call,
    Combat,
    Combatant,
    Contact,
    Course,
    Effect,
    Encounter,
    Entry,
    Figure,
    Modifier,
    Pace,
    Path,
    Plan,
    Roll,
    Ruleset,
    Total,
    Turn,
    as_asked,
    read_almanac,
)
from . import blows, called, exchanges, falls, health, movement, riding, tactics
from .catalog import Rules, with_line_read
from .d20 import d20, initiative_roll
from .maneuvers import MANEUVERS, check_charge
from .tilting import ClashTilting

__all__ = ["Clash"]


class Clash(Ruleset):
    name = "clash"
    almanac = read_almanac((files(__name__) / "clash.toml").read_text("utf-8"))
    maneuvers = MANEUVERS
    called_rolls = called.CALLED
    scenarios = files(__name__) / "scenarios"
    way_fields = ("jump", "spur", "trample")
    style = tactics.ClashStyle()
    tilting = ClashTilting()

    def initiative(self, book: Book, combatant: Combatant) -> Roll:
        return initiative_roll(book.typed(Rules), combatant)

    def wound_level(self, book: Book, combatant: Combatant) -> str:
        return health.level(book.typed(Rules), combatant)

    def paces(self, encounter: Encounter, actor: Combatant) -> Iterable[Pace]:
        return movement.paces(encounter, actor)

    def attack(self, fight: Combat, attack: Attack) -> None:
        exchanges.exchange(fight, attack)

    def burst(self, fight: Combat, attack: Attack) -> None:
        exchanges.use_on_an_area(fight, attack)

    def free_roll(self, label: str, by: Combatant | None, dice: int, difficulty: int | None) -> Roll:
        return Roll(label, by, 20, Total(), Figure.of(dice, f"{dice}d20", "effects"), as_asked(difficulty))

    def footing_roll(self, book: Book, name: str, rider: Combatant) -> Roll:
        return falls.footing_roll(book.typed(Rules), name, rider)

    def spurred_roll(self, book: Book, roll: Roll) -> Roll:
        return replace(roll, bonus=roll.bonus and roll.bonus.plus(-book.horses.spur_penalty, "spurred", "spur"))

    def spooked_roll(self, book: Book, rider: Combatant) -> Roll:
        return falls.seat_roll(rider, falls.least_fall(book.typed(Rules)))

    def throw(self, fight: Combat, rider: Combatant, botched: bool) -> None:
        falls.thrown(fight, rider)

    def riderless(self, fight: Combat, mount: Combatant) -> None:
        fight.lift(mount, "at_speed")

    def check_charge(self, turn: Turn, met: Contact) -> None:
        check_charge(turn, met)

    def plan_ride(self, turn: Turn, path: Path, attack: Attack | None) -> Plan:
        return riding.plan_ride(turn, path, attack)

    def plan_attack(self, turn: Turn, course: Course, attack: Attack) -> Call[object]:
        return exchanges.plan_exchange(turn, course, attack)

    def notice_roll(self, book: Book, watcher: Combatant, difficulty: Figure) -> Roll:
        return d20("notice", watcher, Figure.of(0, "no bonus", "notice"), difficulty)

    def shot_in_the_dark(self, book: Book, shot: Attack) -> Attack:
        return replace(shot, darkness=Modifier(-book.typed(Rules).house_rules.dark_penalty, "darkness", "light"))

    def if_shaken(self, book: Book, roll: Roll) -> Roll:
        """[shaken] An attack has counted it already, so that a defender's prospects do."""
        return roll

    def trait_roll(self, label: str, by: Combatant, rating: Figure, difficulty: int | None) -> Roll:
        return replace(self.free_roll(label, by, 1, difficulty), bonus=rating)

    def modified(self, roll: Roll, effect: Effect) -> Roll:
        """[effects] On a d20 with no difficulty, an added difficulty comes off the bonus."""
        contested = roll.difficulty is None and roll.sides == 20
        return super().modified(roll, evolve(effect, bonus=effect.bonus - effect.difficulty) if contested else effect)

    def deal_damage(self, fight: Combat, target: Combatant, amount: int, kind: str) -> None:
        """[damage, knock-down] As a melee hit whose wounds before armor, and whose impact, are both this much."""
        dealt = Figure.of(amount, f"{amount} dealt", "damage")
        blows.take_hit(fight, target, wounds=dealt, impact=dealt, can_kill=True)

    def starts_as(self, book: Book, combatant: Combatant) -> Combatant:
        """[gait] A mount that starts at speed starts at a gallop."""
        if combatant.is_mount and combatant.pace == "standing" and "at_speed" in combatant.conditions:
            return combatant.paced("gallop")
        return combatant

    def begin_round(self, book: Book, combatant: Combatant) -> Combatant:
        """[counter, untrained] Each comes once a round."""
        return combatant if combatant.is_mount else combatant.noting(countered=False, seat_tested=False)

    def begin_turn(self, encounter: Encounter, actor: Combatant) -> Encounter:
        """[cover] It lasts until the coverer's next turn."""
        return encounter.with_(actor.noting(covering=None))

    def skip_turn(self, encounter: Encounter, actor: Combatant) -> Encounter:
        """[two-rounds] Any turn that does not gather speed ends it."""
        return encounter.with_(*(one.lacking("at_speed") for one in encounter.pair(actor)))

    def between_fights(self, combatant: Combatant, fresh: Combatant | None) -> Combatant:
        return combatant.lacking("at_speed")

    def objections(self, book: Book, combatant: Combatant, mount: Combatant | None) -> Iterable[str]:
        return movement.objections(book, combatant, mount)

    def passenger_objections(
        self, book: Book, passenger: Combatant, mount: Combatant, rider: Combatant
    ) -> Iterable[str]:
        return movement.overloaded(book.typed(Rules), mount, rider, passenger)

    def book_objections(self, book: Book) -> Iterable[tuple[str, str]]:
        house = book.typed(Rules).house_rules
        if house.free_load > house.most_load:
            yield "house_rules.free_load", f"cannot be more than most_load, which is {house.most_load:g}"
        if house.least_impact > house.most_impact:
            yield "house_rules.least_impact", f"cannot be more than most_impact, which is {house.most_impact}"

    def spell_out(self, shelf: str, entry: Entry) -> Entry:
        return with_line_read(entry) if shelf == "weapons" else entry
