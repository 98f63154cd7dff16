"""The host's saved sheets. One saved under a starter's name stands in front of it."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

import orjson
from attrs import evolve

from tiltyard_protocol.values import Json, Object
from tiltyard_rules.hosting import EDITION, Reader, Saved, as_id, library_name, saved, shown

from ..failures import Failure
from ..game.state import Game
from ..limits import Limits
from ..scenarios import Scenario, Stocks, ruleset_named, rulesets, starters
from ..store import migrations
from ..store.store import Store
from .pictured import with_stored_art

_MARK = "tiltyard_library"
_ROOM = 1000  # meters: a field on which any one sheet fits


class Sheet(NamedTuple):
    ruleset: str
    name: str
    saved: Saved
    starter: bool = False


async def stocks(store: Store) -> Stocks:
    """What the host has saved, by ruleset."""
    found: dict[str, dict[str, Saved]] = {}
    sql = "SELECT ruleset, name, saved FROM library ORDER BY ruleset, name"
    for ruleset, name, stored in await store.db.run(lambda: store.db.rows(lambda *row: row, sql)):
        found.setdefault(ruleset, {})[name] = Saved(*orjson.loads(stored))
    return found


def everything(own: Stocks, only: str | None) -> Iterator[Sheet]:
    for ruleset in [ruleset_named(only).name] if only else dict.fromkeys([*rulesets(), *own]):
        mine, stock = own.get(ruleset, {}), starters(rulesets()[ruleset]) if ruleset in rulesets() else {}
        yield from (Sheet(ruleset, name, one) for name, one in mine.items())
        yield from (Sheet(ruleset, name, one, True) for name, one in stock.items() if name not in mine)


def document(own: Stocks, only: str | None) -> Object:
    """The library as a file that `sheets_in` takes back."""
    sheets: list[Json] = [
        {"ruleset": ruleset, "name": name, "starter": starter, **one._asdict()}
        for ruleset, name, one, starter in everything(own, only)
    ]
    return {_MARK: migrations.latest(), "sheets": sheets}


def sheet_from(game: Game, id: str, name: str | None = None) -> Sheet:
    encounter = game.encounter
    if (one := encounter.combatants.get(as_id(id))) is None:
        raise Failure(f"There is no combatant {shown(id)} in {game.settings.name}.")
    sheet, catalog = saved(encounter, one.id)
    side: Object = {"side": game.names.sides.get(one.side, one.side)} if one.side else {}
    return Sheet(encounter.ruleset.name, library_name(name or one.id), Saved({**sheet, **side}, catalog))


def sheets_in(scenario: Scenario, own: Stocks, limits: Limits) -> list[Sheet]:
    """Of a library's file, all but starters. Of a scenario, everyone: a group once, a mount with its rider."""
    tables, reader = scenario.tables, Reader(limits)
    if isinstance(tables, Mapping) and _MARK in tables:
        migrations.check_readable("That library", tables[_MARK])
        items = [
            (place, reader.table(place, item)) for place, item in reader.items("sheets", tables.get("sheets"), 5000)
        ]
        sheets = [_checked(reader, place, item) for place, item in items if not item.get("starter")]
        reader.finish()
        return sheets
    game = scenario.game(limits, own)
    cast, found = game.encounter.combatants, list[Sheet]()
    for id in reader.table("", reader.table("", tables).get("combatants"), fit=as_id):
        one = cast.get(id) or evolve(cast[f"{id}_1"], name=cast[f"{id}_1"].name.removesuffix(" 1"))
        if not one.rider:
            found.append(sheet_from(evolve(game, encounter=game.encounter.with_(one)), one.id, id))
    return found


def _checked(reader: Reader, place: str, item: Object) -> Sheet:
    """It must make a scenario by itself."""
    name, ruleset = (reader.text(f"{place}.{word}", item.get(word)) for word in ("name", "ruleset"))
    sheet, catalog = (reader.table(f"{place}.{word}", item.get(word)) for word in ("sheet", "catalog"))
    reader.finish()
    alone: Object = {"side": "any", **sheet, "at": [_ROOM / 2] * 2}
    tables: Object = {"ruleset": ruleset, "edition": EDITION, "field": {"width": _ROOM, "height": _ROOM}}
    id = library_name(name)[:50]
    game = Scenario(name, {**catalog, **tables, "combatants": {id: alone}}).game(Limits())
    found = sheet_from(game, id, name)
    kept = {word: value for word, value in found.saved.sheet.items() if word != "side" or "side" in sheet}
    return found._replace(saved=Saved(kept, found.saved.catalog))


async def save(store: Store, sheets: Iterable[Sheet], paths: Mapping[str, str] = MappingProxyType({})) -> Object:
    """All of them, or none. Says which names were taken before, and if pictures were left out."""
    rows = {(one.ruleset, one.name): await with_stored_art(store, tuple(one.saved), paths) for one in sheets}

    def write() -> Object:
        had = set(store.db.rows(lambda *row: row, "SELECT ruleset, name FROM library"))
        for key, (stored, _) in sorted(rows.items()):
            sql = (
                "INSERT INTO library VALUES (?, ?, ?) ON CONFLICT (ruleset, name) DO UPDATE SET saved = excluded.saved"
            )
            store.db.change(sql, *key, stored)
        return {"saved": [name for _, name in rows], "replaced": [key[1] for key in rows if key in had]}

    done = await store.db.run(write, writes="")
    await store.pictures.sweep()
    notes = sorted({note for _, notes in rows.values() for note in notes})
    return {**done, "notes": notes} if notes else done


async def forget(store: Store, typed: str, ruleset: str | None) -> None:
    name = library_name(typed)
    holders = [one for one, sheets in (await stocks(store)).items() if name in sheets and as_id(ruleset or one) == one]
    if len(holders) > 1:
        raise Failure(f"There is a sheet {name!r} for each of {' and '.join(holders)}; say which with --ruleset.")
    if not holders:
        starter = any(name in starters(one) for one in rulesets().values())
        raise Failure(
            f"{name!r} is a starter, which stays." if starter else f"The library has no sheet {shown(typed)}."
        )
    sql = "DELETE FROM library WHERE ruleset = ? AND name = ?"
    await store.db.run(lambda: store.db.change(sql, holders[0], name), writes="")
    await store.pictures.sweep()
