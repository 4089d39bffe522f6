"""Leaders, their rivals, and winning the campaign (SZ-37). With sides, each leads or rivals as one (SZ-39)."""

from collections.abc import Mapping

from warroom.engine.context import Context
from warroom.engine.parts import Part
from warroom.engine.state import Campaign, Player
from warroom.rulesets.sea_zones.rules.control_points import prospect_of
from warroom.rulesets.sea_zones.rules.events.control import CampaignWon, WonByPlayOff, WonByWalkover, WonUnrivalled
from warroom.rulesets.sea_zones.rules.names import name_of_side
from warroom.rulesets.sea_zones.rules.scoring import score_encounter
from warroom.rulesets.sea_zones.rules.side_points import (
    handicap_after,
    is_leader,
    members_with,
    points_held,
    points_to_lead,
    points_to_rival,
)
from warroom.rulesets.sea_zones.rules.state import PublicGame, SeaZones


def _outfaced_by(game: PublicGame, leader: str) -> set[str]:
    """Gives those who have shirked a play-off that the leader, or any ally, called."""
    return {rival for member in members_with(game, leader) for rival in game.fleets[member].outfaced}


def _still_counting(game: PublicGame, leader: str) -> list[str]:
    """Lists the players who could be the leader's rivals."""
    outfaced = _outfaced_by(game, leader)
    return [other for other in game.fleets if game.sides.are_foes(leader, other) and other not in outfaced]


def rivals_of(game: PublicGame, player: str) -> list[str]:
    """Lists those who stand between a leader and victory. Anyone else has none."""
    if not is_leader(game, player):
        return []
    return [
        other for other in _still_counting(game, player) if points_held(game, other) >= points_to_rival(game, other)
    ]


def would_be_rivals(game: PublicGame, leader: str, players: Mapping[str, Player], without: str = "") -> list[str]:
    """Lists those whom a leader's victory waits for, since a game already played could make them rivals (CO-5).

    It supposes that the player named in `without` gains nothing.
    """
    if not is_leader(game, leader):
        return []
    gains = {player: gain for player, gain in _points_in_reach(game, players).items() if gain and player != without}
    counting = set(_still_counting(game, leader))
    rivals = []
    for player in gains:
        members = members_with(game, player)
        gain = sum(gains.get(member, 0) for member in members)
        free_points, _ = handicap_after(game, player, gain)
        points = points_held(game, player)
        if points < points_to_rival(game, player) <= points + gain + free_points and counting.intersection(members):
            rivals.append(player)
    return rivals


def _points_in_reach(game: PublicGame, players: Mapping[str, Player]) -> dict[str, int]:
    """Gives what each player may yet gain from an open offer, or from a report that nobody disputes."""
    points: dict[str, int] = {}
    for encounter in game.encounters.values():
        filing = game.filings.get(encounter.id)
        if encounter.is_settled:
            points |= dict.fromkeys(encounter.awaited, 1)
        elif filing and filing.report and not filing.disputer:
            for score in score_encounter(game, encounter, filing.report, players).scores:
                points[score.player.id] = prospect_of(game, encounter, score, is_xp_awarded=False).most_gained
    return points


def _obstacles(game: PublicGame, leader: str, players: Mapping[str, Player]) -> list[str]:
    return rivals_of(game, leader) + would_be_rivals(game, leader, players)


def leader_waiting_only_for(game: PublicGame, player: str, players: Mapping[str, Player]) -> str:
    """Names a leader, or a leading side, that wins at once if this player passes up their next Control Point."""
    for leader in game.fleets:
        is_waiting = not rivals_of(game, leader) and player in would_be_rivals(game, leader, players)
        if is_waiting and not would_be_rivals(game, leader, players, without=player):
            return name_of_side(game.sides, players[leader])
    return ""


def cost_of_shirking(campaign: Campaign[SeaZones], leader: str, rival: str) -> str:
    """Says what follows if the rival shirks this leader's play-off, as a clause."""
    name = name_of_side(campaign.game.sides, campaign.players[leader])
    clause = f"{campaign.players[rival]} no longer counts against {name}"
    if _obstacles(campaign.game, leader, campaign.players) == [rival]:
        clause += ", who wins the campaign"
    return clause


class Victory(Part[SeaZones]):
    """Ends the campaign as soon as a leader has won it."""

    def advance(self, context: Context[SeaZones]) -> None:
        game = context.game
        leaders = [player for player in game.fleets if is_leader(game, player)]
        leaders.sort(key=lambda leader: (leader == game.champion, game.fleets[leader].control_points), reverse=True)
        for leader in leaders:
            if ending := _victory_of(context, leader):
                game.champion = leader
                context.finish(ending)
                return


def _victory_of(context: Context[SeaZones], leader: str) -> CampaignWon | None:
    game = context.game
    champion = context.players[leader]
    points = points_held(game, leader)
    side = game.sides.of(leader)
    mention = side.mention if side else None
    # A gamesmaster who records a play-off by an override puts its point in a zone.
    is_past_in_zones = not side and sum(game.fleets[leader].control.values()) > points_to_lead(game, leader)
    if game.champion == leader or is_past_in_zones:
        return WonByPlayOff(champion, points, mention)
    if _obstacles(game, leader, context.players):
        return None
    if _outfaced_by(game, leader):
        return WonByWalkover(champion, points, mention)
    return WonUnrivalled(champion, points, mention)
