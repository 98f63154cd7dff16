"""[shock] The roll that a troop makes as a gallop is about to meet it."""

from collections.abc import Sequence

from ..basics.text import mid_sentence
from ..basics.values import Point
from ..engine.combat import Combat
from ..engine.plan import Mark
from ..riding.facing import Arc, arc_from, is_ready
from ..riding.stops import AttackStop, Stop
from ..state.catalog import Book
from ..state.combatant import Combatant
from ..state.dice import Modifier
from ..state.encounter import Encounter
from ..state.intent import Turn
from ..state.troop import Troop
from .nerve import Strain, can_break, try_nerve


class _Shock(Stop, frozen=True, kw_only=True):
    troop: Troop
    charged: str  # the member whom the charge meets first
    arc: Arc
    charger: Strain

    def mark(self) -> Mark:
        return Mark("nerve", self.spot.at, f"The nerve of {mid_sentence(self.troop.name)}", self.troop.id, None)

    def called_off(self, fight: Combat) -> bool:
        """Once in a maneuver, however many ride in it."""
        return fight.recall(self._memo) is True

    def happen(self, fight: Combat) -> bool:
        fight.remember(self._memo, True)
        surprise = surprise_of(fight.book, is_ready(fight[self.charged]), self.arc)
        try_nerve(fight, self.troop.id, "shock", (*surprise, *self.charger))
        return True

    @property
    def _memo(self) -> str:
        return f"shock of {self.troop.id}"


def with_shocks(turn: Turn, stops: Sequence[Stop]) -> list[Stop]:
    """A ride's stops, with a roll before the first at which a charge at a gallop has to do with each troop."""
    encounter = turn.encounter
    own = [stop for stop in stops if isinstance(stop, AttackStop) and not stop.attack.held]
    if not any(stop.attack.manner == "charge" and stop.attack.pace == "gallop" for stop in own):
        return list(stops)
    meetings: dict[str, AttackStop] = {}
    for stop in own:
        charged = _person(encounter, stop.attack.target)
        if charged.troop and turn.actor.opposes(charged) and can_break(encounter.members(charged.troop)):
            meetings.setdefault(charged.troop, stop)
    tried: list[Stop] = []
    for each in stops:
        if (troop := _troop_in(encounter, each)) in meetings:
            tried.append(_shock(turn, encounter.troops[troop], meetings.pop(troop), before=each))
        tried.append(each)
    return tried


def _person(encounter: Encounter, id: str) -> Combatant:
    """To charge a member's mount is to charge the member."""
    return encounter.rider_of(encounter[id]) or encounter[id]


def _troop_in(encounter: Encounter, stop: Stop) -> str | None:
    if not isinstance(stop, AttackStop):
        return None
    return _person(encounter, stop.attack.by if stop.attack.held else stop.attack.target).troop


def _shock(turn: Turn, troop: Troop, meeting: AttackStop, before: Stop) -> _Shock:
    book = turn.encounter.book
    charged = _person(turn.encounter, meeting.attack.target)
    return _Shock(
        spot=before.spot,
        rank=before.rank,
        troop=troop,
        charged=charged.id,
        arc=arc_on_troop(book, troop, charged.at, meeting.spot.at),
        charger=dread_of(turn.encounter, turn.actor),
    )


def arc_on_troop(book: Book, troop: Troop, member: Point, charger: Point) -> Arc:
    """[strain] From the member's place, by the troop's heading. A ring is all front."""
    return "front" if troop.formation == "ring" else arc_from(book, member, troop.heading, charger)


def surprise_of(book: Book, ready: bool, arc: Arc) -> Strain:
    """[strain] Only the worst that applies."""
    rules = book.troops
    causes = []
    if not ready:
        causes.append(Modifier(rules.unready_strain, "not ready for it", "strain"))
    if arc == "flank":
        causes.append(Modifier(rules.flank_strain, "charged in the flank", "strain"))
    if arc == "rear":
        causes.append(Modifier(rules.rear_strain, "charged in the rear", "strain"))
    return (max(causes),) if causes else ()


def dread_of(encounter: Encounter, charger: Combatant) -> Strain:
    """[strain]"""
    points = encounter.book.troops.charger_strain
    if charger.troop:
        return (Modifier(points, "charged by a troop", "strain"),)
    if any(one.fearsome for one in encounter.pair(charger)):
        return (Modifier(points, "a fearsome charger", "strain"),)
    return ()
