"""Allies who make one game of their pairings: two against two, or a spare player beside an ally (CO-7)."""

from collections.abc import Sequence
from typing import Annotated, Any

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.events import CitingEvent
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.sides import Sides
from warroom.engine.view import View
from warroom.kit.filings import Duel
from warroom.kit.pairing_proposals import propose, teams_of
from warroom.kit.pairings import GameWithPairings, ViewWithPairings, open_battle_of, pair, pairable
from warroom.kit.teams import Teams, versus

_Context = Context[GameWithPairings[Any, Any, Any]]


class TeamedUp(CitingEvent, frozen=True, tag="teamed_up"):
    teams: Teams

    def words(self) -> str:
        return f"The gamesmaster changed the pairings, to make one game of {versus(self.teams)}."


def team_games(game: ViewWithPairings, sides: Sides, player: str) -> dict[str, Duel]:
    """Gives, by each ally whom a `pairable` player could fight beside, the game that it would make. It has no id."""
    own = open_battle_of(game, player)
    games = {}
    for ally in sides.allies(player):
        theirs = open_battle_of(game, ally)
        if theirs is None or len(theirs.team_of(ally)) > 1:
            continue
        if own is None:
            games[ally] = Duel("", theirs.paired, theirs.partners | {ally: player})
        elif not own.partners and not theirs.partners:
            [own_foe] = own.opponents(player)
            [their_foe] = theirs.opponents(ally)
            if sides.are_friends(own_foe, their_foe):
                games[ally] = Duel("", (player, own_foe), {player: ally, own_foe: their_foe})
    return games


class TeamUp(Action, frozen=True, tag="team_up"):
    """The others are asked at once, and the game is made when all of them have agreed."""

    label = "Propose a team game"
    ally: Annotated[str, one_of("allies", "Ally")]

    @classmethod
    def choices(cls, view: View[ViewWithPairings], subject: str) -> dict[str, Choices]:
        me = view.me or ""
        games = team_games(view.game, view.sides, me) if me in pairable(view.game) else {}
        labels = {ally: view.players[ally].name for ally in games}
        hints = {ally: f"Together against {_foes_of(view, game, me)}, if all agree" for ally, game in games.items()}
        why_not = "Pick an ally who fights alone, and has not reported. Any two opponents must be allies too."
        return {"allies": Choices(labels, lambda _: why_not, view.game.pairing_rule, hints)}

    def apply(self, context: _Context) -> None:
        propose(context, team_games(context.game, context.game.sides, context.player_id)[self.ally])


class PairTeams(Action, frozen=True, tag="pair_teams"):
    """The gamesmaster's way to make a game of 2 v 2 or 2 v 1. Anyone left over is paired again."""

    label = "Make a team game"
    players: Annotated[
        tuple[Annotated[str, one_of("players", "Player")], ...],
        about("Players", "Two allies, and one or two players of another side. Anyone left over is paired again."),
    ]

    @classmethod
    def choices(cls, view: View[ViewWithPairings], subject: str) -> dict[str, Choices]:
        players = [player for team in view.sides.teams_among(pairable(view.game)) for player in team]
        labels = {player: view.players[player].name for player in players}
        hints = {player: side.name for player in players if (side := view.sides.of(player))}
        why_not = "Each player needs a force free to fight, and no battle reported this turn."
        return {"players": Choices(labels, lambda _: why_not, view.game.pairing_rule, hints)}

    def check(self, view: View[ViewWithPairings], subject: str) -> None:
        sizes = sorted(map(len, view.sides.teams_among(self.players)))
        if sizes not in ([1, 2], [2, 2]) or len(set(self.players)) < len(self.players):
            raise Refusal("A team game is 2 v 2 or 2 v 1; pick two allies, and one or two of another side.", "CO-7")

    def apply(self, context: _Context) -> None:
        first, second = context.game.sides.teams_among(self.players)
        partners = {team[0]: team[1] for team in (first, second) if len(team) > 1}
        battle = Duel("", (first[0], second[0]), partners)
        context.emit(TeamedUp(context.game.pairing_rule, teams_of(context, battle)))
        pair(context, battle)


def can_have_a_team_game(players: Sequence[str], sides: Sides) -> bool:
    """Whether those players include two allies and a foe."""
    return sides.have_foes(players) and len(sides.teams_among(players)) < len(players)


def _foes_of(view: View[object], game: Duel, player: str) -> str:
    return " and ".join(view.players[foe].name for foe in game.opponents(player))
