import pytest

from tests.harness import Wire
from tests.scenes import LANCE, yard

PUBLIC = {
    "troop",
    "fearsome",
    "name",
    "kind",
    "side",
    "at",
    "heading",
    "radius",
    "rides",
    "rider",
    "conditions",
    "in_hand",
    "wound_level",
}
PUBLIC |= {"threat", "altitude", "behind", "art", "yielded", "watch", "light", "elevation"}


def leaks(wire):
    return [frame for frame in wire.frames if "zzlurker" in frame.lower() or "25.17" in frame]


async def test_nothing_of_a_hidden_combatant_reaches_the_other_side(server, table):
    gm, ana, ben = await table(order=None, dice="table")
    spectator = await server.join(server.made, "spectator")
    for face in (9, 1, 10):
        await gm.do("answer", prompt=gm.prompt["id"], faces=[face])
    await gm.command("skip")
    await ana.catch_up(gm)
    assert (gm.state["turn"]["actor"], ana.state["turn"]["actor"]) == ("zzlurker", None)
    await ana.refusal("intent", actor="knight", maneuver="wait")
    await gm.command("roll", combatant="zzlurker", dice=2, label="Stealth")
    assert await ana.refusal("answer", prompt=gm.prompt["id"], choice="roll") == "stale"
    await gm.do("answer", prompt=gm.prompt["id"], choice="roll")
    await gm.command("edit", combatant="zzlurker", set={"traits": {"wits": 4}})
    await gm.command("orders", combatant="zzlurker", orders="auto")
    await gm.do("intent", actor="zzlurker", maneuver="move", path=[[25.17, 30.2]])
    await gm.command("skip")
    await ana.do("options", actor="knight")
    await ana.do("preview", **LANCE)  # straight through where it lies
    await ana.do("intent", **LANCE)
    await gm.command("undo")
    await gm.command("remove", combatant="zzlurker")
    for wire in (ana, spectator, ben):
        await wire.do("history", limit=1000)
        await wire.catch_up(gm)
    assert leaks(ana) == leaks(spectator) == leaks(await server.join(server.made, "ana", since=0)) == []
    assert leaks(ben) and "Stealth" not in "".join(ana.frames)


async def test_the_hidden_and_the_unknown_get_the_same_refusal(table):
    _, ana, _ = await table()
    for type, fields, name in [
        ("intent", LANCE, "target"),
        ("preview", LANCE, "target"),
        ("intent", {"maneuver": "wait"}, "actor"),
        ("options", {}, "actor"),
        ("command", {"command": "orders", "orders": "auto"}, "combatant"),
    ]:
        hidden, unknown = [await ana.ask(type, **{**fields, name: id}, id="x") for id in ("zzlurker", "nobody")]
        assert hidden == unknown and hidden["code"] == "illegal"


async def test_an_enemys_sheet_shows_only_the_listed_fields(table):
    _, ana, ben = await table()
    assert set(ana.state["combatants"]["pike"]) == set(ben.state["combatants"]["knight"]) == PUBLIC
    assert ben.state["combatants"]["zzlurker"]["traits"]["archery"] == 3


async def test_hiding_and_revealing_take_effect_at_once_and_the_past_stays_as_it_was_seen(table):
    gm, ana, _ = await table()
    await gm.command("roll", combatant="zzlurker", dice=2, label="Stealth")
    await gm.command("edit", combatant="zzlurker", set={"hidden": False})
    await gm.command("edit", combatant="steed", set={"hidden": True})
    await ana.catch_up(gm)
    assert set(ana.state["combatants"]["zzlurker"]) == PUBLIC and ana.state["order"] == ["knight", "pike", "zzlurker"]
    assert "roll" not in [event["kind"] for event in (await ana.do("history", limit=100))["events"]]
    assert ana.state["combatants"]["knight"]["hidden"]


async def test_a_player_given_another_side_sees_it_at_once(server, table):
    gm, ana, _ = await table()
    await gm.command("edit", combatant="knight", set={"side": "rebels"})
    await ana.catch_up(gm)
    assert "zzlurker" in ana.state["combatants"] and ana.state == (await server.join(server.made, "ana")).state


async def test_a_bad_token_and_an_unknown_encounter_look_alike(server):
    made = await server.create(yard())
    other = await server.create(yard())
    wires = [
        await Wire.open(server.port, f"/ws/{made['encounter']}", token=other["tokens"]["gm"]),
        await Wire.open(server.port, f"/ws/{made['encounter']}", token="é"),
        await Wire.open(server.port, "/ws/nowhere", token=made["tokens"]["gm"]),
        await Wire.open(server.port, "/ws/%00'", token=""),
    ]
    assert {wire.frames[0] for wire in wires} == {wires[0].frames[0]} and wires[0].welcome["code"] == "unauthorized"
    assert {await wire.close_code() for wire in wires} == {4401}


@pytest.mark.parametrize("through", ["squire", "steed"])
async def test_a_turncoat_on_a_players_horse_does_not_show_that_player_the_enemy(table, through):
    gm, ana, _ = await table()
    await gm.command("edit", combatant="knight", set={"rides": None})
    await gm.command("add", combatant="squire", sheet={"side": "crown", "rides": "steed"})
    assert gm.state["combatants"]["steed"]["player"] == "ana"
    await gm.command("edit", combatant=through, set={"side": "rebels"})
    await gm.command("edit", combatant="squire", set={"rides": None})
    await ana.catch_up(gm)
    assert not leaks(ana) and set(ana.state["combatants"]["pike"]) == PUBLIC


async def test_a_horse_left_behind_does_not_show_a_turncoat_the_old_side(table):
    gm, _, ben = await table()
    await gm.command("add", combatant="nag", sheet={"kind": "mule", "side": "rebels", "player": "ben", "at": [5, 5]})
    await gm.command("edit", combatant="pike", set={"side": "crown"})
    await ben.catch_up(gm)
    assert "zzlurker" not in ben.state["combatants"]


async def test_the_entries_that_only_the_hidden_use_are_not_described_until_they_appear(server, table):
    gm, _, ben = await table(mounts={"wyvern": {"attacks": ["sting"]}}, weapons={"sting": {"use": "natural"}})
    spectator = await server.join(server.made, "spectator")
    book = spectator.state["book"]

    async def knows(wire):
        catalog = (await wire.do("describe"))["catalog"]
        return "wyvern" in catalog["mounts"], "sting" in catalog["weapons"], wire.state["book"] != book

    await gm.command("add", combatant="beast", sheet={"kind": "wyvern", "side": "rebels", "at": [5, 5], "hidden": True})
    assert (await knows(spectator), await knows(ben)) == ((False,) * 3, (True,) * 3)
    await gm.command("edit", combatant="beast", set={"hidden": False})
    assert await knows(spectator) == (True,) * 3


@pytest.mark.parametrize(
    ("dead", "seen", "true"), [(["pike"], "crown", None), (["knight", "pike"], None, "rebels")], ids=["won", "lost"]
)
async def test_the_verdict_is_by_those_whom_one_can_see(table, dead, seen, true):
    gm, ana, ben = await table()
    for id in dead:
        await gm.command("edit", combatant=id, set={"conditions": ["dead"]})
    for wire, decided, victor in ((ana, True, seen), (ben, bool(true), true), (gm, bool(true), true)):
        await wire.catch_up(gm)
        told = [event["side"] for event in wire.events if event["kind"] == "victory"]
        assert (wire.state["decided"], wire.state["victor"], told[-1:]) == (decided, victor, [victor] * decided)
        assert (await wire.do("history", limit=100))["events"] == wire.events


async def test_cover_never_names_one_who_is_hidden(server):
    sheets = {
        "guard": {"side": "a", "player": "ana", "at": [5, 5], "covering": "ward"},
        "ward": {"side": "a", "at": [6, 5]},
    }
    made = await server.create({"ruleset": "clash", "combatants": sheets})
    gm, ana = await server.join(made), await server.join(made, "ana")
    for patch, covering in (({"side": "b", "hidden": True}, None), ({"hidden": False}, "ward")):
        await gm.command("edit", combatant="ward", set=patch)
        await ana.catch_up(gm)
        assert [wire.state["combatants"]["guard"]["covering"] for wire in (ana, gm)] == [covering, "ward"]


async def test_an_undo_is_told_only_to_those_who_knew_of_the_step(table):
    gm, ana, ben = await table(order=["zzlurker", "knight", "pike"])
    for intent in ({"maneuver": "move", "path": [[25, 31]]}, {"maneuver": "shoot", "target": "knight"}):
        await gm.do("intent", actor="zzlurker", **intent)
        await gm.command("undo")
    for wire, named in ((ana, [""]), (ben, [" (Zzlurker: move)", " (Zzlurker: shoot)"])):
        await wire.catch_up(gm)
        told = [event["text"] for event in wire.events if event["kind"] == "undo"]
        assert told == [f"The GM takes back the last step{what}." for what in named]
