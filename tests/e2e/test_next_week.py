"""The way from one fight to the next, and what the players' screens show meanwhile."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.test_campaign import card
from tests.e2e.yard import YARD, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_party_waits_for_the_field_and_goes_back_after_an_undo(visit, process):
    made = process.create(YARD | {"name": "Week one", "house_rules": {"mounting_reach": 3}})
    process.create(YARD | {"name": "Someone else's"})
    gm, ana = await visit(f"{process.url}/#{process.key}"), await visit(process.link(made, "ana"), PHONE)
    await gm.button("Next fight", card(gm, "Week one")).click()
    await expect(gm.field("Take the party to")).to_have_value("+empty")
    await gm.click("Bring the party")
    await expect(ana.page.get_by_role("heading", level=1)).to_have_text("The GM is preparing the field")
    await gm.click("Undo")
    await expect(ana.page).to_have_title("Week one · Tiltyard")

    await gm.page.get_by_role("link", name="Home").click()
    await gm.button("Next fight", card(gm, "Week one")).click()
    await gm.click("Bring the party")
    await gm.tab("Add")
    await gm.region("Library").get_by_role("button", name="Bandit").click()
    await gm.click_at((70, 30))
    await expect(gm.token_named("Bandit")).to_be_attached()
    await gm.tab("Rules")
    await gm.unfold("House rules")
    await expect(gm.field("Mounting reach")).to_have_value("3")
    await expect(ana.page.get_by_role("heading", level=1)).to_have_text("The GM is preparing the field")
    await gm.click("Open the field")
    await expect(ana.token_named("Bandit")).to_be_attached()
    await ana.tab("Log")
    await expect(ana.log.get_by_role("listitem")).to_have_text(
        ["The party arrives: Aldric.", "The GM opens the field."]
    )


async def test_players_are_not_pulled_out_of_a_fight_in_play_unasked(visit, process):
    made = process.create(YARD | {"name": "Unfinished"})
    await (await visit(process.link(made))).click("Start the fight")
    host = await visit(f"{process.url}/#{process.key}")
    await expect(card(host, "Unfinished")).to_contain_text("In play")
    await host.page.evaluate("() => void (window.confirm = (question) => void (window.asked = question))")
    listed = process.run("list")
    await host.button("Next fight", card(host, "Unfinished")).click()
    await host.click("Bring the party")
    await host.page.wait_for_function("() => window.asked?.includes('still in play')")
    assert process.run("list") == listed


async def test_a_first_link_reaches_the_latest_fight_in_one_jump(visit, process):
    fights = [process.create(YARD | {"name": f"Week {week}"}) for week in (1, 2, 3)]
    ids = [fight["encounter"] for fight in fights]
    process.run("bring", *ids[:2])
    process.run("bring", *ids[1:])
    loaded = []

    async def watch(page):
        page.on("request", lambda request: request.is_navigation_request() and loaded.append(request.url))

    ana = await visit(process.link(fights[0], "ana"), before=watch)
    await expect(ana.page).to_have_title("Week 3 · Tiltyard")
    assert [re.search(r"/e/(\w+)", url)[1] for url in loaded] == [ids[0], ids[2]]


async def test_an_ambushers_turn_and_side_leave_no_trace_on_a_players_screen(visit, server):
    lurker = {"name": "Lurker", "side": "ghosts", "at": [80, 10], "hidden": True}
    scenario = yard(lurker=lurker)
    scenario["combatants"] = {"lurker": lurker, **scenario["combatants"]}
    made = server.create(scenario | {"order": ["lurker", "hob", "aldric"]})
    gm, ana = await visit(server.link(made)), await visit(server.link(made, "ana"))
    await gm.click("Start the fight")
    await expect(gm.region("Turn")).to_contain_text("Lurker’s turn")
    await expect(ana.region("Turn")).to_contain_text("Hob’s turn")
    await expect(ana.page.locator(".roster [aria-current=true]")).to_contain_text("Hob")
    await expect(ana.page.locator(".halo.turn")).to_be_attached()
    colors = [re.search(r"side-\d", await one.token("hob").get_attribute("class"))[0] for one in (gm, ana)]
    assert colors[0] == colors[1]


async def test_a_secret_roll_is_marked_and_the_next_is_in_the_open(visit, server):
    gm = await visit(server.link(server.create(YARD)))
    await gm.unfold("Call a roll")
    await gm.pick("Who rolls", "Hob")
    await gm.pick("Which roll", "By traits")
    await gm.tick("In secret")
    await gm.click("Roll")
    await gm.told("in secret")
    await expect(gm.page.get_by_role("checkbox", name="In secret")).not_to_be_checked()


async def test_names_in_another_script_get_ids_of_their_own_and_one_side_is_pointed_out(visit, server):
    made = server.create({"ruleset": "scarterra"})
    gm = await visit(server.link(made))
    await gm.tab("Add")
    await gm.fill("Side", "Foes")
    for name, place in (("Иван", (20, 20)), ("Борис", (40, 20))):
        await gm.fill("Name", name)
        await gm.click("Place on the map")
        await gm.click_at(place)
        await gm.click("Done")
    await expect(gm.region("Turn")).to_contain_text("Everyone so far is on one side, Foes.")
    ids = await gm.page.locator("[data-token]").evaluate_all("tokens => tokens.map((one) => one.dataset.token)")
    assert len(ids) == 2 and not {"combatant", "combatant_2"} & set(ids)
