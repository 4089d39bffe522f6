"""Every balance is the sum of its history, whatever has been corrected or overridden."""

from collections import Counter

import msgspec
import pytest

from tests.every_ruleset.troubled import Troubled
from tests.stored import Stored
from warroom.club.corrections import Correction
from warroom.club.overrides import Override
from warroom.engine.state import GAMESMASTER
from warroom.kit.ledger import LEDGER, Ledger


class TroubledWithOverrides(Troubled):
    """Sets a balance as its first mishap, and then in about half of its overrides."""

    def have_a_mishap(self):
        if self.mishaps["override"] or self.campaign.status == "setup":
            super().have_a_mishap()
        elif self.set_a_balance():
            self.mishaps["override"] += 1

    def override(self):
        if self.random.random() < 0.5:
            super().override()
        else:
            self.set_a_balance()

    def set_a_balance(self):
        accounts = self.campaign.game.accounts
        if not accounts:
            return False
        player = self.random.choice(list(accounts))
        currency, balance = self.random.choice(list(accounts[player].balances.items()))
        self.command(Override(("accounts", player, "balances", currency), "Agreed", value=str(balance + 2)))
        return True


@pytest.fixture
def ledger(ruleset):
    for part in ruleset.parts:
        if isinstance(part, Ledger):
            return part
    pytest.skip("This ruleset has no currency.")


def check_histories(ledger, session):
    for player, account in session.view.game.accounts.items():
        running = Counter()
        for _, data in reversed(session.records(LEDGER, player, account.lines, account.lines)):
            entry = msgspec.json.decode(data, type=ledger.entry_type)
            running.update(entry.amounts)
            assert running == Counter(entry.balances)
        assert running == Counter(account.balances)
        assert {currency: sum(totals.values()) for currency, totals in account.totals.items()} == account.balances


def sheet_totals(ledger, session):
    totals = Counter()
    for row in ledger.postings(session.view, session):
        totals[row.player, row.currency] += row.amount
    return totals


@pytest.mark.rule("CO-6")
@pytest.mark.django_db
def test_each_balance_is_the_sum_of_its_history_and_of_its_working(ruleset, ledger):
    seed = "ledger 2"
    settings = ruleset.lab.settings_to_outlast(1)
    troubled = TroubledWithOverrides(ruleset, seed, settings, rate=0.15, most_mishaps=16).play_out(3)
    assert troubled.mishaps["override"]
    stored = Stored.after(ruleset, [], seed, settings)
    for entry in troubled.entries[1:]:
        stored.play(entry.move)
        if isinstance(entry.move.action, Correction | Override) or entry.number == troubled.last:
            for seat in (GAMESMASTER, *stored.state().present[-1:]):
                check_histories(ledger, stored.person(seat).session)

    for seat in (GAMESMASTER, stored.state().present[0]):
        session = stored.person(seat).session
        balances = Counter()
        for player, account in session.view.game.accounts.items():
            for key, balance in account.balances.items():
                balances[player, ledger.currencies[key].name] = balance
        assert sheet_totals(ledger, session) == balances
