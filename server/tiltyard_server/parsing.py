"""From a file's text to its tables, at a bounded cost, or to what is wrong and where."""

import json
import re
import tomllib
import unicodedata

from tiltyard_protocol.values import Json, Object
from tiltyard_rules.words import Mistake, Mistakes, shown

# tomllib's memory grows with the square of a key's parts, and by most of a kilobyte for each table.
_MOST_PARTS = 16
_MOST_TABLES = 200_000
_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
_TOKEN = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'  # each kind of string may be left open, so nothing is read twice
    r"|'''(?:[^']|'(?!''))*+'{0,5}|#.*+"
    rf"|(?P<table>[\[{{])|(?P<part>{_PART})(?P<dot>[ \t]*+\.)?"
)


def parse(text: str, filename: str, is_json: bool) -> Json:
    """Raises `Mistakes`."""
    file = filename[:200]
    if not is_json and (excess := _excess(text)):
        raise Mistakes([Mistake(file, excess)], over_limit=True, names={file: file})
    try:
        # Not orjson, which would let one of two entries with the same key vanish.
        tables: Json = json.loads(text, object_pairs_hook=_unrepeated) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else _located(str(error), text)
        mistake = Mistake(file, f"is not valid {'JSON' if is_json else 'TOML'}: {cause}")
        raise Mistakes([mistake], names={file: file}) from None
    return tables


def _excess(toml: str) -> str | None:
    parts = 1
    tables = 0
    for token in _TOKEN.finditer(toml):
        parts = parts + 1 if token["dot"] else 1
        if token["dot"] or token["table"]:
            tables += 1
        if parts > _MOST_PARTS:
            line = toml.count("\n", 0, token.start()) + 1
            return f"has a key of too many dotted parts, at line {line}; the limit is {_MOST_PARTS}"
        if tables > _MOST_TABLES:
            return f"has too many tables, lists and dots; the limit is {_MOST_TABLES}"
    return None


def _located(cause: str, text: str) -> str:
    """The parser's complaint, with its line, and with any character there that only looks like the right one."""
    if not (places := re.findall(r"line (\d+),? column (\d+)", cause)):
        return cause
    number, column = map(int, places[-1])
    line = "".join(text.split("\n")[number - 1 : number]).removesuffix("\r")
    at_fault = [one for one in line[column - 1 : column] if not (one.isascii() or one.isalnum())]
    for odd in (at_fault or [one for one in line if unicodedata.category(one) in ("Pi", "Pf")])[:1]:
        name = unicodedata.name(odd, "strange character").lower()
        cause += f". It has a {name} (U+{ord(odd):04X}), as text from a web page can; type that part again"
    start = max(0, column - 80)
    excerpt = "".join(
        one if one.isprintable() or one == "\t" else f"<U+{ord(one):04X}>" for one in line[start : start + 160]
    )
    return f"{cause}. The line is: {'…' if start else ''}{excerpt.expandtabs(1).strip()}"


def _unrepeated(pairs: list[tuple[str, Json]]) -> Object:
    table: dict[str, Json] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{shown(key)} is given twice in one object")
        table[key] = value
    return table
