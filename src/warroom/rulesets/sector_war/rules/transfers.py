"""Moving things between fleets in one system: splitting, merging and refitting (AR-22)."""

from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Card
from warroom.rulesets.sector_war.rules.fleets import (
    adding,
    changing,
    check_armada,
    everything_in,
    fleet_with,
    in_words,
    is_fitting_out,
    name_of,
    new_fleet,
    with_units,
    without,
)
from warroom.rulesets.sector_war.rules.purchases import own_units
from warroom.rulesets.sector_war.rules.state import (
    MOST_OWNED,
    NEW_FLEET,
    Fleet,
    Fleets,
    Position,
    SectorWar,
    Unit,
    World,
)
from warroom.rulesets.sector_war.rules.view import SectorWarView


def own_fleets(view: SectorWarView, others: dict[str, str] | None = None) -> Choices:
    labels = {fleet.id: fleet.name for fleet in view.game.world.armadas[view.me or ""].fleets}
    return Choices(labels | (others or {}), lambda _: "You have no such fleet; it may have gone.", "AR-22")


def _check_together(view: SectorWarView, fleets: list[Fleet]) -> None:
    if not is_fitting_out(view.game, view.me or "") and len({fleet.at for fleet in fleets}) > 1:
        raise Refusal("Only fleets in the same system can trade.", "AR-22")


def _moved(world: World, fleets: Fleets, units: list[Unit], to: str) -> Fleets:
    """The units are put in their place under passing ids, so that no fleet is gone while it is needed."""
    fleets = adding(world, fleets, to, [replace(unit, id=f"*{unit.id}") for unit in units])
    fleets = without(fleets, {unit.id for unit in units})
    return with_units(fleets, lambda unit: replace(unit, id=unit.id.lstrip("*")))


class Transfer(Action, frozen=True, tag="transfer"):
    """Moving all of a fleet merges it into the other, and moving to "new" splits it."""

    label = "Move ships and squadrons"
    units: Annotated[
        tuple[Annotated[str, one_of("units", "Unit")], ...], about("Which", min_length=1, max_length=MOST_OWNED)
    ]
    to: Annotated[str, one_of("fleets", "To")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"units": own_units(view, "ship", "squadron"), "fleets": own_fleets(view, {NEW_FLEET: "A new fleet"})}

    def _outcome(self, world: World, player: str, number: int = 0) -> tuple[Fleets, str]:
        fleets, to = world.armadas[player].fleets, self.to
        units = [unit for unit in everything_in(fleets) if unit.id in self.units]
        sources = [fleet for fleet in fleets if any(unit.id in self.units for unit in fleet.everything())]
        if to == NEW_FLEET:
            made = new_fleet(fleets, to := f"{player}f{number}", sources[0].at)
            fleets += (replace(made, route=sources[0].route, blockades=sources[0].blockades, lanes=sources[0].lanes),)
        # A forced march is for the ships that it was played on.
        giving = (fleet for fleet in sources if any(ship.id in self.units for ship in fleet.ships))
        lanes = min(fleet.lanes for fleet in (*giving, fleet_with(fleets, to)))
        return _moved(world, changing(fleets, to, lambda fleet: replace(fleet, lanes=lanes)), units, to), to

    def check(self, view: SectorWarView, subject: str) -> None:
        fleets = view.game.world.armadas[view.me or ""].fleets
        _check_together(view, [fleet_with(fleets, id) for id in (*self.units, self.to) if id != NEW_FLEET])
        check_armada(view.game, self._outcome(view.game.world, view.me or "")[0])

    def apply(self, context: Context[SectorWar]) -> None:
        number = context.serials.take(
            f"thing of {context.player_id}", context.game.world.armadas[context.player_id].made
        )
        world, armada = context.game.world, context.game.world.armadas[context.player_id]
        lanes = {fleet.id: fleet.lanes for fleet in armada.fleets}
        armada.fleets, to = self._outcome(world, context.player_id, number)
        armada.made = max(armada.made, number)
        if not is_fitting_out(context.game, context.player_id):
            fleet = fleet_with(armada.fleets, to)
            what = in_words(world, (unit for unit in fleet.everything() if unit.id in self.units))
            slower = " That ends its forced march." * (fleet.lanes < lanes.get(to, 0))
            context.log(
                f"{context.player} moves {what} to {fleet.name} at {world.chart.name(fleet.at)}.{slower}", "AR-22"
            )


def can_refit(position: Position, player: str, card: Card) -> bool:
    return card.kind not in ("modification", "title") or is_fitting_out(position, player)


class Refit(Action, frozen=True, tag="refit"):
    """A character's squadron goes along. If both fleets have a commander, those two change places."""

    label = "Move an upgrade"
    upgrade: Annotated[str, one_of("upgrades", "Which")]
    ship: Annotated[str, one_of("ships", "To")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"upgrades": own_units(view, *UPGRADES[::-1]), "ships": own_units(view, "ship")}

    def _outcome(self, world: World, player: str) -> Fleets:
        fleets = world.armadas[player].fleets
        source, target = fleet_with(fleets, self.upgrade), fleet_with(fleets, self.ship)
        carrier, upgrade = next((s, each) for s in source.ships for each in s.upgrades if each.id == self.upgrade)
        moves = [([upgrade], self.ship)]
        if source is not target:
            if world.cards[upgrade.card].kind == "commander":
                moves += [([u], carrier.id) for u in target.everything() if world.cards[u.card].kind == "commander"]
            for (units, _), left in zip(moves, (source, target), strict=False):
                name = world.cards[units[0].card].unique
                units += [each for each in left.squadrons if name and world.cards[each.card].unique == name]
        fleets = without(fleets, {unit.id for units, _ in moves for unit in units})
        for units, to in moves:
            fleets = adding(world, fleets, to, units)
        return fleets

    def check(self, view: SectorWarView, subject: str) -> None:
        world, me = view.game.world, view.me or ""
        fleets = world.armadas[me].fleets
        _check_together(view, [fleet_with(fleets, self.upgrade), fleet_with(fleets, self.ship)])
        card = next(world.cards[unit.card] for unit in everything_in(fleets) if unit.id == self.upgrade)
        if not can_refit(view.game, me, card):
            raise Refusal(f"{card.name} is a {card.kind}, so it stays with its ship.", "AR-22")
        check_armada(view.game, self._outcome(world, me))

    def apply(self, context: Context[SectorWar]) -> None:
        world, armada = context.game.world, context.game.world.armadas[context.player_id]
        armada.fleets = self._outcome(world, context.player_id)
        if not is_fitting_out(context.game, context.player_id):
            names = {unit.id: name_of(world, unit) for unit in everything_in(armada.fleets)}
            context.log(f"{context.player} moves {names[self.upgrade]} to {names[self.ship]}.", "AR-22")


class Rename(Action, frozen=True, tag="rename"):
    label = "Rename a fleet"
    fleet: Annotated[str, one_of("fleets", "Fleet")]
    name: Annotated[str, about("Its name", min_length=1, max_length=24)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"fleets": own_fleets(view)}

    def check(self, view: SectorWarView, subject: str) -> None:
        for fleet in view.game.world.armadas[view.me or ""].fleets:
            if fleet.id != self.fleet and fleet.name.casefold() == self.name.casefold():
                raise Refusal(f"You have a fleet called {quoted(fleet.name)} already.")

    def apply(self, context: Context[SectorWar]) -> None:
        armada = context.game.world.armadas[context.player_id]
        before = fleet_with(armada.fleets, self.fleet).name
        armada.fleets = changing(armada.fleets, self.fleet, lambda fleet: replace(fleet, name=self.name))
        if not is_fitting_out(context.game, context.player_id):
            context.log(f"{context.player} renames {before} as {self.name}.")


ACTIONS: tuple[type[Action], ...] = (Transfer, Refit, Rename)
