"""Accepting, declining and withdrawing a challenge (SZ-9, SZ-37)."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task, TaskKey, Withheld
from warroom.rulesets.sea_zones.rules.asking import encounter_of, step_task, take_answer
from warroom.rulesets.sea_zones.rules.challenges import CALLED_OUT, ONE_AT_A_TIME
from warroom.rulesets.sea_zones.rules.closing import blame_for_shirking, call_off
from warroom.rulesets.sea_zones.rules.engagements import booked_this_round, engagements, is_called_out
from warroom.rulesets.sea_zones.rules.events.challenges import (
    ChallengeAccepted,
    ChallengerStoppedWaiting,
    DeclineReason,
    OpponentDroppedOut,
)
from warroom.rulesets.sea_zones.rules.events.ledger import ChallengersFee, DefendersFee
from warroom.rulesets.sea_zones.rules.fleets import fieldable
from warroom.rulesets.sea_zones.rules.ledger import has_xp, spend_on_encounter, xp_of
from warroom.rulesets.sea_zones.rules.names import title_of
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Encounter, Party, SeaZones
from warroom.rulesets.sea_zones.rules.victory import cost_of_shirking


class Accept(Action, frozen=True, tag="accept"):
    label = "Accept"

    def apply(self, context: Context[SeaZones]) -> None:
        encounter_of(context).all_will_bid = False
        _accept(context)


class AcceptAndBid(Action, frozen=True, tag="accept_and_bid"):
    label = "Accept, and bid on the limit"

    def apply(self, context: Context[SeaZones]) -> None:
        _accept(context)


def _accept(context: Context[SeaZones]) -> None:
    player = context.player_id
    encounter = take_answer(context)
    encounter.parties[player] = Party()
    if encounter.pairs and not encounter.awaited:
        encounter.parties = {member: encounter.parties[member] for pair in encounter.pairs for member in pair}
    fee = fee_to_accept(context.game.settings, encounter, player)
    if not has_xp(context.game, player, fee):
        # A rival who is called to a play-off pays what they have.
        fee = max(0, xp_of(context.game, player))
    is_ally = player in encounter.team(encounter.challenger)
    reason = ChallengersFee(encounter.id, encounter.size) if is_ally else DefendersFee(encounter.id)
    spend_on_encounter(context, encounter, player, reason, fee)
    context.emit(ChallengeAccepted(context.player, context.players[encounter.challenger], is_ally))


def fee_to_accept(rules: HouseRules, encounter: Encounter, player: str) -> int:
    """The challenger's ally pays what the challenger did, since each earns the whole award (SZ-38)."""
    size = rules.size(encounter.size)
    return size.fee if player in encounter.team(encounter.challenger) else size.defender_fee


class Decline(Action, frozen=True, tag="decline"):
    label = "Decline"

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = take_answer(context)
        resting = context.game.round.resting
        # Silence sits the round out too, or the round would go on asking someone who is not there (SZ-40).
        if context.by_default and encounter.round and context.player_id not in resting:
            resting.append(context.player_id)
        _decline(context, encounter, context.player_id, "unanswered" if context.by_default else "declined")


class Forfeit(Decline, frozen=True, tag="forfeit"):
    label = "Decline the play-off"
    warning = "Decline the play-off?"


def _decline(context: Context[SeaZones], encounter: Encounter, player: str, reason: DeclineReason) -> None:
    encounter.stop_waiting_for(player)
    # A 2 v 2 needs all four.
    if (encounter.awaited or encounter.is_accepted) and not encounter.pairs:
        context.emit(OpponentDroppedOut(context.players[player], context.players[encounter.challenger], reason))
    else:
        call_off(context, encounter, reason, context.players[player])
        blame_for_shirking(context, encounter, player)


def decline_unaffordable_challenges(context: Context[SeaZones]) -> None:
    """Declines for each defender who cannot pay, unless they are in an Encounter that may yet earn them the fee."""
    game = context.game
    for encounter in list(game.encounters.values()):
        if encounter.step != "invited" or encounter.is_play_off:
            continue
        for player in list(encounter.awaited):
            can_pay = has_xp(game, player, fee_to_accept(game.settings, encounter, player))
            if not can_pay and player not in engagements(game) and encounter.id in game.encounters:
                _decline(context, encounter, player, "cannot_pay")


def drop_second_encounters(context: Context[SeaZones]) -> None:
    """Takes anyone who has their Encounter for the round out of all other challenges (SZ-40)."""
    game = context.game
    for encounter in list(game.encounters.values()):
        if encounter.step != "invited" or not encounter.round:
            continue
        booked = booked_this_round(game, besides=encounter)
        if encounter.challenger in booked:
            call_off(context, encounter, "has_a_game", context.players[encounter.challenger])
        for player in list(encounter.awaited):
            if player in booked and encounter.id in game.encounters:
                _decline(context, encounter, player, "has_a_game")


class Withdraw(Action, frozen=True, tag="withdraw"):
    label = "Withdraw"

    def apply(self, context: Context[SeaZones]) -> None:
        call_off(context, encounter_of(context), "withdrawn", context.player)


class Begin(Action, frozen=True, tag="begin"):
    label = "Begin without the others"

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = encounter_of(context)
        context.emit(ChallengerStoppedWaiting(context.player, context.people(encounter.awaited)))
        encounter.awaited = []


ACTIONS: tuple[type[Action], ...] = (Accept, AcceptAndBid, Decline, Forfeit, Withdraw, Begin)


def invitation_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.awaited:
        task = _invitation(campaign, encounter, player)
        yield _as_play_off(task, campaign, encounter, player) if encounter.is_play_off else task
    yield Task(
        key=TaskKey("sent", subject=encounter.id),
        title=title_of(encounter, campaign.players),
        owners=(encounter.challenger,),
        offers=(Begin,) if encounter.is_accepted and not encounter.pairs else (Withdraw,),
        waits=False,
        subject=encounter.id,
    )
    # A 2 v 2 cannot begin without the others, so one who has accepted must not be tied to another's silence.
    for player in encounter.others(encounter.challenger) if encounter.pairs else ():
        yield Task(
            key=TaskKey("joined", subject=encounter.id, player=player),
            title=title_of(encounter, campaign.players),
            owners=(player,),
            offers=(Withdraw,),
            waits=False,
            subject=encounter.id,
        )


def _invitation(campaign: Campaign[SeaZones], encounter: Encounter, player: str) -> Task:
    challenger = campaign.players[encounter.challenger]
    title = (
        f"A 2 v 2 beside {challenger}" if challenger.id in encounter.team(player) else f"Challenge from {challenger}"
    )
    declining = Forfeit() if encounter.is_play_off else Decline()
    task = step_task(encounter, player, title, default=declining, if_silent="It is declined.")
    accepting = (AcceptAndBid, Accept) if encounter.all_will_bid else (Accept,)
    if fault := _why_not_accept(campaign, encounter, player):
        return replace(task, withheld=tuple(Withheld(action, fault, "SZ-9") for action in accepting))
    return replace(task, offers=(*accepting, *task.offers))


def _as_play_off(invitation: Task, campaign: Campaign[SeaZones], encounter: Encounter, rival: str) -> Task:
    """Warns the rival of what declining costs. Their time to answer starts once they are in no other Encounter."""
    cost = cost_of_shirking(campaign, encounter.challenger, rival)
    task = replace(
        invitation,
        if_silent=f"It is declined, and {cost}.",
        warnings=(Caution(Forfeit, f"{Forfeit.warning} Then {cost}."),),
        is_patient=True,
    )
    if rival in engagements(campaign.game):
        return replace(task, waits=False, default=None, if_silent="")
    return task


def _why_not_accept(campaign: Campaign[SeaZones], encounter: Encounter, player: str) -> str:
    game = campaign.game
    engaged = engagements(game)
    size = game.settings.size(encounter.size)
    challenger = campaign.players[encounter.challenger]
    if player in engaged:
        return ONE_AT_A_TIME
    if challenger.id in engaged and engaged[challenger.id] is not encounter:
        return f"{challenger} is in another Encounter; you can accept once that is over."
    if not encounter.is_play_off and is_called_out(game, player):
        return CALLED_OUT
    if challenger.id not in engaged and is_called_out(game, challenger.id):
        return f"{challenger} has a play-off to answer first."
    if not fieldable(game.fleets[player], size, encounter.limit):
        return f"You have no fit model that can be fielded at {size.name} size, so refit or buy one first."
    if not fieldable(game.fleets[challenger.id], size, encounter.limit):
        return f"{challenger} has no fit model for this size just now."
    return ""
