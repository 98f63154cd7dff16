"""[stopping] Pulling up: beside an enemy who is too near for a charge, or to meet one who is coming."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..candidate import WAIT, Candidate, Features
from ..outlook import Outlook
from .guards import on_guard


def reining_in(view: Outlook) -> Iterator[Candidate]:
    if not (view.foes and view.ways.has_momentum) or view.shoots or view.ways.flies:
        return
    foe = view.foes[0]
    blow = foe.ours.get("blow")
    gains: Features = {}
    if blow and foe.distance < view.encounter.book.riding.stretch:
        gains["blow_lined_up"] = view.urgency * view.keenness * foe.prize * blow.worth
        yield Candidate(WAIT, view.ways.waiting, gains, f"Reins in, to fight {foe.one.name}")
    if not gains and view.actor.pace != "gallop":  # `guards` offers that halt already
        return
    if sketch := on_guard(view, view.ways.waiting, gains):
        yield replace(sketch, real=_on_guard(view, gains))


def _on_guard(view: Outlook, gains: Features) -> Iterator[Candidate]:
    if view.ways.stay and (stance := on_guard(view, view.ways.stay, gains, "Reins in, on guard")):
        yield stance
