"""A sheet between fights: rested or not, saved to a library, and joining another fight with what it needs."""

from collections import Counter

from attrs import evolve
from msgspec.structs import replace

from ..basics.text import as_id, as_slug
from ..basics.values import Illegal, Json, Limits, Scalar
from ..ruleset import Ruleset
from ..state.catalog import Entry
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.troop import Troop
from .edits import add_combatant
from .naming import unnumbered
from .printing import printed_sheet, with_mount_inline
from .reading.sheets import almanac_fields, with_almanac_fields
from .reading.templates import Saved, library_name
from .reading.validation import Reader
from .usage import entries_for, entries_in_use, entries_named, with_entries

_OF_ONE_FIGHT = ("ready", "withdrawn", "unaware", "spooked", "tethered", "shaken", "routed")
_NOT_SAVED = ("at", "heading", "player", "hidden")


def off_the_field(ruleset: Ruleset, one: Combatant, fresh: Combatant | None = None) -> Combatant:
    """On its feet with its weapons gathered; and, given its `fresh` sheet, rested. No rest raises the dead."""
    weapons = [*one.weapons, *(dropped.weapon for dropped in one.dropped)]
    internal = {name: spec.default for name, spec in ruleset.almanac.sheet.items() if spec.internal}
    usual = {
        name: value for name in almanac_fields(one) if name in internal and isinstance(value := internal[name], Scalar)
    }
    one = one.alone().lacking(*_OF_ONE_FIGHT).but(watch="alert", roused=None, troop=None, task=None, yielded=False)
    one = with_almanac_fields(one, usual)
    if one.is_mount:  # [wind] A rest gives all of it back.
        one = one.noting(led_by=None, wind=None if fresh else one.wind)
    if fresh and not one.dead:
        weapons = [*fresh.weapons, *(Counter(weapons) - Counter(fresh.weapons)).elements()]
        lasting = tuple(effect for effect in one.modifiers if not (effect.rounds or effect.turns))
        one = one.but(damage=dict.fromkeys(one.damage, 0), conditions=(), modifiers=lasting, in_hand=None)
        one = one.but(shots=fresh.shots)
    one = one.but(used=(), weapons=tuple(weapons), dropped=(), in_hand=one.in_hand or next(iter(weapons), None))
    return ruleset.between_fights(one if one.out else one.lacking("prone"), fresh)


def overruled(fresh: Combatant, before: Combatant, after: Combatant) -> Combatant:
    """`fresh`, a sheet from before the rules spent anything, once an edit has turned `before` into `after`.

    What the edit took away is gone for good. What it gave first makes up for what was spent.
    """
    taken = _owned(before) - _owned(after)
    weapons = (_owned(fresh) - taken) | _owned(after)
    numbers = {
        name: max(after.number(name), fresh.number(name) - max(0, before.number(name) - after.number(name)))
        for name, value in after.extra.items()
        if type(value) is int and value != before.extra.get(name)
    }
    shots = _shots_overruled(fresh.shots, before.shots, after.shots)
    return replace(fresh, weapons=tuple(weapons.elements()), dropped=(), in_hand=None, shots=shots).noting(**numbers)


def _shots_overruled(fresh: int | None, before: int | None, after: int | None) -> int | None:
    if fresh is None or before is None or after is None:
        return after
    return max(after, fresh - max(0, before - after))


def _owned(one: Combatant) -> Counter[str]:
    return Counter([*one.weapons, *(dropped.weapon for dropped in one.dropped)])


def saved(encounter: Encounter, id: str) -> Saved:
    """A sheet in good health and with no place or player, with its mount. Or a troop, as one such sheet."""
    if id in encounter.troops:
        return _saved_troop(encounter, encounter.troops[id])
    ruleset = encounter.ruleset
    book = evolve(encounter.book, own={})
    one = encounter[id]
    pair = encounter.pair(one) if one.rides else (one,)

    def sheet(member: Combatant) -> dict[str, Json]:
        well = off_the_field(ruleset, member.lacking("dead"), member)
        well = replace(well, autopilot=False) if member.player else well
        words = printed_sheet(ruleset, book, well, None if member is one else one)
        return {word: value for word, value in words.items() if word not in _NOT_SAVED}

    rider, *mount = map(sheet, pair)
    whole = with_mount_inline(one, rider, *mount) if mount else rider
    return Saved({"name": one.name, **whole}, entries_for(encounter, pair))


def _saved_troop(encounter: Encounter, troop: Troop) -> Saved:
    """[troop] Its commonest sheet, with a table inside that has the leader and any others who differ from it."""
    members = encounter.members(troop.id)
    sheets = {one.id: saved(encounter, one.id).sheet for one in members}
    leader = sheets.pop(troop.leader) if troop.leader and len(sheets) > 1 else None
    alike = [{**sheet, "name": unnumbered(str(sheet["name"]))} for sheet in sheets.values()]
    commonest = max(alike, key=alike.count)
    table: dict[str, Json] = {
        "name": troop.name,
        "count": len(members),
        "formation": troop.formation,
        "ranks": troop.ranks,
        "leader": leader,
        "others": [sheet for sheet, plain in zip(sheets.values(), alike, strict=True) if plain != commonest],
    }
    sheet = {**commonest, "troop": {word: value for word, value in table.items() if value}}
    return Saved(sheet, entries_for(encounter, [each for one in members for each in encounter.pair(one)]))


def joined(encounter: Encounter, id: str, arriving: Saved, keep: bool, limits: Limits) -> Encounter:
    """`add_combatant` for a sheet that brings entries of its own, or is `like` someone on the field."""
    like = next((value for word, value in arriving.sheet.items() if as_slug(word) == "like"), None)
    models = {}
    if isinstance(like, str) and as_id(like) in encounter:
        models[library_name(like)] = saved(encounter, as_id(like))
    if arriving.catalog:
        encounter, _ = stocked(encounter, arriving.catalog, keep, limits)
    return add_combatant(encounter, id, arriving.sheet, limits, models)


def stocked(encounter: Encounter, catalog: Entry, keep: bool, limits: Limits) -> tuple[Encounter, list[str]]:
    """`keep` says that where two entries have one name, this encounter's holds."""
    reader = Reader(limits)
    book, differing = with_entries(reader, encounter.ruleset, encounter.book, catalog, entries_in_use(encounter))
    reader.finish()
    if differing and not keep:
        details = {"differing": [f"{shelf}.{name}" for shelf, name in differing]}
        raise Illegal(f"This fight has other figures for {entries_named(differing)}.", details=details)
    added = {name: usual for name, usual in book.traits.items() if name not in encounter.book.traits}
    widened = (replace(one, traits={**added, **one.traits}) for one in encounter.combatants.values() if added)
    notes = [f"This fight's figures hold for {entries_named(differing)}."] if differing else []
    return replace(encounter, book=book).with_(*widened), notes
