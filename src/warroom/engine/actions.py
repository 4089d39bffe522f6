"""An action is declared once: a struct of fields, the choices for them, a check and an effect."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from warroom.engine.fields import chosen, describe
from warroom.engine.refusal import Refusal

T = TypeVar("T")
# Views, tasks and contexts all hold actions, so this module cannot name them. Each action names its own.
AnyView = Any
AnyTask = Any
AnyContext = Any


@dataclass(frozen=True)
class Choices:
    """The values that a field may take just now, and the sentence for any other."""

    labels: Mapping[str, str]
    why_not: Callable[[str], str]
    rule: str = ""
    # A second line for a value, on forms.
    hints: Mapping[str, str] = field(default_factory=dict)


class Worded(Mapping[str, str], Generic[T]):
    """Labels that are made only when they are shown, since checking an action needs just the keys."""

    def __init__(self, things: Mapping[str, T], words: Callable[[T], str] = str) -> None:
        self._things = things
        self._words = words

    def __getitem__(self, key: str) -> str:
        return self._words(self._things[key])

    def __contains__(self, key: object) -> bool:
        return key in self._things

    def __iter__(self) -> Iterator[str]:
        return iter(self._things)

    def __len__(self) -> int:
        return len(self._things)


class Action(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """Choices and checks see only the actor's view, so no refusal can give a secret away or change anything."""

    label: ClassVar[str]
    # Asked before the action is sent, when it is hard to take back.
    warning: ClassVar[str] = ""
    # Until it is revealed, others may learn only that the task was answered. The shared tests hold a ruleset to this.
    is_sealed: ClassVar[bool] = False
    # It can usually be taken back if nothing followed from it. With "unless rolled", what follows reveals nothing.
    undo: ClassVar[Literal["if quiet", "unless rolled", "never"]] = "if quiet"
    # It is the club's business and no part of play, so corrections leave it be.
    is_clerical: ClassVar[bool] = False
    # As the default of a player who is away, it gives up their game.
    is_forfeit: ClassVar[bool] = False
    # Its maker is given a new personal link to pass on.
    makes_link: ClassVar[bool] = False

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def choices(cls, view: AnyView, subject: str) -> dict[str, Choices]:
        return {}

    @classmethod
    def warning_for(cls, view: AnyView, task: AnyTask) -> str:
        """Gives the warning that a page shows before the action is sent."""
        cautions = task.warnings if task else ()
        return next((caution.sentence for caution in cautions if caution.action is cls), cls.warning)

    @classmethod
    def as_it_stands(cls, view: AnyView) -> "Action | None":
        """Gives the action that would change nothing, for its form to start from."""
        return None

    @classmethod
    def idle_fields(cls, view: AnyView) -> tuple[str, ...]:
        """Lists the fields that mean nothing in this campaign, for its form to leave out."""
        return ()

    def tasks_named(self) -> tuple[str, ...]:
        """Lists the ids of any tasks that its fields name."""
        return ()

    def check(self, view: AnyView, subject: str) -> None:
        """Refuses what the fields' types and choices let through but the rules do not."""

    def check_time(self, view: AnyView, now: int) -> None:
        """Refuses what makes no sense at this moment."""

    def apply(self, context: AnyContext) -> None:
        """Makes the action's own change and never refuses. Reveals and rolls belong in the ruleset's `advance`."""
        raise NotImplementedError

    def validate(self, view: AnyView, subject: str) -> None:
        if choices := self.choices(view, subject):
            for name, value in chosen(describe(type(self)), self):
                if value not in choices[name].labels:
                    raise Refusal(choices[name].why_not(value), choices[name].rule)
        self.check(view, subject)
