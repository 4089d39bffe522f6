"""A weaker defender calls for help (HX-11), and it arrives during the game (HX-12)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.engine.working import Term, Working
from warroom.rulesets.hex_conquest.rules.forces import (
    having_moved,
    in_words,
    put,
    room_in,
    take,
    unit_choices,
    units_at,
    would_leave_home,
)
from warroom.rulesets.hex_conquest.rules.precedence import help_sources, may_call
from warroom.rulesets.hex_conquest.rules.retreats import is_open_to
from warroom.rulesets.hex_conquest.rules.state import MOST_UNITS, Battle, HexConquest, Position, Unit, UnitId, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def allowance(position: Position, battle: Battle) -> int:
    attack, defence = points_of(battle.attackers), points_of(position.world.stacks[battle.sector].units)
    return max(0, min(attack, room_in(position, battle.sector))) if defence < attack else 0


def helpers(position: Position, battle: Battle) -> dict[str, list[Unit]]:
    """By sector, each unit that could be called by itself."""
    world, most = position.world, allowance(position, battle)
    return {
        sector: units
        for sector in help_sources(position, battle)
        if (
            units := [
                unit
                for unit in world.stacks[sector].units
                if unit.moved_in != position.turn
                and unit.points <= most
                and not would_leave_home(world, battle.defender, [unit.id])
            ]
        )
    }


class CallHelp(Action, frozen=True, tag="call_help"):
    label = "Call for help"
    units: Annotated[tuple[UnitId, ...], about("Units to call", min_length=1, max_length=MOST_UNITS)]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        units = (unit for each in helpers(view.game, view.game.battle(subject)).values() for unit in each)
        return {"units": unit_choices(units, "cannot help: it must be next door, unmoved and in no battle", "HX-11")}

    def check(self, view: HexConquestView, subject: str) -> None:
        battle = view.game.battle(subject)
        called = [unit for each in helpers(view.game, battle).values() for unit in each if unit.id in self.units]
        if points_of(called) > (most := allowance(view.game, battle)):
            raise Refusal(f"You may call up to {count(most, 'point')}, and those are {points_of(called):,}.", "HX-11")
        if would_leave_home(view.game.world, battle.defender, self.units):
            raise Refusal("Your home needs a unit, so leave at least one there.", "HX-9")

    def apply(self, context: Context[HexConquest]) -> None:
        game, battle = context.game, context.game.battles[context.subject]
        called = []
        for sector in help_sources(game, battle):
            for unit in take(game.world, battle.defender, sector, self.units):
                called.append(unit)
                battle.called_from[unit.id] = sector
        put(game.world, battle.defender, battle.sector, having_moved(called, game.turn), game.turn)
        battle.call, battle.called = "over", {unit.id: 0 for unit in called}
        context.log(f"{context.player} calls {in_words(called)} to {game.ground.name(battle.sector)}.", "HX-11")


class NoHelp(Action, frozen=True, tag="no_help"):
    label = "Stand alone"

    def apply(self, context: Context[HexConquest]) -> None:
        battle = context.game.battles[context.subject]
        battle.call = "over"
        context.log(f"{context.player} calls no help to {context.game.ground.name(battle.sector)}.", "HX-11")


def send_help_back(context: Context[HexConquest], battle: Battle) -> None:
    """For a battle that the campaign's end makes void (CO-5). A unit stays if its sector is lost, or has no room."""
    game = context.game
    reached = set()
    for unit in units_at(game.world, battle.defender, battle.sector):
        origin = battle.called_from.get(unit.id)
        if origin and is_open_to(game, battle.defender, origin) and room_in(game, origin) >= unit.points:
            take(game.world, battle.defender, battle.sector, [unit.id])
            put(game.world, battle.defender, origin, [unit], game.turn)
            reached.add(origin)
    if reached:
        defender = context.players[battle.defender]
        place = game.ground.name(battle.sector)
        context.log(f"The help that {defender} called to {place} goes back to {listed(sorted(reached))}.", "CO-5")


def open_those_due(context: Context[HexConquest], attacker: str) -> None:
    game = context.game
    due = [battle for battle in game.world.battles.values() if battle.attacker == attacker and battle.call == "later"]
    for battle in sorted(due, key=lambda battle: battle.rank):
        if may_call(game, battle):
            battle.call = "open" if helpers(game, battle) else "over"


class RollArrivals(Action, frozen=True, tag="roll_arrivals"):
    """Rolls for each called unit that is not on the table yet. Send it once in each game turn."""

    label = "Roll for arrivals"

    def apply(self, context: Context[HexConquest]) -> None:
        context.game.battles[context.subject].wants_roll = True


def roll_wanted_arrivals(context: Context[HexConquest]) -> None:
    for battle in context.game.world.battles.values():
        if battle.wants_roll:
            _roll_arrivals(context, battle)


def _roll_arrivals(context: Context[HexConquest], battle: Battle) -> None:
    game, terms, arrived = context.game, [], []
    battle.wants_roll, battle.game_turn = False, battle.game_turn + 1
    for unit in game.world.stacks[battle.sector].units:
        if battle.called.get(unit.id) == 0:
            face = context.dice.roll(
                f"arrival {battle.id} unit {unit.id} game turn {battle.game_turn}", 10, f"Arrival of {unit}"
            )
            battle.faces[unit.id] = face
            if arrives := face >= game.settings.arrives_on:
                battle.called[unit.id] = battle.game_turn
                arrived.append(unit)
            terms.append(Term(str(unit), "arrives" if arrives else "not yet", "HX-12", (face,)))
    news = f"{listed(arrived)} {'arrives' if len(arrived) == 1 else 'arrive'}" if arrived else "no help arrives"
    working = Working(f"Arrivals on {game.settings.arrives_on}+", len(arrived), tuple(terms))
    context.log(f"{game.ground.name(battle.sector)}, game turn {battle.game_turn}: {news}.", "HX-12", working)


def tasks(game: HexConquest, battle: Battle) -> Iterator[Task]:
    if battle.call == "open":
        yield Task(
            id=f"call-{battle.id}",
            title=f"Help for {game.ground.name(battle.sector)}",
            owners=(battle.defender,),
            offers=(CallHelp, NoHelp),
            default=NoHelp(),
            if_silent="No help is called.",
            clock=f"call-{battle.id}",
            subject=battle.id,
        )
    is_on = battle.result is None and battle.id not in game.filings
    if is_on and game.settings.arrivals == "rolled" and 0 in battle.called.values():
        task_id, title = f"arrivals-{battle.id}-{battle.game_turn}", f"Arrivals at {game.ground.name(battle.sector)}"
        yield Task(id=task_id, title=title, owners=battle.sides, offers=(RollArrivals,), waits=False, subject=battle.id)
