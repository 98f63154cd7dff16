"""Willpower, powers and the GM's one-off modifier, from the screens."""

import pytest
from playwright.async_api import expect

from tests.e2e.network import stalled
from tests.e2e.screens import PHONE
from tests.e2e.yard import happened, settle, started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")

DUEL = yard(aldric={"willpower": 3}, hob={"at": [21.5, 30], "weapons": ["sword"], "orders": "auto"})
HOB_FIRST = DUEL | {"order": ["hob", "aldric"], "dice": "table"}


def casting(ruleset="scarterra", powers=("bolt", "healing", "blessing")):
    mira = {"name": "Mira", "side": "crown", "at": [20, 22]}
    return yard(ruleset, aldric={"powers": list(powers)}, hob={"at": [40, 30], "orders": "auto"}, mira=mira)


async def new_modifier(gm, button, label, dice):
    await gm.click(button)
    await gm.fill("Label", label)
    await gm.page.get_by_role("form", name="New modifier").get_by_label("Dice").fill(str(dice))
    await gm.click("Add the modifier")


async def test_the_odds_move_as_willpower_is_ticked_and_the_point_is_spent(visit, server):
    made, wire = await started(server, DUEL)
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.maneuver("Strike")
    await ana.token("hob").tap()
    chance = ana.page.locator(".forecast:not(.stale) .hit b")
    plain = await chance.inner_text()
    await ana.tick("Spend Willpower (3 left)")
    await expect(ana.field("Willpower on")).to_have_value("attack")
    await expect(chance).not_to_have_text(plain)
    assert int((await chance.inner_text()).strip(">%")) > int(plain.strip("%"))
    await ana.click("Confirm strike")
    await settle(wire, lambda state: state["combatants"]["aldric"]["willpower"] == 2)


async def test_willpower_is_one_tick_with_a_defense(visit, server):
    made, wire = await started(server, HOB_FIRST)
    ana = await visit(server.link(made, "ana"), PHONE)
    await wire.do("intent", actor="hob", maneuver="strike", target="aldric")
    await ana.tick("Spend Willpower (3 left)")
    await expect(ana.button("Modify the next roll…")).to_have_count(0)
    await ana.answer("Dodge")
    await settle(wire, lambda state: any(one["kind"] == "roll" for one in state["prompts"].values()))
    [(id, roll)] = wire.state["prompts"].items()
    await wire.do("answer", prompt=id, faces=[8] * roll["count"])
    await settle(wire, lambda state: state["combatants"]["aldric"]["willpower"] == 2)


@pytest.mark.parametrize(("ruleset", "target"), [("scarterra", "aldric"), ("clash", "mira")])
async def test_a_power_is_picked_and_turned_on_yourself_or_a_friend_with_a_tap(visit, server, ruleset, target):
    made, wire = await started(server, casting(ruleset))
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.maneuver("Blessing (2 left)")
    await expect(ana.region("Targets").get_by_role("button", name="Mira")).to_be_visible()
    await ana.token(target).tap()
    await expect(ana.page.locator(".hit")).to_contain_text("to work")
    await ana.click("Confirm blessing")
    await settle(wire, lambda state: state["combatants"]["aldric"]["used"] == ["blessing"])
    assert [event["target"] for event in await happened(wire, "use")] == [target]
    await expect(ana.button("Blessing (1 left)")).to_be_visible()
    await ana.sheet("Aldric")
    await expect(ana.panel.locator("dt", has_text="Bolt")).to_have_text("Bolt (3 left)")


async def test_pointing_picks_a_power_that_suits_and_range_is_respected(visit, server):
    made, wire = await started(server, casting(powers=("healing", "bolt")))
    ana = await visit(server.link(made, "ana"))
    await ana.region("Maneuvers").wait_for()
    await ana.token("hob").click()
    await expect(ana.field("Power")).to_have_value("bolt")
    await ana.click("Cancel")
    await ana.token("mira").click()
    await ana.button("Use a power", ana.region("Selected")).click()
    await expect(ana.field("Power")).to_have_value("healing")
    await wire.command("edit", combatant="mira", set={"at": [90, 22]})
    await expect(ana.page.locator(".forecast .warning")).to_contain_text("Healing reaches 2 m")
    await expect(ana.button("Move closer instead")).to_be_visible()


async def test_the_gm_makes_a_power_and_puts_it_on_a_sheet(visit, server):
    made, wire = await started(server, DUEL)
    gm = await visit(server.link(made, "gm"))
    await gm.tab("Rules")
    await gm.unfold("Powers")
    await gm.fill("New power", "Ward <b>")
    await gm.pick("Add to roll", "Wits")
    await gm.click("Add the power")
    await expect(gm.refusal).to_contain_text("does nothing")
    await gm.click("Give it a modifier…")
    await gm.page.get_by_role("form", name="New modifier").get_by_label("Difficulty").fill("2")
    await gm.tick("Against", "Attack")
    await gm.click("Add the modifier", "Add the power")
    ward = gm.page.get_by_role("group", name="Ward <b>", exact=True)
    await expect(ward).to_contain_text("+2 difficulty on attack against its bearer")
    await ward.get_by_label("Condition").select_option("exposed")
    await ward.get_by_role("button", name="Remove Ward <b>").click()
    await expect(ward).not_to_contain_text("against its bearer")

    await gm.sheet("Hob", "Traits and feats")
    await gm.pick("Add to powers", "Ward <b>")
    await gm.pick("Add to specialties", "Sword")
    await gm.fill("Willpower", 4)
    await settle(wire, lambda state: state["combatants"]["hob"]["willpower"] == 4)
    hob, powers = wire.state["combatants"]["hob"], (await wire.do("describe"))["catalog"]["powers"]
    assert hob["specialties"] == ["sword"]
    assert [(powers[name]["roll"], powers[name]["condition"]) for name in hob["powers"]] == [(["wits"], "exposed")]


async def test_the_gm_changes_the_modifier_of_a_stock_power(visit, server):
    made, wire = await started(server, DUEL)
    gm = await visit(server.link(made, "gm"))
    await gm.tab("Rules")
    await gm.unfold("Powers")
    blessing = gm.page.get_by_role("group", name="Blessing", exact=True)
    await blessing.get_by_role("button").click()
    await new_modifier(gm, "Replace the modifier…", "Grace", 1)
    await expect(gm.button("Remove Grace")).to_be_visible()
    await gm.answered()
    modifier = (await wire.do("describe"))["catalog"]["powers"]["blessing"]["modifier"]
    assert modifier == {"label": "Grace", "rolls": ["attack", "saddle"], "dice": 1, "turns": 3}


async def test_the_gm_puts_a_modifier_on_a_plan(visit, server):
    made, wire = await started(server, HOB_FIRST)
    await wire.command("orders", combatant="aldric", orders="auto")
    gm = await visit(server.link(made, "gm"))
    await gm.maneuver("Strike")
    await gm.token("aldric").click()
    await expect(gm.button("Confirm strike")).to_be_enabled()
    await new_modifier(gm, "One-off modifier…", "High ground", 3)
    await expect(gm.page.locator(".forecast .roll").first).to_contain_text("High ground")
    await gm.click("Confirm strike")
    await expect(gm.prompt).to_contain_text("High ground")


async def test_willpower_that_is_ticked_before_the_server_has_judged_a_tap_stays_ticked(visit, server):
    made, wire = await started(server, DUEL)
    await wire.command("edit", combatant="aldric", set={"powers": ["bolt"]})  # so that a tap might mean either
    ana = await visit(server.link(made, "ana"))
    await ana.region("Suggestions").wait_for()
    async with stalled(ana.page):
        await ana.token("hob").click()
        await ana.tick("Spend Willpower (3 left)")
    await ana.page.locator(".confirm .primary").click()
    await settle(wire, lambda state: state["combatants"]["aldric"]["willpower"] == 2)


async def test_the_gm_puts_a_modifier_on_the_roll_that_a_player_is_asked_for(visit, server):
    made, wire = await started(server, DUEL | {"dice": "table"})
    ana, gm = await visit(server.link(made, "ana")), await visit(server.link(made, "gm"), PHONE)
    await wire.do("intent", actor="aldric", maneuver="strike", target="hob")
    await expect(ana.prompt).to_contain_text("rolls attack")
    await settle(wire, lambda state: state["prompts"])
    [roll] = wire.state["prompts"].values()
    await new_modifier(gm, "Modify the next roll…", "Sun in his eyes", 2)
    await expect(ana.prompt).to_contain_text(f"rolls attack: {roll['count'] + 2}d10")
    await ana.told("The GM puts Sun in his eyes on the next roll.")
