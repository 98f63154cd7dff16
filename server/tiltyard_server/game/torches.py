"""[torch] Lighting one or putting it out, which costs no turn."""

from tiltyard_protocol import requests
from tiltyard_protocol.values import Object, Refused
from tiltyard_rules.api import edit
from tiltyard_rules.core import Combatant, Illegal
from tiltyard_rules.values import Patches, event
from tiltyard_rules.words import subject

from .changes import changed
from .checks import check_idle, check_unpaused, own
from .state import GM, Decision, Game, Moment, UndoPoint


def torch(game: Game, seat: str, request: requests.Torch, moment: Moment) -> Decision:
    """For a troop, it is all of its members' torches."""
    bearer = own(game, seat, request.combatant, or_troop=True)
    if seat != GM and game.flow.stage != "setup":
        _check_is_up(game, bearer)
        check_unpaused(game)
    check_idle(game)
    carrying = [one for one in game.encounter.acting(bearer.id) if one.light or one.doused]
    if not carrying:
        raise Illegal(f"{subject(game.encounter, bearer.id, 'carries')} no torch.", "torch")
    patches = {one.id: _switched(one) for one in carrying if bool(one.light) != request.lit}
    if not patches:
        torches = f"{bearer.name}: torches are" if bearer.id in game.encounter.troops else f"{bearer.name}'s torch is"
        raise Illegal(f"{torches} {'lit' if request.lit else 'out'} already.", "torch")

    after = edit(game.encounter, Patches(patches), game.flow.stage, moment.limits).encounter
    bearer = after[bearer.id]  # who may have come into view, and have another number
    if bearer.id in after.troops:
        text = f"{bearer.name}: torches are {'lit' if request.lit else 'doused'}."
    else:
        text = f"{bearer.name} {'lights' if request.lit else 'douses'} a torch."
    told = event("torch", text, [bearer], lit=request.lit)
    return changed(game, after, [told], UndoPoint(moment.seq, f"{'lighting' if request.lit else 'dousing'} a torch"))


def _switched(one: Combatant) -> Object:
    return {"light": 0, "doused": one.light} if one.light else {"light": one.doused, "doused": 0}


def _check_is_up(game: Game, bearer: Combatant) -> None:
    """A mount's lantern goes by its rider's turn."""
    hand = game.encounter.rider_of(bearer) or bearer
    is_up = game.flow.stage == "playing" and (hand.troop or hand.id) == game.encounter.progress.actor
    if not (is_up and hand.takes_turns):
        raise Refused("not_your_turn", "A torch can be lit or doused only on your own turn.")
