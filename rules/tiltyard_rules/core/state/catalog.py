"""The catalog and house rules as one encounter has them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, TypeAlias, TypeVar

import cattrs
from attrs import frozen

from ..basics.text import spoken
from ..basics.values import Json
from .combatant import UNARMED, Combatant, Effect
from .house_rules import FieldRules, HeightRules, HorseRules, RidingRules, SightRules, TournamentRules, TroopRules

T = TypeVar("T")
Entry: TypeAlias = Mapping[str, Json]
Shelf: TypeAlias = Mapping[str, Entry]
_CONVERTER = cattrs.Converter()


def _structured(tables: Mapping[str, Json], kind: type[T]) -> T:
    try:
        return _CONVERTER.structure(tables, kind)
    except cattrs.BaseValidationError as error:
        faults = "; ".join(cattrs.transform_error(error, path=kind.__name__))
        raise ValueError(f"the ruleset's class and its TOML disagree: {faults}") from None


@frozen
class MountFigures:
    """As much of a kind of mount as the core goes by."""

    wind: int
    bold: bool
    radius: float | None
    seats: int
    top_pace: str
    jumps: bool
    shelter: int
    carriage: bool


@frozen
class WeaponFigures:
    """As much of a weapon as the core goes by. A `use` that it does not know is for the ruleset's own maneuvers."""

    use: str
    reach: float
    two_handed: bool

    @property
    def can_be_held(self) -> bool:
        """[ready]"""
        return self.use in ("melee", "bow", "natural")


@frozen
class Ground:
    cost: float
    safe_pace: str
    shelter: int
    water: bool
    sight: float | None


@frozen
class Power:
    roll: tuple[str, ...]
    difficulty: int
    range: float
    uses: int | None
    damage: int | None
    heal: int
    modifier: Effect | None
    condition: str | None
    radius: float
    cone: float
    ground: str | None
    rounds: int | None

    @property
    def is_area(self) -> bool:
        """[burst]"""
        return bool(self.radius or self.cone)

    @property
    def acts_on_people(self) -> bool:
        return self.damage is not None or bool(self.heal or self.modifier or self.condition)


@frozen(eq=False, slots=False)  # with slots, attrs would slow every lookup for the sake of the cached properties
class Book:
    """An encounter keeps its figures whole, so that an upgrade cannot rewrite a fight."""

    house_rules: Entry
    catalog: Mapping[str, Shelf]
    own: Entry  # what the scenario itself said, for later edits

    def typed(self, kind: type[T]) -> T:
        """The book as a ruleset's own class, with any of `house_rules`, `weapons`, `armors` and `mounts`."""
        made = self._typed.get(kind)
        if not isinstance(made, kind):
            made = self._typed[kind] = _structured({"house_rules": self.house_rules, **self.catalog}, kind)
        return made

    @cached_property
    def field_rules(self) -> FieldRules:
        return _CONVERTER.structure(self.house_rules, FieldRules)

    def can(self, kind: str, gift: Literal["flies", "swims"]) -> bool:
        return self.catalog["mounts"].get(kind, {}).get(gift) is True

    @cached_property
    def riding(self) -> RidingRules:
        return _CONVERTER.structure(self.house_rules, RidingRules)

    @cached_property
    def sight(self) -> SightRules:
        return _CONVERTER.structure(self.house_rules, SightRules)

    @cached_property
    def sight_through(self) -> Mapping[str, float]:
        """[line-of-sight] The grounds that hide, each with the meters of it that do not."""
        return {name: ground.sight for name, ground in self.grounds.items() if ground.sight is not None}

    @cached_property
    def troops(self) -> TroopRules:
        return _CONVERTER.structure(self.house_rules, TroopRules)

    @cached_property
    def heights(self) -> HeightRules:
        return _CONVERTER.structure(self.house_rules, HeightRules)

    @cached_property
    def horses(self) -> HorseRules:
        return _CONVERTER.structure(self.house_rules, HorseRules)

    @cached_property
    def tournament(self) -> TournamentRules:
        return _CONVERTER.structure(self.house_rules, TournamentRules)

    @cached_property
    def mounts(self) -> Mapping[str, MountFigures]:
        return _CONVERTER.structure(self.catalog["mounts"], dict[str, MountFigures])

    def radius(self, one: Combatant) -> float:
        """[footprint, body] A rider has its mount's circle."""
        body = one.body
        if body.footprint:
            return body.footprint
        rules = self.field_rules
        return rules.mount_radius if len(body.seats) > 1 or one.is_mount else rules.person_radius

    def wind_of(self, mount: Combatant) -> int:
        """[wind]"""
        return self.mounts[mount.kind].wind if mount.wind is None else mount.wind

    def is_carriage(self, one: Combatant) -> bool:
        return one.is_mount and self.mounts[one.kind].carriage

    @cached_property
    def arms(self) -> Mapping[str, WeaponFigures]:
        return _CONVERTER.structure(self.catalog["weapons"], dict[str, WeaponFigures])

    @cached_property
    def grounds(self) -> Mapping[str, Ground]:
        return _CONVERTER.structure(self.catalog["grounds"], dict[str, Ground])

    @cached_property
    def powers(self) -> Mapping[str, Power]:
        return _CONVERTER.structure(self.catalog["powers"], dict[str, Power])

    def can_shield(self, combatant: Combatant) -> bool:
        """[two-hands]"""
        arm = self.arms[combatant.in_hand or UNARMED]
        return combatant.shield and not arm.two_handed and arm.use != "bow"

    def label(self, shelf: str, name: str) -> str:
        """What people call an entry: its name as it was typed, where the scenario wrote it."""
        written = self.own.get(shelf)
        return entry_label(name, written.get(name) if isinstance(written, Mapping) else None)

    @cached_property
    def traits(self) -> Mapping[str, int]:
        """[traits] Those that the scenario adds, with their defaults."""
        return _CONVERTER.structure(self.own.get("traits", {}), dict[str, int])

    @cached_property
    def _typed(self) -> dict[type, object]:
        return {}


def entry_label(name: str, written: Json) -> str:
    """What people call an entry: its name as it was typed, where a scenario has `written` it."""
    label = written.get("label") if isinstance(written, Mapping) else None
    return label if isinstance(label, str) else spoken(name).capitalize()
