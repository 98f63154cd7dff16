"""Ideas for a turn that makes ready for the next: wheeling for a charge, closing in, and setting a weapon."""

import cmath
import heapq
import math
from collections.abc import Iterator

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
        if enemy.altitude <= arm.reach or view.ways.air:
            turns = max(0, encounter.gap(actor, enemy) - arm.reach - view.me.step) / view.me.most
            escapes = (
                enemy.rides and view.profile(encounter.pair(enemy)[-1]).most > 1.3 * view.me.most and arm.sort != "shot"
            )
            odds = 0.3 + 0.4 * view.patience if view.is_set(enemy) else 0.3 if escapes else 1
            ranked.append((_LATER * view.weight(enemy) * worth * odds / (1 + turns / 2), enemy.id, arm))
    for hope, id, arm in heapq.nlargest(2, ranked):
        enemy = encounter[id]
        wheels = arm.sort == "charge" and encounter.gap(actor, enemy) < 1.8 * view.me.most and not view.flees(enemy)
        ideas = [Idea(hope - view.danger(enemy.at) / 4, _wheeling(view, enemy, arm, hope))] if wheels else []
        if "hold" not in view.goals or actor.rides:
            hope *= 0.3 if wheels else 0.6
            ideas.append(Idea(hope, _closing(view, enemy, arm, hope, wheels)))
        for hope, ways in ideas:
            yield Idea(hope - 9 * view.dares, ((worth - 9 * view.dares, intent) for worth, intent in ways))


def _wheeling(view: Outlook, enemy: Combatant, arm: Arm, hope: float) -> Iterator[Weighed]:
    """A ride that ends a charge's length from the enemy, heading for it, and not from before a held weapon."""
    scout, gathers = view.ways.scout, view.style.gathers
    gaits, stretch, most = scout.gaits, scout.gaits.rules.stretch, scout.most
    closing, fan = Closing(scout, enemy, arm.reach), view.ways.fan(enemy.at)
    target, facing = fan.local(enemy.at), fan.local(ahead(enemy.at, enemy.heading, 100)) - fan.local(enemy.at)
    near, far = closing.span + stretch * 1.3, closing.span + most * 0.7
    guarded, arc = view.is_set(enemy), math.radians(gaits.rules.front_arc + 10)
    # Two who each tried for the other's flank would never meet.
    lane = math.radians(view.style.charge_arc(view.encounter, enemy) * 0.7) if gathers and enemy.rides else 0

    def fault(wheel: Wheel) -> float:
        """In meters that would still have to be ridden."""
        line = target - wheel.end
        distance, fast = abs(line), wheel.pace == "gallop"
        meters = 4 * (near - distance) if distance < near else distance - far if distance > far else 0
        if gathers or gaits.limit(wheel.pace) < 180:
            meters += max(0, abs(cmath.phase(line * wheel.facing)) - 0.4) * stretch * (4 if gathers else 1.3)
        if not fast:
            meters += most if gathers else max(0, most / 2 - distance) / 2
        if guarded or lane:
            off = abs(cmath.phase(-line / facing))
            meters += 1.5 * stretch * (guarded and off < arc) + 2 * stretch * (0 < lane < off)
        return meters + wheel.length / 50

    spend(2 * len(fan.wheels))
    ranked, found, tries = [], list[tuple[float, int, Pivot]](), 0
    for meters, index in sorted(zip(map(fault, fan.wheels), range(len(fan.wheels)), strict=True)):
        if scout.field.holds(at := fan.place(fan.wheels[index].end), scout.radius):
            gain = hope * _LATER ** (2 * meters / most)
            ranked.append((gain - view.danger(at, scout.mover.altitude), gain, index))
            if len(ranked) == _WEIGHED:
                break
    for hoped, gain, index in sorted(ranked, reverse=True):
        if found and (tries >= _TRIES or hoped < max(found)[0] + hope / 10):
            break
        if fan.tried(wheel := fan.wheels[index]):
            continue
        tries += 1
        if way := fan.way(wheel):
            gain *= (1 if closing.open_from(way) else 0.2) * (0.3 if scout.cornered(way) else 1)
            found.append((view.net(way := view.ways.made(way), gain), index, way))
    for worth, _, way in sorted(found, reverse=True)[:2]:
        how = "Gathers speed to charge" if gathers else "Wheels to charge"
        flanks = guarded and not in_front(enemy, way.at, gaits.rules.front_arc)
        yield worth, view.intent("move", way, f"Rides round {enemy.name}'s guard" if flanks else f"{how} {enemy.name}")


def _closing(view: Outlook, enemy: Combatant, arm: Arm, hope: float, wheels: bool) -> Iterator[Weighed]:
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
    charged = any(one.arm.sort == "charge" and math.dist(actor.at, one.enemy.at) < one.span for one in view.threats)
    steps = hold and (math.dist(actor.at, enemy.at) <= near + me.step or (charged and view.patience))
    place = view.ways.beside(enemy, 0.5)
    if place and (way := view.ways.toward(place, me.step if steps else me.most, enough)):
        danger = view.danger(way.at if actor.rides else actor.at, view.ways.scout.mover.altitude)
        worth = hope - view.toll(way, hope, view.ways.pace(way)) - danger - wheels * hope / 2
        if arm.sort == "shot" and way.cost <= me.step and enough(way.at):
            yield worth, view.intent(arm.maneuver, way, f"Comes into range of {enemy.name}", enemy, arm)
        if steps and encounter.book.riding.facing:
            yield worth, view.intent("ready", way, f"Advances on {enemy.name}, on guard", enemy, hold)
        yield (
            worth,
            view.intent("move", way, f"{'Looks for a shot at' if arm.sort == 'shot' else 'Closes with'} {enemy.name}"),
        )


def guards(view: Outlook) -> Iterator[Idea]:
    """[ready] Hold a weapon against the enemy who is likeliest to come onto it."""
    encounter, actor, best = view.encounter, view.actor, None
    holds = [arm for arm in view.me.arms if arm.holds]
    if not (holds and encounter.book.riding.facing) or view.shoots or (actor.rides and "hold" not in view.goals):
        return
    for enemy in view.enemies:
        blow = view.best(actor, enemy).get("blow")
        if (comes := _comes(view, enemy)) and (arm := blow.arm if blow and blow.arm.holds else holds[0]):
            setting, at_mount = Setting(braced=bool(enemy.rides)), bool(blow and blow.at_mount)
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
