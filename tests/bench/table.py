"""`python -m tests.bench.table` times panning and zooming in Chromium. Given a file, it takes the manual's picture."""

import asyncio
import io
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from tests.bench.gatehouse import BROOK, gatehouse
from tests.e2e.screens import screens
from tests.harness import Process
from tests.maps import picture
from tests.wire import Wire

RIDER = {"traits": {"strength": 3, "dexterity": 4, "stamina": 3, "ride": 4, "melee": 4, "archery": 3}, "side": "Crown"}
GUARD = {"side": "Garrison", "traits": {"melee": 2}, "weapons": ["pike"], "heading": 180, "orders": "auto"}
CAST = {
    "aldric": {"name": "Sir Aldric", "player": "Ana", "weapons": ["lance", "sword"], "armor": "heavy", "shield": True},
    "isolde": {"name": "Dame Isolde", "player": "Ben", "weapons": ["sword"]},
    "wren": {"name": "Wren", "player": "Cleo", "weapons": ["short_bow"]},
}
MOUNTS = {"aldric": ("warhorse", [3, 25]), "isolde": ("griffin", [4, 13]), "wren": ("unicorn", [2, 30])}
# One move of the mouse for each frame that the browser draws, so the gaps between frames are what a hand would feel.
PAN = """async (map) => {
    const {left, top, width} = map.getBoundingClientRect(), gaps = [];
    const at = (step) => ({clientX: left + width / 2 + 90 * Math.sin(step / 20), clientY: top + 200, pointerId: 1});
    for (let step = 0, last = performance.now(); step < 300; step++) {
        map.dispatchEvent(new PointerEvent('pointermove', at(step)));
        await new Promise(requestAnimationFrame);
        gaps.push(-last + (last = performance.now()));
    }
    return gaps.slice(10);
}"""
# One notch of the wheel for each frame, in to three times as close or out again. Then the hand rests for 40 frames,
# in which the stretched drawing is drawn afresh.
ZOOM = """async (map) => {
    const {left, top, width, height} = map.parentNode.getBoundingClientRect(), gaps = [];
    const at = {clientX: left + width / 2, clientY: top + height / 2, cancelable: true};
    for (let step = 0, last = performance.now(); step < 540; step++) {
        if (step % 90 < 50) map.dispatchEvent(new WheelEvent('wheel', {...at, deltaY: step % 180 < 90 ? -11 : 11}));
        await new Promise(requestAnimationFrame);
        gaps.push(-last + (last = performance.now()));
    }
    return gaps.slice(10);
}"""
NOTCH = """(map, deltaY) => {
    const {left, top, width, height} = map.parentNode.getBoundingClientRect();
    map.dispatchEvent(new WheelEvent('wheel', {clientX: left + width / 2, clientY: top + height / 2, deltaY}));
}"""
THREEFOLD = 183  # pixels of the wheel, of which three notches zoom so far
FRAME = 1000 / 60  # milliseconds


async def from_file(server, scenario):
    """Only a scenario that is given on the command line may name pictures."""
    file = server.folder / "gate.json"
    file.write_text(json.dumps(scenario))
    server.run("new", file)
    host = await Wire.open(server.port, "/ws", token=server.key)
    return await host.do("links", encounter="gate")


async def panning(server, visit):
    (server.folder / "gate.dd2vtt").write_bytes(gatehouse((6144, 3456)))
    cast = {}
    for n in range(100):
        (server.folder / f"{n % 10}.png").write_bytes(picture(size=(256, 256), seed=n % 10))
        place = {"at": [4 + n % 10 * 6, 4 + n // 10 * 7], "side": f"Side {n % 2}", "mount": {"kind": "warhorse"}}
        cast[f"rider_{n}"] = {**RIDER, **place, **({"art": f"{n % 10}.png"} if n % 2 else {})}
    made = await from_file(
        server, {"ruleset": "scarterra", "field": {"map": "gate.dd2vtt", "square": 2}, "combatants": cast}
    )
    gm = await visit(server.link(made), {"viewport": {"width": 1400, "height": 780}})
    await gm.page.locator(".backdrop").evaluate("picture => picture.decode()")
    await gm.click("Show the whole field")
    meter = await gm.page.context.new_cdp_session(gm.page)
    await meter.send("Performance.enable")

    async def busy():
        return next(
            m["value"] for m in (await meter.send("Performance.getMetrics"))["metrics"] if m["name"] == "ThreadTime"
        )

    async def measure(what, gesture):
        seen = await gm.page.locator("[data-token]").count()
        before = await busy()
        gaps = sorted(await gm.map.evaluate(gesture))
        cpu = (await busy() - before) / len(gaps) * 1000
        dropped = sum(max(0, round(gap / FRAME) - 1) for gap in gaps)
        print(
            f"{what}, {seen} tokens: a frame takes {statistics.median(gaps):.1f} ms",
            f"(p95 {gaps[len(gaps) * 95 // 100]:.1f}, slowest {gaps[-1]:.0f}), and {cpu:.1f} ms of main thread;",
            f"{1000 / statistics.mean(gaps):.0f} frames a second, and {dropped} dropped among {len(gaps)}",
        )

    async def redraw(notch):
        for _ in range(3):
            await gm.map.evaluate(NOTCH, notch)
        await asyncio.sleep(0.1)
        before = await busy()
        await asyncio.sleep(0.5)
        return (await busy() - before) * 1000

    await measure("Zooming, with 6 rests", ZOOM)
    closer = []
    farther = []
    for _ in range(5):
        closer.append(await redraw(-THREEFOLD))
        farther.append(await redraw(THREEFOLD))
    print(
        f"The redraw at rest takes {statistics.median(closer):.0f} ms of main thread after zooming in,",
        f"and {statistics.median(farther):.0f} ms after zooming out",
    )
    await gm.page.wait_for_function("() => !document.querySelector('.field').style.scale")
    await gm.click("Show the whole field")
    for view in ("the whole field", "twice as close"):
        box = await gm.map.bounding_box()
        await gm.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 200)
        await gm.page.mouse.down(button="middle")
        await measure(f"Panning {view}", PAN)
        await gm.page.mouse.up(button="middle")
        await gm.click("Zoom in", "Zoom in")


async def portrait(server, visit, file):
    (server.folder / "gate.dd2vtt").write_bytes(gatehouse())
    banks = [[x + side, y] for side, order in ((-2.4, 1), (2.4, -1)) for x, y in BROOK[1:-1][::order]]
    cast = {id: {**RIDER, **CAST[id], "mount": {"kind": kind}, "at": at} for id, (kind, at) in MOUNTS.items()}
    cast["hob"] = {**GUARD, "name": "Hob", "at": [47, 17]}
    cast["maud"] = {**GUARD, "name": "Maud", "at": [47, 23]}
    cast["morcant"] = {
        **RIDER,
        **GUARD,
        "name": "Morcant",
        "weapons": ["sword"],
        "mount": {"kind": "horse"},
        "at": [46, 11],
    }
    field = {"map": "gate.dd2vtt", "square": 1, "areas": [{"label": "Brook", "ground": "shallows", "points": banks}]}
    made = await from_file(
        server,
        {"name": "The gate at Harrow Brook", "ruleset": "scarterra", "field": field}
        | {"combatants": cast, "order": list(cast)},
    )
    gm, _, _ = [await server.join(made, seat) for seat in ("gm", "ben", "cleo")]
    await gm.command("start")
    for actor, to in ("aldric", [14, 24]), ("isolde", [16, 12]), ("wren", [15.5, 30]):
        await gm.do("intent", actor=actor, maneuver="move", to=to)
    await gm.command("door", door=0, open=True)
    for actor in ("hob", "maud"):
        await gm.do("intent", actor=actor, maneuver="ready")
    await gm.do("intent", actor="morcant", maneuver="wait")
    await gm.command("say", text="The gate swings open. There are pikes behind it.")
    ana = await visit(
        server.link(made, "ana"), {"viewport": {"width": 1400, "height": 700}, "reduced_motion": "reduce"}
    )
    await ana.token("hob").click()
    await ana.page.get_by_text("to hit").first.wait_for()
    await asyncio.sleep(1)
    await ana.click_at((50.5, 13.5), width=64)
    await ana.page.mouse.move(0, 0)
    await asyncio.sleep(1)
    shot = Image.open(io.BytesIO(await ana.page.screenshot())).convert("RGB")
    shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE).save(file, optimize=True)


async def main(*file):
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            async with screens(browser) as visit:
                await (portrait if file else panning)(server, visit, *file)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
