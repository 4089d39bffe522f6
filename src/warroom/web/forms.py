"""An action's form, ready to be drawn on a page of its own or inside another."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from warroom.club.absence import BeAway
from warroom.club.awards import Award
from warroom.club.contests import GivePoints
from warroom.club.form_inputs import nested
from warroom.club.friendlies import RecordFriendly
from warroom.club.gamesmaster_actions import End
from warroom.club.meetings import SetMeetings
from warroom.club.sides import NameSides, RestyleSide
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import Field, describe, rows_field
from warroom.engine.real_dice import TypeDice
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.storage.seat_session import SeatSession
from warroom.web.rendering import macros

_SHARED_WIDGETS: dict[type[Action], str] = {
    TypeDice: "dice.html",
    End: "end.html",
    BeAway: "away.html",
    SetMeetings: "meetings.html",
    Award: "award.html",
    NameSides: "side_names.html",
    RestyleSide: "side_style.html",
    GivePoints: "give_points.html",
    RecordFriendly: "friendly.html",
}


# With more choices than this, a list to tap would be too long.
_MOST_PICKS = 12


class Input(NamedTuple):
    """One of an action's fields, and the way in which it is drawn."""

    field: Field
    style: Literal["picks", "menu", "tick", "box"]
    choices: Choices | None = None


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
    def heading(self) -> str:
        """Gives the task's title, unless that would not say which of the task's actions this is."""
        task = self.task
        if task and (task.waits or task.subject or len(task.offers) == 1):
            return task.title
        return self.action.label

    @property
    def takes_files(self) -> bool:
        return rows_field(self.action) is not None

    def inputs(self, named: Container[str] | None = None) -> list[Input]:
        """Lists the inputs that can be drawn from the action's declaration: all of them, or those `named`."""
        idle = self.action.idle_fields(self.view)
        wanted = [part for part in self.record.parts if part.name not in idle and (not named or part.name in named)]
        return [found for part in wanted if (found := self._input_for(part))]

    def _input_for(self, part: Field) -> Input | None:
        is_list = part.kind == "list"
        choices_name = part.parts[0].choices if is_list else part.choices
        if not choices_name:
            if is_list:
                # Only a widget can draw a list with no choices.
                return None
            return Input(part, "tick" if part.kind == "flag" else "box")
        choices = self.choices[choices_name]
        if not choices.labels:
            return None
        may_be_left_out = part.default is None and not part.required
        suits_a_menu = len(choices.labels) > _MOST_PICKS or may_be_left_out
        if suits_a_menu and not is_list and not choices.hints:
            return Input(part, "menu", choices)
        return Input(part, "picks", choices)

    @property
    def widget(self) -> Any:
        """Gives the macros that draw this action's inputs, if it has its own."""
        if self.action in _SHARED_WIDGETS:
            return macros(_SHARED_WIDGETS[self.action])
        ruleset = self.session.ruleset
        widget = ruleset.interface.widgets.get(self.action)
        return macros(f"{ruleset.key}/{widget.template}") if widget else None
