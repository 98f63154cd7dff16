"""A person or a mount, as its sheet has it."""

from collections.abc import Mapping

from attrs import field, frozen

from .values import Point, Scalar

PERSON = "person"
UNARMED = "unarmed"


@frozen
class Effect:
    """[effects] A GM's labelled modifier to some rolls, or to speed."""

    label: str
    rolls: tuple[str, ...] = ()
    dice: int = 0
    difficulty: int = 0
    bonus: int = 0
    speed: float = 0
    rounds: int | None = None


@frozen
class Dropped:
    weapon: str
    at: Point


@frozen(kw_only=True, slots=False)
class Combatant:
    id: str
    name: str
    at: Point
    kind: str = PERSON
    side: str | None = None
    player: str | None = None
    heading: float = 0
    rides: str | None = None
    rider: str | None = None
    traits: Mapping[str, int] = field(factory=dict)
    feats: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    in_hand: str | None = None
    dropped: tuple[Dropped, ...] = ()
    shield: bool = False
    armor: str | None = None
    hidden: bool = False
    acts: bool = False
    orders: str = "ask"
    damage: Mapping[str, int] = field(factory=dict)
    conditions: tuple[str, ...] = ()
    modifiers: tuple[Effect, ...] = ()
    extra: Mapping[str, Scalar] = field(factory=dict)  # the ruleset's own sheet fields

    def __hash__(self) -> int:
        return hash((self.id, self.conditions, *self.damage.values()))

    @property
    def is_mount(self) -> bool:
        return self.kind != PERSON

    @property
    def prone(self) -> bool:
        return "prone" in self.conditions

    @property
    def out(self) -> bool:
        return "incapacitated" in self.conditions or "dead" in self.conditions

    @property
    def withdrawn(self) -> bool:
        return "withdrawn" in self.conditions

    @property
    def fighting(self) -> bool:
        return not self.conditions or not (self.out or self.withdrawn)

    @property
    def takes_turns(self) -> bool:
        """[turn] Mounts are skipped, unless riderless and marked `acts`."""
        return self.fighting and (not self.is_mount or (self.acts and self.rider is None))

    def sees(self, other: "Combatant") -> bool:
        return not other.hidden or other.side == self.side

    def opposes(self, other: "Combatant") -> bool:
        return other.side is not None and other.side != self.side

    def number(self, name: str) -> int:
        """A whole number among the ruleset's own sheet fields; 0 if it is unset."""
        value = self.extra.get(name)
        return value if isinstance(value, int) else 0

    def _but(self, **changes: object) -> "Combatant":
        """`evolve` at a tenth of the cost, which the odds and every turn would feel."""
        copy = object.__new__(Combatant)
        copy.__dict__.update(self.__dict__, **changes)
        return copy

    def placed(self, at: Point, heading: float) -> "Combatant":
        return self._but(at=at, heading=heading)

    def damaged(self, damage: Mapping[str, int]) -> "Combatant":
        return self._but(damage=damage)

    def afoot(self) -> "Combatant":
        return self._but(rides=None)

    def having(self, *conditions: str) -> "Combatant":
        new = [condition for condition in conditions if condition not in self.conditions]
        return self._but(conditions=(*self.conditions, *new)) if new else self

    def lacking(self, *conditions: str) -> "Combatant":
        kept = tuple(condition for condition in self.conditions if condition not in conditions)
        return self if kept == self.conditions else self._but(conditions=kept)

    def noting(self, **values: Scalar) -> "Combatant":
        """With some of the ruleset's own sheet fields changed."""
        extra = {**self.extra, **values}
        return self if extra == self.extra else self._but(extra=extra)

    def disarmed(self) -> "Combatant":
        """Without the weapon in hand."""
        if self.in_hand is None:
            return self
        index = self.weapons.index(self.in_hand)
        return self._but(in_hand=None, weapons=self.weapons[:index] + self.weapons[index + 1 :])
