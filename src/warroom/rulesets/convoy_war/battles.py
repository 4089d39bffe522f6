"""Reporting, confirming, disputing and settling battles (CO-1, CW-10 to CW-13)."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, HOUR, Campaign
from warroom.engine.step import Step
from warroom.engine.tasks import Task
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
from warroom.rulesets.convoy_war.scoring import Verdict, judge
from warroom.rulesets.convoy_war.state import Battle, ConvoyWar, Fielded, by_id
from warroom.rulesets.convoy_war.view import Sight, name_of_model

NEVER_PLAYED = "It counts as never played."


class Report(Action, frozen=True, tag="report"):
    """Lists every model that either side fielded, with what happened to it, for the opponent to confirm."""

    label = "Report the result"
    fielded: Annotated[tuple[Fielded, ...], about("Models fielded")] = ()

    @classmethod
    def choices(cls, view: Sight, subject: str) -> dict[str, Choices]:
        sides = view.game.battles[subject].sides
        labels = {model.id: model.name for side in sides for model in view.game.fleets[side].on_battle}
        only = "Only the two sides' models on Battle can be fielded"
        return {
            "fielded": Choices(labels, lambda model: f"{only}, and {name_of_model(view, model)} is not one.", "CW-10")
        }

    def check(self, view: Sight, subject: str) -> None:
        mentions = Counter(entry.model for entry in self.fielded)
        for side in view.game.battles[subject].sides:
            models = by_id(view.game.fleets[side].models)
            entries = [(models[entry.model], entry) for entry in self.fielded if entry.model in models]
            if not entries:
                raise Refusal(
                    f"Each side fields at least one model; mark those that {view.players[side]} used.", "CW-11"
                )
            for model, entry in entries:
                if mentions[model.id] > 1:
                    raise Refusal(f"{model.name} is in the report more than once.", "CW-10")
                if entry.damage > model.hull_left:
                    sentence = (
                        f"{model.name} has {model.hull_left} hull left, so it cannot take {entry.damage:,} damage."
                    )
                    raise Refusal(sentence, "CW-13")

    def apply(self, step: Step[ConvoyWar]) -> None:
        battle = step.game.battles[step.subject]
        kind = "Corrected report" if battle.revision else "Report"
        battle = replace(battle, status="reported", report=self.fielded, revision=battle.revision + 1)
        verdict, opponent = _verdict(step, battle), step.players[battle.opponent(step.player_id)]
        battle = replace(battle, reporter=step.player_id, reported_at=step.now, note=verdict.headline)
        step.game.battles[battle.id] = battle
        step.log(f"{kind} by {step.player}. If {opponent} confirms: {verdict.headline}.", "CO-1", *verdict.workings)


class Confirm(Action, frozen=True, tag="confirm"):
    label = "Confirm"

    def apply(self, step: Step[ConvoyWar]) -> None:
        how = "unanswered, so accepted" if step.by_default else f"confirmed by {step.player.name}"
        _settle(step, step.game.battles[step.subject], how)


class Dispute(Action, frozen=True, tag="dispute"):
    label = "Dispute"
    note: Annotated[
        str, about("What is wrong", "The gamesmaster decides. Everyone can read this.", min_length=1, max_length=500)
    ]

    def apply(self, step: Step[ConvoyWar]) -> None:
        battle = step.game.battles[step.subject]
        step.game.battles[battle.id] = replace(battle, status="disputed", note=self.note)
        step.log(f"{step.player} disputes the report by {step.players[battle.reporter]}: “{self.note}”", "CO-1")


class Uphold(Action, frozen=True, tag="uphold"):
    label = "Accept as reported"

    def apply(self, step: Step[ConvoyWar]) -> None:
        _settle(step, step.game.battles[step.subject], "accepted by the gamesmaster")


class Settle(Report, frozen=True, tag="settle"):
    """The gamesmaster's own report, which needs no confirming."""

    label = "Enter the result"

    def apply(self, step: Step[ConvoyWar]) -> None:
        _settle(step, replace(step.game.battles[step.subject], report=self.fielded), "settled by the gamesmaster")


class Void(Action, frozen=True, tag="void"):
    label = "Count as never played"
    warning = "Count this battle as never played? Neither side gets losses or rewards."

    def apply(self, step: Step[ConvoyWar]) -> None:
        void(step, step.game.battles[step.subject])


def _verdict(step: Step[ConvoyWar], battle: Battle) -> Verdict:
    first, second = battle.sides
    return judge((step.players[first], step.players[second]), step.game.fleets, battle.report, step.game.settings)


def _settle(step: Step[ConvoyWar], battle: Battle, how: str) -> None:
    game, verdict = step.game, _verdict(step, battle)
    for side, enemy, grade in zip(verdict.sides, reversed(verdict.sides), verdict.grades, strict=True):
        fleet, after = game.fleets[side.player.id], by_id(side.after)
        game.fleets[side.player.id] = replace(
            fleet,
            models=tuple(after.get(model.id, model) for model in fleet.models),
            purse=replace(fleet.purse, result=grade, prize_hull=enemy.hull_prized),
            results=fleet.results | {grade: fleet.results.get(grade, 0) + 1},
            met=fleet.met | {enemy.player.id: fleet.met.get(enemy.player.id, 0) + 1},
        )
    game.battles[battle.id] = replace(battle, status="settled", report=(), note=verdict.headline)
    step.log(f"{versus(step, battle.sides)}: {verdict.headline} ({how}).", "CW-12", *verdict.workings)
    step.record_scores()


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    game, battles = campaign.game, campaign.game.battles.values()
    for battle in battles:
        yield from _battle_tasks(campaign, battle)
    candidates = pairable(game.fleets, battles)
    for player in candidates:
        if other_opponents(player, candidates, battles, game.sitting_out):
            title = "Playing someone else?" if open_battle_of(player, battles) else "No battle this turn"
            task_id = f"opponent-{game.turn}-{player}"
            yield Task(id=task_id, title=title, owners=(player,), offers=(ChooseOpponent,), waits=False)
    if len(candidates) > 2:
        yield Task(id=f"pairings-{game.turn}", title="Pairings", owners=(GAMESMASTER,), offers=(Pair,), waits=False)


def _battle_tasks(campaign: Campaign[ConvoyWar], battle: Battle) -> Iterator[Task]:
    title = " v ".join(str(campaign.players[side]) for side in battle.sides)
    version, subject, gamesmaster = f"{battle.id}-{battle.revision}", battle.id, (GAMESMASTER,)
    if battle.status == "open":
        yield Task(
            id=f"battle-{battle.id}",
            title=title,
            owners=battle.sides,
            offers=(Report, SitOut),
            default=SitOut(),
            if_silent=NEVER_PLAYED,
            subject=subject,
        )
        offers: tuple[type[Action], ...] = (Settle, Void)
        yield Task(id=f"settle-{version}", title=title, owners=gamesmaster, offers=offers, waits=False, subject=subject)
    elif battle.status == "reported":
        yield Task(
            id=f"confirm-{version}",
            title=f"Confirm {title}",
            owners=(battle.opponent(battle.reporter),),
            offers=(Confirm, Dispute),
            default=Confirm(),
            if_silent="The report is accepted.",
            not_before=battle.reported_at + campaign.game.settings.confirm_hours * HOUR,
            subject=subject,
        )
        reporter = (battle.reporter,)
        yield Task(
            id=f"correct-{version}", title=title, owners=reporter, offers=(Report,), waits=False, subject=subject
        )
        offers = (Uphold, Settle, Void)
        yield Task(id=f"settle-{version}", title=title, owners=gamesmaster, offers=offers, waits=False, subject=subject)
    elif battle.status == "disputed":
        yield Task(
            id=f"dispute-{version}",
            title=f"Settle {title}",
            owners=gamesmaster,
            offers=(Settle, Uphold, Void),
            default=Void(),
            if_silent=NEVER_PLAYED,
            subject=subject,
        )


def are_over(game: ConvoyWar) -> bool:
    return all(battle.status in ("settled", "void", "dropped") for battle in game.battles.values())
