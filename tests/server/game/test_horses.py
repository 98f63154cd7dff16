"""Wind, reins and wagons over the wire and in the store."""

from tests.server.store.test_old_rules import opened, pinned


def stable(**more):
    return {
        "ruleset": "scarterra",
        "prompt_seconds": 0,
        "field": {"width": 200},
        "order": ["kay", "hob", *(id for id, sheet in more.items() if "kind" not in sheet)],
        "combatants": {
            "kay": {"like": "knight", "side": "crown", "player": "ana", "at": [20, 30], "heading": 0},
            "hob": {"like": "levy", "side": "outlaws", "player": "ben", "at": [190, 55]},
            "spare": {"kind": "horse", "side": "crown", "at": [17, 30], "led_by": "kay"},
            **more,
        },
    }


async def seated(server, scenario):
    made = await server.create(scenario)
    gm = await server.join(made)
    await gm.command("start")
    return made, gm, await server.join(made, "ana"), await server.join(made, "ben")


def sheet(wire, id):
    return wire.state["combatants"][id]


async def test_the_enemy_sees_the_wind_spent_and_an_undo_gives_it_back(server):
    made, gm, ana, _ = await seated(server, stable())
    await ana.do("intent", actor="kay", maneuver="move", to=[78, 30], spur=True)
    ben = await server.join(made, "ben")
    assert sheet(ben, "kay_mount")["wind"] == 3
    assert sheet(ben, "spare")["at"] == [75, 30]
    await gm.command("undo")
    assert (sheet(gm, "kay_mount")["wind"], sheet(gm, "spare")["at"]) == (4, [17, 30])


async def test_only_its_own_player_lets_a_led_mount_go_and_on_anyones_turn(server):
    _, gm, ana, ben = await seated(server, stable())
    await ana.do("intent", actor="kay", maneuver="wait")
    letting_go = {"command": "let_go", "combatant": "kay", "mount": "spare"}
    assert (await ben.ask("command", **letting_go))["code"] == "forbidden"
    await ana.do("command", **letting_go)
    assert (sheet(ana, "spare")["led_by"], ana.state["turn"]["actor"]) == (None, "hob")
    assert (await ana.ask("command", **letting_go))["problem"] == "kay is not leading spare."
    await gm.command("undo")
    assert sheet(gm, "spare")["led_by"] == "kay"


async def test_a_wagon_with_no_driver_is_exported_and_printed_as_it_is(server):
    aboard = {id: {"side": "crown", "behind": "wain"} for id in ("meg", "tom", "ida")}
    made, gm, *_ = await seated(server, stable(wain={"kind": "wagon", "at": [60, 10]}, **aboard))
    host = await server.host()
    for how, fields in (("export", {}), ("scenario", {"now": True})):
        again = await host.do("create", **await host.do(how, encounter=made["encounter"], **fields))
        copy = await server.join(again)
        assert sheet(copy, "wain")["rider"] is None
        assert [(sheet(copy, id)["behind"], sheet(copy, id)["radius"]) for id in aboard] == [
            ("wain", sheet(gm, "meg")["radius"])
        ] * 3


async def test_a_horse_that_bolts_out_of_sight_does_not_tell_the_enemy_where_to(server):
    scenario = stable(stray={"kind": "horse", "side": "crown", "at": [187, 55], "conditions": ["spooked"]})
    scenario["field"] |= {"light": "night"}
    made, _, ana, ben = await seated(server, scenario)
    assert "stray" in ben.state["combatants"]
    await ana.do("intent", actor="kay", maneuver="wait")
    await ben.do("intent", actor="hob", maneuver="wait")
    assert sheet(await server.join(made), "stray")["at"] == [157, 55]
    assert "stray" not in ben.state["combatants"]
    places = [place for event in ben.events if event["kind"] == "move" for place in event["path"]]
    assert all(x > 170 for x, _ in places)


async def test_a_fight_from_the_last_release_opens_with_full_wind(server):
    gm = await opened(server, pinned("yard"))
    mounts = [one for one in gm.state["combatants"].values() if one["kind"] != "person"]
    assert {(one["kind"], one["wind"]) for one in mounts} == {("warhorse", 4)}


async def test_a_player_lets_go_of_nothing_while_the_fight_is_paused(server):
    _, gm, ana, _ = await seated(server, stable())
    await gm.command("pause")
    assert await ana.refusal("command", command="let_go", combatant="kay", mount="spare") == "paused"
    await gm.command("let_go", combatant="kay", mount="spare")
    assert sheet(gm, "spare")["led_by"] is None
