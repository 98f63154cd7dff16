"""A melee on a phone, and a crowded map."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")

FAR_OFF = {"name": "Garth", "side": "outlaws", "at": [95, 55]}
COVERED = """() => {
    const box = (part) => part.getBoundingClientRect();
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const plates = [...document.querySelectorAll('.flash > g > rect')].map(box);
    const bodies = [...document.querySelectorAll('.token .body')];
    return bodies.filter((body) => plates.some((plate) => meet(plate, box(body))))
        .map((body) => body.closest('.token').dataset.token);
}"""


async def center(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_a_melee_is_seen_from_close_by_with_its_dice_and_no_card_covers_confirm(visit, server):
    made, wire = await started(server, yard(hob={"at": [21.5, 30], "orders": "auto"}, garth=FAR_OFF))
    ana = await visit(server.link(made, "ana"), PHONE)
    await expect(ana.map.locator(".ground")).to_have_attribute("width", "2400")
    await ana.token("hob").tap()
    await expect(ana.button("Confirm strike")).to_be_enabled()
    await ana.token("aldric").tap()
    await expect(ana.region("Selected")).to_be_visible()
    dice = await ana.glimpse("[data-flash=aldric] .rolled", "attack")
    await ana.page.touchscreen.tap(*await center(ana.button("Confirm strike")))
    await dice()
    await wire.until(lambda _: wire.state["turn"]["actor"] == "hob")
    await wire.do("intent", actor="hob", maneuver="wait")
    latest = ana.page.get_by_role("list", name="Latest")
    await expect(latest.get_by_role("listitem")).to_contain_text(["Aldric", "Hob waits."])


async def test_a_tap_beside_a_token_is_a_place_even_with_a_card_open(visit, server):
    made, _ = await started(server, yard(hob={"at": [30, 30]}, garth=FAR_OFF))
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.region("Maneuvers").wait_for()
    await ana.page.get_by_role("list", name="Turn order").get_by_role("button", name="Hob").tap()
    await ana.click("Show the whole field")
    await ana.tap_at((26, 30))
    await expect(ana.button("Confirm move")).to_be_enabled()
    await expect(ana.region("Selected")).to_be_hidden()


async def test_a_lost_connection_covers_none_of_the_map(visit, network):
    made, _ = await started(network.server)
    ana = await visit(network.link(made, "ana"), PHONE)
    field = await ana.map.bounding_box()
    network.drop()
    banner = await ana.page.get_by_role("status").filter(has=ana.lost).bounding_box()
    assert banner["y"] + banner["height"] <= field["y"]


async def test_a_crowded_map_zooms_about_the_pointer(visit, server):
    crowd = {"levy": {"side": "crown", "at": [40, 30], "count": 70}}
    gm = await visit(server.link(server.create({"ruleset": "clash", "combatants": crowd})))
    x, y = await gm.pixel(30, 20)
    other, _ = await gm.pixel(40, 20)
    await gm.page.mouse.move(x, y)
    for _ in range(3):
        await gm.page.mouse.wheel(0, -100)
    drawn_wider = "least => document.querySelector('.ground').width.baseVal.value > least"
    await gm.page.wait_for_function(drawn_wider, arg=(other - x) * 18)
    await expect(gm.map).to_have_css("scale", "none")
    assert await gm.pixel(30, 20) == pytest.approx((x, y), abs=2)


@pytest.mark.parametrize("levies", [1, 70], ids=["few", "a throng"])
async def test_two_fingers_zoom_about_their_middle_and_plan_nothing(visit, server, levies):
    fight = yard()
    fight["combatants"]["levy"] = {"side": "crown", "at": [70, 30], "count": levies}
    del fight["order"]
    made, wire = await started(server, fight)
    while wire.state["turn"]["actor"] != "aldric":
        await wire.command("skip")
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.region("Maneuvers").wait_for()
    await ana.click("Show the whole field")
    x, y = await ana.pixel(40, 30)
    ten_meters = (await ana.pixel(50, 30))[0] - x
    fingers = await ana.page.context.new_cdp_session(ana.page)

    async def touch(phase, *offsets):
        points = [{"x": x + offset, "y": y, "id": id} for id, offset in enumerate(offsets)]
        await fingers.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})

    await touch("touchStart", -30, 30)
    for apart in range(40, 91, 10):
        await touch("touchMove", -apart, apart)
    await touch("touchEnd")

    await expect(ana.map).to_have_css("scale", "none")
    assert await ana.pixel(40, 30) == pytest.approx((x, y), abs=2)
    assert (await ana.pixel(50, 30))[0] - x == pytest.approx(3 * ten_meters, abs=2)
    assert await ana.page.evaluate("visualViewport.scale") == 1
    await expect(ana.region("Maneuvers")).to_be_visible()


async def test_dice_cover_no_token_in_a_press(visit, server):
    around = [(x, y) for x in range(16, 25, 2) for y in range(24, 37, 2) if (x, y) not in ((20, 30), (22, 30))]
    press = {f"levy_{x}_{y}": {"side": "outlaws", "at": [x, y]} for x, y in around}
    made, wire = await started(server, yard(hob={"at": [21.5, 30], "orders": "auto"}, **press))
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.region("Maneuvers").wait_for()
    await ana.page.clock.install()
    await ana.page.clock.pause_at(await ana.page.evaluate("Date.now() / 1000") + 1)
    await wire.do("intent", actor="aldric", maneuver="strike", target="hob")
    async with asyncio.timeout(30):
        while not await ana.page.locator(".flash").count():
            await ana.page.clock.run_for(20)
    assert await ana.page.evaluate(COVERED) == []


async def test_a_passenger_sees_their_own_token_on_their_turn(visit, server):
    fight = yard(
        aldric={"behind": "steed", "at": [40, 30]},
        bran={"side": "crown", "rides": "steed"},
        steed={"kind": "warhorse", "at": [40, 30], "heading": 0},
        hob={"at": [65, 30]},
    )
    made, _ = await started(server, fight)
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.region("Maneuvers").wait_for()
    await ana.page.wait_for_function("() => document.querySelector('.ground').width.baseVal.value > 600")
    await expect(ana.token("aldric")).to_be_in_viewport(ratio=1)
