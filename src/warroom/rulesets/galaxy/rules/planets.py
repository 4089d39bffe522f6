"""Rolling a planet on its first visit (GX-3), and how well one defends itself (GX-18)."""

from math import ceil
from statistics import mean

from warroom.engine.context import Context
from warroom.engine.sides import Sides
from warroom.kit.rolls import MOST_THROWS
from warroom.kit.tables import DiceTable
from warroom.rulesets.galaxy.rules.settings import HouseRules, World
from warroom.rulesets.galaxy.rules.state import Galaxy, Planet


def planet_at(context: Context[Galaxy], location: str) -> Planet:
    """Gives the planet, and rolls it if this is its first visit."""
    planets = context.game.planets
    if location not in planets:
        # The roll is in nobody's log, since it would tell a visitor that nobody had been there before.
        worlds = _roll_worlds(context, location)
        planets[location] = Planet(
            kind="/".join(world.name for world in worlds),
            cp=ceil(mean(world.cp for world in worlds)),
            resists_on=worlds[0].resists_on,
            calls_on=worlds[0].calls_on,
        )
    return planets[location]


def _roll_worlds(context: Context[Galaxy], location: str) -> list[World]:
    """Rolls one type of planet or, after a 2 or a 12, the two types of a mixed world."""
    table = DiceTable((None, *context.game.settings.worlds, None), dice=2)
    worlds_by_total: dict[int, World] = {}
    wanted = 1
    for throw in range(1, MOST_THROWS):
        roll = table.roll(context, f"planet {location} throw {throw}", f"Planet {location}")
        if roll.row is None:
            wanted = 2
        else:
            worlds_by_total[roll.total] = roll.row
        if len(worlds_by_total) == wanted:
            break
    return list(worlds_by_total.values())


def holds_on(planet: Planet, rules: HouseRules) -> int | None:
    """Gives the D6 that the planet needs when it is next left undefended, or None if it falls without a roll."""
    table = rules.self_defence
    return table[min(planet.times_undefended, len(table) - 1)].holds_on


def is_defended_against(planet: Planet, player: str, sides: Sides) -> bool:
    """Whether it has defences that are neither that player's own nor an ally's."""
    return "defences" in planet.installed and sides.are_foes(player, planet.owner)
