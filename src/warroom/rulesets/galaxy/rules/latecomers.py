"""Joining after the start, with a home planet well away from everyone (CO-4)."""

from collections.abc import Iterator

from warroom.club.sides import place_the_rest
from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.parts import Part
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.kit.lobby import forget
from warroom.kit.rolls import pick_at_random
from warroom.rulesets.galaxy.rules import knowledge
from warroom.rulesets.galaxy.rules.events.setup import LatecomerAdmitted, LatecomerAsked, LatecomerTurnedAway
from warroom.rulesets.galaxy.rules.starts import place_fleet, show_start, sites_for_latecomer
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy


class AskToJoin(Action, frozen=True, tag="ask_to_join"):
    label = "Ask to join"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.applicants.append(context.player_id)
        context.emit(LatecomerAsked(context.player))


class Admit(Action, frozen=True, tag="admit"):
    label = "Let them in"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.applicants.remove(context.subject)
        context.game.latecomers.append(context.subject)
        context.emit(LatecomerAdmitted(context.players[context.subject]))
        place_the_rest(context, [context.subject], [*context.contenders(), *context.game.latecomers])


class TurnAway(Action, frozen=True, tag="turn_away"):
    label = "Turn them away"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.applicants.remove(context.subject)
        context.emit(LatecomerTurnedAway(context.players[context.subject]))


class Latecomers(Part[Galaxy]):
    actions = (AskToJoin, Admit, TurnAway)

    def tasks(self, campaign: Campaign[Galaxy]) -> Iterator[Task]:
        game = campaign.game
        if not game.turn:
            return
        for player in campaign.present:
            if player in game.applicants:
                yield Task(
                    key=TaskKey("admit", subject=player),
                    title=f"{campaign.players[player]} asks to join",
                    owners=(GAMESMASTER,),
                    offers=(Admit, TurnAway),
                    waits=False,
                    is_request=True,
                    subject=player,
                )
            elif player not in game.fleets and player not in game.latecomers:
                key = TaskKey("late", player=player)
                yield Task(key=key, title="Join late", owners=(player,), offers=(AskToJoin,), waits=False)

    def withdraw(self, context: Context[Galaxy], player: str) -> None:
        forget(player, context.game.applicants, context.game.latecomers)


def place_latecomers(context: Context[Galaxy]) -> None:
    """Gives each admitted latecomer a fleet and a home planet, for as long as there is a free location."""
    game = context.game
    for player in list(game.latecomers):
        sites = sites_for_latecomer(game)
        if not sites:
            return
        game.latecomers.remove(player)
        game.fleets[player] = Fleet(path=[])
        knowledge.learn_allies_map(game, player)
        place_fleet(game, player, pick_at_random(context, sites, f"start {player}"))
        show_start(context, player, knowledge.PURCHASES)
