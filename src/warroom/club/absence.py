"""Being away, and naming a proxy (CO-4)."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from msgspec.structs import replace

from warroom.club.clerical import ClericalEvent
from warroom.engine.actions import Action, Choices
from warroom.engine.exports import Fixture
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Player
from warroom.engine.tasks import Task, Wait
from warroom.engine.view import View

NOBODY = "nobody"
_ONLY_AN_ALLY = "A proxy sees the whole side's secrets, so must be an ally, or a gamesmaster who does not play."


class PersonalEvent(ClericalEvent, frozen=True):
    rule = "CO-4"
    player: Player
    # The gamesmaster entered it for the player.
    by_gamesmaster: bool

    def about_player(self, clause: str) -> str:
        if self.by_gamesmaster:
            return f"{self.player} {clause}, says the gamesmaster."
        return f"{self.player} {clause}."


class WentAway(PersonalEvent, frozen=True, tag="went_away"):
    # 0 is until further notice.
    last_turn: int

    def words(self) -> str:
        if self.last_turn:
            return self.about_player(f"is away until the end of turn {self.last_turn}")
        return self.about_player("is away until further notice")


class CameBack(PersonalEvent, frozen=True, tag="came_back"):
    def words(self) -> str:
        return self.about_player("is back")


class ProxyAppointed(PersonalEvent, frozen=True, tag="proxy_appointed"):
    proxy: Player | None

    def words(self) -> str:
        if self.proxy is None:
            return self.about_player("has no proxy")
        return self.about_player(f"has {self.proxy} as proxy, who sees their secrets")


class FoeStoodDown(ClericalEvent, frozen=True, tag="foe_stood_down"):
    rule = "CO-7"
    player: Player
    proxy: Player

    def words(self) -> str:
        return f"{self.proxy} is not an ally of {self.player}, and so is no longer their proxy."


class PersonalAction(Action, frozen=True, kw_only=True):
    """A player's own affair, which a gamesmaster may see to for them."""

    is_clerical = True
    player: Annotated[str | None, one_of("players", "Who")] = None

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        names = {seat: str(player) for seat, player in view.present.items()} if view.is_gamesmaster else {}
        why_not = "Only a gamesmaster names the player, who must still be here."
        return {"players": Choices(names, lambda _: why_not, "CO-4")}

    def check(self, view: View[Any], subject: str) -> None:
        if not (self.player or view.me):
            raise Refusal("Choose the player under “Who”.")

    def player_concerned(self, context: MoveContext[Any]) -> Player:
        return context.players[self.player or context.player_id]

    def is_for_another(self, context: MoveContext[Any]) -> bool:
        return self.player_concerned(context).id != context.player_id


class Outlook(NamedTuple):
    """What a player's going away would do, as far as the viewer may know."""

    proxy: str
    # Their open games that they give up at once, and any others that nobody will be there to play.
    forfeited: list[Fixture]
    unattended: list[Fixture]
    # The games in which their proxy is their opponent, and could answer for both sides.
    against_proxy: list[Fixture]
    # Whatever else gets its default at once.
    passed_over: list[Wait]
    # The players who are away already, and whose proxy this player is.
    stranded: list[str]


class BeAway(PersonalAction, frozen=True, kw_only=True, tag="be_away"):
    """Stops anyone waiting for a player, who gets each default at once unless a proxy answers for them."""

    label = "Be away"
    warning = "Nobody waits for a player who is away: they get each default at once, unless they have named a proxy."
    turns: Annotated[int, about("For how many turns", "Counting this one. 0 is until further notice.", ge=0, le=50)] = 0

    @classmethod
    def idle_fields(cls, view: View[Any]) -> tuple[str, ...]:
        return () if view.steps else ("turns",)

    @staticmethod
    def outlook(view: View[Any], player: str, fixtures: Iterable[Fixture]) -> Outlook:
        """Works out what would follow if the player went away now."""
        people = replace(view.people, away=view.people.away | {player: 0})
        absent = {each for each in view.players if each in view.gone or people.is_unattended(each)}
        own_waits = [wait for wait in view.waiting if player in wait.owners]
        passed_over = [wait for wait in own_waits if _is_passed_over(wait, absent, len(view.players))]

        reported = getattr(view.game, "filings", {})
        games = [game for game in fixtures if player in game.players and game.subject not in reported]
        forfeits = {wait.subject for wait in passed_over if wait.is_forfeit}
        kept_games = [game for game in games if game.subject not in forfeits]

        proxy = view.proxies.get(player, "")
        is_proxy_here = bool(proxy) and proxy not in people.away
        return Outlook(
            proxy=proxy,
            forfeited=[game for game in games if game.subject in forfeits],
            unattended=[] if is_proxy_here else kept_games,
            against_proxy=[game for game in kept_games if is_proxy_here and proxy in game.players],
            passed_over=[wait for wait in passed_over if not wait.is_forfeit],
            stranded=[each for each in view.people.away if view.proxies.get(each) == player],
        )

    def check(self, view: View[Any], subject: str) -> None:
        super().check(view, subject)
        if self.turns and not view.steps:
            raise Refusal("This campaign has no turns, so put 0, and say when you are back.", "CO-4")

    def apply(self, context: MoveContext[Any]) -> None:
        player = self.player_concerned(context)
        first_turn = max(context.game.turn, 1)
        last_turn = first_turn + self.turns - 1 if self.turns else 0
        context.campaign.people.away[player.id] = last_turn
        context.campaign.people.missed.pop(player.id, None)
        context.emit(WentAway(player, self.is_for_another(context), last_turn))


class ComeBack(PersonalAction, frozen=True, tag="come_back"):
    label = "I am back"

    def check(self, view: View[Any], subject: str) -> None:
        super().check(view, subject)
        if (self.player or view.me) not in view.people.away:
            raise Refusal("That player is not away.", "CO-4")

    def apply(self, context: MoveContext[Any]) -> None:
        player = self.player_concerned(context)
        del context.campaign.people.away[player.id]
        context.emit(CameBack(player, self.is_for_another(context)))


class AppointProxy(PersonalAction, frozen=True, kw_only=True, tag="appoint_proxy"):
    """Lets someone sit in the player's seat, and see its secrets, until another or nobody is named."""

    label = "Name a proxy"
    warning = (
        "A proxy sees all that the seat sees, and can answer for it, even when they are its opponent. "
        "The log says whenever they do."
    )
    proxy: Annotated[str, one_of("proxies", "The proxy")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        names = {seat: str(player) for seat, player in view.present.items() if view.is_gamesmaster or seat != view.me}
        if not view.is_gamesmaster:
            names = {seat: name for seat, name in names.items() if not _is_foe(view, view.me or "", seat)}
        if not view.gamesmaster_plays:
            names[GAMESMASTER] = "The gamesmaster"
        names[NOBODY] = "Nobody"
        if view.sides:
            proxies = Choices(names, lambda _: _ONLY_AN_ALLY, "CO-7")
        else:
            proxies = Choices(names, lambda _: "A proxy is another player, or the gamesmaster.", "CO-4")
        return PersonalAction.choices(view, subject) | {"proxies": proxies}

    @classmethod
    def warning_for(cls, view: View[Any], task: Task | None) -> str:
        return f"{_ONLY_AN_ALLY} The log says whenever they answer for the seat." if view.sides else cls.warning

    def check(self, view: View[Any], subject: str) -> None:
        super().check(view, subject)
        if self.proxy == (self.player or view.me):
            raise Refusal("Nobody can be their own proxy.", "CO-4")
        if self.proxy in view.players and _is_foe(view, self.player or view.me or "", self.proxy):
            raise Refusal(_ONLY_AN_ALLY, "CO-7")
        if self.player not in (None, view.me) and self.proxy != NOBODY and not view.sees_all:
            raise Refusal(
                "A proxy sees the seat's secrets, so only its player, or a gamesmaster who sees all, can name one.",
                "CO-3",
            )

    def apply(self, context: MoveContext[Any]) -> None:
        player = self.player_concerned(context)
        proxy = None if self.proxy == NOBODY else context.person(self.proxy)
        proxies = context.campaign.people.proxies
        proxies.pop(player.id, None)
        context.ruleset.secrecy.replace_governor(context, player.id, self.proxy if proxy else "")
        if proxy:
            proxies[player.id] = self.proxy
        context.emit(ProxyAppointed(player, self.is_for_another(context), proxy))


def _is_foe(view: View[Any], player: str, other: str) -> bool:
    """Whether those are not allies, in a campaign that has sides."""
    return bool(view.sides) and view.sides.are_foes(player, other)


def stand_down_foes(context: MoveContext[Any]) -> None:
    """Ends each proxy that the start of play, or a correction, has left in the hands of a foe."""
    campaign = context.campaign
    sides = context.game.sides
    if not sides or campaign.status == "setup":
        return
    for player, seat in list(campaign.people.proxies.items()):
        proxy = campaign.player_of(seat)
        if proxy and sides.are_foes(player, proxy):
            del campaign.people.proxies[player]
            context.emit(FoeStoodDown(context.players[player], context.players[proxy]))


def give_defaults(context: MoveContext[Any]) -> bool:
    """Answers for everyone who is absent, and says whether any of them was awaited."""
    campaign = context.campaign
    absent = set(filter(campaign.is_absent, campaign.players))

    def is_due(task: Task) -> bool:
        have_all_left = all(owner in campaign.gone for owner in task.owners)
        return have_all_left or _is_passed_over(task, absent, len(campaign.players))

    context.for_absentee = True
    answered = context.apply_defaults(is_due)
    context.for_absentee = False
    return bool(answered)


def welcome_back(context: MoveContext[Any]) -> None:
    """Ends each absence whose last turn is over."""
    away = context.campaign.people.away
    for player, last_turn in list(away.items()):
        if 0 < last_turn < context.game.turn:
            del away[player]
            context.emit(CameBack(context.players[player], by_gamesmaster=False))


def _is_passed_over(task: Task | Wait, absent: set[str], players_in_all: int) -> bool:
    """Whether a task gets its default at once. If everyone is absent, the campaign waits for them after all."""
    return not task.is_patient and len(absent) < players_in_all and absent.issuperset(task.owners)
