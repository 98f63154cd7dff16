import cattrs
import orjson
from msgspec import Struct

from tiltyard_server.store.structs import store_structs


class Place(Struct, frozen=True):
    at: tuple[int, int]
    height: int = 7


class Rider(Struct, frozen=True):
    name: str
    place: Place | None = None


converter = cattrs.Converter()
store_structs(converter)


def test_a_struct_comes_back_as_it_was_stored():
    rider = Rider("Kay", Place((1, 2), height=3))
    stored = orjson.dumps(rider, default=converter.unstructure)
    assert stored == b'{"name":"Kay","place":{"at":[1,2],"height":3}}'
    assert converter.structure(orjson.loads(stored), Rider) == rider


def test_a_field_that_was_not_stored_takes_its_default_and_one_that_is_gone_is_passed_over():
    assert converter.structure({"at": [1, 2], "gone": True}, Place) == Place((1, 2), height=7)
