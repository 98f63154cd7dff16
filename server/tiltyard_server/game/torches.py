"""[torch] Lighting one or putting it out, which costs no turn."""

from tiltyard_protocol import requests
from tiltyard_protocol.values import Refused
from tiltyard_rules.api import edit
from tiltyard_rules.core import Combatant, Illegal
from tiltyard_rules.values import Patches, event

from .changes import changed
from .checks import check_idle, check_unpaused, own
from .state import GM, Decision, Game, Moment, UndoPoint


def torch(game: Game, seat: str, request: requests.Torch, moment: Moment) -> Decision:
    bearer = own(game, seat, request.combatant)
    if seat != GM and game.flow.stage != "setup":
        _check_is_up(game, bearer)
        check_unpaused(game)
    check_idle(game)
    if not (bearer.light or bearer.doused):
        raise Illegal(f"{bearer.name} carries no torch.", "torch")
    if bool(bearer.light) == request.lit:
        raise Illegal(f"{bearer.name}'s torch is {'lit' if request.lit else 'out'} already.", "torch")
    patch = {"light": bearer.doused, "doused": 0} if request.lit else {"light": 0, "doused": bearer.light}
    after = edit(game.encounter, Patches({bearer.id: patch}), game.flow.stage, moment.limits).encounter
    bearer = after[bearer.id]  # who may have come into view, and have another number
    told = event("torch", f"{bearer.name} {'lights' if request.lit else 'douses'} a torch.", [bearer], lit=request.lit)
    return changed(game, after, [told], UndoPoint(moment.seq, f"{'lighting' if request.lit else 'dousing'} a torch"))


def _check_is_up(game: Game, bearer: Combatant) -> None:
    """A mount's lantern goes by its rider's turn."""
    hand = game.encounter.rider_of(bearer) or bearer
    is_up = game.flow.stage == "playing" and (hand.troop or hand.id) == game.encounter.progress.actor
    if not (is_up and hand.takes_turns):
        raise Refused("not_your_turn", "A torch can be lit or doused only on your own turn.")
