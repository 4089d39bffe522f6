"""Sea Zones' pages and forms, as the engine is told of them."""

from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface, Page, Widget
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.challenges import Challenge
from warroom.rulesets.sea_zones.rules.choosing_objectives import ChooseSecrets, Declare
from warroom.rulesets.sea_zones.rules.conditions import CONDITIONS
from warroom.rulesets.sea_zones.rules.dockyard import Buy, Convert
from warroom.rulesets.sea_zones.rules.forces import PickForce
from warroom.rulesets.sea_zones.rules.gamesmaster_additions import AddModel
from warroom.rulesets.sea_zones.rules.ledger import LEDGER
from warroom.rulesets.sea_zones.rules.limit_bids import Bid
from warroom.rulesets.sea_zones.rules.lobby import EnterFleet
from warroom.rulesets.sea_zones.rules.names import zone_names
from warroom.rulesets.sea_zones.rules.objectives import DECLARED, SECRET
from warroom.rulesets.sea_zones.rules.reporting import Report, Settle
from warroom.rulesets.sea_zones.rules.transports_and_bases import Trim
from warroom.rulesets.sea_zones.ui import (
    cards,
    encounter_page,
    filed_report,
    forms,
    pages,
    sealed,
    sheet,
    standings_page,
)
from warroom.rulesets.sea_zones.upgrades import path_since_format_1

GLOSSARY = Glossary(
    words={
        "accounts": "XP and RP",
        "xp": "XP",
        "rp": "RP",
        "control": "Control Points",
        "model_class": "Class",
        "parties": "Players",
        "handicaps": "Towards a larger side's next free Control Point",
        "outfaced": "Rivals who no longer count",
        # An override in an old journal may name a heading by its title.
        **{key: heading.title for key, heading in LEDGER.headings.items()},
    },
    usual=(("accounts",), ("fleets",), ("encounters",)),
    hidden=frozenset({"services", "pairs"}),
    moved=path_since_format_1,
    additions=(AddModel,),
)

INTERFACE = Interface(
    pages=(
        Page("board", "Board", pages.board_page),
        Page("dockyard", "Dockyard", pages.dockyard_page),
        Page("encounter", "", encounter_page.encounter_page),
        Page("ledger", "", pages.ledger_page),
        Page("ship", "", pages.ship_page),
    ),
    widgets={
        EnterFleet: Widget("enter_fleet.html"),
        Buy: Widget("buy.html"),
        Convert: Widget("convert.html"),
        Challenge: Widget("challenge.html"),
        Bid: Widget("bid.html"),
        PickForce: Widget("force.html", forms.read_force),
        Declare: Widget("objectives.html"),
        ChooseSecrets: Widget("objectives.html"),
        Trim: Widget("trim.html"),
        Mark: Widget("mark.html", forms.read_mark),
        Report: Widget("report.html", forms.read_report),
        Settle: Widget("report.html", forms.read_report),
    },
    helpers={
        "cards": cards,
        "filed_report": filed_report.filed_report,
        "forms": forms,
        "sealed": sealed,
        "sheet": sheet,
        "standings_page": standings_page,
        # For the rulebook.
        "CONDITIONS": CONDITIONS,
        "DECLARED_OBJECTIVES": DECLARED,
        "SECRET_OBJECTIVES": SECRET,
        "zone_names": zone_names,
    },
    glossary=GLOSSARY,
)
