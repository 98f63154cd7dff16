"""Python's own settings, for a process that many tables wait on, and for its workers."""

import gc
import sys


def keep_pauses_short() -> None:
    """Call once start-up is done."""
    # States are trees, which reference counts free at once, so a collection finds next to nothing. The first figure
    # is above what a hundred requests in hand hold between them; the second keeps a pause to two such lots.
    gc.freeze()
    gc.set_threshold(30_000, 0, 35)
    # The store's thread needs the interpreter back after every statement, and by default would wait 5 ms each time.
    sys.setswitchinterval(0.0005)


def collect_seldom() -> None:
    """For a worker. The odds hold many objects for a moment, and leave no circles among them."""
    gc.freeze()
    gc.set_threshold(200_000)
