"""When Python collects garbage, in a process that many tables wait on, and in its workers.

States are trees, which reference counts free at once, so play leaves the collector next to nothing to find. Yet each
collection goes through all that is new since the last, which on a busy server is the state of every table.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

# These two count the objects that there are more of than at the last collection.
_WORTH_COLLECTING = 30_000
_OVERDUE = 250_000
_YOUNG_TO_A_FULL = 10  # collections
_GLANCE_SECONDS = 1
_QUIET = 0.1  # the share of the time for which the event loop is busy


@contextmanager
def loading() -> Iterator[None]:
    """Modules are never garbage. To collect among them would add half to the time that a command takes to start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def collect_seldom() -> None:
    """Call once start-up is done."""
    gc.freeze()
    gc.set_threshold(_OVERDUE, 0, _YOUNG_TO_A_FULL)


def keep_pauses_short() -> None:
    """The same for a server, which should also `collect_when_quiet`."""
    collect_seldom()
    # The store's thread needs the interpreter back after every statement, and by default would wait 5 ms each time.
    sys.setswitchinterval(0.0005)


async def collect_when_quiet() -> None:
    """For ever, so that a pause seldom comes while requests are waiting."""
    while True:
        busy_before = time.thread_time()
        await asyncio.sleep(_GLANCE_SECONDS)
        is_quiet = time.thread_time() - busy_before < _QUIET * _GLANCE_SECONDS
        growth, _, young_collections = gc.get_count()
        if is_quiet and growth > _WORTH_COLLECTING:
            gc.collect(1 if young_collections < _YOUNG_TO_A_FULL else 2)
