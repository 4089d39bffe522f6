"""What was played counts when a departure ends the campaign."""

import pytest

from tests.rulesets.sea_zones.table import Table
from tests.rulesets.table import SUNK
from warroom.club.members import Leave
from warroom.kit.confirmation import Dispute
from warroom.rulesets.sea_zones.rules.battle import GameOver
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark

pytestmark = pytest.mark.rule("CO-4", "CO-5", "SZ-33")


@pytest.mark.parametrize(("is_disputed", "xp"), [(False, 10 - 1 + 6), (True, 10)])
def test_a_report_counts_unless_it_is_disputed(is_disputed, xp):
    table = Table()
    table.meet("tactical")
    table.go_to("report")
    table.do("Ana", table.report({"b1": SUNK}))
    if is_disputed:
        table.do("Ben", Dispute("It floats"))
    table.do("Ben", Leave())
    assert (table.xp(), table.game.encounters) == ({"Ana": xp}, {})


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize(("is_over", "xp"), [(True, 10 - 1 + 6), (False, 10)])
def test_the_sheet_of_a_finished_game_counts(is_over, xp):
    table = Table()
    table.meet("tactical")
    table.go_to("battle")
    table.do("Ana", Mark(table.model("b_ship").id, 8))
    if is_over:
        table.do("Ana", GameOver())
    table.do("Ben", Leave())
    assert table.xp() == {"Ana": xp}
