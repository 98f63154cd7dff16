"""Whom a seat may name, and whether it may act just now. Each raises the refusal."""

from tiltyard_protocol.values import Refused
from tiltyard_rules.core import Combatant, Illegal, no_one
from tiltyard_rules.words import subject

from .state import GM, SPECTATOR, Game
from .views.viewers import known_to


def only_the_gm() -> Refused:
    return Refused("forbidden", "Only the GM can do that.")


def check_takes_part(seat: str) -> None:
    if seat == SPECTATOR:
        raise Refused("forbidden", "A spectator only watches.")


def seen(game: Game, seat: str, id: str, *, or_troop: bool = False) -> Combatant:
    """A combatant that this seat can see, or a troop's banner. The hidden get the same refusal as the unknown."""
    known = known_to(game, seat)
    if id not in known:
        raise no_one()
    if id in known.troops and not or_troop:
        raise Illegal(f"{subject(known, id, 'is')} a troop, and that is for one combatant.", "troop")
    return game.encounter[id]


def own(game: Game, seat: str, id: str, *, or_troop: bool = False) -> Combatant:
    check_takes_part(seat)
    check_shown(game, seat)
    combatant = game.encounter.combatants.get(id)
    if combatant and combatant.side and combatant.player == seat:
        return combatant
    combatant = seen(game, seat, id, or_troop=or_troop)
    if seat not in (GM, combatant.player):
        raise Refused("forbidden", f"{subject(game.encounter, id, 'is')} not yours to play.")
    return combatant


def own_with_troop(game: Game, seat: str, id: str) -> Combatant:
    """For what is done to a troop as a whole, where a member stands for its troop's banner."""
    named = own(game, seat, id, or_troop=True)
    return own(game, seat, named.troop, or_troop=True) if named.troop else named


def check_shown(game: Game, seat: str) -> None:
    if game.campaign.waiting and seat != GM:
        raise Refused("forbidden", "The GM has not opened the field yet.")


def check_turn(game: Game, seat: str, turn: int | None) -> None:
    if turn is not None and turn != game.flow.turn_for(is_gm=seat == GM):
        raise Refused("stale", "That was meant for a turn that has passed.")


def check_idle(game: Game) -> None:
    if game.flow.open:
        raise Refused("busy", "The fight is waiting for an answer. Give it, or the GM can undo.")


def check_unpaused(game: Game) -> None:
    if game.flow.paused:
        raise Refused("paused", "The GM has paused the encounter.")
