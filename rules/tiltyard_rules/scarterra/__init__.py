"""Scarterra: pools of d10s, after Scalenex's "Mounted Combat Systems"."""

from collections.abc import Iterable, Mapping
from importlib.resources import files

from attrs import evolve
from msgspec.structs import replace

from ..core import (
    RALLY,
    USE,
    Attack,
    Book,
    Call,
    Combat,
    Combatant,
    Contact,
    Course,
    Effect,
    Encounter,
    Figure,
    Imported,
    Json,
    Modifier,
    Pace,
    Path,
    Plan,
    Roll,
    Ruleset,
    Turn,
    as_asked,
    check_impetus,
    check_run_up,
    common_maneuvers,
    read_almanac,
)
from . import blows, called, control, health, pools, powers, riding, saddle, tactics, willpower
from .catalog import Rules, rules_of
from .foundry import actors
from .maneuvers import attacks, lances, trampling
from .pools import COUNTED, NORMAL, bounded
from .tilting import ScarterraTilting

__all__ = ["Scarterra"]


class Scarterra(Ruleset):
    name = "scarterra"
    almanac = read_almanac((files(__name__) / "scarterra.toml").read_text("utf-8"))
    maneuvers = (
        lances.MANEUVERS
        | attacks.MANEUVERS
        | trampling.MANEUVERS
        | {"use": evolve(USE, fields=("power", *attacks.FIELDS))}
        | {"rally": evolve(RALLY, fields=("jump", "willpower"))}
        | common_maneuvers(("jump", "willpower"))
    )
    called_rolls = called.CALLED
    scenarios = files(__name__) / "scenarios"
    ties_to_bonus = True
    reactions = ("defense", "soak")
    style = tactics.ScarterraStyle()
    tilting = ScarterraTilting()

    def initiative(self, book: Book, combatant: Combatant) -> Roll:
        return called.initiative_roll(combatant)

    def wound_level(self, book: Book, combatant: Combatant) -> str:
        return health.level(book.typed(Rules), combatant)

    def paces(self, encounter: Encounter, actor: Combatant) -> Iterable[Pace]:
        return riding.paces(encounter, actor)

    def attack(self, fight: Combat, attack: Attack) -> None:
        if attack.power:
            powers.use(fight, attack)
        else:
            blows.strike(fight, attack)

    def burst(self, fight: Combat, attack: Attack) -> None:
        powers.use_on_an_area(fight, attack)

    def free_roll(self, label: str, by: Combatant | None, dice: int, difficulty: int | None) -> Roll:
        pool = Figure.of(dice, "as asked", "effects")
        return Roll(label, by, 10, COUNTED, pool, bounded(as_asked(difficulty) or NORMAL))

    def footing_roll(self, book: Book, name: str, rider: Combatant) -> Roll:
        return saddle.footing_roll(book.typed(Rules), name, rider)

    def spur_gain(self, book: Book, rider: Combatant) -> float:
        return book.horses.spur_length * rider.traits["ride"]

    def spurred_roll(self, book: Book, roll: Roll) -> Roll:
        return pools.within_bounds(super().spurred_roll(book, roll))

    def spooked_roll(self, book: Book, rider: Combatant) -> None:
        """[spooked] It needs `control`, which the ride itself sees to."""

    def throw(self, fight: Combat, rider: Combatant, botched: bool) -> None:
        saddle.thrown(fight, rider, botched)

    def check_charge(self, turn: Turn, met: Contact) -> None:
        check_run_up(turn, met, rules_of(turn.encounter).house_rules.run_up)
        check_impetus(turn, met)

    def plan_ride(self, turn: Turn, path: Path, attack: Attack | None) -> Plan:
        return riding.plan_ride(turn, path, attack)

    def plan_attack(self, turn: Turn, course: Course, attack: Attack) -> Call[object]:
        if attack.held:  # [ready]
            attack = control.with_usual_split(turn.encounter, attack)
        return super().plan_attack(turn, course, attack)

    def notice_roll(self, book: Book, watcher: Combatant, difficulty: Figure) -> Roll:
        wits = watcher.traits["wits"]
        more = book.typed(Rules).house_rules.notice_dice
        dice = Figure.of(wits, f"Wits {wits}", "notice").plus(more, "on watch", "notice")
        return pools.d10s("notice", watcher, dice, difficulty, pools.ONE_WILL_DO)

    def shot_in_the_dark(self, book: Book, shot: Attack) -> Attack:
        return replace(shot, darkness=Modifier(book.typed(Rules).house_rules.dark_difficulty, "darkness", "light"))

    def nerve_roll(self, book: Book, troop: Combatant, difficulty: Figure) -> Roll:
        """[nerve]"""
        dice = Figure.of(book.typed(Rules).house_rules.nerve_dice, "nerve", "nerve")
        return pools.d10s("nerve", troop, dice, difficulty, pools.ONE_WILL_DO)

    def if_shaken(self, book: Book, roll: Roll) -> Roll:
        """[shaken] An attack has counted it already, so that a defender's prospects do."""
        return roll

    def before_roll(self, fight: Combat, roll: Roll) -> Roll:
        return willpower.before_roll(fight, roll)

    def modified(self, roll: Roll, effect: Effect) -> Roll:
        return pools.within_bounds(super().modified(roll, effect))

    def deal_damage(self, fight: Combat, target: Combatant, amount: int, kind: str) -> None:
        """[soak] As the successes of a blow's damage roll."""
        blows.take_damage(fight, target, amount, "lethal" if kind == "lethal" else "bashing")

    def begin_round(self, book: Book, combatant: Combatant) -> Combatant:
        """[actions, willpower] A mount that takes no turns has its defense back, and a person may spend again."""
        if combatant.extra.get("will_spent"):
            return combatant.noting(will_spent=False)
        if combatant.is_mount and not combatant.acts and not combatant.number("defenses"):
            return combatant.noting(defenses=book.typed(Rules).house_rules.defenses)
        return combatant

    def begin_turn(self, encounter: Encounter, actor: Combatant) -> Encounter:
        """[actions, exposed] Each lasts until the rider's next turn."""
        encounter = trampling.no_longer_exposed(encounter, actor)
        return encounter.with_(encounter[actor.id].noting(defenses=rules_of(encounter).house_rules.defenses))

    def between_fights(self, combatant: Combatant, fresh: Combatant | None) -> Combatant:
        if fresh and not combatant.is_mount:
            combatant = combatant.noting(willpower=max(fresh.number("willpower"), combatant.number("willpower")))
        return combatant.lacking("exposed").noting(defenses=1)

    def import_actor(self, actor: Mapping[str, Json]) -> Imported | None:
        return actors.import_actor(self.almanac, actor)

    def book_objections(self, book: Book) -> Iterable[tuple[str, str]]:
        rules = book.typed(Rules)
        natural = [name for name, weapon in rules.weapons.items() if weapon.use == "natural"]
        for name, breed in rules.mounts.items():
            if not breed.attacks or not set(breed.attacks) <= set(natural):
                yield f"mounts.{name}.attacks", f"must list some natural weapons, from {', '.join(natural)}"
        if rules.house_rules.slow_share > rules.house_rules.gallop_share:
            yield "house_rules.slow_share", "cannot be more than gallop_share"
