"""Goals at the table: what each seat is told, and what edits, undo and the next fight make of them."""

import pytest

from tests.scenes import yard

GATE = {"label": "Gate", "points": [[12, 26], [20, 26], [20, 34], [12, 34]]}
CAMP = {"label": "Camp", "points": [[24, 26], [28, 26], [28, 34], [24, 34]]}
FIELD = {"areas": [GATE, CAMP]}
BLANK = {"who": None, "area": None, "rounds": None}
ESCAPE = BLANK | {"side": "crown", "kind": "reach", "who": "knight", "area": "Gate"}
HOLD = BLANK | {"side": "rebels", "kind": "hold", "rounds": 2}
SNEAK = BLANK | {"side": "rebels", "kind": "reach", "who": "zzlurker", "area": "Camp"}
RIDE = {"actor": "knight", "maneuver": "move", "path": [[15, 30]]}


def verdict(wire):
    return wire.state["decided"], wire.state["victor"], wire.state["goals_met"]


def said(wire, kind):
    return [event["text"] for event in wire.events if event["kind"] == kind]


async def test_a_goal_met_is_announced_stored_recapped_and_taken_back(server, table):
    gm, ana, _ = await table(field=FIELD, goals=[HOLD, ESCAPE])
    await gm.command("edit", combatant="knight", set={"side": "Crown"})
    await ana.do("intent", **RIDE)
    assert (ana.state["goals"], verdict(ana)) == ([HOLD, ESCAPE], (True, "crown", [1]))
    won = ana.events[-1]
    assert (won["text"], won["side"]) == ("Victory for Crown. Sir Kay has reached Gate.", "crown")
    assert won["goals"] == [ESCAPE]
    await server.restart()
    gm = await server.join(server.made)
    assert (gm.state["goals"], verdict(gm)) == ([HOLD, ESCAPE], (True, "crown", [1]))
    await gm.command("end")
    assert "Victors: Crown. Goal: Sir Kay has reached Gate. Fallen" in gm.events[-1]["text"]
    host = await server.host()
    exported = await server.join(await host.do("create", **await host.do("export", encounter=server.made["encounter"])))
    assert (exported.state["goals"], verdict(exported)) == ([HOLD, ESCAPE], (True, "crown", [1]))
    copy = await server.join(await host.do("copy", encounter=server.made["encounter"], now=True))
    assert (copy.state["goals"], verdict(copy)) == ([HOLD, ESCAPE], (False, None, []))
    await gm.command("undo")
    await gm.command("undo")
    assert verdict(gm) == (False, None, [])


async def test_a_hold_is_met_by_skipped_turns_too_and_play_is_open_again_once_it_is_removed(table):
    gm, ana, _ = await table(goals=[HOLD])
    for _ in range(6):
        assert not gm.state["decided"]
        await gm.command("skip")
    await ana.catch_up(gm)
    assert said(ana, "victory") == ["Victory for rebels. The side has held out through round 2."]
    await gm.command("edit", set={"goals": [HOLD | {"rounds": 4}]})
    await ana.catch_up(gm)
    assert verdict(ana) == verdict(gm) == (False, None, [])
    assert said(ana, "edit") == [
        "The GM changes the encounter: goals. The goals are now: rebels to hold out through round 4."
    ]


async def test_one_who_withdraws_in_plain_view_yields_and_one_whom_no_enemy_sees_escapes(table):
    gm, *_ = await table(field=FIELD, goals=[ESCAPE])
    await gm.command("skip")
    await gm.do("intent", actor="pike", maneuver="withdraw")
    await gm.command("skip")
    await gm.do("intent", actor="knight", maneuver="withdraw")
    assert said(gm, "withdraw") == ["pike yields, and is a prisoner.", "Sir Kay withdraws from the fight, and escapes."]
    await gm.command("end")
    assert "Victors: rebels. Fallen: no one. Yielded: pike. Escaped: Sir Kay." in gm.events[-1]["text"]


async def test_the_goal_of_someone_hidden_is_set_met_and_dropped_unknown_to_the_other_side(table):
    gm, ana, ben = await table(field=FIELD)
    await gm.command("edit", set={"goals": [SNEAK]})
    for _ in range(3):
        await gm.command("skip")
    await ben.catch_up(gm)
    assert verdict(ben) == verdict(gm) == (True, "rebels", [0])
    await gm.command("remove", combatant="zzlurker")
    await gm.command("undo")
    await ana.catch_up(gm)
    assert (ana.state["goals"], verdict(ana)) == ([], (False, None, []))
    assert {event["kind"] for event in ana.events} == {"phase", "round", "skip"}
    await gm.command("edit", combatant="zzlurker", set={"hidden": False})
    await ana.catch_up(gm)
    assert said(ana, "victory") == ["Victory for rebels. Zzlurker has reached Camp."]


async def test_a_goal_that_only_someone_hidden_stands_in_the_way_of_looks_met_until_they_appear(table):
    gm, ana, ben = await table(field=FIELD, goals=[SNEAK | {"who": None, "area": "Gate"}])
    await gm.command("edit", combatant="pike", set={"at": [16, 27]})
    for _ in range(2):
        await gm.command("skip")
    await ana.catch_up(gm)
    await ben.catch_up(gm)
    assert (verdict(ana), len(said(ana, "victory"))) == ((True, "rebels", [0]), 1)
    assert (verdict(ben), verdict(gm), said(ben, "victory")) == ((False, None, []), (False, None, []), [])
    await gm.command("edit", combatant="zzlurker", set={"hidden": False})
    await ana.catch_up(gm)
    assert verdict(ana) == (False, None, [])


@pytest.mark.parametrize(
    ("edit", "changed"),
    [
        ({"set": {"field": {"areas": [CAMP, GATE | {"label": "Postern"}]}}}, {"area": "Postern"}),
        ({"set": {"field": {"areas": [GATE | {"label": "GATE"}]}}}, {"area": "GATE"}),
        ({"combatant": "knight", "set": {"side": "King"}}, {"side": "king"}),
    ],
)
async def test_a_goal_follows_what_is_renamed_and_stays_met(table, edit, changed):
    gm, *_ = await table(field=FIELD, goals=[ESCAPE])
    await gm.do("intent", **RIDE)
    await gm.command("edit", **edit)
    assert (gm.state["goals"], gm.state["goals_met"]) == ([ESCAPE | changed], [0])


@pytest.mark.parametrize(
    "command",
    [
        {"command": "edit", "set": {"field": {"areas": [CAMP]}}},
        {"command": "map", "field": {"areas": []}},
        {"command": "remove", "combatant": "knight"},
        {"command": "edit", "combatant": "knight", "set": {"side": "rebels"}},
    ],
)
async def test_a_goal_is_dropped_with_what_it_names_and_undo_brings_it_back(table, command):
    gm, *_ = await table(field=FIELD, goals=[ESCAPE, HOLD])
    await gm.do("command", **command)
    assert gm.state["goals"] == [HOLD]
    assert "A goal is dropped, since what it names is gone: Sir Kay to reach Gate." in said(gm, "edit")
    await gm.command("undo")
    assert gm.state["goals"] == [ESCAPE, HOLD]


async def test_the_party_takes_over_the_goals_of_its_stand_ins(server):
    cast = {
        "knight": {"side": "heroes", "player": "ana", "at": [70, 10], "mount": {"kind": "mule", "name": "Mule"}},
        "wolf": {"side": "wolves", "at": [20, 50]},
    }
    goals = [ESCAPE | {"side": "heroes", "who": who} for who in ("knight", "knight_mount")]
    await server.create(yard(goals=[HOLD]), "one")
    two = await server.create(yard(combatants=cast, order=None, field=FIELD, goals=goals), "two")
    await (await server.host()).do("bring", encounter="one", to="two")
    assert (await server.join(two)).state["goals"] == [ESCAPE, ESCAPE | {"who": "steed"}]


def with_a_guard(**changes):
    guard = {"side": "crown", "at": [5, 5]}
    return {"field": FIELD, "order": None, "combatants": yard()["combatants"] | {"guard": guard}, **changes}


@pytest.mark.parametrize("condition", ["dead", "withdrawn"])
async def test_a_side_whose_last_goal_has_failed_has_lost(table, condition):
    gm, ana, _ = await table(**with_a_guard(goals=[ESCAPE]))
    await gm.command("edit", combatant="knight", set={"conditions": [condition]})
    await ana.catch_up(gm)
    assert (verdict(ana), ana.state["goals_failed"]) == ((True, "rebels", []), [0])
    await gm.command("skip")
    assert (
        said(gm, "goal_failed") == said(ana, "goal_failed") == ["A goal has failed: Sir Kay can no longer reach Gate."]
    )
    await gm.command("batch", edit={id: {"conditions": ["dead"]} for id in ("pike", "zzlurker")})
    assert verdict(gm) == (True, None, [])
    for _ in range(3):
        await gm.command("undo")
    assert (verdict(gm), gm.state["goals_failed"]) == ((False, None, []), [])


async def test_a_side_with_another_goal_fights_on(table):
    gm, *_ = await table(**with_a_guard(goals=[ESCAPE, HOLD | {"side": "crown"}]))
    await gm.command("edit", combatant="knight", set={"conditions": ["dead"]})
    assert (verdict(gm), gm.state["goals_failed"]) == ((False, None, []), [0])


async def test_a_runner_who_is_dead_from_the_first_loses_at_the_start(table):
    scenario = with_a_guard(goals=[ESCAPE | {"who": "guard"}])
    scenario["combatants"]["guard"]["conditions"] = ["dead"]
    gm, *_ = await table(**scenario)
    assert verdict(gm) == (True, "rebels", []) and said(gm, "victory") == ["The field belongs to rebels."]


async def test_a_hidden_runners_death_is_not_told(table):
    gm, ana, _ = await table(field=FIELD, goals=[SNEAK])
    await gm.command("edit", combatant="zzlurker", set={"conditions": ["dead"]})
    await ana.catch_up(gm)
    assert (verdict(gm), verdict(ana), said(ana, "goal_failed")) == ((True, "crown", []), (False, None, []), [])


async def test_a_hold_for_a_round_that_is_past_is_refused(table):
    gm, *_ = await table(goals=[HOLD | {"rounds": 1}])
    for _ in range(6):
        await gm.command("skip")
    assert await gm.refusal("command", command="edit", set={"goals": [HOLD]}) == "illegal"
    assert "round 2 is already past; it is round 3" in gm.why
    await gm.command("edit", set={"goals": [HOLD | {"rounds": 1}, HOLD | {"rounds": 3}]})


async def test_morale_is_described_with_the_choices_that_a_sheet_takes(table):
    gm, *_ = await table()
    choices = (await gm.do("describe"))["morale"]["choices"]
    assert choices == ["timid", "steady", "fearless"]
    await gm.command("edit", combatant="pike", set={"morale": " Timid"})
    assert gm.state["combatants"]["pike"]["morale"] == "timid"
    assert await gm.refusal("command", command="edit", combatant="pike", set={"morale": "brave"}) == "illegal"
