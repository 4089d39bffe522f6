"""Rolling home sectors (HX-4), and who first controls each gate (HX-28)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import listed
from warroom.kit.phases import Phase
from warroom.kit.rolls import in_dice_order, pick_at_random
from warroom.rulesets.hex_conquest.rules.events.setup import (
    GateAssigned,
    GateLeftUnassigned,
    HomeSettled,
    SameHomeRolled,
)
from warroom.rulesets.hex_conquest.rules.forces import take_the_field
from warroom.rulesets.hex_conquest.rules.land import ROLLED, Gate
from warroom.rulesets.hex_conquest.rules.map_setup import roll_objectives
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Position
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class PickHome(Action, frozen=True, tag="pick_home"):
    label = "Pick your home"
    sector: Annotated[str, one_of("sites", "Which sector")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        sites = _sites_next_door(view.game, view.me or "")
        labels = {site: view.game.ground.name(site) for site in sites}
        return {"sites": Choices(labels, lambda _: f"Pick a free sector next door: {listed(sites, 'or')}.", "HX-4")}

    def apply(self, context: Context[HexConquest]) -> None:
        _settle_at(context, context.player_id, self.sector)


class HomesPhase(Phase[HexConquest]):
    """Rolls all that the start leaves to the dice. Those who lose a roll-off then pick a home, one at a time."""

    name = "homes"
    actions = (PickHome,)
    reasons_over = {"home": "your home has been settled"}

    def begin(self, context: Context[HexConquest]) -> None:
        game = context.game
        if not game.world.land.objectives:
            roll_objectives(context)
        for player in game.fleets:
            take_the_field(context, player)
        _roll_every_home(context)
        for gate in game.world.land.gates:
            _assign_gate(context, gate)

    def advance(self, context: Context[HexConquest]) -> None:
        for player in list(context.game.world.bumped):
            if _sites_next_door(context.game, player):
                return
            roll_vacant_home(context, player)

    def tasks(self, campaign: Campaign[HexConquest]) -> Iterator[Task]:
        player = next(iter(campaign.game.world.bumped), None)
        if player is None:
            return
        key = TaskKey("home", player=player)
        first_site = _sites_next_door(campaign.game, player)[0]
        yield Task(
            key=key,
            title="A home next door",
            owners=(player,),
            offers=(PickHome,),
            default=PickHome(first_site),
            if_silent=f"It is {first_site}.",
            clock=key.id,
        )

    def is_over(self, game: HexConquest) -> bool:
        return not game.world.bumped

    def withdraw(self, context: Context[HexConquest], player: str) -> None:
        context.game.world.bumped.pop(player, None)


def vacant_sites(position: Position) -> list[str]:
    """Lists the sectors that could be another home."""
    taken = {*position.world.homes.values(), *position.world.stacks}
    return [sector for sector in position.ground.home_sites if sector not in taken]


def roll_vacant_home(context: Context[HexConquest], player: str) -> None:
    """Gives a home to a latecomer, or to the loser of a roll-off who has no free sector next door."""
    _settle_at(context, player, pick_at_random(context, _sites_for(context.game, player), f"second home {player}"))


def _sites_for(position: Position, player: str) -> list[str]:
    """Lists the vacant sites that can hold the player's smallest unit, since a home needs one; or else all of them."""
    smallest = min(unit.points for unit in position.world.reserves[player])
    vacant = vacant_sites(position)
    return [sector for sector in vacant if position.ground.capacity[sector] >= smallest] or vacant


def _sites_next_door(position: Position, player: str) -> list[str]:
    sites = set(_sites_for(position, player))
    return [sector for sector in position.ground.neighbours[position.world.bumped[player]] if sector in sites]


def _settle_at(context: Context[HexConquest], player: str, sector: str) -> None:
    context.game.world.homes[player] = sector
    context.game.world.bumped.pop(player, None)
    context.emit(HomeSettled(context.players[player], context.game.ground.name(sector)))


def _roll_every_home(context: Context[HexConquest]) -> None:
    game = context.game
    rivals_by_sector: dict[str, list[str]] = {}
    for player in game.fleets:
        sector = pick_at_random(context, _sites_for(game, player), f"home {player}")
        rivals_by_sector.setdefault(sector, []).append(player)
    for sector, rivals in rivals_by_sector.items():
        winner = rivals[0]
        if len(rivals) > 1:
            order, working = in_dice_order(context, rivals, f"home at {sector}", "HX-4")
            context.emit(SameHomeRolled(context.people(rivals)), working)
            winner, *losers = order
            game.world.bumped.update(dict.fromkeys(losers, sector))
        _settle_at(context, winner, sector)


def _assign_gate(context: Context[HexConquest], gate: Gate) -> None:
    game = context.game
    by_name = {context.players[player].name.casefold(): player for player in game.fleets}
    if gate.controller == ROLLED:
        controller = pick_at_random(context, list(game.fleets), f"gate at {gate.sector}")
    else:
        controller = by_name.get(gate.controller.casefold(), "")
    if controller:
        game.world.first_controllers[gate.sector] = controller
        context.emit(GateAssigned(context.players[controller], gate.sector))
    elif gate.controller:
        context.emit(GateLeftUnassigned(gate.controller, gate.sector))
