"""A sheet as it is shown at the table."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import compress
from operator import attrgetter, is_not

from msgspec import Struct
from msgspec.structs import asdict, astuple

from ..basics.values import Json
from ..riding.facing import threat_of
from ..ruleset import Ruleset
from ..scenario.reading.sheets import PLAIN_WORDS, PUBLIC_WORDS, sheet_of
from ..state.combatant import Combatant
from ..state.encounter import Encounter

_WORKED_OUT = ("rider", "radius", "wound_level", "threat", "elevation")
# The fields whose words `_part` can tell. A change of any other is rare, and both sheets are then made whole.
_SIMPLY_SHOWN = (PLAIN_WORDS - {"kind"}) | {"body", "extra", "ready_with", "ready_at_mount"}
_BUILD = attrgetter("seats", "footprint", "driverless")


class Sheet(Struct, frozen=True):
    whole: Mapping[str, Json]
    public_words: frozenset[str]

    @property
    def public(self) -> Mapping[str, Json]:
        """All that other sides know."""
        return {word: value for word, value in self.whole.items() if word in self.public_words}


def sheet(known: Encounter, one: Combatant) -> Sheet:
    whole = sheet_of(one) | _by_its_place(known, one) | _by_its_own_fields(known, one) | _by_anything(known, one)
    return Sheet({**whole, "rider": one.rider, "radius": known.radius(one)}, _public_words(known.ruleset))


def sheets_apart(old: Encounter, was: Combatant, new: Encounter, now: Combatant) -> tuple[Sheet, Sheet]:
    """Two versions of a sheet, under one book and on the same hills, without most of the words in which they agree."""
    differs = map(is_not, astuple(was), astuple(now))
    changed = list(compress(Combatant.__struct_fields__, differs))
    if not (_SIMPLY_SHOWN.issuperset(changed) and _is_built_alike(was, now)):
        return sheet(old, was), sheet(new, now)
    public_words = _public_words(new.ruleset)
    return Sheet(_part(old, was, changed), public_words), Sheet(_part(new, now, changed), public_words)


def _is_built_alike(was: Combatant, now: Combatant) -> bool:
    """Whether it has the same seat and the same size."""
    if was.extra is not now.extra and was.own_radius != now.own_radius:
        return False
    return was.body is now.body or _BUILD(was.body) == _BUILD(now.body)


def _part(known: Encounter, one: Combatant, fields: Iterable[str]) -> dict[str, Json]:
    """The words that depend on these fields."""
    part = _by_anything(known, one)
    for name in fields:
        if name == "body":
            part |= _by_its_place(known, one)
        elif name == "extra":
            part |= one.extra
            part |= _by_its_own_fields(known, one)
        else:
            part[name] = getattr(one, name)
    return part


def _by_its_place(known: Encounter, one: Combatant) -> dict[str, Json]:
    body = one.body
    elevation = round(known.field.elevation(body.at), 2)
    place: dict[str, Json] = {"at": body.at, "heading": body.heading, "altitude": body.altitude, "elevation": elevation}
    if one.is_mount:
        place["pace"] = body.pace
    return place


def _by_its_own_fields(known: Encounter, one: Combatant) -> dict[str, Json]:
    if one.is_mount:
        return {"own_radius": one.own_radius, "wind": known.book.wind_of(one)}
    return {"own_radius": one.own_radius}


def _by_anything(known: Encounter, one: Combatant) -> dict[str, Json]:
    threat = threat_of(known, one)
    return {"wound_level": known.ruleset.wound_level(known.book, one), "threat": asdict(threat) if threat else None}


@cache
def _public_words(ruleset: Ruleset) -> frozenset[str]:
    own = [word for word, spec in ruleset.almanac.sheet.items() if spec.public]
    return frozenset([*PUBLIC_WORDS, *_WORKED_OUT, *own])
