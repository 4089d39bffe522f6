"""A Convoy War with a journal, and a gamesmaster who amends it."""

from tests.rulesets.convoy_war.table import Table
from warroom.club.corrections import Amend
from warroom.engine.state import GAMESMASTER

FOUR = ("Ana", "Ben", "Cleo", "Dev")


def at_battle(players=("Ana", "Ben"), **orders):
    table = Table(players).keep_journal()
    table.seal(**orders)
    return table


def amend(table, *changes):
    table.do(GAMESMASTER, Amend(changes, "It was wrong"))


def amend_as_proposed(table, *changes):
    """Saves those changes with what is proposed for their conflicts, and gives the conflicts."""
    conflicts = table.review(*changes).conflicts
    amend(table, *changes, *(conflict.proposed for conflict in conflicts))
    return conflicts
