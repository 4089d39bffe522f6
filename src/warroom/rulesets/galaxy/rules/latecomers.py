"""Joining after the start, with a home planet well away from everyone (CO-4)."""

from collections.abc import Iterator

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task
from warroom.kit.board import paths_from
from warroom.rulesets.galaxy.rules.knowledge import PURCHASES, brief, survey
from warroom.rulesets.galaxy.rules.state import HOME, Fleet, Galaxy, Planet


class AskToJoin(Action, frozen=True, tag="ask_to_join"):
    label = "Ask to join"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.applicants.append(context.player_id)
        context.log(f"{context.player} asks to join late.", "CO-4")


class Admit(Action, frozen=True, tag="admit"):
    label = "Let them in"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.applicants.remove(context.subject)
        context.game.latecomers.append(context.subject)
        context.log(
            f"{context.players[context.subject]} will enter the galaxy when the fleets next move.", "CO-4", loud=True
        )


class TurnAway(Action, frozen=True, tag="turn_away"):
    label = "Turn them away"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.applicants.remove(context.subject)
        context.log(f"The gamesmaster did not let {context.players[context.subject]} in.", "CO-4")


def let_in(context: Context[Galaxy]) -> None:
    """The dice pick among the freest third of the free locations, so that the place says little of anyone else's."""
    game = context.game
    for player in list(game.latecomers):
        taken = {at for at, planet in game.planets.items() if planet.owner}
        taken |= {fleet.location for fleet in game.fleets.values()} | {
            each.location for each in game.conflicts.values()
        }
        reach = [paths_from(game.chart.neighbours, at) for at in taken]
        room = {at: min(len(paths[at]) for paths in reach) for at in game.chart.by_id if at not in taken}
        if not (sites := sorted(room, key=lambda at: -room[at])[: -(-len(room) // 3)]):
            return
        home = sites[context.dice.roll(f"start {player}", len(sites)) - 1]
        game.latecomers.remove(player)
        game.fleets[player], game.planets[home] = Fleet([home]), Planet(HOME, game.settings.home_cp, owner=player)
        seen = survey(context, player, home, PURCHASES)
        brief(context, [player], f"{context.players[player]} starts at {game.chart.by_id[home]}: {seen}", "GX-1")


def tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    game = campaign.game
    for player in campaign.present:
        if player in game.applicants:
            yield Task(
                id=f"admit-{player}",
                title=f"{campaign.players[player]} asks to join",
                owners=(GAMESMASTER,),
                offers=(Admit, TurnAway),
                waits=False,
                is_request=True,
                subject=player,
            )
        elif player not in game.fleets and player not in game.latecomers:
            yield Task(id=f"late-{player}", title="Join late", owners=(player,), offers=(AskToJoin,), waits=False)
