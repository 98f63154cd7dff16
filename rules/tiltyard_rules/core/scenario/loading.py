"""From a scenario's tables to an encounter, or to a list of all its mistakes."""

from collections.abc import Callable, Mapping

from attrs import asdict, evolve, frozen
from msgspec.structs import replace

from ..basics.text import ID, as_id, shown
from ..basics.values import Json, Limits
from ..ruleset import Ruleset
from ..sight.looking import looked
from ..state.almanac import SHELVES
from ..state.catalog import Book
from ..state.combatant import NOWHERE, Combatant
from ..state.encounter import Encounter, Progress
from ..turns.following import with_reins_reviewed
from ..turns.tasks import with_tasks_reviewed
from .checks import (
    check_place,
    check_sheet,
    check_task,
    with_conditions_shown,
    with_order,
)
from .horses import check_rein
from .naming import numbered_afresh
from .newcomers import as_newcomers, turned_by
from .placing import spread
from .reading.areas import check_areas
from .reading.books import read_book
from .reading.fields import read_field
from .reading.goals import with_goals
from .reading.sheets import Seat, read_sheet
from .reading.templates import Cast, Library, Saved, expanded, with_groups_listed
from .reading.troops import Muster, with_shared_words
from .reading.validation import Reader, within
from .seating import seat_everyone
from .tournament import check_in_the_open, with_tournament
from .troops import read_new_troops, with_new_troops
from .usage import entries_in_use, entries_named, with_entries

EDITION = 2  # the version of the scenario format
_MOST_MISTAKES = 10_000
_A_DAY = 86_400  # seconds
BOOK_WORDS = ("house_rules", "traits", *SHELVES)
TABLE_WORDS = (
    "edition",
    "name",
    "dice",
    "prompt_seconds",
    "autopilot_seconds",
    "players_edit",
    "field",
    "order",
    "goals",
    "tournament",
    *BOOK_WORDS,
)


@frozen
class Settings:
    """How the table plays, which is no business of the rules."""

    name: str
    dice: str = "server"
    prompt_seconds: float = 60
    players_edit: bool = False
    autopilot_seconds: float = 2


def read_scenario(
    raw: Json,
    rulesets: Mapping[str, Ruleset],
    limits: Limits | None = None,
    name: str = "Encounter",
    libraries: Callable[[Ruleset], Library] = lambda _: {},
) -> tuple[Settings, Encounter]:
    """Raises `Mistakes`. `name` stands in where the scenario gives none."""
    reader = Reader(limits or Limits())
    scenario = reader.table("", raw, ("ruleset", "combatants", "troops", *TABLE_WORDS))
    settings = read_settings(reader, scenario, name)
    field = read_field(reader, scenario.get("field"))
    chosen = None
    if "ruleset" in scenario:
        chosen = reader.choice("ruleset", scenario["ruleset"], rulesets, "ruleset")
    else:
        reader.fault("ruleset", f"is missing; choose from {', '.join(rulesets)}")
    if chosen is None:
        reader.finish()
    ruleset = rulesets[chosen or ""]
    book = read_book(reader, ruleset, scenario)
    if objections := list(ruleset.book_objections(book)):
        for place, objection in objections:
            reader.fault(place, objection)
        book = evolve(book, house_rules=read_book(reader, ruleset, {}).house_rules)
    check_areas(reader, book, field)
    check_in_the_open(reader, field, scenario.get("tournament"))
    sheets, names = _by_id(reader, "combatants", scenario.get("combatants"))
    cast = expanded(reader, ruleset, sheets, names, libraries(ruleset))
    encounter = _with_borrowed(reader, Encounter(ruleset, book, field, {}, None, Progress()), cast)
    musters = read_new_troops(reader, encounter, _troop_tables(reader, scenario.get("troops"), cast))
    cast = cast._replace(sheets=with_shared_words(cast.sheets, musters))
    encounter = _with_combatants(reader, encounter, cast, names, musters, in_the_lists="tournament" in scenario)
    _check_borrowed(reader, book, encounter, cast)
    encounter = with_order(reader, encounter, with_groups_listed(scenario.get("order"), cast.groups))
    encounter = with_goals(reader, encounter, scenario.get("goals"))
    encounter = with_tournament(reader, encounter, scenario.get("tournament"), cast.groups)
    reader.finish()
    encounter = with_reins_reviewed(with_tasks_reviewed(encounter, []), [])
    encounter = looked(encounter, encounter)
    return settings, numbered_afresh(encounter) if encounter.field.foggy else encounter


def read_settings(reader: Reader, scenario: Mapping[str, Json], name: str) -> Settings:
    _check_edition(reader, scenario.get("edition", EDITION))
    usual = Settings(name)
    words = {**asdict(usual), **scenario}
    return Settings(
        name=reader.text("name", words["name"]),
        dice=reader.choice("dice", words["dice"], ("server", "table"), "value") or usual.dice,
        prompt_seconds=reader.number("prompt_seconds", words["prompt_seconds"], 0, _A_DAY),
        players_edit=reader.flag("players_edit", words["players_edit"]),
        autopilot_seconds=reader.number("autopilot_seconds", words["autopilot_seconds"], 0, 60),
    )


def _check_edition(reader: Reader, written: Json) -> None:
    if written == 1 and not isinstance(written, bool):
        text = "1 is no longer played. Remove this line; for simpler riding, the changelog gives house rules"
        reader.fault("edition", text)
    elif written != EDITION:
        reader.fault("edition", f"must be {EDITION} or left out, not {shown(written)}")


def _by_id(reader: Reader, word: str, raw: Json) -> tuple[dict[str, Json], dict[str, str]]:
    """A table of combatants or of troops: those whose ids are sound, and each id as it was typed."""
    tables = reader.table(word, raw, fit=as_id)
    if not reader.fits(word, len(tables), reader.limits.combatants, word):
        reader.finish()
    typed = {as_id(key): key.strip() for key in raw} if isinstance(raw, Mapping) else {}
    sound = [id for id in tables if ID.fullmatch(reader.id(within(word, typed[id]), typed[id]))]
    return {id: tables[id] for id in sound}, typed


def _troop_tables(reader: Reader, raw: Json, cast: Cast) -> dict[str, tuple[str, Json]]:
    """By id: each one's id as it was typed, and its table."""
    tables, typed = _by_id(reader, "troops", raw)
    for id in tables.keys() & cast.troops.keys():
        reader.fault(f"troops.{id}", f"is also given inside combatants.{id}; keep one")
    return {id: (typed[id], table) for id, table in tables.items()} | cast.troops


def _borrowings(cast: Cast) -> list[tuple[str, Saved]]:
    """Each sheet of the library's that brings entries, once, with one of those who are like it."""
    once = {id(saved): (who, saved) for who, saved in cast.borrowed.items() if saved.catalog}
    return list(once.values())


def _with_borrowed(reader: Reader, encounter: Encounter, cast: Cast) -> Encounter:
    for _, saved in _borrowings(cast):
        book, _differing = with_entries(reader, encounter.ruleset, encounter.book, saved.catalog, in_use=())
        encounter = replace(encounter, book=book)
    return encounter


def _check_borrowed(reader: Reader, written: Book, encounter: Encounter, cast: Cast) -> None:
    """An entry from the library must not replace one that someone else has, nor be replaced."""
    ruleset = encounter.ruleset
    for who, saved in _borrowings(cast):
        _, differing = with_entries(reader, ruleset, encounter.book, saved.catalog, in_use=())
        if not differing:
            bringing = [id for id, other in cast.borrowed.items() if other.catalog == saved.catalog]
            _, differing = with_entries(reader, ruleset, written, saved.catalog, entries_in_use(encounter, bringing))
        if differing:
            text = f"the library's sheet has other figures for {entries_named(differing)} than this scenario"
            reader.fault(f"combatants.{who}.like", f"{text}; rename one of the two")


def _with_combatants(
    reader: Reader,
    encounter: Encounter,
    cast: Cast,
    names: Mapping[str, str],
    musters: Mapping[str, Muster],
    in_the_lists: bool,
) -> Encounter:
    combatants: dict[str, Combatant] = {}
    seats: dict[str, Seat] = {}
    for id, sheet in cast.sheets.items():
        name = names.get(id, id)[: reader.limits.name]
        read, seat = read_sheet(reader, encounter.ruleset, encounter.book, id, sheet, name)
        combatants[id] = with_conditions_shown(encounter, read)
        if seat:
            seats[id] = seat
        if len(reader.faulty) > _MOST_MISTAKES:
            reader.finish()
    encounter = encounter.with_only(combatants)
    unseated = seat_everyone(reader, encounter, combatants, seats)
    forming = {id for one in combatants.values() if one.troop and one.at == NOWHERE for id in one.body.seats}
    if in_the_lists:  # [lists] These too are given their places later.
        forming |= {one.id for one in combatants.values() if one.at == NOWHERE or one.rider}
    grouped = {one.id: one for ids in cast.groups.values() for id in ids for one in encounter.crew(combatants[id])}
    singles = replace(encounter, combatants={id: one for id, one in combatants.items() if id not in grouped})
    for combatant in combatants.values():
        check_sheet(reader, encounter, combatant)
        check_rein(reader, encounter, combatant)
        if combatant.id not in unseated:
            check_task(reader, encounter, combatant)
        if combatant.id not in unseated and combatant.id not in forming:
            check_place(reader, singles, combatant, alone=combatant.id not in grouped)
    if not reader.mistakes:
        encounter = spread(reader, encounter, [id for id in grouped if id not in forming])
    encounter = with_new_troops(reader, encounter, musters, turned_by(encounter, cast.sheets))
    return encounter if reader.mistakes else as_newcomers(encounter, cast.sheets)  # no one can look from nowhere
