"""The host's saved sheets. One saved under a starter's name stands in front of it."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

import orjson

from tiltyard_protocol.values import Object, Refused
from tiltyard_rules.api import saved
from tiltyard_rules.core import Combatant, spoken
from tiltyard_rules.values import Saved
from tiltyard_rules.words import as_id, library_name, shown

from ..failures import Failure
from ..game.names import side_name
from ..game.state import Game
from ..scenarios import Stocks, ruleset_named, rulesets, starters
from ..store.store import Store
from .pictured import with_stored_art

Role: TypeAlias = Literal["hero", "foe"]


class Sheet(NamedTuple):
    ruleset: str
    saved_as: str  # as it was typed
    saved: Saved
    role: Role | None = None  # None where it was saved from a fight with no players
    starter: bool = False

    @property
    def name(self) -> str:
        """Its id, which `like` takes. Names that differ only in capitals, accents or spacing have the same one."""
        return library_name(self.saved_as)

    @property
    def label(self) -> str:
        """What people call it."""
        if self.saved_as != self.name:
            return self.saved_as
        own = str(self.saved.sheet.get("name", self.name))
        return spoken(own).capitalize() if own == self.name else own

    @property
    def gear(self) -> list[str]:
        """Its weapons and its mount, as people call them."""
        weapons = self.saved.sheet.get("weapons")
        mount = self.saved.sheet.get("mount")
        gear = [self._called("weapons", str(one)) for one in weapons] if isinstance(weapons, list) else []
        if isinstance(mount, Mapping):
            gear.append(self._called("mounts", str(mount["kind"])))
        return gear

    def _called(self, shelf: str, name: str) -> str:
        entries = self.saved.catalog.get(shelf)
        entry = entries.get(name) if isinstance(entries, Mapping) else None
        label = entry.get("label") if isinstance(entry, Mapping) else None
        return str(label or spoken(name))


def _stored(store: Store) -> list[Sheet]:
    """Inside a job."""

    def read(ruleset: str, name: str, stored: str) -> Sheet:
        sheet, catalog, *about = orjson.loads(stored)
        if about:
            saved_as, role = about
            return Sheet(ruleset, saved_as, Saved(sheet, catalog), role)
        own = sheet.get("name", name)  # before format 3, a row did not say what it was saved as
        return Sheet(ruleset, own if library_name(own) == name else name, Saved(sheet, catalog))

    return store.db.rows(read, "SELECT ruleset, name, saved FROM library ORDER BY ruleset, name")


async def stocks(store: Store) -> Stocks:
    """What the host has saved, by ruleset."""
    found: dict[str, dict[str, Saved]] = {}
    for one in await store.db.run(lambda: _stored(store)):
        found.setdefault(one.ruleset, {})[one.name] = one.saved
    return found


async def everything(store: Store, only: str | None) -> list[Sheet]:
    """For each ruleset, or `only` for one: the saved sheets, and then the starters."""
    own = await store.db.run(lambda: _stored(store))
    wanted = [ruleset_named(only).name] if only else dict.fromkeys([*rulesets(), *(one.ruleset for one in own)])
    found: list[Sheet] = []
    for ruleset in wanted:
        mine = {one.name: one for one in own if one.ruleset == ruleset}
        stock = starters(rulesets()[ruleset]) if ruleset in rulesets() else {}
        found += mine.values()
        found += [Sheet(ruleset, name, one, starter=True) for name, one in stock.items() if name not in mine]
    return found


def sheet_from(game: Game, id: str, name: str | None = None) -> Sheet:
    encounter = game.encounter
    if as_id(id) not in encounter:
        raise Failure(f"There is no combatant {shown(id)} in {game.settings.name}.")
    one = encounter[as_id(id)]
    sheet, catalog = saved(encounter, one.id)
    side: Object = {"side": side_name(game, one.side)} if one.side else {}
    saved_as = (name or "").strip() or (one.name if one.id in encounter.troops else one.id)
    return Sheet(encounter.ruleset.name, saved_as, Saved({**sheet, **side}, catalog), _role(game, one))


def _role(game: Game, one: Combatant) -> Role | None:
    players_sides = {other.side for other in game.encounter.combatants.values() if other.player}
    if not players_sides:
        return None
    return "hero" if one.side in players_sides else "foe"


async def save(
    store: Store,
    sheets: Iterable[Sheet],
    paths: Mapping[str, str] = MappingProxyType({}),
    replace: bool | None = None,
) -> Object:
    """All of them, or none. Says which names were taken before, and if pictures were left out.

    A sheet that differs from the one saved under its id takes that one's place if `replace` is true, and is a
    `conflict` if it is false. With neither, it takes the place only of one that has exactly its names.
    """
    arriving: dict[tuple[str, str], Sheet] = {}
    notes: set[str] = set()
    for one in sheets:
        if twin := arriving.get((one.ruleset, one.name)):
            both = f"{shown(twin.saved_as)} and {shown(one.saved_as)}"
            raise Failure(f"{both} would have one place in the library. Nothing was saved; rename one of them.")
        stored, missing = await with_stored_art(store, tuple(one.saved), paths)
        arriving[one.ruleset, one.name] = one._replace(saved=Saved(*orjson.loads(stored)))
        notes.update(missing)

    def write() -> tuple[list[Sheet], list[Sheet]]:
        taken = [old for old in _stored(store) if (old.ruleset, old.name) in arriving]
        in_the_way = [old for old in taken if not _gives_way(old, arriving[old.ruleset, old.name], replace)]
        if not in_the_way:
            sql = (
                "INSERT INTO library VALUES (?, ?, ?) ON CONFLICT (ruleset, name) DO UPDATE SET saved = excluded.saved"
            )
            for key in sorted(arriving):
                new = arriving[key]
                store.db.change(sql, *key, orjson.dumps([*new.saved, new.saved_as, new.role]).decode())
        return taken, in_the_way

    taken, in_the_way = await store.db.run(write, writes="")
    if in_the_way:
        raise _conflict([(old, arriving[old.ruleset, old.name]) for old in in_the_way])
    await store.pictures.sweep()
    done: Object = {
        "saved": [one.name for one in arriving.values()],
        "replaced": [one.name for one in taken],
        "labels": {one.name: one.label for one in arriving.values()},
    }
    return {**done, "notes": sorted(notes)} if notes else done


def _gives_way(old: Sheet, new: Sheet, replace: bool | None) -> bool:
    if old.saved == new.saved:
        return True
    if replace is not None:
        return replace
    return old.saved_as == new.saved_as and old.label == new.label


def _conflict(pairs: list[tuple[Sheet, Sheet]]) -> Refused:
    lines = [
        f"The library already has a different “{old.label}”."
        if old.label == new.label
        else f"“{new.label}” would take the place of “{old.label}” in the library."
        for old, new in pairs
    ]
    return Refused("conflict", "\n".join(lines), details={"taken": [old.name for old, _ in pairs]})


def _the_one_meant(sheets: list[Sheet], typed: str) -> Sheet:
    name = library_name(typed)
    named = [one for one in sheets if one.name == name] or [one for one in sheets if one.label == typed.strip()]
    own = [one for one in named if not one.starter]
    if not own:
        raise Failure(f"{name!r} is a starter, which stays." if named else f"The library has no sheet {shown(typed)}.")
    if len({one.name for one in own}) > 1:
        raise Failure(f"Several are called {shown(typed)}; say which of {', '.join(one.name for one in own)}.")
    if len(own) > 1:
        holders = " and ".join(one.ruleset for one in own)
        raise Failure(f"There is a sheet {own[0].name!r} for each of {holders}; say which with --ruleset.")
    return own[0]


async def forget(store: Store, typed: str, ruleset: str | None) -> Sheet:
    """By its id, or else by what people call it."""
    sheets = [one for one in await everything(store, None) if not ruleset or one.ruleset == as_id(ruleset)]
    gone = _the_one_meant(sheets, typed)
    sql = "DELETE FROM library WHERE ruleset = ? AND name = ?"
    await store.db.run(lambda: store.db.change(sql, gone.ruleset, gone.name), writes="")
    await store.pictures.sweep()
    return gone
