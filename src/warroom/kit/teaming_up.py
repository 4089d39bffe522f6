"""Allies who make one game of their pairings: two against two, or a spare player beside an ally (CO-7)."""

from typing import Annotated, Any

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.events import CitingEvent
from warroom.engine.fields import one_of
from warroom.engine.sides import Sides
from warroom.engine.state import Player
from warroom.engine.view import View
from warroom.kit.filings import Duel
from warroom.kit.pairings import GameWithPairings, ViewWithPairings, open_battle_of, pair, pairable
from warroom.kit.teams import Teams, versus


class TeamedUp(CitingEvent, frozen=True, tag="teamed_up"):
    player: Player
    teams: Teams

    def words(self) -> str:
        return f"{self.player} changed the pairings, to make one game of {versus(self.teams)}."


def team_games(game: ViewWithPairings, sides: Sides, player: str) -> dict[str, Duel]:
    """Gives, by each ally whom a `pairable` player could fight beside, the game that it would make. It has no id."""
    own = open_battle_of(game, player)
    games = {}
    for ally in sides.allies(player):
        theirs = open_battle_of(game, ally)
        if theirs is None or len(theirs.team_of(ally)) > 1:
            continue
        if own is None:
            games[ally] = Duel("", theirs.sides, theirs.partners | {ally: player})
        elif not own.partners and not theirs.partners:
            [own_foe] = own.opponents(player)
            [their_foe] = theirs.opponents(ally)
            if sides.are_friends(own_foe, their_foe):
                games[ally] = Duel("", (player, own_foe), {player: ally, own_foe: their_foe})
    return games


class TeamUp(Action, frozen=True, tag="team_up"):
    """Agree it with the other players first. Until it is reported, any of you can pick one opponent again."""

    label = "Fight beside an ally"
    ally: Annotated[str, one_of("allies", "Ally")]

    @classmethod
    def choices(cls, view: View[ViewWithPairings], subject: str) -> dict[str, Choices]:
        me = view.me or ""
        games = team_games(view.game, view.sides, me) if me in pairable(view.game) else {}
        labels = {ally: view.players[ally].name for ally in games}
        hints = {ally: f"Together against {_foes_of(view, game, me)}, so ask first" for ally, game in games.items()}
        why_not = "Pick an ally who fights alone, and has not reported. Any two opponents must be allies too."
        return {"allies": Choices(labels, lambda _: why_not, view.game.pairing_rule, hints)}

    def apply(self, context: Context[GameWithPairings[Any, Any, Any]]) -> None:
        game = context.game
        joint = team_games(game, game.sides, context.player_id)[self.ally]
        context.emit(TeamedUp(game.pairing_rule, context.player, tuple(map(context.people, joint.teams))))
        first, second = joint.sides
        pair(context, first, second, joint.partners)


def _foes_of(view: View[object], game: Duel, player: str) -> str:
    return " and ".join(view.players[foe].name for foe in game.opponents(player))
