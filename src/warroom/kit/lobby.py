"""The part that gathers forces before the start, lets latecomers in, and strikes leavers off (CO-2, CO-4, CO-5)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Struct

from warroom.club.members import ends_the_campaign
from warroom.club.sides import fix_sides, place_the_rest, side_for
from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.context import Context
from warroom.engine.endings import Ending
from warroom.engine.events import CitingEvent, Event
from warroom.engine.fields import Field, about
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.results import Result
from warroom.engine.state import GAMESMASTER, Campaign, Player
from warroom.engine.state import G as AnyGame
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count, listed
from warroom.engine.view import View
from warroom.kit.filings import GameWithBattles, R, V

FEWEST_PLAYERS = 2
# How often a bot who is gamesmaster lets a latecomer in.
_ADMITTING = 0.6

# What a player enters.
F = TypeVar("F")


class GameWithLobby(GameWithBattles[R, V], Generic[F, R, V], kw_only=True):
    # By player, the forces that are in the campaign.
    fleets: dict[str, F] = {}
    # Forces that were entered after the start, until the gamesmaster answers.
    applicants: dict[str, F] = {}
    # How often each player has asked for the gamesmaster's consent, so that each request is a task of its own.
    requests: dict[str, int] = {}


G = TypeVar("G", bound=GameWithLobby[Any, Any, Any])
# The lobby's actions move forces about without looking into them.
_Context = Context[GameWithLobby[object, object, Result]]


class Force(Struct, frozen=True, omit_defaults=True):
    """What everyone is told of a force as it is entered: its name, or else its size."""

    name: str = ""
    units: int = 0
    unit: Literal["model", "unit", "fleet"] = "model"
    points: int = 0
    # Where it starts, if its player chooses that in the open.
    place: str = ""

    def __str__(self) -> str:
        text = self.name or f"{count(self.units, self.unit)}, {count(self.points, 'point')}"
        return f"{text}, in {self.place}" if self.place else text


class ForceEntered(CitingEvent, frozen=True, tag="force_entered"):
    player: Player
    # The game's `FORCE`.
    kind: str
    force: Force
    is_a_change: bool

    def words(self) -> str:
        verb = "changed" if self.is_a_change else "entered"
        return f"{self.player} {verb} their {self.kind}: {self.force}."


class LatecomerAsked(Event, frozen=True, tag="latecomer_asked"):
    rule = "CO-2"
    player: Player
    force: Force

    def words(self) -> str:
        return f"{self.player} asks to join late with {self.force}."


class CampaignBegan(Event, frozen=True, tag="campaign_began"):
    is_loud = True
    players: int

    def words(self) -> str:
        return f"The campaign has begun, with {count(self.players, 'player')}."


class PlayersLeftOut(Event, frozen=True, tag="players_left_out"):
    rule = "CO-2"
    players: tuple[Player, ...]
    kind: str

    def words(self) -> str:
        return f"Left out with no {self.kind}, but free to join late: {listed(self.players)}."


class LatecomerAdmitted(Event, frozen=True, tag="latecomer_admitted"):
    rule = "CO-4"
    is_loud = True
    player: Player

    def words(self) -> str:
        return f"{self.player} has joined the war."


class LatecomerTurnedAway(Event, frozen=True, tag="latecomer_turned_away"):
    rule = "CO-2"
    player: Player
    kind: str

    def words(self) -> str:
        return f"The gamesmaster did not let {self.player} in with that {self.kind}."


class OnePlayerLeft(Ending, frozen=True, tag="one_player_left"):
    key = "last_player"
    rule = "CO-5"

    def words(self) -> str:
        return "Only one player is left."


class OneSideLeft(Ending, frozen=True, tag="one_side_left"):
    key = "last_player"
    rule = "CO-7"

    def words(self) -> str:
        return "Only one side is left."


class NameForce(Action, frozen=True, tag="enter"):
    """Enters a force that is only a name, for rules that keep no roster."""

    label = "Enter a name"
    name: Annotated[str, about("Name", "It stands under your own name in the standings.", min_length=1, max_length=30)]

    def apply(self, context: Context[GameWithLobby[str, object, Result]]) -> None:
        context.part(Lobby).enter(context, self.name, Force(self.name))


class Start(Action, frozen=True, tag="start"):
    label = "Start the campaign"
    warning = "Start now? What players have entered is then fixed, and the join link closes."

    @classmethod
    def warning_for(cls, view: View[object], task: Task | None) -> str:
        left_out = [wait.owners[0] for wait in view.waiting if wait.kind == "fleet"]
        if not left_out or (task and task.warnings):
            return super().warning_for(view, task)
        return f"{cls.warning} Not ready, and so left out until you let them in: {view.names(left_out)}."

    def apply(self, context: _Context) -> None:
        context.part(Lobby).before_start(context)
        game = context.game
        # From now on the forces stand in the order in which their players joined.
        game.fleets = {player: game.fleets[player] for player in context.players if player in game.fleets}
        fix_sides(context, list(game.fleets))
        context.campaign.status = "running"
        context.emit(CampaignBegan(len(game.fleets)))
        left_out = [player for player in context.campaign.present if player not in game.fleets]
        if left_out:
            context.emit(PlayersLeftOut(context.people(left_out), game.FORCE))


class Admit(Action, frozen=True, tag="admit"):
    label = "Let them in"

    def apply(self, context: _Context) -> None:
        context.game.fleets[context.subject] = context.game.applicants.pop(context.subject)
        context.emit(LatecomerAdmitted(context.players[context.subject]))
        place_the_rest(context, [context.subject], context.contenders())


class TurnAway(Action, frozen=True, tag="turn_away"):
    label = "Turn them away"

    def apply(self, context: _Context) -> None:
        del context.game.applicants[context.subject]
        context.emit(LatecomerTurnedAway(context.players[context.subject], context.game.FORCE))


@dataclass
class Lobby(Part[G], Generic[G, F]):
    """Its `entering` action calls `enter`. Rules that knock players out override `contenders`."""

    entering: type[Action]
    # The id of the rule on starting forces.
    rule: str = ""
    # The house rules that each force was checked against or paid by, as it was entered.
    starting_rules: tuple[str, ...] = ()

    def enter(self, context: Context[G], force: F, summary: Force) -> None:
        """Enters the acting player's force, in place of any that they entered before."""
        game = context.game
        player = context.player
        if context.campaign.status == "setup":
            context.emit(ForceEntered(self.rule, player, game.FORCE, summary, player.id in game.fleets))
            game.fleets[player.id] = force
        else:
            context.emit(LatecomerAsked(player, summary))
            game.applicants[player.id] = force
            game.requests[player.id] = game.requests.get(player.id, 0) + 1

    def entering_task(self, campaign: Campaign[G], player: str) -> Task:
        is_setup = campaign.status == "setup"
        return Task(
            key=TaskKey("fleet", player=player),
            title=f"Starting {campaign.game.FORCE}" if is_setup else "Join late",
            owners=(player,),
            offers=(self.entering,),
            waits=is_setup and player not in campaign.game.fleets,
            if_silent="If the campaign starts now, they are left out until they enter one.",
        )

    def admitting_task(self, campaign: Campaign[G], player: str) -> Task:
        title = f"{campaign.players[player]} asks to join"
        if sides := campaign.game.sides:
            title += f", and would fight for {side_for(sides, player, list(self.contenders(campaign)), has_begun=True)}"
        return Task(
            key=TaskKey("admit", subject=player, revision=campaign.game.requests[player]),
            title=title,
            owners=(GAMESMASTER,),
            offers=(Admit, TurnAway),
            waits=False,
            is_request=True,
            subject=player,
        )

    def can_start(self, game: G) -> bool:
        return game.sides.have_foes(game.fleets)

    def before_start(self, context: Context[G]) -> None:
        """Runs as the gamesmaster starts the campaign, while a force can still be entered for someone."""

    def starting_task(self, campaign: Campaign[G]) -> Task | None:
        if not self.can_start(campaign.game):
            return None
        return Task(
            key=TaskKey("start"),
            title="Start the campaign",
            owners=(GAMESMASTER,),
            offers=(Start,),
            default=Start(),
        )

    @property
    def actions(self) -> tuple[type[Action], ...]:
        return (self.entering, Start, Admit, TurnAway)

    def tasks(self, campaign: Campaign[G]) -> Iterator[Task]:
        is_setup = campaign.status == "setup"
        for player in campaign.present:
            if is_setup or player not in campaign.game.fleets:
                yield self.entering_task(campaign, player)
            if player in campaign.game.applicants:
                yield self.admitting_task(campaign, player)
        if is_setup and (task := self.starting_task(campaign)):
            yield task

    def why_over(self, view: View[object], key: TaskKey) -> str:
        reasons = {
            "fleet": "the campaign has started, so what was entered is fixed",
            "start": "the campaign has started",
            "admit": "that request has been answered or changed",
        }
        return reasons.get(key.kind, "")

    def before_new_rules(self, game: G, changing: Sequence[Field]) -> None:
        if game.fleets:
            keep_starts_equal(changing, self.starting_rules)

    def contenders(self, campaign: Campaign[G]) -> Iterable[str]:
        return campaign.game.fleets

    def withdraw(self, context: Context[G], player: str) -> None:
        context.game.fleets.pop(player, None)
        context.game.applicants.pop(player, None)

    def after_withdrawal(self, context: Context[G], player: str) -> None:
        end_if_alone(context, self.contenders(context.campaign))

    def bot_answer(self, view: View[object], task: Task, random: Random, style: BotStyle) -> Action | None:
        if task.kind != "admit":
            return None
        if Admit in task.offers and random.random() < _ADMITTING:
            return Admit()
        return TurnAway()


def keep_starts_equal(changing: Iterable[Field], starting_rules: Sequence[str]) -> None:
    """Refuses to change a house rule that was applied to each force as it was entered."""
    for field in changing:
        if field.attribute in starting_rules:
            why = "cannot change now that a player has begun under it, since the start would be unequal"
            raise Refusal(f"“{field.title}” {why}. Leave it as it was, or create the campaign afresh.", field.rule)


def is_last_departure(context: Context[AnyGame], leaver: str) -> bool:
    """Whether the campaign ends as that player leaves."""
    return ends_the_campaign(context.game.sides, context.contenders(), leaver)


def end_if_alone(context: Context[AnyGame], contenders: Iterable[str]) -> None:
    """Ends the campaign if only one player, or one side, is left among those."""
    sides = context.game.sides
    if context.campaign.status != "setup" and not sides.have_foes(contenders):
        context.finish(OneSideLeft() if sides else OnePlayerLeft())


def forget(player: str, *collections: dict[str, Any] | list[str]) -> None:
    """Takes a leaver out of each list of players, and out of each table that is kept by player."""
    for collection in collections:
        if isinstance(collection, dict):
            collection.pop(player, None)
        elif player in collection:
            collection.remove(player)
