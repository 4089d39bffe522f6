"""Sealed orders (CW-2 to CW-6)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.kit.models import Size, by_id, points_of, size_band
from warroom.kit.sealed import seal, sealed_tasks
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Fleet, Model, Orders, Raid
from warroom.rulesets.convoy_war.rules.view import Sight, my_fleet, name_of_model

ROSTER = "roster"


class Roster(Struct, frozen=True):
    """A fleet as it sailed in one turn."""

    models: tuple[Model, ...]
    orders: Orders


def squadron_size(size: Size, rules: HouseRules) -> int:
    return {"small": rules.convoy_smalls, "medium": rules.raid_mediums, "large": rules.raid_larges}[size_band(size)]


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
    def choices(cls, view: Sight, subject: str) -> dict[str, Choices]:
        rules, afloat = view.game.settings, my_fleet(view).afloat
        return {
            "afloat": Choices(
                {model.id: model.name for model in afloat},
                lambda model: f"Only your surviving models take orders, and {name_of_model(view, model)} is not one.",
                "CW-4",
            ),
            "escorts": Choices(
                {model.id: model.name for model in afloat if model.size == "small"},
                lambda model: f"{_convoy_rule(rules)} of your own, and {name_of_model(view, model)} is not one.",
                "CW-5",
            ),
            "raiders": Choices(
                {model.id: model.name for model in afloat if model.size != "small"},
                lambda model: f"{_raid_rule(rules)}, of your own; {name_of_model(view, model)} cannot raid.",
                "CW-6",
            ),
            "targets": Choices(
                {player: view.players[player].name for player in view.game.fleets if player != view.me},
                lambda _: "A raid must name another player in this campaign as its target.",
                "CW-6",
            ),
        }

    def check(self, view: Sight, subject: str) -> None:
        rules, models = view.game.settings, by_id(my_fleet(view).models)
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
            if len(bands) != 1 or any(number != squadron_size(band, rules) for band, number in bands.items()):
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


def _seal(context: Context[ConvoyWar], orders: Orders) -> None:
    receipt = f"{context.player}: {summary(context.game.fleets[context.player_id], orders, context.players)}."
    seal(context, context.game.sealed_orders, orders, what="orders", receipt=receipt, rule="CW-4")


def carried_over(fleets: Mapping[str, Fleet], player: str) -> Orders:
    """Last turn's orders, less broken squadrons and raids on those who have gone (CW-4)."""
    last, afloat = fleets[player].orders, {model.id for model in fleets[player].afloat}
    return Orders(
        convoys=tuple(convoy for convoy in last.convoys if afloat.issuperset(convoy)),
        raids=tuple(raid for raid in last.raids if afloat.issuperset(raid.models) and raid.target in fleets),
        port=tuple(model for model in last.port if model in afloat),
    )


def summary(fleet: Fleet, orders: Orders, players: Mapping[str, Player]) -> str:
    fighting = replace(fleet, orders=orders).on_battle
    parts = [f"{count(len(fighting), 'model')} on Battle ({points_of(fighting):,} points)"]
    if orders.convoys:
        parts.append(count(len(orders.convoys), "convoy"))
    for target, raids in Counter(raid.target for raid in orders.raids).items():
        parts.append(f"{count(raids, 'raid')} on {players[target]}")
    if orders.port:
        idle = len(orders.port) - len(replace(fleet, orders=orders).repairable)
        parts.append(f"{len(orders.port)} in Port" + (f" ({idle} with nothing to repair)" if idle else ""))
    return ", ".join(parts)


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    game = campaign.game
    for player, fleet in game.fleets.items():
        yield from sealed_tasks(
            f"orders-{game.turn}",
            f"Orders for turn {game.turn}",
            (player,),
            game.sealed_orders,
            offers=(GiveOrders, KeepOrders),
            default=KeepOrders(),
            if_silent="Every model goes on Battle." if fleet.orders == Orders() else "Last turn's orders stand.",
        )


def reveal(context: Context[ConvoyWar]) -> None:
    game = context.game
    for player, fleet in game.fleets.items():
        orders = game.sealed_orders.pop(player)
        game.fleets[player] = replace(fleet, orders=orders)
        context.record(ROSTER, player, game.turn, Roster(fleet.models, orders))
    context.log(f"All orders for turn {game.turn} are in, and now on the rosters.", "CW-2")
