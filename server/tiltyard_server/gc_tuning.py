"""Python's own settings, for a process that many tables wait on."""

import gc
import sys


def keep_pauses_short() -> None:
    """Call once start-up is done."""
    # States are trees, which reference counts free at once. So young collections can stay small, and full ones rare.
    gc.freeze()
    gc.set_threshold(5000, 2, 140)
    # The store's thread needs the interpreter back after every statement, and by default would wait 5 ms each time.
    sys.setswitchinterval(0.0005)
