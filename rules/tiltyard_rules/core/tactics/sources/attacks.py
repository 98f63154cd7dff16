"""What the sources of attacks have in common."""

from ...riding.facing import Arc
from ...routing.way import Way
from ..candidate import Deed, Features
from ..foe import Foe
from ..matchups import Blow, edge_on_the_hurried
from ..menaces import worth_to_its_side
from ..outlook import Outlook

_WHILE_OPEN = 1.5  # times an attack on one with no defense left, since that chance ends at its next turn
_FEATURES = {"blow": "blow_struck", "charge": "charge_struck", "overrun": "charge_struck", "shot": "shot_loosed"}


def deed_of(view: Outlook, foe: Foe, blow: Blow) -> Deed:
    return Deed.attack(view.style, view.mark(foe, blow).id, blow.arm)


def gains_of(view: Outlook, foe: Foe, blow: Blow, harm: float, arc: Arc = "front") -> Features:
    """An archer is in no hurry to come to blows, and there is nothing to dare in a shot."""
    if blow.arm.sort != "shot" and not view.shoots:
        harm *= view.urgency * view.keenness
    gain = harm * worth_to_its_side(foe.menace) * (_WHILE_OPEN if foe.hurried else 1)
    gains = {_FEATURES[blow.arm.sort]: gain, "menace_removed": harm * max(0, foe.menace - 1)}
    if blow.arm.sort != "shot":
        gains["ganged_up"] = gain * view.sides.help_against(foe)
    if view.style.hurried and not foe.hurried and (followers := view.sides.followers_on(foe)):
        unguarded = edge_on_the_hurried(view.me.unhurt, blow.arm, foe.profile.unhurt)
        gains["guard_worn"] = gain * (unguarded - 1) * followers
    if foe.one.troop:
        gains["nerve_worn"] = harm * view.nerves.worn_by_a_loss(foe.one.troop)
    if blow.backlash and arc != "rear" and not (foe.is_set or foe.one.prone):
        gains["backlash"] = view.stake * blow.backlash
    return gains


def why(view: Outlook, foe: Foe, blow: Blow, way: Way, arc: Arc = "front") -> str:
    """Empty if it is only the best there is."""
    name = foe.one.name
    if way.held:
        return "Worth meeting a held weapon"
    if arc != "front":
        return f"Takes {name} in the {arc}"
    if foe.one.id in view.aims.prized:
        return f"{name} must be stopped"
    if blow.at_mount:
        return f"The likeliest way to bring {name} down"
    if foe.one.prone:
        return f"{name} is down"
    return f"{name} is hurt already" if 3 * foe.profile.left <= 2 * foe.profile.whole else ""
