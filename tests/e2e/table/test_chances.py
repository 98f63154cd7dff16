"""A tournament's chances, as everyone is shown them."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.yard import started
from tests.rules.tourneys import lists

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_they_follow_the_gms_edit_of_a_rider(server, visit):
    made, wire = await started(server, lists("clash", "ab"))
    await wire.command("edit", set={"tournament": {"chances": True}})
    watcher = await visit(server.link(made, "spectator"))
    favorite = watcher.region("Chances").get_by_role("listitem").first
    await expect(favorite).to_have_text(re.compile(r" 5\d%$"), timeout=60_000)

    await wire.command(
        "edit", combatant="b", set={"traits": dict.fromkeys(wire.state["combatants"]["b"]["traits"], 10)}
    )
    await expect(favorite).to_have_text(re.compile(r"^b ([89]\d|100)%$", re.IGNORECASE), timeout=60_000)
