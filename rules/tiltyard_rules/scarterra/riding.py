"""Paces, and a turn's ride: the control roll that begins it, and the defenses that it leaves."""

from msgspec.structs import replace

from ..core import (
    Attack,
    Combat,
    Combatant,
    Course,
    Encounter,
    Pace,
    Path,
    Plan,
    Ride,
    Roll,
    Turn,
    bound,
    counted,
    follow,
    lamed,
    survey,
    usual_paces,
)
from . import willpower
from .attack_pools import whole_pool
from .catalog import rules_of
from .control import needed_control, split, stay_in_control
from .health import level
from .pools import checked_for_dice


def paces(encounter: Encounter, actor: Combatant) -> list[Pace]:
    """[pace, on-foot, pillion, lamed]"""
    rules = rules_of(encounter)
    house = rules.house_rules
    carrier = encounter.mount_of(actor) or actor
    if carrier.is_mount:
        speed = rules.mounts[carrier.kind].speed
    else:
        speed = house.run_base + house.run_per_dexterity * actor.traits["dexterity"]
    is_laden = carrier.passenger and not encounter.book.is_carriage(carrier)
    kept = 1 - house.pillion_share if is_laden else 1
    sound = usual_paces(encounter, actor, speed, house.free_step, house.gallop_share, kept)
    _, slowest, *_, fastest = sound
    match level(rules, carrier):
        case "crippled":
            return lamed(sound, slowest.up_to)
        case "wounded" | "mauled":
            return lamed(sound, fastest.up_to * encounter.book.riding.lamed_share)
    return sound


def plan_ride(turn: Turn, path: Path, attack: Attack | None, pool: Roll | None = None) -> Plan:
    """[control, split] `pool` is what the rider rolls for the attack, if that is not the attack's own pool."""
    course = survey(turn, path)
    pool = pool or _pool_for(turn, attack)
    control = needed_control(turn.encounter, turn.actor)
    if pool:
        checked_for_dice(pool)
    if control and pool:
        control, handicap = split(turn, control, pool)
        attack = attack and replace(attack, handicap=handicap)
    elif control:
        control = checked_for_dice(control) if turn.moves else None
    ride = Ride.of(turn, course, [attack] if attack else [])
    defenses = _defenses_left(turn, course)
    plan = ride.plan(turn, bound(_ride, ride, control, defenses, willpower.roll_named(turn)))
    leaves = _told_of(turn, course, defenses)
    return replace(plan, leaves=leaves) if leaves else plan


def _told_of(turn: Turn, course: Course, defenses: int) -> tuple[str, ...]:
    """[actions] The defenses that a turn leaves, unless they are the usual."""
    if defenses == rules_of(turn.encounter).house_rules.defenses or turn.maneuver == "withdraw":
        return ()
    if not defenses:
        return (f"No defense left after a {course.pace}",)
    return (f"{counted(defenses, 'defense', 'defenses')} until the next turn",)


def _pool_for(turn: Turn, attack: Attack | None) -> Roll | None:
    """[ready] Holding an attack takes control of the mount, as making one does."""
    if turn.maneuver == "ready":
        attack = Attack(by=turn.actor.id, target=turn.actor.id, weapon=turn.weapon)
    return whole_pool(turn.encounter, attack) if attack else None


def _defenses_left(turn: Turn, course: Course) -> int:
    """[actions, on-guard]"""
    house = rules_of(turn.encounter).house_rules
    if course.pace in ("trot", "gallop", "run"):
        return house.defenses_hurried
    if turn.maneuver == "wait" and not turn.path:
        return house.defenses_waiting
    return house.defenses


def _ride(fight: Combat, ride: Ride, control: Roll | None, defenses: int, willed: str | None) -> bool:
    rider = fight[ride.mover]
    if willed:
        willpower.put_on(fight, rider, willed)
    if control and not stay_in_control(fight, rider, control):
        return False
    fight.change(rider, defenses=defenses)
    return follow(fight, ride)
