"""A sheet as it is shown at the table."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ..basics.values import Json
from ..riding.facing import threat_of
from ..ruleset import Ruleset
from ..scenario.reading.sheets import PUBLIC_WORDS, WORDS, sheet_of, words_changed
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


def sheet(known: Encounter, one: Combatant, unlike: Combatant | None = None) -> Sheet:
    """Given another version of it to be `unlike`, it may leave out the words in which the two agree."""
    whole = sheet_of(one, WORDS if unlike is None else words_changed(unlike, one))
    threat = threat_of(known, one)
    whole["rider"] = one.rider
    whole["radius"] = known.radius(one)
    whole["elevation"] = round(known.field.elevation(one.at), 2)
    whole["own_radius"] = one.own_radius
    if one.is_mount:
        whole["wind"] = known.book.wind_of(one)
    whole["wound_level"] = known.ruleset.wound_level(known.book, one)
    whole["threat"] = threat._asdict() if threat else None
    return Sheet(whole, _public_words(known.ruleset))


@cache
def _public_words(ruleset: Ruleset) -> frozenset[str]:
    own = [word for word, spec in ruleset.almanac.sheet.items() if spec.public]
    return frozenset([*PUBLIC_WORDS, *_WORKED_OUT, *own])
