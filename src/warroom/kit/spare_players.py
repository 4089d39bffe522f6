"""Who is left over when players are paired, and whom they join instead. Allies are never paired (CO-7)."""

from collections.abc import Callable, Iterable, Sequence

from warroom.engine.sides import Sides


def can_all_be_paired(players: Sequence[str], sides: Sides) -> bool:
    """Whether each of them can have a foe of their own. It takes an even number, and no side of more than half."""
    return len(players) % 2 == 0 and all(2 * len(team) <= len(players) for team in sides.teams_among(players))


def set_aside(players: Sequence[str], sides: Sides, games: Callable[[str], int]) -> list[str]:
    """Picks the fewest players without whom the rest can all be paired.

    Whoever has had most `games` goes first, and among those the last in `players`.
    """
    rest = list(players)
    spare = []
    while not can_all_be_paired(rest, sides):
        player = max(reversed(_who_can_be_spared(rest, sides)), key=games)
        rest.remove(player)
        spare.append(player)
    return spare


def _who_can_be_spared(players: Sequence[str], sides: Sides) -> Sequence[str]:
    teams = sides.teams_among(players)
    largest = max(teams, key=len)
    if 2 * len(largest) > len(players):
        return largest
    # Someone who has an ally to join still gets a game.
    alone = {team[0] for team in teams if len(team) == 1}
    return [player for player in players if player not in alone] or players


def pair_in_order(
    players: Sequence[str], sides: Sides, meetings: Callable[[str, str], int]
) -> tuple[list[tuple[str, str]], list[str]]:
    """Pairs each in turn with the foe whom they have met least, and lists those left over. The first have priority."""
    waiting = list(players)
    pairs = []
    while sides.have_foes(waiting):
        # Both come from the sides that have the most to pair, whose last players could be left with only each other.
        own, *others = sorted(sides.teams_among(waiting), key=len, reverse=True)
        times_met = {foe: meetings(own[0], foe) for team in others if len(team) == len(others[0]) for foe in team}
        pair = (own[0], min(times_met, key=times_met.__getitem__))
        pairs.append(pair)
        waiting = [player for player in waiting if player not in pair]
    return pairs, waiting


def find_partners(
    pairs: Iterable[tuple[str, str]], spare: Sequence[str], sides: Sides, meetings: Callable[[str, str], int]
) -> dict[str, str]:
    """Gives, by paired player, the spare ally who joins them. Each joins the fight with the foe they have met least.

    Where there are too few places, those who were set aside last get them, since they have had the fewest games.
    """
    opponents = {player: opponent for pair in pairs for player, opponent in (pair, pair[::-1])}
    partners: dict[str, str] = {}
    for player in reversed(spare):
        allies = (ally for ally in opponents if ally not in partners and sides.are_friends(player, ally))
        times_met = {ally: meetings(player, opponents[ally]) for ally in allies}
        if times_met:
            partners[min(times_met, key=times_met.__getitem__)] = player
    return partners


def partners_in(pair: tuple[str, str], partners: dict[str, str]) -> dict[str, str]:
    return {player: partners[player] for player in pair if player in partners}
