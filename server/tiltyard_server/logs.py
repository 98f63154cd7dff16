"""Logs go to standard error from a thread, since a click in a Windows console blocks whoever writes to it."""

import atexit
import logging
import queue
import sys
from functools import cache
from logging.handlers import QueueHandler, QueueListener

import structlog


@cache
def _lines() -> queue.SimpleQueue[logging.LogRecord]:
    lines: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    listener = QueueListener(lines, logging.StreamHandler(sys.stderr))
    listener.start()
    atexit.register(listener.stop)
    return lines


def configure_logs(as_json: bool = False, level: str = "info") -> None:
    stamps: list[structlog.typing.Processor] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper("iso")]
    # Both renderers escape what users typed, and neither prints a traceback's local variables.
    plain = structlog.dev.ConsoleRenderer(
        colors=False, repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
    )
    renderers: list[structlog.typing.Processor] = (
        [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()] if as_json else [plain]
    )
    handler = QueueHandler(_lines())
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *renderers],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("tiltyard").setLevel(level.upper())
    logging.getLogger("websockets").setLevel(logging.CRITICAL)  # it logs each port scan, and at DEBUG the tokens
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[level.upper()]),
        logger_factory=lambda *_: logging.getLogger("tiltyard"),
        cache_logger_on_first_use=True,
    )
