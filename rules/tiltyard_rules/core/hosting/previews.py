"""What a turn would be like: its path, and what lies on it. It is given the encounter as whoever asks knows it."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve
from msgspec.structs import asdict

from ..basics.values import Illegal, Json
from ..geometry.plane import length
from ..maneuvers.planning import Planned
from ..riding.climbing import Profile
from ..riding.facing import threat_with
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..troops.aiming import at_its_best_member
from ..troops.front import closing_on, pacesetter
from ..troops.planning import TROOP_FIELDS, plan
from ..turns.options import brought_near, instead, summary
from .horses import foretold, with_spurs
from .intents import as_request
from .options import dead_ground_json
from .troops import troop_outline


class Preview(NamedTuple):
    outline: Mapping[str, Json]  # all but the odds
    planned: Planned
    summary: str


def preview(known: Encounter, intent: Intent, *, approach: bool, with_crests: bool = False) -> Preview:
    """To `approach`, it finds a path if it has none. An `Illegal` may then say what could be done `instead`."""
    if not approach or known.tournament:
        planned = plan(known, intent)
    elif intent.actor in known.troops:
        planned = _approached_by_a_troop(known, intent)
    elif intent.target in known.troops:
        planned = _approached(known, at_its_best_member(known, intent, _brought_near))
    else:
        planned = _approached(known, intent)
    ahead = planned.plan.ahead
    whole = length(known[intent.actor].at, planned.plan.path)
    outline: dict[str, Json] = {
        "intent": as_request(planned.intent),
        "path": planned.plan.path,
        "length": round(whole, 2),
        "cost": round(ahead.cost if ahead else whole, 2),
        "heading": ahead.heading if ahead else None,
        "altitude": ahead.altitude if ahead else 0,
        "threat": _threat_json(planned),
        "pace": planned.plan.pace,
        "leaves": (*planned.plan.leaves, *foretold(planned)),
        "marks": [asdict(mark) for mark in planned.plan.marks],
        "noise": {"path": ahead.noise if ahead else 0, "blow": ahead.blow_noise if ahead else 0},
        "notices": [{"by": one.by, "at": one.at, "cause": one.kind} for one in (ahead.notices if ahead else ())],
        "burst": planned.plan.burst._asdict() if planned.plan.burst else None,
        **_hills_json(planned, with_crests),
    }
    if intent.actor in known.troops:
        outline |= troop_outline(planned)
    else:
        outline["rolls"] = [roll.described() for roll in planned.opening_rolls()]
    return Preview(outline, planned, summary(known, intent))


def _brought_near(known: Encounter, intent: Intent) -> Planned:
    return plan(known, brought_near(known, intent))


def _approached(known: Encounter, intent: Intent) -> Planned:
    try:
        return _brought_near(known, intent)
    except Illegal as why:
        if faster := with_spurs(known, intent):
            why.details = {**why.details, "spurred": as_request(faster)}
        if other := instead(known, intent):
            why.details = {**why.details, "instead": as_request(other)}
        raise


def _approached_by_a_troop(known: Encounter, intent: Intent) -> Planned:
    """What it could do instead is to move: as near to its place as it can, or toward its target."""
    setter = pacesetter(known, intent.actor)

    def as_the_troops(order: Intent, move: Intent) -> Intent:
        return evolve(order, path=move.path, altitudes=move.altitudes, to=move.to, extra={**order.extra, **move.extra})

    try:
        if setter and intent.to and not intent.path:
            intent = as_the_troops(intent, brought_near(setter.encounter, setter.move(intent)))
        return plan(known, intent)
    except Illegal as why:
        other = None
        if setter and (move := instead(setter.encounter, setter.move(intent))):
            shape = {name: value for name, value in intent.extra.items() if name in TROOP_FIELDS}
            other = as_the_troops(Intent(intent.actor, "move", extra=shape), move)
        elif intent.target and known[intent.target].fighting and known[intent.actor].opposes(known[intent.target]):
            other = closing_on(known, intent.actor, intent.target)
        if other:
            why.details = {**why.details, "instead": as_request(other)}
        raise


def _hills_json(planned: Planned, with_crests: bool) -> dict[str, Json]:
    known = planned.encounter
    terrain = known.terrain
    if terrain is None:
        return {"climb": 0, "descent": 0}
    actor = known[planned.intent.actor]
    path = planned.plan.path
    hills = Profile(terrain, actor.at, path)
    arrived = actor.placed((actor.at, *path)[-1], 0, planned.plan.ahead.altitude if planned.plan.ahead else None)
    crests = dead_ground_json(known, arrived) if with_crests else {}
    return {"climb": round(hills.rise, 2), "descent": round(hills.fall, 2), **crests}


def _threat_json(planned: Planned) -> Json:
    stance = planned.plan.stance
    if stance is None:
        return None
    threat = threat_with(planned.encounter, planned.encounter[planned.intent.actor], stance.weapon)
    return {**asdict(threat), "heading": stance.heading}
