"""[notice, noise] Creeping up on an enemy who suspects nothing."""

import math
from collections.abc import Iterator

from ..candidate import MOVE, Candidate
from ..outlook import Outlook
from ..quarries import quarries
from .shots import shots_from


def creeps(view: Outlook) -> Iterator[Candidate]:
    stealth = view.stealth
    if stealth is None:
        return
    mark = stealth.mark
    reason = f"Creeps up on {mark.one.name}"
    is_walled_off = view.encounter.walled(view.actor, mark.one)
    targets = [(foe, foe.ours["shot"]) for foe in view.foes if "shot" in foe.ours] if view.shoots else []
    for quarry in quarries(view)[:1]:
        for way in stealth.quiet_ways:
            meters = way.length if is_walled_off else abs(mark.distance - math.dist(way.at, mark.one.at))
            yield Candidate(MOVE, way, {"ground_crept": meters / view.me.most * quarry.worth * view.urgency}, reason)
            yield from shots_from(view, targets, way, reason)
