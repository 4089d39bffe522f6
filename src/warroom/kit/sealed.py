"""Choices that stay secret until the last is in (CO-3)."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.tasks import Task
from warroom.engine.view import Viewer

T = TypeVar("T")


def sealed_tasks(
    name: str, title: str, players: Iterable[str], sealed: Container[str], **details: Any
) -> Iterator[Task]:
    """A task a player, which stays open for second thoughts but waits only for the first. `details` are a task's."""
    for player in players:
        task = Task(id=f"{name}-{player}", title=title, owners=(player,), clock=name, **details)
        yield replace(task, waits=False, default=None, if_silent="") if player in sealed else task


def seal(context: Context[Any], sealed: dict[str, T], choice: T, *, what: str, receipt: str, rule: str) -> None:
    """Everyone learns that a choice is in, but not that it was changed."""
    if context.player_id not in sealed:
        text = (
            f"{context.player} {context.silence}, so the default stands."
            if context.by_default
            else f"{context.player} sealed {what}."
        )
        context.log(text, "CO-2" if context.by_default else "CO-3")
    sealed[context.player_id] = choice
    context.log(receipt, rule, to=(context.player_id,))


def visible(sealed: Mapping[str, T], viewer: Viewer) -> dict[str, T]:
    return {player: choice for player, choice in sealed.items() if viewer.sees_all or player == viewer.player}
