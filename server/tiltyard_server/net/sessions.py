"""A socket's life: its hello, then its requests, each of which gets exactly one ack or error."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import structlog
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from tiltyard_protocol.codec import Envelope, read_hello, unwrap
from tiltyard_protocol.replies import Error
from tiltyard_protocol.requests import Hello
from tiltyard_protocol.values import PROTOCOL, Close, Refused
from tiltyard_rules.core import Illegal
from tiltyard_rules.values import OverLimit
from tiltyard_rules.words import Mistakes

from .. import metrics
from ..failures import Failure, Unavailable
from ..game.wording.refusals import refused
from ..rooms.registry import Registry
from .connection import Answer, Connection, Socket
from .host import HostSession
from .seat import SeatSession

log = structlog.get_logger()
_PAUSE_AFTER_FLOOD = 0.005  # seconds; unread frames then back up in the flooder's own socket
_LONGEST_MESSAGE = 100_000


async def attend(registry: Registry, socket: ServerConnection) -> None:
    assert socket.request and isinstance(socket, Socket)
    socket.allow(None)
    path, _, query = socket.request.path.partition("?")
    id = path.removeprefix("/ws").removeprefix("/")
    connection = Connection(socket, registry.limits, takes_pieces="pieces" in query.split("&"))
    session = SeatSession(registry, connection, id) if id else HostSession(registry, connection)
    registry.connections.add(connection)
    try:
        if await _greet(connection, session.enter, id):
            await _converse(connection, session, id)
    except ConnectionClosed:
        pass
    finally:
        registry.connections.discard(connection)
        session.upload.drop()
        session.leave()


async def _greet(connection: Connection, enter: Callable[[Hello], Awaitable[None]], encounter: str) -> bool:
    close: int = CloseCode.POLICY_VIOLATION
    try:
        try:
            frame = await asyncio.wait_for(connection.socket.recv(), connection.limits.hello_seconds)
        except TimeoutError:
            raise Refused("limit", f"No hello came within {connection.limits.hello_seconds:g} seconds.") from None
        _check_size(frame, connection.limits.player_frame)
        envelope = unwrap(frame)
        version = envelope.fields.get("protocol")
        if type(version) is int and version != PROTOCOL:
            close = Close.OTHER_PROTOCOL
            raise Refused("malformed", f"This server speaks protocol {PROTOCOL}.")
        await enter(read_hello(envelope))
    except ConnectionClosed:
        raise
    except Exception as error:
        refusal = _refusal(error, None, encounter)
        connection.send(refusal)
        connection.dismiss(Close.UNAUTHORIZED if refusal.code == "unauthorized" else close, refusal.code)
        await connection.socket.wait_closed()
        return False
    return True


async def _converse(connection: Connection, session: SeatSession | HostSession, encounter: str) -> None:
    later: set[asyncio.Task[None]] = set()

    async def reply(envelope: Envelope, answer: Awaitable[Answer]) -> None:
        try:
            await connection.send_answer(await answer)
        except Exception as error:
            connection.send(_refusal(error, envelope.id, encounter))

    try:
        while True:
            frame = await connection.socket.recv()
            if connection.dismissed:
                continue
            envelope = None
            allowed = connection.within_rate()
            try:
                try:
                    envelope = unwrap(frame)
                finally:  # a limit is the answer even where the frame cannot be read
                    _check_size(frame, session.largest_frame)
                    if not allowed:
                        raise Refused("limit", f"Too many requests; the limit is {connection.limits.rate:g} a second.")
            except Refused as error:
                connection.send(_refusal(error, envelope.id if envelope else None, encounter))
                await asyncio.sleep(_PAUSE_AFTER_FLOOD * (1 + len(frame) // 16_384) if error.code == "limit" else 0)
                continue
            if (
                envelope.fields.get("type") in ("preview", "picture", "simulate", "chances", "replay")
                or envelope.fields.get("upload") is True
                or envelope.fields.get("download") is True
            ):
                # Odds, simulations, replays and files take a while, and must not hold up this client's next intent.
                if len(later) >= connection.limits.burst:
                    await asyncio.wait(later, return_when=asyncio.FIRST_COMPLETED)
                task = asyncio.create_task(reply(envelope, session.answer(envelope)))
                later.add(task)
                task.add_done_callback(later.discard)
                await asyncio.sleep(0)
            else:
                began = time.perf_counter()
                await reply(envelope, session.answer(envelope))
                if envelope.fields.get("type") in ("intent", "answer", "command"):
                    metrics.COMMITS.observe(time.perf_counter() - began)
                else:
                    await asyncio.sleep(0)  # frames already received would otherwise be served with no turn for others
    finally:
        for task in later:
            task.cancel()


def _check_size(frame: str | bytes, most: int) -> None:
    if len(frame) * 4 > most and (size := len(frame.encode() if isinstance(frame, str) else frame)) > most:
        raise Refused("limit", f"The frame has {size} bytes; the limit is {most}.")


def _refusal(error: Exception, id: str | None, encounter: str) -> Error:
    context = {"encounter": encounter[:64], "request": id}
    match error:
        case Refused():
            why = error
        case OverLimit() | Mistakes(over_limit=True):
            why = refused("limit", error)
        case Illegal():
            why = refused("illegal", error)
        case Unavailable():
            log.warning("a request found the store unavailable", cause=str(error), **context)
            why = Refused("unavailable", "The server cannot reach its store just now. It is safe to try again.")
        case Failure():
            why = Refused("illegal", str(error))
        case _:
            log.error("a request failed", exc_info=error, **context)
            why = Refused("internal", "The server hit a fault, and has logged it. Nothing has changed.")
    log.debug("refused", code=why.code, **context)
    metrics.REFUSALS.labels(why.code).inc()
    message = str(why)[:_LONGEST_MESSAGE]
    problem = why.problem[:_LONGEST_MESSAGE]
    return Error(id, why.code, message, why.rule, problem, why.mistakes, why.details or None)
