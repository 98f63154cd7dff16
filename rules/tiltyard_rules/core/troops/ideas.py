"""A troop's turns, best first, for its suggestions and its autopilot."""

from collections.abc import Iterator

from ..basics.values import Illegal, Point
from ..geometry.plane import center_of
from ..maneuvers.withdrawing import escapes
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.tasks import Task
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
    """It goes where it is sent, or attacks the nearest enemy. If it cannot, it rallies, stands ready or closes in."""
    task = banner.task or Task()
    foe = _nearest_foe(known, banner)
    is_wary = foe is not None and banner.alert
    if task.kind == "flee":
        yield from _retreat(known, banner)
    elif task.kind == "go" and task.to:
        yield from _march(known, banner.id, task.to, "Goes where it was sent")
    elif task.points and not is_wary:
        yield from _march(known, banner.id, task.points[0], "Is on patrol", maneuver="wait")
    if not is_wary:
        foe = None
    if foe:
        for maneuver in _attacks(known, banner):
            yield Intent(banner.id, maneuver, foe, reason="The nearest enemy")
    if banner.shaken:
        yield Intent(banner.id, "rally", reason="Is shaken")
    if foe is None:
        return
    if task.kind not in ("hold", "guard") and (advance := closing_on(known, banner.id, foe)):
        yield advance
    yield Intent(banner.id, "ready", foe, reason="Keeps its front to the enemy")


def closing_on(known: Encounter, troop: str, target: str) -> Intent | None:
    """A move toward a troop or a combatant, as far as this turn goes."""
    middle = center_of([one.at for one in marks_in(known, target)])
    return next(_march(known, troop, middle, "Closes with the enemy"), None)


def _march(known: Encounter, troop: str, place: Point, reason: str, maneuver: str = "move") -> Iterator[Intent]:
    """No farther than it could go with that maneuver."""
    setter = pacesetter(known, troop)
    if setter and (path := setter.toward(place, setter.most_with(maneuver))):
        yield Intent(troop, "move", path=path, reason=reason)


def _retreat(known: Encounter, banner: Combatant) -> Iterator[Intent]:
    """In good order, by the way that one would flee. It withdraws only once all can get away."""
    ranks = in_the_ranks(known.members(banner.id))
    if all(escapes(known, one, one.at) for one in ranks):
        yield Intent(banner.id, "withdraw", reason="Gets away")
    elif setter := pacesetter(known, banner.id):
        path = flight(*setter).plan.path
        yield Intent(banner.id, "move", path=path, extra={"formation": "line", "ranks": 1}, reason="Falls back")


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
