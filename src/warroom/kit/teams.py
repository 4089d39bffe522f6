"""Naming the players of a battle by side. A team is the allies who fight it together, or one player alone (CO-7)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from warroom.engine.context import Context
from warroom.engine.sides import Sides
from warroom.engine.state import Player
from warroom.engine.text import listed

Teams = tuple[tuple[Player, ...], ...]


def teams_if_allied(context: Context[Any], seats: Sequence[str]) -> Teams:
    """Groups those seats by side for an event to store, or gives nothing if no two are allies."""
    teams = context.game.sides.teams_among(seats)
    return tuple(map(context.people, teams)) if len(teams) < len(seats) else ()


def versus(teams: Iterable[Iterable[Player]]) -> str:
    """Gives "Ana and Ben v Cy and Di"."""
    return " v ".join(listed(team) for team in teams)


def versus_title(sides: Sides, players: Mapping[str, Player], fighting: Iterable[str]) -> str:
    """Names the game that those players fight, each beside their allies."""
    return versus([players[player] for player in team] for team in sides.teams_among(fighting))


def one_of_each(teams: Iterable[Iterable[Player]]) -> str:
    """Gives "Ana or Ben", or for several teams "Ana or Ben, and Cy"."""
    choices = [tuple(team) for team in teams]
    if all(len(team) == 1 for team in choices):
        return listed(team[0] for team in choices)
    return ", and ".join(listed(team, "or") for team in choices)
