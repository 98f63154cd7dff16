"""How careful one fighter is on this turn, and how eager."""

from .sides import PRIZED, Sides

_WORST_ODDS = 3  # to one, that are reckoned with
_BIDING = 2  # times the stake, for one who can choose its moment
_IN_THE_RANKS = 0.6  # and for foot, who are there to take blows in place of the riders and archers
_LONG_ENOUGH = 16  # rounds
_GOOD_WHILE = 25  # the same, for one who can choose its moment
_RECKLESS = 6  # rounds more, that halve the stake
_AT_BLOWS = 4  # meters
_WARY = 2  # the power of the odds against it by which its urgency is divided


class Temper:
    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self._aims = sides.aims
        self._round = sides.encounter.progress.round
        self._is_prized = sides.actor.id in sides.aims.prized
        self._is_under_arrows = any(foe.profile.is_archer for foe in sides.foes)
        self._outnumbered = self._odds()
        self._bides = self._can_bide()
        self._rounds_too_many = self._overdue()
        self.is_out_of_patience = self._rounds_too_many > 0

    def _odds(self) -> float:
        """Against it, as a reason to hang back. Under arrows there is none."""
        if self._is_under_arrows:
            return 1
        return min(_WORST_ODDS, max(1, len(self._sides.foes) / (1 + len(self._sides.friends))))

    def _can_bide(self) -> bool:
        """A lone rider among foot can, since no one suffers while it waits for a better moment.

        Where a charge takes a turn to gather speed, that moment never comes: they run up to it meanwhile.
        """
        sides = self._sides
        if sides.friends or not sides.actor.rides or sides.style.run_up:
            return False
        is_pressed = len(sides.foes) > 1 or sides.me.left < sides.me.whole
        return is_pressed and not any(foe.one.rides or foe.profile.fire for foe in sides.foes)

    def _overdue(self) -> int:
        """The rounds by which the fight should have been over."""
        if self._aims.has_time_on_its_side:
            return 0
        return max(0, self._round - (_GOOD_WHILE if self._bides else _LONG_ENOUGH))

    def is_careful(self) -> bool:
        """Most do better to be bold, since a blow that they dodge falls on a friend. Foot among riders do not."""
        if self._bides or self._is_prized:
            return True
        sides = self._sides
        return not (sides.actor.rides or self._is_under_arrows) and all(foe.one.rides for foe in sides.foes)

    def stake(self) -> float:
        """What harm to the actor counts for. One against three cannot afford to trade blow for blow."""
        if self._is_prized:
            return PRIZED
        stake = self._sides.own_worth * self._outnumbered * (_BIDING if self._bides else 1)
        if self._sides.friends and not (self._sides.actor.rides or self._sides.me.is_archer or self.is_careful()):
            stake *= _IN_THE_RANKS
        return stake / (1 + self._rounds_too_many / _RECKLESS)

    def urgency(self) -> float:
        """What coming to blows is multiplied by. For a good while, it leaves the daring to the greater number."""
        urgency = self._aims.urgency
        if self._aims.daring and (self.is_out_of_patience or self._is_a_lull()):
            urgency += self._aims.daring
        if self._aims.theirs or self._round > _GOOD_WHILE:
            return urgency
        return 1 + (urgency - 1) / self._outnumbered**_WARY

    def _is_a_lull(self) -> bool:
        """Whether nothing is to be had by waiting."""
        sides = self._sides
        return not (sides.fire > 0 or sides.is_awaited or sides.apart < _AT_BLOWS)
