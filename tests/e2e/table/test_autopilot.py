"""Autopilot and "How fair is it?" on the screen."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.scenes import yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.main_job
async def test_the_gm_hands_over_a_side_takes_over_and_lets_it_go_on(server, visit):
    scenario = yard(order=["pike", "knight", "zzlurker"], autopilot_seconds=60)
    scenario["combatants"]["pike"]["at"] = [13, 30]  # in reach, so that its turn is no quiet one
    scenario["combatants"]["knight"]["orders"] = "auto"
    made = server.create(scenario)
    gm, ben = await visit(server.link(made)), await visit(server.link(made, "ben"), PHONE)
    status = gm.page.get_by_role("group", name="Autopilot’s state")
    await gm.tick("Autopilot plays rebels")
    await gm.click("Start the fight")
    await expect(status).to_contain_text("Autopilot is playing pike.")
    await expect(ben.button("Take over")).to_be_visible()
    await expect(ben.page).not_to_have_title(re.compile("Your turn"))

    await gm.click("Take over")
    await expect(gm.button("Act for pike")).to_be_visible()
    await gm.fill("Seconds between its turns", 0)
    await gm.tab("Log")
    await gm.click("Let it go on")
    await gm.told("Autopilot for pike.")

    await gm.click("Undo")
    await expect(status).to_contain_text("holding after the undo")
    await expect(gm.log.locator("del").first).to_contain_text("Autopilot for pike.")
    await ben.click("Take over")
    await expect(ben.page).to_have_title(re.compile("Your turn"))
    await expect(gm.page.get_by_role("checkbox", name="Autopilot plays rebels (now 1 of 2)")).not_to_be_checked()


async def test_the_chart_fills_in_can_be_stopped_and_says_when_it_is_out_of_date(server, network, visit):
    scenario = yard()
    scenario["combatants"]["knight"]["name"] = "<b>Kay</b>"
    gm = await visit(network.link(server.create(scenario)))
    chart = gm.region("How fair is it?")
    # So many that it cannot finish before it is stopped.
    await gm.page.evaluate(
        """() => {
            const {send} = WebSocket.prototype;
            WebSocket.prototype.send = function (frame) {
                send.call(this, frame.replace('"runs":400,"within":0.05', '"runs":10000'));
            };
        }"""
    )
    await gm.click("How fair is it?")
    await expect(chart.get_by_role("listitem").first).to_contain_text(re.compile(r"crown\s*\d+%\s*\d+%–\d+%"))
    await expect(chart.get_by_role("rowheader")).to_have_text(["<b>Kay</b>", "pike", "Zzlurker"])
    network.drop()
    await expect(gm.lost).to_be_visible()
    await gm.click("Stop")
    network.restore()
    await expect(gm.button("Ask again")).to_be_visible()
    await expect(chart.get_by_role("rowheader")).to_have_count(3)
    await expect(chart).not_to_contain_text("changed")
    await expect(chart).to_contain_text("fights from the start")
    await gm.click("Start the fight")
    await expect(chart).to_contain_text("Things have changed since you asked.")


async def test_the_home_page_offers_a_fight_alone(server, visit):
    you = await visit(f"{server.url}/#{server.key}", PHONE)
    card = you.page.get_by_role("article", name="Ambush at the ford")
    await you.button("Try alone", card).click()
    await you.pick("Play as", "Hob")
    await you.button("Ride out", card).click()
    await expect(you.page).to_have_title(re.compile(r"Ambush at the ford \(alone\)"))
    await expect(you.page.get_by_role("checkbox", name="Autopilot plays Hob")).not_to_be_checked()
    await expect(you.page.get_by_role("list", name="Latest")).to_be_visible()
    await expect(you.page.get_by_role("list", name="Turn order")).to_contain_text("autopilot")
    await expect(you.page.get_by_role("link", name="Home")).to_be_attached()
