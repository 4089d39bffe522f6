"""A player or gamesmaster who makes for the nearest depot, and now and then tries everything else."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from msgspec.structs import asdict

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.kit.bots import first_accepted, inclinations
from warroom.kit.confirmation import Confirm, Dispute, Uphold, Void
from warroom.kit.lobby import Admit
from warroom.kit.open_phases import Done
from warroom.rulesets.sector_war.bot.campaigning import fight, plot_courses
from warroom.rulesets.sector_war.bot.shopping import any_choice, chores, starting_purchases
from warroom.rulesets.sector_war.rules.auctions import Bid, Withdraw
from warroom.rulesets.sector_war.rules.battle_order import BidForOrder
from warroom.rulesets.sector_war.rules.battles import Concede, Report, Settle
from warroom.rulesets.sector_war.rules.bonuses import EditBonuses
from warroom.rulesets.sector_war.rules.cards import Card, Faction
from warroom.rulesets.sector_war.rules.catalogue import AddCards, EditCard, EditFactions, RemoveCards
from warroom.rulesets.sector_war.rules.forces import PickForce, proposed_force
from warroom.rulesets.sector_war.rules.homes import PickHome
from warroom.rulesets.sector_war.rules.lobby import Enlist, Muster
from warroom.rulesets.sector_war.rules.map_editing import SetMap, drawing_of
from warroom.rulesets.sector_war.rules.movement import Hold, Orders
from warroom.rulesets.sector_war.rules.pacts import AcceptPact, OfferPact
from warroom.rulesets.sector_war.rules.retreats import Retreat
from warroom.rulesets.sector_war.rules.unplayed import NotPlaying, Ready
from warroom.rulesets.sector_war.rules.view import SectorWarView, me

# How keen a bot is on each action, where that is not 1.
_KEENNESS: dict[type[Action], float] = {
    AcceptPact: 3,
    AddCards: 0.02,
    Admit: 2,
    Bid: 2,
    BidForOrder: 2,
    Concede: 0.03,
    Confirm: 9,
    Dispute: 0.5,
    EditBonuses: 0.02,
    EditCard: 0.02,
    EditFactions: 0.02,
    NotPlaying: 0.04,
    OfferPact: 3,
    PickForce: 0,
    Ready: 0.1,
    RemoveCards: 0.02,
    Report: 0.9,
    Settle: 0.05,
    Uphold: 0.1,
    Void: 0.02,
    Withdraw: 0.3,
}
# How many of a task's offers it tries before it falls back on the default.
_ATTEMPTS = 3


@dataclass
class Bot:
    random: Random
    style: BotStyle

    def answer(self, view: SectorWarView, task: Task) -> Action | None:
        if task.kind == "fleet":
            return self._fit_out(view)
        if Done in task.offers:
            return first_accepted(view, chores(view, task, self.random)) or Done()
        if task.kind == "orders":
            courses = plot_courses(view, self.random, self.style)
            return Orders(courses) if courses else Hold()
        if task.kind == "battle" and (pick := _pick_force(view, task.subject)):
            return pick
        offers = inclinations(task, _KEENNESS, self.random, _ATTEMPTS)
        if task.kind == "battle" and self.style.earnest and not _has_everyone_picked(view, task.subject):
            # The rules would let it report, and so leave an ally out of the game.
            offers = [offer for offer in offers if offer is not Report]
        actions = (self._fill_in(offer, view, task.subject) for offer in offers)
        return first_accepted(view, actions, task.subject) or (task.default if task.waits else None)

    def _fit_out(self, view: SectorWarView) -> Action | None:
        if view.me not in view.game.world.armadas:
            return Enlist(any_choice(self.random, Enlist.choices(view, "")["factions"]))
        if view.me in view.game.fleets or view.me in view.game.applicants:
            return None
        return first_accepted(view, starting_purchases(view, self.random)) or Muster()

    def _fill_in(self, action: type[Action], view: SectorWarView, subject: str) -> Action:
        world = view.game.world
        random = self.random

        def pick(choices: str) -> str:
            return any_choice(random, action.choices(view, subject)[choices])

        def save_a_card_unchanged() -> Action:
            card_id = pick("cards")
            return EditCard(card=card_id, **asdict(world.cards[card_id]))

        def add_a_card() -> Action:
            return AddCards((Card(name=f"Prototype {world.cards_made}", kind="upgrade", points=random.randint(2, 9)),))

        def bid_for_order() -> Action:
            return BidForOrder(pick("enemies"), "first" if random.random() < 0.5 else "last", random.randint(1, 3))

        def bid_the_least() -> Action:
            cp = world.wars[subject].least_bid
            return Bid(cp, up_to=random.choice((None, cp + 2)))

        makers: dict[type[Action], Callable[[], Action]] = {
            AddCards: add_a_card,
            Bid: bid_the_least,
            BidForOrder: bid_for_order,
            Dispute: lambda: Dispute("That ship was still flying."),
            EditBonuses: lambda: EditBonuses(world.bonuses),
            EditCard: save_a_card_unchanged,
            EditFactions: lambda: EditFactions(tuple(Faction(*entry) for entry in world.factions.items())),
            OfferPact: lambda: OfferPact(pick("majors")),
            PickHome: lambda: PickHome(pick("capitals")),
            RemoveCards: lambda: RemoveCards((next(reversed(world.cards)),)),
            Report: lambda: fight(Report, view, subject, random, self.style),
            Retreat: lambda: Retreat(pick("refuges")),
            SetMap: lambda: SetMap(drawing_of(world)),
            Settle: lambda: fight(Settle, view, subject, random, self.style),
        }
        # The rest have no fields.
        return makers.get(action, action)()


def _has_everyone_picked(view: SectorWarView, battle_id: str) -> bool:
    battle = view.game.battle(battle_id)
    return len(battle.forces) == len(battle.players)


def _pick_force(view: SectorWarView, battle_id: str) -> Action | None:
    """Picks the proposed force, unless one is picked already."""
    battle = view.game.battle(battle_id)
    if view.me in battle.forces:
        return None
    units = tuple(unit.id for unit in proposed_force(view.game, battle, me(view)))
    return first_accepted(view, [PickForce(units)], battle_id)
