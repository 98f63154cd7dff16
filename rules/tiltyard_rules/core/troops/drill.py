"""[troop-turn] A troop's turn as it is played: one member after another, each by a plan of its own."""

from contextlib import suppress
from typing import NamedTuple

from attrs import evolve, frozen

from ..basics.values import Illegal, Point
from ..engine.combat import Combat
from ..geometry.plane import distance_to_leg, legs
from ..maneuvers.planning import Planned, plan
from ..riding.gaits import FAST_PACES
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from .advice import advised, flight
from .front import Front
from .members import going_to


class Part(NamedTuple):
    """One member's, planned on the field as it will be if all before it goes as planned."""

    planned: Planned
    facing: float | None  # at its place; None for one who is on its own

    @property
    def member(self) -> Combatant:
        return self.planned.encounter[self.planned.intent.actor]

    @property
    def end(self) -> Point:
        path = self.planned.plan.path
        return path[-1] if path else self.member.at

    @property
    def heading(self) -> float:
        """A mount that comes in faster than slow cannot turn on the spot."""
        planned = self.planned.plan
        if self.facing is not None and planned.pace not in FAST_PACES:
            return self.facing
        return planned.ahead.heading if planned.ahead else self.member.heading


@frozen(eq=False)
class Drill:
    """The rule of a troop's plan."""

    troop: str
    text: str  # its line in the log
    maneuver: str
    target: str | None
    parts: tuple[Part, ...]

    def __call__(self, fight: Combat) -> None:
        named = [fight[id] for id in (self.troop, self.target) if id]
        fight.note("troop", self.text, *named, actor=self.troop, maneuver=self.maneuver, target=self.target)
        for part in self.parts:
            now = fight.encounter
            if now[part.member.id].takes_turns:
                _play(fight, part if _is_as_foreseen(now, part) else _replanned(now, part))


def _play(fight: Combat, part: Part) -> None:
    part.planned.plan.run(fight)
    member = fight[part.member.id]
    arrived = member.fighting and not member.prone and member.rides == part.member.rides and member.at == part.end
    if arrived and part.facing is not None:
        fight.move(member, heading=part.heading)


def _is_as_foreseen(now: Encounter, part: Part) -> bool:
    """The dice have changed nothing that its plan rests on."""
    foreseen = part.planned.encounter
    member = now[part.member.id]
    if member.body != part.member.body or member.conditions != part.member.conditions:
        return False
    target = part.planned.intent.target
    if target and (now[target].body != foreseen[target].body or now[target].out != foreseen[target].out):
        return False
    path = part.planned.plan.path
    if not path:
        return True
    expected = foreseen.combatants
    strays = [one for id, one in now.combatants.items() if one is not expected[id] and _has_strayed(one, expected[id])]
    near = 2 * max(map(now.radius, (member, *strays)))
    return not any(
        distance_to_leg(one.at, *leg) < near for one in strays if not one.prone for leg in legs(member.at, path)
    )


def _has_strayed(one: Combatant, expected: Combatant) -> bool:
    return one.body.at != expected.body.at or one.hidden != expected.hidden or one.withdrawn != expected.withdrawn


def _replanned(now: Encounter, part: Part) -> Part:
    """The same, if it still can; or else it only moves. No one strikes at someone who has just been put out."""
    intent = part.planned.intent
    member = now[intent.actor]
    if not (intent.target and now[intent.target].out):
        with suppress(Illegal):
            return part._replace(planned=plan(now, intent))
    if member.routed:
        return Part(flight(now, member), None)
    if part.facing is None or member.prone:
        return Part(advised(now, member), None)
    own_way = Front(member.at, part.planned.plan.path, jumps=intent.extra.get("jump") is True)
    return part._replace(planned=going_to(now, member, part.end, own_way, evolve(intent, target=None)))
