"""What the gamesmaster sees the state's values called, when browsing and overriding them."""

from warroom.engine.glossary import Glossary
from warroom.rulesets.sector_war.rules.additions import AddUnit
from warroom.rulesets.sector_war.rules.fleets import name_of
from warroom.rulesets.sector_war.rules.state import SectorWar, Unit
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
    },
    entry=_entry_title,
    usual=(("world", "armadas"), ("accounts",), ("world", "owners"), ("world", "depots"), ("world", "dead")),
    hidden=frozenset({"wars_begun", "generated_for", "maps_generated"}),
    minor=frozenset({"route", "busy_in", "bought_in"}),
    place=_system_title,
    places=frozenset({"at", "depots", "capitals", "path", "system"}),
    moved=moved_since_format_1,
    additions=(AddUnit,),
)
