"""The driver that plays with real faces and choices. It stops at one that it lacks, and replays to go on."""

from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from ..basics.budget import spend
from ..basics.text import with_names_mid_sentence
from ..basics.values import Json
from ..sight.looking import exposed, looked, passed
from ..state.combatant import Combatant, Effect
from ..state.dice import Roll
from ..state.encounter import Encounter
from ..state.events import Event
from ..state.sightings import Step, Trail
from .choices import Ask
from .combat import Call, Onward

_WORK = 40  # for each roll, choice and event
_NO_SECRET: frozenset[str | None] = frozenset()


class Table(Protocol):
    """Whoever supplies faces and choices. None means that someone must be prompted."""

    def faces(self, roll: Roll) -> Sequence[int] | None: ...

    def choice(self, ask: Ask) -> str | None: ...


class Taped(Struct, frozen=True):
    """An answer, with what it answered; or the GM's `modifier` for the next roll, by whoever `answer` names."""

    request: str
    answer: tuple[int, ...] | str
    modifier: Effect | None = None


class Played(Struct, frozen=True):
    encounter: Encounter
    events: list[Event]  # only those since the last taped answer, the earlier ones having been told
    tape: tuple[Taped, ...]
    waiting: Roll | Ask | None
    result: object = None  # what the rule returned, once it has


class Diverged(Exception):
    """The rules no longer ask what the tape answered, as can happen after an upgrade."""


class _Unanswered(Exception):
    def __init__(self, step: Roll | Ask) -> None:
        self.step = step


def request_of(step: Roll | Ask) -> str:
    if isinstance(step, Ask):
        return f"{step.question} {step.who.id} {'/'.join(step.options)}"
    return f"{step.name} {step.by.id if step.by else '-'} {step.count}d{step.sides}{step.added:+}@{step.against}"


def play(
    encounter: Encounter,
    call: Call[object],
    table: Table,
    tape: Sequence[Taped] = (),
    about: Sequence[str] = (),
    kinds: Container[str] | None = None,
) -> Played:
    """Replays the tape, then goes on until the end or a prompt. Raises `Diverged` if the tape no longer fits.

    Every event also counts as `about` these ids. Given `kinds`, no other event is put together.
    """
    fight = _Play(encounter, table, tape, about, kinds)
    waiting = None
    result = None
    try:
        result = call(fight)
        fight.look()
    except _Unanswered as unanswered:
        waiting = unanswered.step
    if fight.to_replay:
        raise Diverged
    return Played(fight.encounter, fight.events, tuple(fight.tape), waiting, result)


class _Play(Onward):
    def __init__(
        self,
        encounter: Encounter,
        table: Table,
        tape: Sequence[Taped],
        about: Sequence[str],
        kinds: Container[str] | None,
    ) -> None:
        super().__init__(encounter)
        self.events: list[Event] = []
        self.tape = list(tape)
        self.to_replay = deque(tape)
        self._table = table
        self._about = about
        self._concerned: tuple[str, ...] = ()
        self._kinds = kinds
        self._one_offs: list[Taped] = []
        self._in_fog = encounter.field.foggy
        self._looked_at = encounter  # when sight was last brought up to date

    def note(self, kind: str, text: str, *about: Combatant, **fields: Json) -> None:
        self._tell(kind, text, about, fields)

    def _tell(
        self, kind: str, text: str, about: Sequence[Combatant], fields: dict[str, Json], trail: Trail | None = None
    ) -> None:
        spend(_WORK)
        if not self._tells(kind):
            return
        ids = [one.id for one in about]
        secret_of = _NO_SECRET
        for id in (*ids, *self._about, *self._concerned):
            if self[id].hidden:
                secret_of |= {self[id].side}
        witnesses = None
        if self._in_fog:
            concerned = (*(ids or self._about), *self._concerned)
            witnesses = tuple([self._began.sides_seeing(id) | {self[id].side} for id in concerned])
        fields["about"] = ids
        text = with_names_mid_sentence(text, (one.name for one in about))
        self.events.append(Event(kind, text, fields, secret_of, witnesses=witnesses, trail=trail))

    @contextmanager
    def concerning(self, one: Combatant) -> Iterator[None]:
        earlier = self._concerned
        self._concerned = (*earlier, one.id)
        try:
            yield
        finally:
            self._concerned = earlier

    def note_move(self, text: str, mover: Combatant, steps: Callable[[], tuple[Step, ...]], **fields: Json) -> None:
        trail = None
        if self._in_fog:
            now, trail = passed(self._looked_at, self.encounter, mover.id, steps())
            self._keep_sight(now)
        self._tell("move", text, [mover], fields, trail)

    def look(self) -> None:
        if self._in_fog:
            self._keep_sight(looked(self._looked_at, self.encounter))

    def expose(self, attacker: Combatant, target: Combatant) -> None:
        """The attacker's side has the target in view for this turn too, wherever the path has led."""
        super().expose(attacker, target)
        if self._in_fog and attacker.side and attacker.side != target.side:
            now = exposed(self.encounter, target.body.seats, attacker.side, ending=True)
            self._keep_sight(looked(self._looked_at, now))

    def betray(self, attacker: Combatant, side: str | None) -> None:
        super().betray(attacker, side)
        if self._in_fog and side and side != attacker.side:
            now = exposed(self.encounter, attacker.body.seats, side, ending=False)
            self._keep_sight(looked(self._looked_at, now))

    def _keep_sight(self, now: Encounter) -> None:
        self._looked_at = now
        self._began = self._began.having_seen(now.sightings)

    def _tells(self, kind: str) -> bool:
        return not self.to_replay and (self._kinds is None or kind in self._kinds)

    def _chosen(self, ask: Ask) -> str:
        self._take_up_modifiers()
        choice = self._answer(ask)
        assert isinstance(choice, str)
        return choice

    def _rolled(self, dice: Roll) -> int:
        if self.to_replay or self._one_offs:
            dice = self._modified(dice)
        if not dice.count:
            return dice.read(())
        if self._concerned and self._would_tell_a_player(dice):
            dice = replace(dice, unprompted=True)
        faces = self._answer(dice)
        assert not isinstance(faces, str)
        scored = dice.scored(faces)
        if self._tells("roll"):
            outcome = dice.reading.tell(*scored)
            told = dice.described()
            told.update(faces=faces, outcome=outcome, name=dice.by.name if dice.by else None)
            self._tell("roll", dice.sentence(faces, outcome), [dice.by] if dice.by else [], told)
        return dice.reading.result(*scored)

    def _would_tell_a_player(self, dice: Roll) -> bool:
        """[hidden, unseen] Of someone whom the roll concerns, and whom the roller does not see."""
        roller = dice.by
        if roller is None or not roller.player:
            return False
        return not all(self._began.sees(roller, self[id]) for id in self._concerned)

    def _answer(self, step: Roll | Ask) -> tuple[int, ...] | str:
        spend(_WORK)
        request = request_of(step)
        if self.to_replay:
            taped = self.to_replay.popleft()
            if taped.request != request:
                raise Diverged
            return taped.answer
        given = self._table.faces(step) if isinstance(step, Roll) else self._table.choice(step)
        if given is None:
            raise _Unanswered(step)
        answer = given if isinstance(given, str) else tuple(given)
        self.tape.append(Taped(request, answer))
        return answer

    def _take_up_modifiers(self) -> None:
        while self.to_replay and self.to_replay[0].modifier:
            self._one_offs.append(self.to_replay.popleft())

    def _modified(self, dice: Roll) -> Roll:
        """A roll of no dice is never prompted for, so a modifier that is next on the tape was given after it."""
        if dice.count:
            self._take_up_modifiers()
        for given in list(self._one_offs):
            if given.modifier and _fits(given.modifier, given.answer, dice):
                self._one_offs.remove(given)
                dice = self.ruleset.modified(dice, given.modifier)
        return dice


def _fits(modifier: Effect, whose: object, dice: Roll) -> bool:
    is_theirs = not whose or (dice.by is not None and dice.by.id == whose)
    return is_theirs and (not modifier.rolls or dice.name in modifier.rolls)
