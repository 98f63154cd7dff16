"""A GM and two players, each in a browser of their own, through a fight in each ruleset with real dice."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE, screens

pytestmark = pytest.mark.asyncio(loop_scope="session")


def duel(ruleset, knight, footman, mount_at):
    """Ana's rider, Ben's footman, and an archer of the GM's hidden on Ben's side."""
    return {
        "name": "Duel",
        "ruleset": ruleset,
        "dice": "table",
        "prompt_seconds": 600,
        "order": ["aldric", "hob", "fletch"],
        "combatants": {
            "aldric": {"name": "Aldric", "side": "crown", "player": "ana", "rides": "thunder", **knight},
            "thunder": {"name": "Thunder", "kind": "warhorse", "at": mount_at},
            "hob": {"name": "Hob", "side": "outlaws", "player": "ben", "at": [50, 30], **footman},
            "fletch": {"name": "Fletch", "side": "outlaws", "at": [60, 20], "hidden": True},
        },
    }


async def seated(visit, process, scenario):
    made = process.create(scenario)
    gm, ana = await visit(process.link(made)), await visit(process.link(made, "ana"))
    ben = await visit(process.link(made, "ben"), PHONE)
    await gm.click("Start the fight")
    await expect(ana.page).to_have_title("▶ Your turn: Aldric · Duel")
    await expect(ben.page).to_have_title("Duel · Tiltyard")
    return gm, ana, ben


async def answer_across_a_restart(process, everyone, chooser, choice):
    process.kill()
    for screen in everyone:
        await expect(screen.page.get_by_text("Connection lost")).to_be_visible()
    await chooser.answer(choice)
    process.start()
    for screen in everyone:
        await expect(screen.page.get_by_text("Connection lost")).to_be_hidden()


async def reveal_the_archer(gm, ana, ben):
    await expect(ben.token("fletch")).to_be_attached()
    assert "fletch" not in (await ana.page.content()).lower()
    await gm.token("fletch").click()
    await gm.click("Reveal")
    await expect(ana.token("fletch")).to_be_attached()
    await ana.told("Fletch comes into view.")


async def rout_the_archer(gm, ana):
    await gm.maneuver("Withdraw")
    await gm.click("Confirm withdraw")
    await expect(ana.region("Turn")).to_contain_text("Victory for crown.")
    await gm.click("End")
    await expect(ana.region("Turn")).to_contain_text("The fight is over")
    await expect(gm.region("Turn")).to_contain_text("For the next fight, open the home page")


@pytest.mark.main_job
async def test_a_scarterra_fight(browser, process):
    knight = {"traits": {"strength": 3, "dexterity": 3, "stamina": 3, "ride": 3, "melee": 3}, "weapons": ["lance"]}
    scenario = duel("scarterra", knight, {"health": "expendable", "weapons": ["sword"]}, [20, 30])
    async with screens(browser) as visit:
        everyone = gm, ana, ben = await seated(visit, process, scenario)

        await ana.maneuver("Lance charge")
        await ana.token("hob").click()
        await expect(ana.region("Turn")).to_contain_text("25.5 m · gallop")
        await expect(ana.region("Turn")).to_contain_text(re.compile(r"\d+% to hit"))
        await ana.click("Confirm lance charge")

        await expect(ben.page).to_have_title("▶ Your choice: Hob · Duel")
        await expect(ben.prompt.get_by_role("timer")).to_have_text(re.compile(r"^\d+ s$"))
        await expect(ana.page.get_by_text("Waiting for Hob to choose")).to_be_visible()
        await answer_across_a_restart(process, everyone, ben, "None")

        await ana.roll("Aldric rolls attack", "7 7")
        await expect(ana.refusal).to_contain_text("This roll has 6 dice; you entered 2.")
        await ana.roll("Aldric rolls attack", "2 2 2 2 2 2")
        await gm.told("Aldric misses.")
        await expect(ben.page).to_have_title("▶ Your turn: Hob · Duel")

        await gm.button("Undo").dblclick()
        await expect(ana.page).to_have_title("▶ Your turn: Aldric · Duel")
        await ben.page.get_by_label("without asking me").check()
        await gm.told("Hob will take the default choices.")
        await expect(gm.log.get_by_text("takes back")).to_have_count(1)

        await expect(ana.region("Suggestions")).to_contain_text("Strikes, and rides on")
        await ana.suggestion("Lance charge: Hob (lance)")
        await ana.click("Confirm lance charge")
        await ana.roll("Aldric rolls attack", "0;9;2,2 2 2")
        await expect(ben.prompt).to_contain_text("Hob rolls defense")
        for name in ("3", "4", "Enter the dice"):
            await ben.button(name, ben.prompt).tap()
        await ana.roll("Aldric rolls damage", "8 8 8 8 8 8 2 2 2 2")
        await ana.told("Hob is incapacitated.")
        await ana.roll("Aldric rolls recoil", "2 2 2 2 2 2")
        await ana.roll("Aldric rolls saddle", "8 8 8 8 8 8")

        attack = gm.log.locator("details", has_text="Aldric: attack").last
        await expect(attack.locator("summary")).to_contain_text("2 successes")
        await expect(attack.locator(".faces")).to_be_hidden()
        await attack.locator("summary").click()
        await expect(attack.locator(".die")).to_have_text(["10", "9", "2", "2", "2", "2"], use_inner_text=True)
        await expect(attack.get_by_role("table")).to_contain_text("Dexterity")

        await reveal_the_archer(*everyone)
        await rout_the_archer(gm, ana)


async def test_a_clash_fight(browser, process):
    knight = {"traits": {"fighting": 6, "riding": 4}, "feats": ["mounted_combat", "horsemanship"]}
    scenario = duel("clash", {**knight, "weapons": ["knight_lance"]}, {"weapons": ["pike"]}, [15, 30])
    async with screens(browser) as visit:
        everyone = gm, ana, ben = await seated(visit, process, scenario)

        await ana.unfold("Why not")
        await expect(ana.region("Maneuvers").get_by_role("definition").filter(has_text="speed")).to_be_visible()
        await ana.drag((15, 30), (33, 30), drop=False)
        await expect(ana.page.locator(".callout.measure")).to_contain_text("18 m · gallop")
        await ana.page.mouse.up()
        await ana.click("Confirm move")

        await ben.maneuver("Withdraw")
        await ben.click("Confirm withdraw")  # two quick taps on one spot would count as a double click
        await ana.told("Hob yields, and is a prisoner.")
        await gm.click("Undo")
        await ben.maneuver("Wait")
        await ben.button("Confirm wait").tap()

        await expect(ana.region("Turn")).to_contain_text("The fight goes on")
        await reveal_the_archer(*everyone)
        await gm.region("Suggestions").get_by_role("button").first.click()

        await expect(ana.page).to_have_title("▶ Your turn: Aldric · Duel")
        await ana.maneuver("Charge")
        await ana.region("Targets").get_by_role("button", name="Hob").click()
        await ana.click("Confirm charge")
        await expect(ben.prompt).to_contain_text("Counter")
        await answer_across_a_restart(process, everyone, ben, "Parry")
        await ana.roll("Aldric rolls attack", "15")
        await gm.click("Answer for ben")
        await gm.roll("Hob rolls defense", "2")
        await ana.told("Hob is killed.")
        await rout_the_archer(gm, ana)
