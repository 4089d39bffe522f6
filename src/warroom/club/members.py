"""Who holds a player's seat: joining, handing it over, and leaving (CO-4)."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from warroom.club.clerical import ClericalEvent, PassingNotice
from warroom.engine.actions import Action, Choices
from warroom.engine.events import Event
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.sides import Sides
from warroom.engine.state import GAMESMASTER, MOST_PLAYERS, Campaign, Player
from warroom.engine.tasks import Task
from warroom.engine.text import listed, quoted
from warroom.engine.view import View

_WOULD_END = "the campaign would end, and reports that nobody has disputed would count."
_REMOVAL = "Their link stops working, their sealed orders do not run, their forces go and their holdings turn neutral."


class Joined(ClericalEvent, frozen=True, tag="joined"):
    player: Player
    is_late: bool = False

    @property
    def rule(self) -> str:
        return "CO-4" if self.is_late else ""

    def words(self) -> str:
        faction = f" as {self.player.faction}" if self.player.faction else ""
        if self.is_late:
            return f"{self.player} joined{faction}, and will enter play once the gamesmaster agrees."
        return f"{self.player} joined{faction}."


class GamesmasterJoined(ClericalEvent, frozen=True, tag="gamesmaster_joined"):
    rule = "CO-3"
    player: Player

    def words(self) -> str:
        return f"{self.player} is the gamesmaster too, and sees only what a player sees."


class JoiningOpened(ClericalEvent, frozen=True, tag="joining_opened"):
    rule = "CO-4"
    to_latecomers: bool

    def words(self) -> str:
        return "The join link is open to latecomers." if self.to_latecomers else "The join link is open."


class JoiningClosed(ClericalEvent, frozen=True, tag="joining_closed"):
    rule = "CO-4"

    def words(self) -> str:
        return "The join link is closed."


class LinkReplaced(PassingNotice, frozen=True, tag="link_replaced"):
    rule = "CO-4"
    player: Player

    def words(self) -> str:
        return f"The gamesmaster replaced the personal link of {self.player}."


class SeatHandedOver(ClericalEvent, frozen=True, tag="seat_handed_over"):
    rule = "CO-4"
    is_loud = True
    old_holder: Player
    new_holder: Player
    by_gamesmaster: bool

    def words(self) -> str:
        if self.by_gamesmaster:
            return f"The gamesmaster handed the seat of {self.old_holder} to {self.new_holder}."
        return f"{self.old_holder} handed their seat to {self.new_holder}."


class PlayerLeft(Event, frozen=True, tag="player_left"):
    rule = "CO-4"
    is_loud = True
    player: Player
    was_removed: bool

    def words(self) -> str:
        if self.was_removed:
            return f"The gamesmaster removed {self.player} from the campaign."
        return f"{self.player} has left the campaign."


class GamesmasterStoppedPlaying(Event, frozen=True, tag="gamesmaster_stopped_playing"):
    rule = "CO-3"

    def words(self) -> str:
        return "The gamesmaster no longer plays, and so sees every secret."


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
        seats_taken = len(context.players)
        player = Player(f"p{seats_taken + 1}", self.name, self.faction, emblem=seats_taken)
        context.players[player.id] = player
        context.player_id = player.id
        context.emit(Joined(player, is_late=context.campaign.status != "setup"))
        if context.seat == GAMESMASTER:
            context.campaign.gamesmaster_plays = player.id
            context.emit(GamesmasterJoined(player))


class OpenJoining(Action, frozen=True, tag="open_joining"):
    """Makes the join link work again. After the start, each latecomer still needs consent to enter play."""

    label = "Open the join link"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        people = context.campaign.people
        people.is_lobby_closed = False
        people.takes_latecomers = context.campaign.status != "setup"
        context.emit(JoiningOpened(people.takes_latecomers))


class CloseJoining(Action, frozen=True, tag="close_joining"):
    label = "Close the join link"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        people = context.campaign.people
        people.is_lobby_closed = True
        people.takes_latecomers = False
        context.emit(JoiningClosed())


class Relinking(Action, frozen=True):
    """The base of the actions that make a new link for a player's seat."""

    is_clerical = True
    makes_link = True
    player: Annotated[str, one_of("players", "Whose seat")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"players": Choices(relinkable_seats(view), lambda _: "That seat is not yours to give.", "CO-4")}


class ReplaceLink(Relinking, frozen=True, tag="replace_link"):
    """Cancels every link to a seat, and gives the actor a new one to pass on."""

    label = "Replace a lost link"
    warning = "Their old link stops working on every device, and the public log says that you made a new one."

    def apply(self, context: MoveContext[Any]) -> None:
        context.relinked = self.player
        context.emit(LinkReplaced(context.players[self.player]))


class HandOver(Relinking, frozen=True, tag="hand_over"):
    """Gives a seat, as it stands, to someone else."""

    label = "Hand over a seat"
    warning = "The newcomer gets the seat's forces, orders and secrets. Its old link stops working."
    name: Annotated[str, about("The newcomer's name", min_length=1, max_length=30)]

    @classmethod
    def warning_for(cls, view: View[Any], task: Task | None) -> str:
        return (
            f"{cls.warning} They take its place on its side, and see its allies' secrets too."
            if view.sides
            else cls.warning
        )

    def check(self, view: View[Any], subject: str) -> None:
        check_name(view, self.name)

    def apply(self, context: MoveContext[Any]) -> None:
        old_holder = context.players[self.player]
        new_holder = replace(old_holder, name=self.name)
        context.players[self.player] = new_holder
        _forget_the_person(context.campaign, self.player)
        context.relinked = self.player
        context.emit(SeatHandedOver(old_holder, new_holder, by_gamesmaster=context.seat != self.player))


class Leave(Action, frozen=True, tag="leave"):
    label = "Leave the campaign"
    warning = (
        "Leave for good? Your forces go and your holdings turn neutral. "
        "Results that are final still count, and your other battles are called off."
    )

    @classmethod
    def warning_for(cls, view: View[Any], task: Task | None) -> str:
        if view.me and _would_end(view, view.me):
            return f"Leave for good, and give up your place in the standings? With too few players left, {_WOULD_END}"
        return cls.warning

    def apply(self, context: MoveContext[Any]) -> None:
        _depart(context, context.player_id, was_removed=False)


class Remove(Action, frozen=True, tag="remove"):
    """Takes a player out of the campaign, as if they had left."""

    label = "Remove a player"
    warning = (
        f"{_REMOVAL} Results that are final still count. "
        "Their other battles are called off, so settle first any that were played."
    )
    player: Annotated[str, one_of("players", "Whom")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"players": other_player_choices(view)}

    @classmethod
    def warning_for(cls, view: View[Any], task: Task | None) -> str:
        removable = others_seats(view)
        needed = [name for player, name in removable.items() if _would_end(view, player)]
        if not needed:
            return cls.warning
        if len(needed) == len(removable):
            return f"{_REMOVAL} With too few players left, {_WOULD_END}"
        return f"{cls.warning} But without {listed(needed, 'or')} {_WOULD_END}"

    def apply(self, context: MoveContext[Any]) -> None:
        _depart(context, self.player, was_removed=True)


def check_name(view: View[Any], name: str) -> None:
    """Refuses a name that could not be told from another seat's."""
    if not any(character.isalnum() for character in name) or GAMESMASTER in name.casefold().split():
        raise Refusal("Give the name that the club knows you by: it needs a letter, and cannot be “gamesmaster”.")
    if any(player.name.casefold() == name.casefold() for player in view.present.values()):
        raise Refusal(f"Someone called {quoted(name)} has a seat already; add an initial to the name.")


def others_seats(view: View[Any]) -> dict[str, str]:
    """Names the players whose seats the viewer has a say over, as a gamesmaster."""
    if not view.is_gamesmaster:
        return {}
    own_seats = (view.me, view.gamesmaster_plays)
    return {seat: str(player) for seat, player in view.present.items() if seat not in own_seats}


def other_player_choices(view: View[Any]) -> Choices:
    return Choices(others_seats(view), lambda _: "Choose another player who is still here.", "CO-4")


def relinkable_seats(view: View[Any]) -> dict[str, str]:
    """Names the players whose seats the viewer may make a new link for."""
    # A link opens a seat's secrets, so a player who is second gamesmaster makes none for anyone else.
    if view.seat == view.me:
        return {view.seat: str(view.players[view.seat])}
    return others_seats(view)


def ends_the_campaign(sides: Sides, contenders: Iterable[str], leaver: str) -> bool:
    """Whether the leaver would leave no two foes in the running (CO-5, CO-7)."""
    return not sides.have_foes(player for player in contenders if player != leaver)


def unseat(context: MoveContext[Any], player: str) -> None:
    """Cancels a leaver's links and their roles in the club. Their forces are the ruleset's business."""
    _forget_the_person(context.campaign, player)
    context.unlinked.append(player)
    if player == context.campaign.gamesmaster_plays:
        context.emit(GamesmasterStoppedPlaying())


def _would_end(view: View[Any], leaver: str) -> bool:
    return view.status != "setup" and ends_the_campaign(view.sides, view.contenders, leaver)


def _depart(context: MoveContext[Any], player: str, *, was_removed: bool) -> None:
    context.campaign.gone.append(player)
    context.emit(PlayerLeft(context.players[player], was_removed))
    unseat(context, player)
    if context.campaign.status == "setup" or not context.game.sides.of(player):
        context.game.sides = context.game.sides.without([player])
    context.ruleset.withdraw(context, player)


def _forget_the_person(campaign: Campaign[Any], player: str) -> None:
    """Drops what belonged to the person in a seat, or was entrusted to them, and not to the seat itself."""
    people = campaign.people
    people.away.pop(player, None)
    people.missed.pop(player, None)
    people.ever_missed.pop(player, None)
    campaign.undoable.pop(player, None)
    for night in filter(None, (campaign.calendar.night, *campaign.calendar.later_nights)):
        night.coming.pop(player, None)
    people.proxies = {owner: proxy for owner, proxy in people.proxies.items() if player not in (owner, proxy)}
    if people.deputy and people.deputy.seat == player:
        people.deputy = None
