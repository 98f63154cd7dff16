"""Hills, with the dame's warhorse: 48 m a turn, so a gallop from 24, and a stretch of 10."""

import pytest

from tests.rules.bouts import bout, rolls
from tests.rules.clash import lists
from tests.rules.core.riding.test_gaits import refused, riding
from tiltyard_rules.api import options, preview
from tiltyard_rules.core import Illegal, Intent
from tiltyard_rules.core.basics.values import Limits
from tiltyard_rules.core.geometry.spread import touches
from tiltyard_rules.core.maneuvers.planning import plan
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.turns.perform import perform


def box(left, right, top=0, bottom=60):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def hills(*areas, **more):
    return {"areas": [{"label": "Barrow", **area} for area in areas], **more}


def barrow(left=50, right=100, **figures):
    """By default 4 m high, and rising from 20 m before its top."""
    return hills({"points": box(left, right), "height": 4, **figures})


def looked_at(fight, *intent, **fields):
    return preview(fight.encounter, Intent(*intent, **fields), approach=False).outline


@pytest.mark.parametrize(
    ("place", "height"),
    [((70, 30), 4), ((60, 30), 4), ((50, 30), 2), ((40, 30), 0), ((57, 16), 3), ((85, 30), 6), ((81, 30), 4.8)],
)
def test_the_ground_falls_evenly_from_the_nearest_edge_and_the_highest_hill_counts(place, height):
    field = hills({"points": box(60, 80, 20, 40), "height": 4}, {"points": box(85, 90), "height": 6, "slope": 20})
    assert riding(field=field).encounter.field.elevation(place) == pytest.approx(height)


def test_each_meter_climbed_uses_two_more_and_going_down_gives_nothing_back():
    fight = riding(field=barrow(40, 41, height=2))
    over = looked_at(fight, "dame", "move", path=((60, 20),))
    assert (over["length"], over["cost"], over["climb"], over["descent"]) == (40, 44, 2, 2)
    why = refused(fight, "move", path=[(65, 20)])
    assert "is 45 m and uses 49 m, with a climb of 2 m" in why.problem
    assert (why.rule, why.details["at"]) == ("climb", (64, 20))


def test_the_climb_is_added_to_the_cost_of_a_ground():
    field = hills({"points": box(30, 40), "height": 2}, {"points": box(25, 35), "ground": "mud"})
    assert looked_at(riding(field=field), "dame", "move", path=((32, 20),))["cost"] == 12 + 7 + 4


@pytest.mark.parametrize("slope", [0, 3.9])
@pytest.mark.parametrize(("start", "end", "way"), [(20, 35, "up"), (35, 20, "down")])
def test_ground_steeper_than_one_in_one_stops_a_path_either_way(slope, start, end, way):
    fight = riding(field=barrow(30, slope=slope), destrier={"at": [start, 20]})
    why = refused(fight, "move", path=[(end, 20)])
    assert why.rule == "climb" and f"Barrow is too steep there for Destrier to get {way}" in why.problem


def test_one_in_one_can_be_climbed_and_a_brink_can_be_ridden_along():
    fight = riding(field=barrow(30, slope=4))
    fight.do("dame", "move", path=[(31, 20)])
    brink = riding(field=barrow(20, slope=0))
    brink.do("dame", "move", path=[(20, 30)])
    assert (fight["dame"].at, brink["dame"].at) == ((31, 20), (20, 30))


def test_someone_who_was_put_on_steep_ground_can_only_come_down():
    fight = riding(field=barrow(21, slope=2))
    assert refused(fight, "move", path=[(25, 20)]).rule == "climb"
    fight.do("dame", "move", path=[(15, 20)])


def test_a_flier_crosses_a_cliff_and_pays_only_for_what_it_rises_above_the_plain():
    flier = {"kind": "griffin", "altitude": 4}
    up = riding(field=barrow(30, slope=0), destrier=flier, dame={"traits": {"ride": 5}})
    assert looked_at(up, "dame", "move", path=((40, 20),))["cost"] == 24
    off = riding(field=barrow(0, 20), destrier=flier, dame={"traits": {"ride": 5}})
    assert looked_at(off, "dame", "move", path=((40, 20),), altitudes=(8,))["cost"] == 20


def test_a_gallop_pulls_up_short_of_a_brink():
    fight = riding("gallop", field=barrow(0, 23, slope=0))
    fight.do("dame", "wait", rolls=rolls("footing dame 7@6: 1"))
    assert fight["dame"].at == (23, 20)


def test_a_thrown_rider_does_not_land_over_a_cliff():
    field = hills({"points": box(0, 60, 0, 20.5), "height": 9, "slope": 0})
    fight = riding(field=field)
    fight.do("dame", "dismount")
    assert fight.encounter.field.elevation(fight["dame"].at) == 9


@pytest.mark.parametrize(
    ("slope", "start", "end", "marks"),
    [(11, 20, 50, [(30, 20)]), (12, 20, 50, []), (11, 20, 43, []), (11, 50, 20, [])],
)
def test_a_gallop_down_ground_steeper_than_one_in_three_needs_footing(slope, start, end, marks):
    fight = riding(field=barrow(0, 30, slope=slope), destrier={"at": [start, 20]})
    met = plan(fight.encounter, Intent("dame", "move", path=((end, 20),))).plan.marks
    assert [(mark.kind, mark.at) for mark in met] == [("footing", at) for at in marks]


def test_a_way_goes_round_a_crag_and_up_a_ramp():
    crag = {"points": box(30, 36, 18, 22), "height": 5, "slope": 1}
    fight = riding(field=hills(crag))
    assert looked_at(fight, "dame", "move", to=(45, 20))["climb"] == 0
    with pytest.raises(Illegal, match=r"no way to .* too steep"):
        looked_at(fight, "dame", "move", to=(33, 20))
    plateau = {"points": box(26, 60), "height": 2, "slope": 0}
    ramp = {"points": box(25, 28, 29, 31), "height": 2, "slope": 4}
    way = looked_at(riding(field=hills(plateau, ramp)), "dame", "move", to=(32, 28))
    assert way["climb"] == 2 and max(y for _, y in way["path"]) >= 29


@pytest.mark.parametrize(
    ("field", "weapon", "dice", "why"),
    [
        (barrow(0, 30), "sword", 10, "+1 downhill"),
        (barrow(0, 30, height=1.9, slope=20), "sword", 9, "+2 at a gallop"),
        (barrow(55), "sword", 7, "+3 sword)"),
        (barrow(0, 30), "lance", 11, "+1 downhill"),
        (barrow(55), "lance", 8, "-2 uphill"),
    ],
)
def test_a_charge_gains_a_die_downhill_and_counts_as_a_trot_uphill(field, weapon, dice, why):
    fight = bout(field=field)
    script = ["attack dame 7@6: 1", f"damage dame {dice}@6: 0"]
    if weapon == "lance":
        script += ["knockdown pikeman 5@6: 1", "saddle dame 6@2: 2"]
    fight.do("dame", "lance_charge" if weapon == "lance" else "charge", "pikeman", weapon=weapon, rolls=rolls(*script))
    assert why in next(event.text for event in fight.events if event.fields.get("roll") == "damage")


@pytest.mark.parametrize(("field", "dice"), [({}, 9), (barrow(55), 7)])
def test_a_pike_gains_nothing_from_a_gallop_that_comes_uphill(field, dice):
    fight = bout(field=field, pikeman={"conditions": ["ready"], "heading": 180})
    script = rolls("attack pikeman 5@6: 1", f"damage pikeman {dice}@6: 0", "attack dame 7@6: 0")
    fight.do("dame", "charge", "pikeman", weapon="sword", rolls=script)


@pytest.mark.parametrize(("field", "more"), [(barrow(0, 15), (5, 0)), (barrow(35), (-5, -5))])
def test_in_clash_a_charge_gains_five_downhill_and_both_blows_have_half_its_bonus_uphill(field, more):
    def wounds(field):
        hardy = {"traits": {"life": 200}}
        fight = lists.charging(table={"field": field}, knight=hardy, guard=hardy)
        after = perform(fight.encounter, Intent("knight", "charge", "guard"), Countering()).encounter
        return [after[id].damage["wounds"] for id in ("guard", "knight")]

    assert tuple(hilly - flat for hilly, flat in zip(wounds(field), wounds({}), strict=True)) == more


class Countering:
    """A table that rolls nothing but 20s, and counters."""

    def faces(self, roll):
        return [roll.sides] * roll.count

    def choice(self, ask):
        return "counter"


@pytest.mark.parametrize(("height", "difficulty", "bonus"), [(3, 5, 2), (2.9, 6, 0)])
def test_a_shot_from_three_meters_above_is_easier(height, difficulty, bonus):
    field = barrow(0, 20, height=height)
    fight = bout(field=field)
    fight.do("dame", "shoot", "pikeman", weapon="long_bow", rolls=rolls(f"attack dame 5@{difficulty}: 0"))

    def added(field):
        fight = lists.fight(table={"field": field}, guard={"at": [40, 30]})
        return looked_at(fight, "knight", "shoot", "guard", "short_bow")["rolls"][0]["bonus"]

    assert added(barrow(0, 10, height=height)) - added({}) == bonus


RIDGE = barrow(34, 36, height=2.4, slope=5)
AFOOT = {"rides": None, "at": [20, 20]}


def test_a_crest_stops_a_shot_that_a_rider_could_make_over_it():
    assert looked_at(bout(field=RIDGE), "dame", "shoot", "pikeman", "long_bow")["rolls"]
    why = refused(bout(("dame", "pikeman"), field=RIDGE, dame=AFOOT), "shoot", "pikeman", weapon="long_bow")
    assert str(why) == "The crest of Barrow stands between Dame and Pikeman. [crest]"


def test_a_held_bow_waits_until_the_mover_is_over_the_crest():
    archer = {"weapons": ["short_bow"], "conditions": ["ready"], "heading": 180}
    fight = bout(("dame", "pikeman"), field=RIDGE, dame=AFOOT, pikeman=archer)
    assert not looked_at(fight, "dame", "move", path=((29, 20),))["marks"]
    [shot] = looked_at(fight, "dame", "move", path=((35, 20),))["marks"]
    assert shot["at"][0] == pytest.approx(30.1, abs=0.1)


def test_in_fog_a_crest_hides_those_on_foot_from_each_other_and_not_a_rider():
    field = RIDGE | {"fog": True}
    for fight, seen in ((bout(field=field), True), (bout(("dame", "pikeman"), field=field, dame=AFOOT), False)):
        assert fight.encounter.sees(fight["dame"], fight["pikeman"]) is seen
        assert fight.encounter.sees(fight["pikeman"], fight["dame"]) is seen


def test_the_ground_that_a_crest_hides_is_shaded():
    fight = bout(("dame", "pikeman"), field=RIDGE, dame=AFOOT)
    hidden = options(fight.encounter, "dame", Limits(), with_reach=True)["dead_ground"]
    shaded = [x for x in (10, 30, 38, 42, 50, 99) if any(touches(polygon, (x, 21), 0) for polygon in hidden)]
    assert shaded == [42, 50, 99]


def test_a_sword_does_not_reach_the_top_of_a_cliff_but_reaches_as_far_as_ever_on_a_slope():
    cliff = bout(field=barrow(22, height=10, slope=0), pikeman={"at": [22, 20]})
    assert refused(cliff, "strike", "pikeman", weapon="sword").rule == "footprint"
    below = bout(field=barrow(50, height=10, slope=0))
    assert refused(below, "charge", "pikeman", weapon="sword").rule == "climb"
    slope = bout(field=barrow(25, height=10, slope=10), pikeman={"at": [22.5, 20]})
    slope.do("dame", "strike", "pikeman", weapon="sword", rolls=rolls("attack dame 7@6: 0"))


@pytest.mark.parametrize(
    ("figures", "mistake"),
    [
        ({"height": -1}, r"areas\[0\].height: must be a number from 0 to 1000, not -1"),
        ({"slope": -5}, r"areas\[0\].slope: must be a number from 0 to 10000, not -5"),
        ({"height": "tall"}, "height: must be a number"),
        ({"height": float("nan")}, "height: must be a number"),
        ({"height": 0, "slope": 5}, "slope: is only for a hill; give the area a height"),
        ({"points": [[1, 1], [2, 2], [3, 3]]}, "enclose nothing"),
        ({"points": [[1, 1], [1, 1], [1, 1]]}, "enclose nothing"),
        ({"points": []}, "needs at least 3 places"),
        ({"rounds": 0}, "rounds: must be a whole number from 1"),
    ],
)
def test_a_hill_that_cannot_be_is_refused(figures, mistake):
    with pytest.raises(Mistakes, match=mistake):
        bout(field=barrow(**figures))
