"""A troop on a scene."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import scene, token

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_selected_tokens_are_made_a_troop_and_go_where_one_is_dragged(open_world):
    pikes = {"Pike 1": 3, "Pike 2": 4, "Pike 3": 5}
    tokens = [*(token(name, 4, row) for name, row in pikes.items()), token("Bob", 26, 6, disposition=1)]
    gm, _ = await open_world(scene(*tokens, distance=1.5, units="m")).fighting(*pikes, "Bob")
    await gm.page.evaluate("canvas.tokens.controlled.length = 0")
    for name in pikes:
        await gm.on_token(name, "(document) => canvas.tokens.controlled.push({document})")
    await gm.panel.get_by_text("Troops").click()
    await gm.press("Make the selected a troop")
    await gm.tracks(1, "Pike troop")
    await expect(gm.page.locator(".tiltyard-sketch .banner")).to_have_text("Pike troop · 3")
    await gm.panel.get_by_text("Tasks for the selected").click()
    await gm.press("Hold here")
    await expect(gm.page.locator(".tiltyard-sketch .task.hold")).to_be_attached()

    await gm.drag("Pike 1", 4)
    await expect(gm.page.locator(".tiltyard-sketch [data-place]")).to_have_count(3)
    await gm.confirm()
    for name, row in pikes.items():
        await gm.sees(name, 8, row)
    await gm.tracks(1, "Bob")
    await expect(gm.chat.locator(".tiltyard-card", has_text="Pike 1 ")).to_have_count(1)
    await expect(gm.chat).to_contain_text("Pike troop: moving.")
