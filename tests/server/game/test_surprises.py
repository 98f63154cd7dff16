"""What the GM has prepared, or does in secret, is not given away."""

import pytest

from tests.scenes import LANCE, yard


def texts(wire):
    return [event["text"] for event in wire.events]


async def history(wire):
    return [event["text"] for event in (await wire.do("history", limit=1000))["events"]]


def with_orcs(**orc):
    scenario = yard(order=None)
    orcs = {"name": "Orc", "side": "orcs", "at": [70, 30], "count": 4, "hidden": True, "weapons": ["short_bow"], **orc}
    scenario["combatants"]["orc"] = orcs
    return scenario


def orcs_seen(wire):
    return {id: one["name"] for id, one in wire.state["combatants"].items() if id.startswith("orc")}


async def test_players_are_told_nothing_of_how_the_gms_pieces_were_set_up(server):
    made = await server.create(yard())
    gm, ana = await server.join(made), await server.join(made, "ana")
    await gm.command("add", combatant="duke", sheet={"name": "The Duke (traitor)", "side": "x", "at": [60, 9]})
    await gm.command("edit", combatant="duke", set={"name": "Hooded man"})
    await gm.command("damage", combatant="duke", amount=1)
    await gm.command("add", combatant="ogre", sheet={"side": "x", "at": [70, 9]})
    await gm.command("undo")
    await gm.command("edit", set={"name": "The betrayal"})
    await gm.command("remove", combatant="duke")
    await gm.command("edit", combatant="knight", set={"name": "Sir Bors"})
    await ana.catch_up(gm)
    assert texts(ana) == ["The GM changes Sir Kay: now called Sir Bors."]
    assert await history(await server.join(made, "spectator")) == texts(ana)
    assert "The Duke (traitor) joins the fight." in texts(gm)


async def test_a_player_is_told_nothing_from_before_they_had_a_seat(server, table):
    gm, *_ = await table()
    await gm.command("say", text="Before Cleo")
    await gm.command("say", text="For the first Ben", to="ben")
    await gm.command("skip")
    await gm.command("revoke", player="ben")
    for player in ("ben", "cleo"):
        server.made["tokens"]["players"][player] = (await gm.command("invite", player=player))["token"]
    await gm.command("undo")
    ben, cleo = await server.join(server.made, "ben"), await server.join(server.made, "cleo", since=0)
    assert texts(ben) == ["The GM invites ben.", "The GM invites cleo."]
    assert texts(cleo) == await history(cleo) == ["The GM invites cleo."]


@pytest.mark.parametrize("hidden", [{"hidden": True}, {"side": "rebels"}, {"player": "ben"}, {"Conditions": []}])
async def test_a_player_edits_only_what_makes_a_character(server, hidden):
    ana = await server.join(await server.create(yard(players_edit=True)), "ana")
    assert await ana.refusal("command", command="edit", combatant="knight", set=hidden) == "forbidden"


async def test_a_player_cannot_climb_onto_another_side_or_guess_at_the_hidden(server):
    scenario = yard(players_edit=True, order=None)
    scenario["combatants"] |= {
        "raider": {"side": "rebels", "at": [60, 10], "mount": {"kind": "horse"}},
        "lurker": {"side": "rebels", "at": [70, 10], "mount": {"kind": "horse"}, "hidden": True},
        "friend": {"side": "crown", "player": "cleo", "at": [10, 10], "mount": {"kind": "horse"}},
    }
    ana = await server.join(await server.create(scenario), "ana")

    async def refusal(**patch):
        return await ana.refusal("command", command="edit", combatant="knight", set=patch), ana.why

    assert (await refusal(behind="raider_mount"))[0] == "forbidden"
    for word in ("behind", "rides", "Behind"):
        guesses = [await refusal(**{word: id}) for id in ("lurker_mount", "lurker_moun", "nobody")]
        assert guesses[0] == guesses[1] == guesses[2] and "lurker" not in ana.why
    await ana.command("edit", combatant="knight", set={"behind": "friend_mount"})
    assert await refusal(at=[20, 20]) == (
        "forbidden",
        "That would change friend's horse too, who is not yours to play.",
    )
    assert "lurker" not in "".join(ana.frames)


async def test_a_secret_roll_asks_no_one_and_is_marked_for_the_gm(table):
    cast = yard()["combatants"]
    cast["knight"] |= {"willpower": 5}
    gm, ana, ben = await table(combatants=cast, dice="table")
    await gm.command("roll", combatant="knight", roll="saddle", difficulty=9, secret=True)
    await ana.catch_up(gm)
    await ben.catch_up(gm)
    rolls = [event for event in gm.events if event["kind"] == "roll"]
    assert rolls and all(event["secret"] and event["text"].startswith("In secret: ") for event in rolls)
    assert gm.prompt is None and gm.state["combatants"]["knight"]["willpower"] == 5
    assert not [frame for wire in (ana, ben) for frame in wire.frames if "/prompts" in frame or '"faces"' in frame]


async def test_those_who_appear_are_numbered_as_they_appear(server):
    made = await server.create(with_orcs(mount={"kind": "horse"}))
    gm, ana = await server.join(made), await server.join(made, "ana")
    await gm.command("start")
    for id in ("orc_4", "orc_3"):
        await gm.command("edit", combatant=id, set={"hidden": False})
    await ana.catch_up(gm)
    seen = {"orc_4": "Orc", "orc_4_mount": "Orc's horse", "orc_3": "Orc 2", "orc_3_mount": "Orc 2's horse"}
    assert orcs_seen(ana) == seen and texts(ana)[-2:] == ["Orc comes into view.", "Orc 2 comes into view."]
    assert [orcs_seen(gm)[id] for id in ("orc_1", "orc_2")] == ["Orc 4", "Orc 3"]
    await gm.command("undo")
    await gm.command("undo")
    assert orcs_seen(gm)["orc_4"] == "Orc 4"


@pytest.mark.parametrize("dice", ["server", "table"])
async def test_one_who_breaks_cover_is_never_called_by_the_old_number(server, dice):
    order = ["orc_4", "knight", "pike", "zzlurker", "orc_1", "orc_2", "orc_3"]
    made = await server.create(with_orcs(at=[10, 45]) | {"order": order, "dice": dice})
    gm, ana = await server.join(made), await server.join(made, "ana")
    await gm.command("start")
    await gm.do("intent", actor="orc_4", maneuver="shoot", target="knight")
    while gm.prompt:
        await gm.do(**await gm.next_request())
    await ana.catch_up(gm)
    assert orcs_seen(ana) == {"orc_4": "Orc"} and texts(ana).count("Orc breaks cover!") == 1
    assert "Orc 4" not in "".join(ana.frames)


async def test_hiding_and_adding_leave_no_gap_in_the_numbers_in_view(server):
    made = await server.create(with_orcs(hidden=False))
    gm = await server.join(made)
    await gm.command("edit", combatant="orc_2", set={"hidden": True})
    await gm.command("add", combatant="orc", sheet={"name": "Orc", "side": "orcs", "at": [80, 9], "count": 1})
    assert sorted(orcs_seen(await server.join(made, "ana")).values()) == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]
    assert orcs_seen(gm)["orc_2"] == "Orc 5"


async def test_an_ambushers_turn_passes_for_a_neighbors_and_its_place_in_the_order_is_not_told(table):
    cast = yard()["combatants"] | {"wolf": {"side": "rebels", "at": [60, 10]}}
    gm, ana, _ = await table(combatants=cast, order=["zzlurker", "wolf", "knight", "pike"])
    await ana.catch_up(gm)
    assert (ana.state["turn"]["actor"], ana.state["seems_up"], gm.state["seems_up"]) == (None, "wolf", None)
    ana.events.clear()
    await gm.command("edit", set={"order": ["wolf", "zzlurker", "knight", "pike"]})
    await gm.command("edit", set={"weapons": {"venom": {"damage": 9}}})
    await ana.catch_up(gm)
    assert (texts(ana), ana.state["seems_up"]) == ([], "wolf")
    await gm.command("edit", set={"order": ["wolf", "zzlurker", "pike", "knight"]})
    await ana.catch_up(gm)
    assert texts(ana) == ["The GM changes the encounter: turn order."]


async def test_the_gm_is_told_when_players_are_shown_a_victory(table):
    gm, ana, _ = await table()
    await gm.command("edit", combatant="pike", set={"conditions": ["dead"]})
    await ana.catch_up(gm)
    assert ana.state["decided"] and not gm.state["decided"] and gm.state["misled"] == ["ana"]
    assert "To ana the fight now looks decided, since they cannot see those who are hidden." in texts(gm)
    assert "misled" not in "".join(ana.frames)


async def test_a_new_side_has_its_mark_stored_at_once(server):
    gm = await server.join(await server.create(yard()))
    await gm.command("say", text="The first step stores the first marks.")
    await gm.command("edit", combatant="knight", set={"side": "rebels"})
    [room] = server.registry.rooms.values()
    assert room.game.campaign.marks["rebels"] == gm.state["marks"]["rebels"]


async def test_a_side_keeps_one_mark_on_every_screen_and_no_mark_counts_the_hidden(server):
    async def marks_after(hidden_sides):
        made = await server.create(yard())
        gm, ana = await server.join(made), await server.join(made, "ana")
        for place, side in enumerate([*hidden_sides, "wolves"]):
            await gm.command("add", combatant=side, sheet={"side": side, "at": [50, 5 + 5 * place], "hidden": True})
        before = gm.state["marks"]
        await gm.command("edit", combatant="wolves", set={"hidden": False})
        await gm.command("edit", combatant="knight", set={"side": "rebels"})
        await gm.command("undo")
        await server.restart()
        assert (await server.join(made)).state["marks"] == before
        ana = await server.join(made, "ana")
        assert ana.state["marks"].items() <= before.items()
        return ana.state["marks"]

    alone = await marks_after([])
    assert alone == await marks_after(["ghosts"])
    assert (alone["crown"], alone["rebels"]) == (0, 1) and alone["wolves"] % 7 > 1


async def test_a_name_or_a_picture_need_not_wait_for_a_prompt_and_outlasts_the_maneuver(server, table):
    gm, *_ = await table()
    await gm.do("intent", **LANCE)
    await gm.command("edit", combatant="knight", set={"name": "Sir Bors"})
    await gm.command("edit", set={"name": "The lists"})
    while gm.prompt:
        await gm.do(**await gm.next_request())
    assert any(text.startswith("Sir Bors rolls") for text in texts(gm))
    await gm.command("undo")
    assert (gm.state["name"], gm.state["combatants"]["knight"]["name"]) == ("The lists", "Sir Bors")
    assert gm.state["combatants"]["knight"]["at"] == [10, 30]
