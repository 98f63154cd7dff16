"""Hills, bursts and the GM's damage to several, over the wire and in the store."""

import json

import pytest

from tests.server.game.test_horses import seated, sheet

BARROW = {"label": "Barrow", "points": [[10, 20], [30, 20], [30, 40], [10, 40]], "height": 4}
FIREBALL = {"actor": "sibyl", "maneuver": "use", "power": "fireball", "at": [50, 30]}


def moor(**more):
    def foe(at):
        return {"side": "outlaws", "player": "ben", "at": at, "orders": "auto"}

    sibyl = {"side": "crown", "player": "ana", "at": [20, 30], "traits": {"wits": 5}, "powers": ["fireball", "smoke"]}
    cast = {"sibyl": sibyl, "hob": foe([50, 30]), "maud": foe([53, 30]), "zzlurker": foe([50, 33]) | {"hidden": True}}
    return {"ruleset": "scarterra", "prompt_seconds": 0, "order": [*cast], "combatants": cast, **more}


async def roll_all(gm, wire, face=8):
    """The prompts that were answered."""
    asked = []
    await wire.catch_up(gm)
    while gm.state["prompts"]:
        asked.append(gm.prompt)
        await gm.do("answer", prompt=gm.prompt["id"], faces=[face] * gm.prompt["count"])
    await wire.catch_up(gm)
    return asked


async def test_elevations_follow_an_edit_of_a_hill_and_its_undo(server):
    _, gm, _, ben = await seated(server, moor(field={"areas": [BARROW]}))
    await gm.command("edit", set={"field": {"areas": [BARROW | {"height": 6}]}})
    await ben.catch_up(gm)
    assert (sheet(ben, "sibyl")["elevation"], sheet(ben, "hob")["elevation"]) == (6, 2)
    await gm.command("undo")
    await ben.catch_up(gm)
    assert (sheet(ben, "sibyl")["elevation"], sheet(ben, "hob")["elevation"]) == (4, 0)


async def test_a_burst_outlasts_a_restart_harms_the_hidden_in_secret_and_is_undone_whole(server):
    made, gm, ana, _ = await seated(server, moor(dice="table"))
    preview = await ana.do("preview", **FIREBALL)
    assert preview["burst"]["reached"] == ["hob", "maud"]
    await ana.do("intent", **FIREBALL)
    await server.restart()
    gm, ana = await server.join(made), await server.join(made, "ana")
    await roll_all(gm, ana)
    told = (await gm.do("history", limit=1000))["events"]
    assert [event["target"] for event in told if event["kind"] == "caught"] == ["hob", "maud", "zzlurker"]
    assert "zzlurker" not in json.dumps([preview, ana.state, await ana.do("history", limit=1000)])
    await gm.command("undo")
    assert not any(any(one["damage"].values()) or one["used"] for one in gm.state["combatants"].values())


async def test_smoke_is_stored_with_its_rounds_and_undone(server):
    made, gm, ana, _ = await seated(server, moor(dice="table"))
    await ana.do("intent", **FIREBALL | {"power": "smoke"})
    await gm.catch_up(ana)
    await roll_all(gm, ana)
    [smoke] = ana.state["field"]["areas"]
    await server.restart()
    gm = await server.join(made)
    assert gm.state["field"]["areas"] == [smoke] and smoke["rounds"] == 3
    await gm.command("undo")
    assert not gm.state["field"]["areas"]


@pytest.mark.parametrize("at", [[1], [1, 2, 3], "here", ["a", "b"], [1e30, 0], [-5, 30], [95, 30]])
async def test_a_bad_aim_is_refused(server, at):
    _, _, ana, _ = await seated(server, moor())
    for kind in ("preview", "intent"):
        assert await ana.refusal(kind, **FIREBALL | {"at": at}) in ("malformed", "illegal")


async def test_a_troop_is_a_target_for_a_burst_but_is_not_ordered_to_loose_one_at_a_place(server):
    scenario = moor()
    scenario["combatants"]["band"] = {**scenario["combatants"]["sibyl"], "at": [20, 50], "count": 4, "troop": {}}
    scenario["combatants"]["watch"] = {"like": "pikeman", "side": "outlaws", "at": [45, 10], "count": 6, "troop": {}}
    scenario["order"] += ["band", "watch"]
    _, _, ana, _ = await seated(server, scenario)
    preview = await ana.do("preview", actor="sibyl", maneuver="use", power="fireball", target="watch")
    assert len(preview["burst"]["reached"]) > 2 and "watch" in preview["odds"]["troops"]
    assert await ana.refusal("preview", **FIREBALL | {"actor": "band"}) == "illegal"


@pytest.mark.parametrize("whom", [{"combatants": ["hob", "maud", "hob", "zzlurker"]}, {"at": [51, 31], "radius": 3}])
async def test_the_gm_harms_several_in_one_step(server, whom):
    _, gm, ana, _ = await seated(server, moor())
    await gm.command("damage", amount=3, **whom)
    harmed = {id: one["damage"]["lethal"] for id, one in gm.state["combatants"].items()}
    assert harmed == {"sibyl": 0, "hob": 3, "maud": 3, "zzlurker": 3}
    assert "zzlurker" not in json.dumps(await ana.do("history", limit=1000))
    await gm.command("undo")
    assert not any(one["damage"]["lethal"] for one in gm.state["combatants"].values())


@pytest.mark.parametrize(
    ("whom", "problem"),
    [
        ({"at": [50, 30], "radius": -1}, "radius"),
        ({"at": [50, 30]}, "`at` and `radius`"),
        ({"at": [500, 30], "radius": 5}, "off the field"),
        ({"at": [90, 5], "radius": 2}, "No one is within"),
        ({"combatants": []}, "at least one"),
        ({"combatants": ["hob", "nobody"]}, "no such combatant"),
        ({"combatant": "hob", "combatants": ["maud"]}, "either"),
    ],
)
async def test_bad_damage_to_several_is_refused(server, whom, problem):
    _, gm, *_ = await seated(server, moor())
    assert problem in (await gm.ask("command", command="damage", amount=3, **whom))["problem"]
