"""Reporting an Encounter, and what a final report does (SZ-3, SZ-4, SZ-33 to SZ-35)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.records import EVERYONE
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import listed, signed
from warroom.kit import reports
from warroom.kit.damage import after, check_damage
from warroom.kit.models import by_id
from warroom.rulesets.sea_zones.rules import control_points
from warroom.rulesets.sea_zones.rules.battle import NotPlayed, denial_tasks, fielded_choices, unseal_objectives
from warroom.rulesets.sea_zones.rules.encounters import call_off, of, outface, record_result, refund_of, task, title
from warroom.rulesets.sea_zones.rules.forum_post import copies
from warroom.rulesets.sea_zones.rules.ledger import post, with_service
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.scoring import Score, Verdict, grade_name, judge
from warroom.rulesets.sea_zones.rules.state import (
    Account,
    Encounter,
    Flyers,
    Loss,
    Model,
    SeaZones,
    fees_needed,
    xp_within_reach,
)
from warroom.rulesets.sea_zones.rules.view import SeaZonesView

REPORT = "report"
Players = tuple[Annotated[str, one_of("sides", "Player")], ...]


class Published(Struct, frozen=True):
    verdict: Verdict
    # The same as plain text, Markdown and BBCode.
    copies: dict[str, str]


def may_exit(encounter: Encounter) -> list[Model]:
    """The models whose leaving the table matters to an objective."""
    models = []
    for side in encounter.sides.values():
        for model in side.force.models:
            by_size = "hit_and_run" if model.size in ("small", "medium") else "breakthrough"
            if side.aim({"transport": "supply_convoy", "base": ""}.get(model.kind, by_size)):
                models.append(model)
    return models


class Report(Action, frozen=True, tag="report"):
    """Gives the losses, and the few facts that do not follow from them."""

    label = "Report the result"
    losses: Annotated[tuple[Loss, ...] | None, about("Damage", "If left out, the battle sheet's.")] = None
    exited: Annotated[
        tuple[Annotated[str, one_of("exits", "Model")], ...], about("Left by the enemy's edge or corner")
    ] = ()
    achieved: Annotated[tuple[Annotated[str, one_of("claims", "Objective")], ...], about("Objectives achieved")] = ()
    flyers: Annotated[
        tuple[Flyers, ...], about("Air Superiority", "Only where the victim has no Tiny Flyer left.")
    ] = ()
    painted: Annotated[Players, about("Fully painted, in three colours or more")] = ()
    conceded: Annotated[Players, about("Conceded")] = ()

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        encounter, players = view.game.encounters[subject], view.players
        aims = [(player, aim) for player, side in encounter.sides.items() for aim in (*side.declared, *side.secret)]
        claims = {f"{player}:{aim.objective}": (players[player], OBJECTIVES[aim.objective]) for player, aim in aims}
        owners = {model.id: player for player, side in encounter.sides.items() for model in side.force.models}
        return {
            "fielded": fielded_choices(view, subject),
            "sides": Choices(
                {side: str(players[side]) for side in encounter.sides},
                lambda _: "Name a player who took part.",
                "SZ-36",
            ),
            "exits": Choices(
                {model.id: f"{model.name}, for {players[owners[model.id]]}" for model in may_exit(encounter)},
                lambda _: "No objective depends on that model leaving the table.",
                "SZ-14",
            ),
            "claims": Choices(
                {
                    key: f"{objective.name}, by {player}"
                    for key, (player, objective) in claims.items()
                    if objective.is_claimed
                },
                lambda _: "Nobody holds that objective, or it follows from the losses.",
                "SZ-14",
                {key: objective.how for key, (_, objective) in claims.items()},
            ),
            "flyers": Choices(
                {player: str(players[player]) for player, aim in aims if aim.objective == "air_superiority"},
                lambda _: "Tiny Flyers are counted only for a player who holds Air Superiority.",
                "SZ-20",
            ),
        }

    def account(self, encounter: Encounter) -> Account:
        marked = tuple(Loss(mark.model, mark.damage, mark.prized) for mark in encounter.sheet.values())
        losses = tuple(loss for loss in (marked if self.losses is None else self.losses) if loss.damage or loss.prized)
        return Account(
            losses, self.exited, self.achieved, tuple(f for f in self.flyers if f.left), self.painted, self.conceded
        )

    def check(self, view: SeaZonesView, subject: str) -> None:
        encounter = view.game.encounters[subject]
        account, models = self.account(encounter), encounter.fielded()
        check_damage(account.losses, models, "SZ-31")
        ended = [(after(models[loss.model], loss), loss) for loss in account.losses]
        uncredited = [model.name for model, loss in ended if not loss.by and model.is_crippled(view.game.settings)]
        if uncredited and len(encounter.sides) > 2:
            raise Refusal(f"Say which opponent is credited with {listed(uncredited)}.", "SZ-36")
        for model, loss in ended:
            if loss.by and model.id in by_id(encounter.sides[loss.by].force.models):
                raise Refusal(f"{model.name} cannot be credited to its own side.", "SZ-36")
            if not model.hull_left and model.id in account.exited:
                raise Refusal(f"{model.name} was {model.fate}, so it did not leave the table.", "SZ-31")
        if set(account.conceded) == set(encounter.sides):
            raise Refusal("Not everyone can have conceded.", "SZ-32")
        _check_claims(encounter, account)

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = of(context)
        account = self.account(encounter)
        verdict = judge(context.game, encounter, account, context.players)
        if context.by_default:
            context.log(f"Nobody reported {title(encounter, context.players)}, so its battle sheet is sent.", "SZ-9")
        reports.file(context, account, tuple(encounter.sides), verdict.headline, verdict.workings)


def _check_claims(encounter: Encounter, account: Account) -> None:
    if len({claim for claim in account.achieved if claim.endswith(":control_center")}) > 1:
        raise Refusal("Only one player can have the middle of the table to themselves.", "SZ-23")
    flying = [flyers.player for flyers in account.flyers]
    for player in flying:
        aim = encounter.sides[player].aim("air_superiority")
        if flying.count(player) > 1 or (aim and aim.victim in flying):
            raise Refusal("Air Superiority needs the enemy to have no Tiny Flyer left, so count one side's.", "SZ-20")


class Settle(Report, frozen=True, tag="settle"):
    """The gamesmaster's own report, which needs no confirming."""

    label = "Enter the result"


def sheet_stands(encounter: Encounter) -> bool:
    """Whether the sheet can be the report: it has damage, the game is over, and nobody denies that it was played."""
    is_over = encounter.step == "report" or (encounter.step == "battle" and bool(encounter.who_says(played=True)))
    return is_over and encounter.has_damage and not encounter.who_says(played=False)


def _settle_by_the_sheet(context: Context[SeaZones], encounter: Encounter) -> None:
    context.dice.stop_any_preview()
    # No line of the log names the objectives, since the End page shows these lines while the game could go on.
    unseal_objectives(context.game, encounter)
    context.played.append(tuple(encounter.sides))
    _settle(context, encounter, Report().account(encounter), "from the battle sheet, as the campaign ended")


def settle_finished_sheets(context: Context[SeaZones]) -> None:
    """As the campaign ends, counts each game that is over but has no report."""
    for encounter in list(context.game.encounters.values()):
        if encounter.id not in context.game.filings and sheet_stands(encounter):
            _settle_by_the_sheet(context, encounter)


def tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    name = title(encounter, campaign.players)
    if encounter.id not in campaign.game.filings:
        for player in encounter.sides:
            yield _reporting_task(encounter, player, name)
            yield from denial_tasks(campaign, encounter, player, _denial_warning(encounter))
    yield from reports.tasks(campaign, encounter.id, name, Report, Settle, if_never_played=refund_of(encounter))


def _denial_warning(encounter: Encounter) -> Caution:
    outcome = "The Encounter is then void"
    if len(encounter.awaited) > 1:
        outcome += ", unless another player reports it in time"
    return Caution(NotPlayed, f"Say that this game was not played? {outcome}. {refund_of(encounter)}".strip())


def _reporting_task(encounter: Encounter, player: str, name: str) -> Task:
    offers = (Report, NotPlayed) if player in encounter.awaited else (Report,)
    default: Action = NotPlayed()
    if_silent = "The Encounter is void, unless someone reports it."
    if sheet_stands(encounter):
        if_silent = "The battle sheet is sent as the report, with no other claims."
        if len(encounter.sides) > 2:
            if_silent = "The battle sheet is sent as the report, and nobody is credited with the losses."
        # Only the last to fall silent sends it, so that an absentee leaves the others time to report in full.
        if encounter.awaited == [player]:
            default = Report()
    warnings = (_denial_warning(encounter),)
    return task(encounter, player, f"Report {name}", offers, default, if_silent, warnings=warnings)


def settle_decided(context: Context[SeaZones]) -> None:
    for subject, filing in reports.decided(context, context.game.filings):
        if filing.report is None:
            call_off(context, context.game.encounters[subject], "it counts as never played")
        else:
            _settle(context, context.game.encounters[subject], filing.report, filing.how)


def _settle(context: Context[SeaZones], encounter: Encounter, account: Account, how: str) -> None:
    verdict, name = judge(context.game, encounter, account, context.players), title(encounter, context.players)
    context.log(f"{name}: {verdict.headline} ({how}).", "SZ-32", *verdict.workings)
    context.record(REPORT, EVERYONE, int(encounter.id), Published(verdict, copies(name, verdict)))
    record_result(context, encounter, name, verdict.headline)
    for score in verdict.scores:
        _reward(context, encounter, score)
    # Giving up a play-off before a shot is fired would otherwise deny the leader for ever.
    if encounter.is_play_off and verdict.is_bloodless and (rival := list(encounter.sides)[1]) in account.conceded:
        outface(context, encounter.challenger, rival)
    control_points.award(context, encounter, verdict)


def _reward(context: Context[SeaZones], encounter: Encounter, score: Score) -> None:
    player, rules = score.player.id, context.game.settings
    fleet, ended = context.game.fleets[player], by_id(score.after)
    result = f"{grade_name(score.grade)} against {context.names(encounter.others(player))}"
    for index, model in enumerate(fleet.models):
        if now := ended.get(model.id):
            state = (
                now.fate
                if not now.hull_left
                else "unharmed"
                if now.is_fit
                else f"left on {now.hull_left} of {now.hull} hull"
            )
            kept = replace(model, hull_left=now.hull_left, fate=now.fate) if now.is_crippled(rules) else model
            fleet.models[index] = with_service(context, kept, f"{result}, in {encounter.zone}: {state}.", encounter.id)
    fleet.prizes += [replace(prize, id=f"e{encounter.id}{prize.id}", foreign=True) for prize in score.prizes]
    fleet.results[score.grade] = fleet.results.get(score.grade, 0) + 1
    for challenge in fees_needed(context.game, player, -score.xp.total):
        call_off(context, challenge, f"{score.player} needs its fee to cover a loss")
    post(context, player, f"Encounter {encounter.id}: {result}", "SZ-33", xp=score.xp.total)
    if (
        short := rules.least_worth - fleet.points - fleet.rp - xp_within_reach(context.game, player) * rules.rp_per_xp
    ) > 0:
        post(context, player, "Relief from home", "SZ-3", rp=short)
        context.log(f"{score.player} has little left, and gets {signed(short)} RP from home.", "SZ-3")


ACTIONS: tuple[type[Action], ...] = (Report, Settle, *reports.ACTIONS)
