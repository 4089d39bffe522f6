"""Reporting a battle, and what its result does when its time comes (HX-10, HX-13, HX-14, HX-21)."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import count, quoted
from warroom.engine.working import Term, Working
from warroom.kit import reports
from warroom.kit.readiness import NotPlaying, Ready, is_called_off, ready_sides
from warroom.rulesets.hex_conquest.rules import calls_for_help, unplayed_battles
from warroom.rulesets.hex_conquest.rules.forces import holder, put
from warroom.rulesets.hex_conquest.rules.state import (
    DRAW,
    MOST_UNITS,
    Battle,
    HexConquest,
    Loss,
    Position,
    Result,
    Rout,
    Unit,
    points_of,
)
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def forces(position: Position, battle: Battle) -> dict[str, tuple[Unit, ...]]:
    return {battle.attacker: battle.attackers, battle.defender: position.world.stacks[battle.sector].units}


def fighters_in(position: Position, battle: Battle) -> dict[str, Unit]:
    return {f"{side}-{unit.id}": unit for side, units in forces(position, battle).items() for unit in units}


def _weakened(unit: Unit, loss: Loss | None) -> Unit:
    if loss is None:
        return unit
    left = replace(unit, models=max(0, unit.models - loss.models_lost))
    return (
        replace(left, rate_points=loss.points_left, rate_models=left.models)
        if loss.points_left and left.models
        else left
    )


def after(position: Position, battle: Battle, result: Result) -> dict[str, list[Unit]]:
    """By side, each unit as the report leaves it, even with no models."""
    losses = {loss.unit: loss for loss in result.losses}
    return {
        side: [_weakened(unit, losses.get(f"{side}-{unit.id}")) for unit in units]
        for side, units in forces(position, battle).items()
    }


def survivors_of(position: Position, battle: Battle, result: Result) -> dict[str, tuple[Unit, ...]]:
    left = after(position, battle, result)
    return {side: tuple(unit for unit in units if unit.models) for side, units in left.items()}


def victor_and_loser(battle: Battle, result: Result) -> tuple[str, str]:
    """A draw goes to the defender (HX-14)."""
    if result.winner == battle.attacker:
        return battle.attacker, battle.defender
    return battle.defender, battle.attacker


def rout_of(battle: Battle, loser: str, units: tuple[Unit, ...], result: Result) -> Rout:
    came_from = battle.came_from if loser == battle.attacker else ()
    return Rout(loser, battle.sector, units, came_from, result.was_played)


def verdict(
    position: Position, battle: Battle, result: Result, players: Mapping[str, Player]
) -> tuple[str, tuple[Working, ...]]:
    """Its headline, and each side's losses."""
    victor, _ = victor_and_loser(battle, result)
    name = position.ground.name(battle.sector)
    left, workings = after(position, battle, result), []
    for side, units in forces(position, battle).items():
        terms = tuple(
            Term(
                f"{unit}: {now.models} of {unit.models} left, {now.points:,} points",
                f"{unit.points - now.points:,}",
                "HX-13",
            )
            for unit, now in zip(units, left[side], strict=True)
            if now != unit
        )
        lost = points_of(units) - points_of(left[side])
        workings.append(Working(f"Points lost by {players[side]}", lost, terms or (Term("No losses", "0", "HX-13"),)))
    if not any(unit.models for unit in left[victor]):
        return f"nobody is left to hold {name}", tuple(workings)
    verb = "takes" if victor == battle.attacker else "holds"
    return f"{'a draw, so ' if result.winner == DRAW else ''}{players[victor]} {verb} {name}", tuple(workings)


class Report(Action, frozen=True, tag="report"):
    """Lists only the units that lost something."""

    label = "Report the result"
    winner: Annotated[str, one_of("results", "Who won")]
    losses: Annotated[tuple[Loss, ...], about("Losses", max_length=2 * MOST_UNITS)] = ()

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        battle = view.game.battle(subject)
        results = {side: str(view.players[side]) for side in battle.sides} | {DRAW: "A draw"}
        fighters = {key: str(unit) for key, unit in fighters_in(view.game, battle).items()}
        return {
            "results": Choices(results, lambda _: "Say which side won, or that it was a draw.", "HX-14"),
            "fighters": Choices(fighters, lambda key: f"Unit {quoted(key)} is not in this battle.", "HX-13"),
        }

    def check(self, view: HexConquestView, subject: str) -> None:
        fighters = fighters_in(view.game, view.game.battle(subject))
        for index, loss in enumerate(self.losses):
            unit = fighters[loss.unit]
            if any(other.unit == loss.unit for other in self.losses[:index]):
                raise Refusal(f"{unit} is listed twice.", "HX-13")
            if loss.models_lost > unit.models:
                raise Refusal(
                    f"{unit} has {count(unit.models, 'model')}, so it cannot lose {loss.models_lost}.", "HX-13"
                )
            if loss.points_left and loss.models_lost == unit.models:
                raise Refusal(f"{unit} has lost every model, so it is worth nothing.", "HX-13")
            if loss.points_left and loss.points_left > unit.points:
                raise Refusal(f"{unit} was worth {unit.points:,} points, and losses cannot raise that.", "HX-13")

    def apply(self, context: Context[HexConquest]) -> None:
        battle, result = context.game.battles[context.subject], Result(self.winner, self.losses)
        reports.file(context, result, battle.sides, *verdict(context.game, battle, result, context.players))


class Settle(Report, frozen=True, tag="settle"):
    """The gamesmaster's own report, which needs no confirming."""

    label = "Enter the result"


def note_result(context: Context[HexConquest], battle: Battle, filing: reports.Filing[Result]) -> None:
    battle.result = filing.report or unplayed_battles.result(battle, filing)
    context.log(f"The result at {context.game.ground.name(battle.sector)} is in ({filing.how}).", "CO-1")


def note_results(context: Context[HexConquest]) -> None:
    game, battles = context.game, context.game.battles
    for subject, filing in reports.decided(context, game.filings):
        note_result(context, battles[subject], filing)
    for battle in battles.values():
        if battle.result is None and battle.id not in game.filings and is_called_off(battle):
            battle.result = unplayed_battles.result(battle)


def next_to_settle(game: HexConquest) -> Battle | None:
    return min(game.world.battles.values(), key=lambda battle: battle.rank, default=None)


def settle(context: Context[HexConquest], battle: Battle, result: Result) -> None:
    game, world, sector = context.game, context.game.world, battle.sector
    headline, workings = verdict(game, battle, result, context.players)
    survivors = survivors_of(game, battle, result)
    victor, loser = victor_and_loser(battle, result)
    versus = " v ".join(str(context.players[side]) for side in battle.sides)
    if result.was_played:
        context.log(f"{versus}: {headline}.", "HX-14", *workings)
        for side, enemy in (battle.sides, battle.sides[::-1]):
            world.veterans.setdefault(side, {}).update({unit.id: enemy for unit in survivors[side]})
    else:
        context.log(f"{versus} was never played, so {headline}.", "CO-2")
    del world.stacks[sector], world.battles[sector]
    put(world, victor, sector, survivors[victor], game.turn)
    if world.homes[battle.defender] == sector and holder(world, sector) != battle.defender:
        world.lost_home_in[battle.defender] = game.turn
        context.log(f"{context.players[battle.defender]} has lost their home.", "HX-21", loud=True)
    if survivors[loser]:
        world.rout = rout_of(battle, loser, survivors[loser], result)


def tasks(campaign: Campaign[HexConquest]) -> Iterator[Task]:
    """A game may be played once its forces are fixed, but holds nobody up until the aggression phase is over."""
    game = campaign.game
    for battle in game.world.battles.values():
        if battle.call == "later":
            continue
        yield from calls_for_help.tasks(game, battle)
        if battle.call != "over" or battle.result:
            continue
        stakes = unplayed_battles.stakes_of(game, battle, campaign.players)
        filing = game.filings.get(battle.id)
        if filing is None:
            yield from _playing_tasks(battle.id, stakes, tuple(battle.readiness.items()), game.phase)
        if_never_played = f"Nobody takes losses. {unplayed_battles.outcome(stakes, ready_sides(battle, filing))}"
        title = f"the battle at {stakes.place}"
        yield from reports.tasks(campaign, battle.id, title, Report, Settle, if_never_played=if_never_played)


@lru_cache(maxsize=1024)
def _playing_tasks(
    battle_id: str, stakes: unplayed_battles.Stakes, readiness: tuple[tuple[str, bool], ...], phase: str
) -> tuple[Task, ...]:
    """One for each side. They are remembered, since every move on the map lists those of every battle."""
    answers = dict(readiness)
    playing = []
    for side in (stakes.attacker.id, stakes.defender.id):
        is_ready = answers.get(side)
        if_backing_out = unplayed_battles.outlook(stakes, answers | {side: False})
        task = Task(
            id=f"battle-{battle_id}-{side}",
            title=f"The battle at {stakes.place}",
            owners=(side,),
            offers=(Report, NotPlaying) if is_ready else (Report, Ready, NotPlaying),
            waits=phase == "battles" and is_ready is not False,
            default=NotPlaying(),
            if_silent=f"{reports.NEVER_PLAYED} {unplayed_battles.outlook(stakes, answers)}",
            warnings=(Caution(NotPlaying, f"Say that you cannot play this game? {if_backing_out}"),),
            clock=f"battle-{battle_id}",
            subject=battle_id,
        )
        playing.append(task)
    return tuple(playing)
