"""A bot campaign in which everything goes wrong: mistakes, corrections, absences, departures and latecomers."""

from collections import Counter
from random import Random

import msgspec

from tests.every_ruleset.games import another_value
from tests.rulesets.table import Journal
from warroom.club import absence, dice_choice, members
from warroom.club.awards import Award
from warroom.club.claims import ApproveClaim, Claim
from warroom.club.contests import StartContest
from warroom.club.corrections import Amend, Change, CorrectResult, Rewind, Undo
from warroom.club.friendlies import RecordFriendly
from warroom.club.game_values import Values
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.house_rules import ChangeRules
from warroom.club.moves import Move, new_campaign
from warroom.club.overrides import Override
from warroom.engine import real_dice, saves
from warroom.engine.bots import BotStyle
from warroom.engine.fields import describe
from warroom.engine.refusal import Refusal
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.view_builder import view_for
from warroom.history.dispatch import complete, enact
from warroom.history.replay import open_dice
from warroom.history.review import review
from warroom.history.settled_battles import find_settled
from warroom.lab.bot_club import BotClub, join_moves, side_moves
from warroom.lab.bots import bot_for

MOST_MOVES = 6000


class Troubled(Journal):
    """`rate` is the chance of a mishap in place of each move, until there have been `most_mishaps`."""

    def __init__(self, ruleset, seed, settings=None, *, rate=0.05, most_mishaps=14):
        self.seed = seed
        self.rate = rate
        self.most_mishaps = most_mishaps
        self.random = Random(seed)
        # Each reopening of an ended campaign takes another seed.
        self.seeds = [seed, *(f"{seed} again {n}" for n in range(50))]
        self.settings = settings or ruleset.settings()
        self.campaign = new_campaign(ruleset, "Test", self.settings, seed)
        self.club = BotClub(ruleset, Random(seed))
        self.mishaps = Counter()
        super().__init__(ruleset, self.campaign)

    @property
    def present_seed(self):
        return self.seeds[self.campaign.reseeded]

    def make(self, move):
        move = complete(self.ruleset, self.campaign, move, self.seeds, self)
        self.add(move, enact(self.ruleset, self.campaign, move, self.seeds, self))

    def play_out(self, players, sides=()):
        for move in join_moves(players) + side_moves(sides):
            self.make(move)
        while self.campaign.status != "ended":
            assert self.last < MOST_MOVES
            if self.last > MOST_MOVES // 2 and self.campaign.people.away:
                # Without turns, a campaign of two cannot end while one of them is away.
                self.come_back()
            elif self.mishaps.total() < self.most_mishaps and self.random.random() < self.rate:
                self.have_a_mishap()
            else:
                self.make(self.next_move())
        return self

    def next_move(self):
        """Lets whatever real dice do not hold up go on for a while, before it types them in."""
        dice_tasks = self.ruleset.dice_tasks(self.campaign)
        if dice_tasks and (self.ruleset.waits_for_dice(self.campaign) or self.random.random() < 0.5):
            task = self.random.choice(dice_tasks)
            faces = tuple(self.random.randint(1, die.sides) for die in task.dice)
            return Move(GAMESMASTER, task.id, self.random.choice([real_dice.TypeDice(faces), task.default]))
        return self.club.next_move(self.campaign)

    def have_a_mishap(self):
        kinds = [
            self.undo,
            self.rewind,
            self.override,
            self.change_a_rule,
            self.be_away,
            self.come_back,
            self.use_a_proxy,
            self.depart,
            self.join_late,
            self.switch_dice,
            self.move_on,
            self.correct_a_result,
            self.award,
            self.enjoy_the_club,
            # Amendments have the most ways to go wrong.
            self.amend,
            self.amend,
            self.amend,
        ]
        mishap = self.random.choice(kinds)
        before = self.last
        try:
            mishap()
        except Refusal as refusal:
            if "no longer plays out" in refusal.sentence:
                raise
            assert saves.dump(self.ruleset, self.campaign) == self.saves[-1]
        if self.last > before:
            self.mishaps[mishap.__name__] += 1

    def command(self, action):
        return self.make(Move(GAMESMASTER, None, action))

    def someone(self):
        return self.random.choice(self.campaign.present)

    def undo(self):
        if seat := next(iter(self.campaign.undoable), None):
            self.make(Move(seat, None, Undo()))

    def rewind(self):
        present = self.campaign.game
        last = self.last
        self.command(Rewind(max(0, last - self.random.randint(1, 25)), "A slip"))
        if self.random.random() < 0.5:
            self.command(Rewind(last, "That was the slip"))
            assert self.campaign.game == present or self.plays_on_by_itself(self.position(last))

    def amend(self):
        change = self.change_to(self.entries[max(1, self.last - self.random.randint(0, 60))])
        found = review(self.ruleset, self.campaign, Amend((change,), ""), self.present_seed, self)
        changes = (change, *(conflict.proposed for conflict in found.conflicts))
        self.save_as_reviewed(Amend(changes, "It was wrong"), found)

    def change_to(self, entry):
        """Gives the entry real dice or another answer, or else strikes it out."""
        move = entry.move
        dice = open_dice(entry.rolls)
        if dice and self.random.random() < 0.7:
            return Change(entry.number, "dice", faces=tuple(self.random.randint(1, die.sides) for die in dice))
        if move.task and type(move.action) not in real_dice.ANSWERS and self.random.random() < 0.8:
            view = view_for(self.ruleset, self.position(entry.number - 1), move.seat)
            if other := bot_for(self.ruleset, self.random, BotStyle()).answer(view, view.task(move.task)):
                return Change(entry.number, "replace", move.seat, move.task, msgspec.to_builtins(other))
        return Change(entry.number, "drop")

    def correct_a_result(self):
        """Corrects one of the latest results by leaving out every second thing that its report lists."""
        events = (stored.line.event for stored in self.log.lines_after(0) if not stored.struck)
        battles = [event.battle for event in events if isinstance(event, BattleSettled)]
        if not battles:
            return
        battle_id = self.random.choice(battles[-4:])
        battle = find_settled(self.ruleset, self, self.present_seed, battle_id, sees_all=True)
        if not battle.last_report:
            return
        fields = msgspec.to_builtins(battle.last_report.action)
        fields = {name: value[::2] if isinstance(value, list | tuple) else value for name, value in fields.items()}
        report = battle.read_report(fields, battle.view_for(self.campaign, GAMESMASTER))
        found = review(self.ruleset, self.campaign, Amend(battle.changes_for(report), ""), self.present_seed, self)
        self.save_as_reviewed(CorrectResult(battle=battle_id, report=fields, reason="It was misreported"), found)

    def save_as_reviewed(self, correction, found):
        try:
            self.command(correction)
        except Refusal as refusal:
            raise AssertionError(f"What was proposed is refused: {refusal.sentence}") from None
        assert self.campaign.game == found.after.game or self.plays_on_by_itself(found.after)

    def plays_on_by_itself(self, target):
        """Whether play goes on from where a correction leaves it, since absences and real dice are as they are now."""
        has_other_dice = self.campaign.pending_dice != target.pending_dice
        return self.campaign.people.away or has_other_dice or target.status == "setup"

    def override(self):
        values = Values(self.campaign, self.ruleset.interface.glossary)
        usual = (each for path in values.glossary.usual for each in values.singles(values.at(path)))
        if numbers := [each for each in usual if type(each.held) is int]:
            target = self.random.choice(numbers)
            override = Override(target.path, "Agreed", value=str(target.held + self.random.choice([-1, 1])))
            override.check_as_sent(self.ruleset, self.campaign)
            self.command(override)

    def award(self):
        currency = self.random.choice(list(self.ruleset.awardable))
        how = self.random.choice(["give", "take"])
        self.command(Award((self.someone(),), currency, self.random.randint(1, 2), "Agreed", how))
        # In Galaxy little else can be undone.
        if self.random.random() < 0.5 and GAMESMASTER in self.campaign.undoable:
            self.make(Move(GAMESMASTER, None, Undo()))
            self.mishaps["undo"] += 1

    def enjoy_the_club(self):
        """Makes a claim in a contest, which may be approved, or else records a friendly."""
        if self.random.random() < 0.3:
            self.make(Move(self.someone(), None, RecordFriendly((self.someone(),), guest_winners=("Robin",))))
            return
        if not self.campaign.contests:
            self.command(StartContest("Painting"))
        self.make(Move(self.someone(), None, Claim("c1", 2, "A squadron")))
        if self.random.random() < 0.7:
            self.command(ApproveClaim(f"c1-{self.campaign.contests['c1'].entries_made}"))

    def change_a_rule(self):
        field = self.random.choice(describe(self.ruleset.settings).parts)
        self.command(ChangeRules({field.name: msgspec.to_builtins(another_value(field))}, "Agreed"))

    def be_away(self):
        if not self.campaign.people.away:
            turns = self.random.randint(0, 2) if self.ruleset.phases else 0
            self.make(Move(self.someone(), None, absence.BeAway(turns=turns)))

    def come_back(self):
        self.command(absence.ComeBack(player=next(iter(self.campaign.people.away), None)))

    def use_a_proxy(self):
        move = self.next_move()
        if move.seat != GAMESMASTER:
            proxy = self.someone()
            self.make(Move(move.seat, None, absence.AppointProxy(proxy=proxy)))
            self.make(msgspec.structs.replace(move, by=proxy))

    def depart(self):
        if len(self.campaign.present) > 3 or self.campaign.status != "setup":
            player = self.someone()
            leaving = Move(player, None, members.Leave())
            removal = Move(GAMESMASTER, None, members.Remove(player))
            self.make(self.random.choice([leaving, removal]))

    def join_late(self):
        if not self.campaign.people.takes_latecomers:
            self.command(members.OpenJoining())
        self.make(Move(GUEST, None, members.Join(f"Late {self.last}")))

    def switch_dice(self):
        self.command(dice_choice.UseOwnDice() if self.campaign.uses_real_dice else dice_choice.UseRealDice())

    def move_on(self):
        self.command(MoveOn())
