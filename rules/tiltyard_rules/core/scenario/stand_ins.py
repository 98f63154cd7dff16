"""Whose place each of an arriving party takes, and under which id."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .reading.named import numbered_id


class Welcome(NamedTuple):
    """What is known of those with players who are already on the next field."""

    samples: Collection[str]  # the sample party of a ready-made fight
    guests: Collection[str]  # another party, which was brought before
    came_as: Mapping[str, str]  # if this party has been brought before, the id that each then got


class Casting(NamedTuple):
    stand_ins: dict[str, Combatant]  # by the id of whoever takes that place
    leaving: list[Combatant]  # those, the rest of the samples, and the mounts that are no longer needed
    ids: dict[str, str]  # each one's id on the new field


def cast(party: Mapping[str, Combatant], saddles: Mapping[str, str], to: Encounter, welcome: Welcome) -> Casting:
    """`saddles` gives each rider's mount."""
    twins = _twins(party, to, welcome, of_mounts=False)
    uncast = [one for one in party.values() if not one.is_mount and one.id not in twins]
    recast = dict(_for_samples(uncast, to, welcome, twins.values()))
    replaced = {there.id for there in (*twins.values(), *recast.values())}
    for id, mount in _twins(party, to, welcome, of_mounts=True).items():
        if mount.rider is None or mount.rider in replaced:
            twins[id] = mount
    stand_ins = twins | recast
    leaving = _leaving(stand_ins, saddles, to, welcome)
    return Casting(stand_ins, list(leaving.values()), _ids(party, twins, {*to.combatants, *to.troops} - leaving.keys()))


def _twins(party: Mapping[str, Combatant], to: Encounter, welcome: Welcome, of_mounts: bool) -> dict[str, Combatant]:
    """Who has each one's id there. A foe or a stray horse that happens to is no stand-in."""
    sides = {one.side for one in party.values()}
    twins = {}
    for one in party.values():
        there = to.combatants.get(welcome.came_as.get(one.id, one.id))
        if there is None or there.id in welcome.guests or not (one.is_mount == there.is_mount == of_mounts):
            continue
        if there.player or there.side in sides:
            twins[one.id] = there
    return twins


def _leaving(
    stand_ins: Mapping[str, Combatant], saddles: Mapping[str, str], to: Encounter, welcome: Welcome
) -> dict[str, Combatant]:
    mounted = [there for id, there in stand_ins.items() if id in saddles and not there.behind]
    spare_mounts = [to[there.rides] for there in mounted if there.rides]
    samples = [to[id] for id in welcome.samples]
    return {one.id: one for one in (*stand_ins.values(), *spare_mounts, *samples)}


def _for_samples(
    people: list[Combatant], to: Encounter, welcome: Welcome, taken: Collection[Combatant]
) -> Iterator[tuple[str, Combatant]]:
    """Those whom a goal names are replaced first, by someone who can fight, and by the same player if there is one."""
    runners = {goal.who for goal in to.goals}
    samples = [to[id] for id in welcome.samples if not to[id].is_mount and to[id] not in taken]
    waiting = list(people)
    for sample in sorted(samples, key=lambda one: runners.isdisjoint([one.id, one.rides or one.id])):
        if waiting:
            chosen = min(waiting, key=lambda one: (one.out, one.player != sample.player))
            waiting.remove(chosen)
            yield chosen.id, sample


def _ids(party: Collection[str], twins: Mapping[str, Combatant], staying: Collection[str]) -> dict[str, str]:
    ids = {id: there.id for id, there in twins.items()}
    for id in party:
        if id not in ids:
            taken = {*staying, *ids.values()}
            ids[id] = numbered_id(id, {*taken, *party}) if id in taken else id
    return ids
