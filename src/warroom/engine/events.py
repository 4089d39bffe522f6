"""Events: the facts that rules state. The log, news, notices, sheets and chronicle are all made from them."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """Something that happened.

    Its fields hold facts: numbers, keys, players, and names that people typed. They never hold a sentence of ours.
    Its tag and its fields' names are stored, so they stay as they are, and a field that is added has a default.
    """

    @property
    def rule(self) -> str:
        """The id of the rule that it follows from."""
        return ""

    @property
    def is_loud(self) -> bool:
        """Whether it stands out in the log, and is sent to the club's chat."""
        return False

    @property
    def is_history(self) -> bool:
        """Whether the chronicle tells of it."""
        return self.is_loud

    @property
    def is_hearsay(self) -> bool:
        """Whether it is news that may be untrue, which the chronicle leaves out once the fog is lifted."""
        return False

    @property
    def is_routine(self) -> bool:
        """Whether it says no more than that somebody has answered, so that the Now page shows it last."""
        return False

    @property
    def is_clerical(self) -> bool:
        """Whether it is the club's business and no part of play, so that no correction strikes it out."""
        return False

    def gist(self) -> object:
        """Gives the facts by which a correction judges whether it still happened. They are usually all of its facts."""
        return self

    def words(self) -> str:
        """Puts it into a sentence. Nothing reads the sentence back, so it can be reworded at any time."""
        raise NotImplementedError

    def warning(self) -> str:
        """Gives the part of its words that warns of a problem, for a page that has no room for the rest."""
        return ""


class CitingEvent(Event, frozen=True):
    """An event of a shared part, which cites whichever rule its ruleset has on the matter."""

    rule_id: str

    @property
    def rule(self) -> str:
        return self.rule_id


_TYPES_BY_TAG: dict[object, type[Event]] = {}


def event_types(base: type[Event] = Event) -> Iterator[type[Event]]:
    """Lists every kind of event that has been declared, by Warroom or by an installed ruleset."""
    for declared in base.__subclasses__():
        yield declared
        yield from event_types(declared)


def read_event(stored: dict[str, Any]) -> Event | None:
    """Gives None for an event that no installed ruleset declares in that shape."""
    declared: Any = _type_of(stored)
    if declared is None:
        return None
    try:
        if getattr(declared, "__parameters__", ()):
            # An event that is generic holds another, whose tag says which it is.
            inner = (value for value in stored.values() if isinstance(value, dict) and "type" in value)
            declared = declared[tuple(_type_of(value) for value in inner)]
        event: Event = msgspec.convert(stored, declared)
    except (msgspec.ValidationError, TypeError):
        return None
    return event


def _type_of(stored: dict[str, Any]) -> type[Event] | None:
    tag = str(stored.get("type"))
    if tag not in _TYPES_BY_TAG:
        _TYPES_BY_TAG.update((each.__struct_config__.tag, each) for each in event_types())
    return _TYPES_BY_TAG.get(tag)
