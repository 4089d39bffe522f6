"""What the cards of a player's tasks say, on the Now page and elsewhere."""

from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.tasks import Task, Wait
from warroom.engine.text import count, listed
from warroom.engine.working import Working
from warroom.rulesets.sea_zones.rules.control_offers import withdrawals_warning
from warroom.rulesets.sea_zones.rules.engagements import xp_within_reach
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, RP
from warroom.rulesets.sea_zones.rules.names import TERRAIN_BIDS, kind_of, name_aims
from warroom.rulesets.sea_zones.rules.settings import PLAY_OFF_SIZE
from warroom.rulesets.sea_zones.rules.state import Encounter
from warroom.rulesets.sea_zones.rules.victory import leader_waiting_only_for, rivals_of, would_be_rivals
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet, my_id


def strapline(encounter: Encounter) -> str:
    return f"{kind_of(encounter)} in {encounter.zone}, {encounter.limit:,} points"


def deadline_of(view: SeaZonesView, task: Task) -> Wait | None:
    """Finds the task among those that are awaited, if it has a deadline."""
    return next((wait for wait in view.waiting if wait.task == task.id and wait.due), None)


def invitation_terms(view: SeaZonesView, encounter: Encounter) -> str:
    """Says what accepting a challenge costs and earns."""
    size = view.game.settings.size(encounter.size)
    if not size.defender_fee:
        cost = "nothing"
    elif encounter.is_play_off:
        cost = f"{size.defender_fee} XP, or what you have"
    else:
        cost = f"{size.defender_fee} XP"
    terms = f"It costs you {cost}, and earns {size.awards['defeat']} to {size.awards['crushing']} XP."
    return terms if size.allows_large else f"Large and massive models cannot sail. {terms}"


def play_off_terms(view: SeaZonesView) -> str:
    """Says what a leader must pay to win by a play-off, and whether they will have it. Gives "" to anyone else."""
    if view.me not in view.game.fleets or not rivals_of(view.game, my_id(view)):
        return ""
    rules = view.game.settings
    size = rules.size(PLAY_OFF_SIZE)
    price = f"Win the play-off, buy one more Control Point for {rules.control_xp} XP, and the campaign is yours."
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
    leader: Player | None
    withdrawals: str


def control_offer(view: SeaZonesView) -> ControlOffer:
    player = my_id(view)
    return ControlOffer(
        xp=xp_within_reach(view.game, player),
        leader=leader_waiting_only_for(view.game, player, view.players),
        withdrawals=withdrawals_warning(view.game, player, view.players),
    )


def sealed_choice(view: SeaZonesView, encounter: Encounter) -> str:
    """Reminds the viewer of what they have sealed in the Encounter's present step."""
    game = view.game
    player = my_id(view)
    if encounter.step == "bid":
        bid = game.sealed_bids[player]
        return f"Your bid: {bid.direction}, with {bid.xp} XP."
    if encounter.step == "force":
        force = game.sealed_forces[player]
        return f"Your force, {force.points:,} points: {', '.join(model.name for model in force.models)}."
    if encounter.step == "ground":
        change = TERRAIN_BIDS.get(game.sealed_terrain[player], "No change")
        return f"Your terrain bid: {change.lower()}."
    chosen = name_aims(game.sealed_aims[player].chosen, encounter, view.players)
    if chosen:
        return f"Your objectives: {listed(chosen)}. Any others are rolled once all are in."
    return "Your objectives will be rolled once everyone has answered."


def refit_points(view: SeaZonesView) -> Working:
    return LEDGER.working(view.game.accounts[my_id(view)], RP, "Refit Points")
