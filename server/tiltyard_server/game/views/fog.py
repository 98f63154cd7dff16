"""What a view has on a field with fog."""

from tiltyard_protocol.values import Object
from tiltyard_rules.api import outlook, players_sides, seen_by
from tiltyard_rules.core import Encounter
from tiltyard_rules.values import Viewer


def fog_seen(known: Encounter, viewer: Viewer) -> Object:
    if not viewer.gm:
        return outlook(known, viewer)
    seen = seen_by(known, Viewer(gm=False, sides=frozenset(players_sides(known)))).combatants
    return {"unseen": [id for id in known.combatants if id not in seen]}
