"""[tilt] The two lances meet. Play and the odds both go through this."""

from ..engine.combat import Combat, rule
from ..riding.attack import Attack
from ..state.combatant import Combatant
from ..state.tournament import Aim
from .aims import Blow, PassResult, blow_of
from .lists import Run
from .tilting import enter_the_lists


def come_down_the_lists(fight: Combat, rider: Combatant, run: Run, lance: str) -> None:
    """[lists] At a gallop, with a lance that is lent for this one pass."""
    enter_the_lists(fight)
    fight.change(rider, weapons=(lance, *rider.weapons), in_hand=lance)
    fight.move(rider, at=run.meeting, heading=run.heading, pace="gallop")
    fight.ruleset.tilting.gallop(fight, rider)


@rule
def cross_lances(fight: Combat, first: Combatant, second: Combatant, aims: tuple[Aim, Aim], lance: str) -> PassResult:
    """Both attacks are rolled before either takes effect."""
    blow = blow_of(fight, _charge(first, second, lance), aims[0], aims[1])
    answer = blow_of(fight, _charge(second, first, lance), aims[1], aims[0])
    take_effect = fight.ruleset.tilting.strike(fight, blow)
    second_hits = _whole_blow(fight, answer)
    first_hits = take_effect(fight)
    return PassResult(
        hits=(first_hits, second_hits),
        falls=(not first.rides, not second.rides),
        outs=(first.out, second.out),
    )


def _charge(rider: Combatant, target: Combatant, lance: str) -> Attack:
    return Attack(by=rider.id, target=target.id, weapon=lance, manner="charge", pace="gallop")


@rule
def _whole_blow(fight: Combat, blow: Blow) -> bool:
    return fight.ruleset.tilting.strike(fight, blow)(fight)
