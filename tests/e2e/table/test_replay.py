"""Playing a fight back at the table."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def walk(wire, actor, to):
    await wire.do("intent", actor=actor, maneuver="move", to=to)


async def pace(wire, rounds):
    for number in range(rounds):
        await walk(wire, "aldric", [19 - number, 30])
        await walk(wire, "hob", [26 + number, 32])


def slider(screen):
    return screen.page.get_by_role("slider", name="Round")


@pytest.mark.main_job
async def test_the_gm_seeks_by_round_is_offered_no_controls_and_follows_an_undo(visit, server):
    made, wire = await started(server)
    await pace(wire, 3)
    gm = await visit(server.link(made))
    await expect(gm.region("Maneuvers").or_(gm.button("Act for Aldric"))).to_be_visible()
    await gm.click("Replay the fight")
    await gm.button("Pause", gm.region("Replay")).click()
    await slider(gm).fill("2")
    await expect(slider(gm)).to_have_attribute("aria-valuetext", "Round 3")
    await gm.told("Round 3")
    await expect(gm.button("Play")).to_be_visible()
    await expect(gm.page.get_by_role("tab")).to_have_text(["Log", "Sheet"])
    for hidden in (gm.region("Maneuvers"), gm.page.locator(".controls"), gm.button("Select several")):
        await expect(hidden).to_be_hidden()

    for _ in range(3):
        await wire.command("undo")
    await expect(slider(gm)).to_have_attribute("max", "2")
    await gm.click("Back to the fight")
    await expect(gm.page.locator(".controls")).to_be_visible()


async def test_an_undo_that_overtakes_a_request_leaves_nothing_undone_in_the_replay(visit, server):
    made, wire = await started(server)
    await pace(wire, 3)
    answered = asyncio.Event()
    overtaken = []

    def relay(page_end):
        """The first page of the replay, which has all six moves, is delivered only after the undo's diff."""
        server_end = page_end.connect_to_server()
        pieces = bytearray()

        def from_server(message):
            if isinstance(message, str):
                deliver(message)
            elif message:
                pieces.extend(message)
            else:
                deliver(pieces.decode())
                pieces.clear()

        def deliver(message):
            if '"frames"' in message and not answered.is_set():
                overtaken.append(message)
                answered.set()
                return
            page_end.send(message)
            if '"undone"' in message and overtaken:
                page_end.send(overtaken.pop())

        server_end.on_message(from_server)

    gm = await visit(server.link(made), before=lambda page: page.route_web_socket(re.compile(""), relay))
    await gm.click("Replay the fight")
    await answered.wait()
    await wire.command("undo")
    await gm.click("4×")
    await expect(gm.button("Play again")).to_be_visible()
    await expect(slider(gm)).to_have_attribute("max", "3")
    await expect(gm.log.locator("[data-kind=move]")).to_have_count(5)


async def test_since_my_last_turn_is_one_tap_and_ends_back_in_the_fight(visit, server):
    made, wire = await started(server)
    await pace(wire, 2)
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.button("Since my last turn").tap()
    await expect(ana.region("Replay")).to_contain_text("Round 2")
    await expect(ana.region("Maneuvers")).to_be_visible()
    await expect(ana.region("Replay")).to_be_hidden()


async def test_a_player_in_a_replay_is_told_of_a_prompt_for_someone_who_was_not_yet_theirs(visit, server):
    made, wire = await started(server, yard(maud={"name": "Maud", "side": "crown", "at": [26, 32]}))
    await wire.command("skip")
    ana = await visit(server.link(made, "ana"), PHONE)
    await ana.click("Replay the fight", "Pause")
    await wire.command("edit", combatant="maud", set={"player": "ana"})
    await wire.command("edit", combatant="hob", set={"weapons": ["sword"], "in_hand": "sword"})
    await wire.do("intent", actor="hob", maneuver="strike", target="maud")

    await expect(ana.page).to_have_title(re.compile("Your choice: Maud"))
    await expect(ana.page.locator(".wanted .bar")).to_contain_text("Your choice: Maud")
    await ana.button("Back to the fight").tap()
    await expect(ana.prompt).to_be_visible()


async def test_a_spectator_opens_a_finished_fight_on_its_replay_and_the_recap_links_to_the_best_charge(visit, server):
    made, wire = await started(server, "joust")
    while not any(event["kind"] == "wound" and "charge" in event for event in wire.events) or wire.prompt:
        await wire.do(**await wire.next_request())
    await wire.command("end")

    watcher = await visit(server.link(made, "spectator"))
    await watcher.told("The fight begins.")
    await watcher.click("4×", "Close the replay")
    await watcher.button("Watch the best charge", watcher.region("Recap")).click()
    await expect(watcher.log.locator("[data-kind=wound]").first).to_be_visible()
    await expect(watcher.button("Play again")).to_be_visible()
    await expect(watcher.region("Replay")).to_contain_text("Best charge")


async def test_dice_leave_the_map_as_much_sooner_as_the_replay_is_faster(visit, server):
    made, wire = await started(server, yard(hob={"at": [21.5, 30], "orders": "auto"}))
    await wire.do("intent", actor="aldric", maneuver="strike", target="hob")
    ana = await visit(server.link(made, "ana"), before=lambda page: page.clock.install())
    await ana.click("Replay the fight", "4×")
    await expect(ana.button("Play again")).to_be_visible()
    await ana.page.clock.pause_at(await ana.page.evaluate("Date.now() / 1000") + 5)
    await ana.click("Play again")
    await expect(ana.button("Pause")).to_be_visible()
    dice = ana.page.locator("[data-flash=aldric]")
    async with asyncio.timeout(30):
        while not await dice.count():
            await ana.page.clock.run_for(20)
    await ana.page.clock.run_for(1000)
    await expect(dice).to_be_hidden()
