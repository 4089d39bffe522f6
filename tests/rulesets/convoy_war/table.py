"""A Convoy War to try rules on."""

from tests.rulesets.table import PRIZED, SUNK, BaseTable
from warroom.club.members import Join
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.confirmation import Confirm
from warroom.kit.damage import Damage
from warroom.kit.lobby import Start
from warroom.kit.paired_battles import ChooseOpponent
from warroom.rulesets.convoy_war import RULESET
from warroom.rulesets.convoy_war.rules.battles import Report
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import GiveOrders, KeepOrders
from warroom.rulesets.convoy_war.rules.state import NewModel, Raid


def ship(name, size="large", points=100, hull=8, submersible=False):
    return NewModel(name=name, model_class="Test", size=size, points=points, hull=hull, submersible=submersible)


def usual_fleet(initial):
    """2,000 points: a1 to a6 small, am1 and am2 medium, as1 and as2 submersible, al and ax, for the initial "a"."""
    return [
        *(ship(f"{initial}{n}", "small", 50, 2) for n in range(1, 7)),
        *(ship(f"{initial}m{n}", "medium", 100, 4) for n in (1, 2)),
        *(ship(f"{initial}s{n}", "medium", 100, 4, submersible=True) for n in (1, 2)),
        ship(f"{initial}l", "large", 300, 8),
        ship(f"{initial}x", "massive", 1000, 10),
    ]


class Table(BaseTable):
    def __init__(self, players=("Ana", "Ben"), start=True, fleets=None, **house_rules):
        super().__init__(RULESET, house_rules)
        for name in players:
            self.do(GUEST, Join(name))
            if models := (fleets or {}).get(name, usual_fleet(name[0].lower())):
                self.do(name, EnterFleet(tuple(models)))
        if start:
            self.do(GAMESMASTER, Start())

    def orders(self, convoys=(), raids=(), port=""):
        squadrons = tuple(Raid(self.ids(models), self.seat(target)) for models, target in raids)
        return GiveOrders(tuple(map(self.ids, convoys)), squadrons, self.ids(port))

    def seal(self, **orders):
        """Everyone seals: these orders, or else last turn's."""
        for player in list(self.game.fleets):
            name = self.campaign.players[player].name
            self.do(name, orders.get(name, KeepOrders()))

    def report(self, kind=Report, **fates):
        entries = []
        for name, fate in fates.items():
            damage = {SUNK: self.model(name).hull_left, PRIZED: 0}.get(fate, fate)
            entries.append(Damage(self.model(name).id, damage, fate == PRIZED))
        return kind(tuple(entries))

    def fight(self, reporter="Ana", opponent="Ben", **fates):
        if {reporter, opponent} not in self.pairs():
            self.do(reporter, ChooseOpponent(self.seat(opponent)))
        self.do(reporter, self.report(**fates))
        self.do(opponent, Confirm())

    def pairs(self):
        battles = (battle for battle in self.game.battles.values() if battle.status == "open")
        return [{self.campaign.players[side].name for side in battle.paired} for battle in battles]

    def skip_to(self, turn, phase="orders"):
        while (self.game.turn, self.game.phase) != (turn, phase):
            self.move_on()

    def rp(self, name):
        return self.view(name).game.accounts[self.seat(name)].balances["rp"]

    def vp(self):
        return {name: score for _, name, score in self.standings()}
