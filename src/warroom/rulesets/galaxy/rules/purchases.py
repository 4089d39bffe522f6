"""Sealed purchases (GX-27 to GX-29), and the leader board and diary that follow them (GX-26)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.records import EVERYONE
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.kit.board import Place
from warroom.kit.sealed import seal, sealed_tasks
from warroom.rulesets.galaxy.rules.empire import campaign_points, cost_of, in_play, planets_of, scores
from warroom.rulesets.galaxy.rules.knowledge import PURCHASES, moment, sighting_of
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Basket, Galaxy, Installation
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet

DIARY = "diary"
_Planets = tuple[Annotated[str, one_of("planets", "Planet")], ...]
_NAMES: dict[Installation, str] = {"garrison": "a garrison", "defences": "defences", "scanner": "a scanner"}


class Purchase(Action, frozen=True, tag="purchase"):
    """Each list names the planets that are to get one."""

    label = "Make purchases"
    is_sealed = True
    garrison: Annotated[_Planets, about("Garrisons")] = ()
    defences: Annotated[_Planets, about("Defences")] = ()
    scanner: Annotated[_Planets, about("Scanners")] = ()
    probes: Annotated[int, about("Probes", ge=0, le=20)] = 0

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        labels = {each: str(view.game.chart.by_id[each]) for each in planets_of(view.game.planets, view.me or "")}
        return {"planets": Choices(labels, lambda _: "You can build only on your own planets.", "GX-27")}

    @property
    def basket(self) -> Basket:
        return Basket(tuple((location, each) for each in _NAMES for location in getattr(self, each)), self.probes)

    def check(self, view: GalaxyView, subject: str) -> None:
        owned, rules, places = planets_of(view.game.planets, view.me or ""), view.game.settings, view.game.chart.by_id
        wanted = self.basket.installations
        for index, (location, installation) in enumerate(wanted):
            if installation in owned[location].installed or (location, installation) in wanted[:index]:
                raise Refusal(f"{places[location]} cannot have {_NAMES[installation]} twice.", "GX-27")
        for location in self.defences:
            if "garrison" not in owned[location].installed and location not in self.garrison:
                raise Refusal(f"Defences need a garrison, and {places[location]} has none.", "GX-27")
        cost, cp = price(self.basket, rules), campaign_points(my_fleet(view), owned, rules).total
        if cost > max(cp, 0):
            raise Refusal(f"That costs {cost} CP and you have {cp}; no purchase may take you below 0.", "GX-27")

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, self.basket)


class BuyNothing(Action, frozen=True, tag="buy_nothing"):
    label = "Buy nothing"
    is_sealed = True

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, Basket())


def price(basket: Basket, rules: HouseRules) -> int:
    return sum(cost_of(each, rules) for _, each in basket.installations) + basket.probes * rules.probe_cost


def summary(basket: Basket, places: Mapping[str, Place], rules: HouseRules) -> str:
    things = [f"{_NAMES[installation]} on {places[location]}" for location, installation in basket.installations]
    things += [count(basket.probes, "probe")] if basket.probes else []
    return f"{listed(things)}, for {price(basket, rules)} CP" if things else "nothing"


def _seal(context: Context[Galaxy], basket: Basket) -> None:
    receipt = f"{context.player} buys {summary(basket, context.game.chart.by_id, context.game.settings)}."
    seal(context, context.game.sealed_baskets, basket, what="their purchases", receipt=receipt, rule="GX-27")


def resolve(context: Context[Galaxy]) -> None:
    game = context.game
    for player, basket in game.sealed_baskets.items():
        fleet = game.fleets[player]
        fleet.probes_in_store += basket.probes
        fleet.probes_bought += basket.probes
        for location, installation in basket.installations:
            game.planets[location].installed += (installation,)
        for location, planet in planets_of(game.planets, player).items():
            fleet.sightings[location] = sighting_of(planet, moment(game, PURCHASES))
    game.sealed_baskets = {}
    write_diary(context)
    # Once a turn, after purchases: a board before and after them would give away what each player spent.
    if game.turn >= game.settings.board_from_turn:
        game.leader_board, game.leader_board_turn = scores(game), game.turn
        context.log("A new leader board is up.", "GX-26")
        context.record_scores()


def write_diary(context: Context[Galaxy]) -> None:
    context.record(DIARY, EVERYONE, context.game.turn, scores(context.game), is_secret=True)


def tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    """Even those who can afford nothing are asked, or the list of who is awaited would say so."""
    game = campaign.game
    return sealed_tasks(
        f"buy-{game.turn}",
        "Purchases",
        in_play(game),
        game.sealed_baskets,
        offers=(Purchase, BuyNothing),
        default=BuyNothing(),
        if_silent="Nothing is bought.",
    )
