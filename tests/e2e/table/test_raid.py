"""The bundled night raid, by a player on a phone."""

import tomllib
from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import settle, started

pytestmark = pytest.mark.asyncio(loop_scope="session")


def raid():
    tables = tomllib.loads((files("tiltyard_rules.scarterra") / "scenarios" / "raid.toml").read_text("utf-8"))
    people = [id for id, sheet in tables["combatants"].items() if "kind" not in sheet]
    return tables | {"order": sorted(people, key=lambda id: id != "bram")}


async def test_a_raider_tries_a_torch_and_then_creeps_in_as_suggested(server, visit):
    made, wire = await started(server, raid())
    dev = await visit(server.link(made, "dev"), PHONE)
    await dev.click("Light torch")
    await settle(wire, lambda state: state["combatants"]["bram"]["light"] == 6)
    await expect(dev.button("Douse torch")).to_be_visible()
    best = dev.region("Suggestions").get_by_role("button").first
    await expect(best).to_contain_text("Wait")
    await dev.click("Douse torch")
    await expect(dev.button("Light torch")).to_be_visible()
    await expect(dev.token("hob")).to_be_attached()
    await expect(dev.token("garth")).to_have_count(0)

    await expect(best).to_contain_text("Creeps up on Hob")
    await best.click()
    await dev.enter(dev.button("Confirm move"))
    await settle(wire, lambda state: state["turn"]["actor"] == "temur")
    assert wire.state["combatants"]["bram_mount"]["pace"] == "slow"
    assert wire.state["combatants"]["hob"]["watch"] == "idle"
