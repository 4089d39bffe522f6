"""An action's form, ready to be drawn on a page of its own or inside another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from warroom.club.absence import BeAway
from warroom.club.form_inputs import nested
from warroom.club.gamesmaster_actions import End
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import Field, describe
from warroom.engine.real_dice import TypeDice
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.storage.seat_session import SeatSession
from warroom.web.rendering import macros

_SHARED_WIDGETS: dict[type[Action], str] = {TypeDice: "dice.html", End: "end.html", BeAway: "away.html"}


@dataclass
class Form:
    session: SeatSession
    task: Task | None
    action: type[Action]
    # The campaign's page to show afterwards.
    back: str = ""
    # What the person typed. It is None until the form has been sent once.
    typed: Mapping[str, str] | None = None
    # What the inputs hold until then.
    at_first: Mapping[str, str] = field(default_factory=dict)
    # The view that a widget starts from, if not the seat's.
    starting_view: View[Any] | None = None
    refusal: Refusal | None = None
    # The text in the box for pasting a list.
    paste: str = ""
    # About an imported list: reasons to doubt it, and then what was done with it.
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()
    # Rows from a catalogue, to pick from.
    offers: Sequence[Mapping[str, str]] = ()

    @property
    def view(self) -> View[Any]:
        return self.starting_view or self.session.view

    @property
    def subject(self) -> str:
        return self.task.subject if self.task else ""

    @property
    def id(self) -> str:
        return f"{self.action.tag()}-{self.task.id if self.task else ''}"

    @property
    def record(self) -> Field:
        """Describes the action's fields."""
        return describe(self.action)

    @cached_property
    def values(self) -> dict[str, Any]:
        """Gives what was typed, nested as the action's fields are."""
        return {} if self.typed is None else nested(self.record, self.typed)

    @cached_property
    def choices(self) -> dict[str, Choices]:
        return self.action.choices(self.session.view, self.subject)

    @property
    def widget(self) -> Any:
        """Gives the macros that draw this action's inputs, if it has its own."""
        if self.action in _SHARED_WIDGETS:
            return macros(_SHARED_WIDGETS[self.action])
        ruleset = self.session.ruleset
        widget = ruleset.interface.widgets.get(self.action)
        return macros(f"{ruleset.key}/{widget.template}") if widget else None
