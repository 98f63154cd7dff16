"""A person or a mount, as its sheet has it."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from attrs import frozen
from msgspec import Struct
from msgspec.structs import replace

from ..basics.text import as_id, as_side
from ..basics.values import Point, Scalar
from .body import Body
from .tasks import Task
from .words import PLAIN, PUBLIC, Word

PERSON = "person"
UNARMED = "unarmed"
NOWHERE: Point = (-1e9, -1e9)  # the place of a sheet that gave none
OUT_OF_THE_FIGHT = frozenset(["incapacitated", "dead", "withdrawn"])
Morale = Literal["timid", "steady", "fearless"]
MORALES: tuple[str, ...] = get_args(Morale)
Wakefulness = Literal["alert", "idle", "asleep"]
WATCHES: tuple[str, ...] = get_args(Wakefulness)


@frozen
class Effect:
    """[effects] A GM's labelled modifier to some rolls, or to speed."""

    label: Annotated[str, PLAIN]
    rolls: Annotated[tuple[str, ...], Word("roll", repeats=True)] = ()
    dice: Annotated[int, PLAIN] = 0
    difficulty: Annotated[int, PLAIN] = 0
    bonus: Annotated[int, PLAIN] = 0
    speed: Annotated[float, Word(least=-1000, most=1000)] = 0
    rounds: Annotated[int | None, Word(least=1, most=10_000)] = None
    turns: Annotated[int | None, Word(least=1, most=10_000)] = None
    against: Annotated[bool, PLAIN] = False  # [against] on the rolls of those who aim at its bearer


@frozen
class Dropped:
    weapon: Annotated[str, Word("weapon")]
    at: Annotated[Point, PLAIN]


class Combatant(Struct, frozen=True):
    """Each field with a `Word` is a word of the sheet. Its place and its seat are its body's."""

    id: str
    name: Annotated[str, PUBLIC]
    kind: Annotated[str, Word("kind", public=True)] = PERSON
    side: Annotated[str | None, Word(fit=as_side, public=True)] = None
    player: Annotated[str | None, Word("player")] = None
    troop: Annotated[str | None, Word(fit=as_id, public=True)] = None  # [troop]
    body: Body = Body((), NOWHERE)  # always given; the default lets a copy pass every field by position
    initiative: int | None = None  # as rolled, for placing those who join later
    traits: Annotated[Mapping[str, int], Word("trait")] = {}
    feats: Annotated[tuple[str, ...], Word("feat")] = ()
    specialties: Annotated[tuple[str, ...], Word("specialty")] = ()
    powers: Annotated[tuple[str, ...], Word("power")] = ()
    used: Annotated[tuple[str, ...], Word("power", repeats=True)] = ()  # each limited use so far
    weapons: Annotated[tuple[str, ...], Word("weapon", repeats=True)] = ()
    in_hand: Annotated[str | None, Word("carried weapon", public=True)] = None
    dropped: Annotated[tuple[Dropped, ...], Word(repeats=True)] = ()
    shots: Annotated[int | None, Word(least=0, most=10_000)] = None  # [shots] None: no end
    shield: Annotated[bool, PLAIN] = False
    armor: Annotated[str | None, Word("armor")] = None
    hidden: Annotated[bool, PLAIN] = False
    watch: Annotated[Wakefulness, Word("watch", public=True)] = "alert"
    light: Annotated[float, Word(least=0, most=1000, public=True)] = 0  # a torch's radius
    doused: Annotated[float, Word(least=0, most=1000)] = 0  # [torch] that of one which is out
    dark_sight: Annotated[float, Word(least=0, most=10_000)] = 0
    acts: Annotated[bool, PLAIN] = False
    orders: Annotated[str, Word("orders")] = "ask"
    damage: Annotated[Mapping[str, int], Word("kind of damage")] = {}
    conditions: Annotated[tuple[str, ...], Word("condition", public=True)] = ()
    yielded: Annotated[bool, PUBLIC] = False  # [withdraw] a prisoner, who is `withdrawn` as well
    modifiers: Annotated[tuple[Effect, ...], Word(repeats=True)] = ()
    art: Annotated[str | None, Word("picture", public=True)] = None
    autopilot: Annotated[bool, PLAIN] = False
    morale: Annotated[Morale, Word("morale")] = "steady"
    fearsome: Annotated[bool, PUBLIC] = False  # [strain]
    honorable: Annotated[bool, PLAIN] = False  # [honor]
    task: Annotated[Task | None, PLAIN] = None  # [tasks] None: to attack
    ready_with: str | None = None  # [ready] the weapon that it holds ready, if not the one in hand
    ready_at_mount: bool = False
    rising: bool = False  # [rise] a mount that has lain prone through the end of a round
    roused: Literal["noticed", "alarmed"] | None = None  # [alarm] how it became alert, until its next turn
    extra: Mapping[str, Scalar] = {}  # the ruleset's own fields

    def __hash__(self) -> int:
        damage = frozenset(self.damage.items())
        return hash((self.id, self.body.at, self.conditions, damage, frozenset(self.extra.values())))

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
        return replace(self, **changes)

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
