"""Striking, shooting and charging. Each checks that its target can be got at, and leaves the blow to the ruleset."""

from msgspec.structs import replace

from ..basics.text import meters
from ..basics.values import Illegal
from ..engine.plan import Maneuver, Plan
from ..geometry.plane import SLACK, length
from ..riding.attack import Attack, AttackRule, named
from ..riding.climbing import incline_of, is_high_shot
from ..riding.collision import Blocked, check_reach
from ..riding.contact import Contact, contact
from ..riding.course import Course
from ..riding.gaits import FAST_PACES, Gaits, faster, stands_still
from ..riding.ground import shelter_from
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from .checks import a_bow, anyone_else, in_the_saddle, no_bow

_INCLINES = {"down": "Downhill, with more force", "up": "Uphill, with less force"}


def pace_of(turn: Turn) -> str:
    """[gait]"""
    return "standing" if stands_still(turn) else Gaits.of(turn).pace(turn.length)


def own_attack(turn: Turn, manner: str, rule: AttackRule | None = None) -> Attack:
    """By the turn's actor, on its target and with its weapon, from the path's end."""
    return Attack(
        by=turn.actor.id,
        target=turn.target.id,
        weapon=turn.weapon,
        manner=manner,
        rule=rule,
        pace=pace_of(turn),
        label=turn.encounter.ruleset.maneuvers[turn.maneuver].label,
        from_above=manner == "shot" and is_high_shot(turn.encounter, turn.end, turn.target.at),
    )


def plan_strike(turn: Turn, rule: AttackRule | None = None) -> Plan:
    """[contact]"""
    encounter = turn.encounter
    reach = encounter.book.arms[turn.weapon].reach
    check_reach(encounter, turn.arrived, turn.end, turn.target, reach, named(turn.weapon))
    return encounter.ruleset.plan_ride(turn, turn.path, own_attack(turn, "strike", rule))


def plan_shot(turn: Turn, reach: float | None = None) -> Plan:
    """[shelter] With no `reach`, it goes as far as its weapon's."""
    encounter = turn.encounter
    archer = turn.arrived
    farthest = encounter.book.arms[turn.weapon].reach if reach is None else reach
    check_reach(encounter, archer, turn.end, turn.target, farthest, named(turn.weapon))
    shelter = shelter_from(encounter, turn.end, turn.target)
    shot = replace(own_attack(turn, "shot"), shelter=shelter, gap=encounter.gap(archer, turn.target))
    return encounter.ruleset.plan_ride(turn, turn.path, shot)


def plan_charge(turn: Turn, rule: AttackRule | None = None) -> Plan:
    """[contact] The blow falls where the target first comes into reach, and the ride goes on."""
    encounter = turn.encounter
    reach = encounter.book.arms[turn.weapon].reach
    met = contact(encounter, turn.actor, turn.target, reach, turn.path, turn.heights)
    path = (*met.before, *met.after)
    spot = Course(turn.actor.at, path, "", "", heights=turn.heights).after(len(met.before))
    incline = incline_of(turn, met.before)
    pace = _impetus(turn, met)
    if incline == "up" and pace == "gallop":  # [downhill]
        pace = "trot"
    charge = replace(own_attack(turn, "charge", rule), pace=pace, spot=spot, incline=incline)
    ruleset = encounter.ruleset
    if ruleset.maneuvers[turn.maneuver].charge == "straight":  # which is said before anything about its bends
        ruleset.check_charge(turn, met)
        plan = ruleset.plan_ride(turn, path, charge)
    else:
        plan = ruleset.plan_ride(turn, path, charge)
        ruleset.check_charge(turn, met)
    return plan if incline == "level" else replace(plan, leaves=(_INCLINES[incline], *plan.leaves))


def _impetus(turn: Turn, met: Contact) -> str:
    """[impetus] The pace behind a blow is that of the ride before it, or last turn's if that was faster."""
    gaits = Gaits.of(turn)
    return faster(gaits.pace(length(turn.actor.at, met.before)), gaits.last)


def check_run_up(turn: Turn, met: Contact, needed: float, rule: str = "run-up", give: float = SLACK) -> None:
    """[run-up] It may fall short by `give`."""
    if met.run_up < needed - give:
        text = f"A charge needs {meters(needed)} in a straight line before contact; this one has {meters(met.run_up)}."
        raise Blocked(text, rule, (turn.actor.at, *met.before)[-1])


def check_impetus(turn: Turn, met: Contact) -> None:
    """[impetus]"""
    if _impetus(turn, met) not in FAST_PACES:
        slow = dict(Gaits.of(turn).paces).get("slow", 0)
        text = f"A charge needs a trot or gallop: a ride of more than {meters(slow)} before the blow."
        raise Blocked(text, "impetus", (turn.actor.at, *met.before)[-1])


def able_to_trot(encounter: Encounter, rider: Combatant) -> None:
    """[impetus, lamed] The `ready` of a charge that `check_impetus` will judge."""
    in_the_saddle(encounter, rider)
    gaits = Gaits(encounter, rider)
    if faster(gaits.pace(gaits.most), gaits.last) not in FAST_PACES:
        _, mount = encounter.pair(rider)
        raise Illegal(f"A charge needs a trot or gallop, and {mount.name} can manage neither.", "impetus")


STRIKE = Maneuver(
    label="Strike",
    about="A melee attack from the path's end.",
    plan=plan_strike,
    aim=anyone_else,
    arm=no_bow,
)
SHOOT = Maneuver(
    label="Shoot",
    about="A shot from the path's end.",
    plan=plan_shot,
    aim=anyone_else,
    arm=a_bow,
)
CHARGE = Maneuver(
    label="Charge",
    about="Ride in at a trot or a gallop, strike in passing, and ride on.",
    plan=plan_charge,
    ready=in_the_saddle,
    aim=anyone_else,
    arm=no_bow,
    charge="curved",
)
