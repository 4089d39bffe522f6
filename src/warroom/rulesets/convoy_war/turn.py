"""The order of a turn (CW-3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.state import Campaign
from warroom.engine.step import Step
from warroom.engine.tasks import Task
from warroom.rulesets.convoy_war import battles, ending, muster, orders, pairings, raids, reinforcements, repairs
from warroom.rulesets.convoy_war.resources import next_purse
from warroom.rulesets.convoy_war.state import ConvoyWar

PHASES = {
    "orders": "Orders",
    "raids": "Raids",
    "battles": "Battles",
    "repairs": "Repairs",
    "reinforcements": "End",
    "vote": "End",
}
_TASKS = {
    "setup": muster.tasks,
    "orders": orders.tasks,
    "battles": battles.tasks,
    "repairs": repairs.tasks,
    "reinforcements": reinforcements.tasks,
    "vote": ending.tasks,
}


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    yield from _TASKS[campaign.game.phase](campaign)
    if campaign.status != "setup":
        yield from muster.late_tasks(campaign)


def advance(step: Step[ConvoyWar]) -> None:
    game = step.game
    if game.phase == "setup":
        step.record_scores()
        _begin_turn(step)
    if game.phase == "orders" and len(game.sealed_orders) == len(game.fleets):
        orders.reveal(step)
        raids.resolve(step)
        game.phase = "battles"
        pairings.suggest(step)
    if game.phase == "battles" and battles.are_over(game):
        game.phase = "repairs"
    if game.phase == "repairs" and not repairs.awaited(game):
        game.phase = "reinforcements"
        reinforcements.roll(step)
    if game.phase == "reinforcements" and not game.choosing and not game.awaiting_consent:
        ending.end_if_forced(step)
        if step.campaign.status == "running" and game.turn >= game.settings.vote_from_turn:
            game.phase = "vote"
        else:
            _end_turn(step)
    if game.phase == "vote" and len(game.sealed_votes) == len(game.fleets):
        ending.count_votes(step)
        _end_turn(step)


def _end_turn(step: Step[ConvoyWar]) -> None:
    game = step.game
    if step.campaign.status == "running":
        step.record_scores()
        for player, fleet in game.fleets.items():
            game.fleets[player] = replace(fleet, purse=next_purse(fleet.purse, game.settings))
        _begin_turn(step)


def _begin_turn(step: Step[ConvoyWar]) -> None:
    game = step.game
    game.turn += 1
    game.phase, game.battles, game.sitting_out = "orders", {}, []
    step.log(f"Turn {game.turn} begins.", "CW-3")
