"""[ready] Holding an attack for whoever comes."""

import math

from msgspec.structs import replace

from ..basics.text import meters
from ..basics.values import Illegal
from ..engine.combat import Combat, bound
from ..engine.plan import Maneuver, Plan, Stance
from ..geometry.plane import along, heading_toward
from ..riding.attack import named
from ..riding.collision import Blocked
from ..riding.gaits import FAST_PACES, Gaits, stands_still
from ..state.combatant import UNARMED, Combatant
from ..state.encounter import Encounter
from ..state.intent import Turn
from .checks import anyone_else, check_can_slow, check_shots
from .common import plan_deed


def _can_be_held(encounter: Encounter, actor: Combatant, weapon: str) -> None:
    arm = encounter.book.arms[weapon]
    if not arm.can_be_held:
        raise Illegal(f"A {arm.use} cannot be held ready; name another weapon.", "ready")
    if arm.use == "bow":
        check_shots(actor)


def _can_slow(encounter: Encounter, actor: Combatant) -> None:
    check_can_slow(encounter, actor, "An attack is held", "ready")


def _likeliest_charger(encounter: Encounter, actor: Combatant) -> Combatant | None:
    """Whoever could be upon the actor in the fewest turns: a rider before one on foot, and an archer last of all."""

    def remoteness(enemy: Combatant) -> tuple[bool, int, bool, float]:
        gap = encounter.gap(actor, enemy)
        weapon = encounter.book.arms[enemy.in_hand or UNARMED]
        shoots = weapon.use == "bow"
        stride = Gaits(encounter, enemy).most_with("strike")
        turns = 1 if gap <= weapon.reach else math.ceil((gap - weapon.reach) / max(1, stride))
        return shoots or enemy.prone, turns, enemy.on_foot, gap

    enemies = [one for one in encounter.combatants.values() if actor.opposes(one) and one.fighting]
    return min((one for one in enemies if one.takes_turns and not one.behind), key=remoteness, default=None)


def _check_pace(turn: Turn) -> None:
    gaits = Gaits.of(turn)
    if gaits.pace(turn.length) in FAST_PACES:
        slow = dict(gaits.paces).get("slow", 0)
        limit = f": a ride of at most {meters(slow)}" if slow else ""
        raise Blocked(f"An attack is held standing or slow{limit}.", "ready", along(turn.actor.at, turn.path, slow))


def _plan(turn: Turn) -> Plan:
    if not stands_still(turn):
        _check_pace(turn)
    heading = None
    if turn.aimed_at and not turn.actor.behind:
        heading = heading_toward(turn.end, turn.target.at)
    plan = plan_deed(turn, bound(_hold, turn.actor, turn.weapon, turn.extra.get("at_mount") is True, heading))
    if heading is None:
        heading = plan.ahead.heading if plan.ahead else turn.actor.heading
    return replace(plan, stance=Stance(turn.weapon, heading))


def _hold(fight: Combat, actor: Combatant, weapon: str, at_mount: bool, heading: float | None) -> None:
    fight.give(actor, "ready")
    fight.change(actor, ready_with=None if weapon == actor.in_hand else weapon, ready_at_mount=at_mount)
    if heading is not None:
        fight.move(actor, heading=heading)
    fight.note("ready", f"{actor.name} stands ready with {named(weapon)}.", actor, weapon=weapon)


READY = Maneuver(
    label="Ready",
    about="Hold an attack for the first enemy who comes into reach in front. A target is someone to face.",
    plan=_plan,
    ready=_can_slow,
    likeliest=_likeliest_charger,
    aim=anyone_else,
    target="optional",
    arm=_can_be_held,
    fields=("jump", "at_mount"),
)
