from tiltyard_rules.core import Body, Combatant


def test_equal_sheets_hash_alike_in_whatever_order_their_fields_were_stored():
    body = Body(("a",), (1, 2))
    one = Combatant(id="a", name="A", body=body, damage={"bashing": 1, "lethal": 2}, extra={"mood": "grim", "will": 3})
    other = one.but(damage={"lethal": 2, "bashing": 1}, extra={"will": 3, "mood": "grim"})
    assert len({one, other}) == 1
