"""Hills and area powers on the map."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.table.test_pictures import drop, picture
from tests.e2e.yard import happened, settle, started

pytestmark = pytest.mark.asyncio(loop_scope="session")

BARROW = {"label": "Barrow", "points": [[45, 22], [60, 20], [64, 32], [55, 40], [44, 35]], "height": 4, "slope": 14}
CRAG = {"label": "Crag", "points": [[78, 6], [92, 8], [88, 18], [80, 15]], "height": 6, "slope": 2}


def moor(ruleset="scarterra", **field):
    def foe(name, at):
        return {"name": name, "side": "outlaws", "at": at, "orders": "auto"}

    sibyl = {"like": "knight", "name": "Sibyl", "side": "crown", "player": "ana", "at": [20, 30], "orders": "auto"}
    cast = {
        "sibyl": sibyl | {"powers": ["fireball", "breath", "smoke"]},
        "hob": foe("Hob", [48, 28]),
        "maud": foe("Maud", [51, 31]),
        "wren": foe("Wren", [48, 40]) | {"side": "crown"},
    }
    powers = {"breath": {"like": "bolt", "range": 35, "cone": 30}}
    return {"ruleset": ruleset, "order": [*cast], "combatants": cast, "field": field, "powers": powers}


async def test_the_gm_draws_a_hill_on_a_picture_and_makes_it_a_cliff(server, visit):
    made = server.create(moor(areas=[BARROW, CRAG]))
    gm, wire = await visit(server.link(made)), await server.join(made)
    await gm.tab("Field")
    await gm.page.get_by_role("group", name="Tools").get_by_role("button", name="Hill").click()
    await gm.fill("Meters high", 2)
    await gm.drag((15, 25), (25, 35))
    await settle(wire, lambda state: state["combatants"]["sibyl"]["elevation"] == 2)
    await gm.click("Done")
    await gm.fill("Slope of area 3", 0)
    await expect(gm.panel).to_contain_text("A cliff: too steep")
    await gm.fill("Height of area 3", -3)
    await drop(gm.map, "moor.png", picture("PNG", (500, 300)))
    await expect(gm.map.locator(".hills.on-picture")).to_have_count(1)
    assert wire.state["field"]["areas"][2]["height"] == 2


async def test_a_path_tells_its_climb_and_the_map_what_the_crest_hides_from_its_end(server, visit):
    made, wire = await started(server, moor(areas=[BARROW, CRAG]))
    ana = await visit(server.link(made, "ana"), PHONE)
    await expect(ana.page.get_by_role("list", name="Paces")).to_contain_text("behind a crest")
    await ana.click("Show the whole field")
    hidden = ana.map.locator(".dead-ground > path")
    from_below = await hidden.get_attribute("d")
    await ana.tap_at((56, 23))
    await expect(ana.map.locator(".callout.measure")).to_contain_text("↗ 4 m")
    await expect(hidden).not_to_have_attribute("d", from_below)
    await ana.click("Confirm move")
    await settle(wire, lambda state: state["combatants"]["sibyl"]["elevation"] == 4)


@pytest.mark.parametrize("ruleset", ["scarterra", "clash"])
async def test_a_burst_is_dragged_off_a_friend_and_hits_in_the_shape_that_was_drawn(server, visit, ruleset):
    made, wire = await started(server, moor(ruleset, walls=[[[52, 22], [52, 29]]]))
    ana = await visit(server.link(made, "ana"))
    await ana.maneuver("Fireball (2 left)")
    gist = ana.page.locator(".gist")
    await ana.click_at((49, 36))
    await expect(gist).to_contain_text("It would also reach your own side: Wren.")
    await expect(ana.map.locator(".burst .callout")).to_have_count(2)
    await ana.drag((46, 36), (46, 29))
    await expect(gist).to_contain_text("Reaches Hob and Maud.")
    await expect(gist).not_to_contain_text("your own side")
    await expect(ana.map.locator(".burst .callout")).to_have_count(2)
    drawn = await ana.map.locator(".burst:not(.stale) .shape").get_attribute("points")
    await ana.click("Confirm fireball")
    await expect(ana.map.locator(".blast")).to_have_attribute("points", drawn)
    [burst] = await happened(wire, "burst")
    assert burst["at"] == [49, 29]


async def test_a_cone_and_smoke_are_aimed_by_tapping_on_a_phone(server, visit):
    made, wire = await started(server, moor(areas=[BARROW]))
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.maneuver("Breath (3 left)")
    await ana.click("Show the whole field")
    await ana.tap_at((70, 28))
    await expect(ana.panel).to_contain_text("Reaches Hob and Maud.")
    await expect(ana.map.locator(".burst .callout")).to_have_count(2)
    await ana.pick("Power", "Smoke")
    await expect(ana.panel).to_contain_text("Smoke reaches 30 m")
    await ana.tap_at((34, 44))
    await expect(ana.panel).to_contain_text("to work")
    await ana.click("Confirm smoke")
    await settle(wire, lambda state: state["turn"]["actor"] == "hob")


async def test_the_gm_harms_everyone_in_a_circle_in_one_step(server, visit):
    made, wire = await started(server, moor())
    gm = await visit(server.link(made))
    await gm.click("Select several")
    await gm.tick("Circle")
    await gm.drag((48, 28), (53, 28))
    await gm.click("Damage…")
    await gm.fill("How much", 3)
    await gm.click("Deal it")
    await gm.told("to Maud")
    assert [event["about"] for event in await happened(wire, "damage")] == [["hob"], ["maud"]]


async def test_the_gm_writes_an_area_power(server, visit):
    made = server.create(moor())
    gm, wire = await visit(server.link(made)), await server.join(made)
    await gm.tab("Rules")
    await gm.unfold("Powers")
    await gm.fill("New power", "Thorns")
    await gm.pick("Add to roll", "Wits")
    await gm.pick("Leaves the ground", "Woods")
    await gm.click("Add the power")
    await expect(gm.refusal).to_contain_text("radius")
    await gm.fill("Radius, m", 4)
    await gm.click("Add the power")
    await expect(gm.page.get_by_role("group", name="Thorns", exact=True)).to_be_visible()
    thorns = (await wire.do("describe"))["catalog"]["powers"]["thorns"]
    assert (thorns["radius"], thorns["ground"]) == (4, "woods")
