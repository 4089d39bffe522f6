"""What a final report does: damage, prizes, XP and relief (SZ-3, SZ-4, SZ-33)."""

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.kit.models import by_id
from warroom.rulesets.sea_zones.rules.closing import blame_for_shirking, call_off
from warroom.rulesets.sea_zones.rules.control_offers import award_control_points
from warroom.rulesets.sea_zones.rules.encounter_records import record_played
from warroom.rulesets.sea_zones.rules.engagements import challenges_to_withdraw, xp_within_reach
from warroom.rulesets.sea_zones.rules.events.dockyard import ReliefGiven
from warroom.rulesets.sea_zones.rules.events.ledger import Award, Relief
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, RP, XP, rp_of
from warroom.rulesets.sea_zones.rules.scoring import Score, score_encounter
from warroom.rulesets.sea_zones.rules.service_records import Fought, record_service
from warroom.rulesets.sea_zones.rules.state import BattleReport, Encounter, SeaZones


def settle(context: Context[SeaZones], encounter: Encounter, report: BattleReport) -> None:
    scoring = score_encounter(context.game, encounter, report, context.players)
    record_played(context, encounter, scoring)
    for score in scoring.scores:
        _update_fleet(context, encounter, score)
        _award_xp(context, encounter, score)
        _give_relief(context, score.player.id)
    if encounter.round:
        context.game.round.played += encounter.parties
    # Giving up a play-off before a shot is fired would otherwise deny the leader for ever.
    if scoring.is_bloodless and encounter.rival in report.conceded:
        blame_for_shirking(context, encounter, encounter.rival)
    award_control_points(context, encounter, scoring)


def _update_fleet(context: Context[SeaZones], encounter: Encounter, score: Score) -> None:
    fleet = context.game.fleets[score.player.id]
    opponents = context.people(encounter.opponents(score.player.id))
    fielded = by_id(score.after)
    for model in fleet.models:
        ended = fielded.get(model.id)
        if ended is None:
            continue
        # Lighter damage is mended free.
        if ended.is_crippled(context.game.settings):
            model = replace(model, hull_left=ended.hull_left, fate=ended.fate)
        fought = Fought(score.grade, opponents, encounter.zone, ended.fate, ended.hull_left, ended.hull)
        fleet.update(record_service(context, model, fought, encounter.id))
    fleet.prizes += [replace(prize, id=f"e{encounter.id}{prize.id}", foreign=True) for prize in score.prizes]
    fleet.results[score.grade] = fleet.results.get(score.grade, 0) + 1


def _award_xp(context: Context[SeaZones], encounter: Encounter, score: Score) -> None:
    player = score.player.id
    for challenge in challenges_to_withdraw(context.game, player, cost=-score.xp.total):
        call_off(context, challenge, "fee_covers_loss", score.player)
    award = Award(encounter.id, score.grade, context.people(encounter.opponents(player)))
    LEDGER.post(context, player, award, {XP: score.xp.total})


def _give_relief(context: Context[SeaZones], player: str) -> None:
    game = context.game
    worth = game.fleets[player].points + rp_of(game, player) + xp_within_reach(game, player) * game.settings.rp_per_xp
    shortfall = game.settings.least_worth - worth
    if shortfall > 0:
        LEDGER.post(context, player, Relief(), {RP: shortfall})
        context.emit(ReliefGiven(context.players[player], shortfall))
