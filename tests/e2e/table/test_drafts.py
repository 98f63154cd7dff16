"""What the GM has half made outlasts a change of tab, and goes with the button that sends it."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import DESKTOP, PHONE
from tests.e2e.yard import settle, started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")

DUEL = yard(aldric={"orders": "auto"}, hob={"at": [21.5, 30], "weapons": ["sword"]})
DUEL |= {"order": ["hob", "aldric"], "dice": "table"}


def in_modifier(gm, label):
    return gm.page.get_by_role("form", name="New modifier").get_by_label(label, exact=True)


async def look_at_the_log(gm, back_to):
    await gm.tab("Log")
    await gm.log.wait_for()
    await gm.tab(back_to)


async def at_the_rules(visit, server, section, device=DESKTOP):
    made, wire = await started(server, DUEL)
    gm = await visit(server.link(made, "gm"), device)
    await gm.tab("Rules")
    await gm.unfold(section)
    return gm, wire


async def added_power(gm, wire):
    await gm.click("Add the power")
    await expect(gm.field("New power")).to_have_value("")
    return (await wire.do("describe"))["catalog"]["powers"]["ward"]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_power_is_added_with_its_open_modifier_after_a_change_of_tab(visit, server, device):
    gm, wire = await at_the_rules(visit, server, "Powers", device)
    await gm.pick("Add to roll", "Wits")
    await gm.fill("Heal", 2)
    await gm.click("Give it a modifier…")
    await gm.fill("New power", "Ward")
    await gm.tick("Attack")
    await in_modifier(gm, "Dice").fill("2")
    await look_at_the_log(gm, back_to="Rules")
    await expect(gm.field("New power")).to_have_value("Ward")
    await in_modifier(gm, "Turns").fill("3")
    ward = await added_power(gm, wire)
    assert (ward["heal"], ward["modifier"]) == (2, {"label": "Ward", "rolls": ["attack"], "dice": 2, "turns": 3})
    await expect(gm.page.get_by_role("form", name="New modifier")).to_have_count(0)


async def test_a_power_that_is_like_another_keeps_what_was_entered_and_ignores_an_empty_modifier(visit, server):
    gm, wire = await at_the_rules(visit, server, "Powers")
    await gm.fill("New power", "Ward")
    await gm.fill("Heal", 5)
    await gm.click("Give it a modifier…")
    await gm.pick("Like", "Blessing")
    ward = await added_power(gm, wire)
    assert (ward["heal"], ward["modifier"]["rolls"]) == (5, ["attack", "saddle"])


async def test_a_power_with_an_unfinished_modifier_is_refused_and_stays_in_its_form(visit, server):
    gm, wire = await at_the_rules(visit, server, "Powers")
    await gm.fill("New power", "Ward")
    await gm.pick("Add to roll", "Wits")
    await gm.fill("Heal", 2)
    await gm.click("Give it a modifier…")
    await in_modifier(gm, "Dice").fill("2")
    await gm.click("Add the power")
    await expect(gm.refusal).to_contain_text("at least one")
    await gm.tick("Attack")
    assert (await added_power(gm, wire))["modifier"]["dice"] == 2


@pytest.mark.parametrize(
    ("section", "field", "typed"),
    [("Weapons", "New weapon", "Maul"), ("Your own traits", "New trait", "Stealth"), ("Goals", "Through round", "9")],
)
async def test_the_rules_tab_comes_back_with_its_half_made_work_in_view(visit, server, section, field, typed):
    gm, _ = await at_the_rules(visit, server, section)
    if section == "Goals":
        await gm.field("Wins by").select_option("hold")
    await gm.field(field).fill(typed)
    await look_at_the_log(gm, back_to="Rules")
    await expect(gm.field(field)).to_have_value(typed)


async def test_a_modifier_and_damage_stay_with_the_sheet_that_they_were_begun_on(visit, server):
    made, wire = await started(server, DUEL)
    gm = await visit(server.link(made, "gm"))
    await gm.sheet("Hob", "Modifiers")
    await gm.unfold("Deal damage")
    await gm.fill("How much", "2d6")
    await gm.click("Add a modifier…")
    await gm.fill("Label", "Mud")
    await gm.fill("Speed, m", -2)
    await gm.sheet("Aldric")
    await expect(gm.button("Add a modifier…")).to_be_visible()
    await gm.tab("Log")
    await gm.sheet("Hob")
    await gm.unfold("Deal damage")
    await expect(gm.field("How much")).to_have_value("2d6")
    await gm.click("Add the modifier")
    await settle(wire, lambda state: state["combatants"]["hob"]["modifiers"])
    assert [(one["label"], one["speed"]) for one in wire.state["combatants"]["hob"]["modifiers"]] == [("Mud", -2)]


async def test_an_invitation_and_a_called_roll_outlast_a_change_of_tab(visit, server):
    made, _ = await started(server, DUEL)
    gm = await visit(server.link(made, "gm"), PHONE)
    await gm.tab("Turn")
    await gm.unfold("Call a roll")
    await gm.fill("Difficulty", 8)
    await gm.tab("Players")
    await gm.fill("New player’s name", "Cleo")
    await gm.tab("Turn")
    await gm.unfold("Call a roll")
    await expect(gm.field("Difficulty")).to_have_value("8")
    await gm.tab("Players")
    await expect(gm.field("New player’s name")).to_have_value("Cleo")


async def test_a_called_roll_leaves_its_kind_in_the_form_but_not_its_roller_or_its_secrecy(visit, server):
    made, _ = await started(server, DUEL | {"dice": "server"})
    gm = await visit(server.link(made, "gm"))
    await gm.unfold("Call a roll")
    await gm.pick("Who rolls", "Aldric")
    await gm.pick("Which roll", "By traits")
    await gm.tick("In secret")
    await gm.click("Roll")
    await expect(gm.field("Who rolls")).to_have_value("hob")
    await expect(gm.page.get_by_role("checkbox", name="In secret")).not_to_be_checked()
    await expect(gm.field("Trait")).to_be_visible()


async def planning_with_an_open_modifier(visit, server):
    made, _ = await started(server, DUEL)
    gm = await visit(server.link(made, "gm"), PHONE)
    await gm.tab("Turn")
    await gm.maneuver("Strike")
    await gm.token("aldric").click()
    await expect(gm.button("Confirm strike")).to_be_enabled()
    await gm.click("One-off modifier…")
    await gm.fill("Label", "High ground")
    await in_modifier(gm, "Dice").fill("3")
    return gm


async def test_a_plan_is_confirmed_with_its_open_modifier(visit, server):
    gm = await planning_with_an_open_modifier(visit, server)
    await look_at_the_log(gm, back_to="Turn")
    await gm.click("Confirm strike")
    await expect(gm.prompt).to_contain_text("High ground")


async def test_an_open_modifier_ends_with_its_plan(visit, server):
    gm = await planning_with_an_open_modifier(visit, server)
    await gm.button("Cancel", gm.page.locator(".confirm")).click()
    await gm.maneuver("Strike")
    await expect(gm.button("One-off modifier…")).to_be_visible()


async def test_a_modifier_for_the_next_roll_outlasts_the_prompt_that_it_was_begun_at(visit, server):
    made, wire = await started(server, DUEL)
    gm = await visit(server.link(made, "gm"))
    await wire.do("intent", actor="hob", maneuver="strike", target="aldric")
    await gm.click("Modify the next roll…")
    await gm.fill("Label", "Mud")
    [(id, roll)] = wire.state["prompts"].items()
    await wire.do("answer", prompt=id, faces=[8] * roll["count"])
    await expect(gm.page.locator(f"#ask-{id}")).to_have_count(0)
    await expect(gm.field("Label")).to_have_value("Mud")


async def test_a_roll_waits_for_the_modifier_that_is_being_made_for_it(visit, server):
    made, wire = await started(server, DUEL)
    gm = await visit(server.link(made, "gm"))
    await wire.do("intent", actor="hob", maneuver="strike", target="aldric")
    await gm.click("Modify the next roll…")
    await gm.fill("Label", "Mud")
    await in_modifier(gm, "Dice").fill("2")
    await gm.click("Roll for me")
    await expect(gm.refusal).to_contain_text("First add the modifier")
    await gm.click("Add the modifier")
    await gm.told("The GM puts Mud on the next roll.")
    await expect(gm.prompt).to_contain_text("rolls attack")
