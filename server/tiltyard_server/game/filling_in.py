"""A player's edit of their own sheet."""

from msgspec.structs import replace

from tiltyard_protocol import requests
from tiltyard_protocol.values import Object, Refused
from tiltyard_rules.api import edit
from tiltyard_rules.core import Combatant, Encounter, as_slug
from tiltyard_rules.values import OwnPatch
from tiltyard_rules.words import WORDS, as_id, caption, listed

from . import labels
from .changes import changed
from .checks import check_idle, only_the_gm, own, seen
from .names import player_name
from .state import Decision, Game, Moment, UndoPoint
from .views.viewers import viewer_of
from .wording.edit_log import sheet_edited

# With the ruleset's own fields. A word that sheets gain later is the GM's until it is put here.
_PLAYERS_WORDS = {
    *("name", "art", "kind", "traits", "feats", "specialties", "powers", "used", "morale"),
    *("weapons", "in_hand", "dropped", "shots", "shield", "armor"),
    *("at", "heading", "altitude", "rides", "behind"),
    *("acts", "orders", "autopilot", "honorable", "task"),
}


def fill_in(game: Game, seat: str, request: requests.Edit, moment: Moment) -> Decision:
    only_art = list(request.set) == ["art"] and "art" not in game.encounter.ruleset.almanac.sheet
    if request.combatant is None or not (game.settings.players_edit or only_art):
        raise only_the_gm()
    who = own(game, seat, request.combatant)
    if game.flow.stage != "setup" and not only_art:
        raise Refused("forbidden", "The fight has begun, so only the GM can change a sheet.")
    if game.flow.open and labels.is_labeling(game, request):
        return labels.relabel(game, who.id, request, player_name(game, seat), moment)
    check_idle(game)
    _check_words(game, seat, who, request.set)
    patch = OwnPatch(who.id, request.set, viewer_of(game, seat))
    after = edit(game.encounter, patch, game.flow.stage, moment.limits).encounter
    _check_others(game.encounter, after, seat)
    told = sheet_edited(game.encounter, replace(game, encounter=after), who.id, player_name(game, seat))
    return changed(game, after, [told], UndoPoint(moment.seq, f"the change to {after[who.id].name}"))


def _check_words(game: Game, seat: str, who: Combatant, patch: Object) -> None:
    """A word that no sheet has is left to the reader, which says what may have been meant."""
    the_gms = WORDS.keys() - _PLAYERS_WORDS - game.encounter.ruleset.almanac.sheet.keys()
    if refused := [caption(word) for word in map(as_slug, patch) if word in the_gms]:
        raise Refused("forbidden", f"Only the GM can change these on a sheet: {listed(refused)}.")
    for word, id in patch.items():
        if as_slug(word) in ("rides", "behind") and id is not None:
            find = own if as_slug(word) == "rides" else seen
            if find(game, seat, as_id(str(id))).side != who.side:
                raise Refused("forbidden", "That mount is not on your side, and only the GM can change a side.")


def _check_others(before: Encounter, after: Encounter, seat: str) -> None:
    """Those who share a mount move and hide together, so one sheet's edit can reach another's."""
    for was in before.combatants.values():
        if was.player != seat and _but_for_a_passenger(after[was.id]) != _but_for_a_passenger(was):
            raise Refused("forbidden", f"That would change {was.name} too, who is not yours to play.")


def _but_for_a_passenger(one: Combatant) -> tuple[str | None, Combatant]:
    """A friend may get on or off behind."""
    return one.rider, one.but(body=replace(one.body, seats=one.body.seats[:1], driverless=False))
