"""The GM takes the turn of a player who is here."""

import pytest
from playwright.async_api import expect

from tests.e2e.yard import settle, started

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_click_on_the_map_plans_the_turn_once_the_gm_has_asked_to_act(server, visit):
    made, wire = await started(server)
    await server.join(made, "ana")
    gm = await visit(server.link(made))
    await expect(gm.button("Act for Aldric")).to_be_visible()
    await gm.click("Act for Aldric")
    await expect(gm.region("Maneuvers")).to_be_visible()
    await gm.click_at((18, 27))
    await gm.click("Confirm move")
    await settle(wire, lambda state: state["combatants"]["aldric"]["at"] == [18, 27])
