"""Week after week with one party, from the screens alone."""

import json
import re
import tomllib

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import YARD, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


def card(host, name):
    return host.page.get_by_role("listitem").filter(has=host.page.get_by_role("heading", name=name, exact=True))


async def downloaded(screen, button):
    async with screen.page.expect_download() as coming:
        await button.click()
    return await (await coming.value).path()


@pytest.mark.main_job
async def test_one_party_fights_twice_on_the_same_links_across_a_restart(visit, process):
    bea = {"name": "Bea", "side": "crown", "player": "ben", "at": [10, 20], "like": "knight"}
    made = process.create(yard(bea=bea) | {"name": "Week one", "prompt_seconds": 0})
    bookmarks = {seat: process.link(made, seat) for seat in ("ana", "ben")}
    gm, ana = await visit(f"{process.url}/#{process.key}"), await visit(bookmarks["ana"], PHONE)
    await expect(card(gm, "Week one")).to_contain_text(
        re.compile(r"Not started · \w+ \d+, \d{4}.*Players: ana, ben", re.S)
    )
    await gm.button("Open as GM", card(gm, "Week one")).click()
    await gm.click("Start the fight")
    await ana.maneuver("Wait")
    await ana.page.get_by_role("button", name="Confirm").click()
    await gm.told("Aldric waits")
    await gm.sheet("Aldric")
    await gm.unfold("Deal damage")
    await gm.fill("How much", 2)
    await gm.click("Deal it")
    await gm.sheet("Hob")
    await gm.tick("Dead")
    await gm.click("End")
    await expect(ana.region("Recap")).to_contain_text(re.compile(r"Victors\s*crown\s*Fallen\s*Hob \(dead\)"))

    process.kill()
    process.start()
    await gm.click("Next fight")
    await gm.pick("Take the party to", "New: an empty field")
    await gm.click("Bring the party")
    await expect(ana.page.get_by_role("heading", level=1)).to_have_text("The GM is preparing the field")
    await gm.tab("Add")
    await gm.region("Library").get_by_role("button", name="Bandit").click()
    await gm.click_at((70, 30))
    await gm.click("Open the field")
    await expect(ana.page).to_have_title("The next fight · Tiltyard")
    await expect(ana.token_named("Bandit")).to_be_attached()
    await gm.sheet("Aldric", "Wounds and conditions")
    await expect(gm.field("Lethal")).to_have_value("2")
    await gm.tab("Rules")
    await gm.unfold("Turn order")
    await gm.click("Use this order")

    await gm.page.get_by_role("link", name="Home").click()
    await expect(card(gm, "Week one")).to_contain_text("They have moved on to The next fight.")
    ben = await visit(bookmarks["ben"])
    await expect(ben.token_named("Bandit")).to_be_attached()
    await gm.button("More", card(gm, "Week one")).click()
    await gm.click("Delete")
    await expect(card(gm, "Week one")).to_be_hidden()
    await ben.page.goto(bookmarks["ben"])
    await expect(ben.page).to_have_url(ana.page.url.partition("#")[0] + "#" + made["tokens"]["players"]["ben"])

    await gm.button("Open as GM", card(gm, "The next fight")).click()
    await gm.click("Start the fight")
    for player in (ana, ben):
        await expect(player.page).to_have_title(re.compile("Your turn"))
        await player.maneuver("Wait")
        await player.page.get_by_role("button", name="Confirm").click()
    await ben.told("Bea waits")
    await gm.click("End")
    await expect(ben.region("Recap")).to_contain_text("no one")
    await expect(ben.page.get_by_role("link", name="Home")).to_be_hidden()


async def test_the_home_page_renames_duplicates_downloads_and_takes_an_export(visit, process):
    yard_made = process.create({**YARD, "weapons": {"sword": {"damage": 9}}})
    process.create({**YARD, "name": "Road", "weapons": {"sword": {"damage": 1}}})
    host = await visit(f"{process.url}/#{process.key}", PHONE)
    await host.button("More", card(host, "Yard")).click()
    await host.fill("Rename", "<b>Old</b> yard")
    await expect(card(host, "<b>Old</b> yard")).to_be_visible()
    scenario = await downloaded(host, host.button("Download scenario"))
    assert tomllib.loads(scenario.read_text("utf-8"))["name"] == "<b>Old</b> yard"
    export = await downloaded(host, host.button("Download export"))
    await host.click("Duplicate")
    await expect(host.page).to_have_title("<b>Old</b> yard (again) · Tiltyard")
    await host.page.get_by_role("link", name="Home").click()
    await host.page.get_by_label("or an export").set_input_files(export)
    await expect(host.page).to_have_title("<b>Old</b> yard · Tiltyard")

    await host.page.get_by_role("link", name="Home").click()
    await host.button("Next fight", card(host, "Road")).click()
    await host.field("Take the party to").select_option(yard_made["encounter"])
    await host.click("Bring the party")
    await expect(card(host, "Road")).to_contain_text("This fight's figures hold for the weapon 'sword'.")
    await host.click("Forget the key")
    await expect(host.page.get_by_role("alert")).to_contain_text("incomplete")


async def test_a_saved_sheet_is_placed_in_another_fight_and_leaves_in_a_file(visit, process):
    hob = {"name": "Hob the Hook", "weapons": ["hook"], "mount": {"kind": "mule"}}
    first = process.create(yard(hob=hob) | {"weapons": {"hook": {"damage": 4}}})
    gm = await visit(process.link(first))
    await gm.tab("Add")
    await expect(gm.panel).to_contain_text("first open the home page")
    await gm.page.goto(f"{process.url}/#{process.key}")
    await gm.button("Open as GM", card(gm, "Yard")).click()
    await gm.sheet("Hob the Hook")
    await gm.click("Save to library")
    await expect(gm.button("Saved")).to_be_visible()

    await gm.page.goto(process.link(process.create(YARD)))
    await gm.tab("Add")
    await gm.region("Library").get_by_role("button", name="Hob the Hook").click()
    await gm.click_at((70, 30))
    await expect(gm.token("hob_the_hook_mount")).to_be_attached()

    await gm.page.get_by_role("link", name="Home").click()
    file = await downloaded(gm, gm.button("Download the library"))
    await gm.click("Remove Hob the Hook")
    await expect(gm.region("Library")).not_to_contain_text("Hob the Hook")
    upload = {"name": "library.json", "mimeType": "text/plain", "buffer": file.read_bytes()}
    await gm.page.get_by_label("a library file").set_input_files(upload)
    await expect(gm.region("Library")).to_contain_text("hook, mule")
    await expect(gm.region("Library")).not_to_contain_text("lacks some of the pictures")
    foreign = json.loads(file.read_bytes())
    next(one for one in foreign["sheets"] if not one["starter"])["sheet"]["art"] = f"/pictures/{'0' * 32}.png"
    await gm.page.get_by_label("a library file").set_input_files(upload | {"buffer": json.dumps(foreign).encode()})
    await expect(gm.region("Library")).to_contain_text("lacks some of the pictures")


async def test_a_player_fills_in_a_sheet_rolls_whispers_and_saves_only_what_they_saw(visit, server):
    made = server.create(yard(hob={"player": "ben"}))
    gm, ana, ben = [await visit(server.link(made, seat)) for seat in ("gm", "ana", "ben")]
    await gm.tab("Players")
    await gm.tick("Players may fill in their own sheets before the start")
    await gm.tab("Rules")
    await gm.unfold("Your own traits")
    await gm.fill("New trait", "Stealth")
    await gm.click("Add the trait")
    await ana.click("Fill in your sheet")
    await ana.fill("Stealth", 4)
    await expect(ana.field("Side")).to_be_hidden()
    await ana.unfold("Make a roll")
    await ana.pick("Trait", "Dexterity")
    await ana.pick("Plus", "Stealth")
    await ana.click("Roll")
    await ben.told("Aldric: dexterity + stealth")

    await gm.unfold("Call a roll")
    await gm.pick("Who rolls", "Hob")
    await gm.pick("Which roll", "By traits")
    await gm.pick("Trait", "Wits")
    await gm.tick("In secret")
    await gm.click("Roll")
    await gm.tab("Log")
    await gm.told("Hob: wits")
    await ana.tab("Log")
    await ana.pick("To", "GM")
    await ana.field("Chat").fill("I pick his pocket")
    await ana.click("Say")
    await gm.told("ana whispers to GM: I pick his pocket")
    logs = [(await downloaded(one, one.button("Save as text"))).read_text("utf-8") for one in (gm, ana, ben)]
    assert [("pocket" in log, "rolls wits" in log, "6 dice (Dexterity 2 + Stealth 4)" in log) for log in logs] == [
        (True, True, True),
        (True, False, True),
        (False, False, True),
    ]
