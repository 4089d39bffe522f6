"""What players buy, and how they rearrange it."""

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed
from warroom.rulesets.sector_war.rules.cards import Bonus, CardCount
from warroom.rulesets.sector_war.rules.events.setup import FleetAt


class UnitsBought(Event, frozen=True, tag="sector.units_bought"):
    rule = "AR-24"
    player: Player
    cards: tuple[CardCount, ...]
    to: FleetAt
    cost: int

    def words(self) -> str:
        return f"{self.player} buys {listed(self.cards)} for {self.to}: {count(self.cost, 'credit')}."


class PurchaseTakenBack(Event, frozen=True, tag="sector.purchase_taken_back"):
    rule = "AR-24"
    player: Player
    cards: tuple[CardCount, ...]

    def words(self) -> str:
        return f"{self.player} takes back the purchase of {listed(self.cards)}."


class UnitsTransferred(Event, frozen=True, tag="sector.units_transferred"):
    rule = "AR-22"
    player: Player
    cards: tuple[CardCount, ...]
    to: FleetAt
    ends_forced_march: bool = False

    def words(self) -> str:
        moved = f"{self.player} moves {listed(self.cards)} to {self.to}."
        return f"{moved} That ends its forced march." if self.ends_forced_march else moved


class UpgradeMoved(Event, frozen=True, tag="sector.upgrade_moved"):
    rule = "AR-22"
    player: Player
    upgrade: CardCount
    ship: str

    def words(self) -> str:
        return f"{self.player} moves {self.upgrade} to {self.ship}."


class FleetRenamed(Event, frozen=True, tag="sector.fleet_renamed"):
    player: Player
    old_name: str
    new_name: str

    def words(self) -> str:
        return f"{self.player} renames {self.old_name} as {self.new_name}."


class BonusBought(Event, frozen=True, tag="sector.bonus_bought"):
    rule = "AR-23"
    player: Player
    bonus: str
    cp: int

    def words(self) -> str:
        return f"{self.player} buys {self.bonus} for {self.cp} CP."


class BonusPlayed(Event, frozen=True, tag="sector.bonus_played"):
    rule = "AR-25"
    player: Player
    bonus: Bonus
    # A fleet, or the name of a faction, a character or a system. Empty if the card needs no target.
    target: FleetAt | str = ""

    @property
    def is_loud(self) -> bool:
        # Such a card is applied by hand, so everyone must hear of it.
        return self.bonus.effect == "text"

    def words(self) -> str:
        on_target = f" on {self.target}" if self.target else ""
        return f"{self.player} plays {self.bonus.name}{on_target}. {self.bonus.what_it_does()}"
