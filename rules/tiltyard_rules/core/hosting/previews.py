"""What a combatant could do, and how it would go. Each is given the encounter as whoever asks knows it."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from ..basics.values import Illegal, Json, Limits
from ..engine.combat import Call
from ..engine.odds import Foreseen, OverBudget, foresee
from ..engine.plan import Mark
from ..engine.sampling import sample
from ..geometry.dead_ground import dead_ground
from ..geometry.plane import length
from ..maneuvers.bursts import COMES_OFF
from ..maneuvers.out_of_reach import OutOfReach
from ..maneuvers.planning import Planned, maneuver_named, maneuvers_in
from ..riding.attack import lands
from ..riding.climbing import Profile
from ..riding.facing import threat_with
from ..riding.gaits import Gaits, paces_of
from ..riding.ride import progress
from ..riding.wind import spur_objection, spurred
from ..routing.flying import can_fly
from ..routing.reach import Region, fastest_reach, reach
from ..sight.knowledge import within_sight
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.troop import NERVES, in_the_ranks
from ..tournament.maneuvers import cards
from ..troops.aiming import at_its_best_member
from ..troops.front import closing_on, pacesetter, steered
from ..troops.members import weapon_for
from ..troops.nerve import with_losses_counted
from ..troops.planning import TROOP_FIELDS, plan
from ..turns.doors import door_to_open
from ..turns.options import brought_near, instead, option, refusal, suggestions, summary
from .describing import spec_json, with_choices
from .horses import foretold, with_spurs
from .intents import as_request
from .troops import odds_on_troops, parts_of, troop_outline

_BURST_STEPS = 100_000  # beyond which its odds are sampled
_SAMPLING_STEPS = 20_000  # for the odds of a troop's turn: about a fifth of a second


def options(
    known: Encounter, id: str, limits: Limits, *, with_reach: bool, altitude: float | None = None
) -> dict[str, Json]:
    """The reach of a flier is for a turn that ends at this `altitude`."""
    actor = known[id]
    known = within_sight(known, actor)
    suggested = list(suggestions(known, actor, limits))
    names = [name for name, one in maneuvers_in(known).items() if not one.has_occasion or one.has_occasion(known)]
    if id in known.troops:
        maneuvers = [_troops_maneuver_json(known, id, name) for name in names]
    else:
        out_of_reach = OutOfReach(known, actor)
        maneuvers = [_maneuver_json(known, actor, name, out_of_reach) for name in names]
    ground, mover = steered(known, id)
    gaits = Gaits(ground, mover)
    regions = reach(ground, mover, altitude) if with_reach and not known.tournament else []
    return {
        **({"reach": [_region_json(region) for region in regions]} if with_reach else {}),
        "ceiling": known.book.riding.ceiling if can_fly(ground, mover) else None,
        **(_dead_ground_json(ground, mover) if with_reach else {}),
        "momentum": {"last": gaits.last, "least": gaits.least},
        "paces": [{"name": name, "up_to": round(up_to, 6)} for name, up_to in paces_of(ground, mover)],
        "spur": _spur_json(ground, mover, with_reach, altitude),
        "maneuvers": maneuvers,
        **(cards(known, id) if known.tournament and known.tournament.rival_of(id) else {}),
        "door": door_to_open(known, actor, limits),
        "suggestions": [as_request(intent) for intent in suggested],
        "summaries": [summary(known, intent) for intent in suggested],
        "reasons": [intent.reason for intent in suggested],
    }


def _troops_maneuver_json(known: Encounter, troop: str, name: str) -> dict[str, Json]:
    """As for the first member who can do it."""
    maneuver = known.ruleset.maneuvers[name]
    specs = known.ruleset.almanac.intent
    members = in_the_ranks(known.members(troop)) or known.members(troop)
    able = next((one for one in members if not refusal(weapon_for, known, one, maneuver, None)), members[0])
    return {
        **_maneuver_json(known, able, name, None),
        "path": "optional",
        "troop_fields": {word: spec_json(specs[word]) for word in TROOP_FIELDS},
    }


def _maneuver_json(known: Encounter, actor: Combatant, name: str, out_of_reach: OutOfReach | None) -> dict[str, Json]:
    maneuver = maneuver_named(known, name)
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
        "troops": list(dict.fromkeys(filter(None, (known[id].troop for id in targets)))),
        "out_of_reach": out_of_reach.of_maneuver(name, targets, open_to.weapons) if out_of_reach else None,
        "powers_out_of_reach": out_of_reach.of_powers(name, targets, offered.get("power", ())) if out_of_reach else {},
    }


def _spur_json(known: Encounter, actor: Combatant, with_reach: bool, altitude: float | None) -> Json:
    """[spur] What spurs would do on this turn, if they can be used."""
    if known.tournament or spur_objection(known, actor):
        return None
    faster = spurred(known, actor)
    gain = Gaits(faster, actor).most - Gaits(known, actor).most
    if gain <= 0:
        return None
    regions = fastest_reach(faster, actor, altitude) if with_reach else []
    return {"meters": round(gain, 2), "reach": [_region_json(region) for region in regions]}


def _region_json(region: Region) -> Json:
    wings = {"fly": True} if region.fly else {}
    return {"pace": region.pace, "jump": region.jump, **wings, "polygons": region.polygons}


def _dead_ground_json(known: Encounter, eye: Combatant) -> dict[str, Json]:
    """[crest] Where someone on foot would be hidden from it. Nothing, on a flat field."""
    field = known.field
    if field.relief is None:
        return {}
    height = eye.altitude + known.eye_height(eye)
    size = (field.width, field.height)
    return {"dead_ground": dead_ground(field.relief, size, eye.at, height, known.book.heights.eye_height)}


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
        "marks": [mark._asdict() for mark in planned.plan.marks],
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
    crests = _dead_ground_json(known, arrived) if with_crests else {}
    return {"climb": round(hills.rise, 2), "descent": round(hills.fall, 2), **crests}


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
    troops: Mapping[str, Json]  # each one's chances that it `stands`, is `shaken` or is `routed`, and its `rolls`
    margin: float  # by which a chance may be off; 0 where they are exact


def _foreseen(planned: Planned, run: Call[object], steps: int) -> Foreseen | None:
    """None for a burst on more than can be worked out in good time."""
    if any(mark.kind == "nerve" for mark in planned.plan.marks):
        steps *= len(NERVES)  # the rest of the ride is told once for each way that the roll can go
    if planned.plan.burst:
        steps = min(steps, _BURST_STEPS)
    try:
        return foresee(planned.start, run, steps)
    except OverBudget:
        if planned.plan.burst:
            return None
        raise


def odds(planned: Planned, steps: int) -> Odds:
    """Raises `OverBudget` if they would take more than so many steps. A troop's own turn is sampled."""
    start = planned.start
    actor = planned.intent.actor
    target = start.tournament.rival_of(actor) if start.tournament else planned.intent.target
    run = with_losses_counted(start, planned.plan.run)
    burst = planned.plan.burst
    aimed_at = [one.id for one in start.acting(target)] if target else []
    aimed_at += burst.reached if burst else ()
    exact = None if actor in start.troops else _foreseen(planned, run, steps)
    if exact is None:
        sampled = sample(start, run, min(steps, _SAMPLING_STEPS))
        tallies = sampled.means()
        rolls = sampled.rolls
        margin = sampled.margin
        hit = len([one for one in sampled.runs if any(("hit", id) in one for id in aimed_at)]) / len(sampled.runs)
    else:
        tallies, rolls = exact
        margin = 0
        hit = tallies.get(("hit", target or ""), 0.0)
    if burst:
        hit = tallies.get((COMES_OFF, actor), 0.0)

    unwary = {id: one for id, one in start.combatants.items() if not one.alert and one.fighting}
    watchers = [id for id, one in unwary.items() if one.opposes(start[actor])]

    def chance(what: str, who: str) -> float:
        return round(tallies.get((what, who), 0.0), 12)

    def of(id: str) -> Mapping[str, float]:
        hit = max(chance("hit", id), chance("struck", id))  # the second counts blows that are not the maneuver's own
        outcomes = ["damage", "down", "out", *(["alerted"] if id in unwary else [])]
        return {"hit": hit, **{what: chance(what, id) for what in outcomes}}

    def at(mover: str, index: int, mark: Mark) -> Mapping[str, float | None]:
        return {
            "reached": chance(progress(index, "reached"), mover),
            "ends": chance(progress(index, "ends"), mover),
            "hit": chance(lands(mark.kind, mark.by), mark.target) if mark.target else None,
        }

    rides = [part.planned for part in parts_of(planned)] or [planned]
    movers = {ride.intent.actor for ride in rides}
    ids = dict.fromkeys([actor, *aimed_at, *(who for _, who in tallies), *watchers])
    return Odds(
        hit=round(hit, 12),
        combatants={id: of(id) for id in ids if id in start.combatants},
        marks=[at(ride.intent.actor, index, mark) for ride in rides for index, mark in enumerate(ride.plan.marks)],
        rolls=sorted({name for by, name in rolls if by in movers}),
        troops=odds_on_troops(start, tallies, [target]),
        margin=round(margin, 4),
    )
