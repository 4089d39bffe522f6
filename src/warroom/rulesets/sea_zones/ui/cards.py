"""What the cards of a player's tasks say, on the Now page and elsewhere."""

from typing import NamedTuple

from warroom.engine.tasks import Task, Wait
from warroom.engine.text import count
from warroom.engine.working import Working
from warroom.rulesets.sea_zones.rules.control_offers import withdrawals_warning
from warroom.rulesets.sea_zones.rules.engagements import booked_this_round, engagements, without_a_game, xp_within_reach
from warroom.rulesets.sea_zones.rules.invitations import fee_to_accept
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, RP
from warroom.rulesets.sea_zones.rules.names import kind_of
from warroom.rulesets.sea_zones.rules.settings import PLAY_OFF_SIZE
from warroom.rulesets.sea_zones.rules.state import Encounter
from warroom.rulesets.sea_zones.rules.victory import leader_waiting_only_for, rivals_of, would_be_rivals
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet, my_id


def strapline(encounter: Encounter) -> str:
    limit = f"{encounter.limit:,} points each" if encounter.pairs else f"{encounter.limit:,} points"
    return f"{kind_of(encounter)} in {encounter.zone}, {limit}"


def line_up(view: SeaZonesView, encounter: Encounter) -> str:
    """Says whom the viewer fights, as in "beside Ana, against Ben and Cleo"."""
    team = encounter.team(my_id(view))
    against = f"against {view.names(player for other in encounter.teams if other != team for player in other)}"
    allies = [player for player in team if player != view.me]
    return f"beside {view.names(allies)}, {against}" if allies else against


def deadline_of(view: SeaZonesView, task: Task) -> Wait | None:
    """Finds the task among those that are awaited, if it has a deadline."""
    return next((wait for wait in view.waiting if wait.task == task.id and wait.due), None)


def invitation_terms(view: SeaZonesView, encounter: Encounter) -> str:
    """Says what accepting a challenge costs and earns."""
    size = view.game.settings.size(encounter.size)
    fee = fee_to_accept(view.game.settings, encounter, my_id(view))
    if not fee:
        cost = "nothing"
    elif encounter.is_play_off:
        cost = f"{fee} XP, or what you have"
    else:
        cost = f"{fee} XP"
    terms = f"It costs you {cost}, and earns {size.awards['defeat']} to {size.awards['crushing']} XP."
    return terms if size.allows_large else f"Large and massive models cannot sail. {terms}"


def play_off_terms(view: SeaZonesView) -> str:
    """Says what a leader must pay to win by a play-off, and whether they will have it. Gives "" to anyone else."""
    if view.me not in view.game.fleets or not rivals_of(view.game, my_id(view)):
        return ""
    rules = view.game.settings
    size = rules.size(PLAY_OFF_SIZE)
    winner = "your side's" if view.sides else "yours"
    price = f"Win the play-off, buy one more Control Point for {rules.control_xp} XP, and the campaign is {winner}."
    after_fee = xp_within_reach(view.game, my_id(view)) - size.fee
    if after_fee < 0:
        return price
    after_victory = after_fee + size.awards["marginal"]
    purse = f"After the fee you have {after_fee} XP, and a Marginal Victory makes that {after_victory}"
    if after_victory < rules.control_xp:
        purse += f", which is {rules.control_xp - after_victory} short"
    return f"{price} {purse}."


def victory_waits_for(view: SeaZonesView) -> list[str]:
    """Lists the players whose next Control Point is all that stands between the viewer and victory."""
    if rivals_of(view.game, my_id(view)):
        return []
    return would_be_rivals(view.game, my_id(view), view.players)


def dockyard_business(view: SeaZonesView) -> str:
    fleet = my_fleet(view)
    jobs = []
    if fleet.unfit:
        jobs.append(f"{count(len(fleet.unfit), 'model')} to refit")
    if fleet.prizes:
        jobs.append(f"{count(len(fleet.prizes), 'prize')} to keep or sell")
    return ", and ".join(jobs)


class ControlOffer(NamedTuple):
    xp: int
    # Who wins the campaign if the point is not bought.
    leader: str
    withdrawals: str


def control_offer(view: SeaZonesView) -> ControlOffer:
    player = my_id(view)
    return ControlOffer(
        xp=xp_within_reach(view.game, player),
        leader=leader_waiting_only_for(view.game, player, view.players),
        withdrawals=withdrawals_warning(view.game, player, view.players),
    )


def refit_points(view: SeaZonesView) -> Working:
    return LEDGER.working(view.game.accounts[my_id(view)], RP, "Refit Points")


def control_tile(view: SeaZonesView) -> str:
    """Gives the viewer's Control Points, with the target if it is theirs alone."""
    points = my_fleet(view).control_points
    return str(points) if view.sides else f"{points} of {view.game.settings.leader_points}"


class RoundCard(NamedTuple):
    title: str
    # Those who still want a game, and those who sit the round out.
    seeking: list[str]
    resting: list[str]
    due: int | None
    # Only the last round's results are awaited.
    is_over: bool


def this_round(view: SeaZonesView) -> RoundCard | None:
    """Says how the present round stands, if the campaign is being played in rounds."""
    game = view.game
    number = game.round.number
    if not number or view.outcome:
        return None
    booked = booked_this_round(game)
    return RoundCard(
        title=f"Round {number} of {max(number, game.settings.rounds)}",
        seeking=[] if game.round.is_out_of_time else without_a_game(game),
        resting=[player for player in game.round.resting if player not in booked],
        due=min((wait.due for wait in view.waiting if wait.due and _closes_with_the_round(view, wait)), default=None),
        is_over=game.round.is_out_of_time,
    )


def is_arranging_a_game(view: SeaZonesView) -> bool:
    """Whether another card already asks the viewer about their Encounter for this round."""
    kinds = ("round", "invited", "sent", "joined")
    return bool(view.game.round.number) and any(task.kind in kinds for task in view.tasks)


def my_encounter(view: SeaZonesView) -> Encounter | None:
    return engagements(view.game).get(my_id(view))


def _closes_with_the_round(view: SeaZonesView, wait: Wait) -> bool:
    encounter = view.game.encounters.get(wait.subject)
    return wait.kind == "round" or bool(encounter and encounter.shared_clock and wait.kind != "dice")
