"""The history of one player's credits and CP."""

from typing import NamedTuple

from warroom.engine.records import Records
from warroom.engine.state import Player
from warroom.engine.text import listed, number_in, signed
from warroom.kit.rosters import whose_roster
from warroom.rulesets.sector_war.rules.funds import LEDGER
from warroom.rulesets.sector_war.rules.view import SectorWarView
from warroom.rulesets.sector_war.ui.common import Query

_LINES_A_PAGE = 50


class LedgerLine(NamedTuple):
    turn: int
    text: str
    # Such as "+2 CP".
    amounts: list[str]
    # What they left, such as "14 CP".
    balances: str


class LedgerPage(NamedTuple):
    player: Player | None
    owners: tuple[Player, ...]
    # Newest first.
    lines: list[LedgerLine]
    # The number of the line that the next page begins with, or 0 if this is the last.
    next_line: int


def build_ledger_page(view: SectorWarView, query: Query, records: Records) -> LedgerPage:
    accounts = view.game.accounts
    player, owners = whose_roster(view, query, (player for player in view.players if player in accounts))
    if not player:
        return LedgerPage(None, owners, [], 0)
    until = number_in(query.get("until"), accounts[player].lines)
    history = LEDGER.history(view, records, player, until, _LINES_A_PAGE)
    lines = []
    for _, entry in history:
        amounts = [f"{signed(amount)} {_unit(currency, amount)}" for currency, amount in entry.amounts.items()]
        balances = [LEDGER.currencies[currency].counted(entry.balances[currency]) for currency in entry.amounts]
        lines.append(LedgerLine(entry.turn, entry.text, amounts, listed(balances)))
    oldest = min((number for number, _ in history), default=1)
    return LedgerPage(view.players[player], owners, lines, next_line=oldest - 1)


def _unit(currency: str, amount: int) -> str:
    name, singular = LEDGER.currencies[currency]
    return singular if singular and abs(amount) == 1 else name
