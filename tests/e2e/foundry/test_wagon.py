"""A wagon with several aboard, and a horse's wind, on a scene."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import KNIGHT, scene, token, who
from tests.e2e.yard import settle

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_three_tokens_on_a_wagon_are_seated_in_it_and_go_where_it_is_dragged(open_world):
    aboard = [token("Ann", 2, 6, actor=KNIGHT), token("Meg", 4, 8), token("Tom", 2, 8)]
    tokens = [*aboard, token("Wagon", 2, 6, size=3), token("Bob", 26, 6, disposition=1)]
    gm, table = await open_world(scene(*tokens, distance=1, units="m")).fighting("Ann", "Meg", "Tom", "Bob")
    assert [table.state["combatants"][who(name)]["behind"] for name in ("Meg", "Tom")] == [who("Wagon")] * 2
    await gm.drag("Wagon", 6)
    await gm.confirm()
    await gm.sees("Wagon", 8, 6)
    await gm.sees("Ann", 8, 6)
    await gm.until("Meg", "({x}) => x >= 800")
    await gm.until("Tom", "({x}) => x >= 800")


async def test_spurs_take_a_horse_farther_and_its_wind_shows(open_world):
    tokens = [token("Ann", 2, 6, actor=KNIGHT), token("Horse", 2, 6, size=2), token("Bob", 28, 12, disposition=1)]
    gm, table = await open_world(scene(*tokens, distance=3, units="m")).fighting("Ann", "Bob")
    await gm.drag("Horse", 22)
    await gm.confirm()
    await settle(table, lambda state: state["combatants"][who("Horse")]["wind"] == 5)
    await expect(gm.page.locator('.tiltyard-sketch [data-wind="5"]')).to_be_attached()
