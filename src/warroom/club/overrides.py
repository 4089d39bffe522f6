"""Setting a value or a house rule to what the club has agreed, whatever the rules say (CO-6)."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from warroom.club.advancing import checked_copy
from warroom.club.corrections import Reason
from warroom.club.game_values import LONGEST, Value, Values, changed, differences, entry_type, key_of
from warroom.engine.actions import Action
from warroom.engine.fields import about, describe, read
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, GUEST, Settings
from warroom.engine.text import listed, quoted
from warroom.engine.view_builder import view_for


class Override(Action, frozen=True, tag="override"):
    """Sets the value at `path`, removes it, adds `value` to it (under `key`, in a table), or moves it to `key`."""

    label = "Override a value"
    path: Annotated[
        tuple[Annotated[str, about("Part", max_length=LONGEST)], ...], about("Path", min_length=1, max_length=12)
    ]
    reason: Reason
    how: Annotated[Literal["set", "remove", "add", "move"], about("How")] = "set"
    value: Annotated[str, about("New value", max_length=LONGEST)] = ""
    key: Annotated[str, about("Under", max_length=LONGEST)] = ""

    def _game_with_it(self, values: Values, target: Value) -> Any:
        game, own_key, key = values.campaign.game, self.path[-1], values.key_from(self.key)
        if self.how == "set":
            new = values.read(target.info, self.value, target.is_optional)
            return changed(game, self.path, lambda _: new)
        holder = target if self.how == "add" else values.at(self.path[:-1])
        is_table = isinstance(holder.info, inspect.DictType)
        if self.how != "remove" and is_table and (not key or key in holder.held):
            raise Refusal(f"{holder.name} has {quoted(self.key)} already." if key else "Say what it goes under.")
        if self.how == "add" and (info := entry_type(target)):
            new = values.read(info, self.value)
            return changed(game, self.path, lambda held: held | {key: new} if is_table else type(held)((*held, new)))
        if self.how == "move" and is_table:
            return changed(game, holder.path, lambda held: {key if k == own_key else k: v for k, v in held.items()})
        if self.how == "remove" and is_table:
            return changed(game, holder.path, lambda held: {k: v for k, v in held.items() if k != own_key})
        if self.how == "remove" and target.is_entry:
            return changed(
                game, holder.path, lambda held: type(held)(v for n, v in enumerate(held) if key_of(n, v) != own_key)
            )
        raise Refusal(f"That cannot be done to {target.name}.")

    def apply(self, context: MoveContext[Any]) -> None:
        path = context.ruleset.interface.glossary.moved(self.path)
        if path:
            replace(self, path=path)._carry_out(context, has_moved=path != self.path)

    def _carry_out(self, context: MoveContext[Any], has_moved: bool) -> None:
        ruleset, before = context.ruleset, Values(context.campaign, context.ruleset.interface.glossary, has_moved)
        campaign = checked_copy(
            ruleset, replace(context.campaign, game=self._game_with_it(before, before.at(self.path)))
        )
        if not (found := list(differences(before, Values(campaign, ruleset.interface.glossary, has_moved)))):
            raise Refusal("That is its value already.")
        old_game = context.game
        told = [
            seat
            for seat in (GUEST, *campaign.present)
            if view_for(ruleset, campaign, seat).game != view_for(ruleset, context.campaign, seat).game
        ]
        context.campaign.game = campaign.game
        for part in ruleset.parts:
            part.after_override(context, old_game, self.reason)
        what = "; ".join(f"{each.name} was {each.before}, and is now {each.after}" for each in found[:3])
        if GUEST in told:
            context.log(f"The gamesmaster overrode a value: “{self.reason}” {what}.", "CO-6", loud=True)
        else:
            context.log(f"The gamesmaster overrode a secret value: “{self.reason}”", "CO-6", loud=True)
            context.log(f"{what}.", "CO-6", to=(GAMESMASTER, *told))


class ChangeRules(Action, frozen=True, tag="change_rules"):
    """Changes house rules from now on. `settings` has those to change, in the ruleset's schema."""

    label = "Change the house rules"
    settings: Annotated[dict[str, Any], about("House rules")]
    reason: Reason

    def apply(self, context: MoveContext[Any]) -> None:
        old: Settings = context.game.settings
        new = read(type(old), msgspec.to_builtins(old) | self.settings, from_text=True)
        new.check()
        fields = [
            each for each in describe(type(old)).parts if getattr(old, each.attribute) != getattr(new, each.attribute)
        ]
        if not fields:
            raise Refusal("Those are the house rules already.")
        if context.campaign.status != "setup" and (fixed := [each for each in fields if each.attribute in old.FIXED]):
            why = "is fixed once play has begun, since it would change what is past"
            raise Refusal(f"“{fixed[0].title}” {why}. Override the values that you mean instead.", fixed[0].rule)
        if context.campaign.status == "setup":
            context.ruleset.before_new_rules(context.game, fields)
        context.campaign.game = replace(context.game, settings=new)
        if new.step_hours != old.step_hours:
            context.campaign.deadlines = {}
        changes = listed(
            f"“{each.title}” "
            + (f"is now {value}" if isinstance(value := getattr(new, each.attribute), int | str) else "has changed")
            for each in fields
        )
        context.log(
            f"The gamesmaster changed the house rules: “{self.reason}” From now on, {changes}.", "CO-6", loud=True
        )
