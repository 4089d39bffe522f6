"""Finding, naming and rearranging what is in an armada, and the limits that it must keep (AR-3, AR-6 to AR-8)."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from warroom.engine.refusal import Refusal
from warroom.engine.text import listed, ordinal
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Card
from warroom.rulesets.sector_war.rules.state import MOST_FLEETS, MOST_OWNED, Fleet, Fleets, Position, Unit, World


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
    for fleet in fleets:
        if fleet.id == id:
            return fleet
    return next(fleet for fleet in fleets if id in [unit.id for unit in fleet.everything()])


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


def joined(world: World, fleet: Fleet, to: str, units: Sequence[Unit]) -> Fleet:
    """Give the fleet with those units in it. Any upgrades among them go on the ship `to`."""

    def of(*kinds: str) -> tuple[Unit, ...]:
        return tuple([unit for unit in units if world.cards[unit.card].kind in kinds])

    ships = [replace(ship, upgrades=ship.upgrades + of(*UPGRADES)) if ship.id == to else ship for ship in fleet.ships]
    return replace(fleet, ships=(*ships, *of("ship")), squadrons=fleet.squadrons + of("squadron"))


def adding(world: World, fleets: Fleets, to: str, units: Sequence[Unit]) -> Fleets:
    """`to` is a fleet, or for upgrades a ship."""
    return changing(fleets, fleet_with(fleets, to).id, lambda fleet: joined(world, fleet, to, units))


def upgrades_of(world: World, ship: Unit) -> list[Card]:
    return [world.cards[upgrade.card] for upgrade in ship.upgrades]


def check_upgrades(world: World, ship: Unit, cards: list[Card]) -> None:
    """Refuse cards that cannot all be on that ship."""
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise Refusal(f"{name_of(world, ship)} has {twice} already.", "AR-3")
    kinds = [card.kind for card in cards]
    for kind in ("modification", "title"):
        if kinds.count(kind) > 1:
            first = cards[kinds.index(kind)]
            raise Refusal(f"A ship has one {kind}, and {name_of(world, ship)} has {first.name}.", "AR-3")


def check_has_a_ship(fleet: Fleet) -> None:
    if not fleet.ships:
        raise Refusal(f"{fleet.name} would have squadrons but no ship. Move or remove those too.", "AR-3")


def _check_commanders(world: World, fleet: Fleet) -> None:
    commanders = [unit for unit in fleet.everything() if world.cards[unit.card].kind == "commander"]
    if len(commanders) > 1:
        raise Refusal(f"A fleet has one commander, and {fleet.name} would have {in_words(world, commanders)}.", "AR-3")


def check_fleet(world: World, fleet: Fleet) -> None:
    check_has_a_ship(fleet)
    _check_commanders(world, fleet)
    for ship in fleet.ships:
        check_upgrades(world, ship, upgrades_of(world, ship))
    check_limits(world, fleet.squadrons, 1, "a fleet")


def check_limits(world: World, units: Iterable[Unit], times: int, where: str) -> None:
    for id, number in Counter([unit.card for unit in units]).items():
        card = world.cards[id]
        if card.limit and number > card.limit * times:
            raise Refusal(f"{card.name} is limited to {card.limit * times} in {where}; that makes {number}.", "AR-6")


def _check_size(fleets: Fleets) -> None:
    upgrades = sum([len(ship.upgrades) for fleet in fleets for ship in fleet.ships])
    units = sum([len(fleet.ships) + len(fleet.squadrons) for fleet in fleets])
    if len(fleets) > MOST_FLEETS or units + upgrades > MOST_OWNED:
        raise Refusal(f"An armada has at most {MOST_FLEETS} fleets and {MOST_OWNED} cards.")


def _check_names(world: World, fleets: Fleets) -> None:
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


def _check_armada_limits(position: Position, fleets: Fleets) -> None:
    squadrons = chain.from_iterable(fleet.squadrons for fleet in fleets)
    check_limits(position.world, squadrons, position.settings.limit_times, "an armada")


def check_armada(position: Position, fleets: Fleets) -> None:
    _check_size(fleets)
    _check_names(position.world, fleets)
    for fleet in fleets:
        check_fleet(position.world, fleet)
    _check_armada_limits(position, fleets)


def check_additions(position: Position, fleets: Fleets, fleet: Fleet, added: Sequence[Unit]) -> None:
    """Do the part of `check_armada` that can have been broken by adding those units to that fleet."""
    world = position.world
    cards = [world.cards[unit.card] for unit in added]
    ids = {unit.id for unit in added}
    _check_size(fleets)
    if any(card.unique for card in cards):
        _check_names(world, fleets)
    check_has_a_ship(fleet)
    if any(card.kind == "commander" for card in cards):
        _check_commanders(world, fleet)
    for ship in fleet.ships:
        # A new upgrade goes last on its ship.
        if ship.upgrades and ship.upgrades[-1].id in ids:
            check_upgrades(world, ship, upgrades_of(world, ship))
    if any(card.limit for card in cards):
        check_limits(world, fleet.squadrons, 1, "a fleet")
        _check_armada_limits(position, fleets)


def write_off(world: World, player: str, fleets: Fleets, *, refund: bool = False) -> None:
    """Makes those the player's fleets, and accounts for what they no longer have."""
    armada = world.armadas[player]
    cost = sum(unit.paid for unit in everything_in(armada.fleets)) - sum(unit.paid for unit in everything_in(fleets))
    armada.fleets = fleets
    armada.credits += cost * refund
    armada.written_off += cost * (not refund)
