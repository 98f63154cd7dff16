"""[troop] Reads a troop's table by itself. Its members and its place are checked once the field is known."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from ...basics.text import as_id, as_slug
from ...basics.values import Json, Point
from ...geometry.formations import FORMATIONS
from ...state.catalog import Entry
from ...state.encounter import Encounter
from ...state.troop import MOST_MEMBERS, NERVES, Nerve, Troop
from .validation import Reader
from .words import WordReader

SHARED_WORDS = ("side", "player", "autopilot", "hidden", "morale", "task")  # which it writes on each member's sheet
TROOP_WORDS = ("name", "at", "front", "heading", "formation", "ranks", "leader", "nerve", *SHARED_WORDS)


class Muster(NamedTuple):
    """A troop's table as it was read."""

    troop: Troop
    given: frozenset[str]  # the words that it has
    at: Point | None
    front: tuple[Point, Point] | None  # the two ends of its front rank
    nerve: Nerve | None
    shared: Entry


def read_troop(reader: Reader, encounter: Encounter, troop: Troop, raw: Json) -> Muster:
    """Laid over a troop as it is. A null clears the leader, the ranks or a word of the members' sheets."""
    place = f"troops.{troop.id}"
    table = reader.table(place, raw, TROOP_WORDS)
    cleared = {as_slug(word) for word, value in raw.items() if value is None} if isinstance(raw, Mapping) else set()
    troop = _with_words(reader, place, troop, table, cleared)
    reader.names[place] = troop.name
    shared = {word: table[word] for word in SHARED_WORDS if word in table}
    sound = WordReader(reader, encounter.ruleset, encounter.book, {}).sheet(place, shared)
    nerve = reader.choice(f"{place}.nerve", table["nerve"], NERVES, "nerve") if "nerve" in table else None
    if "at" in table and "front" in table:
        reader.fault(f"{place}.front", "cannot be given beside `at`; keep one", "cannot be given beside a place")
    return Muster(
        troop=troop,
        given=frozenset(table),
        at=reader.point(f"{place}.at", table["at"]) if "at" in table else None,
        front=_front(reader, f"{place}.front", table["front"]) if "front" in table else None,
        nerve=next((one for one in NERVES if one == nerve), None),
        shared={word: shared.get(word) for word in SHARED_WORDS if word in sound or word in cleared},
    )


def _with_words(reader: Reader, place: str, troop: Troop, table: Entry, cleared: set[str]) -> Troop:
    if "name" in table:
        troop = evolve(troop, name=reader.text(f"{place}.name", table["name"]))
    if "formation" in table:
        formation = reader.choice(f"{place}.formation", table["formation"], FORMATIONS, "formation")
        troop = evolve(troop, formation=formation or troop.formation)
    if "heading" in table:
        troop = evolve(troop, heading=reader.number(f"{place}.heading", table["heading"], -360, 360) % 360)
    if "ranks" in table:
        troop = evolve(troop, ranks=reader.integer(f"{place}.ranks", table["ranks"], 1, MOST_MEMBERS))
    elif "ranks" in cleared:
        troop = evolve(troop, ranks=None)
    if "leader" in table:
        troop = evolve(troop, leader=as_id(reader.text(f"{place}.leader", table["leader"])))
    elif "leader" in cleared:
        troop = evolve(troop, leader=None)
    return troop


def _front(reader: Reader, place: str, raw: Json) -> tuple[Point, Point] | None:
    ends = [reader.point(*item) for item in reader.items(place, raw)]
    match ends:
        case [one, other] if one and other and one != other:
            return one, other
    if None not in ends and place not in reader.faulty:
        reader.fault(place, "must be its two ends, such as [[60, 20], [60, 40]]", "needs two ends")
    return None


def with_shared_words(sheets: Entry, musters: Mapping[str, Muster]) -> dict[str, Json]:
    """Each member's sheet, under what its troop says for all."""

    def enlisted(sheet: Json) -> Json:
        if not isinstance(sheet, Mapping):
            return sheet
        named = next((value for word, value in sheet.items() if as_slug(word) == "troop"), None)
        muster = musters.get(as_id(named)) if isinstance(named, str) else None
        if muster is None:
            return sheet
        return {**{word: value for word, value in sheet.items() if as_slug(word) not in muster.shared}, **muster.shared}

    return {id: enlisted(sheet) for id, sheet in sheets.items()} if musters else dict(sheets)
