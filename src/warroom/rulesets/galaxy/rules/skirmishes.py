"""The house rule that pairs all who have no battle against another player (GX-32).

Two foes are paired as soon as both are free, so that a silent player holds up only those they have met.
"""

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.kit.spare_players import pair_in_order
from warroom.rulesets.galaxy.rules import battle_setup
from warroom.rulesets.galaxy.rules.availability import DECIDING, may_yet_fight
from warroom.rulesets.galaxy.rules.empire import in_play
from warroom.rulesets.galaxy.rules.events.battles import PlanetStaked, SkirmishJoined
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.state import DRAW, FRONTIER, Battle, Conflict, Galaxy


def pair_free_players(context: Context[Galaxy]) -> None:
    """Arranges every skirmish that can be. An invader who is left with none needs a stand-in after all."""
    game = context.game
    if game.settings.skirmishes == "on":
        pairs, free = pair_in_order(
            _free_players(context.campaign), game.sides, lambda player, foe: game.fleets[player].skirmishes.get(foe, 0)
        )
        for pair in pairs:
            _arrange(context, *pair)
        if any(conflict.stage in DECIDING for conflict in game.conflicts.values()):
            return
        for player in free:
            _join_an_ally(context, player)
    for conflict in game.conflicts.values():
        if conflict.stage == "pairing":
            conflict.stage = "stand_in"


def _free_players(campaign: Campaign[Galaxy]) -> list[str]:
    """Lists those who can be paired, with those who have had the fewest skirmishes first."""
    game = campaign.game
    taken = {player for conflict in game.conflicts.values() if conflict.opponent for player in conflict.players}
    taken.update(game.not_defending)
    # Ties go round with the turns, so that the last to join is not always the one left over.
    players = in_play(game)
    first = game.turn % max(1, len(players))
    free = [
        player
        for player in players[first:] + players[:first]
        if player not in taken and not campaign.is_absent(player) and not may_yet_fight(game, player)
    ]
    return sorted(free, key=lambda player: sum(game.fleets[player].skirmishes.values()))


def _arrange(context: Context[Galaxy], first: str, second: str) -> None:
    game = context.game
    for player, opponent in ((first, second), (second, first)):
        met = game.fleets[player].skirmishes
        met[opponent] = met.get(opponent, 0) + 1
    skirmish = Conflict(f"{game.turn}-{first}-{second}", FRONTIER, "", "battle", attacker=first, opponent=second)
    game.conflicts[skirmish.id] = skirmish
    battle_setup.arrange(context, skirmish, "skirmish")
    _stake_invasions(context, (first, second))


def _join_an_ally(context: Context[Galaxy], spare: str) -> None:
    """Gives a player who is left over a share of an ally's army, in a skirmish that has no report yet."""
    game = context.game
    parties = [
        (battle, party)
        for battle in game.battles.values()
        if battle.kind == "skirmish" and not battle.result and battle.id not in game.filings
        for party in battle.parties
        if game.sides.are_friends(spare, party)
    ]
    if not parties:
        return
    battle, party = min(parties, key=lambda each: len(each[0].players))
    battle.allies[party] = (*battle.allies.get(party, ()), spare)
    game.conflicts[battle.id].allies.append(spare)
    joined = SkirmishJoined(*context.people([spare, party, battle.opponent(party)]))
    brief(context, game.audience(battle), joined)
    _stake_invasions(context, (spare,))


def _stake_invasions(context: Context[Galaxy], players: tuple[str, ...]) -> None:
    """Hangs those players' invasions on their skirmish. Unless that is played, each planet defends itself."""
    game = context.game
    for invasion in game.conflicts.values():
        if invasion.stage in ("pairing", "stand_in") and invasion.attacker in players:
            invasion.stage = "done"
            invasion.fate = "undefended"
            invasion.is_staked = True
            staked = PlanetStaked(game.place_name(invasion.location), context.players[invasion.attacker])
            brief(context, [invasion.attacker], staked)


def stakes_in(game: Galaxy, skirmish: Battle) -> list[Conflict]:
    return [each for each in game.conflicts.values() if each.is_staked and each.attacker in skirmish.players]


def decide_stakes(game: Galaxy, skirmish: Battle) -> None:
    """Gives each invasion that hangs on a skirmish the outcome that the same result against its natives would."""
    for invasion in stakes_in(game, skirmish):
        party = skirmish.party_of(invasion.attacker)
        invasion.fate = "occupied" if skirmish.result == party else ""
        if skirmish.result not in (party, DRAW):
            invasion.backing_off.append(invasion.attacker)


def is_called_off(skirmish: Battle) -> bool:
    """Whether its time has run out, or nobody of one party can play. There is no need to hear from the other."""
    parties = map(skirmish.members, skirmish.parties)
    return skirmish.is_out_of_time or any(all(map(skirmish.has_given_up, party)) for party in parties)


def forfeit_stakes(game: Galaxy, skirmish: Battle) -> None:
    """Backs off each invader who could not play, or they could dodge the game and still take the planet."""
    for invasion in stakes_in(game, skirmish):
        if skirmish.has_given_up(invasion.attacker):
            invasion.fate = ""
            invasion.is_staked = False
            invasion.backing_off.append(invasion.attacker)
