"""Being away, and naming a proxy (CO-4)."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.exports import Fixture
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.engine.tasks import Task, Wait
from warroom.engine.view import View

NOBODY = "nobody"


class Personal(Action, frozen=True, kw_only=True):
    """A player's own affair, which a gamesmaster may see to for them."""

    is_clerical = True
    player: Annotated[str | None, one_of("players", "Who")] = None

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {id: str(player) for id, player in view.present.items() if view.is_gamesmaster}
        return {
            "players": Choices(labels, lambda _: "Only a gamesmaster names the player, who must still be here.", "CO-4")
        }

    def check(self, view: View[Any], subject: str) -> None:
        if not (self.player or view.me):
            raise Refusal("Choose the player under “Who”.")

    def whose(self, context: MoveContext[Any]) -> str:
        return self.player or context.player_id

    def say(self, context: MoveContext[Any], text: str) -> None:
        word = ", says the gamesmaster" * (self.whose(context) != context.player_id)
        context.log(f"{context.players[self.whose(context)]} {text}{word}.", "CO-4")


class Outlook(NamedTuple):
    """What a player's going away would do, as far as the viewer may know."""

    proxy: str
    # Their open games that they give up at once, and any others that nobody will be there to play.
    forfeited: list[Fixture]
    unattended: list[Fixture]
    # Those in which their proxy is their opponent, and could answer for both sides.
    against_proxy: list[Fixture]
    # Whatever else gets its default at once.
    passed_over: list[Wait]
    # Those who are away already, and whose proxy this player is.
    stranded: list[str]


class BeAway(Personal, frozen=True, kw_only=True, tag="be_away"):
    """Nobody waits for them: they get each default at once, unless a proxy answers for them."""

    label = "Be away"
    warning = "Nobody waits for a player who is away: they get each default at once, unless they have named a proxy."
    turns: Annotated[int, about("For how many turns", "Counting this one. 0 is until further notice.", ge=0, le=50)] = 0

    @classmethod
    def idle_fields(cls, view: View[Any]) -> tuple[str, ...]:
        return () if view.steps else ("turns",)

    @staticmethod
    def outlook(view: View[Any], player: str, fixtures: Iterable[Fixture]) -> Outlook:
        people = replace(view.people, away=view.people.away | {player: 0})
        absent = {each for each in view.players if each in view.gone or people.is_unattended(each)}
        all_are_absent = len(absent) == len(view.players)
        own = [wait for wait in view.waiting if player in wait.owners]
        due = [wait for wait in own if _is_passed_over(wait, absent, all_are_absent=all_are_absent)]

        proxy = view.proxies.get(player, "")
        has_cover = bool(proxy) and proxy not in people.away
        reported = getattr(view.game, "filings", {})
        games = [game for game in fixtures if player in game.players and game.subject not in reported]
        given_up = {wait.subject for wait in due if wait.is_forfeit}
        kept = [game for game in games if game.subject not in given_up]
        return Outlook(
            proxy=proxy,
            forfeited=[game for game in games if game.subject in given_up],
            unattended=[] if has_cover else kept,
            against_proxy=[game for game in kept if has_cover and proxy in game.players],
            passed_over=[wait for wait in due if not wait.is_forfeit],
            stranded=[each for each in view.people.away if view.proxies.get(each) == player],
        )

    def check(self, view: View[Any], subject: str) -> None:
        super().check(view, subject)
        if self.turns and not view.steps:
            raise Refusal("This campaign has no turns, so put 0, and say when you are back.", "CO-4")

    def apply(self, context: MoveContext[Any]) -> None:
        last = self.turns and max(context.game.turn, 1) + self.turns - 1
        context.campaign.people.away[self.whose(context)] = last
        context.campaign.people.missed.pop(self.whose(context), None)
        self.say(context, f"is away until {f'the end of turn {last}' if last else 'further notice'}")


class ComeBack(Personal, frozen=True, tag="come_back"):
    label = "I am back"

    def check(self, view: View[Any], subject: str) -> None:
        super().check(view, subject)
        if (self.player or view.me) not in view.people.away:
            raise Refusal("That player is not away.", "CO-4")

    def apply(self, context: MoveContext[Any]) -> None:
        del context.campaign.people.away[self.whose(context)]
        self.say(context, "is back")


class AppointProxy(Personal, frozen=True, kw_only=True, tag="appoint_proxy"):
    """The proxy can sit in the player's seat, and see its secrets, until another or nobody is named."""

    label = "Name a proxy"
    warning = (
        "A proxy sees all that the seat sees, and can answer for it, even when they are its opponent. "
        "The log says whenever they do."
    )
    proxy: Annotated[str, one_of("proxies", "The proxy")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {id: str(player) for id, player in view.present.items() if view.is_gamesmaster or id != view.me}
        labels |= {} if view.gamesmaster_plays else {GAMESMASTER: "The gamesmaster"}
        proxies = Choices(
            labels | {NOBODY: "Nobody"}, lambda _: "A proxy is another player, or the gamesmaster.", "CO-4"
        )
        return Personal.choices(view, subject) | {"proxies": proxies}

    def check(self, view: View[Any], subject: str) -> None:
        super().check(view, subject)
        if self.proxy == (self.player or view.me):
            raise Refusal("Nobody can be their own proxy.", "CO-4")
        if self.player not in (None, view.me) and self.proxy != NOBODY and not view.sees_all:
            raise Refusal(
                "A proxy sees the seat's secrets, so only its player, or a gamesmaster who sees all, can name one.",
                "CO-3",
            )

    def apply(self, context: MoveContext[Any]) -> None:
        proxies = context.campaign.people.proxies
        proxies.pop(self.whose(context), None)
        context.ruleset.secrecy.replace_governor(
            context, self.whose(context), "" if self.proxy == NOBODY else self.proxy
        )
        if self.proxy == NOBODY:
            self.say(context, "has no proxy")
        else:
            proxies[self.whose(context)] = self.proxy
            self.say(context, f"has {context.names([self.proxy])} as proxy, who sees their secrets")


def _is_passed_over(task: Task | Wait, absent: set[str], *, all_are_absent: bool) -> bool:
    """Whether it gets its default at once. If everyone is absent, the campaign waits for them after all."""
    return not task.is_patient and not all_are_absent and absent.issuperset(task.owners)


def give_defaults(context: MoveContext[Any]) -> bool:
    """Whether anyone who is absent was awaited."""
    campaign = context.campaign
    absent = set(filter(campaign.is_absent, campaign.players))
    all_are_absent = len(absent) == len(campaign.players)

    def is_due(task: Task) -> bool:
        if all(owner in campaign.gone for owner in task.owners):
            return True
        return _is_passed_over(task, absent, all_are_absent=all_are_absent)

    context.for_absentee = True
    answered = context.apply_defaults(is_due)
    context.for_absentee = False
    return bool(answered)


def welcome_back(context: MoveContext[Any]) -> None:
    away = context.campaign.people.away
    for player in [player for player, last in away.items() if 0 < last < context.game.turn]:
        del away[player]
        context.log(f"{context.players[player]} is back.", "CO-4")
