"""A combatant as a record has it: flat, with its own place and the ids of those who share its body."""

from collections.abc import Mapping

import cattrs
from msgspec.structs import asdict

from tiltyard_protocol.values import Json
from tiltyard_rules.core import Combatant
from tiltyard_rules.values import almanac_fields, with_almanac_fields

from .structs import struct_reader

_KEPT_ELSEWHERE = ("body", "ready_with", "ready_at_mount", "rising")


def store_flat(converter: cattrs.Converter) -> None:
    """A rider that has been read knows only its own seat, until the encounter is `linked`."""
    structure = struct_reader(Combatant, converter)

    def written(one: Combatant) -> dict[str, object]:
        """Its records, such as a modifier, are left for the encoder to hand back."""
        record = asdict(one)
        for name in _KEPT_ELSEWHERE:
            del record[name]
        body = one.body
        record.update(
            at=body.at,
            heading=body.heading,
            altitude=body.altitude,
            rides=one.rides,
            behind=one.behind,
            rider=one.rider,
            passengers=one.passengers,
            footprint=body.footprint,
            extra=almanac_fields(one),
        )
        return record

    def read(record: Mapping[str, Json], kind: type[Combatant]) -> Combatant:
        stance = {word: record[word] for word in ("at", "heading", "altitude", "footprint") if word in record}
        stance["driverless"] = bool(record.get("passengers")) and not record.get("rider")
        one = structure({**record, "body": {"seats": _seats(record), **stance}}, kind)
        return with_almanac_fields(one.but(extra={}), one.extra)

    converter.register_unstructure_hook(Combatant, written)
    converter.register_structure_hook(Combatant, read)


def _seats(record: Mapping[str, Json]) -> list[Json]:
    if record.get("behind"):
        return [record["behind"], "", record["id"]]
    passengers = record.get("passengers")
    if not isinstance(passengers, list):  # as release 1.1 wrote it
        passengers = [record.get("passenger")]
    seats = [record.get("rides"), record["id"], record.get("rider"), *passengers]
    return [id for id in seats if id]
