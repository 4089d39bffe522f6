"""Challenging, accepting and declining (SZ-8, SZ-9), and calling a play-off (SZ-37)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Caution, Task, Withheld
from warroom.engine.text import count, listed
from warroom.kit.models import size_band
from warroom.rulesets.sea_zones.rules.control_points import if_outfaced, rivals_of
from warroom.rulesets.sea_zones.rules.dockyard import zone_choices
from warroom.rulesets.sea_zones.rules.encounters import call_off, of, task, title
from warroom.rulesets.sea_zones.rules.ledger import spend_on
from warroom.rulesets.sea_zones.rules.settings import PLAY_OFF_SIZE, SIZES, Size
from warroom.rulesets.sea_zones.rules.state import (
    Encounter,
    Fleet,
    Model,
    Public,
    SeaZones,
    Side,
    engagements,
    xp_within_reach,
)
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet

MOST_WAITING = 10
MOST_OPPONENTS = 5
ONE_AT_A_TIME = "You are in one Encounter at a time, so finish the one you are in first."
_CALLED_OUT = "You have been called to a play-off, and must answer that first."


def fieldable(fleet: Fleet, size: Size, limit: int) -> list[Model]:
    return [
        model
        for model in fleet.fit
        if model.points <= limit and (size.allows_large or size_band(model.size) != "large")
    ]


def why_not_size(fleet: Fleet, size: Size) -> str:
    if fleet.xp_to_spend < size.fee:
        return f"{size.name} costs {size.fee} XP to call, and you have {fleet.xp}."
    return (
        "" if fieldable(fleet, size, size.force) else f"You have no fit model that can be fielded at {size.name} size."
    )


def terms(size: Size) -> str:
    fee = f"{size.fee} XP" if size.fee else "free"
    fee += f", and {size.defender_fee} to accept" if size.defender_fee else ""
    prize = "; a victor may buy a Control Point" if size.allows_control else ""
    models = "" if size.allows_large else ", with no large or massive models"
    return (
        f"{size.force:,} points{models} · {fee} · earns {size.awards['defeat']} to {size.awards['crushing']} XP{prize}"
    )


class Challenge(Action, frozen=True, tag="challenge"):
    """Pays the fee and invites one or more opponents."""

    label = "Send the challenge"
    size: Annotated[str, one_of("sizes", "Size")]
    opponents: Annotated[tuple[Annotated[str, one_of("opponents", "Opponent")], ...], about("Whom")] = ()
    zone: Annotated[str | None, one_of("zones", "Where", "If empty, your own Sea Zone.")] = None
    bid: Annotated[bool, about("Offer to bid on the force limit", "There are bids only if everyone agrees.")] = False

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        game, engaged = view.game, engagements(view.game)
        sizes = {key: game.settings.size(key) for key in SIZES}
        faults = {key: why_not_size(my_fleet(view), size) for key, size in sizes.items()}
        others = {player: fleet for player, fleet in game.fleets.items() if player != view.me}
        return {
            "sizes": Choices(
                {key: size.name for key, size in sizes.items() if not faults[key]},
                lambda key: faults.get(key) or f"The sizes are {listed(SIZES)}.",
                "SZ-7",
                {key: terms(size) for key, size in sizes.items()},
            ),
            "opponents": Choices(
                {player: str(view.players[player]) for player in others},
                lambda _: "Challenge other players in this campaign.",
                "SZ-9",
                {
                    player: f"{fleet.zone} · {fleet.points:,} points fit · {fleet.xp} XP"
                    + " · in an Encounter" * (player in engaged)
                    for player, fleet in others.items()
                },
            ),
            "zones": zone_choices(game.settings),
        }

    def check(self, view: SeaZonesView, subject: str) -> None:
        size, engaged = view.game.settings.size(self.size), engagements(view.game)
        if not 0 < len(set(self.opponents)) == len(self.opponents) <= MOST_OPPONENTS:
            raise Refusal(f"Pick from 1 to {MOST_OPPONENTS} different opponents.", "SZ-9")
        for opponent in self.opponents:
            if opponent not in engaged and (xp := view.game.fleets[opponent].xp_to_spend) < size.defender_fee:
                name = view.players[opponent]
                raise Refusal(f"{size.name} costs the defender {size.defender_fee} XP, and {name} has {xp}.", "SZ-9")

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = _issue(context, self.size, self.zone, list(self.opponents))
        encounter.all_will_bid = self.bid
        where = f"{self.size.capitalize()}, in {encounter.zone}"
        context.log(f"{context.player} challenged {context.names(self.opponents)}: {where}.", "SZ-9")


class CallPlayOff(Action, frozen=True, tag="call_play_off"):
    label = "Call a play-off"
    rival: Annotated[str, one_of("rivals", "Rival")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {rival: str(view.players[rival]) for rival in rivals_of(view.game, view.me or "")}
        why_not = "Name a rival who still counts against you."
        return {"rivals": Choices(labels, lambda _: why_not, "SZ-37")}

    def apply(self, context: Context[SeaZones]) -> None:
        _issue(context, PLAY_OFF_SIZE, None, [self.rival]).is_play_off = True
        context.log(f"{context.player} called {context.players[self.rival]} to a play-off.", "SZ-37", loud=True)


def play_off_terms(game: Public, leader: str) -> str:
    """What a leader must pay to win by a play-off, and whether they will have it."""
    rules = game.settings
    size = rules.size(PLAY_OFF_SIZE)
    left = xp_within_reach(game, leader) - size.fee
    price = f"Win the play-off, buy one more Control Point for {rules.control_xp} XP, and the campaign is yours."
    if left < 0:
        return price
    narrowest = left + size.awards["marginal"]
    purse = f"After the fee you have {left} XP, and a Marginal Victory makes that {narrowest}"
    if narrowest < rules.control_xp:
        purse += f", which is {rules.control_xp - narrowest} short"
    return f"{price} {purse}."


def is_called_out(game: Public, player: str) -> bool:
    """Such a rival starts nothing else, so that they can neither dodge the play-off nor be timed out of it."""
    return any(
        each.is_play_off and each.step == "invited" and player in each.awaited for each in game.encounters.values()
    )


def _issue(context: Context[SeaZones], key: str, zone: str | None, opponents: list[str]) -> Encounter:
    game, size = context.game, context.game.settings.size(key)
    number = context.serials.take("encounter", game.encounters_made)
    game.encounters_made = max(game.encounters_made, number)
    zone = zone or game.fleets[context.player_id].zone
    encounter = Encounter(id=str(number), size=key, zone=zone, sides={context.player_id: Side()}, limit=size.force)
    encounter.ask("invited", opponents)
    game.encounters[encounter.id] = encounter
    spend_on(context, encounter, context.player_id, size.fee, f"{size.name} fee", "SZ-9")
    return encounter


class Accept(Action, frozen=True, tag="accept"):
    label = "Accept"

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = of(context)
        encounter.sides[context.player_id] = Side()
        encounter.answered(context.player_id)
        encounter.all_will_bid = encounter.all_will_bid and isinstance(self, AcceptAndBid)
        # Only a rival called to a play-off gets here with less than the fee.
        fee = min(
            context.game.settings.size(encounter.size).defender_fee, context.game.fleets[context.player_id].xp_to_spend
        )
        spend_on(context, encounter, context.player_id, fee, "defender's fee", "SZ-9")
        context.log(f"{context.player} accepted the challenge from {context.players[encounter.challenger]}.", "SZ-9")


class AcceptAndBid(Accept, frozen=True, tag="accept_and_bid"):
    label = "Accept, and bid on the limit"


class Decline(Action, frozen=True, tag="decline"):
    label = "Decline"

    def apply(self, context: Context[SeaZones]) -> None:
        _decline(context, of(context), context.player_id, "did not answer" if context.by_default else "declined")


class Forfeit(Decline, frozen=True, tag="forfeit"):
    label = "Decline the play-off"
    warning = "Decline the play-off?"


def _decline(context: Context[SeaZones], encounter: Encounter, player: str, how: str) -> None:
    encounter.answered(player)
    if encounter.awaited or len(encounter.sides) > 1:
        context.log(
            f"{context.players[player]} {how}, and is out of the challenge from {context.players[encounter.challenger]}.",  # noqa: E501
            "SZ-9",
        )
    else:
        call_off(context, encounter, f"{context.players[player]} {how}", shirker=player)


def decline_for_the_poor(context: Context[SeaZones]) -> None:
    game = context.game
    for encounter in list(game.encounters.values()):
        if (
            encounter.step == "invited"
            and not encounter.is_play_off
            and (fee := game.settings.size(encounter.size).defender_fee)
        ):
            for player in encounter.awaited:
                if game.fleets[player].xp < fee and player not in engagements(game):
                    _decline(context, encounter, player, "cannot pay the fee")


class Withdraw(Action, frozen=True, tag="withdraw"):
    label = "Withdraw"

    def apply(self, context: Context[SeaZones]) -> None:
        call_off(context, of(context), f"{context.player} withdrew it")


class Begin(Action, frozen=True, tag="begin"):
    label = "Begin without the others"

    def apply(self, context: Context[SeaZones]) -> None:
        context.log(f"{context.player} is not waiting for {context.names(of(context).awaited)}.", "SZ-9")
        of(context).awaited = []


ACTIONS: tuple[type[Action], ...] = (Challenge, CallPlayOff, Accept, AcceptAndBid, Decline, Forfeit, Withdraw, Begin)


def board_task(game: SeaZones, player: str, engaged: dict[str, Encounter]) -> Task:
    is_busy = ONE_AT_A_TIME if player in engaged else _CALLED_OUT if is_called_out(game, player) else ""
    faults: dict[type[Action], str] = {
        Challenge: is_busy or _why_not_challenge(game, player),
        CallPlayOff: is_busy or _why_not_play_off(game, player),
    }
    return Task(
        id=f"challenge-{player}",
        title="Challenge",
        owners=(player,),
        offers=tuple(action for action, fault in faults.items() if not fault),
        waits=False,
        withheld=tuple(Withheld(action, fault, "SZ-9") for action, fault in faults.items() if fault),
    )


def _why_not_challenge(game: SeaZones, player: str) -> str:
    if sum(encounter.challenger == player for encounter in game.encounters.values()) >= MOST_WAITING:
        return f"You have {count(MOST_WAITING, 'challenge')} waiting; withdraw one first."
    if all(why_not_size(game.fleets[player], game.settings.size(key)) for key in SIZES):
        return "You have no fit model that a size you can afford allows, so refit or buy one first."
    return ""


def _why_not_play_off(game: SeaZones, player: str) -> str:
    if not rivals_of(game, player):
        return "A play-off is called by a leader who still has a rival."
    return why_not_size(game.fleets[player], game.settings.size(PLAY_OFF_SIZE))


def invitation_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    name = title(encounter, campaign.players)
    ways_in: tuple[type[Action], ...] = (AcceptAndBid, Accept) if encounter.all_will_bid else (Accept,)
    way_out: type[Action] = Forfeit if encounter.is_play_off else Decline
    for player in encounter.awaited:
        if_silent = "It is declined."
        warnings: tuple[Caution, ...] = ()
        if encounter.is_play_off:
            outcome = if_outfaced(campaign.game, encounter.challenger, player, campaign.players)
            if_silent = f"It is declined, and {outcome}."
            warnings = (Caution(Forfeit, f"{Forfeit.warning} Then {outcome}."),)
        fault = _why_not_accept(campaign.game, encounter, player, campaign.players)
        withheld = tuple(Withheld(action, fault, "SZ-9") for action in ways_in if fault)
        offers = (way_out,) if fault else (*ways_in, way_out)
        what = f"Challenge from {campaign.players[encounter.challenger]}"
        invitation = task(
            encounter,
            player,
            what,
            offers,
            way_out(),
            if_silent,
            withheld=withheld,
            warnings=warnings,
            is_patient=encounter.is_play_off,
        )
        is_on_hold = encounter.is_play_off and player in engagements(campaign.game)
        yield replace(invitation, waits=False, default=None, if_silent="") if is_on_hold else invitation
    action = Begin if len(encounter.sides) > 1 else Withdraw
    owner = (encounter.challenger,)
    yield Task(id=f"sent-{encounter.id}", title=name, owners=owner, offers=(action,), waits=False, subject=encounter.id)


def _why_not_accept(game: SeaZones, encounter: Encounter, player: str, players: Mapping[str, Player]) -> str:
    engaged, size, challenger = engagements(game), game.settings.size(encounter.size), encounter.challenger
    if player in engaged:
        return ONE_AT_A_TIME
    if engaged.get(challenger, encounter) is not encounter:
        return f"{players[challenger]} is in another Encounter; you can accept once that is over."
    if not encounter.is_play_off and is_called_out(game, player):
        return _CALLED_OUT
    if challenger not in engaged and is_called_out(game, challenger):
        return f"{players[challenger]} has a play-off to answer first."
    if not fieldable(game.fleets[player], size, encounter.limit):
        return f"You have no fit model that can be fielded at {size.name} size, so refit or buy one first."
    if not fieldable(game.fleets[challenger], size, encounter.limit):
        return f"{players[challenger]} has no fit model for this size just now."
    return ""
