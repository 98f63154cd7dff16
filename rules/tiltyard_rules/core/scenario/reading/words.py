"""Reads the fields of a sheet or a modifier, each by its type and its `Word`."""

from collections.abc import Collection, Mapping
from functools import cache
from inspect import get_annotations
from typing import Annotated, Literal, get_args, get_origin

from attrs import NOTHING, AttrsInstance, fields, frozen, has

from ...basics.text import as_id, as_player
from ...basics.values import Json, Point
from ...ruleset import Ruleset
from ...state.almanac import Spec
from ...state.body import Body
from ...state.catalog import Book, Entry
from ...state.combatant import MORALES, PERSON, UNARMED, WATCHES, Combatant, Effect
from ...state.tasks import Task
from ...state.words import PUBLIC, Word
from .tasks import read_task
from .validation import Reader

_SEATS = ("gm", "spectator")


@frozen
class _BodyWords:
    """What a sheet says in place of a body."""

    at: Annotated[Point, PUBLIC]
    heading: Annotated[float, Word(least=-360, most=360, public=True)]
    rides: Annotated[str | None, Word(fit=as_id, public=True)]
    behind: Annotated[str | None, Word(fit=as_id, public=True)]  # [pillion] as `rides` then is
    altitude: Annotated[float, Word(least=0, most=10_000, public=True)]


@cache
def words_of(kind: type) -> Mapping[str, tuple[object, Word]]:
    """The fields that a scenario can write, each with its type. They are `Annotated` with their `Word`."""
    words: dict[str, tuple[object, Word]] = {}
    for name, annotation in get_annotations(kind).items():
        if annotation is Body:
            words |= words_of(_BodyWords)
        elif hasattr(annotation, "__metadata__"):
            its_type, word = get_args(annotation)
            words[name] = its_type, word
    return words


BODY_WORDS = tuple(words_of(_BodyWords))


def read_player(reader: Reader, place: str, raw: Json) -> str:
    player = as_player(reader.text(place, raw))
    if player in _SEATS:
        reader.fault(place, f"{player!r} names another seat; a combatant with no player is the GM's")
    return player


class WordReader:
    """Reads each word by its type."""

    def __init__(self, reader: Reader, ruleset: Ruleset, book: Book, traits: Mapping[str, Spec]) -> None:
        almanac = ruleset.almanac
        catalog = book.catalog
        self.reader = reader
        self.specs = {"trait": traits, "kind of damage": almanac.damage}
        self.names: dict[str, Collection[str]] = {
            "kind": [PERSON, *catalog["mounts"]],
            "weapon": catalog["weapons"],
            "armor": catalog["armors"],
            "power": catalog["powers"],
            "feat": almanac.feats,
            "condition": almanac.conditions,
            "roll": almanac.rolls,
            "specialty": [*almanac.rolls, *catalog["weapons"]] if almanac.specialties else [],
            "orders": ("ask", "auto"),
            "morale": MORALES,
            "watch": WATCHES,
        }

    def sheet(self, place: str, sheet: Entry) -> dict[str, object]:
        """The words that it gives, and that are no mistakes."""
        read: dict[str, object] = {}
        for name, (kind, word) in words_of(Combatant).items():
            if isinstance(carried := read.get("weapons", ()), tuple):
                self.names["carried weapon"] = (*carried, UNARMED)
            if name in sheet and (value := self.value(f"{place}.{name}", sheet[name], kind, word)) is not None:
                read[name] = value
        return read

    def effect(self, place: str, raw: Json, any_roll: bool = False) -> Effect | None:
        effect = self.value(place, raw, Effect, Word())
        if isinstance(effect, Effect) and not any_roll:
            self.check_rolls(place, effect)
        return effect if isinstance(effect, Effect) else None

    def check_rolls(self, place: str, effect: Effect) -> None:
        changes = effect.dice or effect.difficulty or effect.bonus
        if changes and not effect.rolls and f"{place}.rolls[0]" not in self.reader.faulty:
            text = f"must list the rolls that it changes, from {', '.join(self.names['roll'])}"
            self.reader.fault(f"{place}.rolls", text, "choose at least one")

    def value(self, place: str, raw: Json, kind: object, word: Word) -> object:
        """None where it is a mistake."""
        reader = self.reader
        inner = str if get_origin(kind) is Literal else next(iter(get_args(kind)), kind)
        if kind == Point:
            return reader.point(place, raw)
        if inner is Task:
            return read_task(reader, place, raw)
        if get_origin(kind) is tuple:
            items = [one for item in reader.items(place, raw) if (one := self.value(*item, inner, word))]
            return tuple(items if word.repeats else dict.fromkeys(items))
        if get_origin(kind) is Mapping:
            return reader.values(place, raw, self.specs[word.among], word.among)
        if isinstance(kind, type) and has(kind):
            return self._record(place, raw, kind)
        if inner is bool:
            return reader.flag(place, raw)
        return self._text(place, raw, word) if inner is str else self._number(place, raw, word, whole=inner is int)

    def _record(self, place: str, raw: Json, kind: type[AttrsInstance]) -> object:
        table = self.reader.table(place, raw, words_of(kind))
        read = {
            name: self.value(f"{place}.{name}", table.get(name), *how)
            for name, how in words_of(kind).items()
            if name in table or getattr(fields(kind), name).default is NOTHING
        }
        return None if None in read.values() else kind(**read)

    def _number(self, place: str, raw: Json, word: Word, whole: bool) -> float:
        """In place of a mistake, one that causes no more of them."""
        reader = self.reader
        faults = len(reader.mistakes)
        number = (reader.integer if whole else reader.number)(place, raw, word.least, word.most)
        return number if len(reader.mistakes) == faults else max(0, int(word.least))

    def _text(self, place: str, raw: Json, word: Word) -> str | None:
        reader = self.reader
        if word.among == "picture":
            return reader.picture(place, raw)
        if word.among in self.names:
            return reader.choice(place, raw, self.names[word.among], word.among)
        return read_player(reader, place, raw) if word.among == "player" else word.fit(reader.text(place, raw))
