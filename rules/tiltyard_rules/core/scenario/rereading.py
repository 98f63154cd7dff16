"""A sheet that is on the field already, read again under a patch or a new book."""

from bisect import bisect_left
from collections.abc import Mapping

from msgspec.structs import replace

from ..basics.text import as_slug
from ..basics.values import Json
from ..state.combatant import NOWHERE, UNARMED, Combatant
from ..state.encounter import Encounter
from .checks import with_surrender_shown, with_wounds_shown
from .horses import with_wind_shown
from .reading.books import trait_specs
from .reading.sheets import Written, almanac_fields, read_sheet, sheet_of, usual_traits, with_almanac_fields
from .reading.templates import merged
from .reading.validation import Reader

Patch = Mapping[str, Json]


def reread(reader: Reader, before: Encounter, after: Encounter, old: Combatant, patch: Patch) -> Written:
    """It is still in its old seat, whichever one it now claims."""
    given = {as_slug(key): value for key, value in patch.items()}
    words = merged(_words_kept(before, after, old, given), patch)
    new, seat = read_sheet(reader, after.ruleset, after.book, old.id, words, old.id)
    if "in_hand" in given and given["in_hand"] is None:
        new = new.but(in_hand=None)
    elif "in_hand" not in given and old.in_hand in new.weapons:
        new = new.but(in_hand=old.in_hand)
    if "kind" in given and new.is_mount == old.is_mount:
        new = with_almanac_fields(new, {name: was for name, was in almanac_fields(old).items() if name not in given})
    if new.watch == old.watch:
        new = new.but(roused=old.roused)
    elif old.watch == "asleep" and not after.progress.round and "conditions" not in given:
        new = new.lacking("prone")  # [watch] Before the fight, it was never asleep.
    body = replace(
        new.body,
        seats=old.body.seats,
        at=old.at if new.at == NOWHERE else new.at,
        pace=old.pace if old.rides else new.pace,
        footprint=old.body.footprint if old.rides else new.body.footprint,
        driverless=old.body.driverless,
    )
    new = _with_health_agreeing(before, after, old, new.but(body=body, initiative=old.initiative))
    if old.withdrawn and not new.withdrawn:  # [withdraw] Whoever is brought back is no prisoner.
        new = new.but(yielded=False)
    new = with_surrender_shown(with_wind_shown(new, old))
    return Written(old if new == old else new, seat)


def _words_kept(before: Encounter, after: Encounter, old: Combatant, given: Patch) -> dict[str, Json]:
    """Those that a patch is laid over. Traits left at their usual value follow the catalog."""
    usual = usual_traits(before.ruleset, before.book, old.kind)
    gone = before.book.traits.keys() - trait_specs(after.ruleset, after.book).keys()
    sheet = sheet_of(old)
    sheet["traits"] = {name: n for name, n in old.traits.items() if usual.get(name) != n and name not in gone}
    sheet["in_hand"] = None if "weapons" in given else old.in_hand or UNARMED
    if "task" in given:  # which replaces the old one whole
        sheet["task"] = None
    if "kind" in given:
        sheet |= {name: None for name, spec in before.ruleset.almanac.sheet.items() if spec.only}
    if old.behind and given.keys() & {"rides", "behind"}:
        sheet |= {"rides": None, "behind": None}
    elif given.get("behind"):
        sheet["rides"] = None
    return sheet


def _with_health_agreeing(before: Encounter, after: Encounter, old: Combatant, new: Combatant) -> Combatant:
    """[out] Healing brings back someone whom wounds put out, unless the GM has just said otherwise."""
    was = before.ruleset.wound_level(before.book, old)
    if after.ruleset.wound_level(after.book, new) != was:
        healed = was in ("incapacitated", "dead") and new.conditions == old.conditions
        new = with_wounds_shown(after, new.lacking("incapacitated", "dead") if healed else new)
    elif {"dead", "incapacitated"} & (set(old.conditions) - set(new.conditions)):
        new = _revived(after, new)
    return new.having("prone") if new.out else new


def _revived(encounter: Encounter, combatant: Combatant) -> Combatant:
    """[out] Lifting "dead" or "incapacitated" heals just enough for the wounds to agree."""
    worse = () if "dead" in combatant.conditions else ("dead",) if combatant.out else ("dead", "incapacitated")

    def healed(amount: int) -> Combatant:
        damage = {}
        for kind, taken in combatant.damage.items():
            damage[kind] = max(0, taken - amount)
            amount = max(0, amount - taken)
        return combatant.damaged(damage)

    def enough(amount: int) -> bool:
        return encounter.ruleset.wound_level(encounter.book, healed(amount)) not in worse

    return healed(bisect_left(range(sum(combatant.damage.values())), True, key=enough))
