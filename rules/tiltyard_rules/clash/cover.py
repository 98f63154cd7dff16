"""[cover] Defending a mount, or an ally beside one."""

from collections.abc import Iterator, Sequence

from ..core import SLACK, Attack, Combatant, Encounter, Illegal, Scene, Turn, no_one
from .catalog import rules_of
from .defenses import can_answer, defense_rolls, mean


def ward_of(turn: Turn) -> Combatant | None:
    """Whom the intent names to cover."""
    id = turn.extra.get("cover")
    actor = turn.actor
    if id is None:
        return None
    ward = turn.encounter.combatants.get(str(id))
    if ward is None or not turn.encounter.sees(actor, ward):
        raise no_one()
    if actor.prone:
        raise Illegal(f"{actor.name} is prone, and can cover no one.", "fair-cover")
    about_to_ride = turn.maneuver == "mount" and ward is turn.aimed_at
    if ward.id == actor.id or ward.withdrawn or not (ward.side == actor.side or about_to_ride):
        raise Illegal(f"{actor.name} can cover only their mount or an ally on the field, not {ward.name}.", "cover")
    return ward


def coverers(encounter: Encounter, attack: Attack) -> Iterator[str]:
    """[hidden, unseen] Those who cover its target, and are near enough. One whom the attacker does not see stays so."""
    ward = encounter[attack.target]
    reach = rules_of(encounter).house_rules.cover_reach + SLACK
    for one in encounter.combatants.values():
        if one.extra["covering"] != ward.id or one.side != ward.side or one.id in (ward.id, attack.by):
            continue
        is_seen = encounter.sees(encounter[attack.by], one)
        if is_seen and encounter.gap(one, ward) <= reach and not encounter.walled(one, ward):
            yield one.id


def defender_of(scene: Scene, attack: Attack, covering: Sequence[str]) -> Combatant:
    """[fair-cover] The first who covers the target and still can, unless the target would do better itself."""
    target = scene[attack.target]
    coverer = next((scene[id] for id in covering if can_answer(scene[id]) and not scene[id].prone), None)
    if coverer is None:
        return target
    if not can_answer(target):
        return coverer
    return max(coverer, target, key=lambda one: max(map(mean, defense_rolls(scene, attack, one).values())))
