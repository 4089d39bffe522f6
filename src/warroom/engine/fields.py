"""Declared inputs. Forms, schemas, validation and error sentences all read this one description of a struct."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Meta, Struct, inspect

from warroom.engine.text import listed

Kind = Literal["text", "number", "flag", "date", "option", "list", "record", "object"]


def about(
    title: str,
    help: str | None = None,
    *,
    rule: str = "",
    group: str = "",
    aliases: tuple[str, ...] = (),
    options: tuple[str, ...] = (),
    rows: tuple[str, ...] = (),
    **limits: Any,
) -> Meta:
    """Describes a field.

    `aliases` are other column headings for it, `options` put a Literal's values in order, and `limits` are msgspec's.
    A list of records with `rows` is a table: it has one record for each of those headings, the first being their title.
    """
    extra: dict[str, Any] = {"rule": rule, "group": group, "aliases": aliases, "rows": rows}
    if options:
        extra["options"] = options
    if rows:
        limits["min_length"] = limits["max_length"] = len(rows) - 1
    return Meta(title=title, description=help, extra=extra, **limits)


def one_of(choices: str, title: str, help: str | None = None) -> Meta:
    """Describes a text field whose values come from the action's `choices` of that name."""
    return Meta(title=title, description=help, extra={"choices": choices}, extra_json_schema={"x-choices": choices})


@dataclass(frozen=True)
class Field:
    kind: Kind
    name: str = ""
    attribute: str = ""
    title: str = ""
    help: str = ""
    rule: str = ""
    group: str = ""
    aliases: tuple[str, ...] = ()
    choices: str = ""
    options: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None
    required: bool = True
    default: Any = None
    # A record's fields, or a list's item.
    parts: tuple["Field", ...] = ()

    def part(self, name: str) -> "Field | None":
        return next((part for part in self.parts if part.name == name), None)

    @property
    def expectation(self) -> str:
        """What a good value is, to follow "must be"."""
        match self.kind:
            case "text" if self.most and self.most == self.least:
                return f"text of {self.most} characters"
            case "number" if self.most is None:
                return f"a whole number, {self.least or 0:,} or more"
            case "number":
                return f"a whole number from {self.least or 0:,} to {self.most:,}"
            case "text" if self.most:
                return f"text of at most {self.most:,} characters"
            case "list" if self.most and self.most == self.least:
                return f"a list of {self.most} entries"
            case "list" if self.most:
                return f"a list of {f'{self.least} to' if self.least else 'at most'} {self.most:,} entries"
            case "list" if self.least:
                return f"a list of at least {self.least}"
            case "option":
                return listed(self.options, "or")
        plain = {"text": "text", "flag": "true or false", "date": "a date, such as 2030-12-31", "list": "a list"}
        return plain.get(self.kind, "an object")


@cache
def describe(struct: type[Struct]) -> Field:
    return _describe(inspect.type_info(struct))


def _describe(info: inspect.Type) -> Field:
    match info:
        case inspect.Metadata(type=inner, extra_json_schema=schema, extra=extra):
            schema = schema or {}
            title, help = schema.get("title", ""), schema.get("description", "")
            return replace(_describe(inner), title=title, help=help, **(extra or {}))
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return _describe(inner)
        case inspect.StructType(fields=fields):
            return Field("record", parts=tuple(_describe_member(member) for member in fields))
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
            return Field("list", least=least, most=most, parts=(_describe(item),))
        case inspect.LiteralType(values=values):
            return Field("option", options=tuple(map(str, values)))
        case inspect.IntType(ge=least, le=most):
            return Field("number", least=least, most=most)
        case inspect.StrType(min_length=least, max_length=most):
            return Field("text", least=least, most=most)
        case inspect.DateType():
            return Field("date")
        case inspect.BoolType():
            return Field("flag")
        case inspect.DictType():
            return Field("object")
    raise TypeError(f"An input cannot be declared as {info}")


def _describe_member(member: inspect.Field) -> Field:
    default = None if member.default is msgspec.NODEFAULT else member.default
    return replace(
        _describe(member.type),
        name=member.encode_name,
        attribute=member.name,
        required=member.required,
        default=default,
    )


@cache
def rows_field(struct: type[Struct]) -> Field | None:
    """Finds a struct's list of records that are typed in, and so can be imported."""
    lists = (part for part in describe(struct).parts if part.kind == "list" and not part.rows)
    return next((part for part in lists if part.parts[0].part("name")), None)


def changed_from_default(record: Struct) -> list[tuple[Field, Any]]:
    values = ((field, getattr(record, field.attribute)) for field in describe(type(record)).parts)
    return [(field, value) for field, value in values if value != field.default]


def chosen(field: Field, value: Any) -> Iterator[tuple[str, str]]:
    """Finds each value that has to be among some choices, and pairs it with the name of those choices."""
    if value is None:
        return
    if field.choices:
        yield field.choices, value
    elif field.kind == "record":
        for part in field.parts:
            if part.choices or part.parts:
                yield from chosen(part, getattr(value, part.attribute))
    elif field.kind == "list":
        for item in value:
            yield from chosen(field.parts[0], item)
