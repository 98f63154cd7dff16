"""The ruleset as an encounter has it, from which clients build their forms."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import asdict, evolve

from ..basics.values import Json, Limits
from ..geometry.formations import FORMATIONS
from ..ruleset import Ruleset
from ..scenario.reading.books import read_book, trait_specs
from ..scenario.reading.sheets import WORDS
from ..scenario.reading.validation import Reader
from ..scenario.usage import Key, own_entries, unused_entries
from ..sight.viewers import Viewer
from ..state.almanac import Spec
from ..state.catalog import Book, entry_label
from ..state.combatant import MORALES
from ..state.encounter import Encounter

_MORALE = Spec(
    "choice",
    "Morale",
    "steady",
    "When suggestions and autopilots withdraw it: timid at its first real wound or when its side is losing, "
    "steady when badly hurt, fearless never.",
    choices=MORALES,
)


class Description(NamedTuple):
    """It is cheap to compare and to hash, and is put into words only when asked."""

    ruleset: Ruleset
    book: Book
    unknown: frozenset[Key] = frozenset()  # [hidden] the entries that are kept from the viewer
    for_the_gm: bool = False

    @classmethod
    def stock(cls, ruleset: Ruleset) -> "Description":
        """With no scenario's own figures."""
        return cls(ruleset, read_book(Reader(Limits()), ruleset, {}))

    def whole(self) -> dict[str, Json]:
        almanac = self.ruleset.almanac
        traits = trait_specs(self.ruleset, self.book)
        offered: dict[str, Iterable[str]] = {"traits": traits, "conditions": almanac.conditions}
        offered["grounds"] = [name for name in self.book.grounds if ("grounds", name) not in self.unknown]
        return {
            **asdict(almanac, recurse=False),
            "damage": _specs(almanac.damage),
            "sheet": _specs(almanac.sheet),
            "intent": _specs(almanac.intent),
            "traits": _specs(traits),
            "house_rules": {
                name: {**spec_json(spec), "value": self.book.house_rules[name]}
                for name, spec in almanac.house_rules.items()
            },
            "entry_fields": {
                shelf: {name: spec_json(with_choices(spec, offered.get(spec.among or ""))) for name, spec in of.items()}
                for shelf, of in almanac.entry_fields.items()
            },
            "ruleset": self.ruleset.name,
            "words": [*WORDS, *almanac.sheet],
            "morale": spec_json(_MORALE),
            "called_rolls": list(self.ruleset.called_rolls),
            "formations": FORMATIONS,
            "catalog": self._catalog(),
            **({"own": self.book.own} if self.for_the_gm else {}),
        }

    def figures(self) -> Json:
        """All in it that can differ from one encounter of the ruleset to another."""
        book = self.book
        own = [entry for key, entry in own_entries(book.own).items() if key not in self.unknown]
        return [book.house_rules, self._catalog(), book.own.get("house_rules"), book.traits, own]

    def _catalog(self) -> Json:
        written = own_entries(self.book.own)
        return {
            shelf: {
                name: {"label": entry_label(name, written.get((shelf, name))), **entry}
                for name, entry in entries.items()
                if (shelf, name) not in self.unknown
            }
            for shelf, entries in self.book.catalog.items()
        }


def describe(known: Encounter, viewer: Viewer) -> Description:
    """[hidden] Only the GM is told of an entry that nothing in view uses, for it may be what lies in ambush."""
    if viewer.gm:
        return Description(known.ruleset, known.book, for_the_gm=True)
    return Description(known.ruleset, known.book, unknown=unused_entries(known))


def with_choices(spec: Spec, choices: Iterable[str] | None) -> Spec:
    if choices is None:
        return spec
    return evolve(spec, kind="list" if spec.kind == "list" else "choice", choices=tuple(choices))


def spec_json(spec: Spec) -> dict[str, Json]:
    rule, mark, help = spec.explained()
    return {**asdict(spec, recurse=False), "rule": rule, "mark": mark, "help": help}


def _specs(specs: Mapping[str, Spec]) -> Json:
    return {name: spec_json(spec) for name, spec in specs.items()}
