"""Appointing a deputy, whom players know as the second gamesmaster (CO-4)."""

from typing import Annotated, Any

from warroom.club.clerical import ClericalEvent
from warroom.club.members import check_name, other_player_choices
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.state import DEPUTY, Deputy, Player
from warroom.engine.view import View


class PlayerDeputised(ClericalEvent, frozen=True, tag="player_deputised"):
    rule = "CO-4"
    is_loud = True
    player: Player

    def words(self) -> str:
        return f"{self.player} is second gamesmaster, and sees only what a player sees."


class DeputyInvited(ClericalEvent, frozen=True, tag="deputy_invited"):
    rule = "CO-4"
    is_loud = True
    name: str

    def words(self) -> str:
        return f"The gamesmaster made a link for {self.name}, as second gamesmaster. It shows every secret."


class DeputyDismissed(ClericalEvent, frozen=True, tag="deputy_dismissed"):
    rule = "CO-4"
    is_loud = True
    deputy: Player

    def words(self) -> str:
        return f"{self.deputy} is no longer second gamesmaster."


class Deputise(Action, frozen=True, tag="deputise"):
    """Lets a player do what a blind gamesmaster can, except break the seal."""

    label = "Make a player second gamesmaster"
    warning = "They can move on, settle battles and keep the calendar, but see no more secrets than before."
    is_clerical = True
    player: Annotated[str, one_of("players", "Whom")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"players": other_player_choices(view)}

    def apply(self, context: MoveContext[Any]) -> None:
        player = context.players[self.player]
        context.campaign.people.deputy = Deputy(player.id, player.name)
        context.emit(PlayerDeputised(player))


class InviteDeputy(Action, frozen=True, tag="invite_deputy"):
    """Gives the actor a link for a second gamesmaster who does not play, and sees every secret."""

    label = "Invite a second gamesmaster"
    warning = "For someone who does not play. Their link shows every secret, and the public log says so."
    is_clerical = True
    makes_link = True
    name: Annotated[str, about("Their name", min_length=1, max_length=30)]

    def check(self, view: View[Any], subject: str) -> None:
        check_name(view, self.name)

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.people.deputy = Deputy(DEPUTY, self.name)
        context.relinked = DEPUTY
        context.emit(DeputyInvited(self.name))


class DismissDeputy(Action, frozen=True, tag="dismiss_deputy"):
    label = "Stand down the second gamesmaster"
    warning = "Stand them down?"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        people = context.campaign.people
        assert people.deputy, "The action is offered only while there is a deputy."
        context.emit(DeputyDismissed(context.person(people.deputy.seat)))
        people.deputy = None
        context.unlinked.append(DEPUTY)
