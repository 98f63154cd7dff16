"""Managing a mount that is too much for its rider, and splitting a pool to do it."""

from typing import NamedTuple

from msgspec.structs import replace

from ..core import Attack, Combat, Combatant, Figure, Illegal, Modifier, Roll, Scene, Turn, counted, resting_pace, rule
from .attack_pools import whole_pool
from .catalog import Rules, rules_of
from .health import wounded
from .pools import BOTCH, ONE_WILL_DO, checked_for_dice, d10s, traits
from .saddle import keep_seat


class Split(NamedTuple):
    control: Roll
    handicap: Modifier  # on the other pool


def control_rating(rules: Rules, mount: Combatant) -> int:
    return rules.mounts[mount.kind].control if mount.extra["control"] is None else mount.number("control")


def control_roll(rules: Rules, rider: Combatant, mount: Combatant, difficulty: Figure | None = None) -> Roll:
    rating = control_rating(rules, mount)
    difficulty = difficulty or Figure.of(rating + 1, f"control rating {rating} + 1", "control")
    dice = wounded(rules, rider, traits(rider, "wits", "ride", "control"))
    return d10s("control", rider, dice, difficulty, ONE_WILL_DO)


def needed_control(scene: Scene, rider: Combatant) -> Roll | None:
    """[control] No roll with Ride at or above the rating, unless the mount is spooked."""
    rules = rules_of(scene)
    mount = scene.mount_of(rider)
    if mount is None or rider.behind:
        return None
    if rider.traits["ride"] >= control_rating(rules, mount) and not mount.spooked:
        return None
    return control_roll(rules, rider, mount)


def split(turn: Turn, control: Roll, pool: Roll) -> Split:
    """[split] The smaller of the two pools is divided, as the intent says or else as usual."""
    dice = min(checked_for_dice(control).count, pool.count)
    share = turn.extra.get("control_dice")
    if share is None:
        share = _usual_share(rules_of(turn.encounter), dice)
    if not isinstance(share, int) or isinstance(share, bool):
        raise Illegal("The dice for control must be a whole number.", "split")
    if not 0 < share < dice:
        text = f"{turn.actor.name} has {counted(dice, 'die', 'dice')} to split between control and {pool.name}"
        raise Illegal(f"{text}, and each needs one; control would take {share}.", "split")
    control = replace(control, dice=control.dice.including(_cut(control, to=share, of=dice)))
    return Split(control, _cut(pool, to=dice - share, of=dice))


def with_usual_split(scene: Scene, attack: Attack) -> Attack:
    """[split] An attack for which no intent shares out the dice has what the usual split leaves."""
    control = needed_control(scene, scene[attack.by])
    if control is None:
        return attack
    pool = whole_pool(scene, attack)
    dice = min(control.count, pool.count)
    return replace(attack, handicap=_cut(pool, to=dice - _usual_share(rules_of(scene), dice), of=dice))


def _usual_share(rules: Rules, dice: int) -> int:
    return max(1, min(dice - 1, int(dice * rules.house_rules.control_share)))


def _cut(whole: Roll, to: int, of: int) -> Modifier:
    return Modifier(to - whole.count, f"splitting a pool of {of}", "split")


@rule
def stay_in_control(fight: Combat, rider: Combatant, control: Roll) -> bool:
    """[balk] On a failure the mount stands still; a botch also calls for `saddle`."""
    result = fight.roll(control)
    if result > 0:
        return True
    _, mount = fight.pair(rider)
    fight.move(mount, pace=resting_pace(mount))
    fight.note("balk", f"{mount.name} balks, and will not go.", mount)
    if result == BOTCH:
        keep_seat(fight, rider, Figure.of(rules_of(fight).house_rules.balk_difficulty, "a botch", "balk"))
    return False
