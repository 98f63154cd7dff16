"""One socket: sending without waiting, and the limits on what it may send and leave unread."""

import asyncio
import random
import secrets
import time
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from typing import TypeAlias

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State

from tiltyard_protocol.codec import write
from tiltyard_protocol.replies import Ack, Reply

from .. import metrics
from ..limits import Limits
from .frames import END_OF_PIECES, PING, Framing, Message, in_pieces

Answer: TypeAlias = Ack | AsyncIterator[bytes]  # the second is the text of an ack too long to hold at once
_OPENING_SECONDS = 10
_SLOWEST = 4 * 1024  # bytes a second, on the slowest link that is waited for
_SILENT_SECONDS = (15, 25)  # before a ping
_PONG_SECONDS = 20
_ROUND_SECONDS = 4  # in which each socket is looked at once
_PARTS_OF_A_ROUND = 40


class Socket(ServerConnection):
    """Drops a client that has stopped reading; it can resume. With its buffer full, a polite close would hang."""

    most_unsent = 1024 * 1024
    backed_up = False
    _deadline: asyncio.TimerHandle | None = None
    pong_seconds: float = _PONG_SECONDS
    _pinged_at: float | None = None  # unless it has been heard since

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.allow(_OPENING_SECONDS)
        # After a restart all come at once, and with one interval they would be pinged in a burst for ever after.
        self._most_silence = random.uniform(*_SILENT_SECONDS)
        self._heard_at = time.monotonic()

    def connection_lost(self, exc: Exception | None) -> None:
        self.allow(None)
        super().connection_lost(exc)

    def allow(self, seconds: float | None) -> None:
        """Drop it unless this is called again in time. The library's one limit would cut a long download short."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None if seconds is None else self.loop.call_later(seconds, self.transport.abort)

    def allow_for(self, size: int) -> None:
        """A ping that is sent behind so many bytes is answered only once they have arrived."""
        self.pong_seconds = max(self.pong_seconds, _PONG_SECONDS + size / _SLOWEST)

    def check_pulse(self) -> None:
        """Ping it if it has fallen silent, and drop it if it stays so."""
        now = time.monotonic()
        if now < self._heard_at + self._most_silence:
            return
        if self._pinged_at is None:
            self._pinged_at = now
            if self.protocol.state is State.OPEN and not self.transport.is_closing():
                self.transport.write(PING)
        elif now > self._pinged_at + self.pong_seconds:
            self.transport.abort()

    def pause_writing(self) -> None:
        self.backed_up = True
        super().pause_writing()

    def resume_writing(self) -> None:
        self.backed_up = False
        super().resume_writing()

    def data_received(self, data: bytes) -> None:
        self._heard_at = time.monotonic()
        self._pinged_at = None
        super().data_received(data)
        if self.backed_up:  # each ping has just been answered with a pong
            self.check_unsent()

    def check_unsent(self) -> None:
        if self.transport.get_write_buffer_size() > self.most_unsent and not self.transport.is_closing():
            metrics.DROPPED.inc()
            self.transport.abort()


class Connection:
    def __init__(self, socket: Socket, limits: Limits, takes_pieces: bool = False) -> None:
        self.socket = socket
        self.limits = limits
        self._framing = Framing(socket.protocol.extensions, takes_pieces)
        self.id = secrets.token_hex(6)
        self.seat = self.token = ""
        self.writer_since: float | None = None
        self.dismissed = False
        self._held = b""
        self._streaming = False
        socket.most_unsent = limits.unsent
        self._allowance = float(limits.burst)
        self._counted = time.monotonic()

    def send(self, reply: Reply) -> None:
        self.send_message(Message(write(reply)))

    def send_snapshot(self, reply: Reply) -> None:
        message = Message(write(reply))
        self.socket.most_unsent += len(message.text)
        self.send_message(message)

    def allow_unsent(self, size: int) -> None:
        """Room for a reply that may be larger than the limit on unsent data."""
        self.socket.most_unsent = max(self.socket.most_unsent, self.limits.unsent + size)

    def send_message(self, message: Message, more: bool = False) -> None:
        """With `more`, another follows at once, and the two go in one write."""
        frame = message.framed(self._framing)
        if message.is_large:
            self.socket.allow_for(len(frame))
        self._held += frame
        if not (more or self._streaming):
            self._write(self._held)
            self._held = b""

    async def send_answer(self, answer: Answer) -> None:
        if isinstance(answer, Ack):
            self.send(answer)
            return
        self._streaming = True  # nothing else may come between the parts of a message
        try:
            await self._stream(answer)
        except BaseException:
            self.socket.transport.abort()  # half a message cannot be taken back
            raise
        finally:
            self._streaming = False
            self.socket.allow(None)
        self._write(self._held)
        self._held = b""

    async def _stream(self, parts: AsyncIterator[bytes]) -> None:
        """As fast as the client reads, with a turn for other tables after each part."""
        opcode = Opcode.TEXT
        async for part in parts:
            if self.socket.transport.is_closing():
                return
            self.allow_unsent(len(part))
            self.socket.allow_for(len(part))
            self.socket.allow(self.socket.pong_seconds)
            fragment = Frame(opcode, part, fin=False)
            self._write(in_pieces(part) if self._framing.takes_pieces else fragment.serialize(mask=False))
            opcode = Opcode.CONT
            with suppress(OSError):
                await self.socket.drain()
            await asyncio.sleep(0)
        self._write(END_OF_PIECES if self._framing.takes_pieces else Frame(opcode, b"").serialize(mask=False))

    def _write(self, frames: bytes) -> None:
        socket = self.socket
        if not self.dismissed and socket.protocol.state is State.OPEN and not socket.transport.is_closing():
            socket.transport.write(frames)
            if socket.backed_up:
                socket.check_unsent()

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


async def keep_alive(connections: Collection[Connection]) -> None:
    """For ever. The library's own pings take a task and two timers each, and come in bursts."""
    while True:
        sockets = [connection.socket for connection in connections]
        for part in range(_PARTS_OF_A_ROUND):
            await asyncio.sleep(_ROUND_SECONDS / _PARTS_OF_A_ROUND)
            for socket in sockets[part::_PARTS_OF_A_ROUND]:
                socket.check_pulse()
