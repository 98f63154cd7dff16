"""What a seat may upload: the GM maps and anyone's art, and a player a little art."""

from attrs import evolve

from tiltyard_protocol import requests
from tiltyard_protocol.values import Object, Refused
from tiltyard_rules.values import OverLimit

from ..game.checks import check_takes_part
from ..game.state import GM
from ..maps.files import mebibytes
from ..rooms.room import Room
from ..rooms.workers import finished
from .uploads import Upload, map_in


async def answer(room: Room, seat: str, upload: Upload, request: requests.Upload | requests.Picture) -> Object:
    limits = room.limits
    check_takes_part(seat)
    if isinstance(request, requests.Upload):
        if request.offset == 0:
            await _check_allowance(room, seat, request.size)
        return await upload.add(request, limits.upload)
    if request.map and seat != GM:
        raise Refused("forbidden", "Only the GM can change the map.")
    with upload.taken() as (name, file):
        async with room.uploads[seat]:  # or several sockets could each take the whole allowance
            own = limits if seat == GM else evolve(limits, pixels=min(limits.pixels, limits.player_pixels))
            found = await map_in(name, file, request.square if request.map else None, own)
            drawn: Object = {"field": found.field, "measured": found.measured, "notes": list(found.notes)}
            if (picture := found.picture) is None:
                return {"path": None, **drawn}
            await _check_allowance(room, seat, len(picture.data))
            path = await finished(room.store.pictures.keep(picture, room.seats.instance, seat))
    kept: Object = {"path": path, "width": picture.width, "height": picture.height}
    return {**kept, **drawn} if request.map else kept


async def _check_allowance(room: Room, seat: str, size: int) -> None:
    most = room.limits.player_upload
    if seat != GM and size > (left := max(0, most - await room.store.pictures.uploaded(room.seats.instance, seat))):
        raise OverLimit(
            f"That file has {mebibytes(size)}. A player may upload {mebibytes(most)} to one fight,"
            f" and you have {mebibytes(left)} left."
        )
