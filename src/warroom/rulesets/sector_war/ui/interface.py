"""Sector War's pages and forms, as the engine is told of them."""

from collections.abc import Callable

from warroom.engine.pages import Interface, Page, Widget
from warroom.engine.records import Records
from warroom.kit.maps import read_drawing
from warroom.rulesets.sector_war.rules.battles import Report, Settle
from warroom.rulesets.sector_war.rules.bonuses import EditBonuses
from warroom.rulesets.sector_war.rules.cards import STARTING_BONUSES, USUAL_COPIES
from warroom.rulesets.sector_war.rules.catalogue import AddCards, EditFactions
from warroom.rulesets.sector_war.rules.fleet_import import ImportFleet
from warroom.rulesets.sector_war.rules.forces import PickForce
from warroom.rulesets.sector_war.rules.homes import PickHome, PlaceFleets
from warroom.rulesets.sector_war.rules.map_editing import SetMap
from warroom.rulesets.sector_war.rules.movement import Orders
from warroom.rulesets.sector_war.rules.retreats import Retreat
from warroom.rulesets.sector_war.rules.view import SectorWarView
from warroom.rulesets.sector_war.ui import (
    battle_cards,
    battle_forms,
    card_import,
    list_forms,
    map_forms,
    map_picture,
    task_cards,
)
from warroom.rulesets.sector_war.ui.armada_page import build_armada_page, build_first_fleet_page
from warroom.rulesets.sector_war.ui.battle_cards import build_sheet_page
from warroom.rulesets.sector_war.ui.bonuses_page import build_bonuses_page
from warroom.rulesets.sector_war.ui.catalogue_page import build_catalogue_page
from warroom.rulesets.sector_war.ui.characters_page import build_characters_page
from warroom.rulesets.sector_war.ui.common import Query
from warroom.rulesets.sector_war.ui.fleet_matching import match_to_catalogue
from warroom.rulesets.sector_war.ui.glossary import GLOSSARY
from warroom.rulesets.sector_war.ui.ledger_page import build_ledger_page
from warroom.rulesets.sector_war.ui.map_picture import build_map_page, build_systems_page
from warroom.rulesets.sector_war.ui.refit_page import build_refit_page
from warroom.rulesets.sector_war.ui.shop_page import build_shop_page


def _page(name: str, build: Callable[[SectorWarView, Query], object], *, tab: str = "", under: str = "armada") -> Page:
    """Declares a page whose template is given what `build` makes, as `shown`."""

    def context(view: SectorWarView, query: Query, records: Records) -> dict[str, object]:
        return {"shown": build(view, query)}

    return Page(name, tab, context, under="" if tab else under)


INTERFACE = Interface(
    pages=(
        _page("map", build_map_page, tab="Map"),
        _page("armada", build_armada_page, tab="Armada"),
        _page("begin", build_first_fleet_page),
        _page("shop", build_shop_page),
        _page("characters", build_characters_page),
        _page("bonuses", build_bonuses_page),
        _page("catalogue", build_catalogue_page),
        _page("refit", build_refit_page),
        _page("sheet", build_sheet_page, under=""),
        _page("systems", build_systems_page, under="map"),
        Page("ledger", "", lambda view, query, records: {"shown": build_ledger_page(view, query, records)}, "armada"),
    ),
    widgets={
        SetMap: Widget("editor.html", read_drawing),
        PickHome: Widget("pick_system.html"),
        Retreat: Widget("pick_system.html"),
        PlaceFleets: Widget("orders.html", map_forms.read_placements),
        Orders: Widget("orders.html", map_forms.read_orders),
        ImportFleet: Widget("import_fleet.html", review=match_to_catalogue),
        AddCards: Widget("add_cards.html", review=card_import.drop_known),
        EditFactions: Widget("edit_factions.html"),
        EditBonuses: Widget("edit_bonuses.html"),
        PickForce: Widget("force.html"),
        Report: Widget("report.html", battle_forms.read_report),
        Settle: Widget("report.html", battle_forms.read_report),
    },
    # Cards and forms have no page of their own to hand them what they show, so they ask these modules for it.
    helpers={
        "task_cards": task_cards,
        "battle_cards": battle_cards,
        "map_picture": map_picture,
        "map_forms": map_forms,
        "battle_forms": battle_forms,
        "list_forms": list_forms,
        # For the rulebook.
        "starting_bonuses": STARTING_BONUSES,
        "usual_copies": USUAL_COPIES,
    },
    glossary=GLOSSARY,
    has_own_factions=True,
)
