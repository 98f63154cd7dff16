"""A combatant as a record has it: flat, with its own place and the ids of those who share its body."""

from collections.abc import Mapping

import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from tiltyard_protocol.values import Json
from tiltyard_rules.core import Combatant
from tiltyard_rules.values import almanac_fields, with_almanac_fields

_LEFT_OUT = override(omit=True)


def store_flat(converter: cattrs.Converter) -> None:
    """A rider that has been read knows only its own seat, until the encounter is `linked`."""
    structure = make_dict_structure_fn(Combatant, converter)
    unstructure = make_dict_unstructure_fn(
        Combatant, converter, body=_LEFT_OUT, ready_with=_LEFT_OUT, ready_at_mount=_LEFT_OUT, rising=_LEFT_OUT
    )

    def written(one: Combatant) -> dict[str, Json]:
        return {
            **unstructure(one),
            "at": one.at,
            "heading": one.heading,
            "altitude": one.altitude,
            "rides": one.rides,
            "behind": one.behind,
            "rider": one.rider,
            "passengers": one.passengers,
            "footprint": one.body.footprint,
            "extra": almanac_fields(one),
        }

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
