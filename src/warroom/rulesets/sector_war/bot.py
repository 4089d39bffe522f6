"""A player or gamesmaster who makes for the nearest depot."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import asdict

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.kit import lanchester, muster, reports
from warroom.kit.board import paths_from
from warroom.kit.bots import first_accepted, inclinations
from warroom.kit.done import Done
from warroom.rulesets.sector_war.rules import (
    auctions,
    battles,
    bonuses,
    catalogue,
    clashes,
    homes,
    movement,
    setup,
    transfers,
    unplayed,
)
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Card, Faction
from warroom.rulesets.sector_war.rules.fleet_import import Commission, Listed
from warroom.rulesets.sector_war.rules.fleets import everything_in, fleets_at, points_of, presence, safe_depots
from warroom.rulesets.sector_war.rules.forces import PickForce, force_of, suggestion
from warroom.rulesets.sector_war.rules.purchases import Buy, Copy, Return, is_open_to
from warroom.rulesets.sector_war.rules.retreats import Retreat
from warroom.rulesets.sector_war.rules.state import NEW_FLEET, Course, Fleet, Hit, Tokens
from warroom.rulesets.sector_war.rules.view import SectorWarView

_KEENNESS: dict[type[Action], float] = {
    battles.Concede: 0.03,
    battles.Report: 0.9,
    battles.Settle: 0.05,
    bonuses.EditBonuses: 0.02,
    catalogue.AddCards: 0.02,
    catalogue.EditCard: 0.02,
    catalogue.EditFactions: 0.02,
    catalogue.RemoveCards: 0.02,
    clashes.BidForOrder: 2,
    clashes.OfferPact: 3,
    clashes.AcceptPact: 3,
    muster.Admit: 2,
    PickForce: 0,
    unplayed.NotPlaying: 0.04,
    unplayed.Ready: 0.1,
    reports.Confirm: 9,
    reports.Dispute: 0.5,
    reports.Uphold: 0.1,
    reports.Void: 0.02,
    auctions.Bid: 2,
    auctions.Withdraw: 0.3,
}
_FLEETS = 3
# The share of its credits that a bot keeps for later.
_SAVED = 10


class Bot:
    def __init__(self, random: Random, style: BotStyle) -> None:
        self.random = random
        self.style = style
        self.cautious = style.cautious

    def answer(self, view: SectorWarView, task: Task) -> Action | None:
        if task.kind == "fleet":
            return self._fit_out(view, task)
        if Done in task.offers:
            return first_accepted(view, self._chores(view, task)) or Done()
        if task.kind == "orders":
            courses = tuple(self._courses(view))
            return movement.Orders(courses) if courses else movement.Hold()
        if task.kind == "battle" and view.me not in view.game.battle(task.subject).forces:
            force = suggestion(view.game, view.game.battle(task.subject), view.me or "")
            if pick := first_accepted(view, [PickForce(tuple(unit.id for unit in force))], task.subject):
                return pick
        actions = (self._fill(offer, view, task) for offer in inclinations(task, _KEENNESS, self.random, 3))
        return first_accepted(view, actions, task.subject) or (task.default if task.waits else None)

    def _pick(self, action: type[Action], view: SectorWarView, choices: str, subject: str = "") -> str:
        return self.random.choice([*action.choices(view, subject)[choices].labels] or [""])

    def _fill(self, action: type[Action], view: SectorWarView, task: Task) -> Action:
        def pick(choices: str) -> str:
            return self._pick(action, view, choices, task.subject)

        world, random = view.game.world, self.random
        makers: dict[type[Action], Callable[[], Action]] = {
            battles.Report: lambda: self._fight(battles.Report, view, task),
            battles.Settle: lambda: self._fight(battles.Settle, view, task),
            bonuses.EditBonuses: lambda: bonuses.EditBonuses(world.bonuses),
            catalogue.AddCards: lambda: catalogue.AddCards(
                (Card(name=f"Prototype {world.cards_made}", kind="upgrade", points=random.randint(2, 9)),)
            ),
            catalogue.EditCard: lambda: catalogue.EditCard(card=(id := pick("cards")), **asdict(world.cards[id])),
            catalogue.EditFactions: lambda: catalogue.EditFactions(
                tuple(Faction(*each) for each in world.factions.items())
            ),
            catalogue.RemoveCards: lambda: catalogue.RemoveCards((next(reversed(world.cards)),)),
            clashes.BidForOrder: lambda: clashes.BidForOrder(
                pick("enemies"), "first" if random.random() < 0.5 else "last", random.randint(1, 3)
            ),
            clashes.OfferPact: lambda: clashes.OfferPact(pick("majors")),
            homes.PickHome: lambda: homes.PickHome(pick("capitals")),
            reports.Dispute: lambda: reports.Dispute("That ship was still flying."),
            Retreat: lambda: Retreat(pick("refuges")),
            setup.SetMap: lambda: setup.SetMap(setup.drawing_of(world)),
            auctions.Bid: lambda: auctions.Bid(
                cp := auctions.least_bid(world.wars[task.subject]), random.choice((None, cp + 2))
            ),
        }
        return makers.get(action, action)()

    def _fit_out(self, view: SectorWarView, task: Task) -> Action | None:
        if view.me not in view.game.world.armadas:
            return setup.Enlist(self._pick(setup.Enlist, view, "factions"))
        if view.me in view.game.fleets | view.game.applicants:
            return None
        return first_accepted(view, self._purchases(view, view.game.settings.credits // _SAVED)) or setup.Muster()

    def _cards(self, view: SectorWarView, *kinds: str) -> list[str]:
        cards = view.game.world.cards.items()
        found = [id for id, card in cards if card.kind in kinds and is_open_to(view.game, view.me or "", card)]
        return self.random.sample(found, len(found))

    def _purchases(self, view: SectorWarView, saved: int) -> Iterator[Action]:
        """For the smallest fleet: a few ships and upgrades, and then squadrons and copies in bulk."""
        world = view.game.world
        armada = world.armadas[view.me or ""]
        budget = max(0, armada.credits - saved * bool(armada.fleets))
        fleet = min(armada.fleets, key=lambda each: points_of(world, each.everything()), default=None)
        ships = [id for id in self._cards(view, "ship") if world.cards[id].points <= budget]
        if fleet is None or (len(armada.fleets) < min(_FLEETS, view.game.settings.credits // 250) and ships):
            yield from (
                Commission((Listed(world.cards[id].name),)) if armada.fleets else Buy(id, NEW_FLEET) for id in ships
            )
            return
        share = max(budget // 3, min(budget, 120))
        if len(fleet.ships) == 1 and not fleet.squadrons and self.random.random() < 0.6:
            yield from (Buy(id, fleet.ships[0].id) for id in self._cards(view, *UPGRADES)[:3] if budget > 40)
        for id in self._cards(view, "squadron")[:2] if len(fleet.squadrons) <= len(fleet.ships) else ():
            card = world.cards[id]
            if copies := min(1 if card.unique else card.limit or 6, share // (card.points or 1)):
                yield Buy(id, fleet.id, copies)
        if points_of(world, (fleet.ships[0], *fleet.ships[0].upgrades)) <= budget and self.random.random() < 0.4:
            yield Copy(fleet.ships[0].id)
        yield from (Buy(id, fleet.id, max(1, min(4, share // (world.cards[id].points or 1)))) for id in ships[:1])

    def _chores(self, view: SectorWarView, task: Task) -> Iterator[Action]:
        world, me, luck = view.game.world, view.me or "", self.random.random
        fleets = world.armadas[me].fleets
        fleet = self.random.choice(fleets) if fleets else None
        if bonuses.Play in task.offers and luck() < 0.7:
            yield bonuses.Play(self._pick(bonuses.Play, view, "plays"))
        if bonuses.BuyBonus in task.offers and luck() < 0.25:
            yield bonuses.BuyBonus(self._pick(bonuses.BuyBonus, view, "bonuses"))
        if task.kind == "purchase":
            if luck() < 0.1:
                yield from (Buy(id, at) for at in safe_depots(world, me)[:1] for id in self._cards(view, "ship")[:1])
            if fleet and luck() < 0.3:
                unique = [id for id in self._cards(view, "squadron", *UPGRADES) if world.cards[id].unique]
                yield from (Buy(id, to) for id in unique[:3] for to in (fleet.id, fleet.ships[0].id))
        if fleet is None:
            return
        if luck() < 0.02:
            yield transfers.Rename(fleet.id, self.random.choice(("Vanguard", "Home Guard", "Outriders")))
        if Return in task.offers and luck() < 0.1:
            yield Return((everything_in(fleets)[-1].id,))
        if transfers.Transfer in task.offers and luck() < 0.12:
            to = NEW_FLEET if len(fleets) <= _FLEETS else self.random.choice(fleets).id
            yield transfers.Transfer(tuple(ship.id for ship in fleet.ships[len(fleet.ships) // 2 :]), to)
        if transfers.Refit in task.offers and luck() < 0.04:
            yield transfers.Refit(
                self._pick(transfers.Refit, view, "upgrades"), self._pick(transfers.Refit, view, "ships")
            )
        if homes.Station in task.offers and luck() < 0.6:
            yield homes.Station(
                tuple(homes.Posting(each.id, self._pick(homes.Station, view, "systems")) for each in fleets)
            )

    def _courses(self, view: SectorWarView) -> Iterator[Course]:
        """The first fleet makes for the busiest crossing, and the others for depots that no fleet is after yet."""
        world, me = view.game.world, view.me or ""
        around, present = world.chart.graph.neighbours, presence(world)
        spared = world.capitals.values() if self.cautious else ()
        goals = [at for at in world.depots if world.owners.get(at) != me and at not in spared]
        threatened = [at for at in world.depots if world.owners.get(at) == me and set(present.get(at, ())) - {me}]
        for index, fleet in enumerate(world.armadas[me].fleets):
            paths = paths_from(around, fleet.at)
            hubs = (
                [max(reversed(goals), key=lambda at: world.chart.sector_of[at] == world.chart.sectors[-1])]
                if goals
                else []
            )
            wanted = hubs if not index and view.turn < 6 else threatened + goals
            wanted = [at for at in wanted if self._dares(view, fleet, at, present)]
            goal = min(wanted, key=lambda at: len(paths[at]) + self.random.random(), default=fleet.at)
            goals = [at for at in goals if at != goal] or goals
            yield from self._course(fleet, () if goal in spared and goal not in threatened else paths[goal])

    def _dares(self, view: SectorWarView, fleet: Fleet, system: str, present: dict[str, list[str]]) -> bool:
        """No more can be fielded than a battle holds, however much is there."""
        world, most = view.game.world, view.game.settings.battle_points
        enemies = (fleets_at(world, each, system) for each in present.get(system, ()) if each != view.me)
        theirs = max((points_of(world, everything_in(tuple(each))) for each in enemies), default=0)
        return min(points_of(world, fleet.everything()), most) * self.style.boldness >= min(theirs, most)

    def _course(self, fleet: Fleet, path: tuple[str, ...]) -> Iterator[Course]:
        if path:
            yield Course(fleet.id, path[: fleet.lanes])
        elif fleet.blockades or (self.random.random() < 0.05 and not self.style.earnest):
            yield Course(fleet.id, blockade=not fleet.blockades)

    def _fight(self, report: type[battles.Report], view: SectorWarView, task: Task) -> Action:
        world, battle, luck = view.game.world, view.game.battle(task.subject), self.random.random
        forces = {side: force_of(view.game, battle, side) for side in battle.sides}
        fight = lanchester.fight(
            {side[0]: points_of(world, units) for side, units in forces.items()}, self.style, self.random
        )
        hits, lost = [], []
        for side, units in forces.items():
            danger = fight.losses[side[0]]
            for unit in units:
                card = world.cards[unit.card]
                if card.kind == "ship":
                    damage = unit.damage + round(2 * luck() * danger * (card.hull or 0))
                    hits.append(Hit(unit.id, min(damage, card.hull or 0)))
                elif card.kind == "squadron" and luck() < danger:
                    lost.append(unit.id)
        tokens = tuple(Tokens(side[0], 15 * self.random.randrange(4)) for side in battle.sides)
        weaker = battle.enemy_of(fight.stronger)[0]
        return report(
            tuple(hits),
            tuple(lost),
            tokens,
            battle.sides[1][0],
            weaker if luck() < 0.05 and not self.style.earnest else None,
        )
