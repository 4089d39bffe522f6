"""One battle: its forces, its result or the lack of one, and the retreats that follow."""

from collections.abc import Sequence

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.results import BattleSettled, Result
from warroom.engine.state import Player
from warroom.engine.text import count, listed, sentence
from warroom.rulesets.sector_war.rules.cards import CardCount


def battle_at(system: str) -> str:
    """Names a battle by its system. A skirmish has none."""
    return f"the battle at {system}" if system else "the skirmish"


def _losses_in_words(lost: Sequence[CardCount]) -> list[str]:
    """Names every card that leaves play, in up to two sentences without their full stops."""
    sentences = []
    if characters := [card for card in lost if card.is_unique]:
        sentences.append(f"Gone for good: {listed(characters)}")
    if others := [card for card in lost if not card.is_unique]:
        sentences.append(f"Lost: {listed(others)}")
    return sentences


class ForcePicked(Event, frozen=True, tag="sector.force_picked"):
    rule = "AR-15"
    player: Player
    system: str
    ships: int
    squadrons: int
    points: int

    def words(self) -> str:
        force = f"{count(self.ships, 'ship')} and {count(self.squadrons, 'squadron')}"
        return f"{self.player} brings {force} to {self.system or 'a skirmish'}: {count(self.points, 'point')}."


class Reward(Struct, frozen=True):
    player: Player
    cp: int


class DamagedShip(Struct, frozen=True):
    owner: Player
    name: str
    damage: int


class BattleResult(Result, frozen=True, kw_only=True, tag="sector.battle_result"):
    rule = "AR-16"
    is_loud = True
    margin: int
    rewards: tuple[Reward, ...]
    was_conceded: bool = False
    # Those who conceded with nowhere to go, and so lose every fleet there.
    trapped: tuple[Player, ...] = ()
    lost: tuple[CardCount, ...] = ()
    # The ships that fought, and carry damage away.
    damaged: tuple[DamagedShip, ...] = ()

    def words(self) -> str:
        where = f"at {self.place}" if self.place else "a skirmish"
        victory = f"{super().words()} {where} by {self.margin}"
        if self.was_conceded:
            victory += ", as the enemy concedes"
        rewards = listed(f"{reward.cp} CP to {reward.player}" for reward in self.rewards)
        sentences = [f"{victory}: {rewards}"]
        if self.trapped:
            sentences.append(f"With nowhere to go, every fleet of {listed(self.trapped)} there is lost")
        return ". ".join(sentences + _losses_in_words(self.lost))


class ResultAccepted(BattleSettled[BattleResult], frozen=True, tag="sector.result_accepted"):
    def words(self) -> str:
        # The result may run to several sentences, so how it became final comes first.
        return f"Result ({self.accepted}): {self.result.words()}."


class BattleWentUnplayed(Event, frozen=True, tag="sector.battle_went_unplayed"):
    rule = "CO-2"
    players: tuple[Player, ...]
    system: str
    # The side that alone was ready, if one was.
    holders: tuple[Player, ...] = ()

    def words(self) -> str:
        unplayed = f"The battle at {self.system} was never played."
        if not self.holders:
            return f"{unplayed} Whoever moved in goes back."
        verb = "was" if len(self.holders) == 1 else "were"
        return f"{unplayed} Only {listed(self.holders)} {verb} ready."


class BattleCutShort(Event, frozen=True, tag="sector.battle_cut_short"):
    """The campaign ended before it had a result."""

    rule = "CO-5"
    players: tuple[Player, ...]
    system: str

    def words(self) -> str:
        return sentence(f"{battle_at(self.system)} was never played, and nobody gives ground.")


class BattleDeserted(Event, frozen=True, tag="sector.battle_deserted"):
    """One of its players left the campaign."""

    rule = "CO-4"
    players: tuple[Player, ...]
    system: str

    def words(self) -> str:
        return sentence(f"{battle_at(self.system)} is off.")


class FleetsRetreated(Event, frozen=True, tag="sector.fleets_retreated"):
    rule = "AR-18"
    player: Player
    system: str
    to: str

    def words(self) -> str:
        return f"{self.player} falls back from {self.system} to {self.to}."


class TrappedFleetsStayed(Event, frozen=True, tag="sector.trapped_fleets_stayed"):
    rule = "AR-18"
    player: Player
    system: str

    def words(self) -> str:
        return f"{self.player} has nowhere to go, and stays at {self.system}."


class TrappedFleetsLost(Event, frozen=True, tag="sector.trapped_fleets_lost"):
    rule = "AR-18"
    is_loud = True
    player: Player
    system: str
    lost: tuple[CardCount, ...]

    def words(self) -> str:
        trapped = f"{self.player} has nowhere to go, and loses every fleet at {self.system}"
        return ". ".join([trapped, *_losses_in_words(self.lost)]) + "."
