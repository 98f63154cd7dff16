"""Who hears of each event. It is settled when the event happens, and stored with it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from tiltyard_rules.core import Encounter
from tiltyard_rules.hosting import Event, Played, goals_met, victory

from ..state import GM, SPECTATOR, Game, Told
from .projection import Viewers, verdict_seen

T = TypeVar("T")
_BUT_THE_GM = "!gm"  # which is no one's id; the GM is otherwise in every audience


def told(events: Iterable[Event], seq: int, now: float, viewers: Viewers) -> list[Told]:
    """The versions of one event share its id."""
    stored: list[Told] = []
    index, versions_of = -1, None
    for kind, text, fields, secret_of, seats in events:
        index, versions_of = index + (not seats or kind != versions_of), kind if seats else None
        audience = [*seats, *[_BUT_THE_GM] * (GM not in seats)] if seats else viewers.audience(secret_of)
        stored.append(
            (audience, {**fields, "id": f"{seq}-{index}", "seq": seq, "time": now, "kind": kind, "text": text})
        )
    return stored


def heard_by(seat: str, events: Iterable[tuple[list[str] | None, T]]) -> list[T]:
    return [
        event
        for audience, event in events
        if audience is None or (_BUT_THE_GM not in audience if seat == GM else seat in audience)
    ]


def versions(game: Game, as_told_to: Callable[[str], Event | None]) -> list[Event]:
    """An event that differs from seat to seat, once for each way of telling it."""
    everyone, found = (GM, SPECTATOR, *game.players), list[tuple[Event, list[str]]]()
    for seat in everyone:
        if version := as_told_to(seat):
            if seats := next((seats for other, seats in found if other == version), None):
                seats.append(seat)
            else:
                found.append((version, [seat]))
    return [one if len(seats) == len(everyone) else one._replace(seats=tuple(seats)) for one, seats in found]


def with_victories(old: Game, new: Game, events: list[Event]) -> list[Event]:
    """[hidden] Each seat hears of the victory that it can see, in place of the true one."""
    if len(new.encounter.progress.sides or ()) > 1 and not new.encounter.progress.claims:
        return events
    before, after = Viewers(old.encounter), Viewers(new.encounter)

    def news(seat: str) -> Event | None:
        decided, side = now = verdict_seen(new.encounter, after[seat])
        fresh = decided and now != verdict_seen(old.encounter, before[seat])
        met = goals_met(new.encounter, after[seat].sees)
        return victory(new.encounter, side, side and new.names.sides.get(side, side), met) if fresh else None

    place = next((place for place, one in enumerate(events) if one.kind in ("victory", "round")), len(events))
    return [*events[:place], *versions(new, news), *(one for one in events[place:] if one.kind != "victory")]


def kept_secret(played: Played, before: Encounter) -> list[Event]:
    """Of a secret roll, others hear only of consequences that they can see for themselves."""
    seen = played.waiting or played.encounter.combatants != before.combatants
    return [one if seen and one.kind != "roll" else one._replace(secret_of=frozenset([None])) for one in played.events]
