"""The manual's rule pages and scenario examples, against the code."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

import tiltyard_rules
from tests.rules.bouts import SCARTERRA
from tests.rules.worlds import RULESETS
from tiltyard_rules.core.scenario.loading import TABLE_WORDS, read_scenario
from tiltyard_rules.core.scenario.reading.mistakes import Mistakes
from tiltyard_rules.core.scenario.reading.sheets import WORDS

GAMES = ("scarterra", "clash")
DOCS = Path(__file__).parents[2] / "docs"
SHARED_PAGES = tuple(sorted(f"rules/common/{file.stem}" for file in (DOCS / "rules" / "common").glob("*.md")))
PACKAGE = Path(tiltyard_rules.__file__).parent
SLUG = r"[a-z]+(?:-[a-z]+)*"


def page(name):
    folder = DOCS / "rules" if name in GAMES else DOCS
    return (folder / f"{name}.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", page("scenarios"), re.DOTALL)


def test_the_scenario_examples_read_alone_and_all_together():
    whole, *additions = blocks("toml")
    for addition in ["", *additions, "".join(additions)]:
        _, encounter = read_scenario(tomllib.loads(whole + addition), RULESETS)
    assert (encounter["old_meg"].name, encounter["old_meg"].side) == ("Old Meg", "robbers")
    assert (encounter["brand"].modifiers[0].rounds, encounter.book.catalog["weapons"]["poleaxe"]["pole"]) == (3, True)
    assert encounter.book.powers["ward"].modifier.label == "Ward"
    assert encounter["sibyl"].powers == ("firebolt", "ward", "healing")
    assert len(encounter.members("watch")) == 12


def test_the_mistake_shown_is_the_one_given():
    with pytest.raises(Mistakes) as caught:
        read_scenario(tomllib.loads("".join(blocks("toml")).replace("Long Bow", "longbow")), RULESETS)
    assert [f"{caught.value}\n"] == blocks("text")


def test_every_word_of_a_scenario_and_a_scarterra_sheet_is_documented():
    almanac = SCARTERRA.almanac
    assert [word for word in (*TABLE_WORDS, *WORDS) if not re.search(rf"[`\[]{word}\b", page("scenarios"))] == []
    words = (*almanac.traits, *almanac.feats, *almanac.sheet, *almanac.intent, *SCARTERRA.called_rolls)
    internal = [name for name, spec in almanac.sheet.items() if spec.internal]
    rulebook = "".join(map(page, ("scarterra", *SHARED_PAGES)))
    assert [word for word in words if f"`{word}`" not in rulebook] == internal


def stated(*pages):
    """The slugs that head a rule, as in: **Recoil** (`recoil`; S)."""
    headings = re.findall(r"^\*\*[^*]+\*\* \((.*?)\)", "".join(map(page, pages)), re.MULTILINE)
    return re.findall(f"`({SLUG})`", " ".join(headings))


def cited_in_brackets(source):
    found = re.findall(rf'(?:"|# |\. )\[({SLUG}(?:, {SLUG})*)(?:, [SBR])?\][ "\n]', source)
    return {slug for slugs in found for slug in slugs.split(", ")}


def cited_to_players(source):
    """By a refusal, or by a term of a roll."""
    place_of_slug = {"Illegal": 1, "Blocked": 1, "Figure.of": 2, "plus": 2}
    slugs = set()
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        name = ast.unparse(call.func)
        place = place_of_slug.get("plus" if name.endswith(".plus") else name)
        if place and place < len(call.args) and isinstance(call.args[place], ast.Constant):
            slugs.add(call.args[place].value)
    return slugs - {None, ""}


def cited(folder):
    slugs = set()
    for file in (PACKAGE / folder).rglob("*.py"):
        source = file.read_text("utf-8")
        slugs |= cited_in_brackets(source) | cited_to_players(source)
    return slugs


def house_rules(folder):
    """Each one's slug, by its name."""
    slugs = {}
    for file in (PACKAGE / folder).rglob("*.toml"):
        for name, spec in tomllib.loads(file.read_text("utf-8")).get("house_rules", {}).items():
            if isinstance(spec, dict) and "about" in spec:
                slugs[name] = re.match(rf"\[({SLUG})", spec["about"])[1]
    return slugs


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_that_the_code_cites_is_stated_once(game):
    slugs = cited("core") | cited(game)
    assert {"plane", "contact", "victory", "traits"} <= slugs  # the last is cited only to players
    rules = stated(*SHARED_PAGES, game)
    assert {slug: rules.count(slug) for slug in slugs if rules.count(slug) != 1} == {}, "times stated in docs/"


def test_a_rule_that_only_one_game_cites_is_on_no_shared_page():
    scarterra, clash = map(cited, GAMES)
    shared = cited("core") | (scarterra & clash) | {"pace"}  # the core's word for too long a ride, if a game has none
    assert set(stated(*SHARED_PAGES)) - shared == set()


def test_the_house_rules_of_every_game_belong_to_rules_on_the_shared_pages():
    slugs = house_rules("core")
    assert slugs["gallop_bend"] == "turning"
    assert [name for name, slug in slugs.items() if slug not in stated(*SHARED_PAGES)] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_games_own_house_rules_are_found_on_its_page(game):
    slugs = house_rules(game)
    assert slugs["free_step"] == "on-foot"
    assert [name for name, slug in slugs.items() if f"`{slug}`" not in page(game)] == []
    assert [name for name, slug in slugs.items() if slug not in stated(*SHARED_PAGES, game)] == []


@pytest.mark.parametrize("name", SHARED_PAGES)
def test_a_common_chapter_leads_to_both_rulebooks_and_then_names_neither_game(name):
    _title, heading, rules = page(name).split("\n\n", 2)
    assert all(f"(../{game}.md#" in heading for game in GAMES)
    assert re.findall("|".join(GAMES), rules, re.IGNORECASE) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_rulebook_has_its_own_games_figures_and_no_others(game):
    rows = re.findall(r"^\| `.*\| [^|\d]*(\d+)[^|]* \| `(\w+)` \|$", page(game), re.MULTILINE)
    figures = {name: int(figure) for figure, name in rows}
    defaults = RULESETS[game].almanac.house_rules
    assert "stretch" in figures
    assert figures == {name: defaults[name].default for name in figures}
    assert [other for other in GAMES if other in page(game).lower()] == [game]


@pytest.mark.parametrize("name", SHARED_PAGES + GAMES)
def test_no_page_of_rules_speaks_of_editions_or_loopholes(name):
    assert re.findall("edition|loophole|②", page(name), re.IGNORECASE) == []
