"""Going back to the undo point, and telling those who knew of what is taken back."""

from operator import attrgetter

from attrs import evolve
from msgspec.structs import replace

from tiltyard_protocol.state import Names
from tiltyard_protocol.values import Object
from tiltyard_rules.api import with_tasks_reviewed
from tiltyard_rules.core import Encounter, Intent
from tiltyard_rules.values import Event, event

from .errands import with_errands_since
from .labels import with_labels_since
from .state import GM, Decision, Flow, Game, Moment
from .turn_numbers import numbers_of_a_new_turn
from .views.audiences import heard_since_seated, versions
from .views.viewers import Viewers

_NO_DEEDS = ("round", "victory", "reason", "misled")
_LEFT_ALONE = ("say", "orders", "autopilot", "invite", "revoke", "next", "label", "open_field", "rules", "task")


def taken_back(game: Game, moment: Moment, kind: str, text: str) -> Decision:
    """The state at the undo point, but for what undo leaves alone. `text` says so, and has no full stop."""
    assert moment.earlier and game.flow.undo
    earlier = moment.earlier
    then = earlier.flow
    flow = Flow(
        stage=then.stage,
        paused=game.flow.paused and then.stage == "playing",
        prompts=game.flow.prompts,
        undo=then.undo,
    )
    seq = game.flow.undo.seq
    ordered = with_errands_since(under_present_orders(earlier.encounter, game), game, seq)
    encounter = with_tasks_reviewed(ordered, [])  # one that was given since may name someone who had yet to come
    if then.stage == "playing" and any(
        one.autopilot or one.rides_on or one.routed for one in encounter.combatants.values()
    ):
        flow = replace(flow, held="undo")  # or it would at once do again what was taken back
    names = Names(earlier.names.sides, {**earlier.names.players, **game.names.players})
    arrivals = tuple(evolve(one, undone=True) if one.seq > seq else one for one in game.campaign.arrivals)
    campaign = evolve(game.campaign, fresh=earlier.campaign.fresh, arrivals=arrivals)
    back = replace(game, settings=earlier.settings, encounter=encounter, flow=flow, names=names, campaign=campaign)
    back = with_labels_since(back, seq)
    events = _announced(game, back, moment, kind, text)
    turn, untold = numbers_of_a_new_turn(game, back.encounter, announced=any(one.seats != (GM,) for one in events))
    return Decision(replace(back, flow=replace(back.flow, turn=turn, untold=untold)), events)


def canceled(game: Game, moment: Moment, why: str) -> Decision:
    return taken_back(game, moment, "canceled", f"{why}, so it is canceled and the turn starts over")


def unfinished(_: Exception, game: Game, moment: Moment) -> Decision:
    """For when an answer that the server gives of its own accord fails."""
    return canceled(game, moment, "The maneuver could not be finished")


def under_present_orders(encounter: Encounter, game: Game) -> Encounter:
    return _under_present(encounter, game, "orders", "autopilot")


def under_present_orders_and_labels(encounter: Encounter, game: Game) -> Encounter:
    """For taking an open action further, which starts again from the state in which it began."""
    return _under_present(encounter, game, "orders", "autopilot", "name", "art")


def _under_present(encounter: Encounter, game: Game, *words: str) -> Encounter:
    """An earlier encounter, with these words of each sheet as they are now."""
    present = game.encounter.combatants
    read = attrgetter(*words)
    differing = [
        one.but(**{word: getattr(now, word) for word in words})
        for id, one in encounter.combatants.items()
        if (now := present.get(id, one)) is not one and read(now) != read(one)
    ]
    return encounter.with_(*differing)


def _announced(game: Game, back: Game, moment: Moment, kind: str, text: str) -> list[Event]:
    """[hidden] A seat that knew nothing of the step is not told; one that may not know all of it is not told what."""
    point = game.flow.undo
    open = game.flow.open
    assert point
    step = [
        (audience, one)
        for audience, one in moment.since()
        if one["kind"] not in _LEFT_ALONE
        and (one["kind"] != "phase" or one["seq"] == point.seq + 1 or one["phase"] == "over")
    ]
    deeds = [(audience, one) for audience, one in step if one["kind"] not in _NO_DEEDS and "glimpse" not in one]
    ids = {str(id) for _, one in deeds if isinstance(about := one.get("about"), list) for id in about}
    if open:
        ids.add(open.prompt.who)
    if open and isinstance(open.action, Intent):
        ids.add(open.action.actor)
    cast = {id: field[id] for field in (game.encounter, back.encounter) for id in ids if id in field}
    knew = Viewers(game.encounter)
    know = Viewers(back.encounter)

    def as_told_to(seat: str) -> Event | None:
        heard = heard_since_seated(game, seat, step)
        saw_prompt = open is not None and open.prompt.who in knew.known_to(seat)
        if not (seat == GM or saw_prompt or any(one["kind"] != "round" for one in heard)):
            return None
        known = set(map(_gist, heard_since_seated(game, seat, deeds)))
        heard_all = known == {_gist(one) for _, one in deeds} and bool(known or saw_prompt)
        whole = heard_all and not any(know[seat].misses(cast[id]) for id in ids & cast.keys())
        said = f"{text} ({point.label})." if whole or seat == GM else f"{text}."
        return event(kind, said, undone=[heard[0]["id"], heard[-1]["id"]] if heard else None)

    return versions(game, as_told_to)


def _gist(told: Object) -> tuple[str, ...]:
    """Without its id, which in fog differs from seat to seat."""
    return str(told["seq"]), str(told["kind"]), str(told["text"])
