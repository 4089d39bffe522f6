"""Who won an Encounter, and by what margin (SZ-32, SZ-33, SZ-36)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.engine.working import Term, Working
from warroom.rulesets.sea_zones.rules.settings import VICTORIES, Grade, HouseRules

# A player, or a pair in a 2 v 2.
Team = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Grading:
    # Victory Points, by team.
    scores: dict[Team, int]
    conceded: tuple[Team, ...]
    limit: int
    is_bloodless: bool
    rules: HouseRules

    @cached_property
    def _ranked(self) -> list[Team]:
        """Best first, with any who conceded after all who fought on."""
        return sorted(self.scores, key=lambda team: (team in self.conceded, -self.scores[team]))

    def grades(self) -> dict[Team, Grade]:
        if self.is_bloodless:
            return dict.fromkeys(self.scores, "draw")
        top, second = self._ranked[:2]
        grades: dict[Team, Grade] = dict.fromkeys(self.scores, "defeat")
        if margins := self._margins_beaten(second):
            grades[top] = VICTORIES[margins - 1]
        elif second in self.conceded:
            grades[top] = "marginal"
        else:
            for team in self.scores:
                if team not in self.conceded and not self._margins_beaten(team):
                    grades[team] = "draw"
        return grades

    def working(self, players: Mapping[str, Player]) -> Working:
        """Explains the top score's lead over the next."""
        top, second = self._ranked[:2]
        names = {team: listed(players[member] for member in team) for team in self.scores}
        difference = f"{self.scores[top]:,} − {self.scores[second]:,}"
        terms = [Term(f"{names[top]} less {names[second]}", difference, "SZ-32")]
        basis = f"the VP of {names[second]}" if self.rules.lead_against == "loser" else "the limit"
        for victory, margin in zip(VICTORIES, self.rules.margins, strict=True):
            label = f"{victory.capitalize()}: over {margin}% of {self._basis(second):,}, {basis}"
            terms.append(Term(label, "yes" if self._is_beaten_by(margin, second) else "no", "SZ-32"))
        if second in self.conceded:
            terms.append(Term(f"{names[second]} conceded", "at least Marginal", "SZ-32"))
        if self.is_bloodless:
            terms.append(Term("No model was harmed", "nobody wins", "SZ-33"))
        return Working("The lead", self._lead_over(second), tuple(terms))

    def _lead_over(self, team: Team) -> int:
        return self.scores[self._ranked[0]] - self.scores[team]

    def _basis(self, team: Team) -> int:
        """Gives what the lead over that team is measured against."""
        return self.scores[team] if self.rules.lead_against == "loser" else self.limit

    def _is_beaten_by(self, margin: int, team: Team) -> bool:
        return self._lead_over(team) * 100 > self._basis(team) * margin

    def _margins_beaten(self, team: Team) -> int:
        return sum(1 for margin in self.rules.margins if self._is_beaten_by(margin, team))
