"""Fog at a table: what each seat is sent, and what the GM can do with it."""

import base64

import pytest

from tests.rules.core.sight.camp import ARCHER, FOG, NIGHT, scenario
from tests.wire import replayed

GATEWAY = FOG | {"walls": [[[25, 0], [25, 28]], [[25, 32], [25, 60]]]}
ROOMS = FOG | {"walls": [[[25, 0], [25, 60]]], "doors": [{"points": [[25, 29], [25, 31]]}]}


@pytest.fixture
def fog(server):
    async def started(field, *seats, start=True, **sheets):
        sheets["scout"] = {"player": "ana", **sheets.get("scout", {})}
        server.made = await server.create(scenario(field, **sheets) | {"prompt_seconds": 0})
        wires = [await server.join(server.made, seat) for seat in ("gm", "ana", *seats)]
        if start:
            await wires[0].command("start")
            await caught_up(*wires)
        return wires

    return started


async def caught_up(gm, *others):
    for wire in others:
        await wire.catch_up(gm)


def is_explored(wire, x, y):
    ground = wire.state["explored"]
    column = int(x / ground["cell"])
    row = int(y / ground["cell"])
    tile = ground["tiles"].get(f"{column // 32},{row // 32}")
    return bool(tile and base64.b64decode(tile)[row % 32 * 4 + column % 32 // 8] >> column % 8 & 1)


async def test_a_door_shows_a_room_and_the_map_remembers_it(server, fog):
    gm, ana = await fog(ROOMS, scout={"at": [24, 30]})
    assert (list(ana.state["combatants"]), ana.state["order"], gm.state["unseen"]) == (["scout"], ["scout"], ["guard"])
    assert ana.state["eyes"] == [{"scout": {"range": None, "arc": 180}}]
    assert (is_explored(ana, 5, 5), is_explored(ana, 26, 30)) == (True, False)
    await ana.command("door", door=0, open=True)
    assert (ana.state["combatants"]["guard"]["at"], ana.state["order"]) == ([40, 30], ["scout", "guard"])
    await ana.command("door", door=0, open=False)
    assert ana.state["last_seen"] == {"guard": {"name": "guard", "at": [40, 30], "round": 1}}
    assert (is_explored(ana, 90, 30), is_explored(ana, 27, 5)) == (True, False)
    await server.restart()
    assert (await server.join(server.made, "ana")).state == ana.state
    gm = await server.join(server.made)
    for _ in range(2):
        await gm.command("undo")
    ana = await server.join(server.made, "ana")
    assert (ana.state["last_seen"], is_explored(ana, 90, 30)) == ({}, False)


async def test_ground_is_explored_all_along_a_path_and_where_it_is_lit(fog):
    _, ana = await fog(NIGHT | {"lights": [{"at": [80, 10], "radius": 4}]}, guard={"at": [90, 50]})
    await ana.do("intent", actor="scout", maneuver="move", path=[[25, 30]])
    assert [is_explored(ana, 17.5, y) for y in (35, 37)] == [True, False]
    assert [is_explored(ana, 80, y) for y in (13, 15)] == [True, False]


async def test_a_move_that_waits_for_an_answer_keeps_what_it_explored(fog):
    gm, ana = await fog(NIGHT, scout=ARCHER | {"light": 1, "at": [10, 20]}, guard={"light": 1})
    await ana.do("intent", actor="scout", maneuver="shoot", target="guard", path=[[13, 20], [10.5, 20]])
    await gm.catch_up(ana)
    await gm.do("answer", prompt=gm.prompt["id"], choice="none")
    await ana.catch_up(gm)
    assert is_explored(ana, 18.5, 20)


async def test_a_glimpse_is_all_that_the_log_the_history_and_the_replay_have(fog):
    gm, ana, spectator = await fog(GATEWAY, "spectator", first="guard", guard={"at": [28, 22]})
    await gm.do("intent", actor="guard", maneuver="move", path=[[28, 38]])
    await caught_up(gm, ana, spectator)
    for wire in (ana, spectator):
        told = (wire.events, (await wire.do("history"))["events"], (await replayed(wire))[-1]["events"])
        for events in told:
            assert [(one["path"], one["glimpse"]) for one in events if one["kind"] == "move"] == [
                ([[28, 27.5], [28, 32.5]], True)
            ]
        assert wire.state["last_seen"]["guard"]["at"] == [28, 32.5]
    assert [one["text"] for one in gm.events if one["kind"] == "move"] == ["guard runs 16 m."]
    await gm.command("undo")
    await ana.catch_up(gm)
    assert (ana.events[-1]["text"], ana.state["last_seen"]) == ("The GM takes back the last step.", {})


async def test_a_player_with_no_combatant_and_a_spectator_of_rivals_see_nothing(server, fog):
    gm, _, ben, spectator = await fog(ROOMS, "ben", "spectator", guard={"player": "ben"})
    server.made["tokens"]["players"]["cy"] = (await gm.command("invite", player="cy"))["token"]
    for wire in (await server.join(server.made, "cy"), spectator):
        assert (wire.state["combatants"], wire.state["explored"]["tiles"]) == ({}, {})
    assert is_explored(ben, 90, 30)


async def test_the_gm_looks_through_a_sides_eyes(fog):
    gm, ana = await fog(ROOMS)
    assert (await gm.do("look", side=" Blue"))["state"] == ana.state
    assert list((await gm.do("look", side="red"))["state"]["combatants"]) == ["guard"]
    assert await ana.refusal("look", side="red") == "forbidden"
    assert await gm.refusal("look", side="green") == "illegal"
    assert "unknown side" in gm.why


async def test_the_gm_uncovers_ground_and_covers_it_again(fog):
    gm, ana = await fog(ROOMS, start=False)
    await gm.command("edit", combatant="scout", set={"at": [60, 50]})
    await gm.command("edit", combatant="scout", set={"at": [10, 30]})
    await gm.command("uncover", points=[[30, 0], [50, 0], [50, 20], [30, 20]])
    await gm.command("start")
    await ana.catch_up(gm)
    assert [is_explored(ana, *at) for at in ((40, 10), (60, 50), (5, 5))] == [True, False, True]
    await gm.command("uncover", side="blue", cover=True)
    await ana.catch_up(gm)
    assert [is_explored(ana, *at) for at in ((40, 10), (5, 5))] == [False, True]
    await gm.command("undo")
    await ana.catch_up(gm)
    assert is_explored(ana, 40, 10)
    assert await ana.refusal("command", command="uncover") == "forbidden"
    assert await gm.refusal("command", command="uncover", points=[[1, 1], [2, 2]]) == "illegal"


async def test_explored_ground_follows_a_new_size_or_scale_but_not_new_walls(fog):
    gm, ana = await fog(ROOMS)
    await gm.command("uncover", points=[[30, 0], [50, 0], [50, 20], [30, 20]])
    await gm.command("edit", set={"field": {"width": 300}})
    await ana.catch_up(gm)
    assert (ana.state["explored"]["cell"], is_explored(ana, 40, 10), is_explored(ana, 60, 10)) == (1.25, True, False)
    await gm.command("map", scale=2)
    await ana.catch_up(gm)
    assert (is_explored(ana, 80, 20), is_explored(ana, 120, 20)) == (True, False)
    await gm.command("map", field={"walls": [[[50, 0], [50, 120]]]})
    await ana.catch_up(gm)
    assert not is_explored(ana, 80, 20)


async def test_fog_and_night_can_be_turned_on_and_off_in_play(server, fog):
    gm, ana, spectator = await fog({}, "spectator")
    clear = ana.state
    assert not {"eyes", "explored", "last_seen"} & clear.keys()
    await gm.command("edit", set={"field": {"light": "night"}})
    await caught_up(gm, ana, spectator)
    assert list(ana.state["combatants"]) == list(spectator.state["combatants"]) == ["scout"]
    assert ana.events[-1]["text"].endswith("It is now night.")
    await gm.command("add", combatant="zzmore", sheet={"side": "red", "at": [70, 9]}, initiative=True)
    await gm.command("edit", combatant="zzmore", set={"watch": "idle", "at": [71, 9]})
    await gm.command("damage", combatant="zzmore", dice="1d2")
    await gm.command("remove", combatant="zzmore")
    await gm.command("edit", set={"field": {"light": "day"}})
    await ana.catch_up(gm)
    assert ana.state == clear
    assert not [frame for frame in ana.frames if "zzmore" in frame]


async def test_a_secret_door_is_in_no_byte_and_takes_no_number(fog):
    doors = [{"points": [[25, 7.77], [25, 9]], "secret": True}, *ROOMS["doors"]]
    gm, ana = await fog(ROOMS | {"doors": doors, "fog": False}, scout={"at": [24, 30]})
    await ana.command("door", door=0, open=True)
    await gm.catch_up(ana)
    assert (ana.events[-1]["door"], gm.events[-1]["door"]) == (0, 1)
    assert await ana.refusal("command", command="door", door=1, open=True) == "illegal"
    told = len(ana.events)
    await gm.command("edit", set={"field": {"doors": [doors[0] | {"locked": True}, doors[1] | {"open": True}]}})
    await ana.catch_up(gm)
    assert len(ana.events) == told
    assert not [frame for frame in ana.frames if "7.77" in frame or "secret" in frame]
    await gm.command("door", door=0, open=True)
    await ana.catch_up(gm)
    assert len(ana.state["field"]["doors"]) == 2


async def test_a_players_ping_is_kept_from_the_other_side(fog):
    gm, ana, ben = await fog(ROOMS, "ben", guard={"player": "ben"})
    await ana.do("ping", at=[1, 2])
    await gm.do("ping", at=[3, 4])
    await ben.do("describe")
    assert [len([frame for frame in wire.frames if '"ping"' in frame]) for wire in (gm, ben)] == [2, 1]


async def test_the_recap_has_the_fallen_whom_a_seat_saw(fog):
    gm, ana = await fog(NIGHT, guard={"at": [14, 30]}, far={"side": "red", "at": [90, 9]})
    await gm.command("batch", edit={id: {"conditions": ["dead"]} for id in ("guard", "far")})
    await ana.do("intent", actor="scout", maneuver="move", path=[[2, 30]])
    assert ana.state["last_seen"]["guard"]["fate"] == "dead"
    await gm.command("end")
    await ana.catch_up(gm)
    assert {"label": "Fallen", "text": "guard (dead)"} in ana.events[-1]["recap"]


async def test_a_party_that_is_brought_sees_only_its_own_room_and_leaves_its_watch_behind(server, fog):
    await fog({}, scout={"watch": "idle", "light": 3}, guard={"at": [90, 30], "hidden": True})
    source = server.made
    to = await server.create(scenario(ROOMS, scout={"player": "ana"}, guard={"name": "Zzguard"}))
    await (await server.host()).do("bring", encounter=source["encounter"], to=to["encounter"])
    ana = await server.join(source | {"encounter": to["encounter"]}, "ana")
    assert (ana.state["combatants"]["scout"]["watch"], ana.state["combatants"]["scout"]["light"]) == ("alert", 3)
    assert "Zzguard" not in repr(ana.frames)


async def test_a_copy_starts_with_nothing_remembered(server, fog):
    gm, _ = await fog(NIGHT, guard={"at": [14, 30]})
    await gm.do("intent", actor="scout", maneuver="move", path=[[2, 30]])
    copy = await (await server.host()).do("copy", encounter=server.made["encounter"], now=True)
    state = (await server.join(copy, "ana")).state
    assert (list(state["combatants"]), state["last_seen"]) == (["scout"], {})


async def test_a_troop_that_is_heard_but_not_seen_is_not_named(server):
    tables = scenario(
        NIGHT, scout={"player": "ana", "watch": "idle"}, guard={"count": 4, "troop": "zzband", "at": None}
    )
    tables |= {"troops": {"zzband": {"at": [32, 30], "heading": 180}}, "order": ["zzband", "scout"]}
    made = await server.create(tables)
    gm = await server.join(made)
    ana = await server.join(made, "ana")
    await gm.command("start")
    await gm.do("intent", actor="zzband", maneuver="move", path=[[19, 30]])
    await ana.catch_up(gm)
    assert [one["roll"] for one in ana.events if one["kind"] == "roll"] == ["notice"]
    assert not [frame for frame in ana.frames if "zzband" in frame.lower() or "guard" in frame]


async def test_riding_on_stops_for_an_enemy_who_is_only_glimpsed(fog):
    gm, ana = await fog(GATEWAY, first="guard", guard={"at": [28, 22]})
    await ana.command("task", combatant="scout", task={"kind": "go", "to": [5, 55]})
    await gm.do("intent", actor="guard", maneuver="move", path=[[28, 38]])
    await ana.catch_up(gm)
    assert ana.events[-1]["text"] == "guard has been glimpsed, so scout rides on no farther."
    assert ana.state["combatants"]["scout"]["task"] is None


async def test_the_server_rolls_for_an_unseen_sentry_at_a_table_with_real_dice(fog):
    gm, ana = await fog(
        NIGHT,
        guard={"watch": "asleep", "at": [30, 30]},
        lit={"side": "red", "at": [20, 39], "light": 1, "watch": "asleep"},
    )
    await gm.command("edit", set={"dice": "table"})
    await ana.do("intent", actor="scout", maneuver="move", path=[[22, 30]])
    await gm.catch_up(ana)
    assert gm.prompt["for"] == "lit"
    await gm.do("answer", prompt=gm.prompt["id"], faces=[1, 1, 1, 1])
    assert gm.prompt is None
    assert sorted(one["for"] for one in gm.events if one["kind"] == "roll") == ["guard", "lit"]
