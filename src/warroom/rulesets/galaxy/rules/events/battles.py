"""Events of a game on the table, from its points and mission to its result."""

from typing import Literal

from msgspec import Struct, field

from warroom.engine.events import Event
from warroom.engine.results import Accepted, BattleSettled, Result
from warroom.engine.state import Player
from warroom.engine.text import listed, sentence
from warroom.engine.working import Term, Working
from warroom.rulesets.galaxy.rules.events.wording import ANYONE, BriefingEvent, Reader, RollOff, roll_off_workings

# An invader against the planet's owner, an invader against its natives, two fleets at a neutral planet, or two
# players who had no other game.
BattleKind = Literal["defence", "natives", "duel", "skirmish"]
UNPLAYED_STAKES = (
    "An invader who says that they cannot play backs off. Any other planet at stake rolls to defend itself."
)


class Combatant(Struct, frozen=True, omit_defaults=True):
    """Whoever plays one party of a battle."""

    player: Player
    plays_natives: bool = False
    # Those who share the player's army.
    allies: tuple[Player, ...] = ()

    @property
    def players(self) -> tuple[Player, ...]:
        return (self.player, *self.allies)

    @property
    def short_name(self) -> str:
        return "the natives" if self.plays_natives else listed(self.players)

    def name(self, reader: Reader = ANYONE) -> str:
        name = reader.names(self.players)
        return f"the natives ({name})" if self.plays_natives else name


class Points(Struct, frozen=True):
    """The size of one party's army. Each party learns the other's penalty, but not what it comes from (GX-12)."""

    total: int
    full_army: int
    # These three are percentages. The cut is the difference in penalties, up to the cap.
    penalty: int
    opposing_penalty: int
    cut: int

    def working(self, party: Combatant, opponent: Combatant) -> Working:
        terms = (
            Term("A full army", f"{self.full_army:,}", "GX-12"),
            Term(f"Penalty of {party.short_name}", f"{self.penalty}%", "GX-12"),
            Term(f"Penalty of {opponent.short_name}", f"{self.opposing_penalty}%", "GX-12"),
            Term(self._reason_for_cut(), f"−{self.full_army - self.total:,}", "GX-12"),
        )
        return Working(f"Points for {party.short_name}", self.total, terms)

    def _reason_for_cut(self) -> str:
        difference = self.penalty - self.opposing_penalty
        if difference <= 0:
            return "No greater penalty"
        if difference > self.cut:
            return f"The difference, {self.cut}% at most (of {difference}%)"
        return f"The difference, {self.cut}%"


def points_workings(parties: tuple[Combatant, Combatant], points: tuple[Points, Points]) -> tuple[Working, Working]:
    first, second = parties
    return points[0].working(first, second), points[1].working(second, first)


class GarrisonHelped(BriefingEvent, frozen=True, tag="galaxy.garrison_helped"):
    rule = "GX-27"
    player: Player
    penalty_before: int
    penalty_after: int

    def words_for(self, reader: Reader) -> str:
        penalty = reader.own(self.player, "penalty")
        return f"The garrison takes {penalty} from {self.penalty_before}% to {self.penalty_after}%."


class PenalisedForNumbers(BriefingEvent, frozen=True, tag="galaxy.penalised_for_numbers"):
    rule = "GX-35"
    player: Player
    percent: int

    def words_for(self, reader: Reader) -> str:
        return f"Being on the larger side adds {self.percent}% to {reader.own(self.player, 'penalty')}."


class BattleArranged(BriefingEvent, frozen=True, tag="galaxy.battle_arranged"):
    rule = "GX-12"
    place: str
    parties: tuple[Combatant, Combatant] = field(name="sides")
    points: tuple[Points, Points]

    def words_for(self, reader: Reader) -> str:
        parties = " v ".join(party.name(reader) for party in self.parties)
        sizes = " v ".join(f"{points.total:,}" for points in self.points)
        return f"Battle at {self.place}: {parties}, {sizes}."

    def workings(self) -> tuple[Working, ...]:
        return points_workings(self.parties, self.points)


class DefenderRolled(BriefingEvent, frozen=True, tag="galaxy.defender_rolled"):
    rule = "GX-14"
    defender: Player
    roll_off: RollOff

    def words_for(self, reader: Reader) -> str:
        defends = reader.verb(self.defender, "defend", "defends")
        return sentence(f"{reader.name(self.defender)} won the roll-off, and {defends}.")

    def workings(self) -> tuple[Working, ...]:
        return roll_off_workings(self.roll_off, self.rule)


class MissionThrow(Struct, frozen=True):
    mission: str
    faces: tuple[int, ...]

    def working(self, title: str) -> Working:
        total = sum(self.faces)
        return Working(title, total, (Term("2D6", str(total), "GX-13", self.faces),))


class MissionRolled(BriefingEvent, frozen=True, tag="galaxy.mission_rolled"):
    rule = "GX-13"
    roller: Combatant
    throw: MissionThrow
    # Earlier throws that were too lopsided for two fleets.
    rejected: tuple[MissionThrow, ...] = ()
    # For who rolls, if the parties had equal CP.
    roll_off: RollOff = ()

    def words_for(self, reader: Reader) -> str:
        return f"The mission: {self.throw.mission}, rolled for {self.roller.name(reader)}."

    def workings(self) -> tuple[Working, ...]:
        rejected = [throw.working(f"{throw.mission}, too lopsided") for throw in self.rejected]
        return (*roll_off_workings(self.roll_off, self.rule), *rejected, self.throw.working(self.throw.mission))


class MissionProposed(Event, frozen=True, tag="galaxy.mission_proposed"):
    rule = "GX-13"
    proposer: Player
    mission: str
    # Only between two fleets, since otherwise the planet's party defends.
    defender: Player | None = None

    def words(self) -> str:
        return f"{self.proposer} proposes the mission {_terms_in_words(self.mission, self.defender, ANYONE)}."


class MissionChanged(BriefingEvent, frozen=True, tag="galaxy.mission_changed"):
    rule = "GX-13"
    mission: str
    defender: Player | None = None
    # None if the parties agreed on it.
    chosen_by: Player | None = None

    def words_for(self, reader: Reader) -> str:
        how = f"chosen by {reader.name(self.chosen_by)}" if self.chosen_by else "as agreed"
        return f"The mission is now {_terms_in_words(self.mission, self.defender, reader)}, {how}."


def _terms_in_words(mission: str, defender: Player | None, reader: Reader) -> str:
    if defender is None:
        return f"“{mission}”"
    return f"“{mission}”, with {reader.name(defender)} defending"


class MissionKept(Event, frozen=True, tag="galaxy.mission_kept"):
    rule = "GX-13"
    mission: str
    kept_by: Player

    def words(self) -> str:
        return f"The mission stays “{self.mission}”, since {self.kept_by} would rather keep it."


class QuestionAsked(Event, frozen=True, tag="galaxy.question_asked"):
    rule = "GX-17"
    player: Player
    question: str

    def words(self) -> str:
        return f"{self.player} asks the gamesmaster: “{self.question}”"


class QuestionDismissed(Event, frozen=True, tag="galaxy.question_dismissed"):
    rule = "GX-17"

    def words(self) -> str:
        return "The gamesmaster leaves the rest to the players."


class BattleAdjourned(BriefingEvent, frozen=True, tag="galaxy.battle_adjourned"):
    rule = "GX-17"
    place: str
    attacker: Player

    def words_for(self, reader: Reader) -> str:
        misses = reader.does(self.attacker, "miss", "misses")
        return f"The game at {self.place} carries over to the next turn, and {misses} a move."


class BattleCarriedOver(BriefingEvent, frozen=True, tag="galaxy.battle_carried_over"):
    rule = "GX-15"
    place: str

    def words_for(self, reader: Reader) -> str:
        return f"The battle at {self.place}: it carries over."


class BattleDropped(BriefingEvent, frozen=True, tag="galaxy.battle_dropped"):
    rule = "GX-17"
    place: str

    def words_for(self, reader: Reader) -> str:
        return f"The game at {self.place} is dropped, since one side has been eliminated."


class BattleNeverPlayed(BriefingEvent, frozen=True, tag="galaxy.battle_never_played"):
    rule = "CO-2"
    place: str
    planet_defends_itself: bool = False
    backing_off: tuple[Player, ...] = ()

    def words_for(self, reader: Reader) -> str:
        if self.planet_defends_itself:
            outcome = "Only the attacker was ready, so the planet rolls to defend itself."
        elif self.backing_off:
            outcome = sentence(f"{listed(map(reader.name, self.backing_off))} will back off.")
        else:
            outcome = "Both fleets stay."
        return f"The game at {self.place} counts as never played. {outcome}"


class PlanetStaked(BriefingEvent, frozen=True, tag="galaxy.planet_staked"):
    rule = "GX-32"
    place: str
    invader: Player

    def words_for(self, reader: Reader) -> str:
        wins = reader.does(self.invader, "win", "wins")
        return f"The natives of {self.place} give in if {wins} this turn's skirmish."


class SkirmishJoined(BriefingEvent, frozen=True, tag="galaxy.skirmish_joined"):
    rule = "GX-32"
    player: Player
    ally: Player
    opponent: Player

    def words_for(self, reader: Reader) -> str:
        joins = reader.does(self.player, "join", "joins")
        return sentence(f"{joins} {reader.name(self.ally)} in the skirmish against {reader.name(self.opponent)}.")


class SkirmishNeverPlayed(BriefingEvent, frozen=True, tag="galaxy.skirmish_never_played"):
    rule = "GX-32"
    parties: tuple[Combatant, Combatant]

    def words_for(self, reader: Reader) -> str:
        parties = " v ".join(party.name(reader) for party in self.parties)
        return f"The skirmish of {parties} counts as never played. {UNPLAYED_STAKES}"


class BattleResult(Result, frozen=True, kw_only=True, tag="galaxy.battle_result"):
    """Its first party is the invader or challenger. The natives' party is listed as whoever played them."""

    rule = "GX-15"
    kind: BattleKind
    # Whether the invader is a rebel.
    is_raid: bool = False

    @property
    def versus(self) -> str:
        if self.kind != "natives":
            return super().versus
        invaders, [stand_in] = self._players
        return f"{listed(invaders)} v {Combatant(stand_in, plays_natives=True).name()}"

    def words(self) -> str:
        return self.words_for(ANYONE)

    def words_for(self, reader: Reader) -> str:
        invaders, opponents = self._players
        if not self.winners and self.kind == "skirmish":
            return f"{reader.all_do(invaders, 'draw', 'draws')} with {reader.names(opponents)}"
        if not self.winners and self.kind == "duel":
            return f"a draw, so {self.place} stays neutral"
        if not self.winners:
            return f"a draw, so {self.place} holds, and {reader.names(invaders)} may move on past it"
        losers = opponents if self.winners == invaders else invaders
        if self.kind == "skirmish":
            return f"{reader.all_do(self.winners, 'win', 'wins')} the skirmish against {reader.names(losers)}"
        backs_off = f"{reader.all_do(losers, 'back', 'backs')} off"
        if self.kind == "duel":
            return f"{self._conquest(reader)}, and {backs_off}"
        if self.winners == invaders:
            return self._conquest(reader)
        return f"{self.place} holds, and {backs_off}"

    def _conquest(self, reader: Reader) -> str:
        leader, *allies = self.winners
        if self.is_raid and self.kind != "duel":
            conquers = reader.does(leader, "win and free", "wins and frees")
        else:
            conquers = reader.does(leader, "win and take", "wins and takes")
        help_given = f" with {reader.names(allies)}" if allies else ""
        return f"{conquers} {self.place}{help_given}"

    @property
    def _players(self) -> tuple[tuple[Player, ...], tuple[Player, ...]]:
        first, second = self.sides
        return first.players, second.players


class ResultAccepted(BriefingEvent, frozen=True, tag="galaxy.result_accepted"):
    """A report is final. It takes effect later, with the turn's other results."""

    rule = "GX-15"
    result: BattleResult
    accepted: Accepted | None

    def words_for(self, reader: Reader) -> str:
        how = f" ({self.accepted})" if self.accepted else ""
        return f"With the results: {self.result.words_for(reader)}{how}."


class BattleFought(BriefingEvent, BattleSettled[BattleResult], frozen=True, tag="galaxy.battle_fought"):
    """A battle's result takes effect."""

    def words_for(self, reader: Reader) -> str:
        return f"The battle at {self.result.place}: {self.result.words_for(reader)}."
