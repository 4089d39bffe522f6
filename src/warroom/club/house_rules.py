"""Changing the house rules of a campaign that exists already (CO-6)."""

from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from warroom.club.corrections import Reason
from warroom.engine.actions import Action
from warroom.engine.events import Event
from warroom.engine.fields import Field, about, describe
from warroom.engine.inputs import read
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import Settings
from warroom.engine.text import listed


class ChangedRule(Struct, frozen=True):
    WORDING: ClassVar[tuple[str, ...]] = ("title",)

    # The setting's name, and its title on the form at the time.
    name: str
    title: str
    # None for a table or a list.
    value: bool | int | str | None

    def __str__(self) -> str:
        if self.value is None:
            return f"“{self.title}” has changed"
        if isinstance(self.value, bool):
            return f"“{self.title}” is now {'on' if self.value else 'off'}"
        return f"“{self.title}” is now {self.value}"


class HouseRulesChanged(Event, frozen=True, tag="house_rules_changed"):
    rule = "CO-6"
    is_loud = True
    reason: str
    changes: tuple[ChangedRule, ...]

    def words(self) -> str:
        return f"The gamesmaster changed the house rules: “{self.reason}” From now on, {listed(self.changes)}."


class ChangeRules(Action, frozen=True, tag="change_rules"):
    """Changes house rules from now on. `settings` has those to change, in the ruleset's schema."""

    label = "Change the house rules"
    settings: Annotated[dict[str, Any], about("House rules")]
    reason: Reason

    def apply(self, context: MoveContext[Any]) -> None:
        old: Settings = context.game.settings
        new = read(type(old), msgspec.to_builtins(old) | self.settings, from_text=True)
        new.check()
        fields = describe(type(old)).parts
        changing = [field for field in fields if getattr(old, field.attribute) != getattr(new, field.attribute)]
        if not changing:
            raise Refusal("Those are the house rules already.")
        if context.campaign.status == "setup":
            context.ruleset.before_new_rules(context.game, changing)
        else:
            _check_none_is_fixed(old, changing)
        context.campaign.game = replace(context.game, settings=new)
        if new.step_hours != old.step_hours:
            context.campaign.deadlines = {}
        context.emit(HouseRulesChanged(self.reason, tuple(_changed_rule(field, new) for field in changing)))


def _check_none_is_fixed(settings: Settings, changing: list[Field]) -> None:
    for field in changing:
        if field.attribute in settings.FIXED:
            raise Refusal(
                f"“{field.title}” is fixed once play has begun, since it would change what is past. "
                "Override the values that you mean instead.",
                field.rule,
            )


def _changed_rule(field: Field, settings: Settings) -> ChangedRule:
    value = getattr(settings, field.attribute)
    return ChangedRule(field.name, field.title, value if isinstance(value, int | str) else None)
