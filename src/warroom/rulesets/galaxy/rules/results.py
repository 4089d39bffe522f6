"""The results phase, in which every conflict takes effect at once (GX-15, GX-18, GX-22, GX-30)."""

from warroom.engine.context import Context
from warroom.kit.phases import Phase
from warroom.rulesets.galaxy.rules import news, unfinished
from warroom.rulesets.galaxy.rules.combatants import result_of
from warroom.rulesets.galaxy.rules.empire import CP, LEDGER, allies_hold_out, empires, side_has_planets
from warroom.rulesets.galaxy.rules.events.battles import BattleCarriedOver, BattleFought
from warroom.rulesets.galaxy.rules.events.movement import RetreatCause
from warroom.rulesets.galaxy.rules.events.results import (
    EmpireFell,
    PlanetChangedHands,
    PlanetDefendedItself,
    PlanetFreed,
    PlanetTaken,
    SkirmishWon,
)
from warroom.rulesets.galaxy.rules.knowledge import (
    RESULTS,
    add_to_briefing,
    brief,
    fleets_at,
    look_around,
    sight_planet,
)
from warroom.rulesets.galaxy.rules.planets import holds_on
from warroom.rulesets.galaxy.rules.retreats import back_off
from warroom.rulesets.galaxy.rules.rolls import roll_check
from warroom.rulesets.galaxy.rules.state import DRAW, Battle, Conflict, Galaxy


class ResultsPhase(Phase[Galaxy]):
    name = "results"
    step = "Results"

    def begin(self, context: Context[Galaxy]) -> None:
        resolve(context, took_time=True)


def resolve(context: Context[Galaxy], *, took_time: bool) -> None:
    """Gives the turn's conflicts their effect and closes them. `took_time` says whether anybody was waited for."""
    take_effect(context, took_time=took_time)
    game = context.game
    adjourned = [(each, game.battles[each.id]) for each in game.conflicts.values() if each.fate == "adjourned"]
    game.conflicts = {}
    game.battles = {}
    for conflict, battle in adjourned:
        unfinished.carry_over(context, conflict, battle)


def take_effect(context: Context[Galaxy], *, took_time: bool) -> None:
    """Sends out the news, hands planets over and backs fleets off."""
    game = context.game
    conflicts = sorted(game.conflicts.values(), key=lambda conflict: int(conflict.location or 0))
    _trim_briefings(game)
    news.publish(context, conflicts, took_time=took_time)
    retreats: dict[str, RetreatCause] = {}
    for conflict in conflicts:
        conqueror = _conqueror(context, conflict)
        if battle := game.battles.get(conflict.id):
            _close_battle(context, conflict, battle, conqueror)
        retreats |= _retreats(game, conflict, conqueror)
        if conqueror:
            _conquer(context, conflict, conqueror)
    look_around(context, RESULTS)
    for player, cause in retreats.items():
        back_off(context, player, RESULTS, cause)
    _topple_empty_empires(context)
    look_around(context, RESULTS)


def _trim_briefings(game: Galaxy) -> None:
    """Drops the steps that led to this turn's results from the briefings. They stay in the log."""
    for fleet in game.fleets.values():
        fleet.briefing = [item for item in fleet.briefing if item.turn < game.turn or item.is_shared_intelligence]


def _conqueror(context: Context[Galaxy], conflict: Conflict) -> str:
    """Gives the player whom the planet falls to, if any. An undefended planet makes its roll here."""
    if conflict.fate == "fought":
        battle = context.game.battles[conflict.id]
        return battle.result if battle.result in battle.claimants else ""
    if conflict.fate == "occupied":
        return conflict.attacker
    if conflict.fate == "undefended" and not _defends_itself(context, conflict):
        return conflict.attacker
    return ""


def _defends_itself(context: Context[Galaxy], conflict: Conflict) -> bool:
    game = context.game
    planet = game.planets[conflict.location]
    roll = roll_check(context, holds_on(planet, game.settings), f"self-defence {conflict.id}", "It holds")
    planet.times_undefended += 1
    attacker = context.players[conflict.attacker]
    defence = PlanetDefendedItself(game.place_name(conflict.location), attacker, planet.times_undefended, roll)
    brief(context, [conflict.attacker, conflict.owner], defence)
    return defence.holds


def _close_battle(context: Context[Galaxy], conflict: Conflict, battle: Battle, conqueror: str) -> None:
    game = context.game
    if conflict.fate == "adjourned":
        brief(context, game.audience(battle), BattleCarriedOver(game.place_name(battle.location)))
    elif battle.result:
        fought = announce_battle(context, battle)
        # A briefing that tells of the conquest need not tell of the battle too.
        told_of_conquest = (conqueror, conflict.owner) if conqueror else ()
        for seat in game.audience(battle):
            if seat not in told_of_conquest:
                add_to_briefing(game, seat, fought)


def announce_battle(context: Context[Galaxy], battle: Battle) -> BattleFought:
    """Tells a played battle's audience that its result stands, and gives what its players earn by it (GX-16, GX-32)."""
    game = context.game
    result = result_of(battle, battle.result, game.place_name(battle.location), context.players)
    fought = BattleFought(battle.id, result)
    context.emit(fought, to=game.audience(battle))
    if battle.kind == "skirmish" and battle.result != DRAW and game.settings.skirmish_cp:
        won = SkirmishWon(context.players[battle.opponent(battle.result)])
        for winner in battle.members(battle.result):
            LEDGER.post(context, winner, won, {CP: game.settings.skirmish_cp})
    for player in battle.fighters:
        if game.fleets[player].army:
            game.fleets[player].games_to_record += 1
    return fought


def _retreats(game: Galaxy, conflict: Conflict, conqueror: str) -> dict[str, RetreatCause]:
    """Gives each fleet that must back off from a conflict, with why."""
    cause: RetreatCause = "beaten" if conflict.is_staked else "gave_way"
    retreats: dict[str, RetreatCause] = dict.fromkeys(conflict.backing_off, cause)
    present = fleets_at(game, conflict.location)
    battle = game.battles.get(conflict.id)
    if battle and battle.result not in ("", DRAW) and (battle.kind == "duel" or not conqueror):
        for loser in battle.members(battle.opponent(battle.result)):
            if loser in present:
                retreats[loser] = "beaten"
    if conqueror:
        for player in game.friends_of(conflict.owner):
            if player in present:
                retreats[player] = "lost_planet"
    return retreats


def _conquer(context: Context[Galaxy], conflict: Conflict, conqueror: str) -> None:
    """Hands the planet to an empire, or makes it neutral for a rebel."""
    game = context.game
    planet = game.planets[conflict.location]
    place = game.place_name(conflict.location)
    is_empire = game.fleets[conqueror].status == "empire"
    # Whatever else is yet to be posted goes first, or a bystander's line would name this planet.
    LEDGER.post_changes(context)
    planet.hand_to(conqueror if is_empire else "")
    witnesses = [player for player in (conqueror, conflict.owner) if player]
    for player in witnesses:
        sight_planet(game, player, conflict.location, RESULTS)
    if is_empire:
        taken = PlanetTaken(context.players[conqueror], place, planet.cp, context.players.get(conflict.owner))
        brief(context, witnesses, taken)
    elif conflict.owner:
        reward_rebel(context, conflict, conqueror)
    LEDGER.post_changes(context, PlanetChangedHands(place))


def reward_rebel(context: Context[Galaxy], conflict: Conflict, rebel: str) -> None:
    """Counts a rebel's win over the planet's owner (GX-30)."""
    game = context.game
    game.fleets[rebel].rebel_wins += 1
    place = game.place_name(conflict.location)
    freed = PlanetFreed(context.players[rebel], place, context.players[conflict.owner], game.settings.rebel_cp)
    brief(context, [rebel, conflict.owner], freed)


def _topple_empty_empires(context: Context[Galaxy]) -> None:
    """Turns rebel, or eliminates, each player with no planet whose fleet has backed off to its start (GX-22)."""
    game = context.game
    if game.turn < game.settings.falls_from_turn:
        return
    turns_rebel = game.settings.rebels == "on"
    for player in empires(game):
        fleet = game.fleets[player]
        if (
            not fleet.is_back_at_start
            or side_has_planets(game, player)
            or allies_hold_out(game.fleets, game.sides, player)
        ):
            continue
        if turns_rebel:
            fleet.status = "rebel"
        else:
            fleet.status = "out"
            fleet.probes = []
        fell = EmpireFell(context.players[player], turns_rebel)
        context.emit(fell)
        add_to_briefing(game, player, fell)
