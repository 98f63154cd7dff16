"""An autopilot opens a door as a player does: in a step of its own, before its turn."""


async def test_it_opens_the_door_and_goes_through_on_the_same_turn(server):
    scenario = {
        "ruleset": "clash",
        "order": ["wat", "kay"],
        "field": {"walls": [[[30, 0], [30, 60]]], "doors": [{"points": [[30, 9], [30, 11]]}]},
        "combatants": {
            "wat": {"like": "levy", "name": "Wat", "side": "town", "at": [29, 10], "autopilot": True},
            "kay": {"like": "levy", "side": "crown", "at": [60, 10]},
        },
    }
    gm = await server.join(await server.create(scenario))
    await gm.command("start")
    await gm.until(lambda wire: wire.state["turn"]["actor"] == "kay")
    assert gm.state["field"]["doors"][0]["open"] and gm.state["combatants"]["wat"]["at"][0] > 31
    assert any("Wat opens a door." in frame for frame in gm.frames)
