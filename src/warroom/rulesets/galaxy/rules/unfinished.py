"""A game that needs the gamesmaster: a question on it, or carrying it over to the next turn (GX-17)."""

from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution
from warroom.rulesets.galaxy.rules.events.battles import (
    BattleAdjourned,
    BattleDropped,
    QuestionAsked,
    QuestionDismissed,
)
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.state import Battle, Conflict, Galaxy


class Refer(Action, frozen=True, tag="refer"):
    """For an unfinished game, or a mission that the sides cannot agree."""

    label = "Ask the gamesmaster"
    question: Annotated[
        str,
        about(
            "What needs deciding",
            "Such as an unfinished game, or who defends. The gamesmaster will see this battle, even if they play.",
            min_length=1,
            max_length=500,
        ),
    ]

    def apply(self, context: Context[Galaxy]) -> None:
        battle = context.game.battles[context.subject]
        battle.question = self.question
        battle.askers.append(battle.party_of(context.owners[0]))
        battle.is_shown_to_gamesmaster = True
        context.emit(QuestionAsked(context.player, self.question), to=context.game.audience(battle))


class Dismiss(Action, frozen=True, tag="dismiss"):
    label = "Leave it to the players"

    def apply(self, context: Context[Galaxy]) -> None:
        battle = context.game.battles[context.subject]
        battle.question = ""
        context.emit(QuestionDismissed(), to=context.game.audience(battle))


class Adjourn(Action, frozen=True, tag="adjourn"):
    """The game carries over to the next turn. The defender may move meanwhile, but the attacker misses a move."""

    label = "Carry it over"

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        battle = game.battles[context.subject]
        conflict = game.conflicts[battle.id]
        game.filings.pop(battle.id, None)
        conflict.stage = "done"
        conflict.fate = "adjourned"
        game.fleets[battle.attacker].misses_move = True
        adjourned = BattleAdjourned(game.place_name(battle.location), context.players[battle.attacker])
        brief(context, game.audience(battle), adjourned)


def adjourning_caution(campaign: Campaign[Galaxy], battle: Battle) -> Caution:
    text = f"Carry this game over to the next turn? {campaign.players[battle.attacker]} misses a move."
    if battle.id in campaign.game.filings:
        text += " The report is thrown away."
    return Caution(Adjourn, text)


def carry_over(context: Context[Galaxy], conflict: Conflict, battle: Battle) -> None:
    """Opens an adjourned battle again as one of the next turn's, unless a party has been eliminated."""
    game = context.game
    if any(game.fleets[player].status == "out" for player in battle.fighters):
        game.fleets[battle.attacker].misses_move = False
        brief(context, game.audience(battle), BattleDropped(game.place_name(battle.location)))
        return
    new_id = f"{game.turn + 1}-{conflict.location}"
    game.conflicts[new_id] = Conflict(
        id=new_id,
        location=conflict.location,
        owner=conflict.owner,
        stage="battle",
        attacker=conflict.attacker,
        opponent=conflict.opponent,
        allies=conflict.allies,
        is_carried_over=True,
    )
    is_raid = game.fleets[conflict.attacker].status == "rebel"
    game.battles[new_id] = replace(
        battle, id=new_id, is_raid=is_raid, readiness={}, proposal=None, question="", askers=[]
    )
