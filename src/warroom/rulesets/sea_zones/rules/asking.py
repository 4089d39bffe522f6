"""Asking an Encounter's players for their part in its present step, and taking their answers."""

from typing import TypeVar

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.state import CLOCK
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.kit.sealed_choices import once_sealed, seal
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones

T = TypeVar("T")


def step_task(
    encounter: Encounter,
    player: str,
    title: str,
    *,
    default: Action,
    if_silent: str,
    offers: tuple[type[Action], ...] = (),
    warnings: tuple[Caution, ...] = (),
) -> Task:
    """Makes a task that waits until the player has answered. With no `offers`, it offers the default's action."""
    task = Task(
        key=TaskKey(encounter.step, subject=encounter.id, player=player),
        title=title,
        owners=(player,),
        offers=offers or (type(default),),
        default=default,
        if_silent=if_silent,
        clock=clock_of(encounter),
        subject=encounter.id,
        warnings=warnings,
    )
    return task if player in encounter.awaited else once_sealed(task)


def clock_of(encounter: Encounter) -> str:
    """Names the deadline of an Encounter's present step."""
    return encounter.shared_clock or TaskKey(encounter.step, subject=encounter.id).id


def note_any_deadline(context: Context[SeaZones], encounter: Encounter) -> None:
    """Notes that the round is out of time, if it is the round's deadline that is answering for this Encounter."""
    if context.seat == CLOCK and encounter.shared_clock and not context.for_absentee:
        context.game.round.is_out_of_time = True


def encounter_of(context: Context[SeaZones]) -> Encounter:
    """Gives the Encounter whose task is being answered."""
    return context.game.encounters[context.subject]


def take_answer(context: Context[SeaZones]) -> Encounter:
    """Gives the Encounter whose task is being answered, which stops waiting for the acting player."""
    encounter = encounter_of(context)
    note_any_deadline(context, encounter)
    encounter.stop_waiting_for(context.player_id)
    return encounter


def take_sealed_answer(context: Context[SeaZones], sealed: dict[str, T], choice: T, noun: str, receipt: Event) -> None:
    seal(context, sealed, choice, noun, receipt)
    take_answer(context)


def roll_prefix(encounter: Encounter) -> str:
    """Gives the start of the purpose of every roll for this Encounter."""
    return f"encounter {encounter.id}/"
