"""Galaxy's pages and forms, as the engine is told of them."""

from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface, Page, Widget
from warroom.kit.maps import read_drawing
from warroom.rulesets.galaxy.rules import armies, diplomacy, missions, natives, orders, purchases, setup
from warroom.rulesets.galaxy.rules.settings import MOST_BROADCASTS
from warroom.rulesets.galaxy.rules.state import Galaxy
from warroom.rulesets.galaxy.ui import battle_cards, cards, forms, pages, star_map
from warroom.rulesets.galaxy.ui.briefing import briefing
from warroom.rulesets.galaxy.upgrades import path_since_format_1


def _place_title(game: Galaxy, location: str) -> str:
    return game.place_name(location) if location in game.chart.by_id else location


def _entry_title(game: Galaxy, holder: str, key: str, value: object) -> str:
    return _place_title(game, key) if holder in ("planets", "sightings") else ""


GLOSSARY = Glossary(
    words={
        "fleets": "Fleets",
        "kind": "Type",
        "installed": "Built there",
        "path": "Location (the last of its path)",
        "target": "CP to win",
    },
    entry=_entry_title,
    usual=(("planets",), ("fleets",), ("accounts",), ("target",)),
    hidden=frozenset({"briefing", "event", "false_marks", "arrived", "moment", "charts_drawn"}),
    minor=frozenset(
        {"news", "marks", "sightings", "contacts", "leader_board", "backed_off_in", "is_back_at_start", "skirmishes"}
    ),
    place=_place_title,
    places=frozenset({"path", "location", "route"}),
    moved=path_since_format_1,
    additions=(armies.AddUnit,),
)

INTERFACE = Interface(
    pages=(
        Page("map", "Map", pages.map_page),
        Page("locations", "", pages.locations_page),
        Page("news", "", pages.news_page),
        Page("empire", "Empire", pages.empire_page),
    ),
    widgets={
        orders.Move: Widget("move.html", forms.read_move),
        orders.LaunchProbe: Widget("probe.html", forms.read_path),
        purchases.Purchase: Widget("purchase.html"),
        diplomacy.Share: Widget("share.html"),
        diplomacy.GiveLeave: Widget("leave.html"),
        missions.Propose: Widget("mission.html"),
        setup.SetChart: Widget("editor.html", read_drawing),
        setup.EditTables: Widget("tables.html"),
        armies.RaiseArmy: Widget("army.html"),
    },
    helpers={
        "battle_cards": battle_cards,
        "cards": cards,
        "forms": forms,
        "natives": natives,
        "star_map": star_map,
        "most_broadcasts": MOST_BROADCASTS,
    },
    briefing=briefing,
    glossary=GLOSSARY,
)
