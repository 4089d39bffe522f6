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
from warroom.rulesets.sea_zones import (
    aims,
    battle,
    challenges,
    chart,
    claims,
    control,
    dockyard,
    encounter,
    ending,
    extras,
    forces,
    leaving,
    ledger,
    location,
    objectives,
    pages,
    papers,
    report,
    scoring,
    turn,
    view,
)
from warroom.rulesets.sea_zones.bot import Bot
from warroom.rulesets.sea_zones.papers import EXPORTS
from warroom.rulesets.sea_zones.rulebook import rulebook
from warroom.rulesets.sea_zones.settings import SIZES, HouseRules
from warroom.rulesets.sea_zones.state import SeaZones, xp_within_reach
from warroom.rulesets.sea_zones.trials import LAB_HINTS


class OwnRules(Part[Any]):  # TRANSITION
    actions = (
        dockyard.EnterFleet,
        *muster.ACTIONS,
        *dockyard.ACTIONS,
        *challenges.ACTIONS,
        *forces.ACTIONS,
        *location.ACTIONS,
        *aims.ACTIONS,
        *extras.ACTIONS,
        *battle.ACTIONS,
        *report.ACTIONS,
        *control.ACTIONS,
    )
    step_titles = {}
    tasks: Any = staticmethod(turn.tasks)
    free_tasks: Any = staticmethod(turn.free_tasks)
    advance: Any = staticmethod(turn.advance)
    before_new_rules: Any = staticmethod(dockyard.before_new_rules)
    withdraw: Any = staticmethod(leaving.withdraw)
    contenders: Any = staticmethod(muster.contenders)
    wind_up: Any = staticmethod(ending.wind_up)
    lend: Any = staticmethod(ledger.lend)
    dice_groups: Any = staticmethod(turn.parts)
    roster_rows: Any = staticmethod(papers._pieces)
    fixtures: Any = staticmethod(papers._fixtures)
    postings: Any = staticmethod(papers._ledger)

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        return turn.why_over(view, key.id)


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
        ending_is_secret=ending.scores_secret_objectives,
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
            aims.Declare: Widget("aims.html"),
            aims.ChooseSecrets: Widget("aims.html"),
            extras.Trim: Widget("trim.html"),
            battle.Mark: Widget("mark.html", pages.read_mark),
            report.Report: Widget("report.html", pages.read_report),
            report.Settle: Widget("report.html", pages.read_report),
        },
        helpers={
            "COMPASS": location.COMPASS,
            "CONDITIONS": location.CONDITIONS,
            "EDGES": battle.EDGES,
            "HEADINGS": tuple(dict.fromkeys(stage.heading for stage in turn.STAGES.values())),
            "OBJECTIVES": objectives.OBJECTIVES,
            "SIZES": SIZES,
            "STAGES": turn.STAGES,
            "TERRAIN_BIDS": location.TERRAIN_BIDS,
            "about_side": claims.about_side,
            "after": after,
            "aim_inputs": aims.aim_inputs,
            "aim_name": aims.name_of,
            "cells": chart.cells,
            "changes": claims.changes,
            "decode": msgspec.json.decode,
            "emptiest_zone": pages.emptiest_zone,
            "fees_warning": control.fees_warning,
            "fleet_rows": muster.entered_rows,
            "force_inputs": pages.force_inputs,
            "grade_name": scoring.grade_name,
            "hand_limit": control.hand_limit,
            "kind_of": encounter.kind_of,
            "outlook": control.outlook,
            "play_off_terms": challenges.play_off_terms,
            "read_published": pages.read_published,
            "report_inputs": pages.report_inputs,
            "reward_of": aims.reward_of,
            "rivals_of": control.rivals_of,
            "sea_in_words": location.in_words,
            "setting_of": pages.setting_of,
            "terms": challenges.terms,
            "title": encounter.title,
            "verdict": pages.verdict,
            "was_for_control": pages.was_for_control,
            "winner_but_for": control.winner_but_for,
            "would_be_rivals": control.would_be_rivals,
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
        endings=control.ENDINGS,
        progress=lambda game: min(fleet.played for fleet in game.fleets.values()),
        settings_to_outlast=lambda turns: HouseRules(),
        showcase=7,
    ),
)
