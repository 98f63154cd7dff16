"""A tournament, from the Tiltyard window."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import ANA, KNIGHT, scene, token

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_gm_makes_a_tournament_of_a_scene_and_runs_a_pass(open_world):
    ann = token("Ann", 2, 2, owner=ANA, actor=KNIGHT, disposition=1), token("Warhorse", 2, 2, size=2, owner=ANA)
    bob = token("Bob", 26, 2, actor=KNIGHT), token("Horse", 26, 2, size=2)
    world = open_world(scene(*ann, *bob))
    gm = await world.preparing()
    await gm.make_encounter()
    ana = await world.join(ANA)
    await gm.panel.get_by_text("Tournament", exact=True).click()
    await gm.press("Make it a tournament")
    await expect(gm.panel.get_by_role("region", name="Bracket")).to_contain_text("Bob")
    await gm.until("Ann", "({y}) => y > 800")  # at her end of the lists
    await gm.press("Start the fight")

    await ana.press("Run the pass")
    await ana.prompt.get_by_role("button", name=re.compile(r"^Helm.*Hit \d+%")).click()
    await gm.prompt.filter(has_text="Bob rides against Ann").get_by_role("button", name=re.compile("^Brace")).click()
    await expect(ana.chat).to_contain_text("Ann aims at the helm. Bob braces.")

    await gm.panel.get_by_text("Overrule a bout").click()
    await gm.press("Ride it again")
    await gm.press("Ann wins")
    await ana.says("Ann is the champion")
