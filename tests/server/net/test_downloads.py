"""Large files and large messages on their way to a client."""

import asyncio
import base64
import json

import pytest
from websockets.asyncio.client import connect

from tests.harness import Server
from tests.maps import downloaded, fetch, picture, send, uploaded
from tests.scenes import yard

MAPS = [picture(size=(400, 300), seed=seed) for seed in range(3)]


async def with_undone_maps(server):
    made = await server.create(yard(name="Двор"), "yard")
    gm = await server.join(made)
    paths = []
    for data in MAPS:
        paths.append((await uploaded(gm, data))["path"])
        await gm.command("edit", set={"field": {"image": paths[-1]}})
        await gm.command("undo")
    return paths


@pytest.mark.thorough
async def test_an_export_far_past_the_limit_on_a_map_is_taken_back(tmp_path):
    async with Server(tmp_path, upload=400_000) as server:
        paths = await with_undone_maps(server)
        host = await server.host()
        exported = await downloaded(host, "export", encounter="yard")
        assert len(exported) > 3 * 400_000
        assert (await host.do("export", encounter="yard"))["text"] == exported.decode()
        await host.do("delete", encounter="yard")
        await send(host, exported, "yard.json")
        await host.do("create", upload=True)
        assert [(await asyncio.to_thread(fetch, server, path))[2] for path in paths] == MAPS
        opening = base64.b64encode(MAPS[0][:1000]).decode()
        assert await host.refusal("upload", filename="a.json", size=400_001, offset=0, data=opening) == "limit"


async def test_no_file_is_offered_that_would_not_be_taken_back(tmp_path):
    async with Server(tmp_path, upload=400_000, archive=1_000_000) as server:
        await with_undone_maps(server)
        host = await server.host()
        assert await host.refusal("export", encounter="yard", download=True) == "limit"
        assert "at the command line" in host.why
        opening = base64.b64encode(b'{"tiltyard_export":3,').decode()
        assert await host.refusal("upload", filename="a.json", size=1_000_001, offset=0, data=opening) == "limit"


async def test_a_download_belongs_to_its_socket_and_cuts_no_character(server, monkeypatch):
    monkeypatch.setattr("tiltyard_server.net.downloads.CHUNK", 5)
    await server.create(yard(name="Двор 馬 🐎" * 3), "yard")
    host, other = await server.host(), await server.host()
    assert "Двор 馬 🐎" * 3 in (await downloaded(host, "scenario", encounter="yard")).decode()
    await host.do("scenario", encounter="yard", download=True)
    assert await other.refusal("download", offset=0) == "stale"
    assert await host.refusal("download", offset=-1) == "malformed"


async def test_an_export_in_one_message_waits_for_its_reader_and_lets_pings_through(server):
    await with_undone_maps(server)
    host = await server.host()
    first, second = await host.send("export", encounter="yard"), await host.send("list")
    pong = await host.socket.ping()
    fragments = [fragment async for fragment in host.socket.recv_streaming()]
    assert max(map(len, fragments)) < 600_000 < sum(map(len, fragments))
    assert json.loads("".join(fragments))["id"] == first
    assert (await host.receive())["id"] == second
    await pong


@pytest.mark.parametrize("count", [60, 400], ids=["under 64 KiB", "over 64 KiB"])
async def test_a_client_that_asks_for_pieces_gets_no_large_message(server, count):
    crowd = {"levy": {"like": "levy", "name": "Ополченец", "side": "a", "at": [50, 30], "count": count}}
    made = await server.create({"ruleset": "scarterra", "combatants": crowd})
    async with connect(f"ws://127.0.0.1:{server.port}/ws/{made['encounter']}?pieces", proxy=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": made["tokens"]["gm"]}))
        pieces = []
        while piece := await socket.recv():
            assert isinstance(piece, bytes) and len(piece) <= 16 * 1024
            pieces.append(piece)
        assert json.loads(b"".join(pieces))["state"] == (await server.join(made)).state
        assert json.loads(await socket.recv())["type"] == "presence"
