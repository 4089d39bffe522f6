"""A Convoy War in memory, with loaded dice, so that a test reads like the rule it proves.

Players are called by name, and a model's id is found by its name.
"""

import pytest

from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.play import Move, new_campaign, perform
from warroom.engine.powers import Join, MoveOn
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.text import plain
from warroom.engine.view import view_for
from warroom.rulesets.convoy_war import RULESET
from warroom.rulesets.convoy_war.battles import Confirm, Report
from warroom.rulesets.convoy_war.muster import EnterFleet, Start
from warroom.rulesets.convoy_war.orders import GiveOrders, KeepOrders
from warroom.rulesets.convoy_war.pairings import ChooseOpponent
from warroom.rulesets.convoy_war.settings import HouseRules
from warroom.rulesets.convoy_war.state import Fielded, NewModel, Raid

SUNK, PRIZED = "sunk", "prized"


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


class LoadedDice(Dice):
    def __init__(self, faces):
        super().__init__("seed")
        self.faces = faces

    def _face(self, purpose, sides):
        return self.faces.pop(0) if self.faces else 1


class Table:
    def __init__(self, players=("Ana", "Ben"), start=True, fleets=None, **house_rules):
        self.campaign = new_campaign(RULESET, "Test", HouseRules(**house_rules), "seed")
        self.dice, self.rolls, self.lines, self.records, self.now = [], [], [], [], 0
        for name in players:
            self.do(GUEST, Join(name))
            if models := (fleets or {}).get(name, usual_fleet(name[0].lower())):
                self.do(name, EnterFleet(tuple(models)))
        if start:
            self.do(GAMESMASTER, Start())

    @property
    def game(self):
        return self.campaign.game

    def seat(self, name):
        return next((player.id for player in self.campaign.players.values() if player.name == name), name)

    def view(self, name):
        return view_for(RULESET, self.campaign, self.seat(name))

    def fleet(self, name):
        return self.game.fleets[self.seat(name)]

    def model(self, name):
        return next(model for fleet in self.game.fleets.values() for model in fleet.models if model.name == name)

    def ids(self, names):
        return tuple(self.model(name).id for name in names.split())

    def do(self, name, action, task=None):
        task = task or next((task.id for task in self.view(name).tasks if type(action) in task.offers), None)
        dice = LoadedDice(self.dice)
        step = perform(RULESET, self.campaign, Move(self.seat(name), task, action, self.now), dice)
        self.rolls += dice.rolls
        self.lines += step.lines_in("")
        self.records += step.records

    def refuses(self, name, action, sentence, rule=None, task=None):
        before = saves.dump(RULESET, self.campaign)
        with pytest.raises(Refusal) as refusal:
            self.do(name, action, task)
        assert sentence in plain(refusal.value.sentence)
        assert rule in (None, refusal.value.rule)
        assert saves.dump(RULESET, self.campaign) == before

    def offered(self, name):
        return {action for task in self.view(name).tasks for action in task.offers}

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
            entries.append(Fielded(self.model(name).id, damage, fate == PRIZED))
        return kind(tuple(entries))

    def fight(self, reporter="Ana", opponent="Ben", **fates):
        if {reporter, opponent} not in self.pairs():
            self.do(reporter, ChooseOpponent(self.seat(opponent)))
        self.do(reporter, self.report(**fates))
        self.do(opponent, Confirm())

    def pairs(self):
        battles = (battle for battle in self.game.battles.values() if battle.status == "open")
        return [{self.campaign.players[side].name for side in battle.sides} for battle in battles]

    def move_on(self):
        self.do(GAMESMASTER, MoveOn())

    def skip_to(self, turn, phase="orders"):
        while (self.game.turn, self.game.phase) != (turn, phase):
            self.move_on()

    def rp(self, name):
        return self.view(name).game.my_resources.total

    def standings(self):
        table = RULESET.standings(self.view(GUEST))
        return [(row.place, self.campaign.players[row.player].name, row.score) for row in table]

    def vp(self):
        return {name: score for _, name, score in self.standings()}

    def workings(self):
        """The totals in the last line that has any."""
        line = next(line for line in reversed(self.lines) if line.workings)
        return {plain(working.title): working.total for working in line.workings}

    def said(self, text):
        return any(text in plain(line.text) for line in self.lines)
