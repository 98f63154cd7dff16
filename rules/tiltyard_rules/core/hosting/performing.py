"""Playing an action at a table, up to its end or to a question for someone."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from ..basics.values import Json, Limits
from ..engine.choices import Ask, Prospect
from ..engine.play import Table, Taped, request_of
from ..maneuvers.planning import Planned
from ..scenario.naming import appearing, numbers_in_view, renamed
from ..state.dice import Roll
from ..state.encounter import Encounter
from ..state.events import Event
from ..turns import perform as turns
from ..turns.actions import Action
from ..turns.autoplay import piloted
from ..turns.options import summary
from .fog import as_explored_in, charted

T = TypeVar("T")


class Question(Struct, frozen=True):
    kind: Literal["choice", "roll"]
    who: str
    request: str  # what the tape will say was answered
    details: Mapping[str, Json]
    beside: "Question | None" = None  # [aim] the next, which may be put at the same time


class Performed(Struct, frozen=True):
    encounter: Encounter
    events: list[Event]  # only those since the last taped answer
    tape: tuple[Taped, ...]
    question: Question | None  # None once the action is finished


def perform(
    start: Encounter, action: Action | Planned, table: Table, tape: Sequence[Taped], latest: Encounter
) -> Performed:
    """Plays an action again from its `start`, past the `latest` that the table has seen of it.

    Raises `Illegal`, or `Diverged` if the tape no longer fits.
    """
    played = turns.perform(start, action, table, tape)
    revealed = [id for id in appearing(latest, played.encounter) if id in start.combatants]
    if names := numbers_in_view(played.encounter, revealed):  # [hidden] Told again, by the names that they now have.
        played = turns.perform(renamed(start, names), action, Repeater(played.tape[len(tape) :]), tape)
    question = None if played.waiting is None else _question(played.waiting)
    encounter = charted(as_explored_in(latest, played.encounter), played.events)
    return Performed(encounter, played.events, played.tape, question)


def _question(step: Roll | Ask) -> Question:
    if isinstance(step, Roll):
        assert step.by
        return Question("roll", step.by.id, request_of(step), step.described())
    details: dict[str, Json] = {
        "question": step.question,
        "text": step.text,
        "options": step.options,
        "default": step.default,
        "advice": step.advice,
        "offers": step.offers,
    }
    if step.explain:
        prospects, missing = step.explain()
        details["prospects"] = {answer: _prospect_json(prospect) for answer, prospect in prospects.items()}
        details["missing"] = missing
    beside = None
    if step.sealed:
        details |= {"mix": step.sealed.mix(), **step.sealed.details()}
        beside = _question(step.sealed.following) if step.sealed.following else None
    return Question("choice", step.who.id, request_of(step), details, beside)


def _prospect_json(prospect: Prospect) -> Json:
    dice = prospect.roll
    roll: Json = None
    if dice:
        roll = {"count": dice.count, "sides": dice.sides, "difficulty": dice.against, "bonus": dice.added}
    return {"roll": roll, "hit": round(prospect.hit, 6), "note": prospect.note}


class Repeater:
    """Gives again the answers that a table has just given, and then prompts where that one did."""

    def __init__(self, given: Sequence[Taped]) -> None:
        self._answers = (one.answer for one in given)

    def faces(self, roll: Roll) -> Sequence[int] | None:
        answer = next(self._answers, None)
        assert not isinstance(answer, str)
        return answer

    def choice(self, ask: Ask) -> str | None:
        answer = next(self._answers, None)
        assert not isinstance(answer, tuple)
        return answer


def pilot(encounter: Encounter, limits: Limits, take: Callable[[Planned, str], T], open_door: Callable[[int], T]) -> T:
    """`take` is given the best legal turn for whoever is up, and that turn in a few words. Or a door is opened."""
    return piloted(encounter, limits, lambda planned: take(planned, summary(encounter, planned.intent)), open_door)
