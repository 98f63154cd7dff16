import asyncio
import contextlib

import pytest

from tests.e2e.network import Network
from tests.harness import TILTYARD, eventually, free_port
from tests.scenes import LANCE, yard
from tiltyard_client import Client, Closed, Refused, play_seat


async def test_a_refusal_raises_with_its_code(server):
    async with Client(server.link(await server.create(yard()), "ana")) as ana:
        assert (ana.role, ana.player, ana.state.combatants["knight"].at) == ("player", "ana", (10, 30))
        for fields, code in (
            ({"command": "start"}, "forbidden"),
            ({"command": "say", "text": "z" * 3_000_000}, "limit"),
        ):
            with pytest.raises(Refused) as refusal:
                await ana.request("command", **fields)
            assert refusal.value.code == code


async def test_a_request_whose_ack_is_lost_is_sent_again_and_acts_once(server, monkeypatch):
    made, append = await server.create(yard()), server.store.append

    async def then_the_wifi_drops(*arguments):
        for connection in server.registry.connections:
            connection.socket.transport.abort()
        return await append(*arguments)

    async with Client(server.link(made)) as gm:
        await gm.command("start")
        with monkeypatch.context() as patch:
            patch.setattr(server.store, "append", lambda *a: patch.undo() or then_the_wifi_drops(*a))
            await gm.command("skip")
        assert gm.state.turn.actor == "pike" and [event.kind for event in gm.events] == ["phase", "round", "skip"]


async def test_it_resumes_after_a_restart_with_the_events_that_it_missed(server):
    made, heard = await server.create(yard()), []
    async with Client(server.link(made, "ben"), on_event=heard.append) as ben:
        await server.restart()
        gm = await server.join(made)
        await gm.command("start")
        await gm.do("intent", **LANCE)
        state = await ben.until(lambda state: state.prompts)
        assert state.prompts["p1"].for_ == "pike" and [event.id for event in heard] == [
            event["id"] for event in gm.events
        ]


async def test_a_revoked_or_wrong_link_ends_it_for_good(server):
    made = await server.create(yard())
    async with Client(server.link(made, "ana")) as ana:
        await (await server.join(made)).command("revoke", player="ana")
        with pytest.raises(Closed, match="revoked") as closed:
            await ana.command("say", text="Hello?")
        assert closed.value.code == 4401
    with pytest.raises(Closed, match="wrong"):
        async with Client(server.link(made, "ana")):
            pass


@pytest.mark.parametrize("scenario", ["ford", "joust", "skirmish"])
async def test_bots_fight_to_a_win_and_each_ones_patched_state_equals_a_fresh_snapshot(server, scenario):
    made = await server.create(scenario)
    seats = ["gm", *made["tokens"]["players"]]
    async with contextlib.AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(server.link(made, seat))) for seat in seats]
        await asyncio.gather(*map(play_seat, clients))
    assert clients[0].state.victor
    assert [client.document for client in clients] == [(await server.join(made, seat)).state for seat in seats]


async def test_the_bot_command_plays_only_its_own_seat_and_rolls_table_dice(server, table):
    gm, *_ = await table(dice="table")
    await gm.command("orders", combatant="pike", orders="auto")
    bot = await asyncio.create_subprocess_exec(
        TILTYARD, "bot", server.link(server.made, "ana"), stdout=asyncio.subprocess.PIPE
    )
    await gm.until(lambda _: any(event["kind"] == "roll" for event in gm.events))
    await gm.command("end")
    await eventually(lambda: bot.returncode is not None)
    assert bot.returncode == 0 and b"Sir Kay rolls attack" in await bot.stdout.read()


async def test_a_proxy_in_the_environment_is_not_used_for_this_computer(server, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{free_port()}")
    async with Client(server.link(await server.create(yard()))) as gm:
        assert gm.role == "gm"


async def test_a_welcome_that_outlasts_a_ping_on_a_slow_link_arrives_in_the_end(server, monkeypatch):
    monkeypatch.setattr("tiltyard_client.client._PING_SECONDS", 0.05)
    crowd = {"levy": {"like": "levy", "side": "a", "at": [50, 30], "count": 100}}
    made = await server.create({"ruleset": "scarterra", "combatants": crowd})
    async with Network(server) as network:
        network.bytes_a_second = 200_000
        async with Client(network.link(made)) as gm:
            assert len(gm.state.combatants) == 100


@pytest.mark.parametrize("seat", ["gm", "ana"])
async def test_a_bot_opens_the_door_that_is_in_its_way(server, seat):
    field = {"width": 40, "height": 20, "walls": [[[20, 0], [20, 20]]], "doors": [{"points": [[20, 9], [20, 11]]}]}
    comer = {"like": "man_at_arms", "side": "a", "at": [16, 10], **({"player": "ana"} if seat == "ana" else {})}
    keeper = {"like": "levy", "side": "b", "at": [30, 10], "autopilot": True, "task": {"kind": "hold"}}
    scenario = {"ruleset": "clash", "edition": 2, "autopilot_seconds": 0, "field": field}
    made = await server.create(scenario | {"combatants": {"comer": comer, "keeper": keeper}})
    async with contextlib.AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(server.link(made, one))) for one in {"gm", seat}]
        await asyncio.gather(*[play_seat(client, most_rounds=3) for client in clients])
    assert clients[0].document["field"]["doors"][0]["open"]
