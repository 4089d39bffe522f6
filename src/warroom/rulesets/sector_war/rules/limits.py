"""The limits that ships, fleets and armadas must keep (AR-3, AR-6 to AR-8). Each check refuses what breaks one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from warroom.engine.refusal import Refusal
from warroom.engine.text import listed
from warroom.rulesets.sector_war.rules.cards import Card
from warroom.rulesets.sector_war.rules.fleets import cards_of, counted, ids_of, name_of, of_kind
from warroom.rulesets.sector_war.rules.state import MOST_FLEETS, MOST_OWNED, Fleet, Fleets, Position, Unit, World


def check_upgrades(world: World, ship: Unit, cards: list[Card]) -> None:
    """Refuses cards that cannot all be on that ship."""
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise Refusal(f"{name_of(world, ship)} has {twice} already.", "AR-3")
    for kind in ("modification", "title"):
        alike = [card for card in cards if card.kind == kind]
        if len(alike) > 1:
            raise Refusal(f"A ship has one {kind}, and {name_of(world, ship)} has {alike[0].name}.", "AR-3")


def check_has_a_ship(fleet: Fleet) -> None:
    if not fleet.ships:
        raise Refusal(f"{fleet.name} would have squadrons but no ship. Move or remove those too.", "AR-3")


def check_squadron_limits(world: World, squadrons: Iterable[Unit], where: str, times: int = 1) -> None:
    """Refuses more copies of a squadron than `times` its Limit. `where` says in what, such as "a fleet"."""
    for card_id, copies in Counter([unit.card for unit in squadrons]).items():
        card = world.cards[card_id]
        if card.limit and copies > card.limit * times:
            raise Refusal(f"{card.name} is limited to {card.limit * times} in {where}; that makes {copies}.", "AR-6")


def check_fleet(world: World, fleet: Fleet) -> None:
    check_has_a_ship(fleet)
    _check_commanders(world, fleet)
    for ship in fleet.ships:
        check_upgrades(world, ship, cards_of(world, ship.upgrades))
    check_squadron_limits(world, fleet.squadrons, "a fleet")


def check_armada(position: Position, fleets: Fleets) -> None:
    _check_size(fleets)
    _check_characters(position.world, fleets)
    for fleet in fleets:
        check_fleet(position.world, fleet)
    _check_armada_squadrons(position, fleets)


def check_additions(position: Position, fleets: Fleets, fleet: Fleet, added: Sequence[Unit]) -> None:
    """Does the part of `check_armada` that can have been broken by adding those units to that fleet."""
    world = position.world
    cards = cards_of(world, added)
    added_ids = ids_of(added)
    _check_size(fleets)
    if any(card.unique for card in cards):
        _check_characters(world, fleets)
    check_has_a_ship(fleet)
    if any(card.kind == "commander" for card in cards):
        _check_commanders(world, fleet)
    for ship in fleet.ships:
        # A new upgrade goes last on its ship.
        if ship.upgrades and ship.upgrades[-1].id in added_ids:
            check_upgrades(world, ship, cards_of(world, ship.upgrades))
    if any(card.limit for card in cards):
        check_squadron_limits(world, fleet.squadrons, "a fleet")
        _check_armada_squadrons(position, fleets)


def _check_commanders(world: World, fleet: Fleet) -> None:
    commanders = of_kind(world, fleet.everything(), "commander")
    if len(commanders) > 1:
        names = listed(counted(world, commanders))
        raise Refusal(f"A fleet has one commander, and {fleet.name} would have {names}.", "AR-3")


def _check_size(fleets: Fleets) -> None:
    upgrades = sum([len(ship.upgrades) for fleet in fleets for ship in fleet.ships])
    units = sum([len(fleet.ships) + len(fleet.squadrons) for fleet in fleets])
    if len(fleets) > MOST_FLEETS or units + upgrades > MOST_OWNED:
        raise Refusal(f"An armada has at most {MOST_FLEETS} fleets and {MOST_OWNED} cards.")


def _check_characters(world: World, fleets: Fleets) -> None:
    """Refuses a unique card that is owned twice, and a character whose cards are in two fleets."""
    fleet_of: dict[str, Fleet] = {}
    seen: set[str] = set()
    for fleet in fleets:
        for unit in fleet.everything():
            card = world.cards[unit.card]
            if not card.unique:
                continue
            if unit.card in seen:
                raise Refusal(f"{card} is unique, and you have that card already.", "AR-7")
            seen.add(unit.card)
            first = fleet_of.setdefault(card.unique, fleet)
            if first is not fleet:
                both = f"{first.name} and {fleet.name}"
                raise Refusal(f"All cards of {card.unique} must be in one fleet, not in {both}.", "AR-8")


def _check_armada_squadrons(position: Position, fleets: Fleets) -> None:
    squadrons = chain.from_iterable(fleet.squadrons for fleet in fleets)
    check_squadron_limits(position.world, squadrons, "an armada", position.settings.limit_times)
