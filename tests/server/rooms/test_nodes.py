"""Two `tiltyard serve` processes on one PostgreSQL."""

import asyncio
import json
import urllib.error
import urllib.request

import pytest

from tests.harness import Seeded, Wire, tiltyard
from tests.postgres import PASSWORD
from tests.scenes import LANCE, yard
from tiltyard_client import Client


@pytest.fixture(scope="module")
def nodes(cluster, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("nodes"), cluster.new_database()
    flags = ("--log-json", "--log-level", "debug", "--no-links")
    with Seeded(folder, *flags, store=url) as one, Seeded(folder, *flags, store=url) as other:
        yield one, other
    assert PASSWORD not in one.log.read_text() + other.log.read_text()


async def started(nodes, **changes):
    made = nodes[0].create(yard(**changes))
    gms = [await node.join(made) for node in nodes]
    await gms[0].command("start")
    return made, gms


async def test_each_race_has_one_winner_and_both_nodes_show_the_same(nodes):
    _, gms = await started(nodes)
    for turn in range(1, 31):
        wait = {"actor": ["knight", "pike", "zzlurker"][(turn - 1) % 3], "maneuver": "wait", "turn": turn}
        replies = await asyncio.gather(*(gm.ask("intent", **wait) for gm in gms))
        assert sorted(reply.get("code", "ack") for reply in replies) == ["ack", "stale"]
        assert gms[0].state == gms[1].state
    assert gms[0].events == gms[1].events


async def test_one_request_sent_to_both_nodes_acts_once(nodes):
    _, gms = await started(nodes)
    for number in range(20):
        first, second = await asyncio.gather(*(gm.ask("command", id=str(number), command="skip") for gm in gms))
        assert first == second == {"type": "ack", "id": str(number), "seq": number + 2}


async def test_a_prompts_timer_fires_once(nodes):
    _, gms = await started(nodes, prompt_seconds=0.3, dice="table")
    await gms[1].do("intent", **LANCE)
    for gm in gms:
        await gm.until(lambda wire: wire.prompt and wire.prompt["kind"] == "roll")
    for gm in gms:
        await gm.command("say", text="Once?")
        assert [event["kind"] for event in gm.events].count("timeout") == 1


async def test_presence_the_writer_seat_codes_revoking_and_deleting_hold_across_nodes(nodes):
    made = nodes[0].create(yard())
    first, second = [await node.join(made, writer=True) for node in nodes]
    code = (await first.do("code", player="ana"))["code"]
    tries = await asyncio.gather(*(Wire.open(node.port, f"/ws/{made['encounter']}", token=code) for node in nodes))
    assert sorted(wire.welcome["type"] for wire in tries) == ["error", "welcome"]
    ben = await nodes[1].join(made, "ben")
    for gm in (first, second):
        await gm.until(
            lambda wire: wire.presence and (wire.presence["gm"], wire.presence["players"]) == (2, {"ana": 1, "ben": 1})
        )
        await gm.until(lambda wire: wire.presence["writer"] == first.welcome["connection"])
    await first.command("revoke", player="ben")
    assert await ben.close_code() == 4401
    await first.socket.close()
    await second.until(lambda wire: wire.presence["writer"] == second.welcome["connection"])
    nodes[0].run("delete", made["encounter"])
    assert await second.close_code() == 4404


async def test_a_killed_nodes_clients_carry_on_at_another_and_its_presence_expires(nodes):
    made, gms = await started(nodes)
    ana = await nodes[0].join(made, "ana")
    await gms[1].until(lambda wire: wire.presence and wire.presence["players"] == {"ana": 1})
    ack = await ana.ask("intent", id="charge", **LANCE)
    nodes[0].kill()
    await asyncio.to_thread(nodes[0].start)
    await gms[1].until(lambda wire: wire.presence["players"] == {})
    moved = await nodes[1].join(made, "ana", since=ana.seq)
    assert moved.state == ana.state and await moved.ask("intent", id="charge", **LANCE) == ack
    await gms[1].do("answer", prompt="p1", choice="dodge")


async def test_play_resumes_by_itself_after_the_database_restarts(nodes, cluster):
    made, gms = await started(nodes)
    async with Client(nodes[0].link(made, "ana")) as ana:
        cluster.stop()
        try:
            charge = asyncio.create_task(ana.request("intent", **LANCE))
            assert await gms[1].refusal("command", id="hello", command="say", text="Hello?") == "unavailable"
            with pytest.raises(urllib.error.HTTPError, match="503"):
                urllib.request.urlopen(f"{nodes[0].url}/health")
        finally:
            await asyncio.to_thread(cluster.start)
        await charge
    await gms[1].until(lambda wire: wire.prompt)
    assert urllib.request.urlopen(f"{nodes[0].url}/health").status == 200
    logged = [json.loads(line) for line in nodes[1].log.read_text().splitlines() if line.startswith("{")]
    assert any((line.get("encounter"), line.get("request")) == (made["encounter"], "hello") for line in logged)


@pytest.mark.thorough
@pytest.mark.parametrize("password", ["wrong-horse", "wrong%zzhorse", "wrong@horse", "wrong/horse", "wrong horse"])
def test_a_password_is_never_printed(cluster, password):
    done = tiltyard("list", "--store", cluster.url("postgres").replace(PASSWORD, password))
    assert done.returncode == 1 and "horse" not in done.stderr and "wrong" not in done.stderr
    assert len(done.stderr.splitlines()) == 1
