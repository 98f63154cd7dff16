"""Game systems that have their own say in a move, a status effect or the tracker."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import ANA, KNIGHT, scene, token, wall, who

pytestmark = pytest.mark.asyncio(loop_scope="session")


def lists(*more):
    """A friendly knight on a horse from the compendium, which is hostile."""
    riding = [token("Ann", 2, 6, actor=KNIGHT, owner=ANA, disposition=1), token("Horse", 2, 6, size=2)]
    return scene(*riding, token("Bob", 20, 6), *more, distance=1, units="m")


async def test_dnd5e_stops_neither_a_rider_at_her_own_horse_nor_a_horse_at_a_bystander(open_world):
    world = open_world(lists(token("Cal", 8, 6, disposition=0)), system="dnd5e")
    gm = await world.preparing("Ann", "Horse", "Bob")
    await gm.make_encounter()
    table = await world.table()
    await table.command("edit", combatant=who("Horse"), set={"at": [13, 7]})
    await gm.sees("Horse", 12, 6)
    await gm.sees("Ann", 12, 6)

    # One who is no part of the fight is still the system's to stop.
    await gm.drag("Cal", 8)
    await gm.sees("Cal", 11, 6)


async def test_in_dnd5e_a_drag_onto_an_enemy_attacks_and_one_past_him_goes_around(open_world):
    world = open_world(lists(), system="dnd5e")
    ana = await world.join(ANA)
    await world.fighting("Ann", "Bob")
    await ana.says("Ann’s turn")
    await ana.drag("Ann", 18)
    await expect(ana.field("Target")).to_have_value(who("Bob"))
    await ana.press("Cancel")
    await ana.drag("Ann", 24)
    await ana.confirm()
    await ana.sees("Ann", 26, 6)


async def test_a_wall_stops_a_token_again_once_the_fight_is_over(open_world):
    world = open_world(lists(wall("wall", (23, 0), (23, 16))))
    gm, _ = await world.fighting("Ann", "Bob")
    await gm.end()
    await gm.drag("Bob", 6)
    await gm.sees("Bob", 22, 6)


async def test_the_modules_own_moves_are_known_where_foundry_drops_their_options(open_world):
    world = open_world(lists(), generation=14)
    gm, table = await world.fighting("Ann", "Bob")
    await table.command("edit", combatant=who("Bob"), set={"at": [20.5, 10.5]})
    await gm.sees("Bob", 20, 10)
    # A macro's move is still the rules' to judge.
    assert await gm.on_token("Ann", "(token) => token.move([{x: 900, y: 900}])") is False
    await gm.planner.wait_for()


async def test_what_pf2e_refuses_is_tried_once(open_world):
    minion = {"type": "npc", "system": {"traits": {"value": ["minion"]}}}
    world = open_world(lists(token("Imp", 9, 12, actor=minion)), system="pf2e")
    gm, table = await world.fighting("Ann", "Imp", "Bob")
    await table.command("edit", combatant=who("Bob"), set={"conditions": ["prone"]})
    await gm.is_told("This game system refuses Tiltyard’s status effects.")
    await table.command("skip")
    await gm.tracks(1, None)
    await table.command("skip")
    await gm.tracks(1, "Bob")
    assert await gm.page.evaluate("refusedEffects") == 1
    await expect(gm.notifications.get_by_role("listitem")).to_have_count(2)  # with its own, about the minion
