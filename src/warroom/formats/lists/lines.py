"""Cuts a list into lines, and finds what each one is, as far as the line itself shows."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from warroom.engine.text import tidy
from warroom.formats import vocabulary
from warroom.formats.lists.prices import CURRENCY, NUMBER, Notation, Price, prices_in, whole_number
from warroom.formats.vocabulary import POINTS, SIZE


class Role(Enum):
    # A unit, an upgrade, a title or a remark: the lines around it tell which.
    TEXT = auto()
    # Marked as a heading: "## Core", "++ Core ++".
    HEADING = auto()
    # "Total: 400", "Raiders 395/400".
    TOTAL = auto()
    # "= 133 points", "Ship total: 133".
    SUBTOTAL = auto()
    # "80 pts" with no name, which is the price of the line above or else a total.
    FIGURE = auto()
    # "Strike Force (2000 points)".
    LIMIT = auto()
    # "Wounds: 110".
    STATISTIC = auto()
    # "Exported with ...".
    FOOTER = auto()


SUMS = (Role.TOTAL, Role.SUBTOTAL, Role.FIGURE)


@dataclass(slots=True, eq=False)
class Line:
    number: int
    # Without its bullet or markup.
    text: str
    indent: int
    bullet: str
    role: Role = Role.TEXT
    prices: dict[Notation, Price] = field(default_factory=dict)
    # The points of a total, a subtotal or a figure.
    figure: int = 0
    # The list's name, where a total has one before it.
    title: str = ""
    # Whether it is a leader who costs nothing, and brings points for followers.
    is_free_leader: bool = False
    # The part of its cost that such a leader pays, and the list's total leaves out.
    paid_by_leader: int = 0
    starts_paragraph: bool = False
    # Whether a row of dashes or the like comes next.
    is_underlined: bool = False
    # Whether it could be a spreadsheet's row.
    has_cells: bool = False

    @property
    def key(self) -> str:
        """Gives the "faction" of "Faction: Navy", or nothing."""
        found = _KEY.match(self.text)
        return found[1].strip().lower() if found else ""

    @property
    def could_be_a_price(self) -> bool:
        """Tells whether it could give the points of a name on an earlier line."""
        return self.role in (Role.FIGURE, Role.SUBTOTAL) or (self.role is Role.TOTAL and self.key == "total")

    @property
    def is_section_name(self) -> bool:
        is_in_capitals = self.text.isupper() and not any(map(str.isdigit, self.text))
        is_marked = self.role is Role.HEADING or self.text.endswith(":")
        return is_in_capitals or is_marked or vocabulary.is_section(self.text)


_LONGEST_LINE = 2000
_FIRST_EMOJI = "\u2600"
_KEY = re.compile(r"([^\W\d][^:(\[]{0,30}):")
# Markdown's, a forum's and a web page's.
_MARKUP = re.compile(
    r"\*\*|__|`|\[/?(?:[biu]|size|colou?r|list|quote|spoiler|code|url|\*)(?:=[^\]]{0,99})?\]"
    r"|</?(?:[biup]|br|li|ul) ?/?>",
    re.IGNORECASE,
)
_EMPHASISED = re.compile(r"([*_])(?=\w)([^*_]+)\1")
_BULLET = re.compile(r"(?:\. )+|[0-9]{1,3}[.)] |[-–—]{1,3} ?|[^\w\s(\[\"“'‘=#&]\ufe0f? ?|o (?=[A-Z0-9])")
_HEADING = re.compile(
    r"#{1,6} (?P<a>.+)|\+\+(?P<b>.+)|\+ (?P<c>[^+]+ \+(?: \[.*)?)"
    r"|[-=─═━]{2,} ?(?P<d>[^-=─═━].*?) ?[-=─═━]{2,}"
)
_SPACED_THOUSANDS = re.compile(r"(^|[(\[:/] ?)([0-9]) ([0-9]{3})\b")
_TOTAL_WORD = r"(?:totale?s?|gesamt(?:punkte|kosten)?|summe|suma?|razem|итого|всего)"
_LABEL_WORD = (
    rf"(?:{_TOTAL_WORD}|{POINTS}|grand|army|list|fleet|force|roster|squad|platoon|cost|value|used|spent|of|des?|is)"
)
_TOTAL = re.compile(
    rf"(?=[^0-9]*\b(?:{_TOTAL_WORD}|army|list|fleet|roster|platoon|used|spent)\b)(?P<label>(?:{_LABEL_WORD}\W{{1,80}}){{1,5}})"
    rf"(?:-?[0-9]{{1,4}} ?(?:pl|cp), ){{0,2}}(?P<figure>{NUMBER})",
    re.IGNORECASE,
)
_TOTAL_LABEL = re.compile(rf"(?:{_LABEL_WORD} )?{_TOTAL_WORD}(?: {_LABEL_WORD}){{0,2}}:?", re.IGNORECASE)
_TOTAL_LAST = re.compile(
    rf"(?P<figure>{NUMBER}) ?(?:{CURRENCY} )?(?:(?:in )?{_TOTAL_WORD}(?: {POINTS})?|so far|in all|altogether)\W*",
    re.IGNORECASE,
)
_TOTAL_IN_A_SENTENCE = re.compile(
    rf"(?:(?:so|which|that|it|all) ){{0,2}}(?:that['’]?s|(?:comes|adds up) to|makes) (?P<figure>{NUMBER})",
    re.IGNORECASE,
)
_SUBTOTAL = re.compile(rf"(?:= ?|[^0-9:(]{{0,30}}total(?: {POINTS}| cost)?\W{{1,3}})({NUMBER})", re.IGNORECASE)
_USED_OF_A_LIMIT = re.compile(
    rf"(?<![\w/.,-])(?:(?<=\()[0-9]{{1,4}} ?/ ?)?(?P<used>{NUMBER})(?: ?{CURRENCY})?(?: ?/ ?| (?:out )?of )"
    rf"(?P<limit>{NUMBER})(?P<currency> ?{CURRENCY})?(?= ?[)\]]|\W*$| [-–—|(·•]|,| army$)",
    re.IGNORECASE,
)
# Warmachine's "Sorscha - WJ: +26" and "Kodiak - PC: 13 (Battlegroup Points Used: 2)".
_POINTS_FOR_FOLLOWERS = re.compile(r" - W[JB]: \+[0-9]{1,2}$")
_PAID_BY_LEADER = re.compile(r" \(battlegroup points used: ([0-9]{1,2})\)", re.IGNORECASE)
_ONLY_A_NUMBER = re.compile(rf"[(\[]?({NUMBER})[)\]]?")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CELLS = re.compile(
    rf"[\t;|,] *\"?(?:{NUMBER}|{SIZE}|[0-9]+ ?hp)\"? *(?:[\t;|,]|$)|[;,][0-9]+,[0-9]"
    rf"| [-–—/] (?:{NUMBER}|{SIZE}) [-–—/] [^a-z]*(?:{POINTS}|hp|$)| {SIZE} [0-9]|[^\W\d] [0-9]+ [0-9]+(?: ?hp)? *$",
    re.IGNORECASE,
)


def lines_of(text: str) -> list[Line]:
    """Gives the lines that have words on them."""
    lines: list[Line] = []
    last_number = 0
    gaps = []
    for number, raw in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        line = _parse_line(number, raw[:_LONGEST_LINE])
        if re.search(r"[^\W_]", line.text):
            _take_leaders_points(line)
            _set_role(line)
            if line.role is Role.FIGURE and lines and _TOTAL_LABEL.fullmatch(lines[-1].text):
                lines[-1].role = Role.TOTAL
                lines[-1].figure = line.figure
                continue
            lines.append(line)
            gaps.append(number - last_number)
            last_number = number
        elif lines and len(raw.strip()) >= 3:
            lines[-1].is_underlined = True
    # Some mail programs put an empty line after every line.
    usual_gap = min(gaps[1:], default=1)
    for line, gap in zip(lines, gaps, strict=True):
        line.starts_paragraph = gap > usual_gap
    return lines


def _parse_line(number: int, raw: str) -> Line:
    raw = _MARKUP.sub("", re.sub(r"^(?:> ?)+", "", raw))
    margin = raw[: len(raw) - len(raw.lstrip())]
    text = _SPACED_THOUSANDS.sub(r"\1\2\3", tidy(raw)).replace("{", "(").replace("}", ")")
    line = Line(number, text, len(margin.expandtabs(4)), "")
    line.has_cells = bool(_CELLS.search(_BRACKETED.sub("", raw.strip())))
    if emphasised := _EMPHASISED.match(text):
        line.text = emphasised[2] + text[emphasised.end() :]
    elif heading := _HEADING.fullmatch(text):
        line.role = Role.HEADING
        line.text = tidy(re.sub(r"(?:^| )\++(?= |$)|\+\+", "", heading[heading.lastgroup or 0]))
    elif text.startswith("== "):
        line.text = text.removeprefix("== ")
    elif bullet := _BULLET.match(text):
        line.text = text[bullet.end() :]
        line.bullet = _kind_of_bullet(text[0])
        if line.bullet == ".":
            # BattleScribe indents with dots.
            line.indent += len(bullet[0])
    return line


def _kind_of_bullet(mark: str) -> str:
    """Treats all numbers as one bullet, and all emoji as another, since they vary without nesting anything."""
    if mark.isdigit():
        return "1"
    return "*" if mark >= _FIRST_EMOJI else mark


def _take_leaders_points(line: Line) -> None:
    if _POINTS_FOR_FOLLOWERS.search(line.text):
        line.is_free_leader = True
        line.text = _POINTS_FOR_FOLLOWERS.sub("", line.text)
    elif paid := _PAID_BY_LEADER.search(line.text):
        line.paid_by_leader = int(paid[1])
        line.text = _PAID_BY_LEADER.sub("", line.text)


def _set_role(line: Line) -> None:
    text = line.text
    if vocabulary.is_footer(text):
        line.role = Role.FOOTER
    elif total := _TOTAL_LAST.fullmatch(text) or _TOTAL_IN_A_SENTENCE.match(text) or total_in(text):
        line.role = Role.TOTAL
        line.figure = whole_number(total["figure"])
    elif vocabulary.is_statistic(text) or re.match(r"\W?(?:https?:|www\.)", text):
        line.role = Role.STATISTIC
    elif subtotal := _SUBTOTAL.match(text):
        line.role = Role.SUBTOTAL
        line.figure = whole_number(subtotal[1])
    elif used := _used_of_a_limit(text):
        line.figure = whole_number(used["used"])
        line.title = text[: used.start()].strip(" -–:|([")
        line.role = Role.HEADING if vocabulary.is_section(line.title) else Role.TOTAL
        if vocabulary.is_points(line.title):
            line.title = ""
    elif alone := _ONLY_A_NUMBER.fullmatch(text):
        line.role = Role.FIGURE
        line.figure = whole_number(alone[1])
    elif not vocabulary.is_section(text):
        line.prices = prices_in(text)
        _set_role_by_price(line)


def total_in(text: str) -> re.Match[str] | None:
    """Finds "Total: 400", but not "Fleet 2" or "Force 10 Commandos (80)"."""
    total = _TOTAL.match(text)
    if total and re.search(rf"{_TOTAL_WORD}|{POINTS}|cost|value|used|spent", total["label"], re.IGNORECASE):
        return total
    return None


def _used_of_a_limit(text: str) -> re.Match[str] | None:
    """Finds "395/400", but not a date, a pilot's "4/5" or the tank of "T 34/85 (120)"."""
    found = _USED_OF_A_LIMIT.search(text)
    if not found:
        return None
    limit = whole_number(found["limit"])
    is_a_limit = limit % 50 == 0 or (limit % 5 == 0 and (found["currency"] or text.lower().endswith(" army")))
    has_price_after = not found["currency"] and any(
        price.notation is not Notation.LAST_WORD for price in prices_in(text[found.end() :]).values()
    )
    return found if is_a_limit and whole_number(found["used"]) <= 2 * limit and not has_price_after else None


def _set_role_by_price(line: Line) -> None:
    price = line.prices.get(Notation.WORDED)
    if not price:
        return
    is_named_limit = price.points % 250 == 0 and vocabulary.is_limit(price.before.strip(" -–:"))
    if is_named_limit or re.search(rf"{POINTS} (?:limit|max)", line.text, re.IGNORECASE):
        line.role = Role.LIMIT
    elif all(map(_names_nothing, (price.before, price.after))) and not price.is_surcharge:
        line.role = Role.FIGURE
        line.figure = price.points
    else:
        return
    line.prices = {}


def _names_nothing(text: str) -> bool:
    """Tells whether there are only other figures here, as in "10 models, " or " | Drops: 2"."""
    pieces = (piece.strip(" .:-–") for piece in re.split(r"[|,•·()]| [-–/] ", text))
    return all(
        not piece
        or vocabulary.is_statistic(piece)
        or re.fullmatch(r"[0-9.]+ ?(?:[A-Z]{2,3}|[a-z]+|Models|Units)", piece)
        for piece in pieces
    )
