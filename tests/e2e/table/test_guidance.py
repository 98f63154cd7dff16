"""What the table says and offers to someone who has not read the code."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import screens

pytestmark = pytest.mark.asyncio(loop_scope="session")


def raid(**changes):
    """The id `m` is also a word in some refusals."""
    combatants = {
        "zara": {"name": "Zara", "side": "caravan", "player": "ana", "rides": "humps", "weapons": ["sword"]},
        "humps": {"name": "Humps", "kind": "warhorse", "at": [30, 30]},
        "m": {"name": "Old Meg", "side": "raiders", "at": [33, 30], "weapons": ["spear"]},
        "nag": {"name": "The Nag", "kind": "horse", "at": [50, 36], "conditions": ["prone"]},
    }
    for id, change in changes.items():
        combatants[id] |= change
    field = {"walls": [[[60, 6], [70, 6]]]}
    return {"name": "Raid", "ruleset": "scarterra", "order": ["zara", "m"], "field": field, "combatants": combatants}


async def test_a_refused_edit_speaks_of_names_and_labels(browser, process):
    async with screens(browser) as visit:
        gm = await visit(process.link(process.create(raid())))
        said = gm.refusal.locator("p")
        await gm.sheet("Old Meg", "Place and saddle", "Traits and feats")
        await gm.fill("Across, m", 30)
        await expect(said).to_have_text("Old Meg, place: would be on top of Humps")
        await gm.pick("Rides", "The Nag")
        await expect(said).to_contain_text("Old Meg cannot ride The Nag: The Nag is prone")
        await gm.fill("Strength", -1)
        await expect(said).to_contain_text("Old Meg, strength: must be a whole number")

        await gm.click("Copy")
        await gm.click_at((65, 6))
        await expect(said).to_have_text("Old Meg 2, place: would be less than 0.5 m from a wall")
        done, notice = await gm.button("Done").bounding_box(), await gm.refusal.bounding_box()
        assert notice["y"] >= done["y"] + done["height"]

        await gm.tab("Field")
        await gm.fill("Height, m", 20)
        await expect(said).to_contain_text("Humps, place: would be off the field, which is 100 by 20 m")
        await expect(said).to_contain_text("Old Meg, place: would be off the field")
        await gm.tab("Rules")
        await gm.unfold("House rules")
        await gm.fill("Run up", -1)
        await expect(said).to_contain_text("House rules, run up: must be a number")


async def test_a_rulesets_objection_is_shown_as_its_own_sentence(browser, process):
    kay = {"name": "Kay", "side": "blue", "at": [10, 10]}
    made = process.create({"ruleset": "clash", "combatants": {"kay": kay, "Bay": {"kind": "horse", "at": [12, 10]}}})
    async with screens(browser) as visit:
        gm = await visit(process.link(made))
        await gm.sheet("Kay", "Place and saddle")
        await gm.pick("Rides", "Bay")
        await expect(gm.refusal.locator("p")).to_have_text(
            "Kay cannot ride Bay without the riding trait; 0 or less will do."
        )


async def test_control_dice_are_offered_only_for_a_split_pool(browser, process):
    made = process.create(raid(zara={"traits": {"dexterity": 3, "wits": 3, "ride": 3, "melee": 3}}))
    async with screens(browser) as visit:
        gm, ana = await visit(process.link(made)), await visit(process.link(made, "ana"))
        await gm.click("Start the fight")
        await ana.suggestion("Strike: Old Meg (sword)")
        await expect(ana.region("Turn")).to_contain_text("6d10 vs 6")
        await expect(ana.field("Control dice")).to_be_hidden()

        await gm.tab("Sheet")
        await gm.pick("Whose sheet", "Humps")
        await gm.page.get_by_label("Spooked").check()
        await ana.fill("Control dice", 6)
        await expect(ana.region("Turn")).to_contain_text("control would take 6")
        await ana.fill("Control dice", 2)
        await expect(ana.region("Turn")).to_contain_text("4d10 vs 6")


async def test_the_gm_is_shown_a_fallen_mount_and_stands_it_up_with_a_click(browser, process):
    made = process.create(raid(nag={"conditions": ["prone", "spooked"]}))
    async with screens(browser) as visit:
        gm = await visit(process.link(made))
        await gm.click("Start the fight")
        await expect(gm.region("Turn")).to_contain_text("The Nag is down, and will soon get up.")
        await gm.button("Stand up", gm.region("Turn")).click()
        await expect(gm.button("Stand up")).to_be_hidden()

        await gm.click("Undo")
        await gm.token("nag").click()
        await gm.button("Stand up", gm.region("Selected")).click()
        await expect(gm.region("Selected").locator("p")).to_have_text("Horse · spooked")


async def test_the_gms_map_follows_the_fight_from_its_start(browser, process):
    async with screens(browser) as visit:
        gm = await visit(process.link(process.create(raid())))
        await gm.click("Start the fight")
        await expect(gm.region("Suggestions")).to_be_visible()
        frame = await gm.map.bounding_box()
        assert (await gm.pixel(0, 0))[0] < frame["x"]

        await gm.sheet("Old Meg", "Place and saddle")
        await gm.fill("Across, m", 99)
        for id in ("zara", "m"):
            await expect(gm.token(id)).to_be_in_viewport()


async def test_the_gm_is_summoned_to_roll_for_an_absent_player_and_told_to_leave_out_the_bonus(browser, process):
    scenario = raid() | {"dice": "table"}
    del scenario["order"]
    async with screens(browser) as visit:
        gm = await visit(process.link(process.create(scenario)))
        await gm.click("Start the fight")
        await gm.roll("Old Meg rolls initiative", "12")
        await expect(gm.refusal).to_contain_text("“12” is not a face of a d10. Enter the die alone, without its bonus.")
        await gm.roll("Old Meg rolls initiative", "8")
        await expect(gm.prompt).to_contain_text("Zara rolls initiative")
        await expect(gm.page).to_have_title("▶ Your roll: initiative · Raid")
