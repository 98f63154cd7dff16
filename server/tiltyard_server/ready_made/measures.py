"""How long each bundled fight takes, and how even it is. `python -m tests.bench.ready_made` measures them."""

import tomllib
from collections.abc import Mapping

import cattrs
from attrs import frozen

from tiltyard_rules.core import Ruleset

MEASURED = "cards/measured.toml"  # in a ruleset's folder of scenarios


@frozen
class Measure:
    """What came of fighting a scenario out many times, with everyone on autopilot."""

    digest: str  # of the scenario as it then was
    runs: int
    rounds: int  # the median. In a tournament each pass is a round
    usual_rounds: tuple[int, int]  # four fights in five end within these
    wins: dict[str, int]  # by side; the other runs were draws
    bouts: int | None = None  # of a tournament


def measures_of(ruleset: Ruleset) -> Mapping[str, Measure]:
    """By scenario. A ruleset need not have measured any."""
    file = ruleset.scenarios and ruleset.scenarios / MEASURED
    if file is None or not file.is_file():
        return {}
    return cattrs.structure(tomllib.loads(file.read_text("utf-8")), dict[str, Measure])
