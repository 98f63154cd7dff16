"""Spurs, a long field, reins, a stampede and a wagon, on the map."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import settle, started

pytestmark = pytest.mark.asyncio(loop_scope="session")


def road(width=100, **more):
    ann = {"like": "light_horse", "name": "Ann", "side": "crown", "player": "ana", "at": [10, 30], "heading": 0}
    hob = {"like": "levy", "name": "Hob", "side": "outlaws", "at": [95, 55], "orders": "auto"}
    cast = {"ann": ann, "hob": hob} | more
    order = [id for id, sheet in cast.items() if "kind" not in sheet and "count" not in sheet]
    return {"ruleset": "scarterra", "field": {"width": width}, "order": order, "combatants": cast}


def sheet(state, id):
    return state["combatants"][id]


async def comes_to_rest_on(screen, place, width):
    """The view closes in once the turn's shading has come."""
    box = await screen.map.bounding_box()
    before = None
    async with asyncio.timeout(30):
        while (pixel := await screen.pixel(*place, width)) != before or not 0 < pixel[0] - box["x"] < box["width"]:
            before = pixel
            await asyncio.sleep(0.2)


async def test_a_tap_in_the_red_band_spurs_and_the_view_follows_down_a_long_field(server, visit):
    made, wire = await started(server, road(600))
    ana = await visit(server.link(made, "ana"), PHONE)
    await expect(ana.page.get_by_role("img", name="The whole field")).to_be_visible()
    for ridden, x in enumerate((75, 140, 205), 1):
        await expect(ana.page.get_by_role("banner")).to_contain_text(f"Round {ridden}")
        await ana.map.locator('[data-pace="spur"]').first.wait_for(state="attached")
        await comes_to_rest_on(ana, (x, 30), width=600)
        await ana.tap_at((x, 30), width=600)
        await expect(ana.panel).to_contain_text(f"{6 - ridden} wind")
        await ana.enter(ana.button("Confirm move"))
        await settle(wire, lambda state: state["turn"]["actor"] == "hob")
        await expect(ana.map.locator(f'[data-wind="{6 - ridden}"]')).to_be_attached()
        await wire.do("intent", actor="hob", maneuver="wait")
        await ana.region("Maneuvers").wait_for()
    assert sheet(wire.state, "ann")["at"][0] == pytest.approx(205, abs=1)
    await expect(ana.token("ann")).to_be_in_viewport()


async def test_an_enemy_whom_only_spurs_reach_is_charged_with_them(server, visit):
    scenario = road()
    scenario["combatants"]["hob"]["at"] = [79, 30]
    made, wire = await started(server, scenario)
    ana = await visit(server.link(made, "ana"))
    await ana.region("Maneuvers").wait_for()
    await ana.token("hob").click()
    await ana.click("Spur on to get there")
    await ana.enter(ana.page.get_by_role("button", name="Confirm"))
    await settle(wire, lambda state: sheet(state, "ann_mount")["wind"] == 5)


async def test_a_picket_line_is_stampeded_in_one_maneuver(server, visit):
    picket = {"kind": "horse", "side": "outlaws", "at": [50, 30], "conditions": ["tethered"], "count": 3}
    made, wire = await started(server, road(remount=picket))
    ana = await visit(server.link(made, "ana"))
    await expect(ana.map.locator("[data-tether]")).to_have_count(3)
    await ana.maneuver("Shoo")
    await ana.token("remount_1").click()
    await expect(ana.page.get_by_text("Frees and spooks").first).to_be_visible()
    await ana.enter(ana.button("Confirm shoo"))
    await settle(wire, lambda state: state["turn"]["actor"] == "hob")
    await wire.do("intent", actor="hob", maneuver="wait")
    await ana.told("bolts")
    await expect(ana.map.locator("[data-tether]")).to_have_count(0)


async def test_a_stray_is_taken_on_a_rein_and_let_go(server, visit):
    made, wire = await started(server, road(stray={"kind": "mule", "name": "Moll", "at": [20, 30]}))
    ana = await visit(server.link(made, "ana"))
    await ana.maneuver("Lead")
    await ana.token("stray").click()
    await ana.enter(ana.button("Confirm lead"))
    await expect(ana.map.locator("[data-rein]")).to_have_count(1)
    await wire.do("intent", actor="hob", maneuver="wait")
    await ana.click("Let go of Moll")
    await expect(ana.map.locator("[data-rein]")).to_have_count(0)


@pytest.mark.main_job
async def test_a_passenger_takes_the_reins_of_a_wagon_and_drives_it(server, visit):
    ann = {"name": "Ann", "side": "crown", "player": "ana", "behind": "wain", "traits": {"ride": 2}}
    made, wire = await started(server, road(ann=ann, wain={"kind": "wagon", "at": [20, 30], "heading": 0}))
    ana = await visit(server.link(made, "ana"))
    await expect(ana.map.locator(".wagon")).to_be_visible()
    await ana.maneuver("Mount")
    await ana.region("Targets").get_by_role("button", name="wain").click()
    await ana.enter(ana.button("Confirm mount"))
    await settle(wire, lambda state: sheet(state, "wain")["rider"] == "ann")
    await wire.do("intent", actor="hob", maneuver="wait")
    await ana.map.locator('[data-pace="trot"]').first.wait_for(state="attached")
    await ana.click_at((40, 30))
    await ana.enter(ana.button("Confirm move"))
    await settle(wire, lambda state: sheet(state, "wain")["pace"] == "trot")
