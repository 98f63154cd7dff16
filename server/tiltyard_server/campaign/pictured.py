"""Gets the pictures of a new fight or a saved sheet into the store, and leaves none behind if it is refused."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import orjson
from attrs import evolve
from msgspec.structs import replace

from tiltyard_protocol.values import Json

from ..game.state import Game
from ..maps.pictures import Picture
from ..store.pictures import named_in
from ..store.store import Store

MISSING = "This store lacks some of the pictures, and the file does not carry them, so they were left out."


@asynccontextmanager
async def holding(
    store: Store, pictures: Mapping[str, Picture], same_paths: bool = False
) -> AsyncIterator[dict[str, str]]:
    """Gives the path that each has in the store. Those that nothing uses by the end go again."""
    paths: dict[str, str] = {}
    try:
        for path, picture in pictures.items():
            paths[path] = await store.pictures.keep(picture, path=path if same_paths else None)
        yield paths
    finally:
        await store.pictures.release(paths.values())


async def pictured(store: Store, game: Game, paths: Mapping[str, str]) -> tuple[Game, list[str]]:
    """With its pictures under those paths, and without any that the store lacks; and a note, if there were such."""
    field = game.encounter.field
    cast = game.encounter.combatants.values()
    named = {path for path in (field.image, *(one.art for one in cast)) if path}
    known, notes = await _found(store, named, paths)
    encounter = game.encounter.with_(*(replace(one, art=known.get(one.art)) for one in cast if one.art))
    encounter = replace(encounter, field=evolve(field, image=known.get(field.image))) if field.image else encounter
    return replace(game, encounter=encounter), notes


async def with_stored_art(store: Store, sheet: Json, paths: Mapping[str, str]) -> tuple[str, list[str]]:
    """The same for a sheet in a scenario's words, as JSON."""
    named = named_in(text := orjson.dumps(sheet))
    known, notes = await _found(store, named, paths)
    for path in named:
        text = text.replace(orjson.dumps(path), orjson.dumps(known.get(path)))
    return text.decode(), notes


async def _found(store: Store, named: set[str], paths: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    known = {**{path: path for path in await store.pictures.find(named)}, **paths}
    return known, [MISSING] if named - known.keys() else []
