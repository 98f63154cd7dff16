"""Reads an uploaded file in a process of its own, whose time and memory are then no table's."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from tiltyard_rules.hosting import OverLimit

from ..failures import Failure
from ..limits import Limits
from .files import MapFile, read_map

_WAITING = ThreadPoolExecutor(2, "maps")
_SECONDS = 120


async def read_apart(file: IO[bytes], name: str, square: float | None, limits: Limits) -> MapFile:
    """As `read_map`."""

    def read() -> object:
        command = [sys.executable, "-P", "-m", __name__, pickle.dumps((name, square, limits)).hex()]
        alone = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        with subprocess.Popen(command, stdin=file, stdout=subprocess.PIPE, env=alone) as process:
            assert process.stdout
            (deadline := threading.Timer(_SECONDS, process.kill)).start()
            try:
                return pickle.load(process.stdout)
            except (EOFError, pickle.UnpicklingError):
                return None
            finally:
                deadline.cancel()

    match await asyncio.get_running_loop().run_in_executor(_WAITING, read):
        case MapFile() as found:
            return found
        case (bool(over_limit), str(why)):
            raise OverLimit(why) if over_limit else Failure(why)
    raise OverLimit(f"Reading {name} took more time or memory than this server has.")


def _main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    answer: object
    try:
        answer = read_map(sys.stdin.buffer.read(), *pickle.loads(bytes.fromhex(sys.argv[1])))
    except (Failure, OverLimit) as why:
        answer = isinstance(why, OverLimit), str(why)
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
