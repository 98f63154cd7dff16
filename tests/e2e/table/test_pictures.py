"""Maps, doors and token art, from the files that a GM drops."""

import base64

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import settle
from tests.maps import picture, universal
from tests.scenes import yard

pytestmark = pytest.mark.asyncio(loop_scope="session")

DROP = """(target, [name, data]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
    for (const type of ['dragover', 'drop'])
        target.dispatchEvent(new DragEvent(type, {dataTransfer, bubbles: true, cancelable: true}));
}"""


async def drop(target, name, data):
    await target.evaluate(DROP, [name, base64.b64encode(data).decode()])


async def shows(screen, width):
    await expect(screen.page.locator(".backdrop")).to_have_js_property("naturalWidth", width)


@pytest.mark.main_job
async def test_a_dropped_map_is_charged_through_and_a_phone_shows_it_after_a_restart(visit, process):
    gm = await visit(f"{process.url}/#{process.key}")
    await gm.pick("Ruleset", "Scarterra")
    await drop(gm.page.locator("main"), "Old keep.dd2vtt", universal(picture(size=(640, 320)), origin=(7, 3)))
    await shows(gm, 640)
    id, token = gm.page.url.rpartition("/")[2].split("#")
    wire = await process.join(made := {"encounter": id, "tokens": {"gm": token}})
    knight = {**yard()["combatants"]["knight"], "rides": None, "mount": {"kind": "warhorse"}, "at": [28.2, 15]}
    await wire.command("add", combatant="knight", sheet=knight)
    await wire.command("add", combatant="hob", sheet={"name": "Hob", "side": "keep", "at": [50, 15], "orders": "auto"})
    await wire.command("edit", set={"order": ["knight", "hob"]})
    made["tokens"]["players"] = {"ana": (await wire.command("invite", player="ana"))["token"]}
    await gm.click("Start the fight")
    ana = await visit(process.link(made, "ana"), PHONE)
    await ana.page.locator("[data-door]").tap()
    await gm.told("Sir Kay opens a door.")
    await ana.maneuver("Lance charge")
    await ana.panel.get_by_role("button", name="Hob").click()
    await ana.click("Confirm lance charge")
    await settle(wire, lambda state: state["turn"]["actor"] == "hob")
    assert wire.state["combatants"]["knight"]["at"][0] > 40
    source = await gm.page.locator(".backdrop").get_attribute("src")
    process.kill()
    process.start()
    phone = await visit(process.link(made, "ana"), PHONE)
    await shows(phone, 640)
    await expect(phone.page.locator(".backdrop")).to_have_attribute("src", source)
    await expect(phone.page.locator(".door.open")).to_have_count(1)


async def test_a_picture_is_scaled_by_its_squares_or_a_known_length_and_takes_doors(visit, server):
    made = server.create(yard())
    gm, wire = await visit(server.link(made)), await server.join(made)
    await drop(gm.map, "meadow.jpg", picture("JPEG", (400, 240)))
    await gm.fill("Squares across", 40)
    await settle(wire, lambda state: state["field"]["width"] == 60)
    assert (wire.state["field"]["height"], wire.state["combatants"]["pike"]["at"]) == (36, [24, 18])
    await gm.answered()
    await gm.click("Measure")
    await gm.drag((10, 5), (40, 5), width=60)
    await gm.field("Its length").fill("50")
    await gm.pick("Unit", "ft")
    await gm.click("Set the scale")
    await settle(wire, lambda state: state["field"]["width"] != 60)
    width = wire.state["field"]["width"]
    assert width == pytest.approx(30.48, abs=0.2)
    await expect(gm.button("Set the scale")).to_have_count(0)
    await gm.page.get_by_role("group", name="Tools").get_by_role("button", name="Door").click()
    await gm.drag((20, 2), (20, 6), width=width)
    await gm.click("Done")
    await gm.tick("Locked")
    await gm.page.locator("[data-door]").click()
    door = {"points": [[20, 2], [20, 6]], "open": True, "locked": True, "secret": False}
    await settle(wire, lambda state: state["field"]["doors"] == [door])
    await drop(gm.map, "notes.svg", b"<svg/>")
    await expect(gm.refusal).to_contain_text("notes.svg is not a PNG, JPEG or WebP picture")


async def test_an_upload_shows_its_progress_and_starts_over_after_a_lost_link(visit, network):
    gm = await visit(network.link(network.server.create(yard())))
    await gm.map.wait_for()
    network.slow_down()
    await drop(gm.map, "keep.uvtt", universal(picture(size=(400, 200))))
    await gm.page.wait_for_function("() => document.querySelector('.sending progress')?.value > 0")
    network.drop()
    network.restore()
    await shows(gm, 400)
    await expect(gm.page.locator(".sending")).to_have_count(0)


async def test_a_player_pictures_their_own_and_the_gm_anyone(visit, server):
    made = server.create(yard())
    ana, gm = await visit(server.link(made, "ana"), PHONE), await visit(server.link(made))
    await ana.tab("Sheet")
    photograph = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": picture("JPEG", (1500, 1000))}
    await ana.panel.locator("input[type=file]").set_input_files(photograph)
    await expect(ana.page.get_by_alt_text("Picture of Sir Kay")).to_have_js_property("naturalHeight", 512)
    await expect(gm.token("knight").locator("image")).to_have_count(1)
    await drop(gm.token("pike"), "pike.png", picture())
    await expect(ana.token("pike").locator("image")).to_have_count(1)
    await ana.click("Remove picture")
    await expect(gm.token("knight").locator("image")).to_have_count(0)
    await ana.pick("Whose sheet", "pike")
    await expect(ana.panel.locator("input[type=file]")).to_have_count(0)


async def test_a_crowded_map_follows_the_pointer_and_stays_where_it_is_let_go(visit, server):
    crowd = {"levy": {"side": "crown", "at": [20, 30], "count": 70}}
    gm = await visit(server.link(server.create({"ruleset": "clash", "combatants": crowd})))
    x, y = await gm.pixel(90, 5)
    before = await gm.token("levy_1").bounding_box()
    await gm.page.mouse.move(x, y)
    await gm.page.mouse.down()
    for step in (10, 60, 130, 150):
        await gm.page.mouse.move(x, y + step)
    held = await gm.token("levy_1").bounding_box()
    await gm.page.mouse.up()
    await expect(gm.map).to_have_css("translate", "none")
    after = await gm.token("levy_1").bounding_box()
    assert [held["y"], after["y"]] == pytest.approx([before["y"] + 150] * 2, abs=1)


async def test_the_square_is_the_fields_own_in_a_new_tab_and_after_undo(visit, server):
    made = server.create(yard())
    gm = await visit(server.link(made))
    wire = await server.join(made)
    await drop(gm.map, "keep.dd2vtt", universal())
    await gm.tab("Field")
    await gm.fill("A square, m", 3)
    await settle(wire, lambda state: state["field"]["width"] == 120)

    other = await visit(server.link(made))
    await other.tab("Field")
    await expect(other.field("A square, m")).to_have_value("3")
    await expect(other.field("Squares across")).to_have_value("40")
    await other.fill("A square, m", "2")
    await settle(wire, lambda state: state["field"]["width"] != 120)
    assert (wire.state["field"]["width"], wire.state["field"]["square"]) == (80, 2)

    await expect(gm.field("A square, m")).to_have_value("2")
    await gm.click("Undo")
    await expect(gm.field("A square, m")).to_have_value("3")
    await expect(gm.field("Squares across")).to_have_value("40")
