"""What a ruleset may add to the plain pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from warroom.engine.actions import Action
from warroom.engine.glossary import Glossary
from warroom.engine.log import Line
from warroom.engine.records import Records
from warroom.engine.view import View


@dataclass(frozen=True)
class Widget:
    """A form of its own for an action, as a template of the ruleset with the macros that `form.html` names."""

    template: str
    # Turns the widget's inputs into the action's fields, where they are not named after them.
    read: Callable[[View[Any], str, Mapping[str, str]], dict[str, Any]] | None = None
    # Corrects rows that have just been imported, in place, and says what it changed.
    review: Callable[[View[Any], list[dict[str, str]]], list[str]] | None = None


@dataclass(frozen=True)
class Page:
    """A page of the ruleset's own, drawn by its template of the same name. It has a tab if it has a title."""

    name: str
    title: str
    context: Callable[[View[Any], Mapping[str, str], Records], dict[str, Any]] = lambda view, query, records: {}
    # The page whose tab is lit while this one is open, if it has none.
    under: str = ""


@dataclass(frozen=True, kw_only=True)
class Interface:
    pages: tuple[Page, ...] = ()
    widgets: Mapping[type[Action], Widget] = field(default_factory=dict)
    # Functions that the ruleset's templates may call.
    helpers: Mapping[str, object] = field(default_factory=dict)
    # The lines that a player needs before them all turn, worded for them. The Now page's news leaves out their events.
    briefing: Callable[[View[Any]], Sequence[Line]] = lambda view: ()
    glossary: Glossary = field(default_factory=Glossary)
    # If so, the join form does not ask for one.
    has_own_factions: bool = False
