"""A sheet as it is shown at the table."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ..basics.values import Json
from ..riding.facing import threat_of
from ..ruleset import Ruleset
from ..scenario.reading.sheets import PUBLIC_WORDS, sheet_of, words_changed
from ..scenario.reading.words import BODY_WORDS
from ..state.combatant import Combatant
from ..state.encounter import Encounter

_WORKED_OUT = ("rider", "radius", "wound_level", "threat", "elevation")


class Sheet(NamedTuple):
    whole: Mapping[str, Json]
    public_words: frozenset[str]

    @property
    def public(self) -> Mapping[str, Json]:
        """All that other sides know."""
        return {word: value for word, value in self.whole.items() if word in self.public_words}


def sheet(known: Encounter, one: Combatant) -> Sheet:
    whole = sheet_of(one) | _by_its_body(known, one) | _by_its_own_fields(known, one) | _by_anything(known, one)
    return Sheet(whole, _public_words(known.ruleset))


def sheets_apart(old: Encounter, was: Combatant, new: Encounter, now: Combatant) -> tuple[Sheet, Sheet]:
    """Two versions of a sheet, under one book and on the same hills, without most of the words in which they agree."""
    if was.kind != now.kind:
        return sheet(old, was), sheet(new, now)
    has_moved = was.body is not now.body
    words = [*words_changed(was, now), *BODY_WORDS] if has_moved else words_changed(was, now)
    before = sheet_of(was, words) | _by_anything(old, was)
    after = sheet_of(now, words) | _by_anything(new, now)
    if has_moved:
        before |= _by_its_body(old, was)
        after |= _by_its_body(new, now)
    if was.extra is not now.extra:
        before |= _by_its_own_fields(old, was)
        after |= _by_its_own_fields(new, now)
    public_words = _public_words(new.ruleset)
    return Sheet(before, public_words), Sheet(after, public_words)


def _by_its_body(known: Encounter, one: Combatant) -> dict[str, Json]:
    return {"rider": one.rider, "radius": known.radius(one), "elevation": round(known.field.elevation(one.at), 2)}


def _by_its_own_fields(known: Encounter, one: Combatant) -> dict[str, Json]:
    if one.is_mount:
        return {"own_radius": one.own_radius, "wind": known.book.wind_of(one)}
    return {"own_radius": one.own_radius}


def _by_anything(known: Encounter, one: Combatant) -> dict[str, Json]:
    threat = threat_of(known, one)
    return {"wound_level": known.ruleset.wound_level(known.book, one), "threat": threat._asdict() if threat else None}


@cache
def _public_words(ruleset: Ruleset) -> frozenset[str]:
    own = [word for word, spec in ruleset.almanac.sheet.items() if spec.public]
    return frozenset([*PUBLIC_WORDS, *_WORKED_OUT, *own])
