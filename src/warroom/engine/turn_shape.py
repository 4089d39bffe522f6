"""What the club's calendar needs to know of a ruleset's turn."""

from msgspec import Struct


class TurnShape(Struct, frozen=True):
    """Steps are named by their titles."""

    steps: tuple[str, ...]
    # Those that ask players something, and so need a deadline.
    asking: tuple[str, ...]
    # The one in which games are played, and the one with which turn 1 begins.
    games: str
    first: str
    # How many answers in a row the games' step may need before a game can be played.
    decisions_before_games: int = 0

    def steps_until_games(self, step: str) -> list[str]:
        """Lists the asking steps from this one until the next games, which may be in the next turn."""
        place = self.steps.index(step or self.first)
        from_here = self.steps[place:] + self.steps[:place]
        return [each for each in from_here[: from_here.index(self.games)] if each in self.asking]

    def is_after_games(self, step: str) -> bool:
        return self.steps.index(step or self.first) > self.steps.index(self.games)

    def turn_of_next_games(self, turn: int, step: str) -> int:
        """Gives the turn whose games are being played, or come next. Before turn 1 there is no `step`."""
        turn = max(turn, 1)
        return turn + 1 if self.is_after_games(step) else turn
