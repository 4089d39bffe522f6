"""Friendly games, which are recorded and count for nothing."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Struct

from warroom.club.clerical import ClericalEvent
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.records import EVERYONE
from warroom.engine.refusal import Refusal
from warroom.engine.state import GUEST, MOST_PLAYERS, Player
from warroom.engine.text import listed, quoted, sentence
from warroom.engine.view import View

FRIENDLY = "friendly"
MOST_FRIENDLIES = 500
_MOST_GUESTS = 12
_FEWEST_AT_THE_TABLE = 2
_Players = tuple[Annotated[str, one_of("players", "Player")], ...]
_Guests = tuple[Annotated[str, about("A guest's name", min_length=1, max_length=40)], ...]


class Friendly(Struct, frozen=True):
    # A guest is a `Player` with a name, and the id "guest". With no winners, it was a draw.
    winners: tuple[Player, ...]
    others: tuple[Player, ...]
    note: str
    turn: int
    chapter: int
    at: int

    @property
    def result(self) -> str:
        return _result_in_words(self.winners, self.others)


def _result_in_words(winners: tuple[Player, ...], others: tuple[Player, ...]) -> str:
    return f"{listed(winners)} beat {listed(others)}" if winners else f"{listed(others)} drew"


class FriendlyPlayed(ClericalEvent, frozen=True, tag="friendly_played"):
    """Its note is only in the record, so that it can be taken down."""

    rule = "CO-1"
    number: int
    recorder: Player
    winners: tuple[Player, ...]
    others: tuple[Player, ...]

    def words(self) -> str:
        result = _result_in_words(self.winners, self.others)
        return sentence(f"{self.recorder} recorded a friendly, which counts for nothing: {result}.")


class RecordFriendly(Action, frozen=True, tag="record_friendly"):
    """Records a game that counts for nothing. Winners need not be listed twice, and with none it was a draw."""

    label = "Record a friendly"
    is_clerical = True
    players: Annotated[_Players, about("Who played", max_length=MOST_PLAYERS)] = ()
    guests: Annotated[_Guests, about("Guests who played", max_length=_MOST_GUESTS)] = ()
    winners: Annotated[_Players, about("Who won", "Nobody, if it was a draw.", max_length=MOST_PLAYERS)] = ()
    guest_winners: Annotated[_Guests, about("Guests who won", max_length=_MOST_GUESTS)] = ()
    note: Annotated[str, about("A note", "Optional. Everyone can read it.", max_length=300)] = ""

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {player.id: str(player) for player in view.present.values()}
        return {"players": Choices(labels, lambda typed: f"No player is called {quoted(typed)}; add them as a guest.")}

    @classmethod
    def as_it_stands(cls, view: View[Any]) -> "RecordFriendly":
        return cls(players=(view.me,) if view.me else ())

    def check(self, view: View[Any], subject: str) -> None:
        if len(view.friendlies) >= MOST_FRIENDLIES:
            raise Refusal(f"A campaign keeps at most {MOST_FRIENDLIES} friendlies; take one down first.")
        winners, others = self._winners_and_others(view.players)
        if len(winners) + len(others) < _FEWEST_AT_THE_TABLE:
            raise Refusal("A game needs two; tick who played, or name a guest.")
        if not others:
            raise Refusal("Everyone who played is down as a winner. For a draw, name no winner.")

    def _winners_and_others(self, players: dict[str, Player]) -> tuple[tuple[Player, ...], tuple[Player, ...]]:
        winners = _people(players, self.winners, self.guest_winners)
        played = _people(players, self.players, self.guests)
        return tuple(winners.values()), tuple(person for key, person in played.items() if key not in winners)

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        winners, others = self._winners_and_others(context.players)
        recorder = context.person(context.seat)
        campaign.friendlies_recorded += 1
        number = campaign.friendlies_recorded
        campaign.friendlies[number] = tuple(dict.fromkeys((recorder.id, *self.winners, *self.players)))
        friendly = Friendly(winners, others, self.note, context.game.turn, campaign.chapter, context.now)
        context.record(FRIENDLY, EVERYONE, number, friendly)
        context.emit(FriendlyPlayed(number, recorder, winners, others))


def _people(players: dict[str, Player], ids: Iterable[str], guests: Iterable[str]) -> dict[str, Player]:
    """Gives each person once, under a key that is the same however a guest's name is capitalised."""
    return {key: players[key] for key in ids} | {f"{GUEST} {name.casefold()}": Player(GUEST, name) for name in guests}


def removable_friendlies(view: View[Any]) -> list[int]:
    """Lists the numbers of the friendlies that the viewer may take down."""
    return [number for number, seats in view.friendlies.items() if view.is_gamesmaster or view.me in seats]


class FriendlyTakenDown(ClericalEvent, frozen=True, tag="friendly_taken_down"):
    number: int
    by: Player

    def words(self) -> str:
        return sentence(f"{self.by} took down a friendly that had been recorded.")


class TakeDownFriendly(Action, frozen=True, tag="take_down_friendly"):
    """Takes down a friendly that you recorded or played in or, for a gamesmaster, any."""

    label = "Take it down"
    warning = "Take this friendly down?"
    is_clerical = True
    friendly: Annotated[str, one_of("friendlies", "Friendly")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {str(number): f"Friendly {number}" for number in removable_friendlies(view)}
        return {"friendlies": Choices(labels, lambda _: "That friendly is not yours to take down, or is down already.")}

    def apply(self, context: MoveContext[Any]) -> None:
        number = int(self.friendly)
        del context.campaign.friendlies[number]
        context.record(FRIENDLY, EVERYONE, number, None)
        context.emit(FriendlyTakenDown(number, context.person(context.seat)))
