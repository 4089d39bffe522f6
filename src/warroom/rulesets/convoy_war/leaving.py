"""Taking a leaver out of the war (CO-4)."""

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.kit import leavers, muster
from warroom.rulesets.convoy_war import pairings
from warroom.rulesets.convoy_war.rules import battles
from warroom.rulesets.convoy_war.rules.state import ConvoyWar


def withdraw(context: Context[ConvoyWar], player: str) -> None:
    game = context.game
    for subject, filing in leavers.final_reports(context, player):
        assert filing.report is not None
        battles.settle(context, game.battles[subject], filing.report, filing.how)
    muster.strike_off(
        context, player, game.sealed_orders, game.sealed_votes, game.awaiting_consent, game.choosing, game.sitting_out
    )
    for raider, orders in game.sealed_orders.items():
        if player in orders.targets().values():
            game.sealed_orders[raider] = replace(orders, raids=tuple(r for r in orders.raids if r.target != player))
            context.log(
                f"The raiders that {context.players[raider]} sent against the leaver go on Battle.",
                "CW-4",
                to=(raider,),
            )
    for battle in game.battles.values():
        if player in battle.sides and battle.status in ("open", "reported"):
            game.battles[battle.id] = replace(battle, status="dropped")
            leavers.discard_report(context, battle.id)
            context.log(f"{pairings.versus(context, battle.sides)} is off.", "CO-4")
            pairings.suggest(context)
            break
    muster.end_if_alone(context)
