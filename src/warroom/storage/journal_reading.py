"""The journal as a gamesmaster who sees every secret reads it: who did what, and what has become of it."""

from typing import Literal, NamedTuple

from warroom.club.powers import PLAYER_POWERS
from warroom.engine.log import Line
from warroom.engine.refusal import Stale
from warroom.engine.state import GAMESMASTER, Player
from warroom.history.changes import Changes
from warroom.history.timeline import JournalEntry, stretch_from
from warroom.storage.journal import Journal
from warroom.storage.seat_session import SeatSession

# How far back one page of the journal looks for entries that match.
_MOST_SEARCHED = 3000

Fate = Literal["stands", "replaced", "struck", "rewound"]


class ListedEntry(NamedTuple):
    entry: JournalEntry
    # What its maker was told.
    lines: list[Line]
    # Whose move it was, if it was a player's. A gamesmaster who plays makes such moves from the gamesmaster's seat.
    player: Player | None

    def matches(self, words: list[str]) -> bool:
        move = self.entry.move
        who = self.player.name if self.player else move.seat
        told = " ".join(f"turn {line.turn} {line.text}" for line in self.lines)
        text = f"{who} {move.action.label} {told}".casefold()
        return all(word in text for word in words)


class JournalPage(NamedTuple):
    # Newest first.
    entries: list[ListedEntry]
    # The entry that the next page starts from, or 0 if there is none.
    older: int


def read_entry(session: SeatSession, number: int) -> ListedEntry:
    _, journal = session.behind_the_seal()
    if not 0 < number <= journal.last:
        raise Stale("The journal has no such entry.")
    return _listed(session, journal, number)


def read_page(session: SeatSession, until: int, most: int, search: str = "") -> JournalPage:
    """Lists the entries, back from `until`, whose maker, label or lines have all the words of a search."""
    _, journal = session.behind_the_seal()
    words = search.casefold().split()
    newest = min(until, journal.last)
    found: list[ListedEntry] = []
    older = 0
    for number in range(newest, max(0, newest - _MOST_SEARCHED), -1):
        listed = _listed(session, journal, number)
        if not words or listed.matches(words):
            found.append(listed)
        older = number - 1
        if len(found) == most:
            break
    return JournalPage(found, older)


def fate_of(session: SeatSession, number: int) -> Fate:
    """Says what corrections have made of an entry."""
    campaign, journal = session.behind_the_seal()
    if campaign.last_correction <= number:
        return "stands"
    stretch = stretch_from(journal, number)
    entry = next((entry for entry in stretch.entries if entry.number == number), None)
    if entry is None:
        return "rewound"
    changes = Changes.made_in(stretch)
    if changes.move_for(session.ruleset, entry) is None:
        return "struck"
    change = changes.instead.get(number)
    return "replaced" if change and change.action else "stands"


def _listed(session: SeatSession, journal: Journal, number: int) -> ListedEntry:
    entry = journal.entry(number)
    receipt = journal.receipt(number)
    seat = entry.move.seat
    if seat == GAMESMASTER:
        player = receipt.player or session.view.gamesmaster_plays
        if player and _was_made_as(player, journal, entry):
            seat = player
    return ListedEntry(entry, receipt.lines, session.view.players.get(seat))


def _was_made_as(player: str, journal: Journal, entry: JournalEntry) -> bool:
    """Whether a move from the gamesmaster's seat was made as the player whom they play."""
    move = entry.move
    if not move.task:
        return type(move.action) in PLAYER_POWERS and getattr(move.action, "player", None) in (None, player)
    tasks = journal.ruleset.open_tasks(journal.position(entry.number - 1), [player])
    return any(task.id == move.task and GAMESMASTER not in task.owners for task in tasks)
