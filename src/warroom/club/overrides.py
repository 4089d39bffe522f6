"""Setting a value to what the club has agreed, or adding a ship or a unit, whatever the rules say (CO-6)."""

import dataclasses
from itertools import islice
from typing import Annotated, Any, ClassVar, Literal

from msgspec.structs import replace

from warroom.club.corrections import Reason
from warroom.club.game_values import Difference, Value, Values, changed, differences, key_of
from warroom.club.trial_play import checked_copy, readable_copy
from warroom.engine import saves
from warroom.engine.actions import Action
from warroom.engine.events import Event
from warroom.engine.fields import about
from warroom.engine.glossary import Glossary
from warroom.engine.inputs import read
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, GUEST, Campaign
from warroom.engine.text import quoted
from warroom.engine.view_builder import view_for

_LONGEST_TEXT = 200
_MOST_CHANGES_TOLD = 3


class SecretValueOverridden(Event, frozen=True, tag="secret_value_overridden"):
    rule = "CO-6"
    is_loud = True
    reason: str

    def words(self) -> str:
        return f"The gamesmaster overrode a secret value: “{self.reason}”"


class ValueOverridden(Event, frozen=True, tag="value_overridden"):
    # Values are named by the ruleset's glossary, which may be reworded.
    WORDING: ClassVar[tuple[str, ...]] = ("changes",)

    rule = "CO-6"
    reason: str
    changes: tuple[Difference, ...]
    # Then everyone has had the reason already, from `SecretValueOverridden`.
    is_secret: bool = False

    @property
    def is_loud(self) -> bool:
        return not self.is_secret

    def words(self) -> str:
        changes = "; ".join(_change_in_words(change) for change in self.changes)
        if self.is_secret:
            return f"{changes or 'The value has changed'}."
        opening = f"The gamesmaster overrode a value: “{self.reason}”"
        return f"{opening} {changes}." if changes else opening


def _change_in_words(change: Difference) -> str:
    if change.how != "changed":
        return f"{change.name} has been {change.how}"
    return f"{change.name} was {change.before}, and is now {change.after}"


class Override(Action, frozen=True, tag="override"):
    """Sets the value at `path`, removes it, adds `value` to it (under `key`, in a table), or moves it to `key`."""

    label = "Override a value"
    path: Annotated[
        tuple[Annotated[str, about("Part", max_length=_LONGEST_TEXT)], ...], about("Path", min_length=1, max_length=12)
    ]
    reason: Reason
    how: Annotated[Literal["set", "remove", "add", "move"], about("How")] = "set"
    value: Annotated[str, about("New value", max_length=_LONGEST_TEXT)] = ""
    key: Annotated[str, about("Under", max_length=_LONGEST_TEXT)] = ""

    def check_as_sent(self, ruleset: Ruleset, campaign: Campaign[Any]) -> None:
        """Refuses what the ruleset calls impossible. A replay does not ask, so what was once let through stands."""
        glossary = ruleset.interface.glossary
        wanted = readable_copy(ruleset, replace(campaign, game=self._changed_game(campaign, glossary)))
        known = set(glossary.impossibilities(campaign.game))
        for sentence in glossary.impossibilities(wanted.game):
            if sentence not in known:
                raise Refusal(sentence, "CO-6")

    def apply(self, context: MoveContext[Any]) -> None:
        game = self._changed_game(context.campaign, context.ruleset.interface.glossary)
        if game is not context.game:
            _adopt(context, replace(context.campaign, game=game), self.reason)

    def _changed_game(self, campaign: Campaign[Any], glossary: Glossary) -> Any:
        """Gives a copy of the game with the change made, or the game itself if that value is no longer kept."""
        path = glossary.moved(self.path)
        if not path:
            return campaign.game
        values = Values(campaign, glossary, shows_hidden=path != self.path)
        target = values.at(path)
        edit = {"set": self._set, "remove": self._remove, "add": self._add, "move": self._move}[self.how]
        game = edit(values, target)
        if game == campaign.game:
            raise self._why_nothing_changed(values, target)
        return game

    def _set(self, values: Values, target: Value) -> Any:
        new = values.read(target.info, self.value, target.is_optional)
        return changed(values.campaign.game, target.path, lambda _: new)

    def _remove(self, values: Values, target: Value) -> Any:
        if not target.is_entry:
            raise _impossible(target)
        return changed(values.campaign.game, target.path[:-1], lambda held: _without(held, target.path[-1]))

    def _add(self, values: Values, target: Value) -> Any:
        if target.entry_type is None or not target.has_free_entries:
            raise _impossible(target)
        if target.is_table:
            key = self._free_key(values, target)
            new = values.read(target.entry_type, self.value)
            return changed(values.campaign.game, target.path, lambda table: table | {key: new})
        new = values.read(target.entry_type, self.value)
        return changed(values.campaign.game, target.path, lambda items: type(items)((*items, new)))

    def _move(self, values: Values, target: Value) -> Any:
        holder = values.at(target.path[:-1])
        if not (holder.is_table and target.is_entry):
            raise _impossible(target)
        old_key = target.path[-1]
        new_key = self._free_key(values, holder)
        moved = {new_key if key == old_key else key: item for key, item in holder.held.items()}
        return changed(values.campaign.game, holder.path, lambda _: moved)

    def _free_key(self, values: Values, table: Value) -> str:
        key = values.key_from(self.key)
        if not key:
            raise Refusal("Say what it goes under.")
        if key in table.held:
            raise Refusal(f"{table.name} has {quoted(self.key)} already.")
        return key

    def _why_nothing_changed(self, values: Values, target: Value) -> Refusal:
        if self.how == "set" and values.read(target.info, self.value, target.is_optional) == target.held:
            return Refusal("That is its value already.")
        return Refusal(f"{target.name} follows from the values beside it, so change one of those instead.")


def _impossible(target: Value) -> Refusal:
    return Refusal(f"That cannot be done to {target.name}.")


def _without(holder: Any, unwanted: str) -> Any:
    """Gives a table or a list without one of its entries."""
    if isinstance(holder, dict):
        return {key: item for key, item in holder.items() if str(key) != unwanted}
    return type(holder)(item for index, item in enumerate(holder) if key_of(index, item) != unwanted)


class AddToForce(Action, frozen=True, tag="add_to_force"):
    """Gives a player a ship or a unit, for nothing. `addition` is one of the ruleset's forms, with its `type`."""

    label = "Add a ship or a unit"
    addition: Annotated[dict[str, Any], about("What to add")]
    reason: Reason

    def apply(self, context: MoveContext[Any]) -> None:
        ruleset = context.ruleset
        addition = read(addition_type(ruleset.interface.glossary, self.addition.get("type")), self.addition)
        addition.validate(view_for(ruleset, context.campaign, context.seat), "")
        scratch = saves.copy(ruleset, context.campaign)
        addition.apply(dataclasses.replace(context, campaign=scratch))
        _adopt(context, scratch, self.reason)


def addition_type(glossary: Glossary, tag: object) -> type[Action]:
    """Finds the ruleset's form for adding that kind of thing, or refuses."""
    for addition in glossary.additions:
        if addition.tag() == tag:
            return addition
    raise Refusal(f"This campaign has nothing called {quoted(tag or '')} to add.")


def _adopt(context: MoveContext[Any], wanted: Campaign[Any], reason: str) -> None:
    """Makes the wanted game the campaign's own if play can go on from it, and tells whoever can see the change."""
    ruleset = context.ruleset
    before = context.campaign
    after = checked_copy(ruleset, wanted)
    # What the parts go on to change is left out, since it may be a secret from some of those who are told.
    glossary = dataclasses.replace(ruleset.interface.glossary, minor=frozenset())
    changes = tuple(islice(differences(Values(before, glossary), Values(after, glossary)), _MOST_CHANGES_TOLD))

    # The parts work on the copy, so that one that refuses leaves the campaign as it was.
    for part in ruleset.parts:
        part.after_override(dataclasses.replace(context, campaign=after), before.game, reason)

    seats = (GUEST, *before.present)
    told = [seat for seat in seats if view_for(ruleset, after, seat).game != view_for(ruleset, before, seat).game]
    context.campaign.game = after.game
    if GUEST in told:
        context.emit(ValueOverridden(reason, changes))
    else:
        context.emit(SecretValueOverridden(reason))
        context.emit(ValueOverridden(reason, changes, is_secret=True), to=(GAMESMASTER, *told))
