"""What the gamesmaster sees the state's values called, when browsing and overriding them."""

from warroom.engine.glossary import Glossary
from warroom.engine.refusal import Refusal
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


def _check_override(game: SectorWar, holder: object, key: str, new: object) -> None:
    if not isinstance(holder, Unit) or key != "damage":
        return
    name = name_of(game.world, holder)
    hull = game.world.cards[holder.card].hull
    if not hull:
        raise Refusal(f"{name} has no hull to damage. To destroy it, remove it.", "AR-17")
    if new not in range(hull):
        raise Refusal(f"{name} can have 0 to {hull - 1} damage. To destroy it, remove it.", "AR-17")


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
    check=_check_override,
    additions=(AddUnit,),
)
