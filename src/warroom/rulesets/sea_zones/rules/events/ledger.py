"""The reasons for which XP and RP change, as lines of the ledger."""

from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.kit.ledger import Reason
from warroom.rulesets.sea_zones.rules.names import EDGES, TERRAIN_BIDS
from warroom.rulesets.sea_zones.rules.settings import Grade, grade_name


class StartingMeans(Reason, frozen=True, tag="sea_zones.starting_means"):
    rule = "SZ-1"

    def words(self) -> str:
        return "Starting means"


class StartingFleet(Reason, frozen=True, tag="sea_zones.starting_fleet"):
    rule = "SZ-2"

    def words(self) -> str:
        return "Starting fleet"


class Purchase(Reason, frozen=True, tag="sea_zones.purchase"):
    rule = "SZ-2"
    model: str

    def words(self) -> str:
        return f"Bought {self.model}"


class Conversion(Reason, frozen=True, tag="sea_zones.conversion"):
    rule = "SZ-2"

    def words(self) -> str:
        return "Converted XP"


class RefitBill(Reason, frozen=True, tag="sea_zones.refit_bill"):
    rule = "SZ-3"
    model: str
    was_lost: bool

    def words(self) -> str:
        return f"Replaced {self.model}" if self.was_lost else f"Refitted {self.model}"


class Relief(Reason, frozen=True, tag="sea_zones.relief"):
    rule = "SZ-3"

    def words(self) -> str:
        return "Relief from home"


class PrizeMoney(Reason, frozen=True, tag="sea_zones.prize_money"):
    rule = "SZ-4"
    prize: str

    def words(self) -> str:
        return f"Sold the prize {self.prize}"


class PrizeBill(Reason, frozen=True, tag="sea_zones.prize_bill"):
    rule = "SZ-4"
    prize: str

    def words(self) -> str:
        return f"Kept the prize {self.prize}"


class GiftTo(Reason, frozen=True, tag="sea_zones.gift_to"):
    rule = "SZ-5"
    receiver: Player
    note: str

    def words(self) -> str:
        return f"To {self.receiver}: “{self.note}”"


class GiftFrom(Reason, frozen=True, tag="sea_zones.gift_from"):
    rule = "SZ-5"
    giver: Player
    note: str

    def words(self) -> str:
        return f"From {self.giver}: “{self.note}”"


class ChallengersFee(Reason, frozen=True, tag="sea_zones.challengers_fee"):
    rule = "SZ-9"
    encounter: str
    size: str

    def words(self) -> str:
        return f"Encounter {self.encounter}: {self.size.capitalize()} fee"


class DefendersFee(Reason, frozen=True, tag="sea_zones.defenders_fee"):
    rule = "SZ-9"
    encounter: str

    def words(self) -> str:
        return f"Encounter {self.encounter}: defender's fee"


class Refund(Reason, frozen=True, tag="sea_zones.refund"):
    rule = "SZ-9"
    encounter: str

    def words(self) -> str:
        return f"Encounter {self.encounter}: returned"


class LimitBid(Reason, frozen=True, tag="sea_zones.limit_bid"):
    rule = "SZ-10"
    encounter: str

    def words(self) -> str:
        return f"Encounter {self.encounter}: bid on the limit"


class TerrainBid(Reason, frozen=True, tag="sea_zones.terrain_bid"):
    rule = "SZ-13"
    encounter: str
    change: str

    def words(self) -> str:
        return f"Encounter {self.encounter}: {TERRAIN_BIDS[self.change].lower()}"


class ExtraObjective(Reason, frozen=True, tag="sea_zones.extra_objective"):
    rule = "SZ-14"
    encounter: str

    def words(self) -> str:
        return f"Encounter {self.encounter}: another secret objective"


class DeploymentEdge(Reason, frozen=True, tag="sea_zones.deployment_edge"):
    rule = "SZ-30"
    encounter: str
    edge: str

    def words(self) -> str:
        return f"Encounter {self.encounter}: {EDGES[self.edge]}"


class Award(Reason, frozen=True, tag="sea_zones.award"):
    rule = "SZ-33"
    encounter: str
    grade: Grade
    opponents: tuple[Player, ...]

    def words(self) -> str:
        return f"Encounter {self.encounter}: {grade_name(self.grade)} against {listed(self.opponents)}"


class ControlPointPrice(Reason, frozen=True, tag="sea_zones.control_point_price"):
    rule = "SZ-34"
    zone: str

    def words(self) -> str:
        return f"A Control Point in {self.zone}"
