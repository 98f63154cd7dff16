"""What a table is told of spurs, reins and fright before a turn is taken."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from ..basics.text import listed
from ..basics.values import Illegal
from ..maneuvers.planning import Planned, plan
from ..riding.fright import terror_of
from ..riding.reins import led_by
from ..riding.wind import spur_objection
from ..state.encounter import Encounter
from ..state.intent import Intent
from ..turns.options import brought_near


def foretold(planned: Planned) -> Iterator[str]:
    """What a turn that goes well leaves of the mount's wind and calm, and of the reins in hand."""
    start = planned.start
    if planned.intent.actor in start.troops:
        return
    actor = start[planned.intent.actor]
    path = planned.plan.path
    if planned.plan.lets_go:
        yield f"Lets go of {listed([one.name for one in led_by(start, actor)])}"
    mount = None if actor.behind else start.mount_of(actor)
    if mount is None:
        return
    if mount.spurred and path:
        left = start.book.wind_of(mount) - 1
        yield f"Leaves {mount.name} {left} wind" if left else f"Leaves {mount.name} blown"
    elif start.book.wind_of(mount) < start.book.mounts[mount.kind].wind and planned.plan.pace in ("standing", "slow"):
        yield f"{mount.name} gets one wind back"
    arrived = mount.placed(path[-1], mount.heading) if path else mount
    if not mount.spooked and (terror := terror_of(start, arrived)):
        yield f"{terror.name} will spook {mount.name}"


def with_spurs(known: Encounter, refused: Intent) -> Intent | None:
    """[spur] The same turn, if spurs are all that it lacks."""
    actor = known.combatants.get(refused.actor)
    if actor is None or "spur" in refused.extra or spur_objection(known, actor):
        return None
    with suppress(Illegal):
        return plan(known, brought_near(known, evolve(refused, extra={**refused.extra, "spur": True}))).intent
    return None
