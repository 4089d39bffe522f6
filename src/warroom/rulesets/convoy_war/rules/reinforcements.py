"""New models for a worn fleet (CW-17)."""

from collections import Counter
from typing import Annotated, Literal

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.endings import Ending, LastTurnPlayed
from warroom.engine.events import Event
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Player
from warroom.engine.text import listed, signed
from warroom.engine.working import Term, Working
from warroom.kit.consent import ConsentPhase
from warroom.kit.lobby import forget
from warroom.kit.models import BANDS, MOST_MODELS, Size, bands_in_words, size_band
from warroom.kit.teams import out_as_one
from warroom.rulesets.convoy_war.rules.fleets import ROSTERS
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, NewModel
from warroom.rulesets.convoy_war.rules.view import ConvoyView, my_fleet


class ReinforcementsOwed(Event, frozen=True, tag="convoy.reinforcements_owed"):
    rule = "CW-17"
    player: Player
    owed: dict[Size, int]
    # The fleet's points, if the player has just rolled. Otherwise they have put off choosing.
    rolled_at: int | None = None

    def words(self) -> str:
        if self.rolled_at is None:
            return f"{self.player} is still owed {bands_in_words(self.owed)}."
        rolled = bands_in_words(self.owed) or "none"
        return f"{self.player}, down to {self.rolled_at:,} points, rolled for reinforcements: {rolled}."


class ReinforcementsChosen(Event, frozen=True, tag="convoy.reinforcements_chosen"):
    rule = "CW-17"
    player: Player
    models: tuple[NewModel, ...]
    fate: Literal["arrived", "need_consent", "refused"]

    def words(self) -> str:
        models = listed(f"{m.name} ({m.size}, {m.points:,} points, {m.hull} hull)" for m in self.models)
        return {
            "arrived": f"{self.player} was reinforced by {models}.",
            "need_consent": f"{self.player} needs the gamesmaster's consent for {models}.",
            "refused": f"{self.player} got no consent for {models}, and is still owed.",
        }[self.fate]


class FleetsWipedOut(Ending, frozen=True, tag="convoy.fleets_wiped_out"):
    key = "elimination"
    rule = "CW-18"
    players: tuple[Player, ...]

    def words(self) -> str:
        return f"{listed(self.players)} {'has' if len(self.players) == 1 else 'have'} no models left."


class Reinforce(Action, frozen=True, tag="reinforce"):
    """Chooses some or all of the models owed. The rest stay owed."""

    label = "Choose reinforcements"
    models: Annotated[tuple[NewModel, ...], about("Reinforcements", rule="CW-17", max_length=MOST_MODELS)] = ()

    def check(self, view: ConvoyView, subject: str) -> None:
        owed = my_fleet(view).owed
        if not self.models:
            raise Refusal(f"Enter at least one model; you are owed {bands_in_words(owed)}.", "CW-17")
        for band, number in Counter(size_band(model.size) for model in self.models).items():
            if number > owed.get(band, 0):
                raise Refusal(f"You are owed {bands_in_words(owed)}; you picked {number} {BANDS[band]}.", "CW-17")

    def apply(self, context: Context[ConvoyWar]) -> None:
        phase = context.part(ReinforcementPhase)
        player = context.player_id
        dearest = context.game.fleets[player].dearest
        too_dear = tuple(model for model in self.models if model.points > dearest.get(model.size, 0))
        context.game.choosing.remove(player)
        if allowed := tuple(model for model in self.models if model not in too_dear):
            phase.allow(context, player, allowed)
        if too_dear:
            phase.ask_consent(context, too_dear)
            context.emit(ReinforcementsChosen(context.player, too_dear, "need_consent"))


class Postpone(Action, frozen=True, tag="postpone"):
    label = "Choose next turn"

    def apply(self, context: Context[ConvoyWar]) -> None:
        context.game.choosing.remove(context.player_id)
        context.emit(ReinforcementsOwed(context.player, context.game.fleets[context.player_id].owed))


class ReinforcementPhase(ConsentPhase[ConvoyWar, tuple[NewModel, ...]]):
    name = "reinforcements"
    step = "End"
    kind = "reinforce"
    question = "Reinforcements"
    actions = (Reinforce, Postpone)
    default = Postpone()
    default_in_words = "The models stay owed until next turn."

    def begin(self, context: Context[ConvoyWar]) -> None:
        game = context.game
        for player, fleet in game.fleets.items():
            if not fleet.owed and fleet.points < game.settings.reinforce_below:
                game.fleets[player] = replace(fleet, owed=_roll(context, context.players[player]))
        game.choosing = [player for player, fleet in game.fleets.items() if fleet.owed]

    def asked(self, game: ConvoyWar) -> list[str]:
        return game.choosing

    def requested(self, game: ConvoyWar) -> dict[str, tuple[NewModel, ...]]:
        return game.awaiting_consent

    def allow(self, context: Context[ConvoyWar], player: str, request: tuple[NewModel, ...]) -> None:
        fleet = context.game.fleets[player]
        owed = Counter(fleet.owed) - Counter(size_band(model.size) for model in request)
        roster = ROSTERS.enlist(player, fleet.models, request, context.serials)
        context.game.fleets[player] = replace(fleet, models=roster, owed=dict(owed))
        context.emit(ReinforcementsChosen(context.players[player], request, "arrived"))

    def refuse(self, context: Context[ConvoyWar], player: str, request: tuple[NewModel, ...]) -> None:
        if not context.by_default:
            context.game.choosing.append(player)
        context.emit(ReinforcementsChosen(context.players[player], request, "refused"))

    def end(self, context: Context[ConvoyWar]) -> None:
        game = context.game
        if wiped_out := out_as_one(game.sides, {player: fleet.is_wiped_out for player, fleet in game.fleets.items()}):
            context.finish(FleetsWipedOut(context.people(wiped_out)))
        elif game.turn >= game.settings.last_turn:
            context.finish(LastTurnPlayed(game.turn, "CW-18"))

    def withdraw(self, context: Context[ConvoyWar], player: str) -> None:
        forget(player, context.game.choosing, context.game.awaiting_consent)


def _roll(context: Context[ConvoyWar], player: Player) -> dict[Size, int]:
    """Rolls for each size in turn, until a roll fails."""
    rules = context.game.settings
    numbers = (rules.reinforce_smalls, rules.reinforce_mediums, rules.reinforce_larges)
    owed: dict[Size, int] = {}
    terms = []
    for size, number in zip(BANDS, numbers, strict=True):
        purpose = f"turn {context.game.turn}/reinforcements/{player.id}/{size}"
        face = context.dice.roll(purpose, label=f"Reinforcements for {player}: {BANDS[size]}")
        arrives = face >= rules.reinforce_on
        terms.append(Term(f"For {number} {BANDS[size]}", signed(number if arrives else 0), "CW-17", (face,)))
        if not arrives:
            break
        if number:
            owed[size] = number
    rolled = ReinforcementsOwed(player, owed, rolled_at=context.game.fleets[player.id].points)
    context.emit(rolled, Working("New models", sum(owed.values()), tuple(terms)))
    return owed
