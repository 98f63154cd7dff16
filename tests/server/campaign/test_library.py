"""Saved sheets, and placing them."""

import json
import re

import pytest

from tests.harness import Server
from tests.scenes import yard
from tiltyard_server.scenarios import rulesets, starters


def armory():
    scenario = yard(
        weapons={"Great lance": {"like": "lance", "damage": 9}}, mounts={"elk": {"like": "horse", "speed": 7}}
    )
    scenario["combatants"]["knight"] |= {"weapons": ["great lance"], "damage": {"lethal": 2}}
    scenario["combatants"]["steed"]["kind"] = "elk"
    return scenario


async def test_a_saved_rider_joins_another_fight_as_a_group_in_one_step(place):
    async with Server(place) as server:
        host, made = await server.host(), await server.create(armory())
        await host.do("save", encounter=made["encounter"], combatant="knight", name="Elk rider")
        await server.restart()
        saved = (await (await server.host()).do("library", ruleset="scarterra"))["sheets"][0]
        assert saved["name"] == "elk_rider" and not {"at", "player", "damage"} & saved["sheet"].keys()
        gm = await server.join(await server.create(yard(dice="table")))
        await gm.command("start")
        before, sheet = gm.state, {**saved["sheet"], "at": [70, 30], "count": 2}
        await gm.command("add", combatant="elk", sheet=sheet, catalog=saved["catalog"], initiative=True)
        for face in (10, 1):
            await gm.do("answer", prompt=gm.prompt["id"], faces=[face])
        assert gm.state["order"] == ["elk_1", "knight", "pike", "zzlurker", "elk_2"]
        assert gm.state["combatants"]["elk_2_mount"]["kind"] == "elk"
        assert (await gm.do("describe"))["catalog"]["weapons"]["great_lance"]["label"] == "Great lance"
        await gm.command("add", combatant="elk", sheet={"like": "elk_1", "at": [70, 30], "count": 1})
        assert gm.state["combatants"]["elk_3"]["weapons"] == ["great_lance"]
        for _ in range(2):
            await gm.command("undo")
        assert (gm.state["combatants"], gm.state["book"]) == (before["combatants"], before["book"])


async def test_an_entry_of_the_same_name_is_refused_until_the_gm_keeps_this_fights(server):
    gm = await server.join(await server.create(armory()))
    sheet = {"side": "x", "at": [5, 5], "weapons": ["great_lance"]}
    add = {"combatant": "new", "sheet": sheet, "catalog": {"weapons": {"great_lance": {"damage": 1}}}}
    assert await gm.refusal("command", command="add", **add) == "illegal" and "'great lance'" in gm.why
    await gm.command("add", **add, keep=True)
    assert (await gm.do("describe"))["catalog"]["weapons"]["great_lance"]["damage"] == 9


@pytest.mark.parametrize("ruleset", rulesets())
async def test_every_starter_takes_the_field_and_a_turn(server, ruleset):
    names = list(starters(rulesets()[ruleset]))
    assert {"levy", "pikeman", "archer", "bandit", "light_horse", "knight", "horse_archer"} <= set(names)
    cast = {
        name: {"like": name, "side": "ab"[n % 2], "at": [20 + 40 * (n % 2), 5 + 4 * n]} for n, name in enumerate(names)
    }
    gm = await server.join(await server.create({"ruleset": ruleset, "combatants": cast}))
    await gm.command("start")
    while gm.state["round"] < 2:
        await gm.do(**await gm.next_request())
    assert any(event["kind"] == "attack" for event in gm.events)


def test_the_command_adds_lists_moves_and_removes(run, tmp_path):
    scenario = armory() | {"order": None}
    scenario["combatants"]["guard"] = {"like": "levy", "name": "Guard", "side": "x", "at": [80, 9], "count": 3}
    (tmp_path / "armory.json").write_text(json.dumps(scenario))
    (tmp_path / "next.toml").write_text('ruleset = "scarterra"\n[combatants.a]\nlike = "guard"\nat = [5, 5]')
    assert "no sheet 'guard'" in run("check", "next.toml")[2] and not (tmp_path / "data").exists()
    assert run("library", "add", "armory.json")[1] == "Saved: Sir Kay, Pike, Zzlurker, Guard.\n"
    assert "In place of" in run("library", "add", "armory.json", "--only", "Knight")[1]
    assert re.search("Sir Kay +Scarterra +Great lance, elk", run("library", "--ruleset", "scarterra")[1])
    assert run("check", "next.toml")[0] == run("new", "next.toml")[0] == run("library", "-o", "all.json")[0] == 0
    assert run("library", "add", "all.json", "--data", "other")[0] == 0
    assert run("library", "--json", "--data", "other")[1] == run("library", "--json")[1]
    assert run("library", "remove", "Guard")[0] == 0 and "no sheet" in run("library", "remove", "guard")[2]
    assert "starter" in run("library", "remove", "levy")[2]
    (tmp_path / "all.json").write_text((tmp_path / "all.json").read_text().replace('"pike"\n', '"pyke"\n'))
    assert "unknown weapon 'pyke'" in run("library", "add", "all.json")[2] and "guard" not in run("library")[1]


def jack(id, name, weapon):
    sheet = {"name": name, "side": "x", "at": [5, 5], "weapons": [weapon]}
    return {"ruleset": "scarterra", "combatants": {id: sheet}}


async def weapons_saved(host):
    return [one["sheet"]["weapons"] for one in (await host.do("library"))["sheets"] if not one["starter"]]


@pytest.mark.parametrize("name", ["Red jack", "red_jack", "Réd-Jack"])
async def test_a_name_that_only_folds_to_a_saved_one_replaces_it_only_when_asked(place, name):
    async with Server(place) as server:
        host = await server.host()
        await server.create(jack("a", "Red Jack", "sword"), "first")
        await server.create(jack("a", "Red Jack", "pike"), "second")
        await host.do("save", encounter="first", combatant="a", name="Red Jack")
        again = {"encounter": "second", "combatant": "a", "name": name}
        refusal = await host.ask("save", **again)
        assert (refusal["code"], refusal["details"]) == ("conflict", {"taken": ["red_jack"]})
        assert await weapons_saved(host) == [["sword"]]
        assert (await host.do("save", **again, replace=True))["replaced"] == ["red_jack"]
        assert await weapons_saved(host) == [["pike"]]


async def test_a_sheet_saved_again_under_its_very_name_is_brought_up_to_date_unless_that_is_forbidden(server):
    host = await server.host()

    def file(name, weapon):
        return {"text": json.dumps(jack("guard", name, weapon)), "filename": "a.json"}

    await host.do("save", **file("Guard", "sword"))
    await host.do("save", **file("Guard", "sword"), replace=False)
    assert await host.refusal("save", **file("Guard", "pike"), replace=False) == "conflict"
    assert await host.refusal("save", **file("Captain", "pike")) == "conflict"
    assert (await host.do("save", **file("Guard", "pike")))["replaced"] == ["guard"]
    assert await weapons_saved(host) == [["pike"]]


def test_the_command_saves_none_of_a_file_if_one_sheet_is_in_the_way(run, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(jack("red_jack", "Red Jack", "sword")))
    second = jack("red-jack", "Jack the Red", "pike")
    second["combatants"]["meg"] = {"side": "x", "at": [9, 9]}
    (tmp_path / "b.json").write_text(json.dumps(second))
    run("library", "add", "a.json")
    before = run("library", "--json")[1]
    code, _, errors = run("library", "add", "b.json")
    assert code == 1 and "the place of “Red Jack”" in errors and "--replace" in errors
    assert run("library", "--json")[1] == before
    assert run("library", "add", "b.json", "--replace")[0] == 0
    assert run("library", "remove", "Meg")[1] == "Removed Meg.\n"


def test_two_sheets_of_one_file_do_not_replace_each_other(run, tmp_path):
    both = jack("red_jack", "Red Jack", "sword")
    both["combatants"]["red-jack"] = {"side": "x", "at": [9, 9]}
    (tmp_path / "a.json").write_text(json.dumps(both))
    assert "'red_jack' and 'red-jack' would have one place" in run("library", "add", "a.json", "--replace")[2]


def test_the_command_goes_by_names(run, tmp_path):
    scenario = jack("combatant_2", "Иван", "Ogre's Club") | {"weapons": {"Ogre's Club": {"damage": 4}}}
    (tmp_path / "a.json").write_text(json.dumps(scenario))
    assert run("library", "add", "a.json")[1] == "Saved: Иван.\n"
    assert re.search("Иван +Scarterra +Ogre's Club +combatant_2", run("library")[1])
    assert run("library", "remove", "Иван")[1] == "Removed Иван.\n"
