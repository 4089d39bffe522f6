"""The form for a battle's report. Each unit has the inputs `lost.KEY` for its models and `exact.KEY` for its points."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import number_in
from warroom.rulesets.hex_conquest.rules.battle_results import fighter_key, fighters_in
from warroom.rulesets.hex_conquest.rules.forces import forces_in
from warroom.rulesets.hex_conquest.rules.units import Unit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

# In place of the models lost, for a unit that lost only points.
_DAMAGED = "damaged"


class LossRow(NamedTuple):
    key: str
    unit: Unit
    lost: str
    exact: str

    @property
    def lost_only_points(self) -> bool:
        return self.lost == _DAMAGED


def opening_inputs(view: HexConquestView, battle_id: str) -> dict[str, str]:
    """Fills the form in with the report that is to be corrected, if there is one."""
    filing = view.game.filings.get(battle_id)
    if not filing or not filing.report:
        return {}
    inputs = {"winner": filing.report.winner}
    for loss in filing.report.losses:
        lost_only_points = loss.points_left and not loss.models_lost
        inputs[f"lost.{loss.unit}"] = _DAMAGED if lost_only_points else str(loss.models_lost)
        inputs[f"exact.{loss.unit}"] = str(loss.points_left or "")
    return inputs


def rows(view: HexConquestView, battle_id: str, inputs: Mapping[str, str]) -> dict[Player, list[LossRow]]:
    def row(player: str, unit: Unit) -> LossRow:
        key = fighter_key(player, unit)
        return LossRow(key, unit, inputs.get(f"lost.{key}", ""), inputs.get(f"exact.{key}", ""))

    forces = forces_in(view.game.world, view.game.world.battle(battle_id))
    return {view.players[player]: [row(player, unit) for unit in units] for player, units in forces.items()}


def read_report(view: HexConquestView, subject: str, inputs: Mapping[str, str]) -> dict[str, object]:
    """Ignores a unit's exact points while the form hides them, which is when it lost no model, or all."""
    fighters = fighters_in(view.game, view.game.world.battle(subject))
    losses = []
    for name, lost in inputs.items():
        if not name.startswith("lost.") or lost == "0":
            continue
        key = name.removeprefix("lost.")
        is_wiped_out = key in fighters and number_in(lost, 0) == fighters[key].models
        exact = "" if is_wiped_out else inputs.get(f"exact.{key}", "").strip()
        losses.append({"unit": key, "models_lost": "0" if lost == _DAMAGED else lost, "points_left": exact or None})
    report: dict[str, object] = {"losses": losses}
    if "winner" in inputs:
        report["winner"] = inputs["winner"]
    return report
