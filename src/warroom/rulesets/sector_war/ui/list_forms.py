"""What the forms that are typed or pasted as rows begin with: new cards, factions, bonus cards, and a fleet."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from warroom.engine.state import GAMESMASTER
from warroom.engine.tasks import Task
from warroom.rulesets.sector_war.rules.funds import credits_of
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada
from warroom.rulesets.sector_war.ui.card_import import Batch, batch_of
from warroom.rulesets.sector_war.ui.common import Inputs


class AddCardsForm(NamedTuple):
    batch: Batch
    # The rows of a form that has yet to be filled in.
    blank: list[dict[str, str]]
    example_faction: str
    factions: list[str]
    # The factions in the batch's summary that the catalogue lacks.
    new_factions: list[str]


def add_cards_form(view: SectorWarView, task: Task, typed_rows: Sequence[Inputs] | None) -> AddCardsForm:
    world = view.game.world
    is_for_own_armada = GAMESMASTER not in task.owners and view.me in world.armadas
    blank = [{"faction": my_armada(view).faction}] if is_for_own_armada else []
    batch = batch_of(view, blank if typed_rows is None else typed_rows)
    known = {faction.casefold() for faction in world.factions}
    new_factions = [faction for faction in batch.summary if faction and faction.casefold() not in known]
    return AddCardsForm(batch, blank, next(iter(world.factions), "Navy"), list(world.factions), new_factions)


def faction_rows(view: SectorWarView) -> list[dict[str, str]]:
    return [{"name": name, "standing": status} for name, status in view.game.world.factions.items()]


def bonus_rows(view: SectorWarView) -> list[dict[str, object]]:
    return [asdict(bonus) for bonus in view.game.world.bonuses]


def budget(view: SectorWarView) -> int:
    """Gives the credits that an imported fleet may cost."""
    return credits_of(view.game, me(view))
