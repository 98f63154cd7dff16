"""Installing the module, finding the server, and making an encounter from a scene."""

import json
import re
from importlib.metadata import version
from pathlib import Path

import pytest
from playwright.async_api import expect

import tiltyard_client
from tests.e2e.foundry.scenes import ANA, BORIS, GM, KNIGHT, id_of, meadow, scene, token, wall, who
from tests.harness import free_port

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_zip_installs_a_module_that_calls_foundry_only_from_its_adapter(installed):
    module = installed / "modules" / "tiltyard"
    manifest = json.loads((module / "module.json").read_text("utf-8"))
    assert (manifest["id"], manifest["version"]) == ("tiltyard", version("tiltyard"))
    assert (manifest["compatibility"], manifest["socket"]) == ({"minimum": "13"}, True)
    assert all((module / path).is_file() for path in (*manifest["esmodules"], *manifest["styles"]))
    calls = re.compile(r"(?<![\w.])(game|canvas|ui|foundry|Hooks|CONFIG|CONST)\.\w")
    source = Path(tiltyard_client.__file__).parent
    callers = {path.parent.name for path in source.glob("foundry/**/*.js") if calls.search(path.read_text("utf-8"))}
    assert callers == {"adapter"}


async def test_a_bad_address_an_unreachable_server_and_a_wrong_key_each_have_their_message(open_world, server):
    world = open_world(meadow())
    gm = await world.join(GM)
    await gm.press("Tiltyard")
    nobody = f"127.0.0.1:{free_port()}"
    for address, message in {
        "my server": "“my server” is not an address.",
        nobody: f"No Tiltyard server answers at http://{nobody}.",
        server.url: f"{server.url} refused that key.",
    }.items():
        await gm.enter_server(address, "guess")
        await expect(gm.server.get_by_role("alert")).to_contain_text(message)
    assert "guess" not in await gm.page.evaluate("JSON.stringify(localStorage)")

    await gm.enter_server(f"{server.url}/#{await server.store.host_key()}")
    await gm.encounter.wait_for()
    again = await world.join(GM)
    await again.press("Tiltyard")
    await again.encounter.wait_for()


async def test_mixed_content_has_its_own_message(open_world, installed):
    world = open_world(meadow())

    async def serve(route):
        """Both hosts are made up, and nothing goes out to either."""
        path = route.request.url.removeprefix("https://foundry.test/")
        await (route.abort() if "://" in path else route.fulfill(path=installed / (path or "index.html")))

    await (await world.browser_of(GM)).route("**/*", serve)
    gm = await world.join(GM, "https://foundry.test/")
    await gm.press("Tiltyard")
    await gm.enter_server("http://tiltyard.test:8765", "key")
    await expect(gm.server.get_by_role("alert")).to_contain_text("blocks http://tiltyard.test:8765 as mixed content")
    await gm.enter_server("https://tiltyard.test", "key")
    await expect(gm.server.get_by_role("alert")).to_contain_text("No Tiltyard server answers at https://tiltyard.test.")


async def test_one_button_works_on_an_untidy_scene(open_world):
    world = open_world(
        scene(
            token("Horse (2)", 1, 4, id=id_of("Horse")),  # smaller than its circle, and against a wall
            token("Horse Thief", 8, 4, owner=ANA),
            token("Twin", 8, 4, owner=BORIS),
            token("Knight", 13, 3, actor=KNIGHT, rotation=90),
            token("Thunder", 12, 2, size=2),
            token("Straggler", -2, 0),  # in the padding
            wall("wall", (1, 0), (1, 10)),
            wall("open door", (1, 10), (1, 11), door=1, ds=1),
            wall("locked door", (1, 11), (1, 12), door=1, ds=2),
            wall("window", (1, 12), (1, 13), sight=30),
            wall("curtain", (1, 13), (1, 14), move=0),
            wall("secret door", (1, 14), (1, 15), door=2),
            distance=1,
            units="m",
            players=("GM", "李雷"),
        )
    )
    gm = await world.preparing()
    await gm.make_encounter()
    state = (await world.table()).state
    assert state["field"] == {
        "fog": False,
        "light": "day",
        "lights": [],
        "width": 36,
        "height": 22,
        "walls": [[[4, 3], [4, 13]], [[4, 17], [4, 18]]],
        "doors": [
            {"points": [[4, 13], [4, 14]], "open": True, "locked": False, "secret": False},
            {"points": [[4, 14], [4, 15]], "open": False, "locked": True, "secret": False},
        ],
        "image": None,
        "square": 1.5,
        "fences": [[[4, 15], [4, 16]]],
        "areas": [],
    }
    players = state["names"]["players"]
    facts = {one["name"]: (one["kind"], one["at"], players.get(one["player"])) for one in state["combatants"].values()}
    assert facts == {
        "Horse (2)": ("horse", [5.05, 7.5], None),
        "Horse Thief": ("person", [11.5, 7.5], "GM 2"),
        "Twin": ("person", [12.05, 7.5], "李雷"),
        "Knight": ("person", [16, 6], None),
        "Thunder": ("horse", [16, 6], None),
        "Straggler": ("person", [1.5, 3.5], None),
    }
    knight = state["combatants"][who("Knight")]
    assert (knight["rides"], knight["traits"]["melee"], knight["in_hand"]) == (who("Thunder"), 3, "lance_(str+2)")


async def test_what_the_server_still_refuses_is_listed_by_name_and_can_be_mended(open_world):
    stall = [wall("north", (0, 4), (30, 4)), wall("south", (0, 5), (30, 5))]
    world = open_world(scene(token("Old Mule", 9, 4), token("Ann", 2, 9), *stall))
    gm = await world.preparing()
    await gm.row("Ann").get_by_label("Side").fill("")
    await gm.press("Make the encounter")
    await expect(gm.encounter.get_by_role("listitem")).to_have_text(
        ["Ann, side: needs some text", "Old Mule, place: would be less than 1 m from a wall"]
    )
    await gm.row("Ann").get_by_label("Side").fill("crown")
    await gm.on_token("Old Mule", "async (token) => void (await token.update({y: 1000}))")
    await gm.sees("Old Mule", 9, 7)
    await gm.make_encounter()


async def test_the_gm_fills_in_a_sheet_for_any_ruleset_and_the_next_fight_remembers_it(open_world):
    twin = token("Bob", 9, 4, actorId=f"actor{id_of('Ann')}")
    world = open_world(scene(token("Ann", 4, 4), twin, token("Bystander", 1, 1)))
    gm = await world.preparing("Ann", "Bob")
    rules = await (await world.server.host()).do("describe", ruleset="clash")
    (trait, spec), weapon = next(iter(rules["traits"].items())), list(rules["catalog"]["weapons"])[-1]
    await gm.encounter.get_by_label("Ruleset").select_option("clash")
    await gm.press("Blank", gm.row("Ann"))
    await gm.sheet.get_by_label(spec["label"], exact=True).fill("7")
    await gm.sheet.get_by_label("Add to weapons").select_option(weapon)
    await gm.press("Save")
    await gm.make_encounter()
    combatants = (await world.table()).state["combatants"].values()
    assert [(one["traits"][trait], one["weapons"]) for one in combatants] == [(7, [weapon])] * 2
    assert weapon not in world.written()

    await gm.press("Release the scene")
    await gm.press("Release it")
    await expect(gm.panel).to_have_count(0)
    await gm.press("Tiltyard")
    await expect(gm.encounter.get_by_role("button", name="Filled in")).to_have_count(2)


async def test_a_rider_with_no_ride_is_named_until_the_gm_gives_some(open_world):
    walker = {**KNIGHT, "system": {**KNIGHT["system"], "abilities": {}}}
    riding = [token("Ann", 2, 6, actor=walker), token("Horse", 2, 6, size=2)]
    gm = await open_world(scene(*riding, token("Bob", 9, 4, actor=walker))).preparing()
    await expect(gm.encounter.get_by_role("status")).to_contain_text("No Ride: Ann. Such a rider fights badly")
    await gm.row("Ann").get_by_role("button").click()
    await gm.sheet.get_by_label("Ride", exact=True).fill("2")
    await gm.press("Save")
    await expect(gm.encounter.get_by_role("status")).to_have_count(0)
