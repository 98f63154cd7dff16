"""A JSON Schema of every message, generated from their classes."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import attrs

from .codec import LONGEST_ID
from .host_requests import HOST_REQUESTS
from .replies import REPLIES, HostWelcome, Replayed
from .requests import COMMANDS, REQUESTS, Hello
from .state import Combatant
from .values import PROTOCOL, Json, Object

_PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


def json_schema(sheet: Mapping[str, object]) -> Object:
    """Any message fits the root. `$defs` also has `request`, `host_request` and `reply`, for one direction.

    `sheet` gives the type of each field of a sheet, which the rules list.
    """
    definitions: dict[str, Json] = {}

    def of(kind: object) -> Json:
        origin = get_origin(kind)
        arguments = get_args(kind)
        if kind == Json:
            return {}
        if isinstance(kind, type) and kind in _PLAIN:
            return {"type": _PLAIN[kind]}
        if isinstance(kind, type):
            return define(kind, {}, closed=False)
        if origin is Annotated:
            return of(arguments[0])
        if origin is Literal:
            return {"enum": arguments}
        if origin in (Union, UnionType):
            return {"anyOf": [of(argument) for argument in arguments]}
        if origin is Mapping:
            return {"type": "object", "additionalProperties": {} if kind == Object else of(arguments[1])}
        size = (
            dict.fromkeys(("minItems", "maxItems"), len(arguments))
            if origin is tuple and arguments[1] is not ...
            else {}
        )
        return {"type": "array", "items": of(arguments[0]), **size}

    def define(kind: type, envelope: Object, closed: bool) -> Json:
        fields = {field.name.rstrip("_"): field for field in attrs.fields(kind)}
        extra = fields.pop("extra", None)
        types = {name: one.metadata.get("shape", one.type) for name, one in fields.items()}
        types |= sheet if kind is Combatant else {}
        definitions[kind.__name__] = {
            "type": "object",
            "properties": {**envelope, **{name: of(type) for name, type in types.items()}},
            "required": [*envelope, *(name for name, field in fields.items() if field.default is attrs.NOTHING)],
            "additionalProperties": of(get_args(extra.type)[1]) if extra else not closed,
        }
        return {"$ref": f"#/$defs/{kind.__name__}"}

    def request(kind: type, **names: str) -> Json:
        id: Json = {"type": "string", "minLength": 1, "maxLength": LONGEST_ID}
        return define(kind, {"id": id, **{key: {"const": name} for key, name in names.items()}}, closed=True)

    hello = define(Hello, {"type": {"const": "hello"}}, closed=True)
    commands = [request(kind, type="command", command=name) for name, kind in COMMANDS.items()]
    replies = [define(kind, {"type": {"const": name}}, closed=False) for name, kind in REPLIES.items()]
    define(Replayed, {}, closed=False)
    host_welcome: Object = {"type": {"const": "welcome"}}
    for_host: Json = {"properties": {"you": {"properties": {"role": {"const": "host"}}}}}
    directions: dict[str, list[Json]] = {
        "request": [hello, *(request(kind, type=name) for name, kind in REQUESTS.items()), *commands],
        "host_request": [hello, *(request(kind, type=name) for name, kind in HOST_REQUESTS.items())],
        "reply": [*replies, {"allOf": [define(HostWelcome, host_welcome, closed=False), for_host]}],
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Tiltyard protocol {PROTOCOL}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in directions],
        "$defs": {**{name: {"anyOf": kinds} for name, kinds in directions.items()}, **definitions},
    }
