"""Winding a campaign up: what was played counts, and the rest is void (CO-5)."""

from warroom.engine.context import Context
from warroom.engine.text import listed
from warroom.kit import reports
from warroom.rulesets.hex_conquest.rules import advancements, battles, calls_for_help, reinforcement, retreats
from warroom.rulesets.hex_conquest.rules.forces import put, room_in
from warroom.rulesets.hex_conquest.rules.state import Battle, HexConquest, Rout, Unit


def wind_up(context: Context[HexConquest]) -> None:
    """Moves that are queued and plans that are sealed were never made, so they are left as they are."""
    game = context.game
    reports.close_all(context)
    battles.note_results(context)
    for claim in list(game.world.advancements):
        advancements.grant(context, claim)
    retreats.give_defaults(context)
    # Void attacks go back first, so that nobody retreats into the sectors that they left.
    _undo_void_attacks(context)
    while battle := battles.next_to_settle(game):
        assert battle.result
        battles.settle(context, battle, battle.result)
        retreats.give_defaults(context)
    if game.phase in ("aggression", "battles"):
        for player in reinforcement.landless(game):
            if player in game.world.initiative:
                reinforcement.knock_out(context, player)


def _is_void(battle: Battle) -> bool:
    """A sector that was forfeited before the end stays forfeited."""
    if battle.result is None:
        return True
    return not battle.result.was_played and battle.result.winner == battle.defender


def _undo_void_attacks(context: Context[HexConquest]) -> None:
    game = context.game
    void = sorted(filter(_is_void, game.world.battles.values()), key=lambda battle: battle.rank)
    # All are lifted at once, since one attack may have come from the sector of another.
    for battle in void:
        del game.world.battles[battle.sector]
    cut_off = []
    for battle in void:
        attacker = context.players[battle.attacker]
        versus = f"{attacker} v {context.players[battle.defender]} at {game.ground.name(battle.sector)}"
        origins = [each for each in battle.came_from if retreats.is_open_to(game, battle.attacker, each)]
        if origins:
            reached = _go_back(game, battle, origins)
            context.log(f"{versus} was never played, so {attacker} goes back to {listed(reached)}.", "CO-5")
        else:
            cut_off.append(battle)
            context.log(f"{versus} was never played, and {attacker} cannot go back the same way.", "CO-5")
        calls_for_help.send_help_back(context, battle)
    retreats.give_defaults(context)
    for battle in cut_off:
        game.world.rout = Rout(battle.attacker, battle.sector, battle.attackers, battle.came_from, was_played=False)
        retreats.give_defaults(context)


def _go_back(game: HexConquest, battle: Battle, origins: list[str]) -> list[str]:
    """Shares the attackers among the sectors that they came from, and returns those that got any."""
    reached = set()
    for unit in sorted(battle.attackers, key=lambda unit: -unit.points):
        sector = _best_origin(game, unit, origins)
        put(game.world, battle.attacker, sector, [unit], game.turn)
        retreats.note_crowding(game, sector)
        reached.add(sector)
    return sorted(reached)


def _best_origin(game: HexConquest, unit: Unit, origins: list[str]) -> str:
    """Prefers a sector that the attack left empty, so that each is held again."""

    def merit(sector: str) -> tuple[bool, bool, int]:
        room = room_in(game, sector)
        return room >= unit.points, sector not in game.world.stacks, room

    return max(origins, key=merit)
