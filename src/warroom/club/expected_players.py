"""Saying about how many will play, so that the join page can tell each what they are signing up for."""

from typing import Annotated, Any

from warroom.engine.actions import Action
from warroom.engine.fields import about
from warroom.engine.move_context import MoveContext
from warroom.engine.state import MOST_PLAYERS
from warroom.engine.view import View

USUAL_PLAYERS = 6


class ExpectPlayers(Action, frozen=True, tag="expect_players"):
    """Sets the number of players for which the join page gives the campaign's length. It limits nothing."""

    label = "Say how many will play"
    is_clerical = True
    players: Annotated[int, about("About how many players?", ge=2, le=MOST_PLAYERS)]

    @classmethod
    def as_it_stands(cls, view: View[Any]) -> "ExpectPlayers":
        return cls(likely_players(view))

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.people.expected = self.players


def likely_players(view: View[Any]) -> int:
    if view.status != "setup":
        return len(view.present)
    return max(len(view.present), view.people.expected or USUAL_PLAYERS)
