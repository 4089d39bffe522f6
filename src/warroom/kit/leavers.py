"""What becomes of a leaver's battle reports (CO-4, CO-5).

A ruleset's `withdraw` gives the final ones their effect first, while the leaver's forces are still there to be judged.
"""

from typing import Any

from msgspec.structs import replace

from warroom.club.members import ends_the_campaign
from warroom.engine.context import Context
from warroom.kit import reports
from warroom.kit.reports import Filing


def is_last_departure(context: Context[Any], player: str) -> bool:
    return ends_the_campaign(context.contenders(), player)


def accept_reports_if_ending(context: Context[Any], player: str) -> None:
    """Accepts the leaver's undisputed reports if the campaign ends with them, since what was played then counts."""
    if not is_last_departure(context, player):
        return
    filings: dict[str, Filing[object]] = context.game.filings
    for subject, filing in filings.items():
        if player in filing.sides and not filing.how and not filing.disputer:
            filings[subject] = replace(filing, awaited=(), how="undisputed at the end, so accepted")


def final_reports(context: Context[Any], player: str) -> list[tuple[str, Filing[Any]]]:
    """Takes out the leaver's reports that are final but have had no effect yet, as when real dice are awaited."""
    accept_reports_if_ending(context, player)
    filings: dict[str, Filing[object]] = context.game.filings
    final = {subject: filing for subject, filing in filings.items() if player in filing.sides and is_final(filing)}
    for subject in final:
        del filings[subject]
    return reports.decided(context, final)


def is_final(filing: Filing[Any]) -> bool:
    """Whether the battle was played, and its result stands."""
    return bool(filing.how) and filing.report is not None


def discard_report(context: Context[Any], subject: str) -> None:
    """Drops any report of a battle that is called off.

    Others may fight it afresh, so the report's tasks are retired: an old page must not accept their new report.
    """
    filing: Filing[object] | None = context.game.filings.pop(subject, None)
    if filing is None:
        return
    campaign = context.campaign
    for revision in range(1, filing.revision + 1):
        version = f"{subject}-{revision}"
        confirming = [f"confirm-{version}-{side}" for side in filing.sides]
        for task_id in (*confirming, f"dispute-{version}", f"settle-{version}"):
            campaign.withdrawn_tasks[task_id] = campaign.withdrawn_tasks.get(task_id, campaign.id_suffix) + 1
