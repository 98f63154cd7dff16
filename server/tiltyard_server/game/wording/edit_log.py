"""What the log says of the GM's edits. Of a sheet, it tells only what all who see the combatant may know."""

from collections.abc import Iterator

from tiltyard_protocol.values import Object
from tiltyard_rules.api import describe, goals_known
from tiltyard_rules.core import Combatant, Encounter, as_slug, spoken
from tiltyard_rules.values import ONLOOKER, Event, Goal, Sight, Viewer, event
from tiltyard_rules.words import caption, listed, mid_sentence

from ..names import side_name
from ..state import GM, Game
from ..views.audiences import for_the_gm, versions
from ..views.projection import fingerprint
from ..views.viewers import Viewers


def sheet_edited(before: Encounter, game: Game, id: str, by: str = "The GM") -> Event:
    old = before[id]
    new = game.encounter[id]
    was_hidden = ONLOOKER.misses(old)
    is_hidden = ONLOOKER.misses(new)
    if was_hidden and not is_hidden:
        return event("reveal", f"{new.name} comes into view.", [new])
    changes = "; ".join([*_who_it_is(game, old, new), *_how_it_fares(before, game.encounter, old, new)])
    if is_hidden and not was_hidden:
        verb = "hides"
    elif new.at != old.at and new.rides == old.rides and new.conditions == old.conditions:
        verb = "moves"
    else:
        verb = "changes"
    return event("edit", f"{by} {verb} {old.name}{': ' if changes else ''}{changes}.", [new])


def _who_it_is(game: Game, old: Combatant, new: Combatant) -> Iterator[str]:
    if new.name != old.name:
        yield f"now called {new.name}"
    if new.art != old.art:
        yield "a new picture" if new.art else "no picture"
    if new.kind != old.kind:
        yield f"now of the kind {spoken(new.kind)}"
    if new.side != old.side:
        yield f"now with {side_name(game, new.side)}" if new.side else "now on no side"


def _how_it_fares(before: Encounter, after: Encounter, old: Combatant, new: Combatant) -> Iterator[str]:
    level = after.ruleset.wound_level(after.book, new)
    wounds = [level] if level != before.ruleset.wound_level(before.book, old) else []
    if gained := dict.fromkeys([*wounds, *(name for name in new.conditions if name not in old.conditions)]):
        yield f"now {spoken(listed(list(gained)))}"
    if lost := [name for name in old.conditions if name not in new.conditions]:
        yield f"no longer {spoken(listed(lost))}"
    if new.rides != old.rides:
        yield f"now riding {after[new.rides].name}" if new.rides else "out of the saddle"
    if old.rider and not new.rider:
        yield "its rider is out of the saddle"
    if new.is_mount and old.is_mount and new.wind != old.wind:
        yield f"now with {after.book.wind_of(new)} wind"
    if new.led_by != old.led_by:
        yield "now on a rein" if new.led_by else "no longer on a rein"
    if new.own_radius != old.own_radius:
        yield "now of another size"
    if new.watch != old.watch:
        yield f"now {new.watch}"
    if new.light != old.light:
        yield "now with a light" if new.light else "now with no light"
    if new.in_hand != old.in_hand:
        yield f"now holding the {spoken(new.in_hand)}" if new.in_hand else "now empty-handed"


def table_edited(before: Game, after: Game, patch: Object) -> tuple[str, list[Event]]:
    """What was changed, in a few words; and the event. A seat hears only of changes that it can see."""
    words = [as_slug(word) for word in patch] or ["nothing"]
    viewers = Viewers(after.encounter)
    earlier = Sight(before.encounter)
    was = before.encounter.field
    now = after.encounter.field
    more = ""
    if (now.width, now.height) != (was.width, was.height):
        more += f" The field is now {now.width:g} by {now.height:g} m."
    if now.light != was.light:
        more += f" It is now {now.light}."
    if after.settings.name != before.settings.name:
        more += f" It is now called {after.settings.name}."

    def as_told_to(seat: str) -> Event | None:
        viewer = viewers[seat]
        knew = earlier.seen_by(viewer)
        knows = viewers.known_to(seat)
        goals = _goals_of(viewers.sight, viewer)
        has_new_goals = goals != _goals_of(earlier, viewer)

        def shows(word: str) -> bool:
            return has_new_goals if word == "goals" else _shows(word, knew, knows, viewer)

        shown = [word for word in words if seat == GM or shows(word)]
        if not shown:
            return None
        told = f"The GM changes the encounter: {listed([caption(word) for word in shown])}.{more}"
        if "goals" in shown:
            aims = "; ".join(_goal(after, goal) for goal in goals)
            told += f" The goals are now: {aims or 'only to be the last side standing'}."
        return event("edit", told)

    return listed([caption(word) for word in words]), versions(after, as_told_to)


def _goals_of(sight: Sight, viewer: Viewer) -> list[Goal]:
    return [one.goal for one in goals_known(sight, viewer)]


def _shows(word: str, knew: Encounter, knows: Encounter, viewer: Viewer) -> bool:
    """[hidden, secret-door] Each of these can change in a way that bears only on what is not seen."""
    if word == "field":
        return knew.field != knows.field
    if word == "order":
        return knew.order != knows.order
    if word in knows.book.catalog:
        return fingerprint(describe(knew, viewer)) != fingerprint(describe(knows, viewer))
    return True


def goal_dropped(before: Game, goal: Goal) -> Event:
    """For the GM alone, since those hidden may be why another goal stays."""
    return for_the_gm(event("edit", f"A goal is dropped, since what it names is gone: {_goal(before, goal)}."))


def _goal(game: Game, goal: Goal) -> str:
    side = side_name(game, goal.side)
    who = mid_sentence(game.encounter[goal.who].name) if goal.who else side
    if goal.kind == "defeat":
        return f"{side} to defeat {who}"
    aims = {"reach": f"reach {goal.area}", "hold": f"hold out through round {goal.rounds}"}
    return f"{who} to {aims.get(goal.kind, 'unhorse every enemy')}"
