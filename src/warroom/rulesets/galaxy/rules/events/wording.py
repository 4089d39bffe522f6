"""What the events share for putting facts into words. The log names everyone, and a briefing says "you"."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed, sentence
from warroom.engine.working import Term, Working
from warroom.kit.rolls import roll_off_working


class Reader(NamedTuple):
    """The player whom a sentence speaks to, if any."""

    player: Player | None = None

    def is_player(self, player: Player) -> bool:
        return self.player is not None and self.player.id == player.id

    def name(self, player: Player) -> str:
        return "you" if self.is_player(player) else str(player)

    def names(self, players: Sequence[Player]) -> str:
        return listed(map(self.name, players))

    def verb(self, player: Player, after_you: str, after_a_name: str) -> str:
        return after_you if self.is_player(player) else after_a_name

    def does(self, player: Player, after_you: str, after_a_name: str) -> str:
        """Gives a subject with its verb, such as "you attack" or "Ana attacks"."""
        return f"{self.name(player)} {self.verb(player, after_you, after_a_name)}"

    def all_do(self, players: Sequence[Player], after_several: str, after_a_name: str) -> str:
        if len(players) == 1:
            return self.does(players[0], after_several, after_a_name)
        return f"{self.names(players)} {after_several}"

    def own(self, player: Player, thing: str) -> str:
        """Says whose a thing is, such as "your fleet" or "the fleet of Ana"."""
        return f"your {thing}" if self.is_player(player) else f"the {thing} of {player}"


ANYONE = Reader()


class BriefingEvent(Event, frozen=True):
    """An event that its audience finds in their briefings, as well as in the log."""

    def words_for(self, reader: Reader) -> str:
        raise NotImplementedError

    def words(self) -> str:
        return self.words_for(ANYONE)

    def workings(self) -> tuple[Working, ...]:
        """Explains its numbers and shows its dice."""
        return ()


class Survey(Struct, frozen=True, omit_defaults=True):
    """What a fleet or a probe finds at a location."""

    world: str
    cp: int
    owner: Player | None = None
    has_defences: bool = False
    other_fleets: tuple[Player, ...] = ()

    def planet_in_words(self, reader: Reader) -> str:
        text = f"{a_world(self.world)} of {self.cp} CP, {ownership(self.owner, reader)}"
        if self.has_defences:
            text += ", with defences"
        return text

    def words_for(self, reader: Reader) -> str:
        text = f"{self.planet_in_words(reader)}."
        if self.other_fleets:
            verb = "is" if len(self.other_fleets) == 1 else "are"
            text += f" {sentence(fleets_of(self.other_fleets))} {verb} there."
        return text


class Check(Struct, frozen=True):
    """A D6 that had to show at least some number."""

    needed: int
    face: int

    @property
    def has_passed(self) -> bool:
        return self.face >= self.needed

    def working(self, title: str, rule: str) -> Working:
        return Working(f"{title} on {self.needed}+", self.face, (Term("D6", str(self.face), rule, (self.face,)),))


class Throws(Struct, frozen=True):
    """The dice that one party threw in a roll-off, which are several if it tied."""

    player: Player
    faces: tuple[int, ...]


# Highest first. It is empty if there was nobody to roll against.
RollOff = tuple[Throws, ...]


def roll_off_workings(roll_off: RollOff, rule: str) -> tuple[Working, ...]:
    if not roll_off:
        return ()
    return (roll_off_working([(str(throws.player), throws.faces) for throws in roll_off], rule, 6),)


def a_world(kind: str) -> str:
    """Names a type of planet, such as "an agri world", "a research station" or "a mixed forge/hive world"."""
    if "/" in kind:
        name = f"mixed {kind} world"
    elif " " in kind:
        name = kind
    else:
        name = f"{kind} world"
    article = "an" if name[0].lower() in "aeiou" else "a"
    return f"{article} {name}"


def ownership(owner: Player | None, reader: Reader = ANYONE) -> str:
    if owner is None:
        return "neutral"
    return "yours" if reader.is_player(owner) else f"held by {owner}"


def fleets_of(players: tuple[Player, ...]) -> str:
    noun = "fleet" if len(players) == 1 else "fleets"
    return f"the {noun} of {listed(players)}"
