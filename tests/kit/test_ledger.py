"""The ledger, in a market where players earn coins by trade and have renown for each stall that they hold."""

from dataclasses import replace

import msgspec
import pytest

from tests.rulesets.table import BaseTable
from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.members import Join, Leave
from warroom.club.overrides import Override
from warroom.engine import saves
from warroom.engine.actions import Action
from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface
from warroom.engine.parts import Part
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, GUEST, Game, Settings
from warroom.engine.tasks import Task, TaskKey
from warroom.kit.ledger import LEDGER, Account, Currency, Entry, Heading, Ledger, Reason, upgraded_accounts


class Market(Game, kw_only=True):
    stalls: dict[str, int] = {}
    accounts: dict[str, Account] = {}


class MarketView(msgspec.Struct):
    accounts: dict[str, Account]


class Traded(Reason, frozen=True, tag="market.traded"):
    heading = "trade"
    goods: str

    def words(self):
        return f"Traded {self.goods}"


def renown_from_stalls(game):
    return {player: {"stalls": 2 * stalls} for player, stalls in game.stalls.items()}


BOOKS = Ledger(
    accounts=lambda game: game.accounts,
    currencies={"coins": Currency("coins", "coin"), "renown": Currency("renown")},
    headings={"trade": Heading("Trade", "MK-1"), "stalls": Heading("Stalls", "MK-2")},
    worked_out={"renown": renown_from_stalls},
)


def ledger_of(ruleset):
    return ruleset.parts[-1]


class Trade(Action, frozen=True, tag="trade"):
    label = "Trade"
    coins: int
    goods: str = "fish"

    def check(self, view, subject):
        if self.coins < 0:
            BOOKS.check_funds(view.game.accounts[view.me], "coins", -self.coins, "MK-1")

    def apply(self, context):
        ledger_of(context.ruleset).post(context, context.player_id, Traded(self.goods), {"coins": self.coins})


class HoldStalls(Action, frozen=True, tag="hold_stalls"):
    label = "Hold stalls"
    stalls: int

    def apply(self, context):
        context.game.stalls[context.player_id] = self.stalls


class Trading(Part):
    actions = (Trade, HoldStalls)

    def free_tasks(self, campaign, player):
        yield Task(
            key=TaskKey("trade", player=player), title="Trade", owners=(player,), offers=self.actions, waits=False
        )


def moved(path):
    """Stands for an earlier format, which kept a purse by heading and a count that is kept no more."""
    if path[0] == "purses":
        return ("accounts", path[1], "totals", "coins", *path[2:])
    return () if path[0] == "takings" else path


class Table(BaseTable):
    def __init__(self, ledger=BOOKS):
        ruleset = Ruleset(
            key="market",
            title="Market",
            blurb="",
            package=__name__,
            settings=Settings,
            game=Market,
            parts=(Trading(), ledger),
            view=lambda campaign, viewer: MarketView(ledger.visible_accounts(campaign, viewer)),
            standings=lambda view: [],
            interface=Interface(glossary=Glossary(moved=moved)),
        )
        super().__init__(ruleset, {})
        for name in ("Ana", "Ben"):
            self.do(GUEST, Join(name))
        self.keep_journal()

    def account(self, name):
        return self.view(name).game.accounts[self.seat(name)]

    def history(self, name, **paging):
        return BOOKS.history(self.view(name), Shelf(self.records), self.seat(name), **paging)

    def lines_of(self, name):
        return [(entry.heading, entry.amounts) for _, entry in reversed(self.history(name))]

    def terms(self, name, currency):
        working = BOOKS.working(self.account(name), currency, "")
        return working.total, [(term.label, term.value) for term in working.terms]

    def override(self, *path, value="", how="set"):
        self.do(GAMESMASTER, Override(path, "Agreed", how, str(value)))


class Shelf:
    """Holds the last record written under each number."""

    def __init__(self, written):
        self.kept = {(record.kind, record.subject, record.number): record.data for record in written}

    def records(self, kind, subject, until, most):
        found = [(key[2], data) for key, data in self.kept.items() if key[:2] == (kind, subject) and key[2] <= until]
        return sorted(found, reverse=True)[:most]


@pytest.fixture
def table():
    table = Table()
    table.do("Ana", Trade(10))
    return table


def test_a_posting_changes_the_balance_the_working_and_the_history(table):
    table.now = 500
    table.do("Ana", Trade(-3, "salt"))
    assert table.terms("Ana", "coins") == (7, [("Trade", "+7")])
    number, entry = table.history("Ana")[0]
    assert (number, entry.at, entry.reason, entry.rule) == (2, 500, Traded("salt"), "MK-1")
    assert (entry.amounts, entry.balances) == ({"coins": -3}, {"coins": 7, "renown": 0})


def test_a_posting_of_nothing_writes_no_line(table):
    table.do("Ana", Trade(0))
    assert table.lines_of("Ana") == [("trade", {"coins": 10})]


def test_a_line_is_worded_when_it_is_read(table, monkeypatch):
    monkeypatch.setattr(Traded, "words", lambda self: f"Sold {self.goods}")
    assert list(BOOKS.postings(table.view("Ben"), Shelf(table.records))) == [("p1", "Sold fish", 10, "coins")]


def test_nobody_spends_more_than_they_have(table):
    table.refuses("Ana", Trade(-11), "That costs 11 coins, and you have 10 coins.", "MK-1")
    table.do("Ana", Trade(-10))
    table.refuses("Ana", Trade(-1), "That costs 1 coin, and you have 0 coins.")


def test_an_amendment_can_leave_a_debt_which_does_not_bar_what_is_free(table):
    smaller = table.change(Trade, Trade(4))
    table.do("Ana", Trade(-9))
    allowed = Change(table.entry_of(Trade), "allow")
    assert [conflict.proposed for conflict in table.review(smaller).conflicts] == [allowed]
    table.do(GAMESMASTER, Amend((smaller, allowed), "It was 4"))
    assert table.lines_of("Ana") == [("trade", {"coins": 4}), ("trade", {"coins": -9})]
    table.refuses("Ana", Trade(-1), "you have −5 coins")
    assert table.account("Ana").can_afford("coins", 0)
    assert [list(BOOKS.debts(table.view(name))) for name in ("Ana", "Ben")] == [["5 coins"], []]


def test_a_rewind_takes_lines_out_of_the_history(table):
    table.do("Ana", Trade(5))
    table.do(GAMESMASTER, Rewind(table.journal.last - 1, "Too soon"))
    assert table.lines_of("Ana") == [("trade", {"coins": 10})]


def test_what_is_worked_out_is_posted_whenever_it_changes(table):
    for stalls in (3, 3, 1):
        table.do("Ben", HoldStalls(stalls))
    assert table.lines_of("Ben") == [("stalls", {"renown": 6}), ("stalls", {"renown": -4})]
    assert table.terms("Ben", "renown") == (2, [("Stalls", "+2")])


def test_reading_what_is_worked_out_changes_nothing(table):
    table.game.stalls["p1"] = 4
    before = saves.dump(table.ruleset, table.campaign)
    assert table.account("Ana").balances == {"coins": 10, "renown": 8}
    assert saves.dump(table.ruleset, table.campaign) == before


def test_a_new_period_starts_its_working_from_one_heading(table):
    BOOKS.carry_over(table.game, "p1", "coins", "Saved")
    table.do("Ana", Trade(2))
    assert table.terms("Ana", "coins") == (12, [("Saved", "+10"), ("Trade", "+2")])


@pytest.mark.rule("CO-6")
def test_setting_a_balance_posts_the_difference(table):
    table.override("accounts", "p1", "balances", "coins", value=25)
    assert table.terms("Ana", "coins") == (25, [("Trade", "+10"), ("Set by the gamesmaster", "+15")])
    assert table.lines_of("Ana") == [("trade", {"coins": 10}), ("override", {"coins": 15})]


@pytest.mark.rule("CO-6")
def test_setting_a_balance_that_is_worked_out_lasts(table):
    table.do("Ben", HoldStalls(1))
    table.override("accounts", "p2", "balances", "renown", value=5)
    table.do("Ben", HoldStalls(2))
    assert table.account("Ben").balances["renown"] == 7


@pytest.mark.rule("CO-6")
def test_overriding_what_a_balance_follows_from_gives_the_gamesmasters_reason(table):
    table.do("Ben", HoldStalls(1))
    table.override("stalls", "p2", value=3)
    _, entry = table.history("Ben")[0]
    assert (entry.heading, entry.reason.reason, entry.amounts) == ("stalls", "Agreed", {"renown": 4})


@pytest.mark.rule("CO-6")
@pytest.mark.parametrize(
    ("path", "how", "sentence"),
    [
        (("accounts", "p1"), "remove", "cannot be done"),
        (("accounts", "p1", "balances", "coins"), "remove", "cannot be done"),
        (("accounts", "p1", "totals", "coins", "trade"), "set", "no such value"),
    ],
)
def test_only_a_balance_can_be_overridden(table, path, how, sentence):
    table.refuses(GAMESMASTER, Override(path, "Agreed", how, "1"), sentence)


def test_overrides_of_an_earlier_format_still_play(table):
    table.override("purses", "p1", "trade", value=6)
    table.override("takings", "p1", value=99)
    assert table.terms("Ana", "coins") == (6, [("Trade", "+6")])
    assert table.lines_of("Ana") == [("trade", {"coins": 10}), ("trade", {"coins": -4})]


@pytest.mark.rule("CO-4")
def test_a_leavers_account_is_closed_and_its_history_stays(table):
    table.do("Ana", HoldStalls(1))
    table.do("Ana", Leave())
    assert table.game.accounts == {}
    rows = BOOKS.postings(table.view("Ben"), Shelf(table.records))
    assert [(row.amount, row.currency) for row in rows] == [
        (10, "coins"),
        (2, "renown"),
        (-10, "coins"),
        (-2, "renown"),
    ]


@pytest.mark.rule("CO-3")
def test_a_secret_account_is_seen_only_by_its_player_and_the_gamesmaster():
    table = Table(replace(BOOKS, is_secret=True))
    table.do("Ana", Trade(10))
    seen = {name: list(table.view(name).game.accounts) for name in ("Ana", "Ben", GUEST, GAMESMASTER)}
    assert seen == {"Ana": ["p1"], "Ben": [], GUEST: [], GAMESMASTER: ["p1"]}
    assert [record.is_secret for record in table.records if record.kind == LEDGER] == [True]


def test_an_upgraded_balance_is_brought_forward():
    table = Table()
    stored = upgraded_accounts({"p1": {"coins": {"trade": 8}, "renown": {}}}, {})
    table.game.accounts = msgspec.convert(stored, dict[str, Account])
    assert table.lines_of("Ana") == [("trade", {"coins": 8})]
    table.do("Ana", Trade(-3))
    assert table.lines_of("Ana") == [("brought_forward", {"coins": 8}), ("trade", {"coins": -3})]


def test_an_old_line_keeps_its_words_and_an_old_override_is_brought_forward(table):
    old = Entry(text="Found", amounts={"coins": 4}, balances={"coins": 4, "renown": 0})
    table.records = [msgspec.structs.replace(table.records[0], data=msgspec.json.encode(old))]
    lines = [(entry.text, entry.amounts) for _, entry in table.history("Ana")]
    assert lines == [("Brought forward", {"coins": 6}), ("Found", {"coins": 4})]


def test_pages_of_history_join_up(table):
    for coins in (1, 2, 3, 4):
        table.do("Ana", Trade(coins))
    pages = [table.history("Ana", until=until, most=2) for until in (99, 3, 1)]
    assert [[entry.amounts["coins"] for _, entry in page] for page in pages] == [[4, 3], [2, 1], [10]]
