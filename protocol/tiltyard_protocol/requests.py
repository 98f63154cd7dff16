"""What a client sends. `id`, `type` and `command` belong to the envelope, which the codec reads."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import Factory, field, frozen

from .values import SQUARE, Object, Point, Scalar, Waypoint


@frozen
class Hello:
    protocol: int
    token: str = field(repr=False)
    since: int | None = None
    writer: bool = False


@frozen
class Intent:
    actor: str
    maneuver: str
    target: str | None = None
    weapon: str | None = None
    path: tuple[Waypoint, ...] | None = None
    # As a plain value, either of these is the ruleset's own field of that name.
    to: Waypoint | None = field(default=None, metadata={"shape": Waypoint | Scalar})
    modifier: Object | None = field(default=None, metadata={"shape": Object | Scalar})
    turn: int | None = None
    extra: Mapping[str, Scalar] = field(factory=dict)  # on the wire, the ruleset's own fields stand beside the rest
    at: Point | None = field(default=None, kw_only=True, metadata={"shape": Point | Scalar})  # as `to` may be


@frozen
class Preview(Intent):
    approach: bool = False
    odds: bool = True


@frozen
class Answer:
    prompt: str
    choice: str | None = None
    faces: tuple[int, ...] | None = None
    extra: Mapping[str, bool] = field(factory=dict)  # which of the prompt's `offers` it takes; beside the rest


@frozen
class Options:
    actor: str
    reach: bool = False
    altitude: float | None = None


@frozen
class Journey:
    actor: str
    task: Object


@frozen
class Describe:
    pass


@frozen
class History:
    limit: int = 100
    before: str | None = None


@frozen
class Replay:
    seq: int | None = None
    moment: Literal["last_turn", "best_charge"] | None = None
    round: int | None = None


@frozen
class Chances:
    pass


@frozen
class Look:
    side: str


@frozen
class Links:
    pass


@frozen
class Party:
    pass


@frozen
class SeatCode:
    player: str


@frozen
class Renew:
    seat: str


@frozen
class Ping:
    at: Point


@frozen
class Upload:
    filename: str
    size: int
    offset: int
    data: str = field(repr=False)


@frozen
class Picture:
    map: bool = False
    square: float = SQUARE


@frozen
class Simulate:
    runs: int = 200
    seed: int | None = None
    stop: bool = False
    within: float | None = None


@frozen
class Start:
    pass


@frozen
class OpenField:
    pass


@frozen
class Pause:
    pass


@frozen
class Resume:
    pass


@frozen
class End:
    pass


@frozen
class Skip:
    turn: int | None = None


@frozen
class Undo:
    turn: int | None = None


@frozen
class Edit:
    set: Object
    combatant: str | None = None


@frozen
class Add:
    combatant: str
    sheet: Object
    initiative: bool = False
    catalog: Object = field(factory=dict)
    keep: bool = False


@frozen
class Batch:
    edit: Object = field(factory=dict)
    remove: tuple[str, ...] = ()


@frozen
class TroopOrder:
    troop: str
    set: Object = field(factory=dict)
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    disband: bool = False


@frozen
class Damage:
    """To one `combatant`, to several `combatants`, or to all whom a burst `at` a place would reach."""

    combatant: str | None = None
    amount: int | None = None
    dice: int | str | None = None
    kind: str | None = None
    combatants: tuple[str, ...] | None = None
    at: Point | None = None
    radius: float | None = None


@frozen
class Remove:
    combatant: str


@frozen
class Roll:
    combatant: str | None = None
    difficulty: int | None = None
    roll: str | None = None
    dice: int | str | None = None
    label: str | None = None
    traits: tuple[str, ...] | None = None
    secret: bool = False


@frozen
class Modify:
    modifier: Object
    combatant: str | None = None


@frozen
class Door:
    door: int
    open: bool
    combatant: str | None = None


@frozen
class LetGo:
    combatant: str
    mount: str


@frozen
class Torch:
    combatant: str
    lit: bool


@frozen
class Map:
    scale: float = 1
    field: Object = Factory(dict)


@frozen
class Uncover:
    side: str | None = None
    points: tuple[Point, ...] | None = None
    cover: bool = False


@frozen
class Invite:
    player: str


@frozen
class Revoke:
    player: str


@frozen
class Orders:
    combatant: str
    orders: Literal["ask", "auto"]


@frozen
class Autopilot:
    on: bool = True
    combatant: str | None = None
    side: str | None = None


@frozen
class Assign:
    task: Object | None
    combatant: str | None = None
    combatants: tuple[str, ...] = ()
    turn: int | None = None


@frozen
class Overrule:
    bout: int
    winner: str | None = None
    score: tuple[int, int] | None = None


@frozen
class Hold:
    pass


@frozen
class Say:
    text: str
    to: str | None = None


Command: TypeAlias = (
    Start | Pause | Resume | End | Skip | Undo | Edit | Add | Remove | Batch | Roll | Damage
    | Modify | Invite | Revoke | Orders | Say | Door | Map | Autopilot | Hold | OpenField | Uncover | Assign
    | LetGo | Torch | Overrule | TroopOrder
)  # fmt: skip
Request: TypeAlias = (
    Intent | Answer | Options | Describe | History | Links | Renew | SeatCode | Ping | Upload | Picture | Simulate
    | Party | Replay | Look | Chances | Journey | Command
)  # fmt: skip

COMMANDS: Mapping[str, type[Command]] = {
    "start": Start, "pause": Pause, "resume": Resume, "end": End, "skip": Skip, "undo": Undo, "edit": Edit,
    "add": Add, "remove": Remove, "roll": Roll, "invite": Invite, "revoke": Revoke, "orders": Orders, "say": Say,
    "let_go": LetGo,
    "torch": Torch,
    "batch": Batch, "damage": Damage, "door": Door, "map": Map, "modify": Modify, "autopilot": Autopilot,
    "hold": Hold, "open_field": OpenField, "uncover": Uncover, "task": Assign,
    "overrule": Overrule, "troop": TroopOrder,
}  # fmt: skip
REQUESTS: Mapping[str, type[Request]] = {
    "intent": Intent, "preview": Preview, "answer": Answer, "options": Options, "describe": Describe,
    "history": History, "links": Links, "renew": Renew, "code": SeatCode, "ping": Ping,
    "upload": Upload, "picture": Picture, "simulate": Simulate, "party": Party, "replay": Replay,
    "look": Look, "chances": Chances,
    "journey": Journey,
}  # fmt: skip
