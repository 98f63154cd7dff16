"""Checks that some bytes are a whole PNG, JPEG or WebP. They are never changed."""

import hashlib
import io
import re
from typing import NamedTuple

from tiltyard_rules.hosting import OverLimit

from ..failures import Failure

TYPES = {"png": "image/png", "jpg": "image/jpeg", "webp": "image/webp"}
_SIGNATURE = re.compile(rb"(?P<png>\x89PNG)|(?P<jpg>\xff\xd8\xff)|(?P<webp>RIFF....WEBP)", re.DOTALL)
_DECODED = 8_000_000  # pixels; a larger PNG or WebP would take hundreds of megabytes, so only its structure is checked
_ORIENTATION, _QUARTER_TURNS = 0x0112, (5, 6, 7, 8)


class Picture(NamedTuple):
    suffix: str
    width: int
    height: int
    digest: str
    data: bytes


def suffix_of(data: bytes) -> str | None:
    found = _SIGNATURE.match(data)
    return found.lastgroup if found else None


def read_picture(data: bytes, name: str, most_pixels: int) -> Picture:
    """Raises `Failure` or `OverLimit`, which call it by `name`."""
    from PIL import Image  # here, since most commands never need it

    if (suffix := suffix_of(data)) is None:
        raise Failure(f"{name} is not a PNG, JPEG or WebP picture. Save it as one of those.")
    Image.MAX_IMAGE_PIXELS = None  # the limit is ours to state
    formats = [TYPES[suffix].removeprefix("image/").upper()]
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            width, height = image.size
            if width * height > most_pixels:
                raise OverLimit(f"{name} has {width} × {height} pixels; the limit is {most_pixels:,} in all.")
            image.verify()
        with Image.open(io.BytesIO(data), formats=formats) as image:
            if suffix == "jpg" and image.getexif().get(_ORIENTATION) in _QUARTER_TURNS:  # as browsers show it
                width, height = height, width
            image.draft(None, (1, 1))
            if image.width * image.height <= _DECODED:
                image.load()
    except OverLimit:
        raise
    except Exception:  # each decoder has errors of its own
        raise Failure(f"{name} is damaged or cut short: it is not a whole {formats[0]} picture.") from None
    return Picture(suffix, width, height, hashlib.sha256(data).hexdigest(), data)
