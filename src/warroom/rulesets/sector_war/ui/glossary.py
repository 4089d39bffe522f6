"""What the gamesmaster sees the state's values called, and what an override may not make of them."""

from collections.abc import Iterator

from warroom.engine.glossary import Glossary
from warroom.engine.text import quoted
from warroom.rulesets.sector_war.rules.additions import AddUnit
from warroom.rulesets.sector_war.rules.fleets import everything_in, name_of
from warroom.rulesets.sector_war.rules.state import SectorWar, Unit, World
from warroom.rulesets.sector_war.upgrades import moved_since_format_1


def _entry_title(game: SectorWar, holder: str, key: str, value: object) -> str:
    if isinstance(value, Unit):
        return name_of(game.world, value)
    if holder in ("owners", "clashes") and key in game.world.chart.graph.by_id:
        return game.world.chart.name(key)
    return ""


def _system_title(game: SectorWar, system: str) -> str:
    chart = game.world.chart
    return f"{chart.name(system)} ({system})" if system in chart.graph.by_id else system


def _impossibilities(game: SectorWar) -> Iterator[str]:
    world = game.world
    for system in _systems_named(world):
        if system not in world.chart.graph.by_id:
            yield _no_such_system(world, system)
    for owner in world.owners.values():
        if owner not in world.armadas:
            yield f"{quoted(owner)} is not a player with an armada. To make a system neutral, remove its entry."
    for armada in world.armadas.values():
        for unit in everything_in(armada.fleets):
            yield from _impossible_damage(world, unit)


def _systems_named(world: World) -> Iterator[str]:
    yield from (*world.depots, *world.owners, *world.capitals.values())
    for player, armada in world.armadas.items():
        for fleet in armada.fleets:
            yield from fleet.route
            # A fleet is nowhere until its player has a home.
            if fleet.at or player in world.capitals:
                yield fleet.at


def _no_such_system(world: World, typed: str) -> str:
    for place in world.chart.graph.places:
        if place.name.casefold() == typed.casefold():
            return f"Give a system by its number. {place.name} is {place.id}."
    return f"The map has no system {quoted(typed)}."


def _impossible_damage(world: World, unit: Unit) -> Iterator[str]:
    if not unit.damage or unit.card not in world.cards:
        return
    hull = world.cards[unit.card].hull or 0
    if not 0 < unit.damage < hull:
        name = name_of(world, unit)
        yield f"{name} cannot have {unit.damage} damage, since its hull is {hull}. To destroy it, remove it."


GLOSSARY = Glossary(
    words={
        "world": "The war",
        "accounts": "Credits and CP",
        "cp": "CP",
        "owners": "Who holds each system",
        "dead": "Characters who are dead",
        "fleets": "Fleets",
        "at": "At system",
        "hand": "Bonus cards",
        "opponents": "Games against each enemy",
        "rests": "Turns without a game",
    },
    entry=_entry_title,
    usual=(("world", "armadas"), ("accounts",), ("world", "owners"), ("world", "depots"), ("world", "dead")),
    hidden=frozenset({"wars_begun", "homes_dealt", "generated_for", "maps_generated"}),
    minor=frozenset({"route", "busy_in", "bought_in"}),
    place=_system_title,
    places=frozenset({"at", "depots", "capitals", "path", "route", "system"}),
    moved=moved_since_format_1,
    impossibilities=_impossibilities,
    additions=(AddUnit,),
)
