"""Leaders, their rivals, and winning the campaign (SZ-37)."""

from collections.abc import Mapping

from warroom.engine.context import Context
from warroom.engine.parts import Part
from warroom.engine.state import Campaign, Player
from warroom.rulesets.sea_zones.rules.control_points import prospect_of
from warroom.rulesets.sea_zones.rules.events.control import CampaignWon, WonByPlayOff, WonByWalkover, WonUnrivalled
from warroom.rulesets.sea_zones.rules.scoring import score_encounter
from warroom.rulesets.sea_zones.rules.state import PublicGame, SeaZones


def _is_leader(game: PublicGame, player: str) -> bool:
    return game.fleets[player].control_points >= game.settings.leader_points


def _still_counts(game: PublicGame, player: str, leader: str) -> bool:
    """Whether that player could be a rival to the leader, having shirked none of their play-offs."""
    return player != leader and player not in game.fleets[leader].outfaced


def rivals_of(game: PublicGame, player: str) -> list[str]:
    """Lists those who stand between a leader and victory. Anyone else has none."""
    if not _is_leader(game, player):
        return []
    return [
        other
        for other, fleet in game.fleets.items()
        if fleet.control_points >= game.settings.rival_points and _still_counts(game, other, player)
    ]


def would_be_rivals(game: PublicGame, leader: str, players: Mapping[str, Player]) -> list[str]:
    """Lists those whom a leader's victory waits for, since a game already played could make them rivals (CO-5)."""
    rules = game.settings
    if game.fleets[leader].control_points != rules.leader_points:
        return []
    rivals = []
    for player, gain in _points_in_reach(game, players).items():
        points = game.fleets[player].control_points
        if points < rules.rival_points <= points + gain and _still_counts(game, player, leader):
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


def leader_waiting_only_for(game: PublicGame, player: str, players: Mapping[str, Player]) -> Player | None:
    """Finds a leader whose victory waits for nothing but this player's next Control Point."""
    for leader in game.fleets:
        if not rivals_of(game, leader) and would_be_rivals(game, leader, players) == [player]:
            return players[leader]
    return None


def cost_of_shirking(campaign: Campaign[SeaZones], leader: str, rival: str) -> str:
    """Says what follows if the rival shirks this leader's play-off, as a clause."""
    clause = f"{campaign.players[rival]} no longer counts against {campaign.players[leader]}"
    if _obstacles(campaign.game, leader, campaign.players) == [rival]:
        clause += ", who wins the campaign"
    return clause


class Victory(Part[SeaZones]):
    """Ends the campaign as soon as a leader has won it."""

    def advance(self, context: Context[SeaZones]) -> None:
        game = context.game
        leaders = [player for player in game.fleets if _is_leader(game, player)]
        leaders.sort(key=lambda leader: game.fleets[leader].control_points, reverse=True)
        for leader in leaders:
            if ending := _victory_of(context, leader):
                game.champion = leader
                context.finish(ending)
                return


def _victory_of(context: Context[SeaZones], leader: str) -> CampaignWon | None:
    fleet = context.game.fleets[leader]
    champion = context.players[leader]
    if fleet.control_points > context.game.settings.leader_points:
        return WonByPlayOff(champion, fleet.control_points)
    if _obstacles(context.game, leader, context.players):
        return None
    if fleet.outfaced:
        return WonByWalkover(champion, fleet.control_points)
    return WonUnrivalled(champion, fleet.control_points)
