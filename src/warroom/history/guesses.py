"""Small guesses at what somebody would have entered, made from an action's declared fields and its choices."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

import msgspec

from warroom.engine.actions import Action, Choices
from warroom.engine.fields import Field, describe
from warroom.engine.view import View
from warroom.history.trimming import is_legal, legal_part

# Each guess is checked in full, so an action with many choices is not searched to the end.
_MOST_GUESSES = 500


def simple_answers(
    declared: type[Action], view: View[Any], subject: str, naming: set[str] | None = None
) -> Iterator[Action]:
    """Lists legal actions of a kind that are made by choosing alone. With `naming`, they choose just those values."""
    required = [part for part in describe(declared).parts if part.required]
    choices = declared.choices(view, subject)
    if all(part.choices for part in required):
        options = [[each for each in choices[part.choices].labels if not naming or each in naming] for part in required]
        combinations = (values for values in product(*options) if naming is None or set(values) == naming)
        names = [part.name for part in required]
        guesses = (dict(zip(names, values, strict=True)) for values in combinations)
        yield from _legal_among(guesses, declared, view, subject)
    elif naming and len(required) == 1 and required[0].kind == "list" and required[0].parts[0].choices:
        yield from _legal_among(iter([{required[0].name: sorted(naming)}]), declared, view, subject)
    if naming is None and (fullest := _fullest_answer(declared, choices, view, subject)):
        yield fullest


def _fullest_answer(
    declared: type[Action], choices: Mapping[str, Choices], view: View[Any], subject: str
) -> Action | None:
    """Ticks as much of an action's first list of choices as the rules accept, as for a force that nobody picked."""
    lists = (part for part in describe(declared).parts if part.kind == "list" and part.parts[0].choices)
    first = next(lists, None)
    if first is None:
        return None
    try:
        everything = msgspec.convert({first.name: list(choices[first.parts[0].choices].labels)}, declared)
    except msgspec.ValidationError:
        return None
    return legal_part(everything, view, subject)


def with_counterparts(action: Action, old: Mapping[str, Choices], new: Mapping[str, Choices]) -> Action:
    """Swaps each required choice that has gone for the one now in its place, such as a stand-in's successor."""
    for part in describe(type(action)).parts:
        if not part.choices or not part.required:
            continue
        value = getattr(action, part.attribute)
        then = list(old[part.choices].labels)
        now = list(new[part.choices].labels)
        if value in then and value not in now and len(then) == len(now):
            counterpart = now[then.index(value)]
            if counterpart not in then:
                action = msgspec.structs.replace(action, **{part.attribute: counterpart})
    return action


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
