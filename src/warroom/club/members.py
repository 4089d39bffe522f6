"""Who holds a seat, and who runs the campaign (CO-4)."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import DEPUTY, GAMESMASTER, MOST_PLAYERS, Deputy, Player
from warroom.engine.tasks import Task
from warroom.engine.text import listed, quoted
from warroom.engine.view import View

_Name = Annotated[str, about("Their name", min_length=1, max_length=30)]


def check_name(view: View[Any], name: str) -> None:
    if not any(character.isalnum() for character in name) or GAMESMASTER in name.casefold().split():
        raise Refusal("Give the name that the club knows you by: it needs a letter, and cannot be “gamesmaster”.")
    if any(player.name.casefold() == name.casefold() for player in view.present.values()):
        raise Refusal(f"Someone called {quoted(name)} has a seat already; add an initial to the name.")


class Join(Action, frozen=True, tag="join"):
    """Takes a player's seat. A gamesmaster who does so runs blind."""

    label = "Take your seat"
    is_clerical = True
    name: Annotated[str, about("Your name", min_length=1, max_length=30)]
    faction: Annotated[str, about("Your faction", "Optional: the nation or force that you play.", max_length=40)] = ""

    def check(self, view: View[Any], subject: str) -> None:
        if len(view.players) >= MOST_PLAYERS:
            raise Refusal(f"This campaign is full: it seats at most {MOST_PLAYERS} players, with any who have left.")
        check_name(view, self.name)

    def apply(self, context: MoveContext[Any]) -> None:
        player = Player(f"p{len(context.players) + 1}", self.name, self.faction, emblem=len(context.players))
        context.players[player.id] = player
        context.player_id = player.id
        late = "" if context.campaign.status == "setup" else ", and will enter play once the gamesmaster agrees"
        context.log(f"{player} joined{f' as {self.faction}' if self.faction else ''}{late}.", "CO-4" if late else "")
        if context.seat == GAMESMASTER:
            context.campaign.gamesmaster_plays = player.id
            context.log(f"{player} is the gamesmaster too, and sees only what a player sees.", "CO-3")


class OpenJoining(Action, frozen=True, tag="open_joining"):
    """The join link works again. After the start, each latecomer still needs consent to enter play."""

    label = "Open the join link"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        people = context.campaign.people
        people.is_lobby_closed, people.takes_latecomers = False, context.campaign.status != "setup"
        context.log(f"The join link is open{' to latecomers' * people.takes_latecomers}.", "CO-4")


class CloseJoining(Action, frozen=True, tag="close_joining"):
    label = "Close the join link"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.people.is_lobby_closed, context.campaign.people.takes_latecomers = True, False
        context.log("The join link is closed.", "CO-4")


def others_seats(view: View[Any]) -> dict[str, str]:
    """Those that a gamesmaster has a say over."""
    own = (view.me, view.gamesmaster_plays)
    return {id: str(player) for id, player in view.present.items() if view.is_gamesmaster and id not in own}


def seats_in_gift(view: View[Any]) -> dict[str, str]:
    own = {view.seat: str(view.players[view.seat])} if view.seat == view.me else {}
    # A link opens a seat's secrets, so a player who is second gamesmaster makes none for anyone else.
    return own or others_seats(view)


class Relinking(Action, frozen=True):
    """Cancels every link to a seat, and gives the actor a new one to pass on."""

    is_clerical = True
    makes_link = True
    player: Annotated[str, one_of("players", "Whose seat")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"players": Choices(seats_in_gift(view), lambda _: "That seat is not yours to give.", "CO-4")}


class ReplaceLink(Relinking, frozen=True, tag="replace_link"):
    __doc__ = Relinking.__doc__
    label = "Replace a lost link"
    warning = "Their old link stops working on every device, and the public log says that you made a new one."

    def apply(self, context: MoveContext[Any]) -> None:
        context.relinked = self.player
        context.log(f"The gamesmaster replaced the personal link of {context.players[self.player]}.", "CO-4", loud=True)


class HandOver(Relinking, frozen=True, tag="hand_over"):
    """Gives a seat, as it stands, to someone else."""

    label = "Hand over a seat"
    warning = "The newcomer gets the seat's forces, orders and secrets. Its old link stops working."
    name: Annotated[str, about("The newcomer's name", min_length=1, max_length=30)]

    def check(self, view: View[Any], subject: str) -> None:
        check_name(view, self.name)

    def apply(self, context: MoveContext[Any]) -> None:
        old = context.players[self.player]
        new = context.players[old.id] = replace(old, name=self.name)
        _forget_the_person(context, old.id)
        context.relinked = old.id
        giving = f"{old} handed their seat" if context.seat == old.id else f"The gamesmaster handed the seat of {old}"
        context.log(f"{giving} to {new}.", "CO-4", loud=True)


def _forget_the_person(context: MoveContext[Any], player: str) -> None:
    """What was theirs, or entrusted to them, and is no part of the seat."""
    people, night = context.campaign.people, context.campaign.calendar.night
    for by_player in (
        people.away,
        people.missed,
        people.ever_missed,
        context.campaign.undoable,
        night.coming if night else {},
    ):
        by_player.pop(player, None)
    people.proxies = {one: proxy for one, proxy in people.proxies.items() if player not in (one, proxy)}
    if people.deputy and people.deputy.seat == player:
        people.deputy = None


def unseat(context: MoveContext[Any], player: str) -> None:
    _forget_the_person(context, player)
    context.unlinked.append(player)
    if player == context.campaign.gamesmaster_plays:
        context.log("The gamesmaster no longer plays, and so sees every secret.", "CO-3")


def _depart(context: MoveContext[Any], player: str, text: str) -> None:
    context.campaign.gone.append(player)
    context.log(text, "CO-4", loud=True)
    unseat(context, player)
    context.ruleset.withdraw(context, player)


def ends_the_campaign(contenders: Iterable[str], leaver: str) -> bool:
    """Whether the leaver would leave too few in the running (CO-5)."""
    return sum(player != leaver for player in contenders) < 2


def _would_end(view: View[Any], leaver: str) -> bool:
    return view.status != "setup" and ends_the_campaign(view.contenders, leaver)


_ENDING = "the campaign would end, and reports that nobody has disputed would count."


class Leave(Action, frozen=True, tag="leave"):
    label = "Leave the campaign"
    warning = (
        "Leave for good? Your forces go and your holdings turn neutral. "
        "Results that are final still count, and your other battles are called off."
    )

    @classmethod
    def warning_for(cls, view: View[Any], task: Task | None) -> str:
        if view.me and _would_end(view, view.me):
            return f"Leave for good, and give up your place in the standings? With too few players left, {_ENDING}"
        return cls.warning

    def apply(self, context: MoveContext[Any]) -> None:
        _depart(context, context.player_id, f"{context.player} has left the campaign.")


_REMOVAL = "Their link stops working, their sealed orders do not run, their forces go and their holdings turn neutral."


class Remove(Action, frozen=True, tag="remove"):
    """As if they had left."""

    label = "Remove a player"
    warning = (
        f"{_REMOVAL} Results that are final still count. "
        "Their other battles are called off, so settle first any that were played."
    )
    player: Annotated[str, one_of("players", "Whom")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"players": Choices(others_seats(view), lambda _: "Choose another player who is still here.", "CO-4")}

    @classmethod
    def warning_for(cls, view: View[Any], task: Task | None) -> str:
        removable = others_seats(view)
        needed = [name for player, name in removable.items() if _would_end(view, player)]
        if not needed:
            return cls.warning
        if len(needed) == len(removable):
            return f"{_REMOVAL} With too few players left, {_ENDING}"
        return f"{cls.warning} But without {listed(needed, 'or')} {_ENDING}"

    def apply(self, context: MoveContext[Any]) -> None:
        _depart(context, self.player, f"The gamesmaster removed {context.players[self.player]} from the campaign.")


class Deputise(Action, frozen=True, tag="deputise"):
    """They can do what a blind gamesmaster can, but cannot break the seal."""

    label = "Make a player second gamesmaster"
    warning = "They can move on, settle battles and keep the calendar, but see no more secrets than before."
    is_clerical = True
    player: Annotated[str, one_of("players", "Whom")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return Remove.choices(view, subject)

    def apply(self, context: MoveContext[Any]) -> None:
        player = context.players[self.player]
        context.campaign.people.deputy = Deputy(player.id, player.name)
        context.log(f"{player} is second gamesmaster, and sees only what a player sees.", "CO-4", loud=True)


class InviteDeputy(Action, frozen=True, tag="invite_deputy"):
    """Gives the actor a link for a second gamesmaster who does not play, and sees every secret."""

    label = "Invite a second gamesmaster"
    warning = "For someone who does not play. Their link shows every secret, and the public log says so."
    is_clerical = True
    makes_link = True
    name: _Name

    def check(self, view: View[Any], subject: str) -> None:
        check_name(view, self.name)

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.people.deputy, context.relinked = Deputy(DEPUTY, self.name), DEPUTY
        context.log(
            f"The gamesmaster made a link for {self.name}, as second gamesmaster. It shows every secret.",
            "CO-4",
            loud=True,
        )


class DismissDeputy(Action, frozen=True, tag="dismiss_deputy"):
    label = "Stand down the second gamesmaster"
    warning = "Stand them down?"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        deputy, context.campaign.people.deputy = context.campaign.people.deputy, None
        assert deputy
        context.unlinked.append(DEPUTY)
        context.log(
            f"{context.players.get(deputy.seat, deputy.name)} is no longer second gamesmaster.", "CO-4", loud=True
        )
