"""Where a bot sends its fleets, and how its battles turn out."""

from random import Random

from warroom.engine.bots import BotStyle
from warroom.kit import lanchester
from warroom.kit.board import paths_from
from warroom.rulesets.sector_war.rules.battles import Report
from warroom.rulesets.sector_war.rules.fleets import depots_of, players_by_system, points_of, units_at
from warroom.rulesets.sector_war.rules.forces import force_of
from warroom.rulesets.sector_war.rules.state import Course, Fleet, Hit, Tokens, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada

# Until this turn the first fleet makes for the middle of the map, so that bots meet early.
_LAST_TURN_OF_THE_RUSH = 5
_TOKEN_POINTS = 15


def plot_courses(view: SectorWarView, random: Random, style: BotStyle) -> tuple[Course, ...]:
    """Sends each fleet to the nearest depot that is threatened, or that no other fleet is after yet."""
    world = view.game.world
    player = me(view)
    present = players_by_system(world)
    spared = set(world.capitals.values()) if style.cautious else set()
    goals = [depot for depot in world.depots if world.owners.get(depot) != player and depot not in spared]
    threatened = [depot for depot in depots_of(world, player) if set(present.get(depot, ())) - {player}]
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


def _most_central(world: World, depots: list[str]) -> list[str]:
    """Lists at most one depot: in the map's last sector, which is a generated map's core, if it can be."""
    in_the_core = [depot for depot in depots if world.chart.sector_of[depot] == world.chart.sectors[-1]]
    return (in_the_core or depots)[-1:]


def _dares(view: SectorWarView, style: BotStyle, fleet: Fleet, system: str, players_there: list[str]) -> bool:
    """Weighs a fleet against the strongest enemy there. Neither can field more than a battle holds."""
    world = view.game.world
    limit = view.game.settings.battle_points
    enemies = (units_at(world, player, system) for player in players_there if player != view.me)
    theirs = max((points_of(world, units) for units in enemies), default=0)
    ours = points_of(world, fleet.everything())
    return min(ours, limit) * style.boldness >= min(theirs, limit)


def fight(report: type[Report], view: SectorWarView, battle_id: str, random: Random, style: BotStyle) -> Report:
    """Makes up the report of a game in which the stronger side tends to lose less."""
    world = view.game.world
    battle = view.game.battle(battle_id)
    forces = {side[0]: force_of(view.game, battle, side) for side in battle.sides}
    outcome = lanchester.fight({side: points_of(world, units) for side, units in forces.items()}, style, random)
    hits = []
    squadrons_lost = []
    for side, units in forces.items():
        share_lost = outcome.losses[side]
        for unit in units:
            card = world.cards[unit.card]
            if card.kind == "ship":
                hull = card.hull or 0
                damage = unit.damage + round(2 * random.random() * share_lost * hull)
                # A gamesmaster's override can leave a ship with less than no damage.
                hits.append(Hit(unit.id, max(0, min(hull, damage))))
            elif card.kind == "squadron" and random.random() < share_lost:
                squadrons_lost.append(unit.id)
    tokens = tuple(Tokens(side, _TOKEN_POINTS * random.randrange(4)) for side in forces)
    concedes = random.random() < 0.05 and not style.earnest
    conceded = battle.enemy_of(outcome.stronger)[0] if concedes else None
    return report(tuple(hits), tuple(squadrons_lost), tokens, second=battle.sides[1][0], conceded=conceded)
