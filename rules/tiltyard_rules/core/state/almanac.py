"""A ruleset's TOML file: what its sheets hold, its house rules and its catalog."""

import re
import tomllib
from collections.abc import Mapping
from functools import cached_property
from importlib.resources import files
from typing import Literal, TypeAlias

import cattrs
from attrs import field, frozen

from ..basics.text import spoken
from ..basics.values import Json
from .body import Body
from .combatant import Combatant

_Table: TypeAlias = dict[str, object]  # of TOML

SHELVES = ("weapons", "armors", "mounts", "grounds", "powers")
_MADE_AT_THE_EDGE = (
    "rides",
    "behind",
    "rider",
    "passenger",
    "like",
    "count",
    "mount",
    "radius",
    "wound_level",
    "threat",
    "elevation",
)
_MECHANICS = ("tournament.toml", "horses.toml", "heights.toml", "troops.toml", "sight.toml", "riding.toml")
_KINDS = {bool: "boolean", int: "integer", float: "number", str: "text", list: "list"}


@frozen
class Spec:
    """One field of a sheet, catalog entry, intent or house rule. Clients build their forms from these."""

    kind: Literal["integer", "number", "boolean", "text", "choice", "list", "combatant", "modifier"]
    label: str
    default: Json = None
    about: str = ""
    min: float = -10_000
    max: float = 10_000
    choices: tuple[str, ...] = ()
    only: Literal["person", "mount"] | None = None
    public: bool = False  # a sheet field that other sides are told
    internal: bool = False  # one that only the rules keep, and forms leave out
    minor: bool = False  # a starter's value is for a minor figure, so a hero who is made of one takes the default
    among: Literal["allies", "traits", "conditions", "grounds"] | None = None  # what a form offers, besides `choices`
    ordered: bool = False  # a list that is kept in the order of its choices

    def explained(self) -> tuple[str | None, str | None, str]:
        """The rule and the mark that `about` begins with, and the rest of it with no program's words."""
        cited = re.match(r"\[([a-z][a-z0-9_-]*)(?:, ([^\]]+))?\] *", self.about)
        help = re.sub(r"`([^`]*)`", lambda word: spoken(word[1]), self.about[cited.end() if cited else 0 :])
        return (cited[1], cited[2], help) if cited else (None, None, help)


@frozen(slots=False)  # as `Book`
class Almanac:
    label: str
    wound_levels: tuple[str, ...]
    traits: Mapping[str, Spec]
    damage: Mapping[str, Spec]
    rolls: Mapping[str, str]
    conditions: Mapping[str, str]
    house_rules: Mapping[str, Spec]
    entry_fields: Mapping[str, Mapping[str, Spec]]
    catalog: Mapping[str, Mapping[str, Mapping[str, Json]]]
    feats: Mapping[str, str] = field(factory=dict)
    sheet: Mapping[str, Spec] = field(factory=dict)
    intent: Mapping[str, Spec] = field(factory=dict)
    specialties: bool = False  # whether a sheet may have them

    @cached_property
    def naming_words(self) -> tuple[str, ...]:
        """The ruleset's own fields in which a sheet can name someone."""
        return tuple(word for word, spec in self.sheet.items() if spec.kind == "combatant")


def _table(tables: _Table, name: str) -> _Table:
    table = tables.get(name, {})
    if not isinstance(table, dict):
        raise ValueError(f"`{name}` must be a table in the ruleset's TOML")
    return table


def _shared(name: str) -> _Table:
    return tomllib.loads((files(__package__) / name).read_text("utf-8"))


def _merged(shared: _Table, own: _Table) -> _Table:
    """The ruleset's own entries come first, and win."""
    merged = dict(own)
    for name, value in shared.items():
        if name not in own:
            merged[name] = value
        elif isinstance(value, dict):
            merged[name] = _merged(value, _table(own, name))
    return merged


def _completed(specs: _Table) -> _Table:
    """A spec's kind follows from its default, and its label from its name, unless it gives them."""
    completed: _Table = {}
    for name in specs:
        spec = _table(specs, name)
        kind = _KINDS.get(type(spec.get("default")))
        if kind == "text" and "choices" in spec:
            kind = "choice"
        completed[name] = {"kind": kind, "label": spoken(name).capitalize(), **spec}
    return completed


def _check_names(sheet: _Table) -> None:
    taken = {*Combatant.__struct_fields__, *Body.__struct_fields__, *_MADE_AT_THE_EDGE}
    common = {name for shared_file in _MECHANICS for name in _table(_shared(shared_file), "sheet")}
    if clashing := sorted(taken.intersection(sheet) - common):
        raise ValueError(
            f"The table `sheet` cannot have {', '.join(clashing)}: every sheet has a field of that name already"
        )


def read_almanac(text: str) -> Almanac:
    """Parse a ruleset's TOML, adding the conditions and house rules that every ruleset has."""
    tables: _Table = tomllib.loads(text)
    _check_names(_table(tables, "sheet"))
    for shared_file in _MECHANICS:
        tables = _merged(_shared(shared_file), tables)
    basics = _shared("field.toml")
    for name in basics:  # These are listed before a ruleset's own.
        tables[name] = _table(basics, name) | _table(tables, name)
    for name in ("traits", "damage", "house_rules", "sheet", "intent"):
        if name in tables:
            tables[name] = _completed(_table(tables, name))
    tables["entry_fields"] = {shelf: _completed(_table(_table(tables, "entry_fields"), shelf)) for shelf in SHELVES}
    tables["catalog"] = {shelf: _table(_table(tables, "catalog"), shelf) for shelf in SHELVES}
    converter = cattrs.Converter(forbid_extra_keys=True)
    converter.register_structure_hook_func(lambda kind: kind == Json, lambda value, _: value)
    return converter.structure(tables, Almanac)
