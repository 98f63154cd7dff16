"""Placing and selecting several at once, and pinging."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import YARD, settle, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_troop_is_placed_moved_hidden_and_removed_in_one_step_each(visit, server):
    made = server.create(YARD)
    wire, gm = await server.join(made), await visit(f"{server.url}/#{server.key}")
    await expect(gm.page.get_by_role("list", name="Encounters")).to_be_visible()
    await gm.page.goto(server.link(made))
    await gm.tab("Add")
    await gm.region("Library").get_by_role("button", name="Light horse").click()
    await gm.fill("How many", 4)
    await gm.click_at((70, 30))
    await settle(wire, lambda state: len(state["combatants"]) == 10)
    placed = wire.state["combatants"]
    assert (placed["light_horse_4"]["name"], placed["light_horse_4"]["side"]) == ("Light horse 4", "outlaws")

    await gm.answered()
    await gm.click("Select several")
    await gm.drag((55, 15), (90, 45))
    await gm.click_at((25, 32))
    await expect(gm.page.get_by_role("form", name="Tool")).to_contain_text("5 selected")
    await gm.drag((25, 32), (25, 42))
    await settle(wire, lambda state: state["combatants"]["hob"]["at"] == [25, 42])
    assert wire.state["combatants"]["light_horse_1_mount"]["at"] == [70, 40]
    await gm.click("Hide")
    await settle(wire, lambda state: sum(one["hidden"] for one in state["combatants"].values()) == 9)
    await gm.click("Remove")
    await settle(wire, lambda state: list(state["combatants"]) == ["aldric"])
    for _ in range(3):
        await wire.command("undo")
    assert wire.state["combatants"] == placed
    await wire.command("undo")
    assert len(wire.state["combatants"]) == 2


async def test_a_ping_shows_at_every_table_with_its_name_and_then_goes(visit, server):
    made = server.create(YARD)
    gm, ana = await visit(server.link(made)), await visit(server.link(made, "ana"), PHONE)
    for screen in (gm, ana):
        await screen.map.wait_for()
    anas, gms = await gm.glimpse(".ping", "ana"), await ana.glimpse(".ping", "GM")
    await ana.click("Ping the map")
    await ana.tap_at((22, 28))
    await anas()
    await expect(gm.page.locator(".ping")).to_be_hidden()
    await gm.page.keyboard.down("Alt")
    await gm.click_at((90, 50))
    box, size = await gms(), PHONE["viewport"]
    assert 0 < box["x"] + box["width"] / 2 < size["width"] and 0 < box["y"] + box["height"] / 2 < size["height"]


async def test_a_passenger_is_removed_without_the_horse_that_another_rides(visit, server):
    horse = {"kind": "horse", "side": "crown", "at": [60, 30]}
    kay = {"side": "crown", "rides": "horse"}
    meg = {"side": "crown", "behind": "horse"}
    made = server.create(yard(horse=horse, kay=kay, meg=meg))
    wire, gm = await server.join(made), await visit(server.link(made))
    await gm.click("Select several")
    await gm.token("meg").click()
    await gm.click("Remove")
    await settle(wire, lambda state: "meg" not in state["combatants"])
    assert wire.state["combatants"]["horse"]["rider"] == "kay"
