"""Every value in a game, named as a gamesmaster would know it: to browse, compare and override."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from warroom.engine.glossary import Glossary
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.text import listed, plain, quoted, sentence

LARGEST = 1_000_000
LONGEST = 200
# What play is built on. A field whose name ends in "made" counts out ids.
_HIDDEN = {"id", "turn", "phase", "settings", "requests"}
_WORDS = {
    "fleets": "Forces",
    "filings": "Reports in progress",
    "applicants": "Latecomers' forces",
    "cp": "CP",
    "hull_left": "Hull left",
}


class Value(NamedTuple):
    path: tuple[str, ...]
    titles: tuple[str, ...]
    info: inspect.Type
    held: Any
    is_optional: bool = False
    # Of a list or a table, so that it can be taken out.
    is_entry: bool = False

    @property
    def is_single(self) -> bool:
        return self.held is None or isinstance(self.held, str | int)

    @property
    def name(self) -> str:
        return " › ".join(self.titles)


class Difference(Struct, frozen=True):
    name: str
    before: str
    after: str


@cache
def _type_of(game: Any) -> inspect.Type:
    return inspect.type_info(game)


def _bare(info: inspect.Type) -> tuple[inspect.Type, bool]:
    """Without its notes, and whether it may be None."""
    if isinstance(info, inspect.Metadata):
        return _bare(info.type)
    if isinstance(info, inspect.UnionType):
        return _bare(info.types[0])[0], info.includes_none
    return info, False


def key_of(index: int, item: object) -> str:
    """An entry that has an id goes by it, so that an override still means it when an amendment shortens its list."""
    return str(getattr(item, "id", index))


def entry_type(value: Value) -> inspect.Type | None:
    """What a list or a table holds, if it is single values."""
    inner = getattr(value.info, "value_type", None) or getattr(value.info, "item_type", None)
    singles = inspect.IntType | inspect.StrType | inspect.BoolType | inspect.LiteralType
    return info if inner and isinstance(info := _bare(inner)[0], singles) else None


@dataclass
class Values:
    campaign: Campaign[Any]
    glossary: Glossary
    # An override from an earlier format may name a value that is no longer offered.
    shows_hidden: bool = False

    @property
    def root(self) -> Value:
        return Value((), (), _type_of(self.campaign.game.__class__), self.campaign.game)

    def word(self, key: str) -> str:
        if player := self.campaign.players.get(key):
            return player.name
        return self.glossary.words.get(key) or _WORDS.get(key) or sentence(key.replace("_", " "))

    def parts(self, value: Value) -> Iterator[Value]:
        info, held = value.info, value.held
        if isinstance(held, Struct) and isinstance(info, inspect.StructType):
            for member in info.fields:
                hidden = {*_HIDDEN, *self.glossary.hidden, *getattr(held, "HIDDEN", ())}
                if self.shows_hidden or (member.name not in hidden and not member.name.endswith("made")):
                    inner, is_optional = _bare(member.type)
                    path, titles = (*value.path, member.name), (*value.titles, self.word(member.name))
                    yield Value(path, titles, inner, getattr(held, member.name), is_optional)
        elif isinstance(held, dict | list | tuple):
            is_table, fixed = isinstance(held, dict), getattr(info, "item_types", None)
            for key, item in held.items() if isinstance(held, dict) else enumerate(held):
                declared = fixed[key] if fixed else getattr(info, "value_type" if is_table else "item_type")
                title = self.glossary.entry(self.campaign.game, value.path[-1], str(key), item)
                usual = self.word(str(key)) if is_table else f"No. {key + 1}"
                title = title or (usual if key in self.campaign.players else getattr(item, "name", "") or usual)
                inner, is_optional = _bare(declared)
                yield Value(
                    (*value.path, str(key) if is_table else key_of(key, item)),
                    (*value.titles, title),
                    inner,
                    item,
                    is_optional,
                    not fixed,
                )

    def at(self, path: tuple[str, ...]) -> Value:
        value = self.root
        for key in path:
            if (part := next((each for each in self.parts(value) if each.path[-1] == key), None)) is None:
                raise Refusal("The campaign has no such value; it may have gone since you looked.")
            value = part
        return value

    def singles(self, value: Value) -> Iterator[Value]:
        for part in self.parts(value):
            yield from [part] if part.is_single else self.singles(part)

    def shown(self, value: Value) -> str:
        held = value.held
        if isinstance(held, bool):
            return "yes" if held else "no"
        if isinstance(held, int):
            return f"{held:,}"
        if isinstance(held, str) and held.isdigit() and self.glossary.places.intersection(value.path[-2:]):
            return self.glossary.place(self.campaign.game, held)
        if isinstance(held, str) and held:
            return player.name if (player := self.campaign.players.get(held)) else plain(held)
        if not held:
            return "none"
        if entry_type(value) and not isinstance(held, dict) and len(held) < 9:
            return listed(self.shown(part) for part in self.parts(value))
        return "…" if isinstance(held, Struct) else f"{len(held):,} in all"

    def key_from(self, typed: str) -> str:
        """A player may be given by name, and anything in the glossary by its title."""
        names = {player.name.casefold(): player.id for player in self.campaign.players.values()}
        titles = {title.casefold(): key for key, title in self.glossary.words.items() if not key.islower()}
        place = re.fullmatch(r".* \(([0-9]+)\)", typed) if self.glossary.places else None
        return (titles | names).get(typed.casefold(), place[1] if place else typed)

    def read(self, info: inspect.Type, typed: str, is_optional: bool = False) -> Any:
        if is_optional and not typed:
            return None
        if isinstance(info, inspect.BoolType):
            options: dict[str, Any] = {"yes": True, "no": False, "true": True, "false": False}
        elif isinstance(info, inspect.LiteralType):
            options = {str(each): each for each in info.values}
        elif isinstance(info, inspect.IntType):
            try:
                number = msgspec.convert(typed.replace(",", "").replace("−", "-").lstrip("+"), int, strict=False)
            except msgspec.ValidationError:
                number = LARGEST + 1
            if abs(number) > LARGEST:
                raise Refusal(f"That must be a whole number, up to {LARGEST:,}; it is {quoted(typed)}.")
            return number
        elif isinstance(info, inspect.StrType):
            return self.key_from(typed)
        else:
            raise Refusal("That is made of several values; open it, and override one of them.")
        if typed.lower() not in options:
            raise Refusal(f"That must be {listed(filter(None, options), 'or')}; it is {quoted(typed)}.")
        return options[typed.lower()]


def changed(holder: Any, path: tuple[str, ...], change: Callable[[Any], Any]) -> Any:
    """A copy, with what is at `path` changed. A struct with the method `overridden` gets the last word."""
    if not path:
        return change(holder)
    key, rest = path[0], path[1:]
    if isinstance(holder, Struct):
        new = replace(holder, **{key: changed(getattr(holder, key), rest, change)})
        return new.overridden() if hasattr(new, "overridden") else new
    if isinstance(holder, dict):
        return holder | {key: changed(holder[key], rest, change)}
    return type(holder)(
        changed(item, rest, change) if key_of(n, item) == key else item for n, item in enumerate(holder)
    )


def differences(
    before: Values, after: Values, old: Value | None = None, new: Value | None = None
) -> Iterator[Difference]:
    old, new = old or before.root, new or after.root
    if old.held == new.held:
        return
    is_short_list = entry_type(old) and not isinstance(old.held, dict)
    if old.is_single or new.is_single or is_short_list:
        yield Difference(new.name, before.shown(old), after.shown(new))
        return

    def by_identity(values: Values, value: Value) -> dict[str, Value]:
        return {part.path[-1]: part for part in values.parts(value) if part.path[-1] not in values.glossary.minor}

    olds, news = by_identity(before, old), by_identity(after, new)
    for key in olds | news:
        if key in olds and key in news:
            yield from differences(before, after, olds[key], news[key])
        elif key in olds:
            yield Difference(olds[key].name, before.shown(olds[key]) if olds[key].is_single else "there", "gone")
        else:
            yield Difference(news[key].name, "none", after.shown(news[key]) if news[key].is_single else "there")
