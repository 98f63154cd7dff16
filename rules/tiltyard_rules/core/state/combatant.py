"""A person or a mount, as its sheet has it."""

from collections.abc import Mapping
from typing import Literal, get_args

from attrs import field, frozen

from ..basics.text import as_id, as_side
from ..basics.values import Point, Scalar
from .body import Body
from .tasks import Task
from .words import PLAIN, PUBLIC, Word, written

PERSON = "person"
UNARMED = "unarmed"
OUT_OF_THE_FIGHT = frozenset(["incapacitated", "dead", "withdrawn"])
Morale = Literal["timid", "steady", "fearless"]
MORALES: tuple[str, ...] = get_args(Morale)
Wakefulness = Literal["alert", "idle", "asleep"]
WATCHES: tuple[str, ...] = get_args(Wakefulness)


@frozen
class Effect:
    """[effects] A GM's labelled modifier to some rolls, or to speed."""

    label: str = field(metadata=PLAIN)
    rolls: tuple[str, ...] = field(default=(), metadata=written(Word("roll", repeats=True)))
    dice: int = field(default=0, metadata=PLAIN)
    difficulty: int = field(default=0, metadata=PLAIN)
    bonus: int = field(default=0, metadata=PLAIN)
    speed: float = field(default=0, metadata=written(Word(least=-1000, most=1000)))
    rounds: int | None = field(default=None, metadata=written(Word(least=1, most=10_000)))
    turns: int | None = field(default=None, metadata=written(Word(least=1, most=10_000)))
    against: bool = field(default=False, metadata=PLAIN)  # [against] on the rolls of those who aim at its bearer


@frozen
class Dropped:
    weapon: str = field(metadata=written(Word("weapon")))
    at: Point = field(metadata=PLAIN)


@frozen(kw_only=True, slots=False, eq=False)
class Combatant:
    """Each field with a `Word` is a word of the sheet. Its place and its seat are its body's."""

    id: str
    name: str = field(metadata=PUBLIC)
    kind: str = field(default=PERSON, metadata=written(Word("kind", public=True)))
    side: str | None = field(default=None, metadata=written(Word(fit=as_side, public=True)))
    player: str | None = field(default=None, metadata=written(Word("player")))
    troop: str | None = field(default=None, metadata=written(Word(fit=as_id, public=True)))  # [troop]
    body: Body
    initiative: int | None = None  # as rolled, for placing those who join later
    traits: Mapping[str, int] = field(factory=dict, metadata=written(Word("trait")))
    feats: tuple[str, ...] = field(default=(), metadata=written(Word("feat")))
    specialties: tuple[str, ...] = field(default=(), metadata=written(Word("specialty")))
    powers: tuple[str, ...] = field(default=(), metadata=written(Word("power")))
    used: tuple[str, ...] = field(default=(), metadata=written(Word("power", repeats=True)))  # each limited use so far
    weapons: tuple[str, ...] = field(default=(), metadata=written(Word("weapon", repeats=True)))
    in_hand: str | None = field(default=None, metadata=written(Word("carried weapon", public=True)))
    dropped: tuple[Dropped, ...] = field(default=(), metadata=written(Word(repeats=True)))
    shots: int | None = field(default=None, metadata=written(Word(least=0, most=10_000)))  # [shots] None: no end
    shield: bool = field(default=False, metadata=PLAIN)
    armor: str | None = field(default=None, metadata=written(Word("armor")))
    hidden: bool = field(default=False, metadata=PLAIN)
    watch: Wakefulness = field(default="alert", metadata=written(Word("watch", public=True)))
    light: float = field(default=0, metadata=written(Word(least=0, most=1000, public=True)))  # a torch's radius
    doused: float = field(default=0, metadata=written(Word(least=0, most=1000)))  # [torch] that of one which is out
    dark_sight: float = field(default=0, metadata=written(Word(least=0, most=10_000)))
    acts: bool = field(default=False, metadata=PLAIN)
    orders: str = field(default="ask", metadata=written(Word("orders")))
    damage: Mapping[str, int] = field(factory=dict, metadata=written(Word("kind of damage")))
    conditions: tuple[str, ...] = field(default=(), metadata=written(Word("condition", public=True)))
    yielded: bool = field(default=False, metadata=PUBLIC)  # [withdraw] a prisoner, who is `withdrawn` as well
    modifiers: tuple[Effect, ...] = field(default=(), metadata=written(Word(repeats=True)))
    art: str | None = field(default=None, metadata=written(Word("picture", public=True)))
    autopilot: bool = field(default=False, metadata=PLAIN)
    morale: Morale = field(default="steady", metadata=written(Word("morale")))
    fearsome: bool = field(default=False, metadata=PUBLIC)  # [strain]
    honorable: bool = field(default=False, metadata=PLAIN)  # [honor]
    task: Task | None = field(default=None, metadata=PLAIN)  # [tasks] None: to attack
    ready_with: str | None = None  # [ready] the weapon that it holds ready, if not the one in hand
    ready_at_mount: bool = False
    rising: bool = False  # [rise] a mount that has lain prone through the end of a round
    roused: Literal["noticed", "alarmed"] | None = None  # [alarm] how it became alert, until its next turn
    extra: Mapping[str, Scalar] = field(factory=dict)  # the ruleset's own fields

    def __hash__(self) -> int:
        damage = frozenset(self.damage.items())
        return hash((self.id, self.body.at, self.conditions, damage, frozenset(self.extra.values())))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Combatant) and vars(self) == vars(other)

    @property
    def at(self) -> Point:
        return self.body.at

    @property
    def heading(self) -> float:
        return self.body.heading

    @property
    def altitude(self) -> float:
        return self.body.altitude

    @property
    def pace(self) -> str:
        return self.body.pace

    @property
    def rides(self) -> str | None:
        """The mount that it sits on, in the saddle or behind it."""
        carrier = self.body.seats[0]
        return None if carrier == self.id else carrier

    @property
    def behind(self) -> str | None:
        """[pillion] The mount whose passenger it is."""
        seats = self.body.seats
        if self.id == seats[0]:
            return None
        return seats[0] if self.id != seats[1] or self.body.driverless else None

    @property
    def rider(self) -> str | None:
        seats = self.body.seats
        return seats[1] if len(seats) > 1 and seats[0] == self.id and not self.body.driverless else None

    @property
    def aboard(self) -> tuple[str, ...]:
        """All who sit on it, the rider first."""
        seats = self.body.seats
        return seats[1:] if seats[0] == self.id else ()

    @property
    def passengers(self) -> tuple[str, ...]:
        return self.aboard[1:] if self.rider else self.aboard

    @property
    def passenger(self) -> str | None:
        """The first of them."""
        return next(iter(self.passengers), None)

    @property
    def own_radius(self) -> float | None:
        """[body] As its sheet gives it. `Book.radius` is that of the circle that it has."""
        radius = self.extra.get("radius")
        return radius if isinstance(radius, int | float) else None

    @property
    def wind(self) -> int | None:
        """[wind] None while it has all of its kind's. `Book.wind_of` gives the number."""
        wind = self.extra.get("wind")
        return wind if isinstance(wind, int) else None

    @property
    def spurred(self) -> bool:
        """[spur] On the turn that is being planned or played."""
        return self.extra.get("spurred") is True

    @property
    def blown(self) -> bool:
        return "blown" in self.conditions

    @property
    def spooked(self) -> bool:
        return "spooked" in self.conditions

    @property
    def fright(self) -> float | None:
        """[spooked] The heading away from what spooked it. None if it is calm, or if the GM spooked it."""
        heading = self.extra.get("fright")
        return heading if isinstance(heading, int | float) else None

    @property
    def led_by(self) -> str | None:
        leader = self.extra.get("led_by")
        return leader if isinstance(leader, str) else None

    @property
    def is_beast(self) -> bool:
        """[beast] A mount that fights for a side by itself."""
        return self.acts and self.kind != PERSON and self.side is not None

    @property
    def is_mount(self) -> bool:
        return self.kind != PERSON

    @property
    def on_foot(self) -> bool:
        return self.kind == PERSON and self.body.seats[0] == self.id

    @property
    def prone(self) -> bool:
        return "prone" in self.conditions

    @property
    def dead(self) -> bool:
        return "dead" in self.conditions

    @property
    def out(self) -> bool:
        conditions = self.conditions
        return "incapacitated" in conditions or "dead" in conditions

    @property
    def withdrawn(self) -> bool:
        return "withdrawn" in self.conditions

    @property
    def shaken(self) -> bool:
        return "shaken" in self.conditions

    @property
    def routed(self) -> bool:
        return "routed" in self.conditions

    @property
    def escaped(self) -> bool:
        return self.withdrawn and not self.yielded

    @property
    def out_of_shots(self) -> bool:
        return self.shots == 0

    @property
    def rides_on(self) -> bool:
        """[ride-on] Whether its turns are taken for it, for as long as they are quiet."""
        return self.task is not None and self.task.is_journey and not self.autopilot

    @property
    def alert(self) -> bool:
        return self.watch == "alert"

    @property
    def fighting(self) -> bool:
        return OUT_OF_THE_FIGHT.isdisjoint(self.conditions)

    @property
    def takes_turns(self) -> bool:
        """[turn, watch] The asleep are skipped. So are mounts, unless riderless and marked `acts`."""
        if self.watch == "asleep":
            return False
        return self.fighting and (self.kind == PERSON or (self.acts and self.rider is None))

    def opposes(self, other: "Combatant") -> bool:
        return other.side is not None and other.side != self.side

    def number(self, name: str) -> int:
        """A whole number among the ruleset's own fields; 0 if it is unset."""
        value = self.extra.get(name)
        return value if isinstance(value, int) else 0

    # Each of these gives a changed copy. In a rule, it is the fight that changes a combatant.

    def but(self, **changes: object) -> "Combatant":
        """Every turn makes many of these, and `__init__` would take several times as long over so many fields."""
        sheet = vars(self) | changes
        if len(sheet) != len(vars(self)):
            raise TypeError(f"a combatant has no field {min(changes.keys() - vars(self).keys())!r}")
        changed = object.__new__(Combatant)
        object.__setattr__(changed, "__dict__", sheet)
        return changed

    def placed(self, at: Point, heading: float, altitude: float | None = None) -> "Combatant":
        """As it would be there. `Encounter.moved` takes along those who share its body."""
        body = self.body
        height = body.altitude if altitude is None else altitude
        return self.but(body=Body(body.seats, at, heading, height, body.pace, body.footprint, body.driverless))

    def raised(self, altitude: float) -> "Combatant":
        return self if altitude == self.altitude else self.placed(self.at, self.heading, altitude)

    def paced(self, pace: str) -> "Combatant":
        body = self.body
        return self.but(
            body=Body(body.seats, body.at, body.heading, body.altitude, pace, body.footprint, body.driverless)
        )

    def alone(self) -> "Combatant":
        """In a body of its own, standing on the ground."""
        footprint = self.own_radius if self.rides else self.body.footprint
        return self.but(body=Body((self.id,), self.at, self.heading, footprint=footprint))

    def damaged(self, damage: Mapping[str, int]) -> "Combatant":
        return self.but(damage=damage)

    def having(self, *conditions: str) -> "Combatant":
        added = [name for name in dict.fromkeys(conditions) if name not in self.conditions]
        return self.but(conditions=(*self.conditions, *added)) if added else self

    def lacking(self, *conditions: str) -> "Combatant":
        if not self.conditions:
            return self
        kept = tuple([name for name in self.conditions if name not in conditions])
        return self if kept == self.conditions else self.but(conditions=kept)

    def noting(self, **values: Scalar) -> "Combatant":
        """With some of the ruleset's own fields changed."""
        return self if values.items() <= self.extra.items() else self.but(extra={**self.extra, **values})

    def unready(self) -> "Combatant":
        """[ready]"""
        if "ready" not in self.conditions:
            return self
        others = tuple([name for name in self.conditions if name != "ready"])
        return self.but(conditions=others, ready_with=None, ready_at_mount=False)
