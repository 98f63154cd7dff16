"""A combatant's sheet in a scenario's words, both ways. `Combatant` lists the words."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from attrs import asdict, evolve, has
from msgspec.structs import replace

from ...basics.values import Json, Limits, Scalar
from ...ruleset import Ruleset
from ...state.almanac import Spec
from ...state.body import Body
from ...state.catalog import Book
from ...state.combatant import NOWHERE, PERSON, UNARMED, Combatant, Effect
from ...state.encounter import Encounter
from .books import trait_specs
from .validation import Reader
from .words import BODY_WORDS, WordReader, words_of

WORDS = {name: kind for name, (kind, _) in words_of(Combatant).items()}  # each with its type
PUBLIC_WORDS = tuple(name for name, (_, word) in words_of(Combatant).items() if word.public)
_RECORDS = {name for name, kind in WORDS.items() if any(has(item) for item in get_args(kind))}
PLAIN_WORDS = frozenset(WORDS.keys() - _RECORDS)  # those that are written just as a combatant has them


class Seat(NamedTuple):
    """[saddle-link, pillion]"""

    mount: str
    behind: bool


class Written(NamedTuple):
    """A sheet as it was read: in a body of its own, until the seat that it claims has been checked."""

    combatant: Combatant
    seat: Seat | None


def seat_of(one: Combatant) -> Seat | None:
    return Seat(one.rides, bool(one.behind)) if one.rides else None


def sheet_of(combatant: Combatant) -> dict[str, Json]:
    """With all that the almanac adds to a sheet."""
    sheet = {word: getattr(combatant, word) for word in WORDS}
    for word in _RECORDS:
        held = sheet[word]
        sheet[word] = [asdict(record) for record in held] if isinstance(held, tuple) else held and asdict(held)
    return sheet | almanac_fields(combatant)


def almanac_fields(one: Combatant) -> dict[str, Scalar]:
    """Those that the almanac describes: the ruleset's own, and riding's."""
    ready: dict[str, Scalar] = {"ready_with": one.ready_with, "ready_at_mount": one.ready_at_mount}
    if one.is_mount:
        return {**one.extra, "pace": one.pace, **ready, "rising": one.rising}
    return {**one.extra, **ready}


def with_almanac_fields(one: Combatant, values: Mapping[str, Scalar]) -> Combatant:
    """The reverse. Whatever they leave out stays as it is."""
    extra = {**one.extra, **values}
    pace = str(extra.pop("pace", one.pace))
    riding = {name: extra.pop(name) for name in ("ready_with", "ready_at_mount", "rising") if name in extra}
    return one.but(body=one.body if pace == one.pace else replace(one.body, pace=pace), extra=extra, **riding)


def usual_traits(ruleset: Ruleset, book: Book, kind: str) -> dict[str, int]:
    """The ruleset's defaults, under the scenario's, under those of a mount's catalog entry."""
    entry = book.catalog["mounts"].get(kind, {})
    stock = ruleset.almanac.traits
    traits = {name: spec.default for name, spec in stock.items()} | dict(book.traits)
    traits |= {name: entry[name] for name in stock if name in entry}
    return {name: value for name, value in traits.items() if isinstance(value, int)}


def read_sheet(reader: Reader, ruleset: Ruleset, book: Book, id: str, raw: Json, name: str) -> Written:
    """One sheet by itself. Whom it rides and where it stands are checked once the others are known."""
    almanac = ruleset.almanac
    place = f"combatants.{id}"
    sheet = reader.table(place, raw, (*WORDS, *almanac.sheet))
    words = WordReader(reader, ruleset, book, trait_specs(ruleset, book))
    given = words.sheet(place, sheet)
    seat = _seat(reader, place, given.pop("rides", None), given.pop("behind", None))
    stance = {word: given.pop(word) for word in BODY_WORDS if word in given}
    read = Combatant(id=id, name=name, body=replace(Body((id,), NOWHERE), **stance)).but(**given)
    reader.names.setdefault(place, name if f"{place}.name" in reader.faulty else read.name)
    for index, effect in enumerate(read.modifiers):
        words.check_rolls(f"{place}.modifiers[{index}]", effect)
    weapons = tuple(name for name in read.weapons if name != UNARMED)
    in_hand = read.in_hand if "in_hand" in sheet else next(iter(weapons), None)
    kind = _least_trouble(book) if f"{place}.kind" in reader.faulty else read.kind
    read = read.placed(read.at, read.heading % 360).but(
        kind=kind,
        traits={**usual_traits(ruleset, book, kind), **read.traits},
        damage={**dict.fromkeys(almanac.damage, 0), **read.damage},
        weapons=weapons,
        in_hand=None if in_hand == UNARMED else in_hand,
    )
    if read.watch == "asleep":  # [watch]
        read = read.having("prone")
    extra = _read_extra(reader, almanac.sheet, place, sheet, "mount" if read.is_mount else "person")
    return Written(_sized(book, with_almanac_fields(read, extra)), seat)


def _least_trouble(book: Book) -> str:
    """In place of a kind that is a mistake, one that causes as few more of them as may be."""
    ridden = [kind for kind, figures in book.mounts.items() if figures.seats > 1 and not figures.radius]
    return max(ridden, key=lambda kind: book.can(kind, "flies"), default=PERSON)


def _sized(book: Book, one: Combatant) -> Combatant:
    """[body] By its sheet, or else by its kind."""
    footprint = one.own_radius or (book.mounts[one.kind].radius if one.is_mount else None)
    return one.but(body=replace(one.body, footprint=footprint)) if footprint else one


def _seat(reader: Reader, place: str, rides: object, behind: object) -> Seat | None:
    if behind and rides not in (None, behind):
        reader.fault(f"{place}.behind", "names another mount than the one that it rides")
    return Seat(str(behind or rides), bool(behind)) if behind or rides else None


def _read_extra(
    reader: Reader, specs: Mapping[str, Spec], place: str, sheet: Mapping[str, Json], sort: str
) -> dict[str, Scalar]:
    extra: dict[str, Scalar] = {}
    for name, spec in specs.items():
        if spec.only in (None, sort):
            value = sheet.get(name, spec.default)
            extra[name] = None if value is None else reader.scalar(f"{place}.{name}", value, spec)
        elif name in sheet:
            reader.fault(f"{place}.{name}", f"is only for a {spec.only}")
    return extra


def read_modifier(encounter: Encounter, raw: Json, limits: Limits, any_roll: bool) -> Effect:
    """A one-off modifier. Raises `Mistakes`."""
    reader = Reader(limits)
    ruleset = encounter.ruleset
    book = encounter.book
    effect = WordReader(reader, ruleset, book, {}).effect("modifier", raw, any_roll)
    reader.finish()
    assert effect
    return evolve(effect, against=False)
