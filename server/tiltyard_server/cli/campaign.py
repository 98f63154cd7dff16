"""Commands that take a table from one fight to the next."""

import sys
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import Annotated

import typer

from tiltyard_protocol.values import Object, Refused
from tiltyard_rules.words import Reader, library_name

from ..campaign import fights
from ..campaign import library as saved
from ..campaign.documents import library_file, scenario_file
from ..campaign.library_file import sheets_in
from ..campaign.pictured import holding
from ..failures import Failure
from ..game.state import GM
from ..limits import Limits, read_limits
from ..maps import file_kinds
from ..scenarios import find_scenario, rulesets
from ..store.pictures import named_in
from ..store.store import Store
from .manage import NewId, show_links
from .options import AsJson, Data, EncounterId, Output, Replace, StoreUrl, with_store
from .output import is_terminal, write_out
from .terminal import complain, emit, say, tabulate, texts

Now = Annotated[bool, typer.Option("--now", help="As it stands, rather than as it was prepared.")]
NoPictures = Annotated[bool, typer.Option("--no-pictures", help="Give only the paths that they have in this store.")]


def scenario(
    id: EncounterId,
    now: Now = False,
    as_json: AsJson = False,
    output: Output = None,
    replace: Replace = False,
    no_pictures: NoPictures = False,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Print an encounter, with its pictures, as a scenario that 'new' takes."""
    pictures = not (no_pictures or is_terminal(output))

    async def write(store: Store) -> None:
        await _write(scenario_file(store, id, now=now, as_json=as_json, pictures=pictures), output, replace)

    with_store(data, store, write)


async def _write(pieces: AsyncIterator[bytes], output: Path | None, replace: bool) -> None:
    """A terminal is spared the pictures, and is told so."""
    if not is_terminal(output):
        await write_out(pieces, output, replace)
        return
    document = b"".join([piece async for piece in pieces])
    emit(document.rstrip())
    sys.stdout.flush()
    if named_in(document):
        complain("On a terminal, the pictures are left out. With -o FILE, the file carries them.")


def copy(
    source: EncounterId,
    now: Now = False,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="The copy's title.")] = None,
    id: NewId = None,
    as_json: AsJson = False,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Duplicate an encounter, to run it again."""

    async def create(store: Store) -> None:
        game = await fights.copy_of(store, source, now, name, read_limits([]))
        seats = await (store.create(id, game) if id else fights.create_under_free_id(store, name or source, game))
        await show_links(store, seats.id if seats else id or "", seats, as_json)

    with_store(data, store, create)


def rename(
    id: EncounterId,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its new title.")],
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Change an encounter's title. Its id and links stay."""
    with_store(data, store, lambda store: fights.rename(store, id, name, read_limits([])))
    say(f"{id} is now called {name.strip()}.")


def log(
    id: EncounterId,
    seat: Annotated[str, typer.Option("--seat", metavar="SEAT", help="gm, spectator or a player.")] = GM,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Print an encounter's log, as one seat may see it."""
    for line in with_store(data, store, lambda store: fights.log_of(store, id, seat)):
        say(line)


def library(
    verb: Annotated[str | None, typer.Argument(metavar="[add|remove]", help="With neither, it lists them.")] = None,
    what: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO|NAME]", help="To add: also a file from 'library --json'.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option("--only", metavar="ID", help="Add only this combatant; repeatable.")
    ] = None,
    ruleset: Annotated[
        str | None, typer.Option("--ruleset", metavar="RULESET", help="List or remove in this one.")
    ] = None,
    as_json: AsJson = False,
    output: Output = None,
    replace: Replace = False,
    no_pictures: NoPictures = False,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """List, add to or remove from the saved sheets, which any scenario's can be 'like'."""

    async def add(store: Store) -> Object:
        found = find_scenario(what or "", wanted=file_kinds.SHEETS)
        sheets = sheets_in(found, await saved.stocks(store), read_limits([]))
        reader = Reader(Limits())
        names = [one.name for one in sheets]
        wanted = [reader.choice("--only", id, names, "combatant", library_name) for id in only or ()]
        reader.finish()
        chosen = [one for one in sheets if not only or one.name in wanted]
        async with holding(store, found.pictures) as paths:
            try:
                return await saved.save(store, chosen, paths, replace or None)
            except Refused as taken:
                raise Failure(f"{taken}\nNothing was saved. Add --replace, or rename it in the file.") from None

    async def write(store: Store) -> None:
        pictures = not (no_pictures or is_terminal(output))
        await _write(library_file(store, ruleset, pictures=pictures), output, replace)

    if verb == "add" and what:
        _report(with_store(data, store, add))
    elif verb == "remove" and what:
        gone = with_store(data, store, lambda store: saved.forget(store, what, ruleset))
        say(f"Removed {gone.label}.")
    elif verb:
        raise Failure("Give 'library', 'library add SCENARIO' or 'library remove NAME'.")
    elif as_json or output:
        with_store(data, store, write)
    else:
        sheets = with_store(data, store, lambda store: saved.everything(store, ruleset))
        tabulate(None, ("name", "ruleset", "gear", "like =", ""), map(_row, sheets))


def _report(done: Object) -> None:
    labels = done["labels"]
    assert isinstance(labels, Mapping)
    say(f"Saved: {', '.join(str(labels[name]) for name in texts(done['saved'])) or 'nothing'}.")
    if replaced := texts(done["replaced"]):
        say(f"In place of what was saved as: {', '.join(str(labels[name]) for name in replaced)}.")
    for note in texts(done.get("notes")):
        complain(note)


def _row(one: saved.Sheet) -> tuple[str, ...]:
    ruleset = rulesets().get(one.ruleset)
    game = ruleset.almanac.label if ruleset else one.ruleset
    return one.label, game, ", ".join(one.gear), one.name, "starter" if one.starter else ""
