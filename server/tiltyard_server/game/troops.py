"""The GM's command for troops: making one, changing it, and disbanding it. Each is one step of undo."""

from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Refused
from tiltyard_rules.api import edit
from tiltyard_rules.core import Encounter
from tiltyard_rules.values import Event, TroopEdit, event
from tiltyard_rules.words import as_id, mid_sentence

from .changes import changed
from .checks import check_idle
from .names import with_names
from .state import Decision, Game, Moment, UndoPoint


def troop(game: Game, request: requests.TroopOrder, moment: Moment) -> Decision:
    if request.disband and (request.set or request.add or request.remove):
        raise Refused("malformed", "`disband` goes with nothing else.")
    check_idle(game)
    change = TroopEdit(request.troop, request.set, request.add, request.remove, request.disband)
    before = game.encounter
    after = edit(before, change, game.flow.stage, moment.limits).encounter
    id = as_id(request.troop)
    name = (after if id in after.troops else before).troops[id].name
    names = with_names(replace(game, encounter=after), [request.set]).names
    undo = UndoPoint(moment.seq, f"the change to {mid_sentence(name)}")
    return changed(replace(game, names=names), after, _told(before, after, id), undo)


def _told(before: Encounter, after: Encounter, id: str) -> list[Event]:
    """[hidden] Each member has a line of its own, which only those who see it hear."""
    if id not in after.troops:
        return [event("edit", f"The GM disbands {mid_sentence(before[id].name)}.", [before[id]])]
    banner = after[id]
    if id not in before.troops:
        return [event("edit", f"The GM makes a troop: {banner.name}.", [banner])]
    was = {one.id for one in before.members(id)}
    now = {one.id for one in after.members(id)}
    told = []
    for one in after.combatants.values():
        if (one.id in was) != (one.id in now):
            deed = f"puts {one.name} into" if one.id in now else f"takes {one.name} out of"
            told.append(event("edit", f"The GM {deed} {mid_sentence(banner.name)}.", [one, banner]))
    if before[id].conditions != banner.conditions:
        nerve = next(iter(banner.conditions), "firm")
        told.append(event("edit", f"The GM changes {mid_sentence(banner.name)}: now {nerve}.", [banner]))
    return told or [event("edit", f"The GM changes {mid_sentence(banner.name)}.", [banner])]
