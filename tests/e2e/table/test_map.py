"""Pointing at the map, and drawing on it."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import YARD, happened, settle

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def drawing(visit, network, tool, **field):
    made = network.server.create({**YARD, "field": field})
    gm = await visit(network.link(made))
    await gm.tab("Field")
    await take(gm, tool)
    return gm, await network.server.join(made)


async def take(gm, tool):
    await gm.page.get_by_role("group", name="Tools").get_by_role("button", name=tool).click()


async def test_the_nearest_center_wins_a_tap(visit, server):
    made = server.create("ford")
    watcher = await visit(server.link(made, "spectator"), PHONE)
    for place, name in {(66, 27): "Hob", (67, 30): "Garth", (67, 33): "Maud", (24, 28): "Sir Aldric"}.items():
        await watcher.page.touchscreen.tap(*await watcher.pixel(*place))
        await expect(watcher.region("Selected").get_by_role("heading")).to_have_text(name)


async def test_a_refused_wall_leaves_the_tool_free_and_takes_no_later_wall_with_it(visit, network):
    gm, wire = await drawing(visit, network, "Wall")
    network.drop()  # so that the second wall is drawn before the first is refused
    await expect(gm.lost).to_be_visible()
    await gm.drag((20, 20), (20, 40))
    await gm.drag((50, 30), (50, 40))
    network.restore()
    await expect(gm.refusal).to_contain_text("Aldric")
    await gm.drag((60, 10), (60, 20))
    await settle(wire, lambda state: len(state["field"]["walls"]) == 2)
    assert wire.state["field"]["walls"] == [[[50, 30], [50, 40]], [[60, 10], [60, 20]]]


async def test_a_half_drawn_shape_is_kept_on_changing_tool_or_tab_and_dropped_by_escape(visit, network):
    gm, wire = await drawing(visit, network, "Wall")
    await gm.click_at((70, 40), (80, 40))
    await gm.page.keyboard.press("Escape")
    await gm.click_at((50, 10), (50, 20))
    await take(gm, "Fence")
    await gm.click_at((60, 10), (60, 20))
    await gm.tab("Log")
    await settle(wire, lambda state: state["field"]["fences"] == [[[60, 10], [60, 20]]])
    assert wire.state["field"]["walls"] == [[[50, 10], [50, 20]]]


async def test_an_area_that_is_reshaped_before_the_server_has_it_is_still_one_area(visit, network):
    gm, wire = await drawing(visit, network, "Area")
    network.drop()
    await expect(gm.lost).to_be_visible()
    await gm.click_at((70, 25), (90, 25), (80, 35))
    await gm.click("Done")
    await gm.drag((80, 35), (80, 45))
    network.restore()
    await settle(wire, lambda _: wire.seq == 2)
    assert [area["points"] for area in wire.state["field"]["areas"]] == [[[70, 25], [90, 25], [80, 45]]]


async def test_a_double_click_erases_one_thing(visit, network):
    pond = {"label": "Pond", "points": [[40, 5], [60, 5], [60, 25], [40, 25]]}
    gm, wire = await drawing(visit, network, "Erase", walls=[[[50, 10], [50, 20]]], areas=[pond])
    await gm.page.mouse.dblclick(*await gm.pixel(50, 15))
    await gm.click("Start the fight")
    await settle(wire, lambda state: state["phase"] == "playing")
    assert (len(await happened(wire, "edit")), wire.state["field"]["walls"]) == (1, [])


async def test_the_gm_picks_a_ground_for_an_area_and_changes_it(visit, network):
    gm, wire = await drawing(visit, network, "Area")
    await gm.pick("Area’s ground", "Deep water")
    await gm.drag((40, 10), (60, 20))
    await settle(wire, lambda state: state["field"]["areas"])
    assert [(area["label"], area["ground"]) for area in wire.state["field"]["areas"]] == [("Deep water", "deep_water")]
    await expect(gm.map.locator(".hindrance.deep")).to_be_attached()

    await gm.pick("Ground of area 1", "Woods")
    await expect(gm.panel).to_contain_text("Each meter uses 1.5, safe up to a trot, shelters from shots")
    await expect(gm.map.locator(".hindrance.woods")).to_be_attached()
    await gm.pick("Ground of area 1", "Only drawn")
    await settle(wire, lambda state: state["field"]["areas"][0]["ground"] is None)


async def test_the_gm_turns_a_token(visit, server):
    made = server.create(YARD)
    gm, wire = await visit(server.link(made)), await server.join(made)
    await gm.token("hob").click()
    await gm.click("Turn to face")
    await gm.click_at((25, 12))
    await settle(wire, lambda state: state["combatants"]["hob"]["heading"] == 270)
