"""Mistakes that lose fights, or that a table would laugh at."""

import math

import pytest

from tests.bench.bands import UNSEEN, mirrored
from tests.rules.clash.seeded import SeededTable
from tests.rules.core.tactics.skirmishes import BOTH, best, end_of, played, skirmish
from tiltyard_rules.core import Intent
from tiltyard_rules.core.geometry.plane import ahead
from tiltyard_rules.core.tactics.outlook import Outlook
from tiltyard_rules.core.turns.perform import perform

pytestmark = pytest.mark.parametrize("ruleset", BOTH)


def test_an_archer_shoots_the_bowman_before_the_levy_who_could_do_no_harm(ruleset):
    fight = skirmish(
        ruleset, a=("archer", [20, 40]), a2=("knight", [20, 50]), z=("levy", [65, 36]), z2=("archer", [65, 44])
    )
    assert (best(fight).maneuver, best(fight).target) == ("shoot", "z2")


def test_a_horse_archer_shoots_a_footman_whom_it_could_ride_down(ruleset):
    fight = skirmish(ruleset, a=("horse_archer", [30, 40], {"heading": 0}), z=("archer", [50, 40]))
    assert best(fight).maneuver == "shoot"


def test_riders_do_not_wait_for_each_other_to_go_in(ruleset):
    riders = {f"a{number}": ("light_horse", [40, 30 + 6 * number]) for number in range(3)}
    foot = {f"z{number}": ("bandit", [65, 30 + 6 * number]) for number in range(3)}
    turns = [intent for intent, _ in played(skirmish(ruleset, **riders, **foot), rounds=2, idle="z")]
    assert turns
    assert "wait" not in [intent.maneuver for intent in turns]


def test_knights_against_foot_need_under_two_moves_for_each_attack(ruleset):
    knights = {f"a{number}": ("knight", [30, 34 + 4 * number]) for number in range(4)}
    pikes = {f"z{number}": ("pikeman", [80, 37 + 2 * number]) for number in range(4)}
    swords = {f"zs{number}": ("bandit", [85, 38 + 2 * number], {"weapons": ["sword"]}) for number in range(3)}
    turns = [intent for intent, _ in played(skirmish(ruleset, **knights, **pikes, **swords), rounds=12)]
    theirs = [intent for intent in turns if intent.actor in knights]
    attacks = [intent for intent in theirs if intent.target or intent.extra.get("trample")]
    assert len(attacks) > len(theirs) / 3


def test_the_benchmarks_bands_are_alike_from_either_end(ruleset):
    for seed in range(UNSEEN, UNSEEN + 5):
        fight = mirrored(ruleset, seed)
        for id in [id for id in fight.combatants if id.startswith("west")]:
            west = fight[id]
            east = fight[id.replace("west", "east")]
            assert east.at == (fight.field.width - west.at[0], fight.field.height - west.at[1])
            assert (east.heading - west.heading) % 360 == 180
            assert (east.traits, east.weapons, east.armor) == (west.traits, west.weapons, west.armor)


def test_a_rider_who_is_set_upon_by_pikes_does_not_sit_still(ruleset):
    pikes = {"z": ("pikeman", [57, 40]), "z2": ("pikeman", [56, 44]), "z3": ("pikeman", [56, 36])}
    fight = skirmish(ruleset, a=("knight", [50, 40], {"heading": 180}), **pikes)
    turn = best(fight)
    assert turn.target or math.dist(end_of(fight, turn), (57, 40)) > 11


def test_the_least_dangerous_enemy_is_still_worth_a_blow(ruleset):
    cast = {"a": ("man_at_arms", [50, 40]), "z": ("levy", [52, 40]), "z2": ("knight", [135, 75])}
    turn = best(skirmish(ruleset, **cast))
    assert (turn.maneuver, turn.target) == ("strike", "z")


def test_two_lancers_do_not_wheel_about_each_other_for_long(ruleset):
    fight = skirmish(ruleset, a=("knight", [40, 40]), z=("knight", [80, 40], {"heading": 180}))
    assert any(intent.target for intent, _ in played(fight, rounds=3))


@pytest.mark.parametrize(("morale", "stays"), [("steady", False), ("fearless", True)])
def test_the_last_of_a_beaten_side_gives_up_unhurt(ruleset, morale, stays):
    fallen = {f"a{number}": ("bandit", [60, 30 + number], {"conditions": ["dead"]}) for number in (2, 4)}
    enemies = {f"z{number}": ("man_at_arms", [80, 34 + 3 * number]) for number in range(3)}
    fight = skirmish(ruleset, a=("bandit", [50, 40], {"morale": morale}), **fallen, **enemies)
    assert best(fight).reason.startswith("The day is lost") != stays


def test_one_who_was_outnumbered_from_the_start_fights(ruleset):
    enemies = {f"z{number}": ("man_at_arms", [80, 34 + 3 * number]) for number in range(3)}
    assert best(skirmish(ruleset, a=("bandit", [50, 40]), **enemies)).maneuver == "shoot"


def test_a_players_character_does_not_give_up_while_a_friend_fights_on(ruleset):
    fallen = {f"a{number}": ("levy", [60, 30 + number], {"conditions": ["dead"]}) for number in (2, 4)}
    enemies = {f"z{number}": ("man_at_arms", [80, 34 + 3 * number]) for number in range(5)}

    def reason(**more):
        return best(skirmish(ruleset, a=("bandit", [50, 40], more), a5=("levy", [50, 50]), **fallen, **enemies)).reason

    assert reason().startswith("The day is lost")
    assert not reason(player="ana").startswith("The day is lost")


def test_a_guard_keeps_up_with_its_ward_under_arrows(ruleset):
    guard = ("knight", [20, 40], {"task": {"kind": "guard", "who": "a2"}})
    archers = {f"z{number}": ("archer", [110, 30 + 10 * number]) for number in range(3)}
    fight = skirmish(ruleset, a=guard, a2=("levy", [44, 40]), **archers)
    assert math.dist(end_of(fight, best(fight)), (44, 40)) < 5


def test_a_troop_that_must_be_defeated_is_shot_at_before_the_bowman_beside_it(ruleset):
    levy = ("levy", [70, 30], {"count": 4, "troop": {"name": "The levy"}})
    cast = {"a": ("archer", [30, 40]), "a2": ("knight", [30, 50]), "z": levy, "z2": ("archer", [70, 50])}

    def target(*goals):
        fight = skirmish(ruleset, goals=goals, **cast)
        return fight[best(fight).target]

    assert target().id == "z2"
    assert target({"side": "a", "kind": "defeat", "who": "z"}).troop == "z"


def test_a_spearman_holds_his_blow_for_one_who_can_only_run_up_to_him(ruleset):
    distance, running = {"scarterra": (24, {"defenses": 0}), "clash": (16, {})}[ruleset]
    fight = skirmish(ruleset, a=("pikeman", [50, 40]), z=("levy", [50 + distance, 40], running))
    assert (best(fight).maneuver, best(fight).target) == ("ready", "z")


def test_only_a_gallop_away_from_an_enemy_leaves_it_behind(ruleset):
    def leaves_behind(heading, pace):
        rider = {"heading": heading, "mount": {"kind": "horse", "pace": pace}}
        fight = skirmish(ruleset, a=("light_horse", [60, 40], rider), z=("levy", [45, 40]))
        return Outlook(fight, fight["a"], fight.ruleset.style).ways.has_left_behind((45, 40))

    assert leaves_behind(0, "gallop")
    assert not leaves_behind(90, "gallop")
    assert not leaves_behind(0, "trot")


def test_the_one_who_must_be_defeated_is_shot_before_the_archer_beside_him(ruleset):
    foot = {"z": ("levy", [65, 36]), "z2": ("archer", [65, 44]), "z3": ("pikeman", [66, 40])}
    goal = {"side": "a", "kind": "defeat", "who": "z3"}
    assert best(skirmish(ruleset, goals=[goal], a=("archer", [20, 40]), **foot)).target == "z3"


def press(like, radius, *bearings):
    """Friends who stand round an enemy at (50, 40)."""
    return {f"a{bearing}": (like, ahead((50, 40), bearing, radius)) for bearing in bearings}


def test_a_swordsman_steps_round_the_friends_who_stand_between_him_and_his_man(ruleset):
    friends = press("levy", 2, 110, 145, 180, 215, 250)
    turn = best(skirmish(ruleset, a=("man_at_arms", [46.8, 40]), z=("levy", [50, 40]), **friends))
    assert (turn.maneuver, turn.target) == ("strike", "z")


def test_he_runs_round_a_press_of_horses_that_a_step_would_not_clear(ruleset):
    friends = press("light_horse", 2.2, 70, 125, 180, 235, 290)
    fight = skirmish(ruleset, a=("man_at_arms", [46.2, 40]), z=("pikeman", [50, 40]), **friends)
    assert fight.gap(fight["a"], fight["z"], end_of(fight, best(fight))) <= 1


def test_a_rider_waits_for_no_opening_behind_a_horse_that_bars_his_charge(ruleset):
    cast = {"a": ("light_horse", [20, 40], {"heading": 0}), "a2": ("archer", [20, 60]), "z": ("pikeman", [50, 40])}
    fight = skirmish(ruleset, **cast, z2=("wagon", [22.7, 40]))
    assert best(fight).path


def test_a_horse_archer_does_not_sit_under_a_pike_for_the_sake_of_a_better_shot(ruleset):
    foot = {"z": ("pikeman", [36, 40]), "z2": ("man_at_arms", [34, 43]), "z3": ("archer", [110, 40])}
    fight = skirmish(ruleset, a=("horse_archer", [30, 40], {"heading": 90}), a2=("archer", [38, 36]), **foot)
    turn = best(fight)
    assert turn.maneuver == "shoot"
    assert math.dist(end_of(fight, turn), fight["z"].at) > 12


def test_a_pikeman_does_not_leave_a_friend_in_a_melee_to_run_after_a_wounded_archer_far_off(ruleset):
    archer = ("archer", [10, 40], {"damage": {"lethal" if ruleset == "scarterra" else "wounds": 3}})
    friends = {"a2": ("archer", [115, 35]), "a3": ("man_at_arms", [72, 38])}
    fight = skirmish(ruleset, a=("pikeman", [70, 40]), z=("man_at_arms", [72, 40]), z2=archer, **friends)
    assert best(fight).target == "z"


def test_a_name_that_begins_with_the_is_written_small_inside_a_sentence(ruleset):
    troll = ("man_at_arms", [54, 40], {"name": "The troll"})
    fight = skirmish(ruleset, a=("pikeman", [50, 40], {"name": "The Red Knight"}), z=troll)
    struck = perform(fight, Intent("a", "strike", "z"), SeededTable(0, advised=True))
    assert struck.events[0].text == "The Red Knight strikes at the troll with the pike."
    far = skirmish(ruleset, a=("pikeman", [10, 40]), z=troll)
    assert "the troll" in best(far).reason
