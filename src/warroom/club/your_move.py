"""Whose move it is. Every page and notice that says so takes it from here, and so from the task list alone."""

from typing import Any

from msgspec import Struct

from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.view import View
from warroom.engine.view_builder import view_for


class YourMove(Struct, frozen=True):
    task: str
    title: str
    if_silent: str
    due: int | None
    # The player who is asked, or else the gamesmaster.
    owner: str
    # The owner is away, and the reader answers for them.
    is_as_proxy: bool


def own_moves(view: View[Any], *, is_as_proxy: bool = False) -> list[YourMove]:
    """Lists what that view's seat is asked. A proxy is not asked for what falls to a second gamesmaster."""
    due = {wait.task: wait.due for wait in view.waiting}
    moves = []
    for task in view.asked:
        owner = view.me if view.me and view.me in task.owners else GAMESMASTER
        if not (is_as_proxy and owner == GAMESMASTER):
            moves.append(YourMove(task.id, task.title, task.if_silent, due.get(task.id), owner, is_as_proxy))
    return moves


def stands_in_for(campaign: Campaign[Any], seat: str) -> list[str]:
    """Lists the players who are away, and have named that seat as their proxy."""
    people = campaign.people
    # A gamesmaster who plays may have been named in either role.
    own_seats = (seat, campaign.player_of(seat) or seat)
    return [player for player in people.away if people.proxies.get(player) in own_seats]


def moves_as_proxy(ruleset: Ruleset, campaign: Campaign[Any], seat: str) -> list[YourMove]:
    views = (view_for(ruleset, campaign, player) for player in stands_in_for(campaign, seat))
    return [move for view in views for move in own_moves(view, is_as_proxy=True)]


def all_moves(ruleset: Ruleset, campaign: Campaign[Any], seat: str) -> list[YourMove]:
    return own_moves(view_for(ruleset, campaign, seat)) + moves_as_proxy(ruleset, campaign, seat)
