"""Doors, the map under the fight, and the fog over it. Each change is one step of undo."""

import math

from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Refused
from tiltyard_rules.api import edit
from tiltyard_rules.core import Combatant, Encounter, Illegal
from tiltyard_rules.values import Event, Remap, Swing, Uncovering, event

from .changes import changed
from .checks import check_idle, check_unpaused, own
from .state import GM, Decision, Game, Moment, UndoPoint
from .views.audiences import for_the_gm, versions
from .views.viewers import Viewers


def door(game: Game, seat: str, request: requests.Door, moment: Moment) -> Decision:
    """[door] It costs no turn. A player's hand is that of whoever is up."""
    by = _hand(game, seat, request.combatant) if seat != GM or request.combatant else None
    check_idle(game)
    number = request.door if seat == GM else game.encounter.field.true_door(request.door)
    if number is None:
        raise Illegal("There is no such door.", "door")
    if by and by.id in game.encounter.troops:
        by = _nearest_to_door(game.encounter, by.id, number)
    encounter = edit(game.encounter, Swing(number, request.open, by), game.flow.stage, moment.limits).encounter
    undo = UndoPoint(moment.seq, f"{'opening' if request.open else 'shutting'} a door")
    decision = changed(game, encounter, [], undo)
    return replace(decision, events=[*_swung(decision.game, number, request.open, by), *decision.events])


def _hand(game: Game, seat: str, named: str | None) -> Combatant:
    actor = game.encounter.progress.actor
    up = game.encounter[actor] if actor and game.flow.stage == "playing" else None
    by = own(game, seat, named, or_troop=True) if named else up
    if not up or not by or (by.troop or by.id) != up.id or seat not in (GM, by.player):
        raise Refused("not_your_turn", "A door can be opened or shut only on your own turn.")
    check_unpaused(game)
    return by


def _nearest_to_door(encounter: Encounter, troop: str, number: int) -> Combatant:
    """[troop] The member whose hand it is. A door that is not there is for the rules to refuse."""
    ends = [end for door in encounter.field.doors[number : number + 1] for end in door.points]
    able = [one for one in encounter.members(troop) if one.takes_turns]
    return min(able, key=lambda one: sum(math.dist(one.at, end) for end in ends))


def _swung(game: Game, number: int, open: bool, by: Combatant | None) -> list[Event]:
    """[secret-door] To all but the GM, its number does not count those that they take for walls."""
    text = f"{by.name if by else 'The GM'} {'opens' if open else 'shuts'} a door."
    told = event("door", text, [by] if by else [], door=number, open=open)
    known_number = len([one for one in game.encounter.field.doors[:number] if not one.is_disguised])
    if known_number == number:
        return [told]
    viewers = Viewers(game.encounter)

    def as_told_to(seat: str) -> Event | None:
        if by and by.id not in viewers.known_to(seat).combatants:
            return None
        return told if seat == GM else replace(told, fields={**told.fields, "door": known_number})

    return versions(game, as_told_to)


def uncover(game: Game, request: requests.Uncover, moment: Moment) -> Decision:
    check_idle(game)
    change = Uncovering(request.side, request.points, request.cover)
    encounter = edit(game.encounter, change, game.flow.stage, moment.limits).encounter
    told = event("edit", f"The GM {'covers' if request.cover else 'uncovers'} some ground.")
    undo = UndoPoint(moment.seq, f"{'covering' if request.cover else 'uncovering'} ground")
    return changed(game, encounter, [for_the_gm(told)], undo)


def new_map(game: Game, request: requests.Map, moment: Moment) -> Decision:
    check_idle(game)
    encounter = edit(game.encounter, Remap(request.scale, request.field), game.flow.stage, moment.limits).encounter
    what = "map" if request.field.keys() - {"square"} else "map's scale"
    field = encounter.field
    told = event("edit", f"The GM changes the {what}. The field is {field.width:g} by {field.height:g} m.")
    return changed(game, encounter, [told], UndoPoint(moment.seq, f"the change to the {what}"))
