"""A tournament from the home page to the recap, with two players on phones."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import started
from tests.rules.tourneys import lists

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def aim(screen, name):
    await screen.region("Your aim").get_by_role("button", name=re.compile(f"^{name}")).click()


@pytest.mark.parametrize("game", ["Scarterra", "Clash"])
async def test_two_players_on_phones_ride_a_tournament_that_the_gm_has_just_made(process, visit, game):
    gm = await visit(f"{process.url}/#{process.key}")
    await gm.click("Hold a tournament")
    await gm.pick("Who rides", f"New knights, in {game}")
    await gm.fill("Players, with commas between", "Ana, Ben")
    await gm.fill("Entrants in all", 4)
    await gm.click("Open the lists")
    await expect(gm.region("Bracket")).to_contain_text("Sir Gawter of Thornfield")
    await gm.tab("Players")
    links = [await gm.page.get_by_role("textbox", name=re.compile(name)).input_value() for name in ("Ana", "Ben")]
    ana, ben = await asyncio.gather(*(visit(link, PHONE) for link in links))
    await gm.click("Start the fight")

    await expect(ana.region("Your aim")).to_contain_text(re.compile(r"Helm.*Hit \d+%.*Against Win Lose Shield"))
    await expect(ben.region("The lists")).to_contain_text("Semi-final · Pass 1 of 3")
    await expect(ben.region("Your aim")).to_have_count(0)
    await aim(ana, "Helm")
    await gm.told("Ana aims at the helm.")

    await gm.unfold("Overrule a bout")
    await gm.pick("Bout", "Semi-final: Ana against Dame Ysolt Greymantle")
    await gm.click("Ride it again", "Ana wins")
    await gm.pick("Bout", "Semi-final: Ben against Sir Gawter of Thornfield")
    await gm.click("Ben wins")
    await expect(ben.region("The lists")).to_contain_text("Final · Pass 1 of 3")

    await aim(ben, "Brace")  # though it is not his turn
    await expect(ben.page.get_by_text("Waiting for Ana to choose")).to_be_visible()
    await expect(ana.region("Your aim").get_by_role("timer")).to_be_visible()
    herald = await ana.glimpse(".course .called text", "Brace")
    await aim(ana, "Shield")
    await herald()
    await gm.told("Ana aims at the shield. Ben braces.")

    await gm.pick("Bout", "Final: Ana against Ben")
    await gm.click("Ride it again", "Ben wins")
    await expect(ana.region("The lists")).to_have_text("Ben is the champion")
    await gm.click("Undo", "Undo", "End")
    await expect(ana.region("Recap")).to_contain_text("Ana beats Dame Ysolt Greymantle by the GM's ruling")


@pytest.mark.main_job
async def test_one_rider_tries_a_tournament_alone(process, visit):
    you = await visit(f"{process.url}/#{process.key}", PHONE)
    card = you.page.get_by_role("article", name="The midsummer tourney")
    await you.button("Try alone", card).click()
    await you.button("Ride out", card).click()
    await expect(you.page).to_have_title(re.compile("Your pass"))
    await aim(you, "Brace")
    await expect(you.page.locator(".course .called").first).to_be_visible()
    assert "Your pass" not in await you.page.title()


async def test_willpower_goes_with_the_aim(server, visit):
    changes = "combatants.a = { player = 'ana', willpower = 2 }\ncombatants.b.autopilot = true"
    made, _ = await started(server, lists("scarterra", changes=changes))
    sent = []

    async def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))

    ana = await visit(server.link(made, "ana"), PHONE, listen)
    await ana.tick("Spend Willpower if I might fall (2 left)")
    await aim(ana, "Helm")
    await expect(ana.page.locator(".course .called").first).to_be_visible()
    (answer,) = [frame for frame in map(json.loads, sent) if frame["type"] == "answer"]
    assert (answer["choice"], answer["willpower"]) == ("helm", True)
