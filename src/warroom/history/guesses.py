"""Small guesses at what somebody would have entered, made from an action's declared fields and its choices."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

import msgspec

from warroom.engine.actions import Action, Choices
from warroom.engine.fields import Field, describe
from warroom.engine.view import View
from warroom.history.trimming import is_legal

# Enough for every pair of the most players that a campaign has.
_MOST_GUESSES = 2500


def simple_answers(declared: type[Action], view: View[Any], subject: str) -> Iterator[Action]:
    """Lists the legal actions of a kind that can be made by choosing alone, with nothing typed."""
    required = [part for part in describe(declared).parts if part.required]
    if not all(part.choices for part in required):
        return
    choices = declared.choices(view, subject)
    names = [part.name for part in required]
    options = [choices[part.choices].labels for part in required]
    guesses = (dict(zip(names, values, strict=True)) for values in product(*options))
    yield from _legal_among(guesses, declared, view, subject)


def completions(action: Action, view: View[Any], subject: str) -> Iterator[Action]:
    """Lists the legal actions that one more choice makes of this: for a blank, or else as an item of a list."""
    declared = type(action)
    fields = msgspec.to_builtins(action)
    additions = _additions(describe(declared), fields, declared.choices(view, subject))
    yield from _legal_among((fields | addition for addition in additions), declared, view, subject)


def _additions(record: Field, fields: dict[str, Any], choices: Mapping[str, Choices]) -> Iterator[dict[str, Any]]:
    for part in record.parts:
        if part.choices and fields.get(part.name) is None:
            for value in choices[part.choices].labels:
                yield {part.name: value}
    for part in record.parts:
        if part.kind == "list":
            for item in _new_items(part.parts[0], choices):
                yield {part.name: [*fields.get(part.name, ()), item]}


def _new_items(item: Field, choices: Mapping[str, Choices]) -> Iterator[object]:
    if item.choices:
        yield from choices[item.choices].labels
    elif item.kind == "record" and item.parts[0].choices:
        first = item.parts[0]
        for value in choices[first.choices].labels:
            yield {first.name: value}


def _legal_among(
    guesses: Iterator[dict[str, Any]], declared: type[Action], view: View[Any], subject: str
) -> Iterator[Action]:
    for fields in islice(guesses, _MOST_GUESSES):
        with suppress(msgspec.ValidationError):
            action = msgspec.convert(fields, declared)
            if is_legal(action, view, subject):
                yield action
