"""Arranging a game: its points (GX-12), who defends (GX-14), and its mission (GX-13)."""

from math import ceil
from statistics import mean

from warroom.engine.context import Context
from warroom.kit.tables import DiceTable
from warroom.rulesets.galaxy.rules.availability import allies_among
from warroom.rulesets.galaxy.rules.combatants import combatant, combatants
from warroom.rulesets.galaxy.rules.empire import army_cut, army_points, penalty, penalty_for_numbers, planets_of, scores
from warroom.rulesets.galaxy.rules.events.battles import (
    BattleArranged,
    BattleKind,
    DefenderRolled,
    GarrisonHelped,
    MissionRolled,
    MissionThrow,
    PenalisedForNumbers,
    Points,
)
from warroom.rulesets.galaxy.rules.events.wording import RollOff
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.rolls import roll_off
from warroom.rulesets.galaxy.rules.settings import HouseRules, Mission
from warroom.rulesets.galaxy.rules.state import Battle, Conflict, Galaxy, Terms


def arrange(context: Context[Galaxy], conflict: Conflict, kind: BattleKind) -> None:
    """Opens the battle between a conflict's attacker and their opponent, and briefs both parties."""
    game = context.game
    parties = (conflict.attacker, conflict.opponent)
    allies = {party: tuple(allies_among(game, party, conflict.allies)) for party in parties}
    attackers_penalty = _penalty(context, conflict, conflict.attacker)
    opponents_penalty = 0
    if kind != "natives":
        opponents_penalty = _penalty(context, conflict, conflict.opponent)
        attackers_penalty += _for_numbers(context, conflict.attacker, conflict.opponent)
        opponents_penalty += _for_numbers(context, conflict.opponent, conflict.attacker)
    battle = Battle(
        id=conflict.id,
        parties=parties,
        allies={party: members for party, members in allies.items() if members},
        turn=game.turn,
        location=conflict.location,
        kind=kind,
        points=(
            _points(attackers_penalty, opponents_penalty, game.settings),
            _points(opponents_penalty, attackers_penalty, game.settings),
        ),
        terms=Terms(mission="", defender=conflict.opponent),
        guest=conflict.guest,
        is_raid=game.fleets[conflict.attacker].status == "rebel",
    )
    game.battles[battle.id] = battle
    conflict.stage = "battle"
    arranged = BattleArranged(game.place_name(battle.location), combatants(battle, context.players), battle.points)
    brief(context, game.audience(battle), arranged)
    defender = _roll_for_defender(context, battle) if battle.is_between_fleets else conflict.opponent
    battle.terms = Terms(_roll_mission(context, battle, conflict.attempt), defender)


def _penalty(context: Context[Galaxy], conflict: Conflict, party: str) -> int:
    """Gives the mean penalty of a party's players (GX-34), which a garrison lowers for the planet's side (GX-27)."""
    game = context.game
    members = [party, *allies_among(game, party, conflict.allies)]
    usual = ceil(mean(penalty(planets_of(game.planets, player), game.settings).total for player in members))
    if game.sides.are_foes(party, conflict.owner) or "garrison" not in game.planets[conflict.location].installed:
        return usual
    lowered = max(0, usual - game.settings.garrison_relief)
    brief(context, members, GarrisonHelped(context.players[party], usual, lowered))
    return lowered


def _for_numbers(context: Context[Galaxy], party: str, opponent: str) -> int:
    game = context.game
    percent = penalty_for_numbers(party, opponent, game.sides, game.fleets, game.settings)
    if percent:
        brief(context, [party, opponent], PenalisedForNumbers(context.players[party], percent))
    return percent


def _points(own_penalty: int, opposing_penalty: int, rules: HouseRules) -> Points:
    cut = army_cut(own_penalty - opposing_penalty, rules)
    return Points(army_points(cut, rules), rules.base_points, own_penalty, opposing_penalty, cut)


def _roll_for_defender(context: Context[Galaxy], battle: Battle) -> str:
    defender, dice = roll_off(context, battle.parties, f"defender {battle.id}")
    brief(context, context.game.audience(battle), DefenderRolled(context.players[defender], dice))
    return defender


def _roll_mission(context: Context[Galaxy], battle: Battle, attempt: str) -> str:
    """Rolls the mission and gives its name. If it is a free choice, the roller becomes the battle's chooser."""

    def is_fair(mission: Mission) -> bool:
        return not battle.is_between_fleets or mission.kind != "lopsided"

    roller, tie_break = _mission_roller(context, battle, attempt)
    table = DiceTable(context.game.settings.missions, dice=2)
    rolls = table.roll_until(context, is_fair, f"mission {attempt} throw ", "Mission")
    if rolls[-1].row.kind == "choice":
        battle.chooser = roller
    *rejected, throw = (MissionThrow(roll.row.name, roll.faces) for roll in rolls)
    rolled = MissionRolled(combatant(battle, roller, context.players), throw, tuple(rejected), tie_break)
    brief(context, context.game.audience(battle), rolled)
    return throw.mission


def _mission_roller(context: Context[Galaxy], battle: Battle, attempt: str) -> tuple[str, RollOff]:
    """Gives the party with fewer CP, or the loser of a roll-off between equals. Natives have no CP."""
    true_scores = scores(context.game)
    cp = {party: true_scores[party].cp if party in battle.fighters else 0 for party in battle.parties}
    first, second = battle.parties
    if cp[first] != cp[second]:
        return min(battle.parties, key=lambda party: cp[party]), ()
    winner, dice = roll_off(context, battle.parties, f"roller {attempt}")
    return battle.opponent(winner), dice
