"""Rolling home sectors (HX-4), and who first controls each gate (HX-28)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.tasks import Task
from warroom.engine.text import listed, quoted
from warroom.kit.rolls import in_dice_order
from warroom.rulesets.hex_conquest.rules.land import ROLLED
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Position
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def vacant_sites(position: Position) -> list[str]:
    taken = {*position.world.homes.values(), *position.world.stacks}
    return [sector for sector in position.ground.home_sites if sector not in taken]


def free_sites(position: Position, player: str) -> list[str]:
    """A home needs a unit, so it must hold the player's smallest."""
    smallest = min(unit.points for unit in position.world.reserves[player])
    vacant = vacant_sites(position)
    return [sector for sector in vacant if position.ground.capacity[sector] >= smallest] or vacant


def _roll(context: Context[HexConquest], player: str, purpose: str) -> str:
    sites = free_sites(context.game, player)
    return sites[context.dice.roll(f"{purpose} {player}", len(sites)) - 1]


def settle_at(context: Context[HexConquest], player: str, sector: str) -> None:
    context.game.world.homes[player] = sector
    context.game.world.bumped.pop(player, None)
    context.log(f"The home of {context.players[player]} is {context.game.ground.name(sector)}.", "HX-4")


def roll_all(context: Context[HexConquest]) -> None:
    game, rolled = context.game, dict[str, list[str]]()
    for player in game.fleets:
        rolled.setdefault(_roll(context, player, "home"), []).append(player)
    for sector, players in rolled.items():
        winner = players[0]
        if len(players) > 1:
            (winner, *losers), working = in_dice_order(context, players, f"home at {sector}", "HX-4")
            context.log(f"{context.names(players)} rolled the same home, and roll off.", "HX-4", working)
            game.world.bumped.update(dict.fromkeys(losers, sector))
        settle_at(context, winner, sector)
    names = {context.players[player].name.casefold(): player for player in game.fleets}
    for gate in game.world.land.gates:
        if gate.controller == ROLLED:
            controller = list(game.fleets)[context.dice.roll(f"gate at {gate.sector}", len(game.fleets)) - 1]
        elif not (controller := names.get(gate.controller.casefold(), "")):
            if gate.controller:
                context.log(f"The gate at {gate.sector} is for {quoted(gate.controller)}, who is not playing.", "HX-28")
            continue
        game.world.first_controllers[gate.sector] = controller
        context.log(f"{context.players[controller]} controls the gate at {gate.sector}, and may deploy there.", "HX-28")


def roll_again(context: Context[HexConquest], player: str) -> None:
    settle_at(context, player, _roll(context, player, "second home"))


def _next_door(position: Position, player: str) -> list[str]:
    free = set(free_sites(position, player))
    return [each for each in position.ground.neighbours[position.world.bumped[player]] if each in free]


class PickHome(Action, frozen=True, tag="pick_home"):
    label = "Pick your home"
    sector: Annotated[str, one_of("sites", "Which sector")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        sites = _next_door(view.game, view.me or "")
        labels = {each: view.game.ground.name(each) for each in sites}
        return {"sites": Choices(labels, lambda _: f"Pick a free sector next door: {listed(sites, 'or')}.", "HX-4")}

    def apply(self, context: Context[HexConquest]) -> None:
        settle_at(context, context.player_id, self.sector)


def advance(context: Context[HexConquest]) -> None:
    while (player := next(iter(context.game.world.bumped), None)) and not _next_door(context.game, player):
        roll_again(context, player)


def tasks(game: HexConquest) -> Iterator[Task]:
    """One at a time, since two may want the same sector."""
    for player in list(game.world.bumped)[:1]:
        yield Task(
            id=f"home-{player}",
            title="A home next door",
            owners=(player,),
            offers=(PickHome,),
            default=PickHome(sector := _next_door(game, player)[0]),
            if_silent=f"It is {sector}.",
            clock=f"home-{player}",
        )
