"""The fields of a view and its events that are the same in every ruleset."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory, frozen

from .values import Object, Point


@frozen
class Turn:
    number: int
    actor: str | None


@frozen
class Threat:
    """What a held attack covers: `radius` meters from its holder's center, `arc` degrees to either side."""

    weapon: str
    radius: float
    arc: float


@frozen
class Task:
    kind: Literal["attack", "hold", "guard", "harry", "patrol", "flee", "go", "line_up"] = "attack"
    who: str | None = None
    to: Point | None = None
    points: tuple[Point, ...] = ()  # of a patrol, beginning with the next
    route: tuple[tuple[Point, ...], ...] = ()  # of a journey: each turn's path, from where that turn begins


@frozen
class Combatant:
    """What a bot needs of a sheet. The fields with defaults are sent only to the GM and the combatant's own side."""

    name: str
    kind: str
    side: str | None
    at: Point
    heading: float
    radius: float
    rides: str | None
    rider: str | None
    conditions: tuple[str, ...]
    in_hand: str | None
    wound_level: str
    player: str | None = None
    hidden: bool = False
    orders: str | None = None
    traits: Mapping[str, int] | None = None
    damage: Mapping[str, int] | None = None
    weapons: tuple[str, ...] | None = None
    threat: Threat | None = None  # sent to all, as are the next two
    altitude: float = 0
    behind: str | None = None
    autopilot: bool = False
    task: Task | None = None
    shots: int | None = None
    own_radius: float | None = None  # as its sheet gives it
    wind: int | None = None  # of a mount, and sent to all, as is the next
    led_by: str | None = None
    elevation: float = 0  # of the ground under it; sent to all
    troop: str | None = None  # sent to all


@frozen
class Strain:
    value: int
    label: str
    rule: str


@frozen
class Troop:
    """Of its members, only those who are seen. The fields with defaults are sent only to the GM and its own side."""

    name: str
    side: str | None
    members: tuple[str, ...]
    fighting: int
    leader: str | None
    formation: Literal["line", "column", "wedge", "ring", "loose"]
    ranks: int
    at: Point  # the middle of its front, or the center of a ring
    heading: float
    morale: Literal["timid", "steady", "fearless"]
    nerve: Literal["firm", "shaken", "routed"]
    strain: tuple[Strain, ...]
    player: str | None = None
    autopilot: bool = False
    hidden: bool = False
    task: Task | None = None


@frozen
class Dice:
    count: int
    sides: int
    difficulty: int | None
    bonus: int


@frozen
class Prospect:
    """What would come of one answer to an attack."""

    roll: Dice | None
    hit: float
    note: str


@frozen
class AimOdds:
    """Of one pass, with one aim against another. It `wins` or `loses` if this pass ends the bout so."""

    hit: float
    struck: float
    unhorses: float
    falls: float
    wins: float
    loses: float


@frozen
class AimCard:
    about: str
    against: Mapping[str, AimOdds]  # by the other rider's aim


@frozen
class Prompt:
    """The fields with defaults are sent only to the GM and the side that is asked."""

    kind: Literal["choice", "roll"]
    for_: str
    deadline: float | None
    question: str | None = None
    text: str | None = None
    options: tuple[str, ...] = ()
    default: str | None = None
    advice: str | None = None
    roll: str | None = None
    count: int = 0
    sides: int = 0
    difficulty: int | None = None
    bonus: int = 0
    offers: tuple[str, ...] = ()
    prospects: Mapping[str, Prospect] = Factory(dict)
    missing: Mapping[str, str] = Factory(dict)
    aims: Mapping[str, AimCard] = Factory(dict)
    mix: Mapping[str, float] = Factory(dict)  # in place of `advice`: how often an autopilot takes each option


@frozen
class Names:
    """What people typed, by the id that was made of it."""

    sides: Mapping[str, str] = Factory(dict)
    players: Mapping[str, str] = Factory(dict)


@frozen
class Goal:
    """It has the `name` of its `who` while fog keeps that one out of sight."""

    side: str
    kind: Literal["reach", "hold", "unhorse", "defeat"]
    who: str | None = None
    area: str | None = None
    rounds: int | None = None
    name: str | None = None


@frozen
class Eye:
    """It sees what is unlit within `range` meters, or at any distance; and `arc` degrees to either side.

    On a field with hills it has its `height` above whatever its body stands or flies at.
    """

    range: float | None
    arc: float
    height: float | None = None


@frozen
class Explored:
    """Tiles of 32 by 32 cells, by "column,row": in base64, four bytes to a row of cells, lowest bit first."""

    cell: float
    tiles: Mapping[str, str]


@frozen
class LastSeen:
    name: str
    at: Point
    round: int
    fate: Literal["incapacitated", "dead", "escaped", "yielded"] | None = None


@frozen
class Pass:
    """Each pair is in the order of its bout's riders."""

    round: int
    aims: tuple[Literal["shield", "helm", "brace"], ...]
    hits: tuple[bool, bool]
    falls: tuple[bool, bool]


@frozen
class Bout:
    number: int
    riders: tuple[str, str]
    score: tuple[int, int]
    winner: str | None
    won_by: Literal["fall", "points", "forfeit", "seed", "overruled"] | None
    passes: tuple[Pass, ...]


@frozen
class Source:
    """Of one of a bout's riders: a `seed`, from 1; or else the winner of the `bout` with this number."""

    seed: int | None
    bout: int | None


@frozen
class Fixture:
    number: int
    stage: str
    sources: tuple[Source, Source]


@frozen
class Tournament:
    entrants: tuple[str, ...]
    bracket: tuple[Fixture, ...]  # stage by stage, ending with the final
    bouts: tuple[Bout, ...]  # those whose riders are known, in the order of play
    champion: str | None
    passes: int
    rest: bool
    lots: bool
    watch: bool
    chances: bool
    lance: str


@frozen
class State:
    name: str
    ruleset: str
    dice: Literal["server", "table"]
    prompt_seconds: float
    field: Object
    phase: Literal["setup", "playing", "paused", "over"]
    round: int
    turn: Turn
    order: tuple[str, ...] | None
    decided: bool
    victor: str | None
    players: tuple[str, ...]
    book: str
    combatants: Mapping[str, Combatant]
    prompts: Mapping[str, Prompt]
    undo: str | None = None
    edition: int = 1  # as a server of release 1.0 sends none; every state now has 2
    names: Names = Factory(Names)
    players_edit: bool = False
    next: str | None = None
    goals: tuple[Goal, ...] = ()
    goals_met: tuple[int, ...] = ()  # by their places in `goals`
    autopilot_seconds: float = 2
    held: Literal["undo", "asked", "fault"] | None = None
    alone: bool = False
    waiting: bool = False  # for the GM to open the field
    goals_failed: tuple[int, ...] = ()
    marks: Mapping[str, int] = Factory(dict)  # by side
    seems_up: str | None = None  # whom to show as up during the turn of someone unseen
    troops: Mapping[str, Troop] = Factory(dict)
    tournament: Tournament | None = None
    misled: tuple[str, ...] = ()  # for the GM: the players to whom the fight only looks decided
    # The rest come only with fog, and only the last of them to the GM.
    eyes: tuple[Mapping[str, Eye], ...] = ()  # a place is seen if some eye in each of these sees it
    explored: Explored | None = None
    last_seen: Mapping[str, LastSeen] = Factory(dict)
    unseen: tuple[str, ...] = ()  # by every player


@frozen
class Event:
    id: str
    seq: int
    time: float
    kind: str
    text: str
    about: tuple[str, ...] = ()
    part_of: str | None = None  # the troop in whose turn it happened
    quiet: bool = False  # of a turn that the server took, in which no die was rolled
