"""Timing cases against the bare page. They take turns with it, so that drift affects all alike."""

from dataclasses import dataclass
from statistics import mean, median
from time import perf_counter

from bench.seat import ACTION, PAGE, TARGETS, Seat

MOVES_IN_PLAY = 100
# A slow case gets fewer rounds.
_SECONDS_A_CASE = 0.4


@dataclass
class Timed:
    kind: str | None
    ratio: float
    # As sent, and unpacked.
    weight: int = 0
    size: int = 0

    @property
    def target(self):
        return TARGETS.get(self.kind)


def time_cases(bare, rounds, *sets):
    """For each set of cases, their results by name; and the bare page's seconds."""
    yardstick, samples, spent, last = [], {}, {}, {}
    for _ in range(rounds):
        for name in sets[0]:
            for index, cases in enumerate(sets):
                if spent.get(key := (index, name), 0) > _SECONDS_A_CASE:
                    continue
                yardstick.append([bare.send("/healthz") for _ in range(2)][-1].seconds)
                started, answer = perf_counter(), cases[name][1]()
                last[key] = answer if answer.seconds > 2 * _SECONDS_A_CASE else cases[name][1]()
                samples.setdefault(key, []).append(last[key].seconds)
                # The first round may pay for an import or a template.
                if len(samples[key]) > 1 or last[key].seconds > _SECONDS_A_CASE:
                    spent[key] = spent.get(key, 0) + perf_counter() - started
    unit, results = median(yardstick), [{} for _ in sets]
    for (index, name), seconds in samples.items():
        answer = last[index, name]
        results[index][name] = Timed(
            sets[index][name][0], median(seconds) / unit, len(answer.body), len(answer.content)
        )
    return results, unit


def in_play(client, bare, stored):
    """Means over the bots' next moves, where nothing is asked for twice. The bare page is met just as cold."""
    samples = []
    while len(samples) < MOVES_IN_PLAY * 3 // 2 and (campaign := stored.state()).status == "running":
        move = stored.club.next_move(campaign)
        seat = Seat(client, stored, move.seat)
        samples.append([a.seconds for a in (bare.send("/healthz"), seat.post(move.task, move.action), seat.page()())])
    # The first third pays for imports and templates that a running server has behind it.
    yardstick, action, page = map(mean, zip(*samples[len(samples) // 3 :], strict=True))
    return {
        "In play: mean action": Timed(ACTION, action / yardstick),
        "In play: Now after it": Timed(PAGE, page / yardstick),
    }
