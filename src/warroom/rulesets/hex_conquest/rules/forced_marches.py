"""Those whom the aggression phase left with no battle may march to one (HX-29).

With one battle each, they are all paired. Otherwise, in a campaign with sides, those who are short of games may march.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import listed
from warroom.kit.phases import Phase
from warroom.rulesets.hex_conquest.rules import calls_for_help
from warroom.rulesets.hex_conquest.rules.aggression import sits_out
from warroom.rulesets.hex_conquest.rules.aggression_moves import attack
from warroom.rulesets.hex_conquest.rules.events.moves import MarchDeclined, MarchOffered, PairedForMarch
from warroom.rulesets.hex_conquest.rules.forces import sectors_of, unit_choices, units_ordered, would_leave_home
from warroom.rulesets.hex_conquest.rules.movement import check_sector
from warroom.rulesets.hex_conquest.rules.obstacles import IllegalMove, Obstacle
from warroom.rulesets.hex_conquest.rules.one_battle import has_battle, is_busy
from warroom.rulesets.hex_conquest.rules.orders import MoveUnits
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Position
from warroom.rulesets.hex_conquest.rules.units import points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

# A player is short of games with fewer than one for so many turns.
_TURNS_FOR_A_GAME = 3


class March(MoveUnits, frozen=True, tag="march"):
    """Attacks the nearest sector of your opponent's, at any distance, with units of one sector."""

    label = "Make a forced march"

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        units = (unit for stack in sectors_of(view.game.world, view.me or "").values() for unit in stack)
        return {"units": unit_choices(units, "is not one of yours on the map", "HX-29")}

    def check(self, view: HexConquestView, subject: str) -> None:
        game = view.game
        player = view.me or ""
        order = self.order(game, player)
        check_sector(game, order.to)
        nearest = targets(game, player, order.origin)
        if order.to not in nearest:
            opponent = view.players[game.world.marches[player]]
            places = listed((game.ground.name(sector) for sector in nearest), "or")
            raise Refusal(f"A forced march from {order.origin} goes to where {opponent} is nearest: {places}.", "HX-29")
        points = points_of(units_ordered(game.world, player, order))
        capacity = game.ground.capacity[order.to]
        if points > capacity:
            raise IllegalMove(Obstacle("no_room", game.ground.name(order.to), points=points, limit=capacity))
        if would_leave_home(game.world, player, order.units):
            raise IllegalMove(Obstacle("home_emptied"))

    def apply(self, context: Context[HexConquest]) -> None:
        game = context.game
        player = context.player_id
        initiative = game.world.initiative
        after_every_attack = (len(initiative), initiative.index(player))
        attack(context, player, self.order(game, player), "forced march", after_every_attack)


class StayPut(Action, frozen=True, tag="stay_put"):
    label = "Stay put"

    def apply(self, context: Context[HexConquest]) -> None:
        del context.game.world.marches[context.player_id]
        context.emit(MarchDeclined(context.player))


class MarchesPhase(Phase[HexConquest]):
    """The pairs go side by side. Within one, the second player is asked if the first stays put."""

    name = "marches"
    step = "Aggression"
    actions = (March, StayPut)
    reasons_over = {"march": "you have a battle, or have stayed put"}

    def is_skipped(self, game: HexConquest) -> bool:
        return game.settings.battles_each == "any" and not game.sides

    def begin(self, context: Context[HexConquest]) -> None:
        game = context.game
        if game.settings.battles_each == "one":
            for first, second in _pairs(game):
                game.world.marches |= {first: second, second: first}
                context.emit(PairedForMarch(context.people([first, second])))
            return
        for player in _short_of_games(context.campaign):
            if foe := _nearest_foe(game, player):
                game.world.marches[player] = foe
                context.emit(MarchOffered(*context.people([player, foe])))

    def advance(self, context: Context[HexConquest]) -> None:
        game = context.game
        world = game.world
        if self.is_skipped(game):
            # The house rule has been switched off since the pairs were made.
            world.marches = {}
        world.marches = {player: foe for player, foe in world.marches.items() if _can_march(game, player, foe)}
        for battle in world.battles_in_order():
            if battle.call == "open":
                # An ally who was to be asked for help may since have been given a battle of their own.
                calls_for_help.ask(game, battle, battle.to_ask)
        for battle in world.battles_in_order():
            calls_for_help.open_those_due(game, battle.attacker)

    def tasks(self, campaign: Campaign[HexConquest]) -> Iterator[Task]:
        game = campaign.game
        asked = set()
        for player, opponent in game.world.marches.items():
            if opponent in asked:
                continue
            asked.add(player)
            key = TaskKey("march", game.turn, player=player)
            yield Task(
                key=key,
                title="A forced march",
                owners=(player,),
                offers=(March, StayPut),
                default=StayPut(),
                if_silent="Units stay where they are.",
                clock=key.id,
            )

    def is_over(self, game: HexConquest) -> bool:
        return not game.world.marches and all(battle.has_final_forces for battle in game.world.battles.values())


def targets(position: Position, player: str, origin: str) -> list[str]:
    """Lists where a forced march from a sector may go: the nearest of the opponent's that can be attacked."""
    sectors = _open_to_attack(position, position.world.marches[player])
    steps = {sector: position.ground.grid.distance(origin, sector) for sector in sectors}
    fewest = min(steps.values(), default=0)
    return sorted(sector for sector in steps if steps[sector] == fewest)


def _open_to_attack(position: Position, player: str) -> list[str]:
    """Lists a player's sectors that have no battle, and in which nobody has had their one battle."""
    world = position.world
    return [
        sector
        for sector in sectors_of(world, player)
        if sector not in world.battles and not any(is_busy(position, each) for each in world.stacks[sector].forces)
    ]


def _can_march(game: HexConquest, player: str, foe: str) -> bool:
    world = game.world
    if has_battle(world, player) or sits_out(game, player) or not _open_to_attack(game, foe):
        return False
    units = (unit for stack in sectors_of(world, player).values() for unit in stack)
    return any(not would_leave_home(world, player, [unit.id]) for unit in units)


def _short_of_games(campaign: Campaign[HexConquest]) -> list[str]:
    due = campaign.game.turn // _TURNS_FOR_A_GAME
    return [player for player in campaign.game.world.initiative if campaign.games_played.get(player, 0) < due]


def _nearest_foe(game: HexConquest, player: str) -> str:
    """Gives the nearest of those on whom a player could march, or "" if there is none."""
    foes = (foe for foe in game.world.initiative if game.sides.are_foes(player, foe) and _can_march(game, player, foe))
    own = sectors_of(game.world, player)
    return min(foes, key=lambda foe: _steps_between(game, own, _open_to_attack(game, foe)), default="")


def _steps_between(game: HexConquest, sectors: Iterable[str], others: Iterable[str]) -> int:
    return min(game.ground.grid.distance(here, there) for here, there in product(sectors, others))


def _pairs(game: HexConquest) -> Iterator[tuple[str, str]]:
    """Gives each player with no battle, in the order of the initiative, the nearest foe who has none either."""
    sectors = {player: _open_to_attack(game, player) for player in game.world.initiative}
    unpaired = [player for player in game.world.initiative if sectors[player]]

    def remoteness(player: str, foe: str) -> tuple[int, int]:
        # The side with the most players left over goes first, so that the last two are not allies.
        left_over = sum(game.sides.are_friends(foe, other) for other in unpaired)
        return -left_over, _steps_between(game, sectors[player], sectors[foe])

    while unpaired:
        player = unpaired.pop(0)
        foes = {foe: remoteness(player, foe) for foe in unpaired if game.sides.are_foes(player, foe)}
        if foes:
            nearest = min(foes, key=foes.__getitem__)
            unpaired.remove(nearest)
            yield player, nearest
