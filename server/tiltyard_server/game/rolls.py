"""Rolls outside a maneuver, and the damage that the GM deals."""

from tiltyard_protocol import requests
from tiltyard_protocol.values import Refused
from tiltyard_rules.core import Illegal, as_slug, spoken
from tiltyard_rules.hosting import Called, Damage, Free, Reader, trait_specs

from . import playing
from .state import GM, Decision, Game, Moment

_LARGEST, _MOST_TRAITS = 10_000, 5


def roll(game: Game, seat: str, request: requests.Roll, moment: Moment) -> Decision:
    if seat != GM:
        if request.roll or request.secret or request.combatant is None:
            raise Refused("forbidden", "A player makes free rolls, in the open, for a combatant of their own.")
        playing.own(game, seat, request.combatant)
        playing.check_unpaused(game)
    playing.check_idle(game)
    id, difficulty = request.combatant, request.difficulty
    if difficulty is not None and abs(difficulty) > _LARGEST:
        raise Illegal(f"A difficulty lies between -{_LARGEST} and {_LARGEST}.")
    given = (bool(request.roll), request.dice is not None, bool(request.traits))
    if sum(given) != 1 or (request.dice is None and not id):
        raise Refused("malformed", "A roll has `combatant` and either `roll` or `traits`; or `dice` and `label`.")
    if request.roll and id:
        called = Called(id, as_slug(request.roll), difficulty, request.secret)
        return playing.begin(game, called, f"the {spoken(called.roll)} roll", moment)
    reader, known = Reader(moment.limits), trait_specs(game.encounter.ruleset, game.encounter.book)
    reader.fits("traits", len(request.traits or ()), _MOST_TRAITS, "traits")
    reader.finish()
    traits = reader.choices("traits", request.traits, known, "trait")
    label = reader.text("label", request.label) if request.label else " + ".join(map(spoken, traits)) or "dice"
    reader.finish()
    free = Free(request.dice or 0, label, id, difficulty, traits, request.secret)
    return playing.begin(game, free, "the free roll", moment)


def damage(game: Game, request: requests.Damage, moment: Moment) -> Decision:
    playing.check_idle(game)
    target, kinds = playing.seen(game, GM, request.combatant), game.encounter.ruleset.almanac.damage
    if (request.amount is None) == (request.dice is None):
        raise Refused("malformed", "Damage has either `amount` or `dice`.")
    reader = Reader(moment.limits)
    kind = reader.choice("kind", request.kind or next(reversed(list(kinds)), ""), kinds, "kind of damage")
    amount = 0 if request.amount is None else reader.integer("amount", request.amount, 1, 1000)
    reader.finish()
    dealt = Damage(target.id, kind or "", amount, request.dice)
    return playing.begin(game, dealt, f"the damage to {target.name}", moment)
