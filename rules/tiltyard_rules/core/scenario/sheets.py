"""A combatant's sheet in a scenario's words, both ways. `Combatant` lists the words."""

from collections.abc import Collection, Mapping
from typing import get_args, get_origin

from attrs import NOTHING, AttrsInstance, asdict, evolve, fields, has

from ..model.catalog import Book, Entry
from ..model.combatant import PERSON, UNARMED, Combatant, Word
from ..model.definition import Spec
from ..model.encounter import Ruleset
from ..model.text import as_player
from ..model.values import Json, Point, Scalar
from .books import trait_specs
from .validation import Reader

NOWHERE: Point = (-1e9, -1e9)  # the place of a sheet that gave none
_SEATS = ("gm", "spectator")


def _words(kind: type[AttrsInstance]) -> dict[str, tuple[object, Word]]:
    return {one.name: (one.type, one.metadata["word"]) for one in fields(kind) if one.metadata}


WORDS = {name: kind for name, (kind, _) in _words(Combatant).items()}  # each with its type
PUBLIC_WORDS = tuple(name for name, (_, word) in _words(Combatant).items() if word.public)
_RECORDS = [name for name, kind in WORDS.items() if any(has(item) for item in get_args(kind))]


def sheet_of(combatant: Combatant) -> dict[str, Json]:
    sheet = {name: combatant.__dict__[name] for name in WORDS}
    for name in _RECORDS:
        sheet[name] = [asdict(record) for record in sheet[name]]
    sheet.update(combatant.extra)
    return sheet


def usual_traits(ruleset: Ruleset, book: Book, kind: str) -> dict[str, int]:
    """The ruleset's defaults, under the scenario's, under those of a mount's catalog entry."""
    entry, stock = book.catalog["mounts"].get(kind, {}), ruleset.almanac.traits
    traits = {name: spec.default for name, spec in stock.items()} | dict(book.traits)
    traits |= {name: entry[name] for name in stock if name in entry}
    return {name: value for name, value in traits.items() if isinstance(value, int)}


def read_player(reader: Reader, place: str, raw: Json) -> str:
    player = as_player(reader.text(place, raw))
    if player in _SEATS:
        reader.fault(place, f"{player!r} names another seat; a combatant with no player is the GM's")
    return player


def read_sheet(reader: Reader, ruleset: Ruleset, book: Book, id: str, raw: Json, name: str) -> Combatant:
    """One sheet by itself. Whom it rides and where it stands are checked once the others are known."""
    almanac, place = ruleset.almanac, f"combatants.{id}"
    sheet = reader.table(place, raw, (*WORDS, *almanac.sheet))
    read = _SheetReader(reader, ruleset, book).filled(Combatant(id=id, name=name, at=NOWHERE), place, sheet)
    reader.names.setdefault(place, name if f"{place}.name" in reader.faulty else read.name)
    for index, effect in enumerate(read.modifiers):
        at = f"{place}.modifiers[{index}].rolls"
        if (effect.dice or effect.difficulty or effect.bonus) and not effect.rolls and f"{at}[0]" not in reader.faulty:
            reader.fault(
                at, f"must list the rolls that it changes, from {', '.join(almanac.rolls)}", "choose at least one"
            )
    weapons = tuple(name for name in read.weapons if name != UNARMED)
    in_hand = read.in_hand if "in_hand" in sheet else next(iter(weapons), None)
    kind = [PERSON, *book.catalog["mounts"]][-1] if f"{place}.kind" in reader.faulty else read.kind
    return evolve(
        read,
        kind=kind,
        heading=read.heading % 360,
        traits={**usual_traits(ruleset, book, kind), **read.traits},
        damage={**dict.fromkeys(almanac.damage, 0), **read.damage},
        weapons=weapons,
        in_hand=None if in_hand == UNARMED else in_hand,
        extra=_read_extra(reader, almanac.sheet, place, sheet, "person" if kind == PERSON else "mount"),
    )


class _SheetReader:
    """Reads each word by its type."""

    def __init__(self, reader: Reader, ruleset: Ruleset, book: Book) -> None:
        almanac, catalog = ruleset.almanac, book.catalog
        self.reader, self.specs = reader, {"trait": trait_specs(ruleset, book), "kind of damage": almanac.damage}
        self.names: dict[str, Collection[str]] = {
            "kind": [PERSON, *catalog["mounts"]], "weapon": catalog["weapons"], "armor": catalog["armors"],
            "feat": almanac.feats, "condition": almanac.conditions, "roll": almanac.rolls, "orders": ("ask", "auto"),
        }  # fmt: skip

    def filled(self, blank: Combatant, place: str, sheet: Entry) -> Combatant:
        read: dict[str, object] = {}
        for name, (kind, word) in _words(Combatant).items():
            if isinstance(carried := read.get("weapons", ()), tuple):
                self.names["carried weapon"] = (*carried, UNARMED)
            if name in sheet and (value := self.value(f"{place}.{name}", sheet[name], kind, word)) is not None:
                read[name] = value
        return blank._but(**read)

    def value(self, place: str, raw: Json, kind: object, word: Word) -> object:
        """None where it is a mistake."""
        reader, inner = self.reader, next(iter(get_args(kind)), kind)
        if kind == Point:
            return reader.point(place, raw)
        if get_origin(kind) is tuple:
            items = [one for item in reader.items(place, raw) if (one := self.value(*item, inner, word))]
            return tuple(items if word.repeats else dict.fromkeys(items))
        if get_origin(kind) is Mapping:
            return reader.values(place, raw, self.specs[word.among], word.among)
        if isinstance(kind, type) and has(kind):
            table, read = reader.table(place, raw, _words(kind)), {}
            for name, how in _words(kind).items():
                if name in table or getattr(fields(kind), name).default is NOTHING:
                    read[name] = self.value(f"{place}.{name}", table.get(name), *how)
            return None if None in read.values() else kind(**read)
        if inner is bool:
            return reader.flag(place, raw)
        if inner is not str:
            return (reader.integer if inner is int else reader.number)(place, raw, word.least, word.most)
        if word.among in self.names:
            return reader.choice(place, raw, self.names[word.among], word.among)
        return read_player(reader, place, raw) if word.among == "player" else word.fit(reader.text(place, raw))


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
