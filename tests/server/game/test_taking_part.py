"""What players do besides their turns; and the GM's secret rolls, damage, batches and recap."""

import json

import pytest

from tests.scenes import LANCE, yard


async def refused(wire, command, **fields):
    return await wire.refusal("command", command=command, **fields)


async def answer(wire, *faces):
    await wire.do("answer", prompt=wire.prompt["id"], faces=faces)


async def test_players_fill_in_their_own_sheets_before_the_start_if_the_table_lets_them(server):
    made = await server.create(yard(weapons={"zzsecret": {}}))
    gm, ana = await server.join(made), await server.join(made, "ana")
    mine = {"combatant": "knight", "set": {"name": "Kay the Bold", "traits": {"melee": 5}}}
    assert await refused(ana, "edit", **mine) == "forbidden"
    await gm.command("edit", set={"players_edit": True})
    await ana.command("edit", **mine)
    assert ana.state["combatants"]["knight"]["traits"]["melee"] == 5 and ana.events[-1]["text"].startswith(
        "ana changes"
    )
    for id, patch in [("knight", {"Side": "rebels"}), ("steed", {"player": None}), ("pike", {}), (None, {"name": "x"})]:
        assert await refused(ana, "edit", combatant=id, set=patch) == "forbidden"
    for patch in ({"weapons": ["zzsecre"]}, {"weapons": ["zzsecret"]}, {"rides": "zzlurker"}):
        assert await refused(ana, "edit", combatant="knight", set=patch) == "illegal" and "mean 'zz" not in ana.why
    await gm.command("start")
    assert (
        await refused(ana, "edit", **mine) == "forbidden" and "zzsecret" in (await gm.do("describe"))["own"]["weapons"]
    )


async def test_a_player_rolls_traits_for_their_own_and_nothing_else(table):
    gm, ana, _ = await table(dice="table", traits={"Stealth": 1})
    await ana.command("roll", combatant="knight", traits=["dexterity", "stealth"], difficulty=7)
    await answer(ana, 7, 8, 2, 3)
    assert ana.events[-1]["text"] == (
        "Sir Kay rolls dexterity + stealth, 4 dice (Dexterity 3 + Stealth 1) at difficulty 7: 7 8 2 3 → 2 successes."
    )
    for fields in ({"combatant": "pike"}, {"secret": True}, {"combatant": None}, {"dice": None, "roll": "fall"}):
        assert await refused(ana, "roll", **{"combatant": "knight", "dice": 2, **fields}) == "forbidden"
    for traits, cause in (["stelth"], "did you mean 'stealth'"), (["brawl"], "no dice"):
        assert await refused(ana, "roll", combatant="knight", traits=traits) == "illegal" and cause in ana.why
    assert await refused(gm, "roll", combatant="knight", traits=["wits"], dice=1) == "malformed"
    await gm.command("edit", set={"traits": {"stealth": None, "lore": 2}})
    assert gm.state["combatants"]["pike"]["traits"].keys() & {"stealth", "lore"} == {"lore"}


async def test_clash_adds_traits_to_one_die(server):
    gm = await server.join(await server.create({"ruleset": "clash", "combatants": {"a": {"side": "a", "at": [5, 5]}}}))
    await gm.command("roll", combatant="a", traits=["strength", "size"])
    assert [gm.events[-1][word] for word in ("count", "sides", "bonus")] == [1, 20, 7]


@pytest.mark.parametrize("roll", [{"traits": ["wits"], "label": "zzspot"}, {"roll": "attack"}])
async def test_a_secret_roll_and_its_undoing_reach_the_gm_alone(table, roll):
    gm, ana, _ = await table(dice="table")
    await ana.catch_up(gm)
    heard = len(ana.events)
    await gm.command("roll", combatant="knight", secret=True, **roll)
    assert gm.events[-1]["kind"] == "roll"
    await gm.command("undo")
    await ana.catch_up(gm)
    assert len(ana.events) == len((await ana.do("history"))["events"]) == heard and "zzspot" not in "".join(ana.frames)


@pytest.mark.parametrize(("to", "hear"), [("Ben", [False, True, True]), ("gm", [True, True, False])])
async def test_a_whisper_reaches_only_the_two(server, table, to, hear):
    seats = await table()
    await seats[1].command("say", text="zzpsst", to=to)
    for seat, hears in zip([*seats, await server.join(server.made, "spectator")], [*hear, False], strict=True):
        await seat.do("history")
        assert ("zzpsst" in "".join(seat.frames)) == hears
    assert await refused(seats[1], "say", text="x", to="spectator") == "illegal"


async def test_a_ping_reaches_the_table_and_is_not_stored(server, table):
    gm, ana, _ = await table()
    await ana.do("ping", at=[5, 6])
    await gm.until(lambda _: json.loads(gm.frames[-1]) == {"type": "ping", "at": [5, 6], "player": "ana"})
    spectator = await server.join(server.made, "spectator")
    assert spectator.seq == 1 and await spectator.refusal("ping", at=[1, 1]) == "forbidden"
    assert await ana.refusal("ping", at=[-5, 6]) == "illegal"


async def test_the_gms_damage_is_soaked_and_unhorses(table):
    gm, *_ = await table(dice="table")
    await gm.command("damage", combatant="knight", amount=5, kind="Lethal")
    await answer(gm, 6, 6, 2, 2, 2, 2)
    assert (gm.prompt["roll"], gm.prompt["difficulty"]) == ("saddle", 5)
    await answer(gm, *[2] * 6)
    await answer(gm, *[2] * gm.prompt["count"])
    knight = gm.state["combatants"]["knight"]
    assert (knight["damage"]["lethal"], knight["rides"], knight["conditions"]) == (3, None, ["prone"])
    for fields in ({"amount": 0}, {"amount": 1, "kind": "fire"}, {"dice": "lots"}):
        assert await refused(gm, "damage", combatant="pike", **fields) == "illegal"


async def test_clash_damage_meets_armor_and_a_fallen_mount_throws_its_rider(server):
    cast = {"a": {"like": "knight", "side": "a", "at": [5, 5]}}
    gm = await server.join(await server.create({"ruleset": "clash", "combatants": cast}))
    await gm.command("damage", combatant="a_mount", dice="1d1+44")
    rider, mount = (gm.state["combatants"][id] for id in ("a", "a_mount"))
    assert (mount["damage"]["wounds"], mount["wound_level"], rider["rides"]) == (40, "incapacitated", None)


async def test_a_batch_is_one_step_and_may_move_a_group_through_its_own_places(table):
    gm, *_ = await table()
    before = gm.state["combatants"]
    assert await refused(gm, "batch", edit={"pike": {"hidden": True}, "knight": {"at": [-1, 0]}}) == "illegal"
    await gm.command("batch", edit={"knight": {"at": [40, 30]}, "pike": {"at": [70, 30]}})
    assert [gm.state["combatants"][id]["at"] for id in ("steed", "pike")] == [[40, 30], [70, 30]]
    await gm.command("batch", remove=["knight", "steed", "pike"])
    assert (list(gm.state["combatants"]), gm.state["turn"]["actor"]) == (["zzlurker"], "zzlurker")
    for _ in range(2):
        await gm.command("undo")
    assert gm.state["combatants"] == before


async def test_the_recap_leaves_out_what_was_undone_and_what_a_seat_never_saw(table):
    gm, ana, _ = await table(dice="table")

    async def charge(face):
        await gm.do("intent", **LANCE)
        while prompt := gm.prompt:
            faces = [face if prompt.get("roll") in ("attack", "damage", "saddle") else 2] * prompt.get("count", 0)
            await gm.do("answer", prompt=prompt["id"], **({"faces": faces} if faces else {"choice": "none"}))
        return next(event["amount"] for event in gm.events[::-1] if event["kind"] == "wound")

    await gm.command("roll", combatant="knight", roll="fall")
    await answer(gm, *[2] * gm.prompt["count"])
    await gm.command("undo")
    damage = await charge(10)
    await gm.command("edit", combatant="zzlurker", set={"conditions": ["incapacitated"]})
    await gm.command("end")
    await ana.catch_up(gm)
    assert ana.events[-1]["text"] == (
        "The GM ends the encounter. Victors: crown. Fallen: pike (dead). Unhorsed: no one."
        f" Best charge: Sir Kay against pike, for {damage} damage."
    )
    assert {"label": "Fallen", "text": "pike (dead) and Zzlurker"} in gm.events[-1]["recap"]
