"""The present position of a Convoy War."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

from warroom.engine.fields import about, one_of
from warroom.engine.serials import Serials
from warroom.engine.state import Game
from warroom.kit.damage import Damage
from warroom.kit.models import Design, Size, Vessel, free_name
from warroom.kit.reports import Filing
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
        """Each named model's action: "convoy", "port" or "raid"."""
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
    spent: int | None = None


class Fleet(Struct, frozen=True):
    """All of it is public (CW-2), so views share it; secrets stay in `ConvoyWar`."""

    models: tuple[Model, ...]
    # The dearest starting model of each size.
    dearest: dict[str, int]
    # The last orders revealed.
    orders: Orders = Orders()
    purse: Purse = Purse()
    results: dict[Grade, int] = {}
    met: dict[str, int] = {}
    owed: dict[Size, int] = {}

    @property
    def afloat(self) -> list[Model]:
        return [model for model in self.models if model.hull_left]

    @property
    def points(self) -> int:
        return sum([model.points for model in self.models if model.hull_left])

    @property
    def on_battle(self) -> list[Model]:
        away = self.orders.duties()
        return [model for model in self.models if model.hull_left and model.id not in away]

    @property
    def repairable(self) -> list[Model]:
        return [model for model in self.models if model.id in self.orders.port and 0 < model.hull_left < model.hull]


class Battle(Struct, frozen=True):
    id: str
    sides: tuple[str, str]
    status: Literal["open", "reported", "settled", "void", "dropped"] = "open"
    result: str = ""

    def opponent(self, player: str) -> str:
        return self.sides[self.sides[0] == player]


class ConvoyWar(Game, kw_only=True):
    settings: HouseRules
    fleets: dict[str, Fleet] = {}
    # Fleets entered after the start, until the gamesmaster answers.
    applicants: dict[str, Fleet] = {}
    sealed_orders: dict[str, Orders] = {}
    battles: dict[str, Battle] = {}
    filings: dict[str, Filing[tuple[Damage, ...]]] = {}
    sitting_out: list[str] = []
    choosing: list[str] = []
    awaiting_consent: dict[str, tuple[NewModel, ...]] = {}
    sealed_votes: dict[str, bool] = {}
    # How often each player has asked for the gamesmaster's consent, so that each request is a task of its own.
    requests: dict[str, int] = {}

    @property
    def clock(self) -> str:
        return f"{self.phase}-{self.turn}"


def enlisted(player: str, models: tuple[Model, ...], new: Iterable[NewModel], serials: Serials) -> tuple[Model, ...]:
    roster = list(models)
    for design in new:
        particulars: dict[str, Any] = asdict(design) | {"name": free_name(design.name, roster)}
        last = max((int(model.id.partition("m")[2]) for model in roster), default=0)
        roster.append(
            Model(
                id=f"{player}m{serials.take(f'model of {player}', last, design.name)}",
                hull_left=design.hull,
                **particulars,
            )
        )
    return tuple(roster)
