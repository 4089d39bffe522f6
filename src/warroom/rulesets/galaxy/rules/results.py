"""The results phase: every conflict takes effect at once (GX-15, GX-18, GX-22, GX-30), and the end is checked."""

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.text import ordinal
from warroom.rulesets.galaxy.rules import news
from warroom.rulesets.galaxy.rules.empire import planets_of, scores
from warroom.rulesets.galaxy.rules.knowledge import RESULTS, brief, look_around, moment, sighting_of
from warroom.rulesets.galaxy.rules.movement import back_off
from warroom.rulesets.galaxy.rules.planets import holds_on
from warroom.rulesets.galaxy.rules.rolls import passes
from warroom.rulesets.galaxy.rules.sides import audience, consequence
from warroom.rulesets.galaxy.rules.state import DRAW, Conflict, Galaxy

ENDINGS = {"target": "with the target reached", "last_empire": "with one empire left", "last_turn": "at the last turn"}


def resolve(context: Context[Galaxy], *, took_time: bool) -> None:
    take_effect(context, took_time=took_time)
    _carry_over(context)
    _end_if_over(context)


def take_effect(context: Context[Galaxy], *, took_time: bool) -> None:
    """Sends out the news, hands planets over and backs fleets off."""
    game = context.game
    conflicts = sorted(game.conflicts.values(), key=lambda conflict: int(conflict.location))
    # The steps that led here stay in the log.
    for fleet in game.fleets.values():
        fleet.briefing = [line for line in fleet.briefing if line.turn < game.turn or line.rule == "GX-2"]
    news.publish(context, conflicts, took_time=took_time)
    retreats: dict[str, tuple[str, str]] = {}
    for conflict in conflicts:
        retreats |= dict.fromkeys(conflict.backing_off, ("gives way", "GX-21"))
        winner = _winner(context, conflict)
        battle = game.battles.get(conflict.id)
        is_duel = battle is not None and battle.kind == "duel"
        if battle and battle.result not in ("", DRAW) and (is_duel or winner == ""):
            beaten = battle.other(battle.result)
            if game.fleets[beaten].location == conflict.location:
                retreats[beaten] = ("is beaten", "GX-15")
        if winner:
            if conflict.owner and game.fleets[conflict.owner].location == conflict.location:
                retreats[conflict.owner] = ("has lost the planet under it", "GX-15")
            _change_hands(context, conflict, winner)
        if battle and (battle.result or (conflict.fate == "adjourned" and not winner)):
            place = game.chart.by_id[conflict.location]
            what = consequence(battle, battle.result, place, context.players) if battle.result else "it carries over"
            # A winner's briefing has the conquest instead.
            if winner:
                context.log(f"The battle at {place}: {what}.", "GX-15", to=tuple(audience(game, battle)))
            else:
                brief(context, audience(game, battle), f"The battle at {place}: {what}.", "GX-15")
        if battle and battle.result:
            _count_games(game, battle.fighters)
    look_around(context, RESULTS)
    for player, (why, rule) in retreats.items():
        back_off(context, player, RESULTS, why, rule)
    _retire_the_homeless(context)
    look_around(context, RESULTS)


def _winner(context: Context[Galaxy], conflict: Conflict) -> str:
    """Whoever the planet falls to, if anyone."""
    if conflict.fate == "fought":
        battle = context.game.battles[conflict.id]
        can_win = battle.sides if battle.kind == "duel" else battle.sides[:1]
        return battle.result if battle.result in can_win else ""
    falls = conflict.fate == "occupied" or (conflict.fate == "undefended" and not _defends_itself(context, conflict))
    return conflict.attacker if falls else ""


def _defends_itself(context: Context[Galaxy], conflict: Conflict) -> bool:
    planet = context.game.planets[conflict.location]
    needed = holds_on(planet, context.game.settings)
    planet.times_undefended += 1
    holds, workings = passes(context, needed, f"self-defence {conflict.id}", "It holds", "GX-18")
    outcome = "holds, which counts as a draw" if holds else "falls"
    place, attacker = context.game.chart.by_id[conflict.location], context.players[conflict.attacker]
    text = f"{place} faces {attacker} undefended, for the {ordinal(planet.times_undefended)} time, and {outcome}."
    brief(context, filter(None, (conflict.attacker, conflict.owner)), text, "GX-18", *workings)
    return holds


def _change_hands(context: Context[Galaxy], conflict: Conflict, winner: str) -> None:
    game, planet = context.game, context.game.planets[conflict.location]
    place, name = game.chart.by_id[conflict.location], context.players[winner]
    is_empire = game.fleets[winner].status == "empire"
    planet.owner, planet.installed = winner if is_empire else "", ()
    readers = [winner, *filter(None, [conflict.owner])]
    for player in readers:
        game.fleets[player].sightings[conflict.location] = sighting_of(planet, moment(game, RESULTS))
    if is_empire:
        loser = f" from {context.players[conflict.owner]}" if conflict.owner else ""
        brief(context, readers, f"{name} takes {place}{loser}. It is worth {planet.cp} CP.", "GX-15")
    elif conflict.owner:
        game.fleets[winner].rebel_wins += 1
        text = f"{name} frees {place} from {context.players[conflict.owner]}, for {game.settings.rebel_cp} CP."
        brief(context, readers, text, "GX-30")


def _count_games(game: Galaxy, players: tuple[str, ...]) -> None:
    for player in players:
        game.fleets[player].games_to_record += bool(game.fleets[player].army)


def _retire_the_homeless(context: Context[Galaxy]) -> None:
    game = context.game
    for player, fleet in game.fleets.items():
        if fleet.status == "empire" and fleet.is_back_at_start and not planets_of(game.planets, player):
            fleet.status = "rebel" if game.settings.rebels == "on" else "out"
            fate = "turns rebel" if fleet.status == "rebel" else "is eliminated"
            context.log(
                f"{context.players[player]} has no planet and nowhere to retreat to, and {fate}.", "GX-22", loud=True
            )
            brief(context, [player], f"{context.players[player]} {fate}.", "GX-22")
            if fleet.status == "out":
                fleet.probes = []


def _carry_over(context: Context[Galaxy]) -> None:
    game, conflicts, battles = context.game, context.game.conflicts, context.game.battles
    game.conflicts, game.battles = {}, {}
    for old in (conflict for conflict in conflicts.values() if conflict.fate == "adjourned"):
        battle, subject = battles[old.id], f"{game.turn + 1}-{old.location}"
        if any(game.fleets[player].status == "out" for player in battle.fighters):
            game.fleets[battle.attacker].misses_move = False
            text = f"The game at {game.chart.by_id[old.location]} is dropped, since one side has been eliminated."
            brief(context, audience(game, battle), text, "GX-17")
            continue
        is_raid = game.fleets[old.attacker].status == "rebel"
        game.conflicts[subject] = Conflict(
            subject,
            old.location,
            old.owner,
            "battle",
            attacker=old.attacker,
            opponent=old.opponent,
            is_carried_over=True,
        )
        game.battles[subject] = replace(
            battle, id=subject, is_raid=is_raid, readiness={}, proposal=None, question="", askers=[]
        )


def _end_if_over(context: Context[Galaxy]) -> None:
    game = context.game
    empires = sum(fleet.status == "empire" for fleet in game.fleets.values())
    if any(score.cp >= game.target for score in scores(game).values()):
        context.finish("target", f"The target of {game.target} CP has been reached.", "GX-31")
    elif empires < 2:
        context.finish("last_empire", f"{'Only one empire' if empires else 'No empire'} is left.", "GX-31")
    elif game.turn >= game.settings.last_turn:
        context.finish("last_turn", f"Turn {game.turn} was the last.", "GX-31")
