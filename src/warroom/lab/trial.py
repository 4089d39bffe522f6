"""One campaign in the lab: earnest bots play it on the same engine as the pages, and what happens is counted."""

from collections import Counter
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine.actions import Action
from warroom.engine.bots import TEMPERAMENTS, BotStyle
from warroom.engine.dice import Dice
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, SPECTATOR, Settings
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.kit.lanchester import SKILL
from warroom.kit.readiness import Ready
from warroom.lab.bot_club import joining
from warroom.lab.bots import bot_for

# Beyond either, a campaign is counted as one that does not end.
MOST_ROUNDS = 150
MOST_ACTIONS = 100_000
# How many times every free player is asked, with nobody awaited, before play counts as stalled.
_PATIENCE = 30


class Player(Struct):
    temperament: str
    skill: float
    start: str = ""
    games: int = 0
    rounds_with_a_game: int = 0
    # Before being out.
    rounds: int = 0
    # Of the victory.
    share: float = 0


class Result(Struct):
    # Empty if it did not end.
    ending: str
    rounds: int
    actions: int
    games_by_round: list[int]
    # In the order of joining.
    players: list[Player]
    first_out: int | None
    # None if nobody led alone a third of the way through.
    early_leader_won: bool | None
    # By round, the games of each player who was still in.
    pace: list[float] = []


class Trial:
    """A round is a turn or, where there are none, a club night's worth of games: one for every two players there."""

    def __init__(self, ruleset: Ruleset, settings: Settings, players: int, seed: str, missing: int = 0) -> None:
        """`missing` is the percentage of players who are silent in each round."""
        self.ruleset, self.seed, self.missing = ruleset, seed, missing
        self.campaign, self.random = new_campaign(ruleset, "Trial", settings, seed), Random(seed)
        self.players = {
            f"p{number}": Player(self.random.choice(list(TEMPERAMENTS)), self.random.lognormvariate(0, SKILL))
            for number in range(1, players + 1)
        }
        skills = {seat: player.skill for seat, player in self.players.items()}
        temperaments = {seat: player.temperament for seat, player in self.players.items()} | {GAMESMASTER: "steady"}
        self.bots = {
            seat: bot_for(ruleset, Random(self.random.random()), BotStyle(temperament, earnest=True, skills=skills))
            for seat, temperament in temperaments.items()
        }
        self.actions, self.round, self.games = 0, 0, Counter[int]()
        self.silent, self.have_played = set[str](), set[str]()
        self.leaders: list[str] = []
        self.pace: list[float] = []
        # With no turns: how many games the rounds so far have room for.
        self.places, self.appearances = 0.0, 0
        self.first_out: int | None = None
        self.is_map_given = False

    def set_up(self, set_map: Action | None) -> None:
        """Refuses if the campaign cannot start."""
        if set_map:
            task = next(task for task in self.ruleset.open_tasks(self.campaign) if type(set_map) in task.offers)
            self._make(Move(GAMESMASTER, task.id, set_map))
            self.is_map_given = True
        for move in joining(len(self.players)):
            self._make(move)
        while self.campaign.status == "setup":
            if not (waiting := self.ruleset.waiting_tasks(self.campaign)):
                raise Refusal(
                    f"A campaign of {len(self.players)} players cannot start on that map: it has too few starts."
                )
            self._answer(next((task for task in waiting if task.default is None), waiting[0]))

    def play(self) -> Result:
        while self.campaign.status == "running" and self.round <= MOST_ROUNDS and self.actions < MOST_ACTIONS:
            if not self._go_on():
                break
        self._close_round()
        winners = outcome.winners if (outcome := self.campaign.outcome) else ()
        for winner in winners:
            self.players[winner].share = 1 / len(winners)
        early = self.leaders[max(0, round(len(self.leaders) / 3) - 1)] if len(self.leaders) > 2 else ""
        return Result(
            outcome.ending if outcome else "",
            self.round,
            self.actions,
            [self.games[number] for number in range(1, self.round + 1)],
            list(self.players.values()),
            self.first_out,
            early in winners if early and winners else None,
            self.pace,
        )

    def _go_on(self) -> bool:
        waiting = self.ruleset.waiting_tasks(self.campaign)
        able = self._answerable(waiting) if self.silent else waiting
        if able:
            task = self.random.choice(able)
            return self._see_to_pastimes(self.random.choice(task.owners), task) or self._answer(task)
        if waiting:
            self._make(Move(GAMESMASTER, None, MoveOn()))
            if not self.ruleset.phases:
                self._draw_the_silent()
            return True
        for _ in range(_PATIENCE):
            seats = self.random.sample(list(self.players), len(self.players))
            if any(self._see_to_pastimes(seat) for seat in seats if seat not in self.silent):
                return True
            self._draw_the_silent()
        return False

    def _answerable(self, waiting: list[Task]) -> list[Task]:
        """A game needs both sides. One who is there without their opponent can only say that they are ready."""
        games_off = {
            task.subject for task in waiting if task.kind == "battle" and self.silent.intersection(task.owners)
        }
        able = []
        for task in waiting:
            if task.kind == "battle" and task.subject in games_off:
                ready = tuple(offer for offer in task.offers if offer.tag() == Ready.tag())
                able += [replace(task, offers=ready)] * bool(ready and task.owners[0] not in self.silent)
            elif task.owners[0] not in self.silent:
                able.append(task)
        return able

    def _see_to_pastimes(self, seat: str, before: Task | None = None) -> bool:
        optional_tasks = self.ruleset.lab.optional_tasks
        if not optional_tasks or seat == GAMESMASTER or (before and not self.ruleset.phases):
            return False
        tasks = [
            task for task in self.ruleset.free_tasks(self.campaign, seat) if task.kind in optional_tasks and task.offers
        ]
        view = view_for(self.ruleset, self.campaign, seat) if tasks else None
        return any(self._answer(task, view) for task in sorted(tasks, key=lambda task: optional_tasks.index(task.kind)))

    def _answer(self, task: Task, view: View[Any] | None = None) -> bool:
        seat, shunned_actions = self.random.choice(task.owners), self.ruleset.lab.shunned_actions
        view = view or view_for(self.ruleset, self.campaign, seat)
        task = replace(
            task, offers=tuple(offer for offer in task.offers if offer not in shunned_actions) or task.offers
        )
        is_only_ready = len(task.offers) == 1 and task.offers[0].tag() == Ready.tag()
        if action := task.offers[0]() if is_only_ready else self.bots[seat].answer(view, task):
            self._make(Move(seat, task.id, action), view)
        return action is not None

    def _make(self, move: Move, view: View[Any] | None = None) -> None:
        context = perform(self.ruleset, self.campaign, move, Dice(self.seed), view)
        self.actions += 1
        for sides in context.played:
            self.games[self.round] += 1
            for seat in self.players.keys() & sides:
                self.players[seat].games += 1
                self.appearances += 1
                self.have_played.add(seat)
        while self.campaign.status == "running" and self._is_round_over():
            self._close_round()
            self.round += 1
            self._draw_the_silent()
            self.places += (len(self.players) - len(self.silent)) / 2

    def _is_round_over(self) -> bool:
        return self.round < self.campaign.game.turn if self.ruleset.phases else self.games.total() >= self.places

    def _close_round(self) -> None:
        game, trials = self.campaign.game, self.ruleset.lab
        if not self.round:
            for seat, player in self.players.items():
                player.start = trials.start(game, seat, self.is_map_given)
            return
        if (out := set(trials.out(game))) and self.first_out is None:
            self.first_out = self.round
        still_in = [seat for seat in self.players if seat not in out or seat in self.have_played]
        for seat in still_in:
            self.players[seat].rounds += 1
            self.players[seat].rounds_with_a_game += seat in self.have_played
        self.pace.append(self.appearances / max(1, len(still_in)))
        self.have_played, self.appearances = set(), 0
        table = self.ruleset.standings(view_for(self.ruleset, self.campaign, SPECTATOR))
        leaders = [row.player for row in table if row.place == 1]
        self.leaders.append(leaders[0] if len(leaders) == 1 else "")

    def _draw_the_silent(self) -> None:
        if self.missing:
            self.silent = {seat for seat in self.players if self.random.random() * 100 < self.missing}
