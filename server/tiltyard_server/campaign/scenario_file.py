"""An encounter as a scenario file, laid out as a person would write it."""

import re
from collections.abc import Iterator, Mapping, Sequence

import orjson

from tiltyard_protocol.values import Json, Object
from tiltyard_rules.api import printed

from ..escaping import escaped
from ..game.state import Game

_WIDTH = 120


def scenario_of(game: Game) -> Object:
    """With its sides and players as they were typed."""
    spellings = {"side": game.names.sides, "player": game.names.players}

    def spelled(sheet: Object) -> Object:
        written = dict(sheet)
        for word in spellings.keys() & sheet.keys():
            written[word] = spellings[word].get(str(sheet[word]), sheet[word])
        if isinstance(mount := sheet.get("mount"), Mapping):
            written["mount"] = spelled(mount)
        return written

    tables = printed(game.settings, game.encounter)
    if isinstance(sheets := tables.get("combatants"), Mapping):
        tables["combatants"] = {id: spelled(sheet) for id, sheet in sheets.items() if isinstance(sheet, Mapping)}
    if isinstance(goals := tables.get("goals"), list):
        tables["goals"] = [spelled(goal) for goal in goals]
    return tables


def as_toml(tables: Object) -> str:
    """tomli-w would give each place four lines, and each sheet's traits a heading."""
    lines = list(_section((), {key: value for key, value in tables.items() if key != "goals"}))
    for goal in goals if isinstance(goals := tables.get("goals"), list) else ():
        lines += ["\n[[goals]]", *_section((), goal)]
    return "\n".join(lines).lstrip("\n")


def _section(path: tuple[str, ...], table: Object) -> Iterator[str]:
    inner = {key: value for key, value in table.items() if isinstance(value, Mapping) and len(path) < 2}
    if path and (len(inner) < len(table) or not table):
        yield f"\n[{'.'.join(map(_key, path))}]"
    for key, value in table.items():
        if key not in inner and value is not None:
            line = f"{_key(key)} = {_value(value)}"
            if len(line) > _WIDTH and isinstance(value, list):
                line = "".join([f"{_key(key)} = [\n", *(f"    {_value(item)},\n" for item in value), "]"])
            yield line
    for key, value in inner.items():
        yield from _section((*path, key), value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Json) -> str:
    if isinstance(value, str):
        return escaped(orjson.dumps(value)).decode()
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items() if item is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    return f"[{', '.join(map(_value, value))}]" if isinstance(value, Sequence) else orjson.dumps(value).decode()
