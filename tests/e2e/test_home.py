"""The host's page."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import screens
from tests.e2e.yard import YARD
from tiltyard_server.ready_made.measures import measures_of
from tiltyard_server.scenarios import ruleset_named

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def upload(host, content):
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": content}
    await host.page.get_by_label("a scenario in TOML or JSON").set_input_files(file)


@pytest.mark.main_job
async def test_a_host_creates_encounters_in_three_ways_and_deletes_one(browser, process):
    home = f"{process.url}/#{process.key}"
    async with screens(browser) as visit:
        host = await visit(home + "0")
        await expect(host.page.get_by_role("alert")).to_contain_text("This link is wrong")

        await host.page.goto(home)
        offered = host.region("Ready-made fights").get_by_role("article")
        await expect(offered).to_have_count(13)
        await expect(offered.first).to_contain_text(re.compile("^Start herePikes among the hedgerows"))
        card = host.page.get_by_role("article", name="The joust")
        measure = measures_of(ruleset_named("clash"))["joust"]
        await expect(card).to_contain_text(f"About {measure.rounds} rounds 2 players")
        await expect(card).to_contain_text("The lance and the saddle.")
        await expect(card.get_by_role("group", name="Who wins")).to_have_text(re.compile(r"Azure \d+% Gules \d+%"))
        await card.scroll_into_view_if_needed()
        await expect(card.locator("canvas")).to_be_visible()
        await host.button("Run as GM", card).click()
        await expect(host.token("roland")).to_be_attached()

        await host.page.goto(home)
        await host.pick("Ruleset", "Clash")
        await host.field("Name").fill("<i>Bare</i>")
        await host.field("Name").press("Enter")
        await host.tab("Rules")
        await expect(host.page.get_by_role("tabpanel")).to_contain_text("Clash at this table")

        await host.page.goto(home)
        await upload(host, b'ruleset = "scartera"\ndice = 3')
        await expect(host.refusal).to_contain_text("did you mean 'scarterra'?")
        await expect(host.refusal).to_contain_text("dice:")
        await upload(host, 'name = "Gué"'.encode("latin-1"))
        await expect(host.refusal).to_contain_text("mine.toml is not UTF-8 text")
        await upload(host, 'name = "Gué"\nruleset = "scarterra"'.encode())
        await expect(host.page).to_have_title("Gué · Tiltyard")

        await host.page.goto(home)
        listed = host.page.get_by_role("list", name="Encounters")
        await expect(listed.get_by_role("heading")).to_have_text(
            ["Gué", "<i>Bare</i>", "The joust", "Pikes among the hedgerows", "Ambush at the ford"]
        )
        joust = listed.get_by_role("listitem").filter(has_text="The joust")
        await host.button("Links", joust).click()
        await expect(joust).to_contain_text("These links work only on this computer.")
        watcher = await visit(await host.field("Link for spectators").input_value())
        await expect(watcher.map).to_be_visible()
        await expect(watcher.field("Chat")).to_be_hidden()
        await host.button("More", joust).click()
        await host.button("Delete", joust).click()
        await expect(joust).to_be_hidden()
        await expect(watcher.page.get_by_role("alert")).to_have_text("This encounter has been deleted.")


async def test_a_file_with_a_pasted_space_is_shown_its_line(visit, server):
    host = await visit(f"{server.url}/#{server.key}")
    await upload(host, 'ruleset = "clash"\nname\u00a0= "Pasted"'.encode())
    await expect(host.refusal).to_contain_text("no-break space")
    await expect(host.refusal).to_contain_text('= "Pasted"')


async def test_the_links_on_screen_follow_revoking_and_renewing(visit, server):
    made = server.create({**YARD, "name": "Links"})
    host, gm = await visit(f"{server.url}/#{server.key}"), await visit(server.link(made))
    watcher = await visit(server.link(made, "spectator"))
    await host.button("Links", host.page.get_by_role("listitem").filter(has_text=made["encounter"])).click()
    await expect(host.field("Link for ana")).to_be_visible()
    await gm.tab("Players")
    await gm.unfold("Links for spectators")
    await gm.click("Revoke ana")
    await expect(host.field("Link for ana")).to_be_hidden()

    await host.click("Renew the link for spectators")
    await expect(watcher.page.get_by_role("alert")).to_contain_text("revoked")
    await expect(host.field("Link for spectators")).not_to_have_value(server.link(made, "spectator"))
    await expect(gm.field("Link for spectators")).to_have_value(await host.field("Link for spectators").input_value())

    await gm.click("Renew the link for the GM")
    await expect(gm.page).not_to_have_url(server.link(made))
    await gm.page.reload()
    await expect(gm.field("Link for the GM")).to_have_value(gm.page.url)
    await expect(host.field("Link for the GM")).to_have_value(gm.page.url)
