"""A fighter as it is wherever it stands: its arms, its health, its speed, and how much harm it can do."""

import sys
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from ..basics.budget import budget
from ..riding.gaits import Gaits
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.field import Field
from .sheets import Crew, Game, Sheet
from .style import Arm
from .trials import USUAL, Setting, trial

Wounds: TypeAlias = tuple[tuple[str, int], ...]

_NOWHERE = Field()
_MOST_HEALTH = 10_000
_USUAL_HEALTH = 16  # which is searched first
_MOST_KEPT = 1000  # of the latest profiles, for one game
_MOST_POWERS = 3  # that are weighed as shots
_LEAST_RANGE = 1  # meters between a pace's shortest ride and its longest, for it to be of use
_TELLING = 0.06  # the share of its own health that its blow must take, for its armor to stay on the dummy
_FROM_AFAR = 1.5  # how much better a shot is than its harm, for being safer
TURNS_WITH = {"blow": 0.6, "charge": 0.55, "overrun": 0.45}  # the share of its turns on which one gets to use it


class Profile:
    def __init__(self, game: Game, crew: Crew) -> None:
        self.game = game
        self.crew = crew
        self.fresh = crew.fresh()
        alone = game.encounter(crew.placed("one", (0, 0)), _NOWHERE)
        one = alone[crew.own_id("one")]
        style = game.ruleset.style
        self.radius = alone.radius(one)
        self.whole = self._damage_to_be(one, "incapacitated")
        self.left = max(1, self.whole - sum(one.damage.values()))
        self.gaits = Gaits(alone, one)  # from rest
        self.most = self.gaits.most
        self.step = min(self.most, self.gaits.most_with("strike"))  # that goes with an attack
        self.arms = () if one.rider else tuple(self._arms(alone, one))
        self.guard = next((arm for arm in self.arms if arm.holds and arm.sort == "blow"), None)  # to hold ready
        self.jousts = any(style.is_for_sport(game.book, name) for name in one.weapons)
        self.stumbles = self._stumbles(one)
        self.shies = bool(one.rides) and not game.book.mounts[crew.sheets[0].kind].bold
        self.is_carriage = game.book.is_carriage(one)
        self.mount = _profile(game, Crew(crew.sheets, 0)) if one.rides else None
        self.wounds = self._least_hurt_like(one)
        self._wielding: dict[str, Crew] = {}

    def _damage_to_be(self, one: Combatant, level: str) -> int:
        """From unhurt."""
        levels = self.game.ruleset.almanac.wound_levels

        def is_so_hurt(amount: int) -> bool:
            reached = self.game.ruleset.wound_level(self.game.book, one.damaged(_damage(one, amount)))
            return levels.index(reached) >= levels.index(level)

        if not one.damage:
            return 1
        most = _USUAL_HEALTH if is_so_hurt(_USUAL_HEALTH) else _MOST_HEALTH
        return bisect_left(range(most), True, key=is_so_hurt)

    def _least_hurt_like(self, one: Combatant) -> Wounds:
        """The least damage of its wound level, which stands for all of that level."""
        amount = self._damage_to_be(one, self.game.ruleset.wound_level(self.game.book, one))
        return tuple(_damage(one, amount).items())

    def _arms(self, alone: Encounter, one: Combatant) -> Iterator[Arm]:
        for arm in alone.ruleset.style.arms(alone, one):
            is_spent = arm.sort == "shot" and one.out_of_shots
            is_too_slow = arm.sort == "charge" and not self._can_go_at(self.run_up_pace(arm) or "trot")
            if not (is_spent or is_too_slow):
                yield arm
        bolts = [name for name in one.powers if alone.book.powers[name].damage is not None]
        aimed = [name for name in bolts if not alone.book.powers[name].is_area]
        for name in (aimed or bolts)[:_MOST_POWERS]:  # with only a burst, it is still one who fights from afar
            yield Arm("use", name, alone.book.powers[name].range, "shot")

    def _can_go_at(self, pace: str) -> bool:
        return self.gaits.pace(self.most - _LEAST_RANGE) in (pace, "gallop")

    def _stumbles(self, one: Combatant) -> float:
        footing = self.game.ruleset.footing_roll(self.game.book, "footing", one) if one.rides else None
        if footing and self.crew.sheets[0].spurred:
            footing = self.game.ruleset.spurred_roll(self.game.book, footing)
        return sum(chance for result, chance in footing.chances().items() if result < 1) if footing else 0

    def run_up_pace(self, arm: Arm) -> str | None:
        """That the turn before this attack must have, if any."""
        return self.game.ruleset.maneuvers[arm.maneuver].run_up_pace

    def wielding(self, arm: Arm) -> Crew:
        """Unhurt, with only that weapon."""
        if arm.weapon not in self._wielding:
            self._wielding[arm.weapon] = self.fresh.but(self.crew.own.healed().with_only(arm.weapon))
        return self._wielding[arm.weapon]

    def stand_in_for(self, arm: Arm) -> Arm | None:
        """In a trial on foot, where one blow stands for all in melee. None if it has no such blow."""
        return arm if arm.sort == "shot" else self.guard

    @cached_property
    def unhurt(self) -> "Profile":
        """With all who share its body. Wounds make many profiles, which share what is tried on this one."""
        healed = Crew(tuple([sheet.healed() for sheet in self.crew.sheets]), self.crew.seat)
        return self if healed == self.crew else _profile(self.game, healed)

    @cached_property
    def spurred(self) -> "Profile":
        """[spur]"""
        mount, *riders = self.crew.sheets
        return _profile(self.game, Crew((replace(mount, spurred=True), *riders), self.crew.seat))

    @cached_property
    def dummy(self) -> Crew:
        """Its own twin, on foot and with nothing to shield it."""
        twin = replace(self.fresh.own.with_only(None), armor=None, shield=False, conditions=(), modifiers=())
        return Crew((twin,), 0)

    @cached_property
    def melee(self) -> float:
        """The share of its dummy's health that it takes in a turn, over a whole fight."""
        return max([self._on_its_dummy(arm) * TURNS_WITH[arm.sort] for arm in self.arms if arm.sort != "shot"] or [0])

    @cached_property
    def fire(self) -> float:
        """The same, from afar. A shot comes every turn."""
        return max([self._on_its_dummy(arm) for arm in self.arms if arm.sort == "shot"] or [0])

    @cached_property
    def might(self) -> float:
        return max(self.melee, self.fire)

    @cached_property
    def is_archer(self) -> bool:
        """Whether it fights best from afar."""
        return _FROM_AFAR * self.fire > self.melee

    @cached_property
    def arms_by_might(self) -> list[Arm]:
        """The most harmful first."""
        return sorted(self.arms, key=self._on_its_dummy, reverse=True)

    def _on_its_dummy(self, arm: Arm) -> float:
        chances = trial(self.game, self.wielding(arm), self.dummy, arm, USUAL)
        return min(chances.hits, chances.damage / self.whole) * self.vigor(arm)

    def vigor(self, arm: Arm) -> float:
        """The share of an attack that its wounds leave."""
        is_hurt = self.wounds != self.fresh.own.damage
        return _change(self.unhurt, arm, USUAL, self.wounds) if is_hurt else 1

    @cached_property
    def as_target(self) -> Crew:
        """Unhurt, and with the weapon that it would meet a blow with: a couched one, or else its best in melee."""
        run_up = self.game.ruleset.style.run_up
        carrier, *riders = self.crew.sheets
        if self.crew.seat == 0 and riders:
            return Crew(_profile(self.game, Crew(self.crew.sheets, 1)).as_target.sheets, 0)
        if self.is_archer or self.guard is None or any(name in carrier.conditions for name in run_up):
            return self.fresh
        return self.wielding(self.guard)


@lru_cache(maxsize=16_384)
def edge(by: Profile, arm: Arm, setting: Setting) -> float:
    """What a setting multiplies an attack by. Each part of it is tried by itself, on the attacker's dummy."""
    product = 1.0
    for name, value in asdict(setting).items():
        if value != getattr(USUAL, name):
            product *= _change(by.unhurt, arm, replace(USUAL, **{name: value}))
    return product


@lru_cache(maxsize=16_384)
def _change(by: Profile, arm: Arm, setting: Setting, wounds: Wounds = ()) -> float:
    """Unless the pace or the slope is what differs, it is tried on foot."""
    crew = by.wielding(arm)
    if setting.pace is None and setting.incline == "level" and (stand_in := by.stand_in_for(arm)):
        arm = stand_in
        crew = by.wielding(arm).dismounted()
    dummy = by.dummy
    armored = dummy.but(replace(dummy.own, armor=by.crew.own.armor))
    if trial(by.game, crew, armored, arm, USUAL).damage > _TELLING * by.whole:  # a small edge counts for more there
        dummy = armored
    usual = trial(by.game, crew, dummy, arm, USUAL).damage
    if wounds:
        crew = crew.but(replace(crew.own, damage=wounds))
    return trial(by.game, crew, dummy, arm, setting).damage / usual if usual else 1


def _damage(one: Combatant, amount: int) -> dict[str, int]:
    """So much of the worst kind, which a ruleset lists last."""
    return dict.fromkeys(one.damage, 0) | dict.fromkeys(list(one.damage)[-1:], amount)


def profile(game: Game, encounter: Encounter, one: Combatant) -> Profile:
    """From one turn to the next, nearly all sheets are the very same objects, which are quick to compare."""
    seats = one.body.seats
    aboard = [encounter[id] for id in seats]
    latest = _latest(game)
    known = latest.get(one.id)
    if known is None or known.aboard != aboard:
        crew = Crew(tuple([Sheet.of(game, each) for each in aboard]), seats.index(one.id))
        if len(latest) >= _MOST_KEPT:
            latest.clear()
        known = latest[one.id] = _Known(aboard, _profile(game, crew))
    return known.profile


class _Known(Struct, frozen=True):
    aboard: list[Combatant]
    profile: Profile


@lru_cache(maxsize=64)
def _latest(game: Game) -> dict[str, _Known]:
    """By the fighter's id."""
    return {}


@lru_cache(maxsize=4096)
def _profile(game: Game, crew: Crew) -> Profile:
    with budget(sys.maxsize):
        return Profile(game, crew)
