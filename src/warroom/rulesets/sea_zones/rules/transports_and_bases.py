"""Transports and bases, and trimming a force to make room for them (SZ-27, SZ-28)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.kit.models import MOST_HULL, by_id, points_of
from warroom.rulesets.sea_zones.rules.encounters import of, tasks_for
from warroom.rulesets.sea_zones.rules.forces import check_force, formed, is_smaller
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Encounter, Force, Model, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


def base_sides(encounter: Encounter) -> tuple[str, str]:
    """The two between whom a Base Assault is fought."""
    aim = encounter.sides[encounter.challenger].aim("base_assault")
    assert aim
    return aim.victim, encounter.challenger


def has_convoy(encounter: Encounter, player: str) -> bool:
    return encounter.sides[player].aim("supply_convoy") is not None


class PlaceBase(Action, frozen=True, tag="place_base"):
    label = "Name who holds the base"
    holder: Annotated[str, one_of("holders", "Holder")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        victim, challenger = base_sides(view.game.encounters[subject])
        labels = {victim: f"{view.players[victim].name} holds it, and you attack", challenger: "You hold it"}
        return {"holders": Choices(labels, lambda _: "The base is held by you, or by the objective's victim.", "SZ-28")}

    def apply(self, context: Context[SeaZones]) -> None:
        of(context).base_holder = self.holder
        of(context).answered(context.player_id)
        context.log(f"{context.players[self.holder]} is to hold a base.", "SZ-28")


def base_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    default = PlaceBase(base_sides(encounter)[0])
    if_silent = f"The base goes to {campaign.players[default.holder]}."
    return tasks_for(encounter.awaited, encounter, "Who holds the base?", default, if_silent)


def open_trimming(context: Context[SeaZones], encounter: Encounter) -> None:
    encounter.ask(
        "trim", [side for side in encounter.sides if side == encounter.base_holder or has_convoy(encounter, side)]
    )


class Base(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, about("The base", min_length=1, max_length=40)]
    points: Annotated[int, about("Its points", rule="SZ-28", ge=1, le=100_000)]
    hull: Annotated[int, about("Its hull", rule="SZ-28", ge=1, le=MOST_HULL)]


class Trim(Action, frozen=True, tag="trim"):
    """Adds the transports or base that an objective calls for, keeping as much of the force as then fits."""

    label = "Confirm your force"
    models: Annotated[tuple[Annotated[str, one_of("force", "Model")], ...], about("Models kept")] = ()
    transports: Annotated[int, about("Transports", rule="SZ-27", ge=0)] = 0
    base: Annotated[Base | None, about("Base")] = None

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        labels = {model.id: model.name for model in view.game.encounters[subject].sides[view.me or ""].force.models}
        return {"force": Choices(labels, lambda _: "You can only drop models from your force, not add any.", "SZ-27")}

    def check(self, view: SeaZonesView, subject: str) -> None:
        encounter, rules, me = view.game.encounters[subject], view.game.settings, view.me or ""
        if has_convoy(encounter, me) and not 1 <= self.transports <= rules.most_transports:
            raise Refusal(f"A Supply Convoy has from 1 to {count(rules.most_transports, 'transport')}.", "SZ-27")
        if self.transports and not has_convoy(encounter, me):
            raise Refusal("Transports sail only for a Supply Convoy.", "SZ-27")
        if (self.base is None) == (encounter.base_holder == me):
            raise Refusal("You do not hold a base." if self.base else "You hold the base, so say what it is.", "SZ-28")
        force = by_id(encounter.sides[me].force.models)
        check_force([force[model] for model in self.models], self.added_points(rules), encounter.limit)

    def added_points(self, rules: HouseRules) -> int:
        return self.transports * rules.transport_points + (self.base.points if self.base else 0)

    def apply(self, context: Context[SeaZones]) -> None:
        encounter, rules, player = of(context), context.game.settings, context.player_id
        side, points, hull = encounter.sides[player], rules.transport_points, rules.transport_hull
        added = [
            Model(f"{player}t{n}", f"Transport {n}", "Transport", "medium", points, hull, hull, kind="transport")
            for n in range(1, self.transports + 1)
        ]
        if base := self.base:
            added.append(
                Model(f"{player}base", base.name, "Base", "large", base.points, base.hull, base.hull, kind="base")
            )
        dropped = [model.name for model in side.force.models if model.id not in self.models]
        kept = [model for model in side.force.models if model.id in self.models]
        side.force = formed(kept + added, side.force.commodore, side.force.squadrons)
        encounter.answered(player)
        gone = f", and dropped {listed(dropped)}" if dropped else ""
        new = listed(f"{model.name} ({count(model.points, 'point')}, {model.hull} hull)" for model in added)
        context.log(f"{context.player} added {new}{gone}.", "SZ-28" if base else "SZ-27")


def least_trimming(encounter: Encounter, player: str, rules: HouseRules) -> Trim:
    """One transport and the plain bunker, with the cheapest models dropped until they fit."""
    base = Base("Bunker", rules.base_points, rules.base_hull) if encounter.base_holder == player else None
    transports = int(has_convoy(encounter, player))
    room = encounter.limit - Trim((), transports, base).added_points(rules)
    kept = sorted(encounter.sides[player].force.models, key=lambda model: -model.points)
    while points_of(kept) > room:
        kept.pop()
    return Trim(tuple(model.id for model in kept), transports, base)


def trim_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.awaited:
        default = least_trimming(encounter, player, campaign.game.settings)
        yield from tasks_for(
            [player], encounter, "Make room", default, _in_words(default, encounter.sides[player].force)
        )


def _in_words(default: Trim, force: Force) -> str:
    added = []
    if default.transports:
        added.append(count(default.transports, "transport"))
    if default.base:
        added.append(f"a bunker of {count(default.base.points, 'point')}")
    dropped = [model.name for model in force.models if model.id not in default.models]
    return f"The force gains {listed(added)}, and drops {listed(dropped) or 'nothing'}."


def recheck_smaller(context: Context[SeaZones], encounter: Encounter) -> None:
    for player in encounter.asked:
        side = encounter.sides[player]
        if side.is_smaller and not is_smaller(encounter, player, context.game.settings):
            side.is_smaller = False
            context.log(f"{context.players[player]} no longer has a smaller force.", "SZ-11")


ACTIONS: tuple[type[Action], ...] = (PlaceBase, Trim)
