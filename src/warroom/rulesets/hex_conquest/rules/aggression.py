"""Initiative, and the aggression phase: claiming sectors and attacking them (HX-6 to HX-10)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.kit.done import Done
from warroom.kit.rolls import in_dice_order
from warroom.rulesets.hex_conquest.rules import calls_for_help
from warroom.rulesets.hex_conquest.rules.forces import (
    having_moved,
    holder,
    in_words,
    put,
    room_in,
    take,
    unit_choices,
    units_at,
    units_by_sector,
    would_leave_home,
)
from warroom.rulesets.hex_conquest.rules.movement import Way, check_sector, checked_way, overland, reach
from warroom.rulesets.hex_conquest.rules.precedence import can_move, earlier_players, holding_up, must_queue, touched_by
from warroom.rulesets.hex_conquest.rules.queued_moves import Cancel, points_bound_for, still_stands
from warroom.rulesets.hex_conquest.rules.state import (
    MOST_UNITS,
    RESERVE,
    Battle,
    HexConquest,
    Order,
    Position,
    SectorId,
    UnitId,
    in_order,
    points_of,
)
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

_HOW = {"march": "", "gate": " through the gate", "rail": " by rail", "transport": " by transport"}


class Going(Action, frozen=True):
    """Units of one sector, by number, and where they go."""

    units: Annotated[tuple[UnitId, ...], about("Units", min_length=1, max_length=MOST_UNITS)]
    to: Annotated[SectorId, about("Where to")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        # A second order for a unit is its fallback, as it would be for a player whose first was refused in their turn.
        waiting = view.game.queued.get(view.me or "", ()) if view.phase != "aggression" else ()
        ordered = {unit for order in waiting for unit in order.units}
        posts, turn = units_by_sector(view.game.world, view.me or "").values(), view.turn
        free = [unit for units in posts for unit in units if unit.moved_in != turn and unit.id not in ordered]
        return {"units": unit_choices(free, "is not yours to move, or has had its move for this turn", "HX-8")}

    def order(self, position: Position, player: str, number: int = 0) -> Order:
        posts, going = units_by_sector(position.world, player).items(), set(self.units)
        origins = {sector for sector, units in posts for unit in units if unit.id in going}
        if len(origins) > 1:
            raise Refusal("One move takes units from one sector. Give the others a move of their own.", "HX-8")
        return Order(origins.pop(), self.to, tuple(dict.fromkeys(self.units)), number)


class Move(Going, frozen=True, tag="move"):
    """Claims or attacks a sector. It is queued if a player ahead in the initiative could still affect it."""

    label = "Move"

    def check(self, view: HexConquestView, subject: str) -> None:
        game, me = view.game, view.me or ""
        order = self.order(game, me)
        if order.origin == RESERVE:
            raise Refusal("Units that are off the map enter in the reinforcement phase.", "HX-5")
        check_sector(game, order.to)
        can_reach = order.to != order.origin and order.to in reach(game, me, order.origin)
        if not can_reach or _is_too_heavy(game, me, order) or not must_queue(game, me, order, game.queued.get(me, ())):
            judge(game, me, order)
        elif order.origin in game.world.battles:
            raise _pinned(game, order.origin)
        elif len(game.queued.get(me, ())) >= MOST_UNITS:
            raise Refusal(f"At most {MOST_UNITS} moves can be queued.")

    def apply(self, context: Context[HexConquest]) -> None:
        game, player = context.game, context.player_id
        number = game.orders_given[player] = game.orders_given.get(player, 0) + 1
        order = self.order(game, player, number)
        if not must_queue(game, player, order, game.queued.get(player, ())):
            _carry_out(context, player, order)
            return
        game.queued.setdefault(player, []).append(order)
        ahead = context.names(earlier_players(game, player, touched_by(game, order))) or "an earlier move"
        units = [unit for unit in units_at(game.world, player, order.origin) if unit.id in order.units]
        text = f"{context.player}: {in_words(units)} to {game.ground.name(order.to)}, queued behind {ahead}."
        context.log(f"{text} {_outlook(game, player, order)}", "HX-7", to=(player,))


def _is_too_heavy(position: Position, player: str, order: Order) -> bool:
    """For its sector or its transport, whatever earlier players do."""
    points = points_of(unit for unit in units_at(position.world, player, order.origin) if unit.id in order.units)
    must_fly = order.to not in overland(position, order.origin)
    return points > position.ground.capacity[order.to] or (must_fly and points > position.settings.transport_points)


def _outlook(game: HexConquest, player: str, order: Order) -> str:
    try:
        judge(game, player, order)
    except Refusal as refusal:
        return f"As things stand it will fail. {refusal.sentence}"
    if (excess := points_bound_for(game, player, game.queued[player], order.to) - room_for(game, player, order.to)) > 0:
        return f"As things stand it will fail, since your other moves leave it {excess:,} points short of room."
    return "It attacks whoever is there by then."


def _pinned(position: Position, sector: str) -> Refusal:
    return Refusal(f"There is a battle at {position.ground.name(sector)}, so nothing enters or leaves it.", "HX-10")


def judge(position: Position, player: str, order: Order) -> Way:
    """Refuses a move that cannot be made as things stand."""
    world, name = position.world, position.ground.name(order.to)
    units = [unit for unit in units_at(world, player, order.origin) if unit.id in order.units]
    if order.origin in world.battles:
        raise _pinned(position, order.origin)
    if len(units) < len(order.units):
        raise Refusal("Some of those units have moved, or been called to a battle.", "HX-8")
    way = checked_way(position, player, order.origin, order.to, units)
    if order.to in world.battles and world.battles[order.to].attacker != player:
        raise _pinned(position, order.to)
    if holder(world, order.to) == player and world.stacks[order.to].claimed_in != position.turn:
        raise Refusal(f"{name} is yours already, so that move waits for the reinforcement phase.", "HX-8")
    if (points := points_of(units)) > (room := room_for(position, player, order.to)):
        raise Refusal(f"{name} has room for {room:,} points of yours, and those units are {points:,}.", "HX-8")
    if would_leave_home(world, player, order.units):
        raise Refusal("Your home needs a unit, so leave at least one there.", "HX-9")
    return way


def room_for(position: Position, player: str, sector: str) -> int:
    """Each side of a battle has the whole capacity to itself (HX-10)."""
    if holder(position.world, sector) in ("", player):
        return room_in(position, sector)
    battle = position.world.battles.get(sector)
    return position.ground.capacity[sector] - (points_of(battle.attackers) if battle else 0)


def _carry_out(context: Context[HexConquest], player: str, order: Order) -> None:
    game, world = context.game, context.game.world
    way, enemy = judge(game, player, order), holder(world, order.to)
    if way == "transport":
        world.has_flown.append(player)
    units = having_moved(take(world, player, order.origin, order.units), game.turn)
    what = f"{game.ground.name(order.to)} with {in_words(units)} from {order.origin}{_HOW[way]}"
    if enemy in ("", player):
        put(world, player, order.to, units, game.turn)
        context.log(f"{context.players[player]} {'joins' if enemy else 'claims'} {what}.", "HX-8")
        return
    rank = (world.initiative.index(player), order.number)
    battle = world.battles.setdefault(order.to, Battle(f"{game.turn}-{order.to}", order.to, player, enemy, rank))
    verb = "adds to the attack on" if battle.attackers else "attacks"
    battle.attackers, battle.came_from = in_order((*battle.attackers, *units)), (*battle.came_from, order.origin)
    context.log(f"{context.players[player]} {verb} {context.players[enemy]} at {what}.", "HX-10")


class Reopen(Action, frozen=True, tag="reopen"):
    """Takes back "I am done", while earlier players are still moving."""

    label = "Give more moves"

    def apply(self, context: Context[HexConquest]) -> None:
        context.game.world.done.remove(context.player_id)
        context.log(f"{context.player} is not done after all.", "HX-7")


def begin(context: Context[HexConquest]) -> None:
    game, world = context.game, context.game.world
    game.turn, game.phase, game.orders_given = game.turn + 1, "aggression", {}
    on_map = {stack.owner for stack in world.stacks.values()}
    players = [player for player in game.fleets if player in on_map]
    world.initiative, working = in_dice_order(context, players, f"initiative {game.turn}", "HX-6", title="Initiative")
    context.log(f"Turn {game.turn} begins. Initiative: {context.names(world.initiative)}.", "HX-6", working)
    stunned = [player for player in players if world.lost_home_in.get(player) == game.turn - 1]
    for player in stunned:
        context.log(
            f"{context.players[player]} is regrouping after the loss of their home, and makes no move.", "HX-21"
        )
    world.done, world.finished, world.has_flown = list(stunned), list(stunned), []
    world.behind, world.progress = {player: [] for player in world.initiative}, (len(stunned), 0)
    _note_who_is_free(game)


def advance(context: Context[HexConquest]) -> None:
    """A player finishes only when nobody is ahead of them, queue or no queue, so that it does not show who has one."""
    game, world = context.game, context.game.world
    while True:
        for player in world.initiative:
            if player in game.queued:
                _work_off_queue(context, player)
            if player in world.done and player not in (*world.finished, *world.behind, *game.queued):
                world.finished.append(player)
            if player in world.finished:
                calls_for_help.open_those_due(context, player)
        progress = (len(world.finished), sum(battle.call == "over" for battle in world.battles.values()))
        if progress == world.progress:
            return
        world.progress = progress
        _note_who_is_free(game)


def _work_off_queue(context: Context[HexConquest], player: str) -> None:
    game, waiting = context.game, list[Order]()
    for order in game.queued.pop(player):
        could_be_made = holder(game.world, order.origin) == player and can_move(game, order.origin)
        if could_be_made and order.to in reach(game, player, order.origin) and must_queue(game, player, order, waiting):
            waiting.append(order)
        elif still_stands(context, player, order, judge):
            _carry_out(context, player, order)
    if waiting:
        game.queued[player] = waiting


def _note_who_is_free(game: HexConquest) -> None:
    """Nobody is awaited while they could still want to see an earlier player's moves."""
    world = game.world
    undecided = (player for player in world.behind if player not in world.finished)
    world.behind = {player: ahead for player in undecided if (ahead := holding_up(game, player))}


def is_over(game: HexConquest) -> bool:
    world = game.world
    return len(world.finished) == len(world.initiative) and all(each.call == "over" for each in world.battles.values())


def tasks(campaign: Campaign[HexConquest]) -> Iterator[Task]:
    game, world = campaign.game, campaign.game.world
    for player in world.initiative:
        if player not in world.done and player not in world.behind:
            yield Task(
                id=f"aggression-{game.turn}-{player}",
                title="Aggression moves",
                owners=(player,),
                offers=(Move, Done),
                default=Done(),
                if_silent="Moves that were given stand, and other units hold.",
                clock=f"aggression-{game.turn}-{player}",
            )


def free_tasks(game: HexConquest, player: str) -> Iterator[Task]:
    world, owners = game.world, (player,)
    if game.phase == "aggression" and player in world.behind and player not in world.done:
        task_id = f"aggression-{game.turn}-{player}"
        yield Task(id=task_id, title="Aggression moves", owners=owners, offers=(Move, Done), waits=False)
    elif game.phase == "aggression" and player in world.behind:
        task_id = f"reopen-{game.turn}-{player}"
        yield Task(id=task_id, title="Your moves are in", owners=owners, offers=(Reopen,), waits=False)
    if player in game.queued:
        task_id = f"queue-{game.turn}-{player}"
        yield Task(id=task_id, title="Moves that wait", owners=owners, offers=(Cancel,), waits=False, secret=True)
