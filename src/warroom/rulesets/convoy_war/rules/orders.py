"""Sealed orders (CW-2 to CW-6)."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Player
from warroom.engine.text import count, listed
from warroom.kit.models import by_id, points_of, size_band
from warroom.kit.rosters import model_choices
from warroom.kit.sealed_choices import SealedPhase
from warroom.kit.teams import foe_choices
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Fleet, Model, Orders, Raid
from warroom.rulesets.convoy_war.rules.view import ConvoyView, my_fleet

ROSTER = "roster"


class Roster(Struct, frozen=True):
    """A fleet as it sailed in one turn."""

    models: tuple[Model, ...]
    orders: Orders


class OrdersGiven(Event, frozen=True, tag="convoy.orders_given"):
    rule = "CW-4"
    player: Player
    on_battle: int
    points_on_battle: int
    convoys: int
    # The target of each raid.
    raids: tuple[Player, ...]
    in_port: int
    repairable: int

    @property
    def in_brief(self) -> str:
        parts = [f"{count(self.on_battle, 'model')} on Battle ({self.points_on_battle:,} points)"]
        if self.convoys:
            parts.append(count(self.convoys, "convoy"))
        parts += [f"{count(raids, 'raid')} on {target}" for target, raids in Counter(self.raids).items()]
        if self.in_port:
            idle = self.in_port - self.repairable
            parts.append(f"{self.in_port} in Port" + (f" ({idle} with nothing to repair)" if idle else ""))
        return ", ".join(parts)

    def words(self) -> str:
        return f"{self.player}: {self.in_brief}."


class RaidersRecalled(Event, frozen=True, tag="convoy.raiders_recalled"):
    rule = "CW-4"
    raider: Player

    def words(self) -> str:
        return f"The raiders that {self.raider} sent against the leaver go on Battle."


class OrdersRevealed(Event, frozen=True, tag="convoy.orders_revealed"):
    rule = "CW-2"
    turn: int

    def words(self) -> str:
        return f"All orders for turn {self.turn} are in, and now on the rosters."


def _convoy_rule(rules: HouseRules) -> str:
    return f"A convoy is exactly {count(rules.convoy_smalls, 'small model')}"


def _raid_rule(rules: HouseRules) -> str:
    return f"A raiding squadron is {count(rules.raid_mediums, 'medium model')} or {rules.raid_larges} large or massive"


class GiveOrders(Action, frozen=True, tag="give_orders"):
    """Seals this turn's orders. Every model that is not named is on Battle."""

    label = "Seal orders"
    is_sealed = True
    convoys: Annotated[tuple[tuple[Annotated[str, one_of("escorts", "Escort")], ...], ...], about("Convoys")] = ()
    raids: Annotated[tuple[Raid, ...], about("Raids")] = ()
    port: Annotated[tuple[Annotated[str, one_of("afloat", "Model")], ...], about("In port")] = ()

    @classmethod
    def choices(cls, view: ConvoyView, subject: str) -> dict[str, Choices]:
        rules = view.game.settings
        afloat = my_fleet(view).afloat
        smalls = [model for model in afloat if model.size == "small"]
        larger = [model for model in afloat if model.size != "small"]
        return {
            "afloat": model_choices(view, afloat, "Only your surviving models take orders", "CW-4"),
            "escorts": model_choices(view, smalls, f"{_convoy_rule(rules)} of your own", "CW-5"),
            "raiders": model_choices(view, larger, f"{_raid_rule(rules)}, of your own", "CW-6"),
            "targets": foe_choices(view, "A raid must name another player in this campaign as its target.", "CW-6"),
        }

    def check(self, view: ConvoyView, subject: str) -> None:
        rules = view.game.settings
        models = by_id(my_fleet(view).models)
        squadrons = (*self.convoys, *(raid.models for raid in self.raids), self.port)
        for model, times in Counter(model for squadron in squadrons for model in squadron).items():
            if times > 1:
                raise Refusal(f"Each model has one action, but {models[model].name} is named {times} times.", "CW-4")
        for convoy in self.convoys:
            if len(convoy) != rules.convoy_smalls:
                extra = " for the last one" if len(self.convoys) > 1 and convoy is self.convoys[-1] else ""
                raise Refusal(f"{_convoy_rule(rules)}; you picked {len(convoy)}{extra}.", "CW-5")
        for raid in self.raids:
            bands = Counter(size_band(models[model].size) for model in raid.models)
            if len(bands) != 1 or any(number != rules.squadron_size(band) for band, number in bands.items()):
                picked = listed(f"{number} {band}" for band, number in bands.items()) or "none"
                raise Refusal(f"{_raid_rule(rules)}; you picked {picked} against {view.players[raid.target]}.", "CW-6")

    def apply(self, context: Context[ConvoyWar]) -> None:
        _seal(context, Orders(self.convoys, self.raids, self.port))


class KeepOrders(Action, frozen=True, tag="keep_orders"):
    """Seals last turn's orders again."""

    label = "Keep last turn's orders"
    is_sealed = True

    def apply(self, context: Context[ConvoyWar]) -> None:
        _seal(context, carried_over(context.game.fleets, context.player_id))


class OrdersPhase(SealedPhase[ConvoyWar, Orders]):
    name = kind = noun = "orders"
    step = "Orders"
    actions = (GiveOrders, KeepOrders)
    default = KeepOrders()
    reasons_over = {"orders": "this turn's orders have been revealed"}

    def sealed(self, game: ConvoyWar) -> dict[str, Orders]:
        return game.sealed_orders

    def asked(self, game: ConvoyWar) -> Collection[str]:
        # Only where there are allies to fight on does the campaign outlast a fleet.
        return [player for player, fleet in game.fleets.items() if not (game.sides and fleet.is_wiped_out)]

    def if_silent(self, game: ConvoyWar, player: str) -> str:
        return "Every model goes on Battle." if game.fleets[player].orders == Orders() else "Last turn's orders stand."

    def end(self, context: Context[ConvoyWar]) -> None:
        game = context.game
        for player, fleet in game.fleets.items():
            orders = game.sealed_orders.pop(player, Orders())
            game.fleets[player] = replace(fleet, orders=orders)
            context.record(ROSTER, player, game.turn, Roster(fleet.models, orders))
        context.emit(OrdersRevealed(game.turn))

    def withdraw(self, context: Context[ConvoyWar], player: str) -> None:
        super().withdraw(context, player)
        for raider, orders in context.game.sealed_orders.items():
            raids = tuple(raid for raid in orders.raids if raid.target != player)
            if raids != orders.raids:
                context.game.sealed_orders[raider] = replace(orders, raids=raids)
                context.emit(RaidersRecalled(context.players[raider]), to=(raider,))


def _seal(context: Context[ConvoyWar], orders: Orders) -> None:
    fleet = context.game.fleets[context.player_id]
    context.part(OrdersPhase).seal(context, orders, summary(context.player, fleet, orders, context.players))


def carried_over(fleets: Mapping[str, Fleet], player: str) -> Orders:
    """Gives last turn's orders, less broken squadrons and raids on those who have gone (CW-4)."""
    last = fleets[player].orders
    afloat = {model.id for model in fleets[player].afloat}
    return Orders(
        convoys=tuple(convoy for convoy in last.convoys if afloat.issuperset(convoy)),
        raids=tuple(raid for raid in last.raids if afloat.issuperset(raid.models) and raid.target in fleets),
        port=tuple(model for model in last.port if model in afloat),
    )


def summary(player: Player, fleet: Fleet, orders: Orders, players: Mapping[str, Player]) -> OrdersGiven:
    ordered = replace(fleet, orders=orders)
    fighting = ordered.on_battle
    targets = tuple(players[raid.target] for raid in orders.raids)
    in_port, repairable = len(orders.port), len(ordered.repairable)
    return OrdersGiven(player, len(fighting), points_of(fighting), len(orders.convoys), targets, in_port, repairable)
