"""The option that gives each player one Encounter a round, and ends the campaign after the last (SZ-40)."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.parts import Part
from warroom.engine.state import CLOCK, GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.kit.lobby import forget
from warroom.rulesets.sea_zones.rules.challenges import challenging_task
from warroom.rulesets.sea_zones.rules.engagements import booked_this_round, idle_this_round, without_a_game
from warroom.rulesets.sea_zones.rules.events.rounds import LastRoundPlayed, RoundBegan, RoundCutShort, SatOut
from warroom.rulesets.sea_zones.rules.state import Round, SeaZones, round_clock
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


class SitOut(Action, frozen=True, tag="sit_out"):
    """Stops the round waiting for a player, who may still play in it if they change their mind."""

    label = "Sit this round out"

    def apply(self, context: Context[SeaZones]) -> None:
        this_round = context.game.round
        this_round.resting.append(context.player_id)
        if context.seat == CLOCK and not context.for_absentee:
            this_round.is_out_of_time = True
        context.emit(SatOut(context.player, this_round.number))


class EndRound(Action, frozen=True, tag="end_round"):
    label = "End the round"
    warning = "End this round now? An Encounter that is yet to be played becomes its players' game for the next."

    def apply(self, context: Context[SeaZones]) -> None:
        context.game.round.is_out_of_time = True
        context.emit(RoundCutShort(context.game.round.number))


def _awaits_challenges(game: SeaZones) -> bool:
    """Whether two foes still want a game. A round in which nobody has one waits for anyone, so that none slips by."""
    seekers = without_a_game(game)
    return game.sides.have_foes(seekers) or (bool(seekers) and not booked_this_round(game))


def _asked_to_challenge(game: SeaZones) -> list[str]:
    """Leaves a player in peace while all whom they could fight are busy with something else."""
    idle = idle_this_round(game)
    # A foe who sits out may yet be talked into a game.
    resting = set(game.round.resting) - booked_this_round(game)
    if game.sides.have_foes([*idle, *resting]) or (idle == without_a_game(game) and _awaits_challenges(game)):
        return idle
    return []


def _is_over(game: SeaZones) -> bool:
    if game.round.is_out_of_time:
        return True
    has_games_open = any(encounter.round and not encounter.is_settled for encounter in game.encounters.values())
    return not has_games_open and not _awaits_challenges(game)


def _begin(game: SeaZones, number: int) -> None:
    """An Encounter that is yet to be played becomes its players' game for the new round."""
    game.round = Round(number)
    for encounter in game.encounters.values():
        encounter.round = 0 if encounter.has_been_played else number


class Rounds(Part[SeaZones]):
    actions = (SitOut, EndRound)

    def tasks(self, campaign: Campaign[SeaZones]) -> Iterator[Task]:
        game = campaign.game
        number = game.round.number
        if not number or game.round.is_out_of_time:
            return
        for player in _asked_to_challenge(game):
            challenging = challenging_task(game, player)
            key = TaskKey("round", subject=str(number), player=player)
            yield replace(
                challenging,
                key=key,
                id=key.id,
                title=f"Find an opponent for round {number}",
                offers=(*challenging.offers, SitOut),
                waits=True,
                default=SitOut(),
                if_silent="The round goes by without a game.",
                clock=round_clock(number),
            )
        warnings = []
        if number >= game.settings.rounds:
            warning = "End the last round now? Encounters that are yet to be played are void, and the campaign ends."
            warnings.append(Caution(EndRound, warning))
        yield Task(
            key=TaskKey("end_round", subject=str(number)),
            title=f"Round {number} of {max(number, game.settings.rounds)}",
            owners=(GAMESMASTER,),
            offers=(EndRound,),
            waits=False,
            warnings=tuple(warnings),
        )

    def advance(self, context: Context[SeaZones]) -> None:
        game = context.game
        last = game.settings.rounds
        number = game.round.number
        if not last:
            # The gamesmaster may switch rounds off in mid-campaign.
            if number:
                _begin(game, 0)
            return
        if number and not _is_over(game):
            return
        if number < last:
            _begin(game, number + 1)
            context.emit(RoundBegan(number + 1, last))
            return
        game.round.is_out_of_time = True
        # The winner is named only once every game that was played has its result and its Control Point (CO-5).
        if not any(encounter.has_been_played for encounter in game.encounters.values()):
            context.finish(LastRoundPlayed())

    def withdraw(self, context: Context[SeaZones], player: str) -> None:
        forget(player, context.game.round.played, context.game.round.resting)

    def why_over(self, view: SeaZonesView, key: TaskKey) -> str:
        if key.kind not in ("round", "end_round"):
            return ""
        if key.is_about(str(view.game.round.number)) and not view.game.round.is_out_of_time:
            return "challenges have been made since, so look at the board again"
        return "that round is over"
