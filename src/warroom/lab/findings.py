"""Sums up a study's campaigns in a report."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.bots import TEMPERAMENTS
from warroom.engine.fields import changed_from_default
from warroom.engine.text import count, ordinal
from warroom.lab.estimates import Estimate, mean_of, share_of, wilson_interval
from warroom.lab.stats import CampaignStats
from warroom.lab.study import Played, Scenario, Study
from warroom.rulesets import ruleset_called

# A group of fewer players is left out of the report.
_FEWEST_FOR_A_GROUP = 10


class Group(Struct, frozen=True):
    """Players who had the same side, seat, start or temperament."""

    title: str
    players: int
    wins: Estimate
    # 1 or −1 if it wins more or less than its share, allowing for how many groups are looked at; otherwise 0.
    leaning: int


class Findings(Struct, kw_only=True):
    """What came of the campaigns under one set of house rules and one rate of absence."""

    title: str
    house_rules: dict[str, str]
    # The percentage of players who miss each turn.
    missing: int
    # Whole campaigns. Games at the table are `table_games`.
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
    one_game_turns: Estimate | None
    fewest_games: Estimate | None
    never_play: Estimate | None
    early_leader_wins: Estimate | None
    best_player_wins: Estimate | None
    someone_out: Estimate | None
    someone_out_early: Estimate | None
    first_out: Estimate | None
    sides: list[Group]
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
    # The size of each side, if there are any.
    sides: tuple[int, ...] = ()


def make_report(study: Study, played: Sequence[Played]) -> Report:
    sets = []
    for index, scenario in enumerate(study.scenarios()):
        findings = findings_of(scenario, [each.stats for each in played if each.scenario == index])
        if not ruleset_called(study.ruleset).phases:
            # With no turns a round only measures length, so having no game in one says nothing.
            findings = replace(findings, idle_turns=None)
        sets.append(findings)
    return Report(
        ruleset=study.ruleset,
        players=study.seats,
        seed=study.seed,
        has_own_map=study.map is not None,
        planned=len(study.jobs()),
        games=len(played),
        finished=sum(each.finished for each in sets),
        actions=sum(each.stats.actions for each in played),
        sets=sets,
        sides=study.side_sizes,
    )


def findings_of(scenario: Scenario, campaigns: list[CampaignStats]) -> Findings:
    ended = [each for each in campaigns if each.ending]
    lengths = Counter(each.rounds for each in campaigns)
    longest = max(lengths, default=0)
    players = len(ended[0].players) if ended else 0
    wins_by_side = _wins_by_side(ended)
    return Findings(
        title=scenario.title,
        house_rules={field.title: _in_words(value) for field, value in changed_from_default(scenario.settings)},
        missing=scenario.percent_absent,
        games=len(campaigns),
        finished=len(ended),
        endings=dict(Counter(each.ending for each in ended).most_common()),
        lengths=[lengths[turn] for turn in range(1, longest + 1)],
        pace=[_mean_pace(campaigns, index) for index in range(longest)],
        turns=mean_of([each.rounds for each in campaigns]),
        table_games=mean_of([sum(each.games_by_round) for each in campaigns]),
        games_a_turn=mean_of([each.games_a_round for each in campaigns]),
        idle_turns=mean_of([each.share_of_idle_rounds for each in campaigns]),
        one_game_turns=mean_of([each.share_of_one_game_rounds for each in campaigns]),
        fewest_games=mean_of([min(player.games for player in each.players) for each in campaigns]),
        never_play=mean_of([fmean(player.games == 0 for player in each.players) for each in campaigns]),
        early_leader_wins=share_of([each.early_leader_won for each in ended if each.early_leader_won is not None]),
        best_player_wins=share_of([each.best_player.share_of_win for each in ended]),
        someone_out=share_of([each.first_out is not None for each in campaigns]),
        someone_out_early=share_of([each.is_anyone_out_early for each in campaigns]),
        first_out=mean_of([each.first_out for each in campaigns if each.first_out is not None]),
        sides=_groups(wins_by_side, len(wins_by_side)),
        # Allies win together, so with sides these would only repeat the sides' figures.
        seats=[] if wins_by_side else _groups(_wins_by_seat(ended), players),
        starts=[] if wins_by_side else _groups(_wins_by_start(ended), players),
        temperaments=_groups(_wins_by_temperament(ended), players),
    )


def _in_words(setting: object) -> str:
    if isinstance(setting, int):
        return f"{setting:,}"
    if not isinstance(setting, tuple):
        return str(setting)
    is_table = any(isinstance(each, Struct) for each in setting)
    return "changed" if is_table else ", ".join(map(str, setting))


def _mean_pace(campaigns: list[CampaignStats], round_index: int) -> float:
    paces = [each.pace[round_index] for each in campaigns if round_index < len(each.pace)]
    return round(fmean(paces or [0]), 3)


def _wins_by_side(campaigns: list[CampaignStats]) -> dict[str, list[float]]:
    wins = defaultdict(list)
    for campaign in campaigns:
        sizes = Counter(player.side for player in campaign.players)
        for side, share in campaign.wins_by_side.items():
            wins[f"{side}, with {count(sizes[side], 'player')}"].append(share)
    return wins


def _wins_by_seat(campaigns: list[CampaignStats]) -> dict[str, list[float]]:
    wins = defaultdict(list)
    for campaign in campaigns:
        for place, player in enumerate(campaign.players, 1):
            wins[f"Joined {ordinal(place)}"].append(player.share_of_win)
    return wins


def _wins_by_start(campaigns: list[CampaignStats]) -> dict[str, list[float]]:
    players = [player for campaign in campaigns for player in campaign.players if player.start]
    # Sorting by length first puts "9 sectors" before "10 sectors".
    players.sort(key=lambda player: (len(player.start), player.start))
    wins = defaultdict(list)
    for player in players:
        wins[player.start].append(player.share_of_win)
    return wins


def _wins_by_temperament(campaigns: list[CampaignStats]) -> dict[str, list[float]]:
    players = [player for campaign in campaigns for player in campaign.players]
    return {
        temperament.capitalize(): [player.share_of_win for player in players if player.temperament == temperament]
        for temperament in TEMPERAMENTS
    }


def _groups(wins_by_title: dict[str, list[float]], rivals: int) -> list[Group]:
    """Compares each group's wins with a fair share. Returns nothing unless two groups are large enough."""
    large_enough = {title: wins for title, wins in wins_by_title.items() if len(wins) >= _FEWEST_FOR_A_GROUP}
    if len(large_enough) < 2:
        return []
    fair_share = 1 / rivals
    groups = []
    for title, wins in large_enough.items():
        leaning = _leaning(wilson_interval(wins, comparisons=len(large_enough)), fair_share)
        groups.append(Group(title, len(wins), wilson_interval(wins), leaning))
    return groups


def _leaning(wins: Estimate, fair_share: float) -> int:
    if wins.low > fair_share:
        return 1
    if wins.high < fair_share:
        return -1
    return 0
