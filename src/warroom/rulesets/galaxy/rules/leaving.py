"""Taking a leaver's fleet and empire off the chart (CO-4)."""

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.kit import leavers, muster
from warroom.rulesets.galaxy.rules import reporting
from warroom.rulesets.galaxy.rules.empire import in_play, planets_of
from warroom.rulesets.galaxy.rules.knowledge import RESULTS, brief, moment, sighting_of
from warroom.rulesets.galaxy.rules.state import Battle, Conflict, Galaxy


def contenders(campaign: Campaign[Galaxy]) -> list[str]:
    """Rebels cannot keep a campaign going (GX-31)."""
    return [player for player, fleet in campaign.game.fleets.items() if fleet.status == "empire"]


def withdraw(context: Context[Galaxy], player: str) -> None:
    game = context.game
    for subject, filing in leavers.final_reports(context, player):
        assert filing.report is not None
        reporting.accept(context, game.battles[subject], filing.report, filing.how)
    for conflict in list(game.conflicts.values()):
        _leave_conflict(context, conflict, player)
    for planet in planets_of(game.planets, player).values():
        planet.owner, planet.installed = "", ()
    for fleet in game.fleets.values():
        fleet.contacts.pop(player, None)
        fleet.leave_for = tuple(each for each in fleet.leave_for if each != player)
        fleet.proxy = "" if fleet.proxy == player else fleet.proxy
    game.requests = {number: request for number, request in game.requests.items() if request.sender != player}
    own = (game.fleets, game.applicants, game.latecomers, game.sealed_orders, game.sealed_baskets, game.leader_board)
    muster.forget(player, *own)
    muster.end_if_alone(context, [each for each in game.fleets if each not in in_play(game)])


def _leave_conflict(context: Context[Galaxy], conflict: Conflict, player: str) -> None:
    game, battle = context.game, context.game.battles.get(conflict.id)
    if battle and battle.kind == "natives" and player == conflict.opponent:
        # A fleet that backed off from this planet was then free to play its natives.
        muster.forget(player, conflict.backing_off)
        if not battle.result:
            _drop_battle(context, conflict)
            conflict.stage, conflict.fate, conflict.opponent = "stand_in", "", ""
            conflict.is_carried_over, game.fleets[conflict.attacker].misses_move = False, False
            brief(context, [conflict.attacker], "Your stand-in has left, so the natives need another.", "CO-4")
        return
    was_party = player in (conflict.owner, conflict.attacker, conflict.opponent)
    if conflict.challenges and player in conflict.challenges[0]:
        conflict.accepts_challenge = None
    conflict.challenges = [pair for pair in conflict.challenges if player not in pair]
    own = (
        conflict.invaders,
        conflict.halted,
        conflict.rivals,
        conflict.undeclared,
        conflict.pressing,
        conflict.backing_off,
    )
    muster.forget(player, *own)
    conflict.undeclared = conflict.undeclared if len(conflict.rivals) > 1 else []
    if not was_party:
        if not conflict.invaders and not conflict.rivals and not conflict.attacker:
            conflict.stage = "done"
        return
    # Whoever was attacking the leaver, or has beaten them to a planet, walks in. Other business there lapses.
    sides = [each for each in (conflict.attacker, conflict.opponent) if each in game.fleets and each != player]
    has_claim = not battle.result if battle and player == conflict.owner else conflict.fate != "fought"
    takers = [each for each in sides if (battle and battle.result == each) or (player == conflict.owner and has_claim)]
    taker = next(
        (each for each in takers if each != conflict.owner and each in (battle.fighters if battle else sides)), ""
    )
    _drop_battle(context, conflict)
    for each in sides if conflict.fate == "adjourned" else ():
        game.fleets[each].misses_move = False
    text = f"{context.players[player]} has left, so there is no more fighting at {game.chart.by_id[conflict.location]}."
    brief(context, sorted({*sides, *conflict.invaders, *conflict.rivals, conflict.owner} - {player, ""}), text, "CO-4")
    del game.conflicts[conflict.id]
    if taker:
        game.conflicts[conflict.id] = Conflict(
            conflict.id, conflict.location, "", "done", attacker=taker, fate="occupied"
        )
    if battle and battle.result:
        _honour_result(context, conflict, battle, player)


def _honour_result(context: Context[Galaxy], conflict: Conflict, battle: Battle, leaver: str) -> None:
    """Does what the results phase would have done for the leaver's opponent, besides handing them the planet."""
    game = context.game
    opponent = battle.other(leaver)
    if opponent not in battle.fighters:
        return
    fleet = game.fleets[opponent]
    place = game.chart.by_id[conflict.location]
    if fleet.army:
        fleet.games_to_record += 1
    if battle.result == opponent and fleet.status == "rebel" and conflict.owner == leaver:
        fleet.rebel_wins += 1
        text = f"{context.players[opponent]} frees {place} from {context.players[leaver]}, for {game.settings.rebel_cp} CP."  # noqa: E501
        brief(context, [opponent], text, "GX-30")
    if battle.result != leaver:
        return
    if conflict.owner == opponent:
        planet = game.planets[conflict.location]
        planet.owner = ""
        planet.installed = ()
        fleet.sightings[conflict.location] = sighting_of(planet, moment(game, RESULTS))
        text = f"{context.players[opponent]} had already lost the battle for {place}, so it turns neutral."
        brief(context, [opponent], text, "CO-4")
    if fleet.location == conflict.location:
        game.conflicts[conflict.id] = Conflict(conflict.id, conflict.location, "", "done", backing_off=[opponent])


def _drop_battle(context: Context[Galaxy], conflict: Conflict) -> None:
    context.game.battles.pop(conflict.id, None)
    leavers.discard_report(context, conflict.id)
