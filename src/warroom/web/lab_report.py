"""A lab report, put into words and tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from warroom.engine.ruleset import Ruleset
from warroom.engine.text import listed
from warroom.kit import lanchester
from warroom.lab.estimates import FEWEST_FOR_AN_INTERVAL, Estimate
from warroom.lab.findings import Findings, Report
from warroom.lab.simulation import MOST_ROUNDS
from warroom.rulesets import ruleset_called
from warroom.web import assets, lab_charts
from warroom.web.rendering import environment

# A finding beyond one of these gets a warning.
_FEW_GAMES_A_TURN = 0.5
_MANY_NEVER_PLAY = 0.03
_RUNAWAY_LEADER = 0.7
_OFTEN_OUT = 0.3
# With fewer campaigns than this, nothing is called fair or unfair.
_FEWEST_TO_JUDGE = 20


class _Question(NamedTuple):
    # The field of `Findings` that answers it.
    field: str
    # A template, with a place for the ruleset's word for a turn.
    title: str
    is_share: bool = False


_QUESTIONS = (
    _Question("turns", "{Turn}s"),
    _Question("table_games", "Games on the table"),
    _Question("games_a_turn", "Games a player gets each {turn}"),
    _Question("idle_turns", "{Turn}s in which a player has no game", is_share=True),
    _Question("one_game_turns", "{Turn}s with exactly one game", is_share=True),
    _Question("fewest_games", "Games for whoever gets fewest"),
    _Question("never_play", "Players who never get a game", is_share=True),
    _Question("early_leader_wins", "The early leader wins", is_share=True),
    _Question("best_player_wins", "The best player wins", is_share=True),
    _Question("someone_out", "Someone is knocked out", is_share=True),
    _Question("someone_out_early", "Someone is out before the last third", is_share=True),
    _Question("first_out", "{Turn} of the first knockout, if any"),
)


class Cell(NamedTuple):
    value: str
    interval: str


class Row(NamedTuple):
    title: str
    # One for each set of house rules.
    cells: list[Cell]
    # Whether the sets differ by more than chance.
    differs: bool


def _number_format(estimate: Estimate, is_share: bool) -> str:
    if is_share:
        return "{:.0%}"
    if estimate.high < 2:
        return "{:.2f}"
    if estimate.high < 100:
        return "{:.1f}"
    return "{:,.0f}"


def _cell(estimate: Estimate | None, is_share: bool) -> Cell:
    if estimate is None:
        return Cell("–", "")
    number_format = _number_format(estimate, is_share)
    value, low, high = map(number_format.format, (estimate.value, estimate.low, estimate.high))
    if estimate.campaigns < FEWEST_FOR_AN_INTERVAL:
        return Cell(value, f"from only {estimate.campaigns}")
    if low == high:
        return Cell(value, "")
    return Cell(value, f"{low.rstrip('%')} to {high}")


def _differ(estimates: list[Estimate | None]) -> bool:
    first = estimates[0]
    last = estimates[-1]
    return bool(first and last and first.differs_from(last))


@dataclass
class WordedReport:
    """A report, with what its page and the `simulate` command say about it."""

    report: Report
    # The model of a game on the table, whose assumptions the page states.
    model = lanchester

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_called(self.report.ruleset)

    @property
    def seats(self) -> str:
        """Says how many played, such as "6" or "3 v 3"."""
        return " v ".join(map(str, self.report.sides or (self.report.players,)))

    @property
    def rivals(self) -> int:
        """Gives how many sides, or else players, could win."""
        return len(self.report.sides) or self.report.players

    @property
    def attended(self) -> list[Findings]:
        """Lists the sets that were played with every player there."""
        return [each for each in self.report.sets if each.games and not each.missing]

    @property
    def missed(self) -> list[Findings]:
        """Lists the sets that were played with some players missing each turn."""
        return [each for each in self.report.sets if each.games and each.missing]

    @property
    def length_chart(self) -> lab_charts.BarChart:
        shares = [[campaigns / found.games for campaigns in found.lengths] for found in self.attended]
        return lab_charts.bar_chart(shares, "{:.0%}")

    @property
    def pace_chart(self) -> lab_charts.BarChart:
        return lab_charts.bar_chart([found.pace for found in self.attended], "{:.1f}")

    @property
    def fairness_charts(self) -> dict[str, lab_charts.FairnessChart]:
        """Gives a chart for each way of grouping the players that the ruleset has, by its title."""
        groupings = {
            "By seat": [found.seats for found in self.attended],
            "By start": [found.starts for found in self.attended],
            "By temperament": [found.temperaments for found in self.attended],
        }
        players = self.report.players
        charts = {title: lab_charts.fairness_chart(sets, players) for title, sets in groupings.items() if any(sets)}
        sides = [found.sides for found in self.attended]
        if any(sides):
            return {"By side": lab_charts.fairness_chart(sides, self.rivals), **charts}
        return charts

    def rows(self, sets: list[Findings]) -> Iterator[Row]:
        for field, title, is_share in _QUESTIONS:
            estimates: list[Estimate | None] = [getattr(each, field) for each in sets]
            # A shorter campaign has no late knockouts, which would make its others look early.
            is_comparable = field != "first_out" or not _differ([each.turns for each in sets])
            if any(estimates):
                cells = [_cell(each, is_share) for each in estimates]
                worded = title.format(turn=self.turn_word, Turn=self.turn_word.capitalize())
                yield Row(worded, cells, is_comparable and _differ(estimates))

    @property
    def turn_word(self) -> str:
        return "turn" if self.ruleset.phases else "round"

    def warnings(self, found: Findings) -> Iterator[str]:
        if found.finished < found.games:
            unended = f"{found.games - found.finished} of {found.games} campaigns"
            yield f"{unended} came to a stop, or had not ended after {MOST_ROUNDS} {self.turn_word}s."
        if found.games < _FEWEST_TO_JUDGE:
            return
        if found.games_a_turn and 0 < found.games_a_turn.value <= found.games_a_turn.high < _FEW_GAMES_A_TURN:
            yield f"A player gets a game only about every {1 / found.games_a_turn.value:.1f} {self.turn_word}s."
        if found.never_play and found.never_play.low > _MANY_NEVER_PLAY:
            yield f"{found.never_play.value:.0%} of players never get a game."
        if found.early_leader_wins and found.early_leader_wins.low > _RUNAWAY_LEADER:
            yield f"Whoever leads a third of the way through wins {found.early_leader_wins.value:.0%} of the time."
        if found.someone_out and found.first_out and found.someone_out.low > _OFTEN_OUT:
            when = f"typically in {self.turn_word} {found.first_out.value:.0f}"
            yield f"Someone is knocked out in {found.someone_out.value:.0%} of campaigns, {when}."
        for what, groups in (("side", found.sides), ("seat", found.seats), ("start", found.starts)):
            for group in (group for group in groups if group.leaning):
                share = f"{group.wins.value:.0%} of the time, where {1 / self.rivals:.0%} would be fair"
                yield f"The {what} “{group.title}” wins {share}."

    def is_all_well(self, found: Findings) -> bool:
        return found.games >= _FEWEST_TO_JUDGE and not any(self.warnings(found))

    def remarks(self, found: Findings) -> Iterator[str]:
        """Yields what is worth saying but is no fault of the settings."""
        groups = "side" if self.report.sides else "seat or start"
        if found.games < _FEWEST_TO_JUDGE:
            yield "That is too few campaigns to say whether the settings are fair."
        elif self.is_all_well(found):
            yield f"Nothing looks amiss: it ends, gives games, and favours no {groups} that the lab can detect."
        elif not any(group.leaning for group in (*found.sides, *found.seats, *found.starts)):
            yield f"It favours no {groups} that the lab can detect."
        if any(group.leaning for group in found.temperaments):
            first, *others = found.temperaments
            shares = [f"a {first.title.lower()} bot wins {first.wins.value:.0%}"]
            shares += [f"a {group.title.lower()} one {group.wins.value:.0%}" for group in others]
            yield f"Style of play matters. Of its campaigns, {listed(shares)}."

    def endings(self, found: Findings) -> str:
        """Says how the campaigns ended, with the share of each ending."""
        return listed(
            f"{self.ruleset.lab.endings[ending]} in {n / found.games:.0%}" for ending, n in found.endings.items()
        )

    def terminal_lines(self) -> Iterator[str]:
        """Yields the report as plain text."""
        for found in (*self.attended, *self.missed):
            missing = f", with {found.missing}% missing each turn" if found.missing else ""
            yield f"{found.title}{missing}: {found.finished} of {found.games} campaigns finished."
            for title, [(value, interval)], _ in self.rows([found]):
                line = f"  {title:<38}{value:>7}"
                yield f"{line}  ({interval})" if interval else line
            yield from (f"  {side.title}: wins {side.wins.value:.0%}" for side in found.sides)
            yield from (f"  ! {warning}" for warning in self.warnings(found))
            yield from (f"  {remark}" for remark in self.remarks(found))


def worded(report: Report | None) -> WordedReport | None:
    return WordedReport(report) if report else None


def as_file(report: Report) -> str:
    """Draws the report as one HTML file that needs nothing else."""
    styles = assets.embedded(assets.FOLDER / name for name in ("base.css", "parts.css", "lab.css"))
    return environment().get_template("lab_file.html").render(worded=WordedReport(report), styles=styles)
