"""[rally] Calling on a friendly troop to take heart."""

import math
from collections.abc import Iterator

from ...geometry.plane import ahead, bearing
from ...state.encounter import Encounter
from ..candidate import Candidate, Deed
from ..nearby import nearest
from ..nerves import Nerves
from ..outlook import Outlook
from ..ways import Ways

_WELL_WITHIN = 0.8  # the share of a cry's range from which it means to call


def rallies(view: Outlook) -> Iterator[Candidate]:
    if view.encounter.troops and not view.actor.is_mount:
        yield from rallying(view.encounter, view.nerves, view.ways, view.me.step)


def rallying(known: Encounter, nerves: Nerves, ways: Ways, step: float) -> Iterator[Candidate]:
    """Each troop of the side but the actor's own, if a `step` brings it within call."""
    actor = ways.actor
    wavering = [one for one in known.combatants.values() if (one.shaken or one.routed) and one.takes_turns]
    friends = [one for one in wavering if one.side == actor.side and one.troop != actor.troop]
    within = _WELL_WITHIN * known.book.troops.rally_range
    for troop in dict.fromkeys(filter(None, (one.troop for one in friends))):
        [member] = nearest(actor, [one for one in friends if one.troop == troop], 1)
        short = math.dist(actor.at, member.at) - within
        worth = nerves.rally(troop) if short <= step else 0
        if not worth:
            continue
        place = ahead(member.at, bearing(member.at, actor.at), within)
        way = ways.stay if short <= 0 else ways.toward(place, step)
        if way:
            yield Candidate(Deed("rally", troop), way, {"troop_rallied": worth}, f"Rallies {known.troops[troop].name}")
