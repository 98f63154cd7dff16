"""Run with an installed Tiltyard's own Python, outside the checkout: does it play, and serve all its files?"""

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

tiltyard = Path(sys.executable).with_name("tiltyard")

for package in ("rules", "protocol", "server", "client"):
    assert (files(f"tiltyard_{package}") / "py.typed").is_file(), package
for scenario in ("causeway", "chase", "eyrie", "ford", "hedgerows", "joust", "skirmish", "tournament"):
    story = subprocess.check_output([tiltyard, "demo", scenario, "--seed", "1"], text=True)
    assert any(end in story for end in ("The field belongs to", "Victory for", "It is a draw")), scenario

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
            linked = re.findall(r'(?:src|href)="[./]*(web/[^"]+)"', get(page).decode())
            assert linked and all(get(f"/{path}") for path in linked), page
        module = zipfile.ZipFile(io.BytesIO(get("/foundry/tiltyard.zip")))
        manifest = json.loads(get("/foundry/module.json"))
        assert {"module.json", "web/shared/net/connection.js", *manifest["esmodules"]} <= set(module.namelist())
    finally:
        server.terminate()
print("The installed package plays, and serves the table and the Foundry module.")
