"""A campaign in memory, with loaded dice, so that a test reads like the rule it proves.

Players are called by name, and a model's id is found by its name.
"""

import msgspec
import pytest

from warroom.club.corrections import Amend, Change, Correction
from warroom.club.deadlines import next_deadline
from warroom.club.gamesmaster_actions import Deadline, MoveOn
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.refusal import Refusal
from warroom.engine.state import CLOCK, GAMESMASTER, GUEST, PUBLIC
from warroom.engine.text import plain
from warroom.engine.view_builder import view_for
from warroom.history.dispatch import complete, enact
from warroom.history.review import review
from warroom.history.stored_log import MemoryLog, StoredLine
from warroom.history.timeline import JournalEntry

SUNK, PRIZED = "sunk", "prized"


class LoadedDice(Dice):
    def __init__(self, faces, otherwise):
        super().__init__("seed")
        self.faces, self.otherwise = faces, otherwise

    def _face(self, purpose, sides):
        face = self.faces.pop(0) if self.faces else self.otherwise or super()._face(purpose, sides)
        assert face <= sides
        return face


class Journal:
    def __init__(self, ruleset, campaign):
        self.ruleset, self.saves, self.entries = ruleset, [saves.dump(ruleset, campaign)], [None]
        self.log = MemoryLog()

    @property
    def last(self):
        return len(self.saves) - 1

    def add(self, move, context):
        self.saves.append(saves.dump(self.ruleset, context.campaign))
        self.entries.append(
            JournalEntry(self.last, move, context.dice.rolls, context.defaulted, context.serials.issued)
        )
        self.log.mark(self.last, context.marks)
        self.log.add(StoredLine.of(logged, self.last) for logged in context.logged)

    def entry(self, number):
        return self.entries[number]

    def position(self, number):
        return saves.load(self.ruleset, self.saves[number])


class BaseTable:
    # What the dice show when the test has not said; None leaves them fair.
    usual_face = 1

    def __init__(self, ruleset, house_rules):
        self.ruleset, self.campaign = ruleset, new_campaign(ruleset, "Test", ruleset.settings(**house_rules), "seed")
        self.moves, self.logged, self.journal = [], [], None
        self.dice, self.rolls, self.lines, self.records, self.now = [], [], [], [], 0

    @property
    def game(self):
        return self.campaign.game

    def seat(self, name):
        return next((player.id for player in self.campaign.players.values() if player.name == name), name)

    def view(self, name):
        return view_for(self.ruleset, self.campaign, self.seat(name))

    def fleet(self, name):
        return self.game.fleets[self.seat(name)]

    def model(self, name):
        return next(model for fleet in self.game.fleets.values() for model in fleet.models if model.name == name)

    def ids(self, names):
        return tuple(self.model(name).id for name in names.split())

    def do(self, name, action, task=None, by=""):
        task = task or next((task.id for task in self.view(name).tasks if type(action) in answers(task)), None)
        dice = LoadedDice(self.dice, self.usual_face)
        move = Move(self.seat(name), task, action, self.now, self.seat(by))
        if isinstance(action, Correction):
            move = complete(self.ruleset, self.campaign, move, ["seed", "another"], self.journal)
            context = enact(self.ruleset, self.campaign, move, ["seed", "another"], self.journal)
        else:
            context = perform(self.ruleset, self.campaign, move, dice)
        if self.journal:
            self.journal.add(move, context)
        self.moves.append(move)
        self.rolls += context.dice.rolls
        self.lines += context.lines_in("")
        self.records += context.records
        self.logged += context.logged

    def keep_journal(self):
        """From here on, so that corrections can reach back to here."""
        self.journal = Journal(self.ruleset, self.campaign)
        return self

    def entry_of(self, kind):
        return next(entry.number for entry in reversed(self.journal.entries[1:]) if type(entry.move.action) is kind)

    def change(self, kind, action):
        """Puts `action` in place of the last of that kind."""
        move = self.journal.entry(number := self.entry_of(kind)).move
        return Change(number, "replace", move.seat, move.task, msgspec.to_builtins(action))

    def review(self, *changes):
        return review(self.ruleset, self.campaign, Amend(changes, ""), "seed", self.journal)

    def refuses(self, name, action, sentence, rule=None, task=None):
        before = saves.dump(self.ruleset, self.campaign)
        with pytest.raises(Refusal) as refusal:
            self.do(name, action, task)
        assert sentence in plain(refusal.value.sentence)
        assert rule in (None, refusal.value.rule)
        assert saves.dump(self.ruleset, self.campaign) == before

    def offered(self, name):
        return {action for task in self.view(name).tasks for action in task.offers}

    def move_on(self):
        self.do(GAMESMASTER, MoveOn())

    def standings(self):
        table = self.ruleset.standings(self.view(GUEST))
        return [(row.place, self.campaign.players[row.player].name, row.score) for row in table]

    def workings(self):
        """The totals in the last line that has any."""
        line = next(line for line in reversed(self.lines) if line.workings)
        return {plain(working.title): working.total for working in line.workings}

    def events(self, kind, told=None):
        """The public events of that type, oldest first, or else those that were `told` to that player in secret."""
        stream = self.seat(told) if told else PUBLIC
        return [each.line.event for each in self.logged if each.stream == stream and isinstance(each.line.event, kind)]

    def said(self, text):
        return any(text in plain(line.text) for line in self.lines)

    def told(self, name, text):
        """In secret."""
        return any(each.stream == self.seat(name) and text in plain(each.line.text) for each in self.logged)

    def pass_deadline(self):
        self.now = next_deadline(self.campaign)
        self.do(CLOCK, Deadline())


def answers(task):
    return (*task.offers, *(withheld.action for withheld in task.withheld))
