"""A map in set-up: generated for those who have joined, until the gamesmaster draws one in the editor.

A game keeps `maps_generated`, and `generated_for`: for how many players, 0 if another is due, or None once drawn.
"""

from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.refusal import Refusal
from warroom.engine.view import View
from warroom.kit.muster import FEWEST_PLAYERS
from warroom.kit.rolls import seeded


class Regenerate(Action, frozen=True, tag="regenerate"):
    label = "Roll another map"

    def apply(self, context: Context[Any]) -> None:
        context.game.generated_for = 0
        context.log("The gamesmaster rolled another map.")


def chance_for_a_new_map(context: Context[Any]) -> Random | None:
    """If one is due. `generated_for` is then the number of players that it is for."""
    game, players = context.game, max(len(context.campaign.present), FEWEST_PLAYERS)
    if game.generated_for in (None, players):
        return None
    game.generated_for, game.maps_generated = players, game.maps_generated + 1
    return seeded(context, f"map {game.maps_generated}")


def read_drawing(view: View[Any], subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    """The editor sends a map as JSON, in one input."""
    try:
        return {"map": msgspec.json.decode(inputs.get("map", ""))}
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("That is not a map from the editor.") from None
