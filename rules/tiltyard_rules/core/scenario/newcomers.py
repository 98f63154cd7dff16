"""[facing] Which way those who come on to the field face, if their sheets do not say."""

from collections.abc import Mapping

from ..basics.text import as_slug
from ..basics.values import Json
from ..geometry.index import BoxTree
from ..geometry.plane import heading_toward
from ..sight.knowledge import Sight
from ..sight.looking import looked
from ..sight.viewers import Viewer
from ..state.combatant import Combatant
from ..state.encounter import Encounter
from ..state.sightings import NO_SIGHTINGS


def turned_by(encounter: Encounter, sheets: Mapping[str, Json]) -> set[str]:
    """Those to whom these sheets give a heading, be it by a rider's or a mount's."""
    turned = [encounter[id] for id, sheet in sheets.items() if not _gives_no_heading(sheet)]
    return {id for one in turned for id in one.body.seats}


def as_newcomers(encounter: Encounter, sheets: Mapping[str, Json]) -> Encounter:
    """[facing] Of these, whoever has no `heading`, and no rider or mount with one, faces the nearest enemy in sight."""
    encounter = encounter.with_(*(encounter.ruleset.starts_as(encounter.book, encounter[id]) for id in sheets))
    unturned = {id for id, sheet in sheets.items() if _gives_no_heading(sheet) and not encounter[id].troop}
    carriers = [encounter[id] for id in sheets if not encounter[id].rides]
    if unturned and encounter.field.foggy:  # [unseen] A heading would point to those who are not seen.
        blind = encounter.having_seen(NO_SIGHTINGS)
        sight = Sight(looked(blind, blind.with_(*(one.but(watch="alert") for one in carriers if one.watch == "idle"))))
    else:
        sight = Sight(encounter)
    viewers = {Viewer.of(one): one for one in carriers}
    foes = {viewer: _foes(sight.seen_by(viewer), one) for viewer, one in viewers.items()}
    turned = [
        one.placed(one.at, heading_toward(one.at, enemy.at))
        for one in carriers
        if unturned.issuperset(one.body.seats) and (enemy := foes[Viewer.of(one)].nearest(one.at))
    ]
    return encounter.with_(*turned).linked()


def _foes(known: Encounter, of: Combatant) -> BoxTree[Combatant]:
    everyone = [known[id] for id in sorted(known.combatants)]
    return BoxTree([(one, (*one.at, *one.at)) for one in everyone if of.opposes(one) and one.takes_turns])


def _gives_no_heading(sheet: Json) -> bool:
    if not isinstance(sheet, Mapping):
        return False
    return all(as_slug(word) != "heading" or value is None for word, value in sheet.items())
