"""A tournament made to order, and the party's way into it and on from it."""

import pytest

from tests.rules.tourneys import knight

PARTY = {
    "name": "Last week",
    "ruleset": "scarterra",
    "combatants": {
        "ada": {**knight("scarterra"), "name": "Ada", "side": "Us", "player": "Ana", "at": [10, 10]},
        "bo": {**knight("scarterra"), "name": "Bo", "side": "Us", "player": "Ben", "at": [10, 20]}
        | {"weapons": ["sword"], "damage": {"lethal": 2}},
        "mage": {"name": "Mage", "side": "Us", "player": "Cleo", "at": [10, 30]},
    },
}


def names(wire):
    return [wire.state["combatants"][id]["name"] for id in wire.state["tournament"]["entrants"]]


async def test_the_party_is_seeded_first_among_named_rivals_and_goes_on_with_its_own_weapons(server):
    host = await server.host()
    last_week = await server.create(PARTY)
    made = await host.do("tournament", party=last_week["encounter"], entrants=4, name="Midsummer")
    assert made["notes"] == ["Mage only watches the tournament. Mage has no mount."]
    assert made["tokens"]["players"] == last_week["tokens"]["players"]
    gm = await server.join(made)
    assert names(gm) == ["Ada", "Bo", "Sir Gawter of Thornfield", "Dame Ysolt Greymantle"]
    assert gm.state["combatants"]["bo"]["damage"] == {"bashing": 0, "lethal": 2}

    await gm.command("autopilot", side="us")
    await gm.command("start")
    await gm.until(lambda wire: wire.state["decided"])
    await gm.command("end")
    wounds = gm.state["combatants"]["bo"]["damage"]
    next_week = await host.do("create", bundled="ford")
    await host.do("bring", encounter=made["encounter"], to=next_week["encounter"])
    there = (await server.join(next_week)).state
    bo = next(one for one in there["combatants"].values() if one["name"] == "Bo")
    assert (bo["weapons"], bo["in_hand"], bo["damage"], there["tournament"]) == (["sword"], "sword", wounds, None)


async def test_a_party_takes_the_seeds_of_the_sample_knights(server):
    host = await server.host()
    made = await host.do("create", bundled="tourney")
    await host.do("bring", encounter=(await server.create(PARTY))["encounter"], to=made["encounter"])
    assert names(await server.join(made)) == ["Ada", "Bo", "The Red Knight", "Sir Hamon", "Dame Sabine", "Squire Milo"]


async def test_players_with_no_party_get_knights_and_a_saved_rider_keeps_the_name(server):
    host = await server.host()
    await host.do("save", encounter=(await server.create(PARTY))["encounter"], combatant="ada")
    made = await host.do(
        "tournament", ruleset=" Scarterra", players=["Dev"], rivals=["Ada", "knight"], entrants=32, lots=True
    )
    gm = await server.join(made)
    assert names(gm)[:3] == ["Dev", "Ada", "Sir Gawter of Thornfield"]
    assert (len(set(names(gm))), gm.state["players"], gm.state["tournament"]["bouts"]) == (32, ["dev"], [])


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({}, "Name a `party` to bring, or else a `ruleset`."),
        ({"party": "nowhere"}, "nowhere"),
        ({"ruleset": "clash", "entrants": 1}, "entrants: must be a whole number from 2 to 32"),
        ({"ruleset": "clash", "passes": 0}, "passes: must be a whole number from 1 to 9"),
        ({"ruleset": "clash", "players": ["Ana", " ana"]}, "players: names 'Ana' twice"),
        ({"ruleset": "clash", "players": ["GM"]}, "player"),
        ({"ruleset": "clash", "rivals": ["pikeman"]}, "unknown rider 'pikeman'"),
        ({"ruleset": "scarterra", "rivals": ["horse archer"]}, "A lance needs Melee 3"),
    ],
)
async def test_a_bad_order_is_refused_and_makes_nothing(server, fields, why):
    host = await server.host()
    assert await host.refusal("tournament", **fields) == "illegal"
    assert why in host.why
    assert (await host.do("list"))["encounters"] == []


async def test_a_player_has_the_full_health_track_though_the_rivals_are_expendable(server):
    host = await server.host()
    squire = {**knight("scarterra"), "health": "expendable", "side": "Them", "at": [10, 10]}
    saved_in = await server.create({"ruleset": "scarterra", "combatants": {"squire": squire}})
    await host.do("save", encounter=saved_in["encounter"], combatant="squire")
    made = await host.do("tournament", ruleset="scarterra", players=["Dev"], rivals=["squire"], entrants=2)
    state = (await server.join(made)).state
    assert [state["combatants"][id]["health"] for id in state["tournament"]["entrants"]] == ["full", "expendable"]
