"""`tiltyard demo` and `tiltyard bot`: bots on real sockets."""

import asyncio
import contextlib
import re
import secrets
import tempfile
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from attrs import evolve
from msgspec.structs import replace

from tiltyard_client import Client, Closed, play_seat

from ..failures import Failure
from ..game.state import GM, SPECTATOR, Game
from ..limits import Limits
from ..net.serving import serving
from ..scenarios import find_scenario
from .narrator import Narrator
from .options import Data, StoreUrl, game_of, run
from .serve import site_at
from .terminal import say, tabulate

_MOST_ROUNDS = 200
_Full = Annotated[bool, typer.Option("--full", help="Tell all of each troop's turn, and every quiet one.")]


def demo(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A file, or a bundled scenario's name.")] = "ford",
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same battle.")] = None,
    data: Data = None,
    store: StoreUrl = None,
    full: _Full = False,
) -> None:
    """Watch bots fight it out over real sockets, on a temporary store."""
    game = game_of(find_scenario(scenario), Limits(), data, store)
    seed = secrets.randbelow(100_000) if seed is None else seed
    say(f"{game.settings.name} ({game.encounter.ruleset.almanac.label}, --seed {seed})", "bold")
    for_bots = game.encounter.with_(*(replace(one, autopilot=False) for one in game.encounter.combatants.values()))
    game = replace(game, settings=evolve(game.settings, prompt_seconds=0), encounter=for_bots)
    with tempfile.TemporaryDirectory() as folder:
        run(_demo(game, Path(folder), seed, Narrator(in_full=full)))


async def _demo(game: Game, folder: Path, seed: int, narrator: Narrator) -> None:
    async with serving(evolve(site_at(folder), dice=Random(seed), limits=Limits(rate=0))) as registry:
        seats = await registry.store.create("demo", game)
        assert seats
        async with contextlib.AsyncExitStack() as stack:
            clients = {
                seat: await stack.enter_async_context(
                    Client(f"{registry.base}/e/demo#{token}", on_event=narrator.hear if seat == GM else None)
                )
                for seat, token in seats.tokens.items()
                if seat != SPECTATOR
            }
            gm = clients.pop(GM)
            await asyncio.gather(play_seat(gm, most_rounds=_MOST_ROUNDS), *map(play_seat, clients.values()))
            narrator.finish()
            rows = [
                (
                    one.name,
                    gm.state.names.sides.get(one.side or "", ""),
                    one.wound_level,
                    ", ".join(name for name in one.conditions if name != one.wound_level),
                )
                for one in gm.state.combatants.values()
            ]
            tabulate(None, ("", "side", "wounds", "conditions"), rows)
            if not gm.state.decided:
                say(f"Neither side had won after {_MOST_ROUNDS} rounds.")


def bot(
    link: Annotated[str, typer.Argument(metavar="LINK", help="A link as the server prints it. Quote it, for its #.")],
    full: _Full = False,
) -> None:
    """Play a link's seat until the party's last fight ends. With the GM's link, it starts and ends one fight."""

    narrator = Narrator(in_full=full)

    async def play() -> None:
        here = link
        while here:
            async with Client(here, on_event=narrator.hear) as client:
                await play_seat(client)
                onward = client.state.next if client.role == "player" else None
                here = re.sub(r"/e/[^/#]+#", f"/e/{onward}#", here) if onward else ""

    try:
        run(play())
    except (Closed, ValueError) as error:
        raise Failure(str(error)) from None
    finally:
        narrator.finish()
