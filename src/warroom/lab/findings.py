"""What a study's campaigns come to, with 95% confidence intervals."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.bots import TEMPERAMENTS
from warroom.engine.fields import changed_from_default
from warroom.engine.text import ordinal
from warroom.lab.study import Arm, Study
from warroom.lab.trial import Player, Result
from warroom.rulesets import ruleset_called

_Z = NormalDist().inv_cdf(0.975)
# A start that fewer bots had is left out.
_FEWEST_FOR_A_GROUP = 10
FEWEST_FOR_AN_INTERVAL = 5


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float
    campaigns: int

    def differs_from(self, other: "Estimate") -> bool:
        """By more than chance would give 1 time in 20."""
        if min(self.campaigns, other.campaigns) < FEWEST_FOR_AN_INTERVAL:
            return False
        spread = sqrt((self.high - self.low) ** 2 + (other.high - other.low) ** 2) / 2
        return abs(self.value - other.value) > spread


class Group(Struct, frozen=True):
    title: str
    players: int
    wins: Estimate
    # 1 or −1 if it wins more or less than its share, allowing for how many groups are looked at; otherwise 0.
    leaning: int


class Findings(Struct, kw_only=True):
    title: str
    house_rules: dict[str, str]
    missing: int
    games: int
    finished: int
    endings: dict[str, int]
    # How many campaigns took each number of turns, from 1.
    lengths: list[int]
    # A player's games in each turn, over the campaigns that reached it.
    pace: list[float]
    turns: Estimate | None
    table_games: Estimate | None
    games_a_turn: Estimate | None
    idle_turns: Estimate | None
    fewest_games: Estimate | None
    never_play: Estimate | None
    early_leader_wins: Estimate | None
    best_player_wins: Estimate | None
    someone_out: Estimate | None
    first_out: Estimate | None
    seats: list[Group]
    starts: list[Group]
    temperaments: list[Group]


class Report(Struct):
    ruleset: str
    players: int
    seed: str
    has_own_map: bool
    planned: int
    games: int
    finished: int
    actions: int
    sets: list[Findings]


def _students_t(freedom: int) -> float:
    """By its expansion about the normal, which is within 0.01 from 4 degrees of freedom up."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term / float(freedom**power) for power, term in enumerate(terms))


def mean_of(samples: Sequence[float]) -> Estimate | None:
    if not (n := len(samples)):
        return None
    mean, spread = fmean(samples), _students_t(n - 1) * stdev(samples) / sqrt(n) if n >= FEWEST_FOR_AN_INTERVAL else 0
    return Estimate(round(mean, 4), round(max(0, mean - spread), 4), round(mean + spread, 4), n)


def share_of(samples: Sequence[float], z: float = _Z) -> Estimate | None:
    """Wilson's interval, which holds up near 0 and 1."""
    if not (n := len(samples)):
        return None
    share = fmean(samples)
    middle, spread = share + z * z / (2 * n), z * sqrt(share * (1 - share) / n + z * z / (4 * n * n))
    low, high = (round(abs(middle + way * spread) / (1 + z * z / n), 4) for way in (-1, 1))
    return Estimate(round(share, 4), low, high, n)


def _groups(results: list[Result], title_of: Callable[[int, Player], str], order: Iterable[str] = ()) -> list[Group]:
    shares: dict[str, list[float]] = {title: [] for title in order}
    for result in results:
        for seat, player in enumerate(result.players, 1):
            shares.setdefault(title_of(seat, player), []).append(player.share)
    shares = {title: each for title, each in shares.items() if title and len(each) >= _FEWEST_FOR_A_GROUP}
    groups, strict = [], NormalDist().inv_cdf(1 - 0.025 / max(1, len(shares)))
    for title, each in shares.items():
        wins, sure, fair = share_of(each), share_of(each, strict), 1 / len(results[0].players)
        assert wins
        assert sure
        groups.append(Group(title, len(each), wins, (sure.low > fair) - (sure.high < fair)))
    return groups if len(groups) > 1 else []


def _in_words(value: object) -> str:
    if isinstance(value, tuple):
        return "changed" if any(isinstance(each, Struct) for each in value) else ", ".join(map(str, value))
    return f"{value:,}" if isinstance(value, int) else str(value)


def findings(arm: Arm, results: list[Result]) -> Findings:
    ended, longest = [each for each in results if each.ending], max((each.rounds for each in results), default=0)
    lengths, starts = Counter(each.rounds for each in results), {p.start for each in results for p in each.players}

    def by_turn(result: Result, count: Callable[[Player], int]) -> float:
        return sum(map(count, result.players)) / max(1, sum(player.rounds for player in result.players))

    def pace(turn: int) -> float:
        return fmean([each.pace[turn] for each in results if len(each.pace) > turn] or [0])

    return Findings(
        title=arm.title,
        house_rules={field.title: _in_words(value) for field, value in changed_from_default(arm.settings)},
        missing=arm.missing,
        games=len(results),
        finished=len(ended),
        endings=dict(Counter(each.ending for each in ended).most_common()),
        lengths=[lengths[turn] for turn in range(1, longest + 1)],
        pace=[round(pace(turn), 3) for turn in range(longest)],
        turns=mean_of([each.rounds for each in results]),
        table_games=mean_of([sum(each.games_by_round) for each in results]),
        games_a_turn=mean_of([by_turn(each, lambda player: player.games) for each in results]),
        idle_turns=mean_of(
            [by_turn(each, lambda player: player.rounds - player.rounds_with_a_game) for each in results]
        ),
        fewest_games=mean_of([min(player.games for player in each.players) for each in results]),
        never_play=mean_of([fmean(not player.games for player in each.players) for each in results]),
        early_leader_wins=share_of([each.early_leader_won for each in ended if each.early_leader_won is not None]),
        best_player_wins=share_of([max(each.players, key=lambda player: player.skill).share for each in ended]),
        someone_out=share_of([each.first_out is not None for each in results]),
        first_out=mean_of([each.first_out for each in results if each.first_out is not None]),
        seats=_groups(ended, lambda seat, player: f"Joined {ordinal(seat)}"),
        starts=_groups(ended, lambda seat, player: player.start, sorted(starts, key=lambda title: (len(title), title))),
        temperaments=_groups(
            ended, lambda seat, player: player.temperament.capitalize(), map(str.capitalize, TEMPERAMENTS)
        ),
    )


def report(study: Study, played: Sequence[tuple[int, Result]]) -> Report:
    sets = [findings(arm, [result for at, result in played if at == index]) for index, arm in enumerate(study.arms())]
    if not ruleset_called(study.ruleset).phases:
        # Rounds are then only a measure of length, so who falls outside one says nothing.
        sets = [replace(each, idle_turns=None) for each in sets]
    totals = (len(study.jobs()), len(played), sum(each.finished for each in sets), sum(r.actions for _, r in played))
    return Report(study.ruleset, study.players, study.seed, study.map is not None, *totals, sets)
