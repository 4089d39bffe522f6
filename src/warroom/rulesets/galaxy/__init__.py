"""Galaxy: one fleet a player on a star chart, under fog of war. A large empire fights with a smaller army."""

from dataclasses import replace
from typing import Any

import msgspec

from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface, Page, Widget
from warroom.engine.parts import Part
from warroom.engine.ruleset import Ruleset, Secrecy
from warroom.engine.tasks import TaskKey
from warroom.engine.view import View
from warroom.kit import reports
from warroom.kit.drawing import read_drawing
from warroom.rulesets.galaxy.bot import Bot
from warroom.rulesets.galaxy.lab import LAB_HINTS
from warroom.rulesets.galaxy.rulebook import rulebook
from warroom.rulesets.galaxy.rules import (
    armies,
    battle_setup,
    challenges,
    conflicts,
    diplomacy,
    empire,
    ending,
    invasion,
    latecomers,
    leaving,
    natives,
    news,
    orders,
    planets,
    purchases,
    reporting,
    results,
    setup,
    sides,
    starts,
    state,
    turn,
    view,
)
from warroom.rulesets.galaxy.rules.settings import VARIANTS, HouseRules, settings_to_outlast
from warroom.rulesets.galaxy.ui import exports, pages, star_map
from warroom.rulesets.galaxy.ui.briefing import briefing
from warroom.rulesets.galaxy.ui.exports import EXPORTS


class OwnRules(Part[Any]):  # TRANSITION
    actions = (
        *(setup.Start, setup.Redraw, setup.SetChart, setup.EditTables, setup.ChooseRole),
        *(latecomers.AskToJoin, latecomers.Admit, latecomers.TurnAway),
        *(orders.Move, orders.Hold, orders.Absent, orders.LaunchProbe, orders.RecallProbes),
        *(challenges.Challenge, challenges.NoChallenge, challenges.Fight, challenges.BackOff),
        *(invasion.PressOn, invasion.Withdraw, invasion.Defend, invasion.DefendNothing),
        *(natives.Appoint, natives.NameGuest, natives.AskAround, natives.NoStandIn, natives.StandIn, natives.Decline),
        natives.StandDown,
        *(battle_setup.Propose, battle_setup.Agree, battle_setup.Disagree),
        *(
            reporting.Report,
            reporting.Settle,
            reporting.Ready,
            reporting.NotPlaying,
            reporting.Refer,
            reporting.Dismiss,
            reporting.Adjourn,
        ),
        *reports.ACTIONS,
        *(purchases.Purchase, purchases.BuyNothing),
        *(diplomacy.Share, diplomacy.GiveLeave, diplomacy.NameProxy),
        *(news.Broadcast, news.Allow, news.Forbid, news.Rumour, news.FalseBattle, news.FalseCall, news.Retract),
        *(armies.RaiseArmy, armies.RecordGame, armies.LearnSkill),
    )
    step_titles = turn.PHASES
    scheduled_steps = ("Conflicts",)
    tasks: Any = staticmethod(turn.tasks)
    free_tasks: Any = staticmethod(turn.free_tasks)
    advance: Any = staticmethod(turn.advance)
    prepare: Any = staticmethod(setup.prepare)
    before_new_rules: Any = staticmethod(setup.before_new_rules)
    withdraw: Any = staticmethod(leaving.withdraw)
    contenders: Any = staticmethod(leaving.contenders)
    wind_up: Any = staticmethod(ending.wind_up)
    lend: Any = staticmethod(empire.lend)
    roster_rows: Any = staticmethod(exports._pieces)
    fixtures: Any = staticmethod(exports._fixtures)
    postings: Any = staticmethod(exports._ledger)

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        return turn.why_over(view, key.id)


RULESET = Ruleset(
    key="galaxy",
    title="Galaxy",
    blurb="One fleet each on a star chart, under fog of war. Large empires fight small. Made for Warhammer 40,000.",
    package=__name__,
    settings=HouseRules,
    game=state.Galaxy,
    rulebook=rulebook,
    view=view.view,
    standings=view.standings,
    exports=EXPORTS,
    parts=(OwnRules(),),
    secrecy=Secrecy(
        veils=(conflicts.DECISIONS, conflicts.GAMES),
        rolls_in_the_open=False,
        ending_is_secret=lambda campaign: True,
        governors=view.governors,
        replace_governor=diplomacy.replace_governor,
    ),
    interface=Interface(
        pages=(
            Page("map", "Map", pages.map_page),
            Page("locations", "", pages.map_page),
            Page("news", "", pages.news_page),
            Page("empire", "Empire", pages.empire_page),
        ),
        widgets={
            orders.Move: Widget("move.html", pages.read_move),
            orders.LaunchProbe: Widget("probe.html", pages.read_path),
            purchases.Purchase: Widget("purchase.html"),
            diplomacy.Share: Widget("share.html"),
            diplomacy.GiveLeave: Widget("leave.html"),
            battle_setup.Propose: Widget("mission.html"),
            setup.SetChart: Widget("editor.html", read_drawing),
            setup.EditTables: Widget("tables.html"),
            armies.RaiseArmy: Widget("army.html"),
        },
        helpers={
            "a_world": planets.a_world,
            "basket_summary": purchases.summary,
            "campaign_points": empire.campaign_points,
            "cost_of": empire.cost_of,
            "holds_on": planets.holds_on,
            "leave_from": empire.leave_from,
            "own_map": pages.printed_map,
            "own_retreat": pages.own_retreat,
            "drawing": pages.drawing,
            "move_inputs": pages.move_inputs,
            "orders_summary": orders.summary,
            "penalty": empire.penalty,
            "planets_of": empire.planets_of,
            "points_after": battle_setup.points_after,
            "purchase_inputs": pages.purchase_inputs,
            "rows_of": msgspec.to_builtins,
            "shortage": starts.shortage,
            "side_name": sides.side_name,
            "stars_of": star_map.of_player,
            "ticked": pages.ticked,
        },
        briefing=briefing,
        glossary=Glossary(
            {
                "fleets": "Fleets",
                "kind": "Type",
                "installed": "Built there",
                "path": "Location (the last of its path)",
                "target": "CP to win",
            },
            lambda game, holder, key, value: (
                str(game.chart.by_id.get(key, "")) if holder in ("planets", "sightings") else ""
            ),
            (("planets",), ("fleets",), ("target",)),
            frozenset({"briefing", "arrived", "moment", "charts_drawn"}),
            minor=frozenset(
                {"news", "marks", "sightings", "contacts", "leader_board", "backed_off_in", "is_back_at_start"}
            ),
            place=lambda game, number: str(game.chart.by_id.get(number, number)),
            places=frozenset({"path", "location", "route"}),
        ),
    ),
    lab=replace(
        LAB_HINTS,
        bot=Bot,
        suits="Bluff and diplomacy. 3 to 10 players; about 18 turns, with a game each in two turns of three.",
        endings=results.ENDINGS,
        progress=lambda game: game.turn - (game.phase != "movement"),
        settings_to_outlast=settings_to_outlast,
        showcase=5,
        variants=VARIANTS,
    ),
)
