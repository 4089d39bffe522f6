"""Rolling a planet on its first visit (GX-3), and the words for one."""

from itertools import count

from warroom.engine.context import Context
from warroom.rulesets.galaxy.rules.settings import HouseRules, World
from warroom.rulesets.galaxy.rules.state import Galaxy, Planet

_FIRST_ROW = 3


def planet_at(context: Context[Galaxy], location: str) -> Planet:
    """The roll is in nobody's log: it would tell a visitor whether someone had been there before."""
    planets = context.game.planets
    if location not in planets:
        planets[location] = _roll(context, location)
    return planets[location]


def _roll(context: Context[Galaxy], location: str) -> Planet:
    table, rows, wanted = context.game.settings.worlds, list[int](), 1
    for throw in count(1):
        row = (
            sum(
                context.dice.roll(f"planet {location} throw {throw} die {die}", label=f"Planet {location}, die {die}")
                for die in (1, 2)
            )
            - _FIRST_ROW
        )
        if row not in range(len(table)):
            wanted = 2
        elif row not in rows:
            rows.append(row)
        if len(rows) == wanted:
            break
    worlds: list[World] = [table[row] for row in rows]
    mean_cp = -(-sum(world.cp for world in worlds) // len(worlds))
    return Planet("/".join(world.name for world in worlds), mean_cp, worlds[0].resists_on, worlds[0].calls_on)


def a_world(kind: str) -> str:
    """Such as "an agri world", "a research station" or "a mixed forge/hive world"."""
    name = f"mixed {kind} world" if "/" in kind else kind if " " in kind else f"{kind} world"
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def holds_on(planet: Planet, rules: HouseRules) -> int | None:
    """Gives the D6 that the planet needs when it is next left undefended, or None if it falls unrolled (GX-18)."""
    table = rules.self_defence
    return table[min(planet.times_undefended, len(table) - 1)].holds_on
