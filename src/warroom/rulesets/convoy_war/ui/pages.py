"""What the ruleset's own page and forms need beyond the view."""

from collections.abc import Mapping
from typing import Any

import msgspec

from warroom.engine.records import Records
from warroom.engine.state import Player
from warroom.kit.damage import damage_inputs, read_damage
from warroom.kit.models import size_band
from warroom.kit.muster import on_show
from warroom.rulesets.convoy_war.rules.orders import ROSTER, Roster, carried_over, squadron_size
from warroom.rulesets.convoy_war.rules.repairs import cheapest_repairs
from warroom.rulesets.convoy_war.rules.scoring import Verdict, judge
from warroom.rulesets.convoy_war.rules.state import Model, NewModel, Orders
from warroom.rulesets.convoy_war.rules.view import Sight, my_fleet


def fleet_page(view: Sight, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    """One player's roster: the present one, or as it sailed in an earlier turn."""
    fleets = view.game.fleets | view.game.applicants
    player, owners = on_show(view, query, fleets)
    if not player:
        return {"player": None}
    fleet = fleets[player]
    turns = range(1, view.turn + (view.phase != "orders"))
    turn = next((turn for turn in turns if str(turn) == query.get("turn")), None)
    page = {"player": view.players[player], "owners": owners, "fleet": fleet, "turns": turns, "turn": turn}
    if turn:
        stored = kept.record(ROSTER, player, turn)
        roster = msgspec.json.decode(stored, type=Roster) if stored else Roster((), Orders())
        return page | {"models": roster.models, "orders": roster.orders}
    is_sealed = view.phase in ("setup", "orders") or player in view.game.applicants
    return page | {"models": fleet.models, "orders": view.game.sealed_orders.get(player) if is_sealed else fleet.orders}


def verdict(view: Sight, subject: str) -> Verdict:
    game = view.game
    return judge(game.battles[subject], view.players, game.fleets, game.filings[subject].report or (), game.settings)


def reinforcement_rows(view: Sight) -> list[dict[str, Any]]:
    """A row for each model owed, copied from one that the fleet has lost or still has."""
    fleet, rows = my_fleet(view), []
    for band, number in fleet.owed.items():
        alike = sorted(
            (model for model in fleet.models if size_band(model.size) == band), key=lambda m: m.hull_left > 0
        )
        for index in range(number):
            rows.append(msgspec.to_builtins(successor(alike[index % len(alike)])) if alike else {"size": band})
    return rows


def successor(model: Model) -> NewModel:
    return NewModel(
        name=f"{model.name[:37]} II",
        model_class=model.model_class,
        size=model.size,
        points=model.points,
        hull=model.hull,
        submersible=model.submersible,
    )


def rivals(view: Sight) -> tuple[Player, ...]:
    return tuple(view.players[player] for player in view.game.fleets if player != view.me)


def order_inputs(view: Sight) -> dict[str, str]:
    """The orders form as it opens: what is sealed, or else what carries over."""
    me = view.me or ""
    orders = view.game.sealed_orders.get(me) or carried_over(view.game.fleets, me)
    return orders.duties() | {f"{model}.target": target for model, target in orders.targets().items()}


def read_orders(view: Sight, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    """Forms squadrons from one choice a model, keeping submersibles together since that can only help (CW-7)."""
    port: list[str] = []
    groups: dict[tuple[str, str, int, str], list[str]] = {}
    for model in sorted(my_fleet(view).afloat, key=lambda model: not model.submersible):
        duty = inputs.get(model.id)
        if duty == "port":
            port.append(model.id)
        elif duty in ("convoy", "raid"):
            target = inputs.get(f"{model.id}.target", "") if duty == "raid" else ""
            key = (duty, target, squadron_size(model.size, view.game.settings), size_band(model.size))
            groups.setdefault(key, []).append(model.id)
    convoys, raids = [], []
    for (duty, target, size, _), models in groups.items():
        for start in range(0, len(models), size):
            if duty == "convoy":
                convoys.append(models[start : start + size])
            else:
                raids.append({"models": models[start : start + size], "target": target})
    return {"convoys": convoys, "raids": raids, "port": port}


def damaged(view: Sight) -> list[Model]:
    return [model for model in my_fleet(view).afloat if model.hull_left < model.hull]


def repair_inputs(view: Sight) -> dict[str, str]:
    """The repairs form as it opens: the RP that cannot be saved are spent."""
    rules, resources, models = view.game.settings, view.game.my_resources, my_fleet(view).repairable
    regained = cheapest_repairs(models, rules, (resources.total if resources else 0) - rules.saved_rp)
    return {f"repairs.{row}.hull": str(regained.get(model.id, 0)) for row, model in enumerate(models)}


def report_inputs(view: Sight, subject: str) -> dict[str, str]:
    """The report form as it opens: empty, or the report to be corrected."""
    filing = view.game.filings.get(subject)
    return damage_inputs(filing.report or ()) if filing else {}


def read_report(view: Sight, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    models = (model for side in view.game.battles[subject].sides for model in view.game.fleets[side].on_battle)
    return {"fielded": [read_damage(model.id, inputs) for model in models if model.id in inputs]}
