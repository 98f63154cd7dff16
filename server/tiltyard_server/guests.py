"""One socket: sending without waiting, and the limits on what it may send and leave unread."""

import asyncio
import secrets
import time

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from tiltyard_protocol.codec import write
from tiltyard_protocol.replies import Reply

from . import metrics
from .limits import Limits


class Guest:
    def __init__(self, socket: ServerConnection, limits: Limits) -> None:
        self.socket, self.limits = socket, limits
        self.id = secrets.token_hex(6)
        self.seat = self.token = ""
        self.writer_since: float | None = None
        self.dismissed = False
        self.most_unsent = limits.unsent
        self._allowance, self._counted = float(limits.burst), time.monotonic()

    def send(self, reply: Reply) -> None:
        self.send_frame(write(reply))

    def send_snapshot(self, reply: Reply) -> None:
        frame = write(reply)
        self.most_unsent += len(frame)
        self.send_frame(frame)

    def send_frame(self, frame: bytes) -> None:
        if not self.dismissed:
            broadcast((self.socket,), frame, text=True)
            self.check_unsent()

    def check_unsent(self) -> None:
        """Drop a client that has stopped reading; it can resume. With its buffer full, a polite close would hang."""
        if self.socket.transport.get_write_buffer_size() > self.most_unsent:
            self.dismissed = True
            metrics.DROPPED.inc()
            self.socket.transport.abort()

    def within_rate(self) -> bool:
        if not self.limits.rate:
            return True
        now = time.monotonic()
        self._allowance = min(self.limits.burst, self._allowance + (now - self._counted) * self.limits.rate)
        self._counted = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    def dismiss(self, code: int = CloseCode.NORMAL_CLOSURE, reason: str = "") -> None:
        """From now on nothing is sent to it or taken from it."""
        if not self.dismissed:
            self.dismissed = True
            self._closing = asyncio.create_task(self._close(code, reason))

    async def _close(self, code: int, reason: str) -> None:
        try:
            async with asyncio.timeout(2):
                await self.socket.close(code, reason)
        except TimeoutError:
            self.socket.transport.abort()
