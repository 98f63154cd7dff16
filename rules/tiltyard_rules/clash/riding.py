"""A turn as a path with attacks along it: the maneuver's own, and a trample for each enemy in the way."""

from typing import NamedTuple

from attrs import evolve, frozen

from ..core import (
    Combatant,
    Encounter,
    Illegal,
    Path,
    Plan,
    Point,
    Procedure,
    Turn,
    alter,
    bound,
    call,
    check_path,
    crossings,
    length,
    meters,
    note,
    travel,
    wield,
)
from .blows import Attack
from .catalog import rules_of
from .d20 import on_foot
from .defenses import coverers, ward_of
from .exchanges import exchange
from .movement import pace_of
from .party import Party

_GAITS = {"trot": "trots", "gallop": "gallops", "walk": "moves", "run": "runs"}


class _Stage(NamedTuple):
    """A stretch of the path, and the attack at its end."""

    start: Point
    path: Path
    attack: Attack | None


@frozen(eq=False)
class _Ride:
    actor: Combatant
    weapon: str
    ward: Combatant | None
    pace: str
    ends_at_speed: bool
    stages: tuple[_Stage, ...]
    concerns: tuple[frozenset[str], ...]  # for each stage, whom it touches


def can_be_trampled(rider: Combatant, other: Combatant) -> bool:
    """[trample, hidden]"""
    return on_foot(other) and other.fighting and rider.opposes(other) and rider.sees(other)


def go(turn: Turn) -> Plan:
    """A turn with no attack of its own."""
    return ride(turn, turn.path)


def ride(turn: Turn, before: Path, attack: Attack | None = None, after: Path = ()) -> Plan:
    """Check a turn's path, with its attack between `before` and `after`. It returns whether the ride was finished."""
    encounter, actor, path = turn.encounter, turn.actor, (*before, *after)
    pace, ward = pace_of(turn, length(actor.at, path)), ward_of(turn)
    in_the_way: dict[str, Combatant] = {}
    if turn.extra.get("trample"):
        if turn.mount is None:
            raise Illegal(f"Only a rider can trample, and {actor.name} is not in the saddle.", "trample")
        in_the_way = {id: one for id, one in encounter.combatants.items() if can_be_trampled(actor, one)}
    check_path(encounter, actor, path, through=in_the_way)
    stages = _stages(turn, actor.at, before, attack, in_the_way)
    if after:
        stages += _stages(turn, (actor.at, *before)[-1], after, None, in_the_way)
    concerns = tuple(_concerned(encounter, actor, stage.attack) for stage in stages)
    members = tuple(actor if id == actor.id else encounter[id] for id in sorted(frozenset().union(*concerns)))
    charging = turn.maneuver == "charge"
    pace = "gallop" if charging else pace
    whole = _Ride(actor, turn.weapon, ward, pace, pace == "gallop" and not charging, tuple(stages), concerns)
    return Plan(path, pace, bound(_ride, whole, Party(rules_of(encounter), members)))


def _stages(turn: Turn, start: Point, path: Path, last: Attack | None, ahead: dict[str, Combatant]) -> list[_Stage]:
    """[trample] Cut a path wherever it meets someone still `ahead`, who is then struck off: each once a turn."""
    stages = []
    for stretch, victim in crossings(turn.encounter, turn.actor, start, path, list(ahead.values())):
        attack = Attack("trample", turn.actor.id, ahead.pop(victim.id).id) if victim else last
        if attack:
            guards = coverers(turn.encounter, rules_of(turn.encounter), turn.encounter[attack.target], turn.actor)
            attack = evolve(attack, coverers=tuple(one.id for one in guards))
        stages.append(_Stage(start, stretch, attack))
        start = (start, *stretch)[-1]
    return stages


def _concerned(encounter: Encounter, actor: Combatant, attack: Attack | None) -> frozenset[str]:
    ids = (actor.id, attack.target, *attack.coverers) if attack else (actor.id,)
    return frozenset(one.id for id in ids for one in encounter.pair(encounter[id]))


def _ride(ride: _Ride, party: Party) -> Procedure[bool]:
    actor, ward = (yield from wield(ride.actor, ride.weapon)), ride.ward
    mount = party[actor.rides] if actor.rides else None
    if ward:
        actor = yield from alter(actor, lambda one: one.noting(covering=ward.id))
        yield note("cover", f"{actor.name} covers {ward.name}.", actor, ward)
    party, _ = yield from call(_along, ride, party.with_(actor), 0, 0, len(ride.stages))
    if _thrown(ride, party):
        return False
    if mount and ride.ends_at_speed:  # [two-rounds]
        yield from alter(mount, lambda one: one.having("at_speed"))
        yield note("speed", f"{mount.name} is at speed.", mount)
    elif mount:
        yield from alter(mount, lambda one: one.lacking("at_speed"))
    return True


def _thrown(ride: _Ride, party: Party) -> bool:
    return party[ride.actor.id].rides != ride.actor.rides


def _along(ride: _Ride, party: Party, ridden: int, first: int, end: int) -> Procedure[tuple[Party, int]]:
    """Some of the stages. Going by halves lets the odds merge the stories that have come to the same thing."""
    if end - first == 1:
        return (yield from _stage(ride, party, ridden, first))
    middle = (first + end) // 2
    party, ridden = yield from call(_along, ride, party, ridden, first, middle)
    return (party, ridden) if _thrown(ride, party) else (yield from call(_along, ride, party, ridden, middle, end))


def _stage(ride: _Ride, party: Party, ridden: int, index: int) -> Procedure[tuple[Party, int]]:
    """`ridden` counts the stages behind the actor. One whose attack is called off is ridden with the next."""
    attack = ride.stages[index].attack
    if attack and _needless(party[attack.target], attack):
        if index + 1 < len(ride.stages):
            return party.only(_concerned_later(ride, index)), ridden
        attack = None
    start = ride.stages[ridden].start
    if path := tuple(point for stage in ride.stages[ridden : index + 1] for point in stage.path):
        text = f"{ride.actor.name} {'rides on' if start != ride.actor.at else _GAITS[ride.pace]}"
        yield from travel(ride.actor.placed(start, 0), path, f"{text} {meters(round(length(start, path), 1))}.")
    return (yield from call(_attack, ride, party, index)) if attack else party, index + 1


def _needless(target: Combatant, attack: Attack) -> bool:
    """Whether an earlier blow of this turn has done the work. No one tramples the fallen."""
    return target.out if attack.manner == "trample" else "dead" in target.conditions


def _attack(ride: _Ride, party: Party, index: int) -> Procedure[Party]:
    """Returns no more than the later stages need: of one on foot who will only cover, not even the wounds."""
    attack, later = ride.stages[index].attack, [stage.attack for stage in ride.stages[index + 1 :] if stage.attack]
    assert attack
    needed = _concerned_later(ride, index)
    changed = yield from call(exchange, party.only(ride.concerns[index]), attack, needed)
    party = party.only(needed)
    for one in changed.members:
        only_covers = on_foot(one) and one.id != attack.by and all(one.id != blow.target for blow in later)
        party = party.with_(one.damaged({}) if only_covers else one)
    return party


def _concerned_later(ride: _Ride, index: int) -> frozenset[str]:
    return frozenset([ride.actor.id, ride.actor.rides or ride.actor.id]).union(*ride.concerns[index + 1 :])
