"""[lead] Letting go of a led mount, which costs nothing and waits for no turn."""

from tiltyard_protocol import requests
from tiltyard_rules.api import edit
from tiltyard_rules.core import Illegal
from tiltyard_rules.values import Patches, event

from .changes import changed
from .checks import check_idle, check_unpaused, own, seen
from .state import GM, Decision, Game, Moment, UndoPoint


def let_go(game: Game, seat: str, request: requests.LetGo, moment: Moment) -> Decision:
    leader = own(game, seat, request.combatant)
    mount = seen(game, seat, request.mount)
    if mount.led_by != leader.id:
        raise Illegal(f"{leader.name} is not leading {mount.name}.", "lead")
    if seat != GM:
        check_unpaused(game)
    check_idle(game)
    after = edit(game.encounter, Patches({mount.id: {"led_by": None}}), game.flow.stage, moment.limits).encounter
    told = event("let_go", f"{leader.name} lets go of {mount.name}.", [leader, mount])
    return changed(game, after, [told], UndoPoint(moment.seq, f"letting go of {mount.name}"))
