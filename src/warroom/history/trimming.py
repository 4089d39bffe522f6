"""Finding the legal part of an action that the rules now refuse, from nothing but its declared fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from warroom.engine.actions import Action, Choices
from warroom.engine.fields import Field, describe
from warroom.engine.refusal import Refusal
from warroom.engine.view import View

# The names and indexes that lead to a value in an action's JSON.
Path = tuple[str | int, ...]
# What stands in for each value that is cut back. None leaves the value out.
Cuts = Mapping[Path, int | None]

# Every trial checks the whole action, so a map or a catalogue would take too long to search.
_MOST_PIECES = 500


@dataclass(frozen=True)
class _Piece:
    """A value that an action can do without: an item of a list, an optional answer, or part of a number."""

    path: Path
    value: object
    # The least that a number can be lowered to. None for anything else.
    least: int | None = None

    @property
    def is_item(self) -> bool:
        return isinstance(self.path[-1], int)


def is_legal(action: Action, view: View[Any], subject: str) -> bool:
    try:
        action.validate(view, subject)
    except Refusal:
        return False
    return True


def legal_part(action: Action, view: View[Any], subject: str) -> Action | None:
    """Gives as much of an action as the rules accept, or None if they accept no part of it."""
    return _Trimmer.of(action, view, subject).legal_part()


def without_lost_choices(action: Action, view: View[Any], subject: str) -> Action | None:
    """Leaves out whatever names something that can no longer be chosen. The rest may still be refused."""
    trimmer = _Trimmer.of(action, view, subject)
    return trimmer.action_with(trimmer.lost_choices())


def is_emptied(action: Action, trimmed: Action) -> bool:
    """Whether an action listed things, and its trimmed form lists none."""
    return _lists_anything(action) and not _lists_anything(trimmed)


def _lists_anything(action: Action) -> bool:
    return any(getattr(action, part.attribute) for part in describe(type(action)).parts if part.kind == "list")


@dataclass(frozen=True)
class _Trimmer:
    declared: type[Action]
    whole: dict[str, Any]
    view: View[Any]
    subject: str

    @classmethod
    def of(cls, action: Action, view: View[Any], subject: str) -> "_Trimmer":
        return cls(type(action), msgspec.to_builtins(action), view, subject)

    def legal_part(self) -> Action | None:
        """Cuts more and more until the action is legal, and then puts back all that it can."""
        lost = self.lost_choices()
        pieces = [piece for piece in _pieces(describe(self.declared), self.whole) if piece.path not in lost]
        if len(pieces) > _MOST_PIECES:
            pieces = []
        for removed in _deeper_and_deeper(pieces):
            cuts = {**lost, **{piece.path: piece.least for piece in removed}}
            if self.accepts(cuts):
                for piece in removed:
                    cuts = self.put_back(piece, cuts)
                return self.action_with(cuts)
        return None

    def lost_choices(self) -> Cuts:
        choices = self.declared.choices(self.view, self.subject)
        return dict.fromkeys(_lost_choices(describe(self.declared), self.whole, choices))

    def put_back(self, piece: _Piece, cuts: Cuts) -> dict[Path, int | None]:
        """Restores a piece if the action stays legal, or else as much of a number as does."""
        others = {path: value for path, value in cuts.items() if path != piece.path}
        if self.accepts(others):
            return others
        if piece.least is None or not isinstance(piece.value, int):
            return dict(cuts)
        legal = piece.least
        illegal = piece.value
        while illegal - legal > 1:
            middle = (legal + illegal) // 2
            if self.accepts({**others, piece.path: middle}):
                legal = middle
            else:
                illegal = middle
        return {**others, piece.path: legal}

    def accepts(self, cuts: Cuts) -> bool:
        action = self.action_with(cuts)
        return action is not None and is_legal(action, self.view, self.subject)

    def action_with(self, cuts: Cuts) -> Action | None:
        try:
            return msgspec.convert(_cut(self.whole, cuts), self.declared)
        except msgspec.ValidationError:
            return None


def _deeper_and_deeper(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    """Lists sets of pieces to try removing, from the mildest to the most drastic."""
    answers = [piece for piece in pieces if not piece.is_item]
    items = [piece for piece in pieces if piece.is_item]
    outer_items = [piece for piece in items if len(piece.path) == 2]
    yield []
    for piece in (*answers, *reversed(items)):
        yield [piece]
    yield answers
    yield [*outer_items, *answers]
    # Some lists may not be empty.
    for kept in outer_items:
        yield [*(piece for piece in outer_items if piece is not kept), *answers]


def _pieces(field: Field, value: Any, path: Path = ()) -> Iterator[_Piece]:
    """Lists all that could be cut from a value, each piece before the pieces inside it."""
    if field.kind == "list":
        for index, item in enumerate(value):
            yield _Piece((*path, index), item)
            yield from _pieces(field.parts[0], item, (*path, index))
    # A record with a name describes a real model, so it is kept whole or not at all.
    elif field.kind == "record" and not field.part("name"):
        for part in field.parts:
            if held := value.get(part.name):
                yield from _pieces_of_member(part, held, (*path, part.name))


def _pieces_of_member(field: Field, value: Any, path: Path) -> Iterator[_Piece]:
    if field.kind == "number":
        yield _Piece(path, value, field.least or 0)
    elif not field.required and (field.kind == "flag" or field.choices):
        yield _Piece(path, value)
    else:
        yield from _pieces(field, value, path)


def _lost_choices(
    field: Field, value: Any, choices: Mapping[str, Choices], path: Path = (), holder: Path = ()
) -> Iterator[Path]:
    """Finds each value that is no longer among its choices, and gives the smallest piece that holds it."""
    if value is None:
        return
    if field.choices:
        if value not in choices[field.choices].labels:
            yield holder
    elif field.kind == "list":
        for index, item in enumerate(value):
            yield from _lost_choices(field.parts[0], item, choices, (*path, index), (*path, index))
    elif field.kind == "record":
        for part in field.parts:
            inner = (*path, part.name)
            yield from _lost_choices(part, value.get(part.name), choices, inner, holder if part.required else inner)


def _cut(value: Any, cuts: Cuts, path: Path = ()) -> Any:
    """Copies a value with those cuts made."""
    if path and path in cuts:
        return cuts[path]
    if isinstance(value, dict):
        members = {name: _cut(member, cuts, (*path, name)) for name, member in value.items()}
        return {name: member for name, member in members.items() if member is not None}
    if isinstance(value, list | tuple):
        items = [_cut(item, cuts, (*path, index)) for index, item in enumerate(value)]
        return [item for item in items if item is not None]
    return value
