"""What a gamesmaster calls the values in a ruleset's state, for browsing and overriding them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from warroom.engine.actions import Action

# The names of the fields, keys and ids that lead from the game to one value in it.
Path = tuple[str, ...]


@dataclass(frozen=True)
class Glossary:
    """A struct in the state may also list its own bookkeeping in `HIDDEN`, and check an override in `overridden`."""

    # Titles for fields and keys whose own names would not do.
    words: Mapping[str, str] = field(default_factory=dict)
    # The title of an entry from the game, the field that holds it, its key and itself; or "" for the usual one.
    entry: Callable[[Any, str, str, Any], str] = lambda game, holder, key, value: ""
    # What is most often overridden.
    usual: tuple[Path, ...] = (("fleets",),)
    # Fields that are only the ruleset's own bookkeeping.
    hidden: frozenset[str] = frozenset()
    # Fields that are left out of what a correction would change, since the log tells it better.
    minor: frozenset[str] = frozenset()
    # The name of a place from the game and its number, and the fields whose values or keys are such numbers.
    place: Callable[[Any, str], str] = lambda game, number: number
    places: frozenset[str] = frozenset()
    # Today's path for one that an earlier format of the game had, so that old overrides can be played again.
    # It is empty for a value that is no longer kept, whose override then does nothing.
    moved: Callable[[Path], Path] = lambda path: path
    # Lists what is impossible in a game, each in a sentence. An override that would add to the list is refused.
    impossibilities: Callable[[Any], Iterable[str]] = lambda game: ()
    # The forms by which a gamesmaster gives a player a ship or a unit. Each is checked against a view of everything.
    # It costs nothing and emits nothing, since the override tells whoever can see the change.
    additions: tuple[type[Action], ...] = ()
