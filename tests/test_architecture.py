"""The architecture page says where things are, so it is held to the tree and to the rulebooks."""

import os
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
RULES = ROOT / "rules" / "tiltyard_rules"
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
FOLDERS = {"In every game": "core", "In Scarterra": "scarterra", "In Clash": "clash"}


def quoted(text):
    return re.findall(r"`([^` ]+)`", text)


def paths_in_the_tree():
    """Each begins with a slash, and a folder's ends with one."""
    for top in ("rules", "protocol", "server", "client-stub", "tests", "docs", ".ci"):
        for folder, inside, files in os.walk(ROOT / top):
            inside[:] = [name for name in inside if name not in ("node_modules", "__pycache__")]
            here = Path(folder).relative_to(ROOT).as_posix()
            yield f"/{here}/"
            yield from (f"/{here}/{name}" for name in files)


def rows_of_rules():
    """Each row's rules, and its files."""
    for heading, folder in FOLDERS.items():
        section = PAGE.partition(f"### {heading}\n")[2].partition("\n#")[0]
        for row in re.findall(r"^\|.*`.*\|$", section, re.MULTILINE):
            *_, names, files, _ = row.split("|")
            yield quoted(names), [RULES / folder / file for file in quoted(files)]


def cited_in(path):
    """As a docstring does, in brackets, or as a refusal does."""
    source = "".join(file.read_text("utf-8") for file in ([path] if path.is_file() else path.rglob("*.py")))
    bracketed = re.findall(r"\[([a-z, -]+)\]", source)
    return {name for names in bracketed for name in names.split(", ")} | set(re.findall(r', "([a-z-]+)"\)', source))


def test_every_path_that_it_names_exists():
    tree = list(paths_in_the_tree())
    named = {word for word in quoted(PAGE) if "/" in word or re.search(r"\.(py|js|toml|md)$", word)}
    assert "engine/play.py" in named
    assert [name for name in sorted(named) if not any(path.endswith(f"/{name}") for path in tree)] == []


def test_it_lists_every_rule_of_the_rulebooks():
    books = "".join(page.read_text("utf-8") for page in (ROOT / "docs" / "rules").rglob("*.md"))
    stated = {name for names in re.findall(r"\*\* \((`[^);]*)", books) for name in quoted(names)}
    assert "lance-charge" in stated
    assert stated - {name for names, _ in rows_of_rules() for name in names} == set()


def test_each_rule_is_cited_where_it_is_said_to_be():
    astray = [
        name for names, files in rows_of_rules() for name in names if not any(name in cited_in(file) for file in files)
    ]
    assert astray == []
