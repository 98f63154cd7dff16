"""The browser's unit tests, and that its type check catches what it is there for."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CLIENT = ROOT / "client-stub/tiltyard_client"
MODULES = ROOT / "client-stub/node_modules"

pytestmark = [
    pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed"),
    pytest.mark.skipif(not MODULES.is_dir(), reason="it needs `npm install` in client-stub/"),
]

IMPORTS = [
    "import {command, link, send, state} from './shared/seat.js';",
    "import {Action, Check, Select} from './shared/widgets/forms.js';",
]
# A line of code, a word in it, and that word misspelled.
MISSPELLINGS = [
    ('<Check label="Shield" about="On the arm" value set={() => {}} />;', "about", "abuot"),
    ('<Select choices={[]} none="No one" set={() => {}} />;', "none", "nome"),
    ('<Action class="small" act={() => {}} />;', "class", "clas"),
    ("link().request('history', {limit: 5, before: 'x'});", "limit", "limt"),
    ("link().request('bring', {encounter: 'x', to: 'y', ...{rest: true}});", "rest", "rset"),
    ("command('edit', () => ({set: {}, combatant: 'hob'}));", "combatant", "combatnt"),
    ("send('intent', async () => ({actor: 'hob', maneuver: 'wait', turn: 1}));", "turn", "trun"),
    ("state().victor;", "victor", "victer"),
]


def node(*arguments, folder=ROOT):
    return subprocess.run(["node", *arguments], cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("name", sorted(file.name for file in Path(__file__).parent.glob("*.test.js")))
def test_without_a_browser(name):
    run = node("--test", f"tests/web/{name}")
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.thorough
def test_a_misspelled_prop_or_request_field_fails_the_type_check(tmp_path):
    shutil.copytree(CLIENT, tmp_path, dirs_exist_ok=True)
    for library in ("preact", "@preact"):
        shutil.copytree(MODULES / library, tmp_path / "node_modules" / library)
    right = [*IMPORTS, *(line for line, _, _ in MISSPELLINGS)]
    wrong = [line.replace(word, misspelled) for line, word, misspelled in MISSPELLINGS]
    lines = right + wrong
    (tmp_path / "web/spelling.js").write_text("\n".join(lines), "utf-8")
    (tmp_path / "spelling.json").write_text('{"extends": "./tsconfig.json", "include": ["web/spelling.js"]}')

    run = node(MODULES / "typescript/bin/tsc", "-p", "spelling.json", folder=tmp_path)

    assert run.returncode != 0
    faulted = re.findall(r"^web/spelling\.js\((\d+),", run.stdout, re.MULTILINE)
    assert {lines[int(number) - 1] for number in faulted} == set(wrong), run.stdout
