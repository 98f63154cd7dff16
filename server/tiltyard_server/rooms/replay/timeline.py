"""Which records of a log still stand, and where its rounds and turns begin. It skims them, and builds no state."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

import orjson

from tiltyard_protocol.values import Object

from ...game.state import GM, Told
from ...store.parts import sheets_in
from ...store.records import Record, read_events

TAKING_BACK = ("undo", "canceled")


class Entry(NamedTuple):
    """How the fight stood after one record."""

    seq: int
    round: int = 0
    begun: bool = False
    waiting: bool = False  # for the GM to open the field
    up: str | None = None  # the seat whose turn it was
    step_began: int = 0  # the seq that an undo would have gone back to
    charges: Sequence[Told] = ()  # the record's events that are part of a charge


class Timeline:
    def __init__(self) -> None:
        self.latest = Entry(-1)
        self._standing: list[Entry] = []
        self._seated_at: dict[str, int] = {}  # a log of release 1.0 does not note this itself
        self._player_of: dict[str, str] = {}
        self._actor: str | None = None

    def follow(self, records: Iterable[Record]) -> None:
        """Take in the next records of the log."""
        for record in records:
            events = read_events(record.events)
            if any(event["kind"] in TAKING_BACK for _, event in events):
                self._go_back_to(self.latest.step_began)
            charges = tuple(told for told in events if "charge" in told[1])
            self.latest = self._after(record)._replace(charges=charges)
            self._standing.append(self.latest)

    def shown_to(self, seat: str, seated_at: int) -> list[Entry]:
        """The records of the fight proper that no one has undone, and that this seat was there to see."""
        first = max(seated_at, self._seated_at.get(seat, 0))
        fought = (entry for entry in self._standing if entry.begun and entry.seq >= first)
        return [entry for entry in fought if seat == GM or not entry.waiting]

    def _go_back_to(self, seq: int) -> None:
        while self._standing and self._standing[-1].seq > seq:
            self._standing.pop()

    def _after(self, record: Record) -> Entry:
        change = orjson.loads(record.change)
        entry = self.latest._replace(seq=record.seq)
        for id, sheet in sheets_in(change).items():
            player = sheet.get("player") if isinstance(sheet, dict) else None
            self._player_of[id] = str(player or GM)
            if isinstance(sheet, dict) and sheet.get("troop"):
                self._player_of[str(sheet["troop"])] = str(player or GM)
        if "players" in change:
            self._seated_at = {player: self._seated_at.get(player, record.seq) for player in change["players"]}
        if campaign := change.get("campaign"):
            entry = entry._replace(waiting=campaign.get("waiting", False))
        if flow := change.get("flow"):
            step_began = flow["undo"]["seq"] if flow["undo"] else 0
            entry = entry._replace(begun=flow["stage"] != "setup", step_began=step_began)
        if progress := change.get("progress"):
            self._actor = progress["actor"]
            entry = entry._replace(round=progress["round"])
        return entry._replace(up=self._player_of.get(self._actor) if self._actor else None)


def rounds_in(entries: Iterable[Entry]) -> list[Object]:
    beginnings: dict[int, int] = {}
    for entry in entries:
        if entry.round:
            beginnings.setdefault(entry.round, entry.seq)
    return [{"round": round, "seq": seq} for round, seq in beginnings.items()]


def last_turn_of(seat: str, entries: Sequence[Entry]) -> int:
    """Just before the seat's last turn ended, or 0 if it has had none. A turn that it has now does not count."""
    earlier = dropwhile(lambda entry: entry.up == seat, reversed(entries))
    return next((entry.seq for entry in earlier if entry.up == seat), 0)
