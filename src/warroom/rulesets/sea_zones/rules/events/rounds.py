"""Rounds begin and end, where each player has one Encounter a round."""

from warroom.engine.endings import Ending
from warroom.engine.events import Event
from warroom.engine.state import Player


class RoundBegan(Event, frozen=True, tag="sea_zones.round_began"):
    rule = "SZ-40"
    is_loud = True
    number: int
    last: int

    def words(self) -> str:
        return f"Round {self.number} of {self.last} has begun."


class SatOut(Event, frozen=True, tag="sea_zones.sat_out"):
    rule = "SZ-40"
    player: Player
    round: int

    def words(self) -> str:
        return f"{self.player} sits out round {self.round}."


class RoundCutShort(Event, frozen=True, tag="sea_zones.round_cut_short"):
    rule = "SZ-40"
    number: int

    def words(self) -> str:
        return f"The gamesmaster ended round {self.number}."


class LastRoundPlayed(Ending, frozen=True, tag="sea_zones.last_round_played"):
    key = "last_turn"
    rule = "SZ-40"

    def words(self) -> str:
        return "The last round is over."
