"""`python -m tests.bench.table` times panning and zooming in Chromium."""

import asyncio
import io
import json
import math
import shutil
import statistics
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from tests.e2e.screens import screens
from tests.harness import Process
from tests.maps import picture, places, universal
from tests.wire import Wire

RIDER = {"traits": {"strength": 3, "dexterity": 4, "stamina": 3, "ride": 4, "melee": 4, "archery": 3}, "side": "Crown"}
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


def large_map():
    """A picture of 6,144 by 3,456 pixels, with a wall, a gate and two round towers."""
    saved = io.BytesIO()
    Image.open(io.BytesIO(picture(size=(640, 360)))).resize((6144, 3456)).save(saved, "JPEG", quality=70)
    turns = [step * math.tau / 200 for step in range(201)]
    towers = [[(38 + 2.2 * math.cos(turn), y + 2.2 * math.sin(turn)) for turn in turns] for y in (12.3, 23.7)]
    return universal(
        saved.getvalue(),
        size=(64, 36),
        line_of_sight=[places((38, 0), (38, 10.1)), places((38, 25.9), (38, 36))],
        objects_line_of_sight=[places(*tower) for tower in towers],
        portals=[{"bounds": places((38, 14.5), (38, 21.5)), "closed": True}],
    )


async def from_file(server, scenario):
    """Only a scenario that is given on the command line may name pictures."""
    file = server.folder / "gate.json"
    file.write_text(json.dumps(scenario))
    server.run("new", file)
    host = await Wire.open(server.port, "/ws", token=server.key)
    return await host.do("links", encounter="gate")


async def panning(server, visit):
    (server.folder / "gate.dd2vtt").write_bytes(large_map())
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


async def run(measure):
    """Gives it a server, and a way to open its links in Chromium."""
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            async with screens(browser) as visit:
                await measure(server, visit)


if __name__ == "__main__":
    asyncio.run(run(panning))
