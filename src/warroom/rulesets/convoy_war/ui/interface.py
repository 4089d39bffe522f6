"""Convoy War's pages, forms and printouts, as the engine is told of them."""

from warroom.engine.exports import Exports
from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface, Page, Widget
from warroom.kit.fleet_battles import points_on_battle, read_report, report_inputs
from warroom.kit.models import bands_in_words
from warroom.kit.rosters import entered_rows, names_afloat
from warroom.kit.teams import foes_in_play
from warroom.rulesets.convoy_war.rules import battles, fleets, orders, reinforcements, repairs, view
from warroom.rulesets.convoy_war.ui import pages

INTERFACE = Interface(
    pages=(Page("fleet", "Fleet", pages.fleet_page),),
    widgets={
        fleets.EnterFleet: Widget("enter_fleet.html"),
        orders.GiveOrders: Widget("orders.html", pages.read_orders),
        battles.Report: Widget("report.html", read_report),
        battles.Settle: Widget("report.html", read_report),
        repairs.Repair: Widget("repairs.html"),
        reinforcements.Reinforce: Widget("reinforce.html"),
    },
    helpers={
        "pages": pages,
        "entered_rows": entered_rows,
        "foes_in_play": foes_in_play,
        "points_on_battle": points_on_battle,
        "report_inputs": report_inputs,
        "fleet_points": view.fleet_points,
        "bands_in_words": bands_in_words,
    },
    glossary=Glossary(
        {
            "purse": "This turn's Resource Points",
            "saved": "RP saved",
            "met": "Battles against",
            "owed": "Reinforcements owed",
            "dearest": "Dearest starting models",
            "model_class": "Class",
        },
        usual=(("fleets",), ("accounts",)),
        additions=(fleets.AddModel,),
    ),
)

EXPORTS = Exports(
    is_format_1_result=lambda line: line.rule == "CW-12",
    orders=names_afloat,
    how_to_order="Beside each, write Battle, Port, Convoy with its number, or Raid with its target.",
)
