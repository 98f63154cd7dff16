"""Worlds to play in. A space is 100 pixels, and the map lies 3 spaces in from the padded canvas's corner."""

GM, ANA, BORIS = "gmUser0000000001", "anaUser000000002", "borisUser0000003"
SCENE = "meadowScene00001"
PADDING = 300

KNIGHT = {
    "type": "Mortal",
    "_stats": {"systemId": "worldofdarkness"},
    "system": {
        "attributes": {name: {"value": 3} for name in ("strength", "dexterity", "stamina", "wits")},
        "abilities": {"ride": {"value": 3}, "melee": {"value": "3"}, "etiquette": {"value": 2}},
    },
    "items": [
        {
            "name": "Lance",
            "type": "Melee Weapon",
            "system": {"attack": {"ability": "melee"}, "damage": {"attribute": "strength", "bonus": 2}},
        }
    ],
}


def id_of(name):
    """A token's id, as Foundry makes them: 16 letters and digits of either case."""
    return "".join(filter(str.isalnum, name)).ljust(16, "X")[:16]


def who(name):
    """Its combatant's id."""
    return id_of(name).lower()


def token(name, column, row, *, size=1, owner=None, actor=None, **fields):
    id = fields.pop("id", id_of(name))
    data = {"_id": id, "parent": SCENE, "name": name, "actorId": f"actor{id}", "width": size, "height": size}
    data |= {"x": PADDING + column * 100, "y": PADDING + row * 100, "elevation": 0, "rotation": 0, "sort": 0}
    return [
        ("Actor", {"_id": f"actor{id}", "name": name, "owner": owner, **(actor or {"type": "npc", "system": {}})}),
        ("Token", {**data, "hidden": False, "disposition": -1, **fields}),
    ]


def wall(id, start, end, **fields):
    ends = [PADDING + spaces * 100 for spaces in (*start, *end)]
    return [("Wall", {"_id": id, "parent": SCENE, "c": ends, "move": 20, "sight": 20, "door": 0, "ds": 0, **fields})]


def scene(*things, distance=5, units="ft", players=("Ana", "Борис")):
    """A map of 30 by 16 spaces."""
    size = {
        "width": 3600,
        "height": 2200,
        "sceneX": PADDING,
        "sceneY": PADDING,
        "sceneWidth": 3000,
        "sceneHeight": 1600,
    }
    grid = {"size": 100, "distance": distance, "units": units, "isGridless": False}
    names = zip((GM, ANA, BORIS), ("Gamemaster", *players), strict=True)
    return [
        *(("User", {"_id": id, "name": name, "isGM": id == GM, "active": False}) for id, name in names),
        ("Scene", {"_id": SCENE, "name": "The meadow", "navName": "", "grid": grid, "dimensions": size}),
        *(document for thing in things for document in thing),
    ]


def meadow():
    """Ana's knight lies under his horse, as he would if the GM had placed him first."""
    return scene(
        token("Aldric", 2, 6, owner=ANA, actor=KNIGHT),
        token("Warhorse", 2, 6, size=2, owner=ANA),
        token("Ilya", 20, 6, owner=BORIS, actor=KNIGHT),
        token("Fletch", 26, 12, hidden=True),
        wall("hedge", (8, 10), (8, 16)),
    )
