"""Names as people type them, and values as a sentence has them."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Mapping, Sequence

from .values import Json, Point

ID = re.compile(r"[a-z0-9_-]{1,64}")
PICTURE = re.compile(r"/pictures/[0-9a-f]{32}\.(?:png|jpg|webp)")  # a stored picture, by its path on the server


def as_id(text: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", text).casefold().split())


def as_slug(text: str) -> str:
    return as_id(text).replace("-", "_")


def as_player(name: str) -> str:
    """Any name as a player's id. Two names that read differently never share one."""
    id = as_id(name)
    return id if ID.fullmatch(id) else _marked(_plain(id)[1] or "player", id)


def fit_id(name: str, otherwise: str) -> str:
    """A name as an id. Where letters have no place in one, a mark keeps two such names apart."""
    plain, id = _plain(name)
    lost = len(id) > 64 or any(letter.isalnum() and not letter.isascii() for letter in plain)
    return _marked(id or otherwise, plain) if lost else id or otherwise


def _plain(name: str) -> tuple[str, str]:
    """Without accents; and with only what an id may hold."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold())).strip()
    return plain, re.sub(r"[^a-z0-9_-]+", "-", plain).strip("-")


def _marked(id: str, name: str) -> str:
    return f"{id[:55]}-{zlib.crc32(name.encode(errors='replace')):08x}"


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


def coordinates(at: Point) -> str:
    return f"({at[0]:g}, {at[1]:g})"


def bracketed(at: Point) -> str:
    """A place as a scenario writes it."""
    return f"[{at[0]:g}, {at[1]:g}]"


def listed(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def mid_sentence(name: str) -> str:
    """A name where it does not begin its sentence: "The pikes" is "the pikes"."""
    return f"the {name.removeprefix('The ')}" if name.startswith("The ") else name


def with_names_mid_sentence(text: str, names: Iterable[str]) -> str:
    """`mid_sentence` for each of these names that follows a word or a comma."""
    for name in names if " The " in text else ():
        pieces = re.split(rf"(?<=[\w,] ){re.escape(name)}", text)
        text = mid_sentence(name).join(pieces)
    return text
