"""New models for a worn fleet (CW-17)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import listed, signed
from warroom.engine.working import Term, Working
from warroom.kit.models import MOST_MODELS, Size, size_band
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Fleet, NewModel, enlisted
from warroom.rulesets.convoy_war.rules.view import Sight, my_fleet

STAY_OWED = "The models stay owed until next turn."


def owed_in_words(owed: Mapping[Size, int]) -> str:
    return listed(f"{number} {_band_name(size)}" for size, number in owed.items())


def _band_name(band: Size) -> str:
    return "large or massive" if band == "large" else band


def roll(context: Context[ConvoyWar]) -> None:
    game = context.game
    for player, fleet in game.fleets.items():
        if not fleet.owed and fleet.points < game.settings.reinforce_below:
            game.fleets[player] = replace(fleet, owed=_roll_for(context, player))
    game.choosing = [player for player, fleet in game.fleets.items() if fleet.owed]


def _roll_for(context: Context[ConvoyWar], player: str) -> dict[Size, int]:
    rules = context.game.settings
    waves: dict[Size, int] = {
        "small": rules.reinforce_smalls,
        "medium": rules.reinforce_mediums,
        "large": rules.reinforce_larges,
    }
    owed: dict[Size, int] = {}
    terms = []
    for size, number in waves.items():
        label = f"Reinforcements for {context.players[player]}: {_band_name(size)}"
        face = context.dice.roll(f"turn {context.game.turn}/reinforcements/{player}/{size}", label=label)
        arrives = face >= rules.reinforce_on
        terms.append(Term(f"For {number} {_band_name(size)}", signed(number * arrives), "CW-17", (face,)))
        if not arrives:
            break
        if number:
            owed[size] = number
    points = context.game.fleets[player].points
    result = owed_in_words(owed) or "none"
    text = f"{context.players[player]}, down to {points:,} points, rolled for reinforcements: {result}."
    context.log(text, "CW-17", Working("New models", sum(owed.values()), tuple(terms)))
    return owed


def needs_consent(model: NewModel, fleet: Fleet) -> bool:
    return model.points > fleet.dearest.get(model.size, 0)


class Reinforce(Action, frozen=True, tag="reinforce"):
    """Chooses some or all of the models owed. The rest stay owed."""

    label = "Choose reinforcements"
    models: Annotated[tuple[NewModel, ...], about("Reinforcements", rule="CW-17", max_length=MOST_MODELS)] = ()

    def check(self, view: Sight, subject: str) -> None:
        owed = my_fleet(view).owed
        if not self.models:
            raise Refusal(f"Enter at least one model; you are owed {owed_in_words(owed)}.", "CW-17")
        for band, number in Counter(size_band(model.size) for model in self.models).items():
            if number > owed.get(band, 0):
                raise Refusal(f"You are owed {owed_in_words(owed)}; you picked {number} {_band_name(band)}.", "CW-17")

    def apply(self, context: Context[ConvoyWar]) -> None:
        game, player = context.game, context.player_id
        fleet = game.fleets[player]
        game.choosing.remove(player)
        if allowed := tuple(model for model in self.models if not needs_consent(model, fleet)):
            _deliver(context, player, allowed)
        if dear := tuple(model for model in self.models if needs_consent(model, fleet)):
            game.awaiting_consent[player] = dear
            game.requests[player] = game.requests.get(player, 0) + 1
            context.log(f"{context.player} needs the gamesmaster's consent for {_in_words(dear)}.", "CW-17")


class Postpone(Action, frozen=True, tag="postpone"):
    label = "Choose next turn"

    def apply(self, context: Context[ConvoyWar]) -> None:
        context.game.choosing.remove(context.player_id)
        context.log(
            f"{context.player} is still owed {owed_in_words(context.game.fleets[context.player_id].owed)}.", "CW-17"
        )


class Consent(Action, frozen=True, tag="consent"):
    label = "Allow them"

    def apply(self, context: Context[ConvoyWar]) -> None:
        _deliver(context, context.subject, context.game.awaiting_consent.pop(context.subject))


class Decline(Action, frozen=True, tag="decline"):
    label = "Refuse them"

    def apply(self, context: Context[ConvoyWar]) -> None:
        models = context.game.awaiting_consent.pop(context.subject)
        if not context.by_default:
            context.game.choosing.append(context.subject)
        context.log(
            f"{context.players[context.subject]} got no consent for {_in_words(models)}, and is still owed.", "CW-17"
        )


def _in_words(models: tuple[NewModel, ...]) -> str:
    return listed(f"{model.name} ({model.size}, {model.points:,} points, {model.hull} hull)" for model in models)


def _deliver(context: Context[ConvoyWar], player: str, models: tuple[NewModel, ...]) -> None:
    fleet = context.game.fleets[player]
    owed = Counter(fleet.owed) - Counter(size_band(model.size) for model in models)
    context.game.fleets[player] = replace(
        fleet, models=enlisted(player, fleet.models, models, context.serials), owed=dict(owed)
    )
    context.log(f"{context.players[player]} was reinforced by {_in_words(models)}.", "CW-17")


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    game = campaign.game
    for player in game.choosing:
        yield Task(
            id=f"reinforce-{game.turn}-{player}",
            title="Reinforcements",
            owners=(player,),
            offers=(Reinforce, Postpone),
            default=Postpone(),
            if_silent=STAY_OWED,
            clock=game.clock,
        )
    for player in game.awaiting_consent:
        yield Task(
            id=f"consent-{player}-{game.requests[player]}",
            title=f"Reinforcements for {campaign.players[player]}",
            owners=(GAMESMASTER,),
            offers=(Consent, Decline),
            default=Decline(),
            if_silent=STAY_OWED,
            clock=game.clock,
            subject=player,
        )
