"""A small cast for the Clash tests. Turns go in the order in which they are named."""

from tiltyard_rules.clash import Clash
from tiltyard_rules.testing import Fight

SKILLED = ["mounted_combat", "horsemanship"]
CAST = {
    # From the saddle, the knight's sword or lance is +8, or +10 against one on foot. The bay moves 28 m.
    "knight": {
        "side": "blue",
        "rides": "bay",
        "traits": {"agility": 1, "fighting": 6, "shooting": 2, "riding": 4, "encumbrance": 4, "weight": 90},
        "feats": SKILLED,
        "weapons": ["sword", "knight_lance", "training_lance", "short_bow", "long_bow"],
        "armor": "mail",
    },
    "bay": {"kind": "warhorse", "at": [10, 30]},
    # The guard's sword attacks and parries at +5.
    "guard": {
        "side": "red",
        "at": [12, 30],
        "traits": {"agility": 1, "fighting": 2},
        "weapons": ["sword"],
        "armor": "leather",
    },
    "raider": {
        "side": "red",
        "rides": "gray",
        "traits": {"fighting": 3, "riding": 1},
        "feats": SKILLED,
        "weapons": ["sword"],
        "armor": "leather",
    },
    "gray": {"kind": "horse", "at": [30, 30], "heading": 180},
    "page": {"side": "red", "at": [13, 32], "traits": {"fighting": 1}, "shield": True},
}
AT_SPEED = {"conditions": ["at_speed"]}


def scenario(names="knight guard", table=None, **changes):
    """`changes` are laid over each named sheet; its `traits` one by one. None takes a field or trait away."""
    combatants = {}
    for name in names.split():
        for id in filter(None, (name, CAST.get(name, {}).get("rides"))):
            sheet, change = CAST.get(id, {}), changes.get(id, {})
            combatants[id] = sheet | change | {"traits": sheet.get("traits", {}) | change.get("traits", {})}
    return {"ruleset": "clash", "order": names.split(), "combatants": combatants} | (table or {})


def fight(names="knight guard", table=None, **changes):
    return Fight(Clash(), scenario(names, table, **changes))


def charging(names="knight guard", table=None, **changes):
    """The bay is at speed, with the guard 20 m ahead."""
    changes["bay"] = AT_SPEED | changes.get("bay", {})
    changes["guard"] = {"at": [30, 30]} | changes.get("guard", {})
    return fight(names, table, **changes)


def house(**rules):
    return {"house_rules": rules}


def rolls(*lines):
    """Each line reads "attack knight +10 = 7", "fall knight +4@12 = 9" or "fall_damage knight 2d6 = 3 4"."""
    script = []
    for line in lines:
        what, faces = line.split(" = ")
        name, by, dice = what.split()
        dice = dice if "d" in dice else "1d20" + dice.removeprefix("+0")
        script.append((f"{name} {by} {dice}", [int(face) for face in faces.split()]))
    return script


def wounds(fight, id):
    return fight[id].damage["wounds"]


def offered(fight):
    return {ask.who.id: ask.options for ask in fight.asked}


def story(fight):
    return [event.text for event in fight.events]
