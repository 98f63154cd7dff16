"""Keeps Python's cycle collector from pausing every table."""

import gc


def collect_rarely() -> None:
    """Call once start-up is done. States are trees, which reference counts free at once; cycles are few."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 100)
