"""A line of the log, and its place in a reader's stream."""

from typing import Any, ClassVar, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, force_setattr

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
    # A correction put it into the past. `turn` and `at` say where it belongs, and not when it was written.
    corrected: bool = False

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

    @property
    def has_event(self) -> bool:
        return isinstance(self.event, Event)

    @property
    def event_type(self) -> str | None:
        """The tag of its event."""
        return str(self.event.__struct_config__.tag) if self.has_event else None

    @property
    def facts(self) -> dict[str, Any]:
        """The fields of its event, as plain data."""
        if not self.has_event:
            return {}
        values = msgspec.to_builtins(astuple(self.event))
        return dict(zip(self.event.__struct_encode_fields__, values, strict=True))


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
