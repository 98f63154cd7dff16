"""Whether skill and judgment decide a chase on equal horses. Run `python -m tests.bench.chase`.

A rider of Ride 2 is 40 m ahead on an open road, moves first, and gets away by reaching its end. The tactics play both.
"""

from attrs import evolve

from tests.bench.bands import encounter_of
from tests.bench.nearest import by_weights, fought
from tests.bench.tactics import RUNS, shares
from tiltyard_rules.core.tactics.choosing import WEIGHTS

ROAD = 1000  # meters
LEAD = 40


def chase():
    end = {"label": "End", "points": [[ROAD - 20, 0], [ROAD, 0], [ROAD, 40], [ROAD - 20, 40]]}

    def rider(side, x, ride):
        mount = {"kind": "horse", "pace": "gallop"}
        sheet = {"like": "light_horse", "traits": {"ride": ride}, "mount": mount, "morale": "fearless"}
        return sheet | {"side": side, "at": [x, 20], "heading": 0}

    return encounter_of(
        "scarterra",
        {"width": ROAD, "height": 40, "areas": [end]},
        {"quarry": rider("quarry", 10 + LEAD, 2), "hunter": rider("hunter", 10, 5)},
        goals=[{"side": "quarry", "kind": "reach", "who": "quarry", "area": "End"}],
        order=["quarry", "hunter"],
    )


def always_spurring(encounter, actor):
    """On every turn that the horse has wind for."""
    for intent in by_weights({**WEIGHTS, "wind_spent": 0, "mount_blown": 0})(encounter, actor):
        yield evolve(intent, extra={**intent.extra, "spur": True})
        yield intent


def never_spurring(encounter, actor):
    return (intent for intent in by_weights()(encounter, actor) if "spur" not in intent.extra)


HUNTERS = {"husbands the horse": by_weights(), "spurs from the first": always_spurring, "never spurs": never_spurring}


def ending(encounter, hunter, seed):
    victor = fought(encounter, {"quarry": by_weights(), "hunter": hunter}, seed).progress.victor
    return {"hunter": "caught", "quarry": "got away"}.get(victor, "undecided")


if __name__ == "__main__":
    start = chase()
    for name, hunter in HUNTERS.items():
        print(f"Ride 5 who {name}: {shares(ending(start, hunter, seed) for seed in range(RUNS))}")
