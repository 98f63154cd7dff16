"""Autopilot and goals, from the Tiltyard window."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import KNIGHT, scene, token

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_gm_reads_the_goals_hands_over_a_side_and_lets_it_go_on(open_world):
    world = open_world(scene(token("Ann", 2, 6, actor=KNIGHT, disposition=1), token("Bob", 26, 6)))
    gm, table = await world.fighting("Bob", "Ann")
    gate = {"label": "Gate", "points": [[10, 2], [16, 2], [16, 8], [10, 8]]}
    goal = {"side": "foes", "kind": "reach", "area": "Gate"}
    await table.command("edit", set={"field": {"areas": [gate]}, "goals": [goal], "autopilot_seconds": 60})
    await gm.says("foes: get everyone to Gate")
    await expect(gm.page.locator(".tiltyard-sketch .goal")).to_contain_text("Goal for foes")

    await table.command("hold")  # or Bob's quiet turn would be taken at once
    await gm.panel.get_by_text("Autopilot and fairness").click()
    await gm.panel.get_by_role("checkbox", name="Autopilot plays foes").click()
    await gm.says("Choose a maneuver")
    await gm.says("Autopilot is holding.")
    await gm.press("Let it go on")
    await gm.until("Bob", "({x}) => x < 2600")
    assert "Autopilot" not in world.written()
