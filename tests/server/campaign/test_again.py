"""Printing, copying and renaming a fight."""

import json
import tomllib

import pytest

from tests.scenes import yard
from tiltyard_server.scenarios import bundled

ODD = {
    "name": 'A "quoted"\\ \x1b[2J\x7f\u202e yard 🐎',
    "ruleset": "clash",
    "dice": "table",
    "players_edit": True,
    "traits": {"Stealth": 1, "life": 25},
    "house_rules": {"run": 20, "unsteady": 3},
    "weapons": {"Ogre's club": {"like": "sword", "line": "(0) 1/9//0"}, "sword": {"attack": 1}},
    "field": {"areas": [{"label": 'The "Gate"', "points": [[90, 0], [99, 0], [99, 9]]}]},
    "goals": [
        {"side": "the red hand", "kind": "reach", "who": "Zoe", "area": 'the "gate"'},
        {"side": "foes", "kind": "hold", "rounds": 30},
    ],
    "combatants": {
        "Zoe": {
            "side": "The Red Hand",
            "player": "Иван",
            "at": [10.25, 10],
            "heading": 0,
            "traits": {"riding": 3, "stealth": 4},
            "weapons": ["ogre's club", "sword"],
            "in_hand": "unarmed",
            "dropped": [{"weapon": "dagger", "at": [1, 1]}],
            "modifiers": [{"label": "Blessed", "rolls": ["attack"], "bonus": 1, "rounds": 2}],
            "mount": {"kind": "horse", "player": "Ben"},
        },
        "foe": {"like": "levy", "side": "foes", "at": [10, 40], "count": 3, "hidden": True},
    },
}


async def printed(host, made, **fields):
    return (await host.do("scenario", encounter=made["encounter"], **fields))["text"]


def lasting(state):
    words = "name", "dice", "players_edit", "field", "combatants", "names", "order", "goals"
    kept = {word: state[word] for word in words}
    if state["tournament"]:  # which begins again, with its first two riders in the lists
        kept["combatants"] = {id: {**one, "at": None, "heading": None} for id, one in state["combatants"].items()}
    return kept


@pytest.mark.thorough
@pytest.mark.parametrize("scenario", [*bundled(), ODD], ids=[*bundled(), "odd"])
async def test_a_printed_fight_reads_back_the_same_as_prepared_and_at_every_turn(server, scenario):
    made, host = await server.create(scenario), await server.host()
    gm = await server.join(made)

    async def read_back(**fields):
        return await server.join(await host.do("create", text=await printed(host, made, **fields)))

    await gm.command("edit", set={"prompt_seconds": 0})
    prepared, first = gm.state, await read_back()
    assert lasting(first.state) == lasting(prepared)
    described, again = await gm.do("describe"), await first.do("describe")
    assert {**described, "own": None} == {**again, "own": None}
    await gm.command("start")
    for _ in range(16):
        await gm.do(**await gm.next_request())
        if not gm.prompt:
            assert lasting((await read_back(now=True)).state) == lasting(gm.state)
    assert lasting((await read_back()).state) == lasting(prepared)


async def test_a_heading_is_printed_when_every_enemy_is_hidden(server):
    scenario = {**ODD, "combatants": {**ODD["combatants"], "Zoe": {**ODD["combatants"]["Zoe"], "heading": 354}}}
    text = await printed(await server.host(), await server.create(scenario))
    assert tomllib.loads(text)["combatants"]["zoe"]["heading"] == 354


async def test_the_file_has_only_what_differs_from_the_defaults(server):
    scenario = yard(house_rules={"defenses": 1, "run_up": 10}, order=None, prompt_seconds=60)
    del scenario["combatants"]["zzlurker"]
    assert (
        await printed(await server.host(), await server.create(scenario))
        == """name = "The yard"
ruleset = "scarterra"
edition = 2

[house_rules]
run_up = 10

[combatants.knight]
name = "Sir Kay"
side = "crown"
player = "ana"
rides = "steed"
traits = { strength = 3, dexterity = 3, stamina = 3, ride = 3, melee = 4 }
weapons = ["lance", "sword"]
armor = "heavy"

[combatants.steed]
kind = "warhorse"
at = [10, 30]

[combatants.pike]
side = "rebels"
player = "ben"
at = [40, 30]
traits = { melee = 2 }
weapons = ["pike"]
"""
    )


async def test_a_copy_is_as_prepared_or_as_it_stands_and_has_links_of_its_own(server, table):
    gm, *_ = await table()
    await gm.command("undo")
    await gm.command("edit", combatant="pike", set={"name": "Hob"})
    await gm.command("start")
    await gm.command("edit", combatant="pike", set={"damage": {"lethal": 2}})
    host, id = await server.host(), server.made["encounter"]
    request = {"id": "once", "encounter": id}
    first, again = [await host.do("copy", **request) for _ in range(2)]
    assert first == again and first["tokens"]["players"]["ana"] != server.made["tokens"]["players"]["ana"]
    for made, name, wounds in (
        (first, "The yard (again)", 0),
        (await host.do("copy", encounter=id, now=True, name="II"), "II", 2),
    ):
        state = (await server.join(made)).state
        pike = state["combatants"]["pike"]
        assert (state["name"], state["phase"], state["round"]) == (name, "setup", 0)
        assert (pike["name"], pike["damage"]["lethal"]) == ("Hob", wounds)


async def test_a_rename_reaches_the_open_table_and_the_list(server, table):
    _, ana, _ = await table()
    host, id = await server.host(), server.made["encounter"]
    assert await host.refusal("rename", encounter=id, name=" ") == "illegal"
    await host.do("rename", encounter=id, name="Week one")
    await ana.until(lambda _: ana.state["name"] == "Week one")
    (listed,) = (await host.do("list"))["encounters"]
    assert (listed["name"], listed["phase"], listed["players"]) == ("Week one", "playing", ["ana", "ben"])


async def test_the_host_takes_an_export_as_a_file(server, table):
    gm, *_ = await table()
    host = await server.host()
    file = await host.do("export", encounter=server.made["encounter"])
    assert (await server.join(await host.do("create", **file))).state == gm.state
    assert await host.refusal("create", text=file["text"].replace("Kay", "Kai"), filename="x.json") == "illegal"
    assert "damaged or edited" in host.why


def test_the_commands_print_copy_and_rename(run, tmp_path):
    run("new", "ford")
    assert run("rename", "ford", "Week one")[0] == run("scenario", "ford", "-o", "again.toml")[0] == 0
    assert tomllib.loads((tmp_path / "again.toml").read_text("utf-8")) == json.loads(
        run("scenario", "ford", "--json")[1]
    )
    assert run("check", "again.toml")[1].startswith("Week one: no mistakes.")
    assert json.loads(run("copy", "ford", "--json")[1])["encounter"] == "ford-2"
    assert "already an encounter 'ford'" in run("copy", "ford", "--id", "ford")[2]
    assert "Week one" in run("log", "ford", "--seat", "gm")[1] and run("log", "ford", "--seat", "zed")[0] == 1
