"""A line of the log, and its place in a reader's stream."""

from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from warroom.engine.events import Event, read_event
from warroom.engine.state import PUBLIC
from warroom.engine.working import Working

# The kind of correction that took a line back.
StruckBy = Literal["undo", "amend", "rewind"]


class Line(Struct, frozen=True, omit_defaults=True):
    """An event with its time and its words. It is worded afresh whenever it is read from storage."""

    WORDING: ClassVar[tuple[str, ...]] = ("text", "rule", "loud")

    text: str
    turn: int
    at: int
    rule: str = ""
    workings: tuple[Working, ...] = ()
    loud: bool = False
    private: bool = False
    # An `Event`. A line of stored format 1 has none, and keeps the text that it was written with.
    event: Any = None

    def __post_init__(self) -> None:
        event = read_event(self.event) if isinstance(self.event, dict) else None
        if event is not None:
            force_setattr(self, "event", event)
            force_setattr(self, "text", event.words())
            force_setattr(self, "rule", event.rule)
            force_setattr(self, "loud", event.is_loud)

    @classmethod
    def of(cls, event: Event, turn: int, at: int, workings: tuple[Working, ...] = (), private: bool = False) -> "Line":
        return cls(event.words(), turn, at, event.rule, workings, event.is_loud, private, event)


class Logged(Struct, frozen=True):
    """A line in one stream. Readers number lines from these two counts, which never include others' secrets."""

    stream: str
    position: int
    publics_before: int
    line: Line
    # Only a replay sets this: the entry of the journal that it was playing.
    origin: int = 0

    @property
    def number(self) -> int:
        if self.stream == PUBLIC:
            return self.position
        return self.position + self.publics_before


class Mark(Struct, frozen=True):
    """A correction strikes a line out or, with None, lets it count again."""

    stream: str
    number: int
    struck: StruckBy | None
