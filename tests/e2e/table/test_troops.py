"""Troops on the map: placing one, overruling it, steering it, breaking it and rallying it."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import settle, started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}


def battle(*first, lances=None, levy=None):
    kay = {"like": "knight", "name": "Kay", "side": "crown", "player": "ana", "at": [25, 20], "heading": 0}
    lancers = {"like": "knight", "name": "Lancer", "side": "crown", "count": 4, "troop": "lances"}
    spears = {"like": "levy", "name": "Spear", "side": "town", "count": 12, "troop": "levy"}
    troops = {
        "lances": {"name": "The lances", "player": "ana", "at": [20, 32], "heading": 0} | (lances or {}),
        "levy": {"name": "The levy", "at": [60, 24], "heading": 180, "morale": "timid"} | (levy or {}),
    }
    order = list(dict.fromkeys([*first, "kay", "lances", "levy"]))
    cast = {"kay": kay, "lancer": lancers, "spear": spears}
    rules = {"timid_strain": 2}
    return {"ruleset": "scarterra", "house_rules": rules, "order": order, "combatants": cast, "troops": troops}


def places(state, troop):
    return [state["combatants"][id]["at"] for id in state["troops"][troop]["members"]]


async def test_one_drag_places_a_troop_which_is_saved_and_placed_again(visit, server):
    made = server.create(yard())
    gm = await visit(f"{server.url}/#{server.key}")
    wire = await server.join(made)
    await gm.region("Library").wait_for()
    await gm.page.goto(server.link(made))
    await gm.tab("Add")
    await gm.region("Library").get_by_role("button", name="Pikeman").click()
    await gm.drag((70, 25), (70, 32.5))
    await expect(gm.field("How many")).to_be_focused()
    await gm.page.keyboard.type("12")
    await expect(gm.map).to_contain_text("12 in 2 ranks")
    await gm.field("Troop’s name").fill("Gate guard")
    await gm.page.keyboard.press("Enter")
    await settle(wire, lambda state: "gate_guard" in state["troops"])
    troop = wire.state["troops"]["gate_guard"]
    assert (troop["fighting"], troop["ranks"], troop["heading"]) == (12, 2, 180)
    await expect(gm.page.get_by_role("list", name="Turn order").get_by_role("listitem")).to_have_count(3)

    await gm.click("Done")
    await gm.token("gate_guard").click()
    await gm.click("Save to library")
    await gm.button("Saved").wait_for()
    await gm.tab("Add")
    await gm.region("Library").get_by_role("button", name="Gate guard a troop of 12").click()
    await gm.click_at((85, 45))
    await expect(gm.map).to_contain_text("Gate guard 2 · 12")
    await settle(wire, lambda state: len(state["combatants"]) == 26)
    assert {one["name"].split()[0] for one in wire.state["combatants"].values()} == {"Aldric", "Hob", "Pikeman"}


async def test_a_selection_is_made_a_troop_and_the_gm_overrules_it(visit, server):
    bandits = {f"b{y}": {"name": f"Bandit {y}", "side": "outlaws", "at": [60, y]} for y in (20, 24, 28)}
    made = server.create(yard(**bandits))
    wire = await server.join(made)
    gm = await visit(server.link(made))
    await gm.click("Select several")
    await gm.drag((55, 15), (65, 33))
    await gm.pick("Troop", "Make a troop")
    await expect(gm.panel).to_contain_text("3 fighting")
    await gm.pick("Its formation", "Wedge")
    await gm.pick("Its nerve", "Shaken")
    await expect(gm.token("bandit_troop")).to_contain_text("Shaken")
    await gm.pick("Put in", "Hob")
    await gm.click("Take out Bandit 20")
    await gm.pick("Task", "Hold here")
    await settle(wire, lambda state: state["troops"].get("bandit_troop", {}).get("task"))
    troop = wire.state["troops"]["bandit_troop"]
    assert (troop["formation"], troop["members"]) == ("wedge", ["hob", "b24", "b28"])

    x, y = wire.state["combatants"]["b24"]["at"]
    await gm.drag((x, y), (x + 20, y))
    await settle(wire, lambda state: all(at[0] > 60 for at in places(state, "bandit_troop")))

    await gm.tab("Rules")
    await gm.unfold("Goals")
    await gm.pick("Goal for", "crown")
    await gm.pick("Wins by", "Defeating someone")
    await gm.pick("Whom", "Bandit troop")
    await gm.click("Add the goal")
    await expect(gm.region("Goals")).to_contain_text("defeat Bandit troop")


@pytest.mark.main_job
async def test_a_player_steers_a_troop_and_its_turn_is_one_line(visit, server):
    made, wire = await started(server, battle("lances"))
    ana = await visit(server.link(made, "ana"))
    await ana.pick("Formation", "Column")
    await ana.click_at((30, 38))
    await expect(ana.map.locator("[data-turning]")).to_be_attached()
    await expect(ana.map.locator(".ways:not(.stale) [data-place]")).to_have_count(4)
    await ana.map.locator("[data-turning]").hover()
    await ana.page.mouse.down()
    await ana.page.mouse.move(*await ana.pixel(30, 55), steps=3)
    await ana.page.mouse.up()
    await ana.enter(ana.button("Confirm move"))
    await settle(wire, lambda state: state["turn"]["actor"] == "kay")
    troop = wire.state["troops"]["lances"]
    assert (troop["formation"], troop["heading"]) == ("column", 90)
    await ana.told("The lances: moving and forming a column.")
    await expect(ana.log).not_to_contain_text("Lancer 1")
    await ana.unfold("The lances: moving")
    await ana.told("Lancer 1")


async def test_a_troop_rides_on_to_a_far_place(visit, server):
    made, wire = await started(server, battle("levy"))
    gm = await visit(server.link(made))
    await gm.region("Maneuvers").wait_for()
    await gm.click_at((28, 48))
    await gm.click("Go there")
    await settle(wire, lambda state: state["turn"]["actor"] == "kay")
    assert wire.state["troops"]["levy"]["task"]["kind"] == "go"
    await expect(gm.page.get_by_role("group", name="The levy’s ride")).to_have_count(1)


async def test_on_a_phone_the_odds_on_their_nerve_stand_beside_those_of_the_blow(visit, server):
    made, _ = await started(server, battle())
    ana = await visit(server.link(made, "ana"), SHORT_PHONE)
    await ana.region("Maneuvers").wait_for()
    await ana.token("levy").tap()
    nerve = ana.page.get_by_role("group", name="Their nerve")
    await expect(nerve).to_contain_text("They stand 60%, are shaken 29%, run 11%")
    await expect(nerve).to_contain_text("Strain 3: timid +2, not ready for it +1")
    for part in (nerve, ana.page.locator(".gist .hit"), ana.page.locator(".gist .risks")):
        await expect(part).to_be_in_viewport(ratio=1)
    await expect(ana.map.locator('[data-sides="levy"]')).to_contain_text("rear")


async def test_a_tap_on_running_friends_rallies_them(visit, server):
    made, _ = await started(server, battle(lances={"nerve": "routed", "morale": "fearless"}))
    ana = await visit(server.link(made, "ana"))
    await expect(ana.token("lances")).to_contain_text("Routed")
    await ana.region("Maneuvers").wait_for()
    await ana.token("lances").click()
    await expect(ana.page.get_by_role("group", name="Their nerve")).to_contain_text("They stop running 100%")
    await ana.enter(ana.button("Confirm rally"))
    await expect(ana.token("lances")).to_contain_text("Shaken")
    await expect(ana.page.get_by_role("heading", name="The lances’ turn")).to_be_visible()
