"""Sheets that stand for more than they say: `like`, `count` and an inline `mount`."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count, islice
from typing import NamedTuple, TypeAlias

from ...basics.budget import spend
from ...basics.text import as_id, as_slug, fit_id, shown, spoken
from ...basics.values import Json
from ...ruleset import Ruleset
from ...state.catalog import Entry
from ...state.combatant import PERSON, Combatant
from ...state.troop import MOST_MEMBERS
from .sheets import WORDS
from .validation import Reader

SHORTHAND = ("like", "count", "mount")
_OF_A_WHOLE_TROOP = ("side", "player", "autopilot", "hidden", "task")


class Saved(NamedTuple):
    """A sheet that can join any fight of its ruleset, with the entries and traits of its own that it needs."""

    sheet: Entry
    catalog: Entry


Library: TypeAlias = Mapping[str, Saved]  # by `library_name`


class Cast(NamedTuple):
    sheets: dict[str, Json]  # one for each combatant
    groups: dict[str, list[str]]  # the ids that each `count` made
    borrowed: dict[str, Saved]  # for each combatant that began in the library
    troops: dict[str, tuple[str, Json]]  # those that a sheet has inline: each one's id as typed, and its table


def library_name(text: str) -> str:
    return as_slug(fit_id(as_slug(text), "sheet"))


def mount_name(rider: str, kind: str) -> str:
    return f"{rider}'s {spoken(kind)}"


def merged(target: Entry, patch: Entry) -> dict[str, Json]:
    """A JSON merge patch (RFC 7386) whose keys are as forgiving as a scenario's. The reader skips the nulls."""
    spend(10 * len(target))
    changed = {as_slug(key) for key in patch}
    before = {as_slug(key): value for key, value in target.items()}
    result = {key: value for key, value in target.items() if as_slug(key) not in changed}
    for key, value in patch.items():
        old = before.get(as_slug(key))
        result[key] = merged(old, value) if isinstance(old, Mapping) and isinstance(value, Mapping) else value
    return result


def expanded(
    reader: Reader,
    ruleset: Ruleset,
    written: Entry,
    names: Entry,
    library: Library,
    present: Collection[Combatant] = (),
) -> Cast:
    """`names` are the ids as typed. A group's numbers pass over those `present`, and those of earlier groups."""
    short = {
        id: reader.table(f"combatants.{id}", sheet, (*WORDS, *ruleset.almanac.sheet, *SHORTHAND))
        for id, sheet in written.items()
        if isinstance(sheet, Mapping) and any(_is_shorthand(word, value) for word, value in sheet.items())
    }
    whole = _Likenesses(reader, written, short, library).followed()
    troops: dict[str, tuple[str, Json]] = {}
    for id, one in list(whole.items()):
        if isinstance(one.sheet.get("troop"), Mapping):
            table, members = _enlisted(reader, id, one)
            troops[id] = str(names[id]), table
            for twin in (members.keys() - {id}) & written.keys():
                reader.fault(f"combatants.{id}.troop", f"makes a combatant {twin!r}, and there is another")
            whole |= members
            written = {**written, **{made: member.sheet for made, member in members.items()}}
            names = {**{made: made for made in members}, **names}
    counts = {id: _count(reader, id, one.sheet) for id, one in whole.items() if "count" in one.sheet}
    _check_total(reader, len(present), written, whole, counts)
    taken = _Taken(ids={one.id for one in present}, names={one.name for one in present})
    taken.names.update(str(one.sheet.get("name")) for id, one in whole.items() if id not in counts)
    cast = Cast({}, {}, {}, troops)
    for id, raw in written.items():
        if id not in whole:
            cast.sheets[id] = raw
            continue
        copies = _copies(reader, id, str(names[id]), whole[id].sheet, counts.get(id), taken)
        if id in counts:
            cast.groups[id] = list(copies)
            taken.names.update(str(sheet["name"]) for sheet in copies.values())
        for copy, sheet in copies.items():
            spend(len(repr(raw)) // 4)
            _add(reader, cast, written, id, whole[id], copy, sheet)
    return cast


class _Taken(NamedTuple):
    ids: set[str]
    names: set[str]


class _Whole(NamedTuple):
    """A sheet with all that it takes from those that it is like."""

    sheet: Entry
    source: Saved | None  # if it began in the library

    @property
    def mounted(self) -> bool:
        return self.sheet.get("mount", False) is not False


def _is_shorthand(word: str, value: Json) -> bool:
    return as_slug(word) in SHORTHAND or (as_slug(word) == "troop" and isinstance(value, Mapping))


def _enlisted(reader: Reader, id: str, whole: _Whole) -> tuple[Entry, dict[str, _Whole]]:
    """[troop] A sheet with a troop's table in it is that troop: its table, and its members' sheets by id.

    They are copies of the sheet, but for a `leader` and any `others` who have sheets of their own in the table.
    """
    place = f"combatants.{id}.troop"
    sheet = dict(whole.sheet)
    table = reader.table(place, sheet["troop"])
    for word in ("at", "heading"):
        given = sheet.pop(word, None)
        if given is not None and not (word == "at" and "front" in table):
            table[word] = given
    others = reader.items(f"{place}.others", table.pop("others", None), MOST_MEMBERS)
    unlike = {f"{id}_other_{number}": other for number, other in enumerate(others, 1)}
    if isinstance(table.get("leader"), Mapping):
        unlike[f"{id}_leader"] = f"{place}.leader", table["leader"]
        table["leader"] = f"{id}_leader"
    usual = table.pop("count", len(unlike) + 1)
    total = sheet.get("count", usual)
    sheet["count"] = max(1, total - len(unlike)) if type(total) is int and total > 0 else total
    common = {"troop": id, **{word: sheet[word] for word in _OF_A_WHOLE_TROOP if word in sheet}}
    members = {id: {**sheet, **common}}
    for made, (at, raw) in unlike.items():
        own = reader.table(at, raw)
        members[made] = {**{word: value for word, value in own.items() if word != "count"}, **common}
    return table, {made: _Whole(words, whole.source) for made, words in members.items()}


def _check_total(
    reader: Reader, present: int, written: Entry, whole: Mapping[str, _Whole], counts: Mapping[str, int]
) -> None:
    total = present
    for id in written:
        each = 2 if id in whole and whole[id].mounted else 1
        total += each * counts.get(id, 1)
    if not reader.fits("combatants", total, reader.limits.combatants, "combatants"):
        reader.finish()


def _copies(reader: Reader, id: str, typed: str, whole: Entry, how_many: int | None, taken: _Taken) -> dict[str, Entry]:
    """By id: the sheet itself, or with a `count`, so many numbered ones."""
    sheet = {word: value for word, value in whole.items() if word not in SHORTHAND}
    given = sheet.get("name")
    name = given.strip() if isinstance(given, str) else typed[: reader.limits.name]
    reader.names.setdefault(f"combatants.{id}", name)
    if how_many is None:
        return {id: {"name": name, **sheet}}
    stem = name[: reader.limits.name - 4]
    ids = (f"{id}_{number}" for number in count(1) if f"{id}_{number}" not in taken.ids)
    numbered = (f"{stem} {number}" for number in count(1) if f"{id}_{number}" not in taken.ids)
    free_names = (one for one in numbered if one not in taken.names)
    return {copy: {**sheet, "name": next(free_names)} for copy in islice(ids, how_many)}


def _add(reader: Reader, cast: Cast, written: Entry, id: str, whole: _Whole, copy: str, sheet: Entry) -> None:
    """One copy of what was written under `id`, with its mount."""
    place = f"combatants.{id}"
    pair = _with_mount(reader, place, copy, sheet, whole.sheet["mount"]) if whole.mounted else {copy: sheet}
    for made, made_sheet in pair.items():
        if made in cast.sheets or (made != id and made in written):
            reader.fault(place, f"makes a combatant {made!r}, and there is another")
        reader.id(place, made)
        cast.sheets[made] = made_sheet
        reader.origins[f"combatants.{made}"] = place if made == copy else f"{place}.mount"
        if whole.source:
            cast.borrowed[made] = whole.source


class _Likenesses:
    """Follows each chain of `like`. A sheet that is like its own id is like the library's."""

    def __init__(self, reader: Reader, written: Entry, short: Mapping[str, Entry], library: Library) -> None:
        self._reader = reader
        self._written = written
        self._short = short  # those of them that use any shorthand
        self._library = library
        self._done: dict[str, _Whole] = {}
        self._broken: set[str] = set()

    def followed(self) -> dict[str, _Whole]:
        for id in self._short:
            if id not in self._done and id not in self._broken:
                self._follow(id)
        if self._broken:
            self._reader.finish()
        return self._done

    def _follow(self, first: str) -> None:
        chain: dict[str, None] = {}
        model: str | _Whole | None = first
        while isinstance(model, str) and model not in chain and model not in self._broken:
            chain[model] = None
            model = self._model_of(model)
        if isinstance(model, _Whole):
            for id in reversed(chain):
                model = self._done[id] = _Whole(_laid_over(model.sheet, self._short[id]), model.source)
            return
        if model in chain:
            loop = " → ".join(map(shown, [*list(chain)[:8], model]))
            self._reader.fault(f"combatants.{first}.like", f"goes round in a circle: {loop}")
        self._broken.update(chain)

    def _model_of(self, id: str) -> str | _Whole | None:
        """What a sheet is like: the id of one that is still to be followed, a whole one, or None for a mistake."""
        like = self._short[id].get("like")
        if like is None:
            return _Whole({}, None)
        text = like if isinstance(like, str) else ""
        other = as_id(text)
        saved = self._library.get(library_name(text)) if text else None
        if other in self._written and not (other == id and saved):
            if other in self._short:
                return self._done.get(other, other)
            return _Whole(Reader(self._reader.limits).table("", self._written[other]), None)
        if saved:
            return _Whole(saved.sheet, saved)
        hint = self._reader.hint(other, [*self._written, *self._library])
        self._reader.fault(f"combatants.{id}.like", f"there is no sheet {shown(like)} to be like{hint}")
        return None


def _laid_over(model: Entry, own: Entry) -> Entry:
    """A name and a count are not handed on. A task replaces the other whole, as does either way of giving a mount."""
    dropped = {"name", "count", "like"} | (own.keys() & {"task"})
    if own.keys() & {"rides", "mount"}:
        dropped |= {"rides", "mount"} - own.keys()
    return merged({word: value for word, value in model.items() if word not in dropped}, own)


def _count(reader: Reader, id: str, sheet: Entry) -> int:
    place = f"combatants.{id}.count"
    most = reader.limits.combatants
    if "rides" in sheet:
        reader.fault(place, 'cannot go with `rides`; for a mount each, give mount = { kind = "horse" }')
    if isinstance(asked := sheet["count"], int) and most < asked < 2**63:
        reader.fits(place, asked, most, "combatants")
        return 1
    return reader.integer(place, asked, 1, most)


def _with_mount(reader: Reader, place: str, id: str, rider: Entry, raw: Json) -> dict[str, Entry]:
    """By id, the mount first. Either sheet may give the place."""
    if not isinstance(raw, Mapping):
        reader.fault(f"{place}.mount", "must be a table, such as { kind = \"horse\" }; did you mean 'rides'?")
        return {id: rider}
    mount = reader.table(f"{place}.mount", raw)
    rider = dict(rider)
    if "rides" in rider:
        reader.fault(f"{place}.rides", "cannot be given beside a new mount")
    if not isinstance(kind := mount.get("kind"), str) or as_slug(kind) == PERSON:
        reader.fault(f"{place}.mount.kind", "must name a kind of mount")
        return {id: rider}
    shared: Entry = {word: rider.pop(word) for word in ("at", "heading") if word in rider}
    called = mount_name(str(rider["name"]).strip(), kind)[: reader.limits.name]
    return {
        f"{id}_mount": {"name": called, "side": rider.get("side"), **mount, **shared},
        id: {**rider, "rides": f"{id}_mount"},
    }


def with_groups_listed(order: Json, groups: Mapping[str, Iterable[str]]) -> Json:
    """In an order, a group's name stands for all of it."""
    if not isinstance(order, list) or not groups:
        return order
    left = dict(groups)
    return [id for item in order for id in (left.pop(as_id(item), [item]) if isinstance(item, str) else [item])]
