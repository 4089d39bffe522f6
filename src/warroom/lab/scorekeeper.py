"""Counts a simulated campaign's games, round by round."""

from collections import Counter
from collections.abc import Collection, Iterable

from warroom.engine.state import Outcome
from warroom.lab.stats import CampaignStats, PlayerStats


class Scorekeeper:
    def __init__(self, players: dict[str, PlayerStats]) -> None:
        self.players = players
        self.actions = 0
        # Round 0 is the set-up.
        self.round = 0
        self.games_by_round: Counter[int] = Counter()
        self._games_this_round: Counter[str] = Counter()
        # For each round, its sole leader, or None if the lead was shared.
        self._leaders: list[str | None] = []
        self._pace: list[float] = []
        self._first_out: int | None = None

    def count_game(self, seats: Iterable[str]) -> None:
        self.games_by_round[self.round] += 1
        for seat in self.players.keys() & seats:
            self.players[seat].games += 1
            self._games_this_round[seat] += 1

    def close_round(self, knocked_out: Collection[str], leaders: list[str]) -> None:
        if knocked_out and self._first_out is None:
            self._first_out = self.round
        still_in = [seat for seat in self.players if seat not in knocked_out or self._games_this_round[seat]]
        for seat in still_in:
            self.players[seat].rounds += 1
            if self._games_this_round[seat]:
                self.players[seat].rounds_with_a_game += 1
            if self._games_this_round[seat] == 1:
                self.players[seat].rounds_with_one_game += 1
        self._pace.append(self._games_this_round.total() / max(1, len(still_in)))
        self._games_this_round.clear()
        self._leaders.append(leaders[0] if len(leaders) == 1 else None)

    def final_stats(self, outcome: Outcome | None) -> CampaignStats:
        winners = outcome.winners if outcome else ()
        for winner in winners:
            self.players[winner].share_of_win = 1 / len(winners)
        early_leader = self._early_leader()
        return CampaignStats(
            ending=outcome.ending if outcome else "",
            rounds=self.round,
            actions=self.actions,
            games_by_round=[self.games_by_round[number] for number in range(1, self.round + 1)],
            players=list(self.players.values()),
            first_out=self._first_out,
            early_leader_won=early_leader in winners if early_leader and winners else None,
            pace=self._pace,
        )

    def _early_leader(self) -> str | None:
        """Finds who led alone a third of the way through."""
        if len(self._leaders) < 3:
            return None
        return self._leaders[round(len(self._leaders) / 3) - 1]
