"""Times cases against the bare page. They take turns with it, so that drift affects all alike."""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import mean, median
from time import perf_counter

from bench.client import Answer
from bench.visitors import ACTION, PAGE, TARGETS, Seat

MOVES_IN_PLAY = 100
# A slow case gets fewer rounds.
_SECONDS_A_CASE = 0.4


@dataclass
class Timed:
    kind: str | None
    ratio: float
    bytes_sent: int = 0
    bytes_unpacked: int = 0

    @property
    def target(self):
        return TARGETS.get(self.kind)


@dataclass
class _Case:
    kind: str | None
    request: Callable[[], Answer]
    samples: list[float] = field(default_factory=list)
    seconds_spent: float = 0
    last_answer: Answer | None = None

    def sample(self):
        """Makes the request twice and keeps the second, unless it is too slow to repeat."""
        started = perf_counter()
        answer = self.request()
        if answer.seconds <= 2 * _SECONDS_A_CASE:
            answer = self.request()
        self.last_answer = answer
        self.samples.append(answer.seconds)
        # The first round may pay for an import or a template.
        if len(self.samples) > 1 or answer.seconds > _SECONDS_A_CASE:
            self.seconds_spent += perf_counter() - started

    def result(self, bare_seconds):
        answer = self.last_answer
        return Timed(self.kind, median(self.samples) / bare_seconds, len(answer.body), len(answer.content))


def time_cases(bare, rounds, *sets):
    """Times sets of cases that have the same names. Returns each set's results, and the bare page's seconds."""
    sets = [{name: _Case(kind, request) for name, (kind, request) in cases.items()} for cases in sets]
    in_turn = [cases[name] for name in sets[0] for cases in sets]
    bare_samples = []
    for _ in range(rounds):
        for case in in_turn:
            if case.seconds_spent <= _SECONDS_A_CASE:
                bare.send("/healthz")
                bare_samples.append(bare.send("/healthz").seconds)
                case.sample()
    bare_seconds = median(bare_samples)
    return [{name: case.result(bare_seconds) for name, case in cases.items()} for cases in sets], bare_seconds


def in_play(client, bare, stored):
    """Times the bots' next moves, where nothing is asked for twice. The bare page is met just as cold."""
    samples = []
    for _ in range(MOVES_IN_PLAY * 3 // 2):
        campaign = stored.state()
        if campaign.status != "running":
            break
        move = stored.club.next_move(campaign)
        seat = Seat(client, stored, move.seat)
        answers = (bare.send("/healthz"), seat.post(move.task, move.action), seat.page()())
        samples.append([answer.seconds for answer in answers])
    # The first third pays for imports and templates that a running server has behind it.
    bare_seconds, action, page = map(mean, zip(*samples[len(samples) // 3 :], strict=True))
    return {
        "In play: mean action": Timed(ACTION, action / bare_seconds),
        "In play: Now after it": Timed(PAGE, page / bare_seconds),
    }
