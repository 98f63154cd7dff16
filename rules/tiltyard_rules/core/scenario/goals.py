"""[goals] Reads a scenario's goals, and keeps them true to the field as it is edited."""

from attrs import evolve

from ..model.encounter import Encounter
from ..model.goals import KINDS, Goal
from ..model.text import as_id, as_side
from ..model.values import Json
from .validation import Reader

_MOST_GOALS = 20
_MOST_ROUNDS = 10_000


def with_goals(reader: Reader, encounter: Encounter, raw: Json) -> Encounter:
    read = (_goal(reader, encounter, *item) for item in reader.items("goals", raw, _MOST_GOALS))
    return evolve(encounter, goals=tuple(dict.fromkeys(goal for goal in read if goal)))


def _goal(reader: Reader, encounter: Encounter, place: str, raw: Json) -> Goal | None:
    table = reader.table(place, raw, ("side", "kind", "who", "area", "rounds"))
    if place in reader.faulty:
        return None
    cast = encounter.combatants
    sides = dict.fromkeys(one.side for one in cast.values() if one.side)
    labels = {as_side(area.label): area.label for area in encounter.field.areas}

    def chosen(word: str, known: list[str], noun: str) -> str | None:
        if word in table:
            return reader.choice(f"{place}.{word}", table[word], known, noun, as_id if word == "who" else as_side)
        reader.fault(f"{place}.{word}", f"is missing{reader.hint('', known)}", "choose one")
        return None

    side, kind = chosen("side", [*sides], "side"), chosen("kind", [*KINDS], "kind of goal")
    if kind is None:
        return None
    for word in ("who", "area", "rounds"):
        if word in table and word not in KINDS[kind]:
            reader.fault(f"{place}.{word}", f"has no meaning in a goal to {kind}; leave it out")
    who = area = rounds = None
    if kind == "hold" and "rounds" in table:
        rounds = reader.integer(f"{place}.rounds", table["rounds"], 1, _MOST_ROUNDS)
    elif kind == "hold":
        reader.fault(f"{place}.rounds", "is missing; say how many to hold out for, such as 5", "say how many")
    elif kind == "reach" and not labels:
        text = "the field has no area to reach"
        reader.fault(f"{place}.area", f"{text}; add one to field.areas, with a label", f"{text}; draw one first")
    elif kind == "reach":
        area = labels.get(chosen("area", [*labels], "area") or "")
        who = chosen("who", [*cast], "combatant") if "who" in table else None
    if who and side and cast[who].side != side:
        reader.fault(f"{place}.who", f"{who} is not on the side {side!r}", f"{cast[who].name} is on another side")
    return Goal(side, kind, who, area, rounds) if side else None
