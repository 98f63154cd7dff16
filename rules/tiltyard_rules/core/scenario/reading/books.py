"""Reads a scenario's house rules and catalog entries, over its ruleset's own."""

from collections.abc import Mapping
from typing import TypeVar

from attrs import asdict, evolve

from ...basics.text import as_slug, shown, spoken
from ...basics.values import Illegal, Json
from ...ruleset import Ruleset
from ...state.almanac import SHELVES, Spec
from ...state.catalog import Book, Entry, Shelf, entry_label
from .validation import Reader, within
from .words import WordReader

T = TypeVar("T")
_MOST_ENTRIES = 1000
_MOST_TRAITS = 100
_OWN_TRAIT = Spec("integer", "", min=-100, max=100)
_NOT_FIGURES = ("like", "label")


def read_book(reader: Reader, ruleset: Ruleset, scenario: Entry, earlier: Book | None = None) -> Book:
    """The ruleset's figures under a scenario's own. After an edit, what it leaves alone stays as in `earlier`."""
    almanac = ruleset.almanac
    own: dict[str, Json] = {}

    def kept(name: str, figures: Mapping[str, T]) -> dict[str, T]:
        overridden = earlier.own.get(name) if earlier else None
        return {
            key: value for key, value in figures.items() if not (isinstance(overridden, Mapping) and key in overridden)
        }

    rules = reader.values("house_rules", scenario.get("house_rules"), almanac.house_rules, "house rule")
    own["house_rules"] = rules
    for name, items in rules.items():
        spec = almanac.house_rules[name]
        if spec.ordered and isinstance(items, list):
            rules[name] = sorted(items, key=spec.choices.index)
    defaults = {name: spec.default for name, spec in almanac.house_rules.items()}
    house_rules = defaults | kept("house_rules", earlier.house_rules if earlier else {}) | rules
    catalog = {}
    for shelf in SHELVES:
        stock = {name: _filled(ruleset, shelf, entry) for name, entry in almanac.catalog[shelf].items()}
        stock |= kept(shelf, earlier.catalog[shelf] if earlier else {})
        written = _read_shelf(reader, ruleset, shelf, scenario.get(shelf))
        own[shelf] = written
        catalog[shelf] = stock | _resolved(reader, ruleset, shelf, stock, written)
    if traits := _read_traits(reader, almanac.traits, scenario.get("traits")):
        own["traits"] = traits
    book = Book(house_rules, catalog, own)
    return _with_powers_read(reader, ruleset, book) if own.get("powers") else book


def _read_traits(reader: Reader, stock: Mapping[str, Spec], raw: Json) -> dict[str, int]:
    """[traits]"""
    table = reader.table("traits", raw)
    if not reader.fits("traits", len(table), _MOST_TRAITS, "traits"):
        return {}
    traits = {}
    for name, default in table.items():
        spec = stock.get(name, _OWN_TRAIT)
        place = within("traits", name)
        traits[reader.text(place, name)] = reader.integer(place, default, spec.min, spec.max)
    return traits


def trait_specs(ruleset: Ruleset, book: Book) -> Mapping[str, Spec]:
    """The ruleset's traits and the scenario's."""
    specs = dict(ruleset.almanac.traits)
    for name, default in book.traits.items():
        specs[name] = evolve(specs.get(name) or evolve(_OWN_TRAIT, label=spoken(name).capitalize()), default=default)
    return specs


def completed(ruleset: Ruleset, book: Book) -> Book:
    """A stored book with the shelves, fields and house rules that its ruleset has gained since."""
    almanac = ruleset.almanac
    catalog = dict(book.catalog)
    for shelf, entries in almanac.catalog.items():
        stock = {name: _filled(ruleset, shelf, entry) for name, entry in entries.items()}
        blank = _filled(ruleset, shelf, {})
        catalog[shelf] = {name: {**stock.get(name, blank), **old} for name, old in catalog.get(shelf, stock).items()}
    house_rules = {name: spec.default for name, spec in almanac.house_rules.items()}
    return evolve(book, house_rules={**house_rules, **book.house_rules}, catalog=catalog)


def _filled(ruleset: Ruleset, shelf: str, entry: Entry, like: Entry | None = None) -> Entry:
    specs = ruleset.almanac.entry_fields[shelf]
    base = like or {name: spec.default for name, spec in specs.items()}
    return {
        **base,
        **ruleset.spell_out(shelf, {name: value for name, value in entry.items() if name not in _NOT_FIGURES}),
    }


def _read_shelf(reader: Reader, ruleset: Ruleset, shelf: str, raw: Json) -> dict[str, Entry]:
    entries = reader.table(shelf, raw)
    if not reader.fits(shelf, len(entries), _MOST_ENTRIES, "entries"):
        return {}
    specs = ruleset.almanac.entry_fields[shelf]
    typed = {as_slug(key): key.strip() for key in raw} if isinstance(raw, Mapping) else {}
    written: dict[str, Entry] = {}
    for name, entry in entries.items():
        place = within(shelf, name)
        reader.text(place, name)
        if (shelf, name) == ("mounts", "person"):
            reader.fault(place, "'person' is not a name for a mount")
        fields = reader.table(place, entry, [*specs, "like", "label"])
        like = {"like": as_slug(reader.text(f"{place}.like", fields.pop("like")))} if "like" in fields else {}
        label = fields.pop("label", typed[name] if typed[name] != name else None)
        labelled = {} if label is None else {"label": reader.text(f"{place}.label", label)}
        reader.names[place] = entry_label(name, labelled)
        # A modifier is read once the rolls that it may name are known.
        whole = {word: fields.pop(word) for word in specs if specs[word].kind == "modifier" and word in fields}
        written[name] = {**like, **labelled, **reader.values(place, fields, specs), **whole}
    return written


def _resolved(reader: Reader, ruleset: Ruleset, shelf: str, stock: Shelf, written: Shelf) -> dict[str, Entry]:
    """Follow each entry's chain of `like`. An entry named as a stock one is like that one."""
    done: dict[str, Entry] = {}
    known = {**stock, **written}
    for first in written:
        chain: dict[str, None] = {}
        name: str | None = first
        base: Entry | None = None
        while name is not None and name in written and name not in done and name not in chain:
            chain[name] = None
            like = written[name].get("like")
            if like is None or (like == name and name in stock):
                base = stock.get(name)
                name = None
            else:
                name = reader.choice(f"{within(shelf, name)}.like", like, known, shelf[:-1])
        if name in chain:
            loop = " → ".join(map(shown, [*chain, name]))
            reader.fault(f"{within(shelf, first)}.like", f"goes round in a loop: {loop}")
        elif name is not None:
            base = done.get(name) or stock[name]
        for link in reversed(chain):
            try:
                base = _filled(ruleset, shelf, written[link], base)
            except Illegal as refusal:
                reader.fault(within(shelf, link), str(refusal))
                base = _filled(ruleset, shelf, {}, base)
            done[link] = base
    return done


def _with_powers_read(reader: Reader, ruleset: Ruleset, book: Book) -> Book:
    """[power] Each of the scenario's own rolls known traits, and does something."""
    traits = trait_specs(ruleset, book)
    powers = dict(book.catalog["powers"])
    words = WordReader(reader, ruleset, book, traits)
    for name in reader.table("powers", book.own["powers"]):
        place = within("powers", name)
        power = dict(powers[name])
        rolled = reader.choices(f"{place}.roll", power["roll"], traits, "trait")
        if not rolled and f"{place}.roll[0]" not in reader.faulty:
            text = f"must list the traits that it rolls, from {', '.join(traits)}"
            reader.fault(f"{place}.roll", text, "choose a trait")
        if power["condition"] is not None:
            power["condition"] = reader.choice(
                f"{place}.condition", power["condition"], ruleset.almanac.conditions, "condition"
            )
        elif power["damage"] is None and not power["heal"] and power["modifier"] is None and not power["ground"]:
            reader.fault(place, "does nothing; give it damage, heal, a modifier, a condition or a ground")
        power["ground"] = _ground_left(reader, book, place, power)
        if (raw := power["modifier"]) is not None:
            label = {"label": book.label("powers", name)}
            effect = words.effect(f"{place}.modifier", label | reader.table(f"{place}.modifier", raw))
            parts = asdict(effect) | {"rolls": list(effect.rolls)} if effect else {}
            power["modifier"] = {word: value for word, value in parts.items() if value} or None
        powers[name] = power
    return evolve(book, catalog={**book.catalog, "powers": powers})


def _ground_left(reader: Reader, book: Book, place: str, power: Entry) -> str | None:
    """[lasting]"""
    if power["ground"] is None:
        if power["rounds"] is not None:
            reader.fault(f"{place}.rounds", "is only for a power that leaves a ground")
        return None
    if not (power["radius"] or power["cone"]):
        reader.fault(f"{place}.ground", "needs a shape to lie in; give the power a radius or a cone")
    return reader.choice(f"{place}.ground", power["ground"], book.catalog["grounds"], "ground")
