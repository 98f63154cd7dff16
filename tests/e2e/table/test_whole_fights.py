"""The riding scenarios to their ends. The ruleset advises, and two players carry out its advice on the map."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import settle
from tests.harness import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

MOST_TURNS = 400


async def steer(screen, state, options):
    """Says whether pointing at the map was enough; where tokens crowd, a tap may only show a card."""
    advice = options["suggestions"][0]
    place = advice["path"][-1] if advice["maneuver"] == "move" else None
    if "target" in advice and advice["maneuver"] != "ready":
        place = state["combatants"][advice["target"]]["at"]
    if place:
        await screen.click("Show the whole field")
        await screen.click_at(place, width=state["field"]["width"])
        ready = screen.page.locator(".confirm :is(.primary, .best):enabled")
        await expect(ready.or_(screen.region("Selected")).first).to_be_visible()
        if not await screen.region("Selected").is_visible():
            return True
        await screen.click("Close")
    await screen.region("Suggestions").get_by_role("button").first.click()
    return False


async def confirm(screen):
    other, confirming = screen.page.locator(".confirm .best"), screen.page.locator(".confirm .primary:enabled")
    await expect(other.or_(confirming).first).to_be_visible()
    if await other.is_visible():
        await other.click()
    await screen.enter(confirming)


@pytest.mark.parametrize("scenario", ["hedgerows", "causeway"])
async def test_a_riding_scenario_is_played_to_its_end_through_the_map(visit, tmp_path, scenario):
    async with Server(tmp_path) as server:
        made = await server.create(scenario)
        wire = await server.join(made)
        for id, one in wire.state["combatants"].items():
            player = {"cleo": "ben", "dev": "ana"}.get(one["player"], one["player"])
            if one["kind"] == "person":
                await wire.command("edit", combatant=id, set={"player": player, "orders": "auto"})
        gm = await visit(server.link(made))
        seats = {"ana": await visit(server.link(made, "ana"), PHONE), "ben": await visit(server.link(made, "ben"))}
        await gm.click("Start the fight")
        await settle(wire, lambda state: state["turn"]["actor"])

        steered = []
        while not wire.state["decided"]:
            turn = wire.state["turn"]
            assert turn["number"] < MOST_TURNS
            one = wire.state["combatants"][turn["actor"]]
            screen = seats.get(one["player"], gm)
            await expect(screen.page.locator(".situation")).to_contain_text(f"{one['name']}’s turn")
            await expect(screen.page.locator(".stage")).to_have_text(f"Round {wire.state['round']}")
            await screen.region("Suggestions").wait_for()
            if screen is gm:
                await screen.enter(screen.region("Suggestions").get_by_role("button").first)
            else:
                if await steer(screen, wire.state, await wire.do("options", actor=turn["actor"])):
                    steered.append(one["player"])
                await confirm(screen)
            await settle(wire, lambda state, turn=turn: state["turn"] != turn or state["decided"])

        assert min(steered.count("ana"), steered.count("ben")) >= 3  # the fight may last only three rounds
        for screen in (gm, *seats.values()):
            await expect(screen.page.locator(".situation")).to_contain_text(re.compile("Victory for"))
