"""Where a player may deploy, checking a plan, and proposing a legal one (HX-5).

A player's "chain" is the sectors that they hold, or will by that point in their plan, in order.
"""

from collections.abc import Collection, Sequence

from warroom.engine.refusal import Refusal
from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.forces import holder, room_in, sectors_of
from warroom.rulesets.hex_conquest.rules.movement import check_sector
from warroom.rulesets.hex_conquest.rules.state import Lot, Position
from warroom.rulesets.hex_conquest.rules.units import Unit, largest_first, points_of


def footholds(position: Position, player: str) -> list[str]:
    """Lists where a chain may begin: the player's home, and any gate that they first control."""
    world = position.world
    gates = [gate for gate, controller in world.first_controllers.items() if controller == player]
    return [world.homes[player], *gates]


def why_closed(position: Position, player: str, sector: str, chain: Sequence[str]) -> str:
    """Says why a player cannot deploy in a sector, to follow its name; or gives ""."""
    world = position.world
    if sector in position.ground.objectives:
        return "is an objective"
    claimants = [holder(world, sector), world.first_controllers.get(sector, "")]
    claimants += [owner for owner, home in world.homes.items() if home == sector]
    if any(claimant not in ("", player) for claimant in claimants):
        return "is another player's"
    touches_chain = any(neighbour in chain for neighbour in position.ground.neighbours[sector])
    if touches_chain or sector in chain or sector in footholds(position, player):
        return ""
    return "is not joined to your home by your other sectors"


def next_sites(position: Position, player: str, chain: Sequence[str], points: int) -> list[str]:
    """Lists the sectors that could come next in a chain, and can hold that many points."""
    ground = position.ground
    near = set(footholds(position, player))
    for sector in chain:
        near.update(ground.neighbours[sector])
    legal = (sector for sector in near if sector not in chain and not why_closed(position, player, sector, chain))
    return sorted(sector for sector in legal if ground.capacity[sector] >= points)


def check_plan(position: Position, player: str, lots: Sequence[Lot]) -> None:
    home = position.world.homes[player]
    unplaced = {unit.id: unit for unit in position.world.reserves[player]}
    room = _room_in_own_sectors(position, player)
    if lots and not room and lots[0].sector != home:
        raise Refusal(f"Deployment starts at home, so your first lot goes in {home}.", "HX-5")
    for lot in lots:
        check_sector(position, lot.sector)
        if why := why_closed(position, player, lot.sector, list(room)):
            raise Refusal(f"{position.ground.name(lot.sector)} {why}.", "HX-5")
        if len(set(lot.units)) < len(lot.units) or any(unit_id not in unplaced for unit_id in lot.units):
            raise Refusal(f"A unit in {lot.sector} is in your plan twice.", "HX-5")
        room.setdefault(lot.sector, position.ground.capacity[lot.sector])
        room[lot.sector] -= points_of(unplaced.pop(unit_id) for unit_id in lot.units)
        if room[lot.sector] < 0:
            raise Refusal(f"{lot.sector} would be {count(-room[lot.sector], 'point')} over its capacity.", "HX-1")
    _check_extra_sectors(position, player, lots, room)


def _check_extra_sectors(position: Position, player: str, lots: Sequence[Lot], room: dict[str, int]) -> None:
    """Refuses a sector beyond the usual number, unless none of its units would fit in an earlier one."""
    most = position.settings.most_lots
    units = {unit.id: unit for unit in position.world.reserves[player]}
    chain = list(room)
    for lot in lots:
        earlier = chain[: chain.index(lot.sector)]
        if len(earlier) < most:
            continue
        for unit in (units[unit_id] for unit_id in lot.units):
            if roomy := [sector for sector in earlier if room[sector] >= unit.points]:
                limit = f"You deploy in at most {count(most, 'sector')} unless capacities force more"
                raise Refusal(f"{limit}, and {unit} in {lot.sector} would fit in {roomy[0]}.", "HX-5")


def propose(position: Position, player: str, *, huddled: bool = False, avoid: Collection[str] = ()) -> tuple[Lot, ...]:
    """Fills sectors with the largest units first. New ones lead to the objectives or, if `huddled`, stay near home.

    It uses a sector that it is to `avoid` only when there is no other.
    """
    home = position.world.homes[player]
    room = _room_in_own_sectors(position, player)
    unit_ids: dict[str, list[str]] = {}
    for unit in _in_order_of_placing(position, player):
        sector = next((each for each in room if room[each] >= unit.points), None)
        if sector is None:
            chain = list(room)
            sites = next_sites(position, player, chain, unit.points)
            if not sites or (not chain and home not in sites):
                continue
            sites = [site for site in sites if site not in avoid] or sites
            if huddled:
                sector = nearest_home(position, player, sites)
            else:
                sector = _towards_the_objectives(position, player, sites, chain)
            room[sector] = position.ground.capacity[sector]
        room[sector] -= unit.points
        unit_ids.setdefault(sector, []).append(unit.id)
    return tuple(Lot(sector, tuple(sorted(unit_ids[sector], key=int))) for sector in room if sector in unit_ids)


def nearest_home(position: Position, player: str, sites: list[str]) -> str:
    home = position.world.homes[player]
    return min(sites, key=lambda site: position.ground.grid.distance(home, site))


def _towards_the_objectives(position: Position, player: str, sites: list[str], chain: list[str]) -> str:
    """Picks the home, then any gate, and then leans towards each of the two nearest objectives by turns."""
    ground = position.ground
    distance = ground.grid.distance
    home, *gates = footholds(position, player)
    if home in sites:
        return home
    goals = sorted(ground.objectives, key=lambda objective: distance(home, objective))[:2]

    def remoteness(site: str) -> int:
        if site in gates:
            return 0
        to_goal = distance(site, goals[len(chain) % len(goals)]) if goals else 0
        # A thick column is easier to adjust than a line, since moving one lot cuts off no others.
        touching = sum(neighbour in chain for neighbour in ground.neighbours[site])
        return distance(home, site) + 2 * to_goal - 3 * touching

    return min(sites, key=remoteness)


def _room_in_own_sectors(position: Position, player: str) -> dict[str, int]:
    return {sector: room_in(position, sector) for sector in sectors_of(position.world, player)}


def _in_order_of_placing(position: Position, player: str) -> list[Unit]:
    """Lists the largest first, except that the very first is one that the home can hold."""
    units = largest_first(position.world.reserves[player])
    home_capacity = position.ground.capacity[position.world.homes[player]]
    first = [unit for unit in units if unit.points <= home_capacity][:1]
    return first + [unit for unit in units if unit not in first]
