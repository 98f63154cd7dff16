"""What a combatant could do now, and what its ruleset would advise."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple, TypeVarTuple

from attrs import evolve

from ..basics.budget import OverWork, Share
from ..basics.text import as_slug, spoken, with_names_mid_sentence
from ..basics.values import Illegal, Limits, Scalar
from ..engine.plan import Maneuver
from ..geometry.plane import snapped
from ..maneuvers.planning import Planned, check_ready, maneuver_named, place_of, taking, turn_of
from ..maneuvers.powers import powers_left
from ..maneuvers.routing import Place, best_way, nearest_way
from ..sight.knowledge import seen_by
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.subjects import subject
from ..troops.advice import running
from ..troops.planning import plan

Arguments = TypeVarTuple("Arguments")
_MOST_SUGGESTIONS = 4
_MOST_WORK = 100_000  # on finding a first suggestion
_WORK_WITH_ONE = 14_000  # past which, with one found, no more are looked for


class Option(NamedTuple):
    unavailable: str | None
    targets: list[str] | None  # enemies first, nearest first; None if it takes none
    weapons: list[str] | None
    likeliest: str | None  # of the targets, the one that a plan begins with


def refusal(check: Callable[[*Arguments], object], *arguments: *Arguments) -> str | None:
    try:
        check(*arguments)
    except Illegal as why:
        return why.problem
    return None


def option(encounter: Encounter, actor: Combatant, maneuver: Maneuver) -> Option:
    """Whether a maneuver is open to the actor, wherever its path might lead."""
    why = refusal(check_ready, encounter, actor, maneuver)
    targets: list[str] | None = [] if maneuver.aim else None
    weapons: list[str] | None = [] if maneuver.arm else None
    if not why and maneuver.arm:
        verdicts = {name: refusal(maneuver.arm, encounter, actor, name) for name in maneuver.weapons(encounter, actor)}
        weapons = [name for name, verdict in verdicts.items() if not verdict]
        why = None if weapons else next(iter(verdicts.values()))
    if not why and maneuver.aim:
        targets = [
            one.id for one in _nearest_first(encounter, actor) if not refusal(maneuver.aim, encounter, actor, one)
        ]
        if not targets and maneuver.target == "required":
            why = f"{subject(encounter, actor.id, 'has')} no one to {maneuver.label.lower()}."
    if why or not targets:
        return Option(why, targets, weapons, likeliest=None)
    likeliest = maneuver.likeliest(encounter, actor) if maneuver.likeliest else None
    return Option(why, targets, weapons, likeliest.id if likeliest else None)


def _nearest_first(encounter: Encounter, actor: Combatant) -> list[Combatant]:
    present = [one for one in encounter.combatants.values() if not one.withdrawn]
    return sorted(present, key=lambda one: (not actor.opposes(one), encounter.gap(actor, one), one.is_mount, one.id))


def suggestions(encounter: Encounter, actor: Combatant, limits: Limits) -> Iterator[Intent]:
    return (planned.intent for planned in suggested_plans(encounter, actor, limits))


def suggested_plans(encounter: Encounter, actor: Combatant, limits: Limits) -> Iterator[Planned]:
    """A few legal turns, best first, no two alike but for their paths. They go by what the actor's side knows."""
    known = seen_by(encounter, Viewer.of(actor))
    legal = _legal(known, known[actor.id], limits)
    return islice(legal, _MOST_SUGGESTIONS if actor.takes_turns else 0)


def _legal(encounter: Encounter, actor: Combatant, limits: Limits) -> Iterator[Planned]:
    def ideas() -> Iterator[Intent]:
        if encounter.tournament:
            yield Intent(actor.id, "tilt", reason="Runs the next pass")
        elif actor.routed:
            yield running(encounter, actor)
        elif actor.id in encounter.troops:
            yield from encounter.ruleset.suggest_for_troop(encounter, actor)
        else:
            yield from encounter.ruleset.suggest(encounter, actor)

    given: set[tuple[str, str | None]] = set()
    work_left = [_MOST_WORK]
    for intent in chain(_within_budget(ideas(), work_left), [Intent(actor.id, "wait", reason="Stays on guard")]):
        gist = intent.maneuver, _whom(encounter, intent)
        if gist in given or len(intent.path) > limits.waypoints:
            continue
        try:
            planned = plan(encounter, _well_worded(encounter, intent))
        except Illegal:
            continue
        if not given:
            work_left[0] -= _MOST_WORK - _WORK_WITH_ONE
        given.add(gist)
        yield planned


def _well_worded(encounter: Encounter, intent: Intent) -> Intent:
    names = (one.name for one in encounter.combatants.values())
    troop_names = (troop.name for troop in encounter.troops.values())
    reason = with_names_mid_sentence(intent.reason, chain(names, troop_names))
    return intent if reason == intent.reason else evolve(intent, reason=reason)


def _whom(encounter: Encounter, intent: Intent) -> str | None:
    """One member of a troop is much like another."""
    target = encounter.combatants.get(intent.target or "")
    return (target.troop if target else None) or intent.target


def _within_budget(ideas: Iterable[Intent], left: list[int]) -> Iterator[Intent]:
    """However tangled the field, there are the ideas found in time, and `wait`."""
    pending = iter(ideas)
    with suppress(OverWork):
        while True:
            with Share(left):
                idea = next(pending, None)
            if idea is None:
                return
            yield idea


def brought_near(encounter: Encounter, intent: Intent) -> Intent:
    """The intent with a good path, if it has none and would be the better for one."""
    maneuver, turn = turn_of(encounter, intent)
    best = None if intent.path else best_way(maneuver, turn, place_of(intent))
    return taking(intent, best) if best else intent


def instead(encounter: Encounter, intent: Intent) -> Intent | None:
    """A legal intent near to one whose path or place is refused."""
    place = intent.path[-1] if intent.path else intent.to
    if place is None:
        return None
    try:
        maneuver, turn = turn_of(encounter, evolve(intent, path=(), to=place, altitudes=()))
    except Illegal:
        return None
    altitude = next((one for one in reversed(intent.altitudes) if one is not None), None)
    near = nearest_way(maneuver, turn, Place(snapped(place), altitude))
    return taking(intent, near) if near else None


def summary(encounter: Encounter, intent: Intent) -> str:
    """An intent in a few words, with all that it sets."""
    fields = dict(intent.extra)
    maneuver = maneuver_named(encounter, intent.maneuver)
    text = maneuver.label
    if "power" in maneuver.fields:
        powers = (name for one in encounter.acting(intent.actor) for name in powers_left(encounter, one))
        power = fields.pop("power", None) or next(powers)
        text = encounter.book.label("powers", as_slug(str(power)))
    if intent.target:
        text += f": {encounter[intent.target].name}"
    if intent.weapon:
        text += f" ({spoken(intent.weapon)})"
    return ", ".join([text, *(_setting(encounter, name, value) for name, value in fields.items() if value)])


def _setting(encounter: Encounter, name: str, value: Scalar) -> str:
    spec = encounter.ruleset.almanac.intent[name]
    label = (spec.label or spoken(name)).lower()
    if value is True:
        return label
    if name == "heading" and isinstance(value, float):
        return f"{label} {round(value)}"
    return f"{label} {encounter[str(value)].name if spec.kind == 'combatant' else spoken(str(value))}"
