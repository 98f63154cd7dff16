"""Riding by dragging a token."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import KNIGHT, scene, token, wall, who

pytestmark = pytest.mark.asyncio(loop_scope="session")


def paddock(*more):
    riding = [token("Ann", 2, 6, actor=KNIGHT), token("Horse", 2, 6, size=2)]
    return scene(*riding, token("Bob", 26, 6, disposition=1), *more, distance=1, units="m")


async def test_only_a_turned_token_gives_its_heading(open_world):
    world = open_world(paddock(token("Cal", 20, 12, disposition=1, rotation=180)))
    gm, table = await world.fighting("Ann", "Bob", "Cal")
    headings = [table.state["combatants"][who(name)]["heading"] for name in ("Bob", "Cal")]
    assert headings == [pytest.approx(180, abs=2), 270]

    await table.command("edit", combatant=who("Bob"), set={"conditions": ["ready"]})
    await table.command("edit", combatant=who("Horse"), set={"pace": "trot"})
    await expect(gm.page.locator(".tiltyard-sketch [data-threat]")).to_be_visible()
    await expect(gm.page.locator(".tiltyard-sketch.headings [data-pace=trot]")).to_be_attached()


async def test_a_drag_through_a_wall_is_ridden_around_it(open_world):
    world = open_world(paddock(wall("wall", (9, 4), (9, 9))))
    gm, _ = await world.fighting("Ann", "Bob")
    await gm.drag("Horse", 14)
    await gm.confirm()
    await gm.sees("Horse", 16, 6)
    trail = await gm.on_token("Horse", "(token) => token._movementHistory.map(({y}) => y)")
    assert max(trail) >= 1200


async def test_a_drag_over_a_fence_is_a_jump_with_its_chance_on_the_scene(open_world):
    world = open_world(paddock(wall("fence", (12, 0), (12, 16), sight=0)))
    gm, _ = await world.fighting("Ann", "Bob")
    await gm.drag("Horse", 16)
    await expect(gm.planner.get_by_role("checkbox", name="Jump fences")).to_be_checked()
    await expect(gm.page.locator(".tiltyard-sketch .callout.jump")).to_have_text(re.compile(r"Jump: \d+% safe"))
    await expect(gm.page.locator(".tiltyard-sketch .reach")).to_be_visible()
    await gm.field("Maneuver").select_option("ready")
    await expect(gm.planner.get_by_role("checkbox", name="Aim at the mount")).to_be_visible()


async def test_a_drag_beyond_one_turn_is_a_long_ride_with_its_ticks_on_the_scene(open_world):
    world = open_world(paddock())
    gm, table = await world.fighting("Ann", "Bob")
    await table.command("edit", combatant=who("Ann"), set={"modifiers": [{"label": "Weary", "speed": -50}]})
    await gm.drag("Horse", 20)
    await expect(gm.page.locator(".tiltyard-sketch .journey .tick").nth(1)).to_be_visible()
    await gm.planner.get_by_role("button", name="Ride there").click()
    await gm.says("Ann is on the way")
    await gm.press("Take the reins")
    await table.until(lambda wire: any(event.get("why") == "cleared" for event in wire.events))
