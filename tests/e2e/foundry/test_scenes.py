"""Several scenes, each with a fight."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import ANA, BORIS, GM, KNIGHT, SCENE, id_of, scene, token, who

pytestmark = pytest.mark.asyncio(loop_scope="session")
FORD = "fordScene0000002"


def two_scenes():
    """Ana is in the meadow and Boris at the ford. Bob's actor has a token in both."""
    meadow = scene(token("Ann", 4, 4, owner=ANA, actor=KNIGHT), token("Bob", 5, 4, actor=KNIGHT))
    ford = dict(meadow)["Scene"] | {"_id": FORD, "name": "The ford"}
    ilya = token("Ilya", 4, 8, owner=BORIS, parent=FORD)
    return [*meadow, ("Scene", ford), *ilya, *token("Rob", 20, 8, parent=FORD, actorId=f"actor{id_of('Bob')}")]


async def at_the_ford(world, gm, *brought):
    """Makes the second fight, and gives a table of it."""
    await gm.view(FORD)
    await gm.press("Tiltyard")
    await gm.make_encounter()
    host = await world.server.host()
    (ford,) = (one for one in (await host.do("list"))["encounters"] if one["name"] == "The ford")
    table = await world.server.join(await host.do("links", encounter=ford["encounter"]))
    await table.command("edit", set={"order": [who(name) for name in ("Ilya", "Rob", *brought)]})
    await gm.press("Start the fight")
    await gm.tracks(1, "Ilya")
    return table


async def test_each_user_plays_the_fight_in_view_and_the_gm_keeps_both_scenes(open_world):
    world = open_world(two_scenes())
    ana, boris = await world.join(ANA), await world.join(BORIS)
    gm, meadow = await world.fighting("Ann", "Bob")
    await meadow.command("edit", combatant=who("Bob"), set={"conditions": ["unaware"]})
    await gm.until("Bob", "(token) => token.actor.statuses.size")
    ford = await at_the_ford(world, gm)
    await boris.view(FORD)
    await boris.says("Ilya’s turn")
    await boris.drag("Ilya", 3)
    await boris.confirm()
    await boris.sees("Ilya", 7, 8)

    # The GM is still at the ford.
    await ana.drag("Ann", 0, 3)
    await ana.confirm()
    await ana.sees("Ann", 4, 7)
    await ana.tracks(1, "Bob")
    await expect(ana.chat.locator("article", has_text="Ann").last).to_contain_text("(The meadow)")
    await meadow.command("edit", set={"dice": "table"})
    await meadow.command("roll", label="luck", dice=1, combatant=who("Bob"))
    await gm.is_told("The fight on “The meadow” is waiting for your answer.")
    await expect(gm.prompt).to_have_count(0)
    await gm.press("View The meadow (waiting for you)")
    await gm.roll("Luck", "7")
    await gm.press("Pause")
    await ana.says("Paused")

    await gm.press("View The ford")
    await gm.says("Rob’s turn")
    await gm.end()
    await gm.press("Release the scene")
    await gm.says("Paused")
    await gm.page.wait_for_function("game.combats.contents.length === 1")
    assert [note["action"] for note in world.journal if note["kind"] == "ActiveEffect"] == ["create"]
    await ford.until(lambda _: ford.state["phase"] == "over")


async def test_pf2e_gets_its_combatant_once_the_gm_views_that_scene(open_world):
    world = open_world(two_scenes(), system="pf2e")
    gm = await world.preparing()
    await gm.make_encounter()
    await gm.view(FORD)
    await (await world.table()).command("start")
    await gm.tracks(1, None)
    await gm.press("View The meadow")
    await gm.page.wait_for_function("game.combats.contents[0].turns.length === 2")


async def test_a_copy_of_a_scene_has_no_fight_and_a_deleted_scene_takes_its_own_along(open_world):
    world = open_world(two_scenes())
    gm, _ = await world.fighting("Ann", "Bob")
    await gm.page.evaluate("async (id) => void (await game.scenes.get(id).update({flags: canvas.scene.flags}))", FORD)
    await gm.view(FORD)
    await gm.drag("Ilya", 2)
    await gm.sees("Ilya", 6, 8)
    await world.write({"action": "delete", "kind": "Scene", "data": {"_id": SCENE}})
    await expect(gm.panel).to_have_count(0)


async def test_a_fight_that_the_first_release_kept_in_the_worlds_settings_goes_on(open_world):
    world = open_world(two_scenes())
    gm, table = await world.fighting("Ann", "Bob")
    link = await gm.page.evaluate("canvas.scene.flags.tiltyard.link")
    written = await gm.page.evaluate("canvas.scene.flags.tiltyard.written")
    await world.leave(gm)
    await world.write({"action": "update", "kind": "Scene", "data": {"_id": SCENE, "flags": {}}})
    for key, value in {"link": link, "written": written}.items():
        await world.write({"action": "create", "kind": "Setting", "data": {"_id": f"tiltyard.{key}", "value": value}})
    gm = await world.join(GM)
    await gm.says("Ann’s turn")
    await table.command("skip")
    await gm.tracks(1, "Bob")
    await gm.page.wait_for_function("!game.settings.get('tiltyard', 'link').scene")


async def test_the_party_comes_from_an_ended_fight_whose_scene_was_never_released(open_world):
    again = token("Anna", 9, 8, parent=FORD, actorId=f"actor{id_of('Ann')}")
    world = open_world([*two_scenes(), *again])
    ana = await world.join(ANA)
    gm, meadow = await world.fighting("Ann", "Bob")
    await meadow.command("edit", combatant=who("Ann"), set={"damage": {"lethal": 2}})
    await gm.end()
    ford = await at_the_ford(world, gm, "Ann")
    assert ford.state["combatants"][who("Ann")]["damage"]["lethal"] == 2
    await ana.view(FORD)
    await ana.says("Ilya’s turn")
    await ana.drag("Anna", 0, 2)
    await expect(ana.planner.get_by_role("button", name="Not your turn yet")).to_be_disabled()
