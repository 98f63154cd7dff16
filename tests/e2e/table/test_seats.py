"""A player's seat: bad links, hostile text, a dead link, a reload, the keyboard and a phone."""

import json

import pytest
from playwright.async_api import expect

from tests.e2e.screens import DESKTOP, PHONE, screens
from tests.e2e.yard import YARD, started

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_wrong_a_cut_and_a_revoked_link_say_so(browser, server):
    made, _ = await started(server)
    link = server.link(made, "ana")
    async with screens(browser) as visit:
        ana = await visit(link + "0")
        await expect(ana.page.get_by_role("alert")).to_have_text("This link is wrong, or it has been revoked.")
        await ana.page.goto(link.partition("#")[0])
        await expect(ana.page.get_by_role("alert")).to_contain_text("the part after # is missing")
        await ana.page.goto(link)
        await expect(ana.map).to_be_visible()
        gm = await visit(server.link(made))
        await gm.tab("Players")
        await gm.click("Revoke ana")
        await expect(ana.page.get_by_role("alert")).to_have_text("This link is wrong, or it has been revoked.")
        await expect(ana.map).to_be_hidden()


async def test_hostile_names_stay_text(browser, server):
    hostile = '<img src=x onerror=alert(1)>"><b id=loose>'
    sheet = {"name": hostile, "side": hostile, "modifiers": [{"label": hostile, "speed": 1}]}
    area = {"label": hostile, "points": [[0, 0], [30, 0], [30, 40]]}
    scenario = {"name": hostile, "ruleset": "clash", "field": {"areas": [area]}}
    mine = {**sheet, "player": "constructor", "at": [20, 30]}
    made, wire = await started(server, {**scenario, "combatants": {"constructor": mine}})
    async with screens(browser) as visit:
        player = await visit(server.link(made, "constructor"))
        await player.fill("Chat", hostile)
        await player.click("Say")
        await player.told(f"constructor {hostile}")
        await wire.command("add", combatant="__proto__", sheet={**sheet, "at": [30, 30]})
        await wire.command("edit", combatant="__proto__", set={"name": "Proto"})
        await expect(player.token("__proto__")).to_contain_text("Proto")
        await player.tab("Sheet")
        await expect(player.page.get_by_role("tabpanel").get_by_role("heading", level=2)).to_have_text(hostile)
        await expect(player.page.get_by_role("heading", level=1)).to_have_text(hostile)
        await expect(player.page.locator("#loose, img[src=x]")).to_have_count(0)
        await player.token("constructor").click()
        await wire.command("remove", combatant="constructor")
        await expect(player.page.locator("[data-token]")).to_have_count(1)
        assert await player.page.evaluate("({}).at") is None


async def test_a_turn_by_keyboard_survives_a_reload(browser, server):
    made, wire = await started(server)
    async with screens(browser) as visit:
        ana = await visit(server.link(made, "ana"))
        await ana.enter(ana.button("Strike", ana.region("Maneuvers")))
        await ana.map.focus()
        right, down = "ArrowRight", "ArrowDown"
        for key in (down, down, "Shift+Enter", right, right, right, "Shift+Enter", right, right, "Enter"):
            await ana.page.keyboard.press(key)
        await ana.field("Chat").fill("half a thou")

        await ana.page.reload()
        await expect(ana.field("Chat")).to_have_value("half a thou")
        await expect(ana.field("Target")).to_have_value("hob")
        await ana.told("The fight begins.")
        await ana.enter(ana.button("Confirm strike"))
        await wire.until(lambda _: any(event["kind"] == "attack" for event in wire.events))
    assert [event["path"] for event in wire.events if event["kind"] == "move"] == [[[20, 30], [20, 32], [23, 32]]]


async def test_a_phone_pinches_and_lays_a_path_by_touch(browser, server):
    made, wire = await started(server)
    async with screens(browser) as visit:
        ana = await visit(server.link(made, "ana"), PHONE)
        await ana.region("Maneuvers").wait_for()  # the view closes in as they come
        (x, y), (next_x, _) = await ana.pixel(20, 26), await ana.pixel(21, 26)
        touch = await ana.page.context.new_cdp_session(ana.page)
        for kind, spread in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", None)]:
            fingers = [{"x": x + side * spread, "y": y, "id": side + 1} for side in (-1, 1) if spread]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        assert await ana.pixel(21, 26) == pytest.approx((x + 2 * (next_x - x), y), abs=1)

        await ana.maneuver("Move")
        await ana.page.touchscreen.tap(*await ana.pixel(22, 27))
        await ana.button("Confirm move").tap()
        await wire.until(lambda _: wire.state["combatants"]["aldric"]["at"] == [22, 27])
        assert await ana.page.evaluate("document.documentElement.scrollWidth") == 390


async def test_a_silently_dead_link_is_noticed_and_its_request_lands_once(browser, server):
    made, wire = await started(server)
    sockets, deaf = [], set()

    async def tap_the_wire(page):
        def relay(socket):
            sockets.append(socket)
            server = socket.connect_to_server()
            server.on_message(lambda frame: socket in deaf or socket.send(frame))

        await page.clock.install()
        await page.route_web_socket("**/ws/*", relay)

    async with screens(browser) as visit:
        ana = await visit(server.link(made, "ana"), before=tap_the_wire)
        await ana.fill("Chat", "anyone there?")
        deaf.update(sockets)
        await ana.click("Say")
        await wire.until(lambda _: wire.events[-1]["kind"] == "say")
        await ana.page.clock.run_for(9000)
        await ana.told("anyone there?")
        assert len(sockets) > 1

        await ana.fill("Chat", "x" * 70_000)
        await ana.click("Say")
        await expect(ana.refusal).to_contain_text("too large to send")
        await expect(ana.field("Chat")).to_have_value("x" * 70_000)
    history = await wire.do("history", limit=100)
    assert [event["line"] for event in history["events"] if event["kind"] == "say"] == ["anyone there?"]


async def test_a_request_is_sent_again_after_unavailable(browser, server):
    made, _ = await started(server)
    said = []

    def relay(socket):
        def sent(frame):
            request = json.loads(frame)
            if request.get("command") == "say":
                said.append(request["id"])
                if len(said) == 1:
                    return socket.send(json.dumps({"type": "error", "id": said[0], "code": "unavailable"}))
            return upstream.send(frame)

        upstream = socket.connect_to_server()
        socket.on_message(sent)

    async with screens(browser) as visit:
        ana = await visit(server.link(made, "ana"), before=lambda page: page.route_web_socket("**/ws/*", relay))
        await ana.fill("Chat", "again")
        await ana.click("Say")
        await ana.told("ana again")
    assert said == [said[0], said[0]]


async def test_a_move_is_shown_along_its_path(browser, server):
    made, wire = await started(server)
    async with screens(browser) as visit:
        moving = {**DESKTOP, "reduced_motion": "no-preference"}
        gm = await visit(server.link(made), moving, before=lambda page: page.clock.install(time=0))
        await gm.click("Show the whole field")
        corner, end = await gm.pixel(20, 20), await gm.pixel(30, 20)
        await gm.page.clock.pause_at(3600)
        await wire.do("intent", actor="aldric", maneuver="move", path=[[20, 20], [30, 20]])
        await gm.told("Aldric runs 20 m.")
        for place in (corner, end):
            await gm.page.clock.run_for(352)
            shown = await gm.token("aldric").evaluate("token => [token.getCTM().e, token.getCTM().f]")
            origin = await gm.map.bounding_box()
            assert (origin["x"] + shown[0], origin["y"] + shown[1]) == pytest.approx(place, abs=8)


async def test_the_server_can_roll_one_seats_real_dice(browser, server):
    made = server.create({**YARD, "dice": "table", "order": None})
    async with screens(browser) as visit:
        ana, gm = await visit(server.link(made, "ana")), await visit(server.link(made))
        await ana.page.get_by_label("Let the server roll my dice").check()
        await gm.click("Start the fight")
        await gm.roll("Hob rolls initiative", "4")
        await ana.told("Round 1")
