"""Limits on what one move may do, which stop rules that go round in a circle."""

# Both are far above what the largest campaign needs.
MOST_ROLLS = 50_000
MOST_EVENTS = 50_000


class Runaway(RuntimeError):
    """A fault in a ruleset: one move has passed a limit. Nothing of the move is saved."""
