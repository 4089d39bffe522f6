"""Sea Zones' spreadsheets and printouts."""

from collections.abc import Iterator

import msgspec

from warroom.engine.exports import Exports, Fixture, Posting, RosterRow
from warroom.engine.records import Records
from warroom.kit.papers import vessels
from warroom.rulesets.sea_zones.rules.choosing_objectives import name_of
from warroom.rulesets.sea_zones.rules.dockyard import kind_by_name
from warroom.rulesets.sea_zones.rules.encounters import kind_of, title
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, Entry
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.state import Encounter, Force, Model
from warroom.rulesets.sea_zones.rules.terrain import CONDITIONS, in_words
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


def _marks(model: Model) -> str:
    marks = []
    if model.kind in ("frigate", "airship", "other") and model.kind != kind_by_name(model):
        marks.append(f"kind: {model.kind}")
    if model.foreign:
        marks.append("other faction")
    return ", ".join(marks)


def _pieces(view: SeaZonesView) -> Iterator[RosterRow]:
    for player, fleet in view.game.fleets.items():
        yield from vessels(player, fleet.models, mark=_marks)
        yield from vessels(player, fleet.prizes, "Prizes")


def _notes(view: SeaZonesView, encounter: Encounter) -> Iterator[str]:
    location = encounter.location
    yield f"{kind_of(encounter)} in {encounter.zone}, at {encounter.limit:,} points."
    yield f"Terrain: {in_words(location)}. {CONDITIONS[location.condition][1] if location.condition else ''}"
    if encounter.ends_by:
        yield f"The game ends {encounter.ends_by}. {view.players[encounter.challenger]} deploys and moves first."
    for player, side in encounter.sides.items():
        for aim in side.declared:
            name = name_of(aim, encounter, view.players)
            yield f"{view.players[player]} declares {name}. {OBJECTIVES[aim.objective].how}"


def _force(player: str, force: Force) -> Iterator[RosterRow]:
    squadrons = {id: f"squadron {number}" for number, ids in enumerate(force.squadrons, 1) for id in ids}
    for model, piece in zip(force.models, vessels(player, force.models), strict=True):
        marks = (piece.notes, "commodore" * (model.id == force.commodore), squadrons.get(model.id))
        yield piece._replace(type=", ".join(filter(None, (piece.type, *marks))), notes="")


def _fixtures(view: SeaZonesView) -> Iterator[Fixture]:
    for each in view.game.encounters.values():
        pieces = [piece for player, side in each.sides.items() for piece in _force(player, side.force)]
        if pieces and each.step != "control":
            page = f"encounter?id={each.id}"
            yield Fixture(
                each.id, title(each, view.players), tuple(each.sides), tuple(_notes(view, each)), pieces, page
            )


def _ledger(view: SeaZonesView, kept: Records) -> Iterator[Posting]:
    for player, fleet in view.game.fleets.items():
        for _, data in reversed(kept.records(LEDGER, player, fleet.ledger_lines, fleet.ledger_lines)):
            entry = msgspec.json.decode(data, type=Entry)
            yield from (Posting(player, entry.text, n, name) for n, name in ((entry.xp, "XP"), (entry.rp, "RP")) if n)


EXPORTS = Exports(
    is_format_1_result=lambda line: line.rule == "SZ-32",
    orders=lambda view, player: ("Bid on the limit", "Force", "Commodore", "Terrain bid", "Objectives"),
    how_to_order="Fill in each line when its step of the Encounter comes, and show it together.",
)
