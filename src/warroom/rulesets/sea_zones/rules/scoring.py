"""What a report comes to: who won, by how much, and everyone's XP (SZ-29, SZ-32, SZ-33, SZ-36)."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.engine.working import Term, Working
from warroom.kit.damage import after
from warroom.rulesets.sea_zones.rules.choosing_objectives import name_of
from warroom.rulesets.sea_zones.rules.encounters import kind_of
from warroom.rulesets.sea_zones.rules.settings import VICTORIES, HouseRules
from warroom.rulesets.sea_zones.rules.state import Account, Encounter, Loss, Model, Public, xp_within_reach
from warroom.rulesets.sea_zones.rules.victory_points import Item, Tally, totalled


class Outcome(Struct, frozen=True):
    name: str
    is_secret: bool
    is_achieved: bool


class Score(Struct, frozen=True):
    player: Player
    grade: str
    before: tuple[Model, ...]
    after: tuple[Model, ...]
    prizes: tuple[Model, ...]
    objectives: tuple[Outcome, ...]
    vp: Working
    xp: Working
    free_points: int
    is_painted: bool
    has_conceded: bool


class Verdict(Struct, frozen=True):
    kind: str
    zone: str
    limit: int
    headline: str
    margin: Working
    scores: tuple[Score, ...]
    is_bloodless: bool

    @property
    def workings(self) -> tuple[Working, ...]:
        return (*(score.vp for score in self.scores), self.margin, *(score.xp for score in self.scores))


def _credit_for(loss: Loss, encounter: Encounter, owner: str) -> str | None:
    """Who scores for a loss. With several opponents that is nobody, unless the report names one (SZ-36)."""
    opponents = encounter.others(owner)
    return opponents[0] if len(opponents) == 1 else loss.by


def judge(game: Public, encounter: Encounter, account: Account, players: Mapping[str, Player]) -> Verdict:
    rules, losses = game.settings, {loss.model: loss for loss in account.losses}
    ended = {model_id: after(model, losses.get(model_id)) for model_id, model in encounter.fielded().items()}
    credited: dict[str, list[Model]] = {player: [] for player in encounter.sides}
    for owner, side in encounter.sides.items():
        for model in side.force.models:
            if ended[model.id] != model and (scorer := _credit_for(losses[model.id], encounter, owner)):
                credited[scorer].append(ended[model.id])
    tallies = {player: Tally(encounter, account, rules, player, ended, credited[player]) for player in encounter.sides}
    grades, margin = _graded(
        {player: tally.total for player, tally in tallies.items()}, encounter, account, rules, players
    )
    is_bloodless = ended == encounter.fielded()
    if is_bloodless and "defeat" in grades.values():
        grades = dict.fromkeys(grades, "draw")
        margin = replace(margin, terms=(*margin.terms, Term("No model was harmed", "nobody wins", "SZ-33")))
    _settle_challengers_aims(tallies, grades, encounter, ended)

    scores = []
    for player, side in encounter.sides.items():
        tally, name = tallies[player], players[player]
        is_rewarded = side.is_smaller and grades[player] != "defeat" and not is_bloodless
        items = (
            []
            if is_bloodless
            else _xp(player, tallies, grades[player], is_rewarded, xp_within_reach(game, player), players)
        )
        aims = [(aim, False) for aim in side.declared] + [(aim, True) for aim in side.secret]
        scores.append(
            Score(
                player=name,
                grade=grades[player],
                before=side.force.models,
                after=tuple(ended[model.id] for model in side.force.models),
                prizes=tuple(m for m in credited[player] if m.fate == "prized" and m.kind not in ("transport", "base")),
                objectives=tuple(
                    Outcome(name_of(aim, encounter, players), is_secret, aim.objective in tally.achieved)
                    for aim, is_secret in aims
                ),
                vp=totalled(f"Victory Points for {name}", tally.items, Term("Nothing scored", "0", "SZ-31")),
                xp=totalled(f"XP for {name}", items, Term("No model was harmed, so nothing is awarded", "0", "SZ-33")),
                free_points=rules.size(encounter.size).smaller_points * is_rewarded,
                is_painted=player in account.painted,
                has_conceded=player in account.conceded,
            )
        )
    headline = _headline(scores) + (", with no model harmed and nothing awarded" if is_bloodless else "")
    return Verdict(kind_of(encounter), encounter.zone, encounter.limit, headline, margin, tuple(scores), is_bloodless)


def _graded(
    totals: dict[str, int], encounter: Encounter, account: Account, rules: HouseRules, players: Mapping[str, Player]
) -> tuple[dict[str, str], Working]:
    """The best of those who fought on is graded against the next, or against the best who conceded if none is left."""
    top, second, *_ = sorted(totals, key=lambda player: (player in account.conceded, -totals[player]))

    def basis(player: str) -> int:
        return totals[player] if rules.lead_against == "loser" else encounter.limit

    def margins_beaten(player: str) -> int:
        return sum((totals[top] - totals[player]) * 100 > basis(player) * margin for margin in rules.margins)

    beaten, lead = margins_beaten(second), totals[top] - totals[second]
    against = f"{basis(second):,}, " + (
        f"the VP of {players[second]}" if rules.lead_against == "loser" else "the limit"
    )
    terms = [Term(f"{players[top]} less {players[second]}", f"{totals[top]:,} − {totals[second]:,}", "SZ-32")]
    for index, margin in enumerate(rules.margins):
        label = f"{VICTORIES[index].capitalize()}: over {margin}% of {against}"
        terms.append(Term(label, "yes" if beaten > index else "no", "SZ-32"))
    if second in account.conceded:
        beaten = max(beaten, 1)
        terms.append(Term(f"{players[second]} conceded", "at least Marginal", "SZ-32"))
    grades = dict.fromkeys(totals, "defeat")
    if beaten:
        grades[top] = VICTORIES[beaten - 1]
    else:
        grades |= {player: "draw" for player in totals if player not in account.conceded and not margins_beaten(player)}
    return grades, Working("The lead", lead, tuple(terms))


def _settle_challengers_aims(
    tallies: dict[str, Tally], grades: dict[str, str], encounter: Encounter, ended: Mapping[str, Model]
) -> None:
    """These two follow from the whole result, not from one player's tally."""
    challenger = encounter.challenger
    tally, side = tallies[challenger], encounter.sides[challenger]
    if (aim := side.aim("port_blockade")) and grades[challenger] in VICTORIES:
        tally.achieved.add(aim.objective)
        tally.inflicted.append((aim.victim, ("Port Blockade", -tally.rules.size(encounter.size).blockade, "SZ-29")))
    for base in (model for model in ended.values() if model.kind == "base"):
        has_held = encounter.base_holder == challenger and base.hull_left
        if has_held or (not base.hull_left and base in tally.credited):
            tally.achieved.add("base_assault")


def _xp(
    player: str, tallies: dict[str, Tally], grade: str, is_smaller: bool, held: int, players: Mapping[str, Player]
) -> list[Item]:
    tally = tallies[player]
    size = tally.rules.size(tally.encounter.size)
    items = [(f"{size.name}: {grade_name(grade).lower()}", size.awards[grade], "SZ-7")]
    if is_smaller and size.smaller_xp:
        items.append(("A smaller force", size.smaller_xp, "SZ-11"))
    items += tally.xp
    if player in tally.account.painted:
        items.append(("A fully painted force", tally.rules.painted_xp, "SZ-33"))
    for other in tallies.values():
        for victim, (name, amount, rule) in other.inflicted:
            if victim == player:
                items.append((f"{name}, by {players[other.player]}", amount, rule))
    if (left := held + sum(amount for _, amount, _ in items)) < 0:
        items.append(("XP never falls below 0", -left, "SZ-33"))
    return items


def grade_name(grade: str) -> str:
    return f"{grade.capitalize()} Victory" if grade in VICTORIES else grade.capitalize()


def _headline(scores: list[Score]) -> str:
    ranked = sorted(scores, key=lambda score: (score.grade == "defeat", -score.vp.total))
    figures = " to ".join(f"{score.vp.total:,}" for score in ranked)
    if ranked[0].grade in VICTORIES:
        return f"a {grade_name(ranked[0].grade)} for {ranked[0].player}, {figures}"
    level = [score.player for score in ranked if score.grade == "draw"]
    return f"a draw{f' between {listed(level)}' if len(scores) > 2 else ''}, {figures}"
