"""An encounter as one JSON file: its log and its pictures. It has no tokens, no requests and no players' whispers."""

import asyncio
import hashlib
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import NamedTuple

import orjson
from attrs import evolve
from msgspec.structs import replace

from tiltyard_protocol.values import Json, Object

from ..failures import Failure
from ..game.state import GM, Game, Told
from ..game.views.audiences import heard_by
from ..maps.carried import carried_pictures
from ..maps.pictures import Picture
from . import migrations
from .carrying import json_with_pictures
from .parts import WHOLE_EVERY, read_parts, write_parts
from .pictures import named_in
from .records import Record, read_events
from .store import Store

LEFT_OUT = "An export leaves out whispers between players."
_NOT_WHOLE = "{} is not a whole file from `tiltyard export`, saved as UTF-8."
_DAMAGED = "{} has been damaged or edited since it was exported."
_PAGE = 64  # records in memory at once
_FIRST_CHECKED_BY_VALUE = 3  # the checksum of an earlier format is of its numbers as they are spelled in the file


class Export(NamedTuple):
    id: str
    log: Sequence[Record]
    pictures: Mapping[str, Picture]  # by path


async def export(store: Store, id: str) -> AsyncIterator[bytes]:
    """The file, in pieces that are each quick to make."""
    instance = (await store.existing(id)).instance
    await store.check_upgraded(instance)
    head = (await store.heads([instance])).get(instance)
    length = head.seq + 1 if head else 1
    about = {"tiltyard_export": migrations.latest(), "encounter": id, "note": LEFT_OUT}
    checksum = hashlib.sha256()
    paths: set[str] = set()

    def written(records: list[Record]) -> bytes:
        steps = [_step(record) for record in records]
        for record, step in zip(records, steps, strict=True):
            checksum.update(_by_value(step))
            paths.update(named_in(record.change))
        return b",".join(map(orjson.dumps, steps))

    before_page = orjson.dumps(about).removesuffix(b"}") + b',"log":['
    for first in range(0, length, _PAGE):
        if not (records := await store.records(instance, first, min(first + _PAGE, length) - 1)):
            raise Failure(f"{id} was deleted while it was being exported.")
        yield before_page + await asyncio.to_thread(written, records)
        before_page = b","
    ending = f'],"checksum":"{checksum.hexdigest()}"}}'.encode()
    async for piece in json_with_pictures(ending, paths, store.pictures):
        yield piece


def _step(record: Record) -> Object:
    events = [one for one in read_events(record.events) if not _is_players_whisper(one)]
    return {"change": orjson.loads(record.change), "events": events or None}


def _is_players_whisper(told: Told) -> bool:
    _, event = told
    return event["kind"] == "say" and not heard_by(GM, [told])


def _by_value(step: Json) -> bytes:
    """Not by orjson, whose releases spell a float in different ways. This spells it as Python's `repr` does."""
    return json.dumps(step, sort_keys=True, separators=(",", ":")).encode()


def read_export(data: bytes, filename: str, most_pixels: int) -> Export:
    """Checked, and brought up to the latest format."""
    try:
        found = json.loads(data.decode("utf-8-sig"), parse_float=orjson.Fragment)  # which keeps each one's spelling
        version = migrations.check_readable(filename, found["tiltyard_export"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Failure(_NOT_WHOLE.format(filename)) from None
    try:
        if _checksum(found["log"], version) != found["checksum"]:
            raise ValueError
        log = [
            Record(seq, orjson.dumps(step["change"]), orjson.dumps(step["events"]) if step["events"] else None)
            for seq, step in enumerate(found["log"])
        ]
        log = list(migrations.upgraded(log, version))
        id = str(found["encounter"])
    except migrations.DamagedRecord as damage:
        raise Failure(f"{filename} cannot be opened: {damage}.") from None
    except (ValueError, LookupError, TypeError):
        raise Failure(_DAMAGED.format(filename)) from None
    return Export(id, log, carried_pictures(found.get("pictures", {}), filename, most_pixels))


def _checksum(log: Sequence[object], version: int) -> str:
    """Of a log whose floats are as the file spells them."""
    if version < _FIRST_CHECKED_BY_VALUE:
        return hashlib.sha256(orjson.dumps(log, option=orjson.OPT_SORT_KEYS)).hexdigest()
    checksum = hashlib.sha256()
    for step in log:
        checksum.update(_by_value(orjson.loads(orjson.dumps(step))))
    return checksum.hexdigest()


def resumed(exported: Export, filename: str) -> tuple[Game, list[Record]]:
    """Its latest state and its log, as a new encounter takes them."""
    log = list(exported.log)
    last = len(log) - 1
    try:
        game = read_parts(None, [record.change for record in log[last - last % WHOLE_EVERY :]])
    except (ValueError, LookupError, TypeError):
        raise Failure(_DAMAGED.format(filename)) from None
    if game.campaign.next:  # its new links open no other fight
        game = replace(game, campaign=evolve(game.campaign, next=None))
        log.append(Record(len(log), write_parts(None, game, ())))
    return game, log
