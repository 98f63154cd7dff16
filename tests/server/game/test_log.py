"""The log tells what happened, and what was taken back."""

import pytest

from tests.scenes import LANCE

RIDER = {"name": "Tom", "side": "crown", "player": "ana", "at": [5, 5], "mount": {"kind": "Warhorse", "armor": "light"}}


@pytest.mark.parametrize(
    ("id", "patch", "text"),
    [
        ("knight", {"damage": {"lethal": 11}}, "changes Sir Kay: now dead and prone; out of the saddle"),
        ("knight", {"conditions": ["prone"]}, "changes Sir Kay: now prone; out of the saddle"),
        ("steed", {"conditions": ["prone"]}, "changes steed: now prone; its rider is out of the saddle"),
        ("knight", {"at": [5, 5]}, "moves Sir Kay"),
        ("knight", {"name": None}, "changes Sir Kay: now called knight"),
        (
            "knight",
            {"damage": {"lethal": 4}, "in_hand": "sword"},
            "changes Sir Kay: now injured; now holding the sword",
        ),
        ("knight", {"traits": {"wits": 5}, "armor": "light"}, "changes Sir Kay"),
        (None, {"field": {"width": 80}}, "changes the encounter: field. The field is now 80 by 60 m"),
    ],
)
async def test_an_edit_is_told_as_what_it_did_as_far_as_all_may_know(table, id, patch, text):
    gm, _, ben = await table()
    await gm.command("edit", combatant=id, set=patch)
    await ben.catch_up(gm)
    assert [event["text"] for event in ben.events if event["kind"] == "edit"] == [f"The GM {text}."]


@pytest.mark.parametrize("restart", [False, True])
async def test_each_undo_says_what_it_takes_back_and_which_lines(server, table, restart):
    gm, ana, ben = await table()
    first = len(gm.events)
    await ana.do("intent", **LANCE)
    await ben.command("say", text="Ouch")
    await ben.do("answer", prompt=ben.prompt["id"], choice="none")
    await gm.catch_up(ben)
    charge = [gm.events[first]["id"], gm.events[-1]["id"]]
    await gm.command("say", text="Later")
    await gm.command("roll", combatant="knight", dice=2, label="Wits")
    roll = gm.events[-1]
    if restart:
        await server.restart()
        gm = await server.join(server.made)
    for _ in range(2):
        await gm.command("undo")
    assert [(event["text"], event["undone"]) for event in gm.events[-2:]] == [
        ("The GM takes back the last step (the free roll).", [roll["id"]] * 2),
        ("The GM takes back the last step (Sir Kay: lance charge).", charge),
    ]
    assert roll["name"] == "Sir Kay"


async def test_ending_in_mid_maneuver_says_which_lines_are_canceled(table):
    gm, _, _ = await table()
    first = len(gm.events)
    await gm.do("intent", **LANCE)
    lines = [gm.events[first]["id"], gm.events[-1]["id"]]
    await gm.command("end")
    assert (gm.events[-2]["kind"], gm.events[-2]["undone"]) == ("canceled", lines)


async def test_a_rider_arrives_with_a_mount_in_one_step(table):
    gm, _, _ = await table()
    before = gm.state["combatants"]
    await gm.command("add", combatant="tom", sheet=RIDER)
    tom, mount = (gm.state["combatants"][id] for id in ("tom", "tom_mount"))
    assert (tom["rides"], tom["at"], gm.state["order"][-1]) == ("tom_mount", [5, 5], "tom")
    assert [mount[word] for word in ("name", "side", "player", "armor")] == ["Tom's Warhorse", "crown", "ana", "light"]
    await gm.command("undo")
    assert gm.state["combatants"] == before


@pytest.mark.parametrize(
    ("change", "labels"),
    [
        ({"mount": {}}, ["Tom, kind"]),
        ({"rides": "steed"}, ["Tom, mount"]),
        ({"at": [40, 30], "shield": 1}, ["Tom, place", "Tom, shield"]),
    ],
)
async def test_a_bad_pair_is_refused_whole(table, change, labels):
    gm, _, _ = await table()
    error = await gm.ask("command", command="add", combatant="tom", sheet=RIDER | change)
    assert [mistake["label"] for mistake in error["mistakes"]] == labels and "tom_mount" not in gm.state["combatants"]


async def test_a_newcomers_initiative_can_be_rolled_at_the_table_across_a_restart(server, table):
    gm, _, _ = await table(dice="table")
    await gm.command("add", combatant="tom", sheet=RIDER, initiative=True)
    await server.restart()
    gm, ana = await server.join(server.made), await server.join(server.made, "ana")
    await ana.do("answer", prompt=ana.prompt["id"], faces=[10])
    assert (ana.state["order"], ana.state["turn"]["actor"]) == (["tom", "knight", "pike"], "knight")
    assert [event["kind"] for event in ana.events[-2:]] == ["add", "roll"]
    await gm.command("undo")
    assert (gm.state["order"], "tom_mount" in gm.state["combatants"]) == (["knight", "pike", "zzlurker"], False)
