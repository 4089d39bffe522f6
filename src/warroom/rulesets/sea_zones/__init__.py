"""Sea Zones: no turns. Players challenge each other to Encounters, earn XP and buy Control Points."""

from dataclasses import replace
from typing import Any

import msgspec

from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface, Page, Widget
from warroom.engine.parts import Part
from warroom.engine.ruleset import Ruleset, Secrecy
from warroom.engine.tasks import TaskKey
from warroom.engine.view import View
from warroom.kit import muster
from warroom.kit.damage import after
from warroom.rulesets.sea_zones.bot import Bot
from warroom.rulesets.sea_zones.lab import LAB_HINTS
from warroom.rulesets.sea_zones.rulebook import rulebook
from warroom.rulesets.sea_zones.rules import (
    battle,
    challenges,
    choosing_objectives,
    control_points,
    dockyard,
    encounters,
    forces,
    leaving,
    ledger,
    objectives,
    reporting,
    scoring,
    steps,
    terrain,
    transports_and_bases,
    view,
    winding_up,
)
from warroom.rulesets.sea_zones.rules.settings import SIZES, HouseRules
from warroom.rulesets.sea_zones.rules.state import SeaZones, xp_within_reach
from warroom.rulesets.sea_zones.ui import exports, pages, report_summary, zone_map
from warroom.rulesets.sea_zones.ui.exports import EXPORTS


class OwnRules(Part[Any]):  # TRANSITION
    actions = (
        dockyard.EnterFleet,
        *muster.ACTIONS,
        *dockyard.ACTIONS,
        *challenges.ACTIONS,
        *forces.ACTIONS,
        *terrain.ACTIONS,
        *choosing_objectives.ACTIONS,
        *transports_and_bases.ACTIONS,
        *battle.ACTIONS,
        *reporting.ACTIONS,
        *control_points.ACTIONS,
    )
    step_titles = {}
    tasks: Any = staticmethod(steps.tasks)
    free_tasks: Any = staticmethod(steps.free_tasks)
    advance: Any = staticmethod(steps.advance)
    before_new_rules: Any = staticmethod(dockyard.before_new_rules)
    withdraw: Any = staticmethod(leaving.withdraw)
    contenders: Any = staticmethod(muster.contenders)
    wind_up: Any = staticmethod(winding_up.wind_up)
    lend: Any = staticmethod(ledger.lend)
    dice_groups: Any = staticmethod(steps.parts)
    roster_rows: Any = staticmethod(exports._pieces)
    fixtures: Any = staticmethod(exports._fixtures)
    postings: Any = staticmethod(exports._ledger)

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        return steps.why_over(view, key.id)


RULESET = Ruleset(
    key="sea-zones",
    title="Sea Zones",
    blurb="No turns: challenge whom you like, when you like. Grow a small fleet, and race to three Control Points. "
    "Made for Dystopian Wars.",
    package=__name__,
    settings=HouseRules,
    game=SeaZones,
    rulebook=rulebook,
    view=view.view,
    standings=view.standings,
    exports=EXPORTS,
    parts=(OwnRules(),),
    secrecy=Secrecy(
        ending_is_secret=winding_up.scores_secret_objectives,
    ),
    interface=Interface(
        pages=(
            Page("board", "Board", pages.board_page),
            Page("dockyard", "Dockyard", pages.dockyard_page),
            Page("encounter", "", pages.encounter_page),
            Page("ledger", "", pages.ledger_page),
            Page("ship", "", pages.ship_page),
        ),
        widgets={
            dockyard.EnterFleet: Widget("enter_fleet.html"),
            dockyard.Buy: Widget("buy.html"),
            dockyard.Convert: Widget("convert.html"),
            challenges.Challenge: Widget("challenge.html"),
            forces.Bid: Widget("bid.html"),
            forces.PickForce: Widget("force.html", pages.read_force),
            choosing_objectives.Declare: Widget("aims.html"),
            choosing_objectives.ChooseSecrets: Widget("aims.html"),
            transports_and_bases.Trim: Widget("trim.html"),
            battle.Mark: Widget("mark.html", pages.read_mark),
            reporting.Report: Widget("report.html", pages.read_report),
            reporting.Settle: Widget("report.html", pages.read_report),
        },
        helpers={
            "COMPASS": terrain.COMPASS,
            "CONDITIONS": terrain.CONDITIONS,
            "EDGES": battle.EDGES,
            "HEADINGS": tuple(dict.fromkeys(stage.heading for stage in steps.STAGES.values())),
            "OBJECTIVES": objectives.OBJECTIVES,
            "SIZES": SIZES,
            "STAGES": steps.STAGES,
            "TERRAIN_BIDS": terrain.TERRAIN_BIDS,
            "about_side": report_summary.about_side,
            "after": after,
            "aim_inputs": choosing_objectives.aim_inputs,
            "aim_name": choosing_objectives.name_of,
            "cells": zone_map.cells,
            "changes": report_summary.changes,
            "decode": msgspec.json.decode,
            "emptiest_zone": pages.emptiest_zone,
            "fees_warning": control_points.fees_warning,
            "fleet_rows": muster.entered_rows,
            "force_inputs": pages.force_inputs,
            "grade_name": scoring.grade_name,
            "hand_limit": control_points.hand_limit,
            "kind_of": encounters.kind_of,
            "outlook": control_points.outlook,
            "play_off_terms": challenges.play_off_terms,
            "read_published": pages.read_published,
            "report_inputs": pages.report_inputs,
            "reward_of": choosing_objectives.reward_of,
            "rivals_of": control_points.rivals_of,
            "sea_in_words": terrain.in_words,
            "setting_of": pages.setting_of,
            "terms": challenges.terms,
            "title": encounters.title,
            "verdict": pages.verdict,
            "was_for_control": pages.was_for_control,
            "winner_but_for": control_points.winner_but_for,
            "would_be_rivals": control_points.would_be_rivals,
            "xp_within_reach": xp_within_reach,
            "working": ledger.working,
        },
        glossary=Glossary(
            {
                "xp_by_rule": "XP",
                "rp_by_rule": "RP",
                "control": "Control Points",
                "model_class": "Class",
                "outfaced": "Rivals who no longer count",
                **ledger.HEADINGS,
            },
            usual=(("fleets",), ("encounters",)),
            hidden=frozenset({"ledger_lines", "services"}),
        ),
    ),
    lab=replace(
        LAB_HINTS,
        bot=Bot,
        suits="For clubs that meet irregularly. 2 to 10 players; about 7 games each.",
        endings=control_points.ENDINGS,
        progress=lambda game: min(fleet.played for fleet in game.fleets.values()),
        settings_to_outlast=lambda turns: HouseRules(),
        showcase=7,
    ),
)
