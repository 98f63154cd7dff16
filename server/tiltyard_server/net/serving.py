"""Starting and stopping a server."""

import asyncio
import contextlib
import ipaddress
import re
import socket
from collections.abc import AsyncIterator
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path
from random import Random, SystemRandom

from attrs import field, frozen
from websockets.asyncio.server import Server, serve
from websockets.frames import CloseCode

from ..failures import Failure
from ..limits import Limits
from ..rooms.registry import Registry
from ..store.sqlite import serving_lock
from ..store.store import Store, open_store
from .connection import keep_alive
from .frames import DEFLATE
from .http import HttpSocket, Routes
from .listener import Listener
from .sessions import attend

_SWEEP_SECONDS = 300
_ADDRESS_AGAIN = re.compile(r".*\): | \(while attempting.*")


@frozen
class Site:
    place: Path | str = field(repr=False)  # a data folder, or a PostgreSQL URL
    web: Traversable
    foundry: Traversable
    host: str = "127.0.0.1"
    port: int = 0
    public_url: str | None = None
    limits: Limits = field(factory=Limits)
    dice: Random = field(factory=SystemRandom)


@contextlib.asynccontextmanager
async def serving(site: Site) -> AsyncIterator[Registry]:
    """A running server. On leaving, it finishes the requests in hand and closes every socket."""
    async with contextlib.AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(site.place))
        if isinstance(site.place, Path):
            stack.enter_context(serving_lock(site.place, "Another Tiltyard server is already using {}."))
        host_key = await store.host_key()
        registry = Registry(store, site.limits, site.dice)
        stack.callback(registry.close)
        routes = Routes(registry, site.web, site.foundry, site.public_url, host_key)
        listen = partial(_listen, site, registry, routes)
        try:
            listener = Listener(await listen(site.port), listen)
        except (OSError, ValueError) as error:
            cause = _ADDRESS_AGAIN.sub("", str(getattr(error, "strerror", error)))
            raise Failure(
                f"Cannot listen on {site.host} port {site.port}: {cause}. Try another --port or --host."
            ) from None
        registry.base = site.public_url or address_of(site.host, listener.port)
        await store.remember_address(registry.base)
        chores = [asyncio.create_task(registry.keep_current()), asyncio.create_task(_sweep_pictures(store))]
        watching = asyncio.create_task(listener.keep_listening())
        chores += [watching, asyncio.create_task(keep_alive(registry.connections)), *_shared_chores(registry, store)]
        try:
            yield registry
        finally:
            watching.cancel()
            listener.close()
            for connection in registry.connections:
                connection.dismiss(CloseCode.GOING_AWAY, "The server is stopping.")
            await listener.wait_closed(seconds=3)
            for chore in chores:
                chore.cancel()
            await asyncio.wait(chores)


async def _listen(site: Site, registry: Registry, routes: Routes, port: int) -> Server:
    both = _dual_stack(port) if site.host == "::" else None
    return await serve(
        lambda socket: attend(registry, socket),
        None if both else site.host,
        None if both else port,
        sock=both,
        process_request=routes.respond,
        create_connection=HttpSocket,
        compression=None,  # the library's own settings would deflate each diff again for each socket
        extensions=[DEFLATE],
        # The seat is not known yet. The room to spare lets a frame a little too large get an `error`.
        max_size=2 * max(site.limits.gm_frame, site.limits.player_frame),
        max_queue=4,
        open_timeout=None,  # `Socket` has its own
        ping_interval=None,  # see `keep_alive`
        close_timeout=2,
        server_header=None,
        backlog=1024,
    )


def _dual_stack(port: int) -> socket.socket:
    """IPv4 as well, which the links use. Left to itself, asyncio would listen on IPv6 alone."""
    listener = socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # asyncio sets it only on its own sockets
    return listener


async def _sweep_pictures(store: Store) -> None:
    """For ever: delete the uploads that were never used, and whatever a crash left half stored."""
    while True:
        with contextlib.suppress(Failure):  # the poll reports it
            await store.pictures.sweep()
        await asyncio.sleep(_SWEEP_SECONDS)


def _shared_chores(registry: Registry, store: Store) -> list[asyncio.Task[None]]:
    if not store.db.shared:
        return []
    from ..store.postgres import Postgres

    assert isinstance(store.db, Postgres)
    return [asyncio.create_task(registry.keep_in_touch(store.db))]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def address_of(host: str, port: int) -> str:
    if host in ("", "0.0.0.0", "::"):
        host = _lan_address()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _lan_address() -> str:
    """The address on the default route. Connecting a UDP socket only picks the route, and sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
