"""Who is at one table, on this node and the others."""

import time
from collections import Counter
from typing import NamedTuple

from websockets.frames import CloseCode

from tiltyard_protocol.codec import write
from tiltyard_protocol.replies import Presence

from ..game.state import GM, SPECTATOR
from ..net.connection import Connection
from ..net.frames import Message


class Present(NamedTuple):
    connection: str
    seat: str
    writer_since: float | None


class RoomPresence:
    def __init__(self, most: int, shared: bool) -> None:
        self._most = most
        self._shared = shared
        self.connections: dict[Connection, None] = {}  # oldest first
        self.seats: set[str] = set()  # of those
        self.elsewhere: list[Present] = []
        self.announced: list[Present] = []  # those here whom the other nodes have been told of
        self.visited = time.monotonic()
        self._shown: Presence | None = None

    def here(self) -> list[Present]:
        return [Present(connection.id, connection.seat, connection.writer_since) for connection in self.connections]

    def make_room_for(self, seat: str) -> bool:
        """At the limit, a GM or player with no connection takes the place of a spare one from the busiest seat."""
        if len(self.connections) + len(self.elsewhere) < self._most:
            return True
        counts = self._counts()
        spare = max(reversed(self.connections), key=lambda connection: counts[connection.seat], default=None)
        if seat == SPECTATOR or counts[seat] or spare is None or counts[spare.seat] < 2:
            return False
        spare.dismiss(CloseCode.TRY_AGAIN_LATER, "The encounter is full.")
        self.release(spare)
        return True

    def admit(self, connection: Connection) -> None:
        self.connections[connection] = None
        self.seats = self.seats | {connection.seat}
        self._shown = None
        self.show_presence()

    def release(self, connection: Connection) -> None:
        self.connections.pop(connection, None)
        self.seats = {one.seat for one in self.connections}
        self.visited = time.monotonic()
        self.show_presence()

    def show_presence(self) -> None:
        # On a shared store, an offer to write counts only once the other nodes can see it.
        known = set(self.here()).intersection(self.announced) if self._shared else self.here()
        offers = [(one.writer_since, one.connection) for one in (*known, *self.elsewhere) if one.writer_since]
        counts = self._counts()
        gm = counts.pop(GM, 0)
        spectators = counts.pop(SPECTATOR, 0)
        presence = Presence(gm, spectators, dict(sorted(counts.items())), min(offers)[1] if offers else None)
        if presence != self._shown:
            self._shown = presence
            message = Message(write(presence))
            for connection in self.connections:
                connection.send_message(message)

    def _counts(self) -> Counter[str]:
        return Counter(one.seat for one in (*self.here(), *self.elsewhere))
