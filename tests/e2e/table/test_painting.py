"""The painted ground of a field that has no picture."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.async_api import expect

from tests.e2e.yard import YARD

pytestmark = pytest.mark.asyncio(loop_scope="session")

POOL = {"label": "Pool", "ground": "deep_water", "points": [[60, 35], [80, 35], [80, 55], [60, 55]]}
WOOD = {"label": "Wood", "ground": "woods", "points": [[5, 35], [45, 35], [45, 55], [5, 55]]}


async def photograph(screen):
    await expect(screen.page.locator(".painting")).to_have_attribute("aria-busy", "false")
    return Image.open(io.BytesIO(await screen.page.screenshot())).convert("RGB")


async def part(screen, corner, other):
    box = (*await screen.pixel(*corner), *await screen.pixel(*other))
    return (await photograph(screen)).crop(box)


async def is_blue(screen, x, y):
    red, green, blue = ImageStat.Stat(await part(screen, (x - 0.2, y - 2), (x + 0.2, y + 2))).mean
    return blue > max(red, green - 5)


async def test_all_see_the_same_painting_and_it_follows_the_gms_changes_to_their_edges(visit, server):
    made = server.create({**YARD, "field": {"areas": [WOOD]}})
    ana = await visit(server.link(made, "ana"))
    onlooker = await visit(server.link(made, "spectator"))
    for screen in (ana, onlooker):
        await screen.click("Show the whole field")
    woods = [await part(screen, (6, 36), (44, 54)) for screen in (ana, onlooker)]
    assert len(set(woods[0].tobytes())) > 100
    assert ImageChops.difference(*woods).getbbox() is None
    assert not await is_blue(ana, 62, 45)

    gm = await server.join(made)
    await gm.command("edit", set={"field": {"areas": [WOOD, POOL]}})
    await expect(ana.map.get_by_text("Pool")).to_be_visible()
    assert [await is_blue(ana, x, 45) for x in (59.5, 60.6, 79.4, 80.5)] == [False, True, True, False]


async def test_a_sentrys_fan_ends_at_the_edge_of_the_field(visit, server):
    sentry = {"name": "Sentry", "side": "Watch", "at": [97, 30], "heading": 0, "watch": "idle"}
    made = server.create({"ruleset": "scarterra", "combatants": {"sentry": sentry}, "field": {"fog": True}})
    gm = await visit(server.link(made))
    fan = gm.map.locator('[data-watch="sentry"] clipPath path')
    ahead = await fan.evaluate("path => path.getBBox().x + path.getBBox().width")
    assert ahead == pytest.approx(3, abs=0.01)
