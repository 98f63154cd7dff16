"""The GM's changes to who is on the field. They are read and checked just as a scenario is, and raise `Mistakes`."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.text import as_slug
from ..basics.values import Limits
from ..state.combatant import NOWHERE, Combatant
from ..state.encounter import Encounter
from ..state.subjects import subject
from ..turns.crowding import stepped_aside
from ..turns.initiative import in_order
from .checks import (
    check_clear,
    check_place,
    check_sheet,
    check_task,
    with_conditions_shown,
)
from .horses import check_rein
from .newcomers import as_newcomers, turned_by
from .placing import spread, stands, stepped_off
from .reading.sheets import Seat, read_sheet, seat_of
from .reading.templates import Library, expanded
from .reading.troops import with_shared_words
from .reading.validation import Reader
from .rereading import Patch, reread
from .seating import grounded, kept_seat, seated, unseated, with_crew_following
from .troops import read_new_troops, with_new_troops


def edit_sheet(before: Encounter, id: str, patch: Patch, limits: Limits) -> Encounter:
    old = before[id]
    reader = Reader(limits, before.pair(old))
    new, seat = reread(reader, before, before, old, patch)
    if old.aboard and not new.is_mount:
        rider = before[old.aboard[0]]
        why = "so it must stay a mount"
        reader.fault(f"combatants.{id}.kind", f"{rider.id} rides {id}, {why}", f"{rider.name} rides it, {why}")
    reader.finish()
    encounter = before
    if old.rides and seat != seat_of(old):
        encounter = unseated(encounter, id)
        new = new.alone().placed(encounter[id].at if new.at == old.at else new.at, new.heading)
    encounter = _put_on_the_field(reader, encounter, old, new, seat)
    now = encounter[id]
    if now.side != old.side:
        encounter = _parted(encounter, old, keeps="player" in map(as_slug, patch))
    if (new.at, new.kind, new.own_radius) != (old.at, old.kind, old.own_radius) or now.altitude != old.altitude:
        check_place(reader, encounter, encounter.mount_of(now) or now, alone=False)
        if (seat and seat.mount) == old.rides:
            check_clear(reader, encounter, now)
    reader.finish()
    return _clear_of_others(before, stepped_aside(encounter, old), old)


def _put_on_the_field(
    reader: Reader, encounter: Encounter, old: Combatant | None, new: Combatant, seat: Seat | None
) -> Encounter:
    if seat and (old is None or seat != seat_of(old) or new.is_mount):
        encounter = seated(reader, encounter, new, seat)
    else:
        encounter = with_crew_following(encounter, old, new)
    for one in encounter.crew(encounter[new.id]):
        encounter = kept_seat(encounter, one.id)
    for one in encounter.crew(encounter[new.id]):
        check_sheet(reader, encounter, one)
    if old is None or new.led_by != old.led_by:
        check_rein(reader, encounter, encounter[new.id])
    if old is None or new.task != old.task:
        check_task(reader, encounter, encounter[new.id])
    if encounter.order is not None and in_order(new) and new.id not in encounter.order:
        encounter = replace(encounter, order=(*encounter.order, new.id))
    return encounter


def _clear_of_others(before: Encounter, after: Encounter, edited: Combatant) -> Encounter:
    """[room] Whoever an edit has set down, stood up or brought into view on top of someone steps off."""

    def presence(one: Combatant) -> tuple[object, ...]:
        return one.at, one.altitude, one.rides, one.hidden, one.side, stands(one)

    for was in sorted(before.crew(edited), key=lambda one: one.is_mount):
        if was.id in after.combatants and presence(after[was.id]) != presence(was):
            after = stepped_off(after, was.id)
    return after


def _parted(encounter: Encounter, was: Combatant, keeps: bool) -> Encounter:
    """[hidden] After a change of sides, no mount is left to give its player a view of a side that is not theirs."""
    pair = encounter.pair(encounter[was.id])
    rider, *mount = sorted(pair, key=lambda one: one.is_mount)
    if mount and not (keeps and was.is_mount):
        encounter = encounter.with_(replace(mount[0], player=rider.player))
    stay = [one for one in encounter.combatants.values() if one.side == was.side and one.player == rider.player]
    if rider.is_mount or not all(one.is_mount for one in stay):
        return encounter
    return encounter.with_(*(replace(one, player=None) for one in stay))


def add_combatant(
    encounter: Encounter, id: str, sheet: Patch, limits: Limits, like: Library | None = None
) -> Encounter:
    """One sheet, which may stand for a group and its mounts."""
    reader = Reader(limits, encounter.combatants.values())
    name = id.strip()[: limits.name]
    id = reader.id("combatant", id)
    reader.finish()
    cast = expanded(reader, encounter.ruleset, {id: sheet}, {id: name}, like or {}, encounter.combatants.values())
    musters = read_new_troops(reader, encounter, cast.troops)
    sheets = with_shared_words(cast.sheets, musters)
    groups = cast.groups
    for taken in [id for id in (*sheets, *musters) if id in encounter]:
        plainly = f"{subject(encounter, taken, 'is')} already here"
        reader.fault("combatant", f"there is already a combatant {taken!r}", plainly)
    reader.finish()
    for id, words in sheets.items():
        read, seat = read_sheet(reader, encounter.ruleset, encounter.book, id, words, name)
        new = with_conditions_shown(encounter, read)
        encounter = _put_on_the_field(reader, encounter, None, new, seat)
        if not seat and not (musters and new.at == NOWHERE):
            check_place(reader, encounter, new, alone=False)
            if not groups:
                check_clear(reader, encounter, new)
        if seat or len(sheets) > 2:
            reader.finish()
    reader.finish()
    if musters:
        encounter = with_new_troops(reader, encounter, musters, turned_by(encounter, sheets))
    else:
        encounter = spread(reader, encounter, sheets if groups else ())
    reader.finish()
    return as_newcomers(encounter, sheets)


def edit_sheets(before: Encounter, patches: Mapping[str, Patch], limits: Limits) -> Encounter:
    """Several at once. Each finds the others where they are going, so that a group can move through its own places."""
    going = {id: at for id, patch in patches.items() if (at := Reader(limits).point("", patch.get("at")))}
    encounter = before
    for id, at in going.items():
        encounter = encounter.moved(encounter[id], at)
    for id, patch in patches.items():
        spend(200 + len(encounter.combatants))
        if id in going:
            encounter = encounter.moved(encounter[id], before[id].at)
        encounter = edit_sheet(encounter, id, patch, limits)
    return encounter


def remove_combatant(encounter: Encounter, id: str) -> Encounter:
    """[saddle-link] Removing a mount leaves its rider standing there. Move the turn on first, if it is this one's."""
    for passenger in encounter[id].passengers:
        encounter = stepped_off(unseated(encounter, passenger), passenger)
    if encounter[id].rides:
        encounter = unseated(encounter, id)
    elif rider := encounter[id].rider:
        encounter = grounded(encounter, id)
        encounter = encounter.with_(encounter[rider].alone())

    def without(ids: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return ids and tuple(other for other in ids if other != id)

    combatants = {other: one for other, one in encounter.combatants.items() if other != id}
    progress = replace(encounter.progress, acted=without(encounter.progress.acted))
    return replace(
        encounter, combatants=combatants, order=without(encounter.order), progress=progress
    ).without_empty_troops()
