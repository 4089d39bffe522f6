"""Building a fleet and keeping it afloat, between Encounters (SZ-1 to SZ-5)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from msgspec.structs import asdict, replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import Field, about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task, Withheld
from warroom.engine.text import count, listed
from warroom.kit.models import MOST_MODELS, by_id, free_name
from warroom.kit.muster import enter, keep_starts_equal
from warroom.rulesets.sea_zones.rules.ledger import post, with_service
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Encounter, Fleet, Model, NewModel, SeaZones, engagements
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet

_FULL = f"A fleet has at most {MOST_MODELS} models; write off some wrecks first."


def price(designs: Iterable[NewModel], rules: HouseRules) -> int:
    return sum(design.points * (rules.foreign_times if design.foreign else 1) for design in designs)


def zone_choices(rules: HouseRules) -> Choices:
    hints = {zone: "Central" for zone in rules.zones if rules.is_central(zone)}
    why_not = f"The Sea Zones are {listed(rules.zones)}."
    return Choices({zone: zone for zone in rules.zones}, lambda _: why_not, "SZ-1", hints)


def _too_dear(what: str, cost: int, fleet: Fleet, rules: HouseRules) -> str:
    advice = f" 1 XP buys {rules.rp_per_xp:,} RP, and you have {fleet.xp}." if fleet.xp_to_spend else ""
    return f"{what} {cost:,} RP, and you have {fleet.rp:,}.{advice}"


def _launch(context: Context[SeaZones], fleet: Fleet, model: Model, story: str) -> None:
    number = context.serials.take(f"model of {context.player_id}", fleet.models_made, model.name)
    fleet.models_made = max(fleet.models_made, number)
    model_id, name = f"{context.player_id}m{number}", free_name(model.name, fleet.models)
    fresh = replace(model, id=model_id, name=name, hull_left=model.hull, fate="afloat", services=0)
    fleet.models.append(with_service(context, fresh, story))


def kind_by_name(model: NewModel | Model) -> str:
    """Gives the kind that a model is taken for if its owner does not say."""
    words = f"{model.model_class} {model.name}".lower()
    return next((kind for kind in ("frigate", "airship") if kind in words), "other")


def _built(design: NewModel) -> Model:
    kind = design.kind or kind_by_name(design)
    particulars: dict[str, Any] = asdict(design) | {"kind": kind}
    return Model(id="", hull_left=design.hull, **particulars)


class EnterFleet(Action, frozen=True, tag="enter_fleet"):
    """Registers in a Sea Zone with a whole fleet, in place of any entered before."""

    label = "Enter your fleet"
    zone: Annotated[str, one_of("zones", "Your Sea Zone", "Your challenges are fought here, unless you pick another.")]
    models: Annotated[tuple[NewModel, ...], about("A fleet", rule="SZ-1", max_length=MOST_MODELS)] = ()

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {"zones": zone_choices(view.game.settings)}

    def check(self, view: SeaZonesView, subject: str) -> None:
        cost, limit = price(self.models, view.game.settings), view.game.settings.starting_points
        if not self.models:
            raise Refusal("A fleet needs at least one model.", "SZ-1")
        if cost > limit:
            raise Refusal(
                f"A starting fleet costs at most {limit:,}; yours costs {cost:,}, {cost - limit:,} over.", "SZ-1"
            )

    def apply(self, context: Context[SeaZones]) -> None:
        rules, fleet = context.game.settings, Fleet(zone=self.zone)
        post(
            context,
            context.player_id,
            "Starting means",
            "SZ-1",
            xp=rules.starting_xp,
            rp=rules.starting_points,
            fleet=fleet,
        )
        post(context, context.player_id, "Starting fleet", "SZ-2", rp=-price(self.models, rules), fleet=fleet)
        for design in self.models:
            _launch(context, fleet, _built(design), "One of the starting fleet.")
        enter(context, fleet, f"{count(len(fleet.models), 'model')}, {fleet.points:,} points, in {self.zone}", "SZ-1")


class Buy(Action, frozen=True, tag="buy"):
    label = "Buy models"
    models: Annotated[tuple[NewModel, ...], about("New models", rule="SZ-2", max_length=MOST_MODELS)] = ()

    def check(self, view: SeaZonesView, subject: str) -> None:
        fleet, rules = my_fleet(view), view.game.settings
        if not self.models:
            raise Refusal("Enter at least one model to buy.", "SZ-2")
        if len(fleet.models) + len(self.models) > MOST_MODELS:
            raise Refusal(_FULL, "SZ-2")
        if (cost := price(self.models, rules)) > fleet.rp:
            raise Refusal(_too_dear("That costs", cost, fleet, rules), "SZ-2")

    def apply(self, context: Context[SeaZones]) -> None:
        fleet, rules = context.game.fleets[context.player_id], context.game.settings
        for design in self.models:
            cost = price([design], rules)
            _launch(context, fleet, _built(design), f"Bought for {cost:,} RP.")
            post(context, context.player_id, f"Bought {fleet.models[-1].name}", "SZ-2", rp=-cost)
        names = listed(model.name for model in fleet.models[-len(self.models) :])
        context.log(f"{context.player} bought {names} for {price(self.models, rules):,} RP.", "SZ-2")


class Refit(Action, frozen=True, tag="refit"):
    """Repairs a crippled model, or replaces a lost one."""

    label = "Refit"
    model: Annotated[str, one_of("refits", "Model")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        fleet, rules = my_fleet(view), view.game.settings
        unfit = by_id(model for model in fleet.models if not model.is_fit)

        def why_not(model: str) -> str:
            if model not in unfit:
                return "That is not a model of yours that needs a refit."
            return _too_dear(f"{unfit[model].name} needs", unfit[model].refit_cost(rules), fleet, rules)

        labels = {model.id: model.name for model in unfit.values() if model.refit_cost(rules) <= fleet.rp}
        return {"refits": Choices(labels, why_not, "SZ-3")}

    def apply(self, context: Context[SeaZones]) -> None:
        fleet = context.game.fleets[context.player_id]
        model = by_id(fleet.models)[self.model]
        cost, verb = model.refit_cost(context.game.settings), "refitted" if model.hull_left else "replaced"
        whole = with_service(
            context, replace(model, hull_left=model.hull, fate="afloat"), f"{verb.title()} for {cost:,} RP."
        )
        fleet.models[fleet.models.index(model)] = whole
        post(context, context.player_id, f"{verb.title()} {model.name}", "SZ-3", rp=-cost)
        context.log(f"{context.player} {verb} {model.name} for {cost:,} RP.", "SZ-3")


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
        context.log(f"{context.player} wrote off {model.name}.", "SZ-3")


class SellPrize(Action, frozen=True, tag="sell_prize"):
    label = "Sell the prize"
    prize: Annotated[str, one_of("prizes", "Prize")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {prize.id: prize.name for prize in my_fleet(view).prizes}
        return {"prizes": Choices(labels, lambda _: "You hold no such prize.", "SZ-4")}

    def _hand_in(self, context: Context[SeaZones], verb: str, sign: int) -> Model:
        fleet = context.game.fleets[context.player_id]
        prize = by_id(fleet.prizes)[self.prize]
        fleet.prizes.remove(prize)
        post(context, context.player_id, f"{verb.title()} the prize {prize.name}", "SZ-4", rp=sign * prize.points)
        context.log(f"{context.player} {verb} the prize {prize.name} for {prize.points:,} RP.", "SZ-4")
        return prize

    def apply(self, context: Context[SeaZones]) -> None:
        self._hand_in(context, "sold", 1)


class KeepPrize(SellPrize, frozen=True, tag="keep_prize"):
    label = "Keep the prize"

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        fleet, prizes = my_fleet(view), by_id(my_fleet(view).prizes)

        def why_not(prize: str) -> str:
            if prize not in prizes:
                return "You hold no such prize."
            return _too_dear(f"Keeping {prizes[prize].name} costs", prizes[prize].points, fleet, view.game.settings)

        labels = {prize.id: prize.name for prize in fleet.prizes if prize.points <= fleet.rp}
        return {"prizes": Choices(labels, why_not, "SZ-4")}

    def apply(self, context: Context[SeaZones]) -> None:
        prize = self._hand_in(context, "kept", -1)
        _launch(
            context,
            context.game.fleets[context.player_id],
            prize,
            f"Taken as a prize, and kept for {prize.points:,} RP.",
        )


class Convert(Action, frozen=True, tag="convert"):
    """Turns XP into Refit Points. There is no way back."""

    label = "Convert XP"
    xp: Annotated[int, about("XP to convert", rule="SZ-2", ge=1)] = 1

    def check(self, view: SeaZonesView, subject: str) -> None:
        if self.xp > my_fleet(view).xp:
            raise Refusal(f"You have {my_fleet(view).xp} XP, so you cannot convert {self.xp:,}.", "SZ-2")

    def apply(self, context: Context[SeaZones]) -> None:
        rp = self.xp * context.game.settings.rp_per_xp
        post(context, context.player_id, "Converted XP", "SZ-2", xp=-self.xp, rp=rp)
        context.log(f"{context.player} converted {self.xp} XP into {rp:,} RP.", "SZ-2")


class Give(Action, frozen=True, tag="give"):
    label = "Give XP"
    to: Annotated[str, one_of("players", "Who gets it")]
    note: Annotated[str, about("The deal", "Everyone can read this.", rule="SZ-5", min_length=1, max_length=200)]
    xp: Annotated[int, about("XP", rule="SZ-5", ge=1)] = 1

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        engaged = engagements(view.game)
        free = (player for player in view.game.fleets if player != view.me and player not in engaged)
        why_not = "XP can go only to another player who is between Encounters."
        return {"players": Choices({player: view.players[player].name for player in free}, lambda _: why_not, "SZ-5")}

    def check(self, view: SeaZonesView, subject: str) -> None:
        if self.xp > my_fleet(view).xp:
            raise Refusal(f"You have {my_fleet(view).xp} XP, so you cannot give {self.xp:,}.", "SZ-5")

    def apply(self, context: Context[SeaZones]) -> None:
        post(context, context.player_id, f"To {context.players[self.to]}: “{self.note}”", "SZ-5", xp=-self.xp)
        post(context, self.to, f"From {context.player}: “{self.note}”", "SZ-5", xp=self.xp)
        context.log(f"{context.player} gave {context.players[self.to]} {self.xp} XP: “{self.note}”", "SZ-5")


ACTIONS: tuple[type[Action], ...] = (Refit, WriteOff, KeepPrize, SellPrize, Buy, Convert, Give)
_CLOSED = tuple(Withheld(action, "The dockyard is closed until your Encounter is over.", "SZ-3") for action in ACTIONS)


def task(game: SeaZones, player: str, engaged: dict[str, Encounter]) -> Task:
    free_players = len(game.fleets) - len(engaged)
    withheld = _CLOSED if player in engaged else tuple(_out_of_reach(game.fleets[player], game, free_players))
    barred = [each.action for each in withheld]
    offers = tuple(action for action in ACTIONS if action not in barred)
    return Task(
        id=f"dockyard-{player}", title="Dockyard", owners=(player,), offers=offers, waits=False, withheld=withheld
    )


def _out_of_reach(fleet: Fleet, game: SeaZones, free_players: int) -> Iterator[Withheld]:
    rules, rp, is_full = game.settings, fleet.rp, len(fleet.models) >= MOST_MODELS
    unfit = [model for model in fleet.models if model.hull_left < model.hull]
    if not unfit:
        yield Withheld(Refit, "None of your models needs a refit.", "SZ-3")
    elif (cheapest := min(model.refit_cost(rules) for model in unfit)) > rp:
        yield Withheld(Refit, _too_dear("Your cheapest refit costs", cheapest, fleet, rules), "SZ-3")
    if all(model.hull_left for model in unfit):
        yield Withheld(WriteOff, "You have no lost model to write off.", "SZ-3")
    if not fleet.prizes:
        yield from (Withheld(action, "You hold no prize.", "SZ-4") for action in (KeepPrize, SellPrize))
    elif (cheapest := min(prize.points for prize in fleet.prizes)) > rp or is_full:
        yield Withheld(
            KeepPrize, _FULL if is_full else _too_dear("Keeping a prize costs", cheapest, fleet, rules), "SZ-4"
        )
    if not fleet.xp_to_spend:
        yield from (Withheld(action, "You have no XP.", "SZ-2") for action in (Convert, Give))
    elif free_players < 2:
        yield Withheld(Give, "Everyone else is in an Encounter, and XP is given only between them.", "SZ-5")


def before_new_rules(game: SeaZones, changing: Sequence[Field]) -> None:
    keep_starts_equal(changing, "zones", "central_zones", "starting_points", "starting_xp", entered=game.fleets)
