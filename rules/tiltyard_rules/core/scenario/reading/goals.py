"""[goals] Reads a scenario's goals, and keeps them true to the field as it is edited."""

from collections.abc import Collection, Mapping

from attrs import evolve
from msgspec.structs import replace

from ...basics.text import as_id, as_side
from ...basics.values import Json
from ...state.catalog import Entry
from ...state.encounter import Encounter
from ...state.goals import KINDS, Goal
from .named import nameable
from .validation import Reader

_MOST_GOALS = 20
_MOST_ROUNDS = 10_000


def with_goals(reader: Reader, encounter: Encounter, raw: Json) -> Encounter:
    if isinstance(raw, Mapping):
        reader.fault("goals", "must be a list: begin each goal with [[goals]], in double brackets", "must be a list")
        return encounter
    read = (_goal(reader, encounter, *item) for item in reader.items("goals", raw, _MOST_GOALS))
    return replace(encounter, goals=tuple(dict.fromkeys(goal for goal in read if goal)))


def _goal(reader: Reader, encounter: Encounter, place: str, raw: Json) -> Goal | None:
    table = reader.table(place, raw, ("side", "kind", "who", "area", "rounds"))
    if place in reader.faulty:
        return None
    sides = dict.fromkeys(one.side for one in encounter.combatants.values() if one.side)
    side = _chosen(reader, place, table, "side", sides, "side")
    kind = _chosen(reader, place, table, "kind", KINDS, "kind of goal")
    if kind is None:
        return None
    for word in ("who", "area", "rounds"):
        if word in table and word not in KINDS[kind]:
            reader.fault(f"{place}.{word}", f"has no meaning in a goal to {kind}; leave it out")
    goal = Goal(side or "", kind)
    if kind == "hold":
        goal = _to_hold(reader, encounter, place, table, goal)
    elif kind == "reach":
        goal = _to_reach(reader, encounter, place, table, goal)
    elif kind == "defeat":
        goal = _to_defeat(reader, encounter, place, table, goal)
    return goal if side else None


def _chosen(reader: Reader, place: str, table: Entry, word: str, known: Collection[str], noun: str) -> str | None:
    if word in table:
        return reader.choice(f"{place}.{word}", table[word], known, noun, as_id if word == "who" else as_side)
    reader.fault(f"{place}.{word}", f"is missing{reader.hint('', known)}", "choose one")
    return None


def _to_hold(reader: Reader, encounter: Encounter, place: str, table: Entry, goal: Goal) -> Goal:
    if "rounds" not in table:
        reader.fault(f"{place}.rounds", "is missing; say how many to hold out for, such as 5", "say how many")
        return goal
    rounds = reader.integer(f"{place}.rounds", table["rounds"], 1, _MOST_ROUNDS)
    goal = evolve(goal, rounds=rounds)
    now = encounter.progress.round
    if rounds < now and goal not in encounter.goals:
        reader.fault(f"{place}.rounds", f"round {rounds} is already past; it is round {now}")
    return goal


def _to_reach(reader: Reader, encounter: Encounter, place: str, table: Entry, goal: Goal) -> Goal:
    cast = encounter.combatants
    labels = {as_side(area.label): area.label for area in encounter.field.areas}
    if not labels:
        text = "the field has no area to reach"
        reader.fault(f"{place}.area", f"{text}; add one to field.areas, with a label", f"{text}; draw one first")
        return goal
    area = labels.get(_chosen(reader, place, table, "area", labels, "area") or "")
    who = _chosen(reader, place, table, "who", cast, "combatant") if "who" in table else None
    if who and goal.side and cast[who].side != goal.side:
        reader.fault(f"{place}.who", f"{who} is not on the side {goal.side!r}", f"{cast[who].name} is on another side")
    return evolve(goal, who=who, area=area)


def _to_defeat(reader: Reader, encounter: Encounter, place: str, table: Entry, goal: Goal) -> Goal:
    cast = nameable(encounter)
    who = _chosen(reader, place, table, "who", cast, "combatant")
    if who and not goal.can_name(cast[who].side):
        text = f"{who} is on the side {goal.side!r} itself; name an enemy"
        reader.fault(f"{place}.who", text, f"{cast[who].name} is on that side; choose an enemy")
    return evolve(goal, who=who)


def refitted(before: Encounter, after: Encounter) -> tuple[Encounter, list[Goal]]:
    """After an edit, a goal follows a renamed area or side. Those that name what is gone are dropped, and returned."""
    fits = {goal: _refitted(before, after, goal) for goal in after.goals}
    if all(goal == now for goal, now in fits.items()):
        return after, []
    claims = tuple(evolve(claim, goal=now) for claim in after.progress.claims if (now := fits.get(claim.goal)))
    goals = tuple(dict.fromkeys(now for now in fits.values() if now))
    dropped = [goal for goal, now in fits.items() if not now]
    failed = tuple(now for goal in after.progress.failed if (now := fits.get(goal)))
    return replace(after, goals=goals, progress=replace(after.progress, claims=claims, failed=failed)), dropped


def _refitted(before: Encounter, after: Encounter, goal: Goal) -> Goal | None:
    side = _side_now(before, after, goal.side)
    named = after[goal.who] if goal.who and goal.who in after else None
    if side is None or (goal.who and not (named and evolve(goal, side=side).can_name(named.side))):
        return None
    if not goal.area:
        return evolve(goal, side=side)
    area = _area_now(before, after, goal)
    return evolve(goal, side=side, area=area) if area else None


def _side_now(before: Encounter, after: Encounter, side: str) -> str | None:
    """A side that is gone was renamed, if all who are left of it went to one new side."""
    cast = after.combatants
    if any(one.side == side for one in cast.values()):
        return side
    members = [id for id, one in before.combatants.items() if one.side == side and id in cast]
    went_to = {cast[id].side for id in members} - {None}
    old_sides = {one.side for one in before.combatants.values()}
    return went_to.pop() if len(went_to) == 1 and went_to.isdisjoint(old_sides) else None


def _area_now(before: Encounter, after: Encounter, goal: Goal) -> str | None:
    """An area that is gone was renamed, if a new one has its outline."""
    outlines = [area.points for area in goal.areas(before.field)]
    renamed = (area for area in after.field.areas if area.points in outlines and area not in before.field.areas)
    return next((area.label for area in goal.areas(after.field) or renamed), None)
