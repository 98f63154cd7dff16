"""Release 2.0 has one set of rules: no edition, no switches, and riding in every ruleset.

Every record is rewritten, so that no undo leads back to the old rules. A fight whose rules change gains one more
record, which says so.
"""

from collections.abc import Iterable, Iterator

from tiltyard_protocol.values import Json

from .figures import add_missing, read_figures, write_down
from .starting_over import Standing
from .steps import Step, Table, books_in, items, sheets_in, table

STATEMENTS = (
    "CREATE TABLE IF NOT EXISTS held_back (instance TEXT PRIMARY KEY REFERENCES encounters ON DELETE CASCADE,"
    " format INTEGER NOT NULL, seq BIGINT NOT NULL)",
)
_NOTICE = (
    "Tiltyard has been upgraded, and this fight now follows its one set of rules, with momentum, turning and facing."
    " What has happened so far stands."
)
_RIDING_SWITCHES = (
    "gait",
    "turning",
    "stopping",
    "routes",
    "facing",
    "fence_shelter",
    "step_down",
    "rise",
    "two_hands",
    "lamed",
    "swimming",
    "pillion",
)
_OWN_SWITCHES = {
    "scarterra": ("impetus", "guard_mount", "on_guard", "claws"),
    "clash": ("ride_down", "gathering", "fair_counter", "fair_cover"),
}
_WOUND_LEVELS = ("bruised", "injured", "wounded", "mauled", "crippled")


def rewrite(log: Iterable[Step], now: float) -> Iterator[Step]:
    riding = read_figures("format_3.json")
    sight = read_figures("format_3_sight.json")
    troops = read_figures("format_3_troops.json")
    hills = read_figures("format_3_hills.json")
    horses = read_figures("format_3_horses.json")
    tournament = read_figures("format_3_tournament.json")
    standing = Standing()
    ruleset = ""
    rules_change = False
    had_gait = False
    for step in log:
        change = step.change
        ruleset = str(change.get("ruleset", ruleset))
        if "book" in change:
            book = table(change["book"])
            rules_change = _had_other_rules(ruleset, book)
            had_gait = table(book["house_rules"]).get("gait") is True
        for book in books_in(change):
            _bring_up_to_date(ruleset, book)
            book["house_rules"] = table(riding["house_rules"]) | table(book["house_rules"])
        if ruleset not in _OWN_SWITCHES:
            write_down(riding, change)
        _write_down_sight(sight, ruleset, change)
        _write_down_for(ruleset, troops, change)
        _write_down_for(ruleset, hills, change)
        _write_down_for(ruleset, horses, change)
        _write_down_for(ruleset, tournament, change)
        if ruleset == "clash" and not had_gait:
            _gallop_if_at_speed(change)
        if "field" in change and table(change["field"])["areas"]:
            from .outlines import mend_drawn_areas  # shapely is slow to load, and every command imports this module

            mend_drawn_areas(table(change["field"]))
        standing.follow(step)
        yield step
    if rules_change:
        yield _notice(standing, now)


def _write_down_sight(figures: Table, ruleset: str, change: Table) -> None:
    house_rules = table(figures["house_rules"]) | table(table(figures["rulesets"]).get(ruleset, {}))
    write_down(figures | {"house_rules": house_rules}, change)
    for book in books_in(change):
        table(table(book["catalog"])["grounds"]).setdefault("smoke", dict(table(figures["smoke"])))


def _write_down_for(ruleset: str, figures: Table, change: Table) -> None:
    """A built-in ruleset has figures of its own, and gains some entries."""
    own = table(table(figures["rulesets"]).get(ruleset, {}))
    house_rules = table(figures["house_rules"]) | table(own.get("house_rules", {}))
    write_down(figures | own | {"house_rules": house_rules}, change)
    for book in books_in(change):
        for shelf, gained in table(own.get("gained", {})).items():
            add_missing(table(table(book["catalog"])[shelf]), table(gained))


def _had_riding(book: Table) -> bool:
    return "grounds" in table(book["catalog"])


def _switches(ruleset: str, book: Table) -> tuple[str, ...]:
    """In a ruleset that had no riding, a house rule with one of these names is its own."""
    if not _had_riding(book):
        return ()
    return _RIDING_SWITCHES + _OWN_SWITCHES.get(ruleset, ())


def _had_other_rules(ruleset: str, book: Table) -> bool:
    if book.get("edition", 1) == 1:
        return True
    if not _had_riding(book):
        return bool(table(book["catalog"])["mounts"])
    house_rules = table(book["house_rules"])
    return any(house_rules.get(name) is False for name in _switches(ruleset, book))


def _bring_up_to_date(ruleset: str, book: Table) -> None:
    book.pop("edition", None)
    played = table(book["house_rules"])
    written = table(table(book["own"]).get("house_rules", {}))
    if ruleset == "clash":
        _keep_one_shield(played, written)
    for house_rules in (played, written):
        for name in _switches(ruleset, book):
            house_rules.pop(name, None)
        if ruleset == "scarterra":
            _sort_tracks(house_rules)


def _keep_one_shield(played: Table, written: Table) -> None:
    """A `counter_shield` that the GM chose, and that was in force, lives on as `fair_shield`."""
    chosen = written.pop("counter_shield", None)
    played.pop("counter_shield", None)
    if chosen is not None and played.get("fair_counter") is False and "fair_shield" not in written:
        played["fair_shield"] = chosen
        written["fair_shield"] = chosen


def _sort_tracks(house_rules: Table) -> None:
    """Edition 1 took a health track in the order that it was written in."""
    for name in ("full_track", "expendable_track"):
        if name in house_rules:
            items(house_rules[name]).sort(key=_WOUND_LEVELS.index)


def _gallop_if_at_speed(change: Table) -> None:
    for sheet in sheets_in(change):
        extra = table(sheet["extra"])
        if "at_speed" in items(sheet["conditions"]) and extra.get("pace") == "standing":
            extra["pace"] = "gallop"


def _notice(standing: Standing, now: float) -> Step:
    """A whole record, which may stand at any seq. Only a maneuver starts over: other rolls are as they were."""
    seq = standing.seq + 1
    stamp: Table = {"seq": seq, "time": now}
    events: list[Json] = [[None, {**stamp, "id": f"{seq}-0", "kind": "rules", "text": _NOTICE}]]
    if not standing.in_a_maneuver:
        return Step(seq, standing.whole(), events)
    events += standing.cancellations({**stamp, "id": f"{seq}-1"})
    return Step(seq, standing.without_the_maneuver(), events)
