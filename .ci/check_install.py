"""Run with an installed Tiltyard's own Python, outside the checkout: does it play, read maps and serve its files?

With `--bundled`, it also plays every bundled fight.
"""

import base64
import io
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from importlib.resources import files
from pathlib import Path

from PIL import Image

tiltyard = Path(sys.executable).with_name("tiltyard")

# The watch stands in firelight, and the riders come at it out of the dark.
NIGHT_BATTLE = """
ruleset = "scarterra"
field = { light = "night", lights = [{ at = [55, 30], radius = 12 }] }
troops.riders = { name = "The riders", at = [20, 30] }
troops.watch = { name = "The watch", at = [55, 30] }
combatants.rider = { like = "knight", side = "Crown", count = 4, troop = "riders" }
combatants.levy = { like = "levy", side = "Town", count = 6, troop = "watch" }
"""


def fought(scenario):
    story = subprocess.check_output([tiltyard, "demo", scenario, "--seed", "1"], text=True)
    assert any(end in story for end in ("The field belongs to", "Victory for", "It is a draw")), story
    return story


for package in ("rules", "protocol", "server", "client"):
    assert Path(str(files(f"tiltyard_{package}"))).is_relative_to(sys.prefix), package
    assert (files(f"tiltyard_{package}") / "py.typed").is_file(), package

with tempfile.TemporaryDirectory() as folder:
    Path(folder, "night.toml").write_text(NIGHT_BATTLE)
    story = fought(Path(folder, "night.toml"))
    assert "The riders: " in story and "The watch: " in story, story

SCARTERRA = ("barrow", "chase", "escort", "eyrie", "ford", "hedgerows", "raid")
CLASH = ("causeway", "joust", "skirmish", "stubble")
if "--bundled" in sys.argv:
    for scenario in (*SCARTERRA, *CLASH):
        fought(scenario)
    for scenario in ("tournament", "tourney"):
        assert "is the champion" in subprocess.check_output([tiltyard, "demo", scenario, "--seed", "1"], text=True)

with tempfile.TemporaryDirectory() as folder:
    picture = io.BytesIO()
    Image.new("RGB", (100, 100)).save(picture, "WEBP")
    corners = [{"x": 2, "y": 2}, {"x": 8, "y": 2}, {"x": 8, "y": 8}]
    room = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 10, "y": 10}, "pixels_per_grid": 10},
        "line_of_sight": [corners[:2], corners[1:]],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    Path(folder, "room.dd2vtt").write_text(json.dumps(room))
    subprocess.check_output([tiltyard, "new", Path(folder, "room.dd2vtt"), "--data", folder])
    printed = subprocess.check_output([tiltyard, "scenario", "room", "--json", "--data", folder])
    assert len(json.loads(printed)["field"]["walls"]) == 1

with (
    tempfile.TemporaryDirectory() as data,
    subprocess.Popen([tiltyard, "serve", "--data", data, "--port", "0"], stdout=subprocess.PIPE, text=True) as server,
):
    try:
        base = re.search(r"http://[\d.]+:\d+", server.stdout.readline())[0]

        def get(path):
            with urllib.request.urlopen(base + path) as response:
                return response.read()

        for page in ("/", "/e/ford"):
            assert b'<script type="module">' in get(page), page
        module = zipfile.ZipFile(io.BytesIO(get("/foundry/tiltyard.zip")))
        manifest = json.loads(get("/foundry/module.json"))
        assert {"module.json", *manifest["styles"], *manifest["esmodules"]} <= set(module.namelist())
    finally:
        server.terminate()
print("The installed package plays a night battle, reads a map, and serves the table and the Foundry module.")
