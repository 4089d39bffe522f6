"""What the host of an installation may do to any campaign on it."""

from typing import Any

from warroom.club.clerical import ClericalEvent, PassingNotice
from warroom.engine.actions import Action
from warroom.engine.move_context import MoveContext
from warroom.engine.state import GAMESMASTER


class Archived(ClericalEvent, frozen=True, tag="archived"):
    rule = "CO-5"
    is_loud = True

    def words(self) -> str:
        return "The host archived the campaign."


class Unarchived(ClericalEvent, frozen=True, tag="unarchived"):
    rule = "CO-5"
    is_loud = True

    def words(self) -> str:
        return "The host brought the campaign back from the archive."


class GamesmasterLinkReplaced(PassingNotice, frozen=True, tag="gamesmaster_link_replaced"):
    rule = "CO-4"

    def words(self) -> str:
        return "The host replaced the gamesmaster's personal link."


class Archive(Action, frozen=True, tag="archive"):
    """Pauses a campaign and makes it read-only. Its links still show it."""

    label = "Archive"
    is_clerical = True
    warning = "Archive it? Everyone can still read it, but nobody can act until you bring it back."

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.is_archived = True
        if context.campaign.status == "running":
            context.campaign.status = "paused"
        context.emit(Archived())


class Unarchive(Action, frozen=True, tag="unarchive"):
    """Lets people act again. A campaign in play stays paused, for its gamesmaster to resume."""

    label = "Bring it back"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.is_archived = False
        context.emit(Unarchived())


class RelinkGamesmaster(Action, frozen=True, tag="relink_gamesmaster"):
    """Cancels the gamesmaster's links, and gives the host a new one to pass on."""

    label = "Replace the gamesmaster's link"
    is_clerical = True
    makes_link = True
    warning = "Their old link stops working on every device, and the public log says that you made a new one."

    def apply(self, context: MoveContext[Any]) -> None:
        context.relinked = GAMESMASTER
        context.emit(GamesmasterLinkReplaced())
