"""`python -m tests.bench.painting` times panning and zooming over painted ground, in Chromium."""

import asyncio
from random import Random

from tests.bench.fog import Meter
from tests.bench.table import RIDER, ZOOM, run

SCREEN = {"viewport": {"width": 1400, "height": 780}}
GROUNDS = ["woods", "mud", "rough", "shallows", "deep_water"]
SIDE = 10_000  # meters
# To and fro over more than the width of the map, so that new ground keeps coming into view.
FAR_PAN = """async (map) => {
    const {left, top, width} = map.getBoundingClientRect(), gaps = [];
    const at = (step) => ({clientX: left + width / 2 - 500 * Math.sin(step / 40), clientY: top + 200, pointerId: 1});
    for (let step = 0, last = performance.now(); step < 260; step++) {
        map.dispatchEvent(new PointerEvent('pointermove', at(step)));
        await new Promise(requestAnimationFrame);
        gaps.push(-last + (last = performance.now()));
    }
    return gaps.slice(10);
}"""


def county():
    """10 km each way, with 1,000 walls, 1,000 hedges, 100 grounds and 100 riders."""
    random = Random(1)

    def somewhere():
        return random.randrange(SIDE // 2 - 1000), random.randrange(SIDE - 1000)

    def line(west):
        x, y = somewhere()
        return [[west + x, y], [west + x + random.randrange(20, 300), y + random.randrange(300)]]

    def area(ground):
        x, y = somewhere()
        return {
            "ground": ground,
            "points": [[2 * x, y], [2 * x + 900, y + 100], [2 * x + 700, y + 800], [2 * x, y + 600]],
        }

    field = {
        "width": SIDE,
        "height": SIDE,
        "walls": [line(0) for _ in range(1000)],
        "fences": [line(SIDE // 2 + 500) for _ in range(1000)],
        "areas": [area(ground) for ground in GROUNDS * 20],
    }
    riders = {
        f"rider_{n}": {**RIDER, "at": [4800 + n % 10 * 40, 4800 + n // 10 * 40], "mount": {"kind": "warhorse"}}
        for n in range(100)
    }
    return {"ruleset": "scarterra", "field": field, "combatants": riders}


async def timing(server, visit):
    for name, scenario in {"hedgerows": "hedgerows", "10 km": county()}.items():
        gm = await visit(server.link(server.create(scenario)), SCREEN)
        await gm.click("Show the whole field")
        meter = Meter(await gm.page.context.new_cdp_session(gm.page))
        await meter.measure(f"{name}, zooming", gm.map.evaluate(ZOOM))
        await gm.click("Zoom in", "Zoom in", "Zoom in")
        box = await gm.map.bounding_box()
        await gm.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 200)
        await gm.page.mouse.down(button="middle")
        await meter.measure(f"{name}, panning", gm.map.evaluate(FAR_PAN))
        await gm.page.close()


if __name__ == "__main__":
    asyncio.run(run(timing))
