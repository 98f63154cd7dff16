"""Attacks at arm's length: a charge where there is room for one, and a blow."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from ..candidate import Candidate
from ..foe import Foe
from ..outlook import Outlook
from .blows import blow_at
from .charges import charges_at


def melee(view: Outlook) -> Iterator[Candidate]:
    for foe in view.foes:
        yield from attacks_on(view, foe)


def attacks_on(view: Outlook, foe: Foe) -> Iterator[Candidate]:
    """To ride up and stop is weighed only once a charge has been, if the charge would do more."""
    blows = blow_at(view, foe)
    charges = list(charges_at(view, foe)) if view.actor.rides else []
    if charges and charges[0].real is not None and _is_better_charged(view, foe):
        yield replace(charges[0], real=chain(charges[0].real, blows))
        yield from charges[1:]
    else:
        yield from blows
        yield from charges


def _is_better_charged(view: Outlook, foe: Foe) -> bool:
    charge = foe.ours.get("charge")
    blow = foe.ours.get("blow")
    if charge is None or blow is None:
        return False
    return charge.worth >= blow.worth and foe.distance > view.encounter.book.riding.stretch
