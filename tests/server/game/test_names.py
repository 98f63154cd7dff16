"""Names as people type them, and the fields that forms are built from."""

import re

import pytest

from tests.harness import Wire, tiltyard
from tests.scenes import yard


@pytest.mark.parametrize("name", ["Ogre's club", "Sword +1", "Épée", "Меч", "St. Ives / No. 2"])
async def test_an_entry_of_any_name_can_be_made_given_changed_and_used(table, name):
    gm, ana, _ = await table()
    await gm.command("edit", set={"weapons": {name: {"like": "sword", "reach": 40}}})
    await gm.command("edit", combatant="knight", set={"weapons": [name]})
    [slug] = gm.state["combatants"]["knight"]["weapons"]
    await gm.command("edit", set={"weapons": {slug: {"damage": 7}}})
    entry = (await ana.do("describe"))["catalog"]["weapons"][slug]
    assert (entry["label"], entry["damage"], entry["reach"]) == (name, 7, 40)
    await ana.do("intent", actor="knight", maneuver="strike", target="pike", weapon=slug)


async def test_a_player_of_any_name_gets_a_seat_of_their_own(server, table, tmp_path):
    gm, _, _ = await table()
    names = ["Иван", "Пётр", "Zoë", "Zoe", "O'Brien"]
    ids = [(await gm.command("invite", player=name))["player"] for name in names]
    assert len(set(ids)) == 5 and all(re.fullmatch("[a-z0-9_-]{1,64}", id) for id in ids)
    assert [gm.state["names"]["players"][id] for id in ids] == names
    await gm.command("edit", combatant="pike", set={"player": ids[0]})
    await server.restart()
    gm = await server.join(server.made)
    links = await gm.do("links")
    ivan = await Wire.open(server.port, f"/ws/{links['encounter']}", token=links["tokens"]["players"][ids[0]])
    await ivan.command("say", text="Привет")
    assert (ivan.events[-1]["text"], links["names"][ids[0]]) == ("Иван: Привет", "Иван")
    assert "  Иван  " in tiltyard("links", links["encounter"], "--data", tmp_path / "data").stdout
    await gm.command("revoke", player="иван")
    assert await ivan.close_code() == 4401


async def test_sides_and_players_keep_their_spelling_and_a_hidden_side_stays_secret(server):
    scenario = yard()
    scenario["combatants"]["knight"] |= {"side": "The  Crown", "player": "Ана"}
    scenario["combatants"]["zzlurker"]["side"] = "Black Hand"
    made = await server.create(scenario)
    gm, ben = await server.join(made), await server.join(made, "ben")
    assert ben.state["names"]["sides"] == {"the crown": "The Crown", "rebels": "rebels"}
    assert (gm.state["names"]["sides"]["black hand"], list(ben.state["names"]["players"].values())) == (
        "Black Hand",
        ["Ана", "ben"],
    )
    await gm.command("start")
    await gm.command("remove", combatant="zzlurker")
    await gm.command("edit", combatant="pike", set={"side": "the crown"})
    assert gm.events[-1]["text"] == "The field belongs to The Crown."
    await gm.command("undo")
    await gm.command("undo")
    assert gm.state["names"]["sides"]["black hand"] == "Black Hand"


async def test_specs_say_how_to_offer_each_field(server):
    clash, scarterra = [
        await (await server.join(await server.create(name))).do("describe") for name in ("joust", "ford")
    ]
    assert all(clash["sheet"][name]["internal"] for name in ("covering", "countered", "seat_tested"))
    assert (clash["intent"]["cover"]["among"], clash["sheet"]["pace"]["internal"]) == ("allies", False)
    track = scarterra["house_rules"]["full_track"]
    assert [track[key] for key in ("rule", "mark", "help", "ordered")] == [
        "health",
        "B",
        "The levels before incapacitated.",
        True,
    ]
    assert scarterra["entry_fields"]["weapons"]["damage"]["help"] == "Dice, added to Strength if adds strength."


@pytest.mark.parametrize("seat", ["gm", "spectator", "ana"])
@pytest.mark.parametrize("by", ["gm", "host"])
async def test_renewing_replaces_one_link_and_closes_its_other_sockets(server, by, seat):
    made = await server.create(yard())
    holder, ben = await server.join(made, seat), await server.join(made, "ben")
    assert await ben.refusal("renew", seat=seat) == "forbidden"
    asker, fields = (
        (await server.join(made), {}) if by == "gm" else (await server.host(), {"encounter": made["encounter"]})
    )
    renewed = await asker.do("renew", seat=seat, **fields)
    assert renewed == await asker.do("links", **fields) and await holder.close_code() == 4401
    seats = ("gm", "spectator", "ana", "ben")
    assert [one for one in seats if server.link(renewed, one) != server.link(made, one)] == [seat]
    await server.join(renewed, seat)
    assert await asker.refusal("renew", seat="nobody", **fields) == "illegal"
