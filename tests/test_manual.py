"""The manual's examples, taken from its pages and run."""

import asyncio
import contextlib
import json
import os
import re
import shlex
import shutil
import ssl
import stat
import subprocess
import sys
import tomllib
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from attrs import asdict

from tests.harness import TILTYARD, Server, eventually, free_port, listening, tiltyard
from tests.maps import universal
from tests.scenes import LANCE, yard
from tiltyard_client import Client
from tiltyard_protocol.codec import read_hello, read_request, unwrap
from tiltyard_server.limits import Limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def links_in(file):
    """Each as the file that it leads to, and its anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", file.read_text("utf-8"))
    return [((file.parent / path).resolve() if path else file, anchor) for path, anchor in found]


@pytest.mark.parametrize("file", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda file: str(file.relative_to(ROOT)))
def test_links_between_pages_lead_somewhere(file):
    for target, anchor in links_in(file):
        assert target.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("game", ["scarterra", "clash"])
def test_the_readme_leads_to_every_page_and_a_rulebook_to_every_common_chapter(game):
    readme, *manual = PAGES
    chapters = {file for file in manual if file.parent.name == "common"}
    assert set(manual) - chapters <= {target for target, _ in links_in(readme)}
    assert chapters <= {target for target, _ in links_in(ROOT / "docs" / "rules" / f"{game}.md")}


def test_the_pages_that_the_source_cites_exist():
    sources = [file for kind in ("py", "toml") for file in ROOT.glob(f"*/tiltyard_*/**/*.{kind}")]
    cited = {path for file in sources for path in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert "docs/protocol.md" in cited
    assert [path for path in cited if not (ROOT / path).exists()] == []


def test_the_readme_runs_it_without_the_tools_for_development_and_the_same_way_on_windows():
    posix, windows, tests = re.findall(r"```\w+\n(.*?)\n```", PAGES[0].read_text("utf-8"), re.DOTALL)
    assert posix.endswith(" && .uv/bin/uv run --no-dev tiltyard serve")
    assert windows == posix.replace("python3", "py").replace(" && ", "\n./").replace("/", "\\")
    assert tests.partition("/uv ")[2] in (ROOT / ".ci" / "run").read_text("utf-8")


def commands(*, serving):
    """All that the pages give whole, in a line of text or in a block. The example ruleset's has a test of its own."""
    text = "".join(file.read_text("utf-8") for file in PAGES if file.stem != "writing-a-ruleset")
    found = re.findall(r"`tiltyard ([^`]+)`", text) + re.findall(r"^(?:\w+=\S+ )?tiltyard (.+)", text, re.MULTILINE)
    whole = {" ".join(line.split()) for line in found} - {"check"}  # only named
    return sorted(line for line in whole if line.startswith("serve") == serving)


@pytest.fixture
def named_files(run, tmp_path):
    """In the folder where commands then run, on a store of their own."""
    (tmp_path / "bridge.toml").write_text(example("scenarios", "toml"))
    (tmp_path / "tomb.dd2vtt").write_bytes(universal())
    system = {"attributes": {"strength": {"value": 4}, "wits": {"value": 2}}}
    actor = {"name": "Ysolde", "items": [], "system": system, "_stats": {"systemId": "worldofdarkness"}}
    (tmp_path / "ysolde.json").write_text(json.dumps(actor))


@pytest.mark.thorough
@pytest.mark.parametrize("command", commands(serving=False))
def test_each_command_runs(command, run, named_files):
    verb, *rest = shlex.split(command.replace("RULESET", "scarterra"))
    for id in rest[:2] if verb == "bring" else ():
        assert run("new", "bridge.toml", "--id", id)[0] == 0
    code, out, errors = run(verb, *rest, *{"simulate": ["--runs", "1"], "demo": ["--seed", "1"]}.get(verb, ()))
    assert code == 0 and out, errors


@pytest.mark.thorough
@pytest.mark.parametrize("command", commands(serving=True))
async def test_each_way_to_serve_answers_on_loopback(command, named_files):
    port = free_port()
    with running([TILTYARD, *shlex.split(command), "--host", "127.0.0.1", "--port", str(port)]):
        await eventually(lambda: listening(port))
        assert urllib.request.urlopen(f"http://127.0.0.1:{port}/health").read() == b"OK\n"


async def test_the_clash_examples_make_a_fight(server):
    tables = tomllib.loads("".join(re.findall(r"```toml\n(.*?)```", page("rules/clash"), re.DOTALL)))
    gm = await server.join(await server.create({"ruleset": "clash", **tables}))
    assert gm.state["combatants"]["anvil"]["rider"] == "godfrey"
    assert (await gm.do("describe"))["catalog"]["weapons"]["halberd"]["reach"] == 2


def fields_of(value, path=()):
    """Those in a list's items count as the list's."""
    if isinstance(value, list):
        return {found for item in value for found in fields_of(item, path)}
    inner = value.items() if isinstance(value, dict) else ()
    return {path, *(found for key, item in inner for found in fields_of(item, (*path, key)))}


async def test_the_protocols_sample_results_have_only_fields_that_the_server_sends(server):
    blocks = re.findall(r"```json\n(.*?)```", page("protocol").replace('"hob"', '"pike"'), re.DOTALL)
    prompts, options, preview = map(json.loads, blocks[1:])
    gm = await server.join(await server.create(yard(dice="table")))
    await gm.command("start")
    assert fields_of(options) <= fields_of(await gm.do("options", actor="knight"))
    assert fields_of(preview) <= fields_of(await gm.do("preview", **LANCE))
    await gm.do("intent", **LANCE)
    assert fields_of(prompts["p9"]) <= fields_of(gm.prompt)
    await gm.do("answer", prompt=gm.prompt["id"], choice="none")
    assert fields_of(prompts["p10"]) <= fields_of(gm.prompt)


def test_the_table_of_limits_is_the_servers():
    listed = re.findall(r"^\| `(\w+)` \| (\d+) \|", page("hosting"), re.MULTILINE)
    assert {name: int(value) for name, value in listed} == asdict(Limits())


def test_every_kind_of_event_that_is_no_rulesets_own_is_listed():
    files = [*(ROOT / "server").rglob("*.py"), *(ROOT / "rules" / "tiltyard_rules" / "core").rglob("*.py")]
    kinds = set(re.findall(r'\b(?:note|event)\(\s*"(\w+)"', "".join(file.read_text("utf-8") for file in files)))
    listed = re.search("## Events(.*?)## ", page("protocol"), re.DOTALL)[1]
    assert {"use", "autopilot"} <= kinds <= set(re.findall(r"`(\w+)`", listed))


def test_the_protocols_sample_frames_decode():
    hello, intent, answer = map(unwrap, example("protocol", "json").splitlines())
    assert (read_hello(hello).protocol, read_request(intent).turn, read_request(answer).choice) == (1, 3, "dodge")


async def test_the_python_example_plays_a_turn(server):
    link = server.link(await server.create(yard()))
    script = await asyncio.create_subprocess_exec(
        sys.executable, "-c", example("protocol", "python"), link, stdout=subprocess.PIPE
    )
    assert b"Sir Kay couches a lance" in (await script.communicate())[0]


def shell(line, folder, **settings):
    """As a user would type it whose new files everyone may read."""
    subprocess.run(line, shell=True, check=True, cwd=folder, umask=0o022, env={**os.environ, **settings})


def line_with(words):
    return next(line for line in page("hosting").splitlines() if words in line)


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="it needs sqlite3")
async def test_a_backup_made_beside_a_running_server_is_private_and_opens_with_the_old_links(server, tmp_path):
    made = await server.create(yard())
    gm = await server.join(made)
    await gm.command("start")
    shell(line_with("VACUUM INTO").replace("/var/lib/tiltyard", str(server.site.place)), tmp_path)
    backup = tmp_path / "backup.sqlite3"
    assert stat.filemode(backup.stat().st_mode) == "-rw-------"
    (tmp_path / "restored").mkdir()
    backup.rename(tmp_path / "restored" / "tiltyard.sqlite3")
    async with Server(tmp_path / "restored") as restored:
        assert (await restored.join(made)).state == gm.state


async def test_a_backup_of_postgresql_is_private_and_opens_with_the_old_links(cluster, tmp_path):
    backup = tmp_path / "backup.sql"
    backup.touch(mode=0o644)  # last week's
    async with Server(cluster.new_database()) as server:
        made = await server.create(yard())
        gm = await server.join(made)
        await gm.command("start")
        shell(line_with("pg_dump --schema"), tmp_path, TILTYARD_STORE=server.site.place)
    assert stat.filemode(backup.stat().st_mode) == "-rw-------"
    empty = cluster.new_database()
    shell(line_with("psql --"), tmp_path, TILTYARD_STORE=empty)
    async with Server(empty) as restored:
        assert (await restored.join(made)).state == gm.state


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield
        finally:
            process.terminate()


@pytest.mark.skipif(not (shutil.which("nginx") and shutil.which("openssl")), reason="it needs nginx and openssl")
async def test_the_service_behind_the_proxy_carries_a_game_over_tls(tmp_path, monkeypatch):
    inner, outer = free_port(), free_port()

    def local(text):
        for published, here in {
            "/etc/letsencrypt/live/tiltyard.example.org": tmp_path,
            "https://tiltyard.example.org": f"https://127.0.0.1:{outer}",
            "/opt/tiltyard/bin/tiltyard": TILTYARD,
            "/var/lib/tiltyard": tmp_path / "data",
            "listen 443": f"listen 127.0.0.1:{outer}",
            "127.0.0.1:8765": f"127.0.0.1:{inner}",
        }.items():
            text = text.replace(published, str(here))
        return text

    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test -addext"
    subprocess.run([*certify.split(), "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    spools = "".join(f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    site = local(example("hosting", "nginx"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; pid pid; events {{}} http {{ access_log access.log; {spools} {site} }}"
    )
    unit = local(example("hosting", "ini"))
    settings = {**os.environ, **dict(re.findall(r"Environment=(\w+)=(.*)", unit)), "TILTYARD_PORT": str(inner)}
    with (
        running(shlex.split(re.search("ExecStart=(.*)", unit)[1]), env=settings),
        running(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]),
    ):
        await eventually(lambda: listening(inner) and listening(outer))
        link = re.search(r"GM +(\S+)", tiltyard("links", "ford", env=settings).stdout)[1]
        async with Client(link) as gm:
            await gm.command("start")
        assert link.startswith("https://") and gm.state.phase == "playing"
        base, trust = f"https://127.0.0.1:{outer}", ssl.create_default_context()
        manifest = json.load(urllib.request.urlopen(f"{base}/foundry/module.json", context=trust))
        assert manifest["download"] == f"{base}/foundry/tiltyard.zip"
        with pytest.raises(urllib.error.HTTPError, match="401"):
            urllib.request.urlopen(f"{base}/metrics", context=trust)
    log = (tmp_path / "access.log").read_text()
    assert "/ws/ford" in log and link.partition("#")[2] not in log
