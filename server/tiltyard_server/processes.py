"""What every worker process does first."""

import multiprocessing
import os
import signal
import sys
import threading

from .gc_tuning import keep_pauses_short


def begin_work(niceness: int) -> None:
    """Give way to others by so much, leave Ctrl+C to the parent, and never outlive it."""

    def follow_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    keep_pauses_short()
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=follow_the_parent, daemon=True).start()
