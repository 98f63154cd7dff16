"""Reads an uploaded file in a process of its own, whose time and memory are then no table's."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, TypeVar

from tiltyard_rules.hosting import OverLimit

from ..failures import Failure

T = TypeVar("T")
_WAITING = ThreadPoolExecutor(2, "maps")
_SECONDS = 120


async def read_apart(read: Callable[[bytes], T], file: IO[bytes]) -> T:
    """`read` must be something that pickle can name. It may raise `Failure` or `OverLimit`."""

    def wait() -> tuple[T] | tuple[bool, str]:
        command = [sys.executable, "-P", "-m", __name__, pickle.dumps(read).hex()]
        alone = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        with subprocess.Popen(command, stdin=file, stdout=subprocess.PIPE, env=alone) as process:
            assert process.stdout
            (deadline := threading.Timer(_SECONDS, process.kill)).start()
            try:
                answer: tuple[T] | tuple[bool, str] = pickle.load(process.stdout)
            except (EOFError, pickle.UnpicklingError):
                return True, "Reading that file took more time or memory than this server has."
            finally:
                deadline.cancel()
        return answer

    answer = await asyncio.get_running_loop().run_in_executor(_WAITING, wait)
    if len(answer) == 1:
        return answer[0]
    raise OverLimit(answer[1]) if answer[0] else Failure(answer[1])


def _main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    sys.stdin.buffer.seek(0)
    answer: object
    try:
        answer = (pickle.loads(bytes.fromhex(sys.argv[1]))(sys.stdin.buffer.read()),)
    except (Failure, OverLimit) as why:
        answer = isinstance(why, OverLimit), str(why)
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
