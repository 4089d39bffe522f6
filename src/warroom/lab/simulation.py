"""Has earnest bots play one campaign, on the same engine as the pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Self

from msgspec.structs import replace

from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine.actions import Action
from warroom.engine.bots import TEMPERAMENTS, Bot, BotStyle
from warroom.engine.dice import Dice
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.side_standings import leaders
from warroom.engine.state import GAMESMASTER, SPECTATOR, Campaign, Settings
from warroom.engine.tasks import Task
from warroom.engine.text import plain
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.kit.lanchester import SKILL
from warroom.kit.readiness import Ready
from warroom.lab.bot_club import MOST_ACTIONS, join_moves, side_moves
from warroom.lab.bots import bot_for
from warroom.lab.scorekeeper import Scorekeeper
from warroom.lab.stats import CampaignStats, PlayerStats

# A longer campaign is counted as one that does not end.
MOST_ROUNDS = 150
# How many times every player is asked, with nobody awaited, before play counts as stalled.
_MOST_IDLE_TRIES = 30


@dataclass
class Simulation:
    """Plays in rounds. A round is a turn or, with no turns, a club night: one game for every two players there."""

    ruleset: Ruleset
    campaign: Campaign[Any]
    seed: str
    random: Random
    bots: dict[str, Bot]
    score: Scorekeeper
    percent_absent: int
    # The players who answer nothing in this round.
    _absent: set[str] = field(default_factory=set)
    # With no turns, a round is over when this many games have been played in all.
    _games_due: float = 0
    _is_map_given: bool = False

    @classmethod
    def create(cls, ruleset: Ruleset, settings: Settings, players: int, seed: str, percent_absent: int = 0) -> Self:
        """Makes a new campaign, and draws each bot's temperament and skill."""
        random = Random(seed)
        stats = {
            f"p{number}": PlayerStats(random.choice(list(TEMPERAMENTS)), random.lognormvariate(0, SKILL))
            for number in range(1, players + 1)
        }
        skills = {seat: player.skill for seat, player in stats.items()}
        temperaments = {seat: player.temperament for seat, player in stats.items()}
        temperaments[GAMESMASTER] = "steady"
        bots = {
            seat: bot_for(ruleset, Random(random.random()), BotStyle(temperament, earnest=True, skills=skills))
            for seat, temperament in temperaments.items()
        }
        campaign = new_campaign(ruleset, "Simulation", settings, seed)
        return cls(ruleset, campaign, seed, random, bots, Scorekeeper(stats), percent_absent)

    @property
    def _seats(self) -> list[str]:
        return list(self.score.players)

    @property
    def _turn(self) -> int | None:
        """The turn, or the round that a house rule puts in its place. None if the campaign has neither."""
        game = self.campaign.game
        return game.turn if self.ruleset.phases else self.ruleset.lab.round(game) or None

    def set_up(self, set_map: Action | None, sides: Sequence[int] = ()) -> None:
        """Plays until the campaign starts. Refuses if it cannot."""
        if set_map:
            task = next(task for task in self.ruleset.open_tasks(self.campaign) if type(set_map) in task.offers)
            self._perform(Move(GAMESMASTER, task.id, set_map))
            self._is_map_given = True
        players = len(self._seats)
        for move in join_moves(players) + side_moves(sides):
            self._perform(move)
        while self.campaign.status == "setup":
            waiting = self.ruleset.waiting_tasks(self.campaign)
            if not waiting:
                raise Refusal(f"A campaign of {players} players cannot start on that map: it has too few starts.")
            # The task that has a default closes the set-up, so the others go first.
            self._answer(next((task for task in waiting if task.default is None), waiting[0]))

    def play(self) -> CampaignStats:
        """Plays until the campaign ends, stalls or has gone on too long."""
        while self.campaign.status == "running" and not self._is_too_long():
            if not self._make_a_move():
                break
        self._close_round()
        return self.score.final_stats(self.campaign.outcome)

    def _is_too_long(self) -> bool:
        return self.score.round > MOST_ROUNDS or self.score.actions >= MOST_ACTIONS

    def _make_a_move(self) -> bool:
        """Returns False if nobody has a move to make."""
        waiting = self.ruleset.waiting_tasks(self.campaign)
        if not waiting:
            return self._answer_any_optional_task()
        answerable = self._answerable(waiting)
        if not answerable:
            self._perform(Move(GAMESMASTER, None, MoveOn()))
            if self._turn is None:
                self._draw_absences()
            return True
        task = self.random.choice(answerable)
        seat = self.random.choice(task.owners)
        # Answering may close the phase, so a player sees to their optional tasks first.
        # So do they with sides, where a smaller side's players are challenged again before they could refit.
        is_pressed = self._turn is not None or bool(self.campaign.game.sides)
        if is_pressed and self._answer_optional_task(seat):
            return True
        return self._answer(task)

    def _answerable(self, waiting: list[Task]) -> list[Task]:
        """Leaves out the absent players' tasks. Their opponents can only say that they are ready."""
        if not self._absent:
            return waiting
        battles_off = {
            task.subject for task in waiting if task.kind == "battle" and self._absent.intersection(task.owners)
        }
        answerable = []
        for task in waiting:
            if task.owners[0] in self._absent:
                continue
            if task.kind != "battle" or task.subject not in battles_off:
                answerable.append(task)
            elif ready := tuple(offer for offer in task.offers if offer.tag() == Ready.tag()):
                answerable.append(replace(task, offers=ready))
        return answerable

    def _answer_any_optional_task(self) -> bool:
        seats = self._seats
        for _ in range(_MOST_IDLE_TRIES):
            for seat in self.random.sample(seats, len(seats)):
                if seat not in self._absent and self._answer_optional_task(seat):
                    return True
            self._draw_absences()
        return False

    def _answer_optional_task(self, seat: str) -> bool:
        kinds = self.ruleset.lab.optional_tasks
        if not kinds or seat == GAMESMASTER:
            return False
        tasks = [task for task in self.ruleset.free_tasks(self.campaign, seat) if task.kind in kinds and task.offers]
        if not tasks:
            return False
        tasks.sort(key=lambda task: kinds.index(task.kind))
        view = view_for(self.ruleset, self.campaign, seat)
        return any(self._answer(task, view) for task in tasks)

    def _answer(self, task: Task, view: View[Any] | None = None) -> bool:
        """Has a bot answer a task. Returns False if the bot leaves it alone."""
        seat = self.random.choice(task.owners)
        view = view or view_for(self.ruleset, self.campaign, seat)
        offers = tuple(offer for offer in task.offers if offer not in self.ruleset.lab.shunned_actions) or task.offers
        is_only_ready = len(offers) == 1 and offers[0].tag() == Ready.tag()
        action = offers[0]() if is_only_ready else self.bots[seat].answer(view, replace(task, offers=offers))
        if action is None:
            return False
        self._perform(Move(seat, task.id, action), view)
        return True

    def _perform(self, move: Move, view: View[Any] | None = None) -> None:
        context = perform(self.ruleset, self.campaign, move, Dice(self.seed), view)
        self.score.actions += 1
        for seats in context.played:
            self.score.count_game(seats)
        while self.campaign.status == "running" and self._is_round_over():
            self._close_round()
            self._open_round()

    def _is_round_over(self) -> bool:
        if (turn := self._turn) is not None:
            return self.score.round < turn
        return self.score.games_by_round.total() >= self._games_due

    def _open_round(self) -> None:
        self.score.round += 1
        self._draw_absences()
        self._games_due += (len(self._seats) - len(self._absent)) / 2

    def _close_round(self) -> None:
        game = self.campaign.game
        if self.score.round == 0:
            for seat, player in self.score.players.items():
                player.start = self.ruleset.lab.start(game, seat, self._is_map_given)
                player.side = plain(str(game.sides.of(seat) or ""))
            return
        view = view_for(self.ruleset, self.campaign, SPECTATOR)
        leading = game.sides.teams_among(leaders(view, self.ruleset.standings(view)))
        self.score.close_round(set(self.ruleset.lab.out(game)), [team[0] for team in leading])

    def _draw_absences(self) -> None:
        if self.percent_absent:
            self._absent = {seat for seat in self._seats if self.random.random() * 100 < self.percent_absent}
