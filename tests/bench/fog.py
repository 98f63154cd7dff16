"""`python -m tests.bench.fog` times the map in fog, in Chromium. Given a file, it takes the manual's picture."""

import asyncio
import io
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from tests.bench.gatehouse import gatehouse
from tests.bench.sight import dungeon, moves
from tests.bench.table import FRAME, GUARD, PAN, RIDER, ZOOM, from_file
from tests.e2e.screens import PHONE, screens
from tests.harness import Process

SCREENS = {
    "1400 px": {"viewport": {"width": 1400, "height": 780}},
    "390 px": {**PHONE, "device_scale_factor": 2, "reduced_motion": "no-preference"},
}
LIGHTS = {"No fog": {}, "Night": {"light": "night"}}
MOVES = 8
ASLEEP = {**GUARD, "watch": "asleep"}
CAST = {
    "wren": {**RIDER, "name": "Wren", "player": "Ana", "weapons": ["sword"], "at": [22, 23], "dark_sight": 9},
    "aldric": {
        **RIDER,
        "name": "Sir Aldric",
        "player": "Ben",
        "at": [14, 14],
        "light": 7,
        "mount": {"kind": "warhorse"},
    },
    "morcant": {**GUARD, "name": "Morcant", "at": [51, 19]},
    "sentry": {**GUARD, "name": "Sentry", "at": [34, 17], "heading": 280, "watch": "idle", "traits": {"wits": 1}},
    "hob": {**ASLEEP, "name": "Hob", "at": [43, 19.5]},
    "maud": {**ASLEEP, "name": "Maud", "at": [47.5, 18.5]},
}
# The page's clock goes by its frames, so that a move takes as many of them on a busy machine as on an idle one.
CLOCK = """() => {
    let now = performance.now();
    performance.now = () => now;
    const tick = () => ((now += 1000 / 60), requestAnimationFrame(tick));
    tick();
}"""
# The gaps between frames, from when any token sets off until all stand still. A move out of sight has none.
WATCH = """() => {
    const figures = () => [...document.querySelectorAll('.token, .ghost > g')];
    const places = () => figures().map((one) => one.getAttribute('transform'));
    window.watched = (async () => {
        const gaps = [];
        let before = places().join();
        let last = await new Promise(requestAnimationFrame);
        for (let patience = 30; patience; patience--) {
            const now = await new Promise(requestAnimationFrame);
            const after = places().join();
            if (after !== before) {
                gaps.push(now - last);
                patience = 4;
            }
            before = after;
            last = now;
        }
        return gaps;
    })();
}"""


class Meter:
    """Counts a page's frames, and the CPU time of its main thread, which paints the canvas too."""

    def __init__(self, session):
        self._session = session

    async def _busy(self):
        metrics = (await self._session.send("Performance.getMetrics"))["metrics"]
        return {metric["name"]: metric["value"] for metric in metrics}

    async def measure(self, what, frames):
        await self._session.send("Performance.enable")
        before = await self._busy()
        gaps = sorted(await frames)
        after = await self._busy()
        thread, page = ((after[name] - before[name]) / len(gaps) * 1000 for name in ("ThreadTime", "ProcessTime"))
        dropped = sum(max(0, round(gap / FRAME) - 1) for gap in gaps)
        print(
            f"{what}: a frame takes {statistics.median(gaps):.1f} ms (p95 {gaps[len(gaps) * 95 // 100]:.1f}),",
            f"{thread:.1f} ms of main thread and {page:.1f} ms of all threads; {dropped} dropped among {len(gaps)}",
            flush=True,
        )


async def moving(screen, gm, intents):
    gaps = []
    for intent in intents:
        await screen.page.evaluate(WATCH)
        await gm.do("intent", actor=intent.actor, maneuver="move", path=[list(place) for place in intent.path])
        gaps += await screen.page.evaluate("window.watched")
    return gaps


async def timing(server, visit):
    intents = moves(dungeon({}))[:MOVES]
    for size, device in SCREENS.items():
        for light, sight in LIGHTS.items():
            made = server.create(dungeon(sight).tables)
            gm = await server.join(made)
            await gm.command("start")
            ana = await visit(server.link(made, "ana"), device)
            await ana.click("Show the whole field")
            await ana.page.evaluate(CLOCK)
            meter = Meter(await ana.page.context.new_cdp_session(ana.page))
            await meter.measure(f"{light}, {size}, moving", moving(ana, gm, intents))
            await meter.measure(f"{light}, {size}, zooming", ana.map.evaluate(ZOOM))
            await ana.click("Show the whole field")
            box = await ana.map.bounding_box()
            await ana.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 200)
            await ana.page.mouse.down(button="middle")
            await meter.measure(f"{light}, {size}, panning", ana.map.evaluate(PAN))
            await ana.page.close()


async def portrait(server, visit, file):
    (server.folder / "gate.dd2vtt").write_bytes(gatehouse())
    lights = [{"at": [36, 21], "radius": 8}, {"at": [45, 18], "radius": 12}]
    field = {"map": "gate.dd2vtt", "square": 1, "light": "night"}
    scenario = {"name": "The gate by night", "ruleset": "scarterra", "field": field}
    made = await from_file(
        server, scenario | {"combatants": CAST, "order": ["morcant", *(id for id in CAST if id != "morcant")]}
    )
    gm = await server.join(made)
    await gm.command("edit", set={"field": {"lights": lights}})
    await gm.command("door", door=0, open=True)
    await gm.command("uncover", points=[[0, 0], [38.5, 0], [38.5, 36], [0, 36]])
    await gm.command("start")
    ana = await visit(
        server.link(made, "ana"), {"viewport": {"width": 1400, "height": 700}, "reduced_motion": "reduce"}
    )
    await ana.token("morcant").wait_for()
    await gm.do("intent", actor="morcant", maneuver="move", path=[[48, 14.5], [45, 10]])
    await gm.command("say", text="The gate stands open, and the sentry is watching the stars.")
    await ana.page.get_by_role("list", name="Paces").wait_for()
    await ana.click_at((32, 25), width=64)
    await ana.map.get_by_text("notices").wait_for()
    await ana.page.mouse.move(0, 0)
    Image.open(io.BytesIO(await ana.page.screenshot())).convert("RGB").save(file, quality=88)


async def main(*file):
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            async with screens(browser) as visit:
                await (portrait if file else timing)(server, visit, *file)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
