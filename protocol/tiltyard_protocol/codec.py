"""Frames to messages and back. Requests are read strictly; replies leniently, so that they can grow."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from types import NoneType
from typing import NamedTuple, TypeVar, get_args

import attrs
import cattrs
import orjson
from cattrs.gen import make_dict_structure_fn, override
from cattrs.v import format_exception

from .host_requests import HOST_REQUESTS, HostRequest
from .replies import REPLIES, HostWelcome, Reply, You
from .requests import COMMANDS, REQUESTS, Answer, Hello, Intent, Request
from .state import Prompt
from .values import Json, Mistake, Object, Refused, Scalar, Waypoint

T = TypeVar("T")
LONGEST_ID = 64
_LARGEST = 1e12  # past any place, count or seq; orjson reads far larger integers as floats
_OWN_FIELDS = {kind: attrs.fields_dict(kind).keys() - {"extra"} for kind in REQUESTS.values()}
_TYPE_NAMES = {kind: name for name, kind in REPLIES.items()} | {HostWelcome: "welcome"}


class Envelope(NamedTuple):
    """A frame that is a JSON object, not yet checked further."""

    id: str | None
    fields: dict[str, Json]

    def digest(self) -> bytes:
        """The same for two requests with the same content."""
        try:
            return hashlib.blake2b(orjson.dumps(self.fields, option=orjson.OPT_SORT_KEYS), digest_size=12).digest()
        except orjson.JSONEncodeError:  # orjson reads deeper nesting than it writes
            raise Refused("malformed", "The request is nested too deeply.") from None


def unwrap(frame: str | bytes) -> Envelope:
    if not isinstance(frame, str):
        raise Refused("malformed", "Send text frames, not binary ones.")
    try:
        fields = orjson.loads(frame)
    except orjson.JSONDecodeError as error:
        raise Refused("malformed", f"The frame is not JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise Refused("malformed", "A frame holds one JSON object.")
    id = fields.get("id")
    return Envelope(id if isinstance(id, str) and 0 < len(id) <= LONGEST_ID else None, fields)


def read_hello(envelope: Envelope) -> Hello:
    fields = dict(envelope.fields)
    return _strictly(fields, _chosen(fields, "type", {"hello": Hello}))


def read_request(envelope: Envelope) -> Request:
    fields = _body(envelope)
    if fields.get("type") == "command":
        del fields["type"]
        return _strictly(fields, _chosen(fields, "command", COMMANDS))
    kind = _chosen(fields, "type", REQUESTS, "command")
    if issubclass(kind, Intent):
        _gather_extra(fields, _rulesets_fields(fields, kind))
    elif kind is Answer:
        _gather_extra(fields, _offers_answered(fields))
    return _strictly(fields, kind)


def _rulesets_fields(fields: Object, kind: type[Intent]) -> list[str]:
    """Those that an intent does not have, and any of its places or its modifier that is given as a plain value."""
    own = _OWN_FIELDS[kind]
    return [
        name
        for name, value in fields.items()
        if name not in own or (name in ("to", "at", "modifier") and not isinstance(value, (list, dict, NoneType)))
    ]


def _offers_answered(fields: Object) -> list[str]:
    flags = [name for name, value in fields.items() if isinstance(value, bool) or name == "extra"]
    return [name for name in flags if name not in ("prompt", "choice", "faces")]


def _gather_extra(fields: dict[str, Json], names: list[str]) -> None:
    fields["extra"] = {name: fields.pop(name) for name in names}


def read_host_request(envelope: Envelope) -> HostRequest:
    fields = _body(envelope)
    return _strictly(fields, _chosen(fields, "type", HOST_REQUESTS))


def write(reply: Reply) -> bytes:
    """UTF-8 for a text frame."""
    fields: dict[str, object] = {"type": _TYPE_NAMES[type(reply)]}
    for name in reply.__match_args__:
        if (value := getattr(reply, name)) is not None or name not in ("result", "token", "details"):
            fields[name] = value
    return orjson.dumps(fields, default=_plain)


def write_diff(seq: int, patch: Sequence[Object], events: Sequence[orjson.Fragment]) -> bytes:
    """`write` for a `Diff` whose events are encoded already, since several views share them."""
    return orjson.dumps({"type": "diff", "seq": seq, "patch": patch, "events": events})


def _plain(value: object) -> object:
    if isinstance(value, You | Mistake):
        return attrs.asdict(value)
    raise TypeError


def read_reply(frame: str | bytes) -> Reply | None:
    """None for a message that this version does not know."""
    fields = orjson.loads(frame)
    kind = REPLIES.get(fields["type"])
    return shaped(fields, kind) if kind else None


def shaped(fields: Object, kind: type[T]) -> T:
    """Plain JSON as one of the protocol's classes, leaving out what that class does not name."""
    return _lenient.structure(fields, kind)


def _body(envelope: Envelope) -> dict[str, Json]:
    if envelope.id is None:
        raise Refused("malformed", f"A request needs an `id`: a string of 1 to {LONGEST_ID} characters.")
    fields = dict(envelope.fields)
    del fields["id"]
    return fields


def _chosen(fields: dict[str, Json], key: str, kinds: Mapping[str, type[T]], *others: str) -> type[T]:
    name = fields.pop(key, None)
    if not isinstance(name, str) or name not in kinds:
        raise Refused("malformed", f"`{key}` must be one of: {', '.join((*kinds, *others))}.")
    return kinds[name]


class _Wrong(ValueError):
    pass


def _strictly(fields: Object, kind: type[T]) -> T:
    def explain(error: BaseException, wanted: type | None) -> str:
        return str(error) if isinstance(error, _Wrong) else format_exception(error, wanted)

    try:
        return _strict.structure(fields, kind)
    except cattrs.BaseValidationError as errors:
        raise Refused("malformed", "; ".join(cattrs.transform_error(errors, format_exception=explain))[:500]) from None


def _only(what: str, *kinds: type) -> Callable[[object, object], object]:
    def check(value: object, _: object) -> object:
        if type(value) not in kinds:
            raise _Wrong(f"must be {what}")
        if isinstance(value, (int, float)) and abs(value) > _LARGEST:
            raise _Wrong("is too large")
        return value

    return check


def _strict_tuple(kind: object) -> Callable[[object, object], tuple[object, ...]]:
    """Stops at the first bad item, so that a long bad list is cheap to refuse."""
    item, last = get_args(kind)
    hook = _strict.get_structure_hook(item)

    def read(value: object, _: object) -> tuple[object, ...]:
        if not isinstance(value, list) or (last is not ... and len(value) != 2):
            raise _Wrong("must be a list" if last is ... else "must hold places, each [x, y]")
        return tuple([hook(one, item) for one in value])

    return read


def _waypoint(value: object, _: object) -> tuple[object, ...]:
    if not isinstance(value, list) or len(value) not in (2, 3):
        raise _Wrong("must hold places, each [x, y] or [x, y, altitude]")
    return tuple([_NUMBER(one, float) for one in value])


_NUMBER = _only("a number", int, float)
# cattrs would turn 2.9 into 2, true into 1 and null into "None".
_strict = cattrs.Converter(forbid_extra_keys=True)
_strict.register_structure_hook_factory(lambda kind: getattr(kind, "__origin__", None) is tuple, _strict_tuple)
_strict.register_structure_hook(Waypoint, _waypoint)
_strict.register_structure_hook(Waypoint | None, lambda value, kind: value if value is None else _waypoint(value, kind))
_strict.register_structure_hook(int, _only("a whole number", int))
_strict.register_structure_hook(float, _NUMBER)
_strict.register_structure_hook(bool, _only("true or false", bool))
_strict.register_structure_hook(str, _only("a string", str))
_strict.register_structure_hook(str | None, _only("a string", str, NoneType))
_strict.register_structure_hook(int | None, _only("a whole number", int, NoneType))
_strict.register_structure_hook(int | str | None, _only("a whole number or a string", int, str, type(None)))
_strict.register_structure_hook(Scalar, _only("a plain value", bool, int, float, str, type(None)))
_strict.register_structure_hook_func(lambda kind: kind == Object, _only("an object", dict))

_lenient = cattrs.Converter()
_lenient.register_structure_hook_func(lambda kind: kind in (Json, Object), lambda value, _: value)
_lenient.register_structure_hook(Prompt, make_dict_structure_fn(Prompt, _lenient, for_=override(rename="for")))
