"""What the ruleset's own pages and forms need beyond the view."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from warroom.engine.records import Records
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.kit.muster import on_show
from warroom.rulesets.sector_war.rules.bonuses import bonus_called, plays
from warroom.rulesets.sector_war.rules.cards import KINDS, UPGRADES, Bonus, Card
from warroom.rulesets.sector_war.rules.catalogue import particulars
from warroom.rulesets.sector_war.rules.characters import register
from warroom.rulesets.sector_war.rules.fleets import everything_in, is_fitting_out, points_of, safe_depots
from warroom.rulesets.sector_war.rules.forces import available, force_of, picked_by, suggestion
from warroom.rulesets.sector_war.rules.purchases import check_card, is_open_to
from warroom.rulesets.sector_war.rules.state import NEW_FLEET, Fleet, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView
from warroom.rulesets.sector_war.ui.armada_page import Yard
from warroom.rulesets.sector_war.ui.obstacles import Obstacles

BLOCKADE = "blockade"


def task_offering(view: SectorWarView, tag: str) -> Task | None:
    return next((task for task in view.tasks if task.offers_type(tag)), None)


def armada_page(view: SectorWarView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    player, owners = on_show(view, query, view.players)
    task = task_offering(view, "rename") if player == view.me else None
    return {"player": player, "owners": owners, "task": task, "yard": Yard(view, task)}


class Offer(NamedTuple):
    id: str
    card: Card
    particulars: str
    # How many the ship or fleet has.
    owned: int
    note: str
    is_barred: bool


def shop_page(view: SectorWarView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    """For a ship, a fleet, or a fleet that is yet to be."""
    world, me, to = view.game.world, view.me or "", query.get("to", "")
    fleets = world.armadas[me].fleets if me in world.armadas else ()
    fleet = next((each for each in fleets if to in (each.id, *(ship.id for ship in each.ships))), None)
    ship = next((each for each in fleet.ships if each.id == to), None) if fleet else None
    task = task_offering(view, "buy")
    if not task or not (fleet or to in new_berths(view)):
        return {"task": None}
    kinds = UPGRADES if ship else KINDS[:2] if fleet else KINDS[:1]
    here = [unit.card for unit in (ship.upgrades if ship else fleet.everything() if fleet else ())]
    held = register(world)
    obstacles = Obstacles(view)
    offers = []
    wanted = {world.cards[unit.card].unique for p in world.armadas if p != me for unit in _planned(world, p)} - {""}
    for id, card in world.cards.items():
        if card.kind not in kinds or not is_open_to(view.game, me, card):
            continue
        note, is_barred = "Another player wants this too, and the dice will decide" * (card.unique in wanted), False
        if card.unique in held and held[card.unique].player != me:
            note = f"{view.players[held[card.unique].player]} holds this name, so buying starts a bidding war"
        try:
            check_card(view, card, held)
        except Refusal as refusal:
            note, is_barred = refusal.sentence, True
        if not is_barred and (why := obstacles.to_buying(id, to, ship)):
            note, is_barred = why, True
        facts = particulars(replace(card, faction="") if card.faction == world.armadas[me].faction else card)
        offers.append(Offer(id, card, facts, here.count(id), note, is_barred))
    offers.sort(key=lambda offer: (KINDS.index(offer.card.kind), offer.card.name.casefold()))
    return {"task": task, "to": to, "fleet": fleet, "ship": ship, "offers": offers}


def _planned(world: World, player: str) -> list[Unit]:
    return [] if world.order else everything_in(world.armadas[player].fleets)


def new_berths(view: SectorWarView) -> dict[str, str]:
    """Where a fleet can be begun, with the words for its button."""
    if is_fitting_out(view.game, view.me or ""):
        return {NEW_FLEET: "Start a fleet"}
    return {
        at: f"Start a fleet at {view.game.world.chart.name(at)}" for at in safe_depots(view.game.world, view.me or "")
    }


def refit_page(view: SectorWarView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    task, me = task_offering(view, "transfer"), view.me or ""
    fleets = view.game.world.armadas[me].fleets if task else ()
    for fleet in fleets:
        upgrade = next(
            (each for ship in fleet.ships for each in ship.upgrades if each.id == query.get("upgrade")), None
        )
        if upgrade or fleet.id == query.get("fleet"):
            nearby = [each for each in fleets if each.at == fleet.at or is_fitting_out(view.game, me)]
            return {"task": task, "fleet": fleet, "upgrade": upgrade, "nearby": nearby}
    return {"task": None}


class Held(NamedTuple):
    bonus: Bonus
    copies: int
    # Each way to play it just now, with the name of its target, if it needs one.
    plays: dict[str, str]


def bonuses_page(view: SectorWarView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    world, me = view.game.world, view.me or ""
    copies = Counter(world.armadas[me].hand if me in world.armadas else ())
    hand = {name: Held(bonus_called(world, name), number, {}) for name, number in copies.items()}
    if task_offering(view, "play"):
        for key, bonus, _, target in plays(view.game, me):
            hand[bonus.name].plays[key] = target
    return {"hand": list(hand.values())}


def sheet_page(view: SectorWarView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    return {"at": query.get("at", "")}


def faction_rows(world: World) -> list[dict[str, str]]:
    return [{"name": name, "standing": standing} for name, standing in world.factions.items()]


def catalogue_page(view: SectorWarView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    cards, editing = view.game.world.cards, query.get("card", "")
    values = {name: str(value or "") for name, value in asdict(cards[editing]).items()} if editing in cards else {}
    listing = sorted(cards.items(), key=lambda item: (KINDS.index(item[1].kind), item[1].faction, item[1].name))
    return {
        "listing": tuple(listing),
        "editing": values and values | {"card": editing, "points": str(cards[editing].points)},
    }


def characters_page(view: SectorWarView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    world, cards = view.game.world, dict[str, list[Card]]()
    for card in world.cards.values():
        if card.unique:
            cards.setdefault(card.unique, []).append(card)
    contested = {war.name: war for war in world.wars.values()}
    return {
        "names": sorted(({name: [] for name in world.dead} | cards).items()),
        "held": register(world),
        "wars": contested,
    }


def ship_facts(world: World, ship: Unit, upgrades: Sequence[Unit]) -> tuple[Card, int, int, tuple[Card, ...]]:
    """All that its line is drawn from, so that the line can be cached."""
    return world.cards[ship.card], ship.number, ship.damage, tuple([world.cards[each.card] for each in upgrades])


def paths_for(world: World, fleet: Fleet) -> list[tuple[str, ...]]:
    """Every way that it may go without doubling back, shortest first."""
    paths: list[tuple[str, ...]] = [(fleet.at,)]
    for path in paths:
        if len(path) <= fleet.lanes:
            paths += [(*path, each) for each in world.chart.graph.neighbours[path[-1]] if each not in path]
    return [path[1:] for path in paths[1:]]


def order_inputs(view: SectorWarView) -> dict[str, str]:
    """What is sealed. Otherwise fleets hold, or go on with a blockade."""
    inputs = {fleet.id: BLOCKADE * fleet.blockades for fleet in view.game.world.armadas[view.me or ""].fleets}
    sealed = view.game.sealed_orders.get(view.me or "", ())
    return inputs | {course.fleet: BLOCKADE if course.blockade else " ".join(course.path) for course in sealed}


def read_orders(view: SectorWarView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    orders = inputs.items()
    return {
        "courses": [
            {"fleet": id, "blockade": True} if to == BLOCKADE else {"fleet": id, "path": to.split()}
            for id, to in orders
        ]
    }


def read_postings(view: SectorWarView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    return {"postings": [{"fleet": fleet, "system": system} for fleet, system in inputs.items()]}


def force_inputs(view: SectorWarView, subject: str) -> dict[str, str]:
    """What was picked, or our proposal. A ship that stays behind has its upgrades ticked, ready for it to be."""
    world, battle, me = view.game.world, view.game.battle(subject), view.me or ""
    picked = battle.forces[me] if me in battle.forces else [unit.id for unit in suggestion(view.game, battle, me)]
    ready = (each.id for ship in available(world, battle, me) if ship.id not in picked for each in ship.upgrades)
    return {f"units.{id}": "on" for id in (*picked, *ready)}


def room_for(view: SectorWarView, subject: str) -> tuple[int, int]:
    """The points, and the points of squadrons, that a partner's force leaves."""
    world, battle, rules = view.game.world, view.game.battle(subject), view.game.settings
    beside = picked_by(world, battle, (each for each in battle.side_of(view.me or "") if each != view.me))
    squadrons = (unit for unit in beside if world.cards[unit.card].kind == "squadron")
    return rules.battle_points - points_of(world, beside), rules.squadron_points - points_of(world, squadrons)


def fielded(view: SectorWarView, subject: str) -> dict[str, list[tuple[Fleet, list[Unit]]]]:
    """By player, each fleet with what it brings."""
    battle, found = view.game.battle(subject), {}
    for side in battle.sides:
        force = {unit.id for unit in force_of(view.game, battle, side)}
        for player in side:
            fleets = (fleet for fleet in view.game.world.armadas[player].fleets if fleet.at == battle.system)
            found[player] = [
                (fleet, units) for fleet in fleets if (units := [u for u in fleet.everything() if u.id in force])
            ]
    return found


def report_inputs(view: SectorWarView, subject: str) -> dict[str, str]:
    filing = view.game.filings.get(subject)
    if not filing or not (result := filing.report):
        return {}
    return (
        {f"damage.{hit.ship}": str(hit.damage) for hit in result.hits}
        | {f"squadrons_lost.{id}": "on" for id in result.squadrons_lost}
        | {f"tokens.{each.side}": str(each.points) for each in result.tokens}
        | {"second": result.second or "", "conceded": result.conceded or ""}
    )


def read_report(view: SectorWarView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    def under(prefix: str) -> list[tuple[str, str]]:
        return [(name.removeprefix(prefix), value.strip()) for name, value in inputs.items() if name.startswith(prefix)]

    return {
        "hits": [{"ship": ship, "damage": damage or 0} for ship, damage in under("damage.")],
        "squadrons_lost": [squadron for squadron, _ in under("squadrons_lost.")],
        "tokens": [{"side": side, "points": points} for side, points in under("tokens.") if points],
        "second": inputs.get("second") or None,
        "conceded": inputs.get("conceded") or None,
    }
