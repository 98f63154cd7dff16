"""An encounter in a scenario's words, with only what differs from the defaults."""

from collections.abc import Mapping

from attrs import NOTHING, AttrsInstance, fields, has

from ..basics.text import as_slug
from ..basics.values import Json, Limits
from ..ruleset import Ruleset
from ..state.catalog import Book, Entry
from ..state.combatant import PERSON, UNARMED, Combatant
from ..state.encounter import Encounter
from ..state.troop import Troop
from ..state.verdict import goals_in_force
from .checks import check_place
from .loading import EDITION, Settings
from .newcomers import as_newcomers
from .placing import spread
from .reading.books import read_book
from .reading.sheets import WORDS, almanac_fields, read_sheet
from .reading.templates import mount_name
from .reading.validation import Reader
from .tournament import printed_tournament
from .usage import own_entries, standalone

_SHARED = ("side", "player", "hidden")  # a mount has its rider's


def printed(settings: Settings, encounter: Encounter) -> dict[str, Json]:
    """Tables that read back as the same encounter."""
    encounter = uncrowded(encounter)
    parts: Entry = {
        "order": _plain(encounter.order),
        "field": _plain(encounter.field),
        **_book(encounter.ruleset, encounter.book),
        "tournament": printed_tournament(encounter),
        "goals": _plain(goals_in_force(encounter)),
        "combatants": _printed_sheets(encounter),
        "troops": {id: _printed_troop(troop) for id, troop in encounter.troops.items()},
    }
    return {
        "name": settings.name,
        "ruleset": encounter.ruleset.name,
        "edition": EDITION,
        **_record(settings, Settings),
        **{name: part for name, part in parts.items() if part},
    }


def _printed_sheets(encounter: Encounter) -> Json:
    """A rider's place and heading are on its mount's sheet. No heading is given that would be found anyway."""
    everyone = encounter.combatants.values()
    unturned = encounter.with_(*(one.placed(one.at, 0) for one in everyone))
    unbidden = as_newcomers(unturned, {id: {} for id in encounter.combatants})
    sheets = {}
    for one in everyone:
        sheet = printed_sheet(encounter.ruleset, encounter.book, one, encounter.rider_of(one))
        faces_a_foe = unbidden[one.id].heading == one.heading and any(map(one.opposes, everyone))
        if one.rides or (faces_a_foe and not any(aboard.troop for aboard in encounter.crew(one))):
            sheet.pop("heading", None)
        else:
            sheet["heading"] = _plain(one.heading)
        if one.rides:
            del sheet["at"]
        sheets[one.id] = sheet
    for one in everyone:
        if one.rides == f"{one.id}_mount":
            sheets[one.id] = with_mount_inline(one, sheets[one.id], sheets.pop(one.rides))
    return sheets


def _printed_troop(troop: Troop) -> Json:
    """All else that a troop's table can say is on its members' sheets."""
    words = {word: value for word, value in _record(troop, Troop).items() if word != "id"}
    return {**words, "heading": _plain(troop.heading)}


def uncrowded(encounter: Encounter) -> Encounter:
    """Play can leave someone where no scenario may put them. They move to the nearest free place."""

    def misplaced(one: Combatant) -> bool:
        reader = Reader(Limits())
        check_place(reader, encounter, one)
        return bool(reader.mistakes)

    return spread(Reader(Limits()), encounter, [one.id for one in encounter.combatants.values() if misplaced(one)])


def printed_sheet(ruleset: Ruleset, book: Book, one: Combatant, rider: Combatant | None = None) -> dict[str, Json]:
    given: Entry = {"kind": one.kind}
    usual = read_sheet(Reader(Limits()), ruleset, book, one.id, given, one.id).combatant
    usuals = {word: getattr(rider if rider and word in _SHARED else usual, word) for word in WORDS}
    usuals |= {"kind": PERSON, "in_hand": next(iter(one.weapons), None)}
    sheet: dict[str, Json] = {}
    for word, default in usuals.items():
        if (value := getattr(one, word)) == default:
            continue
        if isinstance(value, Mapping):
            value = {name: figure for name, figure in value.items() if figure != default.get(name)}
        sheet[word] = UNARMED if word == "in_hand" and value is None else _plain(value)
    defaults = almanac_fields(usual)
    sheet |= {name: _plain(value) for name, value in almanac_fields(one).items() if value != defaults.get(name)}
    return {word: value for word, value in sheet.items() if value not in (None, {})}


def with_mount_inline(rider: Combatant, sheet: Entry, mount: Entry) -> dict[str, Json]:
    own = dict(mount)
    if own.get("name") == mount_name(rider.name, str(own["kind"])):
        del own["name"]
    shared: Entry = {word: own.pop(word) for word in ("at", "heading") if word in own}
    return {**{word: value for word, value in sheet.items() if word != "rides"}, **shared, "mount": own}


def _book(ruleset: Ruleset, book: Book) -> dict[str, Json]:
    """Its own entries as they were written, and any stock figure that an upgrade has changed since."""
    stock = read_book(Reader(Limits()), ruleset, {})
    own = own_entries(book.own)
    rules = {name: value for name, value in book.house_rules.items() if value != stock.house_rules.get(name, value)}
    tables: dict[str, Json] = {"house_rules": _plain(rules), "traits": dict(book.traits)}
    for shelf, entries in book.catalog.items():
        written: dict[str, Json] = {}
        tables[shelf] = written
        for name in dict.fromkeys([*(name for on, name in own if on == shelf and name), *entries]):
            entry = own.get((shelf, name))
            if isinstance(entry, Mapping):
                label = entry.get("label")
                typed = isinstance(label, str) and label != name and as_slug(label) == name
                kept = {word: value for word, value in entry.items() if not (typed and word == "label")}
                written[str(label) if typed else name] = _plain(kept)
            elif entries[name] != stock.catalog[shelf].get(name):
                written[name] = _plain(standalone(ruleset, book, shelf, name))
    return tables


def _record(record: object, kind: type[AttrsInstance]) -> dict[str, Json]:
    values = ((field, getattr(record, field.name)) for field in fields(kind))
    return {field.name: _plain(value) for field, value in values if field.default is NOTHING or value != field.default}


def _plain(value: object) -> Json:
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if has(kind := type(value)):
        return _record(value, kind)
    assert isinstance(value, bool | int | float | str | None)
    return int(value) if isinstance(value, float) and value.is_integer() else value
