"""Printing. What users typed is never read as markup, and cannot send the terminal a control code."""

import contextlib
import io
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from tiltyard_protocol.values import Json

from ..escaping import escaped, tame
from ..game.state import GM, SPECTATOR
from ..store.seats import Seats

if TYPE_CHECKING:
    from rich.console import Console


@cache
def _console(stderr: bool = False) -> "Console":
    from rich.console import Console

    if isinstance(stream := sys.stderr if stderr else sys.stdout, io.TextIOWrapper):
        # Windows would write a file or a pipe in a code page that has no arrows, and only one script.
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(text: str = "", style: str | None = None) -> None:
    with contextlib.suppress(SystemExit):  # rich's answer to a closed pipe, which must not stop a fight half way
        _console().print(tame(text), style=style, soft_wrap=True)


def complain(text: str) -> None:
    _console(stderr=True).print("\n".join(map(tame, text.split("\n"))), soft_wrap=True)


def emit(data: bytes) -> None:
    """A document for another program: UTF-8, whatever the terminal's encoding."""
    sys.stdout.buffer.write(escaped(data) + b"\n")


def tabulate(title: str | None, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    from rich import box
    from rich.table import Column, Table

    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(tame, row))
    _console().print(table)


def print_links(base: str, seats: Seats) -> None:
    names = {GM: "GM", **seats.names, SPECTATOR: SPECTATOR}
    width = max(map(len, names.values()))
    for seat, name in names.items():
        say(f"  {name:{width}}  {base}/e/{seats.id}#{seats.tokens[seat]}")


def texts(items: Json) -> list[str]:
    return [str(item) for item in items] if isinstance(items, list) else []
