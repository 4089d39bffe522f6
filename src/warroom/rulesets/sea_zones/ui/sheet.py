"""What the battle sheet shows: each force, each player's objectives, and the table."""

from typing import NamedTuple

from warroom.engine.state import Player
from warroom.kit.damage import Damage, after
from warroom.rulesets.sea_zones.rules.battle_sheet import hand_limit
from warroom.rulesets.sea_zones.rules.conditions import COMPASS, CONDITIONS, describe_sea
from warroom.rulesets.sea_zones.rules.names import EDGES, TERRAIN_BIDS, name_aim, when_it_ends
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.state import Aim, Encounter, Force, Model, Party
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


class ModelRow(NamedTuple):
    # As the sheet has it now.
    model: Model
    roles: str
    # Its entry on the sheet, and the entry that its Prized button would make.
    entry: str
    entry_if_prize_toggled: str


class ForceCard(NamedTuple):
    player: Player
    points: int
    is_smaller: bool
    rows: tuple[ModelRow, ...]


class ObjectiveRow(NamedTuple):
    name: str
    explanation: str
    rule: str
    status: str
    is_hidden: bool


class ObjectivesCard(NamedTuple):
    player: Player
    rows: list[ObjectiveRow]


class Allowance(NamedTuple):
    """What one player may use in the game."""

    player: Player
    hand_limit: int
    bought: str


class TableCard(NamedTuple):
    sea: str
    effect: str
    # The face of each iceberg's last die, and the direction that it gives.
    drift: list[tuple[int, str]]
    ends: str
    allowances: list[Allowance]


def entry_of(mark: Damage | None) -> str:
    """Spells a model's entry on the sheet as its buttons do, such as "3" or "3 prized"."""
    if mark is None:
        return "0"
    return f"{mark.damage} prized" if mark.prized else str(mark.damage)


def roles_in(force: Force, model: Model) -> list[str]:
    roles = ["commodore"] if model.id == force.commodore else []
    return roles + [f"squadron {number}" for number, members in enumerate(force.squadrons, 1) if model.id in members]


def sea_of(encounter: Encounter) -> str:
    location = encounter.location
    return describe_sea(location.condition, location.pieces, location.reefs, location.icebergs)


def _viewer_first(view: SeaZonesView, encounter: Encounter) -> list[tuple[str, Party]]:
    team = encounter.team(view.me or "")
    return sorted(encounter.parties.items(), key=lambda item: (item[0] not in team, item[0] != view.me))


def forces(view: SeaZonesView, encounter: Encounter) -> list[ForceCard]:
    cards = []
    for player, party in _viewer_first(view, encounter):
        rows = tuple(_model_row(party.force, model, encounter.sheet.get(model.id)) for model in party.force.models)
        cards.append(ForceCard(view.players[player], party.force.points, party.is_smaller, rows))
    return cards


def _model_row(force: Force, model: Model, mark: Damage | None) -> ModelRow:
    toggled = Damage(model.id, mark.damage, not mark.prized) if mark else Damage(model.id, prized=True)
    return ModelRow(after(model, mark), " · ".join(roles_in(force, model)), entry_of(mark), entry_of(toggled))


def objectives(view: SeaZonesView, encounter: Encounter) -> list[ObjectivesCard]:
    """Lists the objectives that the viewer may see, for each player who has any."""

    def row(aim: Aim, status: str, *, is_hidden: bool = False) -> ObjectiveRow:
        objective = OBJECTIVES[aim.objective]
        name = str(name_aim(aim, encounter, view.players))
        return ObjectiveRow(name, objective.explain(view.game.settings), objective.rule, status, is_hidden)

    cards = []
    for player, party in _viewer_first(view, encounter):
        # Declared objectives are shown once everyone who is declaring at the same time has done so.
        is_declaring = encounter.step in ("declare", "counter") and player in encounter.asked
        rows = [] if is_declaring else [row(aim, "Declared") for aim in party.declared]
        rows += [row(aim, "Revealed") for aim in party.secret]
        rows += [row(aim, "Secret", is_hidden=True) for aim in view.game.secret_aims.get(player, ())]
        if rows:
            cards.append(ObjectivesCard(view.players[player], rows))
    return cards


def table(view: SeaZonesView, encounter: Encounter) -> TableCard:
    condition = CONDITIONS.get(encounter.location.condition)
    return TableCard(
        sea=sea_of(encounter),
        effect=condition.effect if condition else "",
        drift=[(face, COMPASS[face - 1]) for face in encounter.location.drift],
        ends=when_it_ends(encounter.ends_by, encounter.ends_after) if encounter.ends_by else "",
        allowances=[
            Allowance(view.players[player], hand_limit(view.game, player), _bought(party))
            for player, party in encounter.parties.items()
        ],
    )


def _bought(party: Party) -> str:
    purchases = (TERRAIN_BIDS.get(party.terrain_bid), EDGES.get(party.edge))
    return ". ".join(purchase for purchase in purchases if purchase)
