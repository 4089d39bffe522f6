"""What a report comes to for each player: their grade, Victory Points, XP and prizes (SZ-31 to SZ-33, SZ-36)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec import Struct

from warroom.engine import results
from warroom.engine.state import Player
from warroom.engine.text import listed, signed
from warroom.engine.working import Term, Working
from warroom.kit.damage import after
from warroom.kit.models import points_of
from warroom.rulesets.sea_zones.rules.engagements import xp_within_reach
from warroom.rulesets.sea_zones.rules.grading import Grading, Team
from warroom.rulesets.sea_zones.rules.names import kind_of, name_aim
from warroom.rulesets.sea_zones.rules.objective_scoring import score_objectives, score_port_blockade
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.result import EncounterResult
from warroom.rulesets.sea_zones.rules.settings import VICTORIES, Grade, HouseRules, grade_name
from warroom.rulesets.sea_zones.rules.side_points import handicap_ratio
from warroom.rulesets.sea_zones.rules.state import BattleReport, Encounter, Model, PublicGame
from warroom.rulesets.sea_zones.rules.victory_points import Item, Tally, score_enemy_models


class ObjectiveOutcome(Struct, frozen=True):
    WORDING: ClassVar[tuple[str, ...]] = ("name",)

    name: str
    is_secret: bool
    is_achieved: bool


class Score(Struct, frozen=True, omit_defaults=True):
    """What an Encounter comes to for one player."""

    player: Player
    grade: Grade
    # Their force, as it began and as it ended.
    before: tuple[Model, ...]
    after: tuple[Model, ...]
    prizes: tuple[Model, ...]
    objectives: tuple[ObjectiveOutcome, ...]
    vp: Working
    xp: Working
    # Control Points that a smaller force has earned.
    free_points: int
    is_painted: bool
    has_conceded: bool
    # In a 2 v 2, with whom they share their grade and their Victory Points.
    ally: Player | None = None

    @property
    def is_victory(self) -> bool:
        return self.grade in VICTORIES

    @property
    def grade_name(self) -> str:
        return grade_name(self.grade)


class Scoring(Struct, frozen=True):
    """The whole scoring of an Encounter, as it is published."""

    WORDING: ClassVar[tuple[str, ...]] = ("kind", "headline")

    kind: str
    zone: str
    limit: int
    headline: str
    margin: Working
    scores: tuple[Score, ...]
    is_bloodless: bool
    # Whether it had a victor, at a size that sells Control Points. None in a record of stored format 1.
    was_for_control: bool | None = None

    @property
    def workings(self) -> tuple[Working, ...]:
        return (*(first.vp for first, *_ in _by_team(self.scores)), self.margin, *(score.xp for score in self.scores))

    @property
    def result(self) -> EncounterResult:
        return _result(self.zone, self.scores, self.is_bloodless)


def score_encounter(
    game: PublicGame, encounter: Encounter, report: BattleReport, players: Mapping[str, Player]
) -> Scoring:
    rules = game.settings
    fielded = encounter.fielded()
    losses = {loss.model: loss for loss in report.losses}
    ended = {model.id: after(model, losses.get(model.id)) for model in fielded.values()}
    tallies = {
        tally.player: tally for team in encounter.teams for tally in _tallies(team, encounter, report, rules, ended)
    }
    grading = Grading(
        scores={team: tallies[team[0]].vp for team in encounter.teams},
        conceded=teams_that_conceded(report, encounter),
        limit=encounter.limit,
        is_bloodless=ended == fielded,
        rules=rules,
    )
    grades = {player: grade for team, grade in grading.grades().items() for player in team}
    score_port_blockade(tallies[encounter.challenger], grades[encounter.challenger])

    scores = []
    for player, tally in tallies.items():
        xp = []
        if not grading.is_bloodless:
            xp = _xp_earned(tally, grades[player]) + _xp_handicap(game, player)
            xp += _xp_lost(player, tallies, players)
            xp += _xp_spared(xp, held=xp_within_reach(game, player))
        scores.append(_player_score(tally, grades[player], xp, grading.is_bloodless, players))
    result = _result(encounter.zone, scores, grading.is_bloodless)
    return Scoring(
        kind=kind_of(encounter),
        zone=encounter.zone,
        limit=encounter.limit,
        headline=result.words(),
        margin=grading.working(players),
        scores=tuple(scores),
        is_bloodless=grading.is_bloodless,
        was_for_control=bool(result.winners) and rules.size(encounter.size).allows_control,
    )


def teams_that_conceded(report: BattleReport, encounter: Encounter) -> tuple[Team, ...]:
    """If either of a pair concedes, both do (SZ-38)."""
    return tuple(team for team in encounter.teams if any(player in report.conceded for player in team))


def _tallies(
    team: Team, encounter: Encounter, report: BattleReport, rules: HouseRules, ended: dict[str, Model]
) -> Iterator[Tally]:
    # In a free-for-all, a loss scores only for the one whom the report names.
    own_doing = {loss.model for loss in report.losses if loss.by in team or not encounter.is_free_for_all}
    credited = [
        ended[model.id]
        for enemy in encounter.opponents(team[0])
        for model in encounter.parties[enemy].force.models
        if model.id in own_doing
    ]
    vp_by_model: dict[str, Item] = {}
    bonus_vp: list[Item] = []
    for player in team:
        tally = Tally(
            player=player,
            encounter=encounter,
            report=report,
            rules=rules,
            ended=ended,
            credited=credited,
            vp_by_model=vp_by_model,
            bonus_vp=bonus_vp,
        )
        score_enemy_models(tally)
        score_objectives(tally)
        yield tally


def _earns_smaller_force_award(tally: Tally, grade: Grade) -> bool:
    return tally.encounter.parties[tally.player].is_smaller and grade != "defeat"


def _xp_earned(tally: Tally, grade: Grade) -> list[Item]:
    size = tally.rules.size(tally.encounter.size)
    items = [Item(f"{size.name}: {grade_name(grade).lower()}", size.awards[grade], "SZ-7")]
    if size.smaller_xp and _earns_smaller_force_award(tally, grade):
        items.append(Item("A smaller force", size.smaller_xp, "SZ-11"))
    items += tally.bonus_xp
    if tally.player in tally.report.painted:
        items.append(Item("A fully painted force", tally.rules.painted_xp, "SZ-33"))
    return items


def _xp_handicap(game: PublicGame, player: str) -> list[Item]:
    """A larger side has more fleets to keep up, on the awards of as many games as its foes have."""
    ratio = handicap_ratio(game, player)
    if ratio is None:
        return []
    members, foes = ratio
    return [Item("The larger side's handicap", members - foes, "SZ-39")]


def _xp_lost(victim: str, tallies: Mapping[str, Tally], players: Mapping[str, Player]) -> list[Item]:
    """Lists what the opponents' objectives take."""
    items = []
    for opponent, tally in tallies.items():
        for toll in tally.tolls:
            if toll.victim == victim:
                objective = OBJECTIVES[toll.objective]
                items.append(Item(f"{objective.name}, by {players[opponent]}", -toll.xp, objective.rule))
    return items


def _xp_spared(items: Sequence[Item], held: int) -> list[Item]:
    """Gives back whatever would take a player below 0 XP."""
    left = held + sum(item.amount for item in items)
    return [Item("XP never falls below 0", -left, "SZ-33")] if left < 0 else []


def _player_score(
    tally: Tally, grade: Grade, xp: list[Item], is_bloodless: bool, players: Mapping[str, Player]
) -> Score:
    encounter = tally.encounter
    player = players[tally.player]
    party = encounter.parties[player.id]
    team = [players[member] for member in encounter.team(player.id)]
    free_points = 0
    if _earns_smaller_force_award(tally, grade) and not is_bloodless:
        free_points = tally.rules.size(encounter.size).smaller_points
    objectives = tuple(
        ObjectiveOutcome(
            name=str(name_aim(aim, encounter, players)),
            is_secret=aim in party.secret,
            is_achieved=aim.objective in tally.achieved,
        )
        for aim in party.aims
    )
    return Score(
        player=player,
        grade=grade,
        before=party.force.models,
        after=tuple(tally.ended[model.id] for model in party.force.models),
        prizes=_prizes(tally),
        objectives=objectives,
        vp=_working(f"Victory Points for {listed(team)}", tally.vp_items, Term("Nothing scored", "0", "SZ-31")),
        xp=_working(f"XP for {player}", xp, Term("No model was harmed, so nothing is awarded", "0", "SZ-33")),
        free_points=free_points,
        is_painted=player.id in tally.report.painted,
        has_conceded=encounter.team(player.id) in teams_that_conceded(tally.report, encounter),
        ally=next((member for member in team if member != player), None),
    )


def _prizes(tally: Tally) -> tuple[Model, ...]:
    """Gives a player's prizes. A pair's are dealt dearest first, each to whoever has had less so far (SZ-38)."""
    taken = [model for model in tally.credited if model.fate == "prized" and not model.is_temporary]
    # Between equal shares, a prize goes to whoever has more to pay for refits.
    team = sorted(tally.encounter.team(tally.player), key=lambda player: _refit_bill(tally, player), reverse=True)
    shares: dict[str, list[Model]] = {player: [] for player in team}
    for prize in sorted(taken, key=lambda model: model.points, reverse=True):
        min(shares.values(), key=points_of).append(prize)
    return tuple(prize for prize in taken if prize in shares[tally.player])


def _refit_bill(tally: Tally, player: str) -> int:
    return sum(tally.ended[model.id].refit_cost(tally.rules) for model in tally.encounter.parties[player].force.models)


def _working(title: str, items: Sequence[Item], if_empty: Term) -> Working:
    terms = tuple(Term(item.label, signed(item.amount), item.rule) for item in items)
    return Working(title, sum(item.amount for item in items), terms or (if_empty,))


def _by_team(scores: Sequence[Score]) -> list[Sequence[Score]]:
    """Groups the scores of a 2 v 2 into its pairs, which are listed in turn. Any other score stands alone."""
    size = 2 if scores[0].ally else 1
    return [scores[start : start + size] for start in range(0, len(scores), size)]


def _result(zone: str, scores: Sequence[Score], is_bloodless: bool) -> EncounterResult:
    teams = _by_team(scores)
    return EncounterResult(
        # Sea Zones has no turns.
        turn=0,
        place=zone,
        sides=tuple(_part_in_result(team) for team in teams),
        winners=tuple(score.player for score in scores if score.is_victory),
        grades=tuple(first.grade for first, *_ in teams),
        is_bloodless=is_bloodless,
    )


def _part_in_result(team: Sequence[Score]) -> results.Side:
    fielded = sum(points_of(score.before) for score in team)
    return results.Side(tuple(score.player for score in team), fielded, team[0].vp.total)
