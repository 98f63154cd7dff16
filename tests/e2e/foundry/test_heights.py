"""Hills and area powers on a scene."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import scene, token, who
from tests.e2e.yard import happened, settle

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_hill_is_drawn_and_a_burst_is_aimed_by_a_click_and_a_drag(open_world):
    tokens = [token("Sibyl", 2, 6), token("Bob", 24, 6, disposition=1)]
    gm, table = await open_world(scene(*tokens, distance=1, units="m")).fighting("Sibyl", "Bob")
    hill = {"points": [[1, 4], [5, 4], [5, 9], [1, 9]], "height": 3, "slope": 8}
    await table.command("edit", set={"field": {"areas": [hill]}})
    await table.command("edit", combatant=who("Sibyl"), set={"powers": ["fireball"]})
    await table.command("orders", combatant=who("Bob"), orders="auto")
    await expect(gm.page.locator(".tiltyard-sketch .hills")).to_have_count(1)
    await gm.press("Choose a maneuver")
    await gm.press("Fireball (2 left)")
    field = await gm.page.locator(".aim-grip rect").bounding_box()

    def pixel(x, y):
        scale = field["width"] / table.state["field"]["width"]
        return field["x"] + x * scale, field["y"] + y * scale

    await gm.page.mouse.click(*pixel(14, 7))
    await expect(gm.planner).to_contain_text("Reaches no one")
    await gm.page.mouse.move(*pixel(12, 7))
    await gm.page.mouse.down()
    await gm.page.mouse.move(*pixel(20, 7), steps=4)
    await gm.page.mouse.up()
    await expect(gm.planner).to_contain_text("Reaches Bob.")
    await expect(gm.page.locator(".tiltyard-sketch .burst .callout")).to_have_count(1)
    await gm.confirm()
    await settle(table, lambda state: state["combatants"][who("Sibyl")]["used"])
    assert [event["at"] for event in await happened(table, "burst")] == [[22, 7]]
