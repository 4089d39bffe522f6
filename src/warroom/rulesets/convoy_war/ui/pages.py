"""What the ruleset's own page and forms need beyond the view."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from warroom.engine.records import Records
from warroom.engine.working import Working
from warroom.kit.damage import FieldedTeam
from warroom.kit.fleet_battles import teams_in
from warroom.kit.models import size_band
from warroom.kit.rosters import like_for_like, whose_roster
from warroom.rulesets.convoy_war.rules.battles import verdict_on
from warroom.rulesets.convoy_war.rules.orders import ROSTER, OrdersGiven, Roster, carried_over, summary
from warroom.rulesets.convoy_war.rules.repairs import cheapest_repairs
from warroom.rulesets.convoy_war.rules.resources import LEDGER, RP, earning_labels
from warroom.rulesets.convoy_war.rules.state import Model, NewModel, Orders
from warroom.rulesets.convoy_war.rules.view import ConvoyView, my_account, my_fleet


def fleet_page(view: ConvoyView, query: Mapping[str, str], records: Records) -> dict[str, Any]:
    """Shows one player's roster: the present one, or as it sailed in an earlier turn."""
    fleets = view.game.fleets | view.game.applicants
    player, owners = whose_roster(view, query, fleets)
    if not player:
        return {"player": None}
    fleet = fleets[player]
    turns = range(1, view.turn + (view.phase != "orders"))
    turn = next((turn for turn in turns if str(turn) == query.get("turn")), None)
    page = {"player": view.players[player], "owners": owners, "fleet": fleet, "turns": turns, "turn": turn}
    if turn:
        stored = records.record(ROSTER, player, turn)
        roster = msgspec.json.decode(stored, type=Roster) if stored else Roster((), Orders())
        return page | {"models": roster.models, "orders": roster.orders}
    is_sealed = view.phase in ("setup", "orders") or player in view.game.applicants
    return page | {"models": fleet.models, "orders": view.game.sealed_orders.get(player) if is_sealed else fleet.orders}


def resources(view: ConvoyView, player: str) -> Working:
    purse = view.game.fleets[player].purse
    title = "RP left" if purse.spent else "RP available"
    return LEDGER.working(view.game.accounts[player], RP, title, earning_labels(purse, view.game.settings))


class Reported(NamedTuple):
    """What a report would do, for the opponent to check."""

    teams: list[FieldedTeam[Model]]
    workings: tuple[Working, ...]
    is_won_by_a_fraction: bool


def reported(view: ConvoyView, subject: str) -> Reported:
    game = view.game
    teams = teams_in(view.players, game.fleets, game.battles[subject], game.filings[subject].report or ())
    result, workings = verdict_on(teams, view.turn, game.settings)
    return Reported(teams, workings, bool(result.winners) and result.sides[0].score == result.sides[1].score)


def reinforcement_rows(view: ConvoyView) -> list[dict[str, Any]]:
    """Gives a row for each model owed, copied from one that the fleet has lost or else still has."""
    fleet = my_fleet(view)
    rows = []
    for band, number in fleet.owed.items():
        alike = [model for model in fleet.models if size_band(model.size) == band]
        alike.sort(key=lambda model: model.hull_left > 0)
        for index in range(number):
            rows.append(like_for_like(alike[index % len(alike)], NewModel) if alike else {"size": band})
    return [msgspec.to_builtins(row) for row in rows]


def _orders_of(view: ConvoyView, player: str) -> Orders:
    """Gives what is sealed, or else what carries over."""
    return view.game.sealed_orders.get(player) or carried_over(view.game.fleets, player)


def standing_orders(view: ConvoyView, player: str) -> OrdersGiven:
    return summary(view.players[player], view.game.fleets[player], _orders_of(view, player), view.players)


def order_inputs(view: ConvoyView) -> dict[str, str]:
    orders = _orders_of(view, view.me or "")
    return orders.duties() | {f"{model}.target": target for model, target in orders.targets().items()}


def read_orders(view: ConvoyView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    """Forms squadrons from one choice a model, keeping submersibles together since that can only help (CW-7)."""
    port: list[str] = []
    groups: dict[tuple[str, str, int, str], list[str]] = {}
    for model in sorted(my_fleet(view).afloat, key=lambda model: not model.submersible):
        duty = inputs.get(model.id)
        if duty == "port":
            port.append(model.id)
        elif duty in ("convoy", "raid"):
            target = inputs.get(f"{model.id}.target", "") if duty == "raid" else ""
            key = (duty, target, view.game.settings.squadron_size(model.size), size_band(model.size))
            groups.setdefault(key, []).append(model.id)
    convoys, raids = [], []
    for (duty, target, size, _), models in groups.items():
        for start in range(0, len(models), size):
            if duty == "convoy":
                convoys.append(models[start : start + size])
            else:
                raids.append({"models": models[start : start + size], "target": target})
    return {"convoys": convoys, "raids": raids, "port": port}


def repair_inputs(view: ConvoyView) -> dict[str, str]:
    """Fills the repairs form so that the RP that cannot be saved are spent."""
    models = my_fleet(view).repairable
    unsavable = my_account(view).balances[RP] - view.game.settings.saved_rp
    regained = cheapest_repairs(models, view.game.settings, unsavable)
    return {f"repairs.{row}.hull": str(regained.get(model.id, 0)) for row, model in enumerate(models)}
