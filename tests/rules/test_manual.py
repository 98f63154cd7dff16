"""The manual's rule pages and scenario examples, against the code."""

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


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", page("scenarios"), re.DOTALL)


def test_the_scenario_examples_read_alone_and_all_together():
    whole, *additions = blocks("toml")
    for addition in ["", *additions, "".join(additions)]:
        _, encounter = read_scenario(tomllib.loads(whole + addition), RULESETS)
    assert (encounter["old_meg"].name, encounter["old_meg"].side) == ("Old Meg", "robbers")
    assert (encounter["brand"].modifiers[0].rounds, encounter.book.catalog["weapons"]["poleaxe"]["pole"]) == (3, True)


def test_the_example_of_powers_reads_as_part_of_a_scenario():
    addition = re.findall(r"```toml\n(.*?)```", page("characters"), re.DOTALL)[0]
    _, encounter = read_scenario(tomllib.loads(blocks("toml")[0] + addition), RULESETS)
    assert encounter.book.powers["ward"].modifier.label == "Ward" and encounter["sibyl"].specialties == ("power",)


def test_the_mistake_shown_is_the_one_given():
    with pytest.raises(Mistakes) as caught:
        read_scenario(tomllib.loads("".join(blocks("toml")).replace("Long Bow", "longbow")), RULESETS)
    assert [f"{caught.value}\n"] == blocks("text")


def test_every_word_of_a_scenario_and_a_scarterra_sheet_is_documented():
    almanac = SCARTERRA.almanac
    assert [word for word in (*TABLE_WORDS, *WORDS) if not re.search(rf"[`\[]{word}\b", page("scenarios"))] == []
    words = (*almanac.traits, *almanac.feats, *almanac.sheet, *almanac.intent, *SCARTERRA.called_rolls)
    internal = [name for name, spec in almanac.sheet.items() if spec.internal]
    assert [
        word for word in words if f"`{word}`" not in "".join(map(page, ("scarterra", "riding", "characters")))
    ] == internal


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_rule_that_the_code_cites_has_its_row(ruleset):
    package = Path(tiltyard_rules.__file__).parent
    files = [
        file for name in ("core", ruleset) for file in (package / name).rglob("*") if file.suffix in (".py", ".toml")
    ]
    source = "".join(file.read_text("utf-8") for file in files)
    cited = {
        slug for slugs in re.findall(r'(?:"|# )\[([a-z, -]+)(?:, [SBR])?\][ "\n]', source) for slug in slugs.split(", ")
    }
    rows = set(
        re.findall(
            r"^(?:\| `?|\*\*)([a-z-]+)(?:`? (?:② )?\|| \(R\))",
            "".join(map(page, ("field", "riding", "characters", ruleset))),
            re.MULTILINE,
        )
    )
    assert {"plane", "contact", "victory"} <= cited  # one each from three of the core's folders
    assert cited - rows == set()
