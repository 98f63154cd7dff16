"""The lights of a Universal VTT file."""

import pytest

from tests.maps import places, universal
from tiltyard_server.limits import Limits
from tiltyard_server.maps.files import read_map


def light(x, y, **fields):
    return {"position": places((x, y))[0], "range": 4, "color": "ffFFad58", **fields}


def read(lights, origin=(0, 0), most=200):
    found = read_map(universal(origin=origin, lights=lights), "tomb.dd2vtt", 1.5, Limits(lights=most))
    return found.field["lights"], found.notes


def test_they_are_in_meters_from_the_pictures_corner_and_those_cropped_off_are_gone():
    lights, notes = read([light(12, 7), light(13, 7, color=None), light(9, 7)], origin=(10, 5))
    assert lights == [{"at": (3, 3), "radius": 6, "color": "#ffad58"}, {"at": (4.5, 3), "radius": 6, "color": None}]
    assert notes == ()


@pytest.mark.parametrize(
    "damaged",
    [None, {}, light(1, "2"), light(1, 2, range=0), light(1, 2, range=True), light(1, 2, range=float("nan"))],
)
def test_one_that_cannot_be_read_is_left_out_with_a_note(damaged):
    lights, notes = read([damaged, light(2, 2)])
    assert (len(lights), notes) == (1, ("tomb.dd2vtt has 1 light with no usable position or range, left out.",))


def test_so_are_all_of_them_if_they_are_no_list():
    assert read("many") == ([], ("The lights in tomb.dd2vtt are not a list, and were left out.",))


def test_past_the_limit_the_largest_are_kept():
    lights, [note] = read([light(2, 2, range=reach) for reach in (1, 6, 2)], most=2)
    assert [one["radius"] for one in lights] == [9, 3]
    assert "the limit `lights` is 2" in note
