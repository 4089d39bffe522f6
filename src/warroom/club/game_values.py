"""Every value in a game, named as a gamesmaster would know it, to browse, compare and override."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from warroom.engine.glossary import Glossary, Path
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.text import listed, plain, quoted, sentence

LARGEST_NUMBER = 1_000_000
# A longer list is shown as a count.
_MOST_LISTED = 8
# Play is built on these, so nobody may override them.
_ALWAYS_HIDDEN = {"id", "turn", "phase", "settings", "sides", "awarded", "requests"}
# The ledger opens and closes accounts itself, and each has every currency.
_FIXED_TABLES = {"accounts", "balances"}
_USUAL_WORDS = {
    "fleets": "Forces",
    "filings": "Reports in progress",
    "applicants": "Latecomers' forces",
    "cp": "CP",
    "rp": "RP",
    "xp": "XP",
    "hull_left": "Hull left",
}
_FLAGS = {"yes": True, "no": False, "true": True, "false": False}
_SINGLE_TYPES = inspect.IntType | inspect.StrType | inspect.BoolType | inspect.LiteralType


class Value(NamedTuple):
    """One value in a game, with where it is and what it may be."""

    path: Path
    # One for each step of the path.
    titles: tuple[str, ...]
    info: inspect.Type
    held: Any
    is_optional: bool = False
    # It is an entry of a list or a table, and so can be taken out.
    is_entry: bool = False
    # If not, its entries can be changed, but none can be added, moved or taken out.
    has_free_entries: bool = True

    @property
    def is_single(self) -> bool:
        """Whether it has no parts."""
        return self.held is None or isinstance(self.held, str | int)

    @property
    def is_table(self) -> bool:
        return isinstance(self.info, inspect.DictType)

    @property
    def is_plain_list(self) -> bool:
        """Whether it is a list of single values, which is shown and compared whole."""
        return self.entry_type is not None and not self.is_table

    @property
    def entry_type(self) -> inspect.Type | None:
        """The type of its entries, if it is a list or a table of single values."""
        declared = _declared_entry_type(self.info)
        if declared is None:
            return None
        info, _ = _unwrapped(declared)
        return info if isinstance(info, _SINGLE_TYPES) else None

    @property
    def name(self) -> str:
        return " › ".join(self.titles)

    def part(self, key: str, title: str, declared: inspect.Type, held: object, is_entry: bool = False) -> "Value":
        info, is_optional = _unwrapped(declared)
        return Value((*self.path, key), (*self.titles, title), info, held, is_optional, is_entry)


class Difference(Struct, frozen=True, omit_defaults=True):
    """A value that has changed, in words."""

    name: str
    before: str
    after: str
    # A whole record, such as a ship, is added or removed. A single value always counts as changed.
    how: Literal["changed", "added", "removed"] = "changed"


@dataclass
class Values:
    """Finds, names and reads the values of one campaign's game."""

    campaign: Campaign[Any]
    glossary: Glossary
    # An override from an earlier format may name a value that is no longer offered.
    shows_hidden: bool = False

    @property
    def root(self) -> Value:
        game = self.campaign.game
        return Value((), (), _type_info(game.__class__), game)

    def at(self, path: Path) -> Value:
        """Finds the value at a path, or refuses."""
        value = self.root
        for given in path:
            # An override in an old journal names a field that has been renamed since by its stored name.
            renamed = {field.encode_name: field.name for field in getattr(value.info, "fields", ())}
            key = renamed.get(given, given)
            part = next((each for each in self.parts(value) if each.path[-1] == key), None)
            if part is None:
                raise Refusal("The campaign has no such value; it may have gone since you looked.")
            value = part
        return value

    def parts(self, value: Value) -> Iterator[Value]:
        """Lists the fields of a struct, or the entries of a table or a list."""
        if isinstance(value.held, Struct):
            yield from self._fields(value)
        elif isinstance(value.held, dict):
            for key, item in value.held.items():
                yield self._entry(value, key, str(key), self._word(str(key)), item)
        elif isinstance(value.held, list | tuple):
            for index, item in enumerate(value.held):
                yield self._entry(value, index, key_of(index, item), f"No. {index + 1}", item)

    def singles(self, value: Value) -> Iterator[Value]:
        """Lists every single value under that one, however deep."""
        for part in self.parts(value):
            if part.is_single:
                yield part
            else:
                yield from self.singles(part)

    def shown(self, value: Value) -> str:
        """Puts a value into a few words."""
        held = value.held
        if isinstance(held, bool):
            return "yes" if held else "no"
        if isinstance(held, int):
            return f"{held:,}"
        if isinstance(held, Struct):
            return "…"
        if not held:
            return "none"
        if isinstance(held, str):
            return self._shown_text(value)
        if value.is_plain_list and len(held) <= _MOST_LISTED:
            return listed(self.shown(part) for part in self.parts(value))
        return f"{len(held):,} in all"

    def key_from(self, typed: str) -> str:
        """Gives the key that was meant by a player's name, a title in the glossary, or a place's name and number."""
        keys = {title.casefold(): key for key, title in self.glossary.words.items() if not key.islower()}
        keys |= {player.name.casefold(): player.id for player in self.campaign.players.values()}
        if typed.casefold() in keys:
            return keys[typed.casefold()]
        place = re.fullmatch(r".* \(([0-9]+)\)", typed)
        return place[1] if place and self.glossary.places else typed

    def read(self, info: inspect.Type, typed: str, is_optional: bool = False) -> object:
        """Reads what was typed as a single value of that type, or refuses."""
        if is_optional and not typed:
            return None
        if isinstance(info, inspect.BoolType):
            return _read_option(typed, _FLAGS)
        if isinstance(info, inspect.LiteralType):
            return _read_option(typed, {str(option): option for option in info.values})
        if isinstance(info, inspect.IntType):
            return _read_number(typed)
        if isinstance(info, inspect.StrType):
            return self.key_from(typed)
        raise Refusal("That is made of several values; open it, and override one of them.")

    def _fields(self, value: Value) -> Iterator[Value]:
        hidden = {*_ALWAYS_HIDDEN, *self.glossary.hidden, *getattr(value.held, "HIDDEN", ())}
        for field in getattr(value.info, "fields", ()):
            is_id_counter = field.name.endswith("made")
            if self.shows_hidden or not (field.name in hidden or is_id_counter):
                part = value.part(field.name, self._word(field.name), field.type, getattr(value.held, field.name))
                yield part._replace(has_free_entries=field.name not in _FIXED_TABLES)

    def _entry(self, holder: Value, position: Any, key: str, usual_title: str, item: object) -> Value:
        """Describes an entry. `position` is its key in a table, or its index in a list."""
        title = self.glossary.entry(self.campaign.game, holder.path[-1], str(position), item)
        if not title and position not in self.campaign.players:
            title = getattr(item, "name", "")
        if isinstance(holder.info, inspect.TupleType):
            return holder.part(key, title or usual_title, holder.info.item_types[position], item)
        declared = _declared_entry_type(holder.info) or inspect.AnyType()
        return holder.part(key, title or usual_title, declared, item, is_entry=holder.has_free_entries)

    def _word(self, key: str) -> str:
        if key in self.campaign.players:
            return self.campaign.players[key].name
        return self.glossary.words.get(key) or _USUAL_WORDS.get(key) or sentence(key.replace("_", " "))

    def _shown_text(self, value: Value) -> str:
        text = value.held
        if text.isdigit() and self.glossary.places.intersection(value.path[-2:]):
            return self.glossary.place(self.campaign.game, text)
        if text in self.campaign.players:
            return self.campaign.players[text].name
        return plain(text)


def key_of(index: int, item: object) -> str:
    """Gives an entry's id if it has one, so that an override still means it after an amendment shortens its list."""
    return str(getattr(item, "id", index))


def changed(holder: Any, path: Path, change: Callable[[Any], Any]) -> Any:
    """Gives a copy with what is at `path` changed. A struct's `overridden` method may refuse or adjust the change."""
    if not path:
        return change(holder)
    key = path[0]
    rest = path[1:]
    if isinstance(holder, Struct):
        new = replace(holder, **{key: changed(getattr(holder, key), rest, change)})
        return new.overridden() if hasattr(new, "overridden") else new
    if isinstance(holder, dict):
        return {each: changed(item, rest, change) if str(each) == key else item for each, item in holder.items()}
    items = (changed(item, rest, change) if key_of(index, item) == key else item for index, item in enumerate(holder))
    return type(holder)(items)


def differences(before: Values, after: Values) -> Iterator[Difference]:
    """Lists what differs between two games, but for the fields that the glossary calls minor."""
    return _differences(before, before.root, after, after.root)


def _differences(before: Values, old: Value, after: Values, new: Value) -> Iterator[Difference]:
    if old.held == new.held:
        return
    if old.is_single or new.is_single or old.is_plain_list:
        yield Difference(new.name, before.shown(old), after.shown(new))
        return
    old_parts = _major_parts(before, old)
    new_parts = _major_parts(after, new)
    for key in old_parts | new_parts:
        if key not in new_parts:
            yield _removal(before, old_parts[key])
        elif key not in old_parts:
            yield _addition(after, new_parts[key])
        else:
            yield from _differences(before, old_parts[key], after, new_parts[key])


def _major_parts(values: Values, value: Value) -> dict[str, Value]:
    return {part.path[-1]: part for part in values.parts(value) if part.path[-1] not in values.glossary.minor}


def _addition(values: Values, value: Value) -> Difference:
    if value.is_single:
        return Difference(value.name, "none", values.shown(value))
    return Difference(value.name, "none", "there", "added")


def _removal(values: Values, value: Value) -> Difference:
    if value.is_single:
        return Difference(value.name, values.shown(value), "gone")
    return Difference(value.name, "there", "gone", "removed")


@cache
def _type_info(game_type: Any) -> inspect.Type:
    return inspect.type_info(game_type)


def _unwrapped(info: inspect.Type) -> tuple[inspect.Type, bool]:
    """Gives a type without its annotations or None, and whether it may be None."""
    if isinstance(info, inspect.Metadata):
        return _unwrapped(info.type)
    if isinstance(info, inspect.UnionType):
        first, _ = _unwrapped(info.types[0])
        return first, info.includes_none
    return info, False


def _declared_entry_type(info: inspect.Type) -> inspect.Type | None:
    if isinstance(info, inspect.DictType):
        return info.value_type
    if isinstance(info, inspect.CollectionType):
        return info.item_type
    return None


def _read_option(typed: str, options: dict[str, Any]) -> object:
    if typed.lower() not in options:
        raise Refusal(f"That must be {listed(filter(None, options), 'or')}; it is {quoted(typed)}.")
    return options[typed.lower()]


def _read_number(typed: str) -> int:
    refusal = Refusal(f"That must be a whole number, up to {LARGEST_NUMBER:,}; it is {quoted(typed)}.")
    try:
        number = msgspec.convert(typed.replace(",", "").replace("−", "-").lstrip("+"), int, strict=False)
    except msgspec.ValidationError:
        raise refusal from None
    if abs(number) > LARGEST_NUMBER:
        raise refusal
    return number
