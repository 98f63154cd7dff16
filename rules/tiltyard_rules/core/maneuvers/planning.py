"""From an intent to a checked plan."""

from collections.abc import Collection, Mapping

from attrs import evolve
from msgspec import Struct

from ..basics.text import shown, spoken
from ..basics.values import Illegal
from ..engine.branches import Tallies
from ..engine.odds import forecast
from ..engine.opening import opening_rolls
from ..engine.plan import Maneuver, Plan
from ..geometry.plane import snapped
from ..riding.flight import along_path
from ..riding.wind import spurred
from ..state.combatant import UNARMED, Combatant, Effect
from ..state.dice import Roll
from ..state.encounter import Encounter
from ..state.intent import Intent, Turn
from ..state.subjects import subject
from .checks import no_one
from .routing import Place, find_way


def check_ready(encounter: Encounter, actor: Combatant, maneuver: Maneuver) -> None:
    if not actor.fighting:
        raise Illegal(f"{subject(encounter, actor.id, 'is')} out of the fight.", "turn")
    if not actor.takes_turns:
        raise Illegal(
            f"{actor.name} takes no turns: a mount does only when it is riderless and acts by itself.", "turn"
        )
    if actor.prone and not maneuver.while_prone:
        raise Illegal(f"{actor.name} is prone, and can only stand, wait or withdraw.", "common")
    if actor.behind and (maneuver.charge or maneuver.path == "required"):
        raise Illegal(f"{actor.name} rides behind, and goes where the rider does.", "pillion")
    if maneuver.ready:
        maneuver.ready(encounter, actor)


class Planned(Struct, frozen=True):
    """An intent that has been checked, ready to be played or previewed."""

    intent: Intent  # with the path that it left to be found, so that no replay has to find the way again
    encounter: Encounter  # as it was given
    start: Encounter  # the same, with the GM's modifier for this maneuver on the actor's sheet, and any spurs
    plan: Plan

    def opening_rolls(self) -> list[Roll]:
        movers = [one.id for one in self.start.pair(self.start[self.intent.actor])]
        return opening_rolls(self.start, self.plan.run, movers)

    def odds(self, steps: int) -> Tallies:
        """Raises `OverBudget`."""
        return forecast(self.start, self.plan.run, steps)


def plan(encounter: Encounter, intent: Intent) -> Planned:
    """Checks an intent against the rules, whoever's turn it is. Raises `Illegal`."""
    maneuver, turn = turn_of(encounter, intent)
    taken, planned = find_way(maneuver, turn, place_of(intent))
    assert planned, f"the plan of the maneuver {intent.maneuver} returned no Plan"
    left_open = intent.to is not None or (not intent.path and bool(intent.altitudes or maneuver.charge))
    return Planned(taking(intent, taken) if left_open else intent, encounter, turn.encounter, planned)


def maneuvers_in(encounter: Encounter) -> Mapping[str, Maneuver]:
    """[tilt] A tournament has its own."""
    return encounter.ruleset.in_the_lists if encounter.tournament else encounter.ruleset.maneuvers


def maneuver_named(encounter: Encounter, name: str) -> Maneuver:
    maneuvers = maneuvers_in(encounter)
    if name not in maneuvers:
        raise Illegal(f"There is no maneuver {shown(name)}; there are {', '.join(maneuvers)}.")
    return maneuvers[name]


def turn_of(encounter: Encounter, intent: Intent) -> tuple[Maneuver, Turn]:
    """The checks that hold wherever its path leads."""
    maneuver = maneuver_named(encounter, intent.maneuver)
    if (actor := encounter.combatants.get(intent.actor)) is None:
        raise no_one()
    if intent.modifier:
        encounter = with_modifier(encounter, actor, intent.modifier)
        actor = encounter[actor.id]
    check_ready(encounter, actor, maneuver)
    check_fields(maneuver, intent)
    if encounter.tournament and (intent.path or intent.to or intent.altitudes):
        raise Illegal("In a tournament no one chooses a path: the lists are laid out.", "lists")
    if intent.extra.get("spur") is True:
        encounter = spurred(encounter, actor)
    target = None if intent.at else _target(encounter, actor, maneuver, intent.target)
    weapon = _weapon(encounter, actor, maneuver, intent.weapon)
    turn = Turn(
        encounter=encounter,
        maneuver=intent.maneuver,
        actor=actor,
        mount=encounter.mount_of(actor),
        aimed_at=target,
        weapon=weapon,
        path=(),
        extra=intent.extra,
        at=intent.at and snapped(intent.at),
    )
    turn = along_path(turn, intent.path, intent.altitudes)
    if maneuver.path == "required" and not (turn.moves or intent.to):
        raise Illegal(f"{maneuver.label} needs a path.", "path")
    return maneuver, turn


def check_fields(maneuver: Maneuver, intent: Intent, more: Collection[str] = ()) -> None:
    """That it gives only those that the maneuver takes, or some `more`, and none that rule each other out."""
    for name in intent.extra:
        if name not in maneuver.fields and name not in more:
            raise Illegal(f"{maneuver.label} takes no {spoken(name)}.")
    if intent.path and intent.to:
        raise Illegal("Give a path or a place to go to, not both.", "routes")
    if intent.at and not maneuver.aims_at_places:
        raise Illegal(f"{maneuver.label} is not aimed at a place.", "burst")
    if intent.at and intent.target:
        raise Illegal("Give a target or a place to aim at, not both.", "burst")


def with_modifier(encounter: Encounter, actor: Combatant, modifier: Effect) -> Encounter:
    """[effects] On the mount's rolls too; but a rider's speed already counts both sheets."""
    bearers = [actor] if modifier.speed else encounter.pair(actor)
    return encounter.with_(*[one.but(modifiers=(*one.modifiers, modifier)) for one in bearers])


def without_modifier(encounter: Encounter, planned: Planned) -> Encounter:
    """The GM's modifier for one maneuver leaves no trace."""
    modifier = planned.intent.modifier
    if modifier is None:
        return encounter
    start = planned.start
    bearers = [encounter[one.id] for actor in start.acting(planned.intent.actor) for one in start.pair(actor)]
    return encounter.with_(
        *[one.but(modifiers=tuple([kept for kept in one.modifiers if kept is not modifier])) for one in bearers]
    )


def place_of(intent: Intent) -> Place | None:
    return intent.to and Place(snapped(intent.to), next(iter(intent.altitudes), None))


def taking(intent: Intent, turn: Turn) -> Intent:
    """An intent with the path that was found for it."""
    heights = turn.heights
    if heights and any(altitude != turn.actor.altitude for altitude in heights.altitudes):
        return evolve(intent, path=heights.waypoints, altitudes=heights.altitudes, extra=turn.extra, to=None)
    return evolve(intent, path=turn.path, altitudes=(), extra=turn.extra, to=None)


def _target(encounter: Encounter, actor: Combatant, maneuver: Maneuver, id: str | None) -> Combatant | None:
    if id is None:
        if maneuver.aim and maneuver.target == "required":
            raise Illegal(f"{maneuver.label} needs a target.")
        return None
    if maneuver.aim is None:
        raise Illegal(f"{maneuver.label} takes no target.")
    if (target := encounter.combatants.get(id)) is None:
        raise no_one()
    if not target.hidden and not encounter.sees(actor, target):
        raise Illegal(f"No one on {actor.name}'s side sees {target.name}.", "unseen")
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
