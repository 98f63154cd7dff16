"""`python -m tests.pictures` takes the manual's pictures again, from bundled fights. Name some to take only those."""

import asyncio
import io
import sys
from copy import deepcopy
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from tests.bench.table import THREEFOLD, run
from tiltyard_server.scenarios import bundled_scenario

DOCS = Path(__file__).parents[1] / "docs"
SCREEN = {"viewport": {"width": 1400, "height": 740}, "reduced_motion": "reduce"}
PATIENCE = 90_000  # milliseconds; the odds are worked out only when the machine has time
SETTLING = 2  # seconds in which the view closes in on a plan, and its odds come


async def started(server, name, first, places):
    """A bundled fight, with some moved to where they might stand later in it, and all its players at the table."""
    tables = deepcopy(bundled_scenario(name).tables)
    everyone = tables["combatants"] | tables.get("troops", {})
    for id, at in places.items():
        everyone[id]["at"] = at
    made = server.create(tables)
    gm = await server.join(made)
    for seat in made["tokens"]["players"]:
        await server.join(made, seat)
    people = {id: one for id, one in gm.state["combatants"].items() if one["kind"] == "person"}
    actors = dict.fromkeys(one.get("troop") or id for id, one in people.items())
    await gm.command("edit", set={"order": sorted(actors, key=lambda id: id != first)})
    await gm.command("start")
    return gm, server.link(made, "ana")


async def planning(visit, link):
    ana = await visit(link, SCREEN)
    ana.page.set_default_timeout(PATIENCE)
    await ana.page.get_by_role("list", name="Paces").wait_for()
    return ana


async def lance_charge(server, visit):
    gm, link = await started(
        server, "ford", "aldric", {"thunder": [26, 31], "hob": [67, 27], "garth": [67, 31], "maud": [67, 35]}
    )
    moves = {"aldric": [44, 31], "isolde": [42, 38], "temur": [38, 20], "wren": [36, 40], "morcant": [80, 36]}
    for actor in gm.state["order"]:
        if actor in moves:
            await gm.do("intent", actor=actor, maneuver="move", to=moves[actor])
        else:
            has_a_pike = "pike" in gm.state["combatants"][actor]["weapons"]
            await gm.do("intent", actor=actor, maneuver="ready" if has_a_pike else "wait")
    await gm.command("say", text="The pikes come down as one. Behind them, Morcant laughs.")
    ana = await planning(visit, link)
    await ana.token("hob").click()
    await ana.page.get_by_text("to hit").first.wait_for()
    await asyncio.sleep(SETTLING)
    await ana.click_at((77, 23))
    await ana.map.get_by_text("Footing").first.wait_for()
    return ana


async def troops(server, visit):
    gm, link = await started(server, "barrow", "lances", {"lances": [60, 66], "aldric": [62, 52]})
    await gm.command("say", text="The levy eyes the road home.")
    ana = await planning(visit, link)
    await ana.token("levy").click()
    await ana.page.get_by_text("flinch").first.wait_for()
    return ana


async def night(server, visit):
    places = {"temur": [56, 45], "wren": [58, 53], "isolde": [49, 42], "bram": [51, 50]}
    gm, link = await started(server, "raid", "temur", places)
    await gm.command("uncover", points=[[0, 0], [150, 0], [150, 70], [0, 70]])
    await gm.command("say", text="You scouted the camp by day. The sentry is watching the road.")
    ana = await planning(visit, link)
    await ana.page.mouse.move(*await ana.pixel(74, 36, width=150))
    await ana.page.mouse.wheel(0, -THREEFOLD)
    await ana.page.mouse.wheel(0, -THREEFOLD)
    await asyncio.sleep(SETTLING)
    await ana.click_at((65, 42), width=150)
    await ana.map.get_by_text("notices").first.wait_for()
    return ana


PICTURES = {"table.png": lance_charge, "troops.png": troops, "sight.jpg": night}


async def take(server, visit):
    for name in sys.argv[1:] or PICTURES:
        screen = await PICTURES[name](server, visit)
        await screen.page.mouse.move(0, 0)
        await asyncio.sleep(SETTLING)
        await expect(screen.page.locator(".painting")).to_have_attribute("aria-busy", "false")
        shot = Image.open(io.BytesIO(await screen.page.screenshot())).convert("RGB")
        if name.endswith(".png"):
            shot = shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
        shot.save(DOCS / name, optimize=True, quality=88)
        await screen.page.close()


if __name__ == "__main__":
    asyncio.run(run(take))
