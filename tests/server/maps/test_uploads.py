"""Files over the socket, and pictures in the store."""

import asyncio
import base64
import errno
import json
import tempfile

from tests.harness import Server, eventually
from tests.maps import fetch, picture, send, universal, uploaded
from tests.scenes import yard
from tiltyard_server.store import pictures

BIG = picture(size=(600, 400))  # three parts


async def get(server, path):
    return await asyncio.to_thread(fetch, server, path)


async def stored(server):
    """How many bytes of pictures the store holds."""
    db = server.store.db
    return sum(await db.run(lambda: db.rows(int, "SELECT length(data) FROM picture_parts")))


async def test_a_picture_is_kept_once_served_unchanged_and_goes_with_its_last_use(place):
    async with Server(place) as server:
        host, made, paths = await server.host(), [await server.create(yard()) for _ in range(2)], set()
        for one in made:
            gm = await server.join(one)
            paths.add(path := (await uploaded(gm, BIG))["path"])
            await gm.command("edit", combatant="knight", set={"art": path})
        assert len(paths) == 1 and await stored(server) == len(BIG)
        assert max(map(len, gm.frames)) < 20_000
        copy = await host.do("copy", encounter=made[0]["encounter"])
        await host.do("save", encounter=copy["encounter"], combatant="knight")
        for one in (*made, copy):
            await server.restart()
            status, headers, body = await get(server, path)
            assert (status, headers["Content-Type"], body) == (200, "image/png", BIG)
            await (host := await server.host()).do("delete", encounter=one["encounter"])
        assert headers["X-Content-Type-Options"] == "nosniff" and "max-age=31536000" in headers["Cache-Control"]
        assert (await get(server, path))[0] == 200
        await host.do("forget", name="knight")
        assert ((await get(server, path))[0], await stored(server)) == (404, 0)


async def test_another_node_serves_it_and_another_store_gives_it_another_path(cluster, server):
    url = cluster.new_database()
    async with Server(url) as one, Server(url) as other:
        paths = [(await uploaded(await it.join(await it.create(yard())), BIG))["path"] for it in (one, server)]
        assert (await get(other, paths[0]))[2] == BIG and paths[0] != paths[1]


async def test_an_upload_that_is_never_used_goes_but_one_that_undo_could_bring_back_stays(place, monkeypatch):
    monkeypatch.setattr(pictures, "_HOLD_SECONDS", -1)
    async with Server(place) as server:
        gm = await server.join(await server.create(yard()))
        used, unused = [(await uploaded(gm, picture(seed=seed)))["path"] for seed in range(2)]
        await gm.command("edit", set={"field": {"image": used}})
        await gm.command("edit", set={"field": {"image": None}})
        await server.store.pictures.sweep()
        assert [(await get(server, path))[0] for path in (used, unused)] == [200, 404]
        assert await gm.refusal("command", command="edit", set={"field": {"image": unused}}) == "illegal"


async def test_a_map_dropped_at_home_becomes_a_fight_and_its_export_carries_it(server, tmp_path):
    host = await server.host()
    await send(host, universal(BIG), "C:\\maps\\Old keep.dd2vtt")
    made = await host.do("create", upload=True, ruleset="clash", square=2)
    state = (await server.join(made)).state
    assert (state["name"], state["ruleset"], state["edition"], state["field"]["width"]) == ("Old keep", "clash", 2, 80)
    assert state["field"]["doors"] == [
        {"points": [[40, 18], [40, 22]], "open": False, "locked": False, "secret": False}
    ]
    assert state["field"]["fog"]
    exported = (await host.do("export", encounter=made["encounter"]))["text"]
    async with Server(tmp_path / "elsewhere") as other:
        there = await other.host()
        damaged = json.loads(exported)
        damaged["pictures"][state["field"]["image"]]["parts"].pop()
        await send(there, json.dumps(damaged).encode(), "keep.json")
        assert (await there.refusal("create", upload=True), await stored(other)) == ("illegal", 0)
        await send(there, exported.encode(), "keep.json")
        assert (await other.join(await there.do("create", upload=True))).state["field"] == state["field"]
        assert (await get(other, state["field"]["image"]))[2] == BIG


async def test_a_refused_fight_leaves_no_picture(server):
    host = await server.host()
    await send(host, universal(), "keep.uvtt")
    assert (await host.refusal("create", upload=True, ruleset="chess"), await stored(server)) == ("illegal", 0)


async def test_a_scenario_over_a_socket_names_no_file(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.png").write_bytes(picture())
    host, scenario = await server.host(), yard(field={"map": "a.png"})
    scenario["combatants"]["pike"]["art"] = str(tmp_path / "a.png")
    assert await host.refusal("create", scenario=scenario) == "illegal"
    assert host.why.count("only a scenario given on the command line may name a file") == 2


async def test_a_player_pictures_only_their_own_and_hidden_art_is_in_no_other_seats_bytes(server, table):
    gm, ana, ben = await table()
    secret, own = (await uploaded(gm, picture(seed=1)))["path"], (await uploaded(ana, picture(seed=2)))["path"]
    await gm.command("edit", combatant="zzlurker", set={"art": secret})
    await ana.command("edit", combatant="knight", set={"art": own})
    for combatant, patch in ("pike", {"art": own}), ("knight", {"art": own, "armor": None}):
        assert await ana.refusal("command", command="edit", combatant=combatant, set=patch) == "forbidden"
    await send(ana, picture())
    assert await ana.refusal("picture", map=True) == "forbidden"
    await ben.catch_up(ana)
    assert [ben.state["combatants"][id]["art"] for id in ("knight", "zzlurker")] == [own, secret]
    watcher = await server.join(server.made, "spectator")
    await ana.do("history")
    assert not [frame for frame in (*ana.frames, *watcher.frames) if secret[10:42] in frame]
    assert await watcher.refusal("upload", filename="a", size=1, offset=0, data="AA==") == "forbidden"


async def test_limits_are_told_at_the_first_chunk(tmp_path):
    async with Server(tmp_path, upload=2**20, player_upload=15_000, player_pixels=4000) as server:
        made = await server.create(yard())
        gm, ana = await server.join(made), await server.join(made, "ana")
        assert await gm.refusal("upload", filename="a.png", size=2**21, offset=0, data="") == "limit"
        assert gm.why == "a.png has 2 MiB; the limit is 1 MiB."
        await send(ana, picture("JPEG", (80, 80)))
        assert await ana.refusal("picture") == "limit" and "80 × 80 pixels" in ana.why
        await uploaded(ana, picture())
        assert await ana.refusal("upload", filename="a.png", size=9000, offset=0, data="") == "limit"
        assert "A player may upload" in ana.why


async def test_a_cut_off_or_damaged_upload_leaves_nothing(server, table):
    gm, *_ = await table()
    chunk = {"filename": "a.png", "size": len(BIG), "data": base64.b64encode(BIG[:300]).decode()}
    await gm.do("upload", offset=0, **chunk)
    assert await gm.refusal("picture") == "stale"
    await gm.do("upload", offset=0, **chunk)
    assert await gm.refusal("upload", offset=600, **chunk) == "stale"
    assert await gm.refusal("upload", **{**chunk, "offset": 0, "data": "é!"}) == "malformed"
    await send(gm, BIG[:-500], "a.png")
    assert await gm.refusal("picture") == "illegal" and gm.why.startswith("a.png is damaged or cut short")
    assert await stored(server) == 0


async def test_a_dropped_socket_closes_its_file(server, table, monkeypatch):
    files, make = [], tempfile.TemporaryFile
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: files.append(make()) or files[-1])
    gm, *_ = await table()
    await gm.do("upload", filename="a.png", size=9, offset=0, data="AAAA")
    assert not files[0].closed
    gm.socket.transport.abort()
    await eventually(lambda: files[0].closed)


async def test_a_full_store_is_named_and_leaves_nothing(server, table, monkeypatch):
    gm, *_ = await table()
    db, connect = server.store.db, server.store.db.connect
    (pages,) = await db.run(lambda: db.rows(int, "PRAGMA page_count"))
    monkeypatch.setattr(db, "connect", lambda: (connect(), db.change(f"PRAGMA max_page_count = {pages + 100}")))
    await send(gm, BIG)
    assert await gm.refusal("picture") == "limit" and "disk is full" in gm.why
    assert await stored(server) == 0
    await gm.command("say", text="Play goes on")


async def test_a_full_temporary_folder_is_named(table, monkeypatch):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    gm, *_ = await table()
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    await gm.refusal("upload", filename="a.png", size=3, offset=0, data="AAAA")
    assert gm.why == "The server cannot hold a.png: No space left on device."


async def test_a_download_outlasts_the_time_allowed_for_a_handshake(server, table, monkeypatch):
    gm, *_ = await table()
    data = picture(size=(2000, 1500), compress_level=0)  # more than the sockets' buffers hold
    await send(gm, data, chunk=600_000)
    path = (await gm.do("picture"))["path"]
    monkeypatch.setattr("tiltyard_server.net.connection._OPENING_SECONDS", 1)
    (reader, writer), (silent, other) = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(2)]
    writer.write(f"GET {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode())
    assert await silent.read() == b""
    assert (await reader.read()).partition(b"\r\n\r\n")[2] == data
    writer.close(), other.close()
