"""A rider's way out of a melee that it would lose, to come again at a better moment."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...geometry.plane import ahead, bearing
from ..candidate import MOVE, Candidate
from ..outlook import Outlook
from .refuges import farther, is_threatened

_HOPED = 0.6  # of a turn's ride, straight away from the nearest enemy


def breaking_away(view: Outlook) -> Iterator[Candidate]:
    """An archer gives ground as it shoots."""
    actor = view.actor
    if not (actor.rides and view.me.most) or actor.behind or view.shoots or view.is_out_of_patience:
        return
    if is_threatened(view) and any(foe.ours for foe in view.foes):
        end = ahead(actor.at, bearing(view.foes[0].at, actor.at), _HOPED * view.me.most)
        yield Candidate(MOVE, view.ways.guess(end), {"ground_given": view.urgency}, real=_rides(view))


def _rides(view: Outlook) -> Iterator[Candidate]:
    for refuge in farther(view):
        sketch = Candidate(MOVE, refuge.guess, {"ground_given": view.urgency}, "Breaks away")
        yield replace(sketch, real=refuge.taken(sketch))
