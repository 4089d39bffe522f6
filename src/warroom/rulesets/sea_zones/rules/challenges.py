"""Sending a challenge, or calling a play-off (SZ-7 to SZ-9, SZ-37, SZ-38, SZ-40)."""

from collections.abc import Callable, Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey, Withheld
from warroom.engine.text import count, listed
from warroom.rulesets.sea_zones.rules.engagements import booked_this_round, engagements, is_called_out
from warroom.rulesets.sea_zones.rules.events.challenges import ChallengeSent, PlayOffCalled
from warroom.rulesets.sea_zones.rules.events.ledger import ChallengersFee
from warroom.rulesets.sea_zones.rules.fleets import fieldable
from warroom.rulesets.sea_zones.rules.ledger import has_xp, spend_on_encounter, xp_of
from warroom.rulesets.sea_zones.rules.lobby import zone_choices
from warroom.rulesets.sea_zones.rules.settings import PLAY_OFF_SIZE, SIZES, EncounterSize
from warroom.rulesets.sea_zones.rules.state import Encounter, Party, PublicGame, SeaZones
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


def _player_choices(view: SeaZonesView, players: list[str], why_not: Callable[[str], str], rule: str) -> Choices:
    """Offers those of the players who may still have an Encounter this round."""
    game = view.game
    engaged = engagements(game)
    booked = booked_this_round(game)
    labels = {}
    hints = {}
    for player in players:
        if player in booked:
            continue
        fleet = game.fleets[player]
        labels[player] = str(view.players[player])
        hints[player] = f"{fleet.zone} · {fleet.points:,} points fit · {xp_of(game, player)} XP"
        if side := game.sides.of(player):
            hints[player] = f"{side.name} · {hints[player]}"
        if player in engaged:
            hints[player] += " · in an Encounter"
        elif player in game.round.resting:
            hints[player] += " · sitting this round out"

    def explain(player: str) -> str:
        return _has_a_game(view, player) if player in players else why_not(player)

    return Choices(labels, explain, rule, hints)


def _has_a_game(view: SeaZonesView, player: str) -> str:
    return f"{view.players[player]} already has an Encounter in round {view.game.round.number}."


def _opponent_choices(view: SeaZonesView) -> Choices:
    def why_not(player: str) -> str:
        if player in view.sides.allies(my_id(view)):
            return f"{view.players[player]} is your ally, and allies never fight each other."
        return "Challenge other players in this campaign."

    teams = view.sides.teams_among(view.game.fleets)
    foes = [player for team in teams for player in team if view.sides.are_foes(my_id(view), player)]
    return _player_choices(view, foes, why_not, "SZ-9")


def _ally_choices(view: SeaZonesView) -> Choices:
    allies = [ally for ally in view.sides.allies(my_id(view)) if ally in view.game.fleets]
    return _player_choices(view, allies, lambda _: "Only a player on your own side can fight beside you.", "SZ-38")


class Challenge(Action, frozen=True, tag="challenge"):
    """Pays the fee and invites one or more opponents. With an ally and two opponents, it is a 2 v 2."""

    label = "Send the challenge"
    size: Annotated[str, one_of("sizes", "Size")]
    opponents: Annotated[tuple[Annotated[str, one_of("opponents", "Opponent")], ...], about("Whom")] = ()
    zone: Annotated[str | None, one_of("zones", "Where", "If empty, your own Sea Zone.")] = None
    bid: Annotated[bool, about("Offer to bid on the force limit", "There are bids only if everyone agrees.")] = False
    ally: Annotated[str | None, one_of("allies", "Beside you", "For a 2 v 2, against two players of one side.")] = None

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {
            "sizes": _size_choices(view),
            "opponents": _opponent_choices(view),
            "allies": _ally_choices(view),
            "zones": zone_choices(view.game.settings),
        }

    def check(self, view: SeaZonesView, subject: str) -> None:
        game = view.game
        has_repeats = len(set(self.opponents)) < len(self.opponents)
        if has_repeats or not 1 <= len(self.opponents) <= MOST_OPPONENTS:
            raise Refusal(f"Pick from 1 to {MOST_OPPONENTS} different opponents.", "SZ-9")
        self._check_teams(view)
        size = game.settings.size(self.size)
        engaged = engagements(game)
        if self.ally and self.ally not in engaged and not has_xp(game, self.ally, size.fee):
            purse = f"{view.players[self.ally]} has {xp_of(game, self.ally)}"
            raise Refusal(f"{size.name} costs each of you {size.fee} XP, and {purse}.", "SZ-38")
        for opponent in self.opponents:
            # An opponent who is in an Encounter may yet earn the fee in it.
            if opponent not in engaged and not has_xp(game, opponent, size.defender_fee):
                purse = f"{view.players[opponent]} has {xp_of(game, opponent)}"
                raise Refusal(f"{size.name} costs the defender {size.defender_fee} XP, and {purse}.", "SZ-9")

    def _check_teams(self, view: SeaZonesView) -> None:
        teams = view.sides.teams_among(self.opponents)
        if self.ally:
            if [len(team) for team in teams] != [2]:
                raise Refusal("With an ally beside you, pick exactly two opponents, both of one side.", "SZ-38")
            return
        for team in teams:
            if len(team) > 1:
                remedy = "Pick one of them, or bring an ally against two for a 2 v 2."
                raise Refusal(f"{view.names(team)} are allies, and never fight each other. {remedy}", "SZ-38")

    def apply(self, context: Context[SeaZones]) -> None:
        guests = [self.ally, *self.opponents] if self.ally else list(self.opponents)
        encounter = _open_encounter(context, self.size, guests, self.zone)
        encounter.all_will_bid = self.bid
        ally = None
        if self.ally:
            encounter.pairs = ((context.player_id, self.ally), self.opponents)
            ally = context.players[self.ally]
        context.emit(ChallengeSent(context.player, context.people(self.opponents), self.size, encounter.zone, ally))


class CallPlayOff(Action, frozen=True, tag="call_play_off"):
    label = "Call a play-off"
    rival: Annotated[str, one_of("rivals", "Rival")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        rivals = rivals_of(view.game, my_id(view))
        return {
            "rivals": _player_choices(view, rivals, lambda _: "Name a rival who still counts against you.", "SZ-37")
        }

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = _open_encounter(context, PLAY_OFF_SIZE, [self.rival])
        encounter.is_play_off = True
        context.emit(PlayOffCalled(context.player, context.players[self.rival]))


def _open_encounter(context: Context[SeaZones], size: str, guests: list[str], zone: str | None = None) -> Encounter:
    """Invites the guests, and takes the acting player's fee. With no `zone`, it is fought in that player's own."""
    game = context.game
    challenger = context.player_id
    terms = game.settings.size(size)
    number = context.serials.take("encounter", game.encounters_made)
    game.encounters_made = max(game.encounters_made, number)
    encounter = Encounter(
        id=str(number),
        size=size,
        zone=zone or game.fleets[challenger].zone,
        parties={challenger: Party()},
        limit=terms.force,
        round=game.round.number,
    )
    encounter.begin_step("invited", guests)
    game.encounters[encounter.id] = encounter
    spend_on_encounter(context, encounter, challenger, ChallengersFee(encounter.id, size), terms.fee)
    return encounter


class Challenges(Part[SeaZones]):
    actions = (Challenge, CallPlayOff)

    def free_tasks(self, campaign: Campaign[SeaZones], player: str) -> Iterator[Task]:
        game = campaign.game
        if campaign.status == "setup" or player not in game.fleets:
            return
        yield challenging_task(game, player)


def challenging_task(game: SeaZones, player: str) -> Task:
    busy = _why_busy(game, player)
    faults: dict[type[Action], str] = {
        Challenge: busy or _why_not_challenge(game, player),
        CallPlayOff: busy or _why_not_play_off(game, player),
    }
    return Task(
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
    return _why_not_this_round(game, player) if game.round.number else ""


def _why_not_this_round(game: SeaZones, player: str) -> str:
    number = game.round.number
    booked = booked_this_round(game)
    if game.round.is_out_of_time:
        return "The last round is over, so no more Encounters can begin."
    if player in booked:
        return f"You have had your Encounter for round {number}."
    if booked.issuperset(other for other in game.fleets if game.sides.are_foes(player, other)):
        return f"Everyone whom you could fight already has an Encounter in round {number}."
    return ""


def _why_not_challenge(game: SeaZones, player: str) -> str:
    sent = [encounter for encounter in game.encounters.values() if encounter.challenger == player]
    if len(sent) >= MOST_WAITING:
        return f"You have {count(MOST_WAITING, 'challenge')} waiting; withdraw one first."
    if all(_why_not_size(game, player, game.settings.size(key)) for key in SIZES):
        return "You have no fit model that a size you can afford allows, so refit or buy one first."
    return ""


def _why_not_play_off(game: SeaZones, player: str) -> str:
    rivals = rivals_of(game, player)
    if not rivals:
        return "A play-off is called by a leader who still has a rival."
    if booked_this_round(game).issuperset(rivals):
        return "Each of your rivals already has an Encounter this round."
    return _why_not_size(game, player, game.settings.size(PLAY_OFF_SIZE))
