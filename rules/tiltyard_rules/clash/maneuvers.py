"""What Clash changes in the maneuvers that all games share."""

import math

from attrs import evolve

from ..core import (
    CHARGE,
    RALLY,
    READY,
    SHOOT,
    STRIKE,
    USE,
    Combatant,
    Contact,
    Encounter,
    Illegal,
    Turn,
    bearing,
    check_run_up,
    common_maneuvers,
    in_the_saddle,
    meters,
    no_bow,
    spoken,
    turn_between,
)
from .catalog import rules_of
from .movement import faces, is_at_speed, paces

_FIELDS = ("cover", "trample", "jump")
_GIVE = 2  # degrees, for a path that is all but straight


def check_charge(turn: Turn, met: Contact) -> None:
    """[two-rounds, gathering] In a straight line to contact, near the heading on which the mount gathered speed."""
    rules = rules_of(turn.encounter)
    rider = turn.actor
    target = turn.target
    if not met.straight:
        raise Illegal(f"A charge runs straight to contact, and this path bends before {target.name}.", "two-rounds")
    toward = turn.path[0] if turn.path and met.before else target.at
    if not faces(rules, rider, toward):
        swerve = turn_between(rider.heading, bearing(rider.at, toward))
        text = f"A charge keeps within {rules.house_rules.charge_arc:g}° of the heading"
        raise Illegal(f"{text}, and this one is {swerve:.1f}° off.", "two-rounds")
    check_run_up(turn, met, turn.encounter.book.riding.stretch, "gathering", give=0.01)


def _check_ahead(turn: Turn) -> None:
    """[two-rounds] Some straight line within the arc must pass in reach of the target."""
    encounter = turn.encounter
    rider = turn.actor
    target = turn.target
    span = encounter.book.arms[turn.weapon].reach + encounter.radius(rider) + encounter.radius(target)
    distance = math.dist(rider.at, target.at)
    if distance <= span:
        return
    arc = rules_of(encounter).house_rules.charge_arc
    swerve = turn_between(rider.heading, bearing(rider.at, target.at))
    if swerve - math.degrees(math.asin(span / distance)) > arc + _GIVE:
        text = f"A charge keeps within {arc:g}° of the heading, and {target.name} is {swerve:.0f}° off."
        raise Illegal(text, "two-rounds")


def _at_speed(encounter: Encounter, rider: Combatant) -> None:
    in_the_saddle(encounter, rider)
    if not is_at_speed(encounter, rider):
        _, mount = encounter.pair(rider)
        run = meters(dict(paces(encounter, rider))["trot"])
        raise Illegal(f"{mount.name} is not at speed: ride {run} or more on the turn before a charge.", "two-rounds")


def _melee_weapon(encounter: Encounter, actor: Combatant, name: str) -> None:
    no_bow(encounter, actor, name)
    if rules_of(encounter).weapons[name].use == "lance":
        raise Illegal(f"The {spoken(name)} is used only in a mounted charge.", "lance")


MANEUVERS = {
    "charge": evolve(
        CHARGE,
        about="From a mount at speed, straight at the target: far more penetration and knock down, for both.",
        ready=_at_speed,
        charge="straight",
        run_up_pace="gallop",
        check_approach=_check_ahead,
        fields=_FIELDS,
    ),
    "strike": evolve(STRIKE, arm=_melee_weapon, fields=_FIELDS),
    "shoot": evolve(
        SHOOT,
        about="A shot from the path's end; hard from the saddle, and harder on the move.",
        fields=_FIELDS,
    ),
    "ready": evolve(READY, fields=(*_FIELDS, "at_mount")),
    "use": evolve(USE, fields=("power", *_FIELDS)),
    "rally": evolve(RALLY, fields=_FIELDS),
    **common_maneuvers(_FIELDS),
}
