"""Hex Conquest: a finite army spreads over a public map and fights for objectives. Every loss is permanent."""

from dataclasses import replace
from typing import Any

import msgspec

from warroom.engine.glossary import Glossary
from warroom.engine.pages import Interface, Page, Widget
from warroom.engine.parts import Part
from warroom.engine.ruleset import Ruleset
from warroom.engine.tasks import TaskKey
from warroom.engine.view import View
from warroom.kit import muster, readiness, reports
from warroom.kit.done import Done
from warroom.kit.drawing import Regenerate, read_drawing
from warroom.rulesets.hex_conquest.bot import Bot
from warroom.rulesets.hex_conquest.lab import LAB_HINTS
from warroom.rulesets.hex_conquest.rulebook import rulebook
from warroom.rulesets.hex_conquest.rules import (
    advancements,
    aggression,
    battles,
    calls_for_help,
    deployment,
    forces,
    homes,
    queued_moves,
    reinforcement,
    retreats,
    setup,
    state,
    turn,
    view,
    winding_up,
    withdrawal,
)
from warroom.rulesets.hex_conquest.rules.settings import GROUND, VARIANTS, HouseRules, settings_to_outlast
from warroom.rulesets.hex_conquest.ui import consequences, exports, map_shapes, pages
from warroom.rulesets.hex_conquest.ui.exports import EXPORTS


class OwnRules(Part[Any]):  # TRANSITION
    actions = (
        *(setup.EnterArmy, setup.SetMap, Regenerate),
        *muster.ACTIONS,
        *(homes.PickHome, deployment.Deploy, deployment.Huddle),
        *(aggression.Move, queued_moves.Cancel, aggression.Reopen, Done),
        *(calls_for_help.CallHelp, calls_for_help.NoHelp, calls_for_help.RollArrivals),
        *(battles.Report, battles.Settle, readiness.Ready, readiness.NotPlaying),
        *reports.ACTIONS,
        *(retreats.Retreat, retreats.Spill),
        *(reinforcement.Shift, reinforcement.Merge, reinforcement.MoveHome),
        *(advancements.Advance, advancements.Grant, advancements.Deny),
    )
    step_titles = turn.PHASES
    scheduled_steps = ("Battles",)
    tasks: Any = staticmethod(turn.tasks)
    free_tasks: Any = staticmethod(turn.free_tasks)
    advance: Any = staticmethod(turn.advance)
    prepare: Any = staticmethod(setup.prepare)
    before_new_rules: Any = staticmethod(setup.before_new_rules)
    withdraw: Any = staticmethod(withdrawal.withdraw)
    contenders: Any = staticmethod(withdrawal.contenders)
    wind_up: Any = staticmethod(winding_up.wind_up)
    roster_rows: Any = staticmethod(exports._pieces)
    fixtures: Any = staticmethod(exports._fixtures)
    postings: Any = staticmethod(exports._ledger)

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        return turn.why_over(view, key.id)


RULESET = Ruleset(
    key="hex-conquest",
    title="Hex Conquest",
    blurb="A finite army spreads over a map and fights for objectives. Losses are for good. For any game with points.",
    package=__name__,
    settings=HouseRules,
    game=state.HexConquest,
    rulebook=rulebook,
    view=view.view,
    standings=view.standings,
    exports=EXPORTS,
    parts=(OwnRules(),),
    interface=Interface(
        pages=(
            Page("map", "Map", pages.map_page),
            Page("army", "Armies", pages.army_page),
            Page("sector", "", pages.sector_page, "map"),
        ),
        widgets={
            setup.EnterArmy: Widget("enter_army.html"),
            setup.SetMap: Widget("editor.html", read_drawing),
            homes.PickHome: Widget("pick_sector.html"),
            deployment.Deploy: Widget("deploy.html", pages.read_plan),
            aggression.Move: Widget("move.html"),
            reinforcement.Shift: Widget("move.html"),
            calls_for_help.CallHelp: Widget("call.html"),
            battles.Report: Widget("report.html", pages.read_report),
            battles.Settle: Widget("report.html", pages.read_report),
            retreats.Retreat: Widget("pick_sector.html", pages.read_retreat),
            retreats.Spill: Widget("pick_sector.html"),
            reinforcement.Merge: Widget("merge.html"),
            advancements.Advance: Widget("advance.html"),
            reinforcement.MoveHome: Widget("pick_sector.html"),
        },
        helpers={
            "NO_ROOM": setup.NO_ROOM,
            "TERRAIN": GROUND,
            "DAMAGED": pages.DAMAGED,
            "advanced": advancements.advanced,
            "all_to": retreats.all_to,
            "allowance": calls_for_help.allowance,
            "army_rows": muster.entered_rows,
            "consequences": consequences.of_result,
            "corrections": consequences.of_correction,
            "destinations": pages.destinations,
            "footholds": deployment.footholds,
            "sectors_of": forces.sectors_of,
            "forces": battles.forces,
            "has_room_for_a_latecomer": setup.has_room_for_a_latecomer,
            "heartland": map_shapes.heartland,
            "helpers": calls_for_help.helpers,
            "json": lambda data: msgspec.json.encode(data).decode(),
            "lot_numbers": pages.lot_numbers,
            "mergers_by_unit": pages.mergers_by_unit,
            "movable": pages.movable,
            "move_inputs": pages.move_inputs,
            "plan_inputs": pages.plan_inputs,
            "points_of": state.points_of,
            "ready_stacks": pages.ready_stacks,
            "report_inputs": pages.report_inputs,
            "order_in_words": queued_moves.order_in_words,
            "queued_units": pages.queued_units,
            "closed_sectors": pages.closed_sectors,
            "roomiest_refuge": retreats.roomiest_refuge,
            "room_in": forces.room_in,
            "terrain_paths": map_shapes.terrain_paths,
            "territories": map_shapes.territories,
            "ticked_units": pages.ticked_units,
            "units_at": forces.units_at,
            "verdict": battles.verdict,
            "veterans_by_sector": pages.veterans_by_sector,
            "warnings": pages.map_warnings,
        },
        glossary=Glossary(
            {
                "world": "The map",
                "stacks": "Held sectors",
                "reserves": "Off the map",
                "fleets": "Armies yet to deploy",
                "rate_points": "Points at full rate",
                "rate_models": "Models at full rate",
                "kind": "Type",
                "moved_in": "Last moved in turn",
            },
            usual=(("world", "stacks"), ("world", "reserves"), ("world", "homes"), ("world", "land", "objectives")),
            hidden=frozenset(
                {"behind", "progress", "rank", "orders_given", "generated_for", "maps_generated", "called_from"}
            ),
            minor=frozenset({"moved_in", "claimed_in", "held", "veterans"}),
        ),
    ),
    lab=replace(
        LAB_HINTS,
        bot=Bot,
        suits="The most games. 2 to 10 players; 10 turns, with two or three small games each a turn.",
        endings=turn.ENDINGS,
        progress=lambda game: max(0, game.turn - 1),
        settings_to_outlast=settings_to_outlast,
        showcase=4,
        variants=VARIANTS,
    ),
)
