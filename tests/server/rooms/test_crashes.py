import asyncio
import contextlib
import random
import resource
import signal
import sqlite3
import sys

import psutil
import pytest

from tests.harness import Server, eventually, gone
from tests.scenes import LANCE, yard
from tiltyard_client import Client
from tiltyard_server.failures import Unavailable


@pytest.mark.parametrize("scenario", ["ford", "joust"])
async def test_a_fight_restored_after_every_request_ends_as_its_uninterrupted_twin(tmp_path, scenario):
    async def fight(folder, restarts):
        async with Server(folder, seed=3) as server:
            made = await server.create(scenario)
            gm = await server.join(made)
            await gm.command("edit", set={"prompt_seconds": 0})
            await gm.command("start")
            while not gm.state["decided"]:
                if restarts:
                    await server.restart()
                    gm = await server.join(made, since=gm.seq)
                await gm.do(**await gm.next_request())
            return gm.state, [event["text"] for event in (await gm.do("history", limit=1000))["events"]]

    assert await fight(tmp_path / "restored", True) == await fight(tmp_path / "twin", False)


async def test_a_half_resolved_charge_resumes_at_the_same_prompt_after_a_kill(process):
    made = process.create(yard(dice="table"))
    gm = await process.join(made)
    await gm.command("start")
    await gm.do("intent", **LANCE)
    await gm.do("answer", prompt="p1", choice="none")
    await gm.do("answer", prompt="p2", faces=[10] * 6)
    await gm.do("preview", actor="pike", maneuver="wait")
    workers = psutil.Process(process.process.pid).children()
    process.kill()
    process.start()
    back = await process.join(made)
    assert back.state == gm.state and back.prompt["roll"] == "damage"
    await back.do("answer", prompt="p3", faces=[2] * back.prompt["count"])
    assert [event["kind"] for event in back.events].count("hit") == 1
    assert workers and await eventually(lambda: all(gone(worker) for worker in workers))


@pytest.mark.thorough
async def test_kills_under_load_lose_nothing_and_repeat_nothing(process):
    made, dice, said = process.create(yard()), random.Random(1), {"gm": [], "ana": [], "ben": []}

    async def chatter(seat):
        async with Client(process.link(made, seat)) as client:
            while not stop.is_set():
                await client.command("say", text=(line := str(len(said[seat]))))
                said[seat].append(line)
            return client

    stop = asyncio.Event()
    talkers = asyncio.gather(*map(chatter, said))
    for _ in range(4):
        goal = len(said["ana"]) + dice.randint(5, 30)
        await eventually(lambda goal=goal: len(said["ana"]) > goal and all(said.values()))
        process.kill()
        await asyncio.to_thread(process.start)
    stop.set()
    await talkers
    gm, events, more = await process.join(made), [], True
    while more:
        page = await gm.do("history", limit=1000, **({"before": events[0]["id"]} if events else {}))
        events, more = page["events"] + events, page["more"]
    assert {seat: [event["line"] for event in events if (event["player"] or "gm") == seat] for seat in said} == said


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's file size, as only Linux can")
async def test_a_full_disk_gives_unavailable_and_no_false_ack(process):
    made = process.create(yard())
    gm, acked = await process.join(made), []
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, (400_000, resource.RLIM_INFINITY))
    while (reply := await gm.ask("command", command="say", text=(line := f"{len(acked)} {'z' * 1900}")))[
        "type"
    ] == "ack":
        acked.append(line)
    assert reply["code"] == "unavailable" and acked and gm.seq == len(acked)
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await gm.do("command", id=reply["id"], command="say", text=line)
    process.kill()
    process.start()
    assert [event["line"] for event in (await process.join(made, since=0)).events] == [*acked, line][-gm.seq :]


async def test_a_commit_that_landed_though_it_seemed_to_fail_is_found_again(server, table, monkeypatch):
    _, ana, ben = await table()
    append = server.store.append

    async def lands_but_fails(*arguments):
        await append(*arguments)
        raise Unavailable("the answer was lost")

    with monkeypatch.context() as patch:
        patch.setattr(server.store, "append", lands_but_fails)
        assert await ana.refusal("intent", id="charge", **LANCE) == "unavailable"
    assert (await ana.ask("intent", id="charge", **LANCE))["seq"] == 2 == ana.seq
    await ben.until(lambda _: ben.prompt)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_ctrl_c_and_sigterm_close_cleanly(process, stop):
    gm = await process.join(process.create(yard()))
    await gm.do("preview", **LANCE)
    process.process.send_signal(stop)
    assert await gm.close_code() == 1001
    assert await asyncio.to_thread(process.process.wait) == 0
    assert "Traceback" not in process.log.read_text() and "Warning" not in process.log.read_text()
    with contextlib.closing(sqlite3.connect(process.folder / "data" / "tiltyard.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
