"""Fliers, passengers and whole characters on a scene."""

from functools import partial

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import KNIGHT, scene, token, wall, who
from tests.e2e.network import stalled
from tests.e2e.yard import settle

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_flier_rises_from_its_floor_in_the_scenes_units_and_a_rider_comes_back_to_it(open_world):
    pair = [token("Ann", 2, 6, actor=KNIGHT, elevation=10), token("Griffin", 2, 6, size=2, elevation=10)]
    bob = token("Bob", 26, 6, disposition=1, elevation=25)
    gm, table = await open_world(scene(*pair, bob, wall("wall", (10, 0), (10, 16)))).fighting("Ann", "Bob")
    height = gm.planner.get_by_role("slider", name="Height")
    await gm.press("Choose a maneuver")
    await height.wait_for()
    async with stalled(gm.page):  # the height is set before the drag is known to hit the wall
        await gm.drag("Griffin", 14)
        await expect(gm.field("Maneuver")).to_have_value("move")
        await height.fill("6")
    await expect(gm.page.locator(".tiltyard-sketch .callout.measure")).to_contain_text("6 m (20 ft) up")
    await gm.confirm()
    await gm.sees("Griffin", 16, 6)
    for name in ("Griffin", "Ann"):
        await gm.until(name, "({elevation}) => elevation === 29.7")

    await table.command("edit", combatant=who("Ann"), set={"rides": None})
    await gm.until("Ann", "({elevation}) => elevation === 10")
    assert await gm.on_token("Bob", "({elevation}) => elevation") == 25


async def test_a_passengers_token_follows_the_mount_and_she_casts_with_willpower(open_world):
    riding = [token("Ann", 2, 6, actor=KNIGHT), token("Horse", 2, 6, size=2), token("Sibyl", 2, 9)]
    world = open_world(scene(*riding, token("Bob", 26, 6, disposition=1), distance=1, units="m"))
    gm, table = await world.fighting("Ann", "Sibyl", "Bob")
    sheet = {"behind": who("Horse"), "powers": ["blessing"], "willpower": 2}
    await table.command("edit", combatant=who("Sibyl"), set=sheet)
    await gm.sees("Sibyl", 3, 7)
    await gm.drag("Horse", 6)
    await gm.confirm()
    await gm.sees("Sibyl", 9, 7)
    await gm.sees("Ann", 8, 6)

    await gm.press("Choose a maneuver")
    await gm.press("Blessing (2 left)")
    await gm.planner.get_by_role("region", name="Targets").get_by_role("button", name="Ann").first.click()
    await gm.planner.get_by_role("checkbox", name="Spend Willpower (2 left)").click()
    await expect(gm.planner.locator(".hit")).to_contain_text("100% to work")
    await gm.confirm()
    await settle(table, lambda state: state["combatants"][who("Ann")]["modifiers"])
    assert table.state["combatants"][who("Sibyl")]["willpower"] == 1


async def test_the_list_seats_a_passenger_and_reads_how_high_a_flier_is(open_world):
    standing = partial(token, elevation=5)
    riding = [standing("Sibyl", 3, 7), standing("Ann", 2, 6, actor=KNIGHT), standing("Horse", 2, 6, size=2)]
    flying = [standing("Bob", 20, 6, actor=KNIGHT), token("Griffin", 20, 6, size=2, elevation=35)]
    world = open_world(scene(*riding, *flying))
    gm = await world.preparing()
    await expect(gm.row("Sibyl").get_by_label("Rides").locator(":checked")).to_have_text("Behind Ann")
    await expect(gm.row("Griffin").get_by_label("Height")).to_have_value("30")
    await gm.make_encounter()
    table = await world.table()
    sibyl, ann, bob = (table.state["combatants"][who(name)] for name in ("Sibyl", "Ann", "Bob"))
    assert (sibyl["behind"], ann["rides"], bob["altitude"]) == (who("Horse"), who("Horse"), 9.14)
    await gm.until("Bob", "({elevation}) => elevation === 35")
    await table.command("edit", combatant=who("Griffin"), set={"altitude": 0})
    await gm.until("Griffin", "({elevation}) => elevation === 5")
