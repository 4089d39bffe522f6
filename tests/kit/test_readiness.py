"""A side is ready to play if any of its players is."""

import pytest

from warroom.engine.sides import Side, Sides
from warroom.kit.filings import BattleForGround
from warroom.kit.readiness import alone_ready, is_called_off, ready_sides

SIDES = Sides((Side("s1", "Crown", ("ana", "cleo")), Side("s2", "Rebels", ("ben",))))


class TwoAgainstOne(BattleForGround):
    players = ("ana", "cleo", "ben")


@pytest.mark.rule("CO-2", "CO-7")
@pytest.mark.parametrize(
    ("said", "is_off", "ready", "alone"),
    [
        ({"ana": False, "ben": True}, False, {"ben"}, "ben"),
        ({"ana": False, "cleo": False, "ben": True}, True, {"ben"}, "ben"),
        ({"ana": False, "cleo": True, "ben": True}, False, {"ana", "cleo", "ben"}, ""),
        ({"cleo": True, "ben": False}, True, {"ana", "cleo"}, "cleo"),
        ({"ana": True, "cleo": True}, False, {"ana", "cleo"}, "ana"),
    ],
)
def test_allies_are_ready_if_one_is_and_have_backed_out_only_if_all_have(said, is_off, ready, alone):
    battle = TwoAgainstOne("1", readiness=said)
    assert is_called_off(battle, SIDES) == is_off
    assert ready_sides(battle, sides=SIDES) == ready
    assert alone_ready(battle, sides=SIDES) == alone
