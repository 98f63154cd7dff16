"""Fog in Foundry: tokens that leave the players' view, and come back into it."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import ANA, BORIS, scene, token, wall, who

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_token_is_hidden_for_as_long_as_no_player_sees_it(open_world):
    screen = wall("screen", (6, 0), (6, 6))
    world = open_world(scene(token("Ann", 3, 3, owner=ANA), token("Bob", 7, 12), screen))
    ana = await world.join(ANA)
    gm, table = await world.fighting("Bob", "Ann")
    await table.command("edit", set={"field": {"fog": True}})
    await gm.drag("Bob", 1, -9)
    await gm.confirm()
    await gm.until("Bob", "(token) => token.hidden")
    assert await gm.place("Bob") == (7, 12)
    await expect(gm.page.locator(".tiltyard-sketch.places")).to_have_text("Bob (unseen)")
    await expect(ana.page.locator(".tiltyard-sketch.places")).to_have_text("Bob (last seen)")
    await gm.page.wait_for_function("game.combats.contents[0].turns.map((one) => one.name).join() === 'Ann'")
    await gm.on_token("Bob", "(token) => token.update({hidden: false})")
    await gm.is_told("No player sees Bob.")

    await table.command("edit", set={"field": {"walls": []}})
    await ana.until("Bob", "(token) => !token.hidden")
    assert await ana.place("Bob") == (8, 3)
    await gm.page.wait_for_function("game.combats.contents[0].turns.map((one) => one.name).join() === 'Bob,Ann'")


async def test_players_on_two_sides_keep_their_tokens_though_neither_sees_the_other(open_world):
    cast = [token("Ann", 3, 3, owner=ANA), token("Bob", 9, 3, owner=BORIS), token("Cy", 20, 3)]
    world = open_world(scene(*cast, wall("screen", (6, 0), (6, 16)), wall("far", (15, 0), (15, 16))))
    gm, table = await world.fighting("Bob", "Ann", "Cy")
    await table.command("edit", combatant=who("Bob"), set={"side": "rivals"})
    await table.command("edit", set={"field": {"fog": True}})
    await gm.until("Cy", "(token) => token.hidden")
    await gm.drag("Bob", 0, 2)
    await gm.confirm()
    await gm.sees("Bob", 9, 5)
    assert [await gm.on_token(name, "(token) => token.hidden") for name in ("Ann", "Bob")] == [False, False]
