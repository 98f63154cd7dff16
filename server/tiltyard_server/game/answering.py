"""The rolls and choices that the server answers at once, with no one prompted."""

from collections.abc import Sequence

from tiltyard_rules.core import Combatant, Encounter, Roll
from tiltyard_rules.values import Ask, OverLimit

from .state import Game, Moment


class Answerer:
    def __init__(self, game: Game, moment: Moment, secret: bool, in_bulk: bool = False) -> None:
        self.game = game
        self.moment = moment
        self.secret = secret
        self.in_bulk = in_bulk  # [troop-turn] too many dice for any table to roll by hand

    def faces(self, roll: Roll) -> Sequence[int] | None:
        if roll.count > self.moment.limits.dice:
            raise OverLimit(f"That would roll {roll.count} dice; the limit is {self.moment.limits.dice}.")
        by_hand = self.game.settings.dice == "table" and not (self.secret or self.in_bulk or roll.unprompted)
        if by_hand and roll.by and not on_autopilot(self.game.encounter, roll.by):
            return None
        return thrown(roll.count, roll.sides, self.moment)

    def choice(self, ask: Ask) -> str | None:
        if self.secret:  # to ask would be to tell
            return ask.default
        early = self.game.flow.open.early if self.game.flow.open else None
        if ask.sealed and early and early.who == ask.who.id:
            return early.choice
        if on_autopilot(self.game.encounter, ask.who):
            return ask.advised(self.moment.dice.randrange)
        return None if is_prompted(self.game, ask.who.id) else ask.default


def is_prompted(game: Game, id: str) -> bool:
    """Whether a person makes its choices."""
    who = game.encounter[id]
    return who.orders != "auto" and not on_autopilot(game.encounter, who)


def on_autopilot(encounter: Encounter, who: Combatant) -> bool:
    """Whether the server makes its choices and rolls its dice. A mount goes by its rider, or else by its owners."""
    who = encounter.combatants.get(who.id, who)
    if rider := encounter.combatants.get(who.rider or ""):
        return rider.autopilot
    if who.autopilot or who.acts or not who.is_mount:
        return who.autopilot
    people = (one for one in encounter.combatants.values() if not one.is_mount)
    return {one.autopilot for one in people if (one.side, one.player) == (who.side, who.player)} == {True}


def thrown(count: int, sides: int, moment: Moment) -> tuple[int, ...]:
    """One draw for the whole handful, since each is a call to the operating system."""
    draw = moment.dice.randrange(sides**count)
    faces = []
    for _ in range(count):
        draw, face = divmod(draw, sides)
        faces.append(face + 1)
    return tuple(faces)
