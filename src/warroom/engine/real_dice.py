"""For a club that rolls real dice: play stops before a roll, until the gamesmaster has typed them in.

Where games go on side by side, only the one that needs the roll stops.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.dice import Dice, Die, seed_hash
from warroom.engine.events import Event
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, PendingDice
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count
from warroom.engine.view import View

MOST_AT_ONCE = 60


class DiceGroup(NamedTuple):
    """A part of play that can wait for its dice while the rest goes on."""

    # The subject of its tasks.
    subject: str
    title: str
    # How the purpose of each of its rolls begins.
    prefix: str


ALL_OF_PLAY = DiceGroup("", "", "")


def group_of(purpose: str, groups: Iterable[DiceGroup]) -> DiceGroup:
    return next((group for group in groups if purpose.startswith(group.prefix)), ALL_OF_PLAY)


class Rehearsal(Dice):
    """Finds out which dice a move will want."""

    def __init__(self, seed: str, pending_dice: PendingDice, groups: Sequence[DiceGroup]) -> None:
        super().__init__(seed)
        self.typed = pending_dice.faces
        self.wanted: list[Die] = []
        self._waived = pending_dice.waived
        self._groups = groups
        self._asked_of = Counter[DiceGroup]()

    def roll(self, purpose: str, sides: int = 6, label: str = "") -> int:
        group = group_of(purpose, self._groups)
        asked = self._asked_of[group]
        if not label or purpose in self.typed or group.subject in self._waived or asked >= MOST_AT_ONCE:
            return super().roll(purpose, sides, label)
        self.wanted.append(Die(purpose, sides, label))
        self._asked_of[group] += 1
        # The stand-in face is never a tie or the highest, which would call for more dice than may be needed.
        return 1 + asked % max(sides - 1, 2)

    def still_to_roll(self) -> PendingDice | None:
        """Gives the dice that were wanted, with those typed in so far for the same parts of play."""
        if not self.wanted:
            return None
        faces = {
            purpose: face for purpose, face in self.typed.items() if group_of(purpose, self._groups) in self._asked_of
        }
        return PendingDice(tuple(self.wanted), faces)


class DiceTask(Task, frozen=True, kw_only=True):
    dice: tuple[Die, ...]


def dice_tasks(pending_dice: PendingDice, groups: Sequence[DiceGroup]) -> Iterator[DiceTask]:
    """Makes a task for each part of play that is waiting."""
    wanted: dict[DiceGroup, list[Die]] = {}
    for die in pending_dice.wanted:
        wanted.setdefault(group_of(die.purpose, groups), []).append(die)
    for group, dice in wanted.items():
        key = TaskKey("dice", subject=seed_hash(dice[0].purpose)[:8])
        yield DiceTask(
            key=key,
            title=f"Real dice for {group.title}" if group.title else "Real dice",
            owners=(GAMESMASTER,),
            offers=ANSWERS,
            default=LetWarroomRoll(),
            if_silent="They are left to Warroom.",
            clock=key.id,
            subject=group.subject,
            dice=tuple(dice),
        )


def _dice_for(subject: str, tasks: Iterable[Task]) -> tuple[Die, ...]:
    return next(task.dice for task in tasks if isinstance(task, DiceTask) and task.subject == subject)


def _stop_asking(context: Context[Any]) -> tuple[PendingDice, tuple[Die, ...]]:
    """Takes the dice of the task that is being answered off the pending list."""
    pending_dice = context.campaign.pending_dice
    assert pending_dice
    dice = _dice_for(context.subject, context.dice_tasks())
    pending_dice.wanted = tuple(die for die in pending_dice.wanted if die not in dice)
    return pending_dice, dice


def check_faces(dice: tuple[Die, ...], faces: tuple[int, ...]) -> None:
    if len(faces) != len(dice):
        raise Refusal(f"That needs {count(len(dice), 'die', 'dice')}, and you gave {len(faces)}.")
    for die, face in zip(dice, faces, strict=True):
        if not 0 < face <= die.sides:
            raise Refusal(f"{die.label}: a D{die.sides} cannot show {face}.")


class DiceTyped(Event, frozen=True, tag="dice_typed"):
    rule = "CO-6"
    faces: tuple[int, ...]

    def words(self) -> str:
        return f"The gamesmaster typed in real dice: {', '.join(map(str, self.faces))}."


class DiceLeftToWarroom(Event, frozen=True, tag="dice_left_to_warroom"):
    rule = "CO-6"

    def words(self) -> str:
        return "No real dice were typed in, so Warroom rolls these."


class TypeDice(Action, frozen=True, tag="type_dice"):
    """A face for each of the task's `dice`, in their order. The view's `dice_wanted` are the first such task's."""

    label = "Enter the dice"
    undo = "never"
    faces: Annotated[tuple[Annotated[int, Meta(ge=0, le=1000)], ...], about("Dice", max_length=MOST_AT_ONCE)]

    def check(self, view: View[Any], subject: str) -> None:
        check_faces(_dice_for(subject, view.tasks), self.faces)

    def apply(self, context: Context[Any]) -> None:
        pending_dice, dice = _stop_asking(context)
        pending_dice.faces |= {die.purpose: face for die, face in zip(dice, self.faces, strict=True)}
        context.emit(DiceTyped(self.faces))


class LetWarroomRoll(Action, frozen=True, tag="let_warroom_roll"):
    label = "Let Warroom roll these"
    undo = "never"

    def apply(self, context: Context[Any]) -> None:
        pending_dice, _ = _stop_asking(context)
        pending_dice.waived.append(context.subject)
        context.emit(DiceLeftToWarroom())


ANSWERS: tuple[type[Action], ...] = (TypeDice, LetWarroomRoll)
