"""The reinforcement phase: friendly moves, regrouping and advancements, and who is out of the war (HX-17, HX-24)."""

from collections.abc import Iterator

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.kit.lobby import FEWEST_PLAYERS, forget
from warroom.kit.open_phases import Done, OpenPhase
from warroom.rulesets.hex_conquest.rules import advancements, regrouping, retreats
from warroom.rulesets.hex_conquest.rules.advancements import Advance, Deny, Grant
from warroom.rulesets.hex_conquest.rules.events.moves import ShiftsDropped
from warroom.rulesets.hex_conquest.rules.events.turns import (
    PlayerKnockedOut,
    ReservesLost,
    ReservesRallied,
    RivalsDestroyed,
)
from warroom.rulesets.hex_conquest.rules.forces import (
    having_moved,
    holder,
    home_owner,
    is_friendly,
    is_open_to,
    latecomers,
    players_on_the_map,
    put,
    room_in,
    take,
)
from warroom.rulesets.hex_conquest.rules.orders import Cancel, queue_tasks
from warroom.rulesets.hex_conquest.rules.regrouping import Merge, MoveHome
from warroom.rulesets.hex_conquest.rules.reinforcement_moves import Shift, make_those_that_fit
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Troops, largest_first


class ReinforcementPhase(OpenPhase[HexConquest]):
    name = "reinforcement"
    step = "Reinforce"
    kind = "reinforcement"
    actions = (Shift, Cancel, Done, Merge, MoveHome, Advance, Grant, Deny)
    reasons_over = {"reinforcement": "you have said that you are done"}

    def begin(self, context: Context[HexConquest]) -> None:
        world = context.game.world
        rally_reserves(context)
        world.held = {sector: stack.owner for sector, stack in world.stacks.items()}
        world.moved_home = []
        world.done = landless(context.game)
        for player in world.done:
            knock_out(context, player)

    def taking_part(self, game: HexConquest) -> list[str]:
        holders = list(dict.fromkeys(game.world.held.values()))
        if not game.sides:
            return holders
        # A player may have units only in their allies' sectors.
        return holders + sorted(players_on_the_map(game.world).difference(holders))

    def title(self, game: HexConquest) -> str:
        return "Reinforcement moves"

    def offers(self, game: HexConquest, player: str) -> tuple[type[Action], ...]:
        return (Shift, Done)

    def if_silent(self, game: HexConquest, player: str) -> str:
        return "Units stay where they are."

    def tasks(self, campaign: Campaign[HexConquest]) -> Iterator[Task]:
        yield from super().tasks(campaign)
        yield from advancements.tasks(campaign.game)

    def free_tasks(self, campaign: Campaign[HexConquest], player: str) -> Iterator[Task]:
        game = campaign.game
        yield from queue_tasks(game, player)
        if player not in game.world.done:
            yield from regrouping.free_tasks(game, player)
            yield from advancements.free_tasks(game, player)

    def advance(self, context: Context[HexConquest]) -> None:
        game = context.game
        retreats.advance(context)
        for player in list(game.queued):
            make_those_that_fit(context, player)
        for player in game.world.done:
            if game.queued.pop(player, None):
                context.emit(ShiftsDropped(context.players[player]), to=(player,))
        teams_left = game.sides.teams_among(set(game.world.held.values()))
        if len(teams_left) < FEWEST_PLAYERS and not _awaits_a_rival(game):
            context.finish(RivalsDestroyed(len(teams_left), has_sides=bool(game.sides)))

    def is_over(self, game: HexConquest) -> bool:
        return not (self.asked(game) or game.world.advancements or game.world.crowded)

    def end(self, context: Context[HexConquest]) -> None:
        context.game.world.held = {}
        context.game.world.veterans = {}

    def withdraw(self, context: Context[HexConquest], player: str) -> None:
        world = context.game.world
        forget(player, context.game.queued, world.veterans)
        # An ally who stood in one of the leaver's sectors holds it now.
        held = {sector: holder(world, sector) if owner == player else owner for sector, owner in world.held.items()}
        world.held = {sector: owner for sector, owner in held.items() if owner not in ("", player)}
        world.advancements = {key: claim for key, claim in world.advancements.items() if claim.player != player}


def _awaits_a_rival(game: HexConquest) -> bool:
    """Whether a latecomer who has yet to take the field is a foe of all who are left."""
    left = game.world.held.values()
    return any(all(game.sides.are_foes(late, player) for player in left) for late in latecomers(game))


def rally_reserves(context: Context[HexConquest]) -> None:
    """Brings on the reserves of those who have lost their home, so that one battle knocks nobody out (HX-29)."""
    game = context.game
    if game.settings.battles_each == "any":
        return
    for player, reserves in list(game.world.reserves.items()):
        if reserves and not is_friendly(game, player, game.world.homes[player]):
            _rally(context, player)


def _rally(context: Context[HexConquest], player: str) -> None:
    game = context.game
    world = game.world
    home = world.homes[player]
    sites = [site for site in game.ground.home_sites if is_open_to(game, player, site) and not home_owner(world, site)]
    sites.sort(key=lambda site: game.ground.grid.distance(home, site))
    rallied = []
    reached = set()
    for unit in largest_first(world.reserves[player]):
        if site := next((site for site in sites if room_in(game, site) >= unit.points), ""):
            put(world, player, site, having_moved(take(world, player, RESERVE, [unit.id]), game.turn), game.turn)
            rallied.append(unit)
            reached.add(site)
    if rallied:
        context.emit(ReservesRallied(context.players[player], Troops.of(rallied), tuple(sorted(reached))))


def landless(game: HexConquest) -> list[str]:
    on_the_map = players_on_the_map(game.world)
    return [player for player in game.fleets if player not in on_the_map]


def knock_out(context: Context[HexConquest], player: str) -> None:
    """Takes away any units off the map from a player who has none on it (HX-5)."""
    world = context.game.world
    if lost := world.reserves.pop(player, ()):
        context.emit(ReservesLost(context.players[player], Troops.of(lost)))
    # A player who did not roll for initiative was out already, or has yet to take the field.
    if player in world.initiative:
        context.emit(PlayerKnockedOut(context.players[player]))
