"""When a fight ends, its wounds go back to the actors' sheets."""

import pytest
from playwright.async_api import expect

from tests.e2e.foundry.scenes import ANA, KNIGHT, id_of, scene, token, who

pytestmark = pytest.mark.asyncio(loop_scope="session")
LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")


def mortal(willpower=5, **damage):
    """The older sheet, on which numbers may be strings."""
    health = {
        "damage": {"bashing": 0, "lethal": 0, "aggravated": 0, **damage},
        **{level: {"total": 1} for level in LEVELS},
    }
    pools = {"willpower": {"permanent": 6, "temporary": str(willpower)}}
    return {**KNIGHT, "system": {**KNIGHT["system"], "health": health, "advantages": pools}}


def newer(willpower):
    pool = {
        "_id": "will",
        "type": "Advantage",
        "name": "Volonté",
        "system": {"id": "willpower", "temporary": willpower},
    }
    return {"type": "PC", "system": {**mortal()["system"], "advantages": {}}, "items": [pool]}


async def damage_of(tab, name):
    return await tab.on_token(name, "({actor}) => Object.values(actor.system.health.damage)")


async def test_the_gm_sees_what_will_change_and_it_is_written_once(open_world):
    riding = [
        token("Ann", 2, 6, actor=mortal(aggravated=1), owner=ANA),
        token("Horse", 2, 6, size=2, actor=mortal(lethal=1)),
    ]
    foes = [
        token(name, 20, row, actor=actor)
        for name, row, actor in (("Bob", 2, newer(4)), ("Cal", 6, mortal()), ("Dan", 9, mortal()))
    ]
    world = open_world(scene(*riding, *foes))
    ana = await world.join(ANA)
    gm, table = await world.fighting("Ann", "Bob", "Cal", "Dan")
    await table.command("edit", combatant=who("Ann"), set={"damage": {"bashing": 1, "lethal": 3}, "willpower": 3})
    await table.command("edit", combatant=who("Bob"), set={"damage": {"bashing": 3, "lethal": 6}, "willpower": 0})
    await table.command("edit", combatant=who("Cal"), set={"damage": {"lethal": 2}})
    await gm.end()
    await expect(gm.wounds.locator("tbody td")).to_have_text(
        ["0 → 1", "0 → 2", "5 → 3", "0 → 1", "0 → 6", "4 → 0", "0", "0 → 2", "5"]
    )
    await expect(gm.wounds.locator("small")).to_have_text(
        ["Its 1 aggravated stays.", "Its 7 health levels have no room for 2 more.", ""]
    )
    assert (await damage_of(gm, "Ann"), await ana.wounds.count()) == ([0, 0, 1], 0)

    await gm.wounds.get_by_label("Cal").get_by_role("checkbox").uncheck()
    await gm.press("Write to the sheets")
    await gm.is_told("Written to the sheets of Ann, Bob.")
    sheets = [await damage_of(gm, name) for name in ("Ann", "Horse", "Bob", "Cal")]
    assert sheets == [[1, 2, 1], [0, 1, 0], [1, 6, 0], [0, 0, 0]]
    assert await gm.on_token("Ann", "({actor}) => actor.system.advantages.willpower") == {
        "permanent": 6,
        "temporary": 3,
    }
    assert await gm.on_token("Bob", "({actor}) => actor.items[0].system.temporary") == 0

    # What is left can still be written, even once the scene is released.
    await gm.press("Write back wounds")
    await gm.press("Release the scene")
    await expect(gm.panel).to_have_count(0)
    await gm.wounds.get_by_role("checkbox").check()
    await gm.press("Write to the sheets")
    await expect(gm.wounds).to_have_count(0)
    assert (await damage_of(gm, "Cal"), await damage_of(gm, "Ann")) == ([0, 2, 0], [1, 2, 1])


async def test_a_shared_sheet_is_not_ticked_a_refusal_is_told_and_an_undo_withdraws_the_offer(open_world):
    twins = [token("Bob", 20, 2, actor=mortal()), token("Twin", 20, 6, actorId=f"actor{id_of('Bob')}")]
    gm, table = await open_world(scene(token("Ann", 2, 6, actor=mortal()), *twins)).fighting("Ann", "Bob", "Twin")
    for name in ("Ann", "Twin"):
        await table.command("edit", combatant=who(name), set={"damage": {"lethal": 2}})
    await gm.end()
    await expect(gm.wounds.get_by_role("row", name="Twin")).to_contain_text("Shares its sheet with another token.")
    await expect(gm.wounds.get_by_role("checkbox", name="Twin")).not_to_be_checked()
    await gm.page.evaluate("Hooks.on('preUpdateActor', () => false)")
    await gm.press("Write to the sheets")
    await expect(gm.wounds.get_by_role("alert")).to_have_text("Ann’s sheet did not take the change.")
    await gm.press("Undo")
    await expect(gm.wounds).to_have_count(0)
