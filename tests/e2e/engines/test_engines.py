"""The table beyond Chromium on loopback: in Firefox and WebKit, from an origin that is not secure, and too old."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.engines.drivers import Firefox, WebKit
from tests.e2e.engines.tab import Tab
from tests.e2e.screens import LAN_NAME, PHONE
from tests.e2e.yard import started, yard
from tests.test_manual import page

pytestmark = pytest.mark.asyncio(loop_scope="session")

TILT = yard(
    aldric={
        "rides": "bay",
        "weapons": ["lance"],
        "traits": {"strength": 3, "dexterity": 3, "stamina": 3, "ride": 3, "melee": 3},
    },
    bay={"kind": "warhorse", "at": [20, 30], "heading": 0},
    hob={"at": [50, 30], "health": "expendable", "conditions": ["unaware"]},
) | {"dice": "table"}
ROLLS = {"attack": "9 9 2 2 2 2", "damage": "8 8 8 8 8 8 2 2 2 2", "recoil": "2 2 2 2 2 2", "saddle": "8 8 8 8 8 8"}


@pytest.mark.parametrize("engine", [Firefox, WebKit])
async def test_a_charge_wins_a_fight(engine, server, tmp_path):
    async with engine.launched(tmp_path) as driver:
        made, _ = await started(server, TILT)
        tab = Tab(driver)
        await tab.open(server.link(made, "ana"))
        assert await tab.ask("() => isSecureContext") == (engine.host != LAN_NAME)
        await tab.sees("Lance charge")
        await tab.click(selector='[data-token="hob"]')
        await tab.sees("% to hit")
        await tab.click("Confirm lance charge")
        for roll, faces in ROLLS.items():
            await tab.sees(f"Aldric rolls {roll}:")
            await tab.enter("Faces", faces)
        await tab.sees("Victory for crown.")
        assert await tab.faults() == []

        await tab.open(f"{server.url}/#{server.key}")
        await tab.sees("Your encounters")
        assert await tab.faults() == []

        await tab.open(server.link(server.create("hedgerows")))
        for name in ("Sheet", "Add", "Field", "Players", "Rules"):
            await tab.click(name, '[role="tab"]')
            await tab.until(
                "(id) => document.querySelector(`[aria-labelledby=${id}]`)?.childElementCount", f"tab-{name.lower()}"
            )
        assert await tab.faults() == []


async def test_a_friend_on_the_network_wins_one_in_chromium(visit, server):
    made, _ = await started(server, TILT)
    ana = await visit(server.link(made, "ana").replace("127.0.0.1", LAN_NAME), PHONE)
    assert not await ana.page.evaluate("isSecureContext")
    await ana.maneuver("Lance charge")
    await ana.token("hob").tap()
    await ana.click("Confirm lance charge")
    for roll, faces in ROLLS.items():
        await ana.roll(f"Aldric rolls {roll}", faces)
    await expect(ana.panel).to_contain_text("Victory for crown.")


@pytest.mark.parametrize("path", ["/", "/e/ford"])
async def test_an_old_browser_is_told_the_versions_that_the_manual_gives(visit, server, path):
    old = await visit(f"{server.url}/", PHONE)
    await old.page.add_init_script("delete Array.prototype.toSorted")
    await old.page.goto(server.url + path, wait_until="commit")  # it stops loading
    versions = re.search(r"Chrome or Edge \d+.*? or later", page("hosting"))[0]
    await expect(old.page.get_by_role("alert")).to_contain_text(
        f"too old for the table. Open the same link in {versions}"
    )
    assert await old.page.locator("script[type=module]").count() == 0
