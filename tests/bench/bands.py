"""Fights made up from a seed, with the starter library's sheets. Seeds below `UNSEEN` are for the fitting alone."""

from functools import lru_cache
from random import Random

from tiltyard_server.limits import Limits
from tiltyard_server.scenarios import Scenario

LIMITS = Limits()
RULESETS = ("scarterra", "clash")
SIDES = ("west", "east")
UNSEEN = 1_000_000
RIDERS = ("knight", "light_horse", "horse_archer")
FOOT = ("pikeman", "archer", "man_at_arms", "bandit", "levy")
GROUNDS = ("woods", "rough", "mud")


def encounter_of(ruleset, field, combatants, **more):
    tables = {"ruleset": ruleset, "edition": 2, "field": field, "combatants": combatants, **more}
    return Scenario("made", tables).game(LIMITS).encounter


def band(random, size):
    """With two riders or more, and as many on foot."""
    return [
        *random.choices(RIDERS, k=2),
        *random.choices(FOOT, k=2),
        *random.choices(RIDERS + FOOT, k=size - 4),
    ]


def box(x, y, width, height):
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]


@lru_cache(maxsize=8)
def mirrored(ruleset, seed):
    """Two like bands of six to eight, all fearless, at either end of a field that is the same from both."""
    random = Random(f"mirrored {seed}")
    width = random.randrange(100, 150, 10)
    height = random.randrange(70, 100, 10)

    def opposite(place):
        return [width - place[0], height - place[1]]

    field = {"width": width, "height": height, "areas": [], "fences": []}
    for number in range(random.randrange(3)):
        points = box(random.randrange(25, width // 2 - 10), random.randrange(height - 20), 12, 18)
        ground = random.choice(GROUNDS)
        for label, corners in ((f"W{number}", points), (f"E{number}", list(map(opposite, points)))):
            field["areas"].append({"label": label, "ground": ground, "points": corners})
    if random.random() < 0.3:
        fence = box(random.randrange(28, 40), random.randrange(height - 20), 0, 20)[1:3]
        field["fences"] = [fence, list(map(opposite, fence))]
    sheets = {}
    for number, name in enumerate(band(random, random.randint(6, 8))):
        at = [random.randrange(8, 22), height // 2 - 20 + 5 * number]
        for side, place, heading in (("west", at, 0), ("east", opposite(at), 180)):
            sheet = {"like": name, "side": side, "at": place, "heading": heading, "morale": "fearless"}
            sheets[f"{side}_{name}_{number}"] = sheet
    return encounter_of(ruleset, field, sheets)


def walled(ruleset, seed):
    """Two unlike bands of four, and between them a wall from edge to edge with doors in it, and some houses."""
    random = Random(f"walled {seed}")
    width, height = 90, 60
    x = random.randrange(40, 50)
    walls = [[[x, 0], [x, height]]]
    doors = []
    for y in random.sample(range(6, 54, 8), random.randint(1, 2)):
        doors.append({"points": [[x, y], [x, y + random.choice((1.2, 2.5, 4))]]})
    houses = [(left, top) for left in (20, 58) for top in (4, 24, 44) if random.random() < 0.5]
    for left, top in houses:
        corners = box(left, top, 10, 10)
        walls.append([*corners, corners[0]])
        door_at = random.choice((left, left + 10))
        doors.append({"points": [[door_at, top + 4], [door_at, top + 5.5]]})
    sheets = {}
    for side, across in zip(SIDES, (8, 82), strict=True):
        for number, name in enumerate(random.choices(RIDERS + FOOT, k=4)):
            at = [across, 15 + 10 * number]
            indoors = [house for house in houses if abs(house[0] - across) < 30]
            if name in FOOT and indoors and random.random() < 0.3:
                left, top = random.choice(indoors)
                at = [left + 2 + 2 * number, top + 2]
            sheets[f"{side}_{name}_{number}"] = {"like": name, "side": side, "at": at}
    return encounter_of(ruleset, {"width": width, "height": height, "walls": walls, "doors": doors}, sheets)


def knight_and_pikes(ruleset):
    """A lone knight, and three pikes that are set against him."""
    sheets = {"knight": {"like": "knight", "side": "knight", "at": [30, 45], "heading": 0}}
    for number in range(3):
        pike = {"like": "pikeman", "side": "pikes", "at": [75, 43 + 2 * number], "heading": 180}
        sheets[f"pike_{number}"] = pike | {"conditions": ["ready"]}
    return encounter_of(ruleset, {"width": 140, "height": 90}, sheets)
