"""Who may give which command; and those that set the phase, seat players and carry their talk."""

from attrs import evolve
from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_rules.core import Illegal
from tiltyard_rules.values import Event, OverLimit, Start, event
from tiltyard_rules.words import Reader, as_player, read_player

from . import autopilot, changes, filling_in, playing, reins, rolls, scenery, tasks, torches, troops
from .checks import check_idle, check_shown, check_takes_part, check_turn, only_the_gm, own
from .names import player_name, with_names
from .state import GM, Decision, Game, Moment, UndoPoint, seq_of
from .undoing import taken_back
from .views.audiences import as_preparation
from .wording.recap import ending

Committing = requests.Intent | requests.Answer | requests.Command
_TheGms = (
    changes.Change
    | requests.Start
    | requests.OpenField
    | requests.Hold
    | requests.Pause
    | requests.Resume
    | requests.End
    | requests.Undo
    | requests.Damage
    | requests.Modify
    | requests.Map
    | requests.TroopOrder
    | requests.Uncover
    | requests.Invite
    | requests.Revoke
)
_PREPARING = changes.Change | requests.Map | requests.Door | requests.Damage | requests.TroopOrder | requests.Assign


def decide(game: Game, seat: str, request: Committing, moment: Moment) -> Decision:
    """Raises `Refused` or `Illegal`, and then nothing has happened."""
    check_takes_part(seat)
    if not isinstance(request, requests.Say):
        check_shown(game, seat)
    decision = _decided(game, seat, request, moment)
    if _is_preparation(game, seat, request):
        return replace(decision, events=as_preparation(decision.game, decision.events))
    return decision


def _is_preparation(game: Game, seat: str, request: Committing) -> bool:
    if game.campaign.waiting:
        return not isinstance(request, requests.Say | requests.Invite | requests.OpenField | requests.Start)
    return game.flow.stage == "setup" and seat == GM and isinstance(request, _PREPARING)


def _decided(game: Game, seat: str, request: Committing, moment: Moment) -> Decision:
    match request:
        case requests.Intent():
            return playing.take_turn(game, seat, request, moment)
        case requests.Answer():
            return playing.answer(game, seat, request, moment)
        case requests.Say():
            return _say(game, seat, request, moment)
        case requests.Orders():
            return _orders(game, seat, request, moment)
        case requests.Autopilot():
            return autopilot.tick(game, seat, request)
        case requests.Assign():
            return tasks.assign(game, seat, request, moment)
        case requests.Roll():
            return rolls.roll(game, seat, request, moment)
        case requests.LetGo():
            return reins.let_go(game, seat, request, moment)
        case requests.Torch():
            return torches.torch(game, seat, request, moment)
        case requests.Door():
            return scenery.door(game, seat, request, moment)
        case requests.Edit() if seat != GM:
            return filling_in.fill_in(game, seat, request, moment)
        case _ if seat != GM:
            raise only_the_gm()
    return _by_the_gm(game, request, moment)


def _by_the_gm(game: Game, request: _TheGms, moment: Moment) -> Decision:
    match request:
        case requests.Start():
            return _start(game, moment)
        case requests.OpenField():
            return _open_field(game)
        case requests.Hold():
            return autopilot.hold(game)
        case requests.Resume() if game.flow.held and game.flow.phase == "playing":
            return autopilot.go_on(game)
        case requests.Pause() | requests.Resume():
            return _pause(game, isinstance(request, requests.Pause), moment)
        case requests.End():
            return _end(game, moment)
        case requests.Undo():
            return _undo(game, request, moment)
        case requests.Damage():
            return rolls.damage(game, request, moment)
        case requests.Modify():
            return playing.modify(game, request, moment)
        case requests.Map():
            return scenery.new_map(game, request, moment)
        case requests.Uncover():
            return scenery.uncover(game, request, moment)
        case requests.TroopOrder():
            return troops.troop(game, request, moment)
        case requests.Invite():
            return _invite(game, request.player, moment)
        case requests.Revoke():
            return _revoke(game, as_player(request.player))
    return changes.change(game, request, moment)


def _phase(text: str, phase: str) -> Event:
    return event("phase", text, phase=phase)


def _open_field(game: Game) -> Decision:
    if not game.campaign.waiting:
        raise Illegal("The field is already open.")
    opened = replace(game, campaign=evolve(game.campaign, waiting=False))
    return Decision(opened, [event("open_field", "The GM opens the field.")])


def _start(game: Game, moment: Moment) -> Decision:
    check_idle(game)
    if game.flow.stage != "setup":
        raise Illegal(
            "The encounter has already begun." if game.flow.stage == "playing" else "It is over; undo reopens it."
        )
    if not any(one.takes_turns for one in game.encounter.combatants.values()):
        raise Illegal("There is no one on the field to take a turn.")
    begun = replace(game, flow=replace(game.flow, stage="playing"), campaign=evolve(game.campaign, waiting=False))
    decision = playing.begin(begun, Start(), "the start", moment)
    decision.events.insert(0, _phase("The fight begins.", "playing"))
    return decision


def _pause(game: Game, paused: bool, moment: Moment) -> Decision:
    if game.flow.phase != ("playing" if paused else "paused"):
        raise Illegal(f"The encounter is not {'in play' if paused else 'paused'}.")
    game = playing.timed(replace(game, flow=replace(game.flow, paused=paused, held=None)), moment.now)
    return _obeying(game, _phase(f"The GM {'pauses' if paused else 'resumes'} the fight.", game.flow.phase), moment)


def _end(game: Game, moment: Moment) -> Decision:
    if game.flow.stage == "over":
        raise Illegal("The encounter is already over.")
    undo = game.flow.undo.seq if game.flow.open and game.flow.undo else moment.seq
    events: list[Event] = []
    story = moment.story
    if game.flow.open:
        story = [(audience, one) for audience, one in story if seq_of(one) <= undo]
        undone = taken_back(game, moment, "canceled", "What was under way is canceled")
        game = undone.game
        events = undone.events
    flow = replace(game.flow, stage="over", paused=False, held=None, undo=UndoPoint(undo, "the end"))
    return Decision(replace(game, flow=flow), [*events, *ending(game, story)])


def _undo(game: Game, request: requests.Undo, moment: Moment) -> Decision:
    check_turn(game, GM, request.turn)
    if game.flow.undo is None:
        raise Illegal("There is nothing to undo.")
    text = "The GM cancels what was under way" if game.flow.open else "The GM takes back the last step"
    return taken_back(game, moment, "undo", text)


def _orders(game: Game, seat: str, request: requests.Orders, moment: Moment) -> Decision:
    who = replace(own(game, seat, request.combatant), orders=request.orders)
    text = f"{who.name} will {'take the default choices' if who.orders == 'auto' else 'be asked about each choice'}."
    told = replace(event("orders", text, [who]), secret_of=frozenset([who.side]))
    return _obeying(replace(game, encounter=game.encounter.with_(who)), told, moment)


def _obeying(game: Game, told: Event, moment: Moment) -> Decision:
    """Standing orders answer an open choice as soon as they can."""
    prompt = game.flow.open.prompt if game.flow.open else None
    if prompt and prompt.kind == "choice" and not game.flow.paused and game.encounter[prompt.who].orders == "auto":
        decision = playing.take_default(game, moment)
        return replace(decision, events=[told, *decision.events])
    return Decision(game, [told])


def _say(game: Game, seat: str, request: requests.Say, moment: Moment) -> Decision:
    text = request.text
    player = None if seat == GM else seat
    if len(text) > moment.limits.chat:
        raise OverLimit(f"The line has {len(text)} characters; the limit is {moment.limits.chat}.")
    if not text.strip():
        raise Illegal("There is nothing to say.")
    names = {GM: "GM", **{one: player_name(game, one) for one in (player, *game.players) if one}}
    if request.to is None:
        return Decision(game, [event("say", f"{names[seat]}: {text}", player=player, line=text)])
    if (to := as_player(request.to)) not in names:
        raise Illegal(f"There is no such player to whisper to; there are: {', '.join(names.values())}.")
    whisper = event("say", f"{names[seat]} whispers to {names[to]}: {text}", player=player, line=text, to=to)
    return Decision(game, [replace(whisper, seats=(seat, to))])


def _invite(game: Game, name: str, moment: Moment) -> Decision:
    reader = Reader(moment.limits)
    player = read_player(reader, "player", name)
    reader.fits("players", len({*game.players, player}), moment.limits.combatants, "seats")
    reader.finish()
    if player in game.players:
        return Decision(game, [], invited=player)
    campaign = evolve(game.campaign, seated_at={**game.campaign.seated_at, player: moment.seq + 1})
    game = with_names(replace(game, players=(*game.players, player), campaign=campaign), [{"player": name}])
    return Decision(game, [event("invite", f"The GM invites {player_name(game, player)}.", player=player)], player)


def _revoke(game: Game, player: str) -> Decision:
    if player not in game.players:
        seated = ", ".join(player_name(game, one) for one in game.players)
        raise Illegal(f"There is no such player; there are: {seated or 'none'}.")
    players = tuple(other for other in game.players if other != player)
    revoked = event("revoke", f"The GM takes away {player_name(game, player)}'s seat.", player=player)
    return Decision(replace(game, players=players), [revoked], revoked=player)
