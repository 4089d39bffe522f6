"""The events by which the log tells of an undo or an amendment, and of what may follow from any correction."""

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import sentence


class ActionUndone(Event, frozen=True, tag="action_undone"):
    rule = "CO-6"
    player: Player

    def words(self) -> str:
        return f"{sentence(str(self.player))} took back their last action."


class PastAmended(Event, frozen=True, tag="past_amended"):
    rule = "CO-6"
    is_loud = True
    # That of the earliest change, or 0 if it had none.
    turn: int
    reason: str
    with_real_dice: bool = False

    def words(self) -> str:
        what = f"turn {self.turn}" if self.turn else "the record"
        how = ", with real dice" if self.with_real_dice else ""
        return f"The gamesmaster corrected {what}{how}: “{self.reason}”"


class PlayerLeftAfterAll(Event, frozen=True, tag="player_left_after_all"):
    rule = "CO-4"
    is_loud = True
    player: Player

    def words(self) -> str:
        return f"{self.player} has left after all."


class PlayerBroughtBack(Event, frozen=True, tag="player_brought_back"):
    rule = "CO-4"
    is_loud = True
    player: Player

    def words(self) -> str:
        return f"{self.player} is back in play, and needs a new link from the gamesmaster."


class HouseRulesPutBack(Event, frozen=True, tag="house_rules_put_back"):
    rule = "CO-6"

    def words(self) -> str:
        return "The house rules are now as they stood at that point; see the rulebook."


class CampaignReopened(Event, frozen=True, tag="campaign_reopened"):
    rule = "CO-6"
    # No later correction can make the secrets unseen.
    is_clerical = True

    def words(self) -> str:
        return "The campaign is open again, with a new seed for its dice. Its secrets so far have been seen."
