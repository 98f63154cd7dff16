"""The GM's hand, and the two commands that players share."""

from attrs import evolve

from tiltyard_protocol import requests
from tiltyard_protocol.values import Refused
from tiltyard_rules.core import Encounter, Illegal, as_slug, spoken
from tiltyard_rules.hosting import (
    Called,
    Event,
    Free,
    Join,
    OverLimit,
    Reader,
    Start,
    add_combatant,
    as_id,
    as_player,
    edit_sheet,
    edit_table,
    end_turn,
    event,
    judged,
    next_turn,
    read_player,
    remove_combatant,
    settled,
    turn_skipped,
)

from . import playing
from .edit_log import sheet_edited, table_edited
from .names import player_name, with_names
from .state import GM, SPECTATOR, Decision, Game, Moment, UndoPoint
from .undoing import taken_back

Committing = requests.Intent | requests.Answer | requests.Command
Change = requests.Skip | requests.Edit | requests.Remove


def decide(game: Game, seat: str, request: Committing, moment: Moment) -> Decision:
    """Raises `Refused` or `Illegal`, and then nothing has happened."""
    if seat == SPECTATOR:
        raise Refused("forbidden", "A spectator only watches.")
    match request:
        case requests.Intent():
            return playing.take_turn(game, seat, request, moment)
        case requests.Answer():
            return playing.answer(game, seat, request, moment)
        case requests.Say():
            return _say(game, seat, request.text, moment)
        case requests.Orders():
            return _orders(game, seat, request, moment)
        case _ if seat != GM:
            raise Refused("forbidden", "Only the GM can do that.")
        case requests.Start():
            return _start(game, moment)
        case requests.Pause() | requests.Resume():
            return _pause(game, isinstance(request, requests.Pause), moment)
        case requests.End():
            return _end(game, moment)
        case requests.Undo():
            return _undo(game, request, moment)
        case requests.Roll():
            return _roll(game, request, moment)
        case requests.Invite():
            return _invite(game, request.player, moment)
        case requests.Revoke():
            return _revoke(game, as_player(request.player))
        case requests.Add():
            return _add(game, request, moment)
    return _change(game, request, moment)


def _phase(text: str, phase: str) -> Event:
    return event("phase", text, phase=phase)


def _start(game: Game, moment: Moment) -> Decision:
    playing.check_idle(game)
    if game.flow.stage != "setup":
        raise Illegal(
            "The encounter has already begun." if game.flow.stage == "playing" else "It is over; undo reopens it."
        )
    if not any(one.takes_turns for one in game.encounter.combatants.values()):
        raise Illegal("There is no one on the field to take a turn.")
    decision = playing.begin(evolve(game, flow=evolve(game.flow, stage="playing")), Start(), "the start", moment)
    decision.events.insert(0, _phase("The fight begins.", "playing"))
    return decision


def _pause(game: Game, paused: bool, moment: Moment) -> Decision:
    if game.flow.phase != ("playing" if paused else "paused"):
        raise Illegal(f"The encounter is not {'in play' if paused else 'paused'}.")
    game = playing.timed(evolve(game, flow=evolve(game.flow, paused=paused)), moment.now)
    return _obeying(game, _phase(f"The GM {'pauses' if paused else 'resumes'} the fight.", game.flow.phase), moment)


def _end(game: Game, moment: Moment) -> Decision:
    if game.flow.stage == "over":
        raise Illegal("The encounter is already over.")
    undo = game.flow.undo.seq if game.flow.open and game.flow.undo else moment.seq
    events = list[Event]()
    if game.flow.open:
        game, events, *_ = taken_back(game, moment, "canceled", "What was under way is canceled")
    flow = evolve(game.flow, stage="over", paused=False, undo=UndoPoint(undo, "the end"))
    return Decision(evolve(game, flow=flow), [*events, _phase("The GM ends the encounter.", "over")])


def _undo(game: Game, request: requests.Undo, moment: Moment) -> Decision:
    playing.check_turn(game, request.turn)
    if game.flow.undo is None:
        raise Illegal("There is nothing to undo.")
    text = "The GM cancels what was under way" if game.flow.open else "The GM takes back the last step"
    return taken_back(game, moment, "undo", text)


def _roll(game: Game, request: requests.Roll, moment: Moment) -> Decision:
    playing.check_idle(game)
    if request.difficulty is not None and abs(request.difficulty) > 10_000:
        raise Illegal("A difficulty lies between -10000 and 10000.")
    if request.roll and request.combatant and request.dice is None:
        called = Called(request.combatant, as_slug(request.roll), request.difficulty)
        return playing.begin(game, called, f"the {spoken(called.roll)} roll", moment)
    if request.dice is None or request.roll:
        raise Refused("malformed", "A roll has either `combatant` and `roll`, or `dice` and `label`.")
    reader = Reader(moment.limits)
    label = reader.text("label", request.label or "dice")
    reader.finish()
    return playing.begin(
        game, Free(request.dice, label, request.combatant, request.difficulty), "the free roll", moment
    )


def _change(game: Game, request: Change, moment: Moment) -> Decision:
    playing.check_idle(game)
    encounter, events = game.encounter, list[Event]()
    match request:
        case requests.Skip():
            playing.check_turn(game, request.turn)
            label, encounter = "the skip", _skip(game, events)
        case requests.Remove():
            gone = playing.seen(game, GM, request.combatant)
            events.append(event("remove", f"The GM removes {gone.name}.", [gone]))
            if encounter.progress.actor == gone.id:
                encounter = next_turn(encounter, events if game.flow.stage == "playing" else [], leaving=gone.id)
            label, encounter = f"removing {gone.name}", remove_combatant(encounter, gone.id)
        case requests.Edit(combatant=str(id)):
            playing.seen(game, GM, id)
            encounter = edit_sheet(encounter, id, request.set, moment.limits)
            edited = with_names(evolve(game, encounter=encounter), [request.set])
            events.append(sheet_edited(game.encounter, edited, id))
            label, game = f"the change to {encounter[id].name}", evolve(game, names=edited.names)
        case requests.Edit():
            settings, encounter = edit_table(game.settings, encounter, request.set, moment.limits)
            what, told = table_edited(game, evolve(game, settings=settings, encounter=encounter), request.set)
            events.append(told)
            label, game = f"the change to {what}", evolve(game, settings=settings)
    return _changed(game, encounter, events, UndoPoint(moment.seq, label))


def _add(game: Game, request: requests.Add, moment: Moment) -> Decision:
    playing.check_idle(game)
    encounter = add_combatant(game.encounter, request.combatant, request.sheet, moment.limits)
    added, typed = encounter[as_id(request.combatant)], [request.sheet.get("mount"), request.sheet]
    game, label = evolve(game, names=with_names(evolve(game, encounter=encounter), typed).names), f"adding {added.name}"
    if request.initiative and encounter.order and added.id in encounter.order:
        return playing.begin(game, Join(added.id, encounter.pair(added)[::-1], encounter.order), label, moment)
    events = [event("add", f"{added.name} joins the fight.", [added])]
    return _changed(game, encounter, events, UndoPoint(moment.seq, label))


def _changed(game: Game, encounter: Encounter, events: list[Event], undo: UndoPoint) -> Decision:
    if game.flow.stage == "playing":
        encounter = settled(encounter, events)
    elif encounter.progress.round:
        encounter = judged(encounter, events)
    return playing.moved_on(game, encounter, events, undo)


def _skip(game: Game, events: list[Event]) -> Encounter:
    encounter = game.encounter
    if game.flow.stage != "playing" or encounter.progress.actor is None:
        raise Illegal("It is no one's turn.")
    actor = encounter[encounter.progress.actor]
    events.append(event("skip", f"The GM skips {actor.name}'s turn.", [actor]))
    return end_turn(turn_skipped(encounter, actor), actor, events)


def _orders(game: Game, seat: str, request: requests.Orders, moment: Moment) -> Decision:
    who = evolve(playing.own(game, seat, request.combatant), orders=request.orders)
    text = f"{who.name} will {'take the default choices' if who.orders == 'auto' else 'be asked about each choice'}."
    told = event("orders", text, [who])._replace(secret_of=frozenset([who.side]))
    return _obeying(evolve(game, encounter=game.encounter.with_(who)), told, moment)


def _obeying(game: Game, told: Event, moment: Moment) -> Decision:
    """Standing orders answer an open choice as soon as they can."""
    prompt = game.flow.open.prompt if game.flow.open else None
    if prompt and prompt.kind == "choice" and not game.flow.paused and game.encounter[prompt.who].orders == "auto":
        decision = playing.take_default(game, moment)
        return decision._replace(events=[told, *decision.events])
    return Decision(game, [told])


def _say(game: Game, seat: str, text: str, moment: Moment) -> Decision:
    if len(text) > moment.limits.chat:
        raise OverLimit(f"The line has {len(text)} characters; the limit is {moment.limits.chat}.")
    if not text.strip():
        raise Illegal("There is nothing to say.")
    player = None if seat == GM else seat
    return Decision(
        game, [event("say", f"{player_name(game, player) if player else 'GM'}: {text}", player=player, line=text)]
    )


def _invite(game: Game, name: str, moment: Moment) -> Decision:
    reader = Reader(moment.limits)
    player = read_player(reader, "player", name)
    reader.fits("players", len({*game.players, player}), moment.limits.combatants, "seats")
    reader.finish()
    if player in game.players:
        return Decision(game, [], invited=player)
    game = with_names(evolve(game, players=(*game.players, player)), [{"player": name}])
    return Decision(game, [event("invite", f"The GM invites {player_name(game, player)}.", player=player)], player)


def _revoke(game: Game, player: str) -> Decision:
    if player not in game.players:
        seated = ", ".join(player_name(game, one) for one in game.players)
        raise Illegal(f"There is no such player; there are: {seated or 'none'}.")
    players = tuple(other for other in game.players if other != player)
    revoked = event("revoke", f"The GM takes away {player_name(game, player)}'s seat.", player=player)
    return Decision(evolve(game, players=players), [revoked], revoked=player)
