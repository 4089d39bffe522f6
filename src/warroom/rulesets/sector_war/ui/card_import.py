"""Cards on their way into the catalogue from a file: which are new, which need mending, and a summary of the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warroom.club.form_inputs import flattened
from warroom.engine.fields import describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, listed, quoted, tidy
from warroom.rulesets.sector_war.rules.cards import KINDS, Card
from warroom.rulesets.sector_war.rules.catalogue import check_new_card, identity
from warroom.rulesets.sector_war.rules.view import SectorWarView

Row = Mapping[str, str]
# Up to so many cards are shown as rows. More are summed up.
MOST_ROWS = 20
_MOST_NAMED = 5


def _card_in(row: Row) -> Card:
    return read(Card, {name: cell for name, cell in row.items() if cell}, from_text=True)


def _some_names(cards: Sequence[Card]) -> str:
    names = [quoted(card.name) for card in cards[:_MOST_NAMED]]
    if len(cards) > _MOST_NAMED:
        names.append(f"{len(cards) - _MOST_NAMED:,} more")
    return listed(names)


def drop_known(view: SectorWarView, rows: list[dict[str, str]]) -> list[str]:
    """Takes out the rows of cards that the catalogue has, as it does when two factions' files share some."""
    known = {identity(card): card for card in view.game.world.cards.values()}
    new_rows = []
    repeated = []
    for row in rows:
        try:
            card = _card_in(row)
        except Refusal:
            new_rows.append(row)
            continue
        if identity(card) in known:
            repeated.append(card)
        else:
            new_rows.append(row)
    rows[:] = new_rows

    notes = []
    if repeated:
        notes.append(
            f"Left out {count(len(repeated), 'card')} that the catalogue has already: {_some_names(repeated)}."
        )
    if differing := [card for card in repeated if _figures(card) != _figures(known[identity(card)])]:
        notes.append(
            f"The catalogue has other points or hull for {_some_names(differing)}. To correct a card, tap it there."
        )
    return notes


def _figures(card: Card) -> tuple[int, int | None]:
    return card.points, card.hull


class Batch(NamedTuple):
    """The cards of one form, parted into those that get a row each and those that go as lines of text."""

    rows: list[Row]
    # Why each of the rows needs mending, unless there are so few cards that all have rows.
    faults: list[str]
    # Those that need mending too, but for which there are no more rows.
    overflow: list[Row]
    sound: list[Card]

    @property
    def text(self) -> str:
        """The cards without rows, as the form sends them: one a line, with tabs between the cells."""
        columns = [part.name for part in describe(Card).parts]
        rows = (*self.overflow, *(flattened(describe(Card), card) for card in self.sound))
        return "\n".join("\t".join(tidy(row.get(column, "")) for column in columns) for row in rows)

    @property
    def summary(self) -> dict[str, str]:
        """By faction, how many sound cards there are of each kind."""
        kinds: dict[str, Counter[str]] = {}
        for card in self.sound:
            kinds.setdefault(card.faction, Counter())[card.kind] += 1
        return {
            faction: listed(count(numbers[kind], kind) for kind in KINDS if numbers[kind])
            for faction, numbers in kinds.items()
        }


def batch_of(view: SectorWarView, rows: Sequence[Row]) -> Batch:
    """Gives every card of a short list a row. Of a long list, only those that need mending get one."""
    if len(rows) <= MOST_ROWS:
        return Batch(list(rows), [], [], [])
    batch = Batch([], [], [], [])
    known = {identity(card) for card in view.game.world.cards.values()}
    seen: set[Card] = set()
    for row in rows:
        try:
            card = _card_in(row)
            # Two files that are opened one after the other repeat the cards that they share.
            if card in seen:
                continue
            check_new_card(view, card, known)
        except Refusal as refusal:
            if len(batch.rows) < MOST_ROWS:
                batch.rows.append(row)
                batch.faults.append(_naming(row, refusal.sentence))
            else:
                batch.overflow.append(row)
        else:
            batch.sound.append(card)
            seen.add(card)
            known.add(identity(card))
    return batch


def _naming(row: Row, fault: str) -> str:
    """Puts the card's name before a fault that does not mention it."""
    name = quoted(row.get("name", ""))
    return fault if name in fault or not row.get("name") else f"{name}: {fault}"
