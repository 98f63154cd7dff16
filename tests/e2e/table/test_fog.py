"""Fog on the map: what is covered, ghosts, sentries, and the GM's controls."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.e2e.camp import camp
from tests.e2e.screens import DESKTOP, PHONE
from tests.e2e.table.test_map import take
from tests.e2e.yard import settle

pytestmark = pytest.mark.asyncio(loop_scope="session")

WIDTH = 60
_OPACITY = """(canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect(), scale = canvas.width / box.width;
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(canvas, -Math.floor((x - box.left) * scale), -Math.floor((y - box.top) * scale));
    return copy.getImageData(0, 0, 1, 1).data[3];
}"""
_BLANKED = "(canvas) => (canvas.getContext('2d').reset(), canvas.dispatchEvent(new Event('contextrestored')))"


def rooms():
    """By day. A wall parts the field, with a gap from 18 to 22 m. Ann is west of it, and Bob is east, out of line."""
    walls = [[[30, 0], [30, 18]], [[30, 22], [30, 40]]]
    cast = {
        "ann": {"name": "Ann", "side": "Crown", "player": "Ana", "at": [20, 20]},
        "bob": {"name": "Bob", "side": "Camp", "at": [34, 10]},
    }
    field = {"width": WIDTH, "height": 40, "fog": True, "walls": walls}
    return {"ruleset": "scarterra", "field": field, "combatants": cast, "order": list(cast)}


async def started(server, scenario):
    made = server.create(scenario)
    wire = await server.join(made)
    await wire.command("start")
    return made, wire


async def ground_at(screen, place):
    opacity = await screen.page.locator(".fog > canvas").evaluate(_OPACITY, await screen.pixel(*place, WIDTH))
    return {0: "seen", 255: "covered"}.get(opacity, "dim")


async def shows(screen, expected):
    async with asyncio.timeout(30):
        while {place: await ground_at(screen, place) for place in expected} != expected:
            await asyncio.sleep(0.05)


async def whole_field(visit, link, device=DESKTOP):
    screen = await visit(link, device)
    await screen.click("Show the whole field")
    return screen


@pytest.mark.main_job
async def test_ground_is_seen_remembered_or_covered_and_a_replay_shows_it_as_it_was(visit, server):
    made, wire = await started(server, rooms())
    ana = await whole_field(visit, server.link(made, "ana"))
    await shows(ana, {(10, 10): "seen", (50, 20): "seen", (50, 36): "covered", (34, 4): "covered"})
    await expect(ana.token("bob")).to_have_count(0)

    await wire.do("intent", actor="ann", maneuver="move", path=[[20, 10]])
    moved = {(50, 20): "dim", (50, 37): "seen", (34, 4): "covered"}
    await shows(ana, moved)
    await ana.page.reload()
    await shows(ana, moved)
    await ana.page.locator(".fog > canvas").evaluate(_BLANKED)
    await shows(ana, moved)

    await wire.do("intent", actor="bob", maneuver="wait")
    await ana.click("Replay the fight")
    await ana.click("Pause")
    await ana.page.get_by_role("slider").press("Home")
    await shows(ana, {(50, 20): "seen", (50, 37): "covered"})


async def test_a_player_with_no_combatant_is_shown_nothing(visit, server):
    made, wire = await started(server, rooms())
    made["tokens"]["players"]["ben"] = (await wire.command("invite", player="ben"))["token"]
    ben = await whole_field(visit, server.link(made, "ben"))
    await shows(ben, {(20, 20): "covered", (50, 20): "covered"})


async def test_one_who_crosses_a_gap_leaves_a_ghost_until_seen_again(visit, server):
    made, wire = await started(server, rooms() | {"order": ["bob", "ann"]})
    ana = await visit(server.link(made, "ana"), {**DESKTOP, "reduced_motion": "no-preference"})
    await expect(ana.token("ann")).to_be_visible()
    await wire.do("intent", actor="bob", maneuver="move", path=[[34, 28]])
    ghost = ana.page.locator("[data-ghost=bob]")
    await expect(ghost).to_contain_text("seen in round 1")
    await expect(ghost.locator(".glimpse")).to_have_count(1)
    await expect(ana.token("bob")).to_have_count(0)

    await wire.do("intent", actor="ann", maneuver="move", path=[[32, 20]])
    await expect(ana.token("bob")).to_be_visible()
    await expect(ghost).to_have_count(0)


async def test_a_plan_on_a_phone_shows_its_noise_and_who_may_notice(visit, network):
    made, _ = await started(network.server, camp())
    network.slow_down()
    ana = await visit(network.link(made, "ana"), PHONE)
    await expect(ana.page.locator("[data-watch=sentry]")).to_be_visible()
    await expect(ana.page.locator("[data-badges=maud] .snore")).to_be_visible()
    await expect(ana.page.get_by_role("list", name="Paces")).to_be_visible()
    await shows(ana, {(24, 28): "dim", (30, 35): "covered"})
    await ana.tap_at((19, 27), WIDTH)
    await expect(ana.map.locator(".callout.noticed")).to_have_text("Sentry notices: 80%")
    await expect(ana.map.locator(".noise")).to_have_text("heard within 10 m")
    await expect(ana.page.locator(".gist")).to_contain_text("Sentry notices: 80%")


async def test_a_blow_is_heard_by_others_and_its_target_is_not_said_to_notice(visit, server):
    scenario = camp()
    scenario["combatants"]["wren"]["at"] = [22, 28]
    made, _ = await started(server, scenario)
    ana = await visit(server.link(made, "ana"))
    await expect(ana.page.get_by_role("list", name="Paces")).to_be_visible()
    await ana.maneuver("Strike")  # pointing alone would mean a shot, which makes no noise
    await ana.token("sentry").click()
    noticers = ana.page.get_by_role("list", name="Who may notice")
    await expect(noticers).to_contain_text("Sentry is alert after it")
    await expect(noticers).to_contain_text(re.compile(r"Maud wakes, by ear\s*60%"))
    await expect(ana.page.locator(".gist")).to_contain_text("Hob notices: 80%, and 3 more may")


async def test_the_gm_is_told_where_a_way_runs_into_someone_unseen(visit, server):
    scenario = rooms()
    scenario["field"]["light"] = "night"
    scenario["combatants"]["bob"]["at"] = [20, 30]
    made, _ = await started(server, scenario)
    gm = await visit(server.link(made))
    await expect(gm.page.get_by_role("list", name="Paces")).to_be_visible()
    await gm.click_at((20, 35), width=WIDTH)
    await expect(gm.map.locator(".callout.unseen")).to_have_text("Someone unseen is in the way")


async def test_the_gm_makes_it_night_with_lights_a_secret_door_and_sleepers(visit, server):
    scenario = rooms()
    scenario["field"] |= {"fog": False, "doors": [{"points": [[30, 18], [30, 22]]}]}
    made = server.create(scenario)
    wire = await server.join(made)
    gm = await visit(server.link(made))
    await gm.tab("Field")
    await expect(gm.page.locator(".fog")).to_have_count(0)
    await gm.pick("Light", "Night")
    await gm.tick("Secret")
    await take(gm, "Light")
    await gm.click_at((10, 10), width=WIDTH)
    await gm.fill("Radius, m", 9)
    await gm.click_at((45, 30), width=WIDTH)
    await gm.drag((10, 10), (12, 8), WIDTH)
    lights = [{"at": [12, 8], "radius": 9, "color": None}, {"at": [45, 30], "radius": 9, "color": None}]
    await settle(wire, lambda state: state["field"]["lights"] == lights)
    assert wire.state["field"]["light"] == "night"
    assert wire.state["field"]["doors"][0]["secret"]
    await take(gm, "Erase")
    await gm.click_at((12, 8), width=WIDTH)
    await settle(wire, lambda state: state["field"]["lights"] == lights[1:])

    await gm.click("Select several")
    await gm.drag((15, 5), (40, 25), WIDTH)
    await gm.pick("Set the watch", "Asleep")
    await settle(wire, lambda state: {one["watch"] for one in state["combatants"].values()} == {"asleep"})
    await gm.click("Done")
    await gm.tick("Fog of war")
    await settle(wire, lambda state: not state["field"]["fog"])
    await expect(gm.page.locator(".fog")).to_have_count(0)


async def test_the_gm_looks_through_a_sides_eyes_and_uncovers_ground_for_it(visit, server):
    made, _ = await started(server, rooms())
    ana = await whole_field(visit, server.link(made, "ana"))
    gm = await whole_field(visit, server.link(made))
    await expect(gm.page.get_by_role("list", name="Turn order")).to_contain_text(re.compile("Bob.*unseen"))
    await gm.click("Look through a side’s eyes")
    await shows(gm, {(10, 10): "seen", (45, 5): "covered"})
    await expect(gm.token("bob")).to_have_count(0)

    await gm.click("Uncover")
    await gm.drag((40, 2), (50, 8), WIDTH)
    for screen in (ana, gm):
        await shows(screen, {(45, 5): "dim", (55, 3): "covered"})
    await gm.click("Cover", "Cover all")
    await shows(ana, {(45, 5): "covered", (10, 10): "seen"})

    await gm.click("Done")
    await gm.pick("Through the eyes of", "Seen by Camp")
    await shows(gm, {(45, 5): "seen", (10, 5): "covered"})
    await gm.click("Stop looking")
    await expect(gm.page.locator(".fog")).to_have_count(0)
