"""What people put into the news: players' broadcasts, and the gamesmaster's rumours and false leads (GX-25)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task, TaskKey, Withheld
from warroom.rulesets.galaxy.rules import news
from warroom.rulesets.galaxy.rules.empire import fleet_under_way
from warroom.rulesets.galaxy.rules.events.news import (
    BroadcastMade,
    BroadcastRequested,
    BroadcastStopped,
    FalseLeadPlanted,
    FalseLeadsRetracted,
    RumourStarted,
)
from warroom.rulesets.galaxy.rules.settings import MOST_BROADCASTS
from warroom.rulesets.galaxy.rules.state import BroadcastRequest, Galaxy, News
from warroom.rulesets.galaxy.rules.view import GalaxyView, location_choices

_Text = Annotated[str, about("Message", min_length=1, max_length=280)]
_Mark = Annotated[str | None, one_of("locations", "Mark on the Common Knowledge Map")]


class _AtALocation(Action, frozen=True):
    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"locations": location_choices(view.game.chart)}


class Broadcast(_AtALocation, frozen=True, tag="broadcast"):
    label = "Broadcast"
    text: _Text
    location: _Mark = None
    unsigned: Annotated[bool, about("Leave it unsigned", "It then looks just like the gamesmaster's rumours.")] = False

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        sender = context.player
        item = news.broadcast_news(game, self.text, self.location, None if self.unsigned else sender)
        game.fleets[sender.id].broadcasts_this_turn += 1
        if game.settings.broadcasts == "free":
            context.emit(BroadcastMade(sender), to=(sender.id,))
            news.send(context, item)
        else:
            number = context.serials.take("request", game.requests_made)
            game.requests_made = max(game.requests_made, number)
            game.requests[str(number)] = BroadcastRequest(sender.id, item)
            context.emit(BroadcastRequested(sender, self.text), to=(sender.id,))


class Allow(Action, frozen=True, tag="allow"):
    label = "Let it go out"

    def apply(self, context: Context[Galaxy]) -> None:
        request = context.game.requests.pop(context.subject)
        news.send(context, request.news)


class Forbid(Action, frozen=True, tag="forbid"):
    label = "Stop it"

    def apply(self, context: Context[Galaxy]) -> None:
        request = context.game.requests.pop(context.subject)
        if request.news.turn == context.game.turn:
            context.game.fleets[request.sender].broadcasts_stopped += 1
        context.emit(BroadcastStopped(request.news.event), to=(request.sender,))


class Rumour(_AtALocation, frozen=True, tag="rumour"):
    """Goes out now, as an unsigned broadcast."""

    label = "Start a rumour"
    text: _Text
    location: _Mark = None

    def apply(self, context: Context[Galaxy]) -> None:
        context.emit(RumourStarted(), to=(GAMESMASTER,))
        news.send(context, news.broadcast_news(context.game, self.text, self.location, sender=None))


class FalseBattle(_AtALocation, frozen=True, tag="false_battle"):
    """Goes out among the true battles, with the next results."""

    label = "Fake a battle"
    location: Annotated[str, one_of("locations", "Where")]

    def apply(self, context: Context[Galaxy]) -> None:
        _plant(context, news.battle_news(context.game, self.location))


class FalseCall(Action, frozen=True, tag="false_call"):
    """Goes out among the true calls, with the next results."""

    label = "Fake a distress call"
    location: Annotated[str, one_of("locations", "Where")]
    attacker: Annotated[str, one_of("players", "Who is said to attack")]
    world: Annotated[str, one_of("callers", "Type of planet", "Only these types ever call for help.")]
    mixed_with: Annotated[str | None, one_of("worlds", "Mixed with")] = None

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        game = view.game
        worlds = {world.name: world.name.capitalize() for world in game.settings.worlds}
        callers = {world.name: worlds[world.name] for world in game.settings.worlds if world.calls_on}
        empires = {player: str(view.players[player]) for player in game.participants if player not in game.fallen}
        implausible = "That is not a type of planet that could be in a true call."
        return {
            "locations": location_choices(game.chart),
            "callers": Choices(callers, lambda _: implausible, "GX-25"),
            "worlds": Choices(worlds, lambda _: implausible, "GX-25"),
            "players": Choices(empires, lambda _: "Only a player with an empire can attack natives.", "GX-30"),
        }

    def check(self, view: GalaxyView, subject: str) -> None:
        if self.mixed_with == self.world:
            raise Refusal("A mixed world is of two different types.", "GX-3")

    def apply(self, context: Context[Galaxy]) -> None:
        world = f"{self.world}/{self.mixed_with}" if self.mixed_with else self.world
        _plant(context, news.distress_news(context.game, self.location, world, context.players[self.attacker]))


def _plant(context: Context[Galaxy], lead: News) -> None:
    context.game.rumours = news.with_latest(context.game.rumours, lead)
    context.emit(FalseLeadPlanted(lead.event), to=(GAMESMASTER,))


class Retract(Action, frozen=True, tag="retract"):
    label = "Take them back"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.rumours = []
        context.emit(FalseLeadsRetracted(), to=(GAMESMASTER,))


class Broadcasts(Part[Galaxy]):
    actions = (Broadcast, Allow, Forbid, Rumour, FalseBattle, FalseCall, Retract)

    def tasks(self, campaign: Campaign[Galaxy]) -> Iterator[Task]:
        game = campaign.game
        if game.turn:
            yield from map(_vetting_task, game.requests)
            yield _rumours_task(game)

    def free_tasks(self, campaign: Campaign[Galaxy], player: str) -> Iterator[Task]:
        if not fleet_under_way(campaign, player):
            return
        why_not = _why_no_broadcast(campaign.game, player)
        yield Task(
            key=TaskKey("broadcast", player=player),
            title="Broadcast",
            owners=(player,),
            offers=() if why_not else (Broadcast,),
            withheld=(Withheld(Broadcast, why_not, "GX-25"),) if why_not else (),
            waits=False,
            secret=True,
        )

    def why_over(self, view: GalaxyView, key: TaskKey) -> str:
        return "that broadcast has been answered" if key.kind == "leave" else ""

    def withdraw(self, context: Context[Galaxy], player: str) -> None:
        game = context.game
        game.requests = {number: request for number, request in game.requests.items() if request.sender != player}


def _vetting_task(number: str) -> Task:
    return Task(
        key=TaskKey("leave", subject=number),
        title="A broadcast to vet",
        owners=(GAMESMASTER,),
        offers=(Allow, Forbid),
        waits=False,
        is_request=True,
        subject=number,
        secret=True,
    )


def _rumours_task(game: Galaxy) -> Task:
    offers: list[type[Action]] = [Rumour, FalseBattle, FalseCall]
    if game.rumours:
        offers.append(Retract)
    return Task(
        key=TaskKey("rumours"),
        title="Rumours and false leads",
        owners=(GAMESMASTER,),
        offers=tuple(offers),
        waits=False,
        secret=True,
    )


def _why_no_broadcast(game: Galaxy, player: str) -> str:
    fleet = game.fleets[player]
    if any(request.sender == player for request in game.requests.values()):
        return "Your last broadcast is still waiting for the gamesmaster's leave."
    if fleet.broadcasts_this_turn - fleet.broadcasts_stopped >= MOST_BROADCASTS:
        return f"You have made your {MOST_BROADCASTS} broadcasts for this turn."
    return ""
