"""The library as a file, and the sheets that a file holds for it."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tiltyard_protocol.values import Json, Object
from tiltyard_rules.values import Saved
from tiltyard_rules.words import Reader, as_id, library_name

from ..limits import Limits
from ..scenarios import Scenario, Stocks
from ..store import migrations
from .library import Role, Sheet, sheet_from

_MARK = "tiltyard_library"
_ROOM = 1000  # meters: a field on which any one sheet fits
_ROLES: tuple[Role, ...] = ("hero", "foe")


def document(sheets: Iterable[Sheet]) -> Object:
    """What `sheets_in` takes back."""
    listed: list[Json] = [
        {
            "ruleset": one.ruleset,
            "name": one.name,
            "saved_as": one.saved_as,
            "label": one.label,
            "gear": one.gear,
            "role": one.role,
            "starter": one.starter,
            **one.saved._asdict(),
        }
        for one in sheets
    ]
    return {_MARK: migrations.latest(), "sheets": listed}


def sheets_in(scenario: Scenario, own: Stocks, limits: Limits) -> list[Sheet]:
    """Of a library's file, all but starters. Of a scenario, everyone: a group once, a mount with its rider."""
    tables = scenario.tables
    reader = Reader(limits)
    if isinstance(tables, Mapping) and _MARK in tables:
        migrations.check_readable("That library", tables[_MARK])
        items = [
            (place, reader.table(place, item)) for place, item in reader.items("sheets", tables.get("sheets"), 5000)
        ]
        sheets = [_checked(reader, place, item) for place, item in items if not item.get("starter")]
        reader.finish()
        return sheets
    game = scenario.game(limits, own)
    cast = game.encounter.combatants
    found = list[Sheet]()
    for id in reader.table("", reader.table("", tables).get("combatants"), fit=as_id):
        if id in game.encounter.troops:
            continue
        one = cast.get(id) or replace(cast[f"{id}_1"], name=cast[f"{id}_1"].name.removesuffix(" 1"))
        if not one.rider:
            found.append(sheet_from(replace(game, encounter=game.encounter.with_(one)), one.id, id))
    return [*found, *(sheet_from(game, id) for id in game.encounter.troops)]


def _checked(reader: Reader, place: str, item: Object) -> Sheet:
    """It must make a scenario by itself."""
    name, ruleset = (reader.text(f"{place}.{word}", item.get(word)) for word in ("name", "ruleset"))
    sheet, catalog = (reader.table(f"{place}.{word}", item.get(word)) for word in ("sheet", "catalog"))
    reader.finish()
    alone: Object = {"side": "any", **sheet, "at": [_ROOM / 2] * 2}
    tables: Object = {"ruleset": ruleset, "field": {"width": _ROOM, "height": _ROOM}}
    id = library_name(name)[:50]
    game = Scenario(name, {**catalog, **tables, "combatants": {id: alone}}).game(Limits())
    typed = item.get("saved_as")
    saved_as = typed if isinstance(typed, str) and library_name(typed) == library_name(name) else name
    found = sheet_from(game, id, saved_as)
    kept = {word: value for word, value in found.saved.sheet.items() if word != "side" or "side" in sheet}
    role = next((one for one in _ROLES if one == item.get("role")), None)
    return found._replace(saved=Saved(kept, found.saved.catalog), role=role)
