"""The values that the board, the dockyard, the ledger and a ship's page are drawn from."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from warroom.engine.records import EVERYONE, Records
from warroom.engine.tasks import TaskKey
from warroom.engine.text import number_in
from warroom.kit.models import by_size
from warroom.kit.rosters import whose_roster
from warroom.rulesets.sea_zones.rules.challenges import CallPlayOff, Challenge, describe_size
from warroom.rulesets.sea_zones.rules.dockyard import Buy, Convert, Give
from warroom.rulesets.sea_zones.rules.encounter_records import RESULT, Summary
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, RP, XP, has_rp, has_xp, rp_of, xp_of
from warroom.rulesets.sea_zones.rules.names import title_of
from warroom.rulesets.sea_zones.rules.service_records import SERVICE, ServiceLine
from warroom.rulesets.sea_zones.rules.settings import PLAY_OFF_SIZE
from warroom.rulesets.sea_zones.rules.state import Fleet, Model
from warroom.rulesets.sea_zones.rules.steps import STEPS
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_id
from warroom.rulesets.sea_zones.ui.cards import my_encounter, play_off_terms, strapline, this_round

Query = Mapping[str, str]
RESULTS_A_PAGE = 8
LINES_A_PAGE = 20


def _start_of_next_page(found: Sequence[tuple[int, object]], page_length: int) -> int:
    """Gives the number of the record before the last that was found, or 0 if the page was not full."""
    if len(found) < page_length:
        return 0
    last_number, _ = found[-1]
    return last_number - 1


class UnderWay(NamedTuple):
    id: str
    title: str
    strapline: str
    heading: str


def board_page(view: SeaZonesView, query: Query, records: Records) -> dict[str, Any]:
    game = view.game
    task = view.task(TaskKey("challenge", player=my_id(view)).id)
    why_not = {withheld.action: withheld.sentence for withheld in task.withheld} if task else {}
    found = records.records(RESULT, EVERYONE, number_in(query.get("until"), game.encounters_made), RESULTS_A_PAGE)
    return {
        "task": task,
        "why_no_challenge": why_not.get(Challenge),
        "why_no_play_off": why_not.get(CallPlayOff),
        "play_off_terms": play_off_terms(view),
        "play_off_size": describe_size(game.settings.size(PLAY_OFF_SIZE)),
        # A call to find an opponent leads to this page, so its banner must not lead away again.
        "is_answered_here": [asked.kind for asked in view.asked] == ["round"],
        "round": this_round(view),
        "my_encounter": my_encounter(view),
        "sizes": {} if task else {size.name: describe_size(size) for size in game.settings.sizes.values()},
        "under_way": [
            UnderWay(each.id, title_of(each, view.players), strapline(each), STEPS[each.step].heading)
            for each in game.encounters.values()
        ],
        "results": [(number, msgspec.json.decode(data, type=Summary)) for number, data in found],
        "older": _start_of_next_page(found, RESULTS_A_PAGE),
    }


def _all_fleets(view: SeaZonesView) -> dict[str, Fleet]:
    return view.game.fleets | view.game.applicants


class Priced(NamedTuple):
    model: Model
    rp: int
    is_affordable: bool


def dockyard_page(view: SeaZonesView, query: Query, records: Records) -> dict[str, Any]:
    game = view.game
    fleets = _all_fleets(view)
    player, owners = whose_roster(view, query, fleets)
    if not player:
        return {"player": None}
    fleet = fleets[player]
    task = view.task(TaskKey("dockyard", player=player).id)
    offers = task.offers if task else ()

    def priced(model: Model, rp: int) -> Priced:
        return Priced(model, rp, has_rp(game, player, rp))

    refits = [priced(model, model.refit_cost(game.settings)) for model in fleet.unfit]
    return {
        "player": view.players[player],
        "owners": owners,
        "fleet": fleet,
        "xp": LEDGER.working(game.accounts[player], XP, "XP"),
        "rp": LEDGER.working(game.accounts[player], RP, "Refit Points (RP)"),
        "task": task,
        "is_open": bool(offers),
        "dealings": [action for action in offers if action in (Buy, Convert, Give)],
        "refits": refits,
        "should_convert": has_xp(game, player, 1) and not all(refit.is_affordable for refit in refits),
        "prizes": [priced(prize, prize.points) for prize in fleet.prizes],
        "fit": [model for group in by_size(fleet.fit).values() for model in group],
    }


def ledger_page(view: SeaZonesView, query: Query, records: Records) -> dict[str, Any]:
    player, owners = whose_roster(view, query, _all_fleets(view))
    if not player:
        return {"player": None}
    until = number_in(query.get("until"), view.game.accounts[player].lines)
    found = LEDGER.history(view, records, player, until, LINES_A_PAGE)
    return {
        "player": view.players[player],
        "owners": owners,
        "xp": xp_of(view.game, player),
        "rp": rp_of(view.game, player),
        "lines": [line for _, line in found],
        "older": _start_of_next_page(found, LINES_A_PAGE),
    }


def _find_model(view: SeaZonesView, model_id: str) -> tuple[str, Model] | None:
    """Finds a model and its owner."""
    for owner, fleet in _all_fleets(view).items():
        for model in fleet.models:
            if model.id == model_id:
                return owner, model
    return None


def ship_page(view: SeaZonesView, query: Query, records: Records) -> dict[str, Any]:
    owned = _find_model(view, query.get("id", ""))
    if owned is None:
        return {"model": None}
    owner, model = owned
    found = records.records(SERVICE, model.id, number_in(query.get("until"), model.services), LINES_A_PAGE)
    return {
        "model": model,
        "player": view.players[owner],
        "lines": [msgspec.json.decode(data, type=ServiceLine) for _, data in found],
        "older": _start_of_next_page(found, LINES_A_PAGE),
    }
