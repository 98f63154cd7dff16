"""What the chart tells the GM besides the chances."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")
KEEP = {"label": "Keep", "points": [[90, 0], [100, 0], [100, 60], [90, 60]]}
HOPELESS = {
    "ruleset": "clash",
    "order": ["kay", "wat"],
    "field": {"walls": [[[80, 0], [80, 60]]], "areas": [KEEP]},
    "goals": [{"side": "Town", "kind": "reach", "who": "wat", "area": "Keep"}],
    "combatants": {
        "wat": {"like": "levy", "name": "Wat", "side": "Town", "at": [50, 30], "weapons": []},
        "kay": {"like": "knight", "name": "Kay", "side": "Crown", "at": [47, 30], "weapons": ["sword"]},
    },
}


async def test_it_stops_by_itself_says_why_a_side_loses_and_goes_stale_with_the_order(server, visit):
    made = server.create(HOPELESS)
    gm = await visit(server.link(made))
    chart = gm.region("How fair is it?")
    await gm.click("How fair is it?")
    await expect(chart).to_contain_text("That was enough to be within 5 points.", timeout=60_000)
    await expect(chart).to_contain_text("A goal cannot be reached: Wat finds no way to Keep.")
    await expect(chart).to_contain_text("In the fights that Town lost")
    await expect(chart).to_contain_text("Wat falls first in 100% of them, most often to Kay")
    await expect(chart).not_to_contain_text("changed")
    wire = await server.join(made)
    await wire.command("edit", set={"order": ["wat", "kay"]})
    await expect(chart).to_contain_text("Things have changed since you asked.")
