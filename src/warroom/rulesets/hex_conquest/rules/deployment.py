"""Sealed deployment plans, a legal one to start from, and laying them on the map (HX-5)."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.kit.rolls import in_dice_order
from warroom.kit.sealed import seal, sealed_tasks
from warroom.rulesets.hex_conquest.rules.forces import holder, in_words, put, room_in, sectors_of, take, unit_choices
from warroom.rulesets.hex_conquest.rules.movement import check_sector
from warroom.rulesets.hex_conquest.rules.state import MOST_UNITS, RESERVE, HexConquest, Lot, Position, Unit, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def most_sectors(position: Position) -> int:
    return -(-position.settings.pool_points // position.settings.lot_points)


def footholds(position: Position, player: str) -> list[str]:
    """Where a chain may begin."""
    world = position.world
    return [world.homes[player], *(gate for gate, first in world.first_controllers.items() if first == player)]


def why_not(position: Position, player: str, sector: str, chain: Sequence[str]) -> str:
    """`chain` is what the player holds, or will by then."""
    world, ground = position.world, position.ground
    if sector in ground.objectives:
        return "is an objective"
    claimants = (
        holder(world, sector),
        world.first_controllers.get(sector),
        *(p for p, at in world.homes.items() if at == sector),
    )
    if any(claimant and claimant != player for claimant in claimants):
        return "is another player's"
    is_joined = (
        sector in chain
        or sector in footholds(position, player)
        or any(each in chain for each in ground.neighbours[sector])
    )
    return "" if is_joined else "is not joined to your home by your other sectors"


def _frontier(position: Position, player: str, chain: Sequence[str]) -> list[str]:
    near = {*footholds(position, player), *(each for sector in chain for each in position.ground.neighbours[sector])}
    return sorted(each for each in near if each not in chain and not why_not(position, player, each, chain))


def _largest_first(position: Position, player: str) -> list[Unit]:
    """Except that the first is one that the home can hold."""
    units = sorted(position.world.reserves[player], key=lambda unit: -unit.points)
    first = [unit for unit in units if unit.points <= position.ground.capacity[position.world.homes[player]]][:1]
    return first + [unit for unit in units if unit not in first]


def propose(position: Position, player: str, *, huddled: bool = False) -> tuple[Lot, ...]:
    """Fills sectors with the largest units first. New ones lead to the objectives or, if `huddled`, stay near home."""
    ground, home = position.ground, position.world.homes[player]
    chain = list(sectors_of(position.world, player))
    room, lots = {sector: room_in(position, sector) for sector in chain}, dict[str, list[str]]()
    goals = sorted(ground.objectives, key=lambda each: ground.grid.distance(home, each))[:2]

    def remoteness(sector: str) -> tuple[int, ...]:
        from_home = ground.grid.distance(home, sector)
        if huddled or sector in footholds(position, player):
            return (sector != home, 0 if not huddled else from_home)
        # A thick column is easier to adjust than a line, since moving one lot cuts off no others.
        touching = sum(each in chain for each in ground.neighbours[sector])
        to_goal = ground.grid.distance(sector, goals[len(chain) % len(goals)]) if goals else 0
        return (1, from_home + 2 * to_goal - 3 * touching)

    for unit in _largest_first(position, player):
        sector = next((each for each in chain if room[each] >= unit.points), None)
        if sector is None:
            sites = [each for each in _frontier(position, player, chain) if ground.capacity[each] >= unit.points]
            if not sites or (not chain and home not in sites):
                continue
            chain.append(sector := min(sites, key=remoteness))
            room[sector] = ground.capacity[sector]
        room[sector] -= unit.points
        lots.setdefault(sector, []).append(unit.id)
    return tuple(Lot(sector, tuple(sorted(lots[sector], key=int))) for sector in chain if sector in lots)


class Deploy(Action, frozen=True, tag="deploy"):
    """Lots are laid in this order, the first at home. Units that are left out go as near home as they can."""

    label = "Plan your deployment"
    is_sealed = True
    lots: Annotated[tuple[Lot, ...], about("Lots", rule="HX-5", max_length=MOST_UNITS)]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        return {"units": unit_choices(view.game.world.reserves[view.me or ""], "is not waiting to deploy", "HX-5")}

    def check(self, view: HexConquestView, subject: str) -> None:
        game, me = view.game, view.me or ""
        waiting, chain = {unit.id: unit for unit in game.world.reserves[me]}, list(sectors_of(game.world, me))
        room, home = {sector: room_in(game, sector) for sector in chain}, game.world.homes[me]
        if not chain and self.lots and self.lots[0].sector != home:
            raise Refusal(f"Deployment starts at home, so your first lot goes in {home}.", "HX-5")
        forced = []
        for lot in self.lots:
            check_sector(game, lot.sector)
            if why := why_not(game, me, lot.sector, chain):
                raise Refusal(f"{game.ground.name(lot.sector)} {why}.", "HX-5")
            if len(set(lot.units)) < len(lot.units) or not waiting.keys() >= set(lot.units):
                raise Refusal(f"A unit in {lot.sector} is in your plan twice.", "HX-5")
            units = [waiting.pop(id) for id in lot.units]
            if lot.sector not in chain:
                chain.append(lot.sector)
            room[lot.sector] = room.get(lot.sector, game.ground.capacity[lot.sector]) - points_of(units)
            if room[lot.sector] < 0:
                raise Refusal(f"{lot.sector} would be {count(-room[lot.sector], 'point')} over its capacity.", "HX-1")
            forced += [(lot.sector, unit) for unit in units if chain.index(lot.sector) >= most_sectors(game)]
        for sector, unit in forced:
            if fits := next((each for each in chain[: chain.index(sector)] if room[each] >= unit.points), None):
                limit = f"You deploy in at most {count(most_sectors(game), 'sector')} unless capacities force more"
                raise Refusal(f"{limit}, and {unit} in {sector} would fit in {fits}.", "HX-5")

    def apply(self, context: Context[HexConquest]) -> None:
        _seal(context, self.lots)


class Huddle(Action, frozen=True, tag="huddle"):
    label = "Deploy around home"
    is_sealed = True

    def apply(self, context: Context[HexConquest]) -> None:
        _seal(context, ())


def _seal(context: Context[HexConquest], lots: tuple[Lot, ...]) -> None:
    left_out = len(context.game.world.reserves[context.player_id]) - sum(len(lot.units) for lot in lots)
    parts = [f"{count(len(lots), 'lot')}, from {lots[0].sector}"] if lots else []
    parts += [f"{count(left_out, 'unit')} as near home as there is room"] if left_out else []
    receipt = f"{context.player} will deploy {', and '.join(parts)}."
    seal(context, context.game.sealed_plans, lots, what="their deployment", receipt=receipt, rule="HX-5")


def lay_plans(context: Context[HexConquest]) -> None:
    """What is blocked the first time goes back to its player, who seals a plan for it."""
    game, world = context.game, context.game.world
    plans, game.sealed_plans = game.sealed_plans, {}
    order, working = in_dice_order(
        context, game.deploying, f"deployment {game.deployment_round}", "HX-5", title="Deployment"
    )
    context.log(f"The plans are laid a sector at a time, in this order: {context.names(order)}.", "HX-5", working)
    blocked: dict[str, list[Lot]] = {}
    for player in order:
        # So that a home has its unit even if there is no plan.
        plans[player] = plans[player] or (() if holder(world, world.homes[player]) else _around_home(game, player)[:1])
    for lots in zip_longest(*(plans[player] for player in order)):
        for player, lot in zip(order, lots, strict=True):
            if lot and why_not(game, player, lot.sector, list(sectors_of(world, player))):
                blocked.setdefault(player, []).append(lot)
            elif lot:
                _lay(game, player, lot)
    game.deploying = []
    for player in order:
        lots_back = blocked.get(player, [])
        if lots_back and game.deployment_round == 1:
            game.deploying.append(player)
            sectors = listed(lot.sector for lot in lots_back)
            context.log(f"{context.players[player]} was blocked at {sectors}, and places those units again.", "HX-5")
            continue
        for lot in lots_back:
            _lay_near_home(game, player, lot)
        deploy_around_home(context, player)
    game.deployment_round += 1


def _around_home(game: HexConquest, player: str) -> tuple[Lot, ...]:
    return propose(game, player, huddled=True)


def _lay(game: HexConquest, player: str, lot: Lot) -> None:
    put(game.world, player, lot.sector, take(game.world, player, RESERVE, lot.units), 0)


def _lay_near_home(game: HexConquest, player: str, lot: Lot) -> None:
    world, ground, chain = game.world, game.ground, list(sectors_of(game.world, player))
    points = points_of(unit for unit in world.reserves[player] if unit.id in lot.units)
    sites = [each for each in _frontier(game, player, chain) if ground.capacity[each] >= points]
    if sites and len(chain) < most_sectors(game):
        _lay(game, player, Lot(min(sites, key=lambda each: ground.grid.distance(world.homes[player], each)), lot.units))


def deploy_around_home(context: Context[HexConquest], player: str) -> None:
    game = context.game
    for lot in _around_home(game, player):
        _lay(game, player, lot)
    left = game.world.reserves[player]
    waiting = f" There is no room for {in_words(left)}, which wait off the map." if left else ""
    context.log(
        f"{context.players[player]} has deployed in {count(len(sectors_of(game.world, player)), 'sector')}.{waiting}",
        "HX-5",
    )


def tasks(game: HexConquest) -> Iterator[Task]:
    return sealed_tasks(
        f"deploy-{game.deployment_round}",
        "Deployment",
        game.deploying,
        game.sealed_plans,
        offers=(Deploy, Huddle),
        default=Huddle(),
        if_silent="Units go to the legal sectors nearest home.",
    )
