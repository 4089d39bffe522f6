"""What a person sends, as JSON or as a form, and how it becomes a move."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from warroom.club.moves import Move, action_type, find_offer
from warroom.engine.fields import Field, describe, plain_number, read
from warroom.engine.refusal import Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.engine.tasks import bare
from warroom.engine.view import View


class Submission(Struct, frozen=True):
    task: str | None
    type: object
    inputs: Mapping[str, Any]
    # A form's inputs are flat text, named by path ("models.0.name") or as a widget likes.
    is_form: bool = False
    # The seat that sends it, if on another's behalf.
    by: str = ""
    # It was made from the present position, as a bot's move is, and not from a page that may be old.
    is_fresh: bool = False

    @classmethod
    def of(cls, move: Move) -> "Submission":
        return cls(move.task, move.action.tag(), msgspec.to_builtins(move.action), by=move.by, is_fresh=True)

    def move(self, ruleset: Ruleset, campaign: Campaign[Any], seat: str, view: View[Any], now: int) -> Move:
        declared = action_type(ruleset, self.type)
        task = find_offer(ruleset, campaign, view, seat, self.task, declared)
        raw = self.inputs
        if self.is_form:
            widget = ruleset.interface.widgets.get(declared)
            if widget and widget.read and task:
                raw = widget.read(view, task.subject, self.inputs)
            else:
                raw = nested(describe(declared), self.inputs)
        action = read(declared, raw, from_text=self.is_form)
        if not self.is_fresh:
            _check_not_asked_again(view, (self.task or "", *action.tasks_named()))
        return Move(seat, bare(task.id) if task else None, action, now, self.by)


def _check_not_asked_again(view: View[Any], task_ids: Iterable[str]) -> None:
    """Refuses an answer to a question that a correction has since replaced with another like it."""
    current = {bare(task.id): task.id for task in view.tasks} | {bare(wait.task): wait.task for wait in view.waiting}
    if any(current.get(bare(task_id), task_id) != task_id for task_id in task_ids):
        raise Stale("Something was taken back or corrected since you looked, so nothing was done. Look again.", "CO-6")


def nested(record: Field, inputs: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    """A form's inputs in the shape of their declaration. Blank rows are dropped, and ticked choices are listed."""
    values: dict[str, Any] = {}
    for field in record.parts:
        path = prefix + field.name
        if field.kind == "flag":
            values[field.name] = bool(inputs.get(path))
        elif field.rows:
            if any(name.startswith(f"{path}.") for name in inputs):
                values[field.name] = [nested(field.parts[0], inputs, f"{path}.{n}.") for n in range(field.most or 0)]
        elif field.kind == "list" and field.parts[0].kind == "record":
            numbers = dict.fromkeys(
                name.split(".")[path.count(".") + 1] for name in inputs if name.startswith(path + ".")
            )
            rows = [nested(field.parts[0], inputs, f"{path}.{number}.") for number in numbers]
            rows += _rows_in_text(field.parts[0], inputs.get(path, ""))
            values[field.name] = [row for row in rows if any(str(cell or "").strip() for cell in row.values())]
        elif field.kind == "list" and field.parts[0].choices:
            values[field.name] = [name.removeprefix(f"{path}.") for name in inputs if name.startswith(f"{path}.")]
        elif field.kind == "list" and f"{path}.0" in inputs:
            values[field.name] = [text for name, text in inputs.items() if name.startswith(f"{path}.")]
        elif field.kind == "record":
            if any(name.startswith(f"{path}.") for name in inputs):
                values[field.name] = nested(field, inputs, f"{path}.")
        elif path in inputs and (inputs[path] or field.required or field.default is not None):
            values[field.name] = _as_typed(field, inputs[path])
    return values


def _as_typed(field: Field, text: str) -> str | list[str]:
    if field.kind == "list":
        return re.findall(r"[^\s,;]+" if field.parts[0].kind == "number" else r"[^\s,;][^,;\n]*", text)
    return plain_number(text) if field.kind == "number" else text


def _rows_in_text(record: Field, text: str) -> list[dict[str, Any]]:
    """Reads rows too many for an input a cell: one a line, with tabs between the cells."""
    names = [part.name for part in record.parts]
    return [nested(record, dict(zip(names, line.split("\t"), strict=False))) for line in text.splitlines()]


def flattened(field: Field, value: Any, path: str = "") -> dict[str, str]:
    """The inputs that `nested` would make that value from."""
    if value is None or value is False:
        return {}
    if field.kind == "record":
        parts = (
            flattened(part, getattr(value, part.attribute), f"{path}.{part.name}".lstrip(".")) for part in field.parts
        )
        return {name: text for part in parts for name, text in part.items()}
    if field.kind != "list":
        return {path: "on" if value is True else str(value)}
    if field.parts[0].kind == "record":
        rows = (flattened(field.parts[0], row, f"{path}.{number}") for number, row in enumerate(value))
        return {name: text for row in rows for name, text in row.items()}
    return {f"{path}.{each}": "on" for each in value} if field.parts[0].choices else {path: ", ".join(map(str, value))}
