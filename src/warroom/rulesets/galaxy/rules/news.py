"""Battles detected, distress calls, broadcasts and rumours (GX-23 to GX-25).

A false item is made by the same function as a true one, and goes out in the same batch and order.
"""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Player
from warroom.engine.tasks import Task, Withheld
from warroom.engine.text import listed
from warroom.rulesets.galaxy.rules.planets import a_world
from warroom.rulesets.galaxy.rules.state import Conflict, Galaxy, News, Request
from warroom.rulesets.galaxy.rules.view import GalaxyView, location_choices

MOST_BROADCASTS = 3
_TURNS_KEPT = 2
_Text = Annotated[str, about("Message", min_length=1, max_length=280)]
_Mark = Annotated[str | None, one_of("locations", "Mark on the Common Knowledge Map")]


def _battle(game: Galaxy, location: str) -> News:
    return News("battle", game.turn, location, f"Battle detected at {game.chart.by_id[location]}.")


def _distress(game: Galaxy, location: str, kind: str, attacker: Player) -> News:
    who = f"the {attacker.faction.removeprefix('The ')} fleet" if attacker.faction else f"the fleet of {attacker.name}"
    text = f"Distress call from {game.chart.by_id[location]}, {a_world(kind)}: under attack by {who}."
    return News("distress", game.turn, location, text)


def _broadcast(game: Galaxy, text: str, location: str | None, sender: Player | None) -> News:
    opening = f"{sender} broadcasts" if sender else "An unsigned broadcast"
    marking = f", marking {game.chart.by_id[location]}" if location else ""
    return News("broadcast", game.turn, location or "", f"{opening}{marking}: “{text}”")


def _pin_up(game: Galaxy, item: News) -> None:
    item = News(item.kind, game.turn, item.location, item.text)
    game.news = [*(each for each in game.news if each.turn > game.turn - _TURNS_KEPT), item]
    if item.location:
        game.marks = [*(each for each in game.marks if (each.kind, each.location) != (item.kind, item.location)), item]


def _send(context: Context[Galaxy], item: News) -> None:
    _pin_up(context.game, item)
    context.log(item.text, "GX-25" if item.kind == "broadcast" else "GX-24", loud=True)


def publish(context: Context[Galaxy], conflicts: list[Conflict], *, took_time: bool) -> None:
    """Where a true item and a false one are of the same kind and place, the true one goes out alone."""
    game, items = context.game, list[News]()
    # No true battle is over the moment that the fleets have moved, so a false one waits for a likelier turn.
    if took_time or all(item.kind != "battle" for item in game.rumours):
        items, game.rumours = game.rumours, []
    for conflict in conflicts:
        if conflict.fate in ("fought", "undefended", "adjourned"):
            items.append(_battle(game, conflict.location))
        if conflict.calls_for_help:
            kind = game.planets[conflict.location].kind
            items.append(_distress(game, conflict.location, kind, context.players[conflict.attacker]))
    batch = [item for _, item in sorted({(item.kind, int(item.location)): item for item in items}.items())]
    battles = [item for item in batch if item.kind == "battle"]
    places = listed(game.chart.by_id[item.location] for item in battles)
    context.log(
        f"Turn {game.turn}: battles detected at {places}." if battles else "No battle was detected.",
        "GX-23",
        loud=bool(battles),
    )
    for item in battles:
        _pin_up(game, item)
    for item in batch[len(battles) :]:
        _send(context, item)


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
        item = _broadcast(game, self.text, self.location, None if self.unsigned else context.player)
        game.fleets[context.player_id].broadcasts_this_turn += 1
        if game.settings.broadcasts == "free":
            context.log(f"{context.player} sent a broadcast.", "GX-25", to=(context.player_id,))
            _send(context, item)
        else:
            number = context.serials.take("request", game.requests_made)
            game.requests_made = max(game.requests_made, number)
            game.requests[str(number)] = Request(context.player_id, item)
            context.log(f"{context.player} asks leave to broadcast “{self.text}”", "GX-25", to=(context.player_id,))


class Allow(Action, frozen=True, tag="allow"):
    label = "Let it go out"

    def apply(self, context: Context[Galaxy]) -> None:
        _send(context, context.game.requests.pop(context.subject).news)


class Forbid(Action, frozen=True, tag="forbid"):
    label = "Stop it"

    def apply(self, context: Context[Galaxy]) -> None:
        request = context.game.requests.pop(context.subject)
        if request.news.turn == context.game.turn:
            context.game.fleets[request.sender].broadcasts_stopped += 1
        context.log(f"The gamesmaster stopped this. {request.news.text}", "GX-25", to=(request.sender,))


class FalseBattle(_AtALocation, frozen=True, tag="false_battle"):
    """Goes out among the true battles, with the next results."""

    label = "Fake a battle"
    location: Annotated[str, one_of("locations", "Where")]

    def apply(self, context: Context[Galaxy]) -> None:
        _plant(context, _battle(context.game, self.location))


class FalseCall(Action, frozen=True, tag="false_call"):
    """Goes out among the true calls, with the next results."""

    label = "Fake a distress call"
    location: Annotated[str, one_of("locations", "Where")]
    attacker: Annotated[str, one_of("players", "Who is said to attack")]
    world: Annotated[str, one_of("callers", "Type of planet", "Only these types ever call for help.")]
    mixed_with: Annotated[str | None, one_of("worlds", "Mixed with")] = None

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        worlds, why_not = view.game.settings.worlds, "That is not a type of planet that could be in a true call."
        empires = {each: str(view.players[each]) for each in view.game.roll if each not in view.game.fallen}
        callers = {world.name: world.name.capitalize() for world in worlds if world.calls_on}
        return {
            "locations": location_choices(view.game.chart),
            "callers": Choices(callers, lambda _: why_not, "GX-25"),
            "worlds": Choices({world.name: world.name.capitalize() for world in worlds}, lambda _: why_not, "GX-25"),
            "players": Choices(empires, lambda _: "Only a player with an empire can attack natives.", "GX-30"),
        }

    def check(self, view: GalaxyView, subject: str) -> None:
        if self.mixed_with == self.world:
            raise Refusal("A mixed world is of two different types.", "GX-3")

    def apply(self, context: Context[Galaxy]) -> None:
        kind = "/".join(filter(None, (self.world, self.mixed_with)))
        _plant(context, _distress(context.game, self.location, kind, context.players[self.attacker]))


def _plant(context: Context[Galaxy], item: News) -> None:
    rumours = context.game.rumours
    rumours[:] = [*(each for each in rumours if (each.kind, each.location) != (item.kind, item.location)), item]
    context.log(f"A false lead for the next news. {item.text}", "GX-25", to=(GAMESMASTER,))


class Rumour(_AtALocation, frozen=True, tag="rumour"):
    """Goes out now, as an unsigned broadcast."""

    label = "Start a rumour"
    text: _Text
    location: _Mark = None

    def apply(self, context: Context[Galaxy]) -> None:
        context.log("The gamesmaster started a rumour.", "GX-25", to=(GAMESMASTER,))
        _send(context, _broadcast(context.game, self.text, self.location, None))


class Retract(Action, frozen=True, tag="retract"):
    label = "Take them back"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.rumours = []
        context.log("The gamesmaster took back the false leads that had not gone out.", "GX-25", to=(GAMESMASTER,))


def tasks(game: Galaxy) -> Iterator[Task]:
    owners = (GAMESMASTER,)
    for number in game.requests:
        yield Task(
            id=f"leave-{number}",
            title="A broadcast to vet",
            owners=owners,
            offers=(Allow, Forbid),
            waits=False,
            is_request=True,
            subject=number,
            secret=True,
        )
    lies: tuple[type[Action], ...] = (Rumour, FalseBattle, FalseCall)
    lies += (Retract,) if game.rumours else ()
    yield Task(id="rumours", title="Rumours and false leads", owners=owners, offers=lies, waits=False, secret=True)


def broadcast_task(game: Galaxy, player: str) -> Iterator[Task]:
    fleet = game.fleets[player]
    why_not = ""
    if any(request.sender == player for request in game.requests.values()):
        why_not = "Your last broadcast is still waiting for the gamesmaster's leave."
    elif fleet.broadcasts_this_turn - fleet.broadcasts_stopped >= MOST_BROADCASTS:
        why_not = f"You have made your {MOST_BROADCASTS} broadcasts for this turn."
    yield Task(
        id=f"broadcast-{player}",
        title="Broadcast",
        owners=(player,),
        offers=() if why_not else (Broadcast,),
        withheld=(Withheld(Broadcast, why_not, "GX-25"),) if why_not else (),
        waits=False,
        secret=True,
    )
