"""The map during set-up: generated for those who have joined, until the gamesmaster draws one in the editor."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

import msgspec

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.fields import Field
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.results import Result
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.view import View
from warroom.kit.filings import R, V
from warroom.kit.lobby import FEWEST_PLAYERS, F, GameWithLobby
from warroom.kit.rolls import seeded

_LOSES_THE_DRAWING = "Throw away the map that you drew, and roll another? The editor can save it to a file first."


class GameWithMap(GameWithLobby[F, R, V], kw_only=True):
    """Remembers where the map came from. The map itself has whatever shape the ruleset gives it."""

    # How many players the map was generated for: 0 if another is due, and None once the gamesmaster has drawn one.
    generated_for: int | None = 0
    maps_generated: int = 0

    @property
    def is_map_drawn(self) -> bool:
        return self.generated_for is None

    def mark_map_as_drawn(self) -> None:
        """Keeps the map as it is when players join or the house rules change."""
        self.generated_for = None

    def ask_for_another_map(self) -> None:
        self.generated_for = 0


class MapRolledAgain(Event, frozen=True, tag="map_rolled_again"):
    def words(self) -> str:
        return "The gamesmaster rolled another map."


class Regenerate(Action, frozen=True, tag="regenerate"):
    label = "Roll another map"

    def apply(self, context: Context[GameWithMap[object, object, Result]]) -> None:
        context.game.ask_for_another_map()
        context.emit(MapRolledAgain())


M = TypeVar("M", bound=GameWithMap[Any, Any, Any])


class Maps(Part[M], ABC):
    """A ruleset subclasses this to say how its map is generated and edited."""

    # The action that takes a map from the editor. It stores the map, and calls `mark_map_as_drawn`.
    edit_action: type[Action]
    # The house rules that a generated map depends on.
    shaping_rules: tuple[str, ...] = ()

    @abstractmethod
    def generate(self, context: Context[M], players: int, random: Random) -> None:
        """Puts a new map for that many players into the game."""

    def is_spoilt(self, game: M) -> bool:
        """Whether new house rules have made the generated map unplayable."""
        return False

    def needs_editing(self, campaign: Campaign[M]) -> bool:
        """Whether the map is all that keeps the campaign from starting, so that the gamesmaster should be told."""
        return False

    @property
    def actions(self) -> tuple[type[Action], ...]:
        return (self.edit_action, Regenerate)

    def prepare(self, context: Context[M]) -> None:
        game = context.game
        if game.is_map_drawn:
            return
        players = max(len(context.campaign.present), FEWEST_PLAYERS)
        if game.generated_for == players and not self.is_spoilt(game):
            return
        game.generated_for = players
        game.maps_generated += 1
        self.generate(context, players, seeded(context, f"map {game.maps_generated}"))

    def before_new_rules(self, game: M, changing: Sequence[Field]) -> None:
        if not game.is_map_drawn and any(field.attribute in self.shaping_rules for field in changing):
            game.ask_for_another_map()

    def tasks(self, campaign: Campaign[M]) -> Iterator[Task]:
        if campaign.status != "setup":
            return
        yield Task(
            key=TaskKey("map"),
            title="The map",
            owners=(GAMESMASTER,),
            offers=self.actions,
            waits=False,
            is_request=self.needs_editing(campaign),
            warnings=(Caution(Regenerate, _LOSES_THE_DRAWING),) if campaign.game.is_map_drawn else (),
        )

    def why_over(self, view: View[object], key: TaskKey) -> str:
        return "the campaign has started, so the map is fixed" if key.kind == "map" else ""


def read_drawing(view: View[object], subject: str, inputs: Mapping[str, str]) -> dict[str, object]:
    """Reads the editor's form, which sends the whole map as JSON in one input."""
    try:
        return {"map": msgspec.json.decode(inputs.get("map", ""))}
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("That is not a map from the editor.") from None
