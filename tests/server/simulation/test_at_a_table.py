"""A simulation asked for over the socket."""

import json
import os

from tests.harness import Server, eventually, tiltyard, workers_of
from tests.scenes import LANCE, yard


def simulators():
    return workers_of(None, lambda one: one.nice() > os.nice(0) + 10)


async def under_way(gm):
    id = await gm.send("simulate", runs=10_000)
    await gm.until(lambda wire: json.loads(wire.frames[-1]).get("id") == id)
    assert json.loads(gm.frames[-1])["type"] == "simulating"
    return id


async def test_the_gm_alone_gets_what_the_command_would_print(server, tmp_path):
    made = await server.create(yard())
    gm, ana, spectator = [await server.join(made, seat) for seat in ("gm", "ana", "spectator")]
    assert [await one.refusal("simulate") for one in (ana, spectator)] == ["forbidden"] * 2
    assert [await gm.refusal("simulate", runs=runs) for runs in (0, 10_001, 1.5)] == ["limit", "limit", "malformed"]
    result = await gm.do("simulate", runs=2, seed=5)
    (tmp_path / "yard.json").write_text(json.dumps(yard()))
    printed = tiltyard("simulate", tmp_path / "yard.json", "--runs", 2, "--seed", 5, "--json", "--cores", 1).stdout
    assert result == {**json.loads(printed), "stopped": None}
    await ana.do("describe")
    assert gm.seq == 0 and not any("simulating" in frame for frame in ana.frames)


async def test_it_starts_from_the_present_position_even_within_a_maneuver(table):
    gm, *_ = await table(dice="table")
    await gm.command("remove", combatant="zzlurker")
    await gm.do("intent", **LANCE)
    await gm.do("answer", prompt="p1", choice="none")
    for _ in ("attack", "damage"):
        await gm.do("answer", prompt=gm.prompt["id"], faces=[10] * gm.prompt["count"])
    assert gm.prompt and not gm.state["decided"]
    result = await gm.do("simulate", runs=3, seed=1)
    assert (result["wins"], result["rounds"]) == ({"crown": 1, "rebels": 0}, 1)


async def test_it_stops_by_itself_once_it_is_sure_enough(table):
    gm, *_ = await table()
    result = await gm.do("simulate", runs=10_000, within=0.3)
    assert result["stopped"] == "sure" and result["runs"] < 20
    assert all(most - least <= 0.6 for least, most in result["margins"].values())
    assert [await gm.refusal("simulate", within=within) for within in (0, 5)] == ["malformed"] * 2


async def test_play_goes_on_beside_it_until_it_is_stopped_or_its_socket_is_lost(table):
    gm, ana, _ = await table()
    id = await under_way(gm)
    assert simulators() and await ana.refusal("simulate", stop=True) == "forbidden"
    await gm.command("skip")
    await gm.send("simulate", stop=True)
    result = (await gm.reply(id))["result"]
    assert result["stopped"] == "asked" and 0 < result["runs"] < 10_000 and not simulators()
    await gm.send("simulate", runs=10_000)
    await eventually(simulators)
    gm.socket.transport.abort()
    await eventually(lambda: not simulators())


async def test_a_table_has_one_and_a_server_so_many(tmp_path):
    async with Server(tmp_path, simulations=1) as server:
        gm, other = [await server.join(await server.create(yard())) for _ in range(2)]
        first = await gm.send("simulate", runs=10_000)
        await gm.send("simulate", runs=10_000)
        assert (await gm.reply(first))["result"]["stopped"] == "asked"
        await eventually(simulators)
        assert await other.refusal("simulate") == "limit"
    assert not simulators()


async def test_it_is_bounded_in_time(tmp_path):
    async with Server(tmp_path, simulation_seconds=0.01) as server:
        gm = await server.join(await server.create(yard()))
        assert (await gm.do("simulate", runs=10_000))["stopped"] == "time"
