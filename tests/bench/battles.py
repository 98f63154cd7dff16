"""Whether lines stand and break as they should. Run `python -m tests.bench.battles`, or with `--help`."""

import argparse
import math
import os
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from typing import NamedTuple

from tests.bench.bands import LIMITS, RULESETS, encounter_of
from tests.rules.bouts import Dice
from tiltyard_rules.core import Intent
from tiltyard_rules.core.turns.actions import Start
from tiltyard_rules.core.turns.autoplay import Position, fight_out
from tiltyard_rules.core.turns.options import suggestions
from tiltyard_rules.core.turns.perform import perform
from tiltyard_server.gc_tuning import keep_pauses_short
from tiltyard_server.scenarios import bundled_scenario

BATTLES = {"scarterra": "barrow", "clash": "stubble"}
CHARGES = {"scarterra": "lance_charge", "clash": "charge"}
RUN_UPS = {"scarterra": 28, "clash": 20}  # meters
UNDER_WAY = {"scarterra": {"pace": "gallop"}, "clash": {"pace": "gallop", "conditions": ["at_speed"]}}
SET = {"scarterra": {"conditions": ["ready"]}, "clash": {"conditions": ["ready"], "ready_at_mount": True}}
VOLLEYS = {"scarterra": 8, "clash": 1}  # an arrow does far more in Clash
FIELD = {"width": 160, "height": 140}
KNIGHTS_BROKEN = {"side": "foot", "kind": "defeat", "who": "knights"}  # or the archers would fight on alone
LINE = (90, 70)  # the middle of its front, which faces west


class Fight(NamedTuple):
    """Against twelve set pikes."""

    archers: int
    bearing: float  # of the knights, from the line


AT_THE_PIKES = {
    "head_on": Fight(archers=0, bearing=180),
    "shot_head_on": Fight(archers=2, bearing=180),
    "shot_flank": Fight(archers=2, bearing=80),
}
FIGHTS = (*AT_THE_PIKES, "levies", "bundled")


class Result(NamedTuple):
    victor: str | None
    rounds: int
    routed: bool  # the foot
    out: int  # of them


@cache
def encounter(ruleset, name):
    if name == "bundled":
        return bundled_scenario(BATTLES[ruleset]).game(LIMITS).encounter
    if name == "levies":
        sheets = {
            "knights": {"like": "knight", "side": "riders", "count": 6, "at": [30, 70], "heading": 0, "troop": {}},
            "foot": foot("levy", 20, morale="timid"),
        }
        return encounter_of(ruleset, FIELD, sheets)
    archers, bearing = AT_THE_PIKES[name]
    sheets = {"knights": at_a_gallop(ruleset, bearing), "foot": foot("pikeman", 12, **SET[ruleset])}
    bows = [f"archer_{number}" for number in range(archers)]
    for number, id in enumerate(bows):
        sheets[id] = {"like": "horse_archer", "side": "riders", "at": [LINE[0] - 28, 58 - 4 * number], "heading": 0}
    return encounter_of(ruleset, FIELD, sheets, order=[*bows, "knights", "foot"], goals=[KNIGHTS_BROKEN])


def foot(like, count, **more):
    return {"like": like, "side": "foot", "count": count, "at": list(LINE), "heading": 180, "troop": {}, **more}


def at_a_gallop(ruleset, bearing):
    angle = math.radians(bearing)
    at = [LINE[0] + RUN_UPS[ruleset] * math.cos(angle), LINE[1] + RUN_UPS[ruleset] * math.sin(angle)]
    knights = {"like": "knight", "side": "riders", "count": 4, "troop": {}, "mount": UNDER_WAY[ruleset]}
    return knights | {"at": at, "heading": (bearing + 180) % 360}


def opening(ruleset, name, dice):
    """The archers' volleys, while all others stand as they are; and then the charge."""
    now = perform(encounter(ruleset, name), Start(), dice).encounter
    knights_turn = now.progress.turned(1, "knights", None)
    archers = [id for id in now.order if id.startswith("archer")]
    for id in archers * VOLLEYS[ruleset]:
        if now.progress.decided:
            break
        now = perform(now.at(knights_turn.turned(1, id, None)), Intent(id, "shoot", most_hurt(now)), dice).encounter
    if now.progress.decided:
        return now
    now = now.at(knights_turn)
    straight_in = Intent("knights", CHARGES[ruleset], "foot")
    suggested = (one for one in suggestions(now, now["knights"], LIMITS) if one.maneuver == CHARGES[ruleset])
    return perform(now, next(suggested, straight_in), dice).encounter


def most_hurt(now):
    return max((one for one in now.members("foot") if one.fighting), key=lambda one: sum(one.damage.values())).id


def fought(ruleset, name, seed):
    random = Random(seed)
    start = opening(ruleset, name, Dice(random)) if name in AT_THE_PIKES else encounter(ruleset, name)
    outcome = fight_out(Position(start), random.randrange, LIMITS)
    members = [one.id for one in start.members("foot")]
    out = len(outcome.out.intersection(members))
    return Result(outcome.victor, outcome.round, outcome.victor == "riders" and out < len(members), out)


def share(count, runs):
    return f"{count / runs:.0%} ± {196 * math.sqrt(count * (runs - count) / runs**3):.0f}"


def told(name, results):
    runs = len(results)
    victors = Counter(one.victor or "undecided" for one in results)
    parts = [f"{side} {share(count, runs)}" for side, count in sorted(victors.items())]
    parts.append(f"a median of {statistics.median(one.rounds for one in results):g} rounds")
    if name == "levies":
        parts.append(
            f"they run with under half put out {share(sum(one.routed and one.out < 10 for one in results), runs)}"
        )
        parts.append(f"a mean of {statistics.mean(one.out for one in results):.1f} put out")
    return "; ".join(parts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=300, help="fights of each kind")
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument("--rulesets", nargs="+", choices=RULESETS, default=RULESETS)
    parser.add_argument("--fights", nargs="+", choices=FIGHTS, default=FIGHTS)
    parser.add_argument("--seed", type=int, default=1000, help="the first; those below 1000 were used for tuning")
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.runs)
    with ProcessPoolExecutor(asked.cores, initializer=keep_pauses_short) as workers:
        for ruleset in asked.rulesets:
            for name in asked.fights:
                results = list(workers.map(partial(fought, ruleset, name), seeds))
                print(f"{ruleset}, {name}: {told(name, results)}", flush=True)


if __name__ == "__main__":
    main()
