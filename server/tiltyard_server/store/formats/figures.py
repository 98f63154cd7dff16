"""Writes down the figures that a release added, so that a later change of a default cannot reach an old fight.

They are data, in a JSON file beside the migration:

    house_rules     each new house rule's value
    shelves         the entries of each new shelf
    entry_fields    for each old shelf, the usual value of each new field
    entries         the stock entries that differ from that
    sheets          the new fields of a person's sheet, and of a mount's
"""

from copy import deepcopy
from importlib.resources import files

import orjson

from .steps import Table, books_in, sheets_in, table


def read_figures(filename: str) -> Table:
    return table(orjson.loads((files(__package__) / filename).read_bytes()))


def write_down(figures: Table, change: Table) -> None:
    """Whatever the record has already stays as it is."""
    for book in books_in(change):
        add_missing(table(book["house_rules"]), table(figures["house_rules"]))
        _complete_catalog(figures, book)
    for sheet in sheets_in(change):
        sort = "person" if sheet["kind"] == "person" else "mount"
        add_missing(table(sheet["extra"]), table(table(figures["sheets"])[sort]))


def _complete_catalog(figures: Table, book: Table) -> None:
    catalog = table(book["catalog"])
    for shelf, usual in table(figures["entry_fields"]).items():
        stock = table(table(figures["entries"])[shelf])
        written = table(table(book["own"]).get(shelf, {}))
        for name, entry in table(catalog[shelf]).items():
            add_missing(table(entry), table(stock.get(_modeled_on(name, written), {})))
            add_missing(table(entry), table(usual))
    add_missing(catalog, table(figures["shelves"]))


def _modeled_on(name: str, written: Table) -> str:
    """The entry at the end of a chain of `like`."""
    passed = set()
    while name in written and name not in passed:
        passed.add(name)
        name = str(table(written[name]).get("like", name))
    return name


def add_missing(stored: Table, gained: Table) -> None:
    for name, value in gained.items():
        stored.setdefault(name, deepcopy(value))
