"""What a campaign is waiting for. Tasks are worked out from the state, never stored."""

from msgspec import Struct
from msgspec.structs import force_setattr

from warroom.engine.actions import Action
from warroom.engine.text import number_in


class Withheld(Struct, frozen=True):
    """An action that would be offered if things were otherwise, and why it is not."""

    action: type[Action]
    sentence: str
    rule: str


class Caution(Struct, frozen=True):
    """What an action would do under one task, in place of its usual warning."""

    action: type[Action]
    sentence: str


class TaskKey(Struct, frozen=True, gc=False):
    """Names one question for good: once the question changes, so does the key, and old answers are stale."""

    kind: str
    turn: int | None = None
    # What it is about, such as a battle.
    subject: str = ""
    # Counts the times that it has been asked about that subject.
    revision: int | None = None
    player: str = ""

    @property
    def id(self) -> str:
        """The key as addresses and the API carry it, such as "orders-3-p1"."""
        text = self.kind
        if self.turn is not None:
            text += f"-{self.turn}"
        if self.subject:
            text += f"-{self.subject}"
        if self.revision is not None:
            text += f"-{self.revision}"
        if self.player:
            text += f"-{self.player}"
        return text

    @classmethod
    def read(cls, task_id: str) -> "TaskKey":
        """Recovers what it can of a key whose task has gone. All that follows the turn is left in `subject`."""
        kind, _, rest = bare(task_id).partition("-")
        first, _, after = rest.partition("-")
        turn = number_in(first, -1)
        return cls(kind, None, rest) if turn < 0 else cls(kind, turn, after)

    def why_past(self, turn: int) -> str:
        """Says that its task was for an earlier turn, or else gives ""."""
        if self.turn is None or self.turn >= turn:
            return ""
        return f"it was for turn {self.turn}, and this is turn {turn}"

    def is_about(self, subject: str) -> bool:
        """Whether the id goes on from its kind with that subject, which may itself begin with the turn."""
        return f"{self.id}-".startswith(f"{self.kind}-{subject}-")


class Task(Struct, frozen=True, kw_only=True):
    key: TaskKey
    # The key's id. A view adds a suffix to one that a correction has brought round again.
    id: str = ""
    title: str
    owners: tuple[str, ...]
    offers: tuple[type[Action], ...]
    # False for what may be done but holds nobody up, such as changing sealed orders.
    waits: bool = True
    # It holds nobody up, but its owner is being asked something, and so is told.
    is_request: bool = False
    default: Action | None = None
    if_silent: str = ""
    # Tasks that wait and name the same clock share a deadline.
    clock: str = ""
    # A deadline before this time leaves the task open.
    not_before: int = 0
    # It waits even for someone who is away, since its default would hand another player something.
    is_patient: bool = False
    subject: str = ""
    withheld: tuple[Withheld, ...] = ()
    warnings: tuple[Caution, ...] = ()
    # Only its owners may know that a secret task exists.
    secret: bool = False
    # Which of the ruleset's veils stands for it, if it is secret and waits.
    veil: str = "secret"

    def __post_init__(self) -> None:
        if not self.id:
            force_setattr(self, "id", self.key.id)

    def offers_type(self, tag: str) -> bool:
        return any(action.tag() == tag for action in self.offers)

    @property
    def kind(self) -> str:
        return self.key.kind

    @property
    def asks(self) -> bool:
        """Whether it is its owner's move."""
        return self.waits or self.is_request


class Wait(Struct, frozen=True):
    """What others may know of a task that holds them up."""

    task: str
    title: str
    owners: tuple[str, ...]
    if_silent: str
    subject: str
    due: int | None
    is_patient: bool = False
    is_forfeit: bool = False
    kind: str = ""


def veil(name: str, title: str, if_silent: str) -> Wait:
    """Stands for secret waits of one sort, and says nothing of whose they are, how many, or whether there are any."""
    return Wait(name, title, (), if_silent, "", None)


def bare(task_id: str) -> str:
    """Gives the id as its ruleset made it. Views add a suffix to one that a correction has brought round again."""
    return task_id.partition("~")[0]
