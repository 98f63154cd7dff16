"""What a GM can do with no scenario file and no JSON. A bare client watches what the server makes of it."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import screens
from tests.e2e.yard import settle

pytestmark = pytest.mark.asyncio(loop_scope="session")

AMBUSH = {
    "ruleset": "scarterra",
    "order": ["aldric", "hob", "garth", "maud", "morcant"],
    "field": {"walls": [[[70, 6], [80, 6]]]},
    "combatants": {
        "aldric": {"name": "Aldric", "side": "crown", "at": [10, 30]},
        "hob": {"name": "Hob", "side": "outlaws", "at": [66, 27]},
        "garth": {"name": "Garth", "side": "outlaws", "at": [66, 35]},
        "maud": {"name": "Maud", "side": "outlaws", "at": [66, 40]},
        "morcant": {"name": "Black Morcant", "side": "outlaws", "rides": "soot", "traits": {"ride": 4}},
        "soot": {"name": "Soot", "kind": "warhorse", "at": [82, 30], "heading": 180},
    },
}


async def draw_the_field(gm, wire):
    tools = gm.page.get_by_role("group", name="Tools")
    await gm.tab("Field")
    await gm.fill("Height, m", 70)
    await settle(wire, lambda state: state["field"]["height"] == 70)
    await expect(gm.button("Undo")).to_be_enabled()
    await gm.click("Show the whole field")
    await tools.get_by_role("button", name="Wall").click()
    await gm.click_at((50, 5), (50, 20), (60, 20), (60, 20))
    await tools.get_by_role("button", name="Fence").click()
    await gm.drag((10, 50), (30, 50))
    await gm.drag((70, 50), (90, 50))
    await expect(gm.page.locator(".fence.core")).to_have_attribute("d", re.compile("M.*M"))
    await tools.get_by_role("button", name="Erase").click()
    await gm.click_at((80, 50))
    await tools.get_by_role("button", name="Area").click()
    await gm.fill("Area’s label", "Pond")
    await gm.click_at((70, 5), (90, 5), (80, 15))
    await gm.click("Done")
    await expect(gm.page.locator("[data-corner]")).to_have_count(8)
    await gm.drag((80, 15), (80, 25))
    await settle(wire, lambda state: any([80, 25] in area["points"] for area in state["field"]["areas"]))


async def write_the_rules(gm):
    await gm.tab("Rules")
    await gm.fill("Encounter’s name", "Boar hunt")
    await gm.fill("Seconds to choose", 0)
    await gm.unfold("House rules")
    await gm.pick("Lance recoil", "Dice")
    await gm.unfold("Weapons")
    await gm.fill("New weapon", "Boar spear")
    await gm.page.get_by_role("form", name="New weapon").get_by_role("combobox").select_option("spear")
    await gm.click("Add the weapon")
    await gm.fill("Damage", 4)


async def add_the_combatants(gm):
    await gm.tab("Add")
    for name, value in {"Name": "Sir Aldric", "Side": "Crown", "Player": "Ana", "Ride": 3}.items():
        await gm.fill(name, value)
    await gm.pick("Mount", "Warhorse")
    await gm.pick("Add to weapons", "Boar spear")
    await gm.click("Place on the map")
    await gm.click_at((20, 30))
    await expect(gm.field("Name")).to_have_value("")
    await gm.click("Clear")
    await gm.fill("Name", "Bandit")
    await gm.fill("Side", "outlaws")
    await gm.pick("Health", "Expendable")
    await gm.click("Place on the map")
    await gm.click_at((70, 30), (70, 36))
    await gm.click("Done")
    await gm.token("bandit_2").click()
    await gm.click("Copy")
    await gm.click_at((70, 42))
    await gm.click("Done")
    await expect(gm.token("bandit_3")).to_be_attached()


@pytest.mark.main_job
async def test_a_gm_builds_an_encounter_from_an_empty_field(browser, server):
    made = server.create({"ruleset": "scarterra"})
    wire = await server.join(made)
    async with screens(browser) as visit:
        gm = await visit(server.link(made))
        await draw_the_field(gm, wire)
        await write_the_rules(gm)
        await add_the_combatants(gm)
        await gm.tab("Rules")
        await gm.unfold("Turn order")
        await gm.click("Bandit 3 earlier")
        await gm.tab("Players")
        ana = await visit(await gm.field("Link for Ana").input_value())
        copied = await gm.glimpse('[aria-label="Copy the link for Ana"]', "Copied")
        await gm.click("Copy the link for Ana")
        await copied()
        await gm.click("Start the fight")
        await expect(ana.page).to_have_title("▶ Your turn: Sir Aldric · Boar hunt")

    own = (await wire.do("describe"))["own"]
    assert own["house_rules"] == {"lance_recoil": "dice"}
    assert own["weapons"] == {"boar_spear": {"like": "spear", "label": "Boar spear", "damage": 4}}
    assert wire.state["prompt_seconds"] == 0
    assert wire.state["order"] == ["sir_aldric", "bandit", "bandit_3", "bandit_2"]
    assert wire.state["field"] == {
        "width": 100,
        "height": 70,
        "walls": [[[50, 5], [50, 20], [60, 20]]],
        "fences": [[[10, 50], [30, 50]]],
        "doors": [],
        "image": None,
        "square": 1.5,
        "fog": False,
        "light": "day",
        "lights": [],
        "areas": [{"label": "Pond", "points": [[70, 5], [90, 5], [80, 25]], "ground": None}],
    }
    aldric, copied = (wire.state["combatants"][id] for id in ("sir_aldric", "bandit_3"))
    assert (aldric["at"], aldric["weapons"], aldric["traits"]["ride"]) == ([20, 30], ["boar_spear"], 3)
    assert wire.state["combatants"][aldric["rides"]]["kind"] == "warhorse"
    assert (copied["name"], copied["at"], copied["health"]) == ("Bandit 3", [70, 42], "expendable")


@pytest.mark.main_job
async def test_a_gm_overrules_anything_in_play(browser, server):
    made = server.create(AMBUSH)
    wire = await server.join(made)
    await wire.command("start")
    async with screens(browser) as visit:
        gm = await visit(server.link(made))
        await gm.click("Show the whole field")
        await gm.drag((66, 27), (40, 20))
        await settle(wire, lambda state: state["combatants"]["hob"]["at"] == [40, 20])
        await gm.drag((40, 20), (75, 6))
        await expect(gm.refusal).to_contain_text("from a wall")

        await gm.click_at((78.5, 30))
        await expect(gm.region("Selected")).to_contain_text("ridden by Black Morcant")
        await gm.token("morcant").click()
        await gm.click("Open sheet")
        await gm.fill("Lethal", 4)
        await gm.field("Lethal").press_sequentially("e")  # no number, so the 4 must stay
        await gm.click("Add a modifier…")
        await gm.fill("Label", "Cursed")
        await gm.fill("Dice", -2)
        await gm.page.get_by_role("checkbox", name="Saddle").check()
        await gm.click("Add the modifier")
        await expect(gm.page.get_by_role("list", name="Turn order")).to_contain_text("injured, Cursed")
        await gm.click("Hide")
        await settle(wire, lambda state: state["combatants"]["soot"]["hidden"])

        await gm.tab("Log")
        await gm.unfold("Call a roll")
        await gm.pick("Which roll", "Saddle")
        await gm.click("Roll")
        await expect(gm.log.locator("details", has_text="Black Morcant: saddle")).to_contain_text("Cursed")
        await gm.pick("Which roll", "A free roll")
        await gm.fill("What for", "luck")
        await gm.fill("Dice", "2d6+1")
        await gm.click("Roll")
        await expect(gm.log.locator("details", has_text="luck")).to_contain_text("2d6+1")

        await gm.click("Pause", "Resume", "Skip turn")
        await expect(gm.region("Turn")).to_contain_text("Hob’s turn")
        await gm.token("hob").click()
        await gm.click("Remove")
        await expect(gm.region("Turn")).to_contain_text("Garth’s turn")
        await gm.region("Suggestions").get_by_role("button").first.dblclick(delay=100)
        await gm.fill("Chat", "done")
        await gm.click("Say")
        await gm.told("GM done")
        await expect(gm.region("Turn")).to_contain_text("Maud’s turn")
