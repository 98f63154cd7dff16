import asyncio
import json
import tomllib

import pytest

from tests.harness import Server
from tests.wire import replayed
from tiltyard_client import Client, play_seat

WATCH = ["pike_1", "pike_2", "pike_3", "pike_4"]
CHARGE = {"actor": "kay", "maneuver": "lance_charge", "target": "watch"}


def town(order=("kay", "watch"), kay=None, pike=None, watch=None, more=None, **changes):
    return {
        "ruleset": "scarterra",
        "prompt_seconds": 0,
        "autopilot_seconds": 0,
        "order": list(order),
        "combatants": {
            "kay": {"like": "knight", "name": "Kay", "side": "crown", "player": "ana", "at": [20, 30], **(kay or {})},
            "pike": {"like": "pikeman", "name": "Pike", "side": "town", "count": 4, "troop": "watch", **(pike or {})},
            **(more or {}),
        },
        "troops": {"watch": {"name": "The watch", "at": [50, 30], "heading": 180, **(watch or {})}},
        **changes,
    }


async def seated(server, start=True, **changes):
    server.made = await server.create(town(**changes))
    gm = await server.join(server.made)
    if start:
        await gm.command("start")
    return gm, await server.join(server.made, "ana")


def places(wire, troop="watch"):
    return sorted(wire.state["combatants"][id]["at"] for id in wire.state["troops"][troop]["members"])


async def test_the_other_side_sees_its_card_but_not_who_plays_it(server):
    gm, ana = await seated(server, watch={"morale": "timid", "leader": "pike_2", "task": {"kind": "hold"}})
    assert ana.state["troops"]["watch"] == {
        "name": "The watch",
        "side": "town",
        "members": WATCH,
        "fighting": 4,
        "leader": "pike_2",
        "formation": "line",
        "ranks": 1,
        "at": [50, 30],
        "heading": 180,
        "morale": "timid",
        "nerve": "firm",
        "strain": [{"value": 4, "label": "timid", "rule": "strain"}],
    }
    assert gm.state["troops"]["watch"]["task"]["to"] == [50, 30]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"pike": {"troop": None, "at": [60, 30]}}, "troops.watch: has no members"),
        ({"pike": {"count": 101}}, "has 101 members; the limit is 100"),
        ({"kay": {"troop": "watch"}}, "mixes the sides crown and town"),
        ({"watch": {"formation": "square"}}, "unknown formation 'square'; choose from line, column"),
        ({"watch": {"leader": "kay"}}, "'kay' is none of its members"),
        ({"more": {"watch": {"side": "town", "at": [5, 5]}}}, "has the id of a combatant"),
        ({"field": {"walls": [[[49, 29], [51, 29], [51, 31], [49, 31], [49, 29]]]}}, "no room for 4 members"),
        ({"watch": {"at": None}}, "troops.watch.at: is missing"),
        ({"watch": {"at": None}, "field": {"fog": True}}, "troops.watch.at: is missing"),
        ({"watch": {"at": [500, 30]}}, "is off the field"),
        ({"pike": {"troop": "wach"}}, "there is no troop 'wach'; did you mean 'watch'?"),
        ({"kay": {"mount": {"troop": "watch"}}}, "it is its rider who joins"),
        ({"watch": {"morale": "bold"}}, "troops.watch.morale: unknown morale"),
        ({"watch": {"at": None, "front": [[1, 1]]}}, "must be its two ends"),
    ],
)
async def test_a_bad_troop_is_refused_with_its_cause(server, changes, cause):
    host = await server.host()
    await host.refusal("create", scenario=town(**changes))
    assert cause in host.why


async def test_the_gm_places_one_by_its_front_in_one_step(server):
    gm, _ = await seated(server)
    before = gm.state["combatants"]
    troop = {"name": "The levy", "front": [[70, 27], [70, 33]]}
    sheet = {"name": "Levy", "side": "town", "weapons": ["sword"], "count": 10, "troop": troop}
    await gm.command("add", combatant="levy", sheet=sheet, initiative=True)
    assert places(gm, "levy") == [[x, 27 + 1.5 * file] for x in (70, 71.5) for file in range(5)]
    assert (gm.state["troops"]["levy"]["heading"], sorted(gm.state["order"])) == (180, ["kay", "levy", "watch"])
    await gm.command("undo")
    assert (gm.state["combatants"], list(gm.state["troops"])) == (before, ["watch"])


async def test_the_gm_takes_out_puts_in_changes_and_disbands(server):
    gm, ana = await seated(server, order=["watch", "kay"])
    await gm.command("troop", troop="watch", remove=["pike_4", "pike_3"])
    assert gm.state["order"] == ["watch", "pike_3", "pike_4", "kay"]
    await gm.command("troop", troop=" The Rest ", add=["pike_3", "pike_4"])
    assert (gm.state["order"], gm.state["troops"]["the_rest"]["name"]) == (["watch", "the_rest", "kay"], "The Rest")
    await gm.command("edit", combatant="pike_3", set={"troop": "watch"})
    await gm.command("troop", troop="watch", set={"at": [60, 10], "formation": "Column", "nerve": "shaken"})
    assert (places(gm), gm.state["troops"]["watch"]["nerve"]) == ([[60, 9.25], [60, 10.75], [61.5, 10]], "shaken")
    await gm.command("troop", troop="watch", disband=True)
    assert (gm.state["order"], gm.state["turn"]["actor"]) == ([*WATCH[:3], "the_rest", "kay"], "pike_1")
    await gm.command("remove", combatant="the_rest")
    assert (gm.state["troops"], "pike_4" in gm.state["combatants"]) == ({}, False)
    await ana.catch_up(gm)
    assert ana.state == (await server.join(server.made, "ana")).state


async def test_the_turn_passes_on_when_the_troop_that_is_up_is_removed(server):
    gm, _ = await seated(server, order=["watch", "kay"])
    await gm.command("batch", remove=WATCH)
    assert (gm.state["order"], gm.state["turn"]["actor"]) == (["kay"], "kay")


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"command": "troop", "troop": "watch", "add": ["kay"]}, "mixes the sides"),
        ({"command": "troop", "troop": "kay", "add": ["pike_1"]}, "id of a combatant"),
        ({"command": "troop", "troop": "new"}, "a new one needs members"),
        ({"command": "troop", "troop": "new", "disband": True}, "there is no troop"),
        ({"command": "troop", "troop": "watch", "set": {"leader": "kay"}}, "none of its members"),
        ({"command": "troop", "troop": "watch", "set": {"at": [500, 1]}}, "no room"),
        ({"command": "troop", "troop": "watch", "remove": ["kay"]}, "not in that troop"),
        ({"command": "edit", "combatant": "pike_1", "set": {"side": "crown"}}, "mixes the sides"),
        ({"command": "edit", "combatant": "kay", "set": {"troop": "none"}}, "there is no troop"),
        ({"command": "edit", "combatant": "watch", "set": {"name": "x"}}, "is a troop"),
        ({"command": "damage", "combatant": "watch", "amount": 1}, "is a troop"),
        ({"command": "add", "combatant": "watch", "sheet": {"side": "x", "at": [5, 5]}}, "already a combatant"),
        ({"command": "add", "combatant": "m", "sheet": {"side": "x", "count": 101, "troop": {"at": [9, 9]}}}, "limit"),
        ({"command": "add", "combatant": "m", "sheet": {"side": "x", "count": 0, "troop": {"at": [9, 9]}}}, "count"),
    ],
)
async def test_a_bad_change_is_refused_and_changes_nothing(server, request_, cause):
    gm, _ = await seated(server)
    seq = gm.seq
    await gm.refusal("command", **request_)
    assert (cause in gm.why, gm.seq) == (True, seq), gm.why


async def test_a_player_commands_a_troop_beside_a_character_in_one_step_of_undo(server):
    own = {"pike": {"side": "crown"}, "watch": {"player": "Ana"}, "more": {"orc": {"side": "orcs", "at": [5, 5]}}}
    gm, ana = await seated(server, order=["watch", "kay", "orc"], **own)
    before = places(ana)
    options = await ana.do("options", actor="watch", reach=True)
    assert options["reach"] and options["suggestions"][0]["actor"] == "watch"
    preview = await ana.do("preview", actor="watch", maneuver="move", to=[45, 25], formation="ring", approach=True)
    assert await ana.refusal("intent", actor="pike_1", maneuver="wait") == "not_your_turn"
    assert await ana.refusal("command", command="troop", troop="watch", disband=True) == "forbidden"
    await ana.do("intent", **preview["intent"])
    assert places(ana) == sorted(one["end"] for one in preview["members"]) != before
    assert (ana.state["turn"]["actor"], ana.state["troops"]["watch"]["formation"]) == ("kay", "ring")
    await gm.command("undo")
    assert (places(gm), gm.state["troops"]["watch"]["formation"]) == (before, "line")
    assert [frame["state"]["troops"]["watch"]["formation"] for frame in await replayed(ana)][-1] == "line"


async def test_a_place_too_far_off_is_refused_with_a_move_instead(server):
    gm, _ = await seated(server, order=["watch", "kay"])
    for aim in ({"maneuver": "move", "to": [95, 30]}, {"maneuver": "strike", "target": "kay"}):
        refusal = await gm.ask("preview", actor="watch", approach=True, **aim)
        assert (await gm.do("preview", **refusal["details"]["instead"]))["length"] > 15


async def test_at_a_table_with_real_dice_nerve_is_prompted_for_the_troop(server):
    gm, ana = await seated(server, dice="table")
    odds = (await ana.do("preview", **CHARGE, approach=True))["odds"]
    assert odds["troops"]["watch"]["rolls"][0]["difficulty"] == 6
    await ana.do("intent", **CHARGE)
    assert await ana.refusal("answer", prompt=ana.prompt["id"], choice="roll") == "forbidden"
    await gm.catch_up(ana)
    assert (gm.prompt["for"], gm.prompt["roll"]) == ("watch", "nerve")
    await gm.do("answer", prompt=gm.prompt["id"], faces=[2, 2, 2, 2])
    assert gm.state["troops"]["watch"]["nerve"] == "shaken"


async def test_a_troops_turn_restored_at_every_question_ends_as_its_uninterrupted_twin(tmp_path):
    async def turn(folder, restarts):
        async with Server(folder, seed=3) as server:
            _, ana = await seated(server, order=["watch", "kay"], kay={"at": [46, 30], "defenses": 4}, dice="table")
            gm = await server.join(server.made)
            await gm.do("intent", actor="watch", maneuver="strike", target="kay")
            await ana.catch_up(gm)
            questions = []
            while ana.prompt:
                questions.append((ana.prompt["for"], ana.prompt["kind"]))
                if restarts:
                    await server.restart()
                    ana = await server.join(server.made, "ana")
                await ana.do("answer", prompt=ana.prompt["id"], choice=ana.prompt["default"])
            return questions, ana.state, [one["text"] for one in (await ana.do("history", limit=1000))["events"]]

    questions, *rest = await turn(tmp_path / "restored", True)
    assert len(questions) > 1 and set(questions) == {("kay", "choice")}
    assert (questions, *rest) == await turn(tmp_path / "twin", False)


async def test_a_kill_while_a_player_is_asked_to_defend_loses_and_doubles_nothing(process):
    made = process.create(town(order=["watch", "kay"], kay={"at": [46, 30], "defenses": 4}))
    gm = await process.join(made)
    await gm.command("start")
    await gm.do("intent", actor="watch", maneuver="strike", target="kay")
    await gm.do("answer", prompt=gm.prompt["id"], choice="dodge")
    process.kill()
    process.start()
    back = await process.join(made)
    assert back.state == gm.state and back.prompt["for"] == "kay"
    while back.prompt:
        await back.do("answer", prompt=back.prompt["id"], choice=back.prompt["default"])
    attackers = [one["actor"] for one in back.events if one["kind"] == "attack"]
    assert (sorted(attackers), [one["kind"] for one in back.events].count("troop")) == (WATCH, 1)


async def test_hidden_members_change_nothing_that_the_enemy_is_sent(tmp_path):
    lurkers = {"lurker": {"like": "pikeman", "side": "town", "count": 3, "troop": "watch", "hidden": True}}

    async def heard(folder, **changes):
        async with Server(folder, seed=1) as server:
            gm, ana = await seated(server, order=["watch", "kay"], **changes)
            await gm.do("intent", actor="watch", maneuver="move", path=[[48, 30]], formation="wedge")
            await ana.catch_up(gm)
            preview = await ana.do("preview", **CHARGE)
            options = await ana.do("options", actor="kay")
            await ana.do("intent", **CHARGE)
            assert "lurker" not in "".join(ana.frames).lower()
            return ana.state, preview, options, [{**one, "time": 0} for one in ana.events]

    twin = await heard(tmp_path / "without")
    for part, twins in zip(await heard(tmp_path / "with", more=lurkers), twin, strict=True):
        assert part == twins


async def test_a_troop_that_is_all_hidden_is_not_there_for_the_enemy(server):
    gm, ana = await seated(server, order=["watch", "kay"], watch={"hidden": True})
    assert await ana.refusal("preview", **CHARGE) == "illegal"
    await gm.do("intent", actor="watch", maneuver="move", path=[[45, 30]])
    await gm.command("undo")
    await ana.catch_up(gm)
    assert (ana.state["order"], ana.state["troops"]) == (["kay"], {})
    assert [frame for frame in ana.frames if '"watch"' in frame.replace('"watch":', "") or "The watch" in frame] == []


async def test_in_fog_a_side_has_only_the_members_that_it_sees(server):
    field = {"fog": True, "walls": [[[45, 30], [45, 60]]]}
    gm, ana = await seated(server, order=["watch", "kay"], field=field, watch={"formation": "loose"})
    assert ana.state["troops"]["watch"]["members"] == ["pike_3", "pike_4"]
    await gm.do("intent", actor="watch", maneuver="move", path=[[50, 42]], heading=180)
    await ana.catch_up(gm)
    assert (ana.state["troops"], ana.state["order"]) == ({}, ["kay"])
    assert "pike_1" not in "".join(ana.frames)


async def test_the_routed_take_no_orders_and_run_on_after_the_victory(server):
    gm, ana = await seated(server)
    await gm.command("troop", troop="watch", set={"nerve": "routed"})
    assert gm.state["victor"] == "crown"
    assert await gm.refusal("preview", actor="watch", maneuver="wait") == "illegal"
    await ana.do("intent", actor="kay", maneuver="wait")
    await gm.until(lambda _: gm.state["round"] == 2)
    assert "The watch: in flight." in [one["text"] for one in gm.events]
    await gm.command("end")
    assert {"label": "Routed", "text": "The watch"} in gm.events[-1]["recap"]


async def test_a_troop_opens_a_door_that_one_of_its_members_is_at(server):
    doors = [{"points": [[49, 29], [49, 31]]}]
    _, ana = await seated(
        server, order=["watch", "kay"], kay={"player": None}, watch={"player": "ana"}, field={"doors": doors}
    )
    await ana.command("door", door=0, open=True)
    assert ana.state["field"]["doors"][0]["open"]


async def test_a_troops_charge_is_credited_to_the_troop(server):
    riders = {"like": "knight", "name": "Rider"}
    gm, _ = await seated(server, order=["watch", "kay"], kay={"orders": "auto"}, pike=riders)
    await gm.do("intent", actor="watch", maneuver="lance_charge", target="kay")
    assert {one["charge"] for one in gm.events if "charge" in one} == {"watch"}


async def test_a_troop_that_is_sent_somewhere_marches_there_unasked(server):
    gm, _ = await seated(server, order=["watch", "kay"], kay={"autopilot": True, "task": {"kind": "hold"}})
    task = {"kind": "go", "to": [90, 40]}
    assert len((await gm.do("journey", actor="watch", task=task))["turns"]) == 2
    await gm.command("task", combatant="watch", task=task)
    await gm.until(lambda _: gm.state["troops"]["watch"]["task"] is None)
    assert gm.state["troops"]["watch"]["at"] == pytest.approx([90, 40], abs=2)


async def test_it_is_printed_exported_saved_and_brought_to_the_next_fight(server):
    sergeant = {"sergeant": {"like": "man_at_arms", "name": "Sergeant", "side": "crown", "troop": "watch"}}
    watch = {"player": "ana", "leader": "sergeant", "formation": "wedge"}
    gm, _ = await seated(server, start=False, pike={"side": "crown"}, watch=watch, more=sergeant)
    host = await server.host()
    id = server.made["encounter"]
    card = gm.state["troops"]["watch"]

    printed = tomllib.loads((await host.do("scenario", encounter=id))["text"])
    twin = await server.join(await server.create(printed))
    assert (twin.state["troops"], twin.state["combatants"]) == (gm.state["troops"], gm.state["combatants"])

    exported = await host.do("export", encounter=id)
    twin = await server.join(await host.do("create", encounter="imported", **exported))
    assert twin.state["troops"] == gm.state["troops"]

    await host.do("save", encounter=id, combatant="watch")
    library = await host.do("library")
    await host.do("save", text=json.dumps(library))
    guard = {"guard": {"like": "the_watch", "side": "crown", "at": [50, 30], "heading": 180}}
    copy = await server.join(await host.do("create", scenario={"ruleset": "scarterra", "combatants": guard}))
    assert (places(copy, "guard"), copy.state["troops"]["guard"]["name"]) == (places(gm), "The watch")
    assert copy.state["combatants"][copy.state["troops"]["guard"]["leader"]]["name"] == "Sergeant"

    orc = {"orc": {"side": "orcs", "at": [80, 30]}}
    following = await server.create({"ruleset": "scarterra", "order": ["orc"], "combatants": orc})
    await host.do("bring", encounter=id, to=following["encounter"])
    arrived = (await server.join(following)).state
    same = ("name", "leader", "formation", "player", "fighting")
    assert [arrived["troops"]["watch"][word] for word in same] == [card[word] for word in same]
    assert arrived["order"] == ["orc", "kay", "watch"]


async def test_bots_play_a_troop_against_a_knight(server):
    made = await server.create(town())
    async with Client(server.link(made, "ana")) as ana, Client(server.link(made)) as gm:
        await asyncio.gather(play_seat(ana), play_seat(gm, most_rounds=3))
        assert (gm.state.phase, gm.state.troops["watch"].members) == ("over", tuple(WATCH))
        assert "troop" in [one.kind for one in gm.events]


async def test_a_turn_by_hand_takes_the_reins_of_a_troop_that_rides_on(server):
    gm, _ = await seated(server, order=("watch", "kay"))
    await gm.command("hold")
    await gm.command("task", combatant="watch", task={"kind": "go", "to": [90, 30]})
    await gm.do("intent", actor="watch", maneuver="wait")
    assert (gm.state["turn"]["actor"], gm.state["troops"]["watch"]["task"]) == ("kay", None)


async def test_a_troops_id_where_a_combatant_is_named_is_taken_or_refused_with_a_reason(server):
    gm, _ = await seated(server, order=("watch", "kay"))
    commands = {
        "edit": {"set": {"name": "Guard"}},
        "roll": {"dice": 2},
        "damage": {"amount": 1},
        "door": {"door": 0, "open": True},
        "torch": {"lit": True},
        "let_go": {"mount": "kay_mount"},
        "orders": {"orders": "auto"},
        "autopilot": {"on": False},
        "add": {"sheet": {"side": "town", "at": [5, 5]}},
        "remove": {},
    }
    replies = {
        name: await gm.ask("command", command=name, combatant="watch", **rest) for name, rest in commands.items()
    }
    assert {name: reply["code"] for name, reply in replies.items() if reply.get("code", "illegal") != "illegal"} == {}


async def test_a_troop_that_is_named_opens_a_door_by_its_nearest_member(server):
    gate = {"doors": [{"points": [[48.8, 28], [48.8, 32]]}]}
    gm, _ = await seated(server, order=("watch", "kay"), field=gate)
    await gm.command("door", door=0, open=True, combatant="watch")
    assert gm.state["field"]["doors"][0]["open"]
    assert gm.events[-1]["about"][0] in WATCH


async def test_a_troop_douses_and_lights_all_of_its_torches_at_once(server):
    gm, ana = await seated(server, order=("watch", "kay"), pike={"light": 6}, field={"light": "night"})
    await gm.command("torch", combatant="pike_1", lit=False)
    await gm.command("torch", combatant="watch", lit=False)
    assert gm.events[-1]["text"] == "The watch: torches are doused."
    assert [gm.state["combatants"][id]["light"] for id in WATCH] == [0, 0, 0, 0]
    await ana.catch_up(gm)
    assert ana.state["troops"] == {}

    await gm.command("torch", combatant="watch", lit=True)
    assert [gm.state["combatants"][id]["light"] for id in WATCH] == [6, 6, 6, 6]
    assert await gm.refusal("command", command="torch", combatant="watch", lit=True) == "illegal"
