"""A world goes on to its next fight."""

import pytest

from tests.e2e.foundry.scenes import ANA, PADDING, id_of, meadow, token, who

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_party_is_known_by_its_actors_and_keeps_its_wounds_and_seats(open_world, server):
    world = open_world(meadow())
    ana = await world.join(ANA)
    gm, table = await world.fighting("Aldric", "Ilya", "Fletch")
    first = await world.links()
    await table.command("edit", combatant=who("Aldric"), set={"damage": {"lethal": 2}})
    await gm.press("End")

    # Ana's knight gets another token, as he would in another scene.
    _, (_, again) = token("Again", 10, 2)
    again |= {"name": "Aldric", "actorId": f"actor{id_of('Aldric')}"}
    await world.write({"action": "create", "kind": "Token", "data": again})
    await gm.press("Next fight")
    await gm.row("Aldric").first.get_by_label("In the fight").uncheck()
    await gm.make_encounter()

    host = await server.host()
    listed = (await host.do("list"))["encounters"]
    assert [one["next"] for one in listed] == [None, listed[0]["encounter"]]
    links = await host.do("links", encounter=listed[0]["encounter"])
    assert links["tokens"]["players"] == first["tokens"]["players"]
    table = await server.join(links)
    assert (
        table.state["combatants"][who("Aldric")]["damage"]["lethal"] == 2
        and who("Again") not in table.state["combatants"]
    )
    await ana.says("The GM is setting up.")
    await table.command("edit", combatant=who("Aldric"), set={"rides": None, "at": [20, 10]})
    await ana.until("Again", f"(token) => token.y > {PADDING + 400}")
