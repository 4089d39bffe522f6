"""JSON schemas for declared inputs."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from warroom.engine.actions import Choices


def schema(shape: Any, choices: Mapping[str, Choices] | None = None) -> dict[str, Any]:
    """Builds one self-contained schema, which lists the choices of the moment."""
    declared = _declared(shape)

    def fill(node: Any) -> Any:
        if isinstance(node, list):
            return [fill(item) for item in node]
        if not isinstance(node, dict):
            return node
        filled = {key: fill(value) for key, value in node.items() if key not in ("$ref", "$defs", "x-choices")}
        if "$ref" in node:
            return fill(declared["$defs"][node["$ref"].rpartition("/")[2]]) | filled
        if choices and "x-choices" in node:
            labels = choices[node["x-choices"]].labels
            is_optional = "anyOf" in node
            filled["enum"] = [*labels, None] if is_optional else list(labels)
            filled["x-labels"] = list(labels.values())
        return filled

    result: dict[str, Any] = fill(declared)
    return result


@cache
def _declared(shape: Any) -> dict[str, Any]:
    return msgspec.json.schema(shape)
