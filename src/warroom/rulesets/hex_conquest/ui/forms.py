"""What the smaller forms show: the map's editor, a call for help, picking a sector, merging and advancements."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from warroom.club.form_inputs import nested
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import describe
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.rulesets.hex_conquest.rules.advancements import veterans_of
from warroom.rulesets.hex_conquest.rules.calls_for_help import allowance, help_by_sector
from warroom.rulesets.hex_conquest.rules.forces import PlacedUnit, room_in
from warroom.rulesets.hex_conquest.rules.regrouping import mergers
from warroom.rulesets.hex_conquest.rules.retreats import Retreat
from warroom.rulesets.hex_conquest.rules.settings import GROUND, VOID
from warroom.rulesets.hex_conquest.rules.spills import Spill, giving_way
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Unit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView
from warroom.rulesets.hex_conquest.ui.move_form import UnitChip


class Brush(NamedTuple):
    letter: str
    name: str
    is_hatched: bool


class HelpOnOffer(NamedTuple):
    sector: str
    most_points: int
    by_sector: dict[str, list[Unit]]


class SectorOption(NamedTuple):
    sector: str
    label: str
    hint: str
    room: int
    is_chosen: bool


class SectorPick(NamedTuple):
    """The field of an action that names a sector."""

    name: str
    title: str
    options: list[SectorOption]


def map_as_json(view: HexConquestView) -> str:
    return msgspec.json.encode(view.game.world.land).decode()


def brushes(view: HexConquestView) -> list[Brush]:
    rules = view.game.settings
    return [
        Brush(letter, name, is_hatched=letter != VOID and not rules.effect_of(letter).capacity_percent)
        for letter, name in GROUND.items()
    ]


def help_on_offer(view: HexConquestView, battle_id: str) -> HelpOnOffer:
    battle = view.game.world.battle(battle_id)
    return HelpOnOffer(battle.sector, allowance(view.game, battle), help_by_sector(view.game, battle, battle.caller))


def sector_pick(
    view: HexConquestView, task: Task, action: type[Action], choices: Mapping[str, Choices], sent: Mapping[str, str]
) -> SectorPick:
    """Offers the sectors, with the one that was `sent` before chosen, or else the task's default."""
    field = next(part for part in describe(action).parts if part.choices)
    chosen = sent.get(field.name) if sent else getattr(task.default, field.attribute, None)
    offered = choices[field.choices]
    options = [
        SectorOption(sector, label, offered.hints.get(sector, ""), max(0, room_in(view.game, sector)), sector == chosen)
        for sector, label in offered.labels.items()
    ]
    return SectorPick(field.name, field.title, options)


def departing_units(
    view: HexConquestView, task: Task, typed: Mapping[str, str] | None, first_sent: Mapping[str, str]
) -> list[UnitChip]:
    """Lists the units that a retreat or a spill could take, and ticks those that were sent, or else the default's."""
    world = view.game.world
    default = task.default
    if not isinstance(default, Retreat | Spill):
        return []
    if world.rout:
        units = world.rout.units
    else:
        _, units = giving_way(view.game, task.subject)
    sent = typed or first_sent
    ticked = [unit.id for unit in units if f"units.{unit.id}" in sent] if sent else default.units
    # A retreat that names no units takes them all, but a form that was sent with none ticked stays so.
    are_all_going = not ticked and not typed
    return [UnitChip(unit, are_all_going or unit.id in ticked) for unit in units]


def read_retreat(view: HexConquestView, subject: str, inputs: Mapping[str, str]) -> dict[str, object]:
    """Refuses a form with no unit ticked, which the action would take to mean all of them."""
    fields = nested(describe(Retreat), inputs)
    if not fields["units"]:
        raise Refusal("Tick at least one unit to retreat there.", "HX-15")
    return fields


def mergers_by_unit(view: HexConquestView) -> dict[PlacedUnit, list[str]]:
    """Groups the pairs that could merge by their weakened unit."""
    pairs: dict[PlacedUnit, list[str]] = {}
    for pair, merger in mergers(view.game, view.me or "").items():
        pairs.setdefault(PlacedUnit(merger.sector, merger.weakened), []).append(pair)
    return pairs


def veterans_by_place(view: HexConquestView) -> dict[str, list[str]]:
    """Groups the numbers of the units that may claim an advancement, under a heading for where they are."""
    groups: dict[str, list[str]] = {}
    for sector, unit in veterans_of(view.game, view.me or ""):
        heading = "Off the map" if sector == RESERVE else f"In {view.game.ground.name(sector)}"
        groups.setdefault(heading, []).append(unit.id)
    return groups
