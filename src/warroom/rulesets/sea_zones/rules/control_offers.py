"""Giving Control Points after a report, and offering its victor one to buy (SZ-11, SZ-34)."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import listed
from warroom.rulesets.sea_zones.rules.asking import step_task, take_answer
from warroom.rulesets.sea_zones.rules.closing import call_off, close
from warroom.rulesets.sea_zones.rules.control_points import prospect_of
from warroom.rulesets.sea_zones.rules.engagements import challenges_to_withdraw
from warroom.rulesets.sea_zones.rules.events.control import (
    ControlOfferLapsed,
    ControlPointBought,
    ControlPointEarned,
    ControlPointPassedUp,
    HandicapPointGiven,
)
from warroom.rulesets.sea_zones.rules.events.ledger import ControlPointPrice
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, XP
from warroom.rulesets.sea_zones.rules.scoring import Scoring
from warroom.rulesets.sea_zones.rules.side_points import handicap_after, is_leader, points_held, points_to_lead
from warroom.rulesets.sea_zones.rules.state import Encounter, PublicGame, SeaZones
from warroom.rulesets.sea_zones.rules.victory import leader_waiting_only_for


def award_control_points(context: Context[SeaZones], encounter: Encounter, scoring: Scoring) -> None:
    """Gives any free point, and leaves the Encounter waiting only for a victor who can buy one."""
    buyers = []
    for score in scoring.scores:
        prospect = prospect_of(context.game, encounter, score, is_xp_awarded=True)
        if prospect.earns_one:
            fleet = context.game.fleets[score.player.id]
            fleet.add_control_point(encounter.zone)
            context.emit(ControlPointEarned(score.player, encounter.zone, fleet.control_points))
            _count_for_the_side(context, score.player, encounter.zone)
        if prospect.purchase == "offered":
            buyers.append(score.player.id)
    encounter.begin_step("control", buyers)


def _count_for_the_side(context: Context[SeaZones], player: Player, zone: str) -> None:
    """Follows up a point that a player has just gained: it may win for their side, or bring it free ones (SZ-39)."""
    game = context.game
    # Only a play-off's victor has room for this. To be past the target by an award, or as a member left, wins nothing.
    if points_held(game, player.id) > points_to_lead(game, player.id):
        game.champion = player.id
    side = game.sides.of(player.id)
    if side is None:
        return
    free_points, game.handicaps[side.id] = handicap_after(game, player.id, gained=1)
    fleet = game.fleets[player.id]
    for _ in range(free_points):
        if not is_leader(game, player.id):
            fleet.add_control_point(zone)
            context.emit(HandicapPointGiven(player, zone, fleet.control_points))


def withdraw_offers_without_room(context: Context[SeaZones]) -> None:
    """Lets an offer lapse once allies have brought the side to its target, which only a play-off passes (SZ-39)."""
    game = context.game
    if not game.sides:
        return
    for encounter in game.encounters.values():
        if not encounter.is_settled or encounter.is_play_off:
            continue
        for player in list(encounter.awaited):
            if is_leader(game, player):
                encounter.stop_waiting_for(player)
                context.emit(ControlOfferLapsed(context.players[player]))


class BuyControl(Action, frozen=True, tag="buy_control"):
    """Withdraws any waiting challenges whose fees are needed to pay for it."""

    label = "Buy a Control Point"

    def apply(self, context: Context[SeaZones]) -> None:
        game = context.game
        zone = take_answer(context).zone
        price = game.settings.control_xp
        for challenge in challenges_to_withdraw(game, context.player_id, price):
            call_off(context, challenge, "fee_buys_control", context.player)
        LEDGER.post(context, context.player_id, ControlPointPrice(zone), {XP: -price})
        fleet = game.fleets[context.player_id]
        fleet.add_control_point(zone)
        context.emit(ControlPointBought(context.player, zone, fleet.control_points))
        _count_for_the_side(context, context.player, zone)


class ForgoControl(Action, frozen=True, tag="forgo_control"):
    label = "Keep the XP"
    warning = "Keep your XP? This Control Point cannot be bought later."

    def apply(self, context: Context[SeaZones]) -> None:
        take_answer(context)
        context.emit(ControlPointPassedUp(context.player))


def offer_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.awaited:
        if_silent = "It is not bought."
        warnings = []
        leader = leader_waiting_only_for(campaign.game, player, campaign.players)
        if leader:
            if_silent = f"It is not bought, and {leader} wins the campaign."
            warnings.append(Caution(ForgoControl, f"Keep your XP? {leader} then wins the campaign."))
        if withdrawals := withdrawals_warning(campaign.game, player, campaign.players):
            warnings.append(Caution(BuyControl, f"Buy it? {withdrawals}"))
        task = step_task(
            encounter,
            player,
            "A Control Point",
            offers=(BuyControl, ForgoControl),
            default=ForgoControl(),
            if_silent=if_silent,
            warnings=tuple(warnings),
        )
        yield replace(task, is_patient=bool(leader))


def withdrawals_warning(game: PublicGame, player: str, players: Mapping[str, Player]) -> str:
    """Says which challenges would be withdrawn to pay for a Control Point, if any."""
    challenges = challenges_to_withdraw(game, player, game.settings.control_xp)
    if not challenges:
        return ""
    invited = listed(dict.fromkeys(players[guest] for challenge in challenges for guest in challenge.awaited))
    if len(challenges) == 1:
        return f"To pay for it, your challenge to {invited} is withdrawn and its fee comes back."
    return f"To pay for it, {len(challenges)} challenges to {invited} are withdrawn and their fees come back."


def let_offer_lapse(context: Context[SeaZones], encounter: Encounter) -> None:
    """Closes an offer as the campaign ends. Like any default, that spends nothing that the victor could keep (CO-2)."""
    for player in encounter.awaited:
        context.emit(ControlOfferLapsed(context.players[player]))
    close(context, encounter)
