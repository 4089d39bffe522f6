"""Bidding on the limit, and picking forces (SZ-8, SZ-10, SZ-11, SZ-36)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import count, listed, signed
from warroom.engine.working import Term, Working
from warroom.kit.models import by_id, points_of
from warroom.rulesets.sea_zones.rules.challenges import fieldable
from warroom.rulesets.sea_zones.rules.control_points import if_outfaced
from warroom.rulesets.sea_zones.rules.encounters import call_off, of, refund_of, seal_answer, task, tasks_for
from warroom.rulesets.sea_zones.rules.ledger import spend_on
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Encounter, Force, Model, SealedBid, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet


class Bid(Action, frozen=True, tag="bid"):
    """Seals a bid to move the force limit. It is paid whatever the outcome."""

    label = "Seal your bid"
    is_sealed = True
    direction: Annotated[Literal["up", "down"], about("Direction")] = "up"
    xp: Annotated[int, about("XP behind it", rule="SZ-10", ge=0)] = 0

    def check(self, view: SeaZonesView, subject: str) -> None:
        most, xp = view.game.settings.most_bid, my_fleet(view).xp_to_spend
        if self.xp > min(most, xp):
            raise Refusal(f"A bid is at most {most} XP, and you have {xp}; you bid {self.xp:,}.", "SZ-10")

    def apply(self, context: Context[SeaZones]) -> None:
        bid = SealedBid(self.direction == "up", self.xp)
        seal_answer(
            context,
            context.game.sealed_bids,
            bid,
            "a bid",
            f"a bid of {self.xp} XP to move the limit {self.direction}",
            "SZ-10",
        )


def open_bids(context: Context[SeaZones], encounter: Encounter) -> None:
    encounter.ask("bid", list(encounter.sides) if encounter.all_will_bid else [])


def bid_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    return tasks_for(encounter.asked, encounter, "Bid on the limit", Bid(), "The bid is up, with no XP.")


def reveal_bids(context: Context[SeaZones], encounter: Encounter) -> None:
    if bids := {player: context.game.sealed_bids.pop(player) for player in encounter.asked}:
        points, ups = context.game.settings.bid_points, [bid.is_up for bid in bids.values()]
        balance = sum(bid.xp if bid.is_up else -bid.xp for bid in bids.values())
        if all(ups) or not any(ups):
            change, why = (2 * points if ups[0] else -2 * points), "All bid the same way"
        else:
            change, why = (
                points * ((balance > 0) - (balance < 0)),
                "The larger XP decides" if balance else "Equal XP cancels",
            )
        terms = [Term(f"{encounter.size.capitalize()} force", f"{encounter.limit:,}", "SZ-7")]
        for player, bid in bids.items():
            spend_on(context, encounter, player, bid.xp, "bid on the limit", "SZ-10")
            terms.append(
                Term(f"{context.players[player]} bid {'up' if bid.is_up else 'down'}", f"{bid.xp} XP", "SZ-10")
            )
        encounter.limit += change
        working = Working("The limit", encounter.limit, (*terms, Term(why, signed(change), "SZ-10")))
        context.log(f"{context.names(bids)} bid, and their limit is {encounter.limit:,} points.", "SZ-10", working)
    encounter.ask("force", list(encounter.sides))


class PickForce(Action, frozen=True, tag="pick_force"):
    """Seals a force. By default the dearest model has the commodore, and frigates of one class are one squadron."""

    label = "Seal your force"
    is_sealed = True
    models: Annotated[tuple[Annotated[str, one_of("fit", "Model")], ...], about("Force")] = ()
    commodore: Annotated[str | None, one_of("fit", "Commodore's ship")] = None
    squadrons: Annotated[
        tuple[tuple[Annotated[str, one_of("fit", "Frigate")], ...], ...], about("Frigate squadrons")
    ] = ()

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        encounter, fleet = view.game.encounters[subject], my_fleet(view)
        size, models = view.game.settings.size(encounter.size), by_id(fleet.models)

        def why_not(model_id: str) -> str:
            if (model := models.get(model_id)) is None:
                return "A force is made of your own models."
            if not model.is_fit:
                return f"{model.name} cannot be fielded until it is {'refitted' if model.hull_left else 'replaced'}."
            if model.points > encounter.limit:
                return f"{model.name} alone is over the limit of {encounter.limit:,} points."
            return f"{size.name} forces have no large or massive models, and {model.name} is {model.size}."

        labels = {model.id: model.name for model in fieldable(fleet, size, encounter.limit)}
        return {"fit": Choices(labels, why_not, "SZ-11")}

    def check(self, view: SeaZonesView, subject: str) -> None:
        models = by_id(my_fleet(view).models)
        check_force([models[model] for model in self.models], 0, view.game.encounters[subject].limit)
        if self.commodore and self.commodore not in self.models:
            raise Refusal(f"Your commodore is on {models[self.commodore].name}, which is not in the force.", "SZ-17")
        grouped = [model for squadron in self.squadrons for model in squadron]
        if len(set(grouped)) < len(grouped) or any(
            m not in self.models or models[m].kind != "frigate" for m in grouped
        ):
            raise Refusal("A squadron is made of frigates in your force, and each is in only one.", "SZ-18")

    def apply(self, context: Context[SeaZones]) -> None:
        models = [model for model in context.game.fleets[context.player_id].models if model.id in self.models]
        force = formed(models, self.commodore or "", self.squadrons)
        receipt = f"a force of {count(len(models), 'model')}, {force.points:,} points"
        seal_answer(context, context.game.sealed_forces, force, "a force", receipt, "SZ-11")


def check_force(models: list[Model], other_points: int, limit: int) -> None:
    total = points_of(models) + other_points
    if not total:
        raise Refusal("A force has at least one model.", "SZ-11")
    if len(by_id(models)) < len(models):
        raise Refusal("A model is in the force only once.", "SZ-11")
    if total > limit:
        raise Refusal(f"The limit is {limit:,} points; your force is {total:,}, {total - limit:,} over.", "SZ-11")


def formed(models: list[Model], commodore: str, squadrons: Iterable[tuple[str, ...]]) -> Force:
    present = by_id(models)
    named = [kept for squadron in squadrons if (kept := tuple(model for model in squadron if model in present))]
    by_class: dict[str, list[str]] = {}
    for model in models:
        if model.kind == "frigate" and not any(model.id in squadron for squadron in named):
            by_class.setdefault(model.model_class.casefold(), []).append(model.id)
    if commodore not in present:
        commodore = max(models, key=lambda model: (model.kind not in ("transport", "base"), model.points)).id
    return Force(tuple(models), commodore, (*named, *map(tuple, by_class.values())))


class NoForce(Action, frozen=True, tag="no_force"):
    label = "Call it off"
    warning = "Field no force?"

    def apply(self, context: Context[SeaZones]) -> None:
        call_off(context, of(context), f"{context.player} fielded no force", shirker=context.player_id)


def force_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    leader = encounter.challenger
    for player in encounter.asked:
        outcome = "The Encounter is void."
        if_silent = outcome
        if encounter.is_play_off and player != leader:
            cost = if_outfaced(campaign.game, leader, player, campaign.players)
            outcome = f"The Encounter is void, and {cost}."
            if_silent = outcome
            if leader in encounter.awaited:
                if_silent = f"The Encounter is void. Unless {campaign.players[leader]} is passed over too, {cost}."
        warnings = (Caution(NoForce, f"{NoForce.warning} {outcome} {refund_of(encounter)}".strip()),)
        yield task(encounter, player, "Pick a force", (PickForce, NoForce), NoForce(), if_silent, warnings=warnings)


def is_smaller(encounter: Encounter, player: str, rules: HouseRules) -> bool:
    own = encounter.sides[player].force.points
    smallest = min(encounter.sides[other].force.points for other in encounter.others(player))
    return encounter.limit * rules.smaller_least_percent <= own * 100 <= smallest * rules.smaller_percent


def reveal_forces(context: Context[SeaZones], encounter: Encounter) -> None:
    for player, side in encounter.sides.items():
        side.force = context.game.sealed_forces.pop(player)
    sizes = []
    for player, side in encounter.sides.items():
        side.is_smaller = is_smaller(encounter, player, context.game.settings)
        sizes.append(f"{context.players[player]} {side.force.points:,}" + " (a smaller force)" * side.is_smaller)
    context.log(f"Forces revealed: {listed(sizes)}.", "SZ-11")
    encounter.ask("terrain", [encounter.challenger])


ACTIONS: tuple[type[Action], ...] = (Bid, PickForce, NoForce)
