"""A camp at night, with tents, fires, a watch and sleepers, and two scouts who come at it from the west."""


def tent(x, y, opening):
    """Six meters by five, from its top left corner. It opens to the north or the south."""
    back, front = (y + 5, y) if opening == "north" else (y, y + 5)
    return [[x + 2, front], [x, front], [x, back], [x + 6, back], [x + 6, front], [x + 4, front]]


TENTS = [tent(31, 9, "south"), tent(42, 8, "south"), tent(32, 27, "north"), tent(44, 28, "north")]
WAGON = [[27, 17.5], [28.6, 17.2], [29.2, 20.4], [27.6, 20.7], [27, 17.5]]
GUARD = {"side": "Camp", "weapons": ["sword"], "orders": "auto"}
SCOUT = {"side": "Crown", "weapons": ["sword", "short_bow"], "traits": {"dexterity": 4, "melee": 3, "archery": 3}}


def camp(**field):
    cast = {
        "wren": {**SCOUT, "name": "Wren", "player": "Ana", "at": [13, 25], "dark_sight": 12},
        "isolde": {**SCOUT, "name": "Isolde", "player": "Ana", "at": [9, 17], "mount": {"kind": "horse"}},
        "sentry": {**GUARD, "name": "Sentry", "at": [24, 24], "heading": 250, "watch": "idle"},
        "hob": {**GUARD, "name": "Hob", "at": [39, 23], "heading": 290, "watch": "idle"},
        "patrol": {**GUARD, "name": "Patrol", "at": [27, 12], "heading": 300, "watch": "idle", "light": 6},
        "maud": {**GUARD, "name": "Maud", "at": [37, 17.5], "watch": "asleep"},
        "odo": {**GUARD, "name": "Odo", "at": [35, 25], "watch": "asleep"},
        "captain": {**GUARD, "name": "Captain", "at": [45, 10], "watch": "asleep"},
    }
    scenery = {
        "width": 60,
        "height": 40,
        "light": "night",
        "walls": [*TENTS, WAGON],
        "lights": [{"at": [39, 20], "radius": 13}, {"at": [25.5, 26], "radius": 6}, {"at": [52, 19], "radius": 7}],
        "areas": [
            {"label": "Alder wood", "ground": "woods", "points": [[0, 29], [12, 30], [21, 34], [24, 40], [0, 40]]},
            {"label": "Track", "points": [[0, 20], [26, 21], [60, 22], [60, 25], [26, 24], [0, 23]]},
        ],
    }
    return {"name": "The camp by the alders", "ruleset": "scarterra", "field": scenery | field} | {
        "combatants": cast,
        "order": list(cast),
    }
