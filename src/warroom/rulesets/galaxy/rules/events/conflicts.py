"""Events that lead up to a battle: threats, challenges, attacks, and the search for someone to play the natives."""

from msgspec import field

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import sentence
from warroom.engine.working import Working
from warroom.rulesets.galaxy.rules.events.wording import (
    BriefingEvent,
    Check,
    Reader,
    RollOff,
    fleets_of,
    roll_off_workings,
)


class ArrivedAtUnfinishedBattle(BriefingEvent, frozen=True, tag="galaxy.arrived_at_unfinished_battle"):
    rule = "GX-10"
    place: str

    def words_for(self, reader: Reader) -> str:
        return f"{self.place} is still being fought over. Other fleets wait, or pass on next move."


class PlanetThreatened(BriefingEvent, frozen=True, tag="galaxy.planet_threatened"):
    rule = "GX-11"
    owner: Player
    place: str
    invaders: tuple[Player, ...]

    def words_for(self, reader: Reader) -> str:
        return sentence(f"{fleets_of(self.invaders)} may attack {reader.name(self.owner)} at {self.place}.")


class ChallengeMade(BriefingEvent, frozen=True, tag="galaxy.challenge_made"):
    rule = "GX-9"
    challenger: Player
    rival: Player
    place: str

    def words_for(self, reader: Reader) -> str:
        challenges = reader.does(self.challenger, "challenge", "challenges")
        return sentence(f"{challenges} {reader.name(self.rival)} for {self.place}.")


class NoChallengeMade(Event, frozen=True, tag="galaxy.no_challenge_made"):
    rule = "GX-9"
    player: Player

    def words(self) -> str:
        return f"{self.player} makes no challenge."


class ChallengeDeclined(BriefingEvent, frozen=True, tag="galaxy.challenge_declined"):
    rule = "GX-9"
    player: Player
    allies: tuple[Player, ...] = ()

    def words_for(self, reader: Reader) -> str:
        return sentence(f"{reader.names((self.player, *self.allies))} will back off rather than fight.")


class OthersBeganDuel(BriefingEvent, frozen=True, tag="galaxy.others_began_duel"):
    rule = "GX-10"
    place: str

    def words_for(self, reader: Reader) -> str:
        return f"Two other fleets fight for {self.place}. Wait, or pass on next move."


class InvaderDecided(BriefingEvent, frozen=True, tag="galaxy.invader_decided"):
    rule = "GX-11"
    player: Player
    place: str
    presses_on: bool
    by_default: bool = False

    def words_for(self, reader: Reader) -> str:
        if self.presses_on:
            decision = f"{reader.does(self.player, 'press', 'presses')} on against {self.place}."
        else:
            decision = f"{reader.does(self.player, 'do', 'does')} not attack {self.place}."
        return f"Being silent, {decision}" if self.by_default else sentence(decision)


class AttackerChosen(BriefingEvent, frozen=True, tag="galaxy.attacker_chosen"):
    rule = "GX-10"
    attacker: Player
    place: str
    roll_off: RollOff = ()
    # Those who join in the attack.
    allies: tuple[Player, ...] = ()

    def words_for(self, reader: Reader) -> str:
        how = "won the roll-off" if self.roll_off else "arrived first"
        attacks = reader.verb(self.attacker, "attack", "attacks")
        attack = sentence(f"{reader.name(self.attacker)} {how}, and {attacks} {self.place}")
        if self.allies:
            return f"{attack} with {reader.names(self.allies)}."
        return f"{attack}. The others wait, or pass on next move."

    def workings(self) -> tuple[Working, ...]:
        return roll_off_workings(self.roll_off, self.rule)


class ThreatResolved(BriefingEvent, frozen=True, tag="galaxy.threat_resolved"):
    rule = "GX-11"
    owner: Player
    place: str
    attacker: Player | None
    # Those who join in the attack.
    allies: tuple[Player, ...] = ()

    def words_for(self, reader: Reader) -> str:
        attacks = (
            reader.all_do((self.attacker, *self.allies), "attack", "attacks") if self.attacker else "Nobody attacks"
        )
        return f"{attacks} {reader.name(self.owner)} at {self.place}."


class DefenceChosen(Event, frozen=True, tag="galaxy.defence_chosen"):
    rule = "GX-11"
    # The planet's owner, or an ally of theirs.
    defender: Player = field(name="owner")
    place: str

    def words(self) -> str:
        return f"{self.defender} will defend {self.place}."


class DefenceDeclined(BriefingEvent, frozen=True, tag="galaxy.defence_declined"):
    rule = "GX-11"
    owner: Player
    by_default: bool = False

    def words_for(self, reader: Reader) -> str:
        decision = f"{reader.does(self.owner, 'defend', 'defends')} nothing this turn."
        return f"Being silent, {decision}" if self.by_default else sentence(decision)


class PlanetLeftUndefended(BriefingEvent, frozen=True, tag="galaxy.planet_left_undefended"):
    rule = "GX-18"
    place: str
    attacker: Player

    def words_for(self, reader: Reader) -> str:
        return f"{self.place} is left to defend itself against {reader.name(self.attacker)}. It rolls with the results."


class NativesReacted(BriefingEvent, frozen=True, tag="galaxy.natives_reacted"):
    rule = "GX-8"
    place: str
    attacker: Player
    # None for natives who never resist.
    resistance: Check | None

    @property
    def resists(self) -> bool:
        return self.resistance is not None and self.resistance.has_passed

    def words_for(self, reader: Reader) -> str:
        attacker = reader.name(self.attacker)
        if self.resists:
            return f"The natives of {self.place} resist {attacker}, and must be fought."
        return f"{self.place} does not resist. {sentence(attacker)} will occupy it with the results."

    def workings(self) -> tuple[Working, ...]:
        return (self.resistance.working("Natives resist", "GX-3"),) if self.resistance else ()


class VolunteersSought(Event, frozen=True, tag="galaxy.volunteers_sought"):
    rule = "GX-8"

    def words(self) -> str:
        return "The gamesmaster asked the free players for a stand-in."


class VolunteerDeclined(Event, frozen=True, tag="galaxy.volunteer_declined"):
    rule = "GX-8"
    player: Player

    def words(self) -> str:
        return f"{self.player} will not stand in this turn."


class StandInFound(Event, frozen=True, tag="galaxy.stand_in_found"):
    rule = "GX-8"
    stand_in: Player

    def words(self) -> str:
        return f"The natives will be played by {self.stand_in}."


class InvasionReferred(Event, frozen=True, tag="galaxy.invasion_referred"):
    rule = "GX-8"
    invader: Player
    place: str

    def words(self) -> str:
        return f"{self.invader} can find no stand-in for {self.place}."


class NoStandInFound(BriefingEvent, frozen=True, tag="galaxy.no_stand_in_found"):
    rule = "GX-8"
    place: str
    by_default: bool = False

    def words_for(self, reader: Reader) -> str:
        why = "Time ran out" if self.by_default else "None was found"
        return f"{self.place} has no stand-in. {why}, so it rolls to defend itself with the results."


class StandInWithdrew(BriefingEvent, frozen=True, tag="galaxy.stand_in_withdrew"):
    rule = "GX-8"
    place: str
    stand_in: Player

    def words_for(self, reader: Reader) -> str:
        return f"The natives of {self.place} need another player, in place of {reader.name(self.stand_in)}."


class StandInLeft(BriefingEvent, frozen=True, tag="galaxy.stand_in_left"):
    rule = "CO-4"

    def words_for(self, reader: Reader) -> str:
        return "The stand-in has left, so the natives need another."


class DefenderLeft(BriefingEvent, frozen=True, tag="galaxy.defender_left"):
    rule = "GX-35"
    leaver: Player
    place: str

    def words_for(self, reader: Reader) -> str:
        return f"{self.leaver} has left, so {self.place} needs another defender."


class ConflictAbandoned(BriefingEvent, frozen=True, tag="galaxy.conflict_abandoned"):
    rule = "CO-4"
    leaver: Player
    place: str

    def words_for(self, reader: Reader) -> str:
        return f"{self.leaver} has left, so there is no more fighting at {self.place}."


class ConflictLapsed(BriefingEvent, frozen=True, tag="galaxy.conflict_lapsed"):
    rule = "CO-5"
    place: str

    def words_for(self, reader: Reader) -> str:
        return f"The campaign ended before the fight for {self.place} was decided. It lapses, and nobody gives ground."
