"""Reporting battles, and what a final report does (CW-10 to CW-13)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task
from warroom.kit import reports
from warroom.kit.damage import Damage, check_damage
from warroom.kit.models import by_id
from warroom.rulesets.convoy_war.pairings import (
    ChooseOpponent,
    Pair,
    SitOut,
    open_battle_of,
    other_opponents,
    pairable,
    versus,
    void,
)
from warroom.rulesets.convoy_war.rules.scoring import judge
from warroom.rulesets.convoy_war.rules.state import Battle, ConvoyWar
from warroom.rulesets.convoy_war.rules.view import Sight, name_of_model


class Report(Action, frozen=True, tag="report"):
    """Lists every model that either side fielded, with what happened to it, for the opponent to confirm."""

    label = "Report the result"
    fielded: Annotated[tuple[Damage, ...], about("Models fielded")] = ()

    @classmethod
    def choices(cls, view: Sight, subject: str) -> dict[str, Choices]:
        sides = view.game.battles[subject].sides
        labels = {model.id: model.name for side in sides for model in view.game.fleets[side].on_battle}
        only = "Only the two sides' models on Battle can be fielded"
        return {
            "fielded": Choices(labels, lambda model: f"{only}, and {name_of_model(view, model)} is not one.", "CW-10")
        }

    def check(self, view: Sight, subject: str) -> None:
        for side in view.game.battles[subject].sides:
            models = by_id(view.game.fleets[side].models)
            entries = [entry for entry in self.fielded if entry.model in models]
            if not entries:
                raise Refusal(
                    f"Each side fields at least one model; mark those that {view.players[side]} used.", "CW-11"
                )
            check_damage(entries, models, "CW-13")

    def apply(self, context: Context[ConvoyWar]) -> None:
        game, battle = context.game, context.game.battles[context.subject]
        verdict = judge(battle, context.players, game.fleets, self.fielded, game.settings)
        game.battles[battle.id] = replace(battle, status="reported")
        reports.file(context, self.fielded, battle.sides, verdict.headline, verdict.workings)


class Settle(Report, frozen=True, tag="settle"):
    """The gamesmaster's own report, which needs no confirming."""

    label = "Enter the result"


def settle_decided(context: Context[ConvoyWar]) -> None:
    for subject, filing in reports.decided(context, context.game.filings):
        if filing.report is None:
            void(context, context.game.battles[subject])
        else:
            settle(context, context.game.battles[subject], filing.report, filing.how)


def wind_up(context: Context[ConvoyWar]) -> None:
    reports.close_all(context)
    settle_decided(context)


def settle(context: Context[ConvoyWar], battle: Battle, report: tuple[Damage, ...], how: str) -> None:
    game = context.game
    verdict = judge(battle, context.players, game.fleets, report, game.settings)
    for side, enemy, grade in zip(verdict.sides, reversed(verdict.sides), verdict.grades, strict=True):
        fleet, after = game.fleets[side.player.id], by_id(side.after)
        game.fleets[side.player.id] = replace(
            fleet,
            models=tuple(after.get(model.id, model) for model in fleet.models),
            purse=replace(fleet.purse, result=grade, prize_hull=enemy.hull_prized),
            results=fleet.results | {grade: fleet.results.get(grade, 0) + 1},
            met=fleet.met | {enemy.player.id: fleet.met.get(enemy.player.id, 0) + 1},
        )
    game.battles[battle.id] = replace(battle, status="settled", result=verdict.headline)
    context.log(f"{versus(context, battle.sides)}: {verdict.headline} ({how}).", "CW-12", *verdict.workings)
    context.record_scores()


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    game, battles = campaign.game, campaign.game.battles.values()
    for battle in battles:
        title = " v ".join(str(campaign.players[side]) for side in battle.sides)
        if battle.status == "open":
            yield Task(
                id=f"battle-{battle.id}",
                title=title,
                owners=battle.sides,
                offers=(Report, SitOut),
                default=SitOut(),
                if_silent=reports.NEVER_PLAYED,
                clock=game.clock,
                subject=battle.id,
            )
        if battle.status in ("open", "reported"):
            yield from reports.tasks(campaign, battle.id, title, Report, Settle, game.clock)
    candidates = pairable(game.fleets, battles)
    for player in candidates:
        if other_opponents(player, candidates, battles, game.sitting_out):
            title = "Playing someone else?" if open_battle_of(player, battles) else "Nobody is free to fight you"
            task_id = f"opponent-{game.turn}-{player}"
            yield Task(id=task_id, title=title, owners=(player,), offers=(ChooseOpponent,), waits=False)
    if len(candidates) > 2:
        yield Task(id=f"pairings-{game.turn}", title="Pairings", owners=(GAMESMASTER,), offers=(Pair,), waits=False)


def are_over(game: ConvoyWar) -> bool:
    return all(battle.status not in ("open", "reported") for battle in game.battles.values())
