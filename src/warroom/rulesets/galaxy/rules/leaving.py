"""Taking a leaver's fleet and empire off the chart (CO-4)."""

from warroom.engine.context import Context
from warroom.engine.parts import Part
from warroom.engine.state import Campaign
from warroom.kit.lobby import end_if_alone, forget
from warroom.rulesets.galaxy.rules.battles import BATTLES
from warroom.rulesets.galaxy.rules.challenges import drop_rival
from warroom.rulesets.galaxy.rules.empire import empires, in_play, planets_of
from warroom.rulesets.galaxy.rules.events.conflicts import ConflictAbandoned, StandInLeft
from warroom.rulesets.galaxy.rules.events.results import PlanetLostToLeaver
from warroom.rulesets.galaxy.rules.knowledge import RESULTS, brief, sight_planet
from warroom.rulesets.galaxy.rules.results import announce_battle, reward_rebel
from warroom.rulesets.galaxy.rules.state import Battle, Conflict, Galaxy


class Departures(Part[Galaxy]):
    def contenders(self, campaign: Campaign[Galaxy]) -> list[str]:
        # Rebels cannot keep a campaign going (GX-31).
        return empires(campaign.game)

    def withdraw(self, context: Context[Galaxy], player: str) -> None:
        game = context.game
        for conflict in list(game.conflicts.values()):
            _leave_conflict(context, conflict, player)
        for planet in planets_of(game.planets, player).values():
            planet.hand_to("")
        for fleet in game.fleets.values():
            forget(player, fleet.contacts)
        forget(player, game.fleets, game.leader_board)

    def after_withdrawal(self, context: Context[Galaxy], player: str) -> None:
        end_if_alone(context, in_play(context.game))


def _leave_conflict(context: Context[Galaxy], conflict: Conflict, leaver: str) -> None:
    battle = context.game.battles.get(conflict.id)
    # A fleet that is due to back off from a planet is free to play its natives, so a stand-in may be listed too.
    forget(leaver, conflict.backing_off)
    if battle and battle.kind == "natives" and leaver == conflict.opponent:
        if not battle.result:
            _seek_another_stand_in(context, conflict)
        return
    drop_rival(conflict, leaver)
    forget(leaver, conflict.halted, conflict.pressing)
    if leaver in (conflict.owner, conflict.attacker, conflict.opponent):
        _abandon(context, conflict, battle, leaver)
    elif not conflict.invaders and not conflict.rivals and not conflict.attacker:
        conflict.stage = "done"


def _seek_another_stand_in(context: Context[Galaxy], conflict: Conflict) -> None:
    _drop_battle(context, conflict)
    conflict.stage = "stand_in"
    conflict.fate = ""
    conflict.opponent = ""
    conflict.is_carried_over = False
    context.game.fleets[conflict.attacker].misses_move = False
    brief(context, [conflict.attacker], StandInLeft())


def _abandon(context: Context[Galaxy], conflict: Conflict, battle: Battle | None, leaver: str) -> None:
    """Closes a conflict whose owner, attacker or opponent has left. All that can remain is one fleet's outcome."""
    game = context.game
    if battle and battle.result:
        announce_battle(context, battle)
    _drop_battle(context, conflict)
    del game.conflicts[conflict.id]
    remaining = [side for side in (conflict.attacker, conflict.opponent) if side in game.fleets and side != leaver]
    if conflict.fate == "adjourned":
        for side in remaining:
            game.fleets[side].misses_move = False
    parties = {*remaining, *conflict.invaders, *conflict.rivals, conflict.owner} - {leaver}
    brief(context, sorted(parties), ConflictAbandoned(context.players[leaver], game.place_name(conflict.location)))
    if heir := _heir(conflict, battle, leaver):
        game.conflicts[conflict.id] = Conflict(
            conflict.id, conflict.location, "", "done", attacker=heir, fate="occupied"
        )
    if battle and battle.result:
        _honour_result(context, conflict, battle, leaver)


def _heir(conflict: Conflict, battle: Battle | None, leaver: str) -> str:
    """Gives the fleet that walks in: one that has beaten the leaver to the planet, or was attacking them there."""
    if battle and battle.result:
        has_won_it = battle.result in battle.fighters and battle.result not in (leaver, conflict.owner)
        return battle.result if has_won_it else ""
    return conflict.attacker if leaver == conflict.owner else ""


def _honour_result(context: Context[Galaxy], conflict: Conflict, battle: Battle, leaver: str) -> None:
    """Does what the results phase would have done for the leaver's opponent, besides handing them the planet."""
    game = context.game
    opponent = battle.opponent(leaver)
    if opponent not in battle.fighters:
        return
    fleet = game.fleets[opponent]
    if battle.result == opponent and fleet.status == "rebel" and conflict.owner == leaver:
        reward_rebel(context, conflict, opponent)
    if battle.result != leaver:
        return
    if conflict.owner == opponent:
        game.planets[conflict.location].hand_to("")
        sight_planet(game, opponent, conflict.location, RESULTS)
        brief(context, [opponent], PlanetLostToLeaver(context.players[opponent], game.place_name(conflict.location)))
    if fleet.location == conflict.location:
        game.conflicts[conflict.id] = Conflict(conflict.id, conflict.location, "", "done", backing_off=[opponent])


def _drop_battle(context: Context[Galaxy], conflict: Conflict) -> None:
    context.game.battles.pop(conflict.id, None)
    BATTLES.discard_report(context, conflict.id)
