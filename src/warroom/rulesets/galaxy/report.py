"""Ending a game: its report (CO-1), a game never played (CO-2), and one left unfinished (GX-17)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.step import Step
from warroom.engine.tasks import Task
from warroom.kit import readiness, reports
from warroom.rulesets.galaxy.battle import Agree, Disagree, Propose
from warroom.rulesets.galaxy.conflicts import GAMES, secret_task
from warroom.rulesets.galaxy.knowledge import brief
from warroom.rulesets.galaxy.sides import audience, consequence, side_name, teams
from warroom.rulesets.galaxy.state import DRAW, MOMENTS_A_TURN, Battle, Conflict, Galaxy
from warroom.rulesets.galaxy.view import Sight


class Report(Action, frozen=True, tag="report"):
    label = "Report the result"
    winner: Annotated[str, one_of("results", "Who won")]

    @classmethod
    def choices(cls, view: Sight, subject: str) -> dict[str, Choices]:
        battle = view.game.battles[subject]
        place = view.game.chart.by_id[battle.location]
        labels = {side: _sentence(side_name(battle, side, view.players)) for side in battle.sides} | {DRAW: "A draw"}
        hints = {result: f"{_sentence(consequence(battle, result, place, view.players))}." for result in labels}
        return {"results": Choices(labels, lambda _: "Say which side won, or that it was a draw.", "GX-15", hints)}

    def apply(self, step: Step[Galaxy]) -> None:
        game, battle = step.game, step.game.battles[step.subject]
        headline = consequence(battle, self.winner, game.chart.by_id[battle.location], step.players)
        reports.file(step, self.winner, battle.sides, headline, (), audience(game, battle))


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]


class Settle(Report, frozen=True, tag="settle"):
    """The gamesmaster's own report, which needs no confirming."""

    label = "Name the winner"


class _AmongTheSides:
    __slots__ = ()

    def audience(self, step: Step[Galaxy]) -> tuple[str, ...]:
        return audience(step.game, step.game.battles[step.subject])


class Ready(_AmongTheSides, readiness.Ready, frozen=True, tag="ready"):
    __doc__ = readiness.Ready.__doc__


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

    def apply(self, step: Step[Galaxy]) -> None:
        battle = step.game.battles[step.subject]
        battle.question, battle.is_shown_to_gamesmaster = self.question, True
        battle.askers.append(step.owners[0])
        step.log(f"{step.player} asks the gamesmaster: “{self.question}”", "GX-17", to=audience(step.game, battle))


class Dismiss(Action, frozen=True, tag="dismiss"):
    label = "Leave it to the players"

    def apply(self, step: Step[Galaxy]) -> None:
        battle = step.game.battles[step.subject]
        battle.question = ""
        step.log("The gamesmaster leaves the rest to the players.", "GX-17", to=audience(step.game, battle))


class Adjourn(Action, frozen=True, tag="adjourn"):
    """The game carries over to the next turn. The defender may move meanwhile, but the attacker misses a move."""

    label = "Carry it over"
    warning = "Carry this game over to the next turn? The attacker misses a move."

    def apply(self, step: Step[Galaxy]) -> None:
        game, battle = step.game, step.game.battles[step.subject]
        game.filings.pop(battle.id, None)
        game.conflicts[battle.id].stage, game.conflicts[battle.id].fate = "done", "adjourned"
        attacker = battle.other(battle.terms.defender)
        game.fleets[attacker].misses_move = True
        place = game.chart.by_id[battle.location]
        text = f"The game at {place} carries over to the next turn, and {step.players[attacker]} misses a move."
        brief(step, audience(game, battle), text, "GX-17")


def settle_decided(step: Step[Galaxy]) -> None:
    game = step.game
    for subject, filing in reports.decided(step, game.filings):
        conflict, battle = game.conflicts[subject], game.battles[subject]
        if filing.report is None:
            _never_played(step, conflict, battle)
        else:
            conflict.stage, conflict.fate, battle.result = "done", "fought", filing.report
            what = consequence(battle, battle.result, game.chart.by_id[battle.location], step.players)
            brief(step, audience(game, battle), f"With the results: {what} ({filing.how}).", "GX-15")
    for subject, battle in list(game.battles.items()):
        if subject in game.filings:
            battle.is_shown_to_gamesmaster |= bool(game.filings[subject].disputer)
        elif game.conflicts[subject].stage == "battle" and readiness.is_called_off(battle):
            _never_played(step, game.conflicts[subject], battle)


def _never_played(step: Step[Galaxy], conflict: Conflict, battle: Battle) -> None:
    game, ready = step.game, readiness.alone_ready(battle)
    conflict.stage = "done"
    if battle.kind != "duel" and ready == battle.sides[0]:
        conflict.fate, outcome = "undefended", "Only the attacker was ready, so the planet rolls to defend itself."
    else:
        if battle.kind != "duel":
            leaving = [battle.sides[0]]
        elif ready:
            leaving = [battle.other(ready)]
        else:
            leaving = [side for side in battle.sides if game.fleets[side].arrived // MOMENTS_A_TURN == battle.turn - 1]
        # After a game that was carried over, the defender may have left already.
        leaving = [side for side in leaving if game.fleets[side].location == battle.location]
        conflict.backing_off += leaving
        outcome = f"{step.names(leaving)} will back off." if leaving else "Both fleets stay."
    text = f"The game at {game.chart.by_id[battle.location]} counts as never played. {outcome}"
    brief(step, audience(game, battle), text, "CO-2")
    del game.battles[battle.id]


def tasks(campaign: Campaign[Galaxy], battle: Battle) -> Iterator[Task]:
    game, by_side = campaign.game, teams(campaign.game, battle)
    title = f"the battle at {game.chart.by_id[battle.location]}"
    if battle.id not in game.filings:
        for side, team in by_side.items():
            yield from _side_tasks(battle, _sentence(title), side, team)
        if battle.question:
            yield secret_task(
                f"question-{battle.id}-{len(battle.askers)}",
                f"A question on {title}",
                (GAMESMASTER,),
                Dismiss(),
                offers=(Settle, Adjourn, Propose, Dismiss),
                if_silent="It is left to the players.",
                subject=battle.id,
            )
    for task in reports.tasks(campaign, battle.id, title, Report, Settle):
        if task.kind in ("confirm", "correct"):
            offers = (reports.Confirm, Report) if task.owners == (GAMESMASTER,) else task.offers
            yield replace(task, owners=by_side[task.owners[0]], offers=offers, secret=True)
        elif campaign.shows_all_to(GAMESMASTER) or GAMESMASTER in audience(game, battle):
            more = (Adjourn,) if battle.id in game.filings else (Adjourn, Propose)
            yield replace(task, offers=(*task.offers, *more), secret=True)


def _side_tasks(battle: Battle, title: str, side: str, team: tuple[str, ...]) -> Iterator[Task]:
    says = battle.readiness.get(side)
    offers: list[type[Action]] = [Report, *(() if says else (Ready,)), Propose]
    offers += [Refer] if side not in (GAMESMASTER, *battle.askers) and not battle.question else []
    yield secret_task(
        f"battle-{battle.id}-{side}",
        title,
        team,
        NotPlaying(),
        offers=(*offers, NotPlaying),
        waits=says is not False and not battle.question,
        veil=GAMES.task,
        if_silent=reports.NEVER_PLAYED,
        subject=battle.id,
    )
    if battle.proposal and battle.proposer != side:
        task_id = f"proposal-{battle.id}-{battle.proposals}"
        yield Task(
            id=task_id, title=title, owners=team, offers=(Agree, Disagree), waits=False, subject=battle.id, secret=True
        )
