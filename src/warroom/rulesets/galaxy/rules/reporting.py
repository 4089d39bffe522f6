"""Ending a game: its report (CO-1), a game never played (CO-2), and one left unfinished (GX-17)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import sentence
from warroom.kit import readiness, reports
from warroom.rulesets.galaxy.rules import unplayed
from warroom.rulesets.galaxy.rules.battle_setup import Agree, Disagree, Propose
from warroom.rulesets.galaxy.rules.conflicts import GAMES, secret_task
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.natives import StandDown
from warroom.rulesets.galaxy.rules.sides import audience, consequence, side_name, teams
from warroom.rulesets.galaxy.rules.state import DRAW, Battle, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


class Report(Action, frozen=True, tag="report"):
    label = "Report the result"
    winner: Annotated[str, one_of("results", "Who won")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        battle = view.game.battles[subject]
        place = view.game.chart.by_id[battle.location]
        labels = {side: sentence(side_name(battle, side, view.players)) for side in battle.sides} | {DRAW: "A draw"}
        hints = {result: f"{sentence(consequence(battle, result, place, view.players))}." for result in labels}
        return {"results": Choices(labels, lambda _: "Say which side won, or that it was a draw.", "GX-15", hints)}

    def apply(self, context: Context[Galaxy]) -> None:
        game, battle = context.game, context.game.battles[context.subject]
        headline = consequence(battle, self.winner, game.chart.by_id[battle.location], context.players)
        reports.file(context, self.winner, battle.sides, headline, (), audience(game, battle))


class Settle(Report, frozen=True, tag="settle"):
    """The gamesmaster's own report, which needs no confirming."""

    label = "Name the winner"


class _AmongTheSides:
    __slots__ = ()

    def audience(self, context: Context[Galaxy]) -> tuple[str, ...]:
        return audience(context.game, context.game.battles[context.subject])


class Ready(_AmongTheSides, readiness.Ready, frozen=True, tag="ready"):
    """If the game is never played, a planet defends itself only against an attacker who alone was ready."""


class NotPlaying(_AmongTheSides, readiness.NotPlaying, frozen=True, tag="not_playing"):
    __doc__ = readiness.NotPlaying.__doc__


class Refer(Action, frozen=True, tag="refer"):
    """For an unfinished game, or a mission that the sides cannot agree."""

    label = "Ask the gamesmaster"
    question: Annotated[
        str,
        about(
            "What needs deciding",
            "Such as an unfinished game, or who defends. The gamesmaster will see this battle, even if they play.",
            min_length=1,
            max_length=500,
        ),
    ]

    def apply(self, context: Context[Galaxy]) -> None:
        battle = context.game.battles[context.subject]
        battle.question, battle.is_shown_to_gamesmaster = self.question, True
        battle.askers.append(context.owners[0])
        context.log(
            f"{context.player} asks the gamesmaster: “{self.question}”", "GX-17", to=audience(context.game, battle)
        )


class Dismiss(Action, frozen=True, tag="dismiss"):
    label = "Leave it to the players"

    def apply(self, context: Context[Galaxy]) -> None:
        battle = context.game.battles[context.subject]
        battle.question = ""
        context.log("The gamesmaster leaves the rest to the players.", "GX-17", to=audience(context.game, battle))


class Adjourn(Action, frozen=True, tag="adjourn"):
    """The game carries over to the next turn. The defender may move meanwhile, but the attacker misses a move."""

    label = "Carry it over"

    def apply(self, context: Context[Galaxy]) -> None:
        game, battle = context.game, context.game.battles[context.subject]
        game.filings.pop(battle.id, None)
        game.conflicts[battle.id].stage, game.conflicts[battle.id].fate = "done", "adjourned"
        game.fleets[battle.attacker].misses_move = True
        place = game.chart.by_id[battle.location]
        text = (
            f"The game at {place} carries over to the next turn, and {context.players[battle.attacker]} misses a move."
        )
        brief(context, audience(game, battle), text, "GX-17")


def settle_decided(context: Context[Galaxy]) -> None:
    game = context.game
    for subject, filing in reports.decided(context, game.filings):
        if filing.report is None:
            unplayed.call_off(context, game.battles[subject], filing)
        else:
            accept(context, game.battles[subject], filing.report, filing.how)
    for subject, battle in list(game.battles.items()):
        if subject in game.filings:
            battle.is_shown_to_gamesmaster |= bool(game.filings[subject].disputer)
        elif game.conflicts[subject].stage == "battle" and readiness.is_called_off(battle):
            unplayed.call_off(context, battle)


def accept(context: Context[Galaxy], battle: Battle, result: str, how: str) -> None:
    """Makes a result final. It takes effect with the turn's other results."""
    game = context.game
    conflict = game.conflicts[battle.id]
    conflict.stage = "done"
    conflict.fate = "fought"
    battle.result = result
    what = consequence(battle, result, game.chart.by_id[battle.location], context.players)
    brief(context, audience(game, battle), f"With the results: {what} ({how}).", "GX-15")


def tasks(campaign: Campaign[Galaxy], battle: Battle) -> Iterator[Task]:
    game, by_side = campaign.game, teams(campaign.game, battle)
    title = f"the battle at {game.chart.by_id[battle.location]}"
    adjourning = _adjourning(campaign, battle)
    if battle.id not in game.filings:
        for side, team in by_side.items():
            yield from _side_tasks(campaign, battle, sentence(title), side, team)
        if battle.question:
            yield secret_task(
                f"question-{game.conflicts[battle.id].attempt}-{len(battle.askers)}",
                f"A question on {title}",
                (GAMESMASTER,),
                Dismiss(),
                offers=(Settle, Adjourn, Propose, Dismiss),
                warnings=(adjourning,),
                if_silent="It is left to the players.",
                subject=battle.id,
            )
    if_never_played = unplayed.outcome_now(campaign, battle)
    for task in reports.tasks(campaign, battle.id, title, Report, Settle, if_never_played=if_never_played):
        if task.kind in ("confirm", "correct"):
            offers = (reports.Confirm, Report) if task.owners == (GAMESMASTER,) else task.offers
            yield replace(task, owners=by_side[task.owners[0]], offers=offers, secret=True)
        elif campaign.shows_all_to(GAMESMASTER) or GAMESMASTER in audience(game, battle):
            more = (Adjourn,) if battle.id in game.filings else (Adjourn, Propose)
            yield replace(task, offers=(*task.offers, *more), warnings=(*task.warnings, adjourning), secret=True)


def _adjourning(campaign: Campaign[Galaxy], battle: Battle) -> Caution:
    text = f"Carry this game over to the next turn? {campaign.players[battle.attacker]} misses a move."
    if battle.id in campaign.game.filings:
        text += " The report is thrown away."
    return Caution(Adjourn, text)


def _side_tasks(
    campaign: Campaign[Galaxy], battle: Battle, title: str, side: str, team: tuple[str, ...]
) -> Iterator[Task]:
    attempt = campaign.game.conflicts[battle.id].attempt
    says = battle.readiness.get(side)
    offers: list[type[Action]] = [Report, Propose] if says else [Report, Ready, Propose]
    if side not in (GAMESMASTER, *battle.askers) and not battle.question:
        offers.append(Refer)
    if side not in battle.fighters:
        offers.append(StandDown)
    if_not_playing = unplayed.forecast(campaign, battle, side, is_ready=False)
    if_silent = unplayed.forecast(campaign, battle, side, is_ready=True) if says else if_not_playing
    yield secret_task(
        f"battle-{attempt}-{side}",
        title,
        team,
        NotPlaying(),
        offers=(*offers, NotPlaying),
        warnings=(Caution(NotPlaying, f"Say that you cannot play this game? {if_not_playing}"),),
        waits=says is not False and not battle.question,
        veil=GAMES.task,
        if_silent=f"{reports.NEVER_PLAYED} {if_silent}",
        subject=battle.id,
    )
    if battle.proposal and battle.proposer != side:
        yield Task(
            id=f"proposal-{attempt}-{battle.proposals}",
            title=f"Another mission for the battle at {campaign.game.chart.by_id[battle.location]}",
            owners=team,
            offers=(Agree, Disagree),
            waits=False,
            is_request=True,
            subject=battle.id,
            secret=True,
        )
