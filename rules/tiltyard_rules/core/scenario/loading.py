"""From a scenario's tables to an encounter, or to a list of all its mistakes."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import evolve, frozen

from ..basics.text import ID, as_id, as_slug, shown
from ..basics.values import Json, Limits
from ..geometry.index import BoxTree
from ..geometry.plane import heading_toward
from ..ruleset import Ruleset
from ..sight.knowledge import Sight
from ..sight.looking import looked
from ..sight.viewers import Viewer
from ..state.almanac import SHELVES
from ..state.body import Body
from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.encounter import Encounter, Progress
from ..state.sightings import NO_SIGHTINGS
from ..turns.following import with_reins_reviewed
from ..turns.tasks import with_tasks_reviewed
from .checks import (
    check_place,
    check_saddle,
    check_sheet,
    check_task,
    with_order,
    with_surrender_shown,
    with_wounds_shown,
)
from .horses import check_rein, with_wind_shown
from .naming import numbered_afresh
from .placing import spread
from .reading.books import read_book
from .reading.fields import check_areas, read_field
from .reading.goals import with_goals
from .reading.sheets import NOWHERE, Seat, read_sheet
from .reading.templates import Cast, Library, expanded, with_groups_listed
from .reading.troops import Muster, with_shared_words
from .reading.validation import Reader, within
from .tournament import check_in_the_open, with_tournament
from .troops import read_new_troops, with_new_troops
from .usage import entries_in_use, entries_named, with_entries

EDITION = 2  # the version of the scenario format
_MOST_MISTAKES = 10_000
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
    cast, names = _cast(reader, ruleset, scenario.get("combatants"), libraries(ruleset))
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
    return Settings(
        reader.text("name", scenario.get("name", name)),
        reader.choice("dice", scenario.get("dice", usual.dice), ("server", "table"), "value") or usual.dice,
        reader.number("prompt_seconds", scenario.get("prompt_seconds", usual.prompt_seconds), 0, 86_400),
        reader.flag("players_edit", scenario.get("players_edit", usual.players_edit)),
        reader.number("autopilot_seconds", scenario.get("autopilot_seconds", usual.autopilot_seconds), 0, 60),
    )


def _check_edition(reader: Reader, written: Json) -> None:
    if written == 1 and not isinstance(written, bool):
        text = "1 is no longer played. Remove this line; for simpler riding, the changelog gives house rules"
        reader.fault("edition", text)
    elif written != EDITION:
        reader.fault("edition", f"must be {EDITION} or left out, not {shown(written)}")


def _cast(reader: Reader, ruleset: Ruleset, raw: Json, library: Library) -> tuple[Cast, dict[str, str]]:
    """A sheet for each combatant, and the ids as they were typed."""
    sheets = reader.table("combatants", raw, fit=as_id)
    if not reader.fits("combatants", len(sheets), reader.limits.combatants, "combatants"):
        reader.finish()
    names = {as_id(key): key.strip() for key in raw} if isinstance(raw, Mapping) else {}
    sheets = {
        id: one for id, one in sheets.items() if ID.fullmatch(reader.id(within("combatants", names[id]), names[id]))
    }
    return expanded(reader, ruleset, sheets, names, library), names


def _troop_tables(reader: Reader, raw: Json, cast: Cast) -> dict[str, tuple[str, Json]]:
    """By id: each one's id as it was typed, and its table."""
    tables = reader.table("troops", raw, fit=as_id)
    if not reader.fits("troops", len(tables), reader.limits.combatants, "troops"):
        reader.finish()
    typed = {as_id(key): key.strip() for key in raw} if isinstance(raw, Mapping) else {}
    for id in tables.keys() & cast.troops.keys():
        reader.fault(f"troops.{id}", f"is also given inside combatants.{id}; keep one")
    sound = [id for id in tables if ID.fullmatch(reader.id(within("troops", typed[id]), typed[id]))]
    return {id: (typed[id], tables[id]) for id in sound} | cast.troops


def _with_borrowed(reader: Reader, encounter: Encounter, cast: Cast) -> Encounter:
    for saved in {id(one): one for one in cast.borrowed.values() if one.catalog}.values():
        encounter = evolve(
            encounter, book=with_entries(reader, encounter.ruleset, encounter.book, saved.catalog, ())[0]
        )
    return encounter


def _check_borrowed(reader: Reader, written: Book, encounter: Encounter, cast: Cast) -> None:
    """An entry from the library must not replace one that someone else has, nor be replaced."""
    for who, saved in {id(one): (who, one) for who, one in cast.borrowed.items() if one.catalog}.values():
        bringing = [id for id, other in cast.borrowed.items() if other.catalog == saved.catalog]
        for book, in_use in (encounter.book, set()), (written, entries_in_use(encounter, bringing)):
            if differing := with_entries(reader, encounter.ruleset, book, saved.catalog, in_use)[1]:
                text = f"the library's sheet has other figures for {entries_named(differing)} than this scenario"
                reader.fault(f"combatants.{who}.like", f"{text}; rename one of the two")
                break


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
        combatants[id] = with_wounds_shown(encounter, with_surrender_shown(with_wind_shown(read)))
        if seat:
            seats[id] = seat
        if len(reader.faulty) > _MOST_MISTAKES:
            reader.finish()
    encounter = encounter.with_only(combatants)
    unseated = _seat_everyone(reader, encounter, combatants, seats)
    forming = {id for one in combatants.values() if one.troop and one.at == NOWHERE for id in one.body.seats}
    if in_the_lists:  # [lists] These too are given their places later.
        forming |= {one.id for one in combatants.values() if one.at == NOWHERE or one.rider}
    grouped = {one.id: one for ids in cast.groups.values() for id in ids for one in encounter.crew(combatants[id])}
    singles = evolve(encounter, combatants={id: one for id, one in combatants.items() if id not in grouped})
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


def turned_by(encounter: Encounter, sheets: Mapping[str, Json]) -> set[str]:
    """Those to whom these sheets give a heading, be it by a rider's or a mount's."""
    turned = [encounter[id] for id, sheet in sheets.items() if not _gives_no_heading(sheet)]
    return {id for one in turned for id in one.body.seats}


def _seat_everyone(
    reader: Reader, encounter: Encounter, combatants: dict[str, Combatant], seats: Mapping[str, Seat]
) -> set[str]:
    """In the encounter's own `combatants`, riders before passengers. Returns those who cannot sit where they say."""
    unseated = set()
    for id in sorted(seats, key=lambda id: seats[id].behind):
        rider = combatants[id]
        if mount := check_saddle(reader, encounter, rider, seats[id]):
            combatants |= {one.id: one for one in _aboard(reader, rider, encounter.crew(mount), seats[id].behind)}
        else:
            combatants[id] = rider.raised(0)
            unseated.add(id)
    return unseated


def _aboard(reader: Reader, rider: Combatant, crew: Sequence[Combatant], behind: bool) -> Iterator[Combatant]:
    """A rider and its mount share a body, a side and their hiding; either sheet may give them."""
    mount = crew[0]
    _check_agreement(reader, rider, mount)
    body = Body(
        seats=(*mount.body.seats, rider.id),
        at=rider.at if mount.at == NOWHERE else mount.at,
        heading=mount.heading or rider.heading,
        altitude=mount.altitude or rider.altitude,
        pace=mount.pace,
        footprint=mount.body.footprint,
        driverless=behind and not mount.rider,
    )
    for one in (rider, *crew):
        one = one.but(body=body, side=rider.side or mount.side, hidden=rider.hidden or mount.hidden)
        if one.is_mount and not mount.rider:
            one = one.but(player=one.player or rider.player)
        yield one.having("withdrawn") if rider.withdrawn or mount.withdrawn else one


def _check_agreement(reader: Reader, rider: Combatant, mount: Combatant) -> None:
    place = f"combatants.{rider.id}"
    if NOWHERE not in (rider.at, mount.at) and rider.at != mount.at:
        text = f"{rider.id} rides {mount.id}, which stands elsewhere; leave one `at` out"
        reader.fault(f"{place}.at", text, f"rides {mount.name}, which stands elsewhere")
    if rider.side and mount.side and rider.side != mount.side:
        why = "which is on another side"
        reader.fault(f"{place}.side", f"{rider.id} rides {mount.id}, {why}", f"rides {mount.name}, {why}")


def as_newcomers(encounter: Encounter, sheets: Mapping[str, Json]) -> Encounter:
    """[facing] Of these, whoever has no `heading`, and no rider or mount with one, faces the nearest enemy in sight."""
    encounter = encounter.with_(*(encounter.ruleset.starts_as(encounter.book, encounter[id]) for id in sheets))
    unturned = {id for id, sheet in sheets.items() if _gives_no_heading(sheet) and not encounter[id].troop}
    carriers = [encounter[id] for id in sheets if not encounter[id].rides]
    if unturned and encounter.field.foggy:  # [unseen] A heading would point to those who are not seen.
        blind = encounter.having_seen(NO_SIGHTINGS)
        sight = Sight(looked(blind, blind.with_(*(one.but(watch="alert") for one in carriers if one.watch == "idle"))))
    else:
        sight = Sight(encounter)
    viewers = {Viewer.of(one): one for one in carriers}
    foes = {viewer: _foes(sight.seen_by(viewer), one) for viewer, one in viewers.items()}
    turned = [
        one.placed(one.at, heading_toward(one.at, enemy.at))
        for one in carriers
        if unturned.issuperset(one.body.seats) and (enemy := foes[Viewer.of(one)].nearest(one.at))
    ]
    return encounter.with_(*turned).linked()


def _foes(known: Encounter, of: Combatant) -> BoxTree[Combatant]:
    everyone = [known[id] for id in sorted(known.combatants)]
    return BoxTree([(one, (*one.at, *one.at)) for one in everyone if of.opposes(one) and one.takes_turns])


def _gives_no_heading(sheet: Json) -> bool:
    if not isinstance(sheet, Mapping):
        return False
    return all(as_slug(word) != "heading" or value is None for word, value in sheet.items())
