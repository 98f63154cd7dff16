"""Intents, answers and timeouts: starting an action, and taking an open one further."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Refused
from tiltyard_rules.api import interrupted, perform, plan, read_intent, read_modifier
from tiltyard_rules.core import Encounter, Illegal, Intent, spoken
from tiltyard_rules.values import (
    Action,
    BadField,
    Called,
    Diverged,
    Event,
    Free,
    OverLimit,
    Planned,
    Taped,
    Worded,
    drawn,
    event,
)
from tiltyard_rules.words import mid_sentence, possessive, shown

from ..limits import Limits
from . import errands, sealing
from .answering import Answerer, thrown
from .checks import check_idle, check_turn, check_unpaused, own, seen
from .state import GM, Decision, Game, Moment, Open, Prompt, UndoPoint
from .tournament import may_ride
from .turn_numbers import numbers_of_a_new_turn
from .undoing import canceled, under_present_orders_and_labels
from .views.audiences import kept_secret, with_victories
from .views.viewers import known_to
from .wording.recap import of_a_charge
from .wording.refusals import refused


def intended(game: Game, seat: str, request: requests.Intent, limits: Limits, known: Encounter | None = None) -> Intent:
    """A request in the rules' terms, if it names only what this seat may."""
    _check_fields(game, request)
    own(game, seat, request.actor, or_troop=True)
    if request.modifier is not None and seat != GM:
        raise Refused("forbidden", "Only the GM can add a modifier.")
    worded = Worded(
        actor=request.actor,
        maneuver=request.maneuver,
        target=request.target,
        weapon=request.weapon,
        path=request.path or (),
        to=request.to,
        extra=request.extra,
        modifier=request.modifier,
        at=request.at,
    )
    try:
        return read_intent(known or known_to(game, seat), worded, limits)
    except BadField as why:
        only_out_of_range = all(type(value) is int for value in request.extra.values())
        raise refused("illegal" if only_out_of_range else "malformed", why) from None


def _check_fields(game: Game, request: requests.Intent) -> None:
    for name in request.extra:
        if name == "to" or (name == "at" and name not in game.encounter.ruleset.almanac.intent):
            raise Refused("malformed", f"`{name}` must be a place, [x, y].")
        if name not in game.encounter.ruleset.almanac.intent:
            raise Refused("malformed", f"An intent has no field {shown(name)}.")


def take_turn(game: Game, seat: str, request: requests.Intent, moment: Moment) -> Decision:
    intent = intended(game, seat, request, moment.limits, moment.known)
    check_turn(game, seat, request.turn)
    check_unpaused(game)
    if game.flow.stage != "playing":
        raise Refused("not_your_turn", f"The encounter {'has not begun' if game.flow.stage == 'setup' else 'is over'}.")
    check_idle(game)
    actor = game.encounter[intent.actor]
    if actor.troop:
        troop = mid_sentence(game.encounter.troops[actor.troop].name)
        raise Refused("not_your_turn", f"{actor.name} acts with {troop}, unless the GM takes them out of it.")
    if game.encounter.progress.actor != actor.id and not may_ride(game, actor.id):
        raise Refused("not_your_turn", f"It is not {possessive(game.encounter, actor.id)} turn.")
    if actor.rides_on:  # [ride-on] Whoever takes a turn by hand has taken the reins.
        game = errands.given(game, {actor.id: None}, moment)
    return begin_turn(game, plan(game.encounter, intent), moment)


def begin_turn(game: Game, planned: Planned, moment: Moment) -> Decision:
    intent = planned.intent
    label = f"{game.encounter[intent.actor].name}: {spoken(intent.maneuver)}"
    return _advance(game, game.encounter, planned, (), UndoPoint(moment.seq, label), moment)


def begin(game: Game, action: Action, label: str, moment: Moment) -> Decision:
    return _advance(game, game.encounter, action, (), UndoPoint(moment.seq, label), moment)


def answer(game: Game, seat: str, request: requests.Answer, moment: Moment) -> Decision:
    if (request.choice is None) == (request.faces is None):
        raise Refused("malformed", "An answer has either `choice` or `faces`.")
    prompt = next((one for one in sealing.prompts_in(game.flow) if one.id == request.prompt), None)
    if not prompt or prompt.who not in (moment.known or known_to(game, seat)):
        raise Refused("stale", "That answer came too late: the question is closed. The log says how it ended.")
    own(game, seat, prompt.who, or_troop=True)
    check_unpaused(game)
    if game.flow.open and prompt is game.flow.open.beside:
        return Decision(sealing.answered_early(game, _chosen(game, prompt, request)), [])
    given = _chosen(game, prompt, request) if prompt.kind == "choice" else _rolled(prompt, request, moment)
    return _resume(game, given, moment)


def _chosen(game: Game, prompt: Prompt, request: requests.Answer) -> str:
    """As the tape has it: the option, and after a "+" each offer that is taken with it."""
    options = prompt.details["options"]
    assert isinstance(options, Sequence)
    if request.choice is None or request.choice not in options:
        raise Illegal(f"Choose one of: {', '.join(map(str, options))}.")
    taken = [name for name, is_taken in request.extra.items() if is_taken]
    offers = _offers(prompt)
    for name in taken:
        if name not in offers:
            rule = name if name in game.encounter.ruleset.almanac.intent else None
            raise Illegal(f"There is no {shown(name)} to spend on this.", rule)
    return "+".join([request.choice, *(name for name in offers if name in taken)])


def _offers(prompt: Prompt) -> list[str]:
    offers = prompt.details.get("offers")
    return [str(name) for name in offers] if isinstance(offers, Sequence) else []


def _rolled(prompt: Prompt, request: requests.Answer, moment: Moment) -> tuple[int, ...]:
    count = prompt.details["count"]
    sides = prompt.details["sides"]
    assert isinstance(count, int) and isinstance(sides, int)
    if request.choice == "roll":
        return thrown(count, sides, moment)
    if request.faces is None or len(request.faces) != count or not all(1 <= face <= sides for face in request.faces):
        raise Illegal(f'Enter {count} {"face" if count == 1 else "faces"} from 1 to {sides}, or choose "roll".')
    return request.faces


def modify(game: Game, request: requests.Modify, moment: Moment) -> Decision:
    """A one-off modifier for the next roll that it fits. The open prompt is put again, as it then stands."""
    if game.flow.open is None:
        raise Illegal("No roll is waiting. Put the modifier on a maneuver as it is planned, or on a sheet.", "effects")
    effect = read_modifier(game.encounter, request.modifier, moment.limits, any_roll=True)
    whose = seen(game, GM, request.combatant, or_troop=True) if request.combatant else None
    decision = _resume(game, Taped("modifier", request.combatant or "", effect), moment)
    owner = possessive(game.encounter, whose.id) if whose else "the"
    roll = f"{' or '.join(map(spoken, effect.rolls))} roll" if effect.rolls else "roll"
    about = whose or game.encounter[game.flow.open.prompt.who]
    decision.events.insert(0, event("modify", f"The GM puts {effect.label} on {owner} next {roll}.", [about]))
    return decision


def take_default(game: Game, moment: Moment) -> Decision:
    assert game.flow.open
    return _resume(game, str(game.flow.open.prompt.details["default"]), moment)


def take_advice(game: Game, moment: Moment) -> Decision:
    """Answer the open prompt as an autopilot."""
    assert game.flow.open
    prompt = game.flow.open.prompt
    if prompt.kind == "roll":
        return _resume(game, _rolled(prompt, requests.Answer(prompt.id, "roll"), moment), moment)
    if isinstance(mix := prompt.details.get("mix"), Mapping):
        shares = {option: share for option, share in mix.items() if isinstance(share, int | float)}
        aim = drawn(shares, moment.dice.randrange)
        return _resume(game, "+".join([aim, *_offers(prompt)]), moment)
    return _resume(game, str(prompt.details["advice"] or prompt.details["default"]), moment)


def time_out(game: Game, moment: Moment) -> Decision:
    """For both of two prompts at once, or the first one's default would be told while the other could still choose."""
    assert game.flow.open
    events = []
    for prompt in sealing.prompts_in(game.flow):
        who = game.encounter[prompt.who]
        taken = spoken(str(prompt.details["default"]))
        events.append(event("timeout", f"Time is up for {who.name}, who takes the default: {taken}.", [who]))
    if beside := game.flow.open.beside:
        game = sealing.answered_early(game, str(beside.details["default"]))
    decision = take_default(game, moment)
    return replace(decision, events=[*events, *decision.events])


def timed(game: Game, now: float) -> Game:
    """With its choice, if one is open, given the full time from now. No clock runs while paused."""
    if (open := game.flow.open) is None:
        return game
    prompt = replace(open.prompt, deadline=_deadline(game, now) if open.prompt.kind == "choice" else None)
    return replace(game, flow=replace(game.flow, open=sealing.on_one_clock(replace(open, prompt=prompt))))


def _deadline(game: Game, now: float) -> float | None:
    seconds = game.settings.prompt_seconds
    return round(now + seconds, 3) if seconds and not game.flow.paused else None


def _resume(game: Game, given: tuple[int, ...] | str | Taped, moment: Moment) -> Decision:
    open = game.flow.open
    assert open and moment.earlier and game.flow.undo
    start = under_present_orders_and_labels(moment.earlier.encounter, game)
    start = errands.with_errands_since(start, game, game.flow.undo.seq)
    taped = given if isinstance(given, Taped) else Taped(open.prompt.request, given)
    planned = moment.under_way if moment.under_way and moment.under_way.intent is open.action else None
    try:
        return _advance(game, start, planned or open.action, (*open.tape, taped), game.flow.undo, moment)
    except OverLimit:
        raise
    except (Diverged, Illegal):
        return canceled(game, moment, "The rules have been upgraded since this maneuver began")


def _is_secret(action: Action) -> bool:
    return isinstance(action, (Called, Free)) and action.secret


def _advance(
    game: Game, start: Encounter, step: Action | Planned, tape: Sequence[Taped], undo: UndoPoint | None, moment: Moment
) -> Decision:
    planned = step if isinstance(step, Planned) else None
    action = step.intent if isinstance(step, Planned) else step
    secret = _is_secret(action)
    by_a_troop = isinstance(action, Intent) and action.actor in start.troops
    played = perform(start, step, Answerer(game, moment, secret, by_a_troop), tape, latest=game.encounter)
    events = kept_secret(played, start) if secret else played.events
    if isinstance(action, Intent) and not start.tournament and start.ruleset.maneuvers[action.maneuver].charge:
        events = of_a_charge(events, [one.id for one in start.acting(action.actor)])
    if (question := played.question) is None:
        after, stops = interrupted(start, played.encounter, partial(_attacked, game, events, moment))
        return moved_on(game, after, [*events, *stops], undo)
    number = game.flow.prompts + 1
    if start.field.foggy:  # [unseen] A gap in the numbers would count the prompts of those who are not seen.
        number = max(number, moment.seq + 1)
    prompt = Prompt(
        id=f"p{number}",
        kind=question.kind,
        who=question.who,
        request=question.request,
        details=question.details,
        deadline=_deadline(game, moment.now) if question.kind == "choice" else None,
    )
    flow = replace(game.flow, prompts=number, undo=undo, open=Open(action, played.tape, prompt))
    flow = sealing.put_together(game, flow, question.beside)
    return Decision(replace(game, encounter=played.encounter, flow=flow), events, under_way=planned)


def _attacked(game: Game, events: list[Event], moment: Moment) -> set[str]:
    """The ids of those whom a whole action has aimed at, and not to help them."""
    cast = game.encounter.combatants
    earlier = [told for _, told in moment.since()] if game.flow.open else []
    targets = set()
    burster = None
    for told in (*earlier, *({**one.fields, "kind": one.kind} for one in events)):
        actor, target = (cast.get(str(told.get(role))) for role in ("actor", "target"))
        if actor and target and (told["kind"] == "attack" or (told["kind"] == "use" and actor.opposes(target))):
            targets.add(target.id)
        elif actor and told["kind"] == "burst":
            burster = actor
        elif burster and target and told["kind"] == "caught" and burster.opposes(target):
            targets.add(target.id)
    return targets


def moved_on(game: Game, encounter: Encounter, events: list[Event], undo: UndoPoint | None) -> Decision:
    """After a finished action or change. Each new turn gets a new number."""
    was = game.encounter.progress
    now = encounter.progress
    turn = game.flow.turn
    untold = game.flow.untold
    if (was.round, was.actor) != (now.round, now.actor):
        turn, untold = numbers_of_a_new_turn(game, encounter)
    flow = replace(game.flow, turn=turn, untold=untold, undo=undo, open=None)
    new = replace(game, encounter=encounter, flow=flow)
    return Decision(new, with_victories(game, new, events))
