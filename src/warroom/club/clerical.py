"""The base classes that tell the club's own business from what happened in play."""

from warroom.engine.events import Event


class ClericalEvent(Event, frozen=True):
    """News of the club's arrangements, such as who holds a seat. No correction takes it back."""

    is_clerical = True


class PassingNotice(ClericalEvent, frozen=True):
    """News that matters only at the time, such as a new deadline. It is sent out, but the chronicle leaves it out."""

    is_loud = True
    is_history = False
