"""Paces, control rolls and split pools: how every maneuver gets to where it happens."""

from attrs import evolve, frozen

from ..core import (
    SLACK,
    UNARMED,
    Call,
    Combatant,
    Encounter,
    Figure,
    Illegal,
    Pace,
    Path,
    Plan,
    Procedure,
    Roll,
    Turn,
    alter,
    bound,
    check_path,
    counted,
    length,
    meters,
    note,
    roll,
    travel,
    wield,
)
from .catalog import Rules, rules_of
from .health import wounded
from .pools import BOTCH, ONE_WILL_DO, d10s, traits
from .saddle import keep_seat

_GAITS = {"slow": "rides slowly", "trot": "trots", "gallop": "gallops", "walk": "moves", "run": "runs"}


@frozen
class Ride:
    """A checked path, on foot or mounted, and the control roll that it begins with."""

    rules: Rules
    actor: Combatant
    mount: Combatant | None
    weapon: str
    pace: str
    defenses: int
    control: Roll | None
    before: Path
    after: Path = ()

    def then(self, deed: Call[bool] | None) -> Plan:
        """The whole turn. `deed` comes between `before` and `after`, and returns whether the ride goes on."""
        return Plan((*self.before, *self.after), self.pace, bound(_ride, self, deed))


def speed(rules: Rules, actor: Combatant, mount: Combatant | None) -> float:
    house, mover = rules.house_rules, mount or actor
    running = house.run_base + house.run_per_dexterity * actor.traits["dexterity"]
    effects = (*actor.modifiers, *(mount.modifiers if mount else ()))
    return max(0, (rules.mounts[mover.kind].speed if mover.is_mount else running) + sum(one.speed for one in effects))


def paces(encounter: Encounter, actor: Combatant) -> list[Pace]:
    """[pace, on-foot]"""
    rules = rules_of(encounter)
    house, top = rules.house_rules, speed(rules, actor, encounter.mount_of(actor))
    if not actor.rides:
        return [Pace("standing", 0), Pace("walk", min(top, house.free_step)), Pace("run", top)]
    trot = top * house.gallop_share - 2 * SLACK  # the threshold itself is a gallop
    return [
        Pace("standing", 0),
        Pace("slow", min(trot, top * house.slow_share)),
        Pace("trot", trot),
        Pace("gallop", top),
    ]


def ride_along(turn: Turn, before: Path, after: Path = ()) -> Ride:
    """Check a turn's path, and work out its pace and the defenses that it leaves."""
    rules, actor, path = rules_of(turn.encounter), turn.actor, (*before, *after)
    house, possible = rules.house_rules, paces(turn.encounter, actor)
    distance = length(actor.at, turn.path or path)  # a point of contact, kept to the centimeter, must not lengthen it
    pace = next((name for name, up_to in possible if distance <= up_to + SLACK), None)
    if pace is None:
        text = f"The path is {meters(distance)}, and {(turn.mount or actor).name} covers {meters(possible[-1].up_to)}."
        raise Illegal(text, "pace" if turn.mount else "on-foot")
    if pace == "run" and turn.maneuver != "move":
        text = f"The path is {meters(distance)}; on foot, more than {meters(house.free_step)} takes a whole `move`."
        raise Illegal(text, "on-foot")
    check_path(turn.encounter, actor, path)
    calm = house.defenses_waiting if turn.maneuver == "wait" else house.defenses
    defenses = house.defenses_hurried if pace in ("trot", "gallop", "run") else calm  # [actions]
    weapon = UNARMED if rules.weapons[turn.weapon].use == "natural" else turn.weapon  # claws are never in hand
    return Ride(rules, actor, turn.mount, weapon, pace, defenses, None, before, after)


def control_rating(rules: Rules, mount: Combatant) -> int:
    return rules.mounts[mount.kind].control if mount.extra["control"] is None else mount.number("control")


def control_roll(rules: Rules, rider: Combatant, mount: Combatant, difficulty: Figure | None = None) -> Roll:
    rating = control_rating(rules, mount)
    difficulty = difficulty or Figure.of(rating + 1, f"control rating {rating} + 1", "control")
    dice = wounded(rules, rider, traits(rider, "wits", "ride", "control"))
    return d10s("control", rider, dice, difficulty, ONE_WILL_DO)


def _needed_control(ride: Ride) -> Roll | None:
    """[control] No roll with Ride at or above the rating, unless the mount is spooked."""
    rider, mount = ride.actor, ride.mount
    if mount is None or (
        rider.traits["ride"] >= control_rating(ride.rules, mount) and "spooked" not in mount.conditions
    ):
        return None
    return with_dice(control_roll(ride.rules, rider, mount))


def with_dice(pool: Roll) -> Roll:
    """[bounds] A maneuver whose pool has no dice is refused."""
    if not pool.count:
        assert pool.by
        raise Illegal(f"{pool.by.name} has no dice for {pool.name}: {pool.dice.told()}.", "bounds")
    return pool


def split(turn: Turn, ride: Ride, pool: Roll) -> tuple[Ride, Roll]:
    """[split] Where the mount needs controlling, the smaller of the two pools is divided between them."""
    pool, control = with_dice(pool), _needed_control(ride)
    if control is None:
        return ride, pool
    dice, asked = min(control.count, pool.count), turn.extra.get("control_dice")
    usual = max(1, min(dice - 1, int(dice * ride.rules.house_rules.control_share)))
    share = usual if asked is None else asked
    if not isinstance(share, int) or isinstance(share, bool):
        raise Illegal("`control_dice` must be a whole number.", "split")
    if not 0 < share < dice:
        text = f"{ride.actor.name} has {counted(dice, 'die', 'dice')} to split between control and {pool.name}"
        raise Illegal(f"{text}, and each needs one; control would take {share}.", "split")

    def cut(whole: Roll, to: int) -> Roll:
        return evolve(whole, dice=whole.dice.plus(to - whole.count, f"splitting a pool of {dice}", "split"))

    return evolve(ride, control=cut(control, share)), cut(pool, dice - share)


def go(turn: Turn) -> Plan:
    """A turn with no attack in it."""
    ride = ride_along(turn, turn.path)
    control = _needed_control(ride) if turn.path else None
    return (evolve(ride, control=control) if control else ride).then(None)


def stay_in_control(rules: Rules, rider: Combatant, mount: Combatant, control: Roll) -> Procedure[bool]:
    """[balk] On a failure the mount stands still; a botch also calls for `saddle`."""
    if (result := (yield from roll(control))) > 0:
        return True
    yield from alter(mount, lambda one: one.noting(pace="standing"))
    yield note("balk", f"{mount.name} balks, and will not go.", mount)
    if result == BOTCH:
        yield from keep_seat(rules, rider, "standing", Figure.of(rules.house_rules.balk_difficulty, "a botch", "balk"))
    return False


def _ride(ride: Ride, deed: Call[bool] | None) -> Procedure[bool]:
    actor, mount = (yield from wield(ride.actor, ride.weapon)), ride.mount
    if ride.control and mount and not (yield bound(stay_in_control, ride.rules, actor, mount, ride.control)):
        return False
    actor = yield from alter(actor, lambda one: one.noting(defenses=ride.defenses))
    if mount:
        yield from alter(mount, lambda one: one.noting(pace=ride.pace))
    if ride.before:
        text = f"{actor.name} {_GAITS[ride.pace]} {meters(round(length(actor.at, ride.before), 1))}."
        yield from travel(actor, ride.before, text)
    if deed and not (yield deed):
        return False
    if ride.after:
        there = evolve(actor, at=(actor.at, *ride.before)[-1])
        yield from travel(there, ride.after, f"{actor.name} rides on {meters(round(length(there.at, ride.after), 1))}.")
    return True
