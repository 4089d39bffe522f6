"""A weaker defender calls for help (HX-11), and it arrives during the game (HX-12).

The defender's allies are asked in turn, since each sends only their own units (HX-31).
"""

from collections.abc import Iterable, Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Player
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count
from warroom.engine.working import Term, Working
from warroom.rulesets.hex_conquest.rules.battle_results import fighter_key
from warroom.rulesets.hex_conquest.rules.events.battles import (
    AllyHelped,
    ArrivalsRolled,
    HelpCalled,
    HelpDeclined,
    HelpSentBack,
)
from warroom.rulesets.hex_conquest.rules.forces import (
    having_moved,
    is_open_to,
    parties_to,
    put,
    room_in,
    take,
    unit_choices,
    units_at,
    would_leave_home,
)
from warroom.rulesets.hex_conquest.rules.obstacles import IllegalMove, Obstacle
from warroom.rulesets.hex_conquest.rules.precedence import help_sources, may_call
from warroom.rulesets.hex_conquest.rules.state import Battle, HexConquest, Position, total_points
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, Troops, Unit, UnitId, UnitName, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

# In `Battle.called`, in place of the game turn in which a unit arrived.
NOT_ARRIVED = 0


class CallHelp(Action, frozen=True, tag="call_help"):
    label = "Call for help"
    units: Annotated[tuple[UnitId, ...], about("Units to call", min_length=1, max_length=MOST_UNITS)]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        battle = view.game.world.battle(subject)
        units = _all_help(view.game, battle)
        return {"units": unit_choices(units, "cannot help: it must be next door, unmoved and in no battle", "HX-11")}

    def check(self, view: HexConquestView, subject: str) -> None:
        battle = view.game.world.battle(subject)
        points = points_of(unit for unit in _all_help(view.game, battle) if unit.id in self.units)
        most = allowance(view.game, battle)
        if points > most:
            raise Refusal(f"You may call up to {count(most, 'point')}, and those are {points:,}.", "HX-11")
        if would_leave_home(view.game.world, battle.caller, self.units):
            raise IllegalMove(Obstacle("home_emptied"))

    def apply(self, context: Context[HexConquest]) -> None:
        game = context.game
        battle = game.battle(context.subject)
        player = battle.caller
        called = []
        for sector in help_sources(game, battle):
            for unit in take(game.world, player, sector, self.units):
                called.append(unit)
                battle.called[help_key(game, player, unit)] = NOT_ARRIVED
                battle.called_from[help_key(game, player, unit)] = sector
        put(game.world, player, battle.sector, having_moved(called, game.turn), game.turn)
        _answer(context, battle, Troops.of(called))


class NoHelp(Action, frozen=True, tag="no_help"):
    label = "Stand alone"

    def apply(self, context: Context[HexConquest]) -> None:
        _answer(context, context.game.battle(context.subject), None)


def _answer(context: Context[HexConquest], battle: Battle, sent: Troops | None) -> None:
    place = context.game.ground.name(battle.sector)
    if battle.caller not in battle.defending:
        context.emit(AllyHelped(context.player, context.players[battle.defender], place, sent))
        if sent:
            battle.allied_defenders += (battle.caller,)
    elif sent:
        context.emit(HelpCalled(context.player, sent, place))
    else:
        context.emit(HelpDeclined(context.player, place))
    ask(context.game, battle, battle.to_ask[1:])


class RollArrivals(Action, frozen=True, tag="roll_arrivals"):
    """Rolls for each called unit that is not on the table yet. Send it once in each game turn."""

    label = "Roll for arrivals"

    def apply(self, context: Context[HexConquest]) -> None:
        context.game.battle(context.subject).wants_roll = True


def help_key(position: Position, player: str, unit: Unit) -> str:
    """Names a called unit in its battle. With sides, allies' numbers meet there."""
    return fighter_key(player, unit) if position.sides else unit.id


def called_units(position: Position, battle: Battle) -> dict[str, tuple[str, Unit]]:
    """Gives each unit that was called, with its player, by its `help_key`."""
    defence = position.world.stacks[battle.sector].forces
    units = {help_key(position, player, unit): (player, unit) for player in defence for unit in defence[player]}
    return {key: owned for key, owned in units.items() if key in battle.called}


def allowance(position: Position, battle: Battle) -> int:
    """Gives the most points that may still be called. Allies share one allowance."""
    attack, defence = map(total_points, parties_to(position.world, battle))
    called = points_of(unit for _, unit in called_units(position, battle).values())
    if defence - called >= attack:
        return 0
    return max(0, min(attack - called, room_in(position, battle.sector)))


def help_by_sector(position: Position, battle: Battle, player: str) -> dict[str, list[Unit]]:
    """Finds each unit of that player's that could be called by itself."""
    world = position.world
    most = allowance(position, battle)
    found: dict[str, list[Unit]] = {}
    for sector, helpers in help_sources(position, battle).items():
        if player not in helpers:
            continue
        for unit in units_at(world, player, sector):
            is_free = unit.moved_in != position.turn and not would_leave_home(world, player, [unit.id])
            if is_free and unit.points <= most:
                found.setdefault(sector, []).append(unit)
    return found


def _all_help(position: Position, battle: Battle) -> list[Unit]:
    return [unit for units in help_by_sector(position, battle, battle.caller).values() for unit in units]


def open_those_due(game: HexConquest, attacker: str) -> None:
    """Asks the defenders against a finished attacker, and then their allies, once their help is certain."""
    unasked = [each for each in game.world.battles.values() if each.attacker == attacker and each.call == "later"]
    for battle in sorted(unasked, key=lambda battle: battle.rank):
        if may_call(game, battle):
            ask(game, battle, dict.fromkeys((*battle.defending, *game.sides.allies(battle.defender))))


def ask(game: HexConquest, battle: Battle, players: Iterable[str]) -> None:
    """Puts the call to those of `players` who have any help to send. With none, it is over."""
    battle.to_ask = tuple(player for player in players if help_by_sector(game, battle, player))
    battle.call = "open" if battle.to_ask else "over"


def called_name(battle: Battle, player: Player, unit: Unit) -> UnitName:
    """Names a called unit, and says whose it is if allies are defending together."""
    return UnitName(unit.id, unit.name, player.name if battle.allied_defenders else "")


def roll_arrivals(context: Context[HexConquest], battle: Battle) -> None:
    game = context.game
    battle.wants_roll = False
    battle.game_turn += 1
    arrived = []
    terms = []
    for key, (player, unit) in called_units(game, battle).items():
        if battle.called[key] != NOT_ARRIVED:
            continue
        name = called_name(battle, context.players[player], unit)
        face = context.dice.roll(
            f"arrival {battle.id} unit {key} game turn {battle.game_turn}", 10, f"Arrival of {name}"
        )
        battle.faces[key] = face
        arrives = face >= game.settings.arrives_on
        if arrives:
            battle.called[key] = battle.game_turn
            arrived.append(name)
        terms.append(Term(str(name), "arrives" if arrives else "not yet", "HX-12", (face,)))
    working = Working(f"Arrivals on {game.settings.arrives_on}+", len(arrived), tuple(terms))
    context.emit(ArrivalsRolled(game.ground.name(battle.sector), battle.game_turn, tuple(arrived)), working)


def send_help_back(context: Context[HexConquest], battle: Battle) -> None:
    """Undoes a call, as the campaign's end makes its battle void. A unit stays if its sector is lost or full (CO-5)."""
    game = context.game
    reached: dict[str, set[str]] = {}
    for key, (player, unit) in called_units(game, battle).items():
        origin = battle.called_from.get(key)
        if origin and is_open_to(game, player, origin) and room_in(game, origin) >= unit.points:
            take(game.world, player, battle.sector, [unit.id])
            put(game.world, player, origin, [unit], game.turn)
            reached.setdefault(player, set()).add(origin)
    for player, sectors in reached.items():
        context.emit(HelpSentBack(context.players[player], game.ground.name(battle.sector), tuple(sorted(sectors))))


def tasks(game: HexConquest, battle: Battle) -> Iterator[Task]:
    if battle.call == "open":
        key = TaskKey("call", subject=battle.id, player="" if battle.caller == battle.defender else battle.caller)
        yield Task(
            key=key,
            title=f"Help for {game.ground.name(battle.sector)}",
            owners=(battle.caller,),
            offers=(CallHelp, NoHelp),
            default=NoHelp(),
            if_silent="No help is called." if battle.caller in battle.defending else "No help is sent.",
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
