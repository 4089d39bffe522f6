"""Waiting for a player without letting the others know who is awaited (GX-23)."""

from msgspec.structs import replace

from warroom.engine.tasks import Task, veil

# There are two, so that a blind gamesmaster can pass over a silent player without calling off everyone's games.
DECISIONS = veil("secret", "Secret decisions", "Silent players get their defaults, and filed reports are accepted.")
GAMES = veil(
    "games",
    "Games not yet reported",
    "They all count as never played. Attackers back off, unless they alone were ready: then the planet defends itself.",
)


def in_secret(task: Task) -> Task:
    """Hides a task, and gives it a clock of its own: a shared deadline would betray when somebody else's began."""
    return replace(task, secret=True, clock=task.id)
