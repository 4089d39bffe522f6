"""Taking a leaver's fleet and empire off the chart (CO-4)."""

from typing import Literal

from warroom.engine.context import Context
from warroom.engine.parts import Part
from warroom.engine.state import Campaign
from warroom.kit.lobby import end_if_alone, forget
from warroom.rulesets.galaxy.rules.availability import allies_among
from warroom.rulesets.galaxy.rules.battles import BATTLES
from warroom.rulesets.galaxy.rules.challenges import drop_rival
from warroom.rulesets.galaxy.rules.empire import empires, in_play, planets_of
from warroom.rulesets.galaxy.rules.events.conflicts import ConflictAbandoned, DefenderLeft, StandInLeft
from warroom.rulesets.galaxy.rules.events.results import PlanetLostToLeaver
from warroom.rulesets.galaxy.rules.knowledge import RESULTS, brief, sight_planet
from warroom.rulesets.galaxy.rules.results import announce_battle, reward_rebel
from warroom.rulesets.galaxy.rules.state import FRONTIER, Battle, Conflict, Galaxy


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
    if conflict.location == FRONTIER and conflict.stage == "done" and leaver in conflict.players:
        _keep_skirmish_over(context, conflict, battle)
        return
    if battle and battle.kind == "natives" and leaver == conflict.opponent:
        if not battle.result:
            _seek_another_stand_in(context, conflict)
        return
    if leaver in conflict.allies:
        _leave_allies(context, conflict, battle, leaver)
    drop_rival(context.game, conflict, leaver)
    forget(leaver, conflict.halted, conflict.pressing)
    if battle and battle.kind == "defence" and not battle.result and leaver == conflict.opponent != conflict.owner:
        _seek_another_defender(context, conflict, leaver)
    elif leaver in (conflict.owner, conflict.attacker, conflict.opponent):
        _abandon(context, conflict, battle, leaver)
    elif not conflict.invaders and not conflict.rivals and not conflict.attacker:
        conflict.stage = "done"


def _keep_skirmish_over(context: Context[Galaxy], conflict: Conflict, battle: Battle | None) -> None:
    """Honours a leaver's finished skirmish now. Its conflict stays, so that their opponent is given no second game."""
    if battle:
        announce_battle(context, battle)
    _drop_battle(context, conflict)
    conflict.fate = ""


def _leave_allies(context: Context[Galaxy], conflict: Conflict, battle: Battle | None, leaver: str) -> None:
    """Lets a party fight on without one who did not lead it. A report that names them is made afresh (GX-35)."""
    conflict.allies.remove(leaver)
    if battle is None:
        return
    party = battle.party_of(leaver)
    battle.allies[party] = tuple(ally for ally in battle.allies[party] if ally != leaver)
    forget(leaver, battle.readiness)
    BATTLES.discard_report(context, battle.id)


def _seek_another_defender(context: Context[Galaxy], conflict: Conflict, leaver: str) -> None:
    """Opens an attack again, when the ally who was to meet it has left (GX-35)."""
    game = context.game
    told = [player for player in (*conflict.players, conflict.owner) if player != leaver]
    _drop_battle(context, conflict)
    # The new battle needs tasks and dice of its own, and one that was carried over has kept no invaders.
    conflict.stand_downs += 1
    conflict.invaders.setdefault(conflict.attacker, True)
    conflict.allies = allies_among(game, conflict.attacker, conflict.allies)
    _reopen(game, conflict, "defence")
    brief(context, told, DefenderLeft(context.players[leaver], game.place_name(conflict.location)))


def _seek_another_stand_in(context: Context[Galaxy], conflict: Conflict) -> None:
    _drop_battle(context, conflict)
    _reopen(context.game, conflict, "stand_in")
    brief(context, conflict.players, StandInLeft())


def _reopen(game: Galaxy, conflict: Conflict, stage: Literal["defence", "stand_in"]) -> None:
    conflict.stage = stage
    conflict.fate = ""
    conflict.opponent = ""
    conflict.is_carried_over = False
    game.fleets[conflict.attacker].misses_move = False


def _abandon(context: Context[Galaxy], conflict: Conflict, battle: Battle | None, leaver: str) -> None:
    """Closes a conflict whose owner, attacker or opponent has left. All that can remain is one fleet's outcome."""
    game = context.game
    if battle and battle.result:
        announce_battle(context, battle)
    _drop_battle(context, conflict)
    del game.conflicts[conflict.id]
    remaining = [player for player in conflict.players if player in game.fleets and player != leaver]
    if conflict.fate == "adjourned":
        for player in remaining:
            game.fleets[player].misses_move = False
    told = {*remaining, *conflict.invaders, *conflict.rivals, conflict.owner} - {leaver}
    brief(context, sorted(told), ConflictAbandoned(context.players[leaver], game.place_name(conflict.location)))
    if heir := _heir(conflict, battle, leaver):
        owner = "" if conflict.owner == leaver else conflict.owner
        game.conflicts[conflict.id] = Conflict(
            conflict.id, conflict.location, owner, "done", attacker=heir, fate="occupied"
        )
    if battle and battle.result:
        _honour_result(context, conflict, battle, leaver)


def _heir(conflict: Conflict, battle: Battle | None, leaver: str) -> str:
    """Gives the fleet that walks in: one that has beaten the leaver to the planet, or was attacking them there."""
    if battle and battle.result:
        return battle.result if battle.result in battle.claimants and battle.result != leaver else ""
    return conflict.attacker if leaver == conflict.owner else ""


def _honour_result(context: Context[Galaxy], conflict: Conflict, battle: Battle, leaver: str) -> None:
    """Does what the results phase would have done for the leaver's opponent, besides handing them the planet."""
    game = context.game
    # An owner whose ally fought for the planet is of neither party.
    party = leaver if leaver in battle.parties else conflict.opponent
    opponent = battle.opponent(party)
    if opponent not in battle.fighters:
        return
    if battle.result == opponent and game.fleets[opponent].status == "rebel" and conflict.owner == leaver:
        reward_rebel(context, conflict, opponent)
    if battle.result != party:
        return
    losers = battle.members(opponent)
    if conflict.owner and leaver == conflict.attacker:
        owner = context.players[conflict.owner]
        losers = tuple(game.friends_of(owner.id))
        game.planets[conflict.location].hand_to("")
        sight_planet(game, owner.id, conflict.location, RESULTS)
        brief(context, [owner.id], PlanetLostToLeaver(owner, game.place_name(conflict.location)))
    if present := [player for player in losers if game.fleets[player].location == conflict.location]:
        game.conflicts[conflict.id] = Conflict(conflict.id, conflict.location, "", "done", backing_off=present)


def _drop_battle(context: Context[Galaxy], conflict: Conflict) -> None:
    context.game.battles.pop(conflict.id, None)
    BATTLES.discard_report(context, conflict.id)
