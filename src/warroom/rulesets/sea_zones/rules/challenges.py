"""Sending a challenge, or calling a play-off (SZ-7 to SZ-9, SZ-37)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey, Withheld
from warroom.engine.text import count, listed
from warroom.rulesets.sea_zones.rules.engagements import engagements, is_called_out
from warroom.rulesets.sea_zones.rules.events.challenges import ChallengeSent, PlayOffCalled
from warroom.rulesets.sea_zones.rules.events.ledger import ChallengersFee
from warroom.rulesets.sea_zones.rules.fleets import fieldable
from warroom.rulesets.sea_zones.rules.ledger import has_xp, spend_on_encounter, xp_of
from warroom.rulesets.sea_zones.rules.lobby import zone_choices
from warroom.rulesets.sea_zones.rules.settings import PLAY_OFF_SIZE, SIZES, EncounterSize
from warroom.rulesets.sea_zones.rules.state import Encounter, PublicGame, SeaZones, Side
from warroom.rulesets.sea_zones.rules.victory import rivals_of
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_id

MOST_WAITING = 10
MOST_OPPONENTS = 5
ONE_AT_A_TIME = "You are in one Encounter at a time, so finish the one you are in first."
# A rival who is called out starts nothing else, so that they can neither dodge the play-off nor be timed out of it.
CALLED_OUT = "You have been called to a play-off, and must answer that first."


def describe_size(size: EncounterSize) -> str:
    """Says in a line what a size allows, costs and earns."""
    force = f"{size.force:,} points"
    if not size.allows_large:
        force += ", with no large or massive models"
    fee = f"{size.fee} XP" if size.fee else "free"
    if size.defender_fee:
        fee += f", and {size.defender_fee} to accept"
    reward = f"earns {size.awards['defeat']} to {size.awards['crushing']} XP"
    if size.allows_control:
        reward += "; a victor may buy a Control Point"
    return f"{force} · {fee} · {reward}"


def _why_not_size(game: PublicGame, player: str, size: EncounterSize) -> str:
    if not has_xp(game, player, size.fee):
        return f"{size.name} costs {size.fee} XP to call, and you have {xp_of(game, player)}."
    if not fieldable(game.fleets[player], size, size.force):
        return f"You have no fit model that can be fielded at {size.name} size."
    return ""


def _size_choices(view: SeaZonesView) -> Choices:
    sizes = view.game.settings.sizes
    faults = {key: _why_not_size(view.game, my_id(view), size) for key, size in sizes.items()}
    labels = {key: size.name for key, size in sizes.items() if not faults[key]}
    hints = {key: describe_size(size) for key, size in sizes.items()}
    return Choices(labels, lambda key: faults.get(key) or f"The sizes are {listed(SIZES)}.", "SZ-7", hints)


def _opponent_choices(view: SeaZonesView) -> Choices:
    engaged = engagements(view.game)
    labels = {}
    hints = {}
    for player, fleet in view.game.fleets.items():
        if player == view.me:
            continue
        labels[player] = str(view.players[player])
        hints[player] = f"{fleet.zone} · {fleet.points:,} points fit · {xp_of(view.game, player)} XP"
        if player in engaged:
            hints[player] += " · in an Encounter"
    return Choices(labels, lambda _: "Challenge other players in this campaign.", "SZ-9", hints)


class Challenge(Action, frozen=True, tag="challenge"):
    """Pays the fee and invites one or more opponents."""

    label = "Send the challenge"
    size: Annotated[str, one_of("sizes", "Size")]
    opponents: Annotated[tuple[Annotated[str, one_of("opponents", "Opponent")], ...], about("Whom")] = ()
    zone: Annotated[str | None, one_of("zones", "Where", "If empty, your own Sea Zone.")] = None
    bid: Annotated[bool, about("Offer to bid on the force limit", "There are bids only if everyone agrees.")] = False

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {
            "sizes": _size_choices(view),
            "opponents": _opponent_choices(view),
            "zones": zone_choices(view.game.settings),
        }

    def check(self, view: SeaZonesView, subject: str) -> None:
        game = view.game
        has_repeats = len(set(self.opponents)) < len(self.opponents)
        if has_repeats or not 1 <= len(self.opponents) <= MOST_OPPONENTS:
            raise Refusal(f"Pick from 1 to {MOST_OPPONENTS} different opponents.", "SZ-9")
        size = game.settings.size(self.size)
        engaged = engagements(game)
        for opponent in self.opponents:
            # An opponent who is in an Encounter may yet earn the fee in it.
            if opponent not in engaged and not has_xp(game, opponent, size.defender_fee):
                purse = f"{view.players[opponent]} has {xp_of(game, opponent)}"
                raise Refusal(f"{size.name} costs the defender {size.defender_fee} XP, and {purse}.", "SZ-9")

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = _open_encounter(context, self.size, list(self.opponents), self.zone)
        encounter.all_will_bid = self.bid
        context.emit(ChallengeSent(context.player, context.people(self.opponents), self.size, encounter.zone))


class CallPlayOff(Action, frozen=True, tag="call_play_off"):
    label = "Call a play-off"
    rival: Annotated[str, one_of("rivals", "Rival")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {rival: str(view.players[rival]) for rival in rivals_of(view.game, my_id(view))}
        return {"rivals": Choices(labels, lambda _: "Name a rival who still counts against you.", "SZ-37")}

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = _open_encounter(context, PLAY_OFF_SIZE, [self.rival])
        encounter.is_play_off = True
        context.emit(PlayOffCalled(context.player, context.players[self.rival]))


def _open_encounter(context: Context[SeaZones], size: str, opponents: list[str], zone: str | None = None) -> Encounter:
    """Invites the opponents, and takes the acting player's fee. With no `zone`, it is fought in that player's own."""
    game = context.game
    challenger = context.player_id
    terms = game.settings.size(size)
    number = context.serials.take("encounter", game.encounters_made)
    game.encounters_made = max(game.encounters_made, number)
    encounter = Encounter(
        id=str(number),
        size=size,
        zone=zone or game.fleets[challenger].zone,
        sides={challenger: Side()},
        limit=terms.force,
    )
    encounter.begin_step("invited", opponents)
    game.encounters[encounter.id] = encounter
    spend_on_encounter(context, encounter, challenger, ChallengersFee(encounter.id, size), terms.fee)
    return encounter


class Challenges(Part[SeaZones]):
    actions = (Challenge, CallPlayOff)

    def free_tasks(self, campaign: Campaign[SeaZones], player: str) -> Iterator[Task]:
        game = campaign.game
        if campaign.status == "setup" or player not in game.fleets:
            return
        busy = _why_busy(game, player)
        faults: dict[type[Action], str] = {
            Challenge: busy or _why_not_challenge(game, player),
            CallPlayOff: busy or _why_not_play_off(game, player),
        }
        yield Task(
            key=TaskKey("challenge", player=player),
            title="Challenge",
            owners=(player,),
            offers=tuple(action for action, fault in faults.items() if not fault),
            waits=False,
            withheld=tuple(Withheld(action, fault, "SZ-9") for action, fault in faults.items() if fault),
        )


def _why_busy(game: SeaZones, player: str) -> str:
    if player in engagements(game):
        return ONE_AT_A_TIME
    if is_called_out(game, player):
        return CALLED_OUT
    return ""


def _why_not_challenge(game: SeaZones, player: str) -> str:
    sent = [encounter for encounter in game.encounters.values() if encounter.challenger == player]
    if len(sent) >= MOST_WAITING:
        return f"You have {count(MOST_WAITING, 'challenge')} waiting; withdraw one first."
    if all(_why_not_size(game, player, game.settings.size(key)) for key in SIZES):
        return "You have no fit model that a size you can afford allows, so refit or buy one first."
    return ""


def _why_not_play_off(game: SeaZones, player: str) -> str:
    if not rivals_of(game, player):
        return "A play-off is called by a leader who still has a rival."
    return _why_not_size(game, player, game.settings.size(PLAY_OFF_SIZE))
