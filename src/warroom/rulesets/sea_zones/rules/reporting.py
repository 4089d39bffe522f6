"""Reporting an Encounter, and the part that takes each report to its result (SZ-9, SZ-35, CO-1)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.view import View
from warroom.kit.battles import Battles, Verdict, for_the_gamesmaster
from warroom.kit.filings import Filing, ViewWithBattles
from warroom.kit.lobby import is_last_departure
from warroom.rulesets.sea_zones.rules.asking import encounter_of, note_any_deadline, step_task
from warroom.rulesets.sea_zones.rules.battle import NotPlayed, denial_tasks, unseal_objectives
from warroom.rulesets.sea_zones.rules.battle_sheet import sheet_can_be_the_report
from warroom.rulesets.sea_zones.rules.closing import call_off, with_refund_note
from warroom.rulesets.sea_zones.rules.events.battle import SheetCountedAtTheEnd, SheetSentAsReport
from warroom.rulesets.sea_zones.rules.events.challenges import XP_IS_RETURNED
from warroom.rulesets.sea_zones.rules.report_checks import check_report, report_choices
from warroom.rulesets.sea_zones.rules.result import EncounterResult
from warroom.rulesets.sea_zones.rules.scoring import score_encounter
from warroom.rulesets.sea_zones.rules.settlement import settle
from warroom.rulesets.sea_zones.rules.state import BattleReport, Encounter, Flyers, Loss, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView

Players = tuple[Annotated[str, one_of("players", "Player")], ...]
Exits = tuple[Annotated[str, one_of("exits", "Model")], ...]
Claims = tuple[Annotated[str, one_of("claims", "Objective")], ...]
FlyerCounts = tuple[Flyers, ...]


class Report(Action, frozen=True, tag="report"):
    """Gives the losses, and the few facts that do not follow from them."""

    label = "Report the result"
    losses: Annotated[tuple[Loss, ...] | None, about("Damage", "If left out, the battle sheet's.")] = None
    exited: Annotated[Exits, about("Left by the enemy's edge or corner")] = ()
    achieved: Annotated[Claims, about("Objectives achieved")] = ()
    flyers: Annotated[FlyerCounts, about("Air Superiority", "Only where the victim has no Tiny Flyer left.")] = ()
    painted: Annotated[Players, about("Fully painted, in three colours or more")] = ()
    conceded: Annotated[Players, about("Conceded")] = ()

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return report_choices(view.game.encounters[subject], view.players)

    def as_filed(self, encounter: Encounter) -> BattleReport:
        """Fills in the battle sheet's losses if none were given, and drops the entries that say nothing."""
        losses = self.losses
        if losses is None:
            losses = tuple(Loss(mark.model, mark.damage, mark.prized) for mark in encounter.sheet.values())
        return BattleReport(
            losses=tuple(loss for loss in losses if loss.damage or loss.prized),
            exited=self.exited,
            achieved=self.achieved,
            flyers=tuple(flyers for flyers in self.flyers if flyers.left),
            painted=self.painted,
            conceded=self.conceded,
        )

    def check(self, view: SeaZonesView, subject: str) -> None:
        encounter = view.game.encounters[subject]
        check_report(self.as_filed(encounter), encounter, view.game.settings)

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = encounter_of(context)
        if context.by_default:
            note_any_deadline(context, encounter)
            context.emit(SheetSentAsReport(context.people(encounter.parties), encounter.is_in_pairs))
        REPORTS.file(context, self.as_filed(encounter))


Settle = for_the_gamesmaster(Report)


class EncounterReports(Battles[SeaZones, Encounter, BattleReport, EncounterResult]):
    report_action = Report
    settle_action = Settle
    kind = "report"

    def open_battles(self, game: SeaZones) -> dict[str, Encounter]:
        return {encounter.id: encounter for encounter in game.encounters.values() if not encounter.is_settled}

    def can_be_reported(self, game: SeaZones, battle: Encounter) -> bool:
        return battle.step == "report"

    def clock(self, game: SeaZones, battle: Encounter) -> str:
        return battle.shared_clock

    def if_never_played(self, campaign: Campaign[SeaZones], battle: Encounter) -> str:
        return XP_IS_RETURNED if battle.xp_paid else ""

    def playing_tasks(self, campaign: Campaign[SeaZones], battle: Encounter) -> Iterator[Task]:
        warning = _denial_warning(battle)
        for player in battle.parties:
            yield step_task(
                battle,
                player,
                f"Report {self.title(campaign, battle)}",
                offers=(Report, NotPlayed) if player in battle.awaited else (Report,),
                default=_default_report(battle, player),
                if_silent=_if_unreported(battle),
                warnings=(warning,),
            )
            yield from denial_tasks(campaign, battle, player, warning)

    def judge(self, campaign: Campaign[SeaZones], battle: Encounter, report: BattleReport) -> Verdict[EncounterResult]:
        scoring = score_encounter(campaign.game, battle, report, campaign.players)
        return Verdict(scoring.result, scoring.workings)

    def settle(
        self, context: Context[SeaZones], battle: Encounter, report: BattleReport, result: EncounterResult
    ) -> None:
        settle(context, battle, report)

    def never_played(
        self, context: Context[SeaZones], battle: Encounter, filing: Filing[BattleReport, EncounterResult] | None
    ) -> None:
        note_any_deadline(context, battle)
        call_off(context, battle, "voided")

    def call_off(self, context: Context[SeaZones], battle: Encounter, leaver: str) -> None:
        call_off(context, battle, "left", context.players[leaver])

    def before_withdrawal(self, context: Context[SeaZones], player: str) -> None:
        self.accept_if_ending(context, player)
        self.conclude_reports(context)
        if is_last_departure(context, player):
            self._count_unreported_sheets(context)

    def wind_up(self, context: Context[SeaZones]) -> None:
        super().wind_up(context)
        self._count_unreported_sheets(context)

    def _count_unreported_sheets(self, context: Context[SeaZones]) -> None:
        """As the campaign ends, settles by its battle sheet each game that is over but has no report."""
        for encounter in list(context.game.encounters.values()):
            if encounter.id in context.game.filings or not sheet_can_be_the_report(encounter):
                continue
            context.dice.stop_any_preview()
            # No event names the objectives, since the End page shows these events while the game could still go on.
            unseal_objectives(context.game, encounter)
            context.played.append(encounter.players)
            context.emit(SheetCountedAtTheEnd(context.people(encounter.parties), encounter.is_in_pairs))
            self.accept(context, encounter, Report().as_filed(encounter), accepted=None)

    def why_over(self, view: View[ViewWithBattles], key: TaskKey) -> str:
        """Speaks only of a report that is still in progress, since an Encounter may also have been called off."""
        if any(key.is_about(encounter) for encounter in view.game.filings):
            return super().why_over(view, key)
        return ""


REPORTS = EncounterReports()


def _denial_warning(encounter: Encounter) -> Caution:
    outcome = "The Encounter is then void"
    if len(encounter.awaited) > 1:
        outcome += ", unless another player reports it in time"
    return Caution(NotPlayed, with_refund_note(f"Say that this game was not played? {outcome}.", encounter))


def _default_report(encounter: Encounter, player: str) -> Action:
    # Only the last to fall silent sends the sheet, so that an absentee leaves the others time to report in full.
    if sheet_can_be_the_report(encounter) and encounter.awaited == [player]:
        return Report()
    return NotPlayed()


def _if_unreported(encounter: Encounter) -> str:
    if not sheet_can_be_the_report(encounter):
        return "The Encounter is void, unless someone reports it."
    if encounter.is_free_for_all:
        return "The battle sheet is sent as the report, and nobody is credited with the losses."
    return "The battle sheet is sent as the report, with no other claims."


def ending_would_score_secrets(campaign: Campaign[SeaZones]) -> bool:
    """Whether winding up would count the sheet of a game whose secret objectives have not been shown."""
    return any(
        encounter.step == "battle" and sheet_can_be_the_report(encounter)
        for encounter in campaign.game.encounters.values()
    )
