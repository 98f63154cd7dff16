"""On a small phone, what a plan risks is in view beside Confirm."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.screens import PHONE
from tests.e2e.yard import started, yard

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL = PHONE | {"viewport": {"width": 390, "height": 720}}
PIKE = yard(
    aldric={"rides": "steed", "traits": {"ride": 5, "melee": 4}, "weapons": ["lance", "sword"], "willpower": 3},
    steed={"name": "Oak", "kind": "warhorse", "at": [20, 30]},
    hob={"at": [50, 30], "heading": 180, "weapons": ["pike"], "conditions": ["ready"]},
)


async def uncovered(part):
    await expect(part).to_be_in_viewport(ratio=1)
    assert await part.evaluate(
        """part => {
            const {x, y, width, height} = part.getBoundingClientRect();
            return [y + 1, y + height - 1].every((top) => part.contains(document.elementFromPoint(x + width / 2, top)));
        }"""
    )


async def test_the_chance_the_risk_and_a_refusal_are_never_covered(visit, server):
    made, _ = await started(server, PIKE)
    ana = await visit(server.link(made, "ana"), SMALL)
    await ana.maneuver("Lance charge")
    await ana.region("Targets").get_by_role("button", name="Hob").click()
    for text in (r"\d+% to hit", r"Own risk: \d+% to go down", "No defense left after a gallop"):
        await uncovered(ana.page.locator(".gist p", has_text=re.compile(text)))
    await expect(ana.page.get_by_role("table", name="Odds")).to_contain_text("Out is incapacitated or killed.")

    await ana.pick("Maneuver", "Lance thrust (not this turn)")
    await uncovered(ana.page.locator(".gist .warning"))


async def test_the_news_is_in_view_when_a_turn_begins_and_after_a_plan_that_was_scrolled(visit, server):
    fight = yard(aldric={"orders": "auto"}, hob={"at": [21.5, 30], "weapons": ["sword"], "orders": "auto"})
    made, wire = await started(server, fight)
    ana = await visit(server.link(made, "ana"), SMALL | {"viewport": {"width": 390, "height": 480}})
    news = ana.page.get_by_role("list", name="Latest").get_by_role("listitem").first
    await ana.maneuver("Strike")
    await ana.region("Targets").get_by_role("button", name="Hob").tap()
    await ana.page.get_by_role("table", name="Odds").evaluate("odds => odds.scrollIntoView()")
    await ana.button("Confirm strike").tap()
    await expect(news).to_contain_text("Aldric")
    await uncovered(news)

    await wire.until(lambda _: wire.state["turn"]["actor"] == "hob")
    await wire.do("intent", actor="hob", maneuver="strike", target="aldric")
    await expect(ana.region("Suggestions").get_by_role("heading")).to_be_focused()
    await uncovered(news)


async def test_a_defense_is_chosen_without_scrolling(visit, server):
    aldric = {"shield": True, "willpower": 3, "traits": {"melee": 3, "dodge": 2}}
    made, wire = await started(server, yard(aldric=aldric, hob={"at": [21.5, 30], "weapons": ["sword"]}))
    await wire.command("skip")
    await wire.do("intent", actor="hob", maneuver="strike", target="aldric")
    ana = await visit(server.link(made, "ana"), SMALL)
    await uncovered(ana.prompt.get_by_role("heading"))
    for part in await ana.prompt.locator("button, input, [role=timer]").all():
        await uncovered(part)


async def test_the_log_names_the_defense_taken_when_time_is_up(visit, server):
    fight = yard(aldric={"traits": {"melee": 4, "dodge": 0}}, hob={"at": [21.5, 30], "weapons": ["sword"]})
    made, wire = await started(server, fight | {"prompt_seconds": 0.05})
    ana = await visit(server.link(made, "ana"))
    await wire.command("skip")
    await wire.do("intent", actor="hob", maneuver="strike", target="aldric")
    await ana.told("Time is up for Aldric, who takes the default: parry.")


async def test_a_flier_who_is_asked_for_a_target_sees_one(visit, server):
    aldric = {"rides": "steed", "weapons": ["sword"], "willpower": 3}
    made, _ = await started(server, yard(aldric=aldric, steed={"kind": "griffin", "at": [20, 30]}))
    ana = await visit(server.link(made, "ana"), SMALL)
    await ana.maneuver("Strike")
    await uncovered(ana.region("Targets").get_by_role("button", name="Hob"))


async def test_four_defenses_fit_with_their_names_whole(visit, server):
    armed = {"weapons": ["sword"], "shield": True}
    made, wire = await started(server, yard("clash", aldric=armed, hob=armed | {"at": [21.5, 30]}))
    await wire.command("skip")
    await wire.do("intent", actor="hob", maneuver="strike", target="aldric")
    ana = await visit(server.link(made, "ana"), SMALL)
    await expect(ana.prompt.get_by_role("button")).to_have_count(4)
    lines_of_the_name = """button => {
        const name = new Range();
        name.selectNode(button.firstChild);
        return name.getClientRects().length;
    }"""
    for button in await ana.prompt.get_by_role("button").all():
        await uncovered(button)
        assert await button.evaluate(lines_of_the_name) == 1
