"""A player or gamesmaster who marches on the nearest prize."""

from collections.abc import Callable
from functools import cache
from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.kit import lanchester, muster, readiness, reports
from warroom.kit.bots import first_accepted, inclinations
from warroom.kit.done import Done
from warroom.rulesets.hex_conquest.rules import (
    advancements,
    aggression,
    battles,
    calls_for_help,
    deployment,
    homes,
    reinforcement,
    retreats,
    setup,
)
from warroom.rulesets.hex_conquest.rules.forces import holder, room_in, sectors_of
from warroom.rulesets.hex_conquest.rules.movement import reach
from warroom.rulesets.hex_conquest.rules.queued_moves import Cancel
from warroom.rulesets.hex_conquest.rules.state import DRAW, RESERVE, Loss, NewUnit, Unit, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

# A type, its models, and its share of a usual sector in percent.
_UNITS = (
    ("Infantry", 10, 15),
    ("Infantry", 10, 15),
    ("Assault squad", 8, 20),
    ("Heavy weapons", 5, 20),
    ("Walker", 1, 25),
    ("Tanks", 3, 30),
)
_KEENNESS: dict[type[Action], float] = {
    Cancel: 0.1,
    aggression.Reopen: 0.1,
    battles.Report: 0.9,
    battles.Settle: 0.05,
    calls_for_help.CallHelp: 5,
    readiness.Ready: 0.1,
    readiness.NotPlaying: 0.04,
    reports.Confirm: 9,
    reports.Dispute: 0.5,
    reports.Uphold: 0.1,
    reports.Void: 0.02,
    reinforcement.MoveHome: 0.2,
    deployment.Deploy: 8,
    advancements.Advance: 0.4,
    advancements.Grant: 4,
    muster.Admit: 2,
}


class Bot:
    def __init__(self, random: Random, style: BotStyle) -> None:
        self.random = random
        self.style = style
        self.cautious = style.cautious
        self._prizes: list[str] | None = None
        self._nearest: Callable[[str], int]

    def answer(self, view: HexConquestView, task: Task) -> Action | None:
        if task.kind in ("aggression", "reinforcement"):
            move = self._attack(view) if task.kind == "aggression" else self._bring_up(view)
            return move or (Done() if task.waits or self.random.random() < 0.3 else None)
        if task.kind == "fleet" and not task.waits and view.me in view.game.fleets | view.game.applicants:
            return None
        return next((self._fill(offer, view, task) for offer in inclinations(task, _KEENNESS, self.random, 1)), None)

    def _fill(self, action: type[Action], view: HexConquestView, task: Task) -> Action:
        def pick(choices: str) -> str:
            return self.random.choice(list(action.choices(view, task.subject)[choices].labels))

        game = view.game
        makers: dict[type[Action], Callable[[], Action]] = {
            setup.EnterArmy: lambda: setup.EnterArmy(self._army(view)),
            setup.SetMap: lambda: setup.SetMap(game.world.land),
            homes.PickHome: lambda: homes.PickHome(pick("sites")),
            deployment.Deploy: lambda: deployment.Deploy(deployment.propose(game, view.me or "")),
            Cancel: lambda: Cancel(pick("waiting")),
            calls_for_help.CallHelp: lambda: self._call(view, task),
            battles.Report: lambda: battles.Report(*self._fight(view, task)),
            battles.Settle: lambda: battles.Settle(*self._fight(view, task)),
            reports.Dispute: lambda: reports.Dispute("One of those units got away."),
            retreats.Retreat: lambda: retreats.Retreat(
                pick("refuges"), (pick("units"),) * (self.random.random() < 0.2)
            ),
            retreats.Spill: lambda: task.default or action(),
            reinforcement.Merge: lambda: reinforcement.Merge(pick("pairs")),
            reinforcement.MoveHome: lambda: reinforcement.MoveHome(pick("sites")),
            advancements.Advance: lambda: self._advance(view),
        }
        return makers.get(action, action)()

    def _army(self, view: HexConquestView) -> tuple[NewUnit, ...]:
        rules, units = view.game.settings, list[NewUnit]()
        left = rules.pool_points
        while left and len(units) < 60:
            kind, models, share = self.random.choice(_UNITS)
            points = min(left, max(1, rules.capacity * share // 100))
            number = 1 + sum(unit.kind == kind for unit in units)
            units.append(NewUnit(name=f"{kind} {number}", kind=kind, models=models, points=points))
            left -= points
        return tuple(units)

    def _remoteness(self, view: HexConquestView) -> Callable[[str], int]:
        """How far a sector is from the nearest thing worth taking."""
        world, grid = view.game.world, view.game.ground.grid
        prizes = [at for at in (*view.game.ground.objectives, *world.homes.values()) if holder(world, at) != view.me]
        prizes += (
            []
            if self.cautious or len(world.stacks) > 12
            else [at for at in world.stacks if holder(world, at) != view.me]
        )
        if prizes != self._prizes:
            self._prizes = prizes
            self._nearest = cache(lambda sector: min((grid.distance(sector, prize) for prize in prizes), default=0))
        return self._nearest

    def _free_units(self, view: HexConquestView, sector: str) -> list[Unit]:
        """Less one that stays to hold a prize."""
        world = view.game.world
        ordered = {unit for order in view.game.queued.get(view.me or "", ()) for unit in order.units}
        units = world.stacks[sector].units
        free = sorted(
            (unit for unit in units if unit.moved_in != view.turn and unit.id not in ordered),
            key=lambda unit: -unit.points,
        )
        is_prize = sector in view.game.ground.objectives or sector in world.homes.values()
        return free[:-1] if is_prize else free

    def _fitting(self, units: list[Unit], room: int) -> list[Unit]:
        chosen: list[Unit] = []
        for unit in units:
            chosen += [unit] * (points_of(chosen) + unit.points <= room)
        return chosen

    def _attack(self, view: HexConquestView) -> Action | None:
        game, me, remoteness = view.game, view.me or "", self._remoteness(view)
        spoken_for = {order.to for order in game.queued.get(me, ())}
        for origin in sorted(sectors_of(game.world, me), key=remoteness):
            if origin in game.world.battles or not (free := self._free_units(view, origin)):
                continue
            moves: list[Action] = []
            ahead = [
                to for to in sorted(reach(game, me, origin)) if to in game.ground.capacity and to not in spoken_for
            ]
            for to in sorted(ahead, key=lambda to: remoteness(to) + self.random.random())[:4]:
                room = aggression.room_for(game, me, to)
                is_flight = to not in game.ground.neighbours[origin]
                units = self._fitting(free, min(room, game.settings.transport_points) if is_flight else room)
                enemy = game.world.stacks[to].units if holder(game.world, to) not in ("", me) else ()
                is_spared = self.cautious and enemy and to in game.world.homes.values()
                if (
                    units
                    and not is_spared
                    and remoteness(to) < remoteness(origin)
                    and points_of(units) * self.style.boldness >= points_of(enemy)
                ):
                    moves.append(aggression.Move(tuple(unit.id for unit in units), to))
            if move := first_accepted(view, moves):
                return move
        return None

    def _bring_up(self, view: HexConquestView) -> Action | None:
        game, me, remoteness = view.game, view.me or "", self._remoteness(view)
        mine, home, moves = sectors_of(game.world, me), game.world.homes[me], list[Action]()
        waiting = {unit for order in game.queued.get(me, ()) for unit in order.units}
        reserve = [
            unit for unit in game.world.reserves.get(me, ()) if unit.moved_in != view.turn and unit.id not in waiting
        ]
        routes = [(RESERVE, home)] * (home in mine)
        routes += [
            (at, to)
            for at in mine
            for to in game.ground.neighbours[at]
            if to in mine and remoteness(to) < remoteness(at)
        ]
        for origin, to in routes:
            free = reserve if origin == RESERVE else self._free_units(view, origin)
            if units := self._fitting(
                free,
                room_in(game, to) + 200 * (not waiting and not self.style.earnest and self.random.random() < 0.03),
            ):
                moves.append(reinforcement.Shift(tuple(unit.id for unit in units), to))
        return first_accepted(view, moves)

    def _call(self, view: HexConquestView, task: Task) -> Action:
        battle = view.game.battle(task.subject)
        near = [unit for units in calls_for_help.helpers(view.game, battle).values() for unit in units[:-1] or units]
        return calls_for_help.CallHelp(
            tuple(unit.id for unit in self._fitting(near, calls_for_help.allowance(view.game, battle)))
        )

    def _fight(self, view: HexConquestView, task: Task) -> tuple[str, tuple[Loss, ...]]:
        forces = battles.forces(view.game, view.game.battle(task.subject))
        fight = lanchester.fight({side: points_of(units) for side, units in forces.items()}, self.style, self.random)
        losses = []
        for side, units in forces.items():
            for unit in units:
                lost = sum(self.random.random() < fight.losses[side] for _ in range(unit.models))
                losses += [Loss(f"{side}-{unit.id}", lost)] * bool(lost)
        return DRAW if fight.is_draw else fight.stronger, tuple(losses)

    def _advance(self, view: HexConquestView) -> Action:
        unit = self.random.choice(advancements.eligible(view.game, view.me or ""))
        better = advancements.Advance(unit.id, "Veterans", 20)
        return first_accepted(view, [better]) or advancements.Advance(unit.id, "Veterans")
