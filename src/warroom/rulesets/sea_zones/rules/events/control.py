"""Control Points are gained, and the campaign is won."""

from warroom.engine.endings import Ending
from warroom.engine.events import Event
from warroom.engine.sides import Side
from warroom.engine.state import Player
from warroom.engine.text import count


class ControlPointBought(Event, frozen=True, tag="sea_zones.control_point_bought"):
    rule = "SZ-34"
    is_loud = True
    player: Player
    zone: str
    total: int

    def words(self) -> str:
        return f"{self.player} bought a Control Point in {self.zone}, and now has {self.total}."


class ControlPointEarned(Event, frozen=True, tag="sea_zones.control_point_earned"):
    rule = "SZ-11"
    is_loud = True
    player: Player
    zone: str
    total: int

    def words(self) -> str:
        return f"{self.player} earned, with a smaller force, a Control Point in {self.zone}, and now has {self.total}."


class ControlPointPassedUp(Event, frozen=True, tag="sea_zones.control_point_passed_up"):
    rule = "SZ-34"
    player: Player

    def words(self) -> str:
        return f"{self.player} passed up a Control Point."


class ControlOfferLapsed(Event, frozen=True, tag="sea_zones.control_offer_lapsed"):
    rule = "SZ-34"
    player: Player

    def words(self) -> str:
        return f"The offer of a Control Point to {self.player} has lapsed."


class HandicapPointGiven(Event, frozen=True, tag="sea_zones.handicap_point_given"):
    rule = "SZ-39"
    is_loud = True
    player: Player
    zone: str
    total: int

    def words(self) -> str:
        why = "since the larger side gets fewer games each"
        return f"{self.player} gains a free Control Point in {self.zone}, {why}, and now has {self.total}."


class RivalOutfaced(Event, frozen=True, tag="sea_zones.rival_outfaced"):
    """The rival shirked a play-off."""

    rule = "SZ-37"
    is_loud = True
    leader: Player
    rival: Player

    def words(self) -> str:
        return f"{self.rival} no longer stands between {self.leader} and victory."


class CampaignWon(Ending, frozen=True):
    rule = "SZ-37"
    champion: Player
    control_points: int
    # The champion's side, if there are sides. The Control Points are then all of its members'.
    side: Side | None = None

    @property
    def holding(self) -> str:
        return count(self.control_points, "Control Point")


class WonUnrivalled(CampaignWon, frozen=True, tag="sea_zones.won_unrivalled"):
    key = "unrivalled"

    def words(self) -> str:
        if self.side:
            return f"That makes {self.holding} for {self.side}, and no rival is close."
        return f"{self.champion} holds {self.holding}, and no rival is close."


class WonByPlayOff(CampaignWon, frozen=True, tag="sea_zones.won_by_play_off"):
    key = "play_off"

    def words(self) -> str:
        if self.side:
            return f"{self.champion} won a play-off, which makes {self.holding} for {self.side}."
        return f"{self.champion} won a play-off, and holds {self.holding}."


class WonByWalkover(CampaignWon, frozen=True, tag="sea_zones.won_by_walkover"):
    key = "walkover"

    def words(self) -> str:
        if self.side:
            return f"With {self.holding} held by {self.side}, no rival will fight."
        return f"{self.champion} holds {self.holding}, and no rival will fight."
