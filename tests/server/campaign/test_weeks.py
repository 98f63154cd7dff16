"""From week to week, nothing prepared is lost or given away, and no link leads astray."""

import pytest

from tests.harness import Server, Wire, token_of
from tests.scenes import LANCE, yard


def field(name="The road", **combatants):
    cast = {"warg": {"side": "wolves", "at": [20, 50]}, **combatants}
    return {"name": name, "ruleset": "scarterra", "combatants": cast}


class Campaign:
    def __init__(self, server, host):
        self.server, self.host, self.made = server, host, {}

    async def make(self, id, scenario):
        self.made[id] = await self.server.create(scenario, id)
        return await self.gm(id)

    async def gm(self, id):
        return await self.server.join(self.made[id])

    async def cast(self, id):
        return (await self.gm(id)).state["combatants"]

    async def bring(self, source, to, **fields):
        return await self.host.do("bring", encounter=source, to=to, **fields)

    async def link(self, player, of, at):
        """What a player's link of one fight gets at another's address."""
        return await Wire.open(self.server.port, f"/ws/{at}", token=token_of(self.made[of], player))


@pytest.fixture
async def weeks(place):
    async with Server(place) as server:
        campaign = Campaign(server, await server.host())
        await campaign.make("one", yard(dice="table"))
        yield campaign


async def test_a_party_waits_and_sees_nothing_until_the_gm_opens_the_field(weeks):
    gm = await weeks.make("two", field("The ambush") | {"field": {"walls": [[[77, 1], [77, 9]]]}})
    await gm.command("say", text="A note to myself")
    await weeks.bring("one", "two", wait=True)
    ana, spectator = await weeks.link("ana", "one", "two"), await weeks.server.join(weeks.made["two"], "spectator")
    await gm.command("add", combatant="assassin", sheet={"side": "wolves", "at": [30, 9]})
    await gm.command("edit", combatant="knight", set={"at": [77, 50]})
    await gm.command("edit", combatant="assassin", set={"hidden": True})
    await ana.command("say", text="Ready when you are")
    assert await ana.refusal("options", actor="knight") == await ana.refusal("ping", at=[1, 1]) == "forbidden"
    await ana.do("describe")
    await spectator.catch_up(ana)
    assert ana.state["waiting"] and ana.state["combatants"] == {}
    assert "ambush" not in "".join((await weeks.link("ana", "one", "one")).frames)
    for word in ("ambush", "warg", "wolves", "[77", "assassin"):
        assert word not in "".join(ana.frames + spectator.frames)
    await gm.command("open_field")
    await ana.catch_up(gm)
    assert (ana.state["name"], set(ana.state["combatants"])) == ("The ambush", {"warg", "knight", "steed", "pike"})
    told = [event["text"] for event in (await ana.do("history"))["events"]]
    assert told == ["The party arrives: Sir Kay and pike.", "ana: Ready when you are", "The GM opens the field."]


async def test_the_start_opens_the_field_too(weeks):
    gm = await weeks.make("two", field())
    await weeks.bring("one", "two", wait=True)
    await gm.until(lambda _: gm.state["waiting"])
    await gm.command("start")
    assert "warg" in (await weeks.link("ana", "one", "two")).state["combatants"]


async def test_two_parties_cannot_share_a_players_name(weeks):
    await weeks.make("other", field(bard={"side": "crown", "player": "Ana", "at": [5, 5]}))
    await weeks.make("two", field())
    await weeks.bring("one", "two")
    assert await weeks.host.refusal("bring", encounter="other", to="two") == "illegal"
    assert "another party's Ana" in weeks.host.why and "“Ana 2” as the Player" in weeks.host.why
    assert (await weeks.link("ana", "other", "one")).welcome["code"] == "unauthorized"
    gm = await weeks.gm("other")
    await gm.command("edit", combatant="bard", set={"player": "Ana 2"})
    await gm.command("invite", player="Ana 2")
    await gm.command("revoke", player="Ana")
    await weeks.bring("other", "two")
    assert (await weeks.gm("two")).state["players"] == ["ana", "ben", "ana_2"]


async def test_a_seat_that_someone_is_using_for_another_character_is_not_merged(weeks):
    await weeks.make("two", field(bard={"side": "crown", "player": "ana", "at": [5, 5]}))
    await (await weeks.link("ana", "two", "two")).command("say", text="A secret", to="gm")
    assert await weeks.host.refusal("bring", encounter="one", to="two") == "illegal"


async def test_a_foe_or_a_horse_that_shares_an_id_keeps_its_place(weeks):
    foe = {"name": "Black Knight", "side": "wolves", "hidden": True, "rides": "steed"}
    horse = {"name": "Nightmare", "kind": "horse", "at": [80, 10]}
    await weeks.make("two", field(knight=foe, steed=horse, pike={"kind": "mule", "at": [50, 50]}))
    for _ in range(2):
        await weeks.bring("one", "two")
    cast = await weeks.cast("two")
    assert {id: one["name"] for id, one in cast.items()} == {
        "warg": "warg",
        "knight": "Black Knight",
        "steed": "Nightmare",
        "pike": "pike",
        "knight_2": "Sir Kay",
        "steed_2": "steed",
        "pike_2": "pike",
    }
    hero = cast["knight_2"]
    assert (hero["rides"], hero["side"], hero["hidden"], cast["knight"]["at"]) == ("steed_2", "crown", False, [80, 10])


async def test_a_second_party_does_not_replace_the_first(weeks):
    await weeks.make("other", field(knight={"name": "Sir Bors", "side": "crown", "player": "cleo", "at": [5, 5]}))
    await weeks.make("two", field())
    await weeks.bring("one", "two")
    await weeks.bring("other", "two")
    cast = await weeks.cast("two")
    assert (cast["knight"]["name"], cast["knight_2"]["name"]) == ("Sir Kay", "Sir Bors")


async def test_a_second_bring_asks_before_it_overwrites_an_edit(weeks):
    gm = await weeks.make("two", field())
    await weeks.bring("one", "two")
    await gm.until(lambda _: "knight" in gm.state["combatants"])
    await gm.command("edit", combatant="pike", set={"at": [60, 9]})
    await weeks.bring("one", "two", rest=True)
    gm = await weeks.gm("two")
    await gm.command("edit", combatant="knight", set={"traits": {"melee": 5}})
    assert (await weeks.host.ask("bring", encounter="one", to="two"))["details"] == {"edited": ["knight"]}
    await weeks.bring("one", "two", replace=True)
    cast = await weeks.cast("two")
    assert (cast["knight"]["traits"]["melee"], cast["pike"]["at"]) == (4, [60, 9])


async def splintered(gm):
    """Sir Kay botches a charge, and his lance is gone."""
    await gm.command("start")
    await gm.do("intent", **LANCE)
    while prompt := gm.prompt:
        face = 1 if prompt.get("roll") in ("attack", "recoil") else 10
        answer = {"faces": [face] * prompt["count"]} if prompt["kind"] == "roll" else {"choice": "none"}
        await gm.do("answer", prompt=prompt["id"], **answer)
    assert gm.state["combatants"]["knight"]["weapons"] == ["sword"]


async def test_a_rest_gives_back_what_the_rules_spent_and_not_what_the_gm_took_even_weeks_later(weeks):
    gm = await weeks.gm("one")
    await gm.command("edit", combatant="knight", set={"willpower": 5})
    await splintered(gm)
    await gm.command("edit", combatant="knight", set={"weapons": ["pike"], "willpower": 3})
    await gm.command("edit", combatant="pike", set={"weapons": []})
    await gm.command("undo")
    await gm.command("autopilot", combatant="knight")
    gm = await weeks.make("two", field())
    await weeks.bring("one", "two")
    await gm.until(lambda _: "knight" in gm.state["combatants"])
    assert not gm.state["combatants"]["knight"]["autopilot"]
    await gm.command("edit", combatant="knight", set={"weapons": ["short_bow"]})
    await weeks.host.do("copy", encounter="two", name="Copy")
    for source in ("two", "copy"):
        await weeks.make(f"after-{source}", field())
        await weeks.bring(source, f"after-{source}", rest=True)
        cast = await weeks.cast(f"after-{source}")
        assert (cast["knight"]["weapons"], cast["knight"]["willpower"]) == (["lance", "short_bow"], 3)
        assert cast["pike"]["weapons"] == ["pike"]


async def test_a_lance_that_the_gm_has_replaced_is_not_given_back_twice(weeks):
    await splintered(gm := await weeks.gm("one"))
    await gm.command("edit", combatant="knight", set={"weapons": ["sword", "lance"]})
    await weeks.make("two", field())
    await weeks.bring("one", "two", rest=True)
    assert (await weeks.cast("two"))["knight"]["weapons"] == ["lance", "sword"]


async def test_a_new_field_takes_the_house_rules_and_the_tables_settings(weeks):
    changes = {"players_edit": True, "house_rules": {"mounting_reach": 3}, "weapons": {"short_bow": {"damage": 7}}}
    await (await weeks.gm("one")).command("edit", set=changes)
    await weeks.make("two", field())
    await weeks.bring("one", "two", settings=True)
    gm = await weeks.gm("two")
    book = await gm.do("describe")
    assert [gm.state[word] for word in ("name", "dice", "players_edit")] == ["The road", "table", True]
    assert (book["house_rules"]["mounting_reach"]["value"], book["catalog"]["weapons"]["short_bow"]["damage"]) == (3, 7)


@pytest.mark.parametrize("undone", [True, False])
async def test_a_party_leaves_the_fight_that_it_was_wrongly_brought_to(weeks, undone):
    gm = await weeks.make("wrong", field(knight={"side": "crown", "player": "ana", "at": [5, 5]}))
    await weeks.make("right", field())
    await weeks.bring("one", "wrong", wait=True)
    tables = [await weeks.link(player, "one", "wrong") for player in ("ana", "ben")]
    if undone:
        await gm.until(lambda _: gm.state["waiting"])
        await gm.command("undo")
        back = await weeks.link("ben", "one", "wrong")
        assert (back.welcome["encounter"], back.state["next"]) == ("one", None)
    await weeks.bring("one", "right")
    assert [await table.close_code() for table in tables] == [4404, 4404]
    assert "warg" not in "".join(frame for table in tables for frame in table.frames)
    assert [(await weeks.link(player, "one", "wrong")).welcome["encounter"] for player in ("ana", "ben")] == [
        "right"
    ] * 2
    prepared = await weeks.link("ana", "wrong", "wrong")
    assert (prepared.state["players"], prepared.state["waiting"]) == (["ana"], False)
    assert (await weeks.link("ana", "wrong", "one")).welcome["code"] == "unauthorized"
    await weeks.bring("one", "wrong")
    assert (await weeks.link("ben", "one", "wrong")).welcome["encounter"] == "wrong"


async def test_an_undo_strands_no_one_whose_last_fight_is_deleted(weeks):
    await weeks.make("two", field())
    await weeks.bring("one", "two")
    await weeks.host.do("delete", encounter="one")
    await (await weeks.gm("two")).command("undo")
    assert (await weeks.link("ana", "one", "one")).welcome["encounter"] == "two"


async def test_a_first_link_learns_the_partys_fight_in_one_request(weeks):
    for source, to in (("one", "two"), ("two", "three"), ("three", "four")):
        await weeks.make(to, field())
        await weeks.bring(source, to)
    assert await (await weeks.link("ana", "one", "one")).do("party") == {"encounter": "four"}
    assert await (await weeks.gm("one")).do("party") == {"encounter": "one"}


async def test_the_party_takes_the_side_places_and_goal_of_a_ready_made_fights_sample_party(weeks):
    heroes = {name: {"side": "Heroes", "player": name, "at": [5, 5 + 5 * n]} for n, name in enumerate(("ivo", "una"))}
    heroes["ivo"]["mount"] = {"kind": "horse"}
    await weeks.make("start", field(**heroes))
    before = (await weeks.make("chase", "chase")).state
    samples = {id: one for id, one in before["combatants"].items() if one["player"]}
    runner = samples[before["goals"][0]["who"]]
    done = await weeks.bring("start", "chase")
    after = (await weeks.gm("chase")).state
    cast = after["combatants"]
    assert cast.keys() == before["combatants"].keys() - samples.keys() | {"ivo", "ivo_mount", "una"}
    assert after["goals"] == [before["goals"][0] | {"who": "ivo"}] and after["players"] == ["ivo", "una"]
    assert (cast["ivo"]["at"], cast["ivo"]["side"], cast["una"]["side"]) == (runner["at"], *[runner["side"]] * 2)
    assert runner["name"] in done["notes"][0]
    assert (await weeks.link(runner["player"], "chase", "chase")).welcome["code"] == "unauthorized"
