"""The server taking turns for those on autopilot."""

import asyncio

import pytest
from structlog.testing import capture_logs

from tests.harness import Seeded, Server, eventually
from tests.scenes import LANCE, yard
from tiltyard_client import Client, play_seat
from tiltyard_rules.core import Intent
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.turns import autoplay
from tiltyard_server.failures import Unavailable
from tiltyard_server.game import autopilot

WAIT = {"actor": "knight", "maneuver": "wait"}


def piloted(*ids, seconds=0, **changes):
    """Changes to the yard."""
    sheets = {id: {**sheet, "autopilot": id in ids} for id, sheet in yard()["combatants"].items()}
    return {"combatants": sheets, "autopilot_seconds": seconds, **changes}


def standoff(seconds=0):
    """Two autopilots with a wall between them."""
    sheets = {side: {"side": side, "at": [x, 30], "autopilot": True} for side, x in (("red", 48), ("blue", 52))}
    field = {"walls": [[[50, 0], [50, 60]]]}
    return {"ruleset": "clash", "field": field, "combatants": sheets, "order": [*sheets], "autopilot_seconds": seconds}


def reasons(wire):
    return [event for event in wire.events if event["kind"] == "reason"]


def up(actor):
    return lambda wire: wire.state["turn"]["actor"] == actor


def idle(server):
    """Whether no room has anything to do unasked, now or later."""
    return all(room.alarm._due() is None for room in server.registry.rooms.values())


@pytest.fixture
def waiting(monkeypatch):
    """Tactics that only wait, for tests of whose turn it is."""

    def biding(encounter, one, _):
        return [plan(encounter, Intent(one.id, "wait", reason="biding its time"))]

    monkeypatch.setattr(autoplay, "suggested_plans", biding)


@pytest.fixture
def unhurried(monkeypatch):
    """Every turn waits for its time, as one that rolls a die does."""

    def not_quiet(*_):
        raise autopilot.NotQuiet

    monkeypatch.setattr(autopilot, "play_if_quiet", not_quiet)


async def test_a_table_of_autopilots_fights_to_a_verdict_one_commit_a_turn_with_no_prompt(server, table):
    gm, ana, _ = await table(**piloted("knight", "pike", "zzlurker", dice="table"))
    await gm.until(lambda wire: wire.state["decided"])
    await ana.catch_up(gm)
    assert [event["seq"] for event in reasons(gm)] == list(range(2, gm.seq + 1))
    assert not any('"/prompts/' in frame for frame in gm.frames) and any("faces" in event for event in gm.events)
    assert gm.state["phase"] == "playing" and idle(server) and not reasons(ana)


async def test_the_gm_alone_hears_why(table, waiting):
    gm, ana, ben = await table(**piloted("pike"))
    await ana.do("intent", **WAIT)
    for wire in (gm, ben):
        await wire.until(up("zzlurker"))
    assert [event["text"] for event in reasons(gm)] == ["Autopilot for pike. Wait. Biding its time."]
    assert "iding" not in "".join(ben.frames)


async def test_it_plays_as_if_the_hidden_were_not_there(tmp_path):
    async def first_turn(scenario, folder):
        async with Server(tmp_path / folder) as server:
            made = await server.create(scenario)
            gm, ana = [await server.join(made, seat) for seat in ("gm", "ana")]
            await gm.command("orders", combatant="pike", orders="auto")
            await gm.command("start")
            await ana.until(lambda wire: wire.seq == 3)
            return [event["text"] for event in ana.events]

    ambush, fair = yard(**piloted("knight")), yard(**piloted("knight"), order=["knight", "pike"])
    del fair["combatants"]["zzlurker"]
    assert await first_turn(ambush, "a") == await first_turn(fair, "b")


async def test_a_person_is_still_asked_in_the_middle_of_its_turn(server, table, monkeypatch):
    monkeypatch.setattr(autoplay, "suggested_plans", lambda encounter, *_: [plan(encounter, Intent(**LANCE))])
    gm, _, ben = await table(**piloted("knight", dice="table"))
    await ben.until(lambda wire: wire.prompt)
    assert ben.prompt["question"] == "defense" and idle(server)
    while ben.prompt:
        assert ben.prompt["for"] == "pike"
        await ben.do("answer", prompt=ben.prompt["id"], choice=ben.prompt.get("default", "roll"))
    await gm.catch_up(ben)
    assert len(reasons(gm)) == 1 and gm.state["turn"]["actor"] != "knight"


async def test_it_answers_a_prompt_that_was_open_when_it_was_ticked_but_not_while_paused(server, table):
    gm, ana, _ = await table(dice="table", autopilot_seconds=60)
    await ana.do("intent", **LANCE)
    await gm.command("pause")
    await gm.command("autopilot", combatant="pike")
    assert gm.prompt["for"] == "pike" and idle(server)
    await gm.command("resume")
    await gm.until(lambda wire: wire.prompt["for"] == "knight")
    while gm.prompt:
        assert gm.prompt["for"] == "knight"
        await gm.do("answer", prompt=gm.prompt["id"], faces=[7] * gm.prompt["count"])
    assert any(event.get("roll") == "soak" for event in gm.events)


async def test_a_mount_rolls_by_itself_only_for_an_autopilot(table):
    gm, *_ = await table(**piloted("knight", seconds=60, dice="table"))
    for rides in ("steed", None):
        await gm.command("edit", combatant="knight", set={"rides": rides})
        await gm.command("roll", combatant="steed", dice=1, label="luck")
        assert not gm.prompt
    await gm.command("autopilot", combatant="knight", on=False)
    await gm.command("roll", combatant="steed", dice=1, label="luck")
    assert gm.prompt["for"] == "steed"


async def test_it_holds_after_an_undo_even_across_a_restart_and_undo_leaves_the_tick(server, table, waiting):
    gm, ana, _ = await table(autopilot_seconds=0)
    await ana.do("intent", **WAIT)
    await gm.command("autopilot", combatant="pike")
    await gm.until(up("zzlurker"))
    await gm.command("undo")
    await ana.until(lambda wire: wire.events and wire.events[-1]["kind"] == "undo")
    assert "(pike: wait)" in ana.events[-1]["text"] and "held" not in ana.state
    await gm.command("undo")
    assert gm.state["combatants"]["pike"]["autopilot"] and gm.state["turn"]["actor"] == "knight"
    await gm.do("intent", **WAIT)
    await server.restart()
    gm = await server.join(server.made)
    assert (gm.state["held"], gm.state["phase"], gm.state["turn"]["actor"]) == ("undo", "playing", "pike")
    assert idle(server)
    await gm.command("resume")
    await gm.until(up("zzlurker"))
    assert gm.state["held"] is None and await gm.refusal("command", command="resume") == "illegal"


async def test_the_gm_can_pause_hold_or_simply_act(server, table, waiting, unhurried):
    gm, ana, _ = await table(**piloted("knight", "pike", seconds=60))
    await gm.do("intent", **WAIT)
    assert not idle(server) and await ana.refusal("command", command="hold") == "forbidden"
    await gm.command("hold")
    await gm.command("edit", set={"autopilot_seconds": 0})
    assert gm.state["held"] == "asked" and idle(server)
    await gm.command("pause")
    assert idle(server) and not reasons(gm)
    await gm.command("resume")
    await gm.until(up("zzlurker"))


async def test_talk_does_not_put_off_a_turn_and_a_new_pace_takes_at_once(server, table, waiting, unhurried):
    gm, *_ = await table(**piloted("knight", seconds=60))
    [room] = server.registry.rooms.values()
    await eventually(lambda: room.alarm._tried_early)
    timer = room.alarm._timer
    await gm.command("say", text="Well?")
    assert room.alarm._timer is timer and not timer.cancelled()
    await gm.command("edit", set={"autopilot_seconds": 0.2})
    await gm.until(up("pike"))
    [edit] = [event for event in gm.events if event["kind"] == "edit"]
    assert reasons(gm)[0]["time"] - edit["time"] > 0.19
    assert await gm.refusal("command", command="edit", set={"autopilot_seconds": -1}) == "illegal"


async def test_who_may_tick_whom(table):
    gm, ana, ben = await table(autopilot_seconds=60)
    await ana.command("autopilot", combatant="knight")
    await gm.command("autopilot", side="Rebels")
    assert [id for id, one in gm.state["combatants"].items() if not one["autopilot"]] == ["steed"]
    for wire, fields, code in [
        (ana, {"combatant": "pike"}, "forbidden"),
        (ana, {"combatant": "zzlurker"}, "illegal"),
        (ben, {"side": "rebels"}, "forbidden"),
        (gm, {"side": "elves"}, "illegal"),
        (gm, {}, "malformed"),
        (gm, {"side": "crown", "combatant": "knight"}, "malformed"),
    ]:
        assert await wire.refusal("command", command="autopilot", **fields) == code
    assert [event["text"] for event in ana.events if event["kind"] == "autopilot"] == ["Autopilot now plays Sir Kay."]


async def test_autopilots_alone_pause_at_round_100_and_can_be_sent_on(server, waiting):
    gm = await server.join(await server.create(standoff()))
    await gm.command("start")
    await gm.until(lambda wire: wire.state["phase"] == "paused")
    assert gm.state["round"] == 100 and "only autopilots are left" in gm.events[-1]["text"] and idle(server)
    await gm.command("resume")
    await gm.until(lambda wire: wire.state["round"] == 101)


async def test_it_waits_while_no_one_is_there(server, waiting):
    made = await server.create(standoff(0.01))
    gm = await server.join(made)
    await gm.command("start")
    await gm.socket.close()
    await eventually(lambda: idle(server))
    spectator = await server.join(made, "spectator")
    await spectator.until(lambda wire: wire.seq > wire.welcome["seq"] + 1)


@pytest.mark.parametrize("fault", ["in the tactics", "in what is stored", "past a limit"])
async def test_a_turn_that_fails_is_told_once_and_left_to_the_gm(tmp_path, monkeypatch, fault):
    def suggested_plans(encounter, *_):
        assert fault != "in the tactics"
        intent = Intent(**WAIT, reason="\ud800") if fault == "in what is stored" else Intent(**LANCE)
        return [plan(encounter, intent)]

    monkeypatch.setattr(autoplay, "suggested_plans", suggested_plans)
    async with Server(tmp_path, dice=2) as server:
        gm = await server.join(await server.create(yard(**piloted("knight", "pike"))))
        with capture_logs() as logged:
            await gm.command("start")
            await gm.until(lambda wire: wire.state["held"] == "fault")
        assert [line["log_level"] for line in logged].count("error") == 1
        assert (gm.seq, gm.events[-1]["kind"]) == (2, "autopilot") and idle(server)
        assert ("limits" in gm.events[-1]["text"]) == (fault == "past a limit")
        await gm.do("intent", **WAIT)


async def test_a_turn_that_was_stored_though_the_store_said_not_is_not_taken_again(server, table, waiting, monkeypatch):
    gm, *_ = await table(autopilot_seconds=0)
    append = server.store.append

    async def doubtful(instance, record, *rest):
        landed = await append(instance, record, *rest)
        if landed and not record.seat:
            raise Unavailable("The line dropped.")
        return landed

    monkeypatch.setattr(server.store, "append", doubtful)
    await gm.command("autopilot", combatant="knight")
    await gm.until(up("pike"))
    assert len(reasons(gm)) == 1 and gm.seq == 3 and idle(server)


@pytest.mark.thorough
async def test_two_nodes_take_each_turn_once_even_when_one_is_killed(cluster, tmp_path):
    url = cluster.new_database()
    with Seeded(tmp_path, store=url) as one, Seeded(tmp_path, store=url) as other:
        made = one.create(standoff())
        gms = [await node.join(made) for node in (one, other)]
        await gms[0].command("start")
        await gms[0].until(lambda wire: wire.state["round"] >= 10)
        one.kill()
        await gms[1].until(lambda wire: wire.state["round"] >= 20)
        other.kill()
        await asyncio.to_thread(one.start)
        back = await one.join(made, since=0)
        await back.until(lambda wire: wire.state["round"] >= 30)
    turns = [event["about"][0] for event in reasons(back)]
    assert len(turns) >= 58 and turns == [("red", "blue")[index % 2] for index in range(len(turns))]
    assert [event["seq"] for event in reasons(back)] == list(range(2, back.seq + 1))
    assert all(back.events[: len(gm.events)] == gm.events for gm in gms)
    assert "Traceback" not in one.log.read_text() + other.log.read_text()


async def test_a_bot_leaves_autopilots_to_the_server(server):
    async with Client(
        server.link(await server.create(yard(**piloted("knight", "pike", "zzlurker", seconds=0.01))))
    ) as gm:
        await gm.command("revoke", player="ana")
        await play_seat(gm)
        assert len([event for event in gm.events if event.kind == "reason"]) == gm.seq - 3


async def test_a_fight_tried_alone_begins_and_ends_by_itself(server):
    host = await server.host()
    assert (await host.do("roles", bundled="joust"))["roles"][0][0] == "roland"
    assert await host.refusal("create", scenario=yard(), alone="steed") == "illegal"
    scenario = yard(dice="table", autopilot_seconds=0)
    made, again = [await host.do("create", id="once", scenario=scenario, alone="knight") for _ in range(2)]
    assert made == again and list(made["tokens"]["players"]) == ["you"]
    async with Client(server.link(made, "you")) as you:
        assert you.state.turn.actor == "knight" and "zzlurker" not in you.state.combatants
        await play_seat(you)
        assert you.state.decided and you.events[-1].text.startswith("The encounter is over. Victors")
