from unittest.mock import ANY

from tests.harness import Wire
from tests.scenes import yard


async def test_only_the_key_opens_the_hosts_socket(server):
    made = await server.create(yard())
    wire = await Wire.open(server.port, "/ws", token=made["tokens"]["gm"])
    assert (wire.welcome["code"], await wire.close_code()) == ("unauthorized", 4401)


async def test_the_host_creates_lists_and_deletes(server):
    host = await server.host()
    made = await host.do("create", id="first", bundled="ford")
    assert await host.do("create", id="first", bundled="ford") == made == await host.do("links", encounter="ford")
    assert (await host.do("create", bundled="ford"))["encounter"] == "ford-2"
    assert (await host.do("create", scenario=yard()))["encounter"] == "the-yard"
    text = '\ufeffruleset = "Clash"\r\n'
    assert (await host.do("create", text=text, filename="Château Noir.TOML"))["encounter"] == "chateau-noir"
    assert await host.refusal("create", bundled="ford", encounter="ford") == "conflict"
    assert await host.refusal("create", bundled="ford", encounter="Not fit") == "illegal"
    assert await host.refusal("create", bundled="../../etc/passwd") == "illegal"
    gm = await server.join(made)
    await gm.command("edit", set={"name": "Renamed"})
    await gm.command("start")
    listing = await host.do("list")
    assert listing["encounters"][-1] == {
        "encounter": "ford",
        "name": "Renamed",
        "ruleset": "scarterra",
        "phase": "playing",
        "created": ANY,
        "next": None,
        "players": ["ana", "ben", "cleo", "dev"],
    }
    scarterra = ["hedgerows", "ford", "barrow", "chase", "escort", "eyrie", "raid", "tourney"]
    clash = ["causeway", "joust", "skirmish", "stubble", "tournament"]
    assert [one["scenario"] for one in listing["scenarios"]] == scarterra + clash
    await host.do("delete", encounter="ford")
    assert await gm.close_code() == 4404


async def test_the_host_reads_an_actor_or_says_why_not(server):
    host = await server.host()
    actor = {
        "name": "Mira",
        "type": "Mortal",
        "items": [],
        "system": {"attributes": {"strength": {"value": "4"}, "wits": {"value": 2}}},
    }
    actor["_stats"] = {"systemId": "worldofdarkness"}
    assert (await host.do("actor", actor=actor))["sheet"]["traits"]["strength"] == 4
    assert (
        await host.refusal("actor", actor={**actor, "system": {"hp": 3}, "_stats": {"systemId": "dnd5e"}}) == "illegal"
    )
    assert "game system" in host.why
    assert await host.refusal("actor", actor={"walls": []}) == "illegal" and "not a Foundry VTT actor" in host.why
