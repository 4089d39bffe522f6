"""A side's Control Points, its target and its handicap (SZ-39). Without sides, each player is a side of one."""

from warroom.rulesets.sea_zones.rules.state import PublicGame


def members_with(game: PublicGame, player: str) -> list[str]:
    """Lists the player and their allies, leaving out any who have no fleet in play."""
    return [member for member in game.sides.team(player) if member in game.fleets]


def points_held(game: PublicGame, player: str) -> int:
    return sum(game.fleets[member].control_points for member in members_with(game, player))


def points_to_lead(game: PublicGame, player: str) -> int:
    return game.settings.leader_points * len(members_with(game, player))


def points_to_rival(game: PublicGame, player: str) -> int:
    return game.settings.rival_points * len(members_with(game, player))


def is_leader(game: PublicGame, player: str) -> bool:
    return points_held(game, player) >= points_to_lead(game, player)


def handicap_ratio(game: PublicGame, player: str) -> tuple[int, int] | None:
    """Gives the size of the player's side and the number of its foes, if it outnumbers them all together.

    Each of its members then gets fewer games than each foe, in that ratio.
    """
    members = len(members_with(game, player))
    foes = len(game.fleets) - members
    return (members, foes) if members > foes > 0 else None


def handicap_after(game: PublicGame, player: str, gained: int) -> tuple[int, int]:
    """Gives the free Control Points that gaining so many brings the player's side, and what it then carries over."""
    side = game.sides.of(player)
    ratio = handicap_ratio(game, player)
    if not side or not ratio:
        return 0, 0
    members, foes = ratio
    return divmod(game.handicaps.get(side.id, 0) + gained * (members - foes), foes)
