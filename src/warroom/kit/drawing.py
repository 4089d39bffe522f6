"""What the map editor sends: a map as JSON, in one input."""

from collections.abc import Mapping
from typing import Any

import msgspec

from warroom.engine.refusal import Refusal
from warroom.engine.view import View


def read_drawing(view: View[Any], subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    try:
        return {"map": msgspec.json.decode(inputs.get("map", ""))}
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("That is not a map from the editor.") from None
