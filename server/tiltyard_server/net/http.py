"""Everything served over plain HTTP. The files are read once, and looked up by their whole path."""

import io
import re
import zipfile
from contextlib import suppress
from functools import cached_property
from http import HTTPStatus
from importlib.metadata import version
from importlib.resources.abc import Traversable
from urllib.parse import urlsplit

import orjson
import prometheus_client
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from tiltyard_protocol.schema import json_schema
from tiltyard_rules.words import PICTURE, WORDS

from ..failures import Failure
from ..maps.pictures import TYPES
from ..metrics import metrics_key
from ..rooms.registry import Registry
from ..store.pictures import Stored
from ..store.seats import same_secret
from .connection import Socket
from .pages import Page, takes_gzip

_HTML = "text/html; charset=utf-8"
_JSON = "application/json"
_TEXT = "text/plain; charset=utf-8"
_UNAVAILABLE = HTTPStatus.SERVICE_UNAVAILABLE, _TEXT, b"The store is unavailable.\n"
_NO_METRICS_KEY = HTTPStatus.UNAUTHORIZED, _TEXT, b"This needs the bearer token that `tiltyard key --metrics` prints.\n"
_PART_SECONDS = 120
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)


class HttpSocket(Socket):
    """Refuses a method that would write. The library hangs up on a request with a body before `Routes` sees it."""

    _heard = False

    def data_received(self, data: bytes) -> None:
        # POST, PUT, PATCH and DELETE, by their first letter: no more than that is sure to have arrived.
        if not self._heard and data.startswith((b"P", b"D")):
            refusal = self.protocol.reject(HTTPStatus.METHOD_NOT_ALLOWED, "Requests go over the WebSocket.\n")
            refusal.headers["Allow"] = "GET, HEAD, OPTIONS"
            self.protocol.send_response(refusal)
        self._heard = True
        super().data_received(data)


def _headers(kind: str, body: bytes | Page | Stored, host: str) -> Headers:
    return Headers(
        {
            "Content-Type": kind,
            "Connection": "close",
            "Cache-Control": "private, max-age=31536000, immutable" if isinstance(body, Stored) else "no-cache",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            # Older Safari does not count a WebSocket to the same host as 'self'.
            "Content-Security-Policy": f"default-src 'self'; connect-src 'self' ws://{host} wss://{host};"
            f"{body.policy if isinstance(body, Page) else ''}"
            " img-src 'self' data:; base-uri 'none'; form-action 'none'; object-src 'none'; frame-ancestors 'none'",
        }
    )


def _encoded(page: Page, asked: Headers, answer: Headers) -> bytes:
    """Gzipped if the browser takes that, which is then noted in the answer's headers."""
    if not takes_gzip(asked):
        return page.plain
    answer["Content-Encoding"] = "gzip"
    return page.gzipped


class Routes:
    def __init__(
        self, registry: Registry, web: Traversable, foundry: Traversable, public_url: str | None, host_key: str
    ) -> None:
        self.registry = registry
        self.web = web
        self.foundry = foundry
        self.public_url = public_url
        self._last_host_key = host_key

    async def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket handshake go on."""
        path = request.path.partition("?")[0]
        if path == "/ws" or path.startswith("/ws/"):
            return None
        host = self._host(request.headers)
        status, kind, body = await self._content(path, self.public_url or f"http://{host}", request.headers)
        headers = _headers(kind, body, host)
        if isinstance(body, Page):
            headers["ETag"] = body.tag
            headers["Vary"] = "Accept-Encoding"
            if body.is_kept_by(request.headers):
                return Response(HTTPStatus.NOT_MODIFIED.value, HTTPStatus.NOT_MODIFIED.phrase, headers)
            body = _encoded(body, request.headers, headers)
        headers["Content-Length"] = str(body.size if isinstance(body, Stored) else len(body))
        if path in ("/health", "/schema.json") or path.startswith("/foundry/"):
            headers["Access-Control-Allow-Origin"] = "*"
        if status is HTTPStatus.UNAUTHORIZED:
            headers["WWW-Authenticate"] = 'Bearer realm="metrics"'
        response = Response(status.value, status.phrase, headers)
        if request.method == "HEAD":
            return response
        if isinstance(body, Stored):
            assert isinstance(connection, Socket)
            await self._stream(connection, response, body)
            return response
        return Response(status.value, status.phrase, headers, body)

    def _host(self, asked: Headers) -> str:
        hosts = [host for host in asked.get_all("Host") if _HOST.fullmatch(host)]
        return hosts[0] if hosts else urlsplit(self.registry.base).netloc

    async def _stream(self, socket: Socket, head: Response, picture: Stored) -> None:
        """A part at a time, as fast as it is read. The socket is then closed, so the library sends nothing more."""
        socket.transport.write(head.serialize())
        with suppress(Failure, OSError, RuntimeError):  # the client sees that it is short, and does not cache it
            async for part in self.registry.store.pictures.parts(picture):
                if socket.transport.is_closing():
                    break
                socket.allow(_PART_SECONDS)
                socket.transport.write(part)
                await socket.drain()
        socket.transport.close()
        await socket.wait_closed()

    async def _may_scrape(self, asked: Headers) -> bool:
        """The address says nothing, since a tunnel connects from this computer."""
        with suppress(Failure):  # the metrics matter most while the store is down
            self._last_host_key = await self.registry.store.host_key()
        given = asked.get_all("Authorization")
        if len(given) != 1 or not given[0].isascii():
            return False
        scheme, _, token = given[0].partition(" ")
        return scheme.lower() == "bearer" and same_secret(token.strip(), metrics_key(self._last_host_key))

    async def _content(self, path: str, base: str, asked: Headers) -> tuple[HTTPStatus, str, bytes | Stored | Page]:
        if PICTURE.fullmatch(path):
            try:
                if found := await self.registry.store.pictures.find([path]):
                    return HTTPStatus.OK, TYPES[path.rpartition(".")[2]], found[path]
            except Failure:
                return _UNAVAILABLE
        if path == "/health":
            try:
                await self.registry.store.host_key()
            except Failure:
                return _UNAVAILABLE
            return HTTPStatus.OK, _TEXT, b"OK\n"
        if path == "/metrics":
            if not await self._may_scrape(asked):
                return _NO_METRICS_KEY
            return HTTPStatus.OK, prometheus_client.CONTENT_TYPE_LATEST, prometheus_client.generate_latest()
        if path == "/":
            return HTTPStatus.OK, _HTML, self._home
        if re.fullmatch("/e/[^/]+", path):
            return HTTPStatus.OK, _HTML, self._table
        if path == "/schema.json":
            return HTTPStatus.OK, _JSON, self._schema
        if path == "/foundry/module.json":
            return HTTPStatus.OK, _JSON, self._manifest(base)
        if path == "/foundry/tiltyard.zip":
            return HTTPStatus.OK, "application/zip", self._module(base)
        return HTTPStatus.NOT_FOUND, _TEXT, b"There is no such page.\n"

    @cached_property
    def _home(self) -> Page:
        return Page.of((self.web / "home.html").read_bytes())

    @cached_property
    def _table(self) -> Page:
        return Page.of((self.web / "table.html").read_bytes())

    @cached_property
    def _schema(self) -> bytes:
        return orjson.dumps(json_schema(WORDS), option=orjson.OPT_INDENT_2)

    def _manifest(self, base: str) -> bytes:
        manifest = orjson.loads((self.foundry / "module.json").read_bytes())
        links = {"manifest": f"{base}/foundry/module.json", "download": f"{base}/foundry/tiltyard.zip"}
        return orjson.dumps({**manifest, "version": version("tiltyard"), **links}, option=orjson.OPT_INDENT_2)

    def _module(self, base: str) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("module.json", self._manifest(base))
            for file in self.foundry.iterdir():
                if file.name != "module.json":
                    archive.writestr(file.name, file.read_bytes())
        return packed.getvalue()
