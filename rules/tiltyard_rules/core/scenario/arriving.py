"""The party's arrival on its next field."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve
from msgspec.structs import replace

from ..basics.text import listed
from ..basics.values import Illegal, Limits
from ..state.catalog import Entry
from ..state.combatant import UNARMED, Combatant
from ..state.encounter import Encounter
from ..turns.initiative import in_order
from .edits import add_combatant, edit_sheet, remove_combatant
from .newcomers import as_newcomers
from .party import off_the_field, stocked
from .placing import away_from_everyone, spread
from .reading.mistakes import Mistakes
from .reading.sheets import sheet_of
from .reading.validation import Reader
from .stand_ins import Casting, Welcome, cast
from .tournament import with_party_entered
from .troop_edits import with_troops_brought
from .usage import entries_for, entries_in_use, entries_named


class Journey(NamedTuple):
    """Where a party comes from."""

    ended: Encounter
    prepared: Encounter  # the same fight, before its start
    fresh: Mapping[str, Combatant]  # each one's sheet from before the rules spent anything


class Arrived(NamedTuple):
    encounter: Encounter
    ids: dict[str, str]  # each one's id in the last fight, and in this one
    replaced: list[Combatant]  # those who were there, and have made way
    fresh: dict[str, Combatant]
    notes: list[str]  # each choice that was made for the GM


def players_characters(encounter: Encounter) -> list[Combatant]:
    """Everyone with a player, and the mounts that they ride."""
    played = [one for one in encounter.combatants.values() if one.player]
    ids = {one.id for one in played} | {one.rides for one in played if not one.behind}
    return [one for one in encounter.combatants.values() if one.id in ids]


def brought(journey: Journey, to: Encounter, welcome: Welcome, rest: bool, keep: bool, limits: Limits) -> Arrived:
    party, fresh = _packed(journey, rest)
    saddles = _saddles(journey, party)
    casting = cast(party, saddles, to, welcome)
    ids = casting.ids
    field = to
    for one in casting.leaving:
        field = remove_combatant(field, one.id)
    field, notes = stocked(field, entries_for(journey.ended, [*party.values(), *fresh.values()]), keep, limits)
    sides = _sides(party, saddles, casting, welcome)
    newcomers = {ids[id]: _renumbered(to, replace(one, side=sides[id]), ids) for id, one in party.items()}
    stand_ins = {ids[id]: one for id, one in casting.stand_ins.items()}
    field = _placed(field, newcomers, {ids[rider]: ids[mount] for rider, mount in saddles.items()}, stand_ins, limits)
    for id, mount in _pillions(journey, party, saddles).items():
        with suppress(Mistakes):  # whoever may not ride pillion here walks
            field = edit_sheet(field, ids[id], {"behind": ids[mount]}, limits)
    field = _in_their_places(to, field, stand_ins, newcomers)
    field = with_troops_brought(journey.ended, field, ids, limits)
    field, watching = with_party_entered(to, field, stand_ins, list(newcomers))
    notes += watching + _figures_kept(journey.ended, field, party, newcomers) + _choices(field, party, casting, welcome)
    owed = {} if rest else {ids[id]: _as(ids[id], one) for id, one in fresh.items()}
    return Arrived(field, ids, casting.leaving, owed, notes)


def _packed(journey: Journey, rest: bool) -> tuple[dict[str, Combatant], dict[str, Combatant]]:
    """Each one as it sets out, and as a rest would leave it. Autopilot only stood in for an absent player."""
    ended = journey.ended
    party = {}
    fresh = {}
    for one in sorted(players_characters(ended), key=lambda one: bool(one.troop)):  # the heroes choose places first
        unspent = journey.fresh.get(one.id, one)
        whole = off_the_field(ended.ruleset, unspent.lacking("dead"), unspent)
        weapons = tuple(name for name in whole.weapons if name in ended.book.catalog["weapons"])
        fresh[one.id] = replace(whole, weapons=weapons)
        party[one.id] = off_the_field(ended.ruleset, replace(one, autopilot=False), fresh[one.id] if rest else None)
    if not party:
        raise Illegal("There is no party to bring: no one in that fight has a player.")
    return party, fresh


def _saddles(journey: Journey, party: Mapping[str, Combatant]) -> dict[str, str]:
    """Each rider's mount. Whoever was thrown is back up, if both can stand."""
    able = {id: one for id, one in party.items() if not one.out}
    saddles: dict[str, str] = {}
    for one in (*journey.ended.combatants.values(), *journey.prepared.combatants.values()):
        rider = able.get(one.id)
        mount = able.get(one.rides or "")
        if not rider or not mount or one.behind or rider.is_mount or not mount.is_mount:
            continue
        if rider.id not in saddles and mount.id not in saddles.values():
            saddles[rider.id] = mount.id
    return saddles


def _pillions(journey: Journey, party: Mapping[str, Combatant], saddles: Mapping[str, str]) -> dict[str, str]:
    """The mount that each passenger sat on, at the end or else at the start."""
    pillions = {}
    for id, one in party.items():
        ended = journey.ended[id]
        mount = ended.behind or journey.prepared.combatants.get(id, ended).behind
        if mount and mount in party and id not in saddles and not one.out:
            pillions[id] = mount
    return pillions


def _sides(
    party: Mapping[str, Combatant], saddles: Mapping[str, str], casting: Casting, welcome: Welcome
) -> dict[str, str | None]:
    """Whoever replaces a sample takes that one's side, where its allies and goals are. Their friends go with them."""
    taken = {id: there.side for id, there in casting.stand_ins.items() if there.id in welcome.samples}
    friends: dict[str | None, str | None] = {}
    for id, side in taken.items():
        friends.setdefault(party[id].side, side)
    sides = {id: taken.get(id) or friends.get(one.side, one.side) for id, one in party.items()}
    return sides | {mount: sides[rider] for rider, mount in saddles.items()}


def _renumbered(to: Encounter, one: Combatant, ids: Mapping[str, str]) -> Combatant:
    """Under its new id. Where its sheet names someone, that is one of the party or no one."""
    naming = to.ruleset.almanac.naming_words
    named = {name: ids.get(str(one.extra[name])) for name in naming if one.extra.get(name)}
    return _as(ids[one.id], one).noting(**named)


def _as(id: str, one: Combatant) -> Combatant:
    return one.but(id=id).alone()


def _placed(
    field: Encounter,
    party: Mapping[str, Combatant],
    saddles: Mapping[str, str],
    stand_ins: Mapping[str, Combatant],
    limits: Limits,
) -> Encounter:
    """Those with no stand-in gather around one who has, or their own side, or the emptiest edge of the field."""
    sides = {one.side for one in party.values()}
    riders = {mount: rider for rider, mount in saddles.items()}
    friends = [*stand_ins.values(), *(one for one in field.combatants.values() if one.side in sides)]
    gathering = friends[0].at if friends else away_from_everyone(field)
    reader = Reader(limits, party.values())
    bodies = {id: stand_ins.get(riders.get(id, id)) or stand_ins.get(id) for id in party if id not in saddles}
    for id, stand_in in sorted(bodies.items(), key=lambda item: item[1] is None):
        at, heading = (stand_in.at, stand_in.heading) if stand_in else (gathering, 0)
        body = replace(party[id], hidden=bool(stand_in and stand_in.hidden)).placed(at, heading)
        body = spread(reader, field.with_(body), [id])[id]
        reader.finish()
        field = _with_sheet(field, body, {"rides": None}, limits)
        if id in riders:
            field = _with_sheet(field, party[riders[id]], {"rides": id, "at": None, "hidden": body.hidden}, limits)
        if not stand_in:
            field = as_newcomers(field, {one.id: {} for one in field.pair(field[id])})
    return field


def _with_sheet(field: Encounter, one: Combatant, words: Entry, limits: Limits) -> Encounter:
    """It is read and checked as any newcomer's is, with these words laid over it."""
    return add_combatant(field, one.id, {**sheet_of(one), "in_hand": one.in_hand or UNARMED, **words}, limits)


def _in_their_places(
    before: Encounter, field: Encounter, stand_ins: Mapping[str, Combatant], party: Collection[str]
) -> Encounter:
    """In the order and in the goals, each takes over from its stand-in."""
    heirs = {there.id: id for id, there in stand_ins.items()}
    for id, there in stand_ins.items():
        if there.rides and not there.behind and there.rides not in field.combatants:
            heirs.setdefault(there.rides, field[id].rides or id)
    goals = tuple(evolve(goal, who=heirs.get(goal.who or "", goal.who)) for goal in before.goals)
    if before.order is None:
        return replace(field, goals=goals)
    ids = dict.fromkeys([*(heirs.get(id, id) for id in before.order), *party])
    return replace(field, goals=goals, order=tuple(id for id in ids if id in field and in_order(field[id])))


def _figures_kept(
    ended: Encounter, field: Encounter, party: Mapping[str, Combatant], newcomers: Collection[str]
) -> list[str]:
    """Of the stock entries that the party uses, those that this fight has changed."""
    used = entries_in_use(field, field.combatants.keys() - set(newcomers))
    own = entries_for(ended, party.values())
    changed = [
        (shelf, name)
        for shelf, name in sorted(used, key=str)
        if name
        and name in ended.book.catalog[shelf]
        and name not in Reader(Limits()).table("", own.get(shelf))
        and field.book.catalog[shelf][name] != ended.book.catalog[shelf][name]
    ]
    return [f"This fight's figures hold for {entries_named(changed)}."] if changed else []


def _choices(field: Encounter, party: Mapping[str, Combatant], casting: Casting, welcome: Welcome) -> list[str]:
    notes = _who_left(casting, welcome) | _who_stood_in(field, casting, welcome)
    others = [one for id, one in field.combatants.items() if id not in casting.ids.values()]
    notes["Already there with a player, and not of the party"] = [
        one.name for one in others if one.player and not one.rider
    ]
    notes["Still dead"] = [one.name for one in party.values() if one.dead]
    return [f"{note}: {listed(names)}." for note, names in notes.items() if names]


def _who_left(casting: Casting, welcome: Welcome) -> dict[str, list[str]]:
    samples = [one for one in casting.leaving if one.id in welcome.samples]
    spare = [one for one in casting.leaving if one not in samples and one not in casting.stand_ins.values()]
    return {
        "The party takes the side and the places of the sample party": [
            one.name for one in samples if not one.is_mount
        ],
        "Removed with the stand-in who rode it": [one.name for one in spare],
    }


def _who_stood_in(field: Encounter, casting: Casting, welcome: Welcome) -> dict[str, list[str]]:
    pairs = [
        (field[casting.ids[id]], there)
        for id, there in casting.stand_ins.items()
        if not there.is_mount and there.id not in welcome.samples
    ]
    return {
        "In a stand-in's place": [
            f"{one.name} for {there.name}" for one, there in pairs if there.name not in (one.name, there.id)
        ],
        "Still on their own side, not their stand-in's": [one.name for one, there in pairs if one.side != there.side],
    }
