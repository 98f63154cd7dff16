"""A tournament at a real table: sealed aims, the countdown, undo, autopilot's bouts and the recap."""

import asyncio
import json
import re

import pytest

from tests.harness import Server
from tests.rules.tourneys import lists
from tests.wire import replayed
from tiltyard_client import Client, play_seat
from tiltyard_server.game.playing import time_out

PLAYERS = """
combatants.a = { player = "ana", side = "party" }
combatants.b = { player = "ben", side = "party" }
"""
RIVALS = "\n".join(f"combatants.{id}.autopilot = true" for id in "bcd")


async def seated(server, scenario, seats=("gm", "ana", "ben", "spectator"), id=None):
    server.made = await server.create(scenario, id)
    wires = [await server.join(server.made, seat) for seat in seats]
    await wires[0].command("start")
    for wire in wires:
        await wire.catch_up(wires[0])
    return wires


async def aim(wire, id, choice):
    def asked(wire):
        return [key for key, one in wire.state["prompts"].items() if one["for"] == id]

    await wire.until(asked)
    await wire.do("answer", prompt=asked(wire)[0], choice=choice)


def aims_in(wire):
    return [ridden["aims"] for ridden in wire.state["tournament"]["bouts"][0]["passes"]]


async def all_that_the_others_get(place, sealer, choice):
    """Every frame, with the times, tokens and ids of requests blanked out."""
    async with Server(place) as server:
        gm, ana, ben, _ = await seated(server, lists("clash", changes=PLAYERS), id="lists")
        own, other_id = (ana, "b") if sealer == "a" else (ben, "a")
        await ana.do("intent", actor="a", maneuver="tilt")
        await aim(own, sealer, choice)
        await server.restart()
        gm, again = await server.join(server.made), await server.join(server.made, "ben" if sealer == "a" else "ana")
        watcher = await server.join(server.made, "spectator")
        for wire in (again, watcher):
            for type, fields in [
                ("history", {}),
                ("replay", {}),
                ("options", {"actor": other_id}),
                ("options", {"actor": sealer}),
                ("preview", {"actor": other_id, "maneuver": "tilt"}),
                ("intent", {"actor": other_id, "maneuver": "tilt"}),
                ("answer", {"prompt": "p1", "choice": "knee"}),
                ("answer", {"prompt": "p2", "choice": "knee"}),
                ("simulate", {}),
                ("chances", {}),
            ]:
                await wire.ask(type, **fields)
        await gm.command("undo")
        for wire in (again, watcher):
            await wire.catch_up(gm)
            await wire.do("history")
            await wire.do("replay")
        frames = [frame for wire in (again, watcher) for frame in wire.frames if '"presence"' not in frame]
        changing = r'"(time|now|deadline|instance|connection)":[^,}]+|"id":"[0-9a-f]{32}"'
        return [re.sub(changing, "", frame) for frame in frames]


@pytest.mark.parametrize("sealer", "ab")
async def test_no_byte_of_another_seat_depends_on_a_sealed_aim_even_on_the_same_side(tmp_path, sealer):
    with_helm = await all_that_the_others_get(tmp_path / "helm", sealer, "helm")
    with_brace = await all_that_the_others_get(tmp_path / "brace", sealer, "brace")
    assert len(with_helm) > 24
    assert with_helm == with_brace


@pytest.mark.parametrize("sealer", "ab")
async def test_both_are_asked_at_once_and_a_sealed_aim_survives_a_restart(server, sealer):
    gm, _, ben, spectator = await seated(server, lists("clash", changes=PLAYERS))
    await ben.do("intent", actor="b", maneuver="tilt")  # on the other rider's turn
    first, second = ben.state["prompts"].values()
    assert (first["for"], second["for"], first["deadline"]) == ("a", "b", second["deadline"])
    assert second["aims"]["helm"]["against"]["brace"]["hit"] == second["aims"]["helm"]["against"]["helm"]["hit"] < 0.65

    await aim(gm, sealer, "helm")
    await spectator.catch_up(gm)
    assert "helm" not in "".join(spectator.frames)
    await server.restart()
    gm = await server.join(server.made)
    await aim(gm, "b" if sealer == "a" else "a", "brace")
    assert aims_in(gm) == [["helm", "brace"] if sealer == "a" else ["brace", "helm"]]


@pytest.mark.parametrize(
    ("sealer", "aims"), [("a", ["helm", "shield"]), ("b", ["shield", "helm"]), (None, ["shield"] * 2)]
)
async def test_the_countdown_takes_the_default_for_whoever_is_left_and_runs_the_pass_in_one_step(server, sealer, aims):
    gm, *_ = await seated(server, lists("clash", changes=PLAYERS))
    await gm.do("intent", actor="a", maneuver="tilt")
    if sealer:
        await aim(gm, sealer, "helm")
    room = next(iter(server.registry.rooms.values()))
    async with room.queue:
        await room.commit_own(time_out)
    await gm.until(aims_in)
    assert aims_in(gm) == [aims]
    assert len({event["seq"] for event in gm.events if event["kind"] in ("timeout", "aims")}) == 1


async def test_the_clock_runs_out_by_itself(server):
    gm, *_ = await seated(server, {**lists("scarterra", changes=PLAYERS), "prompt_seconds": 0.05})
    await gm.do("intent", actor="a", maneuver="tilt")
    await gm.until(aims_in)
    assert aims_in(gm) == [["shield", "shield"]]


async def test_a_pause_and_a_modifier_keep_a_sealed_aim_and_no_one_answers_for_another(server):
    gm, ana, ben, _ = await seated(server, lists("clash", changes=PLAYERS))
    await ana.do("intent", actor="a", maneuver="tilt")
    assert await ana.refusal("answer", prompt="p2", choice="helm") == "forbidden"
    await gm.command("pause")
    assert [one["deadline"] for one in gm.state["prompts"].values()] == [None, None]
    await gm.command("resume")
    await aim(ben, "b", "brace")
    assert await ben.refusal("answer", prompt="p2", choice="helm") == "stale"
    await gm.command("modify", modifier={"label": "Sun in the eyes", "bonus": -2}, combatant="a")
    assert [one["for"] for one in gm.state["prompts"].values()] == ["a"]
    await aim(gm, "a", "helm")
    assert aims_in(gm) == [["helm", "brace"]]
    assert any("Sun in the eyes" in event["text"] for event in gm.events if event["kind"] == "roll")


async def test_only_the_gm_overrules_and_undo_takes_it_back(server):
    gm, ana, *_ = await seated(server, lists("clash", "abc", PLAYERS))
    before = gm.state["tournament"]
    assert await ana.refusal("command", command="overrule", bout=1, winner="b") == "forbidden"
    assert await ana.refusal("intent", actor="a", maneuver="tilt") == "not_your_turn"
    await gm.command("overrule", bout=1, winner=" C ", score=[0, 2])
    assert [(one["riders"], one["score"], one["winner"]) for one in gm.state["tournament"]["bouts"]] == [
        (["b", "c"], [0, 2], "c"),
        (["a", "c"], [0, 0], None),
    ]
    assert "Semi-final: C beats B by the GM's ruling, 2 to 0." in [event["text"] for event in gm.events]
    await gm.command("undo")
    assert gm.state["tournament"] == before


async def test_autopilots_ride_at_once_unless_the_gm_asks_to_watch(server):
    scenario = {**lists("clash", "abcd", RIVALS, entrants=["b", "a", "c", "d"], watch=True), "autopilot_seconds": 60}
    (gm,) = await seated(server, scenario, ["gm"])
    assert next(iter(server.registry.rooms.values())).alarm._due().seconds == 63
    await gm.command("edit", set={"tournament": {"watch": False}})
    await gm.until(lambda wire: wire.state["turn"]["actor"] == "a")
    assert gm.state["tournament"]["bouts"][0]["winner"] in "bd"
    assert {event["watched"] for event in gm.events if event["kind"] == "pass"} == {False}


async def test_the_chances_are_the_gms_until_shown_and_simulate_has_the_champions(server):
    gm, ana, *_ = await seated(server, lists("clash", "abc", PLAYERS))
    assert await ana.refusal("chances") == "forbidden"
    await gm.command("overrule", bout=1, winner="b")
    report = await gm.do("simulate", runs=20, seed=1)
    assert (report["champions"]["c"], sum(report["champions"].values())) == (0, pytest.approx(1))
    assert report["endings"] == {"victory": 1}

    await gm.command("edit", set={"tournament": {"chances": True}})
    shown = await ana.do("chances")
    assert shown["champions"] == pytest.approx({"a": 0.5, "b": 0.5, "c": 0}, abs=0.1)
    assert await gm.do("chances") == shown


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["tournament", "tourney"])
async def test_bots_ride_a_bundled_one_out_and_the_recap_replays_each_bout(server, name):
    made = await server.create(name)
    seats = ["gm", *made["tokens"]["players"]]

    async def play(seat):
        async with Client(server.link(made, seat)) as client:
            await play_seat(client)
            return client.state.tournament

    tournament, *_ = await asyncio.gather(*map(play, seats))
    assert (len(seats), len(tournament.bouts), tournament.champion) == (5, 7, tournament.bouts[-1].winner)
    first_aims = {ridden.aims[0] for bout in tournament.bouts[:4] for ridden in bout.passes}
    assert len(first_aims) > 1  # each of those is a bot's

    spectator = await server.join(made, "spectator")
    champion, best, *bouts = spectator.events[-1]["recap"]
    assert champion == {"label": "Champion", "text": spectator.state["combatants"][tournament.champion]["name"]}
    assert [line["label"] for line in bouts] == ["Quarter-final"] * 4 + ["Semi-final"] * 2 + ["Final"]
    for number, line in enumerate(bouts, start=1):
        page = await spectator.do("replay", round=line["round"])
        passes = [event for frame in page["frames"] for event in frame["events"] if event["kind"] == "pass"]
        assert (passes[0]["bout"], page["state"]["tournament"]["bouts"][number - 1]["passes"]) == (number, [])
    assert (await spectator.do("replay", round=best["round"]))["state"]["round"] == best["round"]
    assert json.dumps((await replayed(spectator))[-1]["state"]["tournament"]) == json.dumps(
        spectator.state["tournament"]
    )


async def test_the_chances_follow_an_edit_of_a_riders_skill(server):
    gm, *_ = await seated(server, lists("clash", "ab", PLAYERS))
    assert (await gm.do("chances"))["champions"]["a"] == pytest.approx(0.5, abs=0.1)
    await gm.command("edit", combatant="a", set={"traits": dict.fromkeys(gm.state["combatants"]["a"]["traits"], 10)})
    assert (await gm.do("chances"))["champions"]["a"] > 0.8
