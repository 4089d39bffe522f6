"""What the host of an installation may do to any campaign on it."""

from typing import Any

from warroom.engine.actions import Action
from warroom.engine.move_context import MoveContext
from warroom.engine.state import GAMESMASTER


class Archive(Action, frozen=True, tag="archive"):
    """Pauses a campaign and makes it read-only. Its links still show it."""

    label = "Archive"
    is_clerical = True
    warning = "Archive it? Everyone can still read it, but nobody can act until you bring it back."

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        campaign.is_archived, campaign.status = True, "paused" if campaign.status == "running" else campaign.status
        context.log("The host archived the campaign.", "CO-5", loud=True)


class Unarchive(Action, frozen=True, tag="unarchive"):
    """A campaign in play stays paused, for its gamesmaster to resume."""

    label = "Bring it back"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.is_archived = False
        context.log("The host brought the campaign back from the archive.", "CO-5", loud=True)


class RelinkGamesmaster(Action, frozen=True, tag="relink_gamesmaster"):
    """Cancels the gamesmaster's links, and gives the host a new one to pass on."""

    label = "Replace the gamesmaster's link"
    is_clerical = True
    makes_link = True
    warning = "Their old link stops working on every device, and the public log says that you made a new one."

    def apply(self, context: MoveContext[Any]) -> None:
        context.relinked = GAMESMASTER
        context.log("The host replaced the gamesmaster's personal link.", "CO-4", loud=True)
