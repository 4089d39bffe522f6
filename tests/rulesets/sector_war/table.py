"""A Sector War with the sample catalogue, on a small map. Mid has a depot, and each capital is at a far end.

Alpha - Ash - Mid - Birch - Beta
            /  |  \\
Gamma - Cedar Nook Delta
"""

from msgspec.structs import replace

from tests.rulesets.table import BaseTable
from warroom.club.members import Join
from warroom.club.sides import NameSides, PlaceOnSide
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.confirmation import Confirm
from warroom.kit.lobby import Start
from warroom.kit.open_phases import Done
from warroom.rulesets.sector_war import RULESET
from warroom.rulesets.sector_war.rules.battles import Report
from warroom.rulesets.sector_war.rules.fleets import everything_in
from warroom.rulesets.sector_war.rules.forces import PickForce, proposed_force
from warroom.rulesets.sector_war.rules.homes import PickHome
from warroom.rulesets.sector_war.rules.lobby import Enlist, Muster
from warroom.rulesets.sector_war.rules.map_editing import SetMap
from warroom.rulesets.sector_war.rules.movement import Orders
from warroom.rulesets.sector_war.rules.purchases import Buy
from warroom.rulesets.sector_war.rules.sector_map import SectorDrawing, System
from warroom.rulesets.sector_war.rules.state import NEW_FLEET, Course, Hit, Tokens

NAMES = "Alpha Ash Mid Birch Beta Cedar Gamma Nook Delta".split()
AT = {name: str(number) for number, name in enumerate(NAMES, 1)}
MAP = SectorDrawing(
    tuple(
        System(name, 130 * int(AT[name]), 100, sector != "Wild", sector, name == "Mid")
        for name, sector in zip(NAMES, "A A Wild B B C C Wild D".split(), strict=True)
    ),
    ((1, 2), (2, 3), (3, 4), (4, 5), (3, 6), (6, 7), (3, 8), (3, 9)),
)
CAPITALS = {"Ana": "Alpha", "Ben": "Beta", "Cleo": "Gamma", "Dev": "Delta"}
FACTIONS = {"Ana": "Meridian League", "Ben": "Ashen Throne", "Cleo": "Rimward Clans", "Dev": "Meridian League"}


class Lobby(BaseTable):
    usual_face = None

    def __init__(self, players="Ana Ben", **house_rules):
        super().__init__(RULESET, house_rules)
        self.names = players.split()
        for name in self.names:
            self.do(GUEST, Join(name, ""))
            self.do(name, Enlist(FACTIONS[name]))
        self.do(GAMESMASTER, SetMap(MAP))

    @property
    def world(self):
        return self.game.world

    def armada(self, name):
        return self.world.armadas[self.seat(name)]

    def account(self, name):
        return self.game.accounts[self.seat(name)]

    def credits(self, name):
        return self.account(name).balances["credits"]

    def cp(self, name):
        return self.account(name).balances["cp"]

    def give(self, name, currency, amount):
        self.account(name).add(currency, "override", amount)

    def card(self, text, faction=""):
        """By how its name begins, and perhaps "/kind". Of several, that faction's comes first."""
        name, _, kind = text.partition("/")
        found = [id for id, card in self.world.cards.items() if card.name.startswith(name) and kind in ("", card.kind)]
        return min(found, key=lambda id: self.world.cards[id].faction != faction)

    def units(self, name, text):
        start, _, kind = text.partition("/")
        owned = ((unit, self.world.cards[unit.card]) for unit in everything_in(self.armada(name).fleets))
        return [unit for unit, card in owned if card.name.startswith(start) and kind in ("", card.kind)]

    def id(self, name, text):
        """A unit's, or for "1st" and so on a fleet's."""
        fleets = [fleet for fleet in self.armada(name).fleets if fleet.name.startswith(text)]
        return (fleets or self.units(name, text))[0].id

    def purchase(self, name, card, to=NEW_FLEET, copies=1):
        to = to if to == NEW_FLEET else AT.get(to) or self.id(name, to)
        return Buy(self.card(card, self.armada(name).faction), to, copies)

    def buy(self, name, *purchase):
        self.do(name, self.purchase(name, *purchase))

    def cannot_buy(self, name, *purchase, why, rule=None):
        self.refuses(name, self.purchase(name, *purchase), why, rule)

    def build(self, name, fleet):
        """ "Kestrel+Ilsa/commander Heron 3*Swift" is a fleet of two ships, one with a commander, and 3 squadrons."""
        to = NEW_FLEET
        for entry in fleet.split():
            copies, _, entry = entry.rpartition("*")
            unit, *upgrades = entry.split("+")
            self.do(name, Buy(self.card(unit, FACTIONS[name]), to, int(copies or 1)))
            to = self.armada(name).fleets[-1].id
            for upgrade in upgrades:
                self.do(name, Buy(self.card(upgrade, FACTIONS[name]), self.armada(name).fleets[-1].ships[-1].id))

    def name_sides(self, sides):
        """ "Ana Cleo v Ben" makes two, called Red and Blue."""
        teams = [team.split() for team in sides.split(" v ")]
        self.do(GAMESMASTER, NameSides(("Red", "Blue", "Green")[: len(teams)]))
        for number, team in enumerate(teams, 1):
            for name in team:
                self.do(GAMESMASTER, PlaceOnSide(self.seat(name), f"s{number}"))

    def start(self):
        """The dice keep the order of joining."""
        for name in self.names:
            if Muster in self.offered(name):
                self.do(name, Muster())
        self.dice += [10 - index for index in range(len(self.game.fleets))]
        self.do(GAMESMASTER, Start())

    def contents(self, name):
        """Each fleet's cards by their first words, and where it is."""
        return [
            (
                self.world.chart.name(fleet.at) if fleet.at else "",
                " ".join(self.world.cards[unit.card].name.split()[0] for unit in fleet.everything()),
            )
            for fleet in self.armada(name).fleets
        ]

    def owner(self, system):
        player = self.campaign.players.get(self.world.owners.get(AT[system]))
        return player and player.name

    def awaited(self):
        waiting = self.ruleset.waiting_tasks(self.campaign)
        return sorted({self.campaign.players[owner].name for task in waiting for owner in task.owners})


class Table(Lobby):
    def __init__(self, rules=None, sides="", **armadas):
        """Each armada is like "Ash: Kestrel 2*Swift; Mid: Heron". It is the movement phase of turn 1."""
        super().__init__(" ".join(armadas), **rules or {})
        places = {}
        for name, armada in armadas.items():
            for at, _, fleet in (each.partition(":") for each in armada.split(";")):
                self.build(name, fleet)
                places[self.armada(name).fleets[-1].id] = AT[at.strip()]
        if sides:
            self.name_sides(sides)
        self.start()
        for name in armadas:
            self.do(name, PickHome(AT[CAPITALS[name]]))
        self.done()
        for armada in self.world.armadas.values():
            armada.fleets = tuple(replace(fleet, at=places[fleet.id]) for fleet in armada.fleets)

    def orders(self, name, *orders):
        """One for each fleet in turn: systems, "blockade" or ""."""
        fleets = zip(self.armada(name).fleets, orders, strict=False)
        return Orders(
            tuple(Course(f.id, tuple(AT[at] for at in to.split() if at in AT), to == "blockade") for f, to in fleets)
        )

    def move(self, **orders):
        """Everyone seals, and those who are not named hold."""
        for name in self.awaited():
            self.do(name, self.orders(name, *orders.get(name, "").split(",")) if name in orders else Orders(()))

    def done(self):
        for name in self.awaited():
            self.do(name, Done())

    def play_to(self, phase, turn=None):
        while (self.game.phase, self.game.turn) != (phase, turn or self.game.turn):
            assert self.campaign.status == "running"
            self.move_on()

    def battle_of(self, name):
        return next(battle for battle in self.game.world.battles.values() if self.seat(name) in battle.players)

    def pick(self, *names):
        """Each brings our proposal."""
        for name in names:
            force = proposed_force(self.game, self.battle_of(name), self.seat(name))
            self.do(name, PickForce(tuple(unit.id for unit in force)))

    def report(self, tokens=None, second=None, conceded=None, **losses):
        """Each player's losses are like "Kestrel Heron=2 Swift": destroyed, or left with that much damage."""
        hits, lost = [], []
        for name, entries in losses.items():
            for text, _, damage in (entry.partition("=") for entry in entries.split()):
                unit = next(u for u in self.units(name, text) if u.id not in (*lost, *(hit.ship for hit in hits)))
                card = self.world.cards[unit.card]
                if card.kind == "ship":
                    hits.append(Hit(unit.id, int(damage or card.hull)))
                else:
                    lost.append(unit.id)
        tokens = tuple(Tokens(self.seat(name), points) for name, points in (tokens or {}).items())
        return Report(tuple(hits), tuple(lost), tokens, second and self.seat(second), conceded and self.seat(conceded))

    def fight(self, reporter="Ana", **report):
        battle = self.battle_of(reporter)
        self.pick(*(player for player in battle.players if player not in battle.forces))
        self.do(reporter, self.report(**report))
        for player, *_ in self.game.sides.teams_among(battle.players):
            if self.game.sides.are_foes(player, self.seat(reporter)):
                self.do(player, Confirm())

    def result(self):
        """The last that was settled."""
        return self.events(BattleSettled)[-1].result

    def cp_from(self, heading):
        return [self.account(name).totals["cp"].get(heading, 0) for name in self.names]
