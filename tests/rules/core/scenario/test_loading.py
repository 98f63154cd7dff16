"""Reading a scenario: forgiving of spelling, strict about meaning, and listing every mistake with its place."""

import math
import sys
import tomllib

import pytest
from msgspec.structs import replace

from tests.rules.bouts import SCARTERRA, scenario
from tiltyard_rules.core.basics.values import Limits
from tiltyard_rules.core.geometry.plane import bearing
from tiltyard_rules.core.scenario.loading import Settings, read_scenario
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes


def read(tables, limits=None):
    return read_scenario(tables, {"scarterra": SCARTERRA}, limits)


def mistakes(tables, limits=None):
    with pytest.raises(Mistakes) as caught:
        read(tables, limits)
    return list(caught.value.lines)


def test_a_scenario_needs_only_a_ruleset():
    settings, encounter = read({"ruleset": "scarterra"})
    assert (settings, encounter.field.width, encounter.field.height) == (Settings("Encounter", "server", 60), 100, 60)


def test_the_formats_version_may_be_given_or_left_out():
    _, given = read(scenario(edition=2))
    _, left_out = read(scenario())
    assert given.book.house_rules == left_out.book.house_rules
    assert given.combatants == left_out.combatants


def test_edition_1_is_refused_with_the_upgrade_step():
    assert mistakes(scenario(edition=1)) == [
        "edition: 1 is no longer played. Remove this line; for simpler riding, the changelog gives house rules"
    ]


@pytest.mark.parametrize(("edition", "shown"), [(3, "3"), (0, "0"), (1.5, "1.5"), ("two", "'two'"), (True, "true")])
def test_any_other_edition_is_told_what_it_may_be(edition, shown):
    assert mistakes(scenario(edition=edition)) == [f"edition: must be 2 or left out, not {shown}"]


def test_a_mount_has_its_riders_side_and_player_and_a_rider_its_mounts_place():
    _, encounter = read(scenario(dame={"player": "ana"}))
    assert (encounter["destrier"].side, encounter["destrier"].player, encounter["dame"].at) == ("blue", "ana", (20, 20))


def test_case_spaces_and_hyphens_read_like_the_clean_file():
    clean = """ruleset = "scarterra"
        order = ["sir_kay"]
        house_rules.lance_recoil = "dice"
        weapons.boar_spear.like = "short_spear"
        combatants.bay = { name = "Bay", kind = "warhorse", at = [5, 5] }
        [combatants.sir_kay]
        name = "Sir Kay"
        side = "the crown"
        player = "ana"
        rides = "bay"
        traits.ride = 3
        feats = ["horse_archer"]
        weapons = ["long_bow", "boar_spear"]
        armor = "full_plate"
    """
    typed = """Ruleset = " Scarterra"
        order = ["Sir Kay"]
        "House Rules".lance-recoil = "Dice"
        weapons."Boar Spear".Like = "short-spear"
        combatants.Bay = { Kind = "WARHORSE ", at = [5.0, 5] }
        [combatants." Sir Kay"]
        side = "The  Crown "
        player = "Ana"
        rides = "BAY"
        traits.Ride = 3.0
        feats = ["Horse Archer"]
        weapons = ["Long\u00a0Bow", " boar  spear"]
        armor = "ｆｕｌｌ plate"
    """
    (_, one), (_, other) = read(tomllib.loads(clean)), read(tomllib.loads(typed))
    assert (one.book.catalog, one.book.house_rules) == (other.book.catalog, other.book.house_rules)
    assert one == replace(other, book=one.book)


def test_every_mistake_is_listed_with_its_place_and_the_nearest_name():
    dame = {"traits": {"strenght": 3, "ride": 2.5}, "weapons": ["sword", "lanse"], "armor": "hevy", "sheild": True}
    tables = scenario(dame=dame, destrier={"kind": "war horse"}, pikeman={"at": [50]}, dice=3, house_rules={"runup": 2})
    assert mistakes(tables) == [
        "dice: unknown value 3; choose from server, table",
        "house_rules.runup: unknown house rule; did you mean 'run_up'?",
        "combatants.dame.sheild: unknown field; did you mean 'shield'?",
        "combatants.dame.traits.strenght: unknown trait; did you mean 'strength'?",
        "combatants.dame.traits.ride: must be a whole number from 0 to 30, not 2.5",
        "combatants.dame.weapons[1]: unknown weapon 'lanse'; did you mean 'lance'?",
        "combatants.dame.armor: unknown armor 'hevy'; did you mean 'heavy'?",
        "combatants.destrier.kind: unknown kind 'war horse'; did you mean 'warhorse'?",
        "combatants.pikeman.at: must be a place, [x, y] in meters, not a list",
    ]


@pytest.mark.parametrize(
    ("changes", "mistake"),
    [
        ({"ruleset": "scarterr"}, "ruleset: unknown ruleset 'scarterr'; did you mean 'scarterra'?"),
        ({"ruleset": None}, "ruleset: is missing"),
        ({"dame": {"traits": {"Wits": 1, "wits ": 2}}}, "combatants.dame.traits: 'Wits' and 'wits ' both mean 'wits'"),
        (
            {"dame": {"traits": {"wits": True}}},
            "combatants.dame.traits.wits: must be a whole number from 0 to 30, not true",
        ),
        ({"dame": {"weapons": "sword"}}, "combatants.dame.weapons: must be a list in [brackets], not 'sword'"),
        ({"dame": {"in_hand": "pike"}}, "combatants.dame.in_hand: unknown carried weapon 'pike'"),
        ({"dame": {"player": "GM"}}, "combatants.dame.player: 'gm' names another seat"),
        ({"dame": {"player": " "}}, "combatants.dame.player: must be some text"),
        ({"dame": {"control": 2}}, "combatants.dame.control: is only for a mount"),
        (
            {"dame": {"modifiers": [{"label": "Hex", "dice": 1}]}},
            "combatants.dame.modifiers[0].rolls: must list the rolls",
        ),
        (
            {"dame": {"rides": "destier"}},
            "combatants.dame.rides: dame cannot ride 'destier': there is none; did you mean",
        ),
        ({"dame": {"rides": "pikeman"}}, "combatants.dame.rides: dame cannot ride pikeman: pikeman is a person"),
        (
            {"pikeman": {"rides": "destrier"}},
            "combatants.pikeman.rides: pikeman cannot ride destrier: dame already does",
        ),
        (
            {"destrier": {"rides": "destrier"}},
            "combatants.destrier.rides: destrier cannot ride destrier: a mount rides",
        ),
        (
            {"destrier": {"damage": {"lethal": 10}}},
            "combatants.dame.rides: dame cannot ride destrier: destrier is prone",
        ),
        ({"destrier": {"side": "red"}}, "combatants.dame.side: dame rides destrier, which is on another side"),
        ({"dame": {"at": [5, 5]}}, "combatants.dame.at: dame rides destrier, which stands elsewhere"),
        ({"pikeman": {"at": None}}, "combatants.pikeman.at: is missing"),
        ({"pikeman": {"side": None}}, "combatants.pikeman.side: is missing"),
        ({"pikeman": {"at": [101, 5]}}, "combatants.pikeman.at: [101, 5] is off the field, which is 100 by 60 m"),
        ({"pikeman": {"at": [20.7, 20]}}, "combatants.pikeman.at: [20.7, 20] is on top of destrier"),
        ({"field": {"walls": [[[50, 0], [50, 25]]]}}, "combatants.pikeman.at: [50, 20] is less than 0.5 m from a wall"),
        ({"field": {"fences": [[[5, 5]]]}}, "field.fences[0]: needs at least 2 places"),
        ({"order": ["dame"]}, "order: leaves out pikeman"),
        ({"order": ["dame", "pikeman", "Dame"]}, "order[2]: names dame twice"),
        (
            {"weapons": {"a": {"like": "b"}, "b": {"like": "a"}}},
            "weapons.a.like: goes round in a loop: 'a' → 'b' → 'a'",
        ),
        ({"weapons": {"a": {"like": "a"}}}, "weapons.a.like: goes round in a loop"),
        ({"weapons": {"a": {"like": "sord"}}}, "weapons.a.like: unknown weapon 'sord'; did you mean 'sword'?"),
        ({"mounts": {"ox": {"attacks": ["sword"]}}}, "mounts.ox.attacks: must list some natural weapons"),
        ({"mounts": {"Person": {}}}, "mounts.person: 'person' is not a name for a mount"),
        ({"house_rules": {"slow_share": 0.6}}, "house_rules.slow_share: cannot be more than gallop_share"),
    ],
)
def test_one_mistake_gets_one_line(changes, mistake):
    (line,) = mistakes(scenario(**changes))
    assert line.startswith(mistake)


def test_two_ids_that_read_alike_are_named():
    tables = {
        "ruleset": "scarterra",
        "combatants": {name: {"side": "a", "at": [5, 5]} for name in ("Sir Kay", "sir_kay")},
    }
    assert mistakes(tables) == ["combatants: 'Sir Kay' and 'sir_kay' both mean 'sir_kay'; keep one"]


def test_an_entry_is_like_another_in_any_order_and_one_with_a_stock_name_is_like_that_one():
    weapons = {
        "glaive": {"like": "bill", "reach": 3},
        "bill": {"like": "spear", "harm": "bashing"},
        "spear": {"damage": 9},
    }
    glaive = read(scenario(weapons=weapons))[1].book.catalog["weapons"]["glaive"]
    assert [glaive[name] for name in ("reach", "harm", "damage", "pole")] == [3, "bashing", 9, True]


def test_a_new_mount_gives_its_traits_to_the_sheet():
    _, encounter = read(
        scenario(mounts={"elk": {"like": "mule", "brawl": 4}}, destrier={"kind": "elk", "traits": {"stamina": 7}})
    )
    assert [encounter["destrier"].traits[name] for name in ("strength", "brawl", "stamina")] == [4, 4, 7]


def crowd(count):
    return {"combatants": {f"c{n}": {"side": "a", "at": [n % 50 * 2, n // 50 * 2]} for n in range(count)}}


def two_crowds(count):
    return {"combatants": {f"c{n}": {"side": "ab"[n % 2], "at": [n % 30 * 3, n // 30 * 3]} for n in range(count)}}


def test_everyone_in_a_crowd_faces_the_nearest_enemy():
    _, encounter = read({"ruleset": "scarterra", **two_crowds(200)})
    for one in encounter.combatants.values():
        enemies = [other for other in encounter.combatants.values() if other.side != one.side]
        nearest = min(enemies, key=lambda other: (math.dist(one.at, other.at), other.id))
        assert one.heading == pytest.approx(bearing(one.at, nearest.at) % 360, abs=0.01)


def turned_crowd(count):
    return {"combatants": {id: sheet | {"heading": 0} for id, sheet in crowd(count)["combatants"].items()}}


def walls(count):
    return {
        "field": {
            "walls": [[[n / 100, 0], [n / 100, 1]] for n in range(count - 2)],
            "fences": [[[0, 5], [1, 5], [2, 6]]],
        }
    }


def chain(count):
    return {"weapons": {f"w{n}": {"like": f"w{n + 1}" if n + 1 < count else "sword"} for n in range(count)}}


@pytest.mark.parametrize(
    ("tables", "most"), [(crowd, 500), (walls, 2000), (chain, 1000), (lambda n: {"name": "é" * n}, 100)]
)
def test_a_limit_is_accepted_at_its_value_and_refused_past_it(tables, most):
    read({"ruleset": "scarterra", **tables(most)})
    with pytest.raises(Mistakes, match=f"has {most + 1} .*; the limit is {most}") as caught:
        read({"ruleset": "scarterra", **tables(most + 1)})
    assert caught.value.over_limit


def test_the_limits_are_settings():
    assert mistakes(scenario(), Limits(combatants=2)) == ["combatants: has 3 combatants; the limit is 2"]


def calls(tables):
    """How many functions reading it calls: a measure of cost that no clock disturbs."""
    events = []
    sys.setprofile(lambda frame, event, value: events.append(event))
    try:
        read({"ruleset": "scarterra", **tables})
    except Mistakes:
        pass
    finally:
        sys.setprofile(None)
    return len(events)


@pytest.mark.parametrize(
    "tables",
    [
        turned_crowd,
        crowd,
        two_crowds,
        walls,
        chain,
        lambda n: {"weapons": {f"w{k}": {"like": f"w{(k + 1) % n}"} for k in range(n)}},
        lambda n: {"house_rules": {f"rule{k}": 1 for k in range(n)}},
        lambda n: {"combatants": {f"c{k}": {"side": "a", "heading": 0} for k in range(n)}},
        lambda n: {"combatants": {f"c{k}": {"side": "a", "rides": "ghost", "heading": 0} for k in range(n)}},
    ],
    ids=["turned crowd", "crowd", "two crowds", "walls", "likes", "loop", "misspelled", "placeless", "mountless"],
)
def test_cost_is_linear_in_the_input(tables):
    assert calls(tables(240)) < 5 * calls(tables(60))  # a tree adds a logarithm


@pytest.mark.parametrize(
    ("sheet", "hint"),
    [
        ({"position": [1, 1]}, "did you mean 'at'?"),
        ({"mount": "pony"}, "did you mean 'rides'?"),
        ({"traits": {"dex": 3}}, "did you mean 'dexterity'?"),
        ({"dice": "table"}, "settings go above the first [heading]"),
        ({"rides": "warhorse"}, 'a sheet of its own with kind = "warhorse"'),
    ],
)
def test_a_newcomers_guess_gets_the_word_that_was_meant(sheet, hint):
    [line] = mistakes({"ruleset": "scarterra", "combatants": {"a": {"side": "a", "at": [5, 5], **sheet}}})
    assert line.endswith(hint)
