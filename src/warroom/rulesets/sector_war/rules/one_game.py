"""The house rule that gives each player one game a turn: a battle where fleets meet, or else a skirmish (AR-28)."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import combinations, product
from typing import NamedTuple

from warroom.engine.context import Context
from warroom.kit.pairings import PlayerRests
from warroom.kit.spare_players import pair_in_order, set_aside
from warroom.rulesets.sector_war.rules.battle_order import matchup_of
from warroom.rulesets.sector_war.rules.events.clashes import FleetsMet, FleetsStoodOff, SkirmishesArranged
from warroom.rulesets.sector_war.rules.fleets import meetings, points_of, units_at
from warroom.rulesets.sector_war.rules.state import Battle, Clash, Party, PendingRetreat, SectorWar, World

# In a stand-off, a party gives way to one that is at least so many times as strong.
_OVERWHELMING = 2

_Pair = tuple[Party, Party]


class _Fight(NamedTuple):
    system: str
    parties: _Pair

    @property
    def players(self) -> tuple[str, ...]:
        return (*self.parties[0], *self.parties[1])


def arrange_one_game_each(context: Context[SectorWar]) -> None:
    """Opens the largest battles in which nobody fights twice, and pairs everyone else for skirmishes."""
    game = context.game
    world = game.world
    unfought = meetings(game)
    free = [player for player in world.alive if world.armadas[player].fleets]
    while fights := [fight for fight in _possible_fights(unfought, free) if _is_fair_to_the_rest(game, fight, free)]:
        chosen = max(fights, key=lambda fight: _importance(game, fight))
        system, parties = chosen
        del unfought[system]
        free = [player for player in free if player not in chosen.players]
        world.clashes[system] = Clash(system, list(parties), stage="battles", queue=[parties])
        _note_opponents(world, parties)
        context.emit(FleetsMet(context.people(chosen.players), world.chart.name(system)))
    for system, parties_there in unfought.items():
        _stand_off(context, system, parties_there)
    _arrange_skirmishes(context, free)


def _possible_fights(unfought: dict[str, list[Party]], free: Container[str]) -> Iterator[_Fight]:
    for system, parties in unfought.items():
        available = [tuple(player for player in party if player in free) for party in parties]
        for pair in combinations(filter(None, available), 2):
            yield _Fight(system, pair)


def _is_fair_to_the_rest(game: SectorWar, fight: _Fight, free: list[str]) -> bool:
    """Rules out a battle that leaves with no opponent someone who has rested more than one of its players."""
    others = [player for player in free if player not in fight.players]
    if game.sides.have_foes(others):
        return True
    rests = Counter(game.world.rests)
    # A smaller side never has to rest, so allies are compared with each other where they can be.
    allies = [player for player in fight.players if not set(others).isdisjoint(game.sides.allies(player))]
    fewest = min(rests[player] for player in allies or fight.players)
    return all(rests[other] <= fewest for other in others)


def _importance(game: SectorWar, fight: _Fight) -> tuple[int, bool]:
    """Ranks a battle by its weaker party, and then by whether it is for a depot."""
    weaker = min(_strength(game, party, fight.system) for party in fight.parties)
    return weaker, fight.system in game.world.depots


def _strength(game: SectorWar, party: Party, system: str) -> int:
    """Counts a party's points in a system, up to what a battle holds."""
    points = sum(points_of(game.world, units_at(game.world, player, system)) for player in party)
    return min(points, game.settings.battle_points)


def _stand_off(context: Context[SectorWar], system: str, parties: list[Party]) -> None:
    """Sets the outmatched retreating, so that a lone scout cannot hold a system for ever without a game."""
    game = context.game
    strengths = {party: _strength(game, party, system) for party in parties}
    strongest = max(strengths.values())
    routs = {
        player: PendingRetreat(party, forfeits=False)
        for party, strength in strengths.items()
        if strength < strongest and strength * _OVERWHELMING <= strongest
        for player in party
    }
    if routs:
        game.world.clashes[system] = Clash(system, parties, stage="battles", routs=routs)
    players = context.people(player for party in parties for player in party)
    context.emit(FleetsStoodOff(players, game.world.chart.name(system), context.people(routs)))


def _arrange_skirmishes(context: Context[SectorWar], players: list[str]) -> None:
    game = context.game
    pairs, left_over = _pair_up(game, players)
    resting = []
    for player in left_over:
        # Rather than go without a game, they fight beside an ally.
        allied = [party for pair in pairs for party in pair if game.sides.are_friends(player, party[0])]
        if allied:
            min(allied, key=len).append(player)
        else:
            resting.append(player)
    matchups = []
    for number, (first, second) in enumerate(pairs, 1):
        parties = (tuple(first), tuple(second))
        skirmish = Battle(f"{game.turn}-s{number}", system="", parties=parties)
        game.world.skirmishes[skirmish.id] = skirmish
        _note_opponents(game.world, parties)
        matchups.append(matchup_of(context, parties))
    if matchups:
        context.emit(SkirmishesArranged(tuple(matchups)))
    for player in resting:
        game.world.rests[player] = game.world.rests.get(player, 0) + 1
        context.emit(PlayerRests("AR-28", context.players[player]))


def _pair_up(game: SectorWar, players: list[str]) -> tuple[list[tuple[list[str], list[str]]], list[str]]:
    """Pairs each with the enemy whom they have met least. Also lists those left over, who have rested least."""
    rests = Counter(game.world.rests)
    opponents = game.world.opponents
    waiting = sorted(players, key=lambda player: -rests[player])
    spare = set_aside(waiting, game.sides, games=lambda player: -rests[player])
    playing = [player for player in waiting if player not in spare]
    pairs, _ = pair_in_order(playing, game.sides, lambda player, enemy: opponents.get(player, {}).get(enemy, 0))
    return [([player], [enemy]) for player, enemy in pairs], spare[::-1]


def _note_opponents(world: World, parties: _Pair) -> None:
    for one, other in product(*parties):
        for player, enemy in ((one, other), (other, one)):
            met = world.opponents.setdefault(player, {})
            met[enemy] = met.get(enemy, 0) + 1
