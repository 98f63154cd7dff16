"""[common] The list of the maneuvers with no attack in them, as a ruleset takes it."""

from attrs import evolve

from ..engine.plan import Maneuver
from .common import COMMON
from .herding import LEAD, SHOO


def common_maneuvers(fields: tuple[str, ...] = ("jump",)) -> dict[str, Maneuver]:
    """`move`, `wait`, `mount`, `dismount`, `stand`, `withdraw`, `lead` and `shoo`, each taking these fields."""
    maneuvers = {**COMMON, "lead": LEAD, "shoo": SHOO}
    return {name: evolve(maneuver, fields=fields) for name, maneuver in maneuvers.items()}
