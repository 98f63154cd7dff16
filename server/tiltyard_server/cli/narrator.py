"""A fight as the terminal tells it. A troop's turn is folded, and so is a run of quiet turns."""

from collections import Counter
from collections.abc import Sequence

from tiltyard_protocol import Event
from tiltyard_rules.core import counted

from .terminal import say

_STYLES = {
    "roll": "dim",
    "round": "bold underline",
    "attack": "bold",
    "wound": "red",
    "down": "yellow",
    "unhorsed": "bold yellow",
    "out": "bold red",
    "troop": "bold",
    "nerve": "bold yellow",
    "reveal": "bold magenta",
    "victory": "bold green",
}
_MARGINS = {"round": 0, "victory": 0, "phase": 0, "troop": 2, "roll": 6, "move": 2, "attack": 2, "reveal": 2}
_USUAL_MARGIN = 4
_COUNTED = {
    "attack": ("attack", "attacks"),
    "hit": ("hit", "hits"),
    "wound": ("wound", "wounds"),
    "down": ("down", "down"),
    "unhorsed": ("unhorsed", "unhorsed"),
    "out": ("out", "out"),
    "withdraw": ("gone from the fight", "gone from the fight"),
}


class Narrator:
    """What it folds is told when something else happens, or at `finish`."""

    def __init__(self, *, in_full: bool) -> None:
        self._in_full = in_full
        self._parts: list[Event] = []  # of a troop's turn
        self._nerves: list[Event] = []  # which were tried in that turn
        self._quiet: list[Event] = []
        self._decided_at: int | None = None

    def hear(self, event: Event) -> None:
        if event.kind == "victory":
            self._decided_at = event.seq
        if event.kind == "round" and event.seq == self._decided_at:  # which no one will play
            return
        if self._in_full:
            _tell(event)
        elif event.quiet or (self._quiet and event.kind == "round"):
            self._tell_the_troops_turn()
            self._quiet.append(event)
        elif event.part_of:
            self._tell_the_quiet_turns()
            self._parts.append(event)
        elif event.kind == "nerve" and self._parts:
            self._nerves.append(event)
        else:
            self.finish()
            _tell(event)

    def finish(self) -> None:
        self._tell_the_troops_turn()
        self._tell_the_quiet_turns()

    def _tell_the_troops_turn(self) -> None:
        if toll := _toll(self._parts):
            say(f"{' ' * _USUAL_MARGIN}{toll}.")
        for event in self._nerves:
            _tell(event)
        self._parts = []
        self._nerves = []

    def _tell_the_quiet_turns(self) -> None:
        turns = {event.seq for event in self._quiet if event.quiet}
        if len(turns) > 1:
            say(f"  {len(turns)} quiet turns go by.", "dim")
            told = [event for event in self._quiet if event.kind == "round"][-1:]
        else:
            told = [event for event in self._quiet if not event.part_of]
        for event in told:
            _tell(event)
        self._quiet = []


def _toll(parts: Sequence[Event]) -> str:
    kinds = Counter(event.kind for event in parts)
    return ", ".join(counted(kinds[kind], *nouns) for kind, nouns in _COUNTED.items() if kinds[kind])


def _tell(event: Event) -> None:
    if event.kind in ("round", "victory"):
        say()
    say(" " * _MARGINS.get(event.kind, _USUAL_MARGIN) + event.text, _STYLES.get(event.kind))
