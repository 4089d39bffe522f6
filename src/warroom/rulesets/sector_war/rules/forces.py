"""Picking what fights from the fleets that are there (AR-6, AR-8, AR-15)."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import count
from warroom.rulesets.sector_war.rules.fleets import check_limits, everything_in, fleets_at, name_of, points_of
from warroom.rulesets.sector_war.rules.state import MOST_OWNED, Battle, Position, SectorWar, Side, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


def available(world: World, battle: Battle, player: str) -> list[Unit]:
    return everything_in(fleets_at(world, player, battle.system))


def picked_by(world: World, battle: Battle, players: Iterable[str]) -> list[Unit]:
    return [u for each in players for u in available(world, battle, each) if u.id in battle.forces.get(each, ())]


def _check_side(position: Position, units: list[Unit]) -> None:
    world, rules, serving = position.world, position.settings, set[str]()
    if (points := points_of(world, units)) > rules.battle_points and len(units) > 1:
        raise Refusal(f"A side brings at most {rules.battle_points:,} points; that makes {points:,}.", "AR-15")
    squadrons = [unit for unit in units if world.cards[unit.card].kind == "squadron"]
    if (points := points_of(world, squadrons)) > rules.squadron_points:
        raise Refusal(f"At most {rules.squadron_points:,} points are squadrons; that makes {points:,}.", "AR-15")
    check_limits(world, squadrons, 1, "a battle")
    for name in filter(None, (world.cards[unit.card].unique for unit in units)):
        if name in serving:
            raise Refusal(f"Only one card of {name} serves in a battle.", "AR-8")
        serving.add(name)


def propose(position: Position, battle: Battle, player: str, beside: list[Unit]) -> list[Unit]:
    """Flagships and then the soundest ships, up to two thirds of the limit; then squadrons; then whatever fits."""
    world, chosen = position.world, list[Unit]()
    fleets = fleets_at(world, player, battle.system)

    def worth(ship: Unit) -> tuple[bool, int, int]:
        return all(world.cards[each.card].kind != "commander" for each in ship.upgrades), ship.damage, -ship.paid

    def add(units: tuple[Unit, ...], most: int) -> None:
        if units[0] not in chosen and points_of(world, (*beside, *chosen, *units)) <= most:
            with suppress(Refusal):
                _check_side(position, [*beside, *chosen, *units])
                chosen.extend(units)

    ships = sorted((ship for fleet in fleets for ship in fleet.ships), key=worth)
    # A partner who has yet to pick is left half.
    sharers = 1 + sum(each != player and each not in battle.forces for each in battle.side_of(player)) * (not beside)
    limit = position.settings.battle_points // sharers
    for ship in ships:
        add((ship, *ship.upgrades), limit - position.settings.squadron_points // sharers if chosen else limit)
    for ship in () if chosen else ships:
        add((ship,), limit)
    if not chosen and not beside:
        chosen += sorted(ships, key=lambda ship: world.cards[ship.card].points)[:1]
    for squadron in (squadron for fleet in fleets for squadron in fleet.squadrons) if chosen or beside else ():
        add((squadron,), limit)
    for ship in ships:
        add((ship, *ship.upgrades), limit)
    return chosen


def suggestion(position: Position, battle: Battle, player: str) -> list[Unit]:
    partners = [each for each in battle.side_of(player) if each != player]
    return propose(position, battle, player, picked_by(position.world, battle, partners))


def force_of(position: Position, battle: Battle, side: Side) -> list[Unit]:
    """For someone who has not picked, as when the gamesmaster reports, it is our proposal."""
    units = picked_by(position.world, battle, side)
    for player in side:
        units += [] if player in battle.forces else propose(position, battle, player, units)
    return units


def ships_among(world: World, units: Collection[Unit]) -> list[Unit]:
    return [unit for unit in units if world.cards[unit.card].kind == "ship"]


class PickForce(Action, frozen=True, tag="pick_force"):
    """Ships, squadrons and each upgrade that serves. An upgrade counts only if its ship is picked."""

    label = "Pick your force"
    units: Annotated[tuple[Annotated[str, one_of("units", "Card")], ...], about("Force", max_length=MOST_OWNED)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        labels = {unit.id: name_of(world, unit) for unit in available(world, view.game.battle(subject), view.me or "")}
        return {"units": Choices(labels, lambda _: "Pick from your fleets in that system.", "AR-15")}

    def _serving(self, world: World, battle: Battle, player: str) -> list[Unit]:
        units = available(world, battle, player)
        at_home = {each.id for ship in units if ship.id not in self.units for each in ship.upgrades}
        return [unit for unit in units if unit.id in self.units and unit.id not in at_home]

    def check(self, view: SectorWarView, subject: str) -> None:
        world, battle, me = view.game.world, view.game.battle(subject), view.me or ""
        partners = [each for each in battle.side_of(me) if each != me]
        units = [*picked_by(world, battle, partners), *self._serving(world, battle, me)]
        if not ships_among(world, units):
            raise Refusal("A side needs at least one ship.", "AR-15")
        _check_side(view.game, units)

    def apply(self, context: Context[SectorWar]) -> None:
        world, battle = context.game.world, context.game.battles[context.subject]
        units = self._serving(world, battle, context.player_id)
        battle.forces[context.player_id] = tuple(unit.id for unit in units)
        # Picking a force says that the player is ready, so it takes back "I cannot play it" (CO-2).
        if battle.readiness.get(context.player_id) is False:
            del battle.readiness[context.player_id]
        squadrons = sum(world.cards[unit.card].kind == "squadron" for unit in units)
        what = f"{count(len(ships_among(world, units)), 'ship')} and {count(squadrons, 'squadron')}"
        where = world.chart.name(battle.system)
        context.log(f"{context.player} brings {what} to {where}: {points_of(world, units):,} points.", "AR-15")
