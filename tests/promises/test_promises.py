"""What the first release stored and said must work for good. Never regenerate the files beside this one."""

import importlib
import json
import shutil
from pathlib import Path

import pytest
import typer

from tests.harness import Server
from tiltyard_server import cli
from tiltyard_server.store import archive

HERE = Path(__file__).parent
RECORDED = json.loads((HERE / "exchange-1.json").read_text("utf-8"))
SURFACE = json.loads((HERE / "surface-1.json").read_text("utf-8"))
# Wording, clocks, random ids and the ruleset's judgment may change; and a state is checked in place of its patch.
FREE = {"text", "message", "label", "about", "outcome", "undo", "summaries", "unavailable", "suggestions", "advice"}
FREE |= {"now", "time", "instance", "connection", "book", "token", "patch"}


def assert_holds(now, then, place=""):
    """Everything that was there still is. A later release may add fields."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{place}.{key} is gone"
            if key not in FREE:
                assert_holds(now[key], value, f"{place}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), place


async def replay(server, made, steps):
    wires = {seat: await server.join(made, seat) for seat in {step["seat"] for step in steps}}
    for step in steps:
        wire = wires[step["seat"]]
        reply = await wire.ask(**step["request"])
        assert_holds(reply, step["reply"], step["request"]["id"])
        assert_holds(wire.state, step["state"], f"the state after {step['request']['id']}")


@pytest.mark.parametrize("id", RECORDED)
async def test_the_recorded_exchange_replays(server, id):
    fight = RECORDED[id]
    await replay(server, await server.create(fight["scenario"]), fight["before"] + fight["after"])


@pytest.mark.parametrize("id", RECORDED)
async def test_a_store_of_format_1_opens_with_its_links_and_finishes_its_maneuver(tmp_path, id):
    shutil.copy(HERE / "store-1.sqlite3", tmp_path / "tiltyard.sqlite3")
    fight = RECORDED[id]
    async with Server(tmp_path) as server:
        await replay(server, fight["made"], fight["before"][-1:] + fight["after"])  # the first is a retry


@pytest.mark.parametrize("id", RECORDED)
async def test_an_export_of_format_1_opens_and_finishes_its_maneuver(place, id):
    async with Server(place) as server:
        _, game, log = archive.read_export((HERE / f"export-1-{id}.json").read_bytes(), id)
        seats = await server.store.create(id, game, log)
        await replay(server, {"encounter": id, "tokens": seats.grouped()}, RECORDED[id]["after"])


def test_public_names_commands_and_flags_are_still_there():
    for module, names in SURFACE["python"].items():
        assert set(names) <= set(importlib.import_module(module).__all__)
    commands = typer.main.get_command(cli.app).commands
    for name, flags in SURFACE["commands"].items():
        assert set(flags) <= {flag for parameter in commands[name].params for flag in parameter.opts}
