"""Reads what people type: forgiving of case and spacing, strict about meaning, and listing every mistake."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from ...basics.text import ID, PICTURE, as_id, as_slug, shown
from ...basics.values import Json, Limits, Point, Scalar
from ...geometry.plane import snapped
from ...state.almanac import Spec
from ...state.combatant import Combatant
from .mistakes import Mistake, Mistakes

_ALSO_CALLED = {"position": "at", "location": "at", "mount": "rides", "team": "side", "stats": "traits", "type": "kind"}
_SHEET = re.compile(r"(combatants\.[^. ]+)( \(riding \S+\))?")
_FARTHEST = 100_000
_MOST_HINTS = 50  # a hint searches every known name, so a file of nothing but mistakes gets only the first few


def within(place: str, key: str) -> str:
    key = key if key.isprintable() and len(key) <= 64 else shown(key)
    return f"{place}.{key}" if place else key


class Reader:
    """Each method returns a usable stand-in for a bad value, so that reading goes on to the next mistake."""

    def __init__(self, limits: Limits, cast: Iterable[Combatant] = ()) -> None:
        self.limits = limits
        self.mistakes: list[Mistake] = []
        self.faulty: set[str] = set()  # their places
        self.names = {f"combatants.{one.id}": one.name for one in cast}  # what people call some places
        self.origins: dict[str, str] = {}  # for a sheet that shorthand made, where it was written
        self._shared: set[tuple[str, str]] = set()  # the mistakes of those, each of which is told once
        self._over_limit = False

    def fault(self, place: str, text: str, plain: str | None = None) -> None:
        """Where `text` has ids or a file's syntax, `plain` says the same to someone with a form and no file."""
        self.faulty.add(place)
        if self.origins and (sheet := _SHEET.match(place)) and sheet[1] in self.origins:
            place = self.origins[sheet[1]] + place[sheet.end() :]
            if (place, text) in self._shared:
                return
            self._shared.add((place, text))
        self.mistakes.append(Mistake(place, text, plain))

    def fits(self, place: str, count: int, most: int, what: str) -> bool:
        if count > most:
            self._over_limit = True
            self.fault(place, f"has {count} {what}; the limit is {most}")
        return count <= most

    def finish(self) -> None:
        if self.mistakes:
            raise Mistakes(self.mistakes, self._over_limit, self.names)

    def hint(self, name: str, names: Iterable[str]) -> str:
        if len(self.mistakes) >= _MOST_HINTS:
            return ""
        known = list(names)
        meant = [one for one in known if one == _ALSO_CALLED.get(name) or (len(name) > 2 and one.startswith(name))]
        if close := difflib.get_close_matches(name[:64], meant or known, n=1, cutoff=0 if meant else 0.6):
            return f"; did you mean {close[0]!r}?"
        return f"; choose from {', '.join(within('', one) for one in known)}" if 0 < len(known) <= 24 else ""

    def table(
        self,
        place: str,
        raw: Json,
        known: Collection[str] | None = None,
        noun: str = "field",
        fit: Callable[[str], str] = as_slug,
    ) -> dict[str, Json]:
        """A table under its cleaned keys. A null value counts as left out."""
        if not isinstance(raw, Mapping):
            if raw is not None:
                self.fault(place, f"must be a table, not {shown(raw)}")
            return {}
        table: dict[str, Json] = {}
        typed: dict[str, str] = {}
        for key, value in raw.items():
            clean = fit(key)
            if typed.setdefault(clean, key) != key:
                self.fault(place, f"{shown(typed[clean])} and {shown(key)} both mean {shown(clean)}; keep one")
            elif known is not None and clean not in known:
                # In TOML, a line added at the end of a file falls into its last table.
                stray = place and clean in ("ruleset", "edition", "dice", "prompt_seconds", "order")
                hint = "; the table's settings go above the first [heading]" if stray else self.hint(clean, known)
                self.fault(within(place, key), f"unknown {noun}{hint}")
            elif value is not None:
                table[clean] = value
        return table

    def items(self, place: str, raw: Json, most: int = 100) -> list[tuple[str, Json]]:
        """A list's items, each with its place."""
        if isinstance(raw, str) or not isinstance(raw, Sequence):
            if raw is not None:
                self.fault(place, f"must be a list in [brackets], not {shown(raw)}")
            return []
        fits = self.fits(place, len(raw), most, "items")
        return [(f"{place}[{index}]", item) for index, item in enumerate(raw)] if fits else []

    def text(self, place: str, raw: Json) -> str:
        if not isinstance(raw, str) or not raw.strip():
            self.fault(place, f"must be some text in quotes, not {shown(raw)}", "needs some text")
            return "?"
        if any("\ud800" <= letter <= "\udfff" for letter in raw):
            self.fault(place, "holds half of a surrogate pair, which is not text")
            return "?"
        return raw.strip() if self.fits(place, len(raw.strip()), self.limits.name, "characters") else "?"

    def id(self, place: str, raw: Json) -> str:
        clean = as_id(raw) if isinstance(raw, str) else ""
        if not ID.fullmatch(clean):
            self.fault(
                place, f"{shown(raw)} cannot be an id: use 1 to 64 of a-z, 0-9, _ and - (a name can be any text)"
            )
        return clean

    def picture(self, place: str, raw: Json) -> str | None:
        if isinstance(raw, str) and PICTURE.fullmatch(raw):
            return raw
        self.no_file(place, raw)
        return None

    def no_file(self, place: str, raw: Json) -> None:
        text = f"cannot be {shown(raw)}: only a scenario given on the command line may name a file"
        self.fault(place, f"{text}. Leave it out, and drop the file on the table")

    def choice(
        self, place: str, raw: Json, known: Collection[str], noun: str, fit: Callable[[str], str] = as_slug
    ) -> str | None:
        clean = fit(raw) if isinstance(raw, str) else ""
        if clean in known:
            return clean
        self.fault(place, f"unknown {noun} {shown(raw)}{self.hint(clean, known)}")
        return None

    def choices(self, place: str, raw: Json, known: Collection[str], noun: str) -> tuple[str, ...]:
        chosen = (self.choice(at, item, known, noun) for at, item in self.items(place, raw))
        return tuple(name for name in chosen if name)

    def flag(self, place: str, raw: Json) -> bool:
        if not isinstance(raw, bool):
            self.fault(place, f"must be true or false, not {shown(raw)}")
        return raw is True

    def number(self, place: str, raw: Json, least: float, most: float) -> float:
        if isinstance(raw, bool) or not isinstance(raw, int | float) or not least <= raw <= most:
            self.fault(place, f"must be a number from {least:g} to {most:g}, not {shown(raw)}")
            return most
        return raw

    def integer(self, place: str, raw: Json, least: float, most: float) -> int:
        if isinstance(raw, bool) or not isinstance(raw, int | float) or not least <= raw <= most or raw % 1:
            self.fault(place, f"must be a whole number from {least:g} to {most:g}, not {shown(raw)}")
            return int(max(least, 0))
        return int(raw)

    def point(self, place: str, raw: Json) -> Point | None:
        match raw:
            case [x, y]:
                before = len(self.mistakes)
                point = self.number(place, x, -_FARTHEST, _FARTHEST), self.number(place, y, -_FARTHEST, _FARTHEST)
                return snapped(point) if len(self.mistakes) == before else None
        self.fault(place, f"must be a place, [x, y] in meters, not {shown(raw)}")
        return None

    def scalar(self, place: str, raw: Json, spec: Spec) -> Scalar:
        match spec.kind:
            case "integer":
                return self.integer(place, raw, spec.min, spec.max)
            case "number":
                return self.number(place, raw, spec.min, spec.max)
            case "boolean":
                return self.flag(place, raw)
            case "choice":
                return self.choice(place, raw, spec.choices, "value") or spec.choices[0]
            case "combatant":
                return self.id(place, raw)
        return self.text(place, raw)

    def values(self, place: str, raw: Json, specs: Mapping[str, Spec], noun: str = "field") -> dict[str, Json]:
        """The fields that a table gives, each read by its spec."""
        values: dict[str, Json] = {}
        for name, value in self.table(place, raw, specs, noun).items():
            read = self._listed if specs[name].kind == "list" else self.scalar
            values[name] = read(within(place, name), value, specs[name])
        return values

    def _listed(self, place: str, raw: Json, spec: Spec) -> list[str]:
        if spec.choices:
            return list(self.choices(place, raw, spec.choices, "value"))
        return [as_slug(self.text(at, item)) for at, item in self.items(place, raw)]
