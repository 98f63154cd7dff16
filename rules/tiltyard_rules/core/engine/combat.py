"""The fight that rules act on. A rule reads it, changes it and asks it for dice, and never knows who answers."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial, wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeAlias, TypeVar, TypeVarTuple

from attrs import evolve
from msgspec.structs import replace

from ..basics.values import Json
from ..sight.looking import side_sees
from ..sight.viewers import sees
from ..state.combatant import Combatant
from ..state.dice import Roll
from ..state.encounter import Encounter
from ..state.field import Area, Field
from ..state.scene import Scene
from ..state.sightings import Step
from .choices import Ask, Explained
from .live import BODY_FIELDS, SHEET_FIELDS, Current, Live, rewritten

T = TypeVar("T")
Parameters = ParamSpec("Parameters")
Arguments = TypeVarTuple("Arguments")
Call: TypeAlias = Callable[["Combat"], T]  # a rule with its arguments, as `bound` makes it

_NO_ONE = ""  # in place of an id, for what the fight itself remembers
_FIELD = "the field"


class Apart(NamedTuple):
    """What befalls a few combatants, and bears on no others."""

    call: Call[tuple[str, ...]]
    ids: tuple[str, ...]
    sort: Hashable  # two of one sort go alike, if the sheets are alike
    role: str  # a word means the same to later rules only from steps with one role


class Combat(Scene, ABC):
    """An encounter while a maneuver is played on it. `fight[id]` is that combatant, always as it now is.

    A subclass is a driver: it says how dice and choices are answered.
    """

    def __init__(self, encounter: Encounter) -> None:
        self.ruleset = encounter.ruleset
        self.book = encounter.book
        self.troops = encounter.troops
        self._began = encounter
        self._cells: dict[tuple[str, str], object] = {}  # all that has been written, by id and field
        self._live: dict[str, Live] = {}

    def __getitem__(self, id: str) -> Combatant:
        if id not in self._live:
            self._live[id] = Live.of(self._read, self._began[id])
        return self._live[id]

    def members(self, troop: str) -> list[Combatant]:
        """[troop] With those who are out of the fight."""
        return [self[one.id] for one in self._began.members(troop)]

    @property
    def encounter(self) -> Encounter:
        """The whole field as it now stands, for a rule that must measure it."""
        written: defaultdict[str, dict[str, object]] = defaultdict(dict)
        for (id, name), value in self._cells.items():
            if id != _NO_ONE:
                written[id][name] = value
        now = self._began.with_(*[rewritten(self._began[id], cells) for id, cells in written.items()])
        field = self._cells.get((_NO_ONE, _FIELD))
        return replace(now, field=field) if isinstance(field, Field) else now

    # Dice, choices and the log

    def roll(self, dice: Roll) -> int:
        """What its reading makes of the faces."""
        return self._rolled(self.ruleset.before_roll(self, self.ruleset.if_shaken(self.book, dice)))

    def ask(
        self,
        who: Combatant,
        question: str,
        text: str,
        options: tuple[str, ...],
        default: str,
        advice: str | None = None,
        offers: tuple[str, ...] = (),
        explain: Callable[[], Explained] | None = None,
    ) -> str:
        """A choice. With one option, or for someone who is out or in a troop, it is the default, unasked."""
        if len(options) < 2 or who.out or who.troop:
            return default
        return self._chosen(Ask(who, question, text, options, default, advice, offers, explain))

    def put(self, ask: Ask) -> str:
        """A choice that is always asked."""
        return self._chosen(ask)

    def note(self, kind: str, text: str, *about: Combatant, **fields: Json) -> None:
        """An event. Name in `about` everyone whom the text or fields mention, or a hidden one would be given away."""

    def concerning(self, one: Combatant) -> AbstractContextManager[None]:
        """[hidden] Inside, whoever does not see this one is told nothing, and is not kept waiting for a roll."""
        return nullcontext()

    def tally(self, what: str, who: str, amount: int = 1) -> None:
        """Counts toward a preview: `damage` adds up, and anything else happens once or not at all."""

    # Sight

    def sees(self, watcher: Combatant, other: Combatant) -> bool:
        """From where everyone now is."""
        began = self._began
        if not sees(watcher, other):
            return False
        if not began.field.foggy or watcher.side == other.side:
            return True
        if began.sightings.exposes(other.id, watcher.side) or self.recall(_exposure(other.id, watcher.side)):
            return True
        return side_sees(began, [self[id] for id in began.combatants], self[watcher.id], self[other.id])

    def expose(self, attacker: Combatant, target: Combatant) -> None:
        """[surprise] In fog, the target's side sees the attacker from now on."""
        self.betray(attacker, target.side)

    def betray(self, attacker: Combatant, side: str | None) -> None:
        """[surprise] The same for an attack that has no one target."""
        if self._began.field.foggy:
            for id in attacker.body.seats:
                self.remember(_exposure(id, side), True)

    def look(self) -> None:
        """[fog] Brings who sees whom up to date. Only a driver that keeps the state has need to."""

    def note_move(self, text: str, mover: Combatant, steps: Callable[[], tuple[Step, ...]], **fields: Json) -> None:
        """[glimpse] The event of a move that has just been made. In fog, sight is tried at each of its `steps`."""

    # Changes

    def change(self, one: Combatant, **values: object) -> None:
        """Sets fields of a sheet, the ruleset's own too."""
        for name, value in values.items():
            if name not in SHEET_FIELDS and name not in self._began[one.id].extra:
                raise AttributeError(f"the sheet of {one.id} has no field {name!r} that a rule can change")
            self._write(one.id, name, value)

    def give(self, one: Combatant, *conditions: str) -> None:
        for name in conditions:
            if name not in self.ruleset.almanac.conditions:
                raise ValueError(f"the ruleset's TOML has no condition {name!r}")
        had = one.conditions
        added = [name for name in dict.fromkeys(conditions) if name not in had]
        if added:
            self.change(one, conditions=(*had, *added))

    def lift(self, one: Combatant, *conditions: str) -> None:
        kept = tuple([name for name in one.conditions if name not in conditions])
        if kept != one.conditions:
            self.change(one, conditions=kept)

    def move(self, one: Combatant, **values: object) -> None:
        """Sets `at`, `heading`, `altitude` or `pace`, for all who share this one's body."""
        self.seat(one.body.seats, **values)

    def seat(self, seats: Sequence[str], /, **values: object) -> None:
        """Sets fields of a body, for each of these."""
        for name, value in values.items():
            if name not in BODY_FIELDS:
                raise AttributeError(f"a body has no field {name!r}")
            for id in seats:
                self._write(id, name, value)

    def work_out(self, ids: Sequence[str], name: str, value: Callable[[], object]) -> None:
        """Sets a field to something that takes a search, such as a free place. A driver may put the search off."""
        found = value()
        for id in ids:
            self._write(id, name, found)

    def leave(self, area: Area) -> None:
        """[lasting] Adds an area to the field."""
        field = self._read(_NO_ONE, _FIELD, self._began.field)
        assert isinstance(field, Field)
        self._write(_NO_ONE, _FIELD, evolve(field, areas=(*field.areas, area)))

    def remember(self, name: str, value: object) -> None:
        """Until the maneuver ends."""
        self._write(_NO_ONE, name, value)

    def recall(self, name: str) -> object:
        return self._read(_NO_ONE, name, None)

    # What a driver may do in its own way

    def in_turn(self, steps: Sequence[Call[bool]]) -> bool:
        """Plays each until one returns False. Returns whether none did."""
        return all(step(self) for step in steps)

    def each_alone(self, steps: Sequence[Apart]) -> None:
        """Steps that do not bear on each other. Each returns words for all that `counting_heads` could tell of it.

        The odds then only count words. They give up if any other rule asks what a step did.
        """
        for step in steps:
            step.call(self)

    def counting_heads(self) -> AbstractContextManager[None]:
        """Inside, it is all one which step of a role a word of `each_alone` came from."""
        return nullcontext()

    def apply(self, rule: Callable[..., T], arguments: tuple[object, ...], keywords: Mapping[str, object]) -> T:
        return rule(self, *arguments, **keywords)

    def close(self) -> None:
        """Lets go of its combatants, which hold on to it, so that no collector has to find the circle."""
        self._live.clear()

    def _read(self, id: str, name: str, began: object) -> object:
        return self._cells.get((id, name), began)

    def _write(self, id: str, name: str, value: object) -> None:
        self._cells[id, name] = value

    @abstractmethod
    def _rolled(self, dice: Roll) -> int: ...

    @abstractmethod
    def _chosen(self, ask: Ask) -> str: ...


def _exposure(id: str, side: str | None) -> str:
    return f"{id} is exposed to {side}"


class Onward(Combat):
    """A driver that tells one story and never goes back, so the whole field costs it only what has changed."""

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self._now = encounter
        self._since: defaultdict[str, dict[str, object]] = defaultdict(dict)
        self._current: dict[str, Current] = {}

    def __getitem__(self, id: str) -> Current:
        one = self._current.get(id)
        if one is None:
            one = self._current[id] = Current.of(self._began[id])
        return one

    @property
    def encounter(self) -> Encounter:
        field = self._since.pop(_NO_ONE, {}).get(_FIELD)
        if isinstance(field, Field):
            self._now = replace(self._now, field=field)
        if self._since:
            self._now = self._now.with_(*[rewritten(self._now[id], cells) for id, cells in self._since.items()])
            self._since.clear()
        self._now = self._now.having_seen(self._began.sightings)
        return self._now

    def _write(self, id: str, name: str, value: object) -> None:
        self._since[id][name] = value
        if id == _NO_ONE:
            super()._write(id, name, value)
        else:
            self[id].write(name, value)


def rule(function: Callable[Concatenate[Combat, Parameters], T]) -> Callable[Concatenate[Combat, Parameters], T]:
    """Marks a function of a fight as one rule. Its arguments and its result must be hashable."""

    @wraps(function)
    def applied(fight: Combat, /, *arguments: Parameters.args, **keywords: Parameters.kwargs) -> T:
        return fight.apply(function, arguments, keywords)

    return applied


def bound(function: Callable[[Combat, *Arguments], T], *arguments: *Arguments) -> Call[T]:
    """A rule for later, perhaps in another process. It gets each combatant among its arguments as it then is."""
    return partial(_called, function, arguments)


def _called(function: Callable[..., T], arguments: tuple[object, ...], fight: Combat) -> T:
    return function(fight, *[fight[one.id] if isinstance(one, Combatant) else one for one in arguments])


class _Diceless(Combat):
    def _rolled(self, dice: Roll) -> int:
        raise AssertionError(f"{dice.name} was rolled outside a maneuver")

    def _chosen(self, ask: Ask) -> str:
        return ask.default


def after(encounter: Encounter, call: Call[object]) -> Encounter:
    """What a rule that rolls no dice makes of an encounter, with nothing told. The GM's edits use the rules so."""
    fight = _Diceless(encounter)
    call(fight)
    fight.close()
    return fight.encounter
