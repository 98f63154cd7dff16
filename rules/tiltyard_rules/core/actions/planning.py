"""From an intent to a checked plan."""

from attrs import evolve

from ..model.combatant import UNARMED, Combatant
from ..model.encounter import Encounter, Intent, Maneuver, Plan, Turn
from ..model.geometry import snapped
from ..model.text import shown, spoken
from ..model.values import Illegal
from .routing import find_way


def anyone_else(encounter: Encounter, actor: Combatant, target: Combatant) -> None:
    """The usual `aim` of an attack."""
    if target.id in (actor.id, actor.rides):
        raise Illegal(f"{actor.name} cannot attack {'their own mount' if target.rider else 'themselves'}.", "common")
    if "dead" in target.conditions:
        raise Illegal(f"{target.name} is already dead.", "out")


def in_the_saddle(encounter: Encounter, actor: Combatant) -> None:
    """The `ready` of a maneuver for riders."""
    if not actor.rides:
        raise Illegal(f"{actor.name} is not in the saddle.", "common")


def no_one() -> Illegal:
    """One answer for the unknown and the hidden. It does not repeat the id, which may be a guess at a secret."""
    return Illegal("There is no such combatant on the field.", "hidden")


def check_ready(encounter: Encounter, actor: Combatant, maneuver: Maneuver) -> None:
    if not actor.fighting:
        raise Illegal(f"{actor.name} is out of the fight.", "turn")
    if not actor.takes_turns:
        raise Illegal(
            f"{actor.name} takes no turns: a mount does only when it is riderless and acts by itself.", "turn"
        )
    if actor.prone and not maneuver.while_prone:
        raise Illegal(f"{actor.name} is prone, and can only stand, wait or withdraw.", "common")
    if maneuver.ready:
        maneuver.ready(encounter, actor)


def plan(encounter: Encounter, intent: Intent) -> Plan:
    """Check an intent against the rules, whoever's turn it is."""
    maneuver, turn = turn_of(encounter, intent)
    return find_way(maneuver, turn, intent.to)[1]


def routed(encounter: Encounter, intent: Intent) -> Intent:
    """[routes] The intent with the path that it leaves to be found."""
    if intent.to is None and (intent.path or not encounter.book.riding.routes):
        return intent
    maneuver, turn = turn_of(encounter, intent)
    return evolve(intent, path=find_way(maneuver, turn, intent.to)[0].path, to=None)


def turn_of(encounter: Encounter, intent: Intent) -> tuple[Maneuver, Turn]:
    """The checks that hold wherever its path leads."""
    maneuver = encounter.ruleset.maneuvers.get(intent.maneuver)
    if maneuver is None:
        known = ", ".join(encounter.ruleset.maneuvers)
        raise Illegal(f"There is no maneuver {shown(intent.maneuver)}; there are {known}.")
    if (actor := encounter.combatants.get(intent.actor)) is None:
        raise no_one()
    check_ready(encounter, actor, maneuver)
    for name in intent.extra:
        if name not in maneuver.fields:
            raise Illegal(f"{maneuver.label} takes no {spoken(name)}.")
    waypoints = [snapped(point) for point in intent.path]
    for x, y in waypoints:
        if not encounter.field.holds((x, y)):
            raise Illegal(f"{actor.name} would leave the field at ({x:g}, {y:g}).", "path")
    path = tuple(point for before, point in zip((actor.at, *waypoints), waypoints, strict=False) if point != before)
    if path and intent.to:
        raise Illegal("Give a path or a place to go to, not both.", "routes")
    if maneuver.path == "required" and not path and not intent.to:
        raise Illegal(f"{maneuver.label} needs a path.", "path")
    target = _target(encounter, actor, maneuver, intent.target)
    weapon = _weapon(encounter, actor, maneuver, intent.weapon)
    mount = encounter.mount_of(actor)
    return maneuver, Turn(encounter, intent.maneuver, actor, mount, target, weapon, path, intent.extra)


def _target(encounter: Encounter, actor: Combatant, maneuver: Maneuver, id: str | None) -> Combatant | None:
    if maneuver.aim is None or id is None:
        if (maneuver.aim and maneuver.target == "required") or id is not None:
            raise Illegal(f"{maneuver.label} {'needs a' if maneuver.aim else 'takes no'} target.")
        return None
    if (target := encounter.combatants.get(id)) is None:
        raise no_one()
    if target.withdrawn:
        raise Illegal(f"{target.name} has withdrawn.", "withdraw")
    maneuver.aim(encounter, actor, target)
    return target


def _weapon(encounter: Encounter, actor: Combatant, maneuver: Maneuver, name: str | None) -> str:
    if maneuver.arm is None:
        if name is not None:
            raise Illegal(f"{maneuver.label} takes no weapon.")
        return UNARMED
    weapons = maneuver.weapons(encounter, actor)
    if name is not None and name not in weapons:
        raise Illegal(f"{actor.name} has no {shown(name)} for this; there is {', '.join(map(spoken, weapons))}.")
    maneuver.arm(encounter, actor, name or weapons[0])
    return name or weapons[0]


def named(weapon: str) -> str:
    """A weapon as a sentence has it."""
    return "a bare hand" if weapon == UNARMED else f"the {spoken(weapon)}"
