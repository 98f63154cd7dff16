"""One socket's file, as it arrives. It waits in a file with no name, of which even a crash leaves nothing."""

import asyncio
import base64
import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import PureWindowsPath
from typing import IO

from tiltyard_protocol import requests
from tiltyard_protocol.values import Object, Refused

from ..failures import Failure
from ..limits import Limits
from ..maps import file_kinds
from ..maps.files import MapFile, check_size, read_map
from ..maps.worker import read_apart
from ..rooms.workers import finished

_AGAIN = "The server does not have the whole of that file so far. Send it again from its start."


class Upload:
    def __init__(self, archive: int = 0) -> None:
        """One of Tiltyard's own files may have `archive` bytes, however small the limit on others."""
        self._archive = archive
        self._file: IO[bytes] | None = None
        self._name = ""
        self._size = 0
        self._received = 0

    def most_for_own_files(self, most: int) -> int:
        return max(most, self._archive)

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
        try:
            data = base64.b64decode(chunk.data, validate=True)
        except ValueError:
            raise Refused("malformed", "`data` must be base64.") from None
        if chunk.offset == 0:
            self._begin(name, chunk.size, data, most)
        if not (file := self._file) or (name, chunk.size, chunk.offset) != (self._name, self._size, self._received):
            raise Refused("stale", _AGAIN)
        self._received += len(data)
        if self._received > self._size:
            raise Refused("malformed", "That is more than the file's `size`.")
        await asyncio.to_thread(lambda: (file.write(data), file.flush()))
        return {"received": self._received}

    def _begin(self, name: str, size: int, opening: bytes, most: int) -> None:
        if size > most and file_kinds.kind_of(io.BytesIO(opening), name) in file_kinds.CARRIERS:
            most = self.most_for_own_files(most)
        check_size(name, size, most)
        if size < 1:
            raise Failure(f"{name} is empty.")
        self.drop()
        self._name = name
        self._size = size
        self._received = 0
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it lives across requests

    @contextmanager
    def taken(self) -> Iterator[tuple[str, IO[bytes]]]:
        """The whole file and its name, once."""
        file = self._file
        self._file = None
        try:
            if not file or self._received < self._size:
                raise Refused("stale", _AGAIN)
            file.seek(0)
            yield self._name, file
        finally:
            discard(file)

    def drop(self) -> None:
        discard(self._file)
        self._file = None


def discard(file: IO[bytes] | None) -> None:
    """Closes a temporary file on a thread, since freeing a large one takes a while."""

    def close(file: IO[bytes]) -> None:
        with suppress(OSError):  # closing tries once more to write what a full disk refused
            file.close()

    if file:
        asyncio.get_running_loop().run_in_executor(None, close, file)


async def map_in(name: str, file: IO[bytes], square: float | None, limits: Limits) -> MapFile:
    """With no `square`, it must be a picture."""
    if square is not None and not 0.01 <= square <= 1000:
        raise Failure("A square must be from 0.01 to 1000 m.")
    file_kinds.checked_kind(file, name, file_kinds.ART if square is None else file_kinds.MAP, file_kinds.BOXES)
    return await finished(read_apart(partial(read_map, name=name, square=square, limits=limits), file))
