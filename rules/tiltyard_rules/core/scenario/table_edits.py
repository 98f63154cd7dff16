"""The GM's changes to a live encounter's settings, field, book, order and goals. They raise `Mistakes`."""

from attrs import asdict
from msgspec.structs import replace

from ..basics.text import as_slug
from ..basics.values import Illegal, Json, Limits
from ..state.catalog import Entry
from ..state.encounter import Encounter
from .checks import check_place, check_sheet, with_order
from .loading import BOOK_WORDS, TABLE_WORDS, Settings, read_settings
from .placing import fitted
from .reading.areas import check_areas, check_shrinking
from .reading.books import read_book
from .reading.fields import read_field
from .reading.goals import with_goals
from .reading.templates import merged
from .reading.validation import Reader
from .rereading import Patch, reread
from .seating import kept_seat
from .tournament import check_in_the_open, tournament_words, with_tournament
from .usage import check_discards


def edit_table(settings: Settings, before: Encounter, patch: Patch, limits: Limits) -> tuple[Settings, Encounter]:
    reader = Reader(limits, before.combatants.values())
    reader.table("", patch, TABLE_WORDS)
    reader.finish()
    changed = {as_slug(key) for key in patch}
    was: dict[str, Json] = {**asdict(settings), **before.book.own}
    if "field" in changed:
        was["field"] = asdict(before.field)
    if before.tournament:
        was["tournament"] = tournament_words(before.tournament)
    words = reader.table("", merged(was, patch))
    settings = read_settings(reader, words, settings.name)
    encounter = _with_field(reader, before, words) if "field" in changed else before
    if changed.intersection(BOOK_WORDS):
        encounter = _with_book(reader, before, encounter, words)
    if changed & {"field", "grounds"}:
        check_areas(reader, encounter.book, encounter.field, set(before.field.areas))
    if "order" in changed:
        encounter = _with_order(reader, encounter, words.get("order"))
    if "goals" in changed:
        encounter = with_goals(reader, encounter, words.get("goals"))
    if "tournament" in changed:
        check_in_the_open(reader, encounter.field, words.get("tournament"))
        encounter = with_tournament(reader, encounter, words.get("tournament"))
    if "field" in changed or _has_grown(before, encounter):
        _check_places(reader, encounter)
    reader.finish()
    return settings, _with_room_for_all(before, encounter)


def _with_field(reader: Reader, encounter: Encounter, words: Entry) -> Encounter:
    field = read_field(reader, words.get("field"))
    if not reader.mistakes:
        check_shrinking(reader, encounter.field, field)
    return replace(encounter, field=field)


def _with_book(reader: Reader, before: Encounter, encounter: Encounter, words: Entry) -> Encounter:
    """Every sheet is read again under it."""
    check_discards(reader, before, encounter.field, words)
    reader.finish()
    book = read_book(reader, encounter.ruleset, words, encounter.book)
    for place, objection in encounter.ruleset.book_objections(book):
        reader.fault(place, objection)
    reader.finish()
    encounter = replace(encounter, book=book)
    sheets = [reread(reader, before, encounter, one, {}).combatant for one in before.combatants.values()]
    reader.finish()
    encounter = encounter.with_(*sheets).linked()
    for combatant in encounter.combatants.values():
        check_sheet(reader, encounter, combatant)
    for id in encounter.combatants:
        encounter = kept_seat(encounter, id)
    return encounter


def _with_order(reader: Reader, encounter: Encounter, order: Json) -> Encounter:
    if order is None and encounter.progress.round:
        reader.fault("order", "cannot be left to the dice once the fight has begun")
    return with_order(reader, encounter, order)


def _check_places(reader: Reader, encounter: Encounter) -> None:
    if not reader.mistakes:
        for combatant in encounter.combatants.values():
            check_place(reader, encounter, combatant, alone=False)


def _has_grown(before: Encounter, encounter: Encounter) -> bool:
    return any(encounter.radius(one) > before.radius(before[id]) for id, one in encounter.combatants.items())


def _with_room_for_all(before: Encounter, encounter: Encounter) -> Encounter:
    """[room] After a footprint has grown."""
    if not _has_grown(before, encounter):
        return encounter
    roomier = fitted(encounter)
    if roomier is None:
        raise Illegal("The field has no room for everyone at that size.", "footprint")
    return roomier
