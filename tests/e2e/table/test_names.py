"""Names and values as people type them."""

import pytest
from playwright.async_api import expect

from tests.e2e.yard import YARD, happened, settle, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def setting_up(visit, server, scenario=YARD):
    made = server.create(scenario)
    return await visit(server.link(made)), await server.join(made)


async def test_a_weapon_of_any_name_can_be_made_changed_and_given(visit, server):
    names = ["Ogre's club", "Sword +1", "Épée", "Меч"]
    gm, wire = await setting_up(visit, server)
    await gm.tab("Rules")
    await gm.unfold("Weapons")
    for name in names:
        await gm.fill("New weapon", name)
        await gm.click("Add the weapon")
        await gm.page.get_by_role("group", name=name, exact=True).get_by_label("Damage").fill("5")
        await gm.page.keyboard.press("Enter")
    await gm.fill("New weapon", "МЕЧ")
    await gm.click("Add the weapon")
    await expect(gm.refusal).to_contain_text("The catalog already has “Меч”.")

    await gm.sheet("Hob", "Arms and armor")
    for name in names:
        await gm.pick("Add to weapons", name)
    await settle(wire, lambda state: len(state["combatants"]["hob"]["weapons"]) == 4)
    catalog = (await wire.do("describe"))["catalog"]["weapons"]
    carried = [catalog[id] for id in wire.state["combatants"]["hob"]["weapons"]]
    assert [(entry["label"], entry["damage"]) for entry in carried] == [(name, 5) for name in names]
    await expect(gm.panel.locator(".chip")).to_have_text([f"{name}×" for name in names])


async def test_discarding_an_entry_in_use_says_who_has_it(visit, server):
    gm, _ = await setting_up(visit, server, yard(hob={"weapons": ["axe"]}) | {"weapons": {"axe": {"like": "sword"}}})
    await gm.tab("Rules")
    await gm.unfold("Weapons")
    await gm.page.get_by_role("button", name="Axe (yours)").click()
    await gm.click("Discard my version")
    await expect(gm.refusal).to_contain_text("Hob")
    await expect(gm.refusal).not_to_contain_text("unknown")


async def test_players_and_sides_are_shown_as_they_were_typed(visit, server):
    gm, wire = await setting_up(visit, server)
    await gm.tab("Players")
    await gm.fill("New player’s name", "Иван")
    await gm.click("Invite")
    ivan = await visit(await gm.field("Link for Иван").input_value())
    await gm.sheet("Hob")
    await gm.fill("Side", "The Red Hand")
    await gm.fill("Player", "Иван")
    await expect(ivan.page.get_by_role("list", name="Turn order")).to_contain_text("you")
    await expect(gm.page.get_by_role("list", name="Turn order")).to_contain_text("The Red Hand")
    await expect(gm.page.get_by_role("listitem", name="Иван is here")).to_be_visible()
    await expect(gm.field("Player")).to_have_value("Иван")
    await expect(gm.field("Side")).to_have_value("The Red Hand")

    await ivan.fill("Chat", "привет")
    await ivan.click("Say")
    await ivan.told("Иван привет")
    await wire.command("start")
    await wire.do("intent", actor="aldric", maneuver="withdraw")
    await expect(ivan.region("Turn")).to_contain_text("Victory for The Red Hand.")


async def test_an_emptied_field_is_put_back_and_says_so(visit, server):
    gm, wire = await setting_up(visit, server, {**YARD, "field": {"width": 80}})
    await gm.sheet("Hob")
    for tab, name, value in [
        ("Sheet", "Name", "Hob"),
        ("Field", "Width, m", "80"),
        ("Rules", "Encounter’s name", "Yard"),
    ]:
        await gm.tab(tab)
        await gm.fill(name, "")
        await expect(gm.panel.get_by_role("alert")).to_have_text("This cannot be empty.")
        await expect(gm.field(name)).to_have_value(value)
    assert await happened(wire, "edit") == []


async def test_unticking_dead_brings_someone_back(visit, server):
    gm, _ = await setting_up(visit, server, yard(hob={"damage": {"lethal": 20}}))
    await gm.sheet("Hob", "Wounds and conditions")
    await expect(gm.panel.locator("header")).to_contain_text("dead")
    await gm.tick("Dead")
    await expect(gm.panel.locator("header")).not_to_contain_text("dead")


async def test_the_field_cannot_shrink_from_under_a_wall(visit, server):
    gm, _ = await setting_up(visit, server, {**YARD, "field": {"walls": [[[70, 6], [80, 6]]]}})
    await gm.tab("Field")
    await gm.fill("Width, m", 50)
    await expect(gm.refusal).to_contain_text("wall")
    await expect(gm.field("Width, m")).to_have_value("100")
