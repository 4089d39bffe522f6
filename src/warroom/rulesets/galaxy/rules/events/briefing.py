"""What a player's briefing can hold."""

from msgspec import Struct

from warroom.engine.working import Working
from warroom.rulesets.galaxy.rules.events import battles, conflicts, empires, movement, results, setup
from warroom.rulesets.galaxy.rules.events.wording import BriefingEvent, Reader


class OldBriefingLine(BriefingEvent, frozen=True, tag="galaxy.old_briefing_line"):
    """A line from stored format 1, which kept only words. It goes with the next move, as any briefing does."""

    text: str
    rule_id: str
    old_workings: tuple[Working, ...] = ()
    # For each name in the text, the same line as that player is to read it.
    addressed: tuple[tuple[str, str], ...] = ()
    is_shared_intelligence: bool = False

    @property
    def rule(self) -> str:
        return self.rule_id

    def words_for(self, reader: Reader) -> str:
        return dict(self.addressed).get(str(reader.player), self.text)

    def workings(self) -> tuple[Working, ...]:
        return self.old_workings


# A stored briefing is read back by these types' tags.
AnyBriefingEvent = (
    setup.FleetPlaced
    | movement.ProbeReported
    | movement.FleetReported
    | movement.FleetsCameLater
    | movement.FleetBackedOff
    | movement.ScannerReported
    | conflicts.ArrivedAtUnfinishedBattle
    | conflicts.PlanetThreatened
    | conflicts.ChallengeMade
    | conflicts.ChallengeDeclined
    | conflicts.OthersBeganDuel
    | conflicts.InvaderDecided
    | conflicts.AttackerChosen
    | conflicts.ThreatResolved
    | conflicts.DefenceDeclined
    | conflicts.PlanetLeftUndefended
    | conflicts.NativesReacted
    | conflicts.NoStandInFound
    | conflicts.StandInWithdrew
    | conflicts.StandInLeft
    | conflicts.DefenderLeft
    | conflicts.ConflictAbandoned
    | conflicts.ConflictLapsed
    | battles.GarrisonHelped
    | battles.PenalisedForNumbers
    | battles.BattleArranged
    | battles.DefenderRolled
    | battles.MissionRolled
    | battles.MissionChanged
    | battles.BattleAdjourned
    | battles.BattleCarriedOver
    | battles.BattleDropped
    | battles.BattleNeverPlayed
    | battles.PlanetStaked
    | battles.SkirmishJoined
    | battles.SkirmishNeverPlayed
    | battles.ResultAccepted
    | battles.BattleFought
    | results.PlanetDefendedItself
    | results.PlanetTaken
    | results.PlanetFreed
    | results.PlanetLostToLeaver
    | results.EmpireFell
    | empires.IntelligenceShared
    | OldBriefingLine
)


class BriefingItem(Struct, frozen=True):
    turn: int
    event: AnyBriefingEvent

    @property
    def is_shared_intelligence(self) -> bool:
        if isinstance(self.event, OldBriefingLine):
            return self.event.is_shared_intelligence
        return isinstance(self.event, empires.IntelligenceShared)
