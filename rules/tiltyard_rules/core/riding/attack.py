"""An attack as the core plans it. How it is resolved is the ruleset's to say."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from ..basics.text import spoken
from ..engine.combat import Combat
from ..engine.plan import Burst
from ..state.combatant import UNARMED
from ..state.dice import Modifier
from ..state.scene import Scene
from .climbing import Incline
from .course import Spot
from .ground import NO_SHELTER, Shelter
from .outcomes import reveal

NO_HANDICAP = Modifier(0, "", "")
_INCLINES = {"level": "", "down": " It comes downhill.", "up": " It is uphill, and lacks its full force."}
_TOLD = {
    "shot": "{by} shoots at {target}.",
    "charge": "{by} charges {target} with {weapon}!",
}


class Attack(Struct, frozen=True, kw_only=True, cache_hash=True):
    by: str
    target: str
    weapon: str = UNARMED  # or the name of a `power`
    manner: str = "strike"  # or "shot", "charge", "spell" for a power that does no damage, or the ruleset's own
    rule: "AttackRule | None" = None  # that resolves it, in place of the ruleset's `attack`
    kind: str = "blow"  # the maneuver's own; or "held"; or the ruleset's word for one made in passing
    power: bool = False
    pace: str = "standing"  # the attacker's; for a charge, the pace behind the blow
    braced: bool = False  # [set-spear] held against one who comes at a gallop
    shelter: Shelter = NO_SHELTER
    darkness: Modifier = NO_HANDICAP  # [light] on a shot at someone unlit, as the ruleset counts it
    gap: float = 0  # the meters that a shot crosses
    handicap: Modifier = NO_HANDICAP  # on its roll, as the ruleset planned the turn
    label: str = ""  # of its mark on the map
    spot: Spot | None = None  # where on the mover's path it comes, if not at the end
    incline: Incline = "level"  # [downhill] of a charge; "up" also for a blow that meets one
    from_above: bool = False  # [high-shot]
    burst: Burst | None = None  # [burst] Its `target` is then its user, until each of those reached has it in turn.
    unforeseen: bool = False  # [surprise] by that one, as the burst was loosed

    @property
    def targets(self) -> tuple[str, ...]:
        return self.burst.reached if self.burst else (self.target,)

    @property
    def held(self) -> bool:
        return self.kind == "held"

    @property
    def in_passing(self) -> bool:
        return self.kind not in ("blow", "held")


AttackRule: TypeAlias = Callable[[Combat, Attack], object]


def named(weapon: str) -> str:
    """A weapon as a sentence has it."""
    return "a bare hand" if weapon == UNARMED else f"the {spoken(weapon)}"


def told(fight: Combat, attack: Attack) -> str:
    by = fight[attack.by].name
    target = fight[attack.target].name
    if attack.held:
        return f"{by} is ready for {target} with {named(attack.weapon)}!"
    if attack.power:
        return f"{by} looses {fight.book.label('powers', attack.weapon)} at {target}."
    text = _TOLD.get(attack.manner, "{by} strikes at {target} with {weapon}.")
    return text.format(by=by, target=target, weapon=named(attack.weapon))


def surprised(scene: Scene, attack: Attack) -> bool:
    """[surprise, watch, hidden] Whether its target has no defense. Ask before it is announced."""
    if attack.burst:
        return attack.unforeseen
    attacker = scene[attack.by]
    target = scene[attack.target]
    defender = scene.rider_of(target) or target
    return attacker.hidden or not defender.alert or not scene.sees(defender, attacker)


def announce(fight: Combat, attack: Attack, text: str | None = None) -> None:
    """[hidden, surprise] An attack begins, and gives its maker away."""
    attacker = fight[attack.by]
    target = fight[attack.target]
    fight.expose(attacker, target)
    reveal(fight, attacker)
    text = text or told(fight, attack)
    if attack.manner == "charge":
        text += _INCLINES[attack.incline]
    fight.note("attack", text, attacker, target, actor=attacker.id, target=target.id, weapon=attack.weapon)


def landed(fight: Combat, attack: Attack) -> None:
    """Says that an attack has hit, so that a preview can give the chance of that."""
    fight.tally(lands(attack.kind, attack.by), attack.target)
    fight.tally("struck", attack.target)
    if not attack.in_passing:
        fight.tally("hit", attack.target)


def lands(kind: str, by: str) -> str:
    """What the odds call the chance that the attack at one mark hits."""
    return f"{kind} lands by {by}"
