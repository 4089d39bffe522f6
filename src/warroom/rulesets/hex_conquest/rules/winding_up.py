"""The part that clears the map as a campaign ends: what was played counts, and the rest is void (CO-5, HX-24)."""

from warroom.engine.context import Context
from warroom.engine.parts import Part
from warroom.rulesets.hex_conquest.rules import advancements, retreats
from warroom.rulesets.hex_conquest.rules.battle_results import take_effect
from warroom.rulesets.hex_conquest.rules.calls_for_help import send_help_back
from warroom.rulesets.hex_conquest.rules.events.battles import AttackVoided
from warroom.rulesets.hex_conquest.rules.forces import is_open_to, put, room_in
from warroom.rulesets.hex_conquest.rules.reinforcement import knock_out, landless, rally_reserves
from warroom.rulesets.hex_conquest.rules.spills import note_crowding
from warroom.rulesets.hex_conquest.rules.state import Assault, Battle, HexConquest, Rout
from warroom.rulesets.hex_conquest.rules.units import Unit, largest_first


class WindingUp(Part[HexConquest]):
    """It comes after the battles' part, which has made every report final."""

    def wind_up(self, context: Context[HexConquest]) -> None:
        """Leaves queued moves and sealed plans as they are, since those were never made."""
        game = context.game
        for claim_id in list(game.world.advancements):
            advancements.grant(context, claim_id)
        retreats.give_defaults(context)
        # Void attacks go back first, so that nobody retreats into the sectors that they left.
        _undo_void_attacks(context)
        for battle in game.world.battles_in_order():
            assert battle.result
            take_effect(context, battle, battle.result)
            retreats.give_defaults(context)
        if game.phase in ("aggression", "marches", "battles"):
            rally_reserves(context)
            for player in landless(game):
                if player in game.world.initiative:
                    knock_out(context, player)


def _is_void(battle: Battle) -> bool:
    """Whether it was never played. A sector that was forfeited before the end stays forfeited."""
    if battle.result is None:
        return True
    return not battle.result.was_played and battle.result.winner == battle.defender


def _undo_void_attacks(context: Context[HexConquest]) -> None:
    game = context.game
    void = [battle for battle in game.world.battles_in_order() if _is_void(battle)]
    # All are lifted at once, since one attack may have come from the sector of another.
    for battle in void:
        del game.world.battles[battle.sector]
    cut_off = []
    for battle in void:
        for assault in battle.assaults:
            reached = _go_back(game, assault)
            if not reached:
                cut_off.append(Rout(assault.player, battle.sector, assault.units, assault.came_from, was_played=False))
            attacker, defender = context.people([assault.player, battle.defender])
            context.emit(AttackVoided(attacker, defender, game.ground.name(battle.sector), reached))
        send_help_back(context, battle)
    retreats.give_defaults(context)
    for rout in cut_off:
        game.world.rout = rout
        retreats.give_defaults(context)


def _go_back(game: HexConquest, assault: Assault) -> tuple[str, ...]:
    """Shares the attackers among the sectors that they came from and may still enter, and lists those that got any."""
    origins = [sector for sector in assault.came_from if is_open_to(game, assault.player, sector)]
    if not origins:
        return ()
    reached = set()
    for unit in largest_first(assault.units):
        sector = _best_origin(game, unit, origins)
        put(game.world, assault.player, sector, [unit], game.turn)
        note_crowding(game, sector)
        reached.add(sector)
    return tuple(sorted(reached))


def _best_origin(game: HexConquest, unit: Unit, origins: list[str]) -> str:
    """Prefers a sector that the attack left empty, so that each is held again."""

    def merit(sector: str) -> tuple[bool, bool, int]:
        room = room_in(game, sector)
        return room >= unit.points, sector not in game.world.stacks, room

    return max(origins, key=merit)
