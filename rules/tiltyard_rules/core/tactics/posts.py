"""[tasks] Where a task ties someone down: a place to hold, or someone to guard."""

import math

from msgspec import Struct

from ..basics.values import Point
from ..geometry.plane import ahead, bearing
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.tasks import Task
from .aims import Aims
from .foe import Foe
from .profiles import Profile

_HOLDING = 10  # meters from its place
_BEFORE_WARD = 1.5  # meters between a guard and its ward


class Post(Struct, frozen=True):
    center: Point
    leash: float  # the meters that it may go from there
    station: Point  # where it stands when it has nothing better to do
    slack: float  # the meters from its station that are near enough
    reason: str

    def beyond(self, place: Point) -> float:
        """The meters by which a place is too far off."""
        return max(0, math.dist(place, self.center) - self.leash)


def post_of(encounter: Encounter, actor: Combatant, me: Profile, foes: list[Foe], aims: Aims) -> Post | None:
    """With no task, the friends of a runner guard it."""
    task = actor.task
    if task is None and not aims.is_bound(actor) and (runner := aims.ward_of(actor)):
        task = Task("guard", runner)
    if task and task.kind == "hold" and task.to:
        return Post(task.to, _HOLDING, task.to, slack=_HOLDING / 2, reason="Goes back to its post")
    if task and task.kind == "guard" and (ward := encounter.combatants.get(task.who or "")):
        threat = min((foe.one for foe in foes), key=lambda one: math.dist(ward.at, one.at), default=actor)
        apart = me.radius + encounter.radius(ward) + _BEFORE_WARD
        station = ahead(ward.at, bearing(ward.at, threat.at), apart)
        return Post(ward.at, max(apart + 1, me.most), station, slack=1, reason=f"Guards {ward.name}")
    return None
