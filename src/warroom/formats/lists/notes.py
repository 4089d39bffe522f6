"""Says what a person should know about how their list was read."""

import re
from collections.abc import Iterator, Sequence

from warroom.engine.text import quoted
from warroom.formats.documents import some_of
from warroom.formats.lists.costing import Costing
from warroom.formats.lists.lines import Line
from warroom.formats.lists.units import entries_of_copies

_STRAY_FIGURE = re.compile(r"(?: [0-9]{2,4}| [x×] ?[0-9]{1,2}|\([0-9]{1,4}\w?\).*)$")


def warnings_of(costing: Costing) -> Iterator[str]:
    """Yields what shows that the reading, or the list, is wrong."""
    for subtotal in costing.wrong_subtotals:
        entries = subtotal.entries
        # A ship's subtotal is its own, even if the line before it had none.
        covered = entries[-1:] if entries[-1].upgrades else entries
        total = sum(costing.costs[entry] for entry in covered)
        line = subtotal.line
        yield f"Line {line.number} says {line.figure:,} points, but the lines above it add up to {total:,}."


def notes_of(costing: Costing, lines: Sequence[Line]) -> Iterator[str]:
    """Yields what was guessed, and what was left out."""
    layout = costing.layout
    if title := layout.head.guessed_title:
        yield f"Took {quoted(title.text)} for the list's title."
    if total := layout.head.guessed_total:
        yield f"Took {quoted(total.text)} for the list's total."
    paid_by_leaders = sum(item.line.paid_by_leader for item in layout.head.body)
    if paid_by_leaders and layout.head.stated is not None:
        yield (
            f"The list's total of {layout.head.stated - paid_by_leaders:,} leaves out {paid_by_leaders:,} battlegroup "
            f"points. Every unit was given its full cost, so the total was taken as {layout.head.stated:,}."
        )
    yield from _each_or_together(costing)
    for aside in layout.outline.asides:
        name = aside.label.partition(":")[2].strip()
        is_paid_for = costing.makes_its_total or sum(name in line.text for line in lines) > 1
        if aside.price and not aside.price.is_surcharge and not is_paid_for:
            yield f"Left out {quoted(aside.line.text)}, which belongs to no unit."
    if unpriced := _unpriced(costing):
        yield f"Left out, as having no points: {some_of([quoted(line.text) for line in unpriced], 12)}."


def _each_or_together(costing: Costing) -> Iterator[str]:
    layout = costing.layout
    if costing.makes_its_total:
        return
    subtotals = [each for each in layout.outline.subtotals if each not in costing.wrong_subtotals]
    settled = {entry for subtotal in subtotals for entry in subtotal.entries}
    copies = entries_of_copies(layout)
    for entry in layout.counted:
        description = layout.descriptions[entry]
        if entry in copies and entry not in settled:
            each = costing.costs[entry] // description.count
            yield f"Line {entry.item.line.number} could be each or together; it was read as {each:,} points each."


def _unpriced(costing: Costing) -> list[Line]:
    """Lists the lines that may have been meant as units, the likeliest first."""
    outline = costing.layout.outline
    if costing.makes_its_total:
        # Nothing with a price is missing, so gear and rules need no mention.
        return [line for line in outline.unpriced if line.is_free_leader or not re.search(r"[,(\[|]", line.text)]
    upgrades = {item.line for entry in outline.entries for item in entry.upgrades}
    details = [line for entry in outline.entries for line in entry.details if line not in upgrades]
    strays = [line for line in details if _STRAY_FIGURE.search(line.text) and not (line.key or line.text[0].isdigit())]
    return sorted([*outline.unpriced, *strays], key=lambda line: not _STRAY_FIGURE.search(line.text))
