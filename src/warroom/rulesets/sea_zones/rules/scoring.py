"""What a report comes to for each player: their grade, Victory Points, XP and prizes (SZ-31 to SZ-33, SZ-36)."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec import Struct

from warroom.engine import results
from warroom.engine.state import Player
from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.kit.damage import after
from warroom.kit.models import points_of
from warroom.rulesets.sea_zones.rules.engagements import xp_within_reach
from warroom.rulesets.sea_zones.rules.grading import Grading
from warroom.rulesets.sea_zones.rules.names import kind_of, name_aim
from warroom.rulesets.sea_zones.rules.objective_scoring import score_objectives, score_port_blockade
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.result import EncounterResult
from warroom.rulesets.sea_zones.rules.settings import VICTORIES, Grade, HouseRules, grade_name
from warroom.rulesets.sea_zones.rules.state import BattleReport, Encounter, Model, PublicGame
from warroom.rulesets.sea_zones.rules.victory_points import Item, Tally, score_enemy_models


class ObjectiveOutcome(Struct, frozen=True):
    WORDING: ClassVar[tuple[str, ...]] = ("name",)

    name: str
    is_secret: bool
    is_achieved: bool


class Score(Struct, frozen=True):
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
        return (*(score.vp for score in self.scores), self.margin, *(score.xp for score in self.scores))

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
    tallies = {player: _tally(player, encounter, report, rules, ended) for player in encounter.sides}
    grading = Grading(
        scores={player: tally.vp for player, tally in tallies.items()},
        conceded=report.conceded,
        limit=encounter.limit,
        is_bloodless=ended == fielded,
        rules=rules,
    )
    grades = grading.grades()
    score_port_blockade(tallies[encounter.challenger], grades[encounter.challenger])

    scores = []
    for player, tally in tallies.items():
        xp = []
        if not grading.is_bloodless:
            xp = _xp_earned(tally, grades[player]) + _xp_lost(player, tallies, players)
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


def _tally(
    player: str, encounter: Encounter, report: BattleReport, rules: HouseRules, ended: dict[str, Model]
) -> Tally:
    # With several opponents, a loss scores only for the one whom the report names.
    own_doing = {loss.model for loss in report.losses if loss.by == player or not encounter.is_free_for_all}
    credited = [
        ended[model.id]
        for enemy in encounter.others(player)
        for model in encounter.sides[enemy].force.models
        if model.id in own_doing
    ]
    tally = Tally(player=player, encounter=encounter, report=report, rules=rules, ended=ended, credited=credited)
    score_enemy_models(tally)
    score_objectives(tally)
    return tally


def _earns_smaller_force_award(tally: Tally, grade: Grade) -> bool:
    return tally.encounter.sides[tally.player].is_smaller and grade != "defeat"


def _xp_earned(tally: Tally, grade: Grade) -> list[Item]:
    size = tally.rules.size(tally.encounter.size)
    items = [Item(f"{size.name}: {grade_name(grade).lower()}", size.awards[grade], "SZ-7")]
    if size.smaller_xp and _earns_smaller_force_award(tally, grade):
        items.append(Item("A smaller force", size.smaller_xp, "SZ-11"))
    items += tally.bonus_xp
    if tally.player in tally.report.painted:
        items.append(Item("A fully painted force", tally.rules.painted_xp, "SZ-33"))
    return items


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
    side = encounter.sides[player.id]
    free_points = 0
    if _earns_smaller_force_award(tally, grade) and not is_bloodless:
        free_points = tally.rules.size(encounter.size).smaller_points
    objectives = tuple(
        ObjectiveOutcome(
            name=str(name_aim(aim, encounter, players)),
            is_secret=aim in side.secret,
            is_achieved=aim.objective in tally.achieved,
        )
        for aim in side.aims
    )
    return Score(
        player=player,
        grade=grade,
        before=side.force.models,
        after=tuple(tally.ended[model.id] for model in side.force.models),
        prizes=tuple(model for model in tally.credited if model.fate == "prized" and not model.is_temporary),
        objectives=objectives,
        vp=_working(f"Victory Points for {player}", tally.vp_items, Term("Nothing scored", "0", "SZ-31")),
        xp=_working(f"XP for {player}", xp, Term("No model was harmed, so nothing is awarded", "0", "SZ-33")),
        free_points=free_points,
        is_painted=player.id in tally.report.painted,
        has_conceded=player.id in tally.report.conceded,
    )


def _working(title: str, items: Sequence[Item], if_empty: Term) -> Working:
    terms = tuple(Term(item.label, signed(item.amount), item.rule) for item in items)
    return Working(title, sum(item.amount for item in items), terms or (if_empty,))


def _result(zone: str, scores: Sequence[Score], is_bloodless: bool) -> EncounterResult:
    return EncounterResult(
        # Sea Zones has no turns.
        turn=0,
        place=zone,
        sides=tuple(results.Side((score.player,), points_of(score.before), score.vp.total) for score in scores),
        winners=tuple(score.player for score in scores if score.is_victory),
        grades=tuple(score.grade for score in scores),
        is_bloodless=is_bloodless,
    )
