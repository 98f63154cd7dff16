"""A scenario's `[tournament]`, the lists, and the GM's edits before the start."""

import math
from itertools import combinations

import pytest

from tests.rules.tourneys import Herald, knight, lists, loaded, ridden_out, started
from tiltyard_rules import api
from tiltyard_rules.core import Illegal, Limits
from tiltyard_rules.values import Addition, Patches, Removal, Reset, Saved, Settings

MANY = [f"k{number}" for number in range(32)]
SETTINGS = Settings("The lists")


def prepared(encounter, change):
    return api.settle(encounter, api.edit(encounter, change, "setup", Limits()).encounter, "setup").encounter


@pytest.mark.parametrize(
    ("scenario", "why"),
    [
        (lists("clash", "a"), "tournament.entrants: needs at least two entrants, each on a mount, and has 1"),
        (lists("clash", entrants=[]), "needs at least two entrants"),
        (lists("clash", entrants=["a", "b", " A "]), r"tournament.entrants\[2\]: names a twice"),
        (lists("clash", entrants=["a", "z"]), "unknown combatant 'z'"),
        (lists("clash", entrants=["a", "b_mount"]), "B's warhorse is a mount; enter its rider."),
        (lists("clash", entrants="a"), "must be a list"),
        (lists("clash", [*MANY, "z"]), "has 33 riders; the limit is 32"),
        (lists("clash", changes="combatants.b.mount = false", entrants=["a", "b"]), "B has no mount."),
        (lists("scarterra", changes="combatants.b.traits.ride = 2"), "A lance needs Ride 3; B has 2."),
        (lists("clash", changes="combatants.b.mount = { kind = 'chariot' }"), "B's chariot is a carriage"),
        (lists("clash", changes="combatants.b.hidden = true"), "B is hidden"),
        (lists("clash", changes="combatants.b.troop = 'band'\ntroops.band.at = [9, 9]"), "B is one of a troop"),
        (lists("clash", changes="field = { width = 30, height = 20 }"), "field: The field is too small for the lists"),
        (lists("clash", MANY, "field = { width = 40, height = 12 }"), "beside the lists it has room for 0 to wait"),
        (lists("clash", changes="field.fog = true"), "cannot have fog"),
        (lists("clash", passes=0), "tournament.passes: must be a whole number from 1 to 9"),
        (lists("clash", rest="yes"), "tournament.rest: must be true or false"),
        (lists("clash", pases=2), "did you mean 'passes'"),
        (lists("clash", lance="pole"), "unknown weapon 'pole'"),
        ({**lists("clash"), "tournament": 3}, "tournament: must be a table"),
    ],
)
def test_a_mistake_is_named(scenario, why):
    with pytest.raises(Illegal, match=why):
        loaded(scenario)


def test_the_riders_are_at_their_ends_and_no_one_else_is_near_the_lists_or_on_top_of_another():
    herald = "combatants.herald = { side = 'court', at = [50, 31] }\ncombatants.page = { side = 'court', at = [5, 5] }"
    encounter = loaded(lists("scarterra", MANY, herald))
    assert encounter.field.fences == (((32, 30), (68, 30)),)
    assert [(encounter[id].at, encounter[id].heading) for id in ("k0", "k31")] == [((32, 31.5), 0), ((68, 28.5), 180)]
    people = [one for one in encounter.combatants.values() if not one.is_mount]
    assert [one.id for one in people if abs(one.at[1] - 30) < 4] == ["k0", "k31"]
    assert min(math.dist(one.at, other.at) for one, other in combinations(people, 2)) > 2
    assert encounter["page"].at == (5, 5)


def test_a_fence_that_is_there_serves_as_the_tilt_and_a_wall_is_kept_clear_of():
    fenced = loaded(lists("clash", changes="field.fences = [[[10, 12], [90, 12]]]"))
    assert (len(fenced.field.fences), fenced["a"].at) == (1, (32, 13.5))
    walled = loaded(lists("clash", changes="field.walls = [[[50, 25], [50, 60]]]"))
    assert abs(walled["a"].at[0] - 50) > 1 and abs(walled["b"].at[0] - 50) > 1
    assert not walled.field.walled(walled["a"].at, walled["b"].at)


def test_it_prints_as_it_reads_and_begins_again_with_nothing_ridden():
    encounter = loaded(lists("scarterra", "abc", entrants=["c", "a"], passes=5, rest=True))
    tables = api.printed(SETTINGS, encounter)
    assert tables["tournament"] == {"entrants": ["c", "a"], "passes": 5, "rest": True}
    assert loaded(tables).tournament == encounter.tournament

    over = ridden_out(started(tables), Herald(0))
    assert api.edit(over, Reset(), "setup", Limits()).encounter.tournament == encounter.tournament
    assert loaded(api.printed(SETTINGS, over)).tournament == encounter.tournament


def test_before_the_start_riders_enter_and_leave_as_they_come_and_go():
    newcomer = Saved({**knight("clash"), "side": "c", "at": [5, 5]}, {})
    encounter = prepared(loaded(lists("clash")), Addition("c", newcomer, keep=False))
    assert encounter.tournament.entrants == ("a", "b", "c")
    encounter = prepared(encounter, Removal(["a"]))
    assert [bout.riders for bout in encounter.tournament.bouts] == [("b", "c")]

    for change, why in [
        (Removal(["b"]), "fewer than two entrants"),
        (Removal(["b_mount"]), "B has no mount. Take B off the tournament's entrants first."),
        (Patches({"b": {"hidden": True}}), "B cannot be hidden"),
    ]:
        with pytest.raises(Illegal, match=why):
            prepared(encounter, change)


def test_once_it_has_begun_its_settings_can_change_but_not_its_entrants():
    encounter = started(lists("clash", "abc"))
    _, edited = api.edit_table(SETTINGS, encounter, {"tournament": {"passes": 1, "watch": True}}, Limits())
    assert (edited.tournament.passes, edited.tournament.bouts) == (1, encounter.tournament.bouts)
    with pytest.raises(Illegal, match="cannot change once it has begun"):
        api.edit_table(SETTINGS, encounter, {"tournament": {"entrants": ["a", "b"]}}, Limits())


def test_it_can_turn_into_an_ordinary_fight():
    encounter = started(lists("clash", "abc"))
    _, brawl = api.edit_table(SETTINGS, encounter, {"tournament": None}, Limits())
    assert api.options(api.settle(encounter, brawl, "playing").encounter, "b", Limits(), with_reach=False)[
        "suggestions"
    ]
    assert "charge" in api.maneuvers_in(brawl)


def test_no_mount_tires_or_takes_fright_in_the_lists():
    dread = "combatants.b.fearsome = true\ncombatants.a.mount.kind = 'horse'\nhouse_rules.fear_range = 100"
    before = started(lists("scarterra", changes=f"{dread}\ncombatants.spare = {{ kind = 'horse', side = 'a' }}"))
    after = ridden_out(before, Herald(0))
    assert [(after[id].spooked, after[id].wind) for id in ("a_mount", "spare")] == [(False, before["spare"].wind)] * 2
    assert after["spare"].at == before["spare"].at


def with_a_crag(points):
    crag = {"label": "Crag", "points": points, "height": 5, "slope": 0}
    return {**lists("clash"), "field": {"width": 50, "height": 30, "areas": [crag]}}


@pytest.mark.parametrize("crag", [[[20, 12], [30, 12], [30, 18], [20, 18]], [[0, 15], [50, 15], [50, 17], [0, 17]]])
def test_the_lists_are_laid_clear_of_a_cliff(crag):
    encounter = loaded(with_a_crag(crag))
    (_, y) = encounter.tournament.lists.start
    lane = encounter.tournament.lists.lane
    assert [encounter.field.elevation((25, y + aside)) for aside in (-lane, 0, lane)] == [0, 0, 0]


def test_a_field_that_a_cliff_cuts_in_two_has_no_room_for_them():
    with pytest.raises(Illegal, match="clear of walls, fences and cliffs"):
        loaded(with_a_crag([[25, 0], [50, 0], [50, 30], [25, 30]]))
