"""The part that asks for each game to be played, and takes its report (CO-1, GX-15).

All of a battle's tasks are secret, and a party's governor may answer them too.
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
from warroom.kit.filings import Filing, ViewWithBattles
from warroom.kit.readiness import NotPlaying, Ready, is_called_off
from warroom.rulesets.galaxy.rules import skirmishes, unplayed
from warroom.rulesets.galaxy.rules.armies import roster_of
from warroom.rulesets.galaxy.rules.combatants import combatant, combatants, result_of
from warroom.rulesets.galaxy.rules.events.battles import BattleResult, ResultAccepted
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.missions import Agree, Disagree, Propose
from warroom.rulesets.galaxy.rules.natives import StandDown
from warroom.rulesets.galaxy.rules.secret_tasks import GAMES, in_secret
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
        labels = {party: sentence(combatant(battle, party, view.players).name()) for party in battle.parties}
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
        if battle.kind == "skirmish":
            # Every skirmish has the same place, so its leaders tell it from an ally's.
            first, second = (campaign.players[party].name for party in battle.parties)
            return f"the skirmish of {first} v {second}"
        return f"the battle at {campaign.game.place_name(battle.location)}"

    def judge(self, campaign: Campaign[Galaxy], battle: Battle, report: str) -> Verdict[BattleResult]:
        return Verdict(result_of(battle, report, campaign.game.place_name(battle.location), campaign.players))

    def accept(self, context: Context[Galaxy], battle: Battle, report: str, accepted: Accepted | None) -> None:
        """Makes a result final. The results phase gives it its effect, and announces it as settled."""
        conflict = context.game.conflicts[battle.id]
        conflict.stage = "done"
        conflict.fate = "fought"
        battle.result = report
        if battle.kind == "skirmish":
            skirmishes.decide_stakes(context.game, battle)
        verdict = self.judge(context.campaign, battle, report)
        brief(context, context.game.audience(battle), ResultAccepted(verdict.result, accepted))

    def is_abandoned(self, game: Galaxy, battle: Battle) -> bool:
        if battle.kind == "skirmish":
            return skirmishes.is_called_off(battle)
        return is_called_off(battle, game.sides)

    def if_never_played(self, campaign: Campaign[Galaxy], battle: Battle) -> str:
        return unplayed.outcome_now(campaign, battle)

    def never_played(self, context: Context[Galaxy], battle: Battle, filing: Filing[str, BattleResult] | None) -> None:
        # As the campaign ends, the battle lapses with its conflict instead, and nobody gives ground (CO-5).
        if not context.is_ending:
            unplayed.call_off(context, battle, filing)

    def playing_tasks(self, campaign: Campaign[Galaxy], battle: Battle) -> Iterator[Task]:
        game = campaign.game
        title = self.title(campaign, battle)
        for seats in game.seats_by_player(battle).values():
            yield in_secret(_playing_task(campaign, battle, title, seats))
        if battle.proposal:
            asked = battle.members(battle.opponent(battle.proposer))
            yield _proposal_task(game, battle, title, _with_governors(game, battle, asked))
        if battle.question:
            yield in_secret(_question_task(campaign, battle, title))

    def report_tasks(self, campaign: Campaign[Galaxy], battle: Battle) -> Iterator[Task]:
        game = campaign.game
        gamesmaster_knows = campaign.shows_all_to(GAMESMASTER) or GAMESMASTER in game.audience(battle)
        for task in super().report_tasks(campaign, battle):
            if task.kind in ("confirm", "correct"):
                yield _open_to_governors(game, battle, task)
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


def _playing_task(campaign: Campaign[Galaxy], battle: Battle, title: str, seats: tuple[str, ...]) -> Task:
    player = seats[0]
    is_ready = battle.readiness.get(player)
    if_not_playing = unplayed.forecast(campaign, battle, player, is_ready=False)
    if_silent = unplayed.forecast(campaign, battle, player, is_ready=True) if is_ready else if_not_playing
    return Task(
        key=TaskKey("battle", subject=campaign.game.conflicts[battle.id].attempt, player=player),
        title=sentence(title),
        owners=seats,
        offers=_playing_offers(battle, player),
        default=NotPlaying(),
        warnings=(Caution(NotPlaying, f"Say that you cannot play this game? {if_not_playing}"),),
        waits=is_ready is not False and not battle.question,
        veil=GAMES.task,
        if_silent=f"{NEVER_PLAYED} {if_silent}",
        subject=battle.id,
    )


def _playing_offers(battle: Battle, player: str) -> tuple[type[Action], ...]:
    offers: list[type[Action]] = [Report]
    if not battle.readiness.get(player) and battle.kind != "skirmish":
        offers.append(Ready)
    offers.append(Propose)
    if player != GAMESMASTER and battle.party_of(player) not in battle.askers and not battle.question:
        offers.append(Refer)
    if player not in battle.fighters:
        offers.append(StandDown)
    return (*offers, NotPlaying)


def _proposal_task(game: Galaxy, battle: Battle, title: str, seats: tuple[str, ...]) -> Task:
    return Task(
        key=TaskKey("proposal", subject=game.conflicts[battle.id].attempt, revision=battle.proposals),
        title=f"Another mission for {title}",
        owners=seats,
        offers=(Agree, Disagree),
        waits=False,
        is_request=True,
        subject=battle.id,
        secret=True,
    )


def _question_task(campaign: Campaign[Galaxy], battle: Battle, title: str) -> Task:
    task = Task(
        key=TaskKey("question", subject=campaign.game.conflicts[battle.id].attempt, revision=len(battle.askers)),
        title=f"A question on {title}",
        owners=(GAMESMASTER,),
        offers=(Settle, Adjourn, Propose, Dismiss),
        default=Dismiss(),
        if_silent="It is left to the players.",
        subject=battle.id,
    )
    return _with_adjourning(campaign, battle, task)


def _open_to_governors(game: Galaxy, battle: Battle, task: Task) -> Task:
    """Opens a party's task on a report to its players' governors too."""
    return replace(task, owners=_with_governors(game, battle, task.owners), secret=True)


def _with_governors(game: Galaxy, battle: Battle, players: tuple[str, ...]) -> tuple[str, ...]:
    seats = game.seats_by_player(battle)
    return tuple(seat for player in players for seat in seats[player])


def _with_further_rulings(campaign: Campaign[Galaxy], battle: Battle, task: Task) -> Task:
    """Lets the gamesmaster also carry a battle over or, until it is reported, set its mission."""
    offers = [*task.offers, Adjourn]
    if battle.id not in campaign.game.filings:
        offers.append(Propose)
    return _with_adjourning(campaign, battle, replace(task, offers=tuple(offers), secret=True))


def _with_adjourning(campaign: Campaign[Galaxy], battle: Battle, task: Task) -> Task:
    """Warns of what carrying a battle over does, or withdraws that offer from a skirmish (GX-32)."""
    if battle.kind == "skirmish":
        return replace(task, offers=tuple(offer for offer in task.offers if offer is not Adjourn))
    return replace(task, warnings=(*task.warnings, adjourning_caution(campaign, battle)))


def _fixture(view: GalaxyView, battle: Battle) -> Fixture:
    notes = [f"Mission: {battle.terms.mission}"]
    units: list[RosterRow] = []
    for party, fighter, points in zip(battle.parties, combatants(battle, view.players), battle.points, strict=True):
        role = "defending" if party == battle.terms.defender else "attacking"
        notes.append(sentence(f"{fighter.short_name}: {points.total:,} points, {role}"))
    for lineup in view.game.lineups[battle.id]:
        units += roster_of(lineup.player, lineup.army)
    return Fixture(
        subject=battle.id,
        title=f"The battle at {view.game.place_name(battle.location)}",
        players=tuple(player for player in battle.players if player in view.players),
        notes=tuple(notes),
        pieces=units,
        is_secret=True,
    )
