"""Reading what somebody sent into its declared struct, or refusing it in a sentence that names the field."""

import re
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from warroom.engine.fields import Field, describe
from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted, tidy

S = TypeVar("S", bound=Struct)
# Phones and word processors offer a minus sign or a dash for a hyphen. Numbers are whole, so a point parts thousands.
_TYPED_NUMBER = re.compile(r"(\+|(?P<minus>[-\u2212\u2013]))? ?(?P<digits>[0-9]+|[1-9][0-9]{0,2}([,. ][0-9]{3})+)")
# It stands between the problem and its path in msgspec's messages.
_PATH_MARK = " - at `$"


def read(struct: type[S], raw: object, *, from_text: bool = False) -> S:
    """Builds `struct` from someone's input, or refuses in a sentence. With `from_text`, "3" counts as a number."""
    try:
        tidied = _tidied(raw)
        if from_text:
            tidied = _with_plain_numbers(describe(struct), tidied)
        return msgspec.convert(tidied, struct, strict=not from_text)
    except RecursionError:
        raise Refusal("That is nested too deeply to read.") from None
    except msgspec.ValidationError as error:
        raise _explain(describe(struct), tidied, str(error)) from None


def _tidied(raw: object) -> object:
    match raw:
        case str():
            return tidy(raw)
        case dict():
            return {key: _tidied(value) for key, value in raw.items()}
        case list() | tuple():
            return [_tidied(item) for item in raw]
    return raw


def plain_number(typed: str) -> str:
    """Rewrites a whole number as people type it, such as "+1,500" or "07", as JSON has it. Other text is left alone."""
    found = _TYPED_NUMBER.fullmatch(tidy(typed))
    if not found:
        return typed
    digits = re.sub(r"\D", "", found["digits"]).lstrip("0")
    if not digits:
        return "0"
    return f"-{digits}" if found["minus"] else digits


def _with_plain_numbers(field: Field, value: object) -> object:
    match value:
        case str() if field.kind == "number":
            return plain_number(value)
        case list() if field.kind == "list":
            return [_with_plain_numbers(field.parts[0], item) for item in value]
        case dict() if field.kind == "record":
            known = (part for part in field.parts if part.name in value)
            return value | {part.name: _with_plain_numbers(part, value[part.name]) for part in known}
    return value


def _explain(field: Field, value: Any, message: str) -> Refusal:
    """Follows the path in msgspec's message, to name the field as a person knows it."""
    problem, _, path = message.rpartition(_PATH_MARK) if _PATH_MARK in message else (message, "", "")
    fault = _follow(_Fault(field, value), path)
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        return Refusal(f"There is no field called {quoted(unknown[1])}{fault.row}.")
    missing = re.match(r"Object missing required field `(\w+)`", problem)
    if missing and (part := fault.field.part(missing[1])):
        fault = replace(fault, field=part, value="", title=part.title or part.name, rule=part.rule or fault.rule)
    return _refusal_of(fault)


@dataclass(frozen=True)
class _Fault:
    """Where in someone's input a wrong value stands."""

    field: Field
    value: Any
    # The nearest title and rule on the way to it.
    title: str = "That"
    rule: str = ""
    # Its row in words, such as " in row 3", and that row's index.
    row: str = ""
    row_index: str = ""


def _follow(fault: _Fault, path: str) -> _Fault:
    for name, index in re.findall(r"\.(\w+)|\[([0-9]{1,9})\]", path):
        value = fault.value
        # An unknown field's name is part of the message, and may itself look like a path.
        if isinstance(value, dict) and name in value and (part := fault.field.part(name)):
            fault = replace(fault, field=part, value=value[name])
        elif isinstance(value, list) and fault.field.kind == "list" and index and int(index) < len(value):
            fault = _in_row(fault, int(index))
        fault = replace(fault, title=fault.field.title or fault.title, rule=fault.field.rule or fault.rule)
    return fault


def _in_row(fault: _Fault, index: int) -> _Fault:
    table = fault.field
    item = replace(fault, field=table.parts[0], value=fault.value[index])
    if table.rows:
        return replace(item, row=f" in row {quoted(table.rows[index + 1])} of the {table.title.lower()}")
    if item.field.kind == "record" and isinstance(item.value, dict):
        name = f" ({quoted(item.value['name'])})" if item.value.get("name") else ""
        return replace(item, row=f" in row {index + 1}{name}", row_index=str(index))
    return item


def _refusal_of(fault: _Fault) -> Refusal:
    field = fault.field
    is_list = field.kind == "list"
    has_choices = field.choices or (is_list and field.parts[0].choices)
    if has_choices and not fault.row and fault.value in ("", []):
        return Refusal(f"Choose {'at least one' if is_list else 'one'} under “{fault.title}”.", fault.rule)
    if fault.value == "" and not fault.row and fault.title.startswith(("Why", "What", "About how")):
        return Refusal(f"Fill in “{fault.title}”.", fault.rule)
    problem = "is missing" if fault.value == "" else f"must be {field.expectation}{_what_it_is(field, fault.value)}"
    cell = f"{fault.row_index} {field.name}" if fault.row_index else ""
    return Refusal(f"{fault.title}{fault.row} {problem}.", fault.rule, cell)


def _what_it_is(field: Field, value: object) -> str:
    """Gives the end of a refusal, which says how long the value is, or else what it is."""
    is_text = isinstance(value, str) and field.kind == "text"
    is_list = isinstance(value, list) and field.kind == "list"
    if isinstance(value, str | list) and (is_text or is_list):
        return f"; it has {len(value):,}"
    return f"; it is {quoted(value)}" if isinstance(value, str | int | float) else ""
