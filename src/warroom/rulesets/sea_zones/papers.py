"""Sea Zones' spreadsheets and printouts."""

from collections.abc import Iterator

import msgspec

from warroom.engine.paperwork import Fixture, Paperwork, Piece, Posting
from warroom.engine.ruleset import Records
from warroom.kit.papers import vessels
from warroom.rulesets.sea_zones.aims import name_of
from warroom.rulesets.sea_zones.encounter import kind_of, title
from warroom.rulesets.sea_zones.ledger import LEDGER, Entry
from warroom.rulesets.sea_zones.location import in_words
from warroom.rulesets.sea_zones.view import Sight


def _pieces(view: Sight) -> Iterator[Piece]:
    for player, fleet in view.game.fleets.items():
        yield from (*vessels(player, fleet.models), *vessels(player, fleet.prizes, "Prizes"))


def _fixtures(view: Sight) -> Iterator[Fixture]:
    for each in view.game.encounters.values():
        if pieces := [piece for player, side in each.sides.items() for piece in vessels(player, side.force.models)]:
            aims = (
                f"{view.players[who]} declares {name_of(aim, each, view.players)}"
                for who, side in each.sides.items()
                for aim in side.declared
            )
            notes = (f"{kind_of(each)} in {each.zone}, at {each.limit:,} points", in_words(each.location), *aims)
            yield Fixture(each.id, title(each, view.players), tuple(filter(None, notes)), pieces)


def _ledger(view: Sight, kept: Records) -> Iterator[Posting]:
    for player, fleet in view.game.fleets.items():
        for _, data in reversed(kept.records(LEDGER, player, fleet.ledger_lines, fleet.ledger_lines)):
            entry = msgspec.json.decode(data, type=Entry)
            yield from (Posting(player, entry.text, n, name) for n, name in ((entry.xp, "XP"), (entry.rp, "RP")) if n)


PAPERWORK = Paperwork(
    pieces=_pieces,
    fixtures=_fixtures,
    ledger=_ledger,
    is_result=lambda line: line.rule == "SZ-32",
    orders=lambda view, player: ("Bid on the limit", "Force", "Commodore", "Terrain bid", "Objectives"),
    how_to_order="Fill in each line when its step of the Encounter comes, and show it together.",
)
