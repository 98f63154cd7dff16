"""Renames, pictures, the recap and initiative do what a GM would expect of them."""

from tests.maps import picture, send
from tests.scenes import LANCE, yard


async def test_undo_at_the_table_leaves_a_rename_made_at_home(server, table):
    gm, *_ = await table()
    host = await server.host()
    await gm.do("intent", **LANCE)
    await host.do("rename", encounter=server.made["encounter"], name="Week one")
    await gm.until(lambda _: gm.state["name"] == "Week one")
    assert gm.prompt
    await gm.command("undo")
    await gm.command("edit", set={"name": "Renamed at the table"})
    await gm.command("undo")
    await gm.command("undo")
    assert (gm.state["phase"], gm.state["name"]) == ("setup", "Week one")


async def test_a_player_changes_a_picture_while_a_prompt_is_open(table):
    gm, ana, _ = await table()
    await send(ana, picture(), "kay.png")
    art = (await ana.do("picture"))["path"]
    await gm.do("intent", **LANCE)
    await ana.command("edit", combatant="knight", set={"art": art})
    await gm.catch_up(ana)
    while gm.prompt:
        await gm.do(**await gm.next_request())
    assert gm.state["combatants"]["knight"]["art"] == art


async def test_a_horse_named_after_its_rider_follows_a_new_name(server):
    rider = {"name": "Knight", "side": "a", "at": [9, 9], "mount": {"kind": "warhorse"}}
    named = {"name": "Squire", "side": "a", "at": [9, 20], "mount": {"kind": "horse", "name": "Dobbin"}}
    gm = await server.join(await server.create(yard(order=None, combatants={"one": rider, "other": named})))
    await gm.command("batch", edit={"one": {"name": "Dame Ysolde"}, "other": {"name": "Wat"}})
    names = [gm.state["combatants"][id]["name"] for id in ("one_mount", "other_mount")]
    assert names == ["Dame Ysolde's warhorse", "Dobbin"]


async def test_the_recap_names_those_who_withdrew(table):
    gm, *_ = await table()
    await gm.do("intent", actor="knight", maneuver="withdraw")
    await gm.command("end")
    assert {"label": "Yielded", "text": "Sir Kay"} in gm.events[-1]["recap"]


async def test_initiative_called_in_play_gives_a_new_place_in_the_order(table):
    gm, *_ = await table(dice="table")
    await gm.command("roll", combatant="pike", roll="initiative")
    await gm.do("answer", prompt=gm.prompt["id"], faces=[10])
    assert (gm.state["order"], gm.state["turn"]["actor"]) == (["pike", "knight", "zzlurker"], "knight")
    assert gm.events[-1]["text"] == "pike takes a place in the turn order by that roll."
    await gm.command("skip")
    assert gm.state["turn"]["actor"] == "pike"


async def test_a_copy_does_not_seat_a_player_who_was_revoked(server, table):
    gm, *_ = await table()
    await gm.command("revoke", player="ben")
    copy = await (await server.host()).do("copy", encounter=server.made["encounter"])
    assert list(copy["tokens"]["players"]) == ["ana"]
