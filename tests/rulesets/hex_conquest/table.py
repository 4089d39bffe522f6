"""A Hex Conquest on a plain map of 9 columns and 7 rows. A sector is its column and then its row.

On hexes, 0303 touches 0202 0203 0302 0304 0402 0403, and 0403 touches 0303 0304 0402 0404 0503 0504.
"""

from tests.rulesets.table import BaseTable
from warroom.club.members import Join
from warroom.club.sides import NameSides, PlaceOnSide
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.confirmation import Confirm
from warroom.kit.lobby import Start
from warroom.kit.open_phases import Done
from warroom.rulesets.hex_conquest import RULESET
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move
from warroom.rulesets.hex_conquest.rules.armies import EnterArmy
from warroom.rulesets.hex_conquest.rules.battles import Report
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp, NoHelp
from warroom.rulesets.hex_conquest.rules.deployment import Huddle
from warroom.rulesets.hex_conquest.rules.forced_marches import March
from warroom.rulesets.hex_conquest.rules.forces import holder, put, surviving_units
from warroom.rulesets.hex_conquest.rules.land import Land, Objective
from warroom.rulesets.hex_conquest.rules.map_setup import SetMap
from warroom.rulesets.hex_conquest.rules.reinforcement_moves import Shift
from warroom.rulesets.hex_conquest.rules.state import DRAW, Loss
from warroom.rulesets.hex_conquest.rules.units import NewUnit, Unit, points_of

HOMES = {"Ana": "0101", "Ben": "0907", "Cleo": "0107", "Dev": "0901"}


def land(shape="hex", painted=None, **features):
    """`painted` gives each terrain letter its sectors."""
    letters = {sector: letter for letter, sectors in (painted or {}).items() for sector in sectors.split()}
    terrain = "".join(letters.get(f"{column:02}{row:02}", "p") for column in range(1, 10) for row in range(1, 8))
    return Land(shape, 9, 7, terrain, **{"objectives": (Objective("0507", "Dam", 0),)} | features)


def army(*points):
    return EnterArmy(tuple(NewUnit(name=f"Squad {n}", models=10, points=each) for n, each in enumerate(points, 1)))


class Lobby(BaseTable):
    usual_face = None

    def __init__(self, players="Ana Ben", map=None, pool=(500, 500), sides=(), **house_rules):
        """Each of `sides` is its players' names, such as "Ana Cleo"."""
        super().__init__(RULESET, house_rules)
        self.names = players.split()
        for name in self.names:
            self.do(GUEST, Join(name, ""))
            self.do(name, army(*pool))
        self.do(GAMESMASTER, SetMap(map or land()))
        if sides:
            self.do(GAMESMASTER, NameSides(("Crown", "Rebels", "Guilds")[: len(sides)]))
        for number, names in enumerate(sides, 1):
            for name in names.split():
                self.do(GAMESMASTER, PlaceOnSide(self.seat(name), f"s{number}"))

    @property
    def world(self):
        return self.game.world

    def player(self, name):
        return self.campaign.players[self.seat(name)]

    def start(self, *homes, then=()):
        """The dice fall on those homes, and show `then` afterwards."""
        self.dice += [*(self.game.ground.home_sites.index(home) + 1 for home in homes), *then]
        self.do(GAMESMASTER, Start())

    def in_joining_order(self):
        return [10 - index for index in range(len(self.names))]

    def initiative_dice(self):
        """The players roll in the order of joining, and then the sides in the order in which they were named."""
        return self.in_joining_order() + [10 - index for index in range(len(self.game.sides.named))]

    def holder(self, sector):
        player = self.campaign.players.get(holder(self.world, sector))
        return player and player.name

    def holdings(self, name):
        stacks = sorted(self.world.stacks.items())
        return {sector: points_of(stack.units) for sector, stack in stacks if stack.owner == self.seat(name)}

    def awaited(self):
        waiting = self.ruleset.waiting_tasks(self.campaign)
        return sorted({self.campaign.players[owner].name for task in waiting for owner in task.owners})


class Table(Lobby):
    def __init__(self, map=None, homes=None, rules=None, sides=(), **positions):
        """Each player is given as "0303 Guard:300 Tanks:200, 0304 Scouts:100", in the order of the initiative.

        A unit has 10 models, and its type is its name less any digits. A home that is not listed gets a garrison.
        """
        super().__init__(" ".join(positions), map, sides=sides, **rules or {})
        homes = HOMES | (homes or {})
        self.start(*(homes[name] for name in positions))
        for name, position in positions.items():
            self.world.reserves[self.seat(name)], number = (), 0
            garrison = "" if homes[name] in position else f",{homes[name]} {name}Keep:100"
            for sector, *units in (stack.split() for stack in (position + garrison).split(",") if stack):
                for unit, points in (each.split(":") for each in units):
                    made = Unit(str(number := number + 1), unit, unit.rstrip("0123456789"), 10, 10, int(points), 10)
                    put(self.world, self.seat(name), sector, [made], 0)
        waiting, self.world.reserves = self.world.reserves, dict.fromkeys(self.world.reserves, ())
        self.dice += self.in_joining_order() + self.initiative_dice()
        for name in positions:
            self.do(name, Huddle())
        self.world.reserves = waiting

    def units(self):
        return {unit.name: (player, unit) for player, units in surviving_units(self.world).items() for unit in units}

    def model(self, name):
        return self.units()[name][1]

    def at(self, sector):
        stack = self.world.stacks.get(sector)
        return " ".join(unit.name for units in stack.forces.values() for unit in units) if stack else ""

    def order(self, units, to):
        return {"aggression": Move, "marches": March}.get(self.game.phase, Shift)(self.ids(units), to)

    def move(self, units, to):
        self.do(self.units()[units.split()[0]][0], self.order(units, to))

    def cannot_move(self, units, to, sentence, rule=None):
        self.refuses(self.units()[units.split()[0]][0], self.order(units, to), sentence, rule)

    def call(self, units):
        self.do(self.units()[units.split()[0]][0], CallHelp(self.ids(units)))

    def done(self):
        """All finish the phase, and no help is called that has not been."""
        phase, turn = self.game.phase, self.game.turn
        for _ in range(20):
            for name in self.names:
                for action in (Done, NoHelp):
                    if (self.game.phase, self.game.turn) == (phase, turn) and action in self.offered(name):
                        self.do(name, action())

    def next_turn(self):
        """Ends the phases that are left. The initiative stays as it was."""
        if self.game.phase == "aggression":
            self.done()
        self.dice += self.initiative_dice()
        self.done()
        self.dice.clear()

    def report(self, winner, **lost):
        """Each unit that is named loses that many models, or is given as (models, exact points left)."""
        found = self.units()
        losses = (
            Loss(f"{found[name][0]}-{found[name][1].id}", *(loss if isinstance(loss, tuple) else (loss,)))
            for name, loss in lost.items()
        )
        return Report(DRAW if winner == DRAW else self.seat(winner), tuple(losses))

    def fight(self, sector, winner, **lost):
        battle = self.world.battles[sector]
        self.do(battle.attacker, self.report(winner, **lost), f"battle-{battle.id}-{battle.attacker}")
        self.do(battle.defender, Confirm(), f"confirm-{battle.id}-1-{battle.defender}")
