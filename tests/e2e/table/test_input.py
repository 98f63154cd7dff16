"""What a GM does happens once, and as it was meant: on a slow or dropped link, by double click, and by keyboard."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import YARD, happened, settle, started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def at_hobs_sheet(visit, network, **hob):
    made, wire = await started(network.server, yard(hob=hob))
    gm = await visit(network.link(made))
    await gm.sheet("Hob", "Arms and armor", "Traits and feats", "Place and saddle")
    return gm, wire


async def prepare_a_roll(gm):
    await gm.unfold("Call a roll")
    await gm.pick("Which roll", "A free roll")
    await gm.fill("Dice", "2d6")


async def all_is_answered(gm, wire):
    """A seat's requests go in order, so whatever was sent before a chat line has happened by then."""
    await gm.tab("Log")
    await gm.fill("Chat", "done")
    await gm.click("Say")
    await wire.until(lambda _: any(event["kind"] == "say" for event in wire.events))
    return wire.state["combatants"]


@pytest.mark.parametrize("trouble", ["slow_down", "drop"])
async def test_quick_changes_to_one_sheet_all_count(visit, network, trouble):
    gm, wire = await at_hobs_sheet(visit, network)
    getattr(network, trouble)()
    await gm.tick("Horse archer", "Puny", "Unaware", "Exposed", "Unaware")
    await gm.pick("Add to weapons", "Sword")
    await gm.pick("Add to weapons", "Dagger")
    await gm.fill("Across, m", 40)
    await gm.fill("Down, m", 10)
    await expect(gm.panel.locator(".chip")).to_have_text(["Sword×", "Dagger×"])
    network.restore()
    hob = (await all_is_answered(gm, wire))["hob"]
    assert (hob["feats"], hob["conditions"]) == (["horse_archer", "puny"], ["exposed"])
    assert (hob["weapons"], hob["at"]) == (["sword", "dagger"], [40, 10])


async def test_a_change_made_offline_keeps_what_happened_meanwhile(visit, network):
    gm, wire = await at_hobs_sheet(visit, network, conditions=["unaware"])
    network.drop()
    await expect(gm.lost).to_be_visible()
    await gm.tick("Exposed", "Unaware")
    await wire.command("edit", combatant="hob", set={"conditions": ["unaware", "prone"]})
    network.restore()
    assert (await all_is_answered(gm, wire))["hob"]["conditions"] == ["prone", "exposed"]


async def test_quick_changes_to_the_order_and_a_house_rule_all_count(visit, network):
    made, wire = await started(network.server, yard(garth={"name": "Garth", "side": "outlaws", "at": [40, 40]}))
    gm = await visit(network.link(made))
    await gm.tab("Rules")
    await gm.unfold("Turn order")
    await gm.unfold("House rules")
    network.slow_down()
    await gm.click("Garth earlier", "Garth earlier")
    await gm.pick("Add to expendable track", "Bruised")
    await gm.pick("Add to expendable track", "Wounded")
    await all_is_answered(gm, wire)
    assert wire.state["order"] == ["garth", "aldric", "hob"]
    track = (await wire.do("describe"))["house_rules"]["expendable_track"]["value"]
    assert track == ["bruised", "bruised", "injured", "injured", "wounded", "mauled", "crippled"]


async def test_a_double_click_does_a_thing_once(visit, network):
    modifiers = [{"label": label, "speed": 1} for label in ("Mud", "Rain")]
    gm, wire = await at_hobs_sheet(visit, network, hidden=True, modifiers=modifiers, weapons=["pike", "pike"])
    await prepare_a_roll(gm)
    for name in ("Roll", "Remove Mud", "Reveal", "Remove Pike"):
        await gm.button(name).first.dblclick(delay=150)
    hob = (await all_is_answered(gm, wire))["hob"]
    assert ([one["label"] for one in hob["modifiers"]], hob["hidden"], hob["weapons"]) == (["Rain"], False, ["pike"])
    assert len(await happened(wire, "roll")) == 1


async def test_a_button_that_is_still_waiting_takes_no_second_press(visit, network):
    gm, wire = await at_hobs_sheet(visit, network)
    await prepare_a_roll(gm)
    network.drop()
    for _ in range(2):
        await gm.button("Roll").click(force=True)
        await gm.button("Pause").click(force=True)
    network.restore()
    await all_is_answered(gm, wire)
    assert (len(await happened(wire, "roll")), wire.state["phase"]) == (1, "paused")
    await expect(gm.refusal).to_be_hidden()


async def test_four_clicks_on_undo_take_back_four_steps_and_undo_stays_under_the_pointer(visit, network):
    made, wire = await started(network.server)
    for command in ("skip", "skip", "skip", "skip", "end"):
        await wire.command(command)
    gm = await visit(network.link(made))
    await expect(gm.button("Undo")).to_be_enabled()
    place = await gm.button("Undo").bounding_box()
    network.slow_down()
    await gm.button("Undo").click(click_count=4)
    await all_is_answered(gm, wire)
    assert (len(await happened(wire, "undo")), wire.state["round"], wire.state["turn"]["actor"]) == (4, 1, "hob")
    assert await gm.button("Undo").bounding_box() == place


async def test_keys_only_browse_a_closed_list(visit, network):
    gm, wire = await at_hobs_sheet(visit, network)
    adder = gm.field("Add to weapons")
    for key in ("ArrowDown", "ArrowDown", "Escape"):
        await adder.press(key)
    await adder.press_sequentially("spe")
    await adder.press("Enter")
    for key in ("ArrowDown", "ArrowDown", "Tab"):
        await gm.field("Armor").press(key)
    hob = (await all_is_answered(gm, wire))["hob"]
    assert (hob["weapons"], hob["armor"]) == (["spear"], list((await wire.do("describe"))["catalog"]["armors"])[1])
    assert len(await happened(wire, "edit")) == 2


async def test_what_is_typed_is_kept_when_a_tap_opens_another_sheet(visit, server):
    made = server.create(YARD)
    gm, wire = await visit(server.link(made), PHONE), await server.join(made)
    await gm.sheet("Hob", "Wounds and conditions")
    await gm.field("Lethal").fill("2")
    await gm.page.touchscreen.tap(*await gm.pixel(20, 30))
    await expect(gm.field("Name")).to_have_value("Aldric")
    damage = {id: one["damage"]["lethal"] for id, one in (await all_is_answered(gm, wire)).items()}
    assert damage == {"aldric": 0, "hob": 2}


async def test_a_mounted_newcomer_is_one_step_to_undo_and_rolls_initiative(visit, network):
    made, wire = await started(network.server)
    gm = await visit(network.link(made))
    await gm.click("Show the whole field")
    await gm.tab("Add")
    await gm.fill("Name", "Raider")
    await gm.fill("Side", "outlaws")
    await gm.pick("Mount", "Horse")
    await gm.click("Place on the map")
    network.slow_down()
    await gm.click_at((60, 20), (60, 40))
    await settle(wire, lambda state: len(state["combatants"]) == 6)
    horse = wire.state["combatants"][wire.state["combatants"]["raider_2"]["rides"]]
    assert (horse["name"], horse["side"], horse["at"]) == ("Raider 2’s horse", "outlaws", [60, 40])
    assert [roll["name"] for roll in await happened(wire, "roll")] == ["Raider", "Raider 2"]

    await expect(gm.token("raider_2")).to_be_attached()
    await gm.click("Undo")
    assert set(await all_is_answered(gm, wire)) == {"aldric", "hob", "raider", "raider_mount"}


async def test_a_modifier_lasts_for_its_bearers_turns(visit, network):
    gm, wire = await at_hobs_sheet(visit, network)
    await gm.click("Add a modifier…")
    for name, value in {"Label": "Mud", "Speed, m": -2, "Turns": 1}.items():
        await gm.fill(name, value)
    await gm.click("Add the modifier")
    await expect(gm.panel).to_contain_text("for 1 turn")
    (mud,) = (await all_is_answered(gm, wire))["hob"]["modifiers"]
    assert (mud["turns"], mud["rounds"]) == (1, None)
