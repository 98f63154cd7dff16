"""The `task` command, and the server taking the quiet turns of a journey."""

import asyncio

import pytest

from tests.harness import Seeded
from tests.scenes import LANCE, yard
from tests.server.rooms.test_autopilot import idle, up
from tiltyard_client import Client
from tiltyard_protocol import Task

FAR = {"kind": "go", "to": [190, 50]}
WAIT = {"actor": "pike", "maneuver": "wait"}


def road(**changes):
    """The yard on a field of 200 m, with the knight first and the archer out of the order's way."""
    scenario = yard(field={"width": 200, **changes.pop("field", {})}, autopilot_seconds=60, **changes)
    scenario["combatants"]["pike"] |= {"at": [40, 5], "orders": "auto"}
    scenario["combatants"]["zzlurker"] |= {"at": [60, 55], "autopilot": True, "weapons": [], "conditions": ["dead"]}
    return scenario


@pytest.fixture
async def seats(server):
    async def started(scenario=None):
        server.made = await server.create(scenario or road())
        wires = [await server.join(server.made, seat) for seat in ("gm", "ana", "ben")]
        await wires[0].command("start")
        return wires

    return started


def task_of(wire, id="knight"):
    return wire.state["combatants"][id]["task"]


def told(wire):
    return [(event["why"], event["text"]) for event in wire.events if event["kind"] == "task"]


def ridden(wire):
    return [event["path"] for event in wire.events if event["kind"] == "move" and event["actor"] == "knight"]


async def others_wait(gm):
    """Until the knight's turn is Ana's again."""
    while True:
        await gm.until(lambda wire: up("pike")(wire) or not task_of(wire))
        if up("knight")(gm):
            return
        await gm.do("intent", **WAIT)


@pytest.mark.parametrize("wall", [[], [[[100, 8], [100, 60]]]])
async def test_what_was_foreseen_is_what_is_ridden_and_only_its_side_knows_why(seats, wall):
    gm, ana, ben = await seats(road(field={"walls": wall}))
    foreseen = await ana.do("journey", actor="knight", task=FAR)
    await ana.command("task", combatant="knight", task=foreseen["task"])
    await gm.catch_up(ana)
    await others_wait(gm)
    for wire in (ana, ben):
        await wire.catch_up(gm)
    assert len(foreseen["turns"]) >= 4 and ridden(ben) == [turn["path"] for turn in foreseen["turns"]]
    assert ana.state["combatants"]["knight"]["at"] == [190, 50]
    assert told(ana) == [("given", "Sir Kay will go to (190, 50)."), ("arrived", "Sir Kay has arrived.")]
    assert not told(ben) and "task" not in ben.state["combatants"]["knight"] and "route" not in "".join(ben.frames)


async def test_lining_up_ends_with_the_charge_on_and_never_attacks(seats):
    scenario = road()
    scenario["combatants"]["pike"]["at"] = [150, 10]
    gm, ana, _ = await seats(scenario)
    await gm.command("task", combatant="knight", task={"kind": " Line Up ", "who": "Pike"})
    await others_wait(gm)
    assert told(gm)[-1] == ("lined_up", "Sir Kay can now charge pike.")
    assert len(ridden(gm)) == 2 and not any(event["kind"] == "attack" for event in gm.events)
    await ana.do("intent", **LANCE)


async def test_a_turn_that_is_not_quiet_is_handed_back_with_what_lies_ahead(seats):
    gm, *_ = await seats(road(field={"fences": [[[80, 0], [80, 60]]]}))
    foreseen = await gm.do("journey", actor="knight", task=FAR)
    assert [turn["risk"] for turn in foreseen["turns"]] == [None, "A fence", None, None]
    await gm.command("task", combatant="knight", task=FAR)
    await others_wait(gm)
    assert told(gm)[-1] == ("risk", "Sir Kay must decide how to go on. Ahead: A fence.") and len(ridden(gm)) == 1


async def test_a_way_that_has_been_barred_is_not_changed_unasked(seats):
    gm, *_ = await seats()
    await gm.command("task", combatant="knight", task=FAR)
    await gm.until(up("pike"))
    await gm.command("edit", combatant="pike", set={"at": task_of(gm)["route"][0][-1]})
    await others_wait(gm)
    assert told(gm)[-1] == ("barred", "Sir Kay cannot ride on. pike stands in the way of Sir Kay.")


@pytest.mark.parametrize("target", ["knight", "steed"])
async def test_an_attack_ends_the_ride_even_one_that_waited_for_an_answer(seats, target):
    scenario = road(dice="table")
    scenario["combatants"]["pike"] |= {"weapons": ["long_bow"], "traits": {"archery": 3}}
    gm, *_ = await seats(scenario)
    await gm.command("task", combatant="knight", task=FAR)
    await gm.until(up("pike"))
    await gm.do("intent", actor="pike", maneuver="shoot", target=target)
    assert gm.prompt
    while gm.prompt:
        await gm.do(**await gm.next_request())
    assert told(gm)[-1] == ("attacked", "Sir Kay has been attacked, and rides on no farther.") and not task_of(gm)


async def test_an_enemy_who_comes_into_view_ends_the_ride(seats):
    gm, *_ = await seats()
    await gm.command("task", combatant="knight", task=FAR)
    await gm.until(up("pike"))
    await gm.command("edit", combatant="zzlurker", set={"conditions": []})
    assert task_of(gm)
    await gm.command("edit", combatant="zzlurker", set={"hidden": False})
    assert told(gm)[-1] == ("sighted", "Zzlurker has come into view, so Sir Kay rides on no farther.")


async def test_a_control_roll_is_quiet_and_the_reins_can_be_taken_while_it_waits(server, seats):
    scenario = road(dice="table")
    scenario["combatants"]["knight"]["traits"]["ride"] = 1
    scenario["combatants"]["steed"]["conditions"] = ["spooked"]
    _, ana, _ = await seats(scenario)
    await ana.command("task", combatant="knight", task=FAR)
    await ana.until(lambda wire: wire.prompt)
    assert ana.prompt["roll"] == "control"
    await ana.command("task", combatant="knight", task=None)
    await ana.do("answer", prompt=ana.prompt["id"], faces=[10] * ana.prompt["count"])
    assert len(ridden(ana)) == 1 and task_of(ana) is None and idle(server)


async def test_an_undo_holds_the_ride_across_a_restart_until_the_gm_or_a_new_order_lets_it_go(server, seats):
    gm, *_ = await seats()
    await gm.command("task", combatant="knight", task=FAR)
    await gm.until(up("pike"))
    await gm.command("undo")
    await server.restart()
    gm = await server.join(server.made)
    assert (gm.state["held"], task_of(gm)["to"], up("knight")(gm)) == ("undo", [190, 50], True) and idle(server)
    await gm.command("resume")
    await gm.until(up("pike"))
    await gm.command("undo")
    await gm.command("task", combatant="knight", task={"kind": "go", "to": [150, 50]})
    await gm.until(up("pike"))
    await gm.command("undo")
    await gm.do("intent", actor="knight", maneuver="wait")
    assert task_of(gm) is None


async def test_an_undo_leaves_a_task_that_was_given_since_and_brings_back_one_that_it_dropped(seats):
    gm, *_ = await seats()
    await gm.command("skip")
    await gm.command("task", combatant="pike", task={"kind": "hold"})
    await gm.command("undo")
    assert task_of(gm, "pike")["to"] == [40, 5]
    await gm.command("pause")
    await gm.command("task", combatant="knight", task={"kind": "line_up", "who": "pike"})
    await gm.command("edit", combatant="pike", set={"conditions": ["dead"]})
    assert told(gm)[-1] == ("dropped", "Sir Kay drops the task to line up: pike is out of the fight.")
    await gm.command("undo")
    assert task_of(gm)["who"] == "pike"


async def test_bad_tasks_are_refused_with_their_cause(server, seats):
    gm, ana, _ = await seats()
    unseen = "the one whom it names is not on the field, or Sir Kay cannot see them"
    for task, why in [
        ({"kind": "dance"}, "task.kind: unknown kind of task 'dance'; choose from attack, hold, guard,"),
        ({}, "task.kind: is missing"),
        ({"kind": "guard"}, "task.who: is missing; name someone"),
        ({"kind": "guard", "who": "nobody"}, unseen),
        ({"kind": "line_up", "who": "zzlurker"}, unseen),
        ({"kind": "guard", "who": "pike"}, "pike is an enemy of Sir Kay"),
        ({"kind": "line_up", "who": "steed"}, "steed is no enemy of Sir Kay"),
        ({"kind": "go", "to": [500, 5]}, "[500, 5] is off the field, which is 200 by 60 m"),
        ({"kind": "go", "to": "north"}, "task.to: must be a place"),
        ({"kind": "patrol", "points": [[5, 5]]}, "task.points: needs at least two places"),
        ({"kind": "flee", "to": [5, 5]}, "task.to: has no meaning in a task to flee"),
    ]:
        assert await ana.refusal("command", command="task", combatant="knight", task=task) == "illegal"
        assert why in ana.why
    for wire, fields, code in [
        (ana, {"combatant": "pike"}, "forbidden"),
        (ana, {"combatants": ["knight", "pike"]}, "forbidden"),
        (ana, {"combatant": "knight", "turn": 99}, "stale"),
        (gm, {"combatant": "steed"}, "illegal"),
        (gm, {}, "malformed"),
    ]:
        assert await wire.refusal("command", command="task", task={"kind": "flee"}, **fields) == code
    assert gm.seq == 1


async def test_the_python_client_gives_several_a_task_at_once(server):
    async with Client(server.link(await server.create(yard()))) as gm:
        await gm.command("task", combatants=["pike", "zzlurker"], task={"kind": "hold"})
        assert gm.state.combatants["pike"].task == Task("hold", to=(40, 30))
        assert gm.events[-1].text == "pike and Zzlurker will hold a post."


@pytest.mark.thorough
async def test_two_nodes_ride_each_turn_once_even_when_one_is_killed(cluster, tmp_path):
    url = cluster.new_database()
    scenario = road(field={"width": 1500}) | {"autopilot_seconds": 0}
    scenario["combatants"]["pike"]["task"] = {"kind": "go", "to": [700, 5]}
    with Seeded(tmp_path, store=url) as one, Seeded(tmp_path, store=url) as other:
        made = await asyncio.to_thread(one.create, scenario)
        gms = [await node.join(made) for node in (one, other)]
        foreseen = await gms[0].do("journey", actor="knight", task={"kind": "go", "to": [1000, 30]})
        await gms[0].command("task", combatant="knight", task=foreseen["task"])
        await gms[0].command("start")
        await gms[0].until(lambda wire: wire.state["round"] >= 8)
        one.kill()
        await gms[1].until(lambda wire: "arrived" in dict(told(wire)))
    assert ridden(gms[1]) == [turn["path"] for turn in foreseen["turns"]]
    assert "Traceback" not in one.log.read_text() + other.log.read_text()
