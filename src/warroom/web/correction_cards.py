"""Putting journal entries, changes and conflicts into words, for the pages on which a gamesmaster corrects things."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from warroom.club.corrections import Change
from warroom.engine.log import Line
from warroom.engine.state import CLOCK, DEPUTY, GAMESMASTER, GUEST, HOST
from warroom.engine.view import View
from warroom.history.conflicts import Conflict, Remedy
from warroom.history.review import Review
from warroom.storage.journal_reading import ListedEntry, read_entry
from warroom.storage.seat_session import SeatSession

MOST_CONFLICTS_SHOWN = 40

_SEATS = {
    CLOCK: "The clock",
    GUEST: "A newcomer",
    HOST: "The host",
    DEPUTY: "The second gamesmaster",
    GAMESMASTER: "The gamesmaster",
}
_CHANGES = {
    "replace": "Corrected",
    "drop": "Struck out",
    "allow": "Stands, as a debt",
    "dice": "With real dice",
    "stop": "Play goes on from just before this",
    "insert": "An answer is put in before this",
    "default": "A default is given before this",
    "retract": "Taken back, with all that was proposed for it",
}
_PROPOSALS: dict[Remedy, str] = {
    "debt": "Let it stand, as a debt.",
    "legal_part": "Keep as much of it as the rules allow.",
    "other_task": "Let it answer what would have been asked instead.",
    "gamesmasters_report": "Enter the same result as the gamesmaster's.",
    "default": "Give the default.",
    "answer": "Put in an answer that keeps the battle.",
    "strike": "Strike it out.",
    "stop": "Strike out this and all after it.",
}


class EntryCard(NamedTuple):
    number: int
    heading: str
    # Its turn, if it has one, and how the log told of it.
    summary: str


class ChangeCard(NamedTuple):
    entry: EntryCard
    how: str


class ConflictCard(NamedTuple):
    heading: str
    why: str
    proposal: str
    # How the log would tell of what is proposed.
    outcome: str = ""
    loses_a_battle: bool = False
    # The rest are only for a gamesmaster who sees every secret.
    number: int = 0
    # None if the conflict is a question that nobody answered.
    entry: EntryCard | None = None
    link_label: str = ""
    link: str = ""
    can_be_struck: bool = False
    can_stop: bool = False


class Conflicts(NamedTuple):
    cards: list[ConflictCard]
    total: int
    battles_lost: int

    @property
    def not_shown(self) -> int:
        return self.total - len(self.cards)


def entry_card(listed: ListedEntry) -> EntryCard:
    move = listed.entry.move
    who = str(listed.player) if listed.player else _SEATS.get(move.seat, _SEATS[GAMESMASTER])
    summary = _summary(listed.lines)
    if listed.lines and listed.lines[0].turn:
        summary = f"Turn {listed.lines[0].turn} · {summary}"
    return EntryCard(listed.entry.number, f"{who}: {move.action.label}", summary)


def change_cards(session: SeatSession, changes: list[Change]) -> list[ChangeCard]:
    return [ChangeCard(entry_card(read_entry(session, change.entry)), _CHANGES[change.how]) for change in changes]


def conflicts_of(session: SeatSession, review: Review) -> Conflicts:
    """Words the earliest conflicts, and as many of the later ones that lose a played battle."""
    later_losses = [conflict for conflict in review.conflicts[MOST_CONFLICTS_SHOWN:] if conflict.battles_lost]
    shown = review.conflicts[:MOST_CONFLICTS_SHOWN] + later_losses[:MOST_CONFLICTS_SHOWN]
    if session.view.sees_all:
        cards = [_card_with_choices(session, review, conflict) for conflict in shown]
    else:
        cards = [_card(session.view, conflict) for conflict in shown]
    return Conflicts(cards, len(review.conflicts), sum(conflict.battles_lost for conflict in review.conflicts))


def past_seat_address(listed: ListedEntry) -> str:
    """Gives the page that showed an entry's task, as it was just before the entry."""
    page = "" if listed.player else "desk"
    return f"instead/{listed.entry.number}/{listed.entry.move.seat}/{page}"


def past_form_address(number: int, seat: str, task: str, tag: str) -> str:
    """Gives the form for what is to take an entry's place, which opens filled in with what was entered."""
    return f"instead/{number}/{seat}/do?{urlencode({'task': task, 'type': tag})}"


def _summary(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines[:2])


def _card(view: View[Any], conflict: Conflict) -> ConflictCard:
    who = view.players.get(conflict.player or conflict.seat) or _SEATS.get(conflict.seat, _SEATS[GAMESMASTER])
    why = conflict.why
    outcome = ""
    if conflict.remedy == "default":
        why = "This would have been asked, and never was."
        outcome = conflict.why
    if conflict.turn:
        why = f"Turn {conflict.turn} · {why}"
    heading = f"{who}: {conflict.what}"
    return ConflictCard(heading, why, _PROPOSALS[conflict.remedy], outcome, bool(conflict.battles_lost))


def _card_with_choices(session: SeatSession, review: Review, conflict: Conflict) -> ConflictCard:
    proposed = conflict.proposed
    card = _card(session.view, conflict)._replace(number=proposed.entry, can_stop=conflict.remedy != "stop")
    if lines := review.outcomes.get((proposed.entry, proposed.task if proposed.comes_before else "")):
        card = card._replace(outcome=_summary(lines))
    if proposed.comes_before:
        page = "" if conflict.seat in session.view.players else "desk"
        return card._replace(link_label="Answer for them", link=f"before/{proposed.entry}/{conflict.seat}/{page}")
    listed = read_entry(session, proposed.entry)
    entry = entry_card(listed)
    card = card._replace(heading=entry.heading, entry=entry._replace(summary=_summary(listed.lines)))
    if conflict.remedy == "stop" or not listed.entry.move.task:
        return card
    return card._replace(
        link_label="Enter something else",
        link=_address_for_something_else(listed, conflict),
        can_be_struck=conflict.remedy != "strike",
    )


def _address_for_something_else(listed: ListedEntry, conflict: Conflict) -> str:
    proposed = conflict.proposed
    action = listed.entry.move.action
    if not action.__struct_fields__:
        return past_seat_address(listed)
    if proposed.action:
        return past_form_address(proposed.entry, proposed.seat, proposed.task, proposed.action["type"])
    if conflict.open_task:
        return past_form_address(proposed.entry, conflict.seat, conflict.open_task, action.tag())
    return past_seat_address(listed)
