"""Who hears of each event. It is settled when the event happens, and stored with it."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from tiltyard_protocol.values import Object
from tiltyard_rules.api import verdict, witnessed
from tiltyard_rules.core import Encounter
from tiltyard_rules.values import Event, Performed, Viewer, event
from tiltyard_rules.words import listed

from ..names import player_name, side_name
from ..state import GM, SPECTATOR, Game, Told, seq_of
from .viewers import Viewers, misled

T = TypeVar("T")
_BUT_THE_GM = "!gm"  # which is no one's id; the GM is otherwise in every audience


def told(events: Iterable[Event], seq: int, now: float, before: Game, after: Game, viewers: Viewers) -> list[Told]:
    """Of a step, given the `viewers` after it. The versions of one event share its id."""
    if after.encounter.field.foggy or _has_hidden_members(before.encounter):
        return list(_told_in_fog(events, seq, now, before, after, viewers))
    stored: list[Told] = []
    index = -1
    versions_of = None  # the kind of the last event, if that was one version of several
    for one in events:
        if not one.seats or one.kind != versions_of:
            index += 1
        versions_of = one.kind if one.seats else None
        audience = _exactly(one.seats) if one.seats else viewers.audience(one.secret_of)
        stored.append((audience, _stamped(one, seq, index, now)))
    return stored


def _has_hidden_members(encounter: Encounter) -> bool:
    """[troop] Theirs are the only secret moves that come in the middle of a turn which others see."""
    return bool(encounter.troops) and any(one.hidden and one.troop for one in encounter.combatants.values())


def _stamped(one: Event, seq: int, index: int, now: float) -> Object:
    return {**one.fields, "id": f"{seq}-{index}", "seq": seq, "time": now, "kind": one.kind, "text": one.text}


def _told_in_fog(
    events: Iterable[Event], seq: int, now: float, before: Game, after: Game, viewers: Viewers
) -> Iterator[Told]:
    """[unseen] Each seat's are numbered apart, since a gap in the ids would tell that something has been left out."""
    seats = {seat: viewers[seat] for seat in (GM, SPECTATOR, *after.players)}
    counts = dict.fromkeys(seats, 0)
    for one in events:
        heard = {viewer: _heard_in_fog(one, viewer, before, viewers) for viewer in set(seats.values())}
        tellings: list[tuple[int, Event, list[str]]] = []
        for seat, viewer in seats.items():
            if one.seats and seat not in one.seats:
                continue
            for version in [one] if one.seats else heard[viewer]:
                index = counts[seat]
                counts[seat] += 1
                if alike := next(
                    (hearers for at, other, hearers in tellings if at == index and other is version), None
                ):
                    alike.append(seat)
                else:
                    tellings.append((index, version, [seat]))
        for index, version, hearers in sorted(tellings, key=lambda telling: telling[0]):
            yield None if len(hearers) == len(seats) else _exactly(tuple(hearers)), _stamped(version, seq, index, now)


def _heard_in_fog(one: Event, viewer: Viewer, before: Game, viewers: Viewers) -> list[Event]:
    if not viewers.encounter.field.foggy:
        return [one] if viewer.gm or viewer.sides.issuperset(one.secret_of) else []
    return witnessed(one, viewer, before.encounter, viewers.encounter)


def _exactly(seats: tuple[str, ...]) -> list[str]:
    return list(seats) if GM in seats else [*seats, _BUT_THE_GM]


def heard_by(seat: str, events: Iterable[tuple[list[str] | None, T]]) -> list[T]:
    if seat == GM:
        return [event for audience, event in events if audience is None or _BUT_THE_GM not in audience]
    return [event for audience, event in events if audience is None or seat in audience]


def heard_since_seated(game: Game, seat: str, events: Iterable[Told]) -> list[Object]:
    """Of stored events. No one is told what happened before they had a seat."""
    first = game.campaign.seated_at.get(seat, 0)
    return [one for one in heard_by(seat, events) if seq_of(one) >= first]


def for_the_gm(told: Event) -> Event:
    return replace(told, secret_of=frozenset([None]), seats=None)


def as_preparation(game: Game, events: Iterable[Event]) -> list[Event]:
    """Of how the GM sets a fight up, the others hear only what is done to the players' own characters."""

    def is_shared(told: Event) -> bool:
        about = told.fields.get("about")
        if game.campaign.waiting or not about or not isinstance(about, list):
            return False
        cast = game.encounter.combatants
        return all(id in cast and cast[id].player for id in about)

    heard_by_the_gm = (one for one in events if one.seats is None or GM in one.seats)
    return [one if is_shared(one) else for_the_gm(one) for one in heard_by_the_gm]


def versions(game: Game, as_told_to: Callable[[str], Event | None]) -> list[Event]:
    """An event that differs from seat to seat, once for each way of telling it."""
    everyone = (GM, SPECTATOR, *game.players)
    found: list[tuple[Event, list[str]]] = []
    for seat in everyone:
        if version := as_told_to(seat):
            if seats := next((seats for other, seats in found if other == version), None):
                seats.append(seat)
            else:
                found.append((version, [seat]))
    return [one if len(seats) == len(everyone) else replace(one, seats=tuple(seats)) for one, seats in found]


def with_victories(old: Game, new: Game, events: list[Event]) -> list[Event]:
    """[hidden] Each seat hears of the victory that it can see, in place of the true one."""
    if new.encounter.progress.plainly_undecided:
        return events
    before = Viewers(old.encounter)
    after = Viewers(new.encounter)

    def news(seat: str) -> Event | None:
        was = before.known_to(seat).progress
        now = verdict(after.known_to(seat))
        if not now.decided or (was.decided and was.victor == now.victor):
            return None
        return now.announced(now.victor and side_name(new, now.victor))

    place = next((place for place, one in enumerate(events) if one.kind in ("victory", "round")), len(events))
    later = [one for one in events[place:] if one.kind != "victory"]
    already = misled(old, before)
    newly_misled = [player for player in misled(new, after) if player not in already]
    return [*events[:place], *versions(new, news), *_misled_notice(new, newly_misled), *later]


def _misled_notice(game: Game, players: list[str]) -> list[Event]:
    names = [player_name(game, player) for player in players]
    if not names:
        return []
    text = f"To {listed(names)} the fight now looks decided, since they cannot see those who are hidden."
    return [for_the_gm(event("misled", text))]


def kept_secret(played: Performed, before: Encounter) -> list[Event]:
    """Of a secret roll, others hear only of consequences that they can see for themselves."""
    shows = played.encounter.combatants != before.combatants

    def marked(told: Event) -> Event:
        return for_the_gm(replace(told, text=f"In secret: {told.text}", fields={**told.fields, "secret": True}))

    return [one if shows and one.kind != "roll" else marked(one) for one in played.events]
