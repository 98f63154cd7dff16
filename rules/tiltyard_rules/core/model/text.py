"""Names as people type them, and values as a sentence has them."""

import unicodedata
from collections.abc import Mapping, Sequence

from .values import Json


def as_id(text: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", text).casefold().split())


def as_slug(text: str) -> str:
    return as_id(text).replace("-", "_")


def as_side(text: str) -> str:
    return " ".join(text.casefold().split())


def shown(raw: Json) -> str:
    """A value as a message quotes it: short, on one line."""
    if isinstance(raw, str):
        return repr(raw if len(raw) <= 60 else f"{raw[:60]}…")
    if isinstance(raw, Mapping | Sequence):
        return "a table" if isinstance(raw, Mapping) else "a list"
    if isinstance(raw, int) and raw.bit_length() > 64:
        return "a huge number"
    return "nothing" if raw is None else str(raw).lower()


def spoken(slug: str) -> str:
    """A slug as it reads in a sentence: `long_bow` is "long bow"."""
    return slug.replace("_", " ")


def meters(length: float) -> str:
    return f"{round(length, 2):g} m"


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"
