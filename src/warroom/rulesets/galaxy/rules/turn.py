"""The order of a turn (GX-4)."""

from collections.abc import Iterator

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, why_past
from warroom.kit import reports
from warroom.rulesets.galaxy.rules import (
    armies,
    challenges,
    conflicts,
    diplomacy,
    invasion,
    latecomers,
    movement,
    natives,
    news,
    orders,
    purchases,
    reporting,
    results,
    setup,
)
from warroom.rulesets.galaxy.rules.empire import in_play
from warroom.rulesets.galaxy.rules.state import Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView

PHASES = {"conflicts": "Conflicts", "results": "Results", "purchases": "Purchases", "movement": "Movement"}


def tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    game = campaign.game
    if game.phase == "conflicts":
        yield from _conflict_tasks(campaign)
    elif game.phase == "purchases":
        yield from purchases.tasks(campaign)
    elif game.phase == "movement":
        yield from orders.tasks(campaign)
    if game.phase != "setup":
        yield from news.tasks(game)
        yield from latecomers.tasks(campaign)
    yield from armies.tasks(campaign)
    yield from setup.tasks(campaign)


def _conflict_tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    game = campaign.game
    for conflict in game.conflicts.values():
        if conflict.stage == "rivalry":
            yield from challenges.tasks(game, conflict)
        elif conflict.stage == "pressing":
            yield from invasion.pressing_tasks(game, conflict)
        elif conflict.stage == "stand_in":
            yield from natives.tasks(campaign, conflict)
        elif conflict.stage == "battle":
            yield from reporting.tasks(campaign, game.battles[conflict.id])
    yield from invasion.defence_tasks(campaign)


def free_tasks(campaign: Campaign[Galaxy], player: str) -> Iterator[Task]:
    if campaign.status == "running" and player in campaign.game.fleets:
        yield from natives.volunteer_task(campaign, player)
        for task_of in (orders.probe_task, armies.free_task, diplomacy.task, news.broadcast_task):
            yield from task_of(campaign.game, player)


def advance(context: Context[Galaxy]) -> None:
    game, began_in = context.game, context.game.phase
    if game.phase == "setup":
        setup.begin(context)
        purchases.write_diary(context)
        game.phase = "movement"
    if game.phase == "movement":
        latecomers.let_in(context)
    if game.phase == "movement" and len(game.sealed_orders) == len(in_play(game)):
        arrivals = movement.resolve(context)
        game.turn, game.phase = game.turn + 1, "conflicts"
        for fleet in game.fleets.values():
            fleet.broadcasts_this_turn = 0
            fleet.broadcasts_stopped = 0
        context.log(f"The fleets have moved, and turn {game.turn} begins.", "GX-4")
        conflicts.open_all(context, arrivals)
    if game.phase == "conflicts":
        _advance_conflicts(context)
        if all(conflict.stage == "done" for conflict in game.conflicts.values()):
            results.resolve(context, took_time=began_in == "conflicts")
            game.phase = "purchases"
            if context.campaign.status == "ended":
                purchases.write_diary(context)
    if game.phase == "purchases" and len(game.sealed_baskets) == len(in_play(game)):
        purchases.resolve(context)
        latecomers.let_in(context)
        game.phase = "movement"


def _advance_conflicts(context: Context[Galaxy]) -> None:
    """Invaders first, everywhere, since an owner's choice hangs on what their own fleet is doing."""
    reporting.settle_decided(context)
    for conflict in context.game.conflicts.values():
        if conflict.stage == "rivalry":
            challenges.advance(context, conflict)
        if conflict.stage == "pressing":
            invasion.choose_attacker(context, conflict)
        if conflict.stage == "stand_in":
            natives.advance(context, conflict)
    for conflict in context.game.conflicts.values():
        if conflict.owner and conflict.invaders and conflict.stage != "pressing":
            invasion.meet_attack(context, conflict)


def why_over(view: GalaxyView, task_id: str) -> str:
    """From the view alone, so the answer is the same whether or not such a task ever was."""
    kind, _, rest = task_id.partition("-")
    has_turn = kind not in ("leave", "army", "role", "admit", "late")
    if has_turn and (past := why_past(task_id, view.turn)):
        return past
    subject = "-".join(rest.split("-")[:2])
    if kind in ("battle", *reports.KINDS) and subject in view.game.battles:
        return reports.why_over(view, view.game.filings.get(subject), kind)
    reasons = {
        "buy": "this turn's purchases have been made",
        "volunteer": "the natives have a player, or you now have a game",
        "proposal": "another mission has been proposed or set",
        **dict.fromkeys(("start", "chart", "role"), "the campaign has started"),
    }
    return reasons.get(kind, "")
