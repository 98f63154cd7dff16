"""What the log and the recap say of a troop."""

from tests.server.game.test_troops import WATCH, seated


async def test_the_log_speaks_of_a_troop_as_its_name_asks_and_the_recap_counts_its_members(server):
    gm, _ = await seated(server, watch={"name": "The pikes", "task": {"kind": "hold"}})
    await gm.command("task", combatant="watch", task=None)
    assert "The pikes no longer have a task." in [one["text"] for one in gm.events]
    fates = {"pike_1": "dead", "pike_2": "incapacitated"}
    await gm.command("batch", edit={id: {"conditions": [fate]} for id, fate in fates.items()})
    await gm.command("end")
    assert {"label": "Fallen", "text": "2 of the pikes (1 dead)"} in gm.events[-1]["recap"]


async def test_a_quarry_with_a_plural_name_escapes_in_the_plural(server):
    gm, _ = await seated(
        server, watch={"name": "The pikes"}, goals=[{"side": "crown", "kind": "defeat", "who": "watch"}]
    )
    await gm.command("batch", edit={id: {"conditions": ["withdrawn"]} for id in WATCH})
    assert "A goal has failed: The pikes have escaped." in [one["text"] for one in gm.events]


async def test_within_a_sentence_its_article_is_small_and_a_plural_takes_a_bare_apostrophe(server):
    gm, _ = await seated(server, watch={"name": "The pikes"})
    await gm.command("skip")
    await gm.command("skip")
    await gm.command("troop", troop="watch", remove=["pike_4"])
    await gm.command("troop", troop="watch", disband=True)
    assert {
        "The GM skips the pikes' turn.",
        "The GM takes Pike 4 out of the pikes.",
        "The GM disbands the pikes.",
    } <= {one["text"] for one in gm.events}
