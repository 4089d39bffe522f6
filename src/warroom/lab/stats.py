"""What is counted of one simulated campaign."""

from msgspec import Struct


class PlayerStats(Struct):
    temperament: str
    skill: float
    # How the player started, in the ruleset's own few words.
    start: str = ""
    games: int = 0
    rounds_with_a_game: int = 0
    # The rounds before the player was knocked out.
    rounds: int = 0
    # 1 for a sole winner, a half for each of two, and so on.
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
    def _player_rounds(self) -> int:
        return max(1, sum(player.rounds for player in self.players))
