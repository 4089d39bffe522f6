"""For a club that rolls real dice: play stops before a roll, until the gamesmaster has typed them in."""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from warroom.engine.actions import Action
from warroom.engine.dice import Dice, Die, seed_hash
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Cup
from warroom.engine.step import Step
from warroom.engine.tasks import Task
from warroom.engine.text import count

if TYPE_CHECKING:
    from warroom.engine.view import View

MOST_AT_ONCE = 60


class Rehearsal(Dice):
    """Finds out which dice a step will want."""

    def __init__(self, seed: str, cup: Cup) -> None:
        super().__init__(seed)
        self.typed = cup.faces
        self.wanted: list[Die] = []

    def roll(self, purpose: str, sides: int = 6, label: str = "") -> int:
        if not label or purpose in self.typed or len(self.wanted) >= MOST_AT_ONCE:
            return super().roll(purpose, sides, label)
        self.wanted.append(Die(purpose, sides, label))
        # Neither a tie nor the highest face, which call for more dice. If the real ones do, those are asked for next.
        return 1 + (len(self.wanted) - 1) % max(sides - 1, 2)


def check_faces(dice: tuple[Die, ...], faces: tuple[int, ...]) -> None:
    if len(faces) != len(dice):
        raise Refusal(f"That needs {count(len(dice), 'die', 'dice')}, and you gave {len(faces)}.")
    for die, face in zip(dice, faces, strict=True):
        if not 0 < face <= die.sides:
            raise Refusal(f"{die.label}: a D{die.sides} cannot show {face}.")


class TypeDice(Action, frozen=True, tag="type_dice"):
    """A face for each of the view's `dice_wanted`, in their order."""

    label = "Enter the dice"
    undo = "never"
    faces: Annotated[tuple[Annotated[int, Meta(ge=0, le=1000)], ...], about("Dice", max_length=MOST_AT_ONCE)]

    def check(self, view: "View[Any]", subject: str) -> None:
        check_faces(view.dice_wanted, self.faces)

    def apply(self, step: Step[Any]) -> None:
        cup = step.campaign.cup
        assert cup
        cup.faces |= {die.purpose: face for die, face in zip(cup.wanted, self.faces, strict=True)}
        cup.wanted = ()
        step.log(f"The gamesmaster typed in real dice: {', '.join(map(str, self.faces))}.", "CO-6")


class LetWarroomRoll(Action, frozen=True, tag="let_warroom_roll"):
    label = "Let Warroom roll these"
    undo = "never"

    def apply(self, step: Step[Any]) -> None:
        cup = step.campaign.cup
        assert cup
        cup.wanted, cup.is_waived = (), True
        step.log("No real dice were typed in, so Warroom rolls these.", "CO-6")


ANSWERS: tuple[type[Action], ...] = (TypeDice, LetWarroomRoll)


def dice_task(cup: Cup) -> Task:
    name = f"dice-{seed_hash(cup.wanted[0].purpose)[:8]}"
    return Task(
        id=name,
        title="Real dice",
        owners=(GAMESMASTER,),
        offers=ANSWERS,
        default=LetWarroomRoll(),
        if_silent="They are left to Warroom.",
        clock=name,
    )


class UseRealDice(Action, frozen=True, tag="use_real_dice"):
    label = "Roll real dice"
    warning = "Stop before every open roll, until you have typed in real dice?"
    is_clerical = True

    def apply(self, step: Step[Any]) -> None:
        if not step.ruleset.rolls_in_the_open:
            raise Refusal(
                "These rolls are secret, so play cannot stop for them. Amend a step to enter real dice.", "CO-6"
            )
        step.campaign.uses_real_dice = True
        step.log("From now on the club rolls real dice, and the gamesmaster types them in.", "CO-6", loud=True)


class UseOwnDice(Action, frozen=True, tag="use_warroom_dice"):
    label = "Let Warroom roll again"
    is_clerical = True

    def apply(self, step: Step[Any]) -> None:
        step.campaign.uses_real_dice = False
        step.log("From now on Warroom rolls the dice.", "CO-6", loud=True)
