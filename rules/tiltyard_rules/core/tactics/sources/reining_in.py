"""[stopping] Pulling up beside an enemy who is too near for a charge, to strike it on the next turn."""

from collections.abc import Iterator

from ..candidate import WAIT, Candidate
from ..outlook import Outlook


def reining_in(view: Outlook) -> Iterator[Candidate]:
    if not (view.foes and view.ways.has_momentum) or view.shoots or view.ways.flies:
        return
    foe = view.foes[0]
    blow = foe.ours.get("blow")
    if blow and foe.distance < view.encounter.book.riding.stretch:
        worth = view.urgency * view.keenness * foe.prize * blow.worth
        yield Candidate(WAIT, view.ways.waiting, {"blow_lined_up": worth}, f"Reins in, to fight {foe.one.name}")
