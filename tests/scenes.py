"""Small scenarios for the server's tests."""

LANCE = {"actor": "knight", "maneuver": "lance_charge", "target": "pike"}


def yard(**changes):
    """Ana's knight faces Ben's pikeman across 30 m, and the GM's archer lies hidden on Ben's side."""
    return {
        "name": "The yard",
        "ruleset": "scarterra",
        "prompt_seconds": 0,
        "order": ["knight", "pike", "zzlurker"],
        "combatants": {
            "knight": {
                "name": "Sir Kay",
                "side": "crown",
                "player": "ana",
                "rides": "steed",
                "traits": {"strength": 3, "dexterity": 3, "stamina": 3, "ride": 3, "melee": 4},
                "weapons": ["lance", "sword"],
                "armor": "heavy",
            },
            "steed": {"kind": "warhorse", "at": [10, 30]},
            "pike": {"side": "rebels", "player": "ben", "at": [40, 30], "traits": {"melee": 2}, "weapons": ["pike"]},
            "zzlurker": {
                "name": "Zzlurker",
                "side": "rebels",
                "at": [25.17, 30],
                "hidden": True,
                "traits": {"archery": 3},
                "weapons": ["short_bow"],
            },
        },
        **changes,
    }
