import re

import attrs
import pytest

from tests.rules.clash.lists import fight, house, rolls, wounds
from tiltyard_rules.clash import Clash
from tiltyard_rules.clash.catalog import HouseRules
from tiltyard_rules.core import Illegal
from tiltyard_rules.core.state.house_rules import (
    FieldRules,
    HeightRules,
    HorseRules,
    RidingRules,
    SightRules,
    TournamentRules,
    TroopRules,
)


def figures(f, weapon):
    entry = f.encounter.book.catalog["weapons"][weapon]
    return [entry[name] for name in ("speed", "attack", "penetration", "defense")]


def test_the_chapters_own_figures():
    f = fight()
    catalog = f.encounter.book.catalog
    assert (figures(f, "knight_lance"), figures(f, "training_lance")) == ([-1, 3, 7, 0], [-1, 3, 0, 0])
    for lance in ("knight_lance", "training_lance"):
        assert [catalog["weapons"][lance][name] for name in ("reach", "strength", "price")] == [4, 5, "5 sp"]
    barding = [
        [catalog["armors"][armor][name] for name in ("ac", "barding_price", "barding_weight")]
        for armor in ("leather", "plate")
    ]
    assert barding == [[5, "10 gp", 20], [16, "100 gp", 80]]


@pytest.mark.parametrize("line", ["(-2) 4/9//1", "(−2)4/9//1", " ( – 2 ) +4 / 9 / / 1 ", "（-2）\u00a04/9//1"])
def test_a_weapon_can_be_typed_as_the_book_writes_it(line):
    assert figures(fight(table={"weapons": {"maul": {"line": line}}}), "maul") == [-2, 4, 9, 1]


def test_a_named_figure_wins_over_the_line_and_both_over_like():
    f = fight(table={"weapons": {"fine_lance": {"like": "knight_lance", "line": "(0) 4/8//0", "attack": 6}}})
    assert figures(f, "fine_lance") == [0, 6, 8, 0]
    assert f.encounter.book.catalog["weapons"]["fine_lance"]["first_strike"] is True


def test_a_scenarios_own_weapon_armor_and_mount_play():
    table = {
        "weapons": {"maul": {"line": "(-2) 4/9//1"}},
        "armors": {"scale": {"like": "leather", "ac": 8, "barding_penalty": 2}},
        "mounts": {"elk": {"like": "horse", "movement": 20, "strength": 14}},
    }
    f = fight("guard knight", table, guard={"weapons": ["maul"]}, bay={"kind": "elk", "armor": "scale"})
    f.do("guard", "strike", "bay", rolls=rolls("attack guard +6 = 14", "knockdown bay +14@10 = 1"))
    assert wounds(f, "bay") == 11
    assert Clash().paces(f.encounter, f["knight"])[-1].up_to == 22


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"table": house(charge_bonsu=5)},
            "house_rules.charge_bonsu: unknown house rule; did you mean 'charge_bonus'?",
        ),
        ({"table": house(fall_difficulty="hard")}, "house_rules.fall_difficulty: must be a whole number"),
        ({"table": house(mounted_archery="some")}, "house_rules.mounted_archery: unknown value 'some'"),
        ({"table": house(free_load=8)}, "house_rules.free_load: cannot be more than most_load, which is 7.5"),
        ({"table": house(least_impact=21)}, "house_rules.least_impact: cannot be more than most_impact"),
        (
            {"table": {"weapons": {"maul": {"line": "4/9/1"}}}},
            "weapons.maul: its line '4/9/1' should read (speed) attack",
        ),
        ({"table": {"weapons": {"maul": {"line": "(0) 400/9//1"}}}}, "weapons.maul: its line"),
        ({"table": {"weapons": {"maul": {"line": 4}}}}, "weapons.maul.line: must be some text"),
        ({"table": {"mounts": {"a": {"like": "b"}, "b": {"like": "a"}}}}, "mounts.a.like: goes round in a loop"),
        ({"knight": {"traits": {"riding": None}}}, "knight cannot ride bay without the riding trait"),
        ({"knight": {"traits": {"weight": 241}}}, "bay can bear 240 kg, and knight comes to 241 kg. [capacity]"),
        (
            {"bay": {"kind": "horse", "armor": "plate"}},
            "bay can bear 150 kg, and knight with 80 kg of barding comes to 170 kg",
        ),
        (
            {"bay": {"armor": "mail"}},
            "bay, ridden by knight, cannot wear mail: the barding that exists is leather, plate.",
        ),
    ],
)
def test_a_mistake_is_named_with_its_place_and_cause(changes, message):
    with pytest.raises(Illegal, match=re.escape(message)):
        fight(**changes)


def test_a_refusal_to_mount_does_not_quote_an_enemys_horse():
    f = fight(
        "guard knight",
        knight={"rides": None, "at": [5, 5]},
        bay={"side": "blue"},
        guard={"traits": {"riding": 0, "weight": 300}},
    )
    with pytest.raises(Illegal, match=r"^guard cannot ride bay\.$"):
        f.do("guard", "mount", "bay")


def test_every_house_rule_is_read_and_begins_with_its_slug_and_mark():
    rules = Clash.almanac.house_rules
    kinds = (HouseRules, FieldRules, RidingRules, SightRules, TroopRules, HeightRules, HorseRules, TournamentRules)
    assert set(rules) == {name for kind in kinds for name in attrs.fields_dict(kind)}
    own = rules.keys() - attrs.fields_dict(FieldRules)
    assert [name for name in own if not re.match(r"\[[a-z-]+, [SR]\] ", rules[name].about)] == []
