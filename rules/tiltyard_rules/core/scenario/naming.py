"""Names that follow from other names: a mount's from its rider's, and a number from the namesakes in view."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import count

from msgspec.structs import replace

from ..state.combatant import Combatant
from ..state.encounter import Encounter

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,3})", re.DOTALL)


def renamed(encounter: Encounter, names: Mapping[str, str]) -> Encounter:
    """With these names, by id."""
    return with_mounts_renamed(encounter, encounter.with_(*(replace(encounter[id], name=names[id]) for id in names)))


def with_mounts_renamed(before: Encounter, after: Encounter, longest: int = 100) -> Encounter:
    """A mount that is named after its rider, as "Kay's horse" is, follows the rider's new name."""
    old_names = {id: one.name for id, one in before.combatants.items()}
    owners = [
        one for one in after.combatants.values() if not one.is_mount and old_names.get(one.id, one.name) != one.name
    ]
    following = []
    for owner in owners:
        owned = re.compile(f"{re.escape(old_names[owner.id])}(['’]s .+)", re.DOTALL)
        for mount in after.combatants.values():
            is_theirs = mount.is_mount and mount.side == owner.side and mount.rider in (None, owner.id)
            if is_theirs and mount.name == old_names.get(mount.id) and (found := owned.fullmatch(mount.name)):
                following.append(replace(mount, name=f"{owner.name}{found[1]}"[:longest]))
    return after.with_(*following)


def _known_to_players(encounter: Encounter) -> set[str]:
    """[hidden, unseen] The ids of those who are in view. In fog: whom a side with a player sees or remembers."""
    unhidden = {id for id, one in encounter.combatants.items() if not one.hidden}
    if not encounter.field.foggy:
        return unhidden
    sightings = encounter.sightings
    sides = {one.side for one in encounter.combatants.values() if one.player and one.side}
    known = {id for id, one in encounter.combatants.items() if one.side in sides}
    for side in sides:
        known.update(sightings.in_view.get(side, ()), sightings.last_seen.get(side, ()))
    return known & unhidden


def appearing(before: Encounter, after: Encounter) -> list[str]:
    """Those who were hidden, unseen or absent, and are now in view."""
    if after.combatants is before.combatants and after.sightings is before.sightings:
        return []
    if not (before.field.foggy or after.field.foggy):
        earlier = before.combatants
        return [
            id for id, one in after.combatants.items() if (id not in earlier or earlier[id].hidden) and not one.hidden
        ]
    new = _known_to_players(after) - _known_to_players(before)
    return [id for id in after.combatants if id in new] if new else []


def numbered_afresh(encounter: Encounter) -> Encounter:
    """With all who are in view numbered among themselves."""
    return renamed(encounter, numbers_in_view(encounter, encounter.combatants))


def numbers_in_view(encounter: Encounter, ids: Collection[str]) -> dict[str, str]:
    """[hidden, unseen] New names, by id, so that the numbers of these do not count namesakes who are not in view.

    Each takes the lowest number that no one in view has, and the one who had that takes the other in exchange.
    """
    if not ids:
        return {}
    known = _known_to_players(encounter)
    families: defaultdict[str, list[Combatant]] = defaultdict(list)
    for one in encounter.combatants.values():
        if not one.player:
            families[_parts(one.name)[0]].append(one)
    names: dict[str, str] = {}
    for stem, family in families.items():
        if unknown := [one for one in family if one.id not in known]:
            names |= _renumbered(stem, [one for one in family if one.id in known], unknown, ids)
    return {id: name for id, name in names.items() if name != encounter[id].name}


def _renumbered(stem: str, in_view: list[Combatant], unknown: list[Combatant], ids: Collection[str]) -> dict[str, str]:
    moving = [one for one in in_view if one.id in ids and one.name != stem]
    taken = {_number(one) for one in in_view if one not in moving}
    free = (number for number in count(1) if number not in taken)
    numbers = {one.id: next(free) for one in sorted(moving, key=_number)}
    names = {id: f"{stem} {number}" if len(in_view) > 1 else stem for id, number in numbers.items()}
    given_up = sorted({_number(one) for one in moving} - set(numbers.values()))
    displaced = [one for one in unknown if _number(one) in numbers.values()]
    return names | {one.id: f"{stem} {number}" for one, number in zip(displaced, given_up, strict=False)}


def unnumbered(name: str) -> str:
    return _parts(name)[0]


def _parts(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)


def _number(one: Combatant) -> int:
    return _parts(one.name)[1]
