"""What a combatant could do, and how it would go. Each is given the encounter as whoever asks knows it."""

from collections.abc import Mapping
from typing import NamedTuple

from ..basics.values import Illegal, Json, Limits
from ..engine.plan import Mark
from ..geometry.plane import length
from ..maneuvers.lining_up import lining_up, why_line_up
from ..maneuvers.out_of_reach import OutOfReach
from ..maneuvers.planning import Planned, plan
from ..riding.attack import lands
from ..riding.facing import threat_with
from ..riding.gaits import Gaits
from ..riding.ride import progress
from ..routing.flying import can_fly
from ..routing.reach import Region, reach
from ..sight.knowledge import within_sight
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..turns.options import brought_near, instead, option, suggestions, summary
from .describing import spec_json, with_choices
from .intents import as_request


def options(
    known: Encounter, id: str, limits: Limits, *, with_reach: bool, altitude: float | None = None
) -> dict[str, Json]:
    """The reach of a flier is for a turn that ends at this `altitude`."""
    actor = known[id]
    known = within_sight(known, actor)
    out_of_reach = OutOfReach(known, actor)
    maneuvers = [_maneuver_json(known, actor, name, out_of_reach) for name in known.ruleset.maneuvers]
    suggested = list(suggestions(known, actor, limits))
    gaits = Gaits(known, actor)
    return {
        **({"reach": [_region_json(region) for region in reach(known, actor, altitude)]} if with_reach else {}),
        "ceiling": known.book.riding.ceiling if can_fly(known, actor) else None,
        "momentum": {"last": gaits.last, "least": gaits.least},
        "paces": [{"name": name, "up_to": round(up_to, 6)} for name, up_to in known.ruleset.paces(known, actor)],
        "maneuvers": maneuvers,
        "suggestions": [as_request(intent) for intent in suggested],
        "summaries": [summary(known, intent) for intent in suggested],
        "reasons": [intent.reason for intent in suggested],
    }


def _maneuver_json(known: Encounter, actor: Combatant, name: str, out_of_reach: OutOfReach) -> Json:
    maneuver = known.ruleset.maneuvers[name]
    specs = known.ruleset.almanac.intent
    offered = maneuver.choices(known, actor) if maneuver.choices else {}
    open_to = option(known, actor, maneuver)
    targets = [] if open_to.unavailable else open_to.targets or []
    return {
        "maneuver": name,
        "label": maneuver.label,
        "about": maneuver.about,
        "path": maneuver.path,
        "target": maneuver.target if maneuver.aim else None,
        "charge": maneuver.charge is not None,
        "run_up_pace": maneuver.run_up_pace,
        "fields": {word: spec_json(with_choices(specs[word], offered.get(word))) for word in maneuver.fields},
        **open_to._asdict(),
        "out_of_reach": out_of_reach.of_maneuver(name, targets, open_to.weapons),
        "powers_out_of_reach": out_of_reach.of_powers(name, targets, offered.get("power", ())),
    }


def _region_json(region: Region) -> Json:
    wings = {"fly": True} if region.fly else {}
    return {"pace": region.pace, "jump": region.jump, **wings, "polygons": region.polygons}


class Preview(NamedTuple):
    outline: Mapping[str, Json]  # all but the odds
    planned: Planned
    summary: str


def preview(known: Encounter, intent: Intent, *, approach: bool) -> Preview:
    """To `approach`, it finds a path if it has none. An `Illegal` may then say what could be done `instead`."""
    try:
        planned = plan(known, brought_near(known, intent) if approach else intent)
    except Illegal as why:
        if approach and (ride := lining_up(known, intent)):
            why.details = {**why.details, "instead": as_request(ride)}
            raise why_line_up(known, intent, why) from None
        if approach and (other := instead(known, intent)):
            why.details = {**why.details, "instead": as_request(other)}
        raise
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
        "leaves": planned.plan.leaves,
        "rolls": [roll.described() for roll in planned.opening_rolls()],
        "marks": [mark._asdict() for mark in planned.plan.marks],
        "noise": {"path": ahead.noise if ahead else 0, "blow": ahead.blow_noise if ahead else 0},
        "notices": [{"by": one.by, "at": one.at, "cause": one.kind} for one in (ahead.notices if ahead else ())],
    }
    return Preview(outline, planned, summary(known, intent))


def _threat_json(planned: Planned) -> Json:
    stance = planned.plan.stance
    if stance is None:
        return None
    threat = threat_with(planned.encounter, planned.encounter[planned.intent.actor], stance.weapon)
    return {**threat._asdict(), "heading": stance.heading}


class Odds(NamedTuple):
    hit: float
    combatants: Mapping[str, Mapping[str, float]]  # each one's `hit`, mean `damage`, `down` and `out`; and `alerted`
    marks: list[Mapping[str, float | None]]  # for each of the plan's: `reached`, `ends` and `hit`
    rolls: list[str]  # the names of all that the actor could come to make


def odds(planned: Planned, steps: int) -> Odds:
    """Raises `OverBudget` if they would take more than so many steps."""
    tallies, rolls = planned.foreseen(steps)
    actor = planned.intent.actor
    target = planned.intent.target
    unwary = {id: one for id, one in planned.start.combatants.items() if not one.alert and one.fighting}
    watchers = [id for id, one in unwary.items() if one.opposes(planned.start[actor])]

    def chance(what: str, who: str | None) -> float:
        return round(tallies.get((what, who or ""), 0.0), 12)

    def of(id: str) -> Mapping[str, float]:
        hit = max(chance("hit", id), chance("struck", id))  # the second counts blows that are not the maneuver's own
        outcomes = ["damage", "down", "out", *(["alerted"] if id in unwary else [])]
        return {"hit": hit, **{what: chance(what, id) for what in outcomes}}

    def at(index: int, mark: Mark) -> Mapping[str, float | None]:
        return {
            "reached": chance(progress(index, "reached"), actor),
            "ends": chance(progress(index, "ends"), actor),
            "hit": chance(lands(mark.kind, mark.by), mark.target) if mark.target else None,
        }

    ids = dict.fromkeys([actor, target or actor, *(who for _, who in tallies), *watchers])
    return Odds(
        hit=chance("hit", target),
        combatants={id: of(id) for id in ids},
        marks=[at(index, mark) for index, mark in enumerate(planned.plan.marks)],
        rolls=sorted(name for by, name in rolls if by == actor),
    )
