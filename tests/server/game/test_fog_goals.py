"""A side's goals, while fog hides whom they name."""

import pytest

from tests.rules.core.sight.camp import FOG, scenario

ROOMS = FOG | {"walls": [[[25, 0], [25, 60]]], "doors": [{"points": [[25, 29], [25, 31]]}]}
DEFEAT = {"side": "blue", "kind": "defeat", "who": "guard", "area": None, "rounds": None}
HOLD = {"side": "blue", "kind": "hold", "who": None, "area": None, "rounds": 9}
THEIRS = {"side": "red", "kind": "hold", "rounds": 12}
UNSEEN = DEFEAT | {"name": "Morcant"}


@pytest.fixture
def hunt(server):
    async def started(**guard):
        cast = {"scout": {"player": "ana", "at": [24, 30]}, "cook": {"side": "red", "at": [28, 5]}}
        goals = [{"side": "blue", "kind": "defeat", "who": "guard"}, {"side": "blue", "kind": "hold", "rounds": 9}]
        made = await server.create(
            scenario(ROOMS, guard={"name": "Morcant", **guard}, **cast) | {"goals": [*goals, THEIRS]}
        )
        wires = [await server.join(made, seat) for seat in ("gm", "ana", "spectator")]
        await wires[0].command("start")
        for wire in wires:
            await wire.catch_up(wires[0])
        return wires

    return started


async def test_a_side_keeps_its_goal_while_the_quarry_is_out_of_sight(hunt):
    _, ana, spectator = await hunt()
    assert ana.state["goals"] == spectator.state["goals"] == [UNSEEN, HOLD]
    assert (list(ana.state["combatants"]), ana.state["last_seen"]) == (["scout"], {})
    await ana.command("door", door=0, open=True)
    assert ana.state["goals"][:2] == [DEFEAT, HOLD]
    await ana.command("door", door=0, open=False)
    assert ana.state["goals"] == [UNSEEN, HOLD]


async def test_a_goal_that_names_someone_hidden_is_still_kept_back(hunt):
    _, ana, _ = await hunt(hidden=True)
    assert ana.state["goals"] == [HOLD]


@pytest.mark.parametrize(("in_sight", "failed"), [(False, []), (True, [0])])
async def test_an_escape_is_known_only_to_those_who_saw_it(hunt, in_sight, failed):
    gm, ana, _ = await hunt()
    if in_sight:
        await ana.command("door", door=0, open=True)
    await gm.command("edit", combatant="guard", set={"conditions": ["withdrawn"]})
    if in_sight:
        await gm.command("door", door=0, open=False)
    await ana.catch_up(gm)
    assert gm.state["goals_failed"] == [0]
    assert (ana.state["goals"][0]["who"], ana.state["goals_failed"]) == ("guard", failed)


async def test_a_side_is_told_of_a_new_goal_whose_quarry_it_does_not_see(hunt):
    gm, ana, _ = await hunt()
    await gm.command("edit", set={"goals": [{"side": "blue", "kind": "defeat", "who": "cook"}]})
    await ana.catch_up(gm)
    assert ana.events[-1]["text"].endswith("The goals are now: blue to defeat cook.")
