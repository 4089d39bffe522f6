"""A Galaxy campaign on a chart that a reader can keep in mind.

    Ana                                 Ben
     1 - 2 - 3 - 4 - 5 - 6 - 7 - 8
         |       |
    Dev 12       9 - 10 - 11 Cleo        A gate joins 12 and 10.

Every other planet is a dead world of 1 CP, which never resists, unless the test says otherwise.
"""

from itertools import pairwise

from tests.rulesets.table import BaseTable
from warroom.club.members import Join
from warroom.club.sides import NameSides, PlaceOnSide
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.text import plain
from warroom.kit.board import Graph, Place
from warroom.kit.confirmation import Confirm
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.empire import scores
from warroom.rulesets.galaxy.rules.invasion import Defend, PressOn
from warroom.rulesets.galaxy.rules.orders import Absent, Hold, Move
from warroom.rulesets.galaxy.rules.purchases import BuyNothing
from warroom.rulesets.galaxy.rules.setup import ChooseRole, Start
from warroom.rulesets.galaxy.rules.state import Planet

HOMES = {"Ana": "1", "Ben": "8", "Cleo": "11", "Dev": "12"}
CHART = Graph(
    1400,
    200,
    tuple(Place(str(number), f"Star{number}", number * 110, 60) for number in range(1, 13)),
    (*pairwise("12345678"), ("2", "12"), *pairwise(("4", "9", "10", "11"))),
    (("12", "10"),),
)
ABSENT = "absent"


class Table(BaseTable):
    usual_face = None

    def __init__(self, players="Ana Ben Cleo", *, blind="", rebel="", unexplored=False, sides="", **house_rules):
        """`blind` is the player who is gamesmaster too, and `sides` are as in "Ana Dev v Ben Cleo"."""
        super().__init__(RULESET, {"target": 99} | house_rules)
        for name in players.split():
            self.do(GAMESMASTER if name == blind else GUEST, Join(name, "Orks" if name == "Ana" else ""))
        self.game.chart, self.game.starts = CHART, tuple(HOMES[name] for name in players.split())
        if sides:
            self.take_sides(sides.split(" v "))
        for name in rebel.split():
            self.do(name, ChooseRole(rebel=True))
        if not unexplored:
            self.game.planets = {place.id: Planet("dead", 1) for place in CHART.places}
        self.dice += [1] * len(self.game.starts)
        self.do(GAMESMASTER, Start())

    def take_sides(self, teams):
        self.do(GAMESMASTER, NameSides(("Crown", "Guilds", "Exiles")[: len(teams)]))
        for number, team in enumerate(teams, 1):
            for name in team.split():
                self.do(GAMESMASTER, PlaceOnSide(self.seat(name), f"s{number}"))

    def planet(self, location, owner="", cp=1, *installed, **natives):
        kind = natives.pop("kind", "dead")
        self.game.planets[str(location)] = Planet(kind, cp, owner=self.seat(owner), installed=installed, **natives)

    def put(self, name, path):
        """Sets a fleet's path so far."""
        self.fleet(name).path = path.split()

    def move(self, **orders):
        """Orders as "2 3" or, to invade at the end, "2 3!". Any purchases are skipped, and other fleets hold."""
        self.buy()
        for player in self.campaign.players.values():
            if self.fleet(player.name).status != "out":
                order = orders.get(player.name)
                given = Hold() if order is None else Move(tuple(order.strip("!").split()), "!" in order)
                self.do(player.name, Absent() if order == ABSENT else given)

    def buy(self, **purchases):
        for player in self.campaign.players.values() if self.game.phase == "purchases" else ():
            if self.fleet(player.name).status != "out":
                self.do(player.name, purchases.get(player.name, BuyNothing()))

    def attack(self, attacker, owner, location, dice=()):
        """Brings the attacker's fleet there, and has both sides turn up."""
        self.buy()
        self.put(attacker, f"{HOMES[attacker]} {CHART.neighbours[str(location)][0]}")
        self.move(**{attacker: f"{location}!"})
        self.do(attacker, PressOn())
        self.dice += dice
        self.do(owner, Defend(str(location)))
        return self.battle

    @property
    def battle(self):
        [battle] = self.game.battles.values()
        return battle

    def fight(self, one, other, winner):
        self.do(one, Report(self.seat(winner)))
        self.do(other, Confirm())

    def at(self, name):
        return int(self.fleet(name).location)

    def owner(self, location):
        player = self.campaign.players.get(self.game.planets[str(location)].owner)
        return player.name if player else "neutral"

    def cp(self, name):
        return scores(self.game)[self.seat(name)].cp

    def seen(self, name, location):
        return self.view(name).game.fleets[self.seat(name)].sightings.get(str(location))

    def contacts(self, name):
        found = self.view(name).game.fleets[self.seat(name)].contacts
        return {self.campaign.players[player].name: int(contact.location) for player, contact in found.items()}

    def people(self, *names):
        return tuple(self.campaign.players[self.seat(name)] for name in names)

    def last(self, kind, name):
        """The latest event of that type that the player was told in secret."""
        return self.events(kind, told=name)[-1]

    def briefing(self, name):
        return " ".join(plain(line.text) for line in RULESET.interface.briefing(self.view(name)))

    def asked(self, name):
        """The kinds of task for which this seat is awaited."""
        return [task.kind for task in self.view(name).tasks if task.waits]

    def points(self):
        return tuple(points.total for points in self.battle.points)
