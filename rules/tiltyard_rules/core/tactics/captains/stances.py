"""A troop that stands its ground: with a front to the danger, in a ring, at its post, or taking heart."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from ...basics.values import Scalar
from ...routing.way import Way
from ..candidate import MOVE, WAIT, Candidate, Deed, Features
from ..matchups import held
from ..sources.rallies import rallying
from .captain import Captain
from .units import Unit

_FEWEST_IN_A_RING = 4


def stances(view: Captain) -> Iterator[Candidate]:
    here = view.ways.here
    yield Candidate(WAIT, here, {}, "Stays on guard")
    dangers = [enemy for enemy in view.enemies if view.theirs(enemy)]
    dangers.sort(key=lambda enemy: enemy.profile.is_archer)
    for place, enemy in enumerate(dangers):
        gains = {"front_to_the_danger": 1 / (1 + place)}
        if stance := on_guard(view, enemy, here, gains, f"Keeps its front to {enemy.name}"):
            yield stance
    can_close_up = view.us.count >= _FEWEST_IN_A_RING and not view.us.typical.rides
    if len(dangers) > 1 and can_close_up and (stance := on_guard(view, dangers[0], here, {"ring_formed": 1}, "")):
        ring = replace(stance.deed, target=None, extra={**stance.deed.extra, "formation": "ring"})
        yield replace(stance, deed=ring, reason="Has enemies on more than one side")


def on_guard(view: Captain, enemy: Unit, way: Way, gains: Features, reason: str) -> Candidate | None:
    """[ready] A way that ends with weapons held against an enemy. None if it would hold none."""
    arm = view.us.profile.guard
    if arm is None or view.shoots or enemy.routed or view.setter.mover.pace == "gallop":
        return None
    if view.us.typical.rides and (way.length or not view.post):
        return None
    if max(way.cost, way.length) > view.front.me.step:
        return None
    extra: dict[str, Scalar] = dict(view.deployed)
    if held(view.us.profile, enemy.profile, arm, True).at_mount:
        extra["at_mount"] = True
    return Candidate(Deed("ready", enemy.id, arm.weapon, extra), way, gains, reason)


def posts(view: Captain) -> Iterator[Candidate]:
    """[tasks] Back to the place that it holds, or to the one whom it guards."""
    post = view.post
    if post is None or math.dist(view.banner.at, post.station) <= post.slack:
        return
    for most in dict.fromkeys([view.front.me.step, view.front.me.most]):
        if way := view.ways.toward(post.station, most):
            gains = {"post_neared": 1 + way.length / view.front.me.most}
            stance = on_guard(view, view.enemies[0], way, gains, post.reason) if view.enemies else None
            yield stance or Candidate(MOVE, way, gains, post.reason)


def rallies(view: Captain) -> Iterator[Candidate]:
    if view.banner.shaken:
        yield Candidate(
            Deed("rally"), view.ways.here, {"troop_rallied": view.nerves.rally(view.banner.id)}, "Is shaken"
        )
    yield from rallying(view.known, view.nerves, view.ways, view.front.me.step)
