"""The result of an Encounter, as the log, the sheets and the chronicle read it."""

from warroom.engine.results import Result
from warroom.engine.text import listed
from warroom.rulesets.sea_zones.rules.settings import VICTORIES, Grade, grade_name


class EncounterResult(Result, frozen=True, kw_only=True, tag="sea_zones.encounter_result"):
    """Each of its `sides` is a player or, in a 2 v 2, a pair, with the points fielded and the Victory Points."""

    rule = "SZ-32"
    # One for each of its `sides`.
    grades: tuple[Grade, ...]
    is_bloodless: bool = False

    def words(self) -> str:
        text = f"{self._outcome()}, {self._scoreline()}"
        if self.is_bloodless:
            text += ", with no model harmed and nothing awarded"
        return text

    def _outcome(self) -> str:
        for grade in self.grades:
            if grade in VICTORIES:
                return f"a {grade_name(grade)} for {listed(self.winners)}"
        if len(self.sides) == 2:
            return "a draw"
        level = [side.players[0] for side, grade in zip(self.sides, self.grades, strict=True) if grade == "draw"]
        return f"a draw between {listed(level)}"

    def _scoreline(self) -> str:
        """Puts the defeated last, since a player who conceded may have the best score."""
        scores = [(grade != "defeat", side.score or 0) for side, grade in zip(self.sides, self.grades, strict=True)]
        return " to ".join(f"{score:,}" for _, score in sorted(scores, reverse=True))
