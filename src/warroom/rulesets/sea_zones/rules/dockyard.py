"""Keeping a fleet afloat between Encounters: refits, prizes, new models, conversions and gifts (SZ-2 to SZ-5)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey, Withheld
from warroom.kit.models import MOST_MODELS, by_id
from warroom.rulesets.sea_zones.rules import service_records
from warroom.rulesets.sea_zones.rules.engagements import engagements, free_players
from warroom.rulesets.sea_zones.rules.events.dockyard import (
    ModelRefitted,
    ModelsBought,
    ModelWrittenOff,
    PrizeKept,
    PrizeSold,
    XPConverted,
    XPGiven,
)
from warroom.rulesets.sea_zones.rules.events.ledger import (
    Conversion,
    GiftFrom,
    GiftTo,
    PrizeBill,
    PrizeMoney,
    Purchase,
    RefitBill,
)
from warroom.rulesets.sea_zones.rules.fleets import build, launch, price_of
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, RP, XP, has_rp, has_xp, rp_of, xp_of
from warroom.rulesets.sea_zones.rules.state import Fleet, Model, NewModel, PublicGame, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet, my_id

_FLEET_IS_FULL = f"A fleet has at most {MOST_MODELS} models; write off some wrecks first."
_NO_SUCH_PRIZE = "You hold no such prize."


def _too_dear(game: PublicGame, player: str, price: str) -> str:
    """Completes a clause such as "That costs 50 RP" with what the player has, and how to get more."""
    sentence = f"{price}, and you have {rp_of(game, player):,}."
    if has_xp(game, player, 1):
        sentence += f" 1 XP buys {game.settings.rp_per_xp:,} RP, and you have {xp_of(game, player)}."
    return sentence


class Buy(Action, frozen=True, tag="buy"):
    label = "Buy models"
    models: Annotated[tuple[NewModel, ...], about("New models", rule="SZ-2", max_length=MOST_MODELS)] = ()

    def check(self, view: SeaZonesView, subject: str) -> None:
        if not self.models:
            raise Refusal("Enter at least one model to buy.", "SZ-2")
        if len(my_fleet(view).models) + len(self.models) > MOST_MODELS:
            raise Refusal(_FLEET_IS_FULL, "SZ-2")
        cost = price_of(self.models, view.game.settings)
        if not has_rp(view.game, my_id(view), cost):
            raise Refusal(_too_dear(view.game, my_id(view), f"That costs {cost:,} RP"), "SZ-2")

    def apply(self, context: Context[SeaZones]) -> None:
        rules = context.game.settings
        fleet = context.game.fleets[context.player_id]
        names = []
        for design in self.models:
            cost = price_of([design], rules)
            model = launch(context, context.player_id, fleet, build(design), service_records.Bought(cost))
            LEDGER.post(context, context.player_id, Purchase(model.name), {RP: -cost})
            names.append(model.name)
        context.emit(ModelsBought(context.player, tuple(names), price_of(self.models, rules)))


class Refit(Action, frozen=True, tag="refit"):
    """Repairs a crippled model, or replaces a lost one."""

    label = "Refit"
    model: Annotated[str, one_of("refits", "Model")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        game = view.game
        unfit = by_id(my_fleet(view).unfit)

        def why_not(model_id: str) -> str:
            model = unfit.get(model_id)
            if model is None:
                return "That is not a model of yours that needs a refit."
            return _too_dear(game, my_id(view), f"{model.name} needs {model.refit_cost(game.settings):,} RP")

        affordable = [model for model in unfit.values() if has_rp(game, my_id(view), model.refit_cost(game.settings))]
        return {"refits": Choices({model.id: model.name for model in affordable}, why_not, "SZ-3")}

    def apply(self, context: Context[SeaZones]) -> None:
        fleet = context.game.fleets[context.player_id]
        model = by_id(fleet.models)[self.model]
        cost = model.refit_cost(context.game.settings)
        was_lost = not model.hull_left
        mended = replace(model, hull_left=model.hull, fate="afloat")
        fleet.update(service_records.record_service(context, mended, service_records.Refitted(was_lost, cost)))
        LEDGER.post(context, context.player_id, RefitBill(model.name, was_lost), {RP: -cost})
        context.emit(ModelRefitted(context.player, model.name, was_lost, cost))


class WriteOff(Action, frozen=True, tag="write_off"):
    """Takes a lost model off the roster, where it will not be replaced."""

    label = "Write off"
    model: Annotated[str, one_of("wrecks", "Model")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {model.id: model.name for model in my_fleet(view).models if not model.hull_left}
        return {"wrecks": Choices(labels, lambda _: "Only a lost model of yours can be written off.", "SZ-3")}

    def apply(self, context: Context[SeaZones]) -> None:
        fleet = context.game.fleets[context.player_id]
        model = by_id(fleet.models)[self.model]
        fleet.models.remove(model)
        context.emit(ModelWrittenOff(context.player, model.name))


def _take_prize(fleet: Fleet, prize_id: str) -> Model:
    prize = by_id(fleet.prizes)[prize_id]
    fleet.prizes.remove(prize)
    return prize


class SellPrize(Action, frozen=True, tag="sell_prize"):
    label = "Sell the prize"
    prize: Annotated[str, one_of("prizes", "Prize")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {prize.id: prize.name for prize in my_fleet(view).prizes}
        return {"prizes": Choices(labels, lambda _: _NO_SUCH_PRIZE, "SZ-4")}

    def apply(self, context: Context[SeaZones]) -> None:
        prize = _take_prize(context.game.fleets[context.player_id], self.prize)
        LEDGER.post(context, context.player_id, PrizeMoney(prize.name), {RP: prize.points})
        context.emit(PrizeSold(context.player, prize.name, prize.points))


class KeepPrize(Action, frozen=True, tag="keep_prize"):
    label = "Keep the prize"
    prize: Annotated[str, one_of("prizes", "Prize")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        prizes = by_id(my_fleet(view).prizes)

        def why_not(prize_id: str) -> str:
            prize = prizes.get(prize_id)
            if prize is None:
                return _NO_SUCH_PRIZE
            return _too_dear(view.game, my_id(view), f"Keeping {prize.name} costs {prize.points:,} RP")

        labels = {prize.id: prize.name for prize in prizes.values() if has_rp(view.game, my_id(view), prize.points)}
        return {"prizes": Choices(labels, why_not, "SZ-4")}

    def apply(self, context: Context[SeaZones]) -> None:
        fleet = context.game.fleets[context.player_id]
        prize = _take_prize(fleet, self.prize)
        launch(context, context.player_id, fleet, prize, service_records.KeptAsPrize(prize.points))
        LEDGER.post(context, context.player_id, PrizeBill(prize.name), {RP: -prize.points})
        context.emit(PrizeKept(context.player, prize.name, prize.points))


class Convert(Action, frozen=True, tag="convert"):
    """Turns XP into Refit Points. There is no way back."""

    label = "Convert XP"
    xp: Annotated[int, about("XP to convert", rule="SZ-2", ge=1)] = 1

    def check(self, view: SeaZonesView, subject: str) -> None:
        if not has_xp(view.game, my_id(view), self.xp):
            raise Refusal(f"You have {view.game.my_xp} XP, so you cannot convert {self.xp:,}.", "SZ-2")

    def apply(self, context: Context[SeaZones]) -> None:
        rp = self.xp * context.game.settings.rp_per_xp
        LEDGER.post(context, context.player_id, Conversion(), {XP: -self.xp, RP: rp})
        context.emit(XPConverted(context.player, self.xp, rp))


class Give(Action, frozen=True, tag="give"):
    label = "Give XP"
    to: Annotated[str, one_of("players", "Who gets it")]
    note: Annotated[str, about("The deal", "Everyone can read this.", rule="SZ-5", min_length=1, max_length=200)]
    xp: Annotated[int, about("XP", rule="SZ-5", ge=1)] = 1

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {player: view.players[player].name for player in free_players(view.game, my_id(view))}
        why_not = "XP can go only to another player who is between Encounters."
        return {"players": Choices(labels, lambda _: why_not, "SZ-5")}

    def check(self, view: SeaZonesView, subject: str) -> None:
        if not has_xp(view.game, my_id(view), self.xp):
            raise Refusal(f"You have {view.game.my_xp} XP, so you cannot give {self.xp:,}.", "SZ-5")

    def apply(self, context: Context[SeaZones]) -> None:
        giver = context.player
        receiver = context.players[self.to]
        LEDGER.post(context, giver.id, GiftTo(receiver, self.note), {XP: -self.xp})
        LEDGER.post(context, receiver.id, GiftFrom(giver, self.note), {XP: self.xp})
        context.emit(XPGiven(giver, receiver, self.xp, self.note))


class Dockyard(Part[SeaZones]):
    actions = (Refit, WriteOff, KeepPrize, SellPrize, Buy, Convert, Give)

    def free_tasks(self, campaign: Campaign[SeaZones], player: str) -> Iterator[Task]:
        game = campaign.game
        if campaign.status == "setup" or player not in game.fleets:
            return
        if player in engagements(game):
            closed = "The dockyard is closed until your Encounter is over."
            withheld = tuple(Withheld(action, closed, "SZ-3") for action in self.actions)
        else:
            withheld = (*_withheld_refits(game, player), *_withheld_prizes(game, player), *_withheld_xp(game, player))
        barred = [each.action for each in withheld]
        yield Task(
            key=TaskKey("dockyard", player=player),
            title="Dockyard",
            owners=(player,),
            offers=tuple(action for action in self.actions if action not in barred),
            waits=False,
            withheld=withheld,
        )


def _withheld_refits(game: SeaZones, player: str) -> Iterator[Withheld]:
    unfit = game.fleets[player].unfit
    cheapest = min((model.refit_cost(game.settings) for model in unfit), default=0)
    if not unfit:
        yield Withheld(Refit, "None of your models needs a refit.", "SZ-3")
    elif not has_rp(game, player, cheapest):
        yield Withheld(Refit, _too_dear(game, player, f"Your cheapest refit costs {cheapest:,} RP"), "SZ-3")
    if all(model.hull_left for model in unfit):
        yield Withheld(WriteOff, "You have no lost model to write off.", "SZ-3")


def _withheld_prizes(game: SeaZones, player: str) -> Iterator[Withheld]:
    fleet = game.fleets[player]
    cheapest = min((prize.points for prize in fleet.prizes), default=0)
    if not fleet.prizes:
        yield Withheld(KeepPrize, "You hold no prize.", "SZ-4")
        yield Withheld(SellPrize, "You hold no prize.", "SZ-4")
    elif len(fleet.models) >= MOST_MODELS:
        yield Withheld(KeepPrize, _FLEET_IS_FULL, "SZ-4")
    elif not has_rp(game, player, cheapest):
        yield Withheld(KeepPrize, _too_dear(game, player, f"Keeping a prize costs {cheapest:,} RP"), "SZ-4")


def _withheld_xp(game: SeaZones, player: str) -> Iterator[Withheld]:
    if not has_xp(game, player, 1):
        yield Withheld(Convert, "You have no XP.", "SZ-2")
        yield Withheld(Give, "You have no XP.", "SZ-2")
    elif not free_players(game, player):
        yield Withheld(Give, "Everyone else is in an Encounter, and XP is given only between them.", "SZ-5")
