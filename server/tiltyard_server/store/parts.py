"""A game as named parts in JSON. A record holds the parts that changed, so loading runs no rule.

The classes named here are the format. Renaming or removing one of their fields needs a migration.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar, get_origin

import cattrs
import orjson
from cattrs.fns import identity
from cattrs.strategies import configure_tagged_union
from msgspec.structs import asdict, replace

from tiltyard_protocol.state import Names
from tiltyard_protocol.values import Json, Object, Scalar
from tiltyard_rules.core import Book, Combatant, Encounter, Ruleset
from tiltyard_rules.values import (
    NO_SIGHTINGS,
    Action,
    Field,
    Goal,
    Progress,
    Settings,
    Sightings,
    Tournament,
    Troop,
    almanac_fields,
    completed,
)

from ..failures import Failure
from ..game.state import Campaign, Flow, Game, Open
from ..scenarios import rulesets
from .sheets import store_flat
from .structs import store_structs

T = TypeVar("T")
WHOLE_EVERY = 64  # a record whose seq is a multiple of this holds every part, so loading reads at most this many
_COMBATANT = "c:"
_GOALS = tuple[Goal, ...]
_TROOPS = dict[str, Troop]
_BEFORE_ANY_RECORD: dict[str, object] = {
    "players": (),
    "goals": (),
    "troops": {},
    "names": Names(),
    "campaign": Campaign(),
    "sightings": NO_SIGHTINGS,
}

_converter = cattrs.Converter(detailed_validation=False)
_converter.register_structure_hook_func(lambda kind: kind in (Json, Object), lambda value, _: value)
_converter.register_structure_hook(float, lambda value, _: value + 0)  # 30 stays 30, and a string is an error
for _union in (Scalar, int | str, int | str | None):
    _converter.register_structure_hook(_union, lambda value, _: value)
_converter.register_structure_hook(
    tuple[int, ...] | str, lambda value, _: value if isinstance(value, str) else tuple(value)
)
_converter.register_unstructure_hook_func(lambda kind: not _holds_a_class(kind), identity)  # which cattrs leaves out


def _holds_a_class(kind: object) -> bool:
    """orjson writes all else as it is."""
    return hasattr(kind, "__attrs_attrs__") or any(_holds_a_class(part) for part in getattr(kind, "__args__", ()))


def _open_action(open: Open) -> dict[str, object]:
    return asdict(open) | {"action": _converter.unstructure(open.action, Action)}


configure_tagged_union(Action, _converter, tag_name="action")
store_structs(_converter)
store_flat(_converter)
_converter.register_unstructure_hook(Open, _open_action)


def write_parts(old: Game | None, new: Game, ids: Iterable[str]) -> bytes:
    """What differs from `old`, given the combatants that do; with no `old`, everything."""
    encounter = new.encounter
    before = _pieces(old) if old else {}
    parts = {name: piece for name, piece in _pieces(new).items() if name not in before or before[name] is not piece}
    for id in ids if old else encounter.combatants:
        parts[_COMBATANT + id] = encounter.combatants.get(id)
    return orjson.dumps(parts, default=_converter.unstructure)


def _pieces(game: Game) -> dict[str, object]:
    encounter = game.encounter
    return {
        "ruleset": encounter.ruleset.name,
        "settings": game.settings,
        "players": game.players,
        "names": game.names,
        "campaign": game.campaign,
        "flow": game.flow,
        "book": encounter.book,
        "field": encounter.field,
        "order": encounter.order,
        "progress": encounter.progress,
        "goals": encounter.goals,
        "troops": encounter.troops,
        "sightings": encounter.sightings,
        "tournament": encounter.tournament,
    }


def read_parts(game: Game | None, changes: Iterable[bytes]) -> Game:
    """A game with some records' changes applied. With no game, the first record must be a whole one."""
    parts: dict[str, Json] = {}
    for change in changes:
        latest = orjson.loads(change)
        if "ruleset" in latest:
            game = None
            parts = {}
        parts |= latest
    earlier = _pieces(game) if game else _BEFORE_ANY_RECORD

    def part(name: str, kind: type[T]) -> T:
        kept = earlier.get(name)
        if name not in parts and isinstance(kept, get_origin(kind) or kind):
            return kept
        return _converter.structure(parts[name], kind)

    if (ruleset := rulesets().get(part("ruleset", str))) is None:
        raise Failure(f"This encounter needs the ruleset {parts['ruleset']!r}, which is not installed.")
    unordered = parts.get("order", earlier.get("order")) is None
    is_ordinary = parts.get("tournament", earlier.get("tournament")) is None
    encounter = Encounter(
        ruleset=ruleset,
        book=_book(ruleset, orjson.dumps(parts["book"])) if "book" in parts else part("book", Book),
        field=part("field", Field),
        combatants=_combatants(ruleset, game.encounter.combatants if game else {}, parts),
        order=None if unordered else part("order", tuple[str, ...]),
        progress=part("progress", Progress),
        goals=part("goals", _GOALS),
        tournament=None if is_ordinary else part("tournament", Tournament),
        troops=part("troops", _TROOPS),
        sightings=part("sightings", Sightings),
    )
    return Game(
        settings=part("settings", Settings),
        encounter=encounter.linked(),
        players=part("players", tuple[str, ...]),
        flow=part("flow", Flow),
        names=part("names", Names),
        campaign=part("campaign", Campaign),
    )


def _combatants(ruleset: Ruleset, earlier: Mapping[str, Combatant], parts: Object) -> dict[str, Combatant]:
    combatants = dict(earlier)
    for id, sheet in sheets_in(parts).items():
        if sheet is None:
            combatants.pop(id, None)
        else:
            combatants[id] = _up_to_date(ruleset, sheet_from(sheet))
    return combatants


def sheets_in(change: Object) -> dict[str, Json]:
    """Those that a record writes, by id, each for `sheet_from`; None for one that it removes."""
    return {name.removeprefix(_COMBATANT): part for name, part in change.items() if name.startswith(_COMBATANT)}


def sheet_from(part: Json) -> Combatant:
    return _converter.structure(part, Combatant)


def closes_step(change: bytes) -> bool:
    """Whether a record leaves no action open."""
    flow = orjson.loads(change).get("flow")
    return bool(flow) and not flow["open"]


def stage_in(change: bytes) -> str | None:
    """None for a record that leaves the flow as it was."""
    flow = orjson.loads(change).get("flow")
    return str(flow["stage"]) if flow else None


@lru_cache(maxsize=64)
def _book(ruleset: Ruleset, stored: bytes) -> Book:
    """Shared between the tables that have the same one."""
    return completed(ruleset, _converter.structure(orjson.loads(stored), Book))


def _up_to_date(ruleset: Ruleset, combatant: Combatant) -> Combatant:
    """Traits and sheet fields that an upgrade has added take their defaults."""
    almanac = ruleset.almanac
    sort = "mount" if combatant.is_mount else "person"
    traits = {
        n: s.default for n, s in almanac.traits.items() if n not in combatant.traits and isinstance(s.default, int)
    }
    present = almanac_fields(combatant)
    extra = {
        name: spec.default
        for name, spec in almanac.sheet.items()
        if name not in present and spec.only in (None, sort) and isinstance(spec.default, Scalar)
    }
    return replace(combatant, traits={**combatant.traits, **traits}).noting(**extra) if traits or extra else combatant
