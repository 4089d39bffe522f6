"""What rules ask about sides, and how they name a team: the allies who fight together, or one player alone (CO-7)."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import ceil
from typing import Any

from warroom.engine.actions import Choices
from warroom.engine.context import Context
from warroom.engine.sides import Sides
from warroom.engine.state import G, Player
from warroom.engine.text import listed
from warroom.engine.view import View

Teams = tuple[tuple[Player, ...], ...]


def foes_in_play(view: View[Any]) -> tuple[Player, ...]:
    return tuple(view.players[player] for player in view.contenders if view.sides.are_foes(view.me or "", player))


def foe_choices(view: View[Any], otherwise: str, rule: str) -> Choices:
    """Offers the viewer's foes. `otherwise` is the refusal for any answer but an ally."""
    labels = {foe.id: foe.name for foe in foes_in_play(view)}
    return Choices(labels, lambda answer: refusal_if_ally(view, answer) or otherwise, rule)


def refusal_if_ally(view: View[Any], answer: str) -> str:
    if answer not in view.sides.allies(view.me or ""):
        return ""
    return f"{view.players[answer]} is your ally; pick someone on another side."


def out_as_one(sides: Sides, is_beaten: Mapping[str, bool]) -> list[str]:
    """Lists those who are beaten, and have no ally left who is not."""
    teams = sides.teams_among(is_beaten)
    return [player for team in teams if all(is_beaten[member] for member in team) for player in team]


def evened_out(amount: int, sides: Sides, player: str, in_play: Collection[str]) -> int:
    """Raises what each player gets, rounding up, so that a small side's total is that of the largest."""
    if not sides:
        return amount
    teams = sides.teams_among(in_play)
    own = next(team for team in teams if player in team)
    return ceil(amount * max(map(len, teams)) / len(own))


def teams_if_allied(context: Context[G], seats: Sequence[str]) -> Teams:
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
