"""Lets the gamesmaster's awards count towards a score that follows from the position, such as depots held (CO-6)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.currency import Currency
from warroom.engine.exports import Posting
from warroom.engine.parts import Part
from warroom.engine.records import EVERYONE, Records
from warroom.engine.refusal import Refusal
from warroom.engine.standings import Standing, rank
from warroom.engine.state import G
from warroom.engine.text import signed
from warroom.engine.view import View
from warroom.engine.working import Term, Working
from warroom.kit.ledger import AWARDS_HEADING, Awarded, no_force_to_award

# The key under which it is awarded, and the kind of its records.
SCORE = "score"
SCORE_AWARD = "score_award"
_EVERY_LINE = 10**9


class ScoreAward(Struct, frozen=True):
    player: str
    amount: int
    reason: str
    turn: int
    at: int


def with_award(score: Working, amount: int) -> Working:
    """Adds what has been awarded in all to a score's working."""
    if not amount:
        return score
    term = Term(AWARDS_HEADING.title, signed(amount), AWARDS_HEADING.rule)
    return Working(score.title, score.total + amount, (*score.terms, term))


@dataclass(frozen=True, eq=False)
class AwardedScore(Part[G]):
    """List it among the parts, and give the ruleset its `standings`. A score that is a currency needs only a ledger."""

    # The standings that follow from the position alone. Each one's first figure is its score.
    by_position: Callable[[View[Any]], list[Standing]]
    # What the score is counted in, as a `Currency` has it.
    name: str
    singular: str = ""
    # Whether another part lists in the ledger sheet what the position is worth.
    is_itemised: bool = False

    @property
    def awardable(self) -> Mapping[str, Currency]:
        return {SCORE: Currency(self.name, self.singular)}

    def standings(self, view: View[Any]) -> list[Standing]:
        table = self.by_position(view)
        if not view.awarded:
            return table
        rows = {row.player: row for row in table}
        figures = {
            player: (with_award(row.figures[0], view.awarded.get(player, 0)), *row.figures[1:])
            for player, row in rows.items()
        }
        winner = next((row.player for row in table if row.has_won_outright), "")
        ranked = rank(figures, dict.fromkeys(rows, ""), winner, [row.player for row in table if row.is_out])
        return [replace(rows[new.player], place=new.place, figures=new.figures) for new in ranked]

    def award(self, context: Context[G], player: str, currency: str, amount: int, reason: str) -> None:
        score = next((row.score for row in context.standings() if row.player == player), None)
        if score is None:
            raise no_force_to_award(context, player)
        if amount < 0 and score + amount < 0:
            held = self.awardable[SCORE].counted(score)
            raise Refusal(f"{context.players[player]} has {held}, and a score cannot be taken below 0.", "CO-6")
        game = context.game
        self.add(game, player, amount)
        game.awards_made += 1
        context.record(
            SCORE_AWARD, EVERYONE, game.awards_made, ScoreAward(player, amount, reason, game.turn, context.now)
        )

    def add(self, game: G, player: str, amount: int) -> None:
        """Keeps the award. Rules that read the score from their own state override this, to keep it there."""
        game.awarded[player] = game.awarded.get(player, 0) + amount

    def withdraw(self, context: Context[G], player: str) -> None:
        context.game.awarded.pop(player, None)

    def postings(self, view: View[Any], records: Records) -> Iterator[Posting]:
        """Lists nothing until there is an award, and then rows that add up to each score."""
        found = records.records(SCORE_AWARD, EVERYONE, _EVERY_LINE, _EVERY_LINE)
        if not found:
            return
        awards = [msgspec.json.decode(data, type=ScoreAward) for _, data in reversed(found)]
        for row in self.standings(view):
            own = [award for award in awards if award.player == row.player]
            from_play = row.score - sum(award.amount for award in own)
            if from_play and not self.is_itemised:
                yield Posting(row.player, "From play", from_play, self.name)
            for award in own:
                yield Posting(row.player, Awarded(award.reason).words(), award.amount, self.name)
