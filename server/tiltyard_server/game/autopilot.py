"""The server's own play: what it is due to do for those on autopilot, and the commands that tick and hold it."""

from typing import NamedTuple

from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Refused
from tiltyard_rules.api import pilot
from tiltyard_rules.core import Combatant, Encounter, Illegal
from tiltyard_rules.values import ROUND_CAP, OverLimit, Planned, event
from tiltyard_rules.words import as_side, mid_sentence, shown

from . import playing, scenery, tasks
from .answering import on_autopilot
from .checks import only_the_gm, own_with_troop
from .names import side_name
from .state import GM, Decision, Game, Hold, Moment, UndoPoint
from .tournament import seconds_before_a_pass
from .undoing import unfinished
from .views.audiences import for_the_gm
from .wording.recap import ending

_LEAST_ROUND = 0.05  # seconds, with no person left to take a turn
# The kinds of event that a quiet turn can fold away.
_ROUTINE = ("reason", "troop", "move", "wait", "ready", "cover", "speed", "wind")


class Cue(NamedTuple):
    """Something for the server to do, so long after it comes up."""

    what: int | str  # a turn's number, or a prompt's id
    seconds: float
    at_once_if_quiet: bool = False


class NotQuiet(Exception):
    """The turn would roll a die or ask someone, and so has to wait for its time."""


def cue(game: Game) -> Cue | None:
    flow = game.flow
    encounter = game.encounter
    if flow.paused:
        return None
    if flow.open:  # which was put before its combatant went on autopilot
        return Cue(flow.open.prompt.id, 0) if on_autopilot(encounter, encounter[flow.open.prompt.who]) else None
    if flow.stage != "playing" or flow.held:
        return None
    seconds = game.settings.autopilot_seconds
    if encounter.progress.decided and game.campaign.alone:
        return Cue(flow.turn, seconds)
    actor = encounter[encounter.progress.actor] if encounter.progress.actor else None
    if actor and actor.routed:  # who run on, even after the victory, and are watched as they go
        return Cue(flow.turn, max(seconds, _LEAST_ROUND))
    if actor is None or not (actor.rides_on or (actor.autopilot and not encounter.progress.decided)):
        return None
    if encounter.tournament:
        return Cue(flow.turn, seconds_before_a_pass(game))
    if _sets_the_pace(encounter, actor):
        return Cue(flow.turn, max(seconds, _LEAST_ROUND))
    return Cue(flow.turn, 0) if actor.rides_on else Cue(flow.turn, seconds, at_once_if_quiet=seconds > 0)


def _is_unattended(encounter: Encounter) -> bool:
    return all(one.autopilot or one.rides_on or one.routed for one in encounter.combatants.values() if one.takes_turns)


def _sets_the_pace(encounter: Encounter, actor: Combatant) -> bool:
    """[quiet-turn] With no person to wait for, one turn of each new round takes its time, lest the table spin."""
    if encounter.progress.round == 1 or not _is_unattended(encounter):
        return False
    in_order = [encounter[id] for id in encounter.order or () if encounter[id].takes_turns]
    return actor.id == next((one for one in in_order if one.autopilot), in_order[0]).id


def play_if_quiet(game: Game, moment: Moment) -> Decision:
    """[quiet-turn] Raises `NotQuiet`, with no die drawn."""
    decision = play(game, replace(moment, dice=_NoDice()))
    if decision.game.flow.open:
        raise NotQuiet
    return decision


class _NoDice:
    def randrange(self, stop: int, /) -> int:
        raise NotQuiet


def _marked_if_quiet(decision: Decision) -> Decision:
    """[quiet-turn] So that a log can tell a run of such turns in one line. A watcher's roll may be a secret."""
    rolls = [one for one in decision.events if one.kind == "roll" and one.fields["roll"] != "notice"]
    if decision.game.flow.open or rolls:
        return decision
    marked = [
        replace(one, fields={**one.fields, "quiet": True}) if one.kind in _ROUTINE else one for one in decision.events
    ]
    return replace(decision, events=marked)


def play(game: Game, moment: Moment) -> Decision:
    """Do what `cue` says is due."""
    if game.flow.open:
        return playing.take_advice(game, moment)
    if game.encounter.progress.decided and game.campaign.alone:
        over = replace(game.flow, stage="over", undo=UndoPoint(moment.seq, "the end"))
        return Decision(replace(game, flow=over), ending(game, moment.story))
    up = game.encounter[game.encounter.progress.actor or ""]
    if up.rides_on and not up.routed:
        return _capped(game, tasks.ride_on(game, moment))

    def take(planned: Planned, summary: str) -> Decision:
        intent = planned.intent
        actor = game.encounter[intent.actor]
        decision = playing.begin_turn(game, planned, moment)
        why = f" {intent.reason[:1].upper()}{intent.reason[1:].rstrip('.')}." if intent.reason else ""
        text = f"Autopilot for {mid_sentence(actor.name)}. {summary}.{why}"
        decision.events.insert(0, for_the_gm(event("reason", text, [actor], reason=intent.reason)))
        return decision

    def open_door(number: int) -> Decision:
        """[door] A step of its own, as it is for a player. The turn is still due."""
        request = requests.Door(number, open=True, combatant=game.encounter.progress.actor)
        return scenery.door(game, GM, request, moment)

    return _capped(game, _marked_if_quiet(pilot(game.encounter, moment.limits, take, open_door)))


def _capped(before: Game, decision: Decision) -> Decision:
    """With no person left to notice, a fight that is going nowhere would fill the store."""
    game = decision.game
    progress = decision.game.encounter.progress
    if progress.round % ROUND_CAP or progress.round == before.encounter.progress.round or progress.decided:
        return decision
    if game.encounter.tournament or not _is_unattended(game.encounter):
        return decision
    text = f"The fight pauses: it is round {progress.round}, and only autopilots are left, with no victor."
    paused = replace(game, flow=replace(game.flow, paused=True))
    return Decision(paused, [*decision.events, event("phase", text, phase="paused")])


def failed(error: Exception, game: Game, moment: Moment) -> Decision:
    """In place of `play`. It is not tried again until the GM says so."""
    if game.flow.open:
        return unfinished(error, game, moment)
    actor = game.encounter.progress.actor
    up = [game.encounter[actor]] if actor else []
    why = "It is past one of the server's limits." if isinstance(error, OverLimit) else "The server has logged a fault."
    text = f"Autopilot cannot take this turn, and waits for the GM. {why}"
    return Decision(holding(game, "fault"), [event("autopilot", text, up)])


def holding(game: Game, why: Hold | None) -> Game:
    return replace(game, flow=replace(game.flow, held=why))


def hold(game: Game) -> Decision:
    if game.flow.stage != "playing":
        raise Illegal("The encounter is not in play.")
    return Decision(holding(game, "asked"), [for_the_gm(event("autopilot", "The GM holds autopilot."))])


def go_on(game: Game) -> Decision:
    return Decision(holding(game, None), [for_the_gm(event("autopilot", "The GM lets autopilot go on."))])


def tick(game: Game, seat: str, request: requests.Autopilot) -> Decision:
    match request.combatant, request.side:
        case str(id), None:
            named = own_with_troop(game, seat, id)
            ticked = game.encounter.acting(named.id)
            name = named.name
        case None, str() if seat != GM:
            raise only_the_gm()
        case None, str(typed):
            side = as_side(typed)
            everyone = game.encounter.combatants.values()
            ticked = [one for one in everyone if one.side == side and (one.acts or one.autopilot or not one.is_mount)]
            if not ticked:
                raise Illegal(f"No one on the side {shown(typed)} takes turns.")
            name = side_name(game, side)
        case _:
            raise Refused("malformed", "Give one of `combatant` and `side`.")
    told = event("autopilot", f"Autopilot {'now' if request.on else 'no longer'} plays {mid_sentence(name)}.")
    encounter = game.encounter.with_(*(replace(one, autopilot=request.on) for one in ticked))
    return Decision(replace(game, encounter=encounter), [replace(told, secret_of=frozenset([ticked[0].side]))])
