"""Sea Zones' spreadsheets and printouts."""

from collections.abc import Iterator

from warroom.engine.exports import Exports, Fixture, RosterRow
from warroom.kit.rosters import Rosters
from warroom.rulesets.sea_zones.rules.conditions import CONDITIONS
from warroom.rulesets.sea_zones.rules.fleets import kind_by_name
from warroom.rulesets.sea_zones.rules.names import kind_of, name_aim, title_of, when_it_ends
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.state import Encounter, Force, Model, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView
from warroom.rulesets.sea_zones.ui.sheet import roles_in, sea_of
from warroom.rulesets.sea_zones.upgrades import is_format_1_result


def _note_on(model: Model) -> str:
    """Notes what a roster that is imported again could not tell from the model's other columns."""
    notes = []
    if not model.is_temporary and model.kind != kind_by_name(model):
        notes.append(f"kind: {model.kind}")
    if model.foreign:
        notes.append("other faction")
    return ", ".join(notes)


class FleetRosters(Rosters[SeaZones, Model]):
    """Lists each fleet with its prizes, and the forces of each Encounter that is yet to be reported."""

    def roster_rows(self, view: SeaZonesView) -> Iterator[RosterRow]:  # type: ignore[override]
        for player, fleet in view.game.fleets.items():
            yield from self.rows(player, fleet.models)
            yield from self.rows(player, fleet.prizes, "Prizes")

    def fixtures(self, view: SeaZonesView) -> Iterator[Fixture]:
        for encounter in view.game.encounters.values():
            rows = [row for player, party in encounter.parties.items() for row in self._force_rows(player, party.force)]
            # Club night lists a round's games from when they are agreed, since forces are often picked on the night.
            is_agreed_for_the_round = bool(encounter.round) and encounter.step != "invited"
            if (rows or is_agreed_for_the_round) and not encounter.is_settled:
                yield Fixture(
                    subject=encounter.id,
                    title=title_of(encounter, view.players),
                    players=encounter.players,
                    notes=tuple(_briefing(view, encounter)),
                    pieces=rows,
                    page=f"encounter?id={encounter.id}",
                )

    def _force_rows(self, player: str, force: Force) -> Iterator[RosterRow]:
        """Leaves each row's notes empty, to be written in at the table."""
        for model, row in zip(force.models, self.rows(player, force.models), strict=True):
            yield row._replace(type=", ".join([row.type, *roles_in(force, model)]), notes="")


def _briefing(view: SeaZonesView, encounter: Encounter) -> Iterator[str]:
    each = " each" if encounter.pairs else ""
    yield f"{kind_of(encounter)} in {encounter.zone}, at {encounter.limit:,} points{each}."
    if not encounter.fielded():
        return
    terrain = f"Terrain: {sea_of(encounter)}."
    condition = CONDITIONS.get(encounter.location.condition)
    yield f"{terrain} {condition.effect}" if condition else terrain
    if encounter.ends_by:
        ends = when_it_ends(encounter.ends_by, encounter.ends_after)
        yield f"The game ends {ends}. {view.players[encounter.challenger]} deploys and moves first."
    for player, party in encounter.parties.items():
        for aim in party.declared:
            name = name_aim(aim, encounter, view.players)
            yield f"{view.players[player]} declares {name}. {OBJECTIVES[aim.objective].how}"


ROSTERS = FleetRosters(Model, note=_note_on)

EXPORTS = Exports(
    orders=lambda view, player: ("Bid on the limit", "Force", "Commodore", "Terrain bid", "Objectives"),
    how_to_order="Fill in each line when its step of the Encounter comes, and show it together.",
    is_format_1_result=is_format_1_result,
)
