"""Run with an installed Tiltyard's own Python, outside the checkout: does it play, read maps and serve its files?"""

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

for package in ("rules", "protocol", "server", "client"):
    assert (files(f"tiltyard_{package}") / "py.typed").is_file(), package
SCARTERRA = ("barrow", "chase", "escort", "eyrie", "ford", "hedgerows", "raid")
CLASH = ("causeway", "joust", "skirmish", "stubble")
for scenario in (*SCARTERRA, *CLASH):
    story = subprocess.check_output([tiltyard, "demo", scenario, "--seed", "1"], text=True)
    assert any(end in story for end in ("The field belongs to", "Victory for", "It is a draw")), scenario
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
print("The installed package plays, reads a map, and serves the table and the Foundry module.")
