"""Rolls outside a maneuver, and the damage that the GM deals."""

from tiltyard_protocol import requests
from tiltyard_protocol.values import Point, Refused
from tiltyard_rules.api import within_burst
from tiltyard_rules.core import Illegal, as_slug, meters, spoken
from tiltyard_rules.values import Called, Damage, Free
from tiltyard_rules.words import Reader

from . import playing
from .checks import check_idle, check_unpaused, own, seen
from .state import GM, Decision, Game, Moment

_LARGEST = 10_000
_MOST_DAMAGE = 1000
_MOST_TRAITS = 5
_RADII = (0.1, 200)  # meters


def roll(game: Game, seat: str, request: requests.Roll, moment: Moment) -> Decision:
    if seat != GM:
        if request.roll or request.secret or request.combatant is None:
            raise Refused("forbidden", "A player makes free rolls, in the open, for a combatant of their own.")
        own(game, seat, request.combatant)
        check_unpaused(game)
    check_idle(game)
    _check_form(request)
    if request.roll and request.combatant:
        called = Called(request.combatant, as_slug(request.roll), request.difficulty, request.secret)
        return playing.begin(game, called, f"the {spoken(called.roll)} roll", moment)
    return playing.begin(game, _free_roll(game, request, moment), "the free roll", moment)


def _check_form(request: requests.Roll) -> None:
    if request.difficulty is not None and abs(request.difficulty) > _LARGEST:
        raise Illegal(f"A difficulty lies between -{_LARGEST} and {_LARGEST}.")
    given = [bool(request.roll), request.dice is not None, bool(request.traits)]
    if given.count(True) != 1 or (request.dice is None and not request.combatant):
        raise Refused("malformed", "A roll has `combatant` and either `roll` or `traits`; or `dice` and `label`.")


def _free_roll(game: Game, request: requests.Roll, moment: Moment) -> Free:
    reader = Reader(moment.limits)
    reader.fits("traits", len(request.traits or ()), _MOST_TRAITS, "traits")
    reader.finish()
    known = dict.fromkeys([*game.encounter.ruleset.almanac.traits, *game.encounter.book.traits])
    traits = reader.choices("traits", request.traits, known, "trait")
    label = reader.text("label", request.label) if request.label else " + ".join(map(spoken, traits)) or "dice"
    reader.finish()
    return Free(
        dice=request.dice or 0,
        label=label,
        combatant=request.combatant,
        difficulty=request.difficulty,
        traits=traits,
        secret=request.secret,
    )


def damage(game: Game, request: requests.Damage, moment: Moment) -> Decision:
    check_idle(game)
    first, *others = _damaged(game, request, moment)
    kinds = game.encounter.ruleset.almanac.damage
    if (request.amount is None) == (request.dice is None):
        raise Refused("malformed", "Damage has either `amount` or `dice`.")
    reader = Reader(moment.limits)
    usual = list(kinds)[-1] if kinds else ""
    kind = reader.choice("kind", request.kind or usual, kinds, "kind of damage")
    amount = 0 if request.amount is None else reader.integer("amount", request.amount, 1, _MOST_DAMAGE)
    reader.finish()
    dealt = Damage(first, kind or "", amount, request.dice, tuple(others))
    whom = f"{len(others) + 1} combatants" if others else game.encounter[first].name
    return playing.begin(game, dealt, f"the damage to {whom}", moment)


def _damaged(game: Game, request: requests.Damage, moment: Moment) -> list[str]:
    """At least one, and each once."""
    given = [way for way in (request.combatant, request.combatants, request.at) if way is not None]
    if len(given) != 1 or (request.at is None) != (request.radius is None):
        raise Refused("malformed", "Damage has either `combatant`, or `combatants`, or `at` and `radius`.")
    if request.at:
        return _within(game, request.at, request.radius, moment)
    if request.combatant is not None:
        return [seen(game, GM, request.combatant).id]
    if not request.combatants:
        raise Illegal("Name at least one combatant to deal it to.")
    return [seen(game, GM, id).id for id in dict.fromkeys(request.combatants)]


def _within(game: Game, at: Point, radius: float | None, moment: Moment) -> list[str]:
    reader = Reader(moment.limits)
    radius = reader.number("radius", radius, *_RADII)
    reader.finish()
    field = game.encounter.field
    where = f"({at[0]:g}, {at[1]:g})"
    if not field.holds(at):
        raise Illegal(f"{where} is off the field, which is {field.width:g} by {field.height:g} m.", "burst")
    reached = within_burst(game.encounter, at, radius)
    if not reached:
        raise Illegal(f"No one is within {meters(radius)} of {where}, with a clear line from there.", "burst")
    return list(reached)
