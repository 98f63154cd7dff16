"""Those who go from one fight to another: the party, and the sheets of a library."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from ..engine.turns import in_order
from ..model.catalog import Entry
from ..model.combatant import UNARMED, Combatant
from ..model.encounter import Encounter, Ruleset
from ..model.text import as_id, as_slug, listed
from ..model.values import Illegal, Json, Limits, Scalar
from .edits import add_combatant, edit_sheet, remove_combatant
from .loading import as_newcomers
from .placing import away_from_everyone, spread
from .printing import printed_sheet, with_mount_inline
from .reading.mistakes import Mistakes
from .reading.sheets import sheet_of
from .reading.templates import Saved, library_name, shorthand
from .reading.validation import Reader
from .usage import entries_for, entries_in_use, entries_named, with_entries

_OF_ONE_FIGHT = ("ready", "withdrawn", "unaware")
_NOT_SAVED = ("at", "heading", "player", "hidden")


class Journey(NamedTuple):
    """Where a party comes from."""

    ended: Encounter
    prepared: Encounter  # the same fight, before its start
    fresh: Mapping[str, Combatant]  # for those who came to it unrested, their sheets as a rest would have left them


class Arrival(NamedTuple):
    encounter: Encounter
    party: list[str]
    fresh: dict[str, Combatant]
    notes: list[str]  # each choice that was made for the GM


def _off_the_field(ruleset: Ruleset, one: Combatant, fresh: Combatant | None = None) -> Combatant:
    """On its feet with its weapons gathered; and, given its `fresh` sheet, rested. No rest raises the dead."""
    specs, weapons = ruleset.almanac.sheet, [*one.weapons, *(dropped.weapon for dropped in one.dropped)]
    one = one.lacking(*_OF_ONE_FIGHT).noting(
        **{
            name: usual
            for name in one.extra
            if specs[name].internal and isinstance(usual := specs[name].default, Scalar)
        }
    )
    if fresh and "dead" not in one.conditions:
        weapons = [*fresh.weapons, *(Counter(weapons) - Counter(fresh.weapons)).elements()]
        lasting = tuple(effect for effect in one.modifiers if not (effect.rounds or effect.turns))
        one = evolve(one, damage=dict.fromkeys(one.damage, 0), conditions=(), modifiers=lasting, in_hand=None)
    one = evolve(one.afoot() if one.behind else one, altitude=0, passenger=None, used=())
    one = evolve(one, weapons=tuple(weapons), dropped=(), in_hand=one.in_hand or next(iter(weapons), None))
    one = ruleset.riderless(one) if one.is_mount else one
    return ruleset.between_fights(one if one.out else one.lacking("prone"), fresh)


def saved(encounter: Encounter, id: str) -> Saved:
    """A sheet in good health and with no place or player, with its mount."""
    ruleset, book, one = encounter.ruleset, evolve(encounter.book, own={}), encounter[id]
    pair = encounter.pair(one) if one.rides and "mount" in shorthand(ruleset) else (one,)

    def sheet(member: Combatant) -> dict[str, Json]:
        well = _off_the_field(ruleset, member.lacking("dead"), member).afoot()
        words = printed_sheet(ruleset, book, well, None if member is one else one)
        return {word: value for word, value in words.items() if word not in _NOT_SAVED}

    rider, *mount = map(sheet, pair)
    whole = with_mount_inline(one, rider, *mount) if mount else rider
    return Saved({"name": one.name, **whole}, entries_for(encounter, pair))


def joined(encounter: Encounter, id: str, arriving: Saved, keep: bool, limits: Limits) -> Encounter:
    """`add_combatant` for a sheet that brings entries of its own, or is `like` someone on the field."""
    like = next((value for word, value in arriving.sheet.items() if as_slug(word) == "like"), None)
    models = {}
    if isinstance(like, str) and as_id(like) in encounter.combatants:
        models[library_name(like)] = saved(encounter, as_id(like))
    if arriving.catalog:
        encounter, _ = _stocked(encounter, arriving.catalog, keep, limits)
    return add_combatant(encounter, id, arriving.sheet, limits, models)


def _stocked(encounter: Encounter, catalog: Entry, keep: bool, limits: Limits) -> tuple[Encounter, list[str]]:
    """`keep` says that where two entries have one name, this encounter's holds."""
    reader = Reader(limits)
    book, differing = with_entries(reader, encounter.ruleset, encounter.book, catalog, entries_in_use(encounter))
    reader.finish()
    if differing and not keep:
        details = {"differing": [f"{shelf}.{name}" for shelf, name in differing]}
        raise Illegal(f"This fight has other figures for {entries_named(differing)}.", details=details)
    added = {name: usual for name, usual in book.traits.items() if name not in encounter.book.traits}
    widened = (evolve(one, traits={**added, **one.traits}) for one in encounter.combatants.values() if added)
    notes = [f"This fight's figures hold for {entries_named(differing)}."] if differing else []
    return evolve(encounter, book=book).with_(*widened), notes


def brought(journey: Journey, to: Encounter, rest: bool, keep: bool, limits: Limits) -> Arrival:
    """Everyone with a player, and their mounts. One whose id is already there takes over that place."""
    ended, ruleset = journey.ended, to.ruleset
    ids = {id for one in ended.combatants.values() if one.player for id in (one.id, not one.behind and one.rides) if id}
    if not ids:
        raise Illegal("There is no party to bring: no one in that fight has a player.")
    party, fresh = {}, {}
    for one in (one for one in ended.combatants.values() if one.id in ids):
        began = journey.prepared.combatants.get(one.id, one)
        whole = _off_the_field(ruleset, began, journey.fresh.get(one.id, began))
        fresh[one.id] = evolve(
            whole, weapons=tuple(name for name in whole.weapons if name in ended.book.catalog["weapons"])
        )
        party[one.id] = _off_the_field(ruleset, one, fresh[one.id] if rest else None)
    saddles = _saddles(journey, party)
    stand_ins = {id: to[id] for id in party if id in to.combatants}
    spare = [mount for id, one in stand_ins.items() if id in saddles and (mount := to.mount_of(one))]
    spare = [mount for mount in spare if mount.id not in party]
    field = to
    for one in (*stand_ins.values(), *spare):
        field = remove_combatant(field, one.id)
    field, notes = _stocked(field, entries_for(ended, [*party.values(), *fresh.values()]), keep, limits)
    field = _placed(field, party, saddles, stand_ins, limits)
    for id in party:
        seat = ended[id].behind or journey.prepared.combatants.get(id, ended[id]).behind
        if seat in party and id not in saddles and not party[id].out:
            with suppress(Mistakes):  # whoever may not ride pillion here walks
                field = edit_sheet(field, id, {"behind": seat}, limits)
    if to.order is not None:
        order = dict.fromkeys((*to.order, *party))
        field = evolve(field, order=tuple(id for id in order if id in field.combatants and in_order(field[id])))
    notes += _choices(ended, field, party, stand_ins, spare)
    return Arrival(field, list(party), {} if rest else fresh, notes)


def _saddles(journey: Journey, party: Mapping[str, Combatant]) -> dict[str, str]:
    """Each rider's mount. Whoever was thrown is back up, if both can stand."""
    riders: dict[str, str] = {}
    for fight in (journey.ended, journey.prepared):
        for one in fight.combatants.values():
            pair = [party[id] for id in (one.id, one.rides) if id and id in party and not party[id].out]
            if (
                one.rides
                and not one.behind
                and [member.is_mount for member in pair] == [False, True]
                and one.id not in riders.values()
            ):
                riders.setdefault(one.rides, one.id)
    return {rider: mount for mount, rider in riders.items()}


def _placed(
    field: Encounter,
    party: Mapping[str, Combatant],
    saddles: Mapping[str, str],
    stand_ins: Mapping[str, Combatant],
    limits: Limits,
) -> Encounter:
    """Those with no stand-in gather around one who has, or their own side, or the emptiest edge of the field."""
    sides, riders = {one.side for one in party.values()}, {mount: rider for rider, mount in saddles.items()}
    friends = [*stand_ins.values(), *(one for one in field.combatants.values() if one.side in sides)]
    gathering, reader = friends[0].at if friends else away_from_everyone(field), Reader(limits, party.values())
    bodies = {id: stand_ins.get(riders.get(id, id)) or stand_ins.get(id) for id in party if id not in saddles}
    for id, stand_in in sorted(bodies.items(), key=lambda item: item[1] is None):
        at, heading = (stand_in.at, stand_in.heading) if stand_in else (gathering, 0)
        body = evolve(party[id], rides=None, rider=None, hidden=bool(stand_in and stand_in.hidden)).placed(at, heading)
        body = spread(reader, field.with_(body), [id])[id]
        reader.finish()
        for one in (body, *([party[riders[id]]] if id in riders else ())):
            seat: Entry = {"rides": None} if one is body else {"rides": id, "at": None}
            words = {**sheet_of(one), "in_hand": one.in_hand or UNARMED, "hidden": body.hidden, **seat}
            field = add_combatant(field, one.id, words, limits)
        if not stand_in:
            field = as_newcomers(field, {one.id: {} for one in field.pair(field[id])})
    return field


def _choices(
    ended: Encounter,
    field: Encounter,
    party: Mapping[str, Combatant],
    stand_ins: Mapping[str, Combatant],
    spare: Collection[Combatant],
) -> list[str]:
    used = entries_in_use(field, field.combatants.keys() - party.keys())
    own = entries_for(ended, party.values())
    changed = [
        (shelf, name)
        for shelf, name in sorted(used, key=str)
        if name
        and name in ended.book.catalog[shelf]
        and name not in Reader(Limits()).table("", own.get(shelf))
        and field.book.catalog[shelf][name] != ended.book.catalog[shelf][name]
    ]
    turned = [party[id].name for id, one in stand_ins.items() if one.side != party[id].side and not one.is_mount]
    dead = [one.name for one in party.values() if "dead" in one.conditions]
    extras = [one.name for id, one in field.combatants.items() if one.player and id not in party and not one.rider]
    notes = {
        f"This fight's figures hold for {entries_named(changed)}.": changed,
        f"Removed with the stand-in who rode it: {listed([one.name for one in spare])}.": spare,
        f"Still on their own side, not their stand-in's: {listed(turned)}.": turned,
        f"Already there with a player, and not of the party: {listed(extras)}.": extras,
        f"Still dead: {listed(dead)}.": dead,
    }
    return [note for note, so in notes.items() if so]
