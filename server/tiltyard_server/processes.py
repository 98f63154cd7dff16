"""How many worker processes there may be, and what each does first."""

import multiprocessing
import os
import signal
import sys
import threading

from .gc_tuning import collect_seldom

_MOST_ON_WINDOWS = 61  # there `wait` takes at most 63 pipes, and Python keeps its own pools to 61
_MOST_FOR_A_SERVER = 4


def cores() -> int:
    """How many workers can be put to use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    found = os.cpu_count() or 1
    return min(found, _MOST_ON_WINDOWS) if sys.platform == "win32" else found


def spare_cores() -> int:
    """How many of one kind a server may have, which leaves a core for its tables."""
    return max(1, min(_MOST_FOR_A_SERVER, cores() - 1))


def begin_work(niceness: int) -> None:
    """Give way to others by so much, leave Ctrl+C to the parent, and never outlive it."""

    def follow_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=follow_the_parent, daemon=True).start()
