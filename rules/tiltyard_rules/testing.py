"""The test driver: play a fight with scripted dice and choices, and no server."""

import tomllib
from collections.abc import Mapping, Sequence

from .core.basics.values import Json, Path, Scalar
from .core.engine.choices import Ask
from .core.hosting.odds import Odds, odds
from .core.ruleset import Ruleset
from .core.scenario.loading import read_scenario
from .core.state.combatant import Combatant
from .core.state.dice import Roll
from .core.state.events import Event
from .core.state.intent import Intent
from .core.troops.planning import plan
from .core.turns.actions import Action, Start
from .core.turns.perform import perform

__all__ = ["Fight"]

Rolls = Sequence[tuple[str, Sequence[int]]]
_MOST_STEPS = 10_000_000


class Fight:
    """A started encounter. `fight["id"]` is a combatant; `events` and `asked` are those of the last action.

    `rolls` lists every roll in order, as (what is rolled, its faces). What is rolled reads "attack knight 6d10@6"
    or "fall rider 1d20+2@10". Anything rolled or asked that the script does not foresee raises `AssertionError`.
    """

    def __init__(self, ruleset: Ruleset, scenario: str | Mapping[str, Json], rolls: Rolls = ()) -> None:
        tables = tomllib.loads(scenario) if isinstance(scenario, str) else scenario
        _, self.encounter = read_scenario(tables, {ruleset.name: ruleset})
        self.events: list[Event] = []
        self.asked: list[Ask] = []
        self.perform(Start(), rolls)

    def __getitem__(self, id: str) -> Combatant:
        return self.encounter[id]

    def do(
        self,
        actor: str,
        maneuver: str,
        target: str | None = None,
        *,
        weapon: str | None = None,
        path: Path = (),
        rolls: Rolls = (),
        choose: Mapping[str, str] | None = None,
        **extra: Scalar,
    ) -> None:
        """Play a turn. Whoever is not in `choose` answers "none", or the default if that is no option."""
        assert self.encounter.progress.actor == actor, f"it is {self.encounter.progress.actor}'s turn"
        self.perform(Intent(actor, maneuver, target, weapon, path, extra), rolls, choose)

    def odds(
        self,
        actor: str,
        maneuver: str,
        target: str | None = None,
        *,
        weapon: str | None = None,
        path: Path = (),
        **extra: Scalar,
    ) -> Odds:
        """As a preview gives them, whoever's turn it is. Nothing is played."""
        return odds(plan(self.encounter, Intent(actor, maneuver, target, weapon, path, extra)), _MOST_STEPS)

    def perform(self, action: Action, rolls: Rolls = (), choose: Mapping[str, str] | None = None) -> None:
        script = _Script(rolls, choose or {})
        played = perform(self.encounter, action, script)
        assert not script.rolls, f"never rolled: {[name for name, _ in script.rolls]}"
        assert not (unasked := set(script.choose) - {ask.who.id for ask in script.asked}), f"never asked: {unasked}"
        self.encounter = played.encounter
        self.events = played.events
        self.asked = script.asked


class _Script:
    def __init__(self, rolls: Rolls, choose: Mapping[str, str]) -> None:
        self.rolls = list(rolls)
        self.choose = choose
        self.asked: list[Ask] = []

    def faces(self, roll: Roll) -> Sequence[int]:
        rolled = f"{roll.name} {roll.by.id if roll.by else 'gm'} {roll.count}d{roll.sides}"
        rolled += (f"{roll.added:+}" if roll.added else "") + (f"@{roll.against}" if roll.difficulty else "")
        assert self.rolls, f"unexpected roll: {rolled}"
        expected, faces = self.rolls.pop(0)
        assert rolled == expected, f"expected {expected}, but the rules rolled {rolled}"
        assert len(faces) == roll.count, f"{rolled} was given {len(faces)} faces"
        return faces

    def choice(self, ask: Ask) -> str:
        self.asked.append(ask)
        choice = self.choose.get(ask.who.id, "none" if "none" in ask.options else ask.default)
        assert choice.partition("+")[0] in ask.options, f"{ask.who.id} was offered {ask.options}, not {choice}"
        return choice
