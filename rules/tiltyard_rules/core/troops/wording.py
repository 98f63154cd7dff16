"""A troop's turn in one line. It has no verb that must agree, since a troop's name may be singular or plural."""

from ..basics.text import listed, mid_sentence
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.troop import Troop

_SHAPES = {"line": "a line", "column": "a column", "wedge": "a wedge", "ring": "a ring", "loose": "loose order"}
_DEEDS = {
    "wait": "waiting",
    "ready": "standing ready",
    "strike": "striking at {target}",
    "shoot": "shooting at {target}",
    "mount": "mounting",
    "dismount": "dismounting",
    "stand": "getting up",
    "withdraw": "withdrawing",
    "rally": "calling for a rally",
}


def told(known: Encounter, banner: Combatant, formed: Troop, intent: Intent) -> str:
    if banner.routed:
        return f"{banner.name}: in flight."
    deeds = [_deed(known, intent)]
    if formed.formation != known.troops[banner.id].formation:
        deeds.append(f"forming {_SHAPES[formed.formation]}")
    return f"{banner.name}: {listed([deed for deed in deeds if deed]) or 'forming up'}."


def _deed(known: Encounter, intent: Intent) -> str:
    maneuver = known.ruleset.maneuvers[intent.maneuver]
    target = mid_sentence(known[intent.target].name) if intent.target else ""
    if intent.maneuver == "move":
        return "moving" if intent.path else ""
    if intent.maneuver in _DEEDS:
        return _DEEDS[intent.maneuver].format(target=target)
    if maneuver.charge:
        return f"charging {target}"
    return f"{maneuver.label.lower()}, at {target}" if target else maneuver.label.lower()
