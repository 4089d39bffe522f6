"""How a bot builds its armada, and what it does with it between battles.

Each function lists actions to try, best first. The bot sends the first that the rules accept.
"""

from collections.abc import Iterator
from random import Random

from warroom.engine.actions import Action, Choices
from warroom.engine.tasks import Task
from warroom.rulesets.sector_war.rules.bonuses import BuyBonus, PlayBonus
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Kind
from warroom.rulesets.sector_war.rules.fleet_import import ImportFleet, ListedCard
from warroom.rulesets.sector_war.rules.fleets import everything_in, points_of, safe_depots, with_their_upgrades
from warroom.rulesets.sector_war.rules.funds import credits_of
from warroom.rulesets.sector_war.rules.homes import PlaceFleets, Placement
from warroom.rulesets.sector_war.rules.purchase_plans import cards_open_to
from warroom.rulesets.sector_war.rules.purchases import Buy, Copy, Return
from warroom.rulesets.sector_war.rules.state import NEW_FLEET, Fleet
from warroom.rulesets.sector_war.rules.transfers import Refit, Rename, Transfer
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada

_MOST_FLEETS = 3
_CREDITS_FOR_EACH_FLEET = 250
# A bot keeps one part in so many of its starting credits for later.
_SAVED_PART = 10


def any_choice(random: Random, choices: Choices) -> str:
    """Picks one at random. With none it gives "", which the rules will refuse."""
    return random.choice(list(choices.labels) or [""])


def _shuffled_cards(view: SectorWarView, random: Random, *kinds: Kind) -> list[str]:
    cards = [card_id for card_id, card in cards_open_to(view.game, me(view)).items() if card.kind in kinds]
    return random.sample(cards, len(cards))


def starting_purchases(view: SectorWarView, random: Random) -> Iterator[Action]:
    """Begins a few fleets, and then adds to the smallest."""
    world = view.game.world
    starting_credits = view.game.settings.credits
    fleets = my_armada(view).fleets
    saved = starting_credits // _SAVED_PART if fleets else 0
    budget = max(0, credits_of(view.game, me(view)) - saved)
    ships = [card for card in _shuffled_cards(view, random, "ship") if world.cards[card].points <= budget]
    if not fleets:
        yield from (Buy(card, NEW_FLEET) for card in ships)
    elif ships and len(fleets) < min(_MOST_FLEETS, starting_credits // _CREDITS_FOR_EACH_FLEET):
        yield from (ImportFleet((ListedCard(world.cards[card].name),)) for card in ships)
    else:
        smallest = min(fleets, key=lambda fleet: points_of(world, fleet.everything()))
        yield from _reinforcements(view, random, smallest, ships, budget)


def _reinforcements(
    view: SectorWarView, random: Random, fleet: Fleet, ships: list[str], budget: int
) -> Iterator[Action]:
    """Tries upgrades for a lone flagship, then squadrons, then a copy of the flagship, then ships in bulk."""
    world = view.game.world
    flagship = fleet.ships[0]
    spending = max(budget // 3, min(budget, 120))

    def affordable_copies(card: str) -> int:
        return spending // (world.cards[card].points or 1)

    is_alone = len(fleet.ships) == 1 and not fleet.squadrons
    if is_alone and random.random() < 0.6 and budget > 40:
        yield from (Buy(card, flagship.id) for card in _shuffled_cards(view, random, *UPGRADES)[:3])
    if len(fleet.squadrons) <= len(fleet.ships):
        for card in _shuffled_cards(view, random, "squadron")[:2]:
            most = 1 if world.cards[card].unique else world.cards[card].limit or 6
            if copies := min(most, affordable_copies(card)):
                yield Buy(card, fleet.id, copies)
    if points_of(world, with_their_upgrades([flagship])) <= budget and random.random() < 0.4:
        yield Copy(flagship.id)
    if ships:
        yield Buy(ships[0], fleet.id, max(1, min(4, affordable_copies(ships[0]))))


def chores(view: SectorWarView, task: Task, random: Random) -> Iterator[Action]:
    """Lists what it feels like doing in deployment, logistics or the purchase phase."""
    fleets = my_armada(view).fleets
    fleet = random.choice(fleets) if fleets else None
    if task.kind == "deployment" and view.sides:
        # A smaller side has just been given more credits.
        yield from starting_purchases(view, random)
    if PlayBonus in task.offers and random.random() < 0.7:
        yield PlayBonus(any_choice(random, PlayBonus.choices(view, "")["plays"]))
    if BuyBonus in task.offers and random.random() < 0.25:
        yield BuyBonus(any_choice(random, BuyBonus.choices(view, "")["bonuses"]))
    if task.kind == "purchase":
        yield from _later_purchases(view, random, fleet)
    if fleet:
        yield from _rearrangements(view, task, random, fleet)


def _later_purchases(view: SectorWarView, random: Random, fleet: Fleet | None) -> Iterator[Action]:
    """Tries a new fleet at a depot, and characters, who may start a bidding war."""
    world = view.game.world
    if random.random() < 0.1:
        for depot in safe_depots(view.game, me(view))[:1]:
            yield from (Buy(card, depot) for card in _shuffled_cards(view, random, "ship")[:1])
    if fleet and random.random() < 0.3:
        unique = [card for card in _shuffled_cards(view, random, "squadron", *UPGRADES) if world.cards[card].unique]
        for card in unique[:3]:
            yield Buy(card, fleet.id)
            yield Buy(card, fleet.ships[0].id)


def _rearrangements(view: SectorWarView, task: Task, random: Random, fleet: Fleet) -> Iterator[Action]:
    fleets = my_armada(view).fleets
    if random.random() < 0.02:
        yield Rename(fleet.id, random.choice(("Vanguard", "Home Guard", "Outriders")))
    if Return in task.offers and random.random() < 0.1:
        yield Return((everything_in(fleets)[-1].id,))
    if Transfer in task.offers and random.random() < 0.12:
        second_half = fleet.ships[len(fleet.ships) // 2 :]
        to = NEW_FLEET if len(fleets) <= _MOST_FLEETS else random.choice(fleets).id
        yield Transfer(tuple(ship.id for ship in second_half), to)
    if Refit in task.offers and random.random() < 0.04:
        choices = Refit.choices(view, "")
        yield Refit(any_choice(random, choices["upgrades"]), any_choice(random, choices["ships"]))
    if PlaceFleets in task.offers and random.random() < 0.6:
        systems = PlaceFleets.choices(view, "")["systems"]
        yield PlaceFleets(tuple(Placement(each.id, any_choice(random, systems)) for each in fleets))
