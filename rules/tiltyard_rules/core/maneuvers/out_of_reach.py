"""Why a maneuver that can be aimed is sure to be refused on this turn, whatever its path. In doubt, it is not."""

from collections.abc import Sequence
from contextlib import suppress

from ..basics.budget import OverWork, Share
from ..basics.text import meters
from ..basics.values import Illegal, Point
from ..geometry.barriers import Barrier
from ..geometry.plane import SLACK
from ..geometry.vantage import GIRTH, Walker
from ..riding.collision import NotReached, aloft
from ..riding.contact import contact
from ..riding.gaits import Gaits
from ..riding.wind import spur_objection, spurred
from ..routing.flying import can_fly
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent, Turn
from .planning import maneuver_named, turn_of

_MOST_WORK = 12_000  # on walls, for all of one actor's maneuvers
_MOST_ASKED = 3  # targets at which a maneuver is tried, to learn how far it reaches
_NO_WEAPON: Sequence[str | None] = (None,)


class OutOfReach:
    """The reasons for one actor. What is learned of the walls serves all of its maneuvers."""

    def __init__(self, encounter: Encounter, actor: Combatant) -> None:
        self._encounter = encounter
        self._at_its_fastest = encounter if spur_objection(encounter, actor) else spurred(encounter, actor)
        self._actor = actor
        self._walkers: dict[float, Walker] = {}
        self._work_left = [_MOST_WORK]

    def of_maneuver(self, name: str, targets: Sequence[str], weapons: Sequence[str] | None) -> str | None:
        """With any of these weapons. One who has enemies to aim it at is not thought to mean a friend."""
        maneuver = maneuver_named(self._encounter, name)
        if maneuver.target != "required" or maneuver.choices:
            return None
        aimed = (weapons and self._enemies(targets)) or targets
        reasons = []
        for weapon in weapons or _NO_WEAPON:
            why = self._why_not([Intent(self._actor.id, name, id, weapon) for id in aimed])
            if why is None:
                return None
            reasons.append(why)
        return reasons[0]

    def of_powers(self, name: str, targets: Sequence[str], powers: Sequence[str]) -> dict[str, str]:
        """For each that can get to no enemy. One that covers an area may be of use wherever it falls."""
        enemies = self._enemies(targets)
        reasons = {
            power: self._why_not([Intent(self._actor.id, name, id, extra={"power": power}) for id in enemies])
            for power in powers
            if not self._encounter.book.powers[power].is_area
        }
        return {power: why for power, why in reasons.items() if why}

    def _enemies(self, targets: Sequence[str]) -> list[str]:
        return [id for id in targets if self._actor.opposes(self._encounter[id])]

    def _why_not(self, intents: Sequence[Intent]) -> str | None:
        """They differ only in their targets, the nearest first."""
        reach = self._reach(intents)
        if reach is None:
            return None
        most = self._most(intents[0].maneuver)
        targets = [self._encounter[str(intent.target)] for intent in intents]
        nearest = min(targets, key=self._gap)
        reasons = []
        for intent, target in zip(intents, targets, strict=True):
            if self._gap(target) > most + reach + self._actor.altitude + SLACK:  # coming down costs nothing
                continue
            why = self._why_no_charge(intent, reach) or self._why_walled_off(target, most, reach)
            if why is None:
                return None
            reasons.append(why)
        if reasons:
            return reasons[0]
        return f"The nearest, {nearest.name}, is {meters(round(self._gap(nearest), 1))} away: too far for this turn."

    def _gap(self, target: Combatant) -> float:
        return self._encounter.gap(self._actor, target)

    def _reach(self, intents: Sequence[Intent]) -> float | None:
        """As the maneuver itself says, in refusing a target from here. None if it takes one, or does not say."""
        for intent in intents[:_MOST_ASKED]:
            try:
                maneuver, turn = turn_of(self._encounter, intent)
                if maneuver.charge and maneuver.arm:
                    return self._encounter.book.arms[turn.weapon].reach
                maneuver.plan(turn)
            except NotReached as why:
                return why.reach
            except Illegal:
                continue
            break
        return None

    def _most(self, name: str) -> float:
        """The meters that the actor may cover with this maneuver."""
        gaits = Gaits(self._at_its_fastest, self._actor)
        most = gaits.most_with(name)
        fastest = self._encounter.ruleset.maneuvers[name].fastest_pace
        return min(most, dict(gaits.paces).get(fastest, most)) if fastest else most

    def _why_no_charge(self, intent: Intent, reach: float) -> str | None:
        try:
            maneuver, turn = turn_of(self._encounter, intent)
            if maneuver.check_approach:
                maneuver.check_approach(turn)
        except Illegal as why:
            return why.problem
        return _why_too_near(turn, reach) if maneuver.charge else None

    def _why_walled_off(self, target: Combatant, most: float, reach: float) -> str | None:
        encounter = self._encounter
        actor = self._actor
        if can_fly(encounter, actor) or aloft(encounter, actor) or aloft(encounter, target):
            return None
        if not encounter.walled(actor, target):
            return None
        if encounter.radius(actor) <= GIRTH or encounter.field.barrier_under(actor.at, GIRTH):
            return None
        span = reach + encounter.radius(actor) + encounter.radius(target)
        with suppress(OverWork), Share(self._work_left):
            if most not in self._walkers:
                self._walkers[most] = Walker(actor.at, most, self._walls_near)
            if not self._walkers[most].can_sight(target.at, span):
                return f"{target.name} is behind a wall, and {actor.name} cannot get round it on this turn."
        return None

    def _walls_near(self, place: Point, distance: float) -> list[Barrier]:
        near = self._encounter.field.barriers.near(place, place, distance)
        return [barrier for barrier in near if barrier.kind != "fence"]


def _why_too_near(turn: Turn, reach: float) -> str | None:
    """[contact] On someone who is in reach already, a charge falls before its path begins."""
    encounter = turn.encounter
    if encounter.gap(turn.actor, turn.target) > reach or encounter.walled(turn.actor, turn.target):
        return None
    try:
        encounter.ruleset.check_charge(turn, contact(encounter, turn.actor, turn.target, reach, ()))
    except Illegal:
        return f"{turn.target.name} is too near to charge: there is no room for a run-up."
    return None
