"""What kind of viewer each seat is."""

from collections.abc import Collection, Mapping

from tiltyard_rules.core import Encounter
from tiltyard_rules.values import ALL_SEEING, ONLOOKER, Sight, Viewer

from ..state import GM, SPECTATOR, Game


class Viewers:
    """Each seat's viewer. A player is on every side where they have a combatant."""

    def __init__(self, encounter: Encounter, earlier: "Viewers | None" = None, changed: Collection[str] = ()) -> None:
        """Given those of an earlier state, it looks only at the sheets that have changed since, if it can."""
        self.encounter = encounter
        self.sight: Sight = earlier.sight.after(encounter, changed) if earlier else Sight(encounter)
        if earlier and _keep_their_allegiance(earlier.encounter, encounter, changed):
            self._players: dict[str, Viewer] = earlier._players
        else:
            self._players = _players_of(encounter)

    def __getitem__(self, seat: str) -> Viewer:
        return self._players.get(seat) or _viewer(self.encounter, self._players, seat)

    def are_those_of(self, other: "Viewers") -> bool:
        """Whether each seat is the same viewer in both."""
        return self._players == other._players and self.encounter.field.foggy == other.encounter.field.foggy

    def known_to(self, seat: str) -> Encounter:
        return self.sight.seen_by(self[seat])

    def shares_pings(self, pinger: str, seat: str) -> bool:
        """[fog] In it, where a player points is for their own side and the GM."""
        if not self.encounter.field.foggy or pinger in (GM, seat):
            return True
        return self[seat].shares_in(self[pinger].sides)

    def audience(self, secret_of: Collection[str | None]) -> list[str] | None:
        """The players who may see an event, besides the GM; None for everyone."""
        if not secret_of:
            return None
        return [player for player, viewer in self._players.items() if viewer.sides.issuperset(secret_of)]


def _viewer(encounter: Encounter, players: Mapping[str, Viewer], seat: str) -> Viewer:
    """[fog] In it, a player with no combatant sees nothing."""
    if seat == GM:
        return ALL_SEEING
    if seat in players:
        return players[seat]
    if not encounter.field.foggy:
        return ONLOOKER
    followed = [side for viewer in players.values() for side in viewer.sides if side] if seat == SPECTATOR else []
    return Viewer(gm=False, sides=frozenset(), following=frozenset(followed))


def _players_of(encounter: Encounter) -> dict[str, Viewer]:
    sides: dict[str, set[str]] = {}
    for one in encounter.combatants.values():
        if one.player and one.side:
            sides.setdefault(one.player, set()).add(one.side)
    return {player: Viewer(gm=False, sides=frozenset(own)) for player, own in sides.items()}


def _keep_their_allegiance(old: Encounter, new: Encounter, ids: Collection[str]) -> bool:
    for id in ids:
        was = old.combatants.get(id)
        now = new.combatants.get(id)
        if was is None or now is None or was.player != now.player or was.side != now.side:
            return False
    return True


def viewer_of(game: Game, seat: str) -> Viewer:
    return ALL_SEEING if seat == GM else _viewer(game.encounter, _players_of(game.encounter), seat)


def known_to(game: Game, seat: str) -> Encounter:
    if seat == GM:
        return game.encounter
    sight = Sight(game.encounter)
    return game.encounter if sight.keeps_nothing else sight.seen_by(viewer_of(game, seat))


def misled(game: Game, viewers: Viewers) -> list[str]:
    """[hidden] The players to whom the fight looks decided, and otherwise than it is."""
    truth = game.encounter.progress
    if truth.plainly_undecided:
        return []
    looks = {player: viewers.known_to(player).progress for player in game.players}
    return [
        player for player, look in looks.items() if look.decided and not (truth.decided and truth.victor == look.victor)
    ]
