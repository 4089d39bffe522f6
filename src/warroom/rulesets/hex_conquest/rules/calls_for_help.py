"""A weaker defender calls for help (HX-11), and it arrives during the game (HX-12)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count
from warroom.engine.working import Term, Working
from warroom.rulesets.hex_conquest.rules.events.battles import ArrivalsRolled, HelpCalled, HelpDeclined, HelpSentBack
from warroom.rulesets.hex_conquest.rules.forces import (
    having_moved,
    is_open_to,
    put,
    room_in,
    take,
    unit_choices,
    units_at,
    would_leave_home,
)
from warroom.rulesets.hex_conquest.rules.obstacles import IllegalMove, Obstacle
from warroom.rulesets.hex_conquest.rules.precedence import help_sources, may_call
from warroom.rulesets.hex_conquest.rules.state import Battle, HexConquest, Position
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, Troops, Unit, UnitId, ids_of, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

# In `Battle.called`, in place of the game turn in which a unit arrived.
NOT_ARRIVED = 0


class CallHelp(Action, frozen=True, tag="call_help"):
    label = "Call for help"
    units: Annotated[tuple[UnitId, ...], about("Units to call", min_length=1, max_length=MOST_UNITS)]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        units = _all_help(view.game, view.game.world.battle(subject))
        return {"units": unit_choices(units, "cannot help: it must be next door, unmoved and in no battle", "HX-11")}

    def check(self, view: HexConquestView, subject: str) -> None:
        battle = view.game.world.battle(subject)
        points = points_of(unit for unit in _all_help(view.game, battle) if unit.id in self.units)
        most = allowance(view.game, battle)
        if points > most:
            raise Refusal(f"You may call up to {count(most, 'point')}, and those are {points:,}.", "HX-11")
        if would_leave_home(view.game.world, battle.defender, self.units):
            raise IllegalMove(Obstacle("home_emptied"))

    def apply(self, context: Context[HexConquest]) -> None:
        game = context.game
        battle = game.battle(context.subject)
        called = []
        for sector in help_sources(game, battle):
            for unit in take(game.world, battle.defender, sector, self.units):
                called.append(unit)
                battle.called_from[unit.id] = sector
        put(game.world, battle.defender, battle.sector, having_moved(called, game.turn), game.turn)
        battle.call = "over"
        battle.called = dict.fromkeys(ids_of(called), NOT_ARRIVED)
        context.emit(HelpCalled(context.player, Troops.of(called), game.ground.name(battle.sector)))


class NoHelp(Action, frozen=True, tag="no_help"):
    label = "Stand alone"

    def apply(self, context: Context[HexConquest]) -> None:
        battle = context.game.battle(context.subject)
        battle.call = "over"
        context.emit(HelpDeclined(context.player, context.game.ground.name(battle.sector)))


class RollArrivals(Action, frozen=True, tag="roll_arrivals"):
    """Rolls for each called unit that is not on the table yet. Send it once in each game turn."""

    label = "Roll for arrivals"

    def apply(self, context: Context[HexConquest]) -> None:
        context.game.battle(context.subject).wants_roll = True


def allowance(position: Position, battle: Battle) -> int:
    """Gives the most points that the defender may call."""
    attack = points_of(battle.attackers)
    defence = points_of(position.world.stacks[battle.sector].units)
    if defence >= attack:
        return 0
    return max(0, min(attack, room_in(position, battle.sector)))


def help_by_sector(position: Position, battle: Battle) -> dict[str, list[Unit]]:
    """Finds each unit that could be called by itself."""
    world = position.world
    most = allowance(position, battle)
    found: dict[str, list[Unit]] = {}
    for sector in help_sources(position, battle):
        for unit in world.stacks[sector].units:
            is_free = unit.moved_in != position.turn and not would_leave_home(world, battle.defender, [unit.id])
            if is_free and unit.points <= most:
                found.setdefault(sector, []).append(unit)
    return found


def _all_help(position: Position, battle: Battle) -> list[Unit]:
    return [unit for units in help_by_sector(position, battle).values() for unit in units]


def open_those_due(game: HexConquest, attacker: str) -> None:
    """Asks each defender against a finished attacker, once their help is certain. One who has none is not asked."""
    unasked = [each for each in game.world.battles.values() if each.attacker == attacker and each.call == "later"]
    for battle in sorted(unasked, key=lambda battle: battle.rank):
        if may_call(game, battle):
            battle.call = "open" if help_by_sector(game, battle) else "over"


def roll_arrivals(context: Context[HexConquest], battle: Battle) -> None:
    game = context.game
    battle.wants_roll = False
    battle.game_turn += 1
    awaited = [unit for unit in game.world.stacks[battle.sector].units if battle.called.get(unit.id) == NOT_ARRIVED]
    arrived = []
    terms = []
    for unit in awaited:
        purpose = f"arrival {battle.id} unit {unit.id} game turn {battle.game_turn}"
        face = context.dice.roll(purpose, 10, f"Arrival of {unit}")
        battle.faces[unit.id] = face
        arrives = face >= game.settings.arrives_on
        if arrives:
            battle.called[unit.id] = battle.game_turn
            arrived.append(unit.full_name)
        terms.append(Term(str(unit), "arrives" if arrives else "not yet", "HX-12", (face,)))
    working = Working(f"Arrivals on {game.settings.arrives_on}+", len(arrived), tuple(terms))
    context.emit(ArrivalsRolled(game.ground.name(battle.sector), battle.game_turn, tuple(arrived)), working)


def send_help_back(context: Context[HexConquest], battle: Battle) -> None:
    """Undoes a call, as the campaign's end makes its battle void. A unit stays if its sector is lost or full (CO-5)."""
    game = context.game
    reached = set()
    for unit in units_at(game.world, battle.defender, battle.sector):
        origin = battle.called_from.get(unit.id)
        if origin and is_open_to(game.world, battle.defender, origin) and room_in(game, origin) >= unit.points:
            take(game.world, battle.defender, battle.sector, [unit.id])
            put(game.world, battle.defender, origin, [unit], game.turn)
            reached.add(origin)
    if reached:
        place = game.ground.name(battle.sector)
        context.emit(HelpSentBack(context.players[battle.defender], place, tuple(sorted(reached))))


def tasks(game: HexConquest, battle: Battle) -> Iterator[Task]:
    if battle.call == "open":
        key = TaskKey("call", subject=battle.id)
        yield Task(
            key=key,
            title=f"Help for {game.ground.name(battle.sector)}",
            owners=(battle.defender,),
            offers=(CallHelp, NoHelp),
            default=NoHelp(),
            if_silent="No help is called.",
            clock=key.id,
            subject=battle.id,
        )
    is_being_played = battle.result is None and battle.id not in game.filings
    if is_being_played and game.settings.arrivals == "rolled" and NOT_ARRIVED in battle.called.values():
        yield Task(
            key=TaskKey("arrivals", subject=battle.id, revision=battle.game_turn),
            title=f"Arrivals at {game.ground.name(battle.sector)}",
            owners=battle.players,
            offers=(RollArrivals,),
            waits=False,
            subject=battle.id,
        )
