"""The notes that allies leave for each other (CO-7)."""

from typing import Annotated, Any

from warroom.club.clerical import ClericalEvent
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import Note, Player
from warroom.engine.text import quoted, sentence
from warroom.engine.view import View

# For each side.
MOST_NOTES = 30
LONGEST_NOTE = 500
NO_SUCH_NOTE = "That note is down already, or is not your side's."


# Neither event holds the note's words, since every player may read the whole log after the end.
class NoteAdded(ClericalEvent, frozen=True, tag="note_added"):
    rule = "CO-7"
    author: Player

    def words(self) -> str:
        return f"{self.author} left a note for their allies."


class NoteTakenDown(ClericalEvent, frozen=True, tag="note_taken_down"):
    rule = "CO-7"
    is_routine = True
    author: Player
    by: Player

    def words(self) -> str:
        whose = "of their own" if self.by.id == self.author.id else f"by {self.author}"
        return sentence(f"{self.by} took down a note {whose}.")


class AddNote(Action, frozen=True, tag="add_note"):
    """Leaves a note on your side's page, and sends it to your side's channel."""

    label = "Add the note"
    is_clerical = True
    text: Annotated[str, about("A note for your allies", min_length=1, max_length=LONGEST_NOTE)]

    def check(self, view: View[Any], subject: str) -> None:
        if len(notes_of(view, view.me or "")) >= MOST_NOTES:
            raise Refusal(f"A side keeps at most {MOST_NOTES} notes; take one down first.", "CO-7")

    def apply(self, context: MoveContext[Any]) -> None:
        author = context.player
        context.emit(NoteAdded(author), to=(author.id,))
        # A count of all notes would tell a side how many its foes have written.
        note_id = f"{author.id}-{context.campaign.log_lengths[author.id]}"
        context.campaign.notes.append(Note(note_id, author.id, self.text, context.now))


class TakeDownNote(Action, frozen=True, tag="take_down_note"):
    """Takes down any note that you can read."""

    label = "Take it down"
    warning = "Take this note down, for the whole side?"
    is_clerical = True
    note: Annotated[str, one_of("notes", "Note")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {note.id: quoted(note.text) for note in view.notes}
        return {"notes": Choices(labels, lambda _: NO_SUCH_NOTE, "CO-7")}

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        note = next(note for note in campaign.notes if note.id == self.note)
        campaign.notes.remove(note)
        # The author may have left since, so the side is told through its other members.
        readers = context.game.sides.team(note.author)
        context.emit(NoteTakenDown(context.players[note.author], context.person(context.seat)), to=readers)


def notes_of(view: View[Any], player: str) -> list[Note]:
    """Lists those of that player's side that the viewer may read, newest first."""
    return [note for note in reversed(view.notes) if view.sides.are_friends(player, note.author)]
