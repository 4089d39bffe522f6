"""The rulebook that players read. In the text, ◆ opens a ruling of ours."""

from msgspec import Struct


class Rule(Struct, frozen=True):
    id: str
    title: str
    text: str


class Chapter(Struct, frozen=True):
    title: str
    rules: tuple[Rule, ...]


class Rulebook(Struct, frozen=True):
    credit: str
    chapters: tuple[Chapter, ...]
