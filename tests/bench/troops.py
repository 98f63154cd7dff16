"""Times a troop's turn and its preview, at several sizes. Run `python -m tests.bench.troops`."""

import random
import statistics
import time
from functools import partial

from tests.rules.bouts import Dice
from tiltyard_rules import api
from tiltyard_rules.core import Intent
from tiltyard_rules.values import Start
from tiltyard_server.gc_tuning import keep_pauses_short
from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import Scenario

RUNS = 5
SIZES = (10, 30, 100)
GATE = [[[100, 0], [100, 98]], [[100, 102], [100, 200]]]
AT_SPEED = {"scarterra": {}, "clash": {"mount": {"conditions": ["at_speed"]}}}


def battle(ruleset, size, like, foe_at, foe="pikeman", walls=(), **sheet):
    """A troop of so many at x = 104, facing 30 of the enemy, who stand ready."""
    ours = {"like": like, "side": "us", "count": size, "at": [104, 100], "heading": 180, "troop": {}, **sheet}
    theirs = {"like": foe, "side": "them", "count": 30, "at": [foe_at, 100], "conditions": ["ready"], "troop": {}}
    tables = {
        "ruleset": ruleset,
        "field": {"width": 200, "height": 200, "walls": list(walls)},
        "order": ["ours", "theirs"],
        "combatants": {"ours": ours, "theirs": theirs},
    }
    encounter = Scenario("battle", tables).game(Limits()).encounter
    return played(encounter, Start())


def turns(ruleset):
    """Each by its name: the field for a troop of some size, and the order."""
    field = partial(battle, ruleset)
    charge = "lance_charge" if ruleset == "scarterra" else "charge"
    return {
        "marches": (partial(field, like="pikeman", foe_at=20), Intent("ours", "move", path=((90, 100),))),
        "passes a gate": (partial(field, like="pikeman", foe_at=20, walls=GATE), Intent("ours", "move", to=(92, 100))),
        "forms a ring": (
            partial(field, like="pikeman", foe_at=20),
            Intent("ours", "ready", extra={"formation": "ring"}),
        ),
        "strikes": (partial(field, like="pikeman", foe_at=96), Intent("ours", "strike", "theirs")),
        "shoots": (partial(field, like="archer", foe_at=60), Intent("ours", "shoot", "theirs")),
        "charges": (partial(field, like="knight", foe_at=72, **AT_SPEED[ruleset]), Intent("ours", charge, "theirs")),
        "flees": (partial(field, like="pikeman", foe_at=90, conditions=["routed"]), Intent("ours", "withdraw")),
    }


def played(encounter, action, seed=0):
    return api.perform(encounter, action, Dice(random.Random(seed)), (), encounter).encounter


def previewed(encounter, intent):
    return api.odds(api.preview(encounter, intent, approach=True).planned, Limits().odds_steps)


def median_ms(work):
    times = []
    for run in range(RUNS):
        began = time.process_time()
        work(run)
        times.append(time.process_time() - began)
    return statistics.median(times) * 1000


def main():
    keep_pauses_short()
    sizes = "".join(f"{f'turn of {size}':>13}" for size in SIZES)
    print(f"{'Median CPU ms':26}{sizes}{'preview of 30':>15}{'margin':>8}")
    for ruleset in ("scarterra", "clash"):
        for name, (field, intent) in turns(ruleset).items():
            fields = {size: field(size) for size in SIZES}
            times = "".join(f"{median_ms(partial(played, one, intent)):13.0f}" for one in fields.values())
            preview = median_ms(lambda _, encounter=fields[30], intent=intent: previewed(encounter, intent))
            print(f"{ruleset:10}{name:16}{times}{preview:15.0f}{previewed(fields[30], intent).margin:8.0%}")


if __name__ == "__main__":
    main()
