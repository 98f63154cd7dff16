"""One seat at a table: its state kept by applying diffs, and its requests carried across lost connections."""

import asyncio
import contextlib
import random
import re
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from typing import Literal, Self
from urllib.parse import urlsplit

import jsonpatch
import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from tiltyard_protocol import PROTOCOL, Event, Json, Presence, State
from tiltyard_protocol.codec import read_reply, shaped
from tiltyard_protocol.replies import Ack, Diff, Error, Reply, Welcome
from tiltyard_protocol.values import Close, Object, Refused

from .replaying import Frame, frames

_FIRST_WAIT = 0.1
_LONGEST_WAIT = 5.0
_PING_SECONDS = 10
_LONGEST_PONG = 160
_EVENTS_KEPT = 10_000


class Closed(Exception):
    """The connection has ended for good. `code` is the server's close code, if it gave one."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


class Client:
    """Use as `async with Client(link) as client`. Entering raises `Closed` if the first connection fails.

    `role` is "gm", "player" or "spectator". `document` is the view as plain JSON, at `seq`; `state` is the same,
    typed. `events` are the latest, oldest first, and `on_event` is called once with each. After a long outage
    they have a gap, since a welcome carries at most 1,000; a `history` request has them all.
    """

    def __init__(self, link: str, on_event: Callable[[Event], None] | None = None) -> None:
        parts = urlsplit(link.strip())
        place = re.fullmatch(r"/e/([^/]+)", parts.path)
        if parts.scheme not in ("http", "https") or not place or not parts.fragment:
            raise ValueError("A link looks like http://HOST:PORT/e/ID#TOKEN.")
        self._url = f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}/ws/{place[1]}"
        # websockets would send even this computer's own traffic to a proxy named in the environment.
        self._proxy: Literal[True] | None = None if parts.hostname in ("127.0.0.1", "localhost", "::1") else True
        self._token = parts.fragment
        self._on_event = on_event
        self.role = ""
        self.player: str | None = None
        self.seq = -1
        self.document: Object = {}
        self.events: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self.presence: Presence | None = None
        self._state: State | None = None
        self._instance: str | None = None
        self._largest_frame = 0.0
        self._pong_seconds = _PING_SECONDS
        self._socket: ClientConnection | None = None  # set once welcomed
        self._pending: dict[str, asyncio.Future[Ack | Error | None]] = {}
        self._changed = asyncio.Event()
        self._closed: BaseException | None = None

    async def __aenter__(self) -> Self:
        self._listener = asyncio.create_task(self._stay_connected())
        try:
            await self._wait(lambda: self.seq >= 0)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.cancel()
        await asyncio.wait([self._listener])

    @property
    def state(self) -> State:
        self._state = self._state or shaped(self.document, State)
        return self._state

    async def until(self, test: Callable[[State], object]) -> State:
        """Wait for a state that passes the test, which may be the present one."""
        await self._wait(lambda: bool(test(self.state)))
        return self.state

    def replay(self, seq: int = 0) -> AsyncIterator[Frame]:
        """The fight from `seq` on, as this seat knew it, without what was undone."""
        return frames(lambda first: self.request("replay", seq=first), seq)

    async def command(self, command: str, /, **fields: Json) -> Object:
        return await self.request("command", command=command, **fields)

    async def request(self, type: str, /, **fields: Json) -> Object:
        """The ack's result, or `Refused`. It is sent again until answered, and acts once."""
        id = secrets.token_hex(10)
        wait = _FIRST_WAIT
        frame = orjson.dumps({**fields, "type": type, "id": id})
        if len(frame) > self._largest_frame:
            raise Refused("limit", f"The request has {len(frame)} bytes; the limit is {self._largest_frame:.0f}.")
        instance = self._instance
        while True:
            await self._wait(lambda: self._socket is not None)
            if self._instance != instance:
                raise Refused("stale", "The encounter has been replaced by another with the same id.")
            match await self._exchange(id, frame):
                case Ack(result=result):
                    if result and type == "renew" and isinstance(tokens := result["tokens"], Mapping):
                        self._token = str(tokens["gm"])  # which may be the one replaced
                    return result or {}
                case Error(code="unavailable"):
                    await asyncio.sleep(wait)
                    wait = min(2 * wait, _LONGEST_WAIT)
                case Error() as error:
                    raise Refused(error.code, error.message, error.rule, error.problem, error.mistakes, error.details)

    async def _exchange(self, id: str, frame: bytes) -> Ack | Error | None:
        """None if the connection was lost first."""
        assert self._socket
        reply = self._pending[id] = asyncio.Future[Ack | Error | None]()
        try:
            with contextlib.suppress(ConnectionClosed):
                await self._socket.send(frame, text=True)
            return await reply
        finally:
            del self._pending[id]

    async def _wait(self, done: Callable[[], bool]) -> None:
        while not done():
            if self._closed:
                raise self._closed
            await self._changed.wait()

    def _signal(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _stay_connected(self) -> None:
        wait = _FIRST_WAIT
        try:
            while True:
                wait = _FIRST_WAIT if await self._connect_once() else min(2 * wait, _LONGEST_WAIT)
                await asyncio.sleep(wait * random.uniform(0.5, 1))
        except Exception as error:
            self._closed = error
        finally:
            self._closed = self._closed or Closed("The client has been closed.")
            self._signal()

    async def _connect_once(self) -> bool:
        """Returns whether it was welcomed, and raises `Closed` if there is no use in trying again."""
        refusal = None
        try:
            async with connect(
                self._url,
                proxy=self._proxy,
                max_size=None,
                ping_interval=_PING_SECONDS,
                ping_timeout=self._pong_seconds,
            ) as socket:
                since = {"since": self.seq} if self.seq >= 0 else {}
                await socket.send(
                    orjson.dumps({"type": "hello", "protocol": PROTOCOL, "token": self._token, **since}), text=True
                )
                while True:
                    reply = read_reply(await socket.recv())
                    if isinstance(reply, Error) and self._socket is None:
                        refusal = reply.message
                    elif reply:
                        self._take(reply, socket)
        except (OSError, WebSocketException, ImportError) as error:  # the last, for a SOCKS proxy
            close = error.rcvd if isinstance(error, ConnectionClosed) else None
            if close and close.code in tuple(Close):
                raise Closed(refusal or close.reason, close.code) from None
            sent = error.sent if isinstance(error, ConnectionClosed) else None
            if sent and sent.code == CloseCode.INTERNAL_ERROR and self._pong_seconds < _LONGEST_PONG:
                # No pong came. It may have been behind a large message, which gets longer the next time.
                self._pong_seconds *= 2
                return self._socket is not None
            self._pong_seconds = _PING_SECONDS
            if self.seq < 0:
                raise Closed(refusal or f"Cannot reach {self._url}: {error}") from None
            return self._socket is not None
        finally:
            self._socket = None
            for reply_to in self._pending.values():
                if not reply_to.done():
                    reply_to.set_result(None)

    def _take(self, reply: Reply, socket: ClientConnection) -> None:
        match reply:
            case Welcome():
                if reply.instance != self._instance:
                    self.events.clear()
                self._socket = socket
                self._instance = reply.instance
                self._token = reply.token or self._token
                self.role = reply.you.role
                self.player = reply.you.player
                self._largest_frame = reply.limits["frame"]
                self._advance(reply.seq, reply.state, reply.events)
            case Diff():
                self._advance(reply.seq, jsonpatch.apply_patch(self.document, list(reply.patch)), reply.events)
            case Presence():
                self.presence = reply
                self._signal()
            case Ack(id=id) | Error(id=str(id)) if id in self._pending and not self._pending[id].done():
                self._pending[id].set_result(reply)

    def _advance(self, seq: int, document: Mapping[str, Json], events: Iterable[Object]) -> None:
        self.seq = seq
        self.document = document
        self._state = None
        for fields in events:
            self.events.append(event := shaped(fields, Event))
            if self._on_event:
                self._on_event(event)
        self._signal()
