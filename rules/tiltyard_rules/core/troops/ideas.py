"""A troop's turns, best first, for its suggestions and its autopilot."""

from collections.abc import Iterator

from ..basics.values import Illegal
from ..geometry.plane import center_of
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.troop import in_the_ranks
from .advice import flight
from .aiming import marks_in
from .front import pacesetter
from .members import weapon_for


def running(known: Encounter, actor: Combatant) -> Intent:
    """[routed] The one turn that the routed have, be they a troop or alone."""
    if actor.id in known.troops:
        return Intent(actor.id, "withdraw", reason="Is routed")
    return flight(known, actor).intent


def ideas(known: Encounter, banner: Combatant) -> Iterator[Intent]:
    """It attacks the nearest enemy if it can. If not, it rallies, or holds its ground, or closes in."""
    foe = _nearest_foe(known, banner)
    if foe:
        for maneuver in _attacks(known, banner):
            yield Intent(banner.id, maneuver, foe, reason="The nearest enemy")
    if banner.shaken:
        yield Intent(banner.id, "rally", reason="Is shaken")
    if foe is None:
        return
    holds = banner.task is not None and banner.task.kind in ("hold", "guard")
    if not holds and (advance := closing_on(known, banner.id, foe)):
        yield advance
    yield Intent(banner.id, "ready", foe, reason="Keeps its front to the enemy")


def closing_on(known: Encounter, troop: str, target: str) -> Intent | None:
    """A move toward a troop or a combatant, as far as this turn goes."""
    setter = pacesetter(known, troop)
    if setter is None:
        return None
    path = setter.toward(center_of([one.at for one in marks_in(known, target)]), setter.most_with("move"))
    return Intent(troop, "move", path=path, reason="Closes with the enemy") if path else None


def _nearest_foe(known: Encounter, banner: Combatant) -> str | None:
    """Its troop, if it has one. The routed come last."""
    enemies = [one for one in known.combatants.values() if banner.opposes(one) and one.takes_turns]
    nearest = min(enemies, key=lambda one: (one.routed, known.gap(banner, one)), default=None)
    return (nearest.troop or nearest.id) if nearest else None


def _attacks(known: Encounter, banner: Combatant) -> list[str]:
    """Those that its first member can make: charges first, and then by the weapon in hand."""
    ranks = in_the_ranks(known.members(banner.id))
    ranked = []
    for name, maneuver in known.ruleset.maneuvers.items():
        if not (ranks and maneuver.arm and maneuver.aim and maneuver.target == "required"):
            continue
        try:
            weapon = weapon_for(known, ranks[0], maneuver, None)
        except Illegal:
            continue
        ranked.append((weapon != ranks[0].in_hand, not maneuver.charge, name))
    return [name for *_, name in sorted(ranked)]
