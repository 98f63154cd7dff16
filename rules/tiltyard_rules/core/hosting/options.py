"""What a combatant could do now. It is given the encounter as whoever asks knows it."""

from ..basics.values import Json, Limits
from ..geometry.dead_ground import dead_ground
from ..maneuvers.out_of_reach import OutOfReach
from ..maneuvers.planning import maneuver_named, maneuvers_in
from ..riding.gaits import Gaits, paces_of
from ..riding.wind import spur_objection, spurred
from ..routing.flying import can_fly
from ..routing.reach import Region, fastest_reach, reach
from ..sight.knowledge import within_sight
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.troop import in_the_ranks
from ..tournament.maneuvers import cards
from ..troops.front import steered
from ..troops.members import weapon_for
from ..troops.planning import TROOP_FIELDS
from ..turns.doors import door_to_open
from ..turns.options import option, refusal, suggestions, summary
from .describing import spec_json, with_choices
from .intents import as_request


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
        **(dead_ground_json(ground, mover) if with_reach else {}),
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


def dead_ground_json(known: Encounter, eye: Combatant) -> dict[str, Json]:
    """[crest] Where someone on foot would be hidden from it. Nothing, on a flat field."""
    field = known.field
    if field.relief is None:
        return {}
    height = eye.altitude + known.eye_height(eye)
    size = (field.width, field.height)
    return {"dead_ground": dead_ground(field.relief, size, eye.at, height, known.book.heights.eye_height)}
