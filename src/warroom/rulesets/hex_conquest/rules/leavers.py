"""What becomes of the battles of a player who leaves the campaign (CO-4, HX-10, HX-31)."""

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.kit.lobby import is_last_departure
from warroom.rulesets.hex_conquest.rules import calls_for_help, retreats
from warroom.rulesets.hex_conquest.rules.battle_results import is_won_by_attackers, take_effect
from warroom.rulesets.hex_conquest.rules.events.battles import AlliesFightOn, SectorLeftToOpponent
from warroom.rulesets.hex_conquest.rules.forces import holder, put
from warroom.rulesets.hex_conquest.rules.state import Battle, HexConquest


def apply_final_results(context: Context[HexConquest], leaver: str) -> None:
    """Applies the leaver's final results out of their turn, since the leaver's units will be gone by then."""
    world = context.game.world
    # Only one battle's retreats can be awaited at a time, so any that are stand aside.
    awaited = world.routs
    for battle in world.battles_in_order():
        if leaver in battle.players and battle.result and battle.result.was_played:
            take_effect(context, battle, battle.result)
            world.set_routs([rout for rout in world.routs if rout.player != leaver])
            retreats.retreat_out_of_turn(context)
    world.set_routs(awaited)


def leave_battle(context: Context[HexConquest], battle: Battle, leaver: str) -> None:
    """Lets any allies in a battle fight on. With none, the other party has the sector."""
    game = context.game
    place = game.ground.name(battle.sector)
    party = battle.attacking if leaver in battle.attacking else battle.defending
    if allies := [player for player in party if player != leaver]:
        _strike_off(game, battle, leaver)
        context.emit(AlliesFightOn(context.people(allies), place))
        return
    del game.world.battles[battle.sector]
    if leaver == battle.defender:
        for player, units in battle.attack.items():
            put(game.world, player, battle.sector, units, game.turn)
    context.emit(SectorLeftToOpponent(context.players[holder(game.world, battle.sector)], place))
    if leaver == battle.attacker and is_last_departure(context, leaver):
        calls_for_help.send_help_back(context, battle)


def _strike_off(game: HexConquest, battle: Battle, leaver: str) -> None:
    """Takes a leaver out of a battle that goes on. Any units that they defended with have gone already."""
    is_forfeited = battle.result is not None and is_won_by_attackers(battle, battle.result)
    battle.set_assaults(*(assault for assault in battle.assaults if assault.player != leaver))
    battle.defender, *allies = (player for player in battle.defending if player != leaver)
    battle.allied_defenders = tuple(allies)
    battle.readiness.pop(leaver, None)
    battle.called = {key: battle.called[key] for key in calls_for_help.called_units(game, battle)}
    if battle.result:
        battle.result = replace(battle.result, winner=battle.attacker if is_forfeited else battle.defender)
