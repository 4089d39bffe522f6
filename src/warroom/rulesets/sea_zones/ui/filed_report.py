"""What a filed report says and what would come of it, for those who are to confirm it (CO-1, SZ-34, SZ-36)."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.engine.text import count, listed
from warroom.kit.damage import after
from warroom.kit.models import by_id
from warroom.rulesets.sea_zones.rules.control_points import prospect_of
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.scoring import Score, Scoring, score_encounter
from warroom.rulesets.sea_zones.rules.side_points import points_to_lead
from warroom.rulesets.sea_zones.rules.state import BattleReport, Encounter, Loss, Model, claim
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


class FiledReport(NamedTuple):
    scoring: Scoring
    # How it differs from any report that it corrects.
    changes: list[str]
    control_points: list[str]
    # By player, all that it says of them besides their damage and their objectives.
    remarks: dict[str, str]


def filed_report(view: SeaZonesView, encounter: Encounter) -> FiledReport:
    filing = view.game.filings[encounter.id]
    report = filing.report or BattleReport()
    scoring = score_encounter(view.game, encounter, report, view.players)
    earlier = filing.previous.report if filing.previous else None
    return FiledReport(
        scoring=scoring,
        changes=_changes(view, encounter, earlier, report) if earlier else [],
        control_points=[line for score in scoring.scores for line in _control_points(view, encounter, score)],
        remarks={player: " ".join(_remarks(view, encounter, report, player)) for player in encounter.parties},
    )


def condition_of(model: Model) -> str:
    if model.is_fit:
        return "unharmed"
    if model.hull_left:
        return f"left on {model.hull_left} hull"
    return "prized" if model.fate == "prized" else "sunk"


def _control_points(view: SeaZonesView, encounter: Encounter, score: Score) -> Iterator[str]:
    rules = view.game.settings
    prospect = prospect_of(view.game, encounter, score, is_xp_awarded=False)
    cannot_buy = f"{score.player} cannot buy a Control Point"
    if prospect.earns_one:
        yield f"{score.player} gains a Control Point for a smaller force."
    if prospect.purchase == "offered":
        yield f"{score.player} may then buy a Control Point for {rules.control_xp} XP."
    elif prospect.purchase == "no_room":
        holder = "their side" if view.sides else "anyone"
        target = points_to_lead(view.game, score.player.id)
        yield f"{cannot_buy}: only a play-off takes {holder} past {target}, and by no more than 1."
    elif prospect.purchase == "too_dear":
        yield f"{cannot_buy}: it costs {rules.control_xp} XP, and they will have {prospect.xp}."


def _remarks(view: SeaZonesView, encounter: Encounter, report: BattleReport, player: str) -> Iterator[str]:
    own = by_id(encounter.parties[player].force.models)
    losses_by_scorer: dict[str, list[str]] = {}
    for loss in report.losses:
        if loss.model in own and (scorer := _scorer(view, encounter, loss)):
            losses_by_scorer.setdefault(scorer, []).append(own[loss.model].name)
    for scorer, models in losses_by_scorer.items():
        yield f"Credited to {scorer}: {listed(models)}."
    if exited := [own[model].name for model in report.exited if model in own]:
        yield f"Left by the enemy's edge: {listed(exited)}."
    if flyers := report.flyers_left(player):
        yield f"{count(flyers, 'Tiny Flyer')} left."
    yield "Fully painted." if player in report.painted else "Not marked as fully painted."
    if player in report.conceded:
        yield "Conceded."


def _changes(view: SeaZonesView, encounter: Encounter, earlier: BattleReport, later: BattleReport) -> list[str]:
    old = _statements(view, encounter, earlier)
    new = _statements(view, encounter, later)
    return [f"{topic}: was {old[topic]}, now {new[topic]}." for topic in new if new[topic] != old[topic]]


def _statements(view: SeaZonesView, encounter: Encounter, report: BattleReport) -> dict[str, str]:
    """Gives what a report says on each topic. Every report of one Encounter has the same topics."""
    statements = {}
    for player, party in encounter.parties.items():
        whose = f"{view.players[player].name}'s"
        for model in party.force.models:
            statements[f"{whose} {model.name}"] = _statement_on(model, view, encounter, report)
        for aim in party.aims:
            is_claimed = claim(player, aim.objective) in report.achieved
            statements[f"{whose} {OBJECTIVES[aim.objective].name}"] = "achieved" if is_claimed else "missed"
        statements[f"{whose} Tiny Flyers"] = str(report.flyers_left(player))
        statements[f"{whose} painting"] = "complete" if player in report.painted else "incomplete"
        statements[f"{whose} game"] = "conceded" if player in report.conceded else "fought to the end"
    return statements


def _statement_on(model: Model, view: SeaZonesView, encounter: Encounter, report: BattleReport) -> str:
    loss = next((loss for loss in report.losses if loss.model == model.id), None)
    statement = condition_of(after(model, loss))
    if loss and (scorer := _scorer(view, encounter, loss)):
        statement += f" (credited to {scorer})"
    if model.id in report.exited:
        statement += " and off the enemy's edge"
    return statement


def _scorer(view: SeaZonesView, encounter: Encounter, loss: Loss) -> str:
    """Names who is credited with a loss. Gives "" with only one opponent, or for damage too light to score."""
    if not encounter.is_free_for_all:
        return ""
    if not after(encounter.fielded()[loss.model], loss).is_crippled(view.game.settings):
        return ""
    return view.players[loss.by].name if loss.by else "nobody"
