"""Sealed bids to move, add or remove a piece of terrain (SZ-13)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.rulesets.sea_zones.rules.asking import step_task, take_sealed_answer
from warroom.rulesets.sea_zones.rules.events.ledger import TerrainBid
from warroom.rulesets.sea_zones.rules.events.preparation import TerrainBidSealed, TerrainChanged
from warroom.rulesets.sea_zones.rules.ledger import has_xp, spend_on_encounter
from warroom.rulesets.sea_zones.rules.names import TERRAIN_BIDS
from warroom.rulesets.sea_zones.rules.state import Encounter, Location, PublicGame, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_id


def _possible_changes(game: PublicGame, encounter: Encounter, player: str) -> dict[str, int]:
    """Gives the price of each change that the terrain allows and that the player can afford."""
    rules = game.settings
    if encounter.location.features:
        prices = {"move": rules.move_piece_xp, "add": rules.add_piece_xp, "remove": rules.remove_piece_xp}
    else:
        prices = {"add": rules.add_piece_xp}
    return {change: price for change, price in prices.items() if has_xp(game, player, price)}


class BidOnTerrain(Action, frozen=True, tag="bid_on_terrain"):
    label = "Seal a terrain bid"
    is_sealed = True
    change: Annotated[str, one_of("changes", "Change")] = "none"

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {"none": "Leave it as it is"}
        for change, price in _possible_changes(view.game, view.game.encounters[subject], my_id(view)).items():
            labels[change] = f"{TERRAIN_BIDS[change]}: {price} XP"
        why_not = f"With {view.game.my_xp} XP and this terrain, you can choose {listed(labels, 'or')}."
        return {"changes": Choices(labels, lambda _: why_not, "SZ-13")}

    def apply(self, context: Context[SeaZones]) -> None:
        receipt = TerrainBidSealed(context.player, self.change)
        take_sealed_answer(context, context.game.sealed_terrain, self.change, "terrain bid", receipt)


def bidders(game: SeaZones, encounter: Encounter) -> list[str]:
    return [player for player in encounter.parties if _possible_changes(game, encounter, player)]


def bid_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.asked:
        yield step_task(encounter, player, "Bid on the terrain", default=BidOnTerrain(), if_silent="No bid is made.")


def reveal_bids(context: Context[SeaZones], encounter: Encounter) -> None:
    for player in encounter.asked:
        change = context.game.sealed_terrain.pop(player)
        # An earlier bid may have removed the last piece, and then this one is not paid.
        price = _possible_changes(context.game, encounter, player).get(change)
        if price is None:
            continue
        spend_on_encounter(context, encounter, player, TerrainBid(encounter.id, change), price)
        encounter.parties[player].terrain_bid = change
        if change == "add":
            encounter.location.pieces += 1
        elif change == "remove":
            _remove_feature(encounter.location)
        context.emit(TerrainChanged(context.players[player], change, price))


def _remove_feature(location: Location) -> None:
    if location.pieces:
        location.pieces -= 1
    elif location.reefs:
        location.reefs -= 1
    else:
        location.icebergs -= 1
