"""The manual's four recipes, each from the home page and an empty field to a player's first turn."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

PLAYERS = "Players, one for each that you place"


async def empty_field(visit, server, ruleset):
    gm = await visit(f"{server.url}/#{server.key}")
    await gm.pick("Ruleset", ruleset)
    await gm.click("Create")
    await gm.map.wait_for()
    return gm


async def take(gm, group, name):
    within = gm.region("Library") if group == "Library" else gm.page.get_by_role("group", name=group)
    await within.get_by_role("button", name=re.compile(f"^{name}")).click()


async def put_down(gm, name, *places):
    await take(gm, "Library", name)
    await gm.click_at(*places)


async def draw_the_goal(gm, label, corner, opposite):
    await gm.tab("Rules")
    await gm.click("Draw the place")
    await gm.fill("Area’s label", label)
    await gm.drag(corner, opposite)


async def begin_with_ana(gm, visit):
    """She is on a phone, with her line of the message that the GM copies."""
    await gm.fill("Seconds between its turns", 0)
    await gm.tab("Rules")
    await gm.unfold("Turn order")
    await gm.click("Use this order")
    await gm.tab("Players")
    await expect(gm.field("All the players’ links")).to_have_value(re.compile("Ana: .*\nBen: "))
    lines = (await gm.field("All the players’ links").input_value()).splitlines()
    ana = await visit(lines[0].removeprefix("Ana: "), PHONE)
    await gm.click("Start the fight")
    return ana


async def wait_a_turn(ana):
    await ana.maneuver("Wait")
    await ana.click("Confirm wait")


async def test_a_night_raid(visit, server):
    gm = await empty_field(visit, server, "Scarterra")
    await gm.pick("Light", "Night")
    await take(gm, "Tools", "Light")
    await gm.click_at((80, 20))
    await gm.tab("Add")
    await gm.click("Party")
    await gm.fill(PLAYERS, "Ana, Ben")
    await put_down(gm, "Archer", (10, 20), (10, 40))
    await gm.click("Foes")
    await gm.pick("Their watch", "Asleep")
    await put_down(gm, "Bandit", (80, 45))
    await gm.pick("Their watch", "Idle")
    await gm.tick("With torches")
    await put_down(gm, "Pikeman", (60, 10))
    await gm.click("Done")
    await gm.click_at((60, 10))
    await gm.pick("Task", "Patrol…")
    await gm.click_at((60, 50))
    await gm.click("Done")
    await expect(gm.panel).to_contain_text("Foes · Pike · patrols · idle")
    await draw_the_goal(gm, "Tent", (84, 26), (92, 34))
    await gm.tick("Autopilot plays Foes")

    ana = await begin_with_ana(gm, visit)
    await expect(ana.region("Goals")).to_contain_text("Party: get everyone to Tent")
    await expect(ana.token_named("Pikeman")).to_be_attached()  # by his torch
    await expect(ana.token_named("Bandit")).to_have_count(0)
    await expect(ana.token("pikeman")).to_have_count(0)  # he came in secret, so his id says nothing
    await wait_a_turn(ana)
    await gm.told("Ana waits.")


@pytest.mark.main_job
async def test_a_wagon_escort(visit, server):
    gm = await empty_field(visit, server, "Clash")
    await gm.tab("Add")
    await gm.click("Party")
    await put_down(gm, "Wagon", (12, 30))
    await gm.token("wagon").wait_for()
    await gm.fill(PLAYERS, "Ana, Ben")
    await put_down(gm, "Knight", (24, 18), (24, 42))
    await put_down(gm, "Traveler", (12, 30), (40, 50))
    await gm.token("traveler_2").wait_for()
    await gm.drag((40, 50), (12, 30))  # with the tool in hand, a drag from a token still moves it
    await gm.click("Foes")
    await put_down(gm, "Bandit", (70, 8))
    await draw_the_goal(gm, "Gate", (88, 22), (98, 38))
    await gm.tick("Autopilot plays all who have no player")
    for name, seat in (("Traveler", "driving Wagon"), ("Traveler 2", "aboard Wagon")):
        await gm.sheet(name)
        await expect(gm.panel).to_contain_text(seat)
        await expect(gm.panel.get_by_role("checkbox", name="On autopilot")).to_be_checked()

    ana = await begin_with_ana(gm, visit)
    await expect(ana.region("Goals")).to_contain_text("Party: get Wagon to Gate 76 m to go")
    await wait_a_turn(ana)
    await gm.told("Ana waits.")


async def test_a_battle_on_a_hill(visit, server):
    gm = await empty_field(visit, server, "Scarterra")

    async def draw_up(name, left, right):
        await take(gm, "Library", name)
        await gm.drag(left, right)
        await gm.fill("How many", 4)
        await gm.click("Place the troop")
        await gm.answered()

    await take(gm, "Tools", "Hill")
    await gm.drag((70, 18), (88, 42))
    await gm.tab("Add")
    await gm.click("Party")
    await gm.fill(PLAYERS, "Ana, Ben")
    await draw_up("Knight", (14, 10), (14, 20))
    await draw_up("Archer", (14, 40), (14, 50))
    await gm.click("Foes")
    await draw_up("Pikeman", (74, 26), (74, 34))
    await gm.tab("Rules")
    await gm.pick("Goal for", "Foes")
    await gm.pick("Wins by", "Holding out")
    await gm.click("Add the goal")
    await gm.tick("Autopilot plays Foes")
    await gm.sheet("Pikeman 1")
    await expect(gm.panel).to_contain_text("on ground 4 m high")

    ana = await begin_with_ana(gm, visit)
    await expect(ana.region("Goals")).to_contain_text("Foes: hold out for 5 rounds")
    await expect(ana.page).to_have_title(re.compile("Your turn: Ana’s troop"))
    await wait_a_turn(ana)
    await expect(gm.region("Turn")).to_contain_text("Played by Ben")


async def test_a_tournament(visit, server):
    gm = await empty_field(visit, server, "Clash")
    await gm.tab("Add")
    await gm.click("Party")
    await gm.fill(PLAYERS, "Ana")
    await put_down(gm, "Knight", (20, 20))
    await gm.click("Foes")
    await put_down(gm, "Knight", (20, 40), (40, 40), (60, 40))
    await gm.tab("Rules")
    await gm.unfold("Tournament")
    await gm.click("Make it a tournament")
    await gm.tick("Autopilot plays Foes")
    await gm.tab("Players")
    await gm.fill("New player’s name", "Ben, ben , Cai")
    await gm.click("Invite")
    await gm.pick("Whom Ben plays", "Knight 2")
    await expect(gm.panel).to_contain_text(re.compile("Ben away · plays Knight 2.*Cai away · plays no one yet"))
    ana = await visit(await gm.field("Link for Ana").input_value(), PHONE)
    await gm.click("Start the fight")

    await ana.region("Your aim").get_by_role("button", name=re.compile("^Helm")).click()
    await gm.told("Ana aims at the helm.")
