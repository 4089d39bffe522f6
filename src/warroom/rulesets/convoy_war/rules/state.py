"""The present position of a Convoy War."""

from typing import Annotated, Literal

from msgspec import Struct

from warroom.engine.fields import about, one_of
from warroom.engine.results import Result
from warroom.engine.text import listed, signed
from warroom.kit.fleet_battles import Fielded
from warroom.kit.ledger import Account
from warroom.kit.models import Design, Size, Vessel
from warroom.kit.pairings import GameWithPairings
from warroom.kit.rosters import HullFleet
from warroom.rulesets.convoy_war.rules.settings import HouseRules

Grade = Literal["decisive", "marginal", "draw", "defeat"]


class NewModel(Design, frozen=True, kw_only=True):
    submersible: Annotated[bool, about("Submersible", aliases=("sub",))] = False


class Model(Vessel, frozen=True, gc=False):
    submersible: bool = False


class Raid(Struct, frozen=True, forbid_unknown_fields=True):
    models: Annotated[tuple[Annotated[str, one_of("raiders", "Raider")], ...], about("Squadron")]
    target: Annotated[str, one_of("targets", "Target")]


class Orders(Struct, frozen=True):
    """Every model that is not named here is on Battle."""

    convoys: tuple[tuple[str, ...], ...] = ()
    raids: tuple[Raid, ...] = ()
    port: tuple[str, ...] = ()

    def duties(self) -> dict[str, str]:
        """Gives each named model's action: "convoy", "port" or "raid"."""
        duties = dict.fromkeys(self.port, "port")
        duties.update((model, "convoy") for convoy in self.convoys for model in convoy)
        duties.update((model, "raid") for raid in self.raids for model in raid.models)
        return duties

    def targets(self) -> dict[str, str]:
        return {model: raid.target for raid in self.raids for model in raid.models}


class Purse(Struct, frozen=True):
    """What decides this turn's Resource Points."""

    saved: int = 0
    raided_last_turn: int = 0
    raided_this_turn: int = 0
    result: Grade | None = None
    prize_hull: int = 0
    # None until the player has made this turn's repairs.
    spent: int | None = None


class Fleet(HullFleet[Model], frozen=True):
    """All of it is public (CW-2), so views share it. Secrets stay in `ConvoyWar`."""

    # The points of the dearest starting model of each size.
    dearest: dict[str, int]
    # The last orders revealed.
    orders: Orders = Orders()
    purse: Purse = Purse()
    results: dict[Grade, int] = {}
    met: dict[str, int] = {}
    # Reinforcements that have been rolled but not chosen.
    owed: dict[Size, int] = {}

    @property
    def repairable(self) -> list[Model]:
        return [model for model in self.damaged if model.id in self.orders.port]

    @property
    def on_battle(self) -> list[Model]:
        elsewhere = self.orders.duties()
        return [model for model in self.models if model.hull_left and model.id not in elsewhere]

    @property
    def can_fight(self) -> bool:
        return bool(self.on_battle)

    @property
    def is_wiped_out(self) -> bool:
        return not self.afloat and not self.owed


class BattleResult(Result, frozen=True, kw_only=True, tag="convoy.result"):
    rule = "CW-12"
    # Each side's, in the order of `sides`.
    grades: tuple[Grade, Grade]
    victory_points: int = 0

    def words(self) -> str:
        if not self.winners:
            return "a draw"
        grade = "decisive" if "decisive" in self.grades else "marginal"
        each = " each" if len(self.winners) > 1 else ""
        return f"{grade} victory for {listed(self.winners)}, {signed(self.victory_points)} VP{each}"


class ConvoyWar(GameWithPairings[Fleet, Fielded, BattleResult], kw_only=True):
    # Stored format 1 had only the purses, from which the ledger works the accounts out.
    UNVERIFIED = ("accounts",)
    pairing_rule = "CW-10"

    settings: HouseRules
    accounts: dict[str, Account] = {}
    sealed_orders: dict[str, Orders] = {}
    # The players who have reinforcements to choose, and the choices that the gamesmaster has yet to allow.
    choosing: list[str] = []
    awaiting_consent: dict[str, tuple[NewModel, ...]] = {}
    sealed_votes: dict[str, bool] = {}
