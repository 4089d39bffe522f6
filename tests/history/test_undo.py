"""Taking back one's last action."""

import pytest

from tests.history.club import FOUR, at_battle
from tests.rulesets.convoy_war.table import Table
from tests.rulesets.galaxy.table import Table as Galaxy
from tests.rulesets.table import SUNK
from warroom.club.corrections import Undo
from warroom.kit.confirmation import Confirm
from warroom.kit.paired_battles import SitOut
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.rulesets.galaxy.rules.diplomacy import Share

pytestmark = pytest.mark.rule("CO-6")


def test_undo_takes_back_a_report_or_a_confirmation_that_led_to_no_roll():
    table = at_battle(FOUR)
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.do("Ana", Undo())
    assert (table.game.filings, len(table.pairs())) == ({}, 2)
    table.fight(al=0, bl=SUNK)
    table.refuses("Ana", Undo(), "nothing to take back")
    table.do("Ben", Undo())
    assert (table.vp()["Ana"], Confirm in table.offered("Ben")) == (0, True)
    assert table.said("Ben took back their last action.")
    table.refuses("Ben", Undo(), "nothing to take back")


def test_nobody_can_undo_after_a_roll_or_a_reveal():
    table = Table(reinforce_below=2000).keep_journal()
    table.seal()
    table.refuses("Ben", Undo(), "nothing to take back")
    table.fight(al=0, bl=SUNK)
    assert table.said("rolled for reinforcements")
    table.refuses("Ben", Undo(), "nothing to take back")

    galaxy = Galaxy().keep_journal()
    galaxy.do("Ana", Share("p2", ("1",)))
    galaxy.refuses("Ana", Undo(), "nothing to take back")


def test_undo_is_refused_once_somebody_has_built_on_it():
    table = at_battle()
    table.fight(al=0, bl=SUNK)
    table.do("Ana", KeepOrders())
    table.refuses("Ben", Undo(), "Somebody has acted on that since")
    other = at_battle(FOUR)
    other.do("Ana", SitOut())
    other.do("Cleo", other.report(cl=0, dl=1))
    other.refuses("Ana", Undo(), "nothing to take back")
