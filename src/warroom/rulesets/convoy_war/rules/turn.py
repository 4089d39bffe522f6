"""The order of a turn (CW-3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, why_past
from warroom.kit import muster, reports
from warroom.rulesets.convoy_war import pairings
from warroom.rulesets.convoy_war.rules import battles, ending, orders, raids, reinforcements, repairs
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.resources import next_purse
from warroom.rulesets.convoy_war.rules.state import ConvoyWar
from warroom.rulesets.convoy_war.rules.view import Sight

PHASES = {
    "orders": "Orders",
    "raids": "Raids",
    "battles": "Battles",
    "repairs": "Repairs",
    "reinforcements": "End",
    "vote": "End",
}
_TASKS = {
    "orders": orders.tasks,
    "battles": battles.tasks,
    "repairs": repairs.tasks,
    "reinforcements": reinforcements.tasks,
    "vote": ending.tasks,
}


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    if campaign.game.phase != "setup":
        yield from _TASKS[campaign.game.phase](campaign)
    yield from muster.tasks(campaign, EnterFleet)


def advance(context: Context[ConvoyWar]) -> None:
    game = context.game
    if game.phase == "setup":
        context.record_scores()
        _begin_turn(context)
    if game.phase == "orders" and len(game.sealed_orders) == len(game.fleets):
        orders.reveal(context)
        raids.resolve(context)
        game.phase, game.sitting_out = "battles", list(filter(context.campaign.is_absent, game.fleets))
        pairings.suggest(context)
    battles.settle_decided(context)
    if game.phase == "battles" and battles.are_over(game):
        game.phase = "repairs"
    if game.phase == "repairs" and not repairs.awaited(game):
        game.phase = "reinforcements"
        reinforcements.roll(context)
    if game.phase == "reinforcements" and not game.choosing and not game.awaiting_consent:
        ending.end_if_forced(context)
        if context.campaign.status == "running" and game.turn >= game.settings.vote_from_turn:
            game.phase = "vote"
        else:
            _end_turn(context)
    if game.phase == "vote" and len(game.sealed_votes) == len(game.fleets):
        ending.count_votes(context)
        _end_turn(context)


def _end_turn(context: Context[ConvoyWar]) -> None:
    game = context.game
    if context.campaign.status == "running":
        context.record_scores()
        for player, fleet in game.fleets.items():
            game.fleets[player] = replace(fleet, purse=next_purse(fleet.purse, game.settings))
        _begin_turn(context)


def _begin_turn(context: Context[ConvoyWar]) -> None:
    game = context.game
    game.turn += 1
    game.phase, game.battles, game.sitting_out = "orders", {}, []
    context.log(f"Turn {game.turn} begins.", "CW-3")


def why_over(view: Sight, task_id: str) -> str:
    kind, _, rest = task_id.partition("-")
    if past := why_past(task_id, view.turn):
        return past
    if kind in ("battle", *reports.KINDS):
        battle = view.game.battles.get("-".join(rest.split("-")[:3]))
        if battle is None:
            return "the pairings were changed, or one side sat out. Pick that opponent again to send your report"
        return reports.why_over(view, view.game.filings.get(battle.id), kind)
    reasons = {"orders": "this turn's orders have been revealed", "repairs": "your repairs for this turn are done"}
    return (reasons | muster.WHY_OVER).get(kind, "")
