"""The party moves on, with one link for each player."""

import asyncio
import json

import pytest

from tests.harness import Seeded, Server, Wire, token_of
from tests.scenes import yard
from tiltyard_server.store.stored import leading_to, load


def road(**changes):
    """The knight has a stand-in here, on another horse. Ben's pikeman has none."""
    stand_in = {"side": "crown", "player": "ana", "at": [70, 10], "heading": 90, "mount": {"kind": "mule"}}
    wolf = {"side": "wolves", "at": [20, 50], "weapons": ["sword"]}
    cast = {"knight": stand_in, "wolf": wolf}
    return {"name": "The road", "ruleset": "scarterra", "order": ["wolf", "knight"], "combatants": cast, **changes}


@pytest.fixture
async def server(place):
    async with Server(place) as running:
        running.one, running.two = await running.create(yard(), "one"), await running.create(road(), "two")
        running.key = await running.host()
        yield running


async def at(server, id, seat, made=None):
    """Whatever the first fight's link gets at this id."""
    return await Wire.open(server.port, f"/ws/{id}", token=token_of(made or server.one, seat))


async def battered(server):
    gm = await server.join(server.one)
    await gm.command("start")
    await gm.command("orders", combatant="knight", orders="auto")
    modifiers = [{"label": "Blessed", "speed": 1}, {"label": "Dazed", "speed": -1, "rounds": 3}]
    fallen = {"conditions": ["prone"], "weapons": [], "dropped": [{"weapon": "sword", "at": [1, 1]}], "defenses": 0}
    await gm.command("edit", combatant="knight", set={"damage": {"lethal": 3}, "modifiers": modifiers, **fallen})
    await gm.command("edit", combatant="pike", set={"conditions": ["dead"]})
    return gm


async def test_the_party_arrives_as_it_is_and_its_tables_are_told(server):
    gm, ana, waiting = await battered(server), await server.join(server.one, "ana"), await server.join(server.two)
    done = await server.key.do("bring", encounter="one", to="two")
    assert done["party"] == ["Sir Kay", "pike"] and done["notes"][-1] == "Still dead: pike."
    await ana.until(lambda _: ana.state["next"] == "two")
    await waiting.until(lambda _: "steed" in waiting.state["combatants"])
    state = waiting.state
    knight = state["combatants"]["knight"]
    assert set(state["combatants"]) == {"knight", "steed", "pike", "wolf"} and state["order"] == [
        "wolf",
        "knight",
        "pike",
    ]
    assert (knight["at"], knight["heading"], knight["rides"], knight["conditions"]) == ([70, 10], 90, "steed", [])
    assert (knight["damage"]["lethal"], knight["weapons"], knight["orders"]) == (3, ["sword"], "auto")
    assert (len(knight["modifiers"]), knight["defenses"]) == (2, 1)
    assert (await at(server, "two", "ben")).welcome["you"] == {"role": "player", "player": "ben"}
    assert [(await at(server, "two", seat)).welcome["code"] for seat in ("gm", "spectator")] == ["unauthorized"] * 2
    await gm.command("undo")
    assert gm.state["next"] == "two"


async def test_a_rest_heals_even_what_was_suffered_a_fight_ago(server):
    await battered(server)
    three = await server.create(road(), "three")
    await server.key.do("bring", encounter="one", to="two")
    await server.restart()
    await (await server.host()).do("bring", encounter="two", to="three", rest=True)
    cast = (await server.join(three)).state["combatants"]
    knight = cast["knight"]
    assert (knight["damage"]["lethal"], knight["weapons"], knight["in_hand"]) == (0, ["sword"], "sword")
    assert [one["label"] for one in knight["modifiers"]] == ["Blessed"] and "dead" in cast["pike"]["conditions"]


async def test_a_link_that_was_given_out_for_the_next_fight_stays_good_until_the_player_is_revoked(server):
    early = await server.join(server.two, "ana")
    await server.key.do("bring", encounter="one", to="two")
    await early.until(lambda _: "steed" in early.state["combatants"])
    await early.command("say", text="Still here")
    assert (await server.join(server.two, "ana")).welcome["token"] == token_of(server.one, "ana")
    await (await server.join(server.one)).command("revoke", player="ana")
    assert await early.close_code() == 4401
    assert (await at(server, "two", "ana", server.two)).welcome["code"] == "unauthorized"


@pytest.mark.parametrize("how", ["revoke", "renew"])
async def test_taking_a_link_back_shuts_every_fight_that_it_opened(server, how):
    await server.key.do("bring", encounter="one", to="two")
    old, new, gm = await at(server, "one", "ana"), await at(server, "two", "ana"), await server.join(server.two)
    links = await (gm.command("revoke", player="ana") if how == "revoke" else gm.do("renew", seat="ana"))
    assert (await old.close_code(), await new.close_code()) == (4401, 4401)
    assert [(await at(server, id, "ana")).welcome["code"] for id in ("one", "two")] == ["unauthorized"] * 2
    assert (await at(server, "one", "ben")).state["next"] == "two"
    assert how == "revoke" or (await at(server, "one", "ana", links)).state["next"] == "two"


async def test_no_deletion_strands_a_link(server):
    for id in ("three", "four", "elsewhere"):
        await server.create(road(), id)
    for source, to in (("one", "two"), ("two", "three"), ("three", "four")):
        await server.key.do("bring", encounter=source, to=to)
    await server.key.do("delete", encounter="two")
    assert (await at(server, "one", "ana")).state["next"] == "three"
    await server.key.do("delete", encounter="one")
    await server.create(yard(), "one")  # another fight takes the id
    assert (await at(server, "one", "ana")).welcome["encounter"] == "four"
    await server.key.do("delete", encounter="four")
    back = await at(server, "one", "ana")
    assert (back.welcome["encounter"], back.state["next"]) == ("three", None)
    for id, seat in (("elsewhere", "ana"), ("nowhere", "ana"), ("one", "gm")):
        assert (await at(server, id, seat)).welcome["code"] == "unauthorized"


async def test_a_refusal_changes_nothing(server):
    await server.create("joust", "lists")
    await (await server.join(await server.create(road(), "begun"))).command("start")
    await server.create({"ruleset": "scarterra"}, "empty")
    before = await server.store.listing(), (await server.join(server.one)).seq
    causes = {"lists": "uses Clash", "begun": "already under way", "one": "already in", "typo": "no encounter 'typo'"}
    for to, cause in causes.items():
        assert await server.key.refusal("bring", encounter="one", to=to) == "illegal" and cause in server.key.why
    assert await server.key.refusal("bring", encounter="empty", to="two") == "illegal" and "no party" in server.key.why
    assert before == (await server.store.listing(), (await server.join(server.one)).seq)


async def test_entries_travel_and_two_of_one_name_need_a_choice(server):
    own = {
        "weapons": {"hook": {"like": "pike", "damage": 9}, "sword": {"damage": 8}, "unused": {}},
        "traits": {"lore": 1},
    }
    scenario = yard(**own)
    scenario["combatants"]["pike"] |= {"weapons": ["hook"], "traits": {"lore": 4}}
    await server.create(scenario, "armed")
    refused = await server.key.ask("bring", encounter="armed", to="two")
    assert refused["details"] == {"differing": ["weapons.sword"]} and (await server.join(server.two)).seq == 0
    request = {"id": "once", "encounter": "armed", "to": "two", "keep": True}
    done, again = [await server.key.do("bring", **request) for _ in range(2)]
    gm = await server.join(server.two)
    weapons = (await gm.do("describe"))["catalog"]["weapons"]
    assert done == again and gm.seq == 1 and done["notes"][0] == "This fight's figures hold for the weapon 'sword'."
    assert (weapons["hook"]["damage"], weapons["hook"]["reach"], weapons["sword"]["damage"]) == (9, 4, 3)
    assert "unused" not in weapons and [gm.state["combatants"][id]["traits"]["lore"] for id in ("pike", "wolf")] == [
        4,
        1,
    ]


async def test_the_second_log_refusing_takes_back_the_first(server):
    fights = sorted([await load(server.store, id) for id in ("one", "two")], key=lambda one: one.seats.instance)
    await (await server.join(getattr(server, fights[1].seats.id))).command("say", text="I got in first")
    assert not await server.store.amend([one.amended(leading_to(one.game, "x")) for one in fights])
    assert (await load(server.store, fights[0].seats.id)).seq == 0


async def test_a_gms_token_reaches_no_other_fight_and_no_library(server):
    gm = await server.join(server.one)
    await server.key.do("save", encounter="two", combatant="wolf")
    for type in ("bring", "library", "scenario", "copy", "save"):
        assert await gm.refusal(type, encounter="two") == "malformed"
    assert await gm.refusal("command", command="add", combatant="w", sheet={"like": "wolf", "at": [5, 5]}) == "illegal"
    assert (await Wire.open(server.port, "/ws", token=token_of(server.one, "gm"))).welcome["code"] == "unauthorized"


@pytest.mark.thorough
async def test_the_command_works_beside_two_nodes_and_a_ping_crosses_them(cluster, tmp_path):
    url = cluster.new_database()
    with Seeded(tmp_path, store=url) as left, Seeded(tmp_path, store=url) as right:
        one, two = left.create(yard()), left.create(road())
        ana, gm = await left.join(one, "ana"), await right.join(two)
        said = await asyncio.to_thread(left.run, "bring", one["encounter"], two["encounter"], "--rest")
        assert "rested: Sir Kay, pike." in said
        await ana.until(lambda _: ana.state["next"] == two["encounter"])
        moved = await left.join({**one, "encounter": two["encounter"]}, "ana")
        await moved.do("ping", at=[3, 4])
        await gm.until(lambda _: json.loads(gm.frames[-1]) == {"type": "ping", "at": [3, 4], "player": "ana"})
        await gm.command("revoke", player="ana")
        assert (await ana.close_code(), await moved.close_code()) == (4401, 4401)
