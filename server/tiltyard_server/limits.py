"""Every limit that a host can set."""

import math
from collections.abc import Iterable

from attrs import fields, frozen

from tiltyard_rules.core import Limits as RulesLimits

from .failures import Failure


@frozen
class Limits(RulesLimits):
    player_frame: int = 64 * 1024
    gm_frame: int = 1024 * 1024
    upload: int = 100 * 1024 * 1024
    archive: int = 1024 * 1024 * 1024
    pixels: int = 150_000_000
    player_upload: int = 16 * 1024 * 1024
    player_pixels: int = 16_000_000
    chat: int = 2000
    connections: int = 200
    rate: float = 30
    burst: int = 100
    hello_seconds: float = 5
    unsent: int = 1024 * 1024
    loop_work: int = 20_000
    work: int = 2_000_000
    odds_steps: int = 300_000
    idle_seconds: float = 60
    runs: int = 10_000
    simulations: int = 2
    simulation_seconds: float = 120


def read_limits(settings: Iterable[str]) -> Limits:
    """From settings such as "walls=3000"."""
    known = {field.name: field.type or int for field in fields(Limits)}
    given = {}
    for setting in settings:
        name, _, text = setting.partition("=")
        name = name.strip().lower().replace("-", "_")
        if name not in known:
            raise Failure(f"There is no limit {name!r}; there are {', '.join(known)}.")
        try:
            given[name] = value = known[name](text)
        except ValueError:
            value = -1
        if not (0 < value < math.inf or (name == "rate" and value == 0)):
            number = "whole number" if known[name] is int else "number"
            raise Failure(f"The limit {name} must be a {number} above 0, not {text!r}.")
    return Limits(**given)
