"""Ideas for a turn that makes ready for the next: wheeling for a charge, closing in, and setting a weapon."""

import cmath
import heapq
import math
from collections.abc import Callable, Iterator

from ..model.budget import spend
from ..model.combatant import Combatant
from ..model.geometry import ahead, bearing
from ..model.values import Point
from ..movement.facing import in_front
from ..movement.ways.goals import Closing
from ..movement.ways.scout import Pivot
from ..movement.ways.wheels import Wheel
from .outlook import Idea, Outlook, Weighed
from .profiles import USELESS, chances
from .style import Arm, Setting

_LATER = 0.5  # what a blow is worth if it comes a turn later
_INSTEAD = 0.7  # the share of a plain blow that is given up by making ready for a charge
_LIKELY = 0.2  # a chance of being charged that is worth going at a walk for
_ELSEWHERE = 0.25  # what is left of that chance when a friend is nearer
_KEEN = 0.25  # the least that a charge counts for when picking its wheel, or a feeble lancer would only keep safe
_BARRED = 0.2  # what is left of a wheel from whose end the way is not open
_SHIRKING = 5  # puts a turn below every attack, in a round for daring
_WEIGHED, _TRIES = 30, 6  # wheels
_APART = 3.5  # meters at which a line has a gap in it
_RALLY = 25  # and beyond which a friend is too far off to close up with


def approaches(view: Outlook) -> Iterator[Idea]:
    """Toward the two enemies most worth the trouble."""
    encounter, actor, ranked = view.encounter, view.actor, []
    for enemy in view.enemies if view.me.most else ():
        sorts = view.best(actor, enemy)
        keen = {"shot": 9 if view.shoots else 0.1, "blow": 1.2, "charge": 1}
        if not (useful := [sort for sort in keen if sort in sorts]):
            continue
        worth, arm, _ = sorts[max(useful, key=lambda sort: keen[sort] * sorts[sort].worth)]
        if arm.sort == "charge" and "blow" in sorts:  # which needs no turn spent in making ready
            worth -= _INSTEAD * sorts["blow"].worth
        if enemy.altitude <= arm.reach or view.ways.air:
            turns = max(0, encounter.gap(actor, enemy) - arm.reach - view.me.step) / view.me.most
            escapes = (
                enemy.rides and view.profile(encounter.pair(enemy)[-1]).most > 1.3 * view.me.most and arm.sort != "shot"
            )
            odds = 0.3 if escapes or view.is_set(enemy) else 1
            ranked.append((_LATER * view.weight(enemy) * worth * odds / (1 + turns / 2), enemy.id, arm))
    for hope, id, arm in heapq.nlargest(2, ranked):
        enemy = encounter[id]
        wheels = arm.sort == "charge" and encounter.gap(actor, enemy) < 1.8 * view.me.most and not view.flees(enemy)
        shirks = _SHIRKING * (view.dares and view.is_set(enemy))
        if wheels:
            yield Idea(hope - view.danger(enemy.at) / 4 - 2 * shirks, _wheeling(view, enemy, arm, hope, 2 * shirks))
        if "hold" not in view.goals or actor.rides:
            hope *= 0.22 if wheels else 0.6
            yield Idea(
                hope - shirks - view.danger(actor.at) * (not actor.rides), _closing(view, enemy, arm, hope, shirks)
            )


def _wheeling(view: Outlook, enemy: Combatant, arm: Arm, hope: float, shirks: float) -> Iterator[Weighed]:
    """A ride that ends a charge's length from the enemy, heading for it, and not from before a held weapon."""
    scout, closing, fan = view.ways.scout, Closing(view.ways.scout, enemy, arm.reach), view.ways.fan(enemy.at)
    spend(2 * len(fan.wheels))
    faults = sorted(zip(map(_fault(view, enemy, closing.span), fan.wheels), range(len(fan.wheels)), strict=True))
    keen, ranked = max(hope, _KEEN), []
    for meters, index in faults:
        if scout.field.holds(at := fan.place(fan.wheels[index].end), scout.radius):
            share = _LATER ** (2 * meters / scout.most)
            ranked.append((keen * share - view.danger(at, scout.mover.altitude, fan.wheels[index].pace), share, index))
            if len(ranked) == _WEIGHED:
                break
    best: tuple[float, float, Pivot] | None = None
    untried = (one for one in sorted(ranked, reverse=True) if not fan.tried(fan.wheels[one[2]]))
    for tries, (hoped, share, index) in enumerate(untried):
        if best and (tries >= _TRIES or hoped < best[0] + keen / 10):
            break
        if way := fan.way(fan.wheels[index]):
            share *= (1 if closing.open_from(way) else _BARRED) * (0.3 if scout.cornered(way) else 1)
            if (worth := view.net(way := view.ways.made(way), keen * share)) > (best[0] if best else -math.inf):
                best = worth, share, way
    if best:
        _, share, way = best
        flanks = view.is_set(enemy) and not in_front(enemy, way.at, scout.gaits.rules.front_arc)
        how = (
            "Gathers speed to charge" if view.style.gathers and view.ways.pace(way) == "gallop" else "Wheels to charge"
        )
        reason = f"Rides round {enemy.name}'s guard" if flanks else f"{how} {enemy.name}"
        shirks = shirks or _SHIRKING * (view.dares and share <= _BARRED)
        yield view.net(way, hope * share) - shirks, view.intent("move", way, reason)


def _fault(view: Outlook, enemy: Combatant, span: float) -> Callable[[Wheel], float]:
    """How far a wheel is from lining up a charge, in meters that would still have to be ridden."""
    gaits, most, gathers, fan = view.ways.scout.gaits, view.ways.scout.most, view.style.gathers, view.ways.fan(enemy.at)
    target, facing, stretch = fan.local(enemy.at), fan.direction(enemy.heading), gaits.rules.stretch
    near, far = span + stretch * 1.3, span + most * 0.7
    guard = math.radians(gaits.rules.front_arc + 10) * view.is_set(enemy)
    # Two who each tried for the other's flank would never meet.
    lane = math.radians(view.style.charge_arc(view.encounter, enemy) * 0.7) if gathers and enemy.rides else 0
    bound = {name: gaits.limit(name) < 180 or (gathers and name == "gallop") for name, _ in gaits.paces}

    def fault(wheel: Wheel) -> float:
        line = target - wheel.end
        distance, meters = abs(line), wheel.length / 50
        if wheel.pace != "gallop":
            meters += most * 0.7 if gathers else max(0, most / 2 - distance) / 2
            distance -= gathers * most / 3
        meters += 4 * (near - distance) if distance < near else max(0, distance - far)
        if bound[wheel.pace]:
            meters += max(0, abs(cmath.phase(line * wheel.facing)) - 0.4) * stretch * (5 if gathers else 1.3)
        if guard or lane:
            off = abs(cmath.phase(-line / facing))
            meters += 1.5 * stretch * (off < guard) + 2 * stretch * (0 < lane < off)
        return meters

    return fault


def _closing(view: Outlook, enemy: Combatant, arm: Arm, hope: float, shirks: float) -> Iterator[Weighed]:
    """As near as the next turn needs, and where that will do, just short of the enemy's own reach."""
    encounter, actor, me = view.encounter, view.actor, view.me
    touching = encounter.radius(actor) + encounter.radius(enemy)
    near = arm.reach * 0.9 if arm.sort == "shot" else me.step * (0.6 if actor.rides else 0.9) + arm.reach
    theirs = max((one.span for one in view.threats if one.enemy is enemy and one.arm.sort == "blow"), default=0)
    wary = not (enemy.rides or actor.rides) and math.dist(actor.at, enemy.at) > theirs + me.step
    near = max(near + touching, theirs + 2 if wary else 0)
    if view.flees(enemy):
        near = min(near, touching + arm.reach)

    def enough(at: Point) -> bool:
        return math.dist(at, enemy.at) <= near and not encounter.field.barrier(at, enemy.at, 0.01, arm.sort == "shot")

    if enough(actor.at):
        if arm.sort == "shot" or math.dist(actor.at, enemy.at) < touching + arm.reach + 1:
            return
        near = touching + arm.reach  # no blow can be struck from here, for all that it is near
    hold = next((one for one in me.arms if one.holds), None) if not (actor.rides or view.shoots) else None
    riders = (one.enemy for one in view.threats if one.arm.sort == "charge")
    charged = any(_comes(view, rider) >= _LIKELY for rider in riders)
    steps = hold and (math.dist(actor.at, enemy.at) <= near + me.step or (charged and view.patience))
    place = view.ways.beside(enemy, 0.5)
    if not place or not (way := view.ways.toward(place, me.step if steps else me.most, enough)):
        return

    def net(way: Pivot) -> float:
        """The risks on the way count for half, and on foot where it ends not at all: they must be run some time."""
        pace = view.ways.pace(way)
        danger = view.danger(way.at, view.ways.scout.mover.altitude, pace) if actor.rides else view.danger(actor.at)
        return hope * min(1, 0.5 + way.length / me.most) - view.toll(way, hope, pace) / 2 - danger - shirks

    if actor.rides and not view.dares and view.danger(way.at, 0, view.ways.pace(way)) > max(hope, _KEEN / 3):
        way = max(way, view.ways.part(way, 0.6) or way, key=net)
    if arm.sort == "shot" and way.cost <= me.step and enough(way.at):
        yield net(way), view.intent(arm.maneuver, way, f"Comes into range of {enemy.name}", enemy, arm)
    if steps and encounter.book.riding.facing:
        yield net(way), view.intent("ready", way, f"Advances on {enemy.name}, on guard", enemy, hold)
    how = "Looks for a shot at" if arm.sort == "shot" else "Closes with"
    yield net(way), view.intent("move", way, f"{how} {enemy.name}")


def guards(view: Outlook) -> Iterator[Idea]:
    """[ready] Hold a weapon against the enemy who is likeliest to come onto it."""
    encounter, actor, best = view.encounter, view.actor, None
    holds = [arm for arm in view.me.arms if arm.holds]
    if not (holds and encounter.book.riding.facing) or view.shoots or (actor.rides and "hold" not in view.goals):
        return
    for enemy in view.enemies:
        blow = view.best(actor, enemy).get("blow")
        if (comes := _comes(view, enemy)) and (arm := blow.arm if blow and blow.arm.holds else holds[0]):
            setting, at_mount = (
                Setting(braced=bool(enemy.rides) and encounter.gap(actor, enemy) > 2 * _APART),
                bool(blow and blow.at_mount),
            )
            stops = chances(view.me.armed, view.profile(enemy).unhurt, arm, setting).down
            saved = stops * max((one.worth for one in view.best(enemy, actor).values()), default=0)
            worth = comes * (view.worth(actor, enemy, arm, setting, at_mount) + saved)
            if worth > (best[0] if best else USELESS):
                best = worth, enemy, at_mount, arm
    if best:
        yield Idea(best[0] - view.danger(actor.at), _guarding(view, *best))


def _comes(view: Outlook, enemy: Combatant) -> float:
    """Roughly the chance that it rides or walks into reach before the next turn."""
    their, gap = view.profile(enemy), view.encounter.gap(view.actor, enemy)
    if enemy.prone or not their.most or (view.is_set(enemy) and not enemy.rides) or view.is_archer(enemy, [view.actor]):
        return 0
    turns = max(0, gap - their.step - 4) / their.most
    keen = view.patience * (0.3 if view.bows < 0 else 1)
    keen = 1 if "hold" in view.goals else 0.4 + 0.6 * keen if enemy.rides else keen
    sure = 0.6 if not enemy.rides or view.style.charge_arc(view.encounter, enemy) else 0.4
    nearer = math.dist(view.actor.at, enemy.at) - 2 * _APART
    keen *= _ELSEWHERE if any(math.dist(one.at, enemy.at) < nearer for one in view.friends) else 1
    return keen * (sure if not turns else 0.35 if turns < 1 else 0.2 / turns) * (1 - gap / 1000)


def _guarding(view: Outlook, worth: float, enemy: Combatant, at_mount: bool, arm: Arm) -> Iterator[Weighed]:
    actor, worth, extra = view.actor, worth - view.danger(view.actor.at), {"at_mount": True} if at_mount else {}
    if (way := _rallying(view, enemy)) and not way.held:
        yield worth, view.intent("ready", way, f"Closes ranks against {enemy.name}", enemy, arm, **extra)
    if way := view.ways.stay:
        how = "Sets against" if enemy.rides else "Waits for"
        yield (
            worth,
            view.intent("ready", way, f"{how} {enemy.name}" if actor.at != enemy.at else "", enemy, arm, **extra),
        )


def _rallying(view: Outlook, enemy: Combatant) -> Pivot | None:
    """A step to the shoulder of the nearest friend who also stands against riders."""
    actor = view.actor
    line = (one for one in view.friends if not one.rides and any(arm.holds for arm in view.profile(one).arms))
    friend = next((one for one in line if not view.is_archer(one, [enemy])), None)
    if actor.rides or not friend or not _APART < math.dist(actor.at, friend.at) < _RALLY:
        return None
    shoulders = [ahead(friend.at, bearing(friend.at, enemy.at) + side, 2) for side in (90, -90)]
    places = sorted(filter(view.ways.scout.can_stop, shoulders), key=lambda place: math.dist(actor.at, place))
    return view.ways.toward(places[0], view.me.step) if places else None
