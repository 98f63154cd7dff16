from tests.rules.core.troops.musters import field
from tiltyard_rules.core.basics.values import Limits
from tiltyard_rules.core.turns.options import suggestions


def test_someone_alone_is_not_advised_the_same_maneuver_on_one_member_after_another():
    encounter = field().encounter
    ideas = suggestions(encounter, encounter["knight"], Limits())
    attacks = [one.maneuver for one in ideas if one.target and encounter[one.target].troop]
    assert attacks
    assert len(attacks) == len(set(attacks))
