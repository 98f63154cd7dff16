"""The GM sets goals, and a player on a phone follows them."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import settle, started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")

FIELD = {"areas": [{"label": "The <b>ford</b>", "points": [[8, 24], [15, 24], [15, 36], [8, 36]]}]}


async def test_goals_are_set_followed_met_and_removed(server, visit):
    made, wire = await started(server, yard() | {"field": FIELD})
    gm, ana = await visit(server.link(made)), await visit(server.link(made, "ana"), PHONE)
    lines = ana.region("Goals").locator("p")
    await gm.tab("Rules")
    await gm.unfold("Goals")
    await gm.pick("Who", "Aldric")
    await gm.click("Add the goal")
    await expect(lines).to_have_text(["crown: get Aldric to The <b>ford</b> 5 m to go"])
    await expect(ana.map.locator(".goal")).to_contain_text("Goal for Aldric")
    await ana.maneuver("Withdraw")
    await expect(ana.panel).to_contain_text("Yields, and is a prisoner")
    await ana.click("Cancel")
    await gm.pick("Goal for", "outlaws")
    await gm.pick("Wins by", "Holding out")
    await gm.fill("Through round", 2)
    await gm.click("Add the goal")
    await expect(lines.last).to_have_text("outlaws: hold out for 2 rounds 2 rounds to go")
    await wire.do("intent", actor="aldric", maneuver="move", path=[[17, 30]])
    await wire.command("skip")
    await expect(lines.locator("em")).to_have_text(["2 m to go", "last round"])
    await wire.do("intent", actor="aldric", maneuver="move", path=[[14, 30]])
    await expect(lines.locator("em")).to_have_text(["done", ""])
    await expect(ana.panel).to_contain_text("Victory for crown.")
    await expect(ana.page.locator(".situation h2")).to_have_text("The fight is decided")
    await gm.click("Remove the goal crown: get Aldric to The <b>ford</b>")
    await expect(lines.locator("em")).to_have_text(["last round"])
    await expect(ana.map.locator(".goal")).to_have_count(0)

    await gm.pick("Goal for", "crown")
    await gm.pick("Wins by", "Defeating someone")
    await gm.click("Add the goal")
    await expect(lines.last).to_contain_text("crown: defeat Hob")
    await expect(ana.map.locator(".goal .quarry")).to_have_count(1)

    await gm.sheet("Hob", "More")
    await gm.pick("Morale", "Fearless")
    await settle(wire, lambda state: state["combatants"]["hob"]["morale"] == "fearless")
