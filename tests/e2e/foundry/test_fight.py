"""A whole fight in the stand-in for Foundry, against the real server."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import ANA, BORIS, GM, meadow, who

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.main_job
async def test_a_gm_in_two_tabs_and_two_players_fight_through_a_charge_a_fall_and_a_reconnect(open_world, server):
    world = open_world(meadow(), generation=14)
    ana, boris = await world.join(ANA), await world.join(BORIS)
    gm = await world.preparing()
    await gm.encounter.get_by_label("Dice").select_option("table")
    await gm.row("Ilya").get_by_label("Side").fill("rivals")
    await gm.make_encounter()
    second = await world.join(GM)

    await second.press("Start the fight")
    await ana.roll("Initiative", "9")
    await expect(gm.prompt).to_contain_text("Fletch")
    await second.roll("Initiative", "1")
    await expect(gm.prompt).to_have_count(0)
    await boris.roll("Initiative", "5")
    await boris.tracks(1, "Aldric")
    assert await boris.tracker() == [[["Aldric", "Ilya"], 1, "Aldric"]]

    # Dropping the knight on his rival proposes the charge.
    await ana.drag("Aldric", 18)
    await expect(ana.field("Maneuver")).to_have_value("lance_charge")
    await ana.press("Clear path")  # for the server's own way, whichever the tactics suggest
    await expect(ana.planner).to_contain_text("22.2 m (73 ft) · trot")
    await expect(ana.planner).to_contain_text("6d10 vs 6")
    table = await world.table()
    assert (table.state["turn"]["number"], table.state["prompts"]) == (1, {})
    assert await ana.place("Warhorse") == (2, 6)
    await ana.confirm()

    # Boris loses his tab while he is being asked, then the server restarts and the writing tab goes.
    await expect(boris.prompt).to_contain_text("How does Ilya defend?")
    await boris.sees("Warhorse", 17, 6)
    await world.leave(boris)
    await expect(second.prompt).to_contain_text("How does Ilya defend?")
    await server.restart()
    await world.leave(gm)
    boris = await world.join(BORIS)
    await boris.prompt.get_by_role("button", name="None").click()

    await expect(ana.prompt).to_contain_text("rolls attack")
    await ana.prompt.get_by_label("Faces").fill("8 8")
    await ana.press("Enter the dice")
    await ana.is_told("This roll has 6 dice; you entered 2.")
    await ana.roll("Attack", "0; 2; 3; 4; 5; 2")
    await ana.roll("Damage", "7 7 7")
    await boris.roll("Knockdown", "8 8 8")
    await ana.roll("Recoil", "9 9 9")
    await ana.roll("Soak", "7 7 7")
    await ana.roll("Saddle", "2 2 2 2 2 2")
    await ana.roll("Fall", "2 2 2")

    await boris.tracks(1, "Ilya")
    await boris.until("Aldric", "(token) => token.actor.statuses.has('tiltyard-prone')")
    await expect(boris.chat).to_contain_text("Aldric rolls fall")
    assert (await boris.place("Warhorse"), await boris.place("Aldric")) == ((17, 6), (17, 7))
    state = (await world.table()).state
    assert state["combatants"][who("Aldric")]["rides"] is None
    assert state["combatants"][who("Ilya")]["damage"] == {"bashing": 0, "lethal": 3}
    script = "game.messages.contents.flatMap((m) => m.rolls).map((r) => r.terms[0].results.map((die) => die.result))"
    assert await boris.page.evaluate(script) == [
        *([9], [5], [10, 2, 3, 4, 5, 2], [7, 7, 7], [8, 8, 8]),
        *([9, 9, 9], [7, 7, 7], [2, 2, 2, 2, 2, 2], [2, 2, 2]),
    ]
    await expect(boris.chat.get_by_text("Aldric is thrown from the saddle!")).to_have_count(1)
