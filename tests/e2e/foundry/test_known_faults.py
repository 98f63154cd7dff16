"""The faults that mount modules for Foundry are known for."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import ANA, BORIS, GM, KNIGHT, meadow, scene, token, who

pytestmark = pytest.mark.asyncio(loop_scope="session")
ORDER = ("Aldric", "Ilya", "Fletch")


async def test_a_rider_goes_along_when_its_mount_is_dragged(open_world):
    world = open_world(meadow())
    gm, _ = await world.fighting("Ilya", "Aldric", "Fletch")
    await gm.drag("Warhorse", 5, -3)
    await gm.sees("Warhorse", 7, 3)
    await gm.sees("Aldric", 7, 3)
    # Out of turn, the GM's drag was an edit, and took no one's turn.
    state = (await world.table()).state
    assert (state["combatants"][who("Aldric")]["at"], state["turn"]["actor"]) == ([12.19, 6.1], who("Ilya"))


async def test_a_small_rider_does_not_pull_a_large_mount_off_the_grid(open_world):
    world = open_world(meadow())
    gm, table = await world.fighting(*ORDER)
    await gm.drag("Aldric", 3, 1)
    await gm.confirm()
    await gm.sees("Warhorse", 5, 7)
    await gm.sees("Aldric", 5, 7)
    assert (await world.table()).state["combatants"][who("Warhorse")]["at"] == [9.14, 12.19]

    await table.command("edit", combatant=who("Aldric"), set={"at": [15.6, 4.2]})
    await gm.sees("Warhorse", 9, 2)
    await gm.sees("Aldric", 9, 2)


async def test_two_tokens_cannot_mount_each_other(open_world):
    world = open_world(scene(token("Horse", 4, 4), token("Mule", 4, 4), token("Ann", 9, 4), token("Bob", 9, 4)))
    gm = await world.preparing()
    await expect(gm.row("Horse").get_by_label("Rides")).to_have_count(0)
    await expect(gm.row("Ann").get_by_label("Rides").locator("option")).to_have_text(["On foot", "Horse", "Mule"])
    await gm.row("Ann").get_by_label("Rides").select_option(label="Horse")
    await expect(gm.row("Bob").get_by_label("Rides").locator("option")).to_have_text(["On foot", "Behind Ann", "Mule"])
    # Turning the pair around must not leave the first link behind.
    await gm.row("Horse").get_by_label("Kind").select_option("person")
    await gm.row("Ann").get_by_label("Kind").select_option("mule")
    await gm.row("Horse").get_by_label("Rides").select_option(label="Ann")
    await gm.make_encounter()
    combatants = (await world.table()).state["combatants"].values()
    assert [(one["name"], one["rides"]) for one in combatants if one["rides"]] == [("Horse", who("Ann"))]


async def test_a_rider_and_its_mount_can_both_be_clicked_whatever_their_sizes(open_world):
    small = [token("Ann", 2, 2), token("Horse", 2, 2, sort=4)]
    large = [token("Bob", 9, 2), token("Griffin", 8, 1, size=3, elevation=20)]
    gm, _ = await open_world(scene(*small, *large)).fighting("Ann", "Bob")
    for name, rider in (("Ann", "Ann"), ("Griffin", "Bob"), ("Horse", "Ann"), ("Bob", "Bob")):
        await gm.hud(name, "Maneuvers")
        await expect(gm.planner.locator("header").first).to_contain_text(rider)
    assert [await gm.place(name) for name in ("Horse", "Ann", "Griffin", "Bob")] == [(2, 2), (2, 1.5), (8, 1), (8, 1)]


async def test_a_pasted_token_is_no_part_of_the_fight(open_world):
    world = open_world(meadow())
    gm, table = await world.fighting(*ORDER)
    await gm.on_token("Aldric", "(old) => void create('Token', {...old._source, _id: 'CopyXXXXXXXXXXXX', y: 300})")
    await gm.until("Copy", "(token) => token")
    await gm.drag("Copy", 4)
    await gm.sees("Copy", 6, 0)
    assert (await world.table()).seq == table.seq + 1  # the start

    await table.command("edit", combatant=who("Warhorse"), set={"at": [15.24, 6.1]})
    await gm.sees("Aldric", 9, 3)
    assert await gm.place("Copy") == (6, 0)


async def test_two_gm_tabs_double_nothing_and_one_takes_over_from_the_other(open_world):
    world = open_world(meadow())
    first, table = await world.fighting(*ORDER)
    second = await world.join(GM)
    await second.says("Aldric’s turn")
    await table.command("edit", combatant=who("Ilya"), set={"conditions": ["prone"]})
    await table.command("roll", label="luck", dice="1d6")
    await expect(second.chat).to_contain_text("luck")
    await world.leave(first)
    await table.command("say", text="Still here")
    await expect(second.chat).to_contain_text("Still here")

    created = [note for note in world.journal if note["action"] == "create"]
    kinds = [note["kind"] for note in created]
    assert [kinds.count(kind) for kind in ("Combat", "Combatant", "ActiveEffect")] == [1, 2, 1]
    cards = [note["data"] for note in created if note["kind"] == "ChatMessage"]
    told = [id for card in cards for id in card["flags"]["tiltyard"]["events"]]
    spectator = await world.table("spectator")
    assert told == [event["id"] for event in spectator.events]


async def test_ctrl_z_moves_no_token_past_the_rules(open_world):
    world = open_world(meadow())
    gm, _ = await world.fighting("Ilya", "Aldric", "Fletch")
    await gm.drag("Ilya", 0, 3)
    await gm.confirm()
    await gm.sees("Ilya", 20, 9)
    assert await gm.on_token("Ilya", "(token) => token.move([{x: 2300, y: 900}], {method: 'undo'})") is False
    await gm.is_told("Ctrl+Z cannot move a token in the fight.")
    # A move that gets by the hook altogether is put right.
    await gm.on_token("Ilya", "async (token) => void (await token.update({x: 2300, y: 900}))")
    await gm.sees("Ilya", 20, 9)

    await gm.press("Undo")
    await gm.sees("Ilya", 20, 6)
    await gm.tracks(1, "Ilya")


async def test_with_no_gm_online_players_are_told_and_the_scene_catches_up(open_world):
    world = open_world(meadow())
    ana = await world.join(ANA)
    gm, table = await world.fighting(*ORDER)
    await ana.says("Aldric’s turn")
    await world.leave(gm)
    await ana.says("No GM is online in Foundry. Your moves still count")
    boris = await world.join(BORIS)

    await ana.drag("Warhorse", 6)
    await ana.confirm()
    await ana.says("Ilya’s turn")
    await expect(ana.page.locator(".tiltyard-sketch.places")).to_have_text("Aldric")
    assert await ana.place("Warhorse") == (2, 6)
    await boris.drag("Ilya", 1)
    await boris.is_told("Tokens stay put until you are connected.")
    await ana.is_told("No GM is online in Foundry.")
    for number in range(105):  # more than a welcome, or a first page of history, holds
        await table.command("say", text=f"Line {number}.")

    await world.join(GM)
    await ana.sees("Aldric", 8, 6)
    await ana.tracks(1, "Ilya")
    await expect(ana.chat).to_contain_text("Line 104.")
    await expect(ana.chat.get_by_text("Aldric rides slowly")).to_have_count(1)
    await expect(ana.panel).not_to_contain_text("No GM")
    await expect(ana.page.locator(".tiltyard-sketch.places")).to_have_count(0)
    await boris.says("Ilya’s turn")


async def test_a_prompt_closes_when_it_is_answered_elsewhere_or_its_time_runs_out(open_world):
    world = open_world(scene(token("Ann", 4, 4, actor=KNIGHT), token("Bob", 5, 4, actor=KNIGHT, disposition=1)))
    gm, table = await world.fighting("Ann", "Bob")
    strike = {"actor": who("Ann"), "maneuver": "strike", "target": who("Bob"), "weapon": "unarmed"}
    await table.do("intent", **strike)
    await expect(gm.prompt).to_contain_text("How does Bob defend?")
    await table.do("answer", prompt=table.prompt["id"], choice="dodge")
    await expect(gm.prompt).to_have_count(0)

    # With the server out of reach, only the page's own clock can close it.
    await table.command("undo")
    await gm.page.clock.install()
    await table.do("intent", **strike)
    await expect(gm.prompt.get_by_role("timer")).to_be_visible()
    await world.server.__aexit__()
    try:
        await gm.says("The connection to the server is lost.")
        await expect(gm.prompt).to_have_count(1)
        await gm.page.clock.fast_forward(61_000)
        await expect(gm.prompt).to_have_count(0)
    finally:
        await world.server.__aenter__()
