"""What numbers could tell a player of the unseen: of namesakes, of turns and of a troop's strain. And torches."""

import pytest

WALL = [[[30, 0], [30, 60]]]
DOOR = [{"points": [[30, 29], [30, 31]]}]


def scenario(field, **more):
    cast = {"ann": {"name": "Ann", "side": "blue", "player": "ana", "at": [29, 30], "weapons": ["sword"]}, **more}
    return {"ruleset": "scarterra", "field": field, "order": list(cast), "combatants": cast}


def red(name, *at, **more):
    return {"name": name, "side": "red", "at": list(at), **more}


async def seated(server, tables, start=True):
    made = await server.create(tables)
    gm = await server.join(made)
    ana = await server.join(made, "ana")
    if start:
        await gm.command("start")
        await ana.catch_up(gm)
    return gm, ana


def names(wire):
    return {id: one["name"] for id, one in wire.state["combatants"].items() if one["side"] == "red"}


async def test_namesakes_are_numbered_in_the_order_in_which_they_are_first_seen(server):
    places = {"a": (90, 50), "b": (50, 30), "c": (18, 30), "d": (25, 30)}
    sentries = {id: red(f"Sentry {number}", *at) for number, (id, at) in enumerate(places.items(), 1)}
    sentries["b"]["light"] = 2
    gm, ana = await seated(server, scenario({"light": "night", "walls": WALL, "doors": DOOR}, **sentries))
    assert names(ana) == {"d": "Sentry"}
    await ana.command("door", door=0, open=True)
    assert names(ana) == {"d": "Sentry", "b": "Sentry 2"}
    await ana.command("door", door=0, open=False)
    await ana.do("intent", actor="ann", maneuver="move", path=[[22, 33]])
    assert names(ana) == {"d": "Sentry", "c": "Sentry 3"}
    assert ana.state["last_seen"]["b"]["name"] == "Sentry 2"
    assert "Sentry 4" not in "".join(ana.frames)
    await gm.catch_up(ana)
    assert names(gm)["a"] == "Sentry 4"


async def test_one_who_is_only_glimpsed_is_told_by_the_new_number(server):
    sentries = {"c": red("Sentry 3", 25, 22), "a": red("Sentry 1", 90, 50), "b": red("Sentry 2", 90, 10)}
    gm, ana = await seated(server, scenario({"light": "night"}, **sentries))
    await gm.command("skip")
    await gm.do("intent", actor="c", maneuver="move", path=[[25, 37]])
    await ana.catch_up(gm)
    assert ana.state["last_seen"]["c"]["name"] == "Sentry"
    assert "Sentry 3" not in "".join(ana.frames)


@pytest.mark.parametrize(("field", "sheet"), [({"light": "night"}, {}), ({}, {"hidden": True})])
@pytest.mark.parametrize("unseen", [1, 3])
async def test_a_run_of_unseen_turns_is_one_turn_to_a_player(server, field, sheet, unseen):
    lurkers = {f"z{number}": red("Lurker", 80, 10 + 5 * number, **sheet) for number in range(unseen)}
    gm, ana = await seated(server, scenario(field, **lurkers))
    await ana.do("intent", actor="ann", maneuver="wait", turn=1)
    for turn in range(2, 2 + unseen):
        await ana.catch_up(gm)
        assert ana.state["turn"] == {"number": 2, "actor": None}
        await gm.command("skip", turn=turn)
    await ana.catch_up(gm)
    assert ana.state["turn"] == {"number": 3, "actor": "ann"}
    assert gm.state["turn"] == {"number": 2 + unseen, "actor": "ann"}
    assert (await ana.ask("intent", actor="ann", maneuver="wait", turn=1))["code"] == "stale"
    await ana.do("intent", actor="ann", maneuver="wait", turn=3)


async def test_the_undoing_of_an_unseen_turn_changes_no_number_for_a_player(server):
    gm, ana = await seated(server, scenario({"light": "night"}, y=red("Yan", 80, 10), z=red("Zed", 80, 20)))
    await gm.command("skip")
    await gm.do("intent", actor="y", maneuver="wait")
    await gm.command("undo")
    await ana.catch_up(gm)
    assert (ana.state["turn"]["number"], gm.state["turn"]["number"]) == (2, 4)


async def test_the_strain_of_an_enemy_troop_counts_only_those_in_sight(server):
    tables = scenario({"light": "night"}, seen=red("Pike", 33, 30, troop="pikes"))
    for number in range(3):
        tables["combatants"][f"lost{number}"] = red("Lost", 60, 20 + 2 * number, troop="pikes", conditions=["dead"])
    tables |= {"troops": {"pikes": {}}, "order": ["ann", "pikes"]}
    gm, ana = await seated(server, tables)
    await gm.command("roll", combatant="pikes", roll="nerve")
    await ana.catch_up(gm)
    assert "3 quarters lost" in gm.frames[-2] + gm.frames[-1]
    assert "quarter" not in "".join(ana.frames)
    assert ana.events[-1]["kind"] == "nerve"


async def test_a_player_douses_and_lights_their_own_torch_on_their_own_turn(server):
    tables = scenario({"light": "night"}, zed=red("Zed", 37, 30, doused=4))
    tables["combatants"]["ann"]["light"] = 9
    gm, ana = await seated(server, tables)

    async def refusal(combatant, lit):
        return (await ana.ask("command", command="torch", combatant=combatant, lit=lit))["code"]

    assert "doused" not in ana.state["combatants"]["zed"]
    assert (await refusal("zed", True), await refusal("ann", True)) == ("forbidden", "illegal")
    await ana.command("torch", combatant="ann", lit=False)
    assert (ana.events[-1]["text"], names(ana)) == ("Ann douses a torch.", {})
    await ana.command("torch", combatant="ann", lit=True)
    assert (ana.state["combatants"]["ann"]["light"], names(ana)) == (9, {"zed": "Zed"})
    await gm.command("undo")
    assert gm.state["combatants"]["ann"]["doused"] == 9
    await gm.command("skip")
    assert await refusal("ann", True) == "not_your_turn"
