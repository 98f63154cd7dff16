"""Who uses which of a scenario's own catalog entries, and how they travel to another."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import TypeAlias

from ..basics.text import as_slug, listed, shown, spoken
from ..basics.values import Json
from ..ruleset import Ruleset
from ..state.almanac import SHELVES
from ..state.catalog import Book, Entry, entry_label
from ..state.combatant import UNARMED, Combatant, Dropped
from ..state.encounter import Encounter
from ..state.field import Field
from .reading.books import read_book
from .reading.validation import Reader, within
from .reading.words import words_of

Key: TypeAlias = tuple[str, str | None]  # a shelf, and a name on it


def own_entries(tables: Entry) -> dict[Key, Json]:
    """Of a book's `own`, or of a scenario's tables."""
    shelves = ((shelf, entries) for shelf in SHELVES if isinstance(entries := tables.get(shelf), Mapping))
    return {
        (shelf, as_slug(name)): one for shelf, entries in shelves for name, one in entries.items() if one is not None
    }


def entries_of(book: Book, combatant: Combatant) -> Iterator[Key]:
    """A word that is `among` "weapon" names entries of "weapons", and so for every shelf."""
    yield from _named_in(combatant)
    for dropped in combatant.dropped:
        yield from _named_in(dropped)
    yield from _natural_weapons(book.catalog["mounts"].get(combatant.kind))
    for name in combatant.powers:
        yield from _ground_left(book.catalog["powers"].get(name))


def _named_in(record: Combatant | Dropped) -> Iterator[Key]:
    kind: type = type(record)
    for name, shelf in _shelved_words(kind):
        value = getattr(record, name)
        for item in value if isinstance(value, tuple) else (value,):
            if item is not None:
                yield shelf, item


@cache
def _shelved_words(kind: type) -> list[tuple[str, str]]:
    among = {name: word.among for name, (_, word) in words_of(kind).items()}
    shelves = {name: "mounts" if what == "kind" else f"{what}s" for name, what in among.items()}
    return [(name, shelf) for name, shelf in shelves.items() if shelf in SHELVES]


def _natural_weapons(mount: Json) -> Iterator[Key]:
    for names in mount.values() if isinstance(mount, Mapping) else ():
        if isinstance(names, list | tuple):
            yield from (("weapons", as_slug(name)) for name in names if isinstance(name, str))


def _ground_left(power: Json) -> Iterator[Key]:
    if isinstance(power, Mapping) and isinstance(ground := power.get("ground"), str):
        yield "grounds", as_slug(ground)


def unused_entries(encounter: Encounter) -> frozenset[Key]:
    """Those of the scenario's own that nothing on the field uses."""
    if not (own := own_entries(encounter.book.own)):
        return frozenset()
    grounds = (("grounds", area.ground) for area in encounter.field.areas)
    unused = frozenset(own).difference(grounds, [("weapons", UNARMED)])
    for one in encounter.combatants.values():
        if unused:
            unused = unused.difference(entries_of(encounter.book, one))
    return unused


def check_discards(reader: Reader, encounter: Encounter, field: Field, tables: Entry) -> None:
    """An edit that leaves these tables must not take away an entry that something needs."""
    book = encounter.book
    stock = encounter.ruleset.almanac.catalog
    kept = own_entries(tables)
    gone = {key: one for key, one in own_entries(book.own).items() if key not in kept and key[1] not in stock[key[0]]}
    if not gone:
        return
    uses = [(key, one.name) for one in encounter.combatants.values() for key in entries_of(book, one)]
    uses += [(("grounds", area.ground), area.label) for area in field.areas]
    for (shelf, name), entry in kept.items():
        like = entry.get("like") if isinstance(entry, Mapping) else None
        needs = [(shelf, as_slug(str(like))), *_natural_weapons(entry if shelf == "mounts" else None)]
        needs += _ground_left(entry if shelf == "powers" else None)
        uses += [(key, entry_label(name or "", entry)) for key in needs]
    users: dict[Key, dict[str, None]] = {}
    for key, user in uses:
        users.setdefault(key, {})[user] = None
    for (shelf, name), entry in gone.items():
        if name and (names := list(users.get((shelf, name), ()))):
            place = within(shelf, name)
            reader.names[place] = entry_label(name, entry)
            named = listed(names if len(names) < 6 else [*names[:4], f"{len(names) - 4} others"])
            reader.fault(place, f"cannot be discarded while it is used by {named}")


def standalone(ruleset: Ruleset, book: Book, shelf: str, name: str) -> dict[str, Json]:
    """An entry's figures with no `like`, so that they mean the same in any book."""
    usual = {word: spec.default for word, spec in ruleset.almanac.entry_fields[shelf].items()}
    usual |= ruleset.spell_out(shelf, ruleset.almanac.catalog[shelf].get(name, {}))
    return {
        word: value
        for word, value in book.catalog[shelf][name].items()
        if value not in (None, usual.get(word)) and len(ruleset.spell_out(shelf, {word: value})) == 1
    }


def entries_for(encounter: Encounter, combatants: Iterable[Combatant]) -> dict[str, Json]:
    """What these need of a scenario's own entries and traits, as its tables."""
    book = encounter.book
    own = own_entries(encounter.book.own)
    tables: defaultdict[str, dict[str, Json]] = defaultdict(dict)
    for shelf, name in (key for one in combatants for key in entries_of(book, one)):
        if name and isinstance(written := own.get((shelf, name)), Mapping):
            label = {"label": written["label"]} if "label" in written else {}
            tables[shelf][name] = {**label, **standalone(encounter.ruleset, book, shelf, name)}
    added = {name: usual for name, usual in book.traits.items() if name not in encounter.ruleset.almanac.traits}
    return {**tables, "traits": added} if added else {**tables}


def with_entries(
    reader: Reader, ruleset: Ruleset, book: Book, arriving: Entry, in_use: Collection[Key]
) -> tuple[Book, list[Key]]:
    """With the entries and traits of newcomers; and those entries that differ from one here, which stays."""
    tables = reader.table("catalog", arriving, ("traits", *book.catalog))
    theirs = read_book(reader, ruleset, tables)
    here = own_entries(book.own)
    words = {**book.own, "traits": {**theirs.traits, **book.traits}}
    differing: list[Key] = []
    for (shelf, name), entry in own_entries(theirs.own).items():
        assert name is not None
        is_known = name in book.catalog[shelf]
        if is_known and standalone(ruleset, book, shelf, name) == standalone(ruleset, theirs, shelf, name):
            continue
        if (shelf, name) in here or (is_known and ((shelf, name) in in_use or name == UNARMED)):
            differing.append((shelf, name))
        else:
            words[shelf] = {**reader.table(shelf, words.get(shelf)), name: entry}
    grown = read_book(reader, ruleset, words, book)
    for place, objection in ruleset.book_objections(grown):
        reader.fault(place, objection)
    return book if grown.own == book.own else grown, differing


def entries_in_use(encounter: Encounter, but: Collection[str] = ()) -> set[Key]:
    return {key for id, one in encounter.combatants.items() if id not in but for key in entries_of(encounter.book, one)}


def entries_named(keys: Iterable[Key]) -> str:
    return listed([f"the {shelf[:-1]} {shown(spoken(name or ''))}" for shelf, name in keys])
