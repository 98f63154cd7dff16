"""Where a command's document goes: to standard output, or to a file that holds nothing else of value."""

import filecmp
import secrets
import shutil
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import IO

from ..escaping import escaped
from ..failures import Failure


def is_terminal(file: Path | None) -> bool:
    return file is None and sys.stdout.isatty()


async def write_out(pieces: AsyncIterator[bytes], file: Path | None, replace: bool) -> None:
    """A file is written whole or not at all. Without `replace`, one that holds something else stays as it is."""
    if file is None:
        await _pour(pieces, sys.stdout.buffer)
    elif file.exists() and not file.is_file():  # a device or a pipe
        with file.open("wb") as stream:
            await _pour(pieces, stream)
    else:
        await _write_file(pieces, file, replace)


async def _write_file(pieces: AsyncIterator[bytes], file: Path, replace: bool) -> None:
    target = file.resolve()
    draft = target.with_name(f".tiltyard-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            await _pour(pieces, stream)
        if not replace and _holds_something_else(target, draft):
            raise Failure(f"There is already a file {file}. Choose another name, or add --replace.")
        draft.replace(target)
    except OSError as error:
        raise Failure(f"{file} cannot be written: {error.strerror or error}.") from None
    finally:
        if draft.exists():
            draft.unlink()


def _holds_something_else(file: Path, draft: Path) -> bool:
    return file.exists() and file.stat().st_size > 0 and not filecmp.cmp(file, draft, shallow=False)


async def _pour(pieces: AsyncIterator[bytes], stream: IO[bytes]) -> None:
    async for piece in pieces:
        stream.write(escaped(piece))
