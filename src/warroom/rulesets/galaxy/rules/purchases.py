"""The purchases phase: garrisons, defences, scanners and probes, bought in secret (GX-27 to GX-29)."""

from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.kit.board import Graph
from warroom.kit.sealed_choices import SealedPhase
from warroom.rulesets.galaxy.rules import ending, knowledge
from warroom.rulesets.galaxy.rules.empire import CP, in_play, planets_of
from warroom.rulesets.galaxy.rules.events.empires import INSTALLATION_NAMES, Bill, Building, PurchasesSealed
from warroom.rulesets.galaxy.rules.leader_board import post_leader_board, write_diary
from warroom.rulesets.galaxy.rules.settings import HouseRules, Installation
from warroom.rulesets.galaxy.rules.state import Basket, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_account, my_planets

MOST_PROBES = 20
_Planets = tuple[Annotated[str, one_of("planets", "Planet")], ...]


class Purchase(Action, frozen=True, tag="purchase"):
    """Each list names the planets that are to get one."""

    label = "Make purchases"
    is_sealed = True
    garrison: Annotated[_Planets, about("Garrisons")] = ()
    defences: Annotated[_Planets, about("Defences")] = ()
    scanner: Annotated[_Planets, about("Scanners")] = ()
    probes: Annotated[int, about("Probes", ge=0, le=MOST_PROBES)] = 0

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        labels = {location: view.game.place_name(location) for location in my_planets(view)}
        return {"planets": Choices(labels, lambda _: "You can build only on your own planets.", "GX-27")}

    @property
    def basket(self) -> Basket:
        sites: dict[Installation, tuple[str, ...]] = {
            "garrison": self.garrison,
            "defences": self.defences,
            "scanner": self.scanner,
        }
        installations = tuple((location, kind) for kind, locations in sites.items() for location in locations)
        return Basket(installations, self.probes)

    def check(self, view: GalaxyView, subject: str) -> None:
        self._check_sites(view)
        account = my_account(view)
        cost = price(self.basket, view.game.settings)
        if not account.can_afford(CP, cost):
            cp = account.balances[CP]
            raise Refusal(f"That costs {cost} CP and you have {cp}; no purchase may take you below 0.", "GX-27")

    def _check_sites(self, view: GalaxyView) -> None:
        built = {location: list(planet.installed) for location, planet in my_planets(view).items()}
        for location, installation in self.basket.installations:
            place = view.game.place_name(location)
            if installation in built[location]:
                raise Refusal(f"{place} cannot have {INSTALLATION_NAMES[installation]} twice.", "GX-27")
            if installation == "defences" and "garrison" not in built[location]:
                raise Refusal(f"Defences need a garrison, and {place} has none.", "GX-27")
            built[location].append(installation)

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, self.basket)


class BuyNothing(Action, frozen=True, tag="buy_nothing"):
    label = "Buy nothing"
    is_sealed = True

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, Basket())


def _seal(context: Context[Galaxy], basket: Basket) -> None:
    bill = bill_for(basket, context.game.chart, context.game.settings)
    PURCHASES.seal(context, basket, PurchasesSealed(context.player, bill))


def price(basket: Basket, rules: HouseRules) -> int:
    buildings = sum(rules.cost_of(installation) for _, installation in basket.installations)
    return buildings + basket.probes * rules.probe_cost


def bill_for(basket: Basket, chart: Graph, rules: HouseRules) -> Bill:
    buildings = tuple(Building(kind, str(chart.by_id[location])) for location, kind in basket.installations)
    return Bill(buildings, basket.probes, price(basket, rules))


class PurchasesPhase(SealedPhase[Galaxy, Basket]):
    name = "purchases"
    step = "Purchases"
    kind = "buy"
    question = "Purchases"
    noun = "purchases"
    actions = (Purchase, BuyNothing)
    default = BuyNothing()
    default_in_words = "Nothing is bought."
    reasons_over = {"buy": "this turn's purchases have been made"}

    def begin(self, context: Context[Galaxy]) -> None:
        # The campaign is won on the results, before anybody can spend what they won.
        ending.end_if_over(context)

    def sealed(self, game: Galaxy) -> dict[str, Basket]:
        return game.sealed_baskets

    def asked(self, game: Galaxy) -> list[str]:
        # Even those who can afford nothing are asked, or the list of who is awaited would give them away.
        return in_play(game)

    def end(self, context: Context[Galaxy]) -> None:
        game = context.game
        for player, basket in game.sealed_baskets.items():
            _deliver(game, player, basket)
        game.sealed_baskets = {}
        write_diary(context)
        # A board before the purchases as well as after them would give away what each player spent.
        post_leader_board(context)


PURCHASES = PurchasesPhase()


def _deliver(game: Galaxy, player: str, basket: Basket) -> None:
    fleet = game.fleets[player]
    fleet.probes_in_store += basket.probes
    fleet.probes_bought += basket.probes
    for location, installation in basket.installations:
        game.planets[location].installed += (installation,)
    for location in planets_of(game.planets, player):
        knowledge.sight_planet(game, player, location, knowledge.PURCHASES)
