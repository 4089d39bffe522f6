"""The part that asks for each game to be played, and takes its report (CO-1, GX-15).

All of a battle's tasks are secret, and a side's governor may answer them too.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.exports import Fixture, RosterRow
from warroom.engine.fields import one_of
from warroom.engine.results import Accepted
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.text import sentence
from warroom.engine.view import View
from warroom.kit.battles import NEVER_PLAYED, Battles, Verdict, for_the_gamesmaster
from warroom.kit.confirmation import Dispute
from warroom.kit.filings import Filing, ViewWithBattles
from warroom.kit.readiness import NotPlaying, Ready, is_called_off
from warroom.rulesets.galaxy.rules import unplayed
from warroom.rulesets.galaxy.rules.armies import roster_of
from warroom.rulesets.galaxy.rules.events.battles import BattleResult, ResultAccepted
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.missions import Agree, Disagree, Propose
from warroom.rulesets.galaxy.rules.natives import StandDown
from warroom.rulesets.galaxy.rules.secret_tasks import GAMES, in_secret
from warroom.rulesets.galaxy.rules.sides import combatant, combatants, result_of
from warroom.rulesets.galaxy.rules.state import DRAW, Battle, Galaxy
from warroom.rulesets.galaxy.rules.unfinished import Adjourn, Dismiss, Refer, adjourning_caution
from warroom.rulesets.galaxy.rules.view import GalaxyView


class Report(Action, frozen=True, tag="report"):
    label = "Report the result"
    winner: Annotated[str, one_of("results", "Who won")]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        battle = view.game.battles[subject]
        place = view.game.place_name(battle.location)
        labels = {side: sentence(combatant(battle, side, view.players).name()) for side in battle.sides}
        labels[DRAW] = "A draw"
        hints = {winner: sentence(f"{result_of(battle, winner, place, view.players).words()}.") for winner in labels}
        return {"results": Choices(labels, lambda _: "Say which side won, or that it was a draw.", "GX-15", hints)}

    def apply(self, context: Context[Galaxy]) -> None:
        BATTLES.file(context, self.winner)


Settle = for_the_gamesmaster(Report, "Name the winner")


class GalaxyBattles(Battles[Galaxy, Battle, str, BattleResult]):
    report_action = Report
    settle_action = Settle
    other_actions = (Ready, NotPlaying, Propose, Agree, Disagree, Refer, Dismiss, Adjourn, StandDown)

    def open_battles(self, game: Galaxy) -> dict[str, Battle]:
        return {battle.id: battle for battle in game.battles.values() if game.conflicts[battle.id].stage == "battle"}

    def can_be_reported(self, game: Galaxy, battle: Battle) -> bool:
        # A battle that is carried over rests until the next turn's conflicts.
        return game.phase == "conflicts"

    def title(self, campaign: Campaign[Galaxy], battle: Battle) -> str:
        return f"the battle at {campaign.game.place_name(battle.location)}"

    def judge(self, campaign: Campaign[Galaxy], battle: Battle, report: str) -> Verdict[BattleResult]:
        return Verdict(result_of(battle, report, campaign.game.place_name(battle.location), campaign.players))

    def accept(self, context: Context[Galaxy], battle: Battle, report: str, accepted: Accepted | None) -> None:
        """Makes a result final. The results phase gives it its effect, and announces it as settled."""
        conflict = context.game.conflicts[battle.id]
        conflict.stage = "done"
        conflict.fate = "fought"
        battle.result = report
        verdict = self.judge(context.campaign, battle, report)
        brief(context, context.game.audience(battle), ResultAccepted(verdict.result, accepted))

    def is_abandoned(self, game: Galaxy, battle: Battle) -> bool:
        return is_called_off(battle)

    def if_never_played(self, campaign: Campaign[Galaxy], battle: Battle) -> str:
        return unplayed.outcome_now(campaign, battle)

    def never_played(self, context: Context[Galaxy], battle: Battle, filing: Filing[str, BattleResult] | None) -> None:
        # As the campaign ends, the battle lapses with its conflict instead, and nobody gives ground (CO-5).
        if not context.is_ending:
            unplayed.call_off(context, battle, filing)

    def playing_tasks(self, campaign: Campaign[Galaxy], battle: Battle) -> Iterator[Task]:
        game = campaign.game
        title = self.title(campaign, battle)
        for side, team in game.teams(battle).items():
            yield in_secret(_playing_task(campaign, battle, title, team))
            if battle.proposal and battle.proposer != side:
                yield _proposal_task(game, battle, title, team)
        if battle.question:
            yield in_secret(_question_task(campaign, battle, title))

    def report_tasks(self, campaign: Campaign[Galaxy], battle: Battle) -> Iterator[Task]:
        game = campaign.game
        gamesmaster_knows = campaign.shows_all_to(GAMESMASTER) or GAMESMASTER in game.audience(battle)
        for task in super().report_tasks(campaign, battle):
            if task.kind in ("confirm", "correct"):
                yield _for_the_whole_team(game, battle, task)
            elif gamesmaster_knows:
                yield _with_further_rulings(campaign, battle, task)

    def advance(self, context: Context[Galaxy]) -> None:
        super().advance(context)
        game = context.game
        for battle_id, filing in game.filings.items():
            if filing.disputer:
                game.battles[battle_id].is_shown_to_gamesmaster = True

    def withdraw(self, context: Context[Galaxy], player: str) -> None:
        """Does nothing, since `leaving` closes a leaver's battle together with the rest of its conflict."""

    def why_over(self, view: View[ViewWithBattles], key: TaskKey) -> str:
        if key.why_past(view.turn):
            return ""
        if key.kind == "proposal":
            return "another mission has been proposed or set"
        has_report = any(key.is_about(battle_id) for battle_id in view.game.filings)
        if key.kind == self.kind and not has_report:
            return "the battle has been settled or called off, or has another stand-in"
        return super().why_over(view, key)

    def fixtures(self, view: GalaxyView) -> list[Fixture]:
        return [_fixture(view, battle) for battle in view.game.battles.values() if not battle.result]


BATTLES = GalaxyBattles()


def _playing_task(campaign: Campaign[Galaxy], battle: Battle, title: str, team: tuple[str, ...]) -> Task:
    side = team[0]
    is_ready = battle.readiness.get(side)
    if_not_playing = unplayed.forecast(campaign, battle, side, is_ready=False)
    if_silent = unplayed.forecast(campaign, battle, side, is_ready=True) if is_ready else if_not_playing
    return Task(
        key=TaskKey("battle", subject=campaign.game.conflicts[battle.id].attempt, player=side),
        title=sentence(title),
        owners=team,
        offers=_playing_offers(battle, side),
        default=NotPlaying(),
        warnings=(Caution(NotPlaying, f"Say that you cannot play this game? {if_not_playing}"),),
        waits=is_ready is not False and not battle.question,
        veil=GAMES.task,
        if_silent=f"{NEVER_PLAYED} {if_silent}",
        subject=battle.id,
    )


def _playing_offers(battle: Battle, side: str) -> tuple[type[Action], ...]:
    offers: list[type[Action]] = [Report]
    if not battle.readiness.get(side):
        offers.append(Ready)
    offers.append(Propose)
    if side != GAMESMASTER and side not in battle.askers and not battle.question:
        offers.append(Refer)
    if side not in battle.fighters:
        offers.append(StandDown)
    return (*offers, NotPlaying)


def _proposal_task(game: Galaxy, battle: Battle, title: str, team: tuple[str, ...]) -> Task:
    return Task(
        key=TaskKey("proposal", subject=game.conflicts[battle.id].attempt, revision=battle.proposals),
        title=f"Another mission for {title}",
        owners=team,
        offers=(Agree, Disagree),
        waits=False,
        is_request=True,
        subject=battle.id,
        secret=True,
    )


def _question_task(campaign: Campaign[Galaxy], battle: Battle, title: str) -> Task:
    return Task(
        key=TaskKey("question", subject=campaign.game.conflicts[battle.id].attempt, revision=len(battle.askers)),
        title=f"A question on {title}",
        owners=(GAMESMASTER,),
        offers=(Settle, Adjourn, Propose, Dismiss),
        default=Dismiss(),
        warnings=(adjourning_caution(campaign, battle),),
        if_silent="It is left to the players.",
        subject=battle.id,
    )


def _for_the_whole_team(game: Galaxy, battle: Battle, task: Task) -> Task:
    """Opens a side's task on a report to its governor too."""
    [side] = task.owners
    offers = task.offers
    if side == GAMESMASTER:
        # A gamesmaster who answers for the natives has nobody to take a dispute to.
        offers = tuple(offer for offer in offers if offer is not Dispute)
    return replace(task, owners=game.teams(battle)[side], offers=offers, secret=True)


def _with_further_rulings(campaign: Campaign[Galaxy], battle: Battle, task: Task) -> Task:
    """Lets the gamesmaster also carry a battle over or, until it is reported, set its mission."""
    offers = [*task.offers, Adjourn]
    if battle.id not in campaign.game.filings:
        offers.append(Propose)
    warnings = (*task.warnings, adjourning_caution(campaign, battle))
    return replace(task, offers=tuple(offers), warnings=warnings, secret=True)


def _fixture(view: GalaxyView, battle: Battle) -> Fixture:
    notes = [f"Mission: {battle.terms.mission}"]
    units: list[RosterRow] = []
    sides = zip(
        battle.sides, combatants(battle, view.players), battle.points, view.game.lineups[battle.id], strict=True
    )
    for side, fighter, points, lineup in sides:
        role = "defending" if side == battle.terms.defender else "attacking"
        notes.append(sentence(f"{fighter.short_name}: {points.total:,} points, {role}"))
        units += roster_of(side, lineup.army)
    return Fixture(
        subject=battle.id,
        title=f"The battle at {view.game.place_name(battle.location)}",
        players=tuple(side for side in battle.sides if side in view.players),
        notes=tuple(notes),
        pieces=units,
        is_secret=True,
    )
