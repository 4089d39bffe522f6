"""The order of set-up and of a turn (HX-6), and the end (HX-24)."""

from collections.abc import Iterator

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, why_past
from warroom.kit import muster, reports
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
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

PHASES = {
    "initiative": "Initiative",
    "aggression": "Aggression",
    "battles": "Battles",
    "reinforcement": "Reinforce",
    "end": "End",
}
ENDINGS = {"last_turn": "at the last turn", "target": "with the target reached", "last_army": "with one army left"}


def tasks(campaign: Campaign[HexConquest]) -> Iterator[Task]:
    game = campaign.game
    if game.phase == "homes":
        yield from homes.tasks(game)
    elif game.phase == "deployment":
        yield from deployment.tasks(game)
    elif game.phase == "aggression":
        yield from aggression.tasks(campaign)
    elif game.phase == "reinforcement":
        yield from reinforcement.tasks(game)
        yield from advancements.tasks(game)
    yield from battles.tasks(campaign)
    yield from retreats.tasks(game)
    yield from setup.tasks(campaign)


def free_tasks(campaign: Campaign[HexConquest], player: str) -> Iterator[Task]:
    for tasks_of in (aggression.free_tasks, reinforcement.free_tasks, advancements.free_tasks):
        yield from tasks_of(campaign.game, player)


def advance(context: Context[HexConquest]) -> None:
    game, world = context.game, context.game.world
    if game.phase == "setup":
        setup.roll_objectives(context)
        for player in game.fleets:
            setup.take_the_field(context, player)
        homes.roll_all(context)
        game.phase = "homes"
    if game.phase == "homes":
        homes.advance(context)
        if not world.bumped:
            game.phase, game.deploying = "deployment", list(world.homes)
    if game.phase == "deployment" and len(game.sealed_plans) == len(game.deploying):
        deployment.lay_plans(context)
        if not game.deploying:
            world.first_controllers = {}
            context.record_scores()
            _begin_turn(context)
    # A turn in which nobody can do anything passes by itself.
    while context.campaign.status == "running" and _advance_turn(context):
        _begin_turn(context)


def _advance_turn(context: Context[HexConquest]) -> bool:
    """Whether the turn is over and another is to come."""
    game, world = context.game, context.game.world
    battles.note_results(context)
    calls_for_help.roll_wanted_arrivals(context)
    if game.phase == "aggression":
        aggression.advance(context)
        if aggression.is_over(game):
            game.phase = "battles"
    retreats.advance(context)
    while game.phase == "battles" and not world.rout and not world.crowded:
        battle = battles.next_to_settle(game)
        if battle is None:
            reinforcement.begin(context)
        elif battle.result:
            battles.settle(context, battle, battle.result)
            retreats.advance(context)
        else:
            break
    if game.phase != "reinforcement":
        return False
    for player in list(game.queued):
        reinforcement.release(context, player)
    for player in world.done:
        if game.queued.pop(player, None):
            context.log(f"{context.players[player]}: the moves that did not fit are off.", "HX-17", to=(player,))
    if len(set(world.held.values())) < 2 and not _latecomers(game):
        context.finish("last_army", f"{'Only one army' if world.held else 'No army'} is left.", "HX-24")
    elif reinforcement.is_over(game):
        world.held, world.veterans = {}, {}
        if game.settings.target and any(each.score >= game.settings.target for each in context.standings()):
            context.finish("target", f"The target of {game.settings.target} has been reached.", "HX-24")
        elif game.turn >= game.settings.last_turn:
            context.finish("last_turn", f"Turn {game.turn} was the last.", "HX-24")
        else:
            context.record_scores()
            return True
    return False


def _latecomers(game: HexConquest) -> list[str]:
    return [player for player, pool in game.fleets.items() if pool.models]


def _begin_turn(context: Context[HexConquest]) -> None:
    for player in _latecomers(context.game):
        # With nowhere for a home, their army waits for a later turn.
        if homes.vacant_sites(context.game):
            setup.take_the_field(context, player)
            homes.roll_again(context, player)
            deployment.deploy_around_home(context, player)
    aggression.begin(context)


def why_over(view: HexConquestView, task_id: str) -> str:
    kind, _, rest = task_id.partition("-")
    if kind in muster.WHY_OVER or kind in ("map", "deploy", "home"):
        return "the campaign has moved past that part of its set-up"
    if past := why_past(task_id, view.turn):
        return past
    if kind in ("battle", *reports.KINDS):
        return reports.why_over(view, view.game.filings.get("-".join(rest.split("-")[:2])), kind)
    reasons = {"arrivals": "that game turn has been rolled", "aggression": "you have said that you are done"}
    return reasons.get(kind, "")
