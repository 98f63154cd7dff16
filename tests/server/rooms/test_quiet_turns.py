"""An autopilot's turn that rolls no die takes no time."""

from tests.harness import eventually
from tests.server.rooms.test_autopilot import WAIT, idle, piloted, reasons, standoff, up, waiting

__all__ = ["waiting"]


async def test_a_run_of_quiet_turns_is_taken_at_once_and_marked_for_the_log(table, waiting):
    _, ana, _ = await table(**piloted("pike", "zzlurker", seconds=60))
    await ana.do("intent", **WAIT)
    await ana.until(lambda wire: wire.state["round"] == 2)
    waits = [(event["text"], event.get("quiet")) for event in ana.events if event["kind"] == "wait"]
    assert waits == [("Sir Kay waits.", None), ("pike waits.", True)] and up("knight")(ana)


async def test_a_table_with_only_quiet_turns_left_takes_its_time_over_each_round(server, waiting):
    gm = await server.join(await server.create(standoff(60)))
    await gm.command("start")
    await gm.until(lambda wire: wire.state["round"] == 2)
    [room] = server.registry.rooms.values()
    due = room.alarm._due()
    assert (due.seconds, due.early, len(reasons(gm))) == (60, None, 2) and not idle(server)


async def test_a_turn_that_would_roll_waits_for_its_time_and_has_drawn_no_die(server, table):
    dice = server.site.dice.getstate()
    gm, *_ = await table(**piloted("knight", "pike", seconds=60))
    [room] = server.registry.rooms.values()
    await eventually(lambda: room.alarm._tried_early)
    assert room.seq == gm.seq == 1 and server.site.dice.getstate() == dice
