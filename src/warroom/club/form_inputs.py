"""Converting between a form's flat inputs, named by path ("models.0.name"), and the values of a declaration."""

import re
from collections.abc import Mapping
from typing import Any

from warroom.engine.fields import Field
from warroom.engine.inputs import plain_number

_TYPED_NUMBER = re.compile(r"[^\s,;]+")
_TYPED_TEXT = re.compile(r"[^\s,;][^,;\n]*")


def nested(record: Field, inputs: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    """Puts a form's inputs into the shape of their declaration. It drops blank rows, and lists ticked choices."""
    values: dict[str, Any] = {}
    for field in record.parts:
        value = _value_of(field, inputs, prefix + field.name)
        if value is not None:
            values[field.name] = value
    return values


def _value_of(field: Field, inputs: Mapping[str, str], path: str) -> object:
    """Gives None for a field that the form leaves out."""
    if field.kind == "flag":
        return bool(inputs.get(path))
    if field.kind == "list":
        return _list_of(field, inputs, path)
    if field.kind == "record":
        return nested(field, inputs, f"{path}.") if _inputs_under(inputs, path) else None
    text = _typed(field, inputs, path)
    if text is not None and field.kind == "number":
        return plain_number(text)
    return text


def _list_of(field: Field, inputs: Mapping[str, str], path: str) -> list[Any] | None:
    item = field.parts[0]
    inner_inputs = _inputs_under(inputs, path)
    if field.rows:
        if not inner_inputs:
            return None
        return [nested(item, inputs, f"{path}.{number}.") for number in range(field.most or 0)]
    if item.kind == "record":
        row_numbers = dict.fromkeys(name.partition(".")[0] for name in inner_inputs)
        rows = [nested(item, inputs, f"{path}.{number}.") for number in row_numbers]
        rows += _rows_in_text(item, inputs.get(path, ""))
        return [row for row in rows if any(str(cell or "").strip() for cell in row.values())]
    if item.choices:
        return list(inner_inputs)
    if "0" in inner_inputs:
        return list(inner_inputs.values())
    text = _typed(field, inputs, path)
    if text is None:
        return None
    pattern = _TYPED_NUMBER if item.kind == "number" else _TYPED_TEXT
    return pattern.findall(text)


def _inputs_under(inputs: Mapping[str, str], path: str) -> dict[str, str]:
    """Gives the inputs below a path, by the rest of their names."""
    prefix = f"{path}."
    return {name.removeprefix(prefix): text for name, text in inputs.items() if name.startswith(prefix)}


def _typed(field: Field, inputs: Mapping[str, str], path: str) -> str | None:
    """Gives what was typed for a field. An empty input counts as left out if the field's default is None."""
    text = inputs.get(path)
    if not text and not field.required and field.default is None:
        return None
    return text


def _rows_in_text(record: Field, text: str) -> list[dict[str, Any]]:
    """Reads a list that is too long to have an input for each cell: one row a line, with tabs between the cells."""
    names = [part.name for part in record.parts]
    return [nested(record, dict(zip(names, line.split("\t"), strict=False))) for line in text.splitlines()]


def flattened(field: Field, value: Any, path: str = "") -> dict[str, str]:
    """Gives the inputs that `nested` would make that value from."""
    if value is None or value is False:
        return {}
    if field.kind == "list":
        return _flattened_list(field.parts[0], value, path)
    if field.kind != "record":
        return {path: "on" if value is True else str(value)}
    inputs: dict[str, str] = {}
    for part in field.parts:
        part_path = f"{path}.{part.name}" if path else part.name
        inputs |= flattened(part, getattr(value, part.attribute), part_path)
    return inputs


def _flattened_list(item: Field, values: Any, path: str) -> dict[str, str]:
    if item.kind == "record":
        inputs: dict[str, str] = {}
        for number, row in enumerate(values):
            inputs |= flattened(item, row, f"{path}.{number}")
        return inputs
    if item.choices:
        return {f"{path}.{value}": "on" for value in values}
    return {path: ", ".join(map(str, values))}
