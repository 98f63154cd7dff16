"""An encounter as one JSON file: its whole log and its pictures, and nothing of tokens or requests."""

import asyncio
import base64
import codecs
import hashlib
import re

import orjson
from attrs import evolve

from tiltyard_protocol.values import Object
from tiltyard_rules.hosting import PICTURE

from ..failures import Failure
from ..game.state import Game
from ..maps.pictures import Picture, read_picture
from . import migrations
from .parts import WHOLE_EVERY, read_parts, write_parts
from .pictures import named_in
from .records import Record
from .store import Store

_NOT_WHOLE = "{} is not a whole file from `tiltyard export`, saved as UTF-8."
_DAMAGED = "{} has been damaged or edited since it was exported."


async def export(store: Store, id: str) -> bytes:
    seats = await store.existing(id)
    records = await store.records(seats.instance, 0, 2**62)
    log: list[Object] = [
        {"change": orjson.loads(r.change), "events": orjson.loads(r.events or b"null")} for r in records
    ]
    head = {"tiltyard_export": migrations.latest(), "encounter": id, "checksum": _checksum(log), "log": log}
    pictures = await store.pictures.find(sorted({path for record in records for path in named_in(record.change)}))
    if not pictures:
        return orjson.dumps(head)
    # Put together from small pieces, since encoding it in one go would hold up every table.
    pieces = [orjson.dumps(head)[:-1], b',"pictures":{']
    for path, stored in pictures.items():
        parts = [b'"%b",' % base64.b64encode(part) async for part in store.pictures.parts(stored)]
        opening = f'"{path}":{{"sha256":"{stored.digest}","parts":['.encode()
        pieces += [opening, *parts[:-1], parts[-1][:-1], b"]}", b","]
    return await asyncio.to_thread(b"".join, [*pieces[:-1], b"}}"])


def is_export(text: str) -> bool:
    return bool(re.match(r'\ufeff?\s*\{\s*"tiltyard_export"', text))


def read_export(data: bytes, filename: str) -> tuple[str, Game, list[Record]]:
    """Its id, its latest state and its log."""
    try:
        found = orjson.loads(data.decode("utf-8-sig"))
        version = found["tiltyard_export"]
    except (ValueError, LookupError, TypeError):
        raise Failure(_NOT_WHOLE.format(filename)) from None
    version = migrations.check_readable(filename, version)
    try:
        if _checksum(found["log"]) != found["checksum"]:
            raise ValueError
        log = [
            Record(seq, orjson.dumps(step["change"]), orjson.dumps(step["events"]) if step["events"] else None)
            for seq, step in enumerate(found["log"])
        ]
        for seq, change in migrations.upgraded([(record.seq, record.change) for record in log], version):
            log[seq] = log[seq]._replace(change=change)
        last = len(log) - 1
        game = read_parts(None, [record.change for record in log[last - last % WHOLE_EVERY :]])
        if game.campaign.next:  # its new links open no other fight
            game = evolve(game, campaign=evolve(game.campaign, next=None))
            log.append(Record(len(log), write_parts(None, game, ())))
        return str(found["encounter"]), game, log
    except (ValueError, LookupError, TypeError):
        raise Failure(_DAMAGED.format(filename)) from None


def unpacked(data: bytes, filename: str, most_pixels: int) -> tuple[bytes, dict[str, Picture]]:
    """An export without its pictures, for `read_export`; and those, by path."""
    try:
        found, pictures = orjson.loads(data.removeprefix(codecs.BOM_UTF8)), {}
        migrations.check_readable(filename, found["tiltyard_export"])
    except (ValueError, LookupError, TypeError):
        raise Failure(_NOT_WHOLE.format(filename)) from None
    try:
        for path, held in found.pop("pictures", {}).items():
            whole = b"".join(map(base64.b64decode, held.pop("parts")))
            pictures[path] = picture = read_picture(whole, f"A picture in {filename}", most_pixels)
            if not (PICTURE.fullmatch(path) and path.endswith(picture.suffix) and picture.digest == held["sha256"]):
                raise ValueError
        return orjson.dumps(found), pictures
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Failure(_DAMAGED.format(filename)) from None


def _checksum(log: list[Object]) -> str:
    return hashlib.sha256(orjson.dumps(log, option=orjson.OPT_SORT_KEYS)).hexdigest()
