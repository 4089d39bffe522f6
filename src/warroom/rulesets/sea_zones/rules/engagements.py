"""Who is in which Encounter, and the XP that is tied up in waiting challenges (SZ-9)."""

from warroom.rulesets.sea_zones.rules.ledger import xp_of
from warroom.rulesets.sea_zones.rules.state import Encounter, PublicGame


def engagements(game: PublicGame) -> dict[str, Encounter]:
    """Gives the Encounter that each player is in."""
    engaged = {}
    for encounter in game.encounters.values():
        if encounter.is_binding:
            # Only a victor who is offered a Control Point stays in an Encounter after its report.
            players = encounter.awaited if encounter.is_settled else encounter.parties
            for player in players:
                engaged[player] = encounter
    return engaged


def free_players(game: PublicGame, player: str) -> list[str]:
    """Lists the other players who are between Encounters."""
    engaged = engagements(game)
    return [other for other in game.fleets if other != player and other not in engaged]


def booked_this_round(game: PublicGame, besides: Encounter | None = None) -> set[str]:
    """Gives the players who have had their one Encounter of the round, or are tied to it (SZ-40)."""
    if not game.round.number:
        return set()
    booked = set(game.round.played)
    for encounter in game.encounters.values():
        if encounter.round and encounter.is_binding and encounter is not besides:
            booked.update(encounter.parties)
            if encounter.is_play_off:
                booked.update(encounter.asked)
    return booked


def without_a_game(game: PublicGame) -> list[str]:
    """Lists the players who still want an Encounter this round."""
    booked = booked_this_round(game)
    return [player for player in game.fleets if player not in booked and player not in game.round.resting]


def idle_this_round(game: PublicGame) -> list[str]:
    """Lists those who still want an Encounter this round, and have no challenge open and no old game to finish."""
    busy = set(engagements(game))
    for encounter in game.encounters.values():
        if encounter.step == "invited":
            busy.update(encounter.parties, encounter.awaited)
    return [player for player in without_a_game(game) if player not in busy]


def is_called_out(game: PublicGame, player: str) -> bool:
    """Whether the player has yet to answer a call to a play-off (SZ-37)."""
    return any(
        encounter.is_play_off and encounter.step == "invited" and player in encounter.awaited
        for encounter in game.encounters.values()
    )


def waiting_challenges(game: PublicGame, player: str) -> list[Encounter]:
    """Lists the player's challenges that nobody has accepted, oldest first."""
    return [
        encounter
        for encounter in game.encounters.values()
        if encounter.challenger == player and not encounter.is_accepted
    ]


def xp_within_reach(game: PublicGame, player: str) -> int:
    """Adds to the player's XP the fees that withdrawing would bring back, so that none can be hidden in a challenge."""
    return xp_of(game, player) + sum(challenge.xp_paid for challenge in waiting_challenges(game, player))


def challenges_to_withdraw(game: PublicGame, player: str, cost: int) -> list[Encounter]:
    """Lists the waiting challenges, newest first, whose fees the player needs in order to pay `cost`."""
    xp = xp_of(game, player)
    needed = []
    for challenge in reversed(waiting_challenges(game, player)):
        if xp < cost and challenge.xp_paid:
            needed.append(challenge)
            xp += challenge.xp_paid
    return needed
