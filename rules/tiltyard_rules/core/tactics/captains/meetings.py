"""[intercept, meeting] About what comes of it when some go at others who have their weapons set."""

from typing import NamedTuple

from ..matchups import Blow, held
from ..profiles import Profile

MOST_ON_ONE = 3  # who can get at one enemy
_IN_A_RING = 0.6  # the share of its weapons that a ring has toward any one place
_OUTREACHING = 2  # longer weapons that are met by each who comes


class Onset(NamedTuple):
    by: Profile
    blow: Blow
    heads: float
    at_a_gallop: bool


class Meeting(NamedTuple):
    harm: float = 0  # that the held attacks do
    gets_through: float = 1  # the share of those who come that still strike


def meeting(holder: Profile, holders: float, in_a_ring: bool, onset: Onset) -> Meeting:
    if holder.guard is None:
        return Meeting()
    answer = held(holder, onset.by, holder.guard, onset.at_a_gallop)
    lead = holder.guard.reach - onset.blow.arm.reach
    met = min(holders, onset.heads * (_OUTREACHING if lead > 0 else 1))
    if in_a_ring:
        met *= _IN_A_RING
    if lead < 0:  # only those who are left standing strike back
        return Meeting(met * (1 - onset.blow.stops) * answer.worth)
    return Meeting(min(onset.heads, met * answer.worth), (1 - answer.stops) ** (met / onset.heads))
