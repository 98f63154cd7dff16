"""Which side someone from the library joins, and as what."""

import pytest

from tests.e2e.yard import settle, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")


def by_name(state):
    return {one["name"]: one for one in state["combatants"].values()}


async def test_only_a_foe_in_hiding_joins_a_side_that_is_all_hidden(visit, server):
    made = server.create(yard(hob={"hidden": True}))
    gm, wire = await visit(f"{server.url}/#{server.key}"), await server.join(made)
    await gm.region("Library").wait_for()
    await gm.page.goto(server.link(made))
    await gm.tab("Add")
    await gm.region("Library").get_by_role("button", name="Bandit").click()
    await gm.click_at((70, 30))
    await gm.tick("In hiding")
    await gm.click_at((70, 40))
    await settle(wire, lambda state: "Bandit 2" in by_name(state))
    added = [by_name(wire.state)[name] for name in ("Bandit", "Bandit 2")]
    assert [one["side"] for one in added] == ["foes", "outlaws"]
    assert [id for id in wire.state["combatants"] if "bandit" in id] == ["bandit"]  # a hidden one's id says nothing


async def test_a_starter_is_expendable_as_a_foe_and_not_as_a_players_own(visit, server):
    made = server.create(yard())
    gm, wire = await visit(f"{server.url}/#{server.key}"), await server.join(made)
    await gm.region("Library").wait_for()
    await gm.page.goto(server.link(made))
    await gm.tab("Add")
    await gm.region("Library").get_by_role("button", name="Bandit").click()
    await gm.click_at((70, 30))
    await gm.click("Party")
    await gm.fill("Players, one for each that you place", "Cai")
    await gm.click_at((70, 40))
    await settle(wire, lambda state: "cai" in state["combatants"])
    assert [wire.state["combatants"][id]["health"] for id in ("bandit", "cai")] == ["expendable", "full"]
