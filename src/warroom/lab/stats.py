"""What is counted of one simulated campaign."""

from msgspec import Struct


class PlayerStats(Struct):
    temperament: str
    skill: float
    # How the player started, in the ruleset's own few words.
    start: str = ""
    # Its name, if the campaign has sides.
    side: str = ""
    games: int = 0
    rounds_with_a_game: int = 0
    rounds_with_one_game: int = 0
    # The rounds before the player was knocked out.
    rounds: int = 0
    # 1 for a sole winner, a half for each of two, and so on. Allies share their side's win.
    share_of_win: float = 0


class CampaignStats(Struct, kw_only=True):
    # The kind of ending, or "" if the campaign did not end.
    ending: str
    rounds: int
    actions: int
    games_by_round: list[int]
    # In the order of joining.
    players: list[PlayerStats]
    # The round in which a player was first knocked out.
    first_out: int | None = None
    # None if nobody led alone a third of the way through.
    early_leader_won: bool | None = None
    # For each round, the mean number of games of the players who were still in.
    pace: list[float] = []

    @property
    def best_player(self) -> PlayerStats:
        return max(self.players, key=lambda player: player.skill)

    @property
    def games_a_round(self) -> float:
        """Gives the games that a player has in a mean round."""
        return sum(player.games for player in self.players) / self._player_rounds

    @property
    def share_of_idle_rounds(self) -> float:
        """Gives how often a player who is still in goes a round without a game."""
        return sum(player.rounds - player.rounds_with_a_game for player in self.players) / self._player_rounds

    @property
    def share_of_one_game_rounds(self) -> float:
        """Gives how often a player who is still in has exactly one game in a round."""
        return sum(player.rounds_with_one_game for player in self.players) / self._player_rounds

    @property
    def is_anyone_out_early(self) -> bool:
        """Whether anyone was knocked out before the last third of the rounds."""
        return self.first_out is not None and 3 * self.first_out <= 2 * self.rounds

    @property
    def wins_by_side(self) -> dict[str, float]:
        """Gives 1 for the side that won, and an equal share to each if several did."""
        winners = {player.side for player in self.players if player.share_of_win}
        sides = (player.side for player in self.players if player.side)
        return {side: 1 / len(winners) if side in winners else 0 for side in sides}

    @property
    def _player_rounds(self) -> int:
        return max(1, sum(player.rounds for player in self.players))
