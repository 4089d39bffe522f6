"""What players have sealed, in words for themselves and for their allies (CO-3, CO-7)."""

from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.sea_zones.rules.names import TERRAIN_BIDS, name_aims, title_of
from warroom.rulesets.sea_zones.rules.state import Encounter
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_id


def own_choice(view: SeaZonesView, encounter: Encounter) -> str:
    """Reminds the viewer of what they have sealed in the Encounter's present step."""
    return _choice_of(view, encounter, my_id(view), "Your")


def _choice_of(view: SeaZonesView, encounter: Encounter, player: str, whose: str) -> str:
    """Gives "" if that player has sealed nothing in the present step, or the viewer may not know it."""
    game = view.game
    if bid := game.sealed_bids.get(player):
        return f"{whose} bid: {bid.direction}, with {bid.xp} XP."
    if force := game.sealed_forces.get(player):
        return f"{whose} force, {force.points:,} points: {', '.join(model.name for model in force.models)}."
    if change := game.sealed_terrain.get(player):
        return f"{whose} terrain bid: {TERRAIN_BIDS.get(change, 'No change').lower()}."
    aims = game.sealed_aims.get(player)
    if aims is None:
        return ""
    if chosen := name_aims(aims.chosen, encounter, view.players):
        return f"{whose} objectives: {listed(chosen)}. Any others are rolled once all are in."
    return f"{whose} objectives will be rolled once everyone has answered."


class Plan(NamedTuple):
    ally: Player
    encounter: str
    title: str
    # Empty if they have sealed nothing just now.
    secrets: str


def allies_choices(view: SeaZonesView, encounter: Encounter) -> list[str]:
    """Says what the viewer's allies have sealed in that Encounter's present step."""
    choices = (_choice_of(view, encounter, ally, f"{view.players[ally]}'s") for ally in _allies_in(view, encounter))
    return [choice for choice in choices if choice]


def allies_plans(view: SeaZonesView) -> list[Plan]:
    """Lists each ally who is in an Encounter, with whatever of theirs is still secret in it."""
    plans = []
    for encounter in view.game.encounters.values():
        for ally in _allies_in(view, encounter):
            secrets = _choice_of(view, encounter, ally, "Sealed")
            if aims := name_aims(view.game.secret_aims.get(ally, ()), encounter, view.players):
                secrets = f"Secret objectives: {listed(aims)}."
            plans.append(Plan(view.players[ally], encounter.id, title_of(encounter, view.players), secrets))
    return plans


def _allies_in(view: SeaZonesView, encounter: Encounter) -> list[str]:
    # Before it is accepted and after it is settled, its players may hold the secrets of some other Encounter.
    if not encounter.is_accepted or encounter.is_settled:
        return []
    return [player for player in encounter.parties if player in view.confidants and player != view.me]
