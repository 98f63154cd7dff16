"""Changes by hand, each of them one step of undo."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Object, Refused
from tiltyard_rules.api import edit, edit_table, interrupted, settle
from tiltyard_rules.core import Encounter
from tiltyard_rules.values import Addition, Event, Overruling, Patches, Removal, Saved, Skip
from tiltyard_rules.words import Reader, as_id, mid_sentence

from . import labels, playing
from .checks import check_idle, check_turn, seen
from .names import with_names
from .state import GM, Decision, Game, Moment, UndoPoint
from .wording.edit_log import goal_dropped, sheet_edited, table_edited

Change = requests.Overrule | requests.Skip | requests.Edit | requests.Remove | requests.Batch | requests.Add


def change(game: Game, request: Change, moment: Moment) -> Decision:
    if game.flow.open and isinstance(request, requests.Edit) and labels.is_labeling(game, request):
        return _label(game, request, moment)
    check_idle(game)
    match request:
        case requests.Skip():
            return _skip(game, request, moment)
        case requests.Overrule():
            return _overrule(game, request, moment)
        case requests.Add():
            return _add(game, request, moment)
        case requests.Remove():
            return _batch(game, {}, (request.combatant,), moment)
        case requests.Batch():
            return _batch(game, request.edit, request.remove, moment)
        case requests.Edit(combatant=str(id)):
            return _batch(game, {id: request.set}, (), moment)
    settings, encounter = edit_table(game.settings, game.encounter, request.set, moment.limits)
    what, told = table_edited(game, replace(game, settings=settings, encounter=encounter), request.set)
    return changed(replace(game, settings=settings), encounter, told, UndoPoint(moment.seq, f"the change to {what}"))


def _label(game: Game, request: requests.Edit, moment: Moment) -> Decision:
    if request.combatant is None:
        return labels.retitle(game, next(iter(request.set.values())), moment)
    return labels.relabel(game, seen(game, GM, request.combatant).id, request, "The GM", moment)


def changed(game: Game, encounter: Encounter, events: Sequence[Event], undo: UndoPoint) -> Decision:
    settled = settle(game.encounter, encounter, game.flow.stage)
    dropped = [goal_dropped(game, goal) for goal in settled.dropped]
    after = settled.encounter
    stops: list[Event] = []
    if game.flow.stage == "playing":
        after, stops = interrupted(game.encounter, after, who_was_attacked=set)
    return playing.moved_on(game, after, [*events, *dropped, *settled.events, *stops], undo)


def _batch(game: Game, given: Object, remove: tuple[str, ...], moment: Moment) -> Decision:
    patches = {id: patch for id, patch in given.items() if isinstance(patch, Mapping)}
    if len(patches) < len(given) or not (given or remove):
        raise Refused("malformed", "A batch has `edit`, a patch for each of some ids; or `remove`, a list of ids.")
    touched = [seen(game, GM, id, or_troop=id not in patches) for id in dict.fromkeys((*patches, *remove))]
    patched = edit(game.encounter, Patches(patches), game.flow.stage, moment.limits).encounter
    edited = with_names(replace(game, encounter=patched), patches.values()) if patches else game
    events = [sheet_edited(game.encounter, edited, id) for id in patches]
    left = edit(patched, Removal([id for id in remove if id in patched]), game.flow.stage, moment.limits)
    first = left.encounter.combatants.get(touched[0].id, touched[0])
    whom = f"{len(touched)} combatants" if len(touched) > 1 else mid_sentence(first.name)
    undo = UndoPoint(moment.seq, f"the change to {whom}" if patches else f"removing {whom}")
    return changed(replace(game, names=edited.names), left.encounter, [*events, *left.events], undo)


def _add(game: Game, request: requests.Add, moment: Moment) -> Decision:
    addition = Addition(request.combatant, Saved(request.sheet, request.catalog), request.keep)
    added = edit(game.encounter, addition, game.flow.stage, moment.limits)
    typed = [Reader(moment.limits).table("", request.sheet).get("mount"), request.sheet]
    game = replace(game, names=with_names(replace(game, encounter=added.encounter), typed).names)
    count = len(added.newcomers)
    label = f"adding {mid_sentence(added.newcomers[0].name)}" if count == 1 else f"adding {count} combatants"
    if request.initiative and added.join:
        return playing.begin(game, added.join, label, moment)
    return changed(game, added.encounter, added.events, UndoPoint(moment.seq, label))


def _skip(game: Game, request: requests.Skip, moment: Moment) -> Decision:
    check_turn(game, GM, request.turn)
    skipped = edit(game.encounter, Skip(), game.flow.stage, moment.limits)
    return changed(game, skipped.encounter, skipped.events, UndoPoint(moment.seq, "the skip"))


def _overrule(game: Game, request: requests.Overrule, moment: Moment) -> Decision:
    winner = None if request.winner is None else as_id(request.winner)
    ruled = edit(game.encounter, Overruling(request.bout, winner, request.score), game.flow.stage, moment.limits)
    return changed(game, ruled.encounter, ruled.events, UndoPoint(moment.seq, "the ruling on a bout"))
