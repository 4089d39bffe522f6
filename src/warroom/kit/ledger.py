"""The ledger: what each player has of each currency, and the history of how they came to have it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr, replace

from warroom.engine.context import Context
from warroom.engine.currency import Currency as Currency
from warroom.engine.events import CitingEvent, Event, read_event
from warroom.engine.exports import Posting
from warroom.engine.parts import Part
from warroom.engine.records import Records
from warroom.engine.refusal import Refusal
from warroom.engine.standings import Standing, rank
from warroom.engine.state import Campaign, G, Player
from warroom.engine.text import signed
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working

# The kind of its records. Their subject is the player, and they are numbered by line.
LEDGER = "ledger"
_EVERY_LINE = 10**9

# Amounts by currency, and one currency's totals by heading.
Amounts = Mapping[str, int]
Totals = Mapping[str, int]


class Heading(NamedTuple):
    """A line of a balance's working, such as "Battles"."""

    title: str
    rule: str


AWARDS_HEADING = Heading("The gamesmaster's awards", "CO-6")
_OWN_HEADINGS = {
    "awards": AWARDS_HEADING,
    "battles": Heading("Battles", ""),
    "override": Heading("Set by the gamesmaster", "CO-6"),
    "left": Heading("Left the campaign", "CO-4"),
    "brought_forward": Heading("Brought forward", ""),
}


class Reason(Event, frozen=True):
    """Why a balance changed. Its words are a short label for the line, such as "Bought Resolute"."""

    @property
    def heading(self) -> str:
        """The key of the heading that the amount is totalled under."""
        return self.rule


class BalanceOverridden(Reason, frozen=True, tag="balance_overridden"):
    heading = "override"
    rule = "CO-6"
    reason: str

    def words(self) -> str:
        return f"Set by the gamesmaster: “{self.reason}”"


class Awarded(Reason, frozen=True, tag="awarded"):
    heading = "awards"
    rule = "CO-6"
    reason: str

    def words(self) -> str:
        return f"The gamesmaster's award: “{self.reason}”"


def no_force_to_award(context: Context[G], player: str) -> Refusal:
    return Refusal(f"{context.players[player]} has no {context.game.FORCE} in play yet, so leave them out.", "CO-6")


class BalanceChanged(CitingEvent, frozen=True, tag="balance_changed"):
    player: Player
    currency: Currency
    amount: int
    balance: int

    def words(self) -> str:
        verb = "gains" if self.amount > 0 else "loses"
        balance = signed(self.balance).removeprefix("+")
        return f"{self.player} {verb} {self.currency.counted(abs(self.amount))}, and now has {balance}."


class Account(Struct, omit_defaults=True):
    """One player's present balances. Only the `Ledger` changes it."""

    UNVERIFIED: ClassVar[tuple[str, ...]] = ("totals", "lines")
    HIDDEN: ClassVar[tuple[str, ...]] = ("totals", "lines", "has_credit")

    balances: dict[str, int]
    # By currency and then by heading. Each currency's totals add up to its balance.
    totals: dict[str, dict[str, int]]
    # The length of its history.
    lines: int = 0
    # True only in the scratch copy that an amendment uses to allow a debt.
    has_credit: bool = False

    def can_afford(self, currency: str, cost: int) -> bool:
        """Whether the player may spend that much. A debt does not bar what is free."""
        return cost <= 0 or cost <= self.balances[currency] or self.has_credit

    def copy(self) -> "Account":
        totals = {currency: dict(totals) for currency, totals in self.totals.items()}
        return Account(dict(self.balances), totals, self.lines, self.has_credit)

    def add(self, currency: str, heading: str, amount: int) -> None:
        if amount:
            self.balances[currency] += amount
            self.totals[currency][heading] = self.totals[currency].get(heading, 0) + amount


class ViewWithAccounts(Protocol):
    """What a ruleset's view must hold for this part. `Ledger.visible_accounts` makes it."""

    @property
    def accounts(self) -> Mapping[str, Account]: ...


class Entry(Struct, frozen=True, kw_only=True):
    """A line of an account's history. It is worded afresh whenever it is read from storage."""

    WORDING: ClassVar[tuple[str, ...]] = ("text", "rule")

    text: str = ""
    rule: str = ""
    at: int = 0
    turn: int = 0
    heading: str = ""
    # A `Reason`, or None if the heading says it all.
    reason: Any = None
    amounts: dict[str, int] = {}
    # What the amounts left the player with.
    balances: dict[str, int] = {}

    def __post_init__(self) -> None:
        if isinstance(self.reason, dict):
            force_setattr(self, "reason", read_event(self.reason))


@dataclass(frozen=True, kw_only=True, eq=False)
class Ledger(Part[G]):
    """Keeps each player's account, and writes a record of every change to it."""

    accounts: Callable[[G], dict[str, Account]]
    currencies: Mapping[str, Currency]
    headings: Mapping[str, Heading] = field(default_factory=dict)
    # If given, these players have an account and no others do, so it opens, moves and closes with their force.
    holders: Callable[[G], Iterable[str]] | None = None
    # For a currency that follows from the position, such as the worth of planets held: each player's totals, with
    # every such heading even if it is 0. The ledger posts whatever has changed in them at the end of each move.
    worked_out: Mapping[str, Callable[[G], Mapping[str, Totals]]] = field(default_factory=dict)
    # Whether an account is known only to its player, and to whoever may see all secrets.
    is_secret: bool = False
    # A subclass, if the records must have further fields.
    entry_type: type[Entry] = Entry

    def post(self, context: Context[G], player: str, reason: Reason, amounts: Amounts) -> None:
        """Adds to a player's balances, or with negative amounts takes from them. It opens their account if need be."""
        self._post(context, player, reason.heading, reason, amounts)

    def announce(self, context: Context[G], player: str, reason: Reason, currency: str, amount: int) -> None:
        """Posts one amount and says so in the log, for rules that have no event of their own to tell of it."""
        if not amount:
            return
        self.post(context, player, reason, {currency: amount})
        balance = self.accounts(context.game)[player].balances[currency]
        changed = BalanceChanged(reason.rule, context.players[player], self.currencies[currency], amount, balance)
        context.emit(changed, to=(player,) if self.is_secret else ())

    @property
    def awardable(self) -> Mapping[str, Currency]:
        return self.currencies

    def award(self, context: Context[G], player: str, currency: str, amount: int, reason: str) -> None:
        """May leave a debt, since to refuse or to take less would tell a blind gamesmaster of a secret balance."""
        if player not in self.accounts(context.game):
            raise no_force_to_award(context, player)
        self.post(context, player, Awarded(reason), {currency: amount})

    def post_changes(self, context: Context[G], reason: Reason | None = None) -> None:
        """Posts what has changed in the totals that are worked out. Rules call it early to give their own reason."""
        for currency, work_out in self.worked_out.items():
            for player, totals in work_out(context.game).items():
                if player not in context.campaign.gone:
                    self._post_new_totals(context, player, currency, totals, reason)

    def carry_over(self, game: G, player: str, currency: str, heading: str) -> None:
        """Begins a new period, such as a turn, by putting the whole balance under one heading."""
        account = self._open(game, player)
        account.totals[currency] = {heading: account.balances[currency]}

    def discard(self, game: G, player: str) -> None:
        """Drops the account of a force that never came into play. The player's next account starts a new history."""
        self.accounts(game).pop(player, None)

    def current_accounts(self, game: G) -> dict[str, Account]:
        """Gives every account for reading, with any change in what is worked out that is yet to be posted."""
        accounts = dict(self.accounts(game))
        for currency, work_out in self.worked_out.items():
            for player, totals in work_out(game).items():
                account = accounts.get(player) or self._empty_account()
                changes = _changes(account.totals[currency], totals)
                accounts[player] = account.copy() if changes else account
                for heading, amount in changes.items():
                    accounts[player].add(currency, heading, amount)
        return accounts

    def visible_accounts(self, campaign: Campaign[G], viewer: Viewer) -> dict[str, Account]:
        accounts = self.current_accounts(campaign.game)
        for leaver in campaign.gone:
            accounts.pop(leaver, None)
        if viewer.sees_all or not self.is_secret:
            return accounts
        return {player: account for player, account in accounts.items() if viewer.knows_secrets_of(player)}

    def check_funds(self, account: Account, currency: str, cost: int, rule: str) -> None:
        """Refuses a cost that the player cannot afford."""
        if not account.can_afford(currency, cost):
            counted = self.currencies[currency].counted
            raise Refusal(f"That costs {counted(cost)}, and you have {counted(account.balances[currency])}.", rule)

    def working(self, account: Account, currency: str, title: str, labels: Mapping[str, str] | None = None) -> Working:
        """Shows how a balance is made up. `labels` replace headings' titles with more exact ones, like "3 planets"."""
        labels = labels or {}
        terms = []
        for key, amount in account.totals[currency].items():
            if amount:
                heading = self._heading(key)
                terms.append(Term(labels.get(key, heading.title), signed(amount), heading.rule))
        return Working(title, account.balances[currency], tuple(terms) or (Term("None yet", "0"),))

    def standings(
        self, view: View[ViewWithAccounts], currency: str, title: str, notes: Mapping[str, str]
    ) -> list[Standing]:
        """Ranks the players who have `notes` by one public balance."""
        accounts = view.game.accounts
        empty = self._empty_account()
        return rank({player: (self.working(accounts.get(player, empty), currency, title),) for player in notes}, notes)

    def history(
        self,
        view: View[ViewWithAccounts],
        records: Records,
        player: str,
        until: int = _EVERY_LINE,
        most: int = _EVERY_LINE,
    ) -> list[tuple[int, Entry]]:
        """Lists up to `most` lines of an account with their numbers, newest first, from line `until` back.

        What an earlier Warroom changed without writing a line is shown as brought forward, so the lines add up.
        """
        account = view.game.accounts.get(player)
        if account and not account.lines:
            return self._opening_lines(account)
        # The balances before the line that was listed last or, to begin with, the present ones.
        later_balances = None
        if account and until >= account.lines:
            until = account.lines
            later_balances = account.balances
        lines: list[tuple[int, Entry]] = []
        # One line more than is wanted is read, to learn what the oldest wanted line started from.
        for index, (number, data) in enumerate(records.records(LEDGER, player, until, most + 1)):
            entry = self._worded(msgspec.json.decode(data, type=self.entry_type))
            lines += self._brought_forward(number + 1, entry.balances, later_balances)
            if index == most:
                return lines
            lines.append((number, entry))
            later_balances = {key: balance - entry.amounts.get(key, 0) for key, balance in entry.balances.items()}
        return lines + self._brought_forward(1, {}, later_balances)

    def postings(self, view: View[ViewWithAccounts], records: Records) -> Iterator[Posting]:
        for player in view.players:
            for _, entry in reversed(self.history(view, records, player)):
                for currency, amount in entry.amounts.items():
                    yield Posting(player, entry.text, amount, self.currencies[currency].name)

    def debts(self, view: View[ViewWithAccounts]) -> Iterator[str]:
        account = view.game.accounts.get(view.me or "")
        if account is None:
            return
        for currency, balance in account.balances.items():
            if balance < 0:
                yield self.currencies[currency].counted(-balance)

    def lend(self, game: G) -> None:
        for player in self.current_accounts(game):
            self._open(game, player).has_credit = True

    def after_withdrawal(self, context: Context[G], player: str) -> None:
        account = self.accounts(context.game).get(player)
        if account:
            self._post(context, player, "left", None, {key: -balance for key, balance in account.balances.items()})
            self.discard(context.game, player)

    def after_move(self, context: Context[G]) -> None:
        self._match_accounts_to_holders(context.game)
        self.post_changes(context)

    def after_upgrade(self, campaign: Campaign[G]) -> None:
        """Opens the accounts that are worked out, which an upgrade cannot do from the stored form alone."""
        for player, account in sorted(self.current_accounts(campaign.game).items()):
            if player not in campaign.gone:
                self.accounts(campaign.game)[player] = account

    def after_override(self, context: Context[G], before: G, reason: str) -> None:
        """Takes back what the gamesmaster wrote into the accounts, and posts the difference instead."""
        overridden = BalanceOverridden(reason)
        accounts = self.accounts(context.game)
        for player, old in self.accounts(before).items():
            wanted = accounts[player]
            accounts[player] = old.copy()
            for currency in self.currencies:
                # Stored format 1 let a heading's total be overridden, and such overrides are still played again.
                totals = dict.fromkeys(old.totals[currency], 0) | wanted.totals[currency]
                self._post_new_totals(context, player, currency, totals, overridden)
                self.post(context, player, overridden, {currency: wanted.balances[currency] - old.balances[currency]})
        self._hand_over_account(context, before, overridden)
        self._match_accounts_to_holders(context.game)
        self.post_changes(context, overridden)

    def _hand_over_account(self, context: Context[G], before: G, reason: Reason) -> None:
        """Gives a force's balances to its new player, if an override has moved it."""
        if self.holders is None:
            return
        old_holders = set(self.holders(before))
        new_holders = set(self.holders(context.game))
        for giver, taker in zip(old_holders - new_holders, new_holders - old_holders, strict=False):
            self.post(context, taker, reason, self.accounts(context.game)[giver].balances)

    def _match_accounts_to_holders(self, game: G) -> None:
        if self.holders is None:
            return
        holders = set(self.holders(game))
        for player in holders:
            self._open(game, player)
        for player in self.accounts(game).keys() - holders:
            self.discard(game, player)

    def _post_new_totals(
        self, context: Context[G], player: str, currency: str, totals: Totals, reason: Reason | None
    ) -> None:
        account = self._open(context.game, player)
        for heading, amount in _changes(account.totals[currency], totals).items():
            self._post(context, player, heading, reason, {currency: amount})

    def _post(self, context: Context[G], player: str, heading: str, reason: Reason | None, amounts: Amounts) -> None:
        account = self._open(context.game, player)
        amounts = {currency: amount for currency, amount in amounts.items() if amount}
        if not amounts:
            return
        for currency, amount in amounts.items():
            account.add(currency, heading, amount)
        account.lines += 1
        entry = self.entry_type(
            at=context.now,
            turn=context.game.turn,
            heading=heading,
            reason=reason,
            amounts=amounts,
            balances=dict(account.balances),
        )
        context.record(LEDGER, player, account.lines, self._worded(entry), is_secret=self.is_secret)

    def _open(self, game: G, player: str) -> Account:
        accounts = self.accounts(game)
        if player not in accounts:
            accounts[player] = self._empty_account()
            # An upgrade cannot know the order in which accounts were opened, so both keep them sorted.
            for each in sorted(accounts):
                accounts[each] = accounts.pop(each)
        return accounts[player]

    def _empty_account(self) -> Account:
        return Account(dict.fromkeys(self.currencies, 0), {currency: {} for currency in self.currencies})

    def _heading(self, key: str) -> Heading:
        """Gives a heading that a gamesmaster once typed as they typed it."""
        return self.headings.get(key) or _OWN_HEADINGS.get(key) or Heading(key, "CO-6")

    def _worded(self, entry: Entry) -> Entry:
        """Words an entry, unless it is from stored format 1, which has no heading and keeps its own words."""
        if not entry.heading:
            return entry
        heading = self._heading(entry.heading)
        if entry.reason is None:
            return replace(entry, text=heading.title, rule=heading.rule)
        return replace(entry, text=entry.reason.words(), rule=entry.reason.rule or heading.rule)

    def _opening_lines(self, account: Account) -> list[tuple[int, Entry]]:
        """Gives a line for each heading of an upgraded account that has no history yet, newest first."""
        balances = dict.fromkeys(self.currencies, 0)
        lines = []
        for currency, totals in account.totals.items():
            for heading, amount in totals.items():
                if amount:
                    balances[currency] += amount
                    entry = self.entry_type(heading=heading, amounts={currency: amount}, balances=dict(balances))
                    lines.append((1, self._worded(entry)))
        return lines[::-1]

    def _brought_forward(self, number: int, earlier: Amounts, later: Amounts | None) -> list[tuple[int, Entry]]:
        """Gives the line that is missing between two balances, if one is."""
        if later is None or not (amounts := _changes(earlier, later)):
            return []
        entry = self.entry_type(heading="brought_forward", amounts=amounts, balances=dict(later))
        return [(number, self._worded(entry))]


def _changes(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, int]:
    """Gives how far each of the new numbers is from the old, if it differs."""
    return {key: number - old.get(key, 0) for key, number in new.items() if number != old.get(key, 0)}


def upgraded_accounts(totals: Mapping[str, Mapping[str, Totals]], lines: Mapping[str, int]) -> dict[str, object]:
    """Builds the stored form of `accounts` from totals by player, currency and heading, and any lines on record."""
    return {
        player: {
            "balances": {currency: sum(by_heading.values()) for currency, by_heading in totals[player].items()},
            "totals": totals[player],
            "lines": lines.get(player, 0),
        }
        for player in sorted(totals)
    }
