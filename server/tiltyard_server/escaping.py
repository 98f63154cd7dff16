"""Writes out the control codes in what users typed, so that no terminal or editor acts on them."""

import re

_LEFT_BY_JSON = "\x7f-\x9f\u2028-\u202e\u2066-\u2069"  # and by TOML
_IN_A_LINE = re.compile(f"[\x00-\x1f{_LEFT_BY_JSON}]")
_IN_A_DOCUMENT = re.compile(f"[{_LEFT_BY_JSON}]")


def tame(text: object) -> str:
    """For a line that a person reads."""
    return _IN_A_LINE.sub(lambda found: repr(found[0])[1:-1], str(text))


def escaped(document: bytes) -> bytes:
    """JSON or TOML that means the same."""
    if document.isascii() and b"\x7f" not in document:
        return document
    return _IN_A_DOCUMENT.sub(lambda found: f"\\u{ord(found[0]):04X}", document.decode()).encode()
