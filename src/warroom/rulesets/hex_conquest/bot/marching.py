"""How a bot moves its units: always nearer to something worth taking."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.kit.bots import first_accepted
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move, check_move, room_for
from warroom.rulesets.hex_conquest.rules.forced_marches import March, targets
from warroom.rulesets.hex_conquest.rules.forces import holder, is_friendly, is_hostile, room_in, sectors_of, units_at
from warroom.rulesets.hex_conquest.rules.movement import reach
from warroom.rulesets.hex_conquest.rules.one_battle import is_busy
from warroom.rulesets.hex_conquest.rules.orders import obstacle_to
from warroom.rulesets.hex_conquest.rules.reinforcement_moves import Shift
from warroom.rulesets.hex_conquest.rules.state import Order, total_points
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Unit, ids_of, largest_first, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, own_queue, queued_units

# With no more stacks than this on the map, a bot hunts its enemies as well as their prizes.
_FEW_STACKS = 12
# How many sectors it considers for each stack.
_MOST_TARGETS = 4
# How often a bot that is not in earnest orders more into a sector than fits, and by how many points.
_OVERFILLING = 0.03
_OVERFILL = 200
# What an objective or a home multiplies the odds of a forced march by.
_LURE = 2


@dataclass
class Marcher:
    random: Random
    style: BotStyle
    _goals: list[str] = field(default_factory=list)
    # By sector, the steps to the nearest goal. It is kept for as long as the goals stay the same.
    _steps: dict[str, int] = field(default_factory=dict)

    def attack(self, view: HexConquestView) -> Action | None:
        """Picks the next aggression move, from the stack that is nearest a goal."""
        self._choose_goals(view)
        world = view.game.world
        for origin in sorted(sectors_of(world, view.me or ""), key=lambda sector: self._remoteness(view, sector)):
            if origin not in world.battles and (move := first_accepted(view, self._attacks_from(view, origin))):
                return move
        return None

    def force_march(self, view: HexConquestView) -> Action | None:
        """Picks the forced march with the best odds, and leans towards a prize."""
        game = view.game
        player = view.me or ""
        merits = {}
        for origin, stack in sectors_of(game.world, player).items():
            free = _less_a_garrison(view, origin, list(stack))
            for to in targets(game, player, origin):
                if units := as_many_as_fit(free, game.ground.capacity[to]):
                    odds = points_of(units) / game.world.stacks[to].points
                    merits[March(ids_of(units), to)] = odds * _LURE if _is_prize(view, to) else odds
        return first_accepted(view, sorted(merits, key=merits.__getitem__, reverse=True))

    def bring_up(self, view: HexConquestView) -> Action | None:
        """Picks the next reinforcement move."""
        self._choose_goals(view)
        may_overfill = not self.style.earnest and not own_queue(view)
        moves = []
        for origin, to in self._supply_routes(view):
            free = _free_units(view, origin)
            room = room_in(view.game, to)
            if may_overfill and self.random.random() < _OVERFILLING:
                room += _OVERFILL
            if units := as_many_as_fit(free, room):
                moves.append(Shift(ids_of(units), to))
        return first_accepted(view, moves)

    def _choose_goals(self, view: HexConquestView) -> None:
        world = view.game.world
        sectors = [*view.game.ground.objectives, *world.homes.values()]
        if not self.style.cautious and len(world.stacks) <= _FEW_STACKS:
            sectors += world.stacks
        goals = [sector for sector in sectors if not is_friendly(view.game, view.me or "", sector)]
        if goals != self._goals:
            self._goals = goals
            self._steps = {}

    def _remoteness(self, view: HexConquestView, sector: str) -> int:
        if sector not in self._steps:
            grid = view.game.ground.grid
            self._steps[sector] = min((grid.distance(sector, goal) for goal in self._goals), default=0)
        return self._steps[sector]

    def _attacks_from(self, view: HexConquestView, origin: str) -> Iterator[Move]:
        game = view.game
        player = view.me or ""
        free = _free_units(view, origin)
        if not free:
            return
        spoken_for = {order.to for order in own_queue(view)}
        options = [to for to in sorted(reach(game, player, origin) - spoken_for) if to in game.ground.capacity]
        options.sort(key=lambda to: self._remoteness(view, to) + self.random.random())
        for to in options[:_MOST_TARGETS]:
            room = room_for(game, player, to)
            if to not in game.ground.neighbours[origin]:
                room = min(room, game.settings.transport_points)
            units = as_many_as_fit(free, room)
            if units and self._remoteness(view, to) < self._remoteness(view, origin) and self._dares(view, units, to):
                # A move into an ally's ground would be accepted for the queue, only to fail there.
                if view.sides and obstacle_to(game, player, Order(origin, to, ids_of(units)), check_move):
                    continue
                yield Move(ids_of(units), to)

    def _dares(self, view: HexConquestView, units: list[Unit], to: str) -> bool:
        world = view.game.world
        player = view.me or ""
        if not is_hostile(view.game, player, to):
            return _may_share(view, to)
        if self.style.cautious and to in world.homes.values():
            return False
        points = points_of(units)
        battle = world.battles.get(to)
        if battle and battle.attacker in view.sides.allies(player):
            if player not in battle.attacking and not can_be_spared(view):
                return False
            points += total_points(battle.attack)
        return points * self.style.boldness >= world.stacks[to].points

    def _supply_routes(self, view: HexConquestView) -> Iterator[tuple[str, str]]:
        """Pairs each of the bot's sectors with its friendly neighbours that are nearer a goal."""
        player = view.me or ""
        home = view.game.world.homes[player]
        if is_friendly(view.game, player, home):
            yield RESERVE, home
        for origin in sectors_of(view.game.world, player):
            for to in view.game.ground.neighbours[origin]:
                is_welcome = is_friendly(view.game, player, to) and _may_share(view, to)
                if is_welcome and self._remoteness(view, to) < self._remoteness(view, origin):
                    yield origin, to


def as_many_as_fit(units: list[Unit], room: int) -> list[Unit]:
    chosen = []
    for unit in units:
        if unit.points <= room:
            chosen.append(unit)
            room -= unit.points
    return chosen


def _free_units(view: HexConquestView, sector: str) -> list[Unit]:
    """Lists the units that can be sent from a sector, largest first. One stays to hold an objective or a home."""
    world = view.game.world
    queued = queued_units(view)
    free = [unit for unit in units_at(world, view.me or "", sector) if unit.moved_in != view.turn]
    free = [unit for unit in free if unit.id not in queued]
    if sector == RESERVE:
        return free
    return _less_a_garrison(view, sector, free)


def _less_a_garrison(view: HexConquestView, sector: str, units: list[Unit]) -> list[Unit]:
    is_its_guard = _is_prize(view, sector) and holder(view.game.world, sector) == view.me
    return largest_first(units)[:-1] if is_its_guard else largest_first(units)


def _is_prize(view: HexConquestView, sector: str) -> bool:
    return sector in view.game.ground.objectives or sector in view.game.world.homes.values()


def _may_share(view: HexConquestView, sector: str) -> bool:
    """With one battle each, it keeps out of its allies' sectors, where a single attack would use up two games."""
    return view.game.settings.battles_each == "any" or holder(view.game.world, sector) in ("", view.me)


def can_be_spared(view: HexConquestView) -> bool:
    """Whether the bot may join an ally's battle. With one battle each, that must leave no foe without a game."""
    if view.game.settings.battles_each == "any":
        return True
    idle = [player for player in view.contenders if not is_busy(view.game, player)]
    friends = sum(view.sides.are_friends(view.me or "", player) for player in idle)
    return friends > len(idle) - friends
