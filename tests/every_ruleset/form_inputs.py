"""What a person would enter on an action's form to get that action."""

import json

import msgspec

from warroom.club.form_inputs import flattened
from warroom.engine.fields import describe
from warroom.kit.damage import damage_inputs
from warroom.rulesets.hex_conquest.rules.orders import MoveUnits
from warroom.rulesets.hex_conquest.rules.retreats import Retreat


def page_for(campaign, move):
    """A move on a grid begins on its sector's page."""
    if not isinstance(move.action, MoveUnits):
        return f"do?type={move.action.tag()}&task={move.task or ''}"
    return f"sector?at={move.action.order(campaign.game, move.seat).origin}"


def inputs_for(ruleset, campaign, action):
    """A widget that reads inputs of its own needs a function here."""
    widget = ruleset.interface.widgets.get(type(action))
    if not widget or not widget.read:
        return _declared(action)
    if action.tag() in ("set_map", "set_chart"):
        return {"map": json.dumps(msgspec.to_builtins(action.map))}
    if isinstance(action, Retreat) and not action.units:
        # To the action, no units means all of them.
        return _declared(action) | {f"units.{unit.id}": "on" for unit in campaign.game.world.rout.units}
    tag = "report" if action.tag() == "settle" else action.tag()
    return _WIDGETS.get((ruleset.key, tag), _declared)(action)


def _declared(action):
    return flattened(describe(type(action)), action)


def _convoy_orders(action):
    inputs = dict.fromkeys(action.port, "port")
    inputs |= {model: "convoy" for convoy in action.convoys for model in convoy}
    for raid in action.raids:
        inputs |= dict.fromkeys(raid.models, "raid")
        inputs |= {f"{model}.target": raid.target for model in raid.models}
    return inputs


def _galaxy_move(action):
    return {"path": " ".join(action.path), "invade": "yes" if action.invade else ""}


def _sea_force(action):
    inputs = {f"models.{model}": "on" for model in action.models}
    for number, squadron in enumerate(action.squadrons, 1):
        inputs |= {f"{model}.squadron": str(number) for model in squadron}
    if action.commodore:
        inputs["commodore"] = action.commodore
    return inputs


def _sea_mark(action):
    fate = "prized" if action.prized else ""
    return {"mark": f"{action.model} {action.damage} {fate}"}


def _sea_report(action):
    inputs = {name: text for name, text in _declared(action).items() if not name.startswith(("losses.", "flyers."))}
    for loss in action.losses:
        inputs[f"{loss.model}.damage"] = str(loss.damage)
        if loss.prized:
            inputs[f"{loss.model}.prized"] = "on"
        if loss.by:
            inputs[f"{loss.model}.by"] = loss.by
    return inputs | {f"{flyers.player}.flyers": str(flyers.left) for flyers in action.flyers}


def _hex_plan(action):
    inputs = {}
    for number, lot in enumerate(action.lots, 1):
        inputs[f"lot.{number}"] = lot.sector
        inputs |= {f"unit.{unit}": str(number) for unit in lot.units}
    return inputs


def _hex_report(action):
    inputs = {"winner": action.winner}
    for loss in action.losses:
        inputs[f"lost.{loss.unit}"] = str(loss.models_lost)
        if loss.points_left:
            inputs[f"exact.{loss.unit}"] = str(loss.points_left)
    return inputs


def _sector_report(action):
    inputs = {f"damage.{hit.ship}": str(hit.damage) for hit in action.hits}
    inputs |= {f"squadrons_lost.{squadron}": "on" for squadron in action.squadrons_lost}
    inputs |= {f"tokens.{each.side}": str(each.points) for each in action.tokens}
    return inputs | {name: side for name in ("second", "conceded") if (side := getattr(action, name))}


_WIDGETS = {
    ("convoy-war", "give_orders"): _convoy_orders,
    ("convoy-war", "report"): lambda action: damage_inputs(action.fielded),
    ("galaxy", "move"): _galaxy_move,
    ("galaxy", "launch_probe"): lambda action: {"path": " ".join(action.path)},
    ("sea-zones", "pick_force"): _sea_force,
    ("sea-zones", "mark"): _sea_mark,
    ("sea-zones", "report"): _sea_report,
    ("hex-conquest", "deploy"): _hex_plan,
    ("hex-conquest", "report"): _hex_report,
    ("sector-war", "orders"): lambda action: {
        course.fleet: "blockade" if course.blockade else " ".join(course.path) for course in action.courses
    },
    ("sector-war", "station"): lambda action: {each.fleet: each.system for each in action.postings},
    ("sector-war", "report"): _sector_report,
}
