"""Riding by pointing at the map."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import happened, settle, started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")

HEDGE = {"fences": [[[35, 1], [35, 59]]]}
BOG = {"areas": [{"label": "Bog", "ground": "mud", "points": [[40, 0], [43, 0], [43, 60], [40, 60]]}]}
NO_WAY_ROUND = {"house_rules": {"front_arc": 130}}


def meadow(pace="standing", field=None, **hob):
    """Aldric rides east from (20, 30). Hob has set his pike against him."""
    knight = {"rides": "bay", "weapons": ["lance", "sword"], "traits": {"ride": 3, "melee": 3}}
    bay = {"kind": "warhorse", "name": "Bay", "at": [20, 30], "heading": 0, "pace": pace}
    pikeman = {"at": [55, 30], "heading": 180, "weapons": ["pike"], "conditions": ["ready"], "orders": "auto"}
    return yard(aldric=knight, bay=bay, hob=pikeman | hob) | {"field": field or {}}


async def riding(visit, server, scenario, *device):
    made, wire = await started(server, scenario)
    ana = await visit(server.link(made, "ana"), *device)
    await expect(ana.page.get_by_role("list", name="Paces")).to_be_visible()
    await ana.click("Show the whole field")
    return ana, wire


async def shaded(screen, place):
    """The paces whose shading covers a place."""
    script = """(reach, [x, y]) => {
        const map = reach.ownerSVGElement.getBoundingClientRect(), point = new DOMPoint(x - map.left, y - map.top);
        const covers = (region) => [...region.querySelectorAll('polygon')].some((one) => one.isPointInFill(point));
        return [...reach.querySelectorAll('[data-pace]:not([data-pace=spur])')]
            .filter(covers).map((region) => region.dataset.pace);
    }"""
    return await screen.map.locator(".reach").evaluate(script, await screen.pixel(*place))


async def ridden(wire):
    await settle(wire, lambda state: state["turn"]["actor"] == "hob")
    return (await happened(wire, "move"))[0]["path"]


async def test_a_standing_horse_can_go_any_way_and_a_galloping_one_only_onward(visit, server):
    ana, wire = await riding(visit, server, meadow())
    await expect(ana.page.get_by_role("list", name="Paces").get_by_role("listitem")).to_have_text(
        ["slow", "trot", "gallop", "with spurs"]
    )
    assert [(await shaded(ana, place))[-1] for place in ((14, 30), (38, 30), (50, 40))] == ["slow", "trot", "gallop"]

    await wire.command("edit", combatant="bay", set={"pace": "gallop"})
    await expect(ana.region("Turn")).to_contain_text("even Wait carries you 5 m straight on")
    await expect(ana.token("bay").locator("[data-pace=gallop]")).to_be_attached()
    await expect(ana.map).to_contain_text("Wait ends here")
    assert (await shaded(ana, (14, 30)), (await shaded(ana, (28, 30)))[-1]) == ([], "slow")
    await ana.maneuver("Wait")
    await ana.click("Confirm wait")
    assert await ridden(wire) == [[20, 30], [25, 30]]


async def test_on_a_slow_link_the_last_tap_is_the_place_that_is_ridden_to(visit, network):
    made, wire = await started(network.server, meadow("gallop"))
    ana = await visit(network.link(made, "ana"), PHONE)
    await expect(ana.page.get_by_role("list", name="Paces")).to_be_visible()
    await ana.click("Show the whole field")
    network.slow_down()
    for place in ((45, 20), (40, 40), (36, 50)):
        await ana.tap_at(place)
    await ana.click("Confirm move")
    path = await ridden(wire)
    assert len(path) > 2  # a wheel, since the straight line bends too sharply
    assert path[-1] == pytest.approx([36, 50], abs=0.5)


async def test_waypoints_are_ridden_as_laid_and_outlast_an_undo(visit, server):
    ana, wire = await riding(visit, server, meadow())
    await wire.command("skip")
    await wire.command("skip")
    await expect(ana.page.get_by_text("Round 2", exact=True)).to_be_visible()
    await expect(ana.page.get_by_role("list", name="Paces")).to_be_visible()
    await ana.click_at((30, 20))
    await expect(ana.button("Confirm move")).to_be_enabled()
    await ana.click("Waypoints")
    await ana.click_at((35, 10), (36, 20))
    await ana.click_at((35, 10))
    await wire.command("undo")
    await expect(ana.button("Not your turn yet")).to_be_visible()
    await wire.command("skip")
    await ana.click("Confirm move")
    await wire.until(lambda _: any(event["kind"] == "move" for event in wire.events))
    assert await ridden(wire) == [[20, 30], [30, 20], [36, 20]]


@pytest.mark.parametrize("between", ["key", "button"])
async def test_two_taps_on_one_spot_are_no_double_click_if_something_was_done_between(visit, server, between):
    ana, _ = await riding(visit, server, meadow())
    await ana.page.evaluate("void Object.defineProperty(Event.prototype, 'timeStamp', {value: 0})")  # no time passes
    for _ in range(2):
        await ana.click_at((30, 20))
        await expect(ana.button("Confirm move")).to_be_enabled()
        await (ana.page.keyboard.press("Escape") if between == "key" else ana.click("Cancel"))
        await expect(ana.button("Confirm move")).to_be_hidden()


@pytest.mark.main_job
async def test_a_tap_on_an_enemy_charges_and_the_path_marks_what_it_meets(visit, server):
    ana, _ = await riding(visit, server, meadow("gallop", HEDGE | BOG) | NO_WAY_ROUND, PHONE)
    await expect(ana.page.get_by_role("list", name="Paces")).to_contain_text("over a fence")
    await expect(ana.map.locator("[data-threat=hob]")).to_be_visible()
    await ana.tap_at((55, 30))
    await expect(ana.field("Maneuver")).to_have_value("lance_charge")
    marks = ana.map.locator(".callout.mark")
    words = (r"Jump: \d+% safe", r"Footing: \d+% safe", r"Hob hits: \d+%", r"You hit: \d+%")
    await expect(marks).to_have_text([re.compile(pattern) for pattern in words])
    await expect(ana.page.get_by_role("list", name="On the way")).to_contain_text("Hob's held pike")
    await expect(ana.page.get_by_role("checkbox", name="Jump fences")).to_be_checked()
    await expect(ana.map.locator(".facing path")).to_have_count(4)
    boxes = [await mark.bounding_box() for mark in await marks.all()]
    for index, a in enumerate(boxes):
        for b in boxes[:index]:
            assert any(
                min(a[at] + a[size], b[at] + b[size]) <= max(a[at], b[at])
                for at, size in (("x", "width"), ("y", "height"))
            )

    await ana.token("hob").tap()
    await expect(ana.region("Selected")).to_contain_text("Pike")


async def test_a_tap_on_an_enemy_turns_a_move_into_a_legal_attack(visit, server):
    ana, wire = await riding(visit, server, meadow(at=[28, 30], conditions=[]))
    await ana.click_at((25, 30))
    await expect(ana.button("Confirm move")).to_be_enabled()
    await ana.token("hob").click()
    await ana.page.get_by_role("button", name=re.compile("^Confirm (?!move)")).click()
    await settle(wire, lambda state: state["turn"]["actor"] == "hob")
    assert [event["target"] for event in await happened(wire, "attack")] == ["hob"]


async def test_a_place_with_no_way_to_it_shows_where_it_fails_and_offers_the_nearest(visit, server):
    ana, wire = await riding(visit, server, meadow())
    await wire.command("edit", set={"field": {"walls": [[[80, 0], [80, 60]]]}})
    await ana.click_at((90, 50))
    await expect(ana.region("Turn")).to_contain_text("Bay covers 48 m")
    await expect(ana.map.locator(".failure")).to_be_visible()
    await expect(ana.map).to_contain_text("Nearest legal way")
    await ana.click("Use the nearest legal way")
    await ana.enter(ana.button("Confirm move"))
    assert (await ridden(wire))[-1] == pytest.approx([66, 43], abs=3)


async def test_an_enemy_out_of_reach_offers_a_move_toward_them(visit, server):
    ana, wire = await riding(visit, server, meadow(at=[95, 30]))
    await ana.token("hob").click()
    await ana.click("One turn")
    await ana.enter(ana.button("Confirm move"))
    assert (await ridden(wire))[-1] == pytest.approx([68, 30], abs=3)


async def test_ready_faces_the_likeliest_charger_and_shows_its_fan(visit, server):
    ana, wire = await riding(visit, server, meadow(at=[20, 50]))
    await ana.maneuver("Ready")
    await expect(ana.button("Confirm ready")).to_be_enabled()
    await expect(ana.field("Target")).to_have_value("hob")
    await expect(ana.map.locator(".threat.planned")).to_be_visible()
    await ana.tick("Aim at the mount")
    await ana.click("Confirm ready")
    await expect(ana.map.locator("[data-threat=aldric]")).to_be_visible()
    await settle(wire, lambda state: state["turn"]["actor"] == "hob")
    assert (wire.state["combatants"]["aldric"]["heading"], wire.state["combatants"]["aldric"]["ready_at_mount"]) == (
        90,
        True,
    )


async def test_the_panel_and_the_map_round_a_length_alike(visit, server):
    ana, _ = await riding(visit, server, meadow())
    await ana.click_at((30, 31))  # 10.0499 m off, which is 10.05 to the centimeter
    await expect(ana.region("Turn")).to_contain_text("10 m · ")
    await expect(ana.map).to_contain_text("10 m · ")
