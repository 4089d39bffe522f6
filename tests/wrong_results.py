"""Stored Convoy Wars in which a result was entered wrongly."""

import msgspec

from tests.rulesets.convoy_war.table import Table
from tests.rulesets.table import SUNK
from tests.stored import Stored
from warroom.club.corrections import Amend, Change
from warroom.rulesets.convoy_war.rules.battles import Report


def stored_copy_of(table):
    return Stored.after(table.ruleset, table.moves, "seed", table.game.settings)


def ben_won_instead(table):
    """The amendment that turns the first report round."""
    number, move = next((n, move) for n, move in enumerate(table.moves, 1) if type(move.action) is Report)
    report = msgspec.to_builtins(table.report(a1=SUNK, b1=0))
    return Amend((Change(number, "replace", move.seat, move.task, report),), "Entered the wrong way round")


def stored_with_a_wrong_result():
    """Ana is down as beating Ben in turn 1, and it is now turn 3. Also gives the amendment that puts it right."""
    table = Table()
    table.seal()
    table.fight(a1=0, b1=SUNK)
    table.skip_to(3)
    return stored_copy_of(table), ben_won_instead(table)
