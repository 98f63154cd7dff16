"""Reading pictures and Universal VTT, as other tools really write them."""

import json
import math
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from tests.maps import picture, places, universal
from tiltyard_rules.core.geometry.plane import distance_to_leg
from tiltyard_rules.values import OverLimit
from tiltyard_server.failures import Failure
from tiltyard_server.limits import Limits
from tiltyard_server.maps.files import read_map

WALLS = [[(30, 0), (30, 13.5)], [(30, 16.5), (30, 30)]]


def read(data, name="keep.dd2vtt", square=1.5, **limits):
    return read_map(data, name, square, Limits(**limits))


@pytest.mark.parametrize("origin", [(0, 0), (17, 4), (-3.5, 8)])
def test_a_map_is_measured_in_meters_from_its_pictures_corner(origin):
    found = read(universal(origin=origin))
    doors = [{"points": [(30, 13.5), (30, 16.5)], "open": False}]
    scenery = {"walls": WALLS, "fences": [], "doors": doors, "lights": []}
    assert found.field == {"width": 60, "height": 30, "square": 1.5, **scenery}
    assert found.notes == ()
    assert (found.picture.suffix, found.picture.data) == ("webp", picture("WEBP"))


def test_a_cropped_export_keeps_only_what_its_picture_shows():
    outside = [places((x, 100), (x + 0.5, 101), (x, 102)) for x in range(3000)]
    lines = [*outside, places((-10, 5), (10, 5), (10, -5)), places((0, 20), (40, 20))]
    portals = [
        {"bounds": places((50, 1), (50, 2)), "closed": True},
        {"bounds": places((5, 1), (5, 2)), "closed": False},
    ]
    field = read(universal(line_of_sight=lines, portals=portals), "keep.uvtt", square=1).field
    assert field["walls"] == [[(0, 5), (10, 5), (10, 0)], [(0, 20), (40, 20)]]
    assert field["doors"] == [{"points": [(5, 1), (5, 2)], "open": True}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_0_2_has_no_object_lines(encoding):
    assert read(universal(format=0.2, objects_line_of_sight=None).decode().encode(encoding)).field["walls"] == WALLS


def test_a_map_with_no_picture_still_gives_its_walls():
    found = read(json.dumps({**json.loads(universal()), "image": ""}).encode())
    assert (found.picture, found.field["walls"]) == (None, WALLS)
    assert found.notes[0].startswith("keep.dd2vtt holds no picture.")


def test_a_picture_that_is_not_the_shape_of_its_map_is_noted():
    (note,) = read(universal(picture(size=(80, 80)))).notes
    assert "has 80 × 80 pixels, which is not the shape of its 60 by 30 m field" in note


@pytest.mark.parametrize("loose", [False, True])
def test_outlines_are_simplified_by_at_most_five_centimeters(loose):
    dice, outlines = Random(1), []
    for x in range(3, 39, 4):
        ring = [(n * math.tau / 700, 1.2 + dice.uniform(-0.01, 0.01)) for n in range(700)]
        ring = [(x + far * math.cos(angle), 5 + far * math.sin(angle)) for angle, far in ring]
        outlines.append([*ring, ring[0]])
    lines = [places(*leg) for ring in outlines for leg in pairwise(ring)] if loose else [places(*r) for r in outlines]
    dice.shuffle(lines)
    walls = read(universal(line_of_sight=[], objects_line_of_sight=lines)).field["walls"]
    legs = [leg for line in walls for leg in pairwise(line)]
    assert len(walls) == 9 and len(legs) < 300 and all(line[0] == line[-1] for line in walls)
    strayed = [min(distance_to_leg((x * 1.5, y * 1.5), *leg) for leg in legs) for r in outlines for x, y in r[::3]]
    assert max(strayed) <= 0.05


def test_the_wall_limit_applies_to_what_is_left():
    zigzag = places(*((n / 10, n % 2) for n in range(300)))
    with pytest.raises(OverLimit, match="300 stretches of wall even when simplified; the limit is 100"):
        read(universal(line_of_sight=[zigzag]), walls=100)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (universal()[:-50], "keep.dd2vtt is damaged or cut short"),
        (b"[" * 100_000, "is damaged or cut short"),
        (b"{}", "not a Universal VTT map"),
        (universal(size=(0, 5)), "it is 0 by 5 squares"),
        (universal(line_of_sight=[[{"x": 1, "y": "two"}]]), r"line_of_sight\[0\]\[0\] must have the numbers"),
        (universal(line_of_sight=[places((1, math.nan), (1, 2))]), "must have the numbers"),
        (universal(portals=[5]), r"portals\[0\] must have `bounds`"),
        (universal(image=b"<svg/>"), "The picture in keep.dd2vtt is not a PNG, JPEG or WebP"),
        (universal(image=picture()[:-30]), "The picture in keep.dd2vtt is damaged"),
    ],
    ids=range(9),
)
def test_a_bad_map_is_refused_with_its_cause(data, why):
    with pytest.raises(Failure, match=why):
        read(data)


@pytest.mark.parametrize(("format", "suffix"), [("PNG", "png"), ("JPEG", "jpg"), ("WEBP", "webp")])
@pytest.mark.parametrize("size", [(80, 40), (4200, 2100)])
def test_a_picture_is_known_by_its_content_and_must_be_whole(format, suffix, size, tmp_path):
    Image.linear_gradient("L").resize(size).save(tmp_path / "file", format, method=0)
    data = (tmp_path / "file").read_bytes()
    found = read(data, "misnamed.gif")
    assert (found.picture.suffix, found.measured) == (suffix, False)
    assert found.field == {"width": 100, "height": 50, "square": 1.5}
    with pytest.raises(Failure, match=f"cut short: it is not a whole {format}"):
        read(data[: len(data) * 3 // 4], "a.png")
    with pytest.raises(OverLimit, match=f"{size[0]} × {size[1]} pixels; the limit is 3,000"):
        read(data, "a.png", pixels=3000)


@pytest.mark.parametrize("data", [b"<svg xmlns='http://www.w3.org/2000/svg'/>", picture("GIF"), b""], ids=range(3))
def test_no_other_kind_of_picture_is_taken(data):
    with pytest.raises(Failure, match="is not a PNG, JPEG or WebP picture"):
        read(data, "a.png")


def test_a_photograph_is_measured_the_way_up_that_a_browser_shows_it():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read(picture("JPEG", exif=exif), "a.jpg").field == {"width": 100, "height": 200, "square": 1.5}


@pytest.mark.parametrize(
    ("name", "pixels", "field"),
    [
        ("Crypt [8x4].png", (80, 40), (16, 8)),
        ("Forest_30x40.png", (400, 300), (80, 60)),
        ("Forest 40 x 30.png", (400, 306), (80, 61.2)),
        ("Forest 30×40.png", (400, 294), (80, 58.8)),
        ("Hall 50x51.png", (510, 500), (102, 100)),
        ("Hall 2x40x30.png", (400, 300), (80, 60)),
        ("Ford_70ppi.png", (700, 350), (20, 10)),
        ("Ford 140 DPI.png", (700, 350), (10, 5)),
        ("Ford 20x10 140ppi.png", (700, 350), (40, 20)),
    ],
)
def test_a_pictures_name_gives_its_scale(name, pixels, field):
    found = read(picture(size=pixels), name, square=2)
    assert found.field == {"width": field[0], "height": field[1], "square": 2}
    assert found.measured


@pytest.mark.parametrize("name", ["Crypt 400x300.png", "Crypt 4x4.png", "Crypt 40x31.png", "Crypt 600dpi.png"])
def test_a_name_that_does_not_fit_the_picture_gives_none(name):
    found = read(picture(size=(400, 300)), name)
    assert (found.field["width"], found.measured) == (100, False)
