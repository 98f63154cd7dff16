"""An encounter, with all that the table keeps around it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Protocol, TypeAlias

from attrs import Factory, frozen
from msgspec import Struct

from tiltyard_protocol.state import Names
from tiltyard_protocol.values import Object
from tiltyard_rules.core import Combatant, Encounter
from tiltyard_rules.values import Action, Event, Planned, Settings, Taped, Task

from ..limits import Limits

GM = "gm"
SPECTATOR = "spectator"  # any other seat is a player's id
Told: TypeAlias = tuple[list[str] | None, Object]  # an event's audience (None: everyone), and the event
Hold: TypeAlias = Literal["undo", "asked", "fault"]


class Prompt(Struct, frozen=True):
    id: str
    kind: Literal["choice", "roll"]
    who: str
    request: str  # what the tape will say was answered
    details: Object  # what the side that is asked sees
    deadline: float | None = None


class Early(Struct, frozen=True):
    """A sealed answer that was given before the rules came to ask for it."""

    who: str
    choice: str


class Open(Struct, frozen=True):
    """An action that waits for an answer. It began in the state that `undo` points to."""

    action: Action
    tape: tuple[Taped, ...]
    prompt: Prompt
    beside: Prompt | None = None  # the next, if the two are put at once
    early: Early | None = None


class UndoPoint(Struct, frozen=True):
    """The state to go back to. That state has its own point, so undo reaches as far back as the fight."""

    seq: int
    label: str


class Flow(Struct, frozen=True):
    stage: Literal["setup", "playing", "over"] = "setup"
    paused: bool = False
    turn: int = 0
    untold: int = 0  # of those turns, the ones that only the GM could tell had begun
    prompts: int = 0
    undo: UndoPoint | None = None
    open: Open | None = None
    held: Hold | None = None  # why autopilot takes no turns until the GM lets it go on

    def turn_for(self, is_gm: bool) -> int:
        return self.turn if is_gm else self.turn - self.untold

    @property
    def phase(self) -> str:
        return "paused" if self.paused and self.stage == "playing" else self.stage


@frozen
class Arrival:
    """A party that was brought here."""

    seq: int
    source: str  # the fight that it came from
    ids: Mapping[str, str]  # each one's id there, and here
    players: tuple[str, ...]
    newly_seated: tuple[str, ...]  # those of them who had no seat here before
    undone: bool = False  # and so it is about to be sent back


@frozen
class Label:
    """A name or a picture that was given apart from any step, so that no undo takes it back."""

    seq: int
    combatant: str | None  # None for the fight's own name
    word: Literal["name", "art"]
    value: str | None


@frozen
class Errand:
    """A task that was given or cleared apart from any step, so that no undo takes it back."""

    seq: int
    task: Task | None


@frozen
class Campaign:
    """How an encounter stands to the others, and to its players. Undo leaves it alone, but for `fresh`."""

    next: str | None = None  # where the party has gone
    fresh: Mapping[str, Combatant] = Factory(dict)  # for those who came unrested, what a rest would have made of them
    alone: bool = False  # one player is trying it out, with no GM to end it
    waiting: bool = False  # no one but the GM sees the field until the GM opens it
    seated_at: Mapping[str, int] = Factory(dict)  # the seq at which each player got a seat, if not at the first
    arrivals: tuple[Arrival, ...] = ()
    labels: tuple[Label, ...] = ()
    marks: Mapping[str, int] = Factory(dict)  # each side's color and shape
    errands: Mapping[str, Errand] = Factory(dict)  # the latest of each combatant


class Game(Struct, frozen=True):
    settings: Settings
    encounter: Encounter
    players: tuple[str, ...]
    flow: Flow
    names: Names = Names()
    campaign: Campaign = Campaign()


class Dice(Protocol):
    def randrange(self, stop: int, /) -> int: ...


class Moment(Struct, frozen=True):
    """What a decision needs from outside the game."""

    seq: int
    now: float
    dice: Dice
    limits: Limits
    earlier: Game | None  # the state at the undo point; given for `undo`, and whenever an action is open
    since: Callable[[], Sequence[Told]] = tuple  # with it, reads the events of the step that began there
    story: Sequence[Told] = ()  # for `end`, the events that a recap is made of
    under_way: Planned | None = None  # the maneuver that is open, if this server planned it and has not restarted
    known: Encounter | None = None  # as the player who asks knows it, if the room's views have that at hand


class Decision(Struct, frozen=True):
    game: Game
    events: list[Event]
    invited: str | None = None
    revoked: str | None = None
    under_way: Planned | None = None


def seq_of(event: Object) -> int:
    return int(str(event["seq"]))


def new_game(settings: Settings, encounter: Encounter) -> Game:
    players = dict.fromkeys(one.player for one in encounter.combatants.values() if one.player)
    return Game(settings, encounter, tuple(players), Flow())


def changed_ids(old: Mapping[str, Combatant], new: Mapping[str, Combatant]) -> list[str]:
    """The combatants that were added, changed or removed."""
    if old is new:
        return []
    before = old.get
    ids = [id for id, one in new.items() if before(id) is not one and before(id) != one]
    added = [id for id in ids if id not in old]
    if len(old) + len(added) != len(new):
        ids += [id for id in old if id not in new]
    return ids
