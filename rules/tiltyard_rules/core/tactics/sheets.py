"""As much of a sheet as bears on a fight, in a form that is equal for any two who would fight alike."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from attrs import evolve
from msgspec import Struct
from msgspec.structs import replace

from ..basics.values import Point, Scalar
from ..maneuvers.powers import powers_left
from ..state.body import Body
from ..state.catalog import Book
from ..state.combatant import PERSON, Combatant, Effect
from ..state.encounter import Encounter, Progress
from ..state.field import Field

if TYPE_CHECKING:
    from ..ruleset import Ruleset

_STANCES = ("ready", "prone")  # which are reckoned with as each turn is weighed
_PASSING: Mapping[str, Scalar] = {"wind": None, "led_by": None, "fright": None, "startled": False, "spurred": False}


class Sheet(Struct, frozen=True):
    kind: str
    traits: tuple[tuple[str, int], ...]
    feats: tuple[str, ...]
    specialties: tuple[str, ...]
    weapons: tuple[str, ...]
    in_hand: str | None
    powers: tuple[str, ...]  # with a use left
    shield: bool
    armor: str | None
    damage: tuple[tuple[str, int], ...]
    conditions: tuple[str, ...]
    modifiers: tuple[Effect, ...]
    extra: tuple[tuple[str, Scalar], ...]
    out_of_shots: bool
    honorable: bool
    footprint: float | None  # its own
    driverless: bool
    spurred: bool

    @staticmethod
    def of(game: "Game", one: Combatant) -> "Sheet":
        return Sheet(
            kind=one.kind,
            traits=tuple(one.traits.items()),
            feats=one.feats,
            specialties=one.specialties,
            weapons=one.weapons,
            in_hand=one.in_hand,
            powers=one.powers and tuple(powers_left(game.encounter([one], Field()), one)),
            shield=one.shield,
            armor=one.armor,
            damage=tuple(one.damage.items()),
            conditions=one.conditions and tuple([name for name in one.conditions if name not in _STANCES]),
            modifiers=one.modifiers and tuple([evolve(effect, rounds=None, turns=None) for effect in one.modifiers]),
            extra=tuple({**one.extra, **game.passing}.items()),
            out_of_shots=one.out_of_shots,
            honorable=one.honorable,
            footprint=one.own_radius if one.rides else one.body.footprint,
            driverless=one.body.driverless and not one.rides,
            spurred=one.spurred,
        )

    def healed(self) -> "Sheet":
        return replace(self, damage=tuple([(kind, 0) for kind, _ in self.damage]))

    def with_only(self, weapon: str | None) -> "Sheet":
        """Without what makes no difference to one exchange of blows."""
        in_hand = weapon if weapon in self.weapons else None
        return replace(
            self,
            weapons=(in_hand,) if in_hand else (),
            in_hand=in_hand,
            powers=(weapon,) if weapon and weapon in self.powers else (),
            out_of_shots=False,
            honorable=False,
            spurred=False,
        )

    def combatant(self, id: str, side: str, body: Body) -> Combatant:
        return Combatant(
            id=id,
            name=id,
            side=side,
            body=body,
            kind=self.kind,
            acts=self.kind != PERSON and len(body.seats) == 1,  # [beast]
            traits=dict(self.traits),
            feats=self.feats,
            specialties=self.specialties,
            weapons=self.weapons,
            in_hand=self.in_hand,
            powers=self.powers,
            shield=self.shield,
            armor=self.armor,
            damage=dict(self.damage),
            conditions=self.conditions,
            modifiers=self.modifiers,
            extra=dict(self.extra, spurred=self.spurred),
            shots=0 if self.out_of_shots else None,
        )


class Crew(Struct, frozen=True):
    """All who share one body, in the order of its seats; and which of them is meant."""

    sheets: tuple[Sheet, ...]
    seat: int

    @property
    def own(self) -> Sheet:
        return self.sheets[self.seat]

    def but(self, own: Sheet) -> "Crew":
        return Crew((*self.sheets[: self.seat], own, *self.sheets[self.seat + 1 :]), self.seat)

    def dismounted(self) -> "Crew":
        return Crew((self.own,), 0)

    def fresh(self) -> "Crew":
        """Unhurt, and with only what each has in hand."""
        return Crew(tuple([sheet.healed().with_only(sheet.in_hand) for sheet in self.sheets]), self.seat)

    def ids(self, side: str) -> tuple[str, ...]:
        """By seat. An id stands for one kind of body, and a rider has the same one as on foot."""
        return tuple([f"{side}_{sheet.kind}_{max(1, seat)}" for seat, sheet in enumerate(self.sheets)])

    def own_id(self, side: str) -> str:
        return self.ids(side)[self.seat]

    def placed(self, side: str, at: Point, heading: float = 0, pace: str = "standing") -> list[Combatant]:
        ids = self.ids(side)
        carrier = self.sheets[0]
        body = Body(ids, at, heading, pace=pace, footprint=carrier.footprint, driverless=carrier.driverless)
        return [sheet.combatant(id, side, body) for id, sheet in zip(ids, self.sheets, strict=True)]


class Game:
    """A ruleset with its figures. Fights that have the same share one, and so all that is worked out for it."""

    def __init__(self, ruleset: "Ruleset", book: Book) -> None:
        self.ruleset = ruleset
        self.book = book
        self.passing = {**_PASSING, **ruleset.style.passing}  # fields of a sheet, with their usual values

    def encounter(self, cast: list[Combatant], field: Field) -> Encounter:
        return Encounter(self.ruleset, self.book, field, {one.id: one for one in cast}, None, Progress())


@lru_cache(maxsize=256)
def game_of(ruleset: "Ruleset", book: Book) -> Game:
    return _game_with(_Figures(ruleset, book))


class _Figures:
    """Equal for any two fights that play alike."""

    def __init__(self, ruleset: "Ruleset", book: Book) -> None:
        self.ruleset = ruleset
        self.book = book
        self._written = (type(ruleset), repr((book.house_rules, book.catalog)))

    def __hash__(self) -> int:
        return hash(self._written)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Figures) and self._written == other._written


@lru_cache(maxsize=64)
def _game_with(figures: _Figures) -> Game:
    return Game(figures.ruleset, figures.book)
