"""Convoy War: a fixed fleet wears down. Each turn every ship fights, escorts, raids or repairs."""

from dataclasses import replace
from typing import Any

from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface, Page, Widget
from warroom.engine.parts import Part
from warroom.engine.ruleset import Ruleset
from warroom.engine.tasks import TaskKey
from warroom.engine.view import View
from warroom.kit import muster, reports
from warroom.rulesets.convoy_war import leaving, pairings, papers
from warroom.rulesets.convoy_war.bot import Bot
from warroom.rulesets.convoy_war.lab import LAB_HINTS
from warroom.rulesets.convoy_war.papers import EXPORTS
from warroom.rulesets.convoy_war.rulebook import rulebook
from warroom.rulesets.convoy_war.rules import (
    battles,
    ending,
    fleets,
    orders,
    reinforcements,
    repairs,
    resources,
    state,
    turn,
    view,
)
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.settings import HouseRules, settings_to_outlast
from warroom.rulesets.convoy_war.ui import pages


class OwnRules(Part[Any]):  # TRANSITION
    actions = (
        EnterFleet,
        *muster.ACTIONS,
        *(orders.GiveOrders, orders.KeepOrders),
        *(pairings.ChooseOpponent, pairings.Pair, pairings.SitOut),
        *(battles.Report, battles.Settle),
        *reports.ACTIONS,
        repairs.Repair,
        *(reinforcements.Reinforce, reinforcements.Postpone, reinforcements.Consent, reinforcements.Decline),
        *(ending.PlayOn, ending.VoteToEnd),
    )
    step_titles = turn.PHASES
    scheduled_steps = ("Battles",)
    tasks: Any = staticmethod(turn.tasks)
    advance: Any = staticmethod(turn.advance)
    before_new_rules: Any = staticmethod(fleets.before_new_rules)
    withdraw: Any = staticmethod(leaving.withdraw)
    contenders: Any = staticmethod(muster.contenders)
    wind_up: Any = staticmethod(battles.wind_up)
    lend: Any = staticmethod(resources.lend)
    roster_rows: Any = staticmethod(papers._pieces)
    fixtures: Any = staticmethod(papers._fixtures)
    postings: Any = staticmethod(papers._ledger)

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        return turn.why_over(view, key.id)


RULESET = Ruleset(
    key="convoy-war",
    title="Convoy War",
    blurb="A fixed fleet wears down. Each turn every ship fights, escorts, raids or repairs. Made for Dystopian Wars.",
    package=__name__,
    settings=HouseRules,
    game=state.ConvoyWar,
    rulebook=rulebook,
    view=view.view,
    standings=view.standings,
    exports=EXPORTS,
    parts=(OwnRules(),),
    interface=Interface(
        pages=(Page("fleet", "Fleet", pages.fleet_page),),
        widgets={
            EnterFleet: Widget("enter_fleet.html"),
            orders.GiveOrders: Widget("orders.html", pages.read_orders),
            battles.Report: Widget("report.html", pages.read_report),
            battles.Settle: Widget("report.html", pages.read_report),
            repairs.Repair: Widget("repairs.html"),
            reinforcements.Reinforce: Widget("reinforce.html"),
        },
        helpers={
            "remaining": resources.remaining,
            "carried_over": orders.carried_over,
            "damaged": pages.damaged,
            "fleet_points": view.fleet_points,
            "fleet_rows": muster.entered_rows,
            "order_inputs": pages.order_inputs,
            "owed_in_words": reinforcements.owed_in_words,
            "reinforcement_rows": pages.reinforcement_rows,
            "repair_inputs": pages.repair_inputs,
            "report_inputs": pages.report_inputs,
            "rivals": pages.rivals,
            "squadron_size": orders.squadron_size,
            "summary": orders.summary,
            "verdict": pages.verdict,
            "votes_needed": ending.votes_needed,
        },
        glossary=Glossary(
            {
                "purse": "Resource Points",
                "saved": "RP saved",
                "met": "Battles against",
                "owed": "Reinforcements owed",
                "dearest": "Dearest starting models",
                "model_class": "Class",
            }
        ),
    ),
    lab=replace(
        LAB_HINTS,
        bot=Bot,
        suits="The simplest. 2 to 10 players; about 12 turns, with a game each a turn.",
        endings=ending.ENDINGS,
        progress=lambda game: game.turn - 1,
        settings_to_outlast=settings_to_outlast,
        showcase=3,
    ),
)
