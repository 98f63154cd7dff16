"""`python -m tests.bench.fog` times the map in fog, in Chromium."""

import asyncio
import statistics

from tests.bench.sight import dungeon, moves
from tests.bench.table import FRAME, PAN, ZOOM, run
from tests.e2e.screens import PHONE

SCREENS = {
    "1400 px": {"viewport": {"width": 1400, "height": 780}},
    "390 px": {**PHONE, "device_scale_factor": 2, "reduced_motion": "no-preference"},
}
LIGHTS = {"No fog": {}, "Night": {"light": "night"}}
MOVES = 8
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
            tables = dungeon(sight).tables
            tables["field"]["walls"].pop()  # the door counts toward a server's limit
            made = server.create(tables)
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


if __name__ == "__main__":
    asyncio.run(run(timing))
