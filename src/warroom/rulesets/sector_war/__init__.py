"""Sector War: fleets bought from one war chest move in secret between star systems, and fight over depots."""

from dataclasses import replace
from typing import Any

import msgspec

from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface, Page, Widget
from warroom.engine.parts import Part
from warroom.engine.ruleset import Ruleset
from warroom.engine.tasks import TaskKey
from warroom.engine.view import View
from warroom.kit import muster, reports
from warroom.kit.done import Done
from warroom.kit.drawing import Regenerate, read_drawing
from warroom.rulesets.sector_war.bot import Bot
from warroom.rulesets.sector_war.lab import LAB_HINTS
from warroom.rulesets.sector_war.rulebook import rulebook
from warroom.rulesets.sector_war.rules import (
    auctions,
    battles,
    bonuses,
    cards,
    catalogue,
    clashes,
    ending,
    fleet_import,
    fleets,
    forces,
    homes,
    leaving,
    movement,
    purchases,
    retreats,
    setup,
    state,
    transfers,
    turn,
    unplayed,
    view,
)
from warroom.rulesets.sector_war.rules.settings import VARIANTS, HouseRules, settings_to_outlast
from warroom.rulesets.sector_war.ui import card_import, exports, map_picture, obstacles, pages, report_facts
from warroom.rulesets.sector_war.ui.exports import EXPORTS


class OwnRules(Part[Any]):  # TRANSITION
    actions = (
        *(setup.Enlist, setup.Muster, setup.SetMap, Regenerate, homes.PickHome, homes.Station, Done),
        *(setup.Start, muster.Admit, muster.TurnAway),
        *catalogue.ACTIONS,
        *purchases.ACTIONS,
        fleet_import.Commission,
        *transfers.ACTIONS,
        *(auctions.Bid, auctions.Yield, auctions.Withdraw),
        *(movement.Orders, movement.Hold),
        *(clashes.OfferPact, clashes.AcceptPact, clashes.StandAlone, clashes.BidForOrder, clashes.NoBid),
        *(forces.PickForce, battles.Report, battles.Settle, battles.Concede, unplayed.Ready, unplayed.NotPlaying),
        *reports.ACTIONS,
        *(retreats.Retreat, bonuses.Play, bonuses.BuyBonus),
    )
    step_titles = turn.PHASES
    scheduled_steps = ("Battle",)
    tasks: Any = staticmethod(turn.tasks)
    free_tasks: Any = staticmethod(turn.free_tasks)
    advance: Any = staticmethod(turn.advance)
    prepare: Any = staticmethod(setup.prepare)
    before_new_rules: Any = staticmethod(setup.before_new_rules)
    withdraw: Any = staticmethod(leaving.withdraw)
    contenders: Any = staticmethod(leaving.contenders)
    wind_up: Any = staticmethod(ending.wind_up)
    lend: Any = staticmethod(purchases.lend)
    roster_rows: Any = staticmethod(exports._pieces)
    fixtures: Any = staticmethod(exports._fixtures)
    postings: Any = staticmethod(exports._ledger)

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        return turn.why_over(view, key.id)


RULESET = Ruleset(
    key="sector-war",
    title="Sector War",
    blurb="Fleets from one war chest move in secret, and fight over depots. Made for Star Wars: Armada.",
    package=__name__,
    settings=HouseRules,
    game=state.SectorWar,
    rulebook=rulebook,
    view=view.view,
    standings=view.standings,
    exports=EXPORTS,
    parts=(OwnRules(),),
    interface=Interface(
        pages=(
            Page("map", "Map"),
            Page("armada", "Armada", pages.armada_page),
            Page("begin", "", under="armada"),
            Page("shop", "", pages.shop_page, "armada"),
            Page("characters", "", pages.characters_page, "armada"),
            Page("bonuses", "", pages.bonuses_page, "armada"),
            Page("catalogue", "", pages.catalogue_page, "armada"),
            Page("refit", "", pages.refit_page, "armada"),
            Page("sheet", "", pages.sheet_page),
            Page("systems", "", under="map"),
        ),
        widgets={
            setup.SetMap: Widget("editor.html", read_drawing),
            homes.PickHome: Widget("pick_system.html"),
            retreats.Retreat: Widget("pick_system.html"),
            homes.Station: Widget("orders.html", pages.read_postings),
            movement.Orders: Widget("orders.html", pages.read_orders),
            fleet_import.Commission: Widget("rows.html", review=fleet_import.matched),
            catalogue.AddCards: Widget("add_cards.html", review=card_import.drop_known),
            catalogue.EditFactions: Widget("rows.html"),
            bonuses.EditBonuses: Widget("rows.html"),
            forces.PickForce: Widget("force.html"),
            battles.Report: Widget("report.html", pages.read_report),
            battles.Settle: Widget("report.html", pages.read_report),
        },
        helpers={
            "builtins": msgspec.to_builtins,
            "drawing": lambda world: msgspec.json.encode(setup.drawing_of(world)).decode(),
            **{
                helper.__name__: helper
                for helper in (
                    *(battles.is_trapped, battles.verdict, bonuses.in_pool, bonuses.why_not_sold, cards.what_it_does),
                    *(
                        catalogue.particulars,
                        fleets.commander_of,
                        fleets.fleets_at,
                        fleets.is_fitting_out,
                        fleets.name_of,
                    ),
                    *(
                        fleets.points_of,
                        fleets.safe_depots,
                        movement.summary,
                        movement.path_name,
                        pages.fielded,
                        pages.force_inputs,
                    ),
                    *(
                        map_picture.moves,
                        pages.ship_facts,
                        pages.faction_rows,
                        pages.room_for,
                        pages.new_berths,
                        pages.order_inputs,
                        pages.paths_for,
                        pages.report_inputs,
                    ),
                    *(pages.task_offering, map_picture.sector_outlines, map_picture.stars),
                    *(
                        battles.aftermath,
                        report_facts.report_facts,
                        unplayed.characters_at_stake,
                        unplayed.ready_players,
                    ),
                    *(obstacles.Obstacles, card_import.batch_of, homes.site_for_latecomer, setup.starters),
                    *(unplayed.absentees, forces.picked_by, view.credits_working, auctions.free_cp, auctions.least_bid),
                )
            },
        },
        glossary=Glossary(
            {
                "world": "The war",
                "cp_book": "CP",
                "owners": "Who holds each system",
                "dead": "Characters who are dead",
                "fleets": "Fleets",
                "at": "At system",
                "hand": "Bonus cards",
            },
            exports.entry_title,
            (("world", "armadas"), ("world", "owners"), ("world", "depots"), ("world", "dead")),
            frozenset({"wars_begun", "generated_for", "maps_generated"}),
            minor=frozenset({"route", "busy_in", "bought_in", "written_off"}),
            place=lambda game, number: (
                f"{game.world.chart.name(number)} ({number})" if number in game.world.chart.graph.by_id else number
            ),
            places=frozenset({"at", "depots", "capitals", "path", "system"}),
        ),
        has_own_factions=True,
    ),
    lab=replace(
        LAB_HINTS,
        bot=Bot,
        suits="The longest and most detailed. 2 to 10 players; 20 turns, with one or two games each a turn.",
        endings=turn.ENDINGS,
        progress=lambda game: max(0, game.turn - 1),
        settings_to_outlast=settings_to_outlast,
        showcase=5,
        variants=VARIANTS,
    ),
)
