"""Wings and a second rider, from the map."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import DESKTOP, PHONE
from tests.e2e.yard import settle, started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


def walled(kind="griffin", **mount):
    """A wall runs right across the field, between Aldric and Hob."""
    fight = yard(
        aldric={"rides": "steed", "traits": {"ride": 5, "dexterity": 5}},
        steed={"name": "Talon", "kind": kind, "at": [20, 30], **mount},
        hob={"at": [60, 40]},
    )
    return fight | {"field": {"width": 100, "height": 60, "walls": [[[32, 0], [32, 60]]]}}


def pillion(*order):
    fight = yard(
        aldric={"rides": "steed", "traits": {"ride": 5, "dexterity": 5}},
        steed={"name": "Oak", "kind": "warhorse", "at": [20, 30]},
        sibyl={"name": "Sibyl", "side": "crown", "player": "cleo", "behind": "steed", "powers": ["bolt"]},
        hob={"at": [22, 31], "weapons": ["spear"]},
    )
    return fight | {"order": list(order)}


def height(screen):
    return screen.page.get_by_role("slider", name="Height")


async def ends(wire):
    await settle(wire, lambda state: state["turn"]["actor"] == "hob")
    return [wire.state["combatants"]["steed"][field] for field in ("at", "altitude")]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_place_beyond_a_wall_is_flown_to(visit, server, device):
    made, wire = await started(server, walled())
    ana = await visit(server.link(made, "ana"), device)
    await expect(ana.page.get_by_role("list", name="Paces")).to_contain_text("on the wing")
    await expect(ana.page.locator(".reach [data-fly=true] polygon").first).to_be_attached()
    await (ana.tap_at if device is PHONE else ana.click_at)((44, 30))
    await expect(ana.page.locator(".callout.measure")).to_contain_text("lands")
    await expect(ana.page.locator(".sky path").first).to_be_attached()
    await ana.click("Confirm move")
    assert await ends(wire) == [pytest.approx([44, 30], abs=0.5), 0]


async def test_the_height_says_where_a_flight_ends_and_shows_on_the_token(visit, server):
    made, wire = await started(server, walled())
    ana = await visit(server.link(made, "ana"))
    await height(ana).fill("8")
    await expect(ana.field("Maneuver")).to_have_value("move")
    await ana.click_at((44, 30))
    await expect(ana.page.locator(".callout.measure")).to_have_text(re.compile("^24 m.*8 m up"))
    await ana.click("Confirm move")
    assert await ends(wire) == [[44, 30], 8]
    await expect(ana.page.locator("[data-altitude=steed]")).to_have_text("↑ 8 m")
    await expect(ana.page.locator("[data-shadow=steed]")).to_be_visible()
    await wire.command("skip")
    paces = ana.page.get_by_role("list", name="Paces").get_by_role("listitem")
    await expect(paces).to_have_text(["trot on the wing", "gallop on the wing", "with spurs"])
    await expect(ana.page.locator(".reach > .shade-fly polygon").first).to_be_attached()


async def test_a_swoop_over_the_wall_is_sent_with_its_heights(visit, server):
    made, wire = await started(server, walled())
    await wire.command("edit", combatant="hob", set={"at": [44, 31], "orders": "auto", "traits": {"stamina": 10}})
    ana = await visit(server.link(made, "ana"))
    await ana.maneuver("Charge")
    await ana.token("hob").click()
    await ana.click("Confirm charge")
    await settle(wire, lambda state: state["combatants"]["steed"]["at"][0] > 32)
    await ana.told(" m up")


async def test_a_flier_lands_on_the_spot(visit, server):
    made, wire = await started(server, walled(altitude=5))
    ana = await visit(server.link(made, "ana"))
    await expect(height(ana)).to_have_value("5")
    await height(ana).fill("0")
    await ana.click("Confirm move")
    assert await ends(wire) == [[20, 30], 0]
    await expect(ana.page.locator("[data-shadow]")).to_have_count(0)


async def test_a_found_flight_keeps_its_heights_as_waypoints(visit, server):
    made, wire = await started(server, walled())
    ana = await visit(server.link(made, "ana"))
    await height(ana).wait_for()
    await ana.click_at((44, 30))
    await expect(ana.button("Confirm move")).to_be_enabled()
    await ana.click("Waypoints")
    await ana.drag((44, 30), (47, 30))
    await expect(ana.page.locator(".callout.measure")).to_have_text(re.compile("^27 m.*lands"))
    await ana.click("Confirm move")
    assert await ends(wire) == [[47, 30], 0]


async def test_a_horse_has_no_height_and_a_griffins_is_on_its_sheet(visit, server):
    made, wire = await started(server, walled("warhorse"))
    gm = await visit(server.link(made, "gm"))
    await gm.maneuver("Move")
    await expect(gm.field("Maneuver")).to_have_value("move")
    await expect(height(gm)).to_have_count(0)
    await gm.sheet("Talon", "More", "Place and saddle")
    await expect(gm.field("Altitude, m")).to_have_count(0)
    await gm.pick("Kind", "Griffin")
    await gm.fill("Altitude, m", 12)
    await expect(gm.page.locator("[data-altitude=steed]")).to_have_text("↑ 12 m")
    await settle(wire, lambda state: state["combatants"]["aldric"]["altitude"] == 12)


async def test_a_passenger_sits_behind_and_is_tapped_to_be_shown_or_attacked(visit, server):
    made, _ = await started(server, pillion("hob", "aldric", "sibyl"))
    ana, gm = await visit(server.link(made, "ana"), PHONE), await visit(server.link(made, "gm"))
    await ana.token("sibyl").tap()
    await expect(ana.region("Selected")).to_contain_text("behind Aldric on Oak")
    rider, passenger = [await ana.token(id).bounding_box() for id in ("aldric", "sibyl")]
    assert passenger["x"] < rider["x"] - rider["width"] / 2
    await gm.region("Maneuvers").wait_for()
    await gm.token("sibyl").click()
    await expect(gm.field("Target")).to_have_value("sibyl")


async def test_a_passenger_is_offered_no_path(visit, server):
    made, wire = await started(server, pillion("sibyl", "hob", "aldric"))
    cleo = await visit(server.link(made, "cleo"))
    await expect(cleo.region("Turn")).to_contain_text("You ride behind, and go where Aldric does.")
    await cleo.maneuver("Wait")
    await cleo.click_at((26, 24))
    await expect(cleo.button("Waypoints")).to_have_count(0)
    await cleo.click("Confirm wait")
    assert await ends(wire) == [[20, 30], 0]


async def test_a_friend_climbs_up_behind(visit, server):
    made, wire = await started(server, pillion("sibyl", "hob", "aldric"))
    await wire.command("edit", combatant="sibyl", set={"behind": None, "at": [20, 25]})
    cleo = await visit(server.link(made, "cleo"))
    await cleo.maneuver("Mount")
    await cleo.token("aldric").click()
    await cleo.click("Confirm mount")
    await settle(wire, lambda state: state["combatants"]["sibyl"]["behind"] == "steed")
    await expect(cleo.token("sibyl")).to_contain_text("behind Aldric on Oak")


async def test_the_gm_takes_a_passenger_down_and_puts_her_back(visit, server):
    made, wire = await started(server, pillion("hob", "aldric", "sibyl"))
    gm = await visit(server.link(made, "gm"))
    await gm.sheet("Sibyl", "Place and saddle")
    await gm.pick("Rides behind", "No one")
    await settle(wire, lambda state: state["combatants"]["sibyl"]["rides"] is None)
    await gm.pick("Rides behind", "Aldric, on Oak")
    await settle(wire, lambda state: state["combatants"]["sibyl"]["behind"] == "steed")
    assert wire.state["combatants"]["steed"]["rider"] == "aldric"
