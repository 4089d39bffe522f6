"""Convoy War's spreadsheets and printouts."""

from collections.abc import Iterator

from warroom.engine.exports import Exports, Fixture, Posting, RosterRow, postings
from warroom.engine.records import Records
from warroom.kit.papers import vessels
from warroom.rulesets.convoy_war.rules.resources import remaining
from warroom.rulesets.convoy_war.rules.state import Model
from warroom.rulesets.convoy_war.rules.view import Sight


def _mark(model: Model) -> str:
    return "submersible" if model.submersible else ""


def _pieces(view: Sight) -> Iterator[RosterRow]:
    for player, fleet in view.game.fleets.items():
        yield from vessels(player, fleet.models, mark=_mark)


def _fixtures(view: Sight) -> Iterator[Fixture]:
    for battle in view.game.battles.values():
        if battle.status == "open" and not view.outcome:
            pieces = []
            for side in battle.sides:
                pieces += vessels(side, view.game.fleets[side].on_battle, mark=_mark)
            yield Fixture(
                battle.id, " v ".join(str(view.players[side]) for side in battle.sides), battle.sides, (), pieces
            )


def _ledger(view: Sight, kept: Records) -> Iterator[Posting]:
    for player, fleet in view.game.fleets.items():
        yield from postings(player, remaining(fleet.purse, view.game.settings), "RP")


def _to_order(view: Sight, player: str) -> list[str]:
    fleet = view.game.fleets.get(player)
    return [model.name for model in fleet.afloat] if fleet else []


EXPORTS = Exports(
    is_format_1_result=lambda line: line.rule == "CW-12",
    orders=_to_order,
    how_to_order="Beside each, write Battle, Port, Convoy with its number, or Raid with its target.",
)
