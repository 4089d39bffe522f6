"""Control Points, and winning the campaign (SZ-34, SZ-37)."""

from collections.abc import Iterator, Mapping

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import count, listed
from warroom.rulesets.sea_zones.rules.encounters import call_off, close, of, task
from warroom.rulesets.sea_zones.rules.ledger import post
from warroom.rulesets.sea_zones.rules.scoring import Score, Verdict, judge
from warroom.rulesets.sea_zones.rules.settings import VICTORIES
from warroom.rulesets.sea_zones.rules.state import Encounter, Public, SeaZones, fees_needed, xp_within_reach

ENDINGS = {"unrivalled": "with a leader who has no rival", "play_off": "by a play-off", "walkover": "by a walkover"}


def rivals_of(game: Public, player: str) -> list[str]:
    """Those who stand between a leader and victory. Anyone else has none."""
    fleet, rules = game.fleets[player], game.settings
    if fleet.control_points < rules.leader_points:
        return []
    strong = (other for other, theirs in game.fleets.items() if theirs.control_points >= rules.rival_points)
    return [other for other in strong if other != player and other not in fleet.outfaced]


def hand_limit(game: Public, player: str) -> int:
    """STAR cards (SZ-6)."""
    return game.settings.star_cards + game.fleets[player].control_points


def controller(game: Public, zone: str) -> str | None:
    """Whoever has most there. Nobody does, in a tie."""
    held = {player: fleet.control.get(zone, 0) for player, fleet in game.fleets.items()}
    best = [player for player, points in held.items() if points and points == max(held.values())]
    return best[0] if len(best) == 1 else None


def _room_for_points(game: Public, encounter: Encounter, score: Score) -> int:
    """Only winning a play-off takes anyone past a leader's points."""
    most = game.settings.leader_points
    if encounter.is_play_off and score.grade in VICTORIES:
        most += 1
    return most - game.fleets[score.player.id].control_points


def _is_given_a_point(game: Public, encounter: Encounter, score: Score) -> bool:
    return score.free_points > 0 and _room_for_points(game, encounter, score) > 0


def _is_for_sale(game: Public, encounter: Encounter, score: Score) -> bool:
    return score.grade in VICTORIES and game.settings.size(encounter.size).allows_control


def _why_not_buy(game: Public, encounter: Encounter, score: Score, xp: int, given: int = 0) -> str:
    """For a victor with `xp`, and `given` more points than they have now."""
    rules = game.settings
    if _room_for_points(game, encounter, score) <= given:
        return f"only a play-off takes anyone past {rules.leader_points}, and by no more than 1"
    if xp < rules.control_xp:
        return f"it costs {rules.control_xp} XP, and they will have {xp}"
    return ""


def _prospects(game: Public, encounter: Encounter, score: Score) -> tuple[int, str]:
    """Before a report is final: the free points that it gives, and why a victor could not then buy one."""
    given = int(_is_given_a_point(game, encounter, score))
    xp = xp_within_reach(game, score.player.id) + score.xp.total
    return given, _why_not_buy(game, encounter, score, xp, given)


def outlook(game: Public, encounter: Encounter, verdict: Verdict) -> list[str]:
    """What a report would mean for Control Points, to be read before it is final."""
    sentences = []
    for score in verdict.scores:
        given, why_not = _prospects(game, encounter, score)
        if given:
            sentences.append(f"{score.player} gains a Control Point for a smaller force.")
        if not _is_for_sale(game, encounter, score):
            continue
        if why_not:
            sentences.append(f"{score.player} cannot buy a Control Point: {why_not}.")
        else:
            sentences.append(f"{score.player} may then buy a Control Point for {game.settings.control_xp} XP.")
    return sentences


def _gain(context: Context[SeaZones], encounter: Encounter, player: str, how: str, rule: str) -> None:
    fleet = context.game.fleets[player]
    fleet.control[encounter.zone] = fleet.control.get(encounter.zone, 0) + 1
    text = f"{context.players[player]} {how} a Control Point in {encounter.zone}, and now has {fleet.control_points}."
    context.log(text, rule, loud=True)


def award(context: Context[SeaZones], encounter: Encounter, verdict: Verdict) -> None:
    """Gives any free point, and leaves the Encounter open only for a victor who can buy one."""
    game = context.game
    buyers = []
    for score in verdict.scores:
        player = score.player.id
        if _is_given_a_point(game, encounter, score):
            _gain(context, encounter, player, "earned, with a smaller force,", "SZ-11")
        xp = xp_within_reach(game, player)
        if _is_for_sale(game, encounter, score) and not _why_not_buy(game, encounter, score, xp):
            buyers.append(player)
    encounter.ask("control", buyers)


class BuyControl(Action, frozen=True, tag="buy_control"):
    """Withdraws any waiting challenges whose fees are needed to pay for it."""

    label = "Buy a Control Point"

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = of(context)
        price = context.game.settings.control_xp
        encounter.answered(context.player_id)
        for challenge in fees_needed(context.game, context.player_id, price):
            call_off(context, challenge, f"{context.player} needs its fee for a Control Point")
        post(context, context.player_id, f"A Control Point in {encounter.zone}", "SZ-34", xp=-price)
        _gain(context, encounter, context.player_id, "bought", "SZ-34")


class ForgoControl(Action, frozen=True, tag="forgo_control"):
    label = "Keep the XP"
    warning = "Keep your XP? This Control Point cannot be bought later."

    def apply(self, context: Context[SeaZones]) -> None:
        of(context).answered(context.player_id)
        context.log(f"{context.player} passed up a Control Point.", "SZ-34")


def lapse(context: Context[SeaZones], encounter: Encounter) -> None:
    """As the campaign ends. Like any default, this spends nothing that the victor could keep (CO-2)."""
    for player in encounter.awaited:
        context.log(f"The offer of a Control Point to {context.players[player]} has lapsed.", "SZ-34")
    close(context, encounter)


def fees_warning(game: Public, player: str, players: Mapping[str, Player]) -> str:
    """Which challenges would be withdrawn to pay for a Control Point, if any."""
    challenges = fees_needed(game, player, game.settings.control_xp)
    if not challenges:
        return ""
    invited = listed(dict.fromkeys(players[guest] for each in challenges for guest in each.awaited))
    if len(challenges) == 1:
        return f"To pay for it, your challenge to {invited} is withdrawn and its fee comes back."
    return f"To pay for it, {len(challenges)} challenges to {invited} are withdrawn and their fees come back."


def tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    game, players = campaign.game, campaign.players
    for player in encounter.awaited:
        if_silent = "It is not bought."
        warnings = []
        winner = winner_but_for(game, player, players)
        if winner:
            if_silent = f"It is not bought, and {players[winner]} wins the campaign."
            warnings.append(Caution(ForgoControl, f"Keep your XP? {players[winner]} then wins the campaign."))
        if withdrawals := fees_warning(game, player, players):
            warnings.append(Caution(BuyControl, f"Buy it? {withdrawals}"))
        yield task(
            encounter,
            player,
            "A Control Point",
            (BuyControl, ForgoControl),
            ForgoControl(),
            if_silent,
            warnings=tuple(warnings),
            is_patient=bool(winner),
        )


def _points_in_reach(game: Public, players: Mapping[str, Player]) -> dict[str, int]:
    """What each player may yet gain from an open offer, or from a report that nobody disputes."""
    points: dict[str, int] = {}
    for encounter in game.encounters.values():
        filing = game.filings.get(encounter.id)
        if encounter.step == "control":
            points |= dict.fromkeys(encounter.awaited, 1)
        elif filing and filing.report and not filing.disputer:
            for score in judge(game, encounter, filing.report, players).scores:
                gain, why_not = _prospects(game, encounter, score)
                if _is_for_sale(game, encounter, score) and not why_not:
                    gain += 1
                points[score.player.id] = gain
    return points


def would_be_rivals(game: Public, leader: str, players: Mapping[str, Player]) -> list[str]:
    """Those whom a leader's victory waits for, since a game already played could make them rivals (CO-5)."""
    fleet, rules = game.fleets[leader], game.settings
    if fleet.control_points != rules.leader_points:
        return []
    return [
        other
        for other, gain in _points_in_reach(game, players).items()
        if other not in (leader, *fleet.outfaced)
        and game.fleets[other].control_points < rules.rival_points <= game.fleets[other].control_points + gain
    ]


def _is_last_obstacle(game: Public, player: str, leader: str, players: Mapping[str, Player]) -> bool:
    return [*rivals_of(game, leader), *would_be_rivals(game, leader, players)] == [player]


def winner_but_for(game: Public, player: str, players: Mapping[str, Player]) -> str | None:
    """The leader, if any, whose victory waits only for this player's next Control Point."""
    for leader in game.fleets:
        if not rivals_of(game, leader) and _is_last_obstacle(game, player, leader, players):
            return leader
    return None


def if_outfaced(game: Public, leader: str, rival: str, players: Mapping[str, Player]) -> str:
    """What follows if the rival shirks this leader's play-off, as a clause."""
    clause = f"{players[rival]} no longer counts against {players[leader]}"
    return f"{clause}, who wins the campaign" if _is_last_obstacle(game, rival, leader, players) else clause


def end_if_won(context: Context[SeaZones]) -> None:
    game, rules = context.game, context.game.settings
    leaders = (
        each for each in game.fleets.items() if each[1].control and each[1].control_points >= rules.leader_points
    )
    for player, fleet in sorted(leaders, key=lambda item: -item[1].control_points):
        points, name = count(fleet.control_points, "Control Point"), context.players[player]
        if fleet.control_points > rules.leader_points:
            ending, reason = "play_off", f"{name} won a play-off, and holds {points}."
        elif not rivals_of(game, player) and not would_be_rivals(game, player, context.players):
            ending = "walkover" if fleet.outfaced else "unrivalled"
            reason = f"{name} holds {points}, and no rival {'will fight' if fleet.outfaced else 'is close'}."
        else:
            continue
        game.champion = player
        context.finish(ending, reason, "SZ-37")
        return


ACTIONS: tuple[type[Action], ...] = (BuyControl, ForgoControl)
