"""Changes by hand, and what follows from them."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from attrs import evolve
from msgspec.structs import replace

from ..basics.text import mid_sentence
from ..basics.values import Illegal, Limits, Point
from ..scenario.doors import swung
from ..scenario.edits import edit_sheet, edit_sheets, remove_combatant
from ..scenario.naming import appearing, numbers_in_view, renamed, with_mounts_renamed
from ..scenario.party import joined
from ..scenario.printing import uncrowded
from ..scenario.reading.goals import refitted
from ..scenario.reading.templates import Saved
from ..scenario.rereading import Patch
from ..scenario.scenery import remapped
from ..scenario.tournament import begun_again, kept_true
from ..scenario.troop_edits import TroopEdit, edit_troop, mustered
from ..scenario.usage import unused_entries
from ..sight.knowledge import seen_by, with_unseen_names
from ..sight.looking import looked
from ..sight.viewers import Viewer
from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.encounter import Encounter, Progress
from ..state.events import Event, event
from ..state.goals import Goal
from ..state.subjects import possessive, subject
from ..tournament.bouts import Overruling, overruled
from ..turns.actions import Join
from ..turns.following import with_reins_reviewed
from ..turns.order import end_turn, next_turn, settled
from ..turns.tasks import with_tasks_reviewed
from ..turns.upkeep import turn_skipped
from ..turns.victory import judged
from .fog import charted, uncovered

Stage: TypeAlias = Literal["setup", "playing", "over"]


class Patches(NamedTuple):
    by_id: Mapping[str, Patch]


class OwnPatch(NamedTuple):
    """A player's, which is checked against only what they know, so that no refusal tells of more."""

    id: str
    patch: Patch
    viewer: Viewer


class Renaming(NamedTuple):
    id: str
    name: str


class Addition(NamedTuple):
    id: str
    saved: Saved
    keep: bool


class Removal(NamedTuple):
    ids: Sequence[str]


class Swing(NamedTuple):
    """[door]"""

    door: int
    open: bool
    by: Combatant | None  # None for the GM's own hand


class Remap(NamedTuple):
    scale: float
    field: Patch


class Uncovering(NamedTuple):
    """[explored]"""

    side: str | None
    points: Sequence[Point] | None
    cover: bool


class Skip(NamedTuple):
    """Of the turn of whoever is up."""


class Reset(NamedTuple):
    """Back to before the first turn, with everyone where a scenario may put them."""


Change: TypeAlias = (
    Patches
    | TroopEdit
    | OwnPatch
    | Renaming
    | Addition
    | Removal
    | Swing
    | Remap
    | Uncovering
    | Skip
    | Reset
    | Overruling
)


class Edited(NamedTuple):
    encounter: Encounter
    events: Sequence[Event] = ()
    newcomers: Sequence[Combatant] = ()  # without the mounts that they ride
    join: Join | None = None  # the same as an action, in which they roll for their places in the order


class Settled(NamedTuple):
    encounter: Encounter
    dropped: list[Goal]  # since what they name is gone
    events: list[Event]


def edit(encounter: Encounter, change: Change, stage: Stage, limits: Limits) -> Edited:
    """Raises `Illegal`. After the last of the changes that are made together, `settle` the result."""
    match change:
        case Patches():
            after = mustered(encounter, edit_sheets(encounter, change.by_id, limits), limits)
            return Edited(_numbered(encounter, with_mounts_renamed(encounter, after, limits.name), stage))
        case TroopEdit():
            return Edited(_numbered(encounter, edit_troop(encounter, change, limits), stage))
        case OwnPatch():
            return Edited(mustered(encounter, _patched_as_known(encounter, change, limits), limits))
        case Renaming():
            return Edited(renamed(encounter, {change.id: change.name}))
        case Addition():
            return _added(encounter, change, stage, limits)
        case Removal():
            return _removed(encounter, change.ids, stage)
        case Swing():
            return Edited(swung(encounter, change.door, change.open, change.by))
        case Remap():
            return Edited(remapped(encounter, change.scale, change.field, limits))
        case Uncovering():
            return Edited(uncovered(encounter, change.side, change.points, change.cover, limits))
        case Overruling():
            return _overruled(encounter, change, stage)
        case Skip():
            return _skipped(encounter, stage)
        case Reset():
            return Edited(_reset(encounter))


def settle(before: Encounter, after: Encounter, stage: Stage) -> Settled:
    """The goals follow what has changed, the fight is judged, and the turn moves on if no one able to act is up."""
    in_sight = looked(before, kept_true(before, after))
    if in_sight.field.foggy:  # [unseen] A door or a light can bring someone into view.
        in_sight = renamed(in_sight, _numbers(before, in_sight, stage))
    encounter, dropped = refitted(before, in_sight)
    events: list[Event] = []
    if stage == "playing":
        encounter = settled(encounter, events)
    else:
        encounter = with_reins_reviewed(with_tasks_reviewed(encounter, events), events)
        if encounter.progress.round:
            encounter = judged(encounter, events)
    return Settled(charted(looked(in_sight, encounter), before=before), dropped, events)


def _reset(encounter: Encounter) -> Encounter:
    """[explored] The ground stays known."""
    unbegun = encounter.at(Progress()).having_seen(evolve(encounter.sightings, exposed=()))
    return looked(encounter, uncrowded(begun_again(unbegun)))


def _numbered(before: Encounter, after: Encounter, stage: Stage) -> Encounter:
    return renamed(after, _numbers(before, looked(before, after), stage))


def _numbers(before: Encounter, in_sight: Encounter, stage: Stage) -> dict[str, str]:
    """[hidden] Whoever comes into view is numbered among those in view. Before the start, so is whoever stays there."""
    if stage == "setup" and appearing(in_sight, before):
        return numbers_in_view(in_sight, in_sight.combatants)
    return numbers_in_view(in_sight, appearing(before, in_sight))


def _added(before: Encounter, addition: Addition, stage: Stage, limits: Limits) -> Edited:
    after = mustered(before, joined(before, addition.id, addition.saved, addition.keep, limits), limits)
    after = _numbered(before, after, stage)
    troops = tuple(troop for id, troop in after.troops.items() if id not in before.troops)
    newcomers = [after[troop.id] for troop in troops] or [
        one for id, one in after.combatants.items() if id not in before.combatants and not one.rider
    ]
    events = [event("add", f"{subject(after, one.id, 'joins')} the fight.", [one]) for one in newcomers]
    if not after.order or newcomers[0].id not in after.order:
        return Edited(after, events, newcomers)
    sheets = tuple(one for id, one in after.combatants.items() if one is not before.combatants.get(id))
    join = Join(sheets, after.order, None if after.book is before.book else after.book, troops)
    return Edited(after, events, newcomers, join)


def _removed(encounter: Encounter, ids: Sequence[str], stage: Stage) -> Edited:
    """To remove a troop is to remove its members, and the mounts that they ride."""
    events: list[Event] = []
    going: dict[str, None] = {}
    for id in dict.fromkeys(ids):
        events.append(event("remove", f"The GM removes {mid_sentence(encounter[id].name)}.", [encounter[id]]))
        sheets = encounter.acting(id)
        mounts = [one.rides for one in sheets if id in encounter.troops and one.rides and not one.behind]
        going |= dict.fromkeys([*(one.id for one in sheets), *mounts])
    actor = encounter.progress.actor
    up = [one.id for one in encounter.acting(actor)] if actor else []
    # Whoever is up goes last, so that the turn passes to someone who stays.
    for id in sorted(going, key=lambda id: id in up):
        if actor and id in up and len(encounter.acting(actor)) == 1:
            encounter = next_turn(encounter, events if stage == "playing" else [], leaving=actor)
        encounter = remove_combatant(encounter, id)
    return Edited(encounter, events)


def _overruled(encounter: Encounter, ruling: Overruling, stage: Stage) -> Edited:
    if stage != "playing":
        raise Illegal("A bout can be overruled only while the tournament is in play.", "overruling")
    events: list[Event] = []
    return Edited(overruled(encounter, ruling, events), events)


def _skipped(encounter: Encounter, stage: Stage) -> Edited:
    if stage != "playing" or encounter.progress.actor is None:
        raise Illegal("It is no one's turn.")
    actor = encounter[encounter.progress.actor]
    events = [event("skip", f"The GM skips {possessive(encounter, actor.id)} turn.", [actor])]
    after = encounter
    for one in encounter.acting(actor.id):
        after = turn_skipped(after, after[one.id])
    return Edited(end_turn(after, encounter, events, actor.id), events)


def _patched_as_known(whole: Encounter, own: OwnPatch, limits: Limits) -> Encounter:
    known = seen_by(whole, own.viewer)
    known = replace(known, book=_book_in_use(known))
    edited = with_mounts_renamed(known, edit_sheet(known, own.id, own.patch, limits), limits.name)
    after = whole.with_(*(with_unseen_names(whole, known, one) for one in edited.combatants.values()))
    if whole.order is None:
        return after
    joining = [id for id in edited.order or () if id not in whole.order]  # a mount that now takes turns
    return replace(after, order=(*whole.order, *joining)) if joining else after


def _book_in_use(known: Encounter) -> Book:
    """[hidden] Without those of the scenario's own entries that nothing in view uses."""
    stock = known.ruleset.almanac.catalog
    unused = unused_entries(known)
    catalog = {
        shelf: {name: one for name, one in entries.items() if (shelf, name) not in unused or name in stock[shelf]}
        for shelf, entries in known.book.catalog.items()
    }
    return evolve(known.book, catalog=catalog)
