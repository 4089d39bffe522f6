"""The mark that tells the club's own business from what happened in the campaign."""

from warroom.engine.events import Event


class ClericalEvent(Event, frozen=True):
    """News of the club's arrangements, such as its calendar and its links. It is no part of the campaign's history."""
