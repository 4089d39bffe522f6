"""Finding, naming and rearranging what is in an armada, and the limits that it must keep (AR-3, AR-6 to AR-8)."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from warroom.engine.refusal import Refusal
from warroom.engine.text import listed, ordinal
from warroom.rulesets.sector_war.cards import UPGRADES
from warroom.rulesets.sector_war.state import MOST_FLEETS, MOST_OWNED, Fleet, Fleets, Position, Unit, World


def name_of(world: World, unit: Unit) -> str:
    card = world.cards[unit.card]
    return f"{card} {unit.number}" if unit.number > 1 else str(card)


def in_words(world: World, units: Iterable[Unit]) -> str:
    tally = Counter(str(world.cards[unit.card]) for unit in units)
    return listed(f"{number}× {name}" if number > 1 else name for name, number in tally.items())


def points_of(world: World, units: Iterable[Unit]) -> int:
    """Of each by itself, without its upgrades."""
    cards = world.cards
    return sum([cards[unit.card].points for unit in units])


def everything_in(fleets: Iterable[Fleet]) -> list[Unit]:
    return list(chain.from_iterable(map(Fleet.everything, fleets)))


def fleets_at(world: World, player: str, system: str) -> list[Fleet]:
    return [fleet for fleet in world.armadas[player].fleets if fleet.at == system]


def presence(world: World) -> dict[str, list[str]]:
    """By system, the players who have a fleet there."""
    present: dict[str, list[str]] = {}
    for player in world.order:
        for system in dict.fromkeys(fleet.at for fleet in world.armadas[player].fleets):
            present.setdefault(system, []).append(player)
    return present


def safe_depots(world: World, player: str) -> list[str]:
    """The player's own, with no enemy fleet (AR-24)."""
    present = presence(world)
    return [at for at in world.depots if world.owners.get(at) == player and set(present.get(at, ())) <= {player}]


def is_fitting_out(position: Position, player: str) -> bool:
    return not position.turn or player not in position.world.order


def fleet_with(fleets: Fleets, id: str) -> Fleet:
    """The fleet that is that, or has it."""
    return next(fleet for fleet in fleets if fleet.id == id or any(unit.id == id for unit in fleet.everything()))


def commander_of(world: World, fleet: Fleet) -> Unit | None:
    return next((unit for unit in fleet.everything() if world.cards[unit.card].kind == "commander"), None)


def new_fleet(fleets: Fleets, id: str, system: str) -> Fleet:
    names = (f"{ordinal(number)} Fleet" for number in range(1, len(fleets) + 2))
    return Fleet(id, next(name for name in names if all(fleet.name != name for fleet in fleets)), system)


def changing(fleets: Fleets, id: str, change: Callable[[Fleet], Fleet]) -> Fleets:
    return tuple(change(fleet) if fleet.id == id else fleet for fleet in fleets)


def with_ships(fleet: Fleet, change: Callable[[Unit], Unit]) -> Fleet:
    return replace(fleet, ships=tuple(map(change, fleet.ships)))


def with_units(fleets: Fleets, change: Callable[[Unit], Unit]) -> Fleets:
    def changed(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(change(replace(unit, upgrades=changed(unit.upgrades))) for unit in units)

    return tuple(replace(each, ships=changed(each.ships), squadrons=changed(each.squadrons)) for each in fleets)


def without(fleets: Fleets, ids: Container[str]) -> Fleets:
    """A ship takes its upgrades with it, and a fleet with nothing left goes."""

    def kept(units: Iterable[Unit]) -> tuple[Unit, ...]:
        left = (unit for unit in units if unit.id not in ids)
        return tuple(replace(unit, upgrades=kept(unit.upgrades)) if unit.upgrades else unit for unit in left)

    thinned = (replace(fleet, ships=kept(fleet.ships), squadrons=kept(fleet.squadrons)) for fleet in fleets)
    return tuple(fleet for fleet in thinned if fleet.ships or fleet.squadrons)


def adding(world: World, fleets: Fleets, to: str, units: Sequence[Unit]) -> Fleets:
    """`to` is a fleet, or for upgrades a ship."""

    def of(*kinds: str) -> tuple[Unit, ...]:
        return tuple(unit for unit in units if world.cards[unit.card].kind in kinds)

    def fitted(ship: Unit) -> Unit:
        return replace(ship, upgrades=ship.upgrades + of(*UPGRADES)) if ship.id == to else ship

    def joined(fleet: Fleet) -> Fleet:
        ships = (*map(fitted, fleet.ships), *of("ship"))
        return replace(fleet, ships=ships, squadrons=fleet.squadrons + of("squadron"))

    return changing(fleets, fleet_with(fleets, to).id, joined)


def check_fleet(world: World, fleet: Fleet) -> None:
    if not fleet.ships:
        raise Refusal(f"{fleet.name} would have squadrons but no ship. Move or remove those too.", "AR-3")
    commanders = [unit for unit in fleet.everything() if world.cards[unit.card].kind == "commander"]
    if len(commanders) > 1:
        raise Refusal(f"A fleet has one commander, and {fleet.name} would have {in_words(world, commanders)}.", "AR-3")
    for ship in fleet.ships:
        cards = [world.cards[upgrade.card] for upgrade in ship.upgrades]
        if twice := next((card for card in cards if cards.count(card) > 1), None):
            raise Refusal(f"{name_of(world, ship)} has {twice} already.", "AR-3")
        for kind in ("modification", "title"):
            if len(names := [card.name for card in cards if card.kind == kind]) > 1:
                raise Refusal(f"A ship has one {kind}, and {name_of(world, ship)} has {names[0]}.", "AR-3")
    check_limits(world, fleet.squadrons, 1, "a fleet")


def check_limits(world: World, units: Iterable[Unit], times: int, where: str) -> None:
    for id, number in Counter(unit.card for unit in units).items():
        card = world.cards[id]
        if card.limit and number > card.limit * times:
            raise Refusal(f"{card.name} is limited to {card.limit * times} in {where}; that makes {number}.", "AR-6")


def check_armada(position: Position, fleets: Fleets) -> None:
    world, owned = position.world, everything_in(fleets)
    if len(fleets) > MOST_FLEETS or len(owned) > MOST_OWNED:
        raise Refusal(f"An armada has at most {MOST_FLEETS} fleets and {MOST_OWNED} cards.")
    homes, seen = dict[str, Fleet](), set[str]()
    for fleet in fleets:
        for unit in fleet.everything():
            if not (card := world.cards[unit.card]).unique:
                continue
            if unit.card in seen:
                raise Refusal(f"{card} is unique, and you have that card already.", "AR-7")
            if (home := homes.setdefault(card.unique, fleet)) is not fleet:
                raise Refusal(
                    f"All cards of {card.unique} must be in one fleet, not in {home.name} and {fleet.name}.", "AR-8"
                )
            seen.add(unit.card)
    for fleet in fleets:
        check_fleet(world, fleet)
    check_limits(world, owned, position.settings.limit_times, "an armada")


def write_off(world: World, player: str, fleets: Fleets, *, refund: bool = False) -> None:
    """Makes those the player's fleets, and accounts for what they no longer have."""
    armada = world.armadas[player]
    cost = sum(unit.paid for unit in everything_in(armada.fleets)) - sum(unit.paid for unit in everything_in(fleets))
    armada.fleets = fleets
    armada.credits += cost * refund
    armada.written_off += cost * (not refund)
