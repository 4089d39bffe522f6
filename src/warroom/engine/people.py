"""Who holds a seat (CO-4)."""

from typing import Annotated, Any

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.engine.step import Step
from warroom.engine.text import quoted
from warroom.engine.view import View


def check_name(view: View[Any], name: str) -> None:
    if not any(character.isalnum() for character in name) or GAMESMASTER in name.casefold().split():
        raise Refusal("Give the name that the club knows you by: it needs a letter, and cannot be “gamesmaster”.")
    if any(player.name.casefold() == name.casefold() for player in view.players.values()):
        raise Refusal(f"Someone called {quoted(name)} has a seat already; add an initial to the name.")


def seats_in_gift(view: View[Any]) -> dict[str, str]:
    """A player's own or, for the gamesmaster, everyone else's."""
    return {id: str(player) for id, player in view.players.items() if (id == view.me) != view.is_gamesmaster}


class Relinking(Action, frozen=True):
    """Cancels every link to a seat, and gives the actor a new one to pass on."""

    player: Annotated[str, one_of("players", "Whose seat")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"players": Choices(seats_in_gift(view), lambda _: "That seat is not yours to give.", "CO-4")}


class ReplaceLink(Relinking, frozen=True, tag="replace_link"):
    __doc__ = Relinking.__doc__
    label = "Replace a lost link"
    warning = "Their old link stops working on every device, and the public log says that you made a new one."

    def apply(self, step: Step[Any]) -> None:
        step.relinked = self.player
        step.log(f"The gamesmaster replaced the personal link of {step.players[self.player]}.", "CO-4", loud=True)


class HandOver(Relinking, frozen=True, tag="hand_over"):
    """Gives a seat, as it stands, to someone else."""

    label = "Hand over a seat"
    warning = "The newcomer gets the seat's forces, orders and secrets. Its old link stops working."
    name: Annotated[str, about("The newcomer's name", min_length=1, max_length=30)]

    def check(self, view: View[Any], subject: str) -> None:
        check_name(view, self.name)

    def apply(self, step: Step[Any]) -> None:
        old = step.players[self.player]
        new = step.players[old.id] = replace(old, name=self.name)
        step.relinked = old.id
        giving = f"The gamesmaster handed the seat of {old}" if step.seat == GAMESMASTER else f"{old} handed their seat"
        step.log(f"{giving} to {new}.", "CO-4", loud=True)
