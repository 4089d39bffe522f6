"""Entering fleets, starting, and letting in those who were left out (CW-1, CO-2)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.step import Step
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.rulesets.convoy_war.state import MOST_MODELS, ConvoyWar, Fleet, NewModel, by_size, enlisted
from warroom.rulesets.convoy_war.view import Sight

FEWEST_PLAYERS = 2


class EnterFleet(Action, frozen=True, tag="enter_fleet"):
    """Enters a whole fleet, in place of any entered before."""

    label = "Enter your fleet"
    models: Annotated[tuple[NewModel, ...], about("A fleet", rule="CW-1", max_length=MOST_MODELS)] = ()

    def check(self, view: Sight, subject: str) -> None:
        total, limit = sum(model.points for model in self.models), view.game.settings.fleet_points
        if not self.models:
            raise Refusal("A fleet needs at least one model.", "CW-1")
        if total > limit:
            raise Refusal(f"A fleet is at most {limit:,} points; yours is {total:,}, {total - limit:,} over.", "CW-1")

    def apply(self, step: Step[ConvoyWar]) -> None:
        game, player = step.game, step.player
        models = enlisted(player.id, (), self.models)
        fleet = Fleet(models, {size: max(model.points for model in group) for size, group in by_size(models).items()})
        size = f"{count(len(models), 'model')}, {fleet.points:,} points"
        if step.campaign.status == "setup":
            step.log(f"{player} {'changed their' if player.id in game.fleets else 'entered a'} fleet: {size}.", "CW-1")
            game.fleets[player.id] = fleet
        else:
            step.log(f"{player} asks to join late with {size}.", "CO-2")
            game.applicants[player.id] = fleet
            game.requests[player.id] = game.requests.get(player.id, 0) + 1


class Start(Action, frozen=True, tag="start"):
    label = "Start the campaign"

    def apply(self, step: Step[ConvoyWar]) -> None:
        game = step.game
        game.fleets = {player: game.fleets[player] for player in step.players if player in game.fleets}
        step.campaign.status = "running"
        step.log(f"The campaign has begun, with {count(len(game.fleets), 'fleet')}.", loud=True)
        if left_out := [player for player in step.players.values() if player.id not in game.fleets]:
            step.log(f"Left out for want of a fleet, but free to join late: {listed(left_out)}.", "CO-2")


class Admit(Action, frozen=True, tag="admit"):
    label = "Let them in"

    def apply(self, step: Step[ConvoyWar]) -> None:
        step.game.fleets[step.subject] = step.game.applicants.pop(step.subject)
        step.log(f"{step.players[step.subject]} has joined the war.", "CO-2", loud=True)


class TurnAway(Action, frozen=True, tag="turn_away"):
    label = "Turn them away"

    def apply(self, step: Step[ConvoyWar]) -> None:
        del step.game.applicants[step.subject]
        step.log(f"The gamesmaster did not let {step.players[step.subject]} in with that fleet.", "CO-2")


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    fleets = campaign.game.fleets
    for player in campaign.players:
        yield Task(
            id=f"fleet-{player}",
            title="Starting fleet",
            owners=(player,),
            offers=(EnterFleet,),
            waits=player not in fleets,
            if_silent="" if player in fleets else "Left out at the start, but may join late.",
        )
    if len(fleets) >= FEWEST_PLAYERS:
        yield Task(id="start", title="Start the campaign", owners=(GAMESMASTER,), offers=(Start,), default=Start())


def late_tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    game = campaign.game
    for player in campaign.players.values():
        if player.id not in game.fleets:
            yield Task(
                id=f"fleet-{player.id}", title="Join late", owners=(player.id,), offers=(EnterFleet,), waits=False
            )
        if player.id in game.applicants:
            yield Task(
                id=f"admit-{player.id}-{game.requests[player.id]}",
                title=f"{player} asks to join",
                owners=(GAMESMASTER,),
                offers=(Admit, TurnAway),
                waits=False,
                subject=player.id,
            )
