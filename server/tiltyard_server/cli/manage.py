"""Commands on the store. All of them work beside a running server, which notices."""

from pathlib import Path
from typing import Annotated

import orjson
import typer

from ..campaign import fights
from ..campaign.pictured import holding, pictured
from ..failures import Failure
from ..game.state import Game
from ..limits import read_limits
from ..maps import file_kinds
from ..metrics import metrics_key
from ..scenarios import Scenario, find_scenario, read_file
from ..store import archive
from ..store.seats import Seats
from ..store.store import Store
from .options import (
    PORT,
    AsJson,
    Data,
    EncounterId,
    LimitSettings,
    Output,
    Replace,
    ScenarioName,
    StoreUrl,
    game_of,
    with_store,
)
from .output import write_out
from .terminal import complain, emit, print_links, say

NewId = Annotated[str | None, typer.Option("--id", metavar="ID", help="The new encounter's id.")]


async def show_links(store: Store, id: str, seats: Seats | None, as_json: bool) -> None:
    if seats is None:
        raise Failure(f"There is already an encounter {id!r}. Choose another with --id, or delete that one.")
    if as_json:
        emit(orjson.dumps({"encounter": id, "tokens": seats.grouped()}))
    else:
        say(id, "bold")
        print_links(await store.address() or f"http://127.0.0.1:{PORT}", seats)


async def created(store: Store, id: str, game: Game, scenario: Scenario) -> Seats | None:
    """With the pictures from the scenario's files. None if the id is taken."""
    async with holding(store, scenario.pictures) as paths:
        game, missing = await pictured(store, game, paths)
        for note in (*scenario.notes, *missing):
            complain(note)
        return await store.create(id, game)


def new(
    scenario: ScenarioName,
    id: NewId = None,
    as_json: AsJson = False,
    limit: LimitSettings = None,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Create an encounter from a scenario, and print its links."""
    limits = read_limits(limit or [])
    found = find_scenario(scenario, limits)
    game = game_of(found, limits, data, store)
    name = found.id if id is None else id

    async def create(store: Store) -> None:
        await show_links(store, name, await created(store, name, game, found), as_json)

    with_store(data, store, create)


def list_encounters(data: Data = None, store: StoreUrl = None) -> None:
    """List the stored encounters, newest first."""
    listing = with_store(data, store, Store.listing)
    width = max((len(str(about["encounter"])) for about in listing), default=0)
    for about in listing:
        say(f"{about['encounter']!s:{width}}  {about['phase']!s:7}  {about['name']} ({about['ruleset']})")
    if not listing:
        say("There are no encounters yet. `tiltyard new SCENARIO` makes one.")


def links(
    id: EncounterId,
    rotate: Annotated[
        str | None,
        typer.Option(metavar="SEAT", help="Replace one link, closing its sockets: gm, spectator or a player."),
    ] = None,
    as_json: AsJson = False,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Print an encounter's links."""

    async def show(store: Store) -> None:
        await show_links(store, id, await (store.existing(id) if rotate is None else store.renew(id, rotate)), as_json)

    with_store(data, store, show)


def delete(id: EncounterId, data: Data = None, store: StoreUrl = None) -> None:
    """Delete an encounter for good."""

    async def remove(store: Store) -> None:
        await fights.delete(store, await store.existing(id))

    with_store(data, store, remove)
    say(f"Deleted {id}.")


def export(
    id: EncounterId,
    output: Output = None,
    replace: Replace = False,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Print an encounter and its history as JSON. It has the GM's secrets, but no tokens or players' whispers."""
    with_store(data, store, lambda store: write_out(archive.export(store, id), output, replace))
    complain(archive.LEFT_OUT)


def import_encounter(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from 'tiltyard export'.")],
    id: NewId = None,
    as_json: AsJson = False,
    limit: LimitSettings = None,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Bring in an exported encounter, with new links."""
    _, content = read_file(file, file_kinds.EXPORT)
    exported = archive.read_export(content, str(file), read_limits(limit or []).pixels)
    game, log = archive.resumed(exported, str(file))
    name = exported.id if id is None else id

    async def create(store: Store) -> None:
        async with holding(store, exported.pictures, same_paths=True):
            await show_links(store, name, await store.create(name, game, log), as_json)

    with_store(data, store, create)


def key(
    rotate: Annotated[bool, typer.Option("--rotate", help="Replace it first, closing its sockets.")] = False,
    metrics: Annotated[bool, typer.Option("--metrics", help="Print the key that opens only /metrics.")] = False,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Print the host's key, which opens the home page and lets Foundry create encounters."""
    host_key = with_store(data, store, lambda store: store.host_key(rotate))
    say(metrics_key(host_key) if metrics else host_key)
