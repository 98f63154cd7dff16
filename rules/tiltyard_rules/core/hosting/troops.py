"""A troop as it is shown at the table: its card, the parts of its turn, and the odds on its nerve."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import asdict

from ..basics.values import Json
from ..engine.branches import Tallies
from ..geometry.formations import usual_ranks
from ..maneuvers.planning import Planned
from ..state.encounter import Encounter
from ..state.troop import in_the_ranks, in_view, nerve_of
from ..troops.drill import Drill, Part
from ..troops.nerve import Strain, Trial, nerve_roll, strain_on


class Card(NamedTuple):
    public: Mapping[str, Json]
    private: Mapping[str, Json]  # for its own side and the GM


def card(known: Encounter, id: str) -> Card:
    troop = known.troops[id]
    banner = known[id]
    members = known.members(id)
    task = banner.task
    public: dict[str, Json] = {
        "name": troop.name,
        "side": banner.side,
        "members": [one.id for one in members],
        "fighting": len([one for one in members if one.fighting]),
        "leader": troop.leader,
        "formation": troop.formation,
        "ranks": troop.ranks or usual_ranks(len(in_view(in_the_ranks(members)))),
        "at": banner.at,
        "heading": troop.heading,
        "morale": banner.morale,
        "nerve": nerve_of(members),
        "strain": _strain_json(strain_on(known.book, troop, members)),
    }
    private: dict[str, Json] = {
        "player": banner.player,
        "autopilot": banner.autopilot,
        "hidden": banner.hidden,
        "task": asdict(task) if task else None,
    }
    return Card(public, private)


def _strain_json(strain: Strain) -> Json:
    return [{"value": cause.value, "label": cause.label, "rule": cause.rule} for cause in strain]


def parts_of(planned: Planned) -> tuple[Part, ...]:
    """None, unless it is a troop's turn."""
    return planned.plan.run.parts if isinstance(planned.plan.run, Drill) else ()


def troop_outline(planned: Planned) -> dict[str, Json]:
    """What a troop's preview has beside anyone's."""
    troop = planned.start.troops[planned.intent.actor]
    attacking = next((part.planned for part in parts_of(planned) if part.planned.intent.target), None)
    return {
        "formation": troop.formation,
        "members": [_part_json(part) for part in parts_of(planned)],
        "rolls": [roll.described() for roll in attacking.opening_rolls()] if attacking else [],
    }


def _part_json(part: Part) -> Json:
    intent = part.planned.intent
    return {
        "actor": intent.actor,
        "maneuver": intent.maneuver,
        "target": intent.target,
        "path": part.planned.plan.path,
        "end": part.end,
        "heading": part.heading,
        "pace": part.planned.plan.pace,
        "alone": part.facing is None,
    }


def odds_on_troops(start: Encounter, tallies: Tallies, named: Iterable[str | None]) -> dict[str, Json]:
    """For those that may have to roll, and those to which anyone `named` belongs."""
    trials: dict[str, list[tuple[Trial, float]]] = {}
    for id in named:
        if troop := _troop_of(start, id):
            trials[troop] = []
    for (what, who), chance in tallies.items():
        if trial := Trial.named(what):
            trials.setdefault(who, []).append((trial, chance))
    return {
        troop: {
            "stands": round(tallies.get(("firm", troop), 0.0), 12),
            "shaken": round(tallies.get(("shaken", troop), 0.0), 12),
            "routed": round(tallies.get(("routed", troop), 0.0), 12),
            "rolls": [_trial_json(start, troop, *each) for each in sorted(made, key=lambda each: -each[1])],
        }
        for troop, made in trials.items()
    }


def _troop_of(start: Encounter, id: str | None) -> str | None:
    if id is None or id in start.troops:
        return id
    return (start.rider_of(start[id]) or start[id]).troop


def _trial_json(start: Encounter, troop: str, trial: Trial, chance: float) -> Json:
    roll = nerve_roll(start, troop, trial.strain)
    return {
        **roll.described(),
        "cause": trial.cause,
        "chance": round(chance, 12),
        "passes": round(sum(share for result, share in roll.chances().items() if result > 0), 12),
        "strain": _strain_json(trial.strain),
    }
