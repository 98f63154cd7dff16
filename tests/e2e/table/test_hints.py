"""A newcomer's way from "Try a fight alone" through steering, charging and nerve."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

TILT = {
    "ruleset": "scarterra",
    "order": ["rider", "foe"],
    "combatants": {
        "rider": {"name": "Ann", "side": "a", "at": [20, 30], "heading": 0, "like": "knight"},
        "foe": {"name": "Hob", "side": "b", "at": [50, 30], "like": "bandit"},
    },
}


async def test_hints_come_up_once_each_on_a_phone_and_lead_on_to_a_battle(visit, server):
    host = await Wire.open(server.port, "/ws", token=server.key)
    made = await host.do("create", scenario=TILT, alone="rider")
    you = await visit(f"{server.url}/#{server.key}", PHONE)
    await expect(you.button("Ride out", you.region("Try a fight alone"))).to_be_in_viewport()
    await you.button("Ride on", you.page.get_by_role("listitem").filter(has_text=made["encounter"])).click()

    hint = you.page.get_by_role("status", name="Hint")
    await expect(hint).to_contain_text("You play Ann. Tap a shaded place")
    box = await hint.bounding_box()
    assert box["y"] + box["height"] <= (await you.map.bounding_box())["y"]
    await expect(you.page.locator(".tip-ring")).to_be_visible()
    await you.page.reload()
    await expect(hint).to_contain_text("Tap an enemy to plan a charge.")
    await you.tap_at((50, 30))
    await expect(hint).to_contain_text("You see the odds before you commit.")
    await you.click("Got it")
    await expect(hint).to_be_hidden()

    gm = await server.join(made)
    await gm.command("end")
    await you.click("Ride into battle")
    await expect(you.page).to_have_title(re.compile(r"The battle of the barrow \(alone\)"))
    battle = await host.do("links", encounter=re.search("/e/(.*)#", you.page.url)[1])
    await (await server.join(battle)).command("orders", combatant="aldric", orders="auto")  # a prompt hides a hint
    await expect(hint).to_contain_text("can break a troop’s nerve")

    await you.click("No hints")
    await expect(hint).to_be_hidden()
    await you.page.reload()
    await expect(you.button("Hints")).to_have_attribute("aria-pressed", "false")


async def test_a_real_player_gets_hints_only_by_asking(visit, server):
    combatants = {**TILT["combatants"], "rider": {**TILT["combatants"]["rider"], "player": "ana"}}
    made = server.create({**TILT, "combatants": combatants})
    await (await server.join(made)).command("start")
    ana = await visit(server.link(made, "ana"))
    await expect(ana.button("Hints")).to_have_attribute("aria-pressed", "false")
    await ana.click("Hints")
    await expect(ana.page.get_by_role("status", name="Hint")).to_contain_text("You play Ann. Click a shaded place")
