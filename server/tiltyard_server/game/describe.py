"""The ruleset as an encounter has it, from which clients build their forms."""

from attrs import asdict

from tiltyard_protocol.values import Json, Object
from tiltyard_rules.core import Book, Encounter, Ruleset
from tiltyard_rules.hosting import EDITION, WORDS, Reader, read_book

from ..limits import Limits


def describe(encounter: Encounter, gm: bool) -> Object:
    return _described(encounter.ruleset, encounter.book) | ({"own": encounter.book.own} if gm else {})


def describe_stock(ruleset: Ruleset) -> Object:
    return _described(ruleset, stock_book(ruleset))


def stock_book(ruleset: Ruleset) -> Book:
    return read_book(Reader(Limits()), ruleset, {"edition": EDITION})


def _described(ruleset: Ruleset, book: Book) -> dict[str, Json]:
    almanac = asdict(ruleset.almanac)
    for name, spec in almanac["house_rules"].items():
        spec["value"] = book.house_rules[name]
    return {
        **almanac,
        "ruleset": ruleset.name,
        "words": [*WORDS, *ruleset.almanac.sheet],
        "called_rolls": list(ruleset.called_rolls),
        "catalog": book.catalog,
    }
