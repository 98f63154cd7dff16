"""A troop notices as one, and is noticed as one."""

import pytest

from tests.rules.core.troops.musters import field, members, order
from tiltyard_rules.api import odds, preview
from tiltyard_rules.core import Intent

ASLEEP = {"watch": "asleep"}


def notice_rolls(fight):
    return [one.fields["for"] for one in fight.events if one.fields.get("roll") == "notice"]


def test_a_sleeping_troop_rolls_once_and_wakes_together():
    chances = field(pike=ASLEEP).odds("knight", "move", path=((40, 30),)).combatants
    assert [chances[f"pike_{number}"]["alerted"] for number in range(1, 6)] == pytest.approx([0.6021] * 5)
    outcomes = set()
    for seed in range(6):
        fight = field(pike=ASLEEP)
        order(fight, "knight", "move", path=[(40, 30)], seed=seed)
        assert len(notice_rolls(fight)) == 1
        [watch] = {one.watch for one in members(fight)}
        assert [one.kind for one in fight.events].count("alarm") == (1 if watch == "alert" else 0)
        outcomes.add(watch)
    assert outcomes == {"alert", "asleep"}


def test_a_sentry_rolls_once_for_a_whole_troop():
    for seed in range(4):
        fight = field(first="watch", knight={"watch": "idle", "heading": 180, "at": [30, 30]})
        shown = preview(fight.encounter, Intent("watch", "move", path=((38, 30),)), approach=False)
        order(fight, "watch", "move", path=[(38, 30)], seed=seed)
        assert notice_rolls(fight) == ["knight"]
    assert (shown.outline["noise"]["path"], [one["by"] for one in shown.outline["notices"]]) == (10, ["knight"])
    estimate = odds(shown.planned, 20_000)
    assert estimate.combatants["knight"]["alerted"] == pytest.approx(0.8005, abs=estimate.margin)
