"""One socket's file, as it arrives. It waits in a file with no name, of which even a crash leaves nothing."""

import asyncio
import base64
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import PureWindowsPath
from typing import IO

from tiltyard_protocol import requests
from tiltyard_protocol.values import Object, Refused

from ..failures import Failure
from ..limits import Limits
from ..maps.files import MapFile, check_size, read_map
from ..maps.worker import read_apart
from ..rooms.workers import finished

_AGAIN = "The server does not have the whole of that file so far. Send it again from its start."


class Upload:
    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._name, self._size, self._received = "", 0, 0

    async def add(self, chunk: requests.Upload, most: int) -> Object:
        """A chunk at offset 0 begins a new file. Any refusal drops the file."""
        try:
            return await self._add(chunk, PureWindowsPath(chunk.filename).name[-200:] or "The file", most)
        except OSError as error:
            self.drop()
            raise Failure(f"The server cannot hold {self._name}: {error.strerror or error}.") from None
        except Exception:
            self.drop()
            raise

    async def _add(self, chunk: requests.Upload, name: str, most: int) -> Object:
        check_size(name, chunk.size, most)
        if chunk.size < 1:
            raise Failure(f"{name} is empty.")
        if chunk.offset == 0:
            self.drop()
            self._name, self._size, self._received = name, chunk.size, 0
            self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it lives across requests
        if not (file := self._file) or (name, chunk.size, chunk.offset) != (self._name, self._size, self._received):
            raise Refused("stale", _AGAIN)
        try:
            data = base64.b64decode(chunk.data, validate=True)
        except ValueError:
            raise Refused("malformed", "`data` must be base64.") from None
        self._received += len(data)
        if self._received > self._size:
            raise Refused("malformed", "That is more than the file's `size`.")
        await asyncio.to_thread(lambda: (file.write(data), file.flush()))
        return {"received": self._received}

    @contextmanager
    def taken(self) -> Iterator[tuple[str, IO[bytes]]]:
        """The whole file and its name, once."""
        file, self._file = self._file, None
        with file or nullcontext():
            if not file or self._received < self._size:
                raise Refused("stale", _AGAIN)
            file.seek(0)
            yield self._name, file

    def drop(self) -> None:
        file, self._file = self._file, None
        with suppress(OSError):  # closing tries once more to write what a full disk refused
            if file:
                file.close()


async def map_in(name: str, file: IO[bytes], square: float | None, limits: Limits) -> MapFile:
    """With no `square`, it must be a picture."""
    if square is not None and not 0.01 <= square <= 1000:
        raise Failure("A square must be from 0.01 to 1000 m.")
    return await finished(read_apart(partial(read_map, name=name, square=square, limits=limits), file))
