"""What several tasks and actions offer: one's own fleets and units, and an action that is barred for now."""

from collections.abc import Container

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.tasks import Task, Withheld
from warroom.rulesets.sector_war.rules.cards import KINDS, Kind
from warroom.rulesets.sector_war.rules.fleets import name_of
from warroom.rulesets.sector_war.rules.state import NEW_FLEET
from warroom.rulesets.sector_war.rules.view import SectorWarView, my_armada


def withholding(task: Task, action: type[Action], why_not: str, rule: str) -> Task:
    """Takes an action out of a task's offers, with the sentence that anyone who tries it is told."""
    offers = tuple(offer for offer in task.offers if offer is not action)
    return replace(task, offers=offers, withheld=(*task.withheld, Withheld(action, why_not, rule)))


def own_fleets(view: SectorWarView, *, or_new: bool = False) -> Choices:
    labels = {fleet.id: fleet.name for fleet in my_armada(view).fleets}
    if or_new:
        labels[NEW_FLEET] = "A new fleet"
    return Choices(labels, lambda _: "You have no such fleet; it may have gone.", "AR-22")


def own_units(view: SectorWarView, noun: str, kinds: Container[Kind] = KINDS) -> Choices:
    """Offers the viewer's units of those kinds. A refusal calls them by `noun`."""
    world = view.game.world
    labels = {
        unit.id: f"{name_of(world, unit)}, {fleet.name}"
        for fleet in my_armada(view).fleets
        for unit in fleet.everything()
        if world.cards[unit.card].kind in kinds
    }
    return Choices(labels, lambda _: f"You have no such {noun}; it may have gone.", "AR-3")


def own_ships(view: SectorWarView) -> Choices:
    return own_units(view, "ship", ("ship",))


def own_ships_and_squadrons(view: SectorWarView) -> Choices:
    return own_units(view, "ship or squadron", ("ship", "squadron"))
