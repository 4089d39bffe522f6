"""Tries the ways in which a list could be read, likeliest first, and takes the one that adds up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from warroom.formats import vocabulary
from warroom.formats.lists.costing import Convention, Costing, Layout
from warroom.formats.lists.heads import heads_of
from warroom.formats.lists.items import Style, is_price_of_next, items_of
from warroom.formats.lists.lines import Line, Role
from warroom.formats.lists.outline import Entry, outline_of
from warroom.formats.lists.prices import Notation
from warroom.formats.lists.units import entries_of_copies

# A reading that misses the total by less than this share is better than a likelier one that misses by more.
_NEAR = 0.06
# With more lines in doubt than this, some mixture of them would add up by chance.
_MOST_MIXED = 5
# A line weighs what it costs, since counts and indexes are small. But a year must not outweigh a few units.
_HEAVIEST_LINE = 60


def best_costing(lines: Sequence[Line]) -> Costing | None:
    """Gives the first costing that adds up or, failing that, the likeliest. Gives None if no line has points."""
    failures: list[Costing] = []
    for layout in _layouts(lines):
        if failures and len(layout.outline.entries) == 1 and not layout.head.is_guessed:
            # A single line that costs the whole total is the total.
            continue
        costings = [Costing(layout, convention) for convention in _conventions(layout)]
        if right := [costing for costing in costings if costing.adds_up]:
            return min(right, key=lambda costing: len(costing.wrong_subtotals))
        if not layout.head.is_guessed:
            failures.append(
                min(costings, key=lambda costing: (len(costing.wrong_subtotals), min(costing.error, _NEAR)))
            )
    if not failures:
        return None
    likeliest = next((costing for costing in failures if costing.error < _NEAR), failures[0])
    mixtures = [costing for costing in _mixtures(likeliest) if costing.adds_up]
    return mixtures[0] if len(mixtures) == 1 else likeliest


def _layouts(lines: Sequence[Line]) -> Iterator[Layout]:
    for style in _styles(lines):
        for head in heads_of(items_of(lines, style)):
            plain = outline_of(head.body)
            outlines = [plain]
            if head.stated is not None:
                outlines.append(outline_of(head.body, has_plain_sections=True))
            if plain.asides and (head.stated is not None or not plain.entries):
                outlines.append(outline_of(head.body, counts_asides=True))
            yield from (Layout(head, outline) for outline in outlines if outline.entries)


def _notation_weights(lines: Sequence[Line]) -> Counter[Notation]:
    """Weighs how much of the list each notation would account for."""
    weights: Counter[Notation] = Counter()
    for line in lines:
        if line.role is not Role.TEXT:
            continue
        notations = [Notation.WORDED] if Notation.WORDED in line.prices else line.prices
        for notation in notations:
            price = line.prices[notation]
            is_minor = price.is_surcharge or vocabulary.is_section(price.before)
            weights[notation] += 1 if is_minor else max(1, min(_HEAVIEST_LINE, price.points))
    return weights


def _styles_on_one_line(bare_weights: Counter[Notation], worded_weight: int) -> list[Style]:
    """Lists the choices of which bare numbers are points. A number that is called points always is."""
    bare = [notation for notation, weight in bare_weights.most_common() if weight > 0]
    is_mostly_worded = True
    if bare:
        enough = worded_weight if bare[0] is Notation.LAST_WORD else worded_weight / 4
        is_mostly_worded = bare_weights[bare[0]] < enough
    choices: list[list[Notation]] = [[notation] for notation in bare]
    choices.insert(0 if is_mostly_worded else 1, [])
    choices.append([notation for notation in bare if notation is not Notation.LAST_WORD])
    choices.append(bare)
    return [Style((Notation.WORDED, *choice)) for choice in choices]


def _styles(lines: Sequence[Line]) -> list[Style]:
    """Lists the ways in which the list could write its points, likeliest first."""
    weights = _notation_weights(lines)
    worded = weights.pop(Notation.WORDED, 0)
    # Every line with a dash before its points also ends in a number, and most lines that start with one count models.
    weights[Notation.LAST_WORD] -= weights[Notation.AFTER_A_DASH]
    starts_with_numbers = weights.pop(Notation.FIRST_WORD, 0)
    styles = _styles_on_one_line(weights, worded)

    heaviest = max(worded, *weights.values(), 0)
    figures = sum(min(_HEAVIEST_LINE, line.figure) for line in lines if line.could_be_a_price)
    if figures:
        on_next_line = [Style((Notation.WORDED,), on_next_line=True), Style(styles[0].notations, on_next_line=True)]
        is_likeliest = figures > 1.5 * max(heaviest, _HEAVIEST_LINE)
        styles = on_next_line + styles if is_likeliest else styles + on_next_line
    above_names = [line for line, following in pairwise(lines) if is_price_of_next(line, following)]
    if len(above_names) > 1 and figures > heaviest:
        place = 0 if _figures_come_first(lines, above_names) else len(styles)
        styles.insert(place, Style((Notation.WORDED,), on_line_before=True))
    if starts_with_numbers and any(line.role is Role.TOTAL for line in lines):
        styles.append(Style((Notation.WORDED, Notation.FIRST_WORD)))
    return list(dict.fromkeys(styles))


def _figures_come_first(lines: Sequence[Line], above_names: list[Line]) -> bool:
    """Tells whether the figures open their units, and do not stand between a name and its gear."""
    figures = [line for line in lines if line.role is Role.FIGURE]
    # One of them may be the total.
    if len(above_names) < len(figures) - 1:
        return False
    below_names = {
        line
        for above, line in pairwise(lines)
        if above.role is Role.TEXT and not above.is_section_name and not line.starts_paragraph
    }
    if below_names.isdisjoint(above_names):
        return True
    return above_names[0] not in below_names and figures[-1] is above_names[-1]


def _conventions(layout: Layout) -> Iterator[Convention]:
    """Yields the usual convention first."""
    descriptions = layout.descriptions
    copies = entries_of_copies(layout).intersection(layout.counted)
    # One price that cannot be shared out shows that they are all for one copy.
    is_indivisible = any(entry.price.points % descriptions[entry].count for entry in copies)
    usual = frozenset(entry for entry in copies if is_indivisible or not entry.price.bracket)
    with_times = frozenset(entry for entry in layout.counted if descriptions[entry].is_count_times)
    has_upgrades = any(entry.upgrades or entry.price.upgrades for entry in layout.outline.entries)
    choices_of_each = (usual, frozenset[Entry](), frozenset(copies), with_times, frozenset(layout.counted))
    choices_of_upgrades = (None, False, True) if has_upgrades else (None,)
    for priced_each in dict.fromkeys(choices_of_each):
        for adds_upgrades in choices_of_upgrades:
            yield Convention(priced_each, adds_upgrades)


def _mixtures(costing: Costing) -> Iterator[Costing]:
    """Yields costings in which some lines are priced each and others together, as in a list typed by hand."""
    layout = costing.layout
    if len(layout.counted) > _MOST_MIXED:
        return
    for size in range(1, len(layout.counted)):
        for chosen in combinations(layout.counted, size):
            yield Costing(layout, Convention(frozenset(chosen), costing.convention.adds_upgrades))
