"""The part that takes each battle from its report to its effect, or calls it off (CO-1, CO-2, CO-4, CO-5)."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

import msgspec
from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.parts import Part
from warroom.engine.results import Accepted, BattleSettled
from warroom.engine.state import GAMESMASTER, HOUR, Campaign, Player
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.text import sentence
from warroom.engine.view import View
from warroom.engine.working import Working
from warroom.kit import confirmation
from warroom.kit.confirmation import Confirm, Dispute, Uphold, Void, report_key
from warroom.kit.filings import Battle, Filing, GameWithBattles, R, Report, V, ViewWithBattles
from warroom.kit.lobby import is_last_departure
from warroom.kit.teams import Teams, one_of_each, teams_if_allied, versus, versus_title

NEVER_PLAYED = "It counts as never played."
# How often a bot that is not in earnest disputes a report.
_DISPUTING = 0.05

A = TypeVar("A", bound=Action)
B = TypeVar("B", bound=Battle)
G = TypeVar("G", bound=GameWithBattles[Any, Any])


class Verdict(NamedTuple, Generic[V]):
    """A report's result, and the workings that explain it."""

    result: V
    workings: tuple[Working, ...] = ()


class ReportFiled(Event, Generic[V], frozen=True, tag="report_filed"):
    rule = "CO-1"
    battle: str
    result: V
    reporter: Player
    # Empty for the gamesmaster's own report, which nobody need confirm.
    awaited: tuple[Player, ...] = ()
    is_correction: bool = False
    # The awaited by side, if any are allies.
    teams: Teams = ()

    def words(self) -> str:
        if not self.awaited:
            return f"Report by the gamesmaster: {self.result.words()}."
        heading = "Corrected report" if self.is_correction else "Report"
        teams = self.teams or [(player,) for player in self.awaited]
        verb = "confirms" if len(teams) == 1 else "confirm"
        return f"{heading} by {self.reporter}. If {one_of_each(teams)} {verb}: {self.result.words()}."


class BattleNotPlayed(Event, frozen=True, tag="battle_not_played"):
    rule = "CO-2"
    players: tuple[Player, ...]
    # The same players by side, if any are allies.
    teams: Teams = ()

    def words(self) -> str:
        return f"{versus(self.teams or zip(self.players))} counts as never played: no losses and no rewards."


class BattleCalledOff(Event, frozen=True, tag="battle_called_off"):
    rule = "CO-4"
    players: tuple[Player, ...]
    # The same players by side, if any are allies.
    teams: Teams = ()

    def words(self) -> str:
        return f"{versus(self.teams or zip(self.players))} is off."


def for_the_gamesmaster(report: type[A], label: str = "Enter the result") -> type[A]:
    """Declares the action with which a gamesmaster files that same report."""
    namespace = {"label": label, "__doc__": "The gamesmaster's own report, which needs no confirming."}
    settle = msgspec.defstruct("Settle", (), bases=(report,), namespace=namespace, tag="settle", frozen=True)
    return cast(type[A], settle)


class Battles(Part[G], Generic[G, B, R, V]):
    """For a game `G` whose battles are `B`, whose players report `R`, and whose results are `V`.

    A ruleset names its report action, and writes `open_battles`, `judge`, `settle` and `remove`.
    """

    report_action: ClassVar[type[Action]]
    # From `for_the_gamesmaster`.
    settle_action: ClassVar[type[Action]]
    # Any others that `playing_tasks` offers.
    other_actions: ClassVar[tuple[type[Action], ...]] = ()
    # The kind of the tasks that ask for a battle to be played.
    kind: ClassVar[str] = "battle"

    # What a ruleset must say.

    def open_battles(self, game: G) -> Mapping[str, B]:
        """Gives the battles that have no final result yet, by id."""
        raise NotImplementedError

    def judge(self, campaign: Campaign[G], battle: B, report: R) -> Verdict[V]:
        """Works out what a report comes to, and changes nothing."""
        raise NotImplementedError

    def settle(self, context: Context[G], battle: B, report: R, result: V) -> None:
        """Gives a final result its effect, so that the battle is no longer open."""
        raise NotImplementedError

    def remove(self, context: Context[G], battle: B) -> None:
        """Closes a battle that has no result. Only the default `never_played` and `call_off` need this."""
        raise NotImplementedError

    # What a ruleset may say.

    def title(self, campaign: Campaign[G], battle: B) -> str:
        """Names a battle, as it would stand in the middle of a sentence."""
        return versus_title(campaign.game.sides, campaign.players, battle.players)

    def can_be_reported(self, game: G, battle: B) -> bool:
        return True

    def clock(self, game: G, battle: B) -> str:
        """Names a deadline that all of a battle's tasks share. With "", each stage of its report has its own."""
        return ""

    def if_never_played(self, campaign: Campaign[G], battle: B) -> str:
        """Says all that would follow from that, if it is more than nothing, such as who gives ground."""
        return ""

    def was_fought(self, report: R) -> bool:
        """Whether a report counts as a game played, which a concession may not."""
        return True

    def who_played(self, game: G, battle: B, filing: Filing[R, V]) -> tuple[str, ...]:
        """Lists the seats for which a final report counts as a game played."""
        return filing.players

    def is_abandoned(self, game: G, battle: B) -> bool:
        """Whether a battle with no report now counts as never played, as `is_called_off` tells."""
        return False

    def playing_tasks(self, campaign: Campaign[G], battle: B) -> Iterable[Task]:
        """Asks for a battle that has no report yet."""
        yield Task(
            key=TaskKey(self.kind, subject=battle.id),
            title=sentence(self.title(campaign, battle)),
            owners=battle.players,
            offers=(self.report_action, Void),
            default=Void(),
            if_silent=NEVER_PLAYED,
            clock=self.clock(campaign.game, battle) or f"{self.kind}s-{campaign.game.turn}",
            subject=battle.id,
        )

    def accept(self, context: Context[G], battle: B, report: R, accepted: Accepted | None) -> None:
        """Announces a final result and settles it. Rules that settle results later override this."""
        result, workings = self.judge(context.campaign, battle, report)
        context.emit(BattleSettled(battle.id, result, accepted), *workings, to=context.game.audience_of(battle.id))
        self.settle(context, battle, report, result)

    def never_played(self, context: Context[G], battle: B, filing: Filing[R, V] | None) -> None:
        """Closes a battle that counts as never played. `filing` is any report that was thrown out."""
        not_played = BattleNotPlayed(context.people(battle.players), teams_if_allied(context, battle.players))
        context.emit(not_played, to=context.game.audience_of(battle.id))
        self.remove(context, battle)

    def call_off(self, context: Context[G], battle: B, leaver: str) -> None:
        """Closes a leaver's battle. Its report has been discarded already."""
        called_off = BattleCalledOff(context.people(battle.players), teams_if_allied(context, battle.players))
        context.emit(called_off, to=context.game.audience_of(battle.id))
        self.remove(context, battle)

    # What a ruleset calls.

    def file(self, context: Context[G], report: R) -> None:
        """Files the report of the battle that is being answered. A player's then awaits one foe of each side."""
        battle = self.open_battles(context.game)[context.subject]
        result, workings = self.judge(context.campaign, battle, report)
        audience = context.game.audience_of(battle.id)
        if context.as_gamesmaster:
            filing = Filing(report, result, how="entered", players=battle.players)
        else:
            filing = self._players_filing(context, battle, report, result)
        context.game.filings[battle.id] = filing
        awaited = context.people(filing.awaited)
        teams = teams_if_allied(context, filing.awaited)
        filed = ReportFiled(battle.id, result, context.actor, awaited, is_correction=filing.revision > 1, teams=teams)
        context.emit(filed, *workings, to=audience)

    def _players_filing(self, context: Context[G], battle: B, report: R, result: V) -> Filing[R, V]:
        reporter = confirmation.acting_seat(cast(Context[GameWithBattles[R, V]], context), battle.players)
        revision = 1
        previous = None
        if earlier := context.game.filings.get(battle.id):
            revision = earlier.revision + 1
            previous = Report(earlier.report, earlier.result, earlier.reporter, earlier.old_headline)
        foes = tuple(player for player in battle.players if context.game.sides.are_foes(reporter, player))
        return Filing(
            report,
            result,
            reporter,
            at=context.now,
            revision=revision,
            # No ally may confirm it, so with no foe at the table the gamesmaster does.
            awaited=foes or (GAMESMASTER,),
            audience=context.game.audience_of(battle.id),
            players=battle.players,
            previous=previous,
        )

    def conclude(self, context: Context[G], battle: B) -> None:
        """Accepts a battle's final report, or closes it as never played. One that is still awaited is left alone."""
        filing: Filing[R, V] | None = context.game.filings.get(battle.id)
        if filing is None:
            if self.is_abandoned(context.game, battle):
                self.never_played(context, battle, None)
            return
        if not filing.how:
            return
        del context.game.filings[battle.id]
        if filing.report is None:
            self.never_played(context, battle, filing)
            return
        if self.was_fought(filing.report):
            context.played.append(self.who_played(context.game, battle, filing))
        confirmer = context.people([filing.confirmer])[0] if filing.confirmer else None
        self.accept(context, battle, filing.report, Accepted(filing.how, confirmer))

    def conclude_reports(self, context: Context[G]) -> None:
        """Concludes each battle whose report is final, in the order in which they were first reported."""
        for battle_id, filing in list(context.game.filings.items()):
            if filing.how:
                self.conclude(context, self.open_battles(context.game)[battle_id])

    def close_reports(self, context: Context[G]) -> None:
        """As the campaign ends, makes each undisputed report final. The rest count as never played (CO-5)."""
        filings = context.game.filings
        for battle_id, filing in filings.items():
            filings[battle_id] = _as_closed(filing)

    def accept_if_ending(self, context: Context[G], leaver: str) -> None:
        """Makes a leaver's undisputed reports final if the campaign ends with them, since what was played counts."""
        if not is_last_departure(context, leaver):
            return
        filings = context.game.filings
        for battle_id, filing in filings.items():
            if leaver in filing.players and not filing.disputer:
                filings[battle_id] = _as_closed(filing)

    def discard_report(self, context: Context[G], battle_id: str) -> None:
        """Drops any report of a battle. Others may fight it afresh, and an old page must not accept their report."""
        if filing := context.game.filings.pop(battle_id, None):
            for key in confirmation.keys_used_by(battle_id, filing):
                context.campaign.retire_task(key.id)

    def report_tasks(self, campaign: Campaign[G], battle: B) -> Iterator[Task]:
        """Asks for a report to be confirmed or settled. Before any report, the gamesmaster may file one."""
        filing: Filing[R, V] | None = campaign.game.filings.get(battle.id)
        if filing and filing.how:
            return
        title = self.title(campaign, battle)
        if filing and not filing.disputer:
            yield from self._confirming_tasks(campaign, battle, filing, title)
        yield self._gamesmasters_task(campaign, battle, filing, title)

    def _confirming_tasks(self, campaign: Campaign[G], battle: B, filing: Filing[R, V], title: str) -> Iterator[Task]:
        sides = campaign.game.sides
        for team in sides.teams_among(filing.awaited):
            yield Task(
                key=report_key("confirm", battle.id, filing.revision, team[0]),
                title=f"Confirm {title}",
                owners=team,
                # The gamesmaster settles disputes, and so has nobody to raise one with.
                offers=(Confirm, self.report_action) if GAMESMASTER in team else (Confirm, self.report_action, Dispute),
                default=Confirm(),
                if_silent="The report is accepted.",
                clock=self.clock(campaign.game, battle) or f"confirm-{battle.id}",
                not_before=filing.at + campaign.game.settings.confirm_hours * HOUR,
                is_patient=True,
                subject=battle.id,
            )
        allies = (player for player in sides.allies(filing.reporter) if player in filing.players)
        yield Task(
            key=report_key("correct", battle.id, filing.revision),
            title=sentence(title),
            owners=(filing.reporter, *allies),
            offers=(self.report_action,),
            waits=False,
            subject=battle.id,
        )

    def _gamesmasters_task(self, campaign: Campaign[G], battle: B, filing: Filing[R, V] | None, title: str) -> Task:
        consequence = self.if_never_played(campaign, battle)
        warnings = (Caution(Void, f"Count this as never played? {consequence}"),) if consequence else ()
        if filing and filing.disputer:
            return Task(
                key=report_key("dispute", battle.id, filing.revision),
                title=f"Settle {title}",
                owners=(GAMESMASTER,),
                offers=(self.settle_action, Uphold, Void),
                default=Void(),
                if_silent=f"{NEVER_PLAYED} {consequence}".strip(),
                warnings=warnings,
                clock=self.clock(campaign.game, battle) or f"dispute-{battle.id}",
                subject=battle.id,
            )
        return Task(
            key=report_key("settle", battle.id, filing.revision if filing else 0),
            title=sentence(title),
            owners=(GAMESMASTER,),
            offers=(Uphold, self.settle_action, Void) if filing else (self.settle_action, Void),
            waits=False,
            subject=battle.id,
            warnings=warnings,
        )

    # What the engine asks.

    @property
    def actions(self) -> tuple[type[Action], ...]:
        return (self.report_action, self.settle_action, *self.other_actions, Confirm, Dispute, Uphold, Void)

    @property
    def game_kinds(self) -> tuple[str, ...]:
        return (self.kind, *confirmation.KINDS)

    def tasks(self, campaign: Campaign[G]) -> Iterator[Task]:
        for battle in self.open_battles(campaign.game).values():
            if not self.can_be_reported(campaign.game, battle):
                continue
            if battle.id not in campaign.game.filings:
                yield from self.playing_tasks(campaign, battle)
            yield from self.report_tasks(campaign, battle)

    def advance(self, context: Context[G]) -> None:
        self.conclude_reports(context)
        for battle in list(self.open_battles(context.game).values()):
            self.conclude(context, battle)

    def before_withdrawal(self, context: Context[G], player: str) -> None:
        self.accept_if_ending(context, player)
        for battle_id, filing in list(context.game.filings.items()):
            if player in filing.players and filing.stands:
                self.conclude(context, self.open_battles(context.game)[battle_id])

    def withdraw(self, context: Context[G], player: str) -> None:
        for battle in list(self.open_battles(context.game).values()):
            if player in battle.players:
                self.discard_report(context, battle.id)
                self.call_off(context, battle, player)

    def wind_up(self, context: Context[G]) -> None:
        self.close_reports(context)
        self.conclude_reports(context)

    def why_over(self, view: View[ViewWithBattles], key: TaskKey) -> str:
        if key.kind not in (self.kind, *confirmation.KINDS):
            return ""
        if past := key.why_past(view.turn):
            return past
        filings = (filing for battle_id, filing in view.game.filings.items() if key.is_about(battle_id))
        filing = next(filings, None)
        if filing is None:
            return "the battle has been settled"
        if filing.disputer:
            return f"{view.names([filing.disputer])} disputed the report, so the gamesmaster decides"
        if key.kind == "confirm" and view.me not in filing.awaited:
            had_allies = not set(view.sides.allies(view.me or "")).isdisjoint(filing.players)
            return "your side has confirmed it already" if had_allies else "you have confirmed it already"
        report = "a new report" if filing.revision > 1 else "a report"
        return f"{view.names([filing.reporter])} has sent {report}, which comes first"

    def bot_answer(self, view: View[ViewWithBattles], task: Task, random: Random, style: BotStyle) -> Action | None:
        if task.kind != "confirm":
            return None
        if Dispute in task.offers and not style.earnest and random.random() < _DISPUTING:
            return Dispute("That is not how I recall it.")
        return Confirm()


def _as_closed(filing: Filing[R, V]) -> Filing[R, V]:
    if filing.how:
        return filing
    if filing.disputer:
        return replace(filing, report=None, how="never_played")
    return replace(filing, awaited=(), how="at_the_end")
