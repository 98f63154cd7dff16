"""A small fight to test the table on. A bare client, the `wire`, watches what the server makes of it."""

YARD = {
    "name": "Yard",
    "ruleset": "scarterra",
    "order": ["aldric", "hob"],
    "combatants": {
        "aldric": {"name": "Aldric", "side": "crown", "player": "ana", "at": [20, 30], "weapons": ["sword"]},
        "hob": {"name": "Hob", "side": "outlaws", "at": [25, 32]},
    },
}


async def started(server, scenario=YARD):
    made = server.create(scenario)
    wire = await server.join(made)
    await wire.command("start")
    return made, wire


def yard(ruleset="scarterra", **changes):
    """The yard, with some combatants changed or added."""
    combatants = {id: YARD["combatants"].get(id, {}) | changes.get(id, {}) for id in {**YARD["combatants"], **changes}}
    order = [id for id, sheet in combatants.items() if "kind" not in sheet]
    return {**YARD, "ruleset": ruleset, "order": order, "combatants": combatants}


async def settle(wire, test):
    await wire.until(lambda _: test(wire.state))


async def happened(wire, kind):
    """The events of a kind that the server has stored."""
    return [event for event in (await wire.do("history", limit=1000))["events"] if event["kind"] == kind]
