"""Hex Conquest's pages and forms, as the engine is told of them."""

from warroom.engine.pages import Interface, Page, Widget
from warroom.kit.maps import read_drawing
from warroom.kit.rosters import entered_rows
from warroom.rulesets.hex_conquest.rules.advancements import Advance
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move
from warroom.rulesets.hex_conquest.rules.armies import EnterArmy
from warroom.rulesets.hex_conquest.rules.battles import Report, Settle
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp
from warroom.rulesets.hex_conquest.rules.deployment import Deploy
from warroom.rulesets.hex_conquest.rules.forced_marches import March
from warroom.rulesets.hex_conquest.rules.homes import PickHome
from warroom.rulesets.hex_conquest.rules.map_setup import SetMap
from warroom.rulesets.hex_conquest.rules.regrouping import Merge, MoveHome
from warroom.rulesets.hex_conquest.rules.reinforcement_moves import Shift
from warroom.rulesets.hex_conquest.rules.retreats import Retreat
from warroom.rulesets.hex_conquest.rules.spills import Spill
from warroom.rulesets.hex_conquest.ui import (
    battle_sheet,
    cards,
    deployment_form,
    forms,
    map_picture,
    move_form,
    pages,
    report_form,
)
from warroom.rulesets.hex_conquest.ui.glossary import GLOSSARY

INTERFACE = Interface(
    pages=(
        Page("map", "Map", pages.map_page),
        Page("army", "Armies", pages.army_page),
        Page("sector", "", pages.sector_page, under="map"),
    ),
    widgets={
        EnterArmy: Widget("enter_army.html"),
        SetMap: Widget("editor.html", read_drawing),
        PickHome: Widget("pick_sector.html"),
        Deploy: Widget("deploy.html", deployment_form.read_plan),
        Move: Widget("move.html"),
        March: Widget("move.html"),
        Shift: Widget("move.html"),
        CallHelp: Widget("call.html"),
        Report: Widget("report.html", report_form.read_report),
        Settle: Widget("report.html", report_form.read_report),
        Retreat: Widget("pick_sector.html", forms.read_retreat),
        Spill: Widget("pick_sector.html"),
        Merge: Widget("merge.html"),
        Advance: Widget("advance.html"),
        MoveHome: Widget("pick_sector.html"),
    },
    helpers={
        "battle_sheet": battle_sheet,
        "cards": cards,
        "deployment_form": deployment_form,
        "entered_rows": entered_rows,
        "forms": forms,
        "map_picture": map_picture,
        "move_form": move_form,
        "report_form": report_form,
    },
    glossary=GLOSSARY,
)
