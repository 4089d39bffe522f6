"""Challenges are made, answered and called off."""

from typing import Literal

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.sea_zones.rules.names import versus

DeclineReason = Literal["declined", "unanswered", "cannot_pay", "has_a_game"]
CallOffReason = Literal[
    DeclineReason,
    "withdrawn",
    "no_force",
    "left",
    "fee_covers_loss",
    "fee_buys_control",
    "never_played",
    "never_reported",
    "voided",
    "campaign_ended",
]

_REASONS: dict[CallOffReason, str] = {
    "declined": "{player} declined",
    "unanswered": "{player} did not answer",
    "cannot_pay": "{player} cannot pay the fee",
    "has_a_game": "{player} has another Encounter this round",
    "withdrawn": "{player} withdrew it",
    "no_force": "{player} fielded no force",
    "left": "{player} has left",
    "fee_covers_loss": "{player} needs its fee to cover a loss",
    "fee_buys_control": "{player} needs its fee for a Control Point",
    "never_played": "it was never played",
    "never_reported": "nobody reported it",
    "voided": "it counts as never played",
    "campaign_ended": "the campaign has ended",
}
XP_IS_RETURNED = "All XP spent on it is returned."


class ChallengeSent(Event, frozen=True, tag="sea_zones.challenge_sent"):
    rule = "SZ-9"
    challenger: Player
    opponents: tuple[Player, ...]
    size: str
    zone: str
    ally: Player | None = None

    def words(self) -> str:
        challenger = f"{self.challenger}, with {self.ally}," if self.ally else self.challenger
        return f"{challenger} challenged {listed(self.opponents)}: {self.size.capitalize()}, in {self.zone}."


class PlayOffCalled(Event, frozen=True, tag="sea_zones.play_off_called"):
    rule = "SZ-37"
    is_loud = True
    leader: Player
    rival: Player

    def words(self) -> str:
        return f"{self.leader} called {self.rival} to a play-off."


class ChallengeAccepted(Event, frozen=True, tag="sea_zones.challenge_accepted"):
    rule = "SZ-9"
    player: Player
    challenger: Player
    as_ally: bool = False

    def words(self) -> str:
        if self.as_ally:
            return f"{self.player} agreed to fight beside {self.challenger}."
        return f"{self.player} accepted the challenge from {self.challenger}."


class OpponentDroppedOut(Event, frozen=True, tag="sea_zones.opponent_dropped_out"):
    """One of several opponents will not play, and the challenge stands for the others."""

    rule = "SZ-9"
    player: Player
    challenger: Player
    reason: DeclineReason

    def words(self) -> str:
        why = _REASONS[self.reason].format(player=self.player)
        return f"{why}, and is out of the challenge from {self.challenger}."


class ChallengerStoppedWaiting(Event, frozen=True, tag="sea_zones.challenger_stopped_waiting"):
    rule = "SZ-9"
    challenger: Player
    left_out: tuple[Player, ...]

    def words(self) -> str:
        return f"{self.challenger} is not waiting for {listed(self.left_out)}."


class EncounterCalledOff(Event, frozen=True, tag="sea_zones.encounter_called_off"):
    rule = "SZ-9"
    encounter: str
    players: tuple[Player, ...]
    reason: CallOffReason
    # The player whom the reason is about, if any.
    because_of: Player | None
    xp_returned: int
    in_pairs: bool = False

    @property
    def reason_in_words(self) -> str:
        return _REASONS[self.reason].format(player=self.because_of)

    def words(self) -> str:
        text = f"{versus(self.players, self.in_pairs)} is off: {self.reason_in_words}."
        return f"{text} {XP_IS_RETURNED}" if self.xp_returned else text
