"""An encounter as one JSON file: its whole log, and nothing of tokens or requests."""

import hashlib
import re

import orjson
from attrs import evolve

from tiltyard_protocol.values import Object

from ..failures import Failure
from ..game.state import Game
from . import migrations
from .parts import WHOLE_EVERY, read_parts, write_parts
from .records import Record
from .store import Store


async def export(store: Store, id: str) -> bytes:
    seats = await store.existing(id)
    records = await store.records(seats.instance, 0, 2**62)
    log: list[Object] = [
        {"change": orjson.loads(r.change), "events": orjson.loads(r.events or b"null")} for r in records
    ]
    return orjson.dumps(
        {"tiltyard_export": migrations.latest(), "encounter": id, "checksum": _checksum(log), "log": log}
    )


def is_export(text: str) -> bool:
    return bool(re.match(r'\ufeff?\s*\{\s*"tiltyard_export"', text))


def read_export(data: bytes, filename: str) -> tuple[str, Game, list[Record]]:
    """Its id, its latest state and its log."""
    try:
        found = orjson.loads(data.decode("utf-8-sig"))
        version = found["tiltyard_export"]
    except (ValueError, LookupError, TypeError):
        raise Failure(f"{filename} is not a whole file from `tiltyard export`, saved as UTF-8.") from None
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
        raise Failure(f"{filename} has been damaged or edited since it was exported.") from None


def _checksum(log: list[Object]) -> str:
    return hashlib.sha256(orjson.dumps(log, option=orjson.OPT_SORT_KEYS)).hexdigest()
