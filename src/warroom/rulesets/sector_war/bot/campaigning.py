"""Where a bot sends its fleets, and how its battles turn out."""

from collections.abc import Iterable, Mapping
from random import Random

from warroom.engine.bots import BotStyle
from warroom.kit import lanchester
from warroom.kit.board import paths_from
from warroom.rulesets.sector_war.rules.battles import Report
from warroom.rulesets.sector_war.rules.conquest import first_turn_to_take
from warroom.rulesets.sector_war.rules.fleets import (
    depots_of,
    is_friendly_ground,
    players_by_system,
    points_of,
    units_at,
)
from warroom.rulesets.sector_war.rules.forces import force_of
from warroom.rulesets.sector_war.rules.state import Course, Fleet, Hit, Tokens, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada

# Until this turn the first fleet makes for the middle of the map, so that bots meet early.
_LAST_TURN_OF_THE_RUSH = 5
_TOKEN_POINTS = 15
# It makes for a capital no more than so many turns before it can be taken.
_SIEGE_TURNS = 3


def plot_courses(view: SectorWarView, random: Random, style: BotStyle) -> tuple[Course, ...]:
    """Sends each fleet to the nearest depot that is threatened, or that no other fleet is after yet."""
    world = view.game.world
    player = me(view)
    present = players_by_system(world)
    spared = set(world.capitals.values()) if style.cautious else set()
    spared |= _left_to_allies(view, present)
    spared |= {depot for depot in world.depots if first_turn_to_take(view.game, depot) > view.turn + _SIEGE_TURNS}
    goals = [
        depot for depot in world.depots if not is_friendly_ground(view.game, player, depot) and depot not in spared
    ]
    threatened = [depot for depot in depots_of(world, player) if _enemies_among(view, present.get(depot, ()))]
    courses = []
    for index, fleet in enumerate(my_armada(view).fleets):
        is_rushing = index == 0 and view.turn <= _LAST_TURN_OF_THE_RUSH
        wanted = _most_central(world, goals) if is_rushing else threatened + goals
        wanted = [system for system in wanted if _dares(view, style, fleet, system, present.get(system, []))]
        paths = paths_from(world.chart.graph.neighbours, fleet.at)
        goal = min(wanted, key=lambda system: len(paths[system]) + random.random(), default=fleet.at)
        goals = [depot for depot in goals if depot != goal] or goals
        if paths[goal]:
            courses.append(Course(fleet.id, paths[goal][: fleet.lanes]))
        elif fleet.blockades:
            courses.append(Course(fleet.id))
        elif random.random() < 0.05 and not style.earnest:
            courses.append(Course(fleet.id, blockade=True))
    return tuple(courses)


def _enemies_among(view: SectorWarView, players: Iterable[str]) -> list[str]:
    return [player for player in players if view.sides.are_foes(me(view), player)]


def _left_to_allies(view: SectorWarView, present: Mapping[str, list[str]]) -> set[str]:
    """Finds the systems that an ally is taking or has sealed a move to, and in which they need no help."""
    allies = set(view.sides.allies(me(view)))
    claimed = {system for system, players in present.items() if allies.issuperset(players)}
    for ally in allies:
        claimed.update(course.path[-1] for course in view.game.sealed_orders.get(ally, ()) if course.path)
    return {system for system in claimed if allies.issuperset(present.get(system, ()))}


def _most_central(world: World, depots: list[str]) -> list[str]:
    """Lists at most one depot: in the map's last sector, which is a generated map's core, if it can be."""
    in_the_core = [depot for depot in depots if world.chart.sector_of[depot] == world.chart.sectors[-1]]
    return (in_the_core or depots)[-1:]


def _dares(view: SectorWarView, style: BotStyle, fleet: Fleet, system: str, players_there: list[str]) -> bool:
    """Weighs a fleet and its allies against the strongest enemy there. Neither can field more than a battle holds."""
    world = view.game.world
    limit = view.game.settings.battle_points

    def points_there(players: Iterable[str]) -> int:
        return sum(points_of(world, units_at(world, player, system)) for player in players)

    theirs = max(map(points_there, view.sides.teams_among(_enemies_among(view, players_there))), default=0)
    allies_there = (player for player in players_there if player in view.sides.allies(me(view)))
    ours = points_of(world, fleet.everything()) + points_there(allies_there)
    return min(ours, limit) * style.boldness >= min(theirs, limit)


def fight(report: type[Report], view: SectorWarView, battle_id: str, random: Random, style: BotStyle) -> Report:
    """Makes up the report of a game in which the stronger party tends to lose less."""
    world = view.game.world
    battle = view.game.battle(battle_id)
    forces = {party[0]: force_of(view.game, battle, party) for party in battle.parties}
    outcome = lanchester.fight({party: points_of(world, units) for party, units in forces.items()}, style, random)
    hits = []
    squadrons_lost = []
    for party, units in forces.items():
        share_lost = outcome.losses[party]
        for unit in units:
            card = world.cards[unit.card]
            if card.kind == "ship":
                hull = card.hull or 0
                damage = unit.damage + round(2 * random.random() * share_lost * hull)
                # A gamesmaster's override can leave a ship with less than no damage.
                hits.append(Hit(unit.id, max(0, min(hull, damage))))
            elif card.kind == "squadron" and random.random() < share_lost:
                squadrons_lost.append(unit.id)
    tokens = tuple(Tokens(party, _TOKEN_POINTS * random.randrange(4)) for party in forces)
    concedes = random.random() < 0.05 and not style.earnest
    conceded = battle.enemy_of(outcome.stronger)[0] if concedes else None
    return report(tuple(hits), tuple(squadrons_lost), tokens, second=battle.parties[1][0], conceded=conceded)
