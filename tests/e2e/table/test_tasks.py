"""One order for a long ride, and tasks given on the map."""

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import happened, settle, started

pytestmark = pytest.mark.asyncio(loop_scope="session")


def lists(ruleset="scarterra", foe=(60, 30), **more):
    knight = {"like": "knight", "name": "Aldric", "side": "crown", "player": "ana", "at": [8, 30], "orders": "auto"}
    hob = {"like": "man_at_arms", "name": "Hob", "side": "outlaws", "at": foe, "orders": "auto", "traits": {}}
    cast = {"aldric": knight, "hob": hob, **more}
    return {"ruleset": ruleset, "order": [*cast], "combatants": cast}


def task_of(state, id):
    return state["combatants"][id]["task"]


async def hob_waits(wire):
    await settle(wire, lambda state: state["turn"]["actor"] == "hob")
    await wire.do("intent", actor="hob", maneuver="wait")


async def test_one_tap_and_one_confirmation_ride_far_on_a_slow_phone_until_the_reins_are_taken(server, network, visit):
    made, wire = await started(server, lists(foe=(60, 5)) | {"field": {"walls": [[[50, 12], [50, 60]]]}})
    ana = await visit(network.link(made, "ana"), PHONE)
    await ana.region("Maneuvers").wait_for()
    network.slow_down()
    await ana.click("Show the whole field")
    await ana.tap_at((90, 52))
    ticks = ana.map.locator(".journey .tick")
    await expect(ticks).to_have_text(["1", "2", "3"])
    await ana.click("Ride there")
    await expect(ana.panel).to_contain_text("Aldric is on the way: 2 turns to go.")
    await hob_waits(wire)
    await expect(ticks).to_have_text(["1"])
    await ana.click("Take the reins")
    await expect(ticks).to_have_count(0)
    await hob_waits(wire)
    await expect(ana.region("Suggestions")).to_be_visible()
    assert len(await happened(wire, "move")) == 2


@pytest.mark.main_job
async def test_a_far_foe_is_lined_up_on_charged_and_come_about_on_in_one_tap(server, visit):
    scenario = lists("clash")
    scenario["combatants"]["hob"]["traits"] = {"life": 100}
    made, wire = await started(server, scenario)
    ana = await visit(server.link(made, "ana"))
    await ana.region("Maneuvers").wait_for()
    await ana.token("hob").click()
    await ana.click("Line up the charge")
    await hob_waits(wire)
    await expect(ana.panel).to_contain_text("Aldric can now charge Hob.")
    await ana.click("Plan the charge")
    await ana.enter(ana.button("Confirm charge"))
    await hob_waits(wire)
    await ana.page.get_by_role("button", name="Come about and charge again").click()
    await settle(wire, lambda state: task_of(state, "aldric"))
    assert task_of(wire.state, "aldric")["who"] == "hob"


async def test_the_gm_gives_a_post_a_ward_and_a_patrol_that_the_other_side_does_not_see(server, visit):
    others = {
        name.lower(): {"like": "pikeman", "name": name, "side": "outlaws", "at": [70, y], "morale": "fearless"}
        for name, y in (("Maud", 20), ("Wat", 40))
    }
    made, wire = await started(server, lists(**others))
    gm, ana = await visit(server.link(made)), await visit(server.link(made, "ana"))
    await gm.token("hob").click()
    await gm.pick("Task", "Patrol…")
    await gm.click_at((40, 10), (40, 45))
    await gm.click("Done")
    await settle(wire, lambda state: task_of(state, "hob"))
    assert task_of(wire.state, "hob")["points"] == [[60, 30], [40, 10], [40, 45]]
    await expect(gm.region("Selected")).to_contain_text("patrols")

    await gm.token("maud").click()
    await gm.token("wat").click(modifiers=["Control"])
    await gm.pick("Task", "Hold a post…")
    await gm.click_at((76, 30))
    await settle(wire, lambda state: task_of(state, "wat"))
    assert task_of(wire.state, "maud")["to"] == task_of(wire.state, "wat")["to"] == [76, 30]
    await gm.token("wat").click()
    await gm.pick("Task", "Guard someone…")
    await gm.token("aldric").click()
    await expect(gm.refusal).to_contain_text("Aldric is an enemy of Wat")
    await gm.token("hob").click()
    await expect(gm.map.locator(".task")).to_have_count(3)
    await expect(ana.map.locator(".task")).to_have_count(0)

    await wire.command("autopilot", side="outlaws")
    await wire.do("intent", actor="aldric", maneuver="wait")
    await settle(wire, lambda state: state["round"] == 2)
    await expect(ana.log.locator("[data-kind=quiet]")).to_have_count(1)
