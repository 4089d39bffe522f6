"""What Sea Zones' own forms open with, and how their inputs are read."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from warroom.club.form_inputs import nested
from warroom.engine.fields import describe
from warroom.engine.refusal import Stale
from warroom.engine.text import count
from warroom.kit.damage import after, damage_inputs, read_damage
from warroom.kit.models import by_size, points_of
from warroom.kit.rosters import entered_rows
from warroom.rulesets.sea_zones.rules.choosing_objectives import aims_by_pick, may_buy_extra
from warroom.rulesets.sea_zones.rules.fleets import fieldable
from warroom.rulesets.sea_zones.rules.ledger import has_xp
from warroom.rulesets.sea_zones.rules.objectives import SECRET
from warroom.rulesets.sea_zones.rules.reporting import Report
from warroom.rulesets.sea_zones.rules.state import Model
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet, my_id
from warroom.rulesets.sea_zones.ui.filed_report import condition_of
from warroom.rulesets.sea_zones.ui.sheet import entry_of

# A form's inputs by name. A box that is ticked has the value "on".
Inputs = Mapping[str, str]


class FleetForm(NamedTuple):
    rows: list[dict[str, Any]]
    zone: str


def fleet_form(view: SeaZonesView) -> FleetForm:
    """Opens on the fleet that was entered before, or else on the zone that has the fewest players."""
    game = view.game
    entered = game.fleets.get(my_id(view)) or game.applicants.get(my_id(view))
    if entered:
        return FleetForm(entered_rows(view), entered.zone)
    taken = [fleet.zone for fleet in game.fleets.values()]
    return FleetForm([], min(game.settings.zones, key=taken.count))


class BidForm(NamedTuple):
    inputs: Inputs
    stakes: list[int]


def bid_form(view: SeaZonesView, typed: Inputs | None) -> BidForm:
    inputs = {"direction": "up", "xp": "0"}
    if sealed := view.game.sealed_bids.get(my_id(view)):
        inputs = {"direction": sealed.direction, "xp": str(sealed.xp)}
    stakes = [xp for xp in range(view.game.settings.most_bid + 1) if has_xp(view.game, my_id(view), xp)]
    return BidForm({**inputs, **(typed or {})}, stakes)


class ForceRow(NamedTuple):
    model: Model
    is_ticked: bool
    # The number of its squadron, or "" if there is no choice of one.
    squadron: str


class ForceForm(NamedTuple):
    rows: list[ForceRow]
    most_squadrons: int
    commodore: str
    too_large: list[Model]
    unfit: list[Model]


def force_form(view: SeaZonesView, subject: str, typed: Inputs | None) -> ForceForm:
    encounter = view.game.encounters[subject]
    fleet = my_fleet(view)
    models = fieldable(fleet, view.game.settings.size(encounter.size), encounter.limit)
    inputs = _force_inputs(view, models, encounter.limit) if typed is None else typed
    frigates = sum(1 for model in models if model.kind == "frigate")
    rows = []
    for group in by_size(models).values():
        for model in group:
            squadron = inputs.get(f"{model.id}.squadron", "") if frigates > 1 else ""
            rows.append(ForceRow(model, f"models.{model.id}" in inputs, squadron))
    offered = {model.id for model in models}
    too_large = [model for model in fleet.fit if model.id not in offered]
    return ForceForm(rows, frigates, inputs.get("commodore", ""), too_large, fleet.unfit)


def _force_inputs(view: SeaZonesView, models: list[Model], limit: int) -> Inputs:
    """Gives what is sealed, or else every model if they all fit. Each class of frigate starts as one squadron."""
    inputs = {}
    squadron_of_class: dict[str, int] = {}
    for model in models:
        if model.kind == "frigate":
            number = squadron_of_class.setdefault(model.model_class.casefold(), len(squadron_of_class) + 1)
            inputs[f"{model.id}.squadron"] = str(number)
    if force := view.game.sealed_forces.get(my_id(view)):
        inputs["commodore"] = force.commodore
        inputs |= {f"models.{model.id}": "on" for model in force.models}
        for number, squadron in enumerate(force.squadrons, 1):
            inputs |= {f"{frigate}.squadron": str(number) for frigate in squadron}
    elif points_of(models) <= limit:
        inputs |= {f"models.{model.id}": "on" for model in models}
    return inputs


def read_force(view: SeaZonesView, subject: str, inputs: Inputs) -> dict[str, Any]:
    models = [name.removeprefix("models.") for name in inputs if name.startswith("models.")]
    squadrons: dict[str, list[str]] = {}
    for model in models:
        if number := inputs.get(f"{model}.squadron"):
            squadrons.setdefault(number, []).append(model)
    return {"models": models, "commodore": inputs.get("commodore") or None, "squadrons": list(squadrons.values())}


class ObjectivesForm(NamedTuple):
    # Such as "2 secret objectives".
    wanted: str
    may_buy_extra: bool
    inputs: Inputs


def objectives_form(view: SeaZonesView, subject: str, typed: Inputs | None, are_secret: bool) -> ObjectivesForm:
    encounter = view.game.encounters[subject]
    size = view.game.settings.size(encounter.size)
    if not are_secret:
        return ObjectivesForm(count(size.declared, "declared objective"), may_buy_extra=False, inputs=typed or {})
    return ObjectivesForm(
        wanted=count(size.secret, "secret objective"),
        may_buy_extra=may_buy_extra(view.game, encounter, my_id(view)),
        inputs=_sealed_objective_inputs(view, subject) if typed is None else typed,
    )


def _sealed_objective_inputs(view: SeaZonesView, subject: str) -> Inputs:
    sealed = view.game.sealed_aims.get(my_id(view))
    if sealed is None:
        return {}
    aims = aims_by_pick(SECRET, view.game.encounters[subject], my_id(view))
    inputs = {f"objectives.{pick}": "on" for pick, aim in aims.items() if aim in sealed.chosen}
    if sealed.extra:
        inputs["extra"] = "on"
    return inputs


def read_mark(view: SeaZonesView, subject: str, inputs: Inputs) -> dict[str, Any]:
    """Reads a button of the battle sheet, whose value is a model and its new entry.

    With it come the entries that the tap was meant to replace. It is refused if another phone has made a newer one.
    """
    encounter = view.game.encounters[subject]
    model_id, _, wanted = inputs.get("mark", "").partition(" ")
    model = encounter.fielded().get(model_id)
    seen = inputs.get(f"over.{model_id}")
    mark = encounter.sheet.get(model_id)
    if model and seen is not None and entry_of(mark) not in (wanted, *seen.split(",")):
        condition = condition_of(after(model, mark))
        raise Stale(f"Another phone has marked {model.name} as {condition}. Tap again if that is wrong.")
    damage, _, prized = wanted.partition(" ")
    return {"model": model_id, "damage": damage, "prized": bool(prized)}


def report_inputs(view: SeaZonesView, subject: str, typed: Inputs | None) -> Inputs:
    """Gives what has been typed, or else the report that is to be corrected, or else the battle sheet."""
    if typed is not None:
        return typed
    filing = view.game.filings.get(subject)
    if filing is None or filing.report is None:
        return damage_inputs(view.game.encounters[subject].sheet.values())
    report = filing.report
    inputs = damage_inputs(report.losses)
    inputs |= {f"{loss.model}.by": loss.by or "" for loss in report.losses}
    inputs |= {f"{flyers.player}.flyers": str(flyers.left) for flyers in report.flyers}
    ticked = {
        "exited": report.exited,
        "achieved": report.achieved,
        "painted": report.painted,
        "conceded": report.conceded,
    }
    return inputs | {f"{field}.{value}": "on" for field, values in ticked.items() for value in values}


def read_report(view: SeaZonesView, subject: str, inputs: Inputs) -> dict[str, Any]:
    encounter = view.game.encounters[subject]
    losses = [read_damage(model, inputs) | {"by": inputs.get(f"{model}.by") or None} for model in encounter.fielded()]
    flyers = [{"player": party, "left": left} for party in encounter.parties if (left := inputs.get(f"{party}.flyers"))]
    return nested(describe(Report), inputs) | {"losses": losses, "flyers": flyers}
