"""A lab report, put into words and laid out for its charts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from warroom.engine.ruleset import Ruleset
from warroom.engine.text import listed
from warroom.kit import lanchester
from warroom.lab.findings import FEWEST_FOR_AN_INTERVAL, Estimate, Findings, Report
from warroom.lab.trial import MOST_ROUNDS
from warroom.rulesets import ruleset_called
from warroom.web import assets
from warroom.web.rendering import environment

# What is worth a warning.
FEW_GAMES_A_TURN = 0.5
RUNAWAY = 0.7
OFTEN_OUT = 0.3
FEWEST_TO_JUDGE = 20
_QUESTIONS = (
    ("turns", "Turns", False),
    ("table_games", "Games on the table", False),
    ("games_a_turn", "Games a player gets each turn", False),
    ("idle_turns", "Turns in which a player has no game", True),
    ("fewest_games", "Games for whoever gets fewest", False),
    ("never_play", "Players who never get a game", True),
    ("early_leader_wins", "The early leader wins", True),
    ("best_player_wins", "The best player wins", True),
    ("someone_out", "Someone is knocked out", True),
    ("first_out", "Turn of the first knockout, if any", False),
)


class Row(NamedTuple):
    title: str
    # For each set, the figure and its interval.
    cells: list[tuple[str, str]]
    differs: bool


def _cell(estimate: Estimate | None, is_share: bool) -> tuple[str, str]:
    if estimate is None:
        return "–", ""
    shape = "{:.0%}" if is_share else "{:.2f}" if estimate.high < 2 else "{:.1f}" if estimate.high < 100 else "{:,.0f}"
    value, low, high = map(shape.format, (estimate.value, estimate.low, estimate.high))
    if estimate.campaigns < FEWEST_FOR_AN_INTERVAL:
        return value, f"from only {estimate.campaigns}"
    return value, f"{low.rstrip('%')} to {high}" if low != high else ""


def _differ(estimates: list[Estimate | None]) -> bool:
    first, last = estimates[0], estimates[-1]
    return bool(first and last and first.differs_from(last))


@dataclass
class Drawn:
    report: Report
    ruleset: Ruleset
    model = lanchester

    @property
    def attended(self) -> list[Findings]:
        return [each for each in self.report.sets if each.games and not each.missing]

    @property
    def missed(self) -> list[Findings]:
        return [each for each in self.report.sets if each.games and each.missing]

    def rows(self, sets: list[Findings]) -> Iterator[Row]:
        for name, title, is_share in _QUESTIONS:
            estimates: list[Estimate | None] = [getattr(each, name) for each in sets]
            # A shorter campaign has no late knockouts, which would make its others look early.
            is_comparable = name != "first_out" or not _differ([each.turns for each in sets])
            if any(estimates):
                cells = [_cell(each, is_share) for each in estimates]
                yield Row(self.said(title), cells, is_comparable and _differ(estimates))

    def said(self, text: str) -> str:
        return text if self.ruleset.phases else text.replace("Turn", "Round").replace("turn", "round")

    def warnings(self, found: Findings) -> Iterator[str]:
        if found.finished < found.games:
            unended = f"{found.games - found.finished} of {found.games} campaigns"
            yield self.said(f"{unended} came to a stop, or had not ended after {MOST_ROUNDS} turns.")
        if found.games < FEWEST_TO_JUDGE:
            return
        if found.games_a_turn and 0 < found.games_a_turn.value <= found.games_a_turn.high < FEW_GAMES_A_TURN:
            yield self.said(f"A player gets a game only about every {1 / found.games_a_turn.value:.1f} turns.")
        if found.never_play and found.never_play.low > 0.03:
            yield f"{found.never_play.value:.0%} of players never get a game."
        if found.early_leader_wins and found.early_leader_wins.low > RUNAWAY:
            yield f"Whoever leads a third of the way through wins {found.early_leader_wins.value:.0%} of the time."
        if found.someone_out and found.first_out and found.someone_out.low > OFTEN_OUT:
            when = self.said(f"typically in turn {found.first_out.value:.0f}")
            yield f"Someone is knocked out in {found.someone_out.value:.0%} of campaigns, {when}."
        for what, groups in (("seat", found.seats), ("start", found.starts)):
            for group in (group for group in groups if group.leaning):
                share = f"{group.wins.value:.0%} of the time, where {1 / self.report.players:.0%} would be fair"
                yield f"The {what} “{group.title}” wins {share}."

    def is_all_well(self, found: Findings) -> bool:
        return found.games >= FEWEST_TO_JUDGE and not any(self.warnings(found))

    def remarks(self, found: Findings) -> Iterator[str]:
        """What is no fault of the settings."""
        if found.games < FEWEST_TO_JUDGE:
            yield "That is too few campaigns to say whether the settings are fair."
        elif self.is_all_well(found):
            yield "Nothing looks amiss: it ends, gives games, and favours no seat or start that the lab can detect."
        elif not any(group.leaning for group in (*found.seats, *found.starts)):
            yield "It favours no seat or start that the lab can detect."
        if any(group.leaning for group in found.temperaments):
            shares = listed(f"a {group.title.lower()} one {group.wins.value:.0%}" for group in found.temperaments)
            yield f"Style of play matters. Of its campaigns, {shares.replace(' one ', ' bot wins ', 1)}."

    def endings(self, found: Findings) -> str:
        return listed(
            f"{self.ruleset.lab.endings[ending]} in {n / found.games:.0%}" for ending, n in found.endings.items()
        )

    def lines(self) -> Iterator[str]:
        """For a terminal."""
        for found in (*self.attended, *self.missed):
            missing = f", with {found.missing}% missing each turn" if found.missing else ""
            yield f"{found.title}{missing}: {found.finished} of {found.games} campaigns finished."
            for title, [(value, interval)], _ in self.rows([found]):
                yield f"  {title:<38}{value:>7}  {interval and f'({interval})'}".rstrip()
            yield from (f"  ! {warning}" for warning in self.warnings(found))
            yield from (f"  {remark}" for remark in self.remarks(found))


def drawn(report: Report | None) -> Drawn | None:
    return Drawn(report, ruleset_called(report.ruleset)) if report else None


def as_file(report: Report) -> str:
    styles = assets.embedded(assets.FOLDER / name for name in ("base.css", "parts.css", "lab.css"))
    return environment().get_template("lab_file.html").render(drawn=drawn(report), styles=styles)
