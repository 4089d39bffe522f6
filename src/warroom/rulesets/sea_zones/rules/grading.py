"""Who won an Encounter, and by what margin (SZ-32, SZ-33, SZ-36)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from warroom.engine.state import Player
from warroom.engine.working import Term, Working
from warroom.rulesets.sea_zones.rules.settings import VICTORIES, Grade, HouseRules


@dataclass(frozen=True, kw_only=True)
class Grading:
    # Victory Points, by player.
    scores: dict[str, int]
    conceded: tuple[str, ...]
    limit: int
    is_bloodless: bool
    rules: HouseRules

    @cached_property
    def _ranked(self) -> list[str]:
        """Best first, with any who conceded after all who fought on."""
        return sorted(self.scores, key=lambda player: (player in self.conceded, -self.scores[player]))

    def grades(self) -> dict[str, Grade]:
        if self.is_bloodless:
            return dict.fromkeys(self.scores, "draw")
        top, second = self._ranked[:2]
        grades: dict[str, Grade] = dict.fromkeys(self.scores, "defeat")
        if margins := self._margins_beaten(second):
            grades[top] = VICTORIES[margins - 1]
        elif second in self.conceded:
            grades[top] = "marginal"
        else:
            for player in self.scores:
                if player not in self.conceded and not self._margins_beaten(player):
                    grades[player] = "draw"
        return grades

    def working(self, players: Mapping[str, Player]) -> Working:
        """Explains the top score's lead over the next."""
        top, second = self._ranked[:2]
        difference = f"{self.scores[top]:,} − {self.scores[second]:,}"
        terms = [Term(f"{players[top]} less {players[second]}", difference, "SZ-32")]
        basis = f"the VP of {players[second]}" if self.rules.lead_against == "loser" else "the limit"
        for victory, margin in zip(VICTORIES, self.rules.margins, strict=True):
            label = f"{victory.capitalize()}: over {margin}% of {self._basis(second):,}, {basis}"
            terms.append(Term(label, "yes" if self._is_beaten_by(margin, second) else "no", "SZ-32"))
        if second in self.conceded:
            terms.append(Term(f"{players[second]} conceded", "at least Marginal", "SZ-32"))
        if self.is_bloodless:
            terms.append(Term("No model was harmed", "nobody wins", "SZ-33"))
        return Working("The lead", self._lead_over(second), tuple(terms))

    def _lead_over(self, player: str) -> int:
        return self.scores[self._ranked[0]] - self.scores[player]

    def _basis(self, player: str) -> int:
        """Gives what the lead over that player is measured against."""
        return self.scores[player] if self.rules.lead_against == "loser" else self.limit

    def _is_beaten_by(self, margin: int, player: str) -> bool:
        return self._lead_over(player) * 100 > self._basis(player) * margin

    def _margins_beaten(self, player: str) -> int:
        return sum(1 for margin in self.rules.margins if self._is_beaten_by(margin, player))
