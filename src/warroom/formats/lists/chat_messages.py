"""Sets out a list that was typed as a message, so that it has one unit to a line and nothing before it."""

import re

from warroom.formats import vocabulary
from warroom.formats.lists.lines import total_in
from warroom.formats.vocabulary import POINTS

_DATE_AND_TIME = r"(?:[0-9./-]{3,10},? )?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\s?[ap]m)?(?:, [0-9./-]{3,10})?"
# What a chat program puts before each copied message: "[2/1/27, 19:42] Dave: " or "2/1/27, 19:42 - Dave: ".
_SENDER = re.compile(rf"^(?:\[{_DATE_AND_TIME}\]|{_DATE_AND_TIME} -) [^:\n]{{1,40}}: ", re.IGNORECASE | re.MULTILINE)
_END_OF_A_PRICE = re.compile(rf"([0-9][)\]]|[0-9] ?{POINTS}[)\]]?)[,;] ?", re.IGNORECASE)
_AFTER_A_NUMBER = re.compile(r"(?<=[0-9])(?:[,;] (?:and )?| and )")
_NAME_AND_NUMBER = re.compile(r"(?=.*[^\W\d])[^,;\t|]{1,200} [0-9]+")


def as_plain_list(text: str) -> str:
    """Removes the senders' names and, if all the units are on one line, gives each its own."""
    text = _SENDER.sub("", text)
    with_figures = [line for line in text.splitlines() if re.search("[0-9]", line) and not total_in(line)]
    if len(with_figures) != 1:
        return text
    [line] = with_figures
    return text.replace(line, _one_unit_to_a_line(line))


def _one_unit_to_a_line(line: str) -> str:
    """Breaks up "Duke (180), Eel (90), Fox (30)" and "My list: Duke 180, Eel 90 and Fox 30"."""
    title, _, units = line.rpartition(": ")
    if title and (re.search("[0-9]", title) or not vocabulary.is_title(title)):
        # What follows is one unit's gear.
        return line
    if len(_END_OF_A_PRICE.findall(units)) >= 2:
        return _END_OF_A_PRICE.sub("\\1\n", units)
    pieces = _AFTER_A_NUMBER.split(units.strip(" ."))
    are_units = all(_NAME_AND_NUMBER.fullmatch(piece) and not vocabulary.is_statistic(piece) for piece in pieces)
    return "\n".join(pieces) if len(pieces) > 1 and are_units else line
