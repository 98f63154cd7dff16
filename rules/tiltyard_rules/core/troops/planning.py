"""From any intent to a checked plan: a troop's, one that aims at a troop, or one that has nothing to do with them."""

import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from ..basics.text import listed, meters, mid_sentence, shown, spoken
from ..basics.values import Illegal
from ..engine.plan import Itinerary, Maneuver, Plan
from ..geometry.plane import bearing, center_of
from ..maneuvers import planning as alone
from ..maneuvers.planning import Planned, check_fields, maneuver_named, with_modifier
from ..maneuvers.powers import powers_left
from ..riding.collision import occupant
from ..sight.knowledge import seen_by
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..state.troop import Troop, in_the_ranks
from .advice import advised, flight, following
from .aiming import at_its_best_member, marks_in
from .drill import Drill, Part
from .front import Front, front_as_ordered, front_closing, pacesetter
from .members import Orders, going_to, melee_reach, weapon_for
from .places import Station, places_for, shared_out
from .wording import told

TROOP_FIELDS = ("formation", "ranks", "heading")  # of an intent, beside those of its maneuver


def plan(encounter: Encounter, intent: Intent) -> Planned:
    """Checks an intent against the rules, whoever's turn it is. Raises `Illegal`."""
    if intent.actor in encounter.troops:
        return _plan_troop(encounter, intent)
    if intent.target in encounter.troops and intent.actor in encounter.combatants:
        known = seen_by(encounter, Viewer.of(encounter[intent.actor]))
        intent = at_its_best_member(known, intent, alone.plan)
    return alone.plan(encounter, intent)


def _plan_troop(encounter: Encounter, intent: Intent) -> Planned:
    maneuver = maneuver_named(encounter, intent.maneuver)
    banner = encounter[intent.actor]
    _check_order(encounter, banner, maneuver, intent)
    start = encounter
    if intent.modifier:
        for member in encounter.members(banner.id):
            start = with_modifier(start, member, intent.modifier)
    ranks = [] if banner.routed else in_the_ranks(start.members(banner.id))
    known = seen_by(start, Viewer.of(banner))
    marks = _marks(known, banner, maneuver, intent) if ranks else ()
    front = _front(known, ranks, maneuver, intent, marks) if ranks else Front(banner.at)
    troop = _formed(known, start.troops[banner.id], intent, front)
    places = _places(known, troop, front, ranks, reshaped=troop != start.troops[banner.id])
    start = start.with_troop(troop)
    if intent.to:
        extra = {**intent.extra, "jump": True} if front.jumps else intent.extra
        intent = evolve(intent, path=front.path, altitudes=front.altitudes, to=None, extra=extra)
    orders = Orders(start, intent, marks)
    parts = tuple(_parts(start, banner, intent, front, places, orders))
    if ranks and not orders.obeyed and intent.maneuver not in ("move", "wait"):
        raise _no_one_can(known, banner, intent, marks, orders.refusals)
    drill = Drill(banner.id, told(known, banner, troop, intent), intent.maneuver, intent.target, parts)
    met = tuple(mark for part in parts for mark in part.planned.plan.marks)
    rides = [part.planned.plan.ahead for part in parts if part.planned.plan.ahead]
    first_notices = {notice.by: notice for ride in reversed(rides) for notice in reversed(ride.notices)}
    ahead = Itinerary(
        cost=front.cost,
        heading=troop.heading,
        altitude=max((ride.altitude for ride in rides), default=0),
        marks=met,
        noise=max((ride.noise for ride in rides), default=0),
        blow_noise=max((ride.blow_noise for ride in rides), default=0),
        notices=tuple(first_notices.values()),
    )
    return Planned(intent, encounter, start, Plan(front.path, front.pace, drill, ahead))


def _check_order(encounter: Encounter, banner: Combatant, maneuver: Maneuver, intent: Intent) -> None:
    if not banner.takes_turns:
        raise Illegal(f"No one of {mid_sentence(banner.name)} can act.", "turn")
    check_fields(maneuver, intent, more=TROOP_FIELDS)
    if intent.at:
        raise Illegal("A troop aims its powers at someone, and not at a place.", "troop-attack")
    reforms = any(name in intent.extra for name in TROOP_FIELDS)
    if maneuver.path == "required" and not (intent.path or intent.to or reforms):
        raise Illegal(f"{maneuver.label} needs a path, a formation or a heading.", "troop-turn")
    if intent.target and not maneuver.aim:
        raise Illegal(f"{maneuver.label} takes no target.")
    if intent.weapon and not maneuver.arm:
        raise Illegal(f"{maneuver.label} takes no weapon.")
    if "power" in maneuver.fields and not any(powers_left(encounter, one) for one in encounter.members(banner.id)):
        raise Illegal(f"No one of {mid_sentence(banner.name)} has a power left to use.", "troop-turn")
    if intent.weapon:
        carried = {name: None for one in encounter.members(banner.id) for name in maneuver.weapons(encounter, one)}
        if intent.weapon not in carried:
            there = listed([spoken(name) for name in carried])
            raise Illegal(
                f"No one of {mid_sentence(banner.name)} has {shown(intent.weapon)} for this; there is {there}."
            )


def _marks(known: Encounter, banner: Combatant, maneuver: Maneuver, intent: Intent) -> Sequence[Combatant]:
    """[troop-attack, rally] Those at whom its members may aim. A target that is only to be faced is none of them."""
    if maneuver.aim is None or maneuver.target == "optional":
        return ()
    if intent.maneuver == "rally":
        return marks_in(known, intent.target or banner.id)
    if intent.target is None:
        raise Illegal(f"{maneuver.label} needs a target.")
    if intent.target == banner.id and maneuver.arm:
        raise Illegal("A troop cannot attack itself.", "troop-attack")
    marks = marks_in(known, intent.target)
    if intent.maneuver == "mount":  # each takes a free one of that one's side
        strays = [one for one in known.combatants.values() if one.is_mount and not one.rider and one.fighting]
        return [one for one in strays if one.side == marks[0].side] or marks
    return marks


def _front(
    known: Encounter, ranks: Sequence[Combatant], maneuver: Maneuver, intent: Intent, marks: Sequence[Combatant]
) -> Front:
    """As it is ordered. With no path, a troop closes with those whom it is to strike, unless it is upon them."""
    setter = pacesetter(known, intent.actor, among_enemies=not marks)
    assert setter
    if intent.path or intent.to:
        return front_as_ordered(setter, intent)
    reach = _longest_reach(known, ranks, maneuver, intent) if marks else None
    if reach is None:
        return Front(setter.mover.at)
    near = reach + known.book.troops.troop_lunge
    if not maneuver.charge and any(known.gap(one, mark) <= near for one in ranks for mark in marks):
        return Front(setter.mover.at)
    return front_closing(setter, intent.maneuver, marks, center_of([mark.at for mark in marks]), reach)


def _longest_reach(known: Encounter, ranks: Sequence[Combatant], maneuver: Maneuver, intent: Intent) -> float | None:
    reaches = []
    for member in ranks:
        try:
            weapon = weapon_for(known, member, maneuver, intent.weapon)
        except Illegal:
            continue
        reaches.append(melee_reach(known, intent.maneuver, weapon))
    return max((reach for reach in reaches if reach is not None), default=None)


def _formed(known: Encounter, troop: Troop, intent: Intent, front: Front) -> Troop:
    """As it will be at the end. Unless it is told, it faces whom it is ready for, or else the way that it went."""
    heading = troop.heading if front.heading is None else front.heading
    if intent.target and known.ruleset.maneuvers[intent.maneuver].target == "optional":
        heading = bearing(front.end, center_of([one.at for one in marks_in(known, intent.target)]))
    if isinstance(asked := intent.extra.get("heading"), int | float):
        heading = asked
    ranks = intent.extra.get("ranks")
    return evolve(
        troop,
        formation=str(intent.extra.get("formation") or troop.formation),
        ranks=ranks if isinstance(ranks, int) else troop.ranks,
        heading=round(heading, 2) % 360,
    )


def _places(
    known: Encounter, troop: Troop, front: Front, ranks: Sequence[Combatant], reshaped: bool
) -> dict[str, Station]:
    """A troop that is told neither to go anywhere nor to form again stays as it stands."""
    as_it_stands = {one.id: Station(one.at, one.heading) for one in ranks}
    if not ranks or not (front.path or reshaped):
        return as_it_stands
    return as_it_stands | shared_out(places_for(known, troop, front.end, ranks), ranks)


def _parts(
    start: Encounter, banner: Combatant, intent: Intent, front: Front, places: Mapping[str, Station], orders: Orders
) -> Iterator[Part]:
    """Those in the ranks go first, and then those who are on their own."""
    foreseen = start
    waiting = deque(_marching_order(start, front, places))
    put_off: set[str] = set()
    while waiting:
        member = foreseen[waiting.popleft()]
        place = places[member.id]
        there = occupant(foreseen, member, place.at)
        will_be_free = there and there.hidden == member.hidden and (there.rider or there.id) in waiting
        if will_be_free and member.id not in put_off:
            put_off.add(member.id)
            waiting.append(member.id)
            continue
        going = going_to(foreseen, member, place.at, front, intent)
        part = Part(orders.carried_out(foreseen, member, going), place.heading)
        foreseen = _after(foreseen, part)
        yield part
    leads: list[Planned] = []
    for id in _on_their_own(start, banner, places):
        member = foreseen[id]
        if not member.takes_turns:  # [pillion] It will have left the field with its rider.
            continue
        if not (member.routed or banner.routed):
            planned = advised(foreseen, member)
        elif follower := following(foreseen, member, leads):
            planned = follower
        else:
            planned = flight(foreseen, member)
            leads.append(planned)
        part = Part(planned, None)
        foreseen = _after(foreseen, part)
        yield part


def _marching_order(start: Encounter, front: Front, places: Mapping[str, Station]) -> list[str]:
    """[hidden] Whoever has the foremost place makes room for those behind. The hidden are out of the way first."""

    def precedence(id: str) -> tuple[bool, float]:
        return not start[id].hidden, -math.dist(front.start, places[id].at) if front.path else 0

    return sorted(places, key=precedence)


def _on_their_own(start: Encounter, banner: Combatant, places: Mapping[str, Station]) -> list[str]:
    others = [one for one in start.members(banner.id) if one.takes_turns and one.id not in places]
    return [one.id for one in sorted(others, key=lambda one: one.hidden)]


def _after(foreseen: Encounter, part: Part) -> Encounter:
    """Where the member will be, and on its feet; or that it will have left."""
    member = part.member
    if part.planned.intent.maneuver == "stand":
        foreseen = foreseen.with_(member.lacking("prone"))
    if member.behind:
        return foreseen
    foreseen = foreseen.moved(member, part.end, part.heading)
    if part.planned.intent.maneuver == "withdraw":
        crew = foreseen.crew(foreseen[member.id])
        return foreseen.with_(*[one.having("withdrawn") for one in crew])
    return foreseen


def _no_one_can(
    known: Encounter, banner: Combatant, intent: Intent, marks: Sequence[Combatant], refusals: Sequence[Illegal]
) -> Illegal:
    if refusals:
        why = refusals[0]
        return Illegal(f"No one of {mid_sentence(banner.name)} can do that. {why.problem}", why.rule, why.details)
    gap = min(known.gap(one, mark) for one in known.members(banner.id) if one.fighting for mark in marks)
    name = mid_sentence(known[intent.target or banner.id].name)
    return Illegal(
        f"No one of {mid_sentence(banner.name)} can get to {name}, {meters(round(gap, 1))} away.", "troop-attack"
    )
